import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import {
  defineConfig,
  normalizePath,
  type BuildEnvironmentOptions,
  type Plugin,
  type UserConfig,
} from 'vite';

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

/** What the library imports, and the workbench's game in progress never calls. */
const FOR_TOOLS_ONLY = [
  'runtime/compiler/direct/direct-code.ts',
  'runtime/search/smart.ts',
  'runtime/view/inspection.ts',
  'runtime/game/examples.ts',
];

/** As `import defer`, which browsers lack: the names that these modules export are filled in by `loadDeferred`. */
function deferring(modules: string[]): Plugin {
  const STAND_IN = '\0deferred:';
  const unmet = new Set(modules.map(at));
  return {
    name: 'deferring',
    enforce: 'pre',
    async resolveId(source, importer) {
      if (!importer || importer.startsWith(STAND_IN)) return null;
      const { id = '' } = (await this.resolve(source, importer)) ?? {};
      return modules.some((path) => at(path) === id) ? STAND_IN + id : null;
    },
    async load(standIn) {
      if (!standIn.startsWith(STAND_IN)) return null;
      const id = standIn.slice(STAND_IN.length);
      const names = (await this.load({ id })).exports.join(', ');
      unmet.delete(id);
      return `import { deferred } from ${JSON.stringify(at('ui/workbench/deferred.ts'))};
        export let ${names};
        deferred.push(async () => void ({ ${names} } = await import(${JSON.stringify(id)})));`;
    },
    buildEnd(error) {
      if (!error && unmet.size > 0) this.error(`The worker does not import ${[...unmet].join(', ')}.`);
    },
  };
}

/** Chevrotain 11 gives these only arrays, plain objects and functions. Lodash's own bring paths, deep copies and caches. */
const LEAN_LODASH = new Map(
  Object.entries({
    _baseIteratee: '(test) => test',
    assign: 'Object.assign',
    clone: '(all) => (Array.isArray(all) ? [...all] : { ...all })',
    difference: '(all, others) => all.filter((each) => !others.includes(each))',
    has: '(object, key) => Object.hasOwn(object ?? {}, key)',
    isEmpty: '(all) => (all?.length ?? Object.keys(all ?? {}).length) === 0',
    keys: '(object) => Object.keys(object ?? {})',
    pickBy: '(object, test) => Object.fromEntries(Object.entries(object).filter(([, value]) => test(value)))',
    uniq: '(all) => [...new Set(all)]',
  }),
);

const leanLodash: Plugin = {
  name: 'lean-lodash',
  enforce: 'pre',
  load(id) {
    const code = LEAN_LODASH.get(/\/lodash-es\/(\w+)\.js$/.exec(id)?.[1] ?? '');
    return code && `export default ${code};`;
  },
};

const BY_MODE: Record<string, UserConfig> = {
  library: {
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
                  !['index.ts', 'ui/', 'games/'].some((path) => normalizePath(id).startsWith(at(path))),
              },
            ],
          },
        },
      },
    },
  },
  command: {
    ...forNode(['cli/playout.ts', 'cli/playtest-thread.ts', 'cli/referee-thread.ts'], 'dist/cli', [
      'esbuild',
      'jiti',
      'open',
      'proper-lockfile',
      'write-file-atomic',
    ]),
    // npm sets this mode only when it makes a link, so a rebuild would break `npm link` and `npx playout`.
    plugins: [{ name: 'executable', writeBundle: () => chmodSync(at('dist/cli/playout.js'), 0o755) }],
  },
  site: {
    root: at('ui'),
    base: './',
    worker: { format: 'es', plugins: () => [deferring(FOR_TOOLS_ONLY), leanLodash] },
    build: {
      ...into('dist/site'),
      chunkSizeWarningLimit: 1000,
      // Every browser that has the styles we use can preload modules.
      modulePreload: { polyfill: false },
      rolldownOptions: { input: ['ui/index.html', 'ui/match.html', 'ui/regress.html'].map(at) },
    },
  },
  bench: forNode(['bench/main.ts'], 'build/bench', [
    'behavioral',
    'chess.js',
    'chessops',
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
