import { chooseMove, PlayoutError, type Game, type GameEvent } from '../../../index.ts';
import type { Rules, SavedMove } from '../../../protocols/session.ts';
import type { TextContext } from '../queries.ts';
import { programOf } from '../reader.ts';
import type { Level } from './levels.ts';

/** The bots' worker keeps a copy of the game, so that each move costs it only the moves since the last. */
let copy: Game | undefined;

export function start(context: TextContext, { position, judges }: Rules, seed: number): void {
  copy = programOf(context).start({ position, judges, seed });
}

/** The game is now its first `kept` moves, then these, and then the events of a move begun. */
export function choose(
  _: TextContext,
  kept: number,
  moves: SavedMove[],
  pending: GameEvent[],
  { bot, effort, seconds }: Level,
): GameEvent[] | undefined {
  if (!copy) throw new PlayoutError('The bot has no game.');
  while (copy.pending.length > 0 || copy.history.length > kept) copy.undo();
  for (const move of moves) {
    const outcome = copy.replay(move);
    if (!outcome.ok) throw new PlayoutError(`The bot cannot follow the game. ${outcome.refusal.message}`);
  }
  if (pending.length > 0) copy.play(pending);
  const end = performance.now() + seconds * 1000;
  const events = chooseMove(copy, { bot, effort, shouldStop: () => performance.now() > end })?.events;
  // Where the move asks something of another player, that is theirs to answer.
  const others = events?.findIndex(({ sender }) => sender !== events[0].sender) ?? -1;
  return others < 0 ? events : events?.slice(0, others);
}
