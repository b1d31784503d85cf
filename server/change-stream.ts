import type { ServerResponse } from 'node:http';
import type { Revisions } from '../protocols/opened-program.ts';
import type { OpenedFiles } from './opened-files.ts';

const LOOK_EVERY_MS = 100;

/**
 * Tells a page the revisions now and after each change, for as long as it listens. It looks rather than waits for
 * the system's notices, which stop when a folder is replaced and never come on many shared drives.
 */
export function streamChanges(files: OpenedFiles, response: ServerResponse): void {
  let told = '';
  const tell = (): void => {
    const revisions: Revisions = Object.fromEntries(
      files.read().sources.map(({ id, revision }) => [id, revision]),
    );
    const data = JSON.stringify(revisions);
    if (data !== told) response.write(`data: ${data}\n\n`);
    told = data;
  };

  let lastSeen = files.stamp();
  let lastRead = lastSeen;
  tell();
  const timer = setInterval(() => {
    const stamp = files.stamp();
    // A file may be missing or half written while an editor saves it, so it must look the same twice.
    if (stamp === lastSeen && stamp !== lastRead) {
      lastRead = stamp;
      tell();
    }
    lastSeen = stamp;
  }, LOOK_EVERY_MS);
  response.on('close', () => clearInterval(timer));
}
