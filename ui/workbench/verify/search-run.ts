import type { SearchProgress } from '../../../index.ts';
import type { Rules } from '../../../protocols/session.ts';
import { Channel } from '../channel.ts';
import { messageOf } from '../message-of.ts';
import type { Ask, TextContext } from '../queries.ts';
import type * as Queries from './queries.ts';

type AskWorker = Ask<typeof Queries, TextContext>;

/** One search, in a worker of its own. */
export class SearchRun {
  progress: SearchProgress | undefined;
  answer: Queries.Answer | undefined;
  failure: string | undefined;
  status: 'running' | 'stopping' | 'ended' = 'running';
  private readonly channel = new Channel({}, Infinity);
  readonly ask = this.channel.textQueries<typeof Queries>('verify', () => this.rules);

  constructor(
    readonly rules: Rules,
    begin: (ask: AskWorker) => Promise<void>,
    private readonly changed: () => void,
  ) {
    void this.search(begin)
      .catch((error: unknown) => (this.failure = messageOf(error)))
      .then(() => this.end());
  }

  /** Asks for what has been found so far. Asked again, it does not wait for that. */
  stop(): void {
    if (this.status !== 'running') return this.close();
    this.status = 'stopping';
    this.changed();
  }

  close(): void {
    this.channel.close();
    this.status = 'ended';
    this.changed();
  }

  /** The worker stays for as long as it holds a strategy to play against. */
  private end(): void {
    const { answer } = this;
    if (!(answer && 'realizable' in answer && answer.realizable === false)) return this.close();
    this.status = 'ended';
    this.changed();
  }

  private async search(begin: (ask: AskWorker) => Promise<void>): Promise<void> {
    const { ask } = this;
    await begin(ask);
    for (let hasEnded = false; !hasEnded && this.status === 'running'; this.changed())
      ({ hasEnded, progress: this.progress } = await ask('advance'));
    this.answer = await ask('finish');
  }
}
