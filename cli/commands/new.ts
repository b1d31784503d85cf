import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundled } from '../../games/index.ts';
import { PlayoutError, type Source } from '../../index.ts';
import { reading, writing } from '../../server/rule-files.ts';
import { bundledHint } from '../read-sources.ts';
import starterGame from '../starter-game.lsc?raw';
import { print } from '../terminal.ts';

export default async function create(name: string, { from }: { from?: string }): Promise<void> {
  if (name.trim() === '') throw new PlayoutError('Give the new game a name, as in: playout new my-game');
  if (isTaken(name))
    throw new PlayoutError(`"${name}" exists already, and nothing was changed. Choose another name.`);
  const sources = from === undefined ? [{ file: 'rules.lsc', text: starterGame }] : copyOf(from);
  for (const { file, text } of sources)
    writing(join(name, file), () => {
      mkdirSync(name, { recursive: true });
      writeFileSync(join(name, file), text, { flag: 'wx' });
    });
  const folder = asArgument(name);
  const made = sources.map(({ file }) => join(name, file)).join(' and ');
  print(`Made ${made}, ${from === undefined ? 'a small game' : `a copy of ${from}`} to change into your own. Next:

  playout open ${folder}    play it, and edit its rules
  playout check ${folder}   look for mistakes
  playout test ${folder}    run its examples`);
}

/** A folder is read in the order of its files' names, so these put a variant after its game. */
function copyOf(name: string): Source[] {
  const game = bundled.get(name);
  if (!game) throw new PlayoutError(`There is no bundled game "${name}". ${bundledHint(name)}`);
  if (game.host)
    throw new PlayoutError(
      `${name} leans on TypeScript, so a copy of its rules would not run. Choose another.`,
    );
  const [rules, second] = game.sources;
  return [{ ...rules, file: 'rules.lsc' }, game.variantOf ? { ...second, file: 'variant.lsc' } : second];
}

/** A folder that holds only hidden entries, such as a new repository, is free. */
function isTaken(path: string): boolean {
  return reading(path, () => {
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found) return false;
    return !found.isDirectory() || readdirSync(path).some((entry) => !entry.startsWith('.'));
  });
}

/** The folder as it must be typed, so that it is not taken for a bundled program, a flag or several words. */
function asArgument(folder: string): string {
  const path = bundled.has(folder) || folder.startsWith('-') ? `./${folder}` : folder;
  return /^[\p{L}\p{N}_./-]+$/u.test(path) ? path : `'${path.replaceAll("'", String.raw`'\''`)}'`;
}
