import { isRefusal } from './admission.ts';
import type { Outcome } from './events.ts';
import { Game } from './game.ts';
import { inputsOf } from './inputs.ts';
import { PlayoutError } from '../machine/playout-error.ts';
import { StartRefused } from './start-refused.ts';
import { refusal } from './refusals.ts';
import { readEventLine, RESTART, seedOf, orderOf } from './transaction-choices.ts';

/**
 * Plays one line of a trace, with the seed and the order that it may end in. Play goes on in the game that is given
 * back, which is a new one after "restart [seed 7]". A line can steer chance, so never take one from an opponent.
 */
export function playLine(game: Game, line: string): { game: Game; outcome: Outcome } {
  try {
    const { text, choices } = readEventLine(line);
    const seed = seedOf(choices);
    if (choices.length === 0 || text.trim().toLowerCase() !== RESTART)
      return { game, outcome: choices.length === 0 ? game.play(line) : replay(game, text, choices) };
    const fresh = game.again({ seed: seed ?? game.seed, opening: orderOf(choices) });
    return { game: fresh, outcome: { ok: true, status: 'played', trace: fresh.startTrace } };
  } catch (error) {
    if (!(error instanceof PlayoutError)) throw error;
    const refused = error instanceof StartRefused ? { ...error.refusal, message: error.message } : undefined;
    return { game, outcome: { ok: false, refusal: refused ?? refusal('unreadable', error.message) } };
  }
}

function replay(game: Game, text: string, choices: number[]): Outcome {
  if (game.pending.length + game.choices.length > 0)
    throw new PlayoutError('A seed or an order belongs on the line that begins a move.');
  const table = Game.tableOf(game);
  const events = table.use(() => inputsOf(table, text, () => undefined));
  return isRefusal(events) ? { ok: false, refusal: events } : game.replay({ events, choices });
}
