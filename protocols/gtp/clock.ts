/** Main time is shared out as if this many moves were always left. */
const MOVES_AHEAD = 30;
/** The rest is for what a move costs besides its playouts. */
const USED_SHARE = 0.8;

/** One colour's time, with Canadian byo-yomi. */
export class Clock {
  private seconds: number;
  /** How many moves those seconds are for, or 0 in main time. */
  private stones = 0;
  private readonly overtime: number;

  /** With no arguments there is no limit, which GTP writes as a period for no stones. */
  constructor(main = 0, period = 1, stones = 0) {
    this.seconds = stones === 0 && (period > 0 || main === 0) ? Infinity : main;
    this.overtime = stones > 0 ? period / stones : 0;
  }

  /** The seconds to spend on the next move. */
  get allowance(): number {
    const { seconds, stones, overtime } = this;
    return USED_SHARE * (stones > 0 ? seconds / stones : Math.max(seconds / MOVES_AHEAD, overtime));
  }

  /** The controller keeps the official time. */
  correct(seconds: number, stones: number): void {
    [this.seconds, this.stones] = [seconds, stones];
  }

  spend(seconds: number): void {
    const endsPeriod = this.stones === 1;
    this.correct(endsPeriod ? 0 : Math.max(0, this.seconds - seconds), Math.max(0, this.stones - 1));
  }
}
