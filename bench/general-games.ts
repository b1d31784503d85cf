import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { options } from './options.ts';
import { bundledProgram } from './programs.ts';
import { batches } from './random-games.ts';
import type { Figure, Row } from './row.ts';
import { Sample } from './sample.ts';
import { rates } from './timing.ts';

/** Random games of the twelve that RBG, a compiler of games to C++, is known by. Its figures are measured apart, and given. */

interface Entry {
  name: string;
  batch: number;
  /** The standard deviation of a game's length, or somewhat more. */
  spread: number;
  without?: string[];
  /** RBG ends it by other rules for draws, so only the first player's score is compared. */
  endsOtherwise?: boolean;
}

const ENTRIES: Entry[] = [
  { name: 'tic-tac-toe', batch: 5000, spread: 1.4 },
  { name: 'connect-four', batch: 2000, spread: 7.5 },
  { name: 'yavalath', batch: 2000, spread: 8 },
  { name: 'gomoku', batch: 300, spread: 28 },
  { name: 'hex', batch: 200, spread: 12, without: ['Swap'] },
  { name: 'draughts', batch: 100, spread: 25, endsOtherwise: true },
  { name: 'morris', batch: 50, spread: 45, endsOtherwise: true },
  { name: 'breakthrough', batch: 300, spread: 18 },
  { name: 'reversi', batch: 100, spread: 2 },
  { name: 'amazons', batch: 20, spread: 8 },
  { name: 'chess', batch: 10, spread: 130, endsOtherwise: true },
  { name: 'international-draughts', batch: 20, spread: 25, endsOtherwise: true },
];

/** By game: moves a second, and the number of games, their mean length and the first player's mean score. */
const GIVEN = v.record(
  v.string(),
  v.object({ rate: v.number(), games: v.number(), moves: v.number(), score: v.number() }),
);

/** How far apart the first player's scores may be under different rules for draws. */
const SCORE_LEEWAY = 0.05;

function measure({ name, batch, spread, without, endsOtherwise }: Entry): Figure[] {
  const given = options.rbg ? v.parse(GIVEN, JSON.parse(readFileSync(options.rbg, 'utf8')))[name] : undefined;
  const sample = new Sample('Playout');
  const [games] = rates([
    batches({ program: () => bundledProgram(name, { without }), batch, maxMoves: 10_000 }, sample),
  ]);
  const { moves, score } = sample.means;
  const figure = { what: `Random games: ${name}`, value: (games * moves) / 1e6, unit: 'M moves/s' };
  if (!given) return [figure];
  if (!endsOtherwise) sample.expectLike(given, spread);
  else if (Math.abs(score - given.score) > SCORE_LEEWAY)
    throw new Error(`In ${name} the first player scores ${score}, not ${given.score}.`);
  const mean = { what: 'Random games: the geometric mean beside RBG', atLeast: 2 };
  return [{ ...figure, peer: { name: 'RBG', value: given.rate / 1e6 }, atLeast: 1, mean }];
}

export const GENERAL_GAMES: Row[] = ENTRIES.map((entry) => ({
  name: `random games of ${entry.name}`,
  keys: ['rbg', 'random', entry.name],
  measure: () => measure(entry),
}));
