import { fileURLToPath } from 'node:url';
import { servePage } from '../../server/page-server.ts';
import { bundleHost } from '../load-host.ts';
import { describeProgram, loadProgram } from '../load-program.ts';
import type { ProgramOptions } from '../options.ts';
import { print, report } from '../terminal.ts';

interface OpenOptions extends ProgramOptions {
  port?: number;
  browser: boolean;
}

export default async function open(names: string[], options: OpenOptions): Promise<void> {
  const { host, port = 0 } = options;
  const hostModule = host === undefined ? undefined : () => bundleHost(host);
  // What would keep the page from starting is reported here, where the author is looking.
  (await loadProgram(names, options)).start(options);
  await hostModule?.();
  const url = await servePage({
    site: fileURLToPath(new URL('site', import.meta.resolve('playout'))),
    port,
    program: () => describeProgram(names, options),
    hostModule,
  });
  print(url);
  report('Reload the page after changing the rules. Ctrl+C stops the server.');
  if (!options.browser) return;
  const { default: openBrowser } = await import('open');
  await openBrowser(url).catch(() => report('No browser could be started. Open the URL yourself.'));
}
