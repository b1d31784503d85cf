import type { PlaytestOptions, PlaytestOutline } from './playtest-plan.ts';
import { reportOf, type PlaytestReport } from './playtest-report.ts';
import { Playtester, type Playable } from './playtester.ts';
import { addTally, emptyTally, type Tally } from './tally.ts';

/** Batches of games are sized to be answered in about so many milliseconds. Those played here hold up the others. */
const BATCH_TIME = { there: 100, here: 10 };

/** Has a `Playtester` with the same rules and plan `play` these games, usually on another thread. */
export type PlaytestWorker = (from: number, to: number) => Promise<Tally>;

export interface PlaytestProgress {
  played: number;
  /** The report on the games so far. */
  report: () => PlaytestReport;
}

/** Plays many games on this thread. Throws a `PlayoutError` for a bad option or position. */
export function playtest(program: Playable, options: PlaytestOptions = {}): PlaytestReport {
  const tester = new Playtester(program, options);
  const { outline } = tester;
  return reportOf(outline, tester.play(0, outline.plan.games));
}

export interface Sharing {
  onProgress?: (progress: PlaytestProgress) => void;
  /** A worker on the calling thread. It gets short batches, and must let messages through before each. */
  here?: PlaytestWorker;
}

/**
 * Gives the same report as `playtest`, with the games shared among workers. A worker that is still starting may be
 * given as a promise: it joins when it is ready, and is not waited for.
 */
export function sharePlaytest(
  outline: PlaytestOutline,
  workers: (PlaytestWorker | Promise<PlaytestWorker>)[],
  { onProgress, here }: Sharing = {},
): Promise<PlaytestReport> {
  const { games } = outline.plan;
  const total = emptyTally();
  const report = (): PlaytestReport => reportOf(outline, total);
  let next = 0;

  return new Promise((resolve, reject) => {
    async function employ(play: PlaytestWorker, batchTime: number): Promise<void> {
      for (let size = 1; next < games;) {
        const [from, start] = [next, Date.now()];
        next += Math.min(size, Math.ceil((games - from) / (2 * workers.length + 1)));
        addTally(total, await play(from, next));
        size = Date.now() - start < batchTime ? Math.min(2 * size, games) : Math.ceil(size / 2);
        onProgress?.({ played: total.games, report });
        if (total.games === games) resolve(report());
      }
    }
    function fail(error: unknown): void {
      next = games;
      reject(error);
    }

    if (!here && workers.length === 0) throw new RangeError('A playtest needs at least one worker.');
    // Each worker is asked for two batches at once, so that it never waits for the next.
    for (const worker of [...workers, ...workers])
      Promise.resolve(worker)
        .then((play) => employ(play, BATCH_TIME.there))
        .catch(fail);
    if (here) employ(here, BATCH_TIME.here).catch(fail);
  });
}
