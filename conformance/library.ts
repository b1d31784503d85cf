import { bundledProgram } from '../bench/programs.ts';
import type { CompileOptions, Program } from '../index.ts';
import { type Pairing, playInLockstep } from '../test/referees/lockstep.ts';
import { PAIRINGS } from '../test/referees/pairings.ts';
import { guarded, verdict, type Verdict } from './verdict.ts';
import { GAME_COUNTS } from './game-counts.ts';

/** What is known of a bundled game from outside this project. */
interface Known extends Pick<CompileOptions, 'without' | 'settings'> {
  game: string;
  /** The start, unless this is given. */
  position?: string;
  /** The numbers of sequences of whole moves, from depth 1. */
  perft?: number[];
  /** How many moves a random game lasts on average, and how many games to play. */
  length?: [mean: number, games: number];
}

/** The pieces of a player, by kind. A number stands for so many in hand. */
function men(owner: string, pieces: Record<string, string>): string {
  return Object.entries(pieces)
    .flatMap(([kind, places]) =>
      places
        .split(' ')
        .map((place) =>
          Number(place) ? `"${owner}'s ${kind} reserve".count=${place}` : `${place}=${owner}:${kind}`,
        ),
    )
    .join(' ');
}

// Few drops and promotions come within five moves of the start. The counts from these two are those of shogiops.
// prettier-ignore
const SHOGI_MIDDLE_GAME = [
  'game.turn=White',
  men('Black', { king: 'h1', rook: 'a2 1', gold: 'g3 1', silver: 'f7 g5 h3', knight: 'b1', lance: 'a1 i1', tokin: 'f8', pawn: 'h6 d5 b4 c4 g4 i4 a3' }),
  men('White', { king: 'i8', bishop: 'd4 g1', gold: 'h8 1', silver: '1', knight: 'h9 c7 1', lance: 'a9 i9', pawn: 'd7 a6 c6 i6 h5 5' }),
].join(' ');
// prettier-ignore
const SHOGI_MOST_MOVES = [
  men('Black', { king: 'c8', rook: 'a9 1', bishop: 'e7 1', gold: '1', silver: 'e8 g8 h8 1', knight: '1', lance: 'b1 d1 f1 1', pawn: '1' }),
  men('White', { king: 'i8', gold: '3', knight: '3', pawn: '17' }),
].join(' ');

// prettier-ignore
const LIBRARY: Known[] = [
  { game: 'connect-four', length: [21.3, 50_000] },
  { game: 'gomoku', length: [112.6, 20_000] },
  { game: 'yavalath', length: [19.6, 50_000] },
  { game: 'hex', without: ['Swap'], length: [107.5, 10_000] },
  { game: 'draughts', perft: [7, 49, 302, 1469, 7361, 36768, 179740, 845931] },
  { game: 'breakthrough', perft: [22, 484, 11132, 256036, 6182818] },
  { game: 'amazons', perft: [2176, 4307152] },
  { game: 'xiangqi', perft: [44, 1920, 79666, 3290240] },
  { game: 'morris', perft: [24, 552, 12144, 255024, 5140800] },
  { game: 'kalah', perft: [6, 35, 185, 942, 4690, 23233, 114430, 563055] },
  { game: 'quoridor', perft: [131, 16677, 2062264] },
  { game: 'international-draughts', perft: [9, 81, 658, 4265, 27117, 167140, 1049442] },
  { game: 'shogi', perft: [30, 900, 25470, 719731, 19861490] },
  { game: 'shogi', position: SHOGI_MIDDLE_GAME, perft: [207, 28684, 4809015] },
  { game: 'shogi', position: SHOGI_MOST_MOVES, perft: [593, 105677] },
  { game: 'crazyhouse', perft: [20, 400, 8902, 197281, 4888832] },
  { game: 'atomic', perft: [20, 400, 8902, 197326, 4864979] },
  { game: 'antichess', perft: [20, 400, 8067, 153299, 2732672] },

  { game: 'reversi', perft: [4, 12, 56, 244, 1396, 8200, 55092, 390216] },
];

/** The known means are given to one decimal place. */
const ROUNDING = 0.05;
const STANDARD_ERRORS = 4;

function lengthVerdict(name: string, program: Program, [known, games]: [number, number]): Verdict {
  const lengths = program.start({ seed: 1 }).explore((explorer) => {
    explorer.seed(1);
    return Array.from({ length: games }, () => {
      const start = explorer.mark();
      explorer.reseedChance();
      let moves = 0;
      while (explorer.playRandom()) moves++;
      explorer.rollback(start);
      return moves;
    });
  });
  const mean = lengths.reduce((sum, length) => sum + length, 0) / games;
  const error = Math.sqrt(lengths.reduce((sum, length) => sum + (length - mean) ** 2, 0)) / games;
  return {
    name: `${name}, the length of a random game`,
    passed: Math.abs(mean - known) <= ROUNDING + STANDARD_ERRORS * error,
    detail: `${mean.toFixed(2)} ± ${error.toFixed(2)} instead of ${known}`,
  };
}

function verdictsOn({ game, position, perft = [], length, ...options }: Known): Verdict[] {
  const name = position === undefined ? game : `${game} from ${position}`;
  return guarded(name, () => {
    const program = bundledProgram(game, options);
    const counts = perft.map((count, index) =>
      verdict(`${name}, perft ${index + 1}`, program.start({ position }).perft(index + 1), count),
    );
    return length ? [...counts, lengthVerdict(name, program, length)] : counts;
  });
}

function lockstepVerdicts([pairing, games]: [Pairing, number]): Verdict[] {
  const { game, settings, without } = pairing;
  const name = `${game}${settings ? ` with ${JSON.stringify(settings)}` : ''}, ${games} games beside its referee`;
  return guarded(name, () => {
    const program = bundledProgram(game, { settings, without });
    for (let seed = 1; seed <= games; seed++) playInLockstep(program, pairing, seed);
    return [{ name, passed: true }];
  });
}

/** A part of the run for each game, so that one can be checked alone. */
export const libraryParts: Record<string, () => Verdict[]> = Object.fromEntries(
  [...LIBRARY, ...PAIRINGS.map(([pairing]) => pairing)].map(({ game }) => [
    `library: ${game}`,
    () => [
      ...LIBRARY.filter((known) => known.game === game).flatMap(verdictsOn),
      ...(GAME_COUNTS[game]?.() ?? []),
      ...PAIRINGS.filter(([pairing]) => pairing.game === game).flatMap(lockstepVerdicts),
    ],
  ]),
);
