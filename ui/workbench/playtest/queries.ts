import { Playtester, type PlaytestOptions, type Tally } from '../../../index.ts';
import type { PlaytestOutline } from '../../../internal.ts';
import type { TextContext } from '../queries.ts';
import { programOf } from '../reader.ts';

/** A worker serves one playtest, and is then ended. */
let tester: Playtester | undefined;

function testerOf(context: TextContext, plan: PlaytestOptions): Playtester {
  return (tester ??= new Playtester(programOf(context), plan));
}

export function prepare(context: TextContext, options: PlaytestOptions): PlaytestOutline {
  return testerOf(context, options).outline;
}

export function play(context: TextContext, plan: PlaytestOptions, from: number, to: number): Tally {
  return testerOf(context, plan).play(from, to);
}
