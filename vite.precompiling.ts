import { runnerImport, type Plugin } from 'vite';
import type * as gallery from './ui/workbench/precompile-gallery.ts';

/** Reads each featured game of the gallery while the site is built, and fills in `precompiled-urls.ts` with where that is kept. */
export function precompiling(at: (path: string) => string): Plugin {
  return {
    name: 'precompiling',
    apply: 'build',
    async load(id) {
      if (id !== at('ui/workbench/precompiled-urls.ts')) return null;
      const { module } = await runnerImport<typeof gallery>(at('ui/workbench/precompile-gallery.ts'), {
        root: at('.'),
        // Node would want an attribute on the import of a JSON file, which the runner drops.
        ssr: { noExternal: ['english-verbs-irregular'] },
      });
      const entries = module.PRECOMPILED.map(({ name, packed: source }) => {
        const file = this.emitFile({ type: 'asset', name: `${name.replace('/', '-')}.json`, source });
        return `[${JSON.stringify(name)}, import.meta.ROLLUP_FILE_URL_${file}]`;
      });
      return `export const PRECOMPILED_URLS = new Map([${entries.join()}]);`;
    },
  };
}

/**
 * A concept is registered once, with its code and its words, and `concepts/code.ts` walks that list. A bundler cannot
 * see that the walk takes only the code. Here it is given a copy of the list with no words, which then go with the reader.
 */
export function codeApartFromWords(at: (path: string) => string): Plugin {
  const [COPY, NO_WORDS] = ['?wordless', '\0no-words'];
  return {
    name: 'code-apart-from-words',
    enforce: 'pre',
    apply: 'build',
    resolveId(source, importer = '') {
      if (importer === at('concepts/code.ts') && source === './all.ts') return at('concepts/all.ts') + COPY;
      if (!importer.endsWith(COPY)) return null;
      if (source === './words.ts') return NO_WORDS;
      return source.endsWith('/index.ts') ? at(`concepts/${source}`) + COPY : null;
    },
    load: (id) => (id === NO_WORDS ? 'export const words = undefined;' : null),
  };
}
