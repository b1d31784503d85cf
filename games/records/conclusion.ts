import { GAME, type Fact, type Game, type Move, type Program, type Result } from '../../index.ts';
import { BY_RECORD } from '../../internal.ts';
import type { RecordedGame, RecordFormat } from './format.ts';

/** How a game that was played to the end of its record comes out. The record's own result stands. */
export interface Conclusion {
  result: Result | null;
  /** Our own count, in the format's notation. */
  score: string | null;
  remarks: string[];
  /** What brings a game to that result: an amendment, and then an action such as a resignation. */
  facts: Fact[];
  action?: Move;
}

/** Null is a draw, and nothing is no result. */
function winnerOf(result: Result | null | undefined): string | null | undefined {
  return result ? ('winner' in result ? result.winner : null) : undefined;
}

export function resultText(result: Result): string {
  return `${'winner' in result ? `${result.winner} wins` : 'drawn'} by ${result.rule}`;
}

/** Leaves the game as it is. */
export function conclusionOf(
  program: Program,
  game: Game,
  record: RecordedGame,
  format: RecordFormat,
): Conclusion {
  const { result: ruled } = game;
  const { stated } = record;
  const count = format.count?.(program, game, record);
  const ours = count?.decides ? count.winner : winnerOf(ruled);
  const winner = stated?.winner === undefined ? ours : stated.winner;
  const remarks: string[] = [];
  if (count && stated?.margin !== undefined && (count.winner !== winner || count.margin !== stated.margin))
    remarks.push(
      `The record's result, ${stated.text}, stands. ${count.how}, the count here is ${count.text}.`,
    );
  else if (stated && ruled && ours !== winner)
    remarks.push(`The record's result, ${stated.text}, stands. By the rules alone: ${resultText(ruled)}.`);
  const found = { score: count?.text ?? null, remarks, facts: count?.facts ?? [] };
  if (winner === undefined || winner === winnerOf(ruled)) return { ...found, result: ruled };

  const said = stated?.action?.toLowerCase();
  const action =
    said === undefined ? undefined : game.actions().find(({ text }) => text.toLowerCase() === said);
  const acted = action && game.preview(action, () => game.result);
  if (acted && winnerOf(acted) === winner) return { ...found, result: acted, action };
  const decision = Object.entries({ over: true, winner }).map(([property, value]) => ({
    object: GAME,
    property,
    value,
  }));
  return {
    ...found,
    result: winner === null ? { draw: true, rule: BY_RECORD } : { winner, rule: BY_RECORD },
    facts: [...found.facts, ...decision],
  };
}
