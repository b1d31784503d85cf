import { compile, isError } from '../../index.ts';
import { Editions } from '../../internal.ts';
import { counted } from '../../protocols/counted.ts';
import { FAULT } from '../exit.ts';
import { compileOptions, reportProblems } from '../load-program.ts';
import { modelText } from '../model-text.ts';
import type { ProgramOptions } from '../options.ts';
import { readSources } from '../read-sources.ts';
import { print, printJson, report } from '../terminal.ts';

export default async function check(
  names: string[],
  options: ProgramOptions & { code?: boolean; upgrade?: boolean },
): Promise<void> {
  const sources = readSources(names);
  const given = await compileOptions(names, options);
  const compiled = compile(sources, given);
  const { program, specification } = compiled;
  const editions = options.upgrade || !program ? new Editions(sources, given) : undefined;
  const diagnostics = [
    ...(editions?.withFixes(compiled.diagnostics) ?? compiled.diagnostics),
    ...((options.upgrade && editions?.warnings()) || []),
  ];
  reportProblems({ ...compiled, diagnostics }, sources);
  const { charts, model } = specification;
  // Starting a game is what reads a position.
  if (options.position !== undefined) program?.start(options);
  const code = options.code ? program?.code : undefined;
  if (options.json) printJson({ charts: charts.map(({ name }) => name), model, diagnostics, code });
  else if (program) print(code ?? modelText(model));
  const errors = diagnostics.filter(isError).length;
  report(
    `${counted(charts.length, 'chart')}, ${counted(errors, 'error')}, ${counted(diagnostics.length - errors, 'warning')}`,
  );
  if (errors > 0) process.exitCode = FAULT;
}
