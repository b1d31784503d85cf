import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { Chess as ChessJs } from 'chess.js';
import { Chess as Chessops } from 'chessops/chess';
import { perft as chessopsPerft } from 'chessops/debug';
import { parseFen } from 'chessops/fen';
import { bundled } from '../games/index.ts';
import { compile, type PlayInput, type Program } from '../index.ts';
import { printTable, race, type Contender } from './timing.ts';

const ROUNDS = 3;
const COMMAND = 'dist/cli/playout.js';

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

/** Morphy against the Duke of Brunswick and Count Isouard, 1858. White mates. */
const GAME =
  'e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#'.split(
    ' ',
  );

function compileChess(without: string[] = []): Program {
  const chess = bundled.get('chess');
  const { program, diagnostics } = compile(chess?.sources ?? [], { notation: chess?.notation, without });
  if (!program) throw new Error(`Chess does not compile: ${diagnostics[0].message}`);
  return program;
}

/** A whole Node process, which gives what it printed. */
function node(...args: string[]): () => string {
  return () => execFileSync(process.execPath, args, { encoding: 'utf8', stdio: 'pipe' }).trim();
}

function perftRow(name: string, count: number, [ours, ...peers]: number[]): string[] {
  return [
    name,
    count.toLocaleString('en'),
    ...[ours, ...peers].map((time) => time.toFixed(0)),
    ...peers.map((time) => `${(time / ours).toFixed(2)}x`),
  ];
}

function* perftRows(): Generator<string[]> {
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

function* otherRows(): Generator<string[]> {
  const program = compileChess();
  const row = (
    name: string,
    contender: Contender,
    expected: number | string,
    rounds: number,
    per = 1,
  ): string[] => [name, (race([contender], expected, rounds)[0] / per).toPrecision(3)];
  const check = node(COMMAND, 'check', 'chess', '--json');
  const winner = (inputs: readonly PlayInput[]): string => {
    const game = program.start();
    for (const input of inputs) game.play(input);
    return game.result && 'winner' in game.result ? game.result.winner : 'nobody';
  };
  const recorded = program.start();
  for (const move of GAME) recorded.play(move);
  yield row('compile chess, to its first moves', () => compileChess().start().moves().length, 20, 9);
  yield row(
    '`check chess`, whole process',
    () => (JSON.parse(check()) as { charts: string[] }).charts.length,
    program.charts.length,
    9,
  );
  yield row('an empty Node process', node('--eval', ''), '', 9);
  yield row('`play` one move, given as events', () => winner(recorded.history), 'White', 101, GAME.length);
  yield row('`play` one move, given as SAN', () => winner(GAME), 'White', 101, GAME.length);
}

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}. Median times.`);
printTable(
  ['Perft', 'leaves', 'Playout ms', 'chess.js ms', 'chessops ms', 'vs chess.js', 'vs chessops'],
  perftRows(),
);
printTable(['Task', 'ms'], otherRows());
