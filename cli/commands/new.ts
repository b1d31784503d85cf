import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundled } from '../../games/index.ts';
import { PlayoutError } from '../../index.ts';
import { reading, writing } from '../../server/rule-files.ts';
import starterGame from '../starter-game.lsc?raw';
import { print } from '../terminal.ts';

export default async function create(name: string): Promise<void> {
  if (name.trim() === '') throw new PlayoutError('Give the new game a name, as in: playout new my-game');
  if (isTaken(name))
    throw new PlayoutError(`"${name}" exists already, and nothing was changed. Choose another name.`);
  const file = join(name, 'rules.lsc');
  writing(file, () => {
    mkdirSync(name, { recursive: true });
    writeFileSync(file, starterGame, { flag: 'wx' });
  });
  const folder = asArgument(name);
  print(`Made ${file}, a small game to change into your own. Next:

  playout open ${folder}    play it, and edit its rules
  playout check ${folder}   look for mistakes
  playout test ${folder}    run its examples`);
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
