import { nameKey, searches, type Difference, type DiffOptions, type Program } from '../../index.ts';
import { differenceText, diffProgressText, outcomeLines } from '../../protocols/diff-text.ts';
import { MISUSE } from '../exit.ts';
import { compileQuietly, loadProgram } from '../load-program.ts';
import type { ProgramOptions } from '../options.ts';
import { readSources } from '../read-sources.ts';
import { runJob, traceLines, withoutReplay } from '../run-search.ts';
import { print, printJson, report } from '../terminal.ts';

interface DiffFlags extends ProgramOptions, DiffOptions {
  with?: string[];
}

const MOVES_SHOWN = 20;

export default async function diff(names: string[], options: DiffFlags): Promise<void> {
  const { with: added = [], without = [] } = options;
  if (added.length + without.length === 0) {
    report("error: say what changes, by '--with <file>' or '--without <name>'");
    return void (process.exitCode = MISUSE);
  }
  const after = await loadProgram([...names, ...added], options);
  const before = await unchanged(names, options);
  const job = searches.diff(before, after, options);
  const found = await runJob(job, () => diffProgressText(job.progress));
  if (options.json) printJson(withoutReplay(found));
  else print(reportText(found));
}

/** The program as it stands. Its warnings have been printed with those of the changed one. */
async function unchanged(names: string[], options: DiffFlags): Promise<Program> {
  const sources = readSources(names);
  const { specification } = await compileQuietly(names, { host: options.host }, sources);
  // A setting may be the added file's own.
  const known = specification.model.properties.map(({ name }) => nameKey(name));
  const set = Object.entries(options.set ?? {}).filter(([name]) => known.includes(nameKey(name)));
  const old = { host: options.host, set: Object.fromEntries(set) };
  return (await compileQuietly(names, old, sources)).program ?? loadProgram(names, old, sources);
}

function reportText(found: Difference): string {
  const { trace, gained, lost, outcomes, limits } = found;
  const part = (title: string, items: string[][], count = items.length): string[] => {
    const more = count > MOVES_SHOWN ? [`… and ${count - MOVES_SHOWN} more`] : [];
    return items.length === 0
      ? []
      : [`${title}:`, ...traceLines([...items.slice(0, MOVES_SHOWN).flat(), ...more])];
  };
  const changed = outcomes.map((each) => [each.move ?? 'The start', ...traceLines(outcomeLines(each))]);
  return [
    differenceText(found),
    ...part('The run', trace.length > 0 ? [trace] : []),
    ...part(
      'Gained',
      gained.map((move) => [move]),
    ),
    ...part(
      'Lost',
      lost.map((move) => [move]),
    ),
    ...part('Changed', changed, found.changed.length),
    ...limits,
  ].join('\n');
}
