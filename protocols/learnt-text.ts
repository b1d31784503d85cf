import type { Learnt } from '../index.ts';

/** The wording of what has been learnt, which the command and the workbench share. */

const METHOD_NAMES: Record<Learnt['method'], string> = {
  'alpha-beta': 'alpha-beta, with the learnt evaluation',
  expectimax: 'expectimax, with the learnt evaluation',
  rollouts: 'random play up to the next draw, judged by the learnt evaluation',
  uct: 'tree search, with random playouts',
  rave: 'tree search with RAVE, with random playouts',
};

/** A piece that is worth less than this share of the dearest is too doubtful to measure the others by. */
const LEAST_UNIT = 1 / 30;

export function methodText({ method }: Learnt): string {
  return `It plays by ${METHOD_NAMES[method]}.`;
}

/** The points of the cheapest piece, or 0 if none is worth anything. */
export function unitOf({ worth }: Learnt): number {
  const dearest = Math.max(0, ...Object.values(worth));
  return Math.min(dearest, ...Object.values(worth).filter((points) => points > LEAST_UNIT * dearest));
}

/** Each kind's worth in pieces of the cheapest kind, the dearest first. There are none if there is nothing to compare. */
export function worthsOf(learnt: Learnt): [kind: string, worth: number][] {
  const [unit, worths] = [unitOf(learnt), Object.entries(learnt.worth)];
  if (unit === 0 || worths.length < 2) return [];
  return worths
    .map(([kind, points]): [string, number] => [kind, points / unit])
    .sort((one, other) => other[1] - one[1]);
}

export function worthText(learnt: Learnt): string {
  const worths = worthsOf(learnt).map(([kind, worth]) => `${kind} ${worth.toFixed(1)}`);
  return worths.length > 0 ? `Worth: ${worths.join(', ')}.` : '';
}
