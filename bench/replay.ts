import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Chess } from 'chess.js';
import { Replayer, writeRecord } from '../games/index.ts';
import type { Program } from '../index.ts';
import { COMMAND, node } from './processes.ts';
import { bundledProgram } from './programs.ts';
import type { Figure, Row } from './row.ts';
import { race, raceProcesses } from './timing.ts';

/** Replaying PGN. Both sides end with the last game's position. */

const DIFFERENT_GAMES = 100;
const COPIES = 100;
const PLIES = 60;
const LOAD_FILE = `
  import { readFileSync } from 'node:fs';
  import { Chess } from 'chess.js';
  const chess = new Chess();
  for (const game of readFileSync(process.argv[1], 'utf8').split(/(?=\\[Event )/)) chess.loadPgn(game);
  console.log(chess.fen());`;

function randomGames(program: Program): string[] {
  return Array.from({ length: DIFFERENT_GAMES }, (_, seed) => {
    const game = program.start({ seed });
    for (let ply = 0; ply < PLIES && !game.result; ply++) {
      const move = game.explore((explorer) => {
        explorer.seed(seed * PLIES + ply);
        return explorer.move(explorer.random(explorer.list()));
      });
      game.play(move);
    }
    return writeRecord(game, 'pgn');
  });
}

function replaying(program: Program, text: string): () => string {
  return () => {
    let last = '';
    for (const { position, error } of new Replayer(program, text).replayAll()) {
      if (error !== null) throw new Error(error);
      last = position ?? '';
    }
    return last;
  };
}

function loading(games: string[]): () => string {
  return () => {
    const chess = new Chess();
    for (const game of games) chess.loadPgn(game);
    return chess.fen();
  };
}

function against(what: string, count: number, [ours, theirs]: number[]): Figure {
  const peer = { name: 'chess.js', value: (count * 1000) / theirs };
  return { what, value: (count * 1000) / ours, unit: 'games/s', peer, atLeast: 5 };
}

function inLibrary(): Figure[] {
  const program = bundledProgram('chess');
  const games = randomGames(program);
  const [many, last] = [Array.from({ length: 5 }, () => games).flat(), loading(games.slice(-1))()];
  replaying(program, many.join(''))();
  const times = race([replaying(program, many.join('')), loading(many)], last);
  return [against('Replaying PGN', many.length, times), longGame(program)];
}

/** The knights go out and back, far past the draws that this brings. */
function longGame(program: Program): Figure {
  const shuffle = (moves: number): string => `${'Nf3 Nf6 Ng1 Ng8 '.repeat(moves / 2)}*\n`;
  const contenders = [shuffle(5000), shuffle(500).repeat(10)].map(
    (text) => () => replaying(program, text)().split(' ')[0],
  );
  const [long, short] = race(contenders, program.start().position.split(' ')[0], 5).map((time) => time / 10);
  const peer = { name: '500 moves', value: short };
  return { what: 'Replaying one game of 5,000 moves', value: long, unit: 'µs a ply', peer, atMost: 1.5 };
}

function asCommand(): Figure[] {
  const games = randomGames(bundledProgram('chess'));
  const folder = mkdtempSync(join(tmpdir(), 'playout-'));
  const file = join(folder, 'games.pgn');
  try {
    writeFileSync(file, games.join('').repeat(COPIES));
    const ours = (): string => node(COMMAND, 'replay', 'chess', file)().split('\n').at(-2)?.trim() ?? '';
    const theirs = node('--input-type=module', '-e', LOAD_FILE, file);
    const times = raceProcesses([ours, theirs], loading(games.slice(-1))(), 1);
    const count = COPIES * games.length;
    return [against(`\`playout replay\`, ${count.toLocaleString('en')} games`, count, times)];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const REPLAY: Row[] = [
  { name: 'replaying PGN', keys: ['replay'], measure: inLibrary },
  { name: 'replaying PGN as a command', keys: ['replay'], measure: asCommand },
];
