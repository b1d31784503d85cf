import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cpus } from 'node:os';
import { keys, options } from './options.ts';
import type { Figure, Row } from './row.ts';
import { ROWS } from './rows.ts';
import { figureLine, HEAD, isMet, meansOf } from './table.ts';

/** A row's figures, or nothing if it failed. In its own process, no row's heap or compiled code slows another. */
async function measureApart(row: Row): Promise<Figure[] | undefined> {
  const child = fork(process.argv[1], process.argv.slice(2), {
    env: { ...process.env, BENCH_ROW: String(ROWS.indexOf(row)) },
    execArgv: [...process.execArgv, '--expose-gc'],
  });
  let figures: Figure[] | undefined;
  child.on('message', (message: Figure[]) => (figures = message));
  await once(child, 'close');
  return figures;
}

async function printTable(): Promise<void> {
  const known = new Set(ROWS.flatMap((row) => row.keys));
  if (!keys.every((key) => known.has(key))) {
    console.error(`Name any of these, or none for all: ${[...known].join(', ')}.`);
    process.exit(2);
  }
  console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}. Medians.\n\n${HEAD}`);
  const all: Figure[] = [];
  const failed: string[] = [];
  for (const row of ROWS.filter((each) =>
    keys.length === 0 ? !each.isLong : each.keys.some((key) => keys.includes(key)),
  )) {
    const figures = await measureApart(row);
    if (!figures) failed.push(row.name);
    for (const figure of figures ?? []) console.log(figureLine(figure));
    all.push(...(figures ?? []));
  }
  const means = meansOf(all);
  for (const figure of means) console.log(figureLine(figure));
  const verdicts = [...all, ...means].flatMap((figure) => isMet(figure) ?? []);
  const seconds = Math.round(process.uptime());
  console.log(`\n${verdicts.filter(Boolean).length} of ${verdicts.length} targets met, in ${seconds} s.`);
  for (const name of failed) console.log(`FAILED ${name}`);
  if (failed.length > 0 || (options.strict && verdicts.includes(false))) process.exitCode = 1;
}

if (process.env.BENCH_ROW === undefined) await printTable();
else process.send?.(await ROWS[Number(process.env.BENCH_ROW)].measure(), () => process.exit());
