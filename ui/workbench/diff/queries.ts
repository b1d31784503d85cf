import {
  carryOver,
  searches,
  type Diagnostic,
  type Difference,
  type DiffOptions,
  type Program,
} from '../../../index.ts';
import type { DiffProgress } from '../../../internal.ts';
import type { Resumed, Rules } from '../../../protocols/session.ts';
import { ScoreSheet } from '../../score-sheet.ts';
import type { GameContext, TextContext } from '../queries.ts';
import { programOf } from '../reader.ts';

/** Milliseconds between reports. An edit ends the search at the next. */
const SLICE = 120;

let latest: Program | undefined;
let job: ReturnType<typeof searches.diff> | undefined;

/** Compiles the rules for the questions that follow, and runs their examples as `playout test` does. */
export function failingExamples({ sources, options }: TextContext): Diagnostic[] {
  latest = programOf({ sources, options });
  return latest.test().flatMap((example): Diagnostic[] => {
    if (example.passed) return [];
    const message = `The example ${example.name} fails. ${example.message}`;
    return [
      {
        ...example.step,
        severity: 'warning',
        code: 'failing-example',
        message,
        rules: [example.name],
        fixes: [],
      },
    ];
  });
}

export function compare(
  { options }: TextContext,
  { sources, without, settings }: Rules,
  bounds: DiffOptions & Pick<Rules, 'position'>,
): void {
  job =
    latest &&
    searches.diff(programOf({ sources, options: { ...options, without, settings } }), latest, bounds);
}

/** `found` is given at the end, and when the first difference is known. */
export function advance(_context: TextContext): {
  hasEnded: boolean;
  progress: DiffProgress;
  found?: Difference;
} {
  if (!job) throw new Error('No comparison has begun.');
  const [{ differs }, hasEnded] = [job.progress, job.advance(SLICE)];
  const { progress } = job;
  return { hasEnded, progress, ...((hasEnded || differs !== progress.differs) && { found: job.finish() }) };
}

/** The game as it was played, as moves that the present rules accept. */
export function carriedOver({ program, game, asPlayed = game }: GameContext): Resumed {
  const next = carryOver(asPlayed, program);
  return { moves: new ScoreSheet(next).entries(), seed: next.seed };
}
