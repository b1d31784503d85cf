import type { OpenedProgram } from '../../protocols/opened-program.ts';
import { gallery, type Exhibit } from './gallery.ts';
import { PRECOMPILED_URLS } from './precompiled-urls.ts';
import { fetchProgram } from './server-files.ts';

/** The fragment of the page's address says what to open: `#game=NAME`, `#rules=CODE`, or else the server's program. */

export interface Opening extends Exhibit {
  /** Drafts are kept under this. */
  key: string;
  served?: OpenedProgram;
}

const FIRST_GAME = 'chess';

export function fragmentOf(kind: 'game' | 'rules', value: string): string {
  return `#${kind}=${value}`;
}

/** Throws a sentence to show. */
export async function open(fragment: string): Promise<Opening> {
  const asked = new URLSearchParams(fragment.slice(1));
  const [game, code] = [asked.get('game'), asked.get('rules')];
  if (code !== null) {
    const { readLink } = await import('./link.ts');
    return { ...(await readLink(code)), key: fragmentOf('rules', code) };
  }
  const served = game === null ? await fetchProgram() : null;
  if (served) {
    const { title, key, sources, without, settings, position, seed, bundled } = served;
    const [host, precompiled] = [served.host, served.precompiled].map(
      (url) => url && new URL(url, document.baseURI).href,
    );
    return {
      title,
      key,
      served,
      rules: { sources, without, settings, position, seed, bundled, host, precompiled },
    };
  }
  const name = game ?? FIRST_GAME;
  const exhibit = gallery.get(name);
  if (!exhibit) throw new Error(`There is no bundled game "${game}".`);
  const rules = { ...(await exhibit.load()), precompiled: PRECOMPILED_URLS.get(name) };
  return { title: exhibit.title, rules, key: fragmentOf('game', name) };
}
