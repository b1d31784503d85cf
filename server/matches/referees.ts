import { createHash } from 'node:crypto';
import { Worker } from 'node:worker_threads';
import { wrap, type Remote } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import { PlayoutError } from '../../index.ts';
import type { MatchLimits } from './limits.ts';
import { MatchError } from './match-error.ts';
import type { Question, RefereeCalls, RuleSet } from './referee.ts';
import type { Progress, RefereedGame } from './refereed-game.ts';

interface Waiting {
  job: Required<Parameters<RefereeCalls['judge']>>;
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
          thread.post({ job: [match, question, args, progress], resolve, reject }),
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

function keyOf({ sources, without, settings, edition, bundled, hostFile }: RuleSet): string {
  return createHash('sha256')
    .update(JSON.stringify([sources, without, settings, edition, bundled, hostFile]))
    .digest('hex');
}

/** Its worker starts when it is first needed. */
class Thread {
  users = 0;
  private readonly script: URL;
  private readonly rules: RuleSet;
  private readonly limits: MatchLimits;
  private running: { worker: Worker; calls: Remote<RefereeCalls> } | undefined;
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
    const [match, question, args, progress] = waiting.job;
    const running = (this.running ??= this.start());
    waiting.isLoading = !this.loaded.has(match);
    this.loaded.add(match);
    running.calls.judge(match, question, args, waiting.isLoading ? progress : undefined).then(
      (verdict) => {
        if (running !== this.running) return;
        this.queue.shift();
        this.watch();
        if ('answer' in verdict) return waiting.resolve(verdict.answer);
        this.loaded.delete(match);
        waiting.reject(new PlayoutError(verdict.unplayable));
      },
      (error: unknown) => running === this.running && this.fail('The rules failed.', String(error)),
    );
    if (this.queue.push(waiting) === 1) this.watch();
  }

  forget(match: string): void {
    if (this.loaded.delete(match)) void this.running?.calls.forget(match);
  }

  stop(): void {
    void this.running?.worker.terminate();
    this.running = undefined;
    this.loaded.clear();
  }

  private start(): NonNullable<Thread['running']> {
    const worker = new Worker(this.script, {
      workerData: this.rules,
      resourceLimits: { maxOldGenerationSizeMb: this.limits.threadMegabytes },
    });
    // Its last answers are still on their way through promises, and their jobs are not the ones at fault.
    const ended = (cause: unknown): void =>
      void setImmediate(
        () => worker === this.running?.worker && this.fail('The rules failed.', String(cause)),
      );
    worker.on('error', ended).on('exit', () => ended('Their thread ended.'));
    return { worker, calls: wrap<RefereeCalls>(nodeEndpoint(worker)) };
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
