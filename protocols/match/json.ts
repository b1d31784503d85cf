/** Gives nothing for text that is not JSON, which then fails whichever schema it is checked against. */
export function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
