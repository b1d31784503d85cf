import { codeOf } from '../../games/code.ts';
import { isError } from '../../index.ts';
import { precompile } from '../../internal.ts';
import { OpenedFiles } from '../../server/opened-files.ts';
import { servePage } from '../../server/page-server.ts';
import { RulesError } from '../exit.ts';
import { bundleHost } from '../load-host.ts';
import { compileProgram } from '../load-program.ts';
import type { ProgramOptions } from '../options.ts';
import { bundledIn, placesOf, titleOf } from '../read-sources.ts';
import { showPage, siteFolder } from '../show-page.ts';
import { report } from '../terminal.ts';

interface OpenOptions extends ProgramOptions {
  port?: number;
  browser: boolean;
}

export default async function open(names: string[], options: OpenOptions): Promise<void> {
  const { host, port, without = [], set: settings = {}, position, seed } = options;
  const files = new OpenedFiles(placesOf(names));
  const { sources, problems } = files.read();
  for (const problem of problems) report(problem);
  // Errors in the rules can be fixed in the workbench. A bad option, whose error has no file, ends the command.
  const { program, diagnostics } = await compileProgram(names, options, sources);
  if (!program && diagnostics.filter(isError).every(({ file }) => file === ''))
    throw new RulesError(diagnostics);
  if (sources.length > 0) program?.start({ position, seed });
  const hostModule = host === undefined ? undefined : () => bundleHost(host);
  await hostModule?.();
  const bundled = bundledIn(names);
  const url = await servePage({
    site: siteFolder(),
    port,
    files,
    program: { title: titleOf(names), bundled, without, settings, position, seed },
    hostModule,
    charts: program && precompile(sources, program.options, codeOf(bundled ?? '')?.questions),
  });
  if (!program) report('The rules have errors, which the workbench shows too.');
  await showPage(url, options.browser);
}
