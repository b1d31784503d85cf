import type { Outcome } from '../runtime/game/events.ts';
import type { Game } from '../runtime/game/game.ts';

const LONGEST_TIMEOUT = 2 ** 31 - 1;

/** Where time comes from, in milliseconds. XState's clocks are such. */
export interface Clock {
  setTimeout(wake: () => void, milliseconds: number): unknown;
  clearTimeout(timeout: unknown): void;
  /** Without it, the wall clock tells the time between timeouts, but only a timeout brings a deadline. */
  now?(): number;
}

export const WALL_CLOCK: Clock = {
  setTimeout: (wake, milliseconds) => setTimeout(wake, milliseconds),
  clearTimeout: (timeout) => clearTimeout(timeout as number),
  now: () => performance.now(),
};

/** Lets a game's clock follow another, normally the wall clock, for as long as a rule is waiting for it. */
export class RealTime {
  private readonly game: Game;
  private readonly report: (outcome: Outcome) => void;
  private readonly clock: Clock;
  /** A moment at which the two clocks agreed. Like `due`, `game` is in milliseconds of the game's clock. */
  private anchor: { outer: number; game: number } | undefined;
  private alarm: { due: number; timeout: unknown } | undefined;

  constructor(game: Game, report: (outcome: Outcome) => void, clock = WALL_CLOCK) {
    this.game = game;
    this.report = report;
    this.clock = clock;
  }

  /** The milliseconds that have passed, and that the game has not been told of yet. */
  get lag(): number {
    const { anchor, alarm } = this;
    if (!anchor) return 0;
    const most = this.clock.now || !alarm ? Infinity : alarm.due - anchor.game - 1;
    return Math.max(0, Math.min(Math.round(this.now() - anchor.outer), most));
  }

  /** Call after every change to the game. `lag` takes up an earlier wait. */
  schedule(lag = 0): void {
    const { nextDeadline, clock, result, choices } = this.game;
    if (nextDeadline === null || result || choices.length > 0) return this.stop();
    const game = Math.round(clock * 1000);
    if (this.anchor?.game !== game) {
      this.stop();
      this.anchor = { outer: this.now() - lag, game };
    }
    const due = game + Math.ceil(nextDeadline * 1000 - 1e-6);
    if (this.alarm?.due === due) return;
    this.silence();
    const wait = Math.max(0, due - game - this.lag);
    const ring = (): void => {
      this.alarm = undefined;
      this.elapse(wait > LONGEST_TIMEOUT ? LONGEST_TIMEOUT : due - (this.anchor?.game ?? due));
    };
    this.alarm = { due, timeout: this.clock.setTimeout(ring, Math.min(wait, LONGEST_TIMEOUT)) };
  }

  /** Call before playing an event, so that it happens at the right time. */
  catchUp(): void {
    if (this.lag > 0 || this.alarm?.due === this.anchor?.game) this.elapse(0);
  }

  stop(): void {
    this.silence();
    this.anchor = undefined;
  }

  /** The alarm stays set, since a clock that cannot be read would start the wait again. */
  private elapse(atLeast: number): void {
    if (!this.anchor) return;
    const milliseconds = Math.max(this.lag, atLeast);
    this.anchor = { outer: this.now(), game: this.anchor.game + milliseconds };
    const outcome = this.game.elapse(milliseconds / 1000);
    if (!outcome.ok) this.stop();
    this.report(outcome);
  }

  private silence(): void {
    if (this.alarm) this.clock.clearTimeout(this.alarm.timeout);
    this.alarm = undefined;
  }

  private now(): number {
    return this.clock.now?.() ?? performance.now();
  }
}
