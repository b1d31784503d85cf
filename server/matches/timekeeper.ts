import type { Seat } from '../../protocols/match/saved-match.ts';
import { Alarm, type Work } from './alarm.ts';
import { GameClock } from './game-clock.ts';
import type { Status } from './refereed-game.ts';

/** In seconds. Rules that tick faster than this have several ticks run at once. */
const SHORTEST_WAIT = 0.1;
/** A bot's move that came sooner could not be told from the one before it. */
const BOTS_PAUSE = 0.2;

interface Duties {
  /** The running clock is out. */
  flag: Work;
  /** A rule is due to act. */
  elapse: Work;
  /** It is a bot's turn. Gives the work of playing its move. */
  think: (player: string) => Promise<Work>;
}

/** All that happens in a match because time passes. */
export class Timekeeper {
  readonly clock = new GameClock();
  /** As it is while the match is played and a player is connected. */
  isRunning = false;
  private readonly duties: Duties;
  private readonly alarms: Record<keyof Duties, Alarm>;
  /** When the rules' clock last agreed with the wall clock. */
  private timed = 0;

  constructor(inOrder: (work: Work) => void, duties: Duties) {
    this.duties = duties;
    this.alarms = { flag: new Alarm(inOrder), elapse: new Alarm(inOrder), think: new Alarm(inOrder) };
  }

  get secondsGone(): number {
    return Math.round(performance.now() - this.timed) / 1000;
  }

  /** Sets the alarms for the game as it now stands. A tick lets a bot go on thinking. A full match can only be lost on time. */
  run(
    seats: Seat[],
    { mover, deadline }: Status,
    { isFull, isTick }: { isFull: boolean; isTick: boolean },
  ): void {
    const { alarms, clock, duties } = this;
    const isThinking = isTick && alarms.think.isSet;
    this.halt(isThinking ? alarms.think : undefined);
    [this.isRunning, this.timed] = [true, performance.now()];
    clock.start(seats, mover);
    const left = clock.left(seats);
    if (left !== undefined) alarms.flag.set(left, () => Promise.resolve(duties.flag));
    if (isFull) return;
    if (deadline !== null)
      alarms.elapse.set(Math.max(deadline, SHORTEST_WAIT), () => Promise.resolve(duties.elapse));
    const bot = seats.find(({ player, isBot }) => isBot && player === mover);
    if (bot && !isThinking) alarms.think.set(BOTS_PAUSE, () => duties.think(bot.player));
  }

  halt(except?: Alarm): void {
    for (const alarm of Object.values(this.alarms)) if (alarm !== except) alarm.stop();
    this.clock.stop();
    this.isRunning = false;
  }
}
