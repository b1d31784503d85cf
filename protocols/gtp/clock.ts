import { GtpFailure } from './framing.ts';
import { readFloat, readInteger, readWord } from './values.ts';

/** Main time is shared out as if this many moves were always left. */
const MOVES_AHEAD = 30;
/** The rest is for what a move costs besides its playouts. */
const USED_SHARE = 0.8;

export type Times = [main?: number, period?: number, stones?: number, isJapanese?: boolean];

/** The arguments of `kgs-time_settings`. */
export function kgsTimes([system, main, period, count]: (string | undefined)[]): Times {
  switch (readWord(system).toLowerCase()) {
    case 'none':
      return [];
    case 'absolute':
      return [readFloat(main), 0, 0];
    case 'canadian':
      return [readFloat(main), readFloat(period), readInteger(count)];
    case 'byoyomi':
      return readInteger(count) > 0 ? [readFloat(main), readFloat(period), 1, true] : [readFloat(main), 0, 0];
    default:
      throw new GtpFailure('syntax error');
  }
}

/** One colour's time, with Canadian byo-yomi, or Japanese, in which each move has a period to itself. */
export class Clock {
  private seconds: number;
  /** How many moves those seconds are for, or 0 in main time. */
  private stones = 0;
  private readonly overtime: number;
  private readonly isJapanese: boolean;

  /** With no arguments there is no limit, which GTP writes as a period for no stones. */
  constructor(main = 0, period = 1, stones = 0, isJapanese = false) {
    this.isJapanese = isJapanese;
    this.seconds = stones === 0 && (period > 0 || main === 0) ? Infinity : main;
    this.overtime = stones > 0 ? period / stones : 0;
  }

  /** The seconds to spend on the next move. */
  get allowance(): number {
    const { seconds, stones, overtime } = this;
    return USED_SHARE * (stones > 0 ? seconds / stones : Math.max(seconds / MOVES_AHEAD, overtime));
  }

  /** The controller keeps the official time. Under Japanese byo-yomi it sends the periods left in place of the stones. */
  correct(seconds: number, stones: number): void {
    [this.seconds, this.stones] = [seconds, this.isJapanese ? Math.min(stones, 1) : stones];
  }

  spend(seconds: number): void {
    const endsPeriod = this.stones === 1;
    this.correct(endsPeriod ? 0 : Math.max(0, this.seconds - seconds), Math.max(0, this.stones - 1));
  }
}
