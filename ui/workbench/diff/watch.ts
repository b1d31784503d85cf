import type { Difference } from '../../../index.ts';
import type { DiffProgress } from '../../../internal.ts';
import type { Rules } from '../../../protocols/session.ts';
import { Channel } from '../channel.ts';
import { messageOf } from '../message-of.ts';
import type { State } from '../state.ts';
import { baselineFor, saySame } from './baseline.ts';
import type * as Queries from './queries.ts';

/** Milliseconds without a keystroke before the worker is asked, so that it does not slow the editor. */
const LULL = 500;
const SECONDS = 5;
/** Seconds. One report on a game with thousands of moves can take long. */
const PATIENCE = 60;

/** What the latest edit changes, as far as that is known. */
export interface Finding {
  progress?: DiffProgress;
  found?: Difference;
  hasEnded: boolean;
  failure?: string;
}

/** Follows the rules that are running: runs their examples, and compares them with those before the edit. */
export class EditWatch {
  /** Nothing while no sentence differs from the baseline. */
  finding: Finding | undefined;
  private readonly channel = new Channel({}, PATIENCE);
  private readonly changed: () => void;
  private readonly tested: (failing: State['failing']) => void;
  private rules: { base: Rules; last: Rules } | undefined;
  private typedAt = 0;
  /** Each search has a number, and only the latest goes on. */
  private latest = 0;

  constructor(changed: () => void, tested: EditWatch['tested']) {
    this.tested = tested;
    this.changed = changed;
  }

  /** Playing a trace loads the same rules again, and that is no edit. */
  follow(next: Rules): void {
    const { base = next, last } = this.rules ?? {};
    if (last?.sources === next.sources && JSON.stringify(last) === JSON.stringify(next)) return;
    this.rules = { base: last ? baselineFor(base, last, next) : base, last: next };
    this.finding = saySame(this.rules.base, next) ? undefined : { hasEnded: false };
    this.giveWay();
    void this.search(++this.latest, this.rules.base, next);
  }

  /** The author is typing. */
  giveWay(): void {
    this.typedAt = performance.now();
  }

  close(): void {
    this.latest++;
    this.channel.close();
  }

  private async search(number: number, before: Rules, rules: Rules): Promise<void> {
    const ask = this.channel.textQueries<typeof Queries>('diff', () => rules);
    const show = (finding: Finding | undefined): boolean => {
      if (number !== this.latest) return false;
      this.finding = finding;
      this.changed();
      return this.finding?.hasEnded === false;
    };
    const isDue = async (): Promise<boolean> => {
      while (number === this.latest && performance.now() < this.typedAt + LULL)
        await new Promise((resolve) => setTimeout(resolve, LULL / 5));
      return number === this.latest;
    };
    try {
      if (!(await isDue())) return;
      const examples = await ask('failingExamples');
      if (number === this.latest) this.tested({ examples, sources: rules.sources });
      if (!show(this.finding) || !(await isDue())) return;
      await ask('compare', before, { position: rules.position, seed: rules.seed, seconds: SECONDS });
      for (let goesOn = true; goesOn && (await isDue());) {
        const news = await ask('advance');
        goesOn = show({ ...this.finding, ...news });
      }
    } catch (error) {
      show(this.finding && { hasEnded: true, failure: messageOf(error) });
    }
  }
}
