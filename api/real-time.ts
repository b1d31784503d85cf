import type { Outcome } from '../runtime/events.ts';
import type { Game } from '../runtime/game.ts';

const LONGEST_TIMEOUT = 2 ** 31 - 1;

/** Lets a game's clock follow the wall clock for as long as a rule is waiting for it. */
export class RealTime {
  private readonly game: Game;
  private readonly report: (outcome: Outcome) => void;
  /** A moment at which the two clocks agreed. */
  private anchor: { wall: number; clock: number } | undefined;
  private timeout: ReturnType<typeof setTimeout> | undefined;

  constructor(game: Game, report: (outcome: Outcome) => void) {
    this.game = game;
    this.report = report;
  }

  /** Call after every change to the game. Time stands still in the middle of a move. */
  schedule(): void {
    const { nextDeadline, clock, result, pending, choices } = this.game;
    clearTimeout(this.timeout);
    if (nextDeadline === null || result || pending.length + choices.length > 0) return this.stop();
    if (this.anchor?.clock !== clock) this.anchor = { wall: performance.now(), clock };
    const wait = this.anchor.wall + nextDeadline * 1000 - performance.now();
    this.timeout = setTimeout(() => this.catchUp(), Math.min(Math.ceil(wait), LONGEST_TIMEOUT));
  }

  /** Call before playing an event, so that it happens at the right time. */
  catchUp(): void {
    if (!this.anchor) return;
    const seconds = Math.round(performance.now() - this.anchor.wall) / 1000;
    this.stop();
    this.report(this.game.elapse(seconds));
  }

  stop(): void {
    clearTimeout(this.timeout);
    this.anchor = undefined;
  }
}
