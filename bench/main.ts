import { cpus } from 'node:os';
import { pageRows } from './page.ts';
import { perftRows } from './perft.ts';
import { taskRows } from './tasks.ts';
import { printTable } from './timing.ts';

const TABLES: Record<string, () => Promise<void>> = {
  perft: () =>
    printTable(
      ['Perft', 'leaves', 'Playout ms', 'chess.js ms', 'chessops ms', 'vs chess.js', 'vs chessops'],
      perftRows(),
    ),
  tasks: () => printTable(['Task', 'ms'], taskRows()),
  page: () => printTable(['Workbench', 'median', 'worst', 'target'], pageRows()),
};

const asked = process.argv.slice(2);
if (!asked.every((name) => Object.hasOwn(TABLES, name))) {
  console.error(`Name any of these tables, or none for all: ${Object.keys(TABLES).join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}. Median times.`);
for (const name of asked.length > 0 ? asked : Object.keys(TABLES)) await TABLES[name]();
