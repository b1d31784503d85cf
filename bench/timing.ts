import { options } from './options.ts';
import { expectSame } from './row.ts';

/** Something to time, which gives a value that shows that it did the work. */
export type Contender = () => number | string;

/** How long a contender for `rates` works in each round, in milliseconds. */
const STINT = options.quick ? 100 : 400;

export function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

const wallTime = (): number => performance.now();
const now = options.cpu ? cpuTime : wallTime;

/** The contenders take turns within a round, so a busy moment on the machine falls on all of them. */
function medians(measures: (() => number)[], rounds: number): number[] {
  const table = Array.from({ length: options.quick ? 1 : rounds }, () => measures.map((each) => each()));
  return measures.map((_, index) => median(table.map((round) => round[index])));
}

/** Each contender's median time in milliseconds. Every result is checked. */
export function race(contenders: Contender[], expected: number | string, rounds = 3, clock = now): number[] {
  const timed = (contender: Contender, index: number) => (): number => {
    const start = clock();
    expectSame(`Contender ${index + 1}`, contender(), expected);
    return clock() - start;
  };
  return medians(contenders.map(timed), rounds);
}

/** `race` for contenders that start processes, whose CPU time is not this one's. */
export function raceProcesses(contenders: Contender[], expected: number | string, rounds = 3): number[] {
  return race(contenders, expected, rounds, wallTime);
}

/** Each contender's median rate a second, once it is warm. A contender does a little work and says how much. */
export function rates(contenders: (() => number)[]): number[] {
  const stints = contenders.map((work) => (): number => {
    const start = now();
    let done = 0;
    while (now() - start < STINT) done += work();
    return (done * 1000) / (now() - start);
  });
  medians(stints, 1);
  return medians(stints, 3);
}

export function median(values: number[]): number {
  return values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)];
}
