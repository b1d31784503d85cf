import { Chess as ChessJs } from 'chess.js';
import { Chess as Chessops } from 'chessops/chess';
import { perft as chessopsPerft } from 'chessops/debug';
import { parseFen } from 'chessops/fen';
import { compileChess } from './chess.ts';
import { COMMAND, node } from './processes.ts';
import { race, type Contender } from './timing.ts';

const ROUNDS = 3;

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
  { name: 'rook ending', depth: 5, count: 674_624, fen: '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1' },
  {
    name: 'promotions',
    depth: 4,
    count: 422_333,
    fen: 'r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1',
  },
  {
    name: 'middle game',
    depth: 4,
    count: 2_103_487,
    fen: 'rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8',
  },
];

function perftRow(name: string, count: number, [ours, ...peers]: number[]): string[] {
  return [
    name,
    count.toLocaleString('en'),
    ...[ours, ...peers].map((time) => time.toFixed(0)),
    ...peers.map((time) => `${(time / ours).toFixed(2)}x`),
  ];
}

export function* perftRows(): Generator<string[]> {
  const program = compileChess(['Draws']);
  for (const { name, fen, depth, count } of POSITIONS) {
    const contenders = [
      () => program.start({ position: fen }).perft(depth),
      () => new ChessJs(fen).perft(depth),
      () => chessopsPerft(Chessops.fromSetup(parseFen(fen).unwrap()).unwrap(), depth),
    ];
    yield perftRow(`${name}, depth ${depth}`, count, race(contenders, count, ROUNDS));
  }
  const [{ depth, count }] = POSITIONS;
  const script = (source: string): Contender => node('--input-type=module', '--eval', source);
  const processes = [
    node(COMMAND, 'perft', 'chess', '--without', 'Draws', '--depth', String(depth)),
    script(`import { Chess } from 'chess.js'; console.log(String(new Chess().perft(${depth})));`),
    script(
      `import { Chess } from 'chessops/chess'; import { perft } from 'chessops/debug'; console.log(String(perft(Chess.default(), ${depth})));`,
    ),
  ];
  yield perftRow(`start, depth ${depth}, whole process`, count, race(processes, String(count), ROUNDS));
}
