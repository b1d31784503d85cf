import { readdirSync, readFileSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { LIMITS, PlayoutError, type Source } from '../index.ts';

/** One word of PROGRAM…, as the user wrote it. */
export type Place =
  { kind: 'bundled'; name: string; sources: readonly Source[] } | { kind: 'file' | 'folder'; name: string };

/** UTF-8 takes at most three bytes for what counts as one character. */
export const MOST_BYTES = 3 * LIMITS.fileCharacters;
export const OVER_THE_LIMIT = `is over the limit of ${LIMITS.fileCharacters / 1e6} MB for a rule file`;

export function hasRuleExtension(path: string): boolean {
  return extname(path).toLowerCase() === '.lsc';
}

/** Editors and archivers leave hidden copies, such as ._rules.lsc, beside the real file. */
export function isRuleFileName(name: string): boolean {
  return !name.startsWith('.') && hasRuleExtension(name);
}

/** A diagnostic finds its source by name, so a file must not pass for a bundled one. */
export function shownName(path: string, places: readonly Place[]): string {
  const isTaken = places.some(
    (place) => place.kind === 'bundled' && place.sources.some(({ file }) => file === path),
  );
  return isTaken ? `./${path}` : path;
}

/** The rule files directly in a folder, in name order. */
export function ruleFilesIn(folder: string): string[] {
  return reading(folder, () => readdirSync(folder, { withFileTypes: true }))
    .filter((entry) => !entry.isDirectory() && isRuleFileName(entry.name))
    .map((entry) => join(folder, entry.name))
    .sort();
}

/** `name` is what a message calls the file. The text has no BOM. */
export function readRuleFile(path: string, name = path): { bytes: Buffer; text: string } {
  if (reading(name, () => statSync(path)).size > MOST_BYTES)
    throw new PlayoutError(`"${name}" ${OVER_THE_LIMIT}.`);
  const bytes = reading(name, () => readFileSync(path));
  return { bytes, text: utf8Decoder(`"${name}"`)(bytes) };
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

/** These turn the system's refusal into a sentence. */
export const reading = attempting('read');
export const writing = attempting('write');

function attempting(verb: string): <Result>(path: string, act: () => Result) => Result {
  return (path, act) => {
    try {
      return act();
    } catch (error) {
      const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
      throw new PlayoutError(`Cannot ${verb} "${path}": ${reason ?? String(error)}.`);
    }
  };
}
