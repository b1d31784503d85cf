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
  forget(): void;
}

/** The threads that run the rules, one for each rule set, so that rules which hang or crash stop no others. */
export class Referees {
  private readonly script: URL;
  private readonly limits: MatchLimits;
  /** The least recently used comes first. */
  private readonly threads = new Map<string, Thread>();

  constructor(script: URL, limits: MatchLimits) {
    this.script = script;
    this.limits = limits;
  }

  refereeFor(match: string, rules: RuleSet): Referee {
    const key = createHash('sha256').update(JSON.stringify(rules)).digest('hex');
    return {
      ask: (progress, question, ...args) =>
        new Promise((resolve, reject) =>
          this.threadFor(key, rules).post({ job: { match, question, args }, progress, resolve, reject }),
        ),
      forget: () => this.threads.get(key)?.forget(match),
    };
  }

  private threadFor(key: string, rules: RuleSet): Thread {
    const { threads, script, limits } = this;
    const thread = threads.get(key) ?? new Thread(script, rules, limits);
    threads.delete(key);
    // A busy thread is never stopped to make room, and nobody waits for one.
    for (const [otherKey, other] of threads) {
      if (threads.size < limits.threads) break;
      if (!other.isIdle) continue;
      other.stop();
      threads.delete(otherKey);
    }
    if (threads.size >= 2 * limits.threads && thread.isIdle)
      throw new MatchError('limit', 'The server is busy with too many different rules. Try again.');
    threads.set(key, thread);
    return thread;
  }
}

class Thread {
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

  get isIdle(): boolean {
    return this.queue.length === 0;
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
    if (this.isIdle) return;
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
