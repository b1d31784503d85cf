import { isError } from '../../index.ts';
import { counted } from '../../protocols/counted.ts';
import { FAULT } from '../exit.ts';
import { compileProgram } from '../load-program.ts';
import { modelText } from '../model-text.ts';
import type { ProgramOptions } from '../options.ts';
import { print, printJson, report } from '../terminal.ts';

export default async function check(
  names: string[],
  options: ProgramOptions & { code?: boolean },
): Promise<void> {
  const { program, diagnostics, specification } = await compileProgram(names, options);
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
