import { execFileSync } from 'node:child_process';

export const COMMAND = 'dist/cli/playout.js';

/** A whole Node process, which gives what it printed. */
export function node(...args: string[]): () => string {
  return () =>
    execFileSync(process.execPath, args, { encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity }).trim();
}
