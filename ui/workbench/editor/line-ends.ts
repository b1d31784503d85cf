/** The editor counts a line break as one character, where a file may have two. This goes between them. */
export class LineEnds {
  /** Where each CRLF starts in the file. */
  private readonly pairs: number[];

  constructor(fileText: string) {
    this.pairs = [...fileText.matchAll(/\r\n/g)].map(({ index }) => index);
  }

  get newline(): string {
    return this.pairs.length > 0 ? '\r\n' : '\n';
  }

  range({ start, end }: { start: number; end: number }): { from: number; to: number } {
    return { from: this.toEditor(start), to: this.toEditor(end) };
  }

  toEditor(offset: number): number {
    return offset - this.count((pair) => pair < offset);
  }

  toFile(position: number): number {
    return position + this.count((pair, index) => pair - index < position);
  }

  /** How many pairs pass a test that, once failed, fails for all the rest. */
  private count(isBefore: (pair: number, index: number) => boolean): number {
    let [low, high] = [0, this.pairs.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isBefore(this.pairs[middle], middle)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** The one change that turns a text into another, so that the cursor stays with the words round it. */
export function difference(before: string, after: string): { from: number; to: number; insert: string } {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (tail < most - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}
