import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { nearestName } from '../charts/model/names.ts';
import { bundled } from '../games/index.ts';
import { PlayoutError, type Source } from '../index.ts';
import { reading, readRuleFile, ruleFilesIn, shownName, type Place } from '../server/rule-files.ts';

/** What each word of PROGRAM… is. A bundled name wins over a path: write ./chess for that. */
export function placesOf(names: readonly string[]): Place[] {
  return names.map((name) => {
    const game = bundled.get(name);
    if (game) return { kind: 'bundled', name, sources: game.sources };
    const found = reading(name, () => statSync(name, { throwIfNoEntry: false }));
    if (!found) throw missing(name);
    return { kind: found.isDirectory() ? 'folder' : 'file', name };
  });
}

/** What one word of PROGRAM… is called, without its path. */
export function nameOf(name: string): string {
  return basename(resolve(name), '.lsc');
}

export function titleOf(names: readonly string[]): string {
  return names.map((name) => bundled.get(name)?.title ?? nameOf(name)).join(' + ');
}

/** The bundled program whose notation and host apply. */
export function bundledIn(names: readonly string[]): string | undefined {
  return names.find((name) => bundled.has(name));
}

/** The rule files that PROGRAM… names, in order and each once. */
export function readSources(names: readonly string[]): Source[] {
  const places = placesOf(names);
  const byIdentity = new Map<string, Source>();
  for (const place of places) {
    if (place.kind === 'bundled') {
      for (const source of place.sources) byIdentity.set(`${place.name}/${source.file}`, source);
      continue;
    }
    const paths = place.kind === 'folder' ? ruleFilesIn(place.name) : [place.name];
    if (paths.length === 0)
      throw new PlayoutError(`The folder "${place.name}" has no .lsc files. Subfolders are not read.`);
    for (const path of paths)
      byIdentity.set(resolve(path), { file: shownName(path, places), text: readRuleFile(path).text });
  }
  return [...byIdentity.values()];
}

/** For a word that is no bundled name. */
export function bundledHint(path: string): string {
  const near =
    nearestName(path, bundled.keys()) ?? [...bundled.keys()].find((name) => name === path.toLowerCase());
  return near ? `Did you mean "${near}"?` : `The bundled ones are ${[...bundled.keys()].join(', ')}.`;
}

function missing(path: string): PlayoutError {
  return new PlayoutError(`There is no file, folder or bundled program "${path}". ${bundledHint(path)}`);
}
