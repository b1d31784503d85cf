import { compileToPlay, PlayoutError, Playtester, type PlaytestOptions, type Tally } from '../../../index.ts';
import type { PlaytestOutline } from '../../../internal.ts';
import type { TextContext } from '../queries.ts';

/** A worker serves one playtest, and is then ended. */
let tester: Playtester | undefined;

function testerOf({ sources, options }: TextContext, plan: PlaytestOptions): Playtester {
  if (tester) return tester;
  const { program } = compileToPlay(sources, options);
  if (!program) throw new PlayoutError('The rules have errors.');
  return (tester = new Playtester(program, plan));
}

export function prepare(context: TextContext, options: PlaytestOptions): PlaytestOutline {
  return testerOf(context, options).outline;
}

export function play(context: TextContext, plan: PlaytestOptions, from: number, to: number): Tally {
  return testerOf(context, plan).play(from, to);
}
