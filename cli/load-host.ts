import { statSync } from 'node:fs';
import { register } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import * as v from 'valibot';
import { PlayoutError, type Host } from '../index.ts';
import { reading } from '../server/rule-files.ts';
import { buildHost, HOST_MARK } from './build-host.ts';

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
const OWN_MODULES = Object.fromEntries(
  ['playout/games', 'playout'].map((name) => [name, fileURLToPath(import.meta.resolve(name))]),
);

let hasHooks = false;

function failure(file: string, error: unknown): PlayoutError {
  const reason = error instanceof Error ? error.message : String(error);
  return new PlayoutError(`The host file "${file}" could not be loaded. ${reason}`);
}

/** Runs a JavaScript or TypeScript module, and gives its default export. */
export async function loadHost(file: string): Promise<Host> {
  reading(file, () => statSync(file));
  if (!hasHooks)
    register(new URL('cli/host-hooks.js', import.meta.resolve('playout')), { data: OWN_MODULES });
  hasHooks = true;
  const url = pathToFileURL(resolve(file)).href + HOST_MARK;
  const loaded: { default?: Host } = await import(/* @vite-ignore */ url).catch((error: unknown) => {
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
  const { text } = await buildHost(resolve(file), OWN_MODULES).catch((error: unknown) => {
    throw failure(file, error);
  });
  return text;
}
