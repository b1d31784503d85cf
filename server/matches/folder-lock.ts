import { randomUUID } from 'node:crypto';
import { readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { lock } from 'proper-lockfile';
import { PlayoutError } from '../../index.ts';
import { writing } from '../rule-files.ts';

const RENEW_MS = 1000;
/** A lock that has not been renewed for this long is that of a server which was killed, and is taken over. */
const STALE_MS = 4000;
/** Long enough for such a lock to go stale. A new one is dated up to a second ahead. */
const WAITING = { retries: (STALE_MS + 1500) / 100, minTimeout: 100, factor: 1 };

/**
 * Makes this process the one server of a folder, or throws a `PlayoutError`.
 *
 * A server that is suspended looks killed, so it can wake to find that another has played on from its saves. For
 * that, each leaves its name in the folder. The function given back, to be called before each change, calls
 * `giveUp` if the name is another's.
 */
export async function lockFolder(folder: string, giveUp: (reason: string) => never): Promise<() => void> {
  const [file, name] = [join(folder, '.server'), randomUUID()];
  const confirm = (): void => {
    if ((nameIn(file) ?? name) !== name)
      giveUp(`Another server has taken over the saves in "${resolve(folder)}", so this one stops.`);
  };
  // A folder on a disk that is away for a moment is no reason to end the matches.
  const retake = (): void => {
    confirm();
    lock(file, options).catch(() => setTimeout(retake, RENEW_MS).unref());
  };
  const options = { realpath: false, stale: STALE_MS, update: RENEW_MS, onCompromised: retake };
  const renewal = (): number | undefined => statSync(`${file}.lock`, { throwIfNoEntry: false })?.mtimeMs;

  try {
    const before = renewal();
    await lock(file, { ...options, retries: WAITING }).catch((error: unknown) => {
      if (before === undefined || renewal() !== before) throw error;
      // Nobody renews it, but it is dated ahead, since the clock has been set back.
      utimesSync(`${file}.lock`, 0, 0);
      return lock(file, options);
    });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new PlayoutError(
      code === 'ELOCKED'
        ? `Another server is using the saves in "${resolve(folder)}". Stop it, or name another folder with --saves.`
        : `Cannot lock "${folder}": ${message}.`,
    );
  }
  // The lock's clean-up would make this signal fatal. Node ignores it, so that a file over `ulimit -f` is a failed write.
  process.on('SIGXFSZ', () => {});
  writing(file, () => writeFileSync(file, name, { mode: 0o600 }));
  return confirm;
}

function nameIn(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return undefined;
  }
}
