import { append } from '../../charts/model/names.ts';
import { LanguageService, type SentenceReading } from '../../index.ts';
import { FAULT } from '../exit.ts';
import { compileOptions, reportProblems } from '../load-program.ts';
import type { ProgramOptions } from '../options.ts';
import { readSources } from '../read-sources.ts';
import { print, printJson } from '../terminal.ts';
import { named } from './chart.ts';

export default async function explain(
  names: string[],
  options: ProgramOptions & { name?: string },
): Promise<void> {
  const sources = readSources(names);
  const service = new LanguageService(sources, await compileOptions(names, options));
  reportProblems(service.compiled, sources);
  const all = service.readings();
  const chosen = options.name === undefined ? all : named(options.name, byName(all), 'sentence or section');
  if (options.json) printJson(chosen);
  else if (chosen.length > 0) print(chosen.map(readingText).join('\n\n'));
  if (!service.compiled.program) process.exitCode = FAULT;
}

/** A sentence's own name hides that of a section. */
function byName(readings: SentenceReading[]): Map<string, SentenceReading[]> {
  const [sentences, sections] = [new Map<string, SentenceReading[]>(), new Map<string, SentenceReading[]>()];
  for (const each of readings) {
    append(sentences, each.name, each);
    if (each.section) append(sections, each.section, each);
  }
  return new Map([...sections, ...sentences]);
}

function readingText({ file, line, label, kind, text, reading, inferred }: SentenceReading): string {
  return [
    `${file}:${line} ${label === undefined ? kind : `${label} (${kind})`}`,
    `  written   ${text}`,
    `  read as   ${reading}`,
    ...inferred.map((each) => `  inferred  ${each}`),
  ].join('\n');
}
