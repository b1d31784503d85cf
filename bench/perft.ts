import { Chess } from 'chessops/chess';
import { perft as chessopsPerft } from 'chessops/debug';
import { parseFen } from 'chessops/fen';
import { COMMAND, node } from './processes.ts';
import { bundledProgram } from './programs.ts';
import type { Figure, Row } from './row.ts';
import { race, raceProcesses } from './timing.ts';

/** The usual perft positions, with their published counts. */
const POSITIONS = [
  {
    name: 'start',
    depth: 5,
    count: 4_865_609,
    fen: 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1',
  },
  {
    name: 'Kiwipete',
    depth: 4,
    count: 4_085_603,
    fen: 'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1',
  },
  { name: 'rook ending', depth: 6, count: 11_030_083, fen: '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1' },
  {
    name: 'promotions',
    depth: 5,
    count: 15_833_292,
    fen: 'r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1',
  },
  {
    name: 'middle game',
    depth: 4,
    count: 2_103_487,
    fen: 'rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8',
  },
];

export function leaves(
  what: string,
  count: number,
  [ours, theirs]: number[],
  name: string,
  atLeast?: number,
): Figure {
  const rate = (milliseconds: number): number => count / milliseconds / 1000;
  return {
    what,
    value: rate(ours),
    unit: 'M leaves/s',
    peer: { name, value: rate(theirs) },
    atLeast,
  };
}

function inOneProcess(): Figure[] {
  const program = bundledProgram('chess', { without: ['Draws'] });
  return POSITIONS.map(({ name, fen, depth, count }) => {
    const contenders = [
      () => program.start({ position: fen }).perft(depth),
      () => chessopsPerft(Chess.fromSetup(parseFen(fen).unwrap()).unwrap(), depth),
    ];
    return leaves(`Chess perft: ${name}, depth ${depth}`, count, race(contenders, count), 'chessops', 5);
  });
}

/** The target is for runs of a few seconds. The last takes less than one, half of it in starting up. */
const COMMAND_RUNS = [
  { ...POSITIONS[0], depth: 6, count: 119_060_324, atLeast: 2 },
  { ...POSITIONS[4], depth: 5, count: 89_941_194, atLeast: 2 },
  { ...POSITIONS[3], atLeast: undefined },
];

function asCommand({ name, fen, depth, count, atLeast }: (typeof COMMAND_RUNS)[number]): Figure {
  const script = `
    import { Chess } from 'chessops/chess';
    import { perft } from 'chessops/debug';
    import { parseFen } from 'chessops/fen';
    console.log(String(perft(Chess.fromSetup(parseFen('${fen}').unwrap()).unwrap(), ${depth})));`;
  const processes = [
    node(COMMAND, 'perft', 'chess', '--without', 'Draws', '--position', fen, '--depth', String(depth)),
    node('--input-type=module', '--eval', script),
  ];
  const what = `\`perft\`: ${name}, depth ${depth}, whole process`;
  return leaves(what, count, raceProcesses(processes, String(count)), 'chessops', atLeast);
}

export const PERFT: Row[] = [
  { name: 'perft', keys: ['perft', 'chess'], measure: inOneProcess },
  {
    name: 'the perft command',
    keys: ['perft-command', 'commands'],
    measure: () => COMMAND_RUNS.map(asCommand),
  },
];
