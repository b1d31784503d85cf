import playouts from '../games/go/variants/playouts.lsc?raw';
import { Playtester, type PlaytestReport, type Program } from '../index.ts';
import { Hearts } from '../test/referees/hearts.ts';
import { Kalah } from '../test/referees/kalah.ts';
import { Quoridor } from '../test/referees/quoridor.ts';
import type { Referee } from '../test/referees/referee.ts';
import { options } from './options.ts';
import { tsgammonGame } from './peers/backgammon.ts';
import { chessJsGame, chessopsGame } from './peers/chess.ts';
import { wgoPlayout } from './peers/go.ts';
import { refereeGame } from './peers/referees.ts';
import { boardgameGames, xstateGame } from './peers/tic-tac-toe.ts';
import { COMMAND, node } from './processes.ts';
import { bundledProgram } from './programs.ts';
import type { Figure, Row } from './row.ts';
import { Sample, type Ending, type Means } from './sample.ts';
import { raceProcesses, rates } from './timing.ts';

/** Uniformly random games. Playout plays them as `playout playtest` does. */

interface Contest {
  what: string;
  program: () => Program;
  /** How many games are played between looks at the clock. */
  batch: number;
  maxMoves?: number;
  /** `atLeast` is the target for Playout's rate over the peer's. */
  peers: () => { name: string; play: () => Ending; atLeast?: number }[];
  /** What all the games must be like. Without it, they must be like those of the first peer. */
  expected?: Means;
  /** The same as `playout playtest` takes it, with enough games for a few seconds. */
  command?: { program: string[]; games: number };
  /** The standard deviation of a game's length, or somewhat more. */
  spread: number;
}

function go(size: number): Pick<Contest, 'program' | 'maxMoves'> {
  return {
    program: () =>
      bundledProgram('go', { settings: { size, komi: 7.5 } }, [{ file: 'playouts.lsc', text: playouts }]),
    maxMoves: 3 * size * size,
  };
}

function refereed(
  title: string,
  name: string,
  referee: () => Referee,
  batch: number,
  spread: number,
): Contest {
  return {
    what: `Random ${title} games`,
    program: () => bundledProgram(name),
    batch,
    maxMoves: 100_000,
    peers: () => [{ name: 'a plain referee', play: () => refereeGame(referee()), atLeast: 2 }],
    spread,
  };
}

// Go's means are published, and tic-tac-toe's are exact.
const CONTESTS: Record<string, Contest> = {
  chess: {
    what: 'Random chess games',
    program: () => bundledProgram('chess'),
    command: { program: ['chess'], games: 10_000 },
    batch: 10,
    peers: () => [
      { name: 'chessops', play: chessopsGame, atLeast: 2 },
      { name: 'chess.js', play: chessJsGame, atLeast: 2 },
    ],
    spread: 130,
  },
  go: {
    what: 'Go 9 by 9 reference playouts',
    ...go(9),
    command: { program: ['go', 'games/go/variants/playouts.lsc'], games: 100_000 },
    batch: 50,
    peers: () => [{ name: 'wgo', play: () => wgoPlayout(9, 7.5), atLeast: 2 }],
    expected: { games: 1e6, moves: 111.04, score: 0.421281 },
    spread: 16,
  },
  'go-19': {
    what: 'Go 19 by 19 reference playouts',
    ...go(19),
    batch: 5,
    peers: () => [{ name: 'wgo', play: () => wgoPlayout(19, 7.5) }],
    spread: 40,
  },
  'tic-tac-toe': {
    what: 'Random tic-tac-toe games',
    program: () => bundledProgram('tic-tac-toe'),
    batch: 5000,
    peers: () => [
      { name: 'XState', play: xstateGame, atLeast: 10 },
      { name: 'boardgame.io', play: boardgameGames() },
    ],
    expected: { games: Infinity, moves: 3203 / 420, score: (737 + 160 / 2) / 1260 },
    spread: 1.4,
  },
  backgammon: {
    what: 'Random backgammon games',
    program: () => bundledProgram('backgammon'),
    batch: 2,
    maxMoves: 10_000,
    peers: () => [{ name: 'tsgammon-core', play: tsgammonGame, atLeast: 5 }],
    spread: 140,
  },
  hearts: refereed('Hearts', 'hearts', () => new Hearts(), 2, 160),
  kalah: refereed('Kalah', 'kalah', () => new Kalah(), 200, 12),
  quoridor: refereed('Quoridor', 'quoridor', () => new Quoridor(), 5, 700),
};

/** Plays the next batch each time that it is called. An unfinished game counts as a draw. */
export function batches(
  { program, batch, maxMoves }: Pick<Contest, 'program' | 'batch' | 'maxMoves'>,
  sample: Sample,
): () => number {
  const tester = new Playtester(program(), { seed: 1, maxMoves });
  let next = 0;
  return () => {
    const { games, results, lengths } = tester.play(next, (next += batch));
    // Results go by the set of winners, which has a bit for each player.
    const [first, second] = [1, 2].map((player) => results.at(1 << player) ?? 0);
    const moves = lengths.reduce((sum, count, length) => sum + count * length, 0);
    sample.add(games, { moves, score: (games + first - second) / 2 });
    return games;
  };
}

function commandRate(
  { maxMoves }: Contest,
  command: NonNullable<Contest['command']>,
  sample: Sample,
): number {
  const games = options.quick ? command.games / 10 : command.games;
  const flags = [
    '--games',
    games,
    '--workers',
    1,
    '--seed',
    2,
    '--json',
    ...(maxMoves ? ['--max-moves', maxMoves] : []),
  ];
  let output = '';
  const play = (): number => {
    output = node(COMMAND, 'playtest', ...command.program, ...flags.map(String))();
    return (JSON.parse(output) as PlaytestReport).games;
  };
  const [time] = raceProcesses([play], games);
  const { wins, meanLength } = JSON.parse(output) as PlaytestReport;
  const [first, second] = Object.values(wins);
  sample.add(games, { moves: meanLength * games, score: (games + first - second) / 2 });
  return (games * 1000) / time;
}

function measure(contest: Contest): Figure[] {
  const { what, batch, spread } = contest;
  const own = new Sample('Playout');
  const peers = contest.peers().map((peer) => ({ ...peer, sample: new Sample(peer.name) }));
  const peerBatches = peers.map(({ play, sample }) => (): number => {
    const games = Math.ceil(batch / 50);
    for (let game = 0; game < games; game++) sample.add(1, play());
    return games;
  });
  const [value, ...theirs] = rates([batches(contest, own), ...peerBatches]);
  const expected = contest.expected ?? peers[0].sample.means;
  for (const sample of [own, ...peers.map((peer) => peer.sample)]) sample.expectLike(expected, spread);
  const figures = peers.map(({ name, atLeast }, index) => ({
    what,
    value,
    unit: 'games/s',
    peer: { name, value: theirs[index] },
    atLeast,
  }));
  if (!contest.command) return figures;
  const command = new Sample('The command');
  const whole = {
    ...figures[0],
    what: `${what}, whole process`,
    value: commandRate(contest, contest.command, command),
  };
  command.expectLike(expected, spread);
  return [...figures, whole];
}

export const RANDOM_GAMES: Row[] = Object.entries(CONTESTS).map(([key, contest]) => ({
  name: contest.what,
  keys: [key, 'random'],
  measure: () => measure(contest),
}));
