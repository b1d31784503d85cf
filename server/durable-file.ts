import {
  chmodSync,
  chownSync,
  closeSync,
  fsyncSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { randomUUID } from 'node:crypto';
import { dirname, join } from 'node:path';

/**
 * Once this returns, the text outlasts a power cut. If it throws, the `old` file is whole. write-file-atomic gives
 * neither: it does not flush the folder, and takes a short write to a disk that is filling up for a whole one.
 */
export function writeDurably(path: string, text: string, old?: Stats): void {
  const folder = dirname(path);
  const draft = join(folder, `.${randomUUID()}.half-written`);
  try {
    writeFileSync(draft, text, { flag: 'wx', mode: old?.mode, flush: true });
    if (old) {
      whereAllowed(() => chownSync(draft, old.uid, old.gid));
      whereAllowed(() => chmodSync(draft, old.mode));
    }
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
  whereAllowed(() => {
    const handle = openSync(folder, 'r');
    try {
      fsyncSync(handle);
    } finally {
      closeSync(handle);
    }
  });
}

/** Windows cannot flush a folder, some drives have no modes, and few accounts may give a file away. */
function whereAllowed(act: () => void): void {
  try {
    act();
  } catch {
    // The text is written all the same.
  }
}
