/** Something to time, which gives a value that shows that it did the work. */
export type Contender = () => number | string;

/**
 * Each contender's median time in milliseconds. They take turns within a round, so a busy moment on the machine
 * falls on all of them. Every result is checked.
 */
export function race(contenders: Contender[], expected: number | string, rounds: number): number[] {
  const times = contenders.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, contender] of contenders.entries()) {
      const start = performance.now();
      const found = contender();
      times[index].push(performance.now() - start);
      if (found !== expected) throw new Error(`Contender ${index + 1} gave ${found} instead of ${expected}.`);
    }
  }
  return times.map(median);
}

export function median(values: number[]): number {
  return values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)];
}

export function figure(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

/** Prints a Markdown table, each row as soon as it is measured. */
export async function printTable(
  headings: string[],
  rows: Iterable<string[]> | AsyncIterable<string[]>,
): Promise<void> {
  const printRow = (cells: string[]): void =>
    console.log(
      `| ${cells.map((cell, column) => (column === 0 ? cell.padEnd(42) : cell.padStart(11))).join(' | ')} |`,
    );
  console.log();
  printRow(headings);
  printRow(headings.map((_, column) => (column === 0 ? '---' : '---:')));
  for await (const row of rows) printRow(row);
}
