import type { Learnt } from '../../../index.ts';
import type { Rules } from '../../../protocols/session.ts';
import { Channel } from '../channel.ts';
import { messageOf } from '../message-of.ts';
import type { State } from '../state.ts';
import type * as queries from './queries.ts';

/** Seconds: before an edit is taken up, before a bot may play, until learning ends by itself, and between reports. */
const SECONDS = { calm: 0.4, first: 3, usual: 20, stint: 1 };

interface Classroom {
  readonly state: State;
  subscribe(listener: () => void): unknown;
}

/**
 * Learns the running rules in a worker of its own, and again after each edit, from what it knew. It is made only when
 * something needs the bot `best`, so a page that has none does no such work.
 */
export class Tutor {
  /** It may still be of earlier rules. */
  learnt: Learnt | undefined;
  /** Whether that is what a bundled game ships. */
  isShipped = false;
  isLearning = false;
  failure: string | undefined;
  /** The seconds spent on these rules, and how many are meant to be. */
  spent = 0;
  goal = 0;
  readonly listeners = new Set<() => void>();
  private readonly worker = new Channel({}, Infinity);
  private rules: Rules | undefined;
  private lesson = 0;

  constructor(private readonly classroom: Classroom) {
    classroom.subscribe(() => this.follow());
    this.follow();
  }

  /** What is known of the running rules, once that is enough to play by. */
  async ready(): Promise<Learnt> {
    while (this.isLearning && !this.isShipped && (this.spent < SECONDS.first || !this.learnt))
      await new Promise<void>((resolve) => {
        const once = (): void => {
          this.listeners.delete(once);
          resolve();
        };
        this.listeners.add(once);
      });
    if (this.learnt && !this.failure) return this.learnt;
    throw new Error(this.failure ?? 'Nothing has been learnt of these rules.');
  }

  learnMore(seconds: number): void {
    void this.learn(this.spent + seconds, true);
  }

  /** Keeps what has been learnt so far. */
  stop(): void {
    this.lesson++;
    this.worker.close();
    this.tell({ isLearning: false });
  }

  private follow(): void {
    const { running } = this.classroom.state;
    const rules = running?.rules;
    const marks = (each?: Rules): string =>
      JSON.stringify([each?.sources, each?.without, each?.settings, each?.saved]);
    if (rules === this.rules || !running?.specification.model.players.length) return;
    const isSame = marks(rules) === marks(this.rules);
    this.rules = rules;
    if (isSame) return;
    [this.spent, this.isShipped] = [0, false];
    void this.learn(SECONDS.usual, false);
  }

  private async learn(goal: number, isAsked: boolean): Promise<void> {
    const [{ rules }, lesson] = [this, ++this.lesson];
    if (!rules) return;
    // A stint under rules that are gone may be a long one.
    if (this.isLearning) this.worker.close();
    this.tell({ goal, isLearning: true, failure: undefined });
    const ask = this.worker.textQueries<typeof queries>('bots', () => rules);
    try {
      if (this.learnt && !isAsked) await new Promise((resolve) => setTimeout(resolve, 1000 * SECONDS.calm));
      if (lesson !== this.lesson) return;
      const shipped = await ask('beginLearning', rules.bundled, this.learnt, isAsked);
      if (shipped) return this.tell({ learnt: shipped, isShipped: true, isLearning: false });
      while (this.spent < goal && lesson === this.lesson) {
        const { learnt, seconds } = await ask('learn', SECONDS.stint);
        this.tell({ learnt, spent: this.spent + seconds, isShipped: false });
      }
      this.tell({ learnt: await ask('endLearning'), isLearning: false });
    } catch (error) {
      this.tell({ failure: messageOf(error), isLearning: false });
    }
  }

  private tell(changes: Partial<Tutor>): void {
    Object.assign(this, changes);
    for (const listener of Array.from(this.listeners)) listener();
  }
}
