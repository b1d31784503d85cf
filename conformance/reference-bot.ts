import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GtpEngine } from '../protocols/gtp/engine.ts';

interface Verdict {
  name: string;
  passed: boolean;
  detail: string;
}

/** Published for a million playouts from the empty 9 by 9 board. */
const MOVES_A_PLAYOUT = 111.04;
const SCORE_BY_KOMI = [
  [0, 0.524478],
  [6.5, 0.447138],
  [7.5, 0.421281],
];

const PLAYOUTS = 40_000;

/** Gives a function that sends a command, and gives its reply with the "=" or "?". */
function engineOf(playouts: number, seed: number): (command: string) => string {
  const readFile = (path: string): string => readFileSync(decodeURIComponent(path), 'utf8');
  const engine = new GtpEngine({ version: '', playouts, seed, readFile, explain: () => {} });
  return (command) => engine.answer(command).trim();
}

/** The published figures, each within four standard errors of so many playouts. */
export function publishedFigures(playouts: number): Verdict[] {
  const near = (name: string, found: number, due: number, spread: number): Verdict => ({
    name,
    passed: Math.abs(found - due) <= spread / Math.sqrt(playouts),
    detail: `${found}, against ${due}`,
  });
  return SCORE_BY_KOMI.flatMap(([komi, score], seed) => {
    const send = engineOf(playouts, seed);
    for (const command of ['boardsize 9', `komi ${komi}`, 'genmove b']) send(command);
    const [nodes, share] = ['ref-nodes', 'ref-score'].map((command) => Number(send(command).slice(1)));
    return [
      near(`moves a playout, komi ${komi}`, nodes / playouts, MOVES_A_PLAYOUT, 64),
      near(`Black's score, komi ${komi}`, share, score, 2),
    ];
  });
}

/** After each game of superko.tsv, a move that only superko forbids is refused. */
function superko(sharedDir: string): Verdict[] {
  const folder = join(sharedDir, 'data', 'sgf');
  const [, ...rows] = readFileSync(join(folder, 'superko.tsv'), 'utf8').trim().split('\n');
  const send = engineOf(1, 0);
  return rows.flatMap((row) => {
    const [file, colour, vertex] = row.split('\t');
    if (vertex === '-') return [];
    const replies = [`loadsgf ${encodeURIComponent(join(folder, file))}`, `play ${colour} ${vertex}`]
      .map(send)
      .join(', ');
    return { name: `${file}, ${colour} ${vertex}`, passed: replies === '=, ? illegal move', detail: replies };
  });
}

export function referenceBot(sharedDir: string): Verdict[] {
  return [...publishedFigures(PLAYOUTS), ...superko(sharedDir)];
}
