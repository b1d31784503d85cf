import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as v from 'valibot';
import { PlayoutError, type Host } from '../index.ts';
import { reading } from '../server/rule-files.ts';

const properties = v.optional(
  v.array(
    v.pipe(v.string('should be text'), v.includes('.', 'should be written as "Class.property"')),
    'should be a list',
  ),
);
const hostShape = v.record(
  v.string(),
  v.object(
    { reads: properties, writes: properties, run: v.function('should be a function') },
    'is not as in { reads, writes, run(call) }',
  ),
  'should be an object of host methods by verb',
);

/** A host file may lie anywhere, so "playout" means this copy of it. */
function ownModules(): Record<string, string> {
  return Object.fromEntries(
    ['playout/games', 'playout'].map((name) => [name, fileURLToPath(import.meta.resolve(name))]),
  );
}

function failure(file: string, error: unknown): PlayoutError {
  const reason = (error instanceof Error ? error.message : String(error)).split('\nRequire stack:')[0];
  return new PlayoutError(`The host file "${file}" could not be loaded. ${reason}`);
}

/** Runs a JavaScript or TypeScript module, and gives its default export. */
export async function loadHost(file: string): Promise<Host> {
  reading(file, () => statSync(file));
  const { createJiti } = await import('jiti');
  const jiti = createJiti(import.meta.url, { alias: ownModules(), fsCache: false, interopDefault: false });
  const loaded = await jiti.import<{ default?: Host }>(resolve(file)).catch((error: unknown) => {
    throw failure(file, error);
  });
  if (!loaded.default)
    throw failure(file, 'It has no default export. End it with "export default { verb: method }".');
  const [issue] = v.safeParse(hostShape, loaded.default).issues ?? [];
  if (issue) throw failure(file, `"${v.getDotPath(issue) ?? 'default'}" ${issue.message}.`);
  return loaded.default;
}

/** The same module with all that it imports, as one script for the page. */
export async function bundleHost(file: string): Promise<string> {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    entryPoints: [resolve(file)],
    alias: ownModules(),
    bundle: true,
    format: 'esm',
    write: false,
    logLevel: 'silent',
  }).catch((error: unknown) => {
    throw failure(file, error);
  });
  return outputFiles[0].text;
}
