import { bundledProgram } from '../bench/programs.ts';
import type { Game } from '../index.ts';
import { range } from '../test/referees/referee.ts';
import { leducCards, sidesOf } from '../test/referees/table-pairings.ts';
import { verdict, type Verdict } from './verdict.ts';

/** Known counts of games with chance, which perft cannot give. */

/** Enough to meet each of the 120 deals. */
const SEEDS = 1500;

/** A history is a sequence of cards and bets. An information set is all that the player who is to decide knows. */
function leducCounts(): Verdict[] {
  const program = bundledProgram('leduc');
  const [histories, final, known, deals] = range(4).map(() => new Set<string>());
  const walk = (game: Game, before: string[], dealt: number): void => {
    const cards = leducCards(game);
    const history = [...before, ...cards.slice(dealt)];
    for (const length of range(history.length + 1)) histories.add(history.slice(0, length).join());
    if (game.result) final.add(history.join());
    else known.add(JSON.stringify(game.seenBy(game.turn ?? '')));
    for (const move of game.moves()) {
      game.play(move);
      walk(game, [...history, move.text], cards.length);
      game.undo();
    }
  };
  for (const seed of range(SEEDS, 1)) {
    const game = program.start({ seed });
    for (const move of ['Ann calls', 'Bob calls']) game.play(move);
    const deal = leducCards(game).join();
    if (!deals.has(deal)) walk(program.start({ seed }), [], 0);
    deals.add(deal);
  }
  return [
    verdict('leduc, histories', histories.size, 9457),
    verdict('leduc, final histories', final.size, 5520),
    verdict('leduc, information sets', known.size, 936),
  ];
}

function backgammonCounts(): Verdict[] {
  const program = bundledProgram('backgammon');
  const start = program.start({ seed: 1 });
  const results = new Set<string>();
  const walk = (game: Game, roll: string): void => {
    if (game.turn !== 'White') results.add(`${roll} ${sidesOf(game).join()}`);
    for (const move of game.turn === 'White' ? game.moves() : []) {
      game.play(move);
      walk(game, roll);
      game.undo();
    }
  };
  for (const high of range(6, 1))
    for (const low of range(high, 1)) {
      const uses = low === high ? 2 : 1;
      const roll = `game.turn=White Die1.value=${low} Die1.uses=${uses} Die2.value=${high} Die2.uses=${uses}`;
      walk(program.start({ position: `${start.position} ${roll}` }), roll);
    }
  return [verdict('backgammon, the distinct plays of the 21 opening rolls', results.size, 447)];
}

export const GAME_COUNTS: Record<string, (() => Verdict[]) | undefined> = {
  leduc: leducCounts,
  backgammon: backgammonCounts,
};
