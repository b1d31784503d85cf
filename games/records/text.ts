/** A piece of the user's text, short enough for a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 20 ? `${text.slice(0, 20)}…` : text);
}

/** Gives the line of an offset, from 1. It goes on from the last offset, so asking in order costs one pass. */
export function lineCounter(text: string): (offset: number) => number {
  const breaks = /\r\n?|\n/g;
  let line = 1;
  let next = breaks.exec(text)?.index ?? Infinity;
  return (offset) => {
    for (; next < offset; line++) next = breaks.exec(text)?.index ?? Infinity;
    return line;
  };
}

/** Words in lines of at most 79 columns. */
export function wrapped(words: readonly string[], space = ' '): string {
  const lines: string[] = [];
  for (const word of words) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + space.length + word.length < 80) lines[last] += space + word;
    else lines.push(word);
  }
  return lines.join('\n');
}
