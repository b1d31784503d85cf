import { createHash } from 'node:crypto';
import { Worker } from 'node:worker_threads';
import { PlayoutError } from '../../index.ts';
import type { MatchLimits } from './limits.ts';
import { MatchError } from './match-error.ts';
import type { Job, Question, RuleSet, Verdict } from './referee.ts';
import type { Progress, RefereedGame } from './refereed-game.ts';

interface Waiting {
  job: Omit<Job, 'progress'>;
  progress: Progress;
  resolve(answer: unknown): void;
  reject(error: Error): void;
  isLoading?: boolean;
}

/** One match's way to its game. A save that cannot be played rejects with a `PlayoutError`. */
export interface Referee {
  /** `progress` is the game as it is on disk, from which it is rebuilt if its thread has been replaced. */
  ask<Name extends Question>(
    progress: Progress,
    question: Name,
    ...args: Parameters<RefereedGame[Name]>
  ): Promise<ReturnType<RefereedGame[Name]>>;
  /** Drops the game, which the next question rebuilds. */
  forget(): void;
  release(): void;
}

/** The threads that run the rules, one for each rule set, so that rules which hang or crash stop no others. */
export class Referees {
  private readonly script: URL;
  private readonly limits: MatchLimits;
  private readonly offered: Map<string, Thread>;
  /** For settings that a player chose, and for the rules of old saves. */
  private readonly others = new Map<string, Thread>();

  constructor(script: URL, limits: MatchLimits, offered: RuleSet[]) {
    this.script = script;
    this.limits = limits;
    this.offered = new Map(offered.map((rules) => [keyOf(rules), new Thread(script, rules, limits)]));
  }

  refereeFor(match: string, rules: RuleSet): Referee {
    const key = keyOf(rules);
    const thread = this.offered.get(key) ?? this.others.get(key) ?? this.addThread(key, rules);
    thread.users++;
    return {
      ask: (progress, question, ...args) =>
        new Promise((resolve, reject) =>
          thread.post({ job: { match, question, args }, progress, resolve, reject }),
        ),
      forget: () => thread.forget(match),
      release: () => {
        thread.forget(match);
        thread.users--;
      },
    };
  }

  /** A thread that a match is using is never stopped to make room. */
  private addThread(key: string, rules: RuleSet): Thread {
    const { others, script, limits } = this;
    for (const [otherKey, other] of others) {
      if (other.users > 0) continue;
      other.stop();
      others.delete(otherKey);
    }
    if (others.size >= limits.threads)
      throw new MatchError(
        'limit',
        'Too many different rules and settings are being played. Try again later.',
      );
    const thread = new Thread(script, rules, limits);
    others.set(key, thread);
    return thread;
  }
}

function keyOf({ sources, without, settings, bundled, hostFile }: RuleSet): string {
  return createHash('sha256')
    .update(JSON.stringify([sources, without, settings, bundled, hostFile]))
    .digest('hex');
}

/** Its worker starts when it is first needed. */
class Thread {
  users = 0;
  private readonly script: URL;
  private readonly rules: RuleSet;
  private readonly limits: MatchLimits;
  private worker: Worker | undefined;
  private readonly loaded = new Set<string>();
  /** Answered in order, so the first is the one being worked on. */
  private readonly queue: Waiting[] = [];
  private watchdog: NodeJS.Timeout | undefined;

  constructor(script: URL, rules: RuleSet, limits: MatchLimits) {
    this.script = script;
    this.rules = rules;
    this.limits = limits;
  }

  post(waiting: Waiting): void {
    const { job, progress } = waiting;
    waiting.isLoading = !this.loaded.has(job.match);
    this.loaded.add(job.match);
    (this.worker ??= this.start()).postMessage(waiting.isLoading ? { ...job, progress } : job);
    if (this.queue.push(waiting) === 1) this.watch();
  }

  forget(match: string): void {
    if (this.loaded.delete(match)) this.worker?.postMessage({ forget: match });
  }

  stop(): void {
    void this.worker?.terminate();
    this.worker = undefined;
    this.loaded.clear();
  }

  private start(): Worker {
    const worker = new Worker(this.script, {
      workerData: this.rules,
      resourceLimits: { maxOldGenerationSizeMb: this.limits.threadMegabytes },
    });
    const isCurrent = (): boolean => worker === this.worker;
    return worker
      .on('message', (verdict: Verdict) => isCurrent() && this.answer(verdict))
      .on('error', (error) => isCurrent() && this.fail('The rules failed.', String(error)))
      .on('exit', () => isCurrent() && this.fail('The rules failed.', 'Their thread ended.'));
  }

  private answer(verdict: Verdict): void {
    const waiting = this.queue.shift();
    this.watch();
    if ('answer' in verdict) return waiting?.resolve(verdict.answer);
    this.loaded.delete(waiting?.job.match ?? '');
    waiting?.reject(new PlayoutError(verdict.unplayable));
  }

  private watch(): void {
    clearTimeout(this.watchdog);
    if (this.queue.length === 0) return;
    const { secondsToLoad, secondsPerMove } = this.limits;
    const seconds = this.queue[0].isLoading ? secondsToLoad + secondsPerMove : secondsPerMove;
    const giveUp = (): void => this.fail('The rules took too long.', `They were stopped after ${seconds} s.`);
    this.watchdog = setTimeout(giveUp, seconds * 1000);
  }

  /** Only the job that was running fails. The rest go to a new thread. */
  private fail(message: string, cause: string): void {
    clearTimeout(this.watchdog);
    this.stop();
    const [failed, ...others] = this.queue.splice(0);
    failed?.reject(new MatchError('rules', `${message} Nothing has changed.`, cause));
    for (const waiting of others) this.post(waiting);
  }
}
