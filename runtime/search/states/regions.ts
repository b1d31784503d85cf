/** Puts the time that is left on each of some timers in a form that forgets what no rule can tell. */
export type Gauge = (lefts: number[]) => (left: number) => number;

/**
 * Keeps the whole beats and the order of the fractions, which it spreads evenly: 1.2 and 3.9 beats become 1⅓ and 3⅔.
 * States that agree so have the same futures, whatever the moments at which events come.
 */
export function regionGauge(beat: number): Gauge {
  return (lefts) => {
    const fractions = [...new Set([0, ...lefts.map((left) => left % beat)])].sort(
      (one, other) => one - other,
    );
    const step = Math.floor(beat / fractions.length);
    return (left) => (step < 2 ? left : left - (left % beat) + step * fractions.indexOf(left % beat));
  };
}

/** The wait that leads to the next region: off a whole beat if some timer is at one, or else to the next. */
export function regionStep(beat: number, lefts: number[]): number {
  const fractions = lefts.map((left) => left % beat);
  const least = Math.min(...fractions.map((fraction) => fraction || beat));
  return Math.min(...lefts, fractions.includes(0) ? Math.ceil(least / 2) : least);
}
