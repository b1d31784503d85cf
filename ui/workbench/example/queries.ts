import {
  compile,
  isError,
  type CompileOptions,
  type Diagnostic,
  type Program,
  type Result,
} from '../../../index.ts';
import { exampleText, stepsOf } from '../../../internal.ts';
import type { GameContext } from '../queries.ts';

export interface Scenario {
  sentence: string;
  /** Why it would not pass as an example. */
  complaint?: string;
}

const LUCK =
  'It depends on chance, and examples run with the seed 0. Choose that seed in Settings, and play again.';
const SET =
  'It depends on a setting, and examples run with the normal ones. Use those, or change the normal value in the rules.';
const SWITCHED =
  'It depends on which rules are switched off, and an example cannot say so. Switch them back.';

function endingOf(result: Result | null): string[] {
  if (!result) return [];
  return ['winner' in result ? `and then ${result.winner} has won` : 'and then the game is drawn'];
}

/** The history from `from` up to but without `to`, as an example that has been tried. `without` is the command line's. */
export function scenario(
  { program, game }: GameContext,
  name: string,
  from: number,
  to: number,
  without: string[],
): Scenario {
  const moves = game.savedMoves;
  const copy = game.rehearsal();
  for (const move of moves.slice(0, from)) copy.replay(move);
  const start = from > 0 || game.startPosition !== undefined ? [`from the position "${copy.position}"`] : [];
  for (const move of moves.slice(from, to)) copy.replay(move);
  const steps = stepsOf(game.history.slice(from, to).flatMap(({ events }) => events));
  const sentence = exampleText(name, [...start, ...steps, ...endingOf(copy.result)]);

  const complaintWith = (options: CompileOptions): string | undefined =>
    complaintOf(compile([...program.sources, { file: name, text: sentence }], options), game.seed);
  // An example cannot name a setting or a switch, so it must pass as `playout test` will run it.
  const complaint = complaintWith({ ...program.options, settings: {}, without });
  if (complaint === undefined || complaintWith(program.options) !== undefined) return { sentence, complaint };
  const isSwitch = complaintWith({ ...program.options, settings: {} }) === undefined;
  return { sentence, complaint: isSwitch ? SWITCHED : SET };
}

function complaintOf(
  { program, diagnostics }: { program?: Program; diagnostics: Diagnostic[] },
  seed: number,
): string | undefined {
  const result = program?.test().at(-1);
  if (result?.passed !== false) return diagnostics.find(isError)?.message;
  return program?.test({ seed }).at(-1)?.passed ? LUCK : result.message;
}
