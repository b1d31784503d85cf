/** One measured number, which is one line of the table. */
export interface Figure {
  what: string;
  value: number;
  unit: string;
  /** The same work done by another, in the same unit. */
  peer?: { name: string; value: number };
  /** The target. With a peer it is for the ratio of `value` to the peer's, and otherwise for `value`. */
  atLeast?: number;
  atMost?: number;
  /** A further line, for the geometric mean of the ratios of all the figures that name it. */
  mean?: { what: string; atLeast: number };
}

/** Some work to measure. It gets a process of its own, and throws if a result is wrong. */
export interface Row {
  name: string;
  /** The words that choose it on the command line. */
  keys: string[];
  /** It takes minutes, and runs only when it is named. */
  isLong?: boolean;
  measure: () => Figure[] | Promise<Figure[]>;
}

export function expectSame(what: string, found: unknown, expected: unknown): void {
  if (found !== expected) throw new Error(`${what} gave ${String(found)} instead of ${String(expected)}.`);
}
