import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, extname, join, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { nearestName } from '../charts/names.ts';
import { bundled } from '../games/index.ts';
import { LIMITS, PlayoutError, type Source } from '../index.ts';
import type { OpenedProgram } from '../protocols/opened-program.ts';

/** UTF-8 takes at most three bytes for what counts as one character. */
const MOST_BYTES = 3 * LIMITS.fileCharacters;

/** The rule files that PROGRAM… names, in order and each once. A bundled name wins over a path: write ./chess for that. */
export function readSources(names: readonly string[]): Pick<OpenedProgram, 'title' | 'bundled' | 'sources'> {
  const bundledSources = names.flatMap((name) => bundled.get(name)?.sources ?? []);
  const byIdentity = new Map<string, Source>();
  for (const name of names) {
    const game = bundled.get(name);
    for (const source of game?.sources ?? []) byIdentity.set(`${name}/${source.file}`, source);
    for (const path of game ? [] : ruleFilesAt(name)) {
      // A diagnostic finds its source by name, so a file must not pass for a bundled one.
      const file = bundledSources.some((source) => source.file === path) ? `./${path}` : path;
      byIdentity.set(resolve(path), { file, text: readText(path) });
    }
  }
  return {
    title: names.map((name) => bundled.get(name)?.title ?? basename(resolve(name), '.lsc')).join(' + '),
    bundled: names.find((name) => bundled.has(name)),
    sources: [...byIdentity.values()],
  };
}

function ruleFilesAt(path: string): string[] {
  const found = reading(path, () => statSync(path, { throwIfNoEntry: false }));
  if (!found) {
    const near =
      nearestName(path, bundled.keys()) ?? [...bundled.keys()].find((name) => name === path.toLowerCase());
    const hint = near ? `Did you mean "${near}"?` : `The bundled ones are ${[...bundled.keys()].join(', ')}.`;
    throw new PlayoutError(`There is no file, folder or bundled program "${path}". ${hint}`);
  }
  if (!found.isDirectory()) return [path];
  const files = reading(path, () => readdirSync(path, { withFileTypes: true }))
    // Editors and archivers leave hidden copies, such as ._rules.lsc, beside the real file.
    .filter(
      (entry) =>
        !entry.isDirectory() && !entry.name.startsWith('.') && extname(entry.name).toLowerCase() === '.lsc',
    )
    .map((entry) => join(path, entry.name));
  if (files.length === 0)
    throw new PlayoutError(`The folder "${path}" has no .lsc files. Subfolders are not read.`);
  return files.sort();
}

function readText(path: string): string {
  if (reading(path, () => statSync(path)).size > MOST_BYTES)
    throw new PlayoutError(
      `"${path}" is over the limit of ${LIMITS.fileCharacters / 1e6} MB for a rule file.`,
    );
  return utf8Decoder(`"${path}"`)(reading(path, () => readFileSync(path)));
}

/** Decodes bytes, which may come in several parts, and says what is wrong if they are not UTF-8. */
export function utf8Decoder(what: string): (bytes?: Uint8Array, more?: boolean) => string {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  return (bytes, more = false) => {
    try {
      return decoder.decode(bytes, { stream: more });
    } catch {
      throw new PlayoutError(`${what} is not UTF-8 text. Save it with the encoding UTF-8.`);
    }
  };
}

/** Turns the system's refusal into a sentence. */
export function reading<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw new PlayoutError(`Cannot read "${path}": ${reason ?? String(error)}.`);
  }
}
