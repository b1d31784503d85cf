import {
  sharePlaytest,
  type PlaytestOptions,
  type PlaytestReport,
  type PlaytestWorker,
} from '../../../index.ts';
import type { Rules } from '../../../protocols/session.ts';
import { Channel } from '../channel.ts';
import { messageOf } from '../message-of.ts';
import type * as Queries from './queries.ts';

/** One core is left to the page. */
const WORKERS = Math.min(4, Math.max(1, navigator.hardwareConcurrency - 1));

/** One playtest, in workers of its own. A bot's game may take minutes, so nothing but `stop` ends them early. */
export class Run {
  /** The number of games asked for. */
  games = 0;
  /** On the games played so far. */
  report: (() => PlaytestReport) | undefined;
  failure: string | undefined;
  isRunning = true;
  private readonly channels = Array.from({ length: WORKERS }, () => new Channel({}, Infinity));

  constructor(
    readonly rules: Rules,
    options: Promise<PlaytestOptions>,
    private readonly changed: () => void,
  ) {
    void options
      .then((given) => (this.isRunning ? this.share(given) : undefined))
      .catch((error: unknown) => (this.failure = messageOf(error)))
      .then(() => this.stop());
  }

  stop(): void {
    for (const channel of this.channels) channel.close();
    this.isRunning = false;
    this.changed();
  }

  private async share(options: PlaytestOptions): Promise<void> {
    const asks = this.channels.map((channel) =>
      channel.textQueries<typeof Queries>('playtest', () => this.rules),
    );
    const outline = await asks[0]('prepare', options);
    this.games = outline.plan.games;
    const workers = asks.map(async (ask): Promise<PlaytestWorker> => {
      await ask('prepare', outline.plan);
      return (from, to) => ask('play', outline.plan, from, to);
    });
    await sharePlaytest(outline, workers, {
      onProgress: ({ report }) => {
        this.report = report;
        this.changed();
      },
    });
  }
}
