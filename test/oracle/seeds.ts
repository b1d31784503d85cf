/** The seeds of a quick run, and those that once showed a fault. For a longer one, set ORACLE_SEEDS to their number, and ORACLE_FIRST to the first. */
export function seeds(quick: number, telling: number[] = []): number[] {
  const { ORACLE_SEEDS = quick, ORACLE_FIRST = 0 } = process.env;
  return [
    ...Array.from({ length: Number(ORACLE_SEEDS) }, (_, index) => Number(ORACLE_FIRST) + index),
    ...telling,
  ];
}

/** Counts the programs that had each feature, so that a test cannot pass by meeting none. */
export class Census {
  private readonly counts = new Map<string, number>();
  private programs = 0;

  add(features: Iterable<string | false | undefined>): void {
    this.programs++;
    for (const feature of new Set(features)) {
      if (feature) this.counts.set(feature, (this.counts.get(feature) ?? 0) + 1);
    }
  }

  /** The features that fewer programs had than these percentages ask. */
  shortOf(shares: Record<string, number>): string[] {
    const lines = Object.keys(shares).map(
      (feature) => `${feature}: ${this.counts.get(feature) ?? 0} of ${this.programs}`,
    );
    if (process.env.ORACLE_SEEDS) console.info(lines.join('\n'));
    return Object.entries(shares).flatMap(([feature, share], at) =>
      100 * (this.counts.get(feature) ?? 0) > share * this.programs ? [] : [lines[at]],
    );
  }
}
