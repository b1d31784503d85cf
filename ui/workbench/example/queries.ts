import { compile, ELAPSE, isError, type GameEvent, type Result } from '../../../index.ts';
import type { GameContext } from '../queries.ts';

export interface Scenario {
  sentence: string;
  /** Why it would not pass as an example. */
  complaint?: string;
}

const WIDTH = 80;
const LUCK =
  'It depends on chance, and examples run with the seed 0. Choose that seed in Settings, and play again.';

/** The ticks of a clock are told as one wait. */
function stepsOf(events: GameEvent[]): string[] {
  const steps: string[] = [];
  let waited = 0;
  for (const [index, { verb, args, text }] of events.entries()) {
    if (verb !== ELAPSE) steps.push(text);
    else waited += Math.round(Number(args.seconds) * 1000);
    if (waited === 0 || events[index + 1]?.verb === ELAPSE) continue;
    steps.push(waited === 1000 ? '1 second elapses' : `${waited / 1000} seconds elapse`);
    waited = 0;
  }
  return steps;
}

function endingOf(result: Result | null): string[] {
  if (!result) return [];
  return ['winner' in result ? `and then ${result.winner} has won` : 'and then the game is drawn'];
}

function wrapped(parts: string[]): string {
  const lines = parts.slice(0, 1);
  for (const part of parts.slice(1)) {
    const line = lines.pop() ?? '';
    lines.push(...(line.length + part.length > WIDTH ? [`${line},`, `    ${part}`] : [`${line}, ${part}`]));
  }
  return `${lines.join('\n')}.`;
}

/** The history from `from` up to but without `to`, as an example that has been tried. */
export function scenario({ program, game }: GameContext, name: string, from: number, to: number): Scenario {
  const { moves } = game.save();
  const copy = game.again({ seed: game.seed });
  for (const move of moves.slice(0, from)) copy.replay(move);
  const start = from > 0 || game.startPosition !== undefined ? [`from the position "${copy.position}"`] : [];
  for (const move of moves.slice(from, to)) copy.replay(move);
  const steps = stepsOf(game.history.slice(from, to).flatMap(({ events }) => events));
  const sentence = wrapped([`${name}: for example`, ...start, ...steps, ...endingOf(copy.result)]);

  const tried = compile([...program.sources, { file: name, text: sentence }], program.options);
  const mistake = tried.diagnostics.find(isError)?.message;
  const result = tried.program?.test().at(-1);
  if (result?.passed !== false) return { sentence, complaint: mistake };
  const isLuck = tried.program?.test({ seed: game.seed }).at(-1)?.passed;
  return { sentence, complaint: isLuck ? LUCK : result.message };
}
