import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { reading, writing } from '../../server/rule-files.ts';

/** The file that keeps a player's token from one run to the next. Like a cookie, it is for a host on any port. */
export function keyFile({ hostname }: URL, name: string): string {
  const host = hostname === 'localhost' ? '127.0.0.1' : hostname;
  const digest = createHash('sha256').update(`${host}\n${name}`).digest('hex').slice(0, 32);
  return join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'playout', 'keys', digest);
}

export function readKey(file: string): string | undefined {
  return existsSync(file) ? reading(file, () => readFileSync(file, 'utf8')).trim() : undefined;
}

export function writeKey(file: string, token: string): void {
  writing(file, () => {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileAtomic.sync(file, `${token}\n`, { mode: 0o600 });
  });
}
