import type { InitializeHook, LoadHook, ResolveHook } from 'node:module';
import { dirname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';
import { buildHost, HOST_MARK } from './build-host.ts';

/** Node's module hooks. They build a host's own modules one at a time, so each stays where it is, and leave packages to Node. */

let alias: Record<string, string> = {};

export const initialize: InitializeHook<typeof alias> = (given) => void (alias = given);

function isPackage(path: string): boolean {
  return Object.values(alias).includes(path) || path.split(/[\\/]/).includes('node_modules');
}

function urlOf(path: string): string {
  return pathToFileURL(path).href + (isPackage(path) ? '' : HOST_MARK);
}

const oneModule: Plugin = {
  name: 'one-module',
  setup(build) {
    build.onResolve({ filter: /./ }, async ({ path, kind, resolveDir, importer, pluginData }) => {
      if (pluginData || kind === 'entry-point') return undefined;
      const found = await build.resolve(path, { kind, resolveDir, importer, pluginData: true });
      // JSON goes into the module that imports it, since Node would want that import to say so.
      if (found.errors.length > 0 || found.external || found.path.endsWith('.json')) return undefined;
      if (kind !== 'require-call') return { path: urlOf(found.path), external: true };
      // `require` does not go through these hooks, so what it takes of the host's own is built in.
      return isPackage(found.path) ? { path: found.path, external: true } : undefined;
    });
  },
};

/** For a module that is named only as the host runs. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  if (!context.parentURL?.endsWith(HOST_MARK) || specifier.endsWith(HOST_MARK))
    return next(specifier, context);
  const found = await next(
    Object.hasOwn(alias, specifier) ? pathToFileURL(alias[specifier]).href : specifier,
    context,
  );
  return found.url.startsWith('file:') ? { ...found, url: urlOf(fileURLToPath(found.url)) } : found;
};

export const load: LoadHook = async (url, context, next) => {
  if (!url.endsWith(HOST_MARK)) return next(url, context);
  const path = fileURLToPath(url);
  const { text, isCommonJs } = await buildHost(path, alias, {
    platform: 'node',
    target: `node${process.versions.node}`,
    plugins: [oneModule],
    define: { __filename: JSON.stringify(path), __dirname: JSON.stringify(dirname(path)) },
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  });
  // Node finds the named exports of CommonJS, which esbuild cannot.
  if (isCommonJs && /\.c?js$/.test(path)) return { format: 'commonjs', shortCircuit: true };
  return { format: 'module', source: text, shortCircuit: true };
};
