import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig, normalizePath, type BuildEnvironmentOptions, type UserConfig } from 'vite';
import { iconSheets } from './vite.icons.ts';
import { codeApartFromWords, precompiling } from './vite.precompiling.ts';

const at = (path: string): string => normalizePath(join(import.meta.dirname, path));

/** `npm run build` clears dist first. A build for the tests writes over it, so a running page keeps its files. */
function into(folder: string): BuildEnvironmentOptions {
  return { outDir: at(folder), emptyOutDir: false, target: 'es2023', license: { fileName: 'LICENSES.md' } };
}

/** One bundle for Node. Chevrotain's hundreds of modules take longer to import than chess takes to compile. */
function forNode(entries: string[], folder: string, external: string[]): UserConfig {
  return {
    ssr: { noExternal: true, external },
    build: {
      ...into(folder),
      ssr: true,
      rolldownOptions: { input: entries.map(at), output: { chunkFileNames: '[name]-[hash].js' } },
    },
  };
}

const BY_MODE: Record<string, UserConfig> = {
  library: {
    plugins: [iconSheets(at)],
    build: {
      ...into('dist'),
      minify: false,
      lib: {
        entry: { index: at('index.ts'), games: at('games/index.ts'), ui: at('ui/index.ts') },
        formats: ['es'],
      },
      rolldownOptions: {
        // Lit and XState are shared with the code that uses the library, so there must be one copy of each.
        external: [/^lit($|\/)/, 'xstate', /^graphology/],
        preserveEntrySignatures: 'allow-extension',
        output: {
          chunkFileNames: 'chunks/[name]-[hash].js',
          // With graphology behind a file of its own, a bundler can drop it from an app that draws no graph.
          codeSplitting: {
            includeDependenciesRecursively: false,
            groups: [
              { name: 'communities', test: /graph.communities/ },
              // The rest is kept out of index.js, which would have to export what that file needs of it.
              {
                name: 'engine',
                test: (id) =>
                  !id.startsWith('\0icons-') &&
                  !['index.ts', 'ui/', 'games/'].some((path) => normalizePath(id).startsWith(at(path))),
              },
            ],
          },
        },
      },
    },
  },
  command: {
    ...forNode(
      [
        'cli/playout.ts',
        'cli/playtest-thread.ts',
        'cli/referee-thread.ts',
        'cli/uci-thread.ts',
        'cli/host-hooks.ts',
      ],
      'dist/cli',
      ['esbuild', 'open', 'proper-lockfile', 'write-file-atomic'],
    ),
    // npm sets this mode only when it makes a link, so a rebuild would break `npm link` and `npx playout`.
    plugins: [{ name: 'executable', writeBundle: () => chmodSync(at('dist/cli/playout.js'), 0o755) }],
  },
  site: {
    root: at('ui'),
    base: './',
    plugins: [precompiling(at), iconSheets(at)],
    worker: { format: 'es', plugins: () => [codeApartFromWords(at)] },
    build: {
      ...into('dist/site'),
      chunkSizeWarningLimit: 1000,
      // Every browser that has the styles we use can preload modules.
      modulePreload: { polyfill: false },
      rolldownOptions: {
        input: ['ui/index.html', 'ui/match.html', 'ui/regress.html'].map(at),
        // Reading the gallery is most of the work, and is meant to be.
        checks: { bundlerTimings: false },
      },
    },
  },
  bench: forNode(['bench/main.ts'], 'build/bench', [
    'behavioral',
    'chess.js',
    'chessops',
    'rapid-draughts',
    'tsgammon-core',
    'playwright-core',
    'wgo',
  ]),
  conformance: forNode(['conformance/main.ts'], 'build/conformance', []),
};

/** `vite build --mode NAME` builds one part. Plain `vite` serves the page from its source. */
export default defineConfig(({ mode }) => ({
  logLevel: mode in BY_MODE ? 'warn' : 'info',
  ...(BY_MODE[mode] ?? BY_MODE.site),
}));
