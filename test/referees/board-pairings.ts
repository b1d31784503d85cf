import { cellsOf } from '../../charts/model/shapes.ts';
import type { Game, Move } from '../../index.ts';
import { ChineseCheckers, HOLES } from './chinese-checkers.ts';
import { DotsAndBoxes } from './dots-and-boxes.ts';
import { Kalah } from './kalah.ts';
import type { Pairing } from './lockstep.ts';
import { Pentominoes } from './pentominoes.ts';
import { Quoridor } from './quoridor.ts';
import { coordinates, range, square } from './referee.ts';

const kalah: Pairing<Kalah> = {
  game: 'kalah',
  referee: () => new Kalah(),
  action: ({ events: [{ squares }] }) => String(Number(squares[0].slice(3)) % 7),
  states: (game, { seeds, outcome }) =>
    outcome
      ? [[game.get('Pit7', 'seeds'), game.get('Pit14', 'seeds')], outcome.scores]
      : [range(14, 1).map((pit) => game.get(`Pit${pit}`, 'seeds')), seeds],
};

const quoridor: Pairing<Quoridor> = {
  game: 'quoridor',
  referee: () => new Quoridor(),
  action: ({ events: [{ verb, args }] }) =>
    verb === 'moves' ? String(args.to) : String(args.at).slice(-2) + String(args.object)[0],
  // Some games keep their walls until the pawns meet, and none wanders for long once the walls are spent.
  prefer: (moves, { seed, history, turn }) =>
    (seed % 2 === 0 && history.length < 6) || history.length % 3 === 0
      ? moves.filter(({ events: [{ squares }] }) => {
          const [from, to] = squares.map((name) => coordinates(name)[1]);
          return turn === 'White' ? to > from : to < from;
        })
      : [],
};

/** From a box's lower left dot to the two ends of a side. */
const ENDS: Record<string, number[]> = {
  bottom: [0, 0, 1, 0],
  top: [0, 1, 1, 1],
  left: [0, 0, 0, 1],
  right: [1, 0, 1, 1],
};

export const dotsAndBoxes = (size: number): Pairing<DotsAndBoxes> => ({
  game: 'dots-and-boxes',
  settings: { size },
  referee: () => new DotsAndBoxes(size, size),
  action({ events: [{ args }] }) {
    const [side, , , box] = String(args.object).split(' ');
    const [[column, row], [x, y, u, v]] = [coordinates(box), ENDS[side]];
    return `${square(column + x, row + y)}-${square(column + u, row + v)}`;
  },
  states: (game, { scores }) => [
    game.model.players.map((player) => game.value(`the number of ${player}'s Boxes`)),
    scores,
  ],
});

/** The star's centre is i9, and the referee sees it turned round. */
const HOLE_AT = new Map(HOLES.map((hole) => [square(8 - hole.x - hole.y, 8 + hole.y), hole]));

/** Moves that bring a peg nearer to a free hole of its goal, the furthest first. */
function homeward(moves: Move[], game: Game): Move[] {
  const { targets } = new ChineseCheckers(game.model.players.length);
  const goal = [...HOLE_AT].filter(([, { name }]) =>
    targets[game.model.players.indexOf(game.turn ?? '')].includes(name),
  );
  const depth = ({ x, y }: (typeof HOLES)[number]): number => x * x + x * y + y * y;
  const [[, aim]] = goal
    .filter(([name]) => game.get(name, 'owner') !== game.turn)
    .sort(([, one], [, other]) => depth(other) - depth(one));
  const [from, to] = [0, 1].map((end) => ({ events: [{ squares }] }: Move) => {
    const hole = HOLE_AT.get(squares[end]) ?? aim;
    return Math.sqrt(depth({ ...hole, x: hole.x - aim.x, y: hole.y - aim.y }));
  });
  const isSettled = ({ events: [{ squares }] }: Move): boolean =>
    goal.some(([name, hole]) => name === squares[0] && depth(hole) >= depth(aim));
  return moves.filter((move) => !isSettled(move) && from(move) - to(move) > 0.4);
}

const chineseCheckers = (players: number): Pairing<ChineseCheckers> => ({
  game: 'chinese-checkers',
  settings: { players },
  referee: () => new ChineseCheckers(players),
  action: ({ events: [{ squares }] }) => squares.map((name) => HOLE_AT.get(name)?.name).join('-') || 'pass',
  prefer: homeward,
});

const pentominoes: Pairing<Pentominoes> = {
  game: 'pentominoes',
  referee: () => new Pentominoes(),
  action({ events: [{ args }] }, game) {
    const [tile, outline] = ['Tile', 'outline'].map((name) => String(game.get(String(args.object), name)));
    const [column, row] = coordinates(String(args.on));
    const covered = cellsOf(outline).map(([x, y]) => square(column + x, row + y));
    return [tile.at(-1), ...covered.sort()].join(' ');
  },
};

export const BOARD_PAIRINGS: [pairing: Pairing, games: number][] = [
  [kalah, 300],
  [quoridor, 20],
  [pentominoes, 20],
  [dotsAndBoxes(2), 100],
  [dotsAndBoxes(4), 50],
  ...range(5, 2).map((players): [Pairing, number] => [chineseCheckers(players), 2]),
];
