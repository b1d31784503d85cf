import type { Explorer } from '../../index.ts';
import type { FreeBoard } from './free-board.ts';
import type { Colour } from './sgf.ts';

/** Don Dailey's reference bot of 2008: light playouts, judged by "all moves as first". */

export interface Search {
  playouts: number;
  komi: number;
  seed: number;
  /** Ends the playouts early, though never before the first. */
  seconds?: number;
}

export interface Verdict {
  /** Null is a pass. */
  square: string | null;
  /** The moves made in all the playouts, closing passes included. */
  nodes: number;
  /** Black's share of the wins, where a tie is half a win. */
  score: number;
}

interface Tally extends Omit<Verdict, 'square'> {
  /** By point: the playouts in which the mover was the first to play there, and how many of them that side won. */
  hits: Float64Array;
  wins: Float64Array;
}

const BLACK = 1;
export const MOVES_FOR_EACH_POINT = 3;

function playOut(explorer: Explorer, points: number, { playouts, seconds = Infinity }: Search): Tally {
  const [hits, wins] = [new Float64Array(points), new Float64Array(points)];
  const lastPlayedIn = new Int32Array(points);
  const playedFirst = new Int32Array(points);
  const [isBlackAhead, isWhiteAhead] = ['Black', 'White'].map((name) =>
    explorer.question(`${name} is ahead`),
  );
  const [root, mover, longest] = [explorer.mark(), explorer.turn, MOVES_FOR_EACH_POINT * points];
  const deadline = performance.now() + 1000 * seconds;
  let [played, nodes, blackWins] = [0, 0, 0];
  do {
    played++;
    let firsts = 0;
    let moves = 0;
    for (
      let turn = mover;
      moves < longest && !explorer.isOver && explorer.playRandom();
      turn = explorer.turn
    ) {
      moves++;
      const point = explorer.lastSquare;
      if (point < 0 || lastPlayedIn[point] === played) continue;
      lastPlayedIn[point] = played;
      if (turn === mover) playedFirst[firsts++] = point;
    }
    let black: number;
    if (explorer.isOver) black = explorer.winner === 0 ? 0.5 : explorer.winner === BLACK ? 1 : 0;
    else black = isBlackAhead() ? 1 : isWhiteAhead() ? 0 : 0.5;
    const won = mover === BLACK ? black : 1 - black;
    for (let at = 0; at < firsts; at++) {
      hits[playedFirst[at]]++;
      wins[playedFirst[at]] += won;
    }
    nodes += moves;
    blackWins += black;
    explorer.rollback(root);
  } while (played < playouts && (seconds === Infinity || performance.now() < deadline));
  return { hits, wins, nodes, score: blackWins / played };
}

/** The points that a playout could start with and that have statistics: the best first, and equals in random order. */
function ranked(explorer: Explorer, { hits, wins }: Tally): number[] {
  const points = Array.from({ length: explorer.list() }, (_, move) => explorer.square(move, 0));
  explorer.unlist();
  return points
    .filter((point) => point >= 0 && hits[point] > 0)
    .map((point) => ({ point, rate: wins[point] / hits[point], lot: explorer.random(2 ** 30) }))
    .sort((one, other) => other.rate - one.rate || other.lot - one.lot)
    .map(({ point }) => point);
}

/** Chooses a move, and leaves the board as it is. */
export function referenceMove(board: FreeBoard, player: Colour, search: Search): Verdict {
  const { points } = board;
  const { candidates, nodes, score } = board.underPlayoutRules(player, search.komi).explore((explorer) => {
    explorer.seed(search.seed);
    const tally = playOut(explorer, points.length, search);
    return { ...tally, candidates: ranked(explorer, tally).map((point) => points[point]) };
  });
  // Playouts know only simple ko, so the real board has the last word.
  return { square: candidates.find((square) => board.allows({ player, square })) ?? null, nodes, score };
}
