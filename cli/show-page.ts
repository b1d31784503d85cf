import { fileURLToPath } from 'node:url';
import { print, report } from './terminal.ts';

/** The folder of the built pages. */
export function siteFolder(): string {
  return fileURLToPath(new URL('site', import.meta.resolve('playout')));
}

/** Prints the URL of a page that is being served, and may open it. */
export async function showPage(url: string, inBrowser: boolean): Promise<void> {
  print(url);
  report('Ctrl+C stops the server.');
  if (!inBrowser) return;
  const { default: openBrowser } = await import('open');
  await openBrowser(url).catch(() => report('No browser could be started. Open the URL yourself.'));
}
