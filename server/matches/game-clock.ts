import type { Seat } from '../../protocols/match/saved-match.ts';

/** The players' clocks. The seats hold what each had left when the running one was last started. */
export class GameClock {
  /** The player whose clock is running. */
  running: string | undefined;
  private since = 0;

  /** Call it once the seats that `charged` gave are kept. A bot has no clock. */
  start(seats: Seat[], mover: string | null): void {
    this.running = seats.find(({ player, seconds }) => player === mover && seconds !== undefined)?.player;
    this.since = performance.now();
  }

  stop(): void {
    this.running = undefined;
  }

  secondsOf({ player, seconds }: Seat): number | undefined {
    if (seconds === undefined || player !== this.running) return seconds;
    return Math.max(0, Math.round(seconds * 1000 - (performance.now() - this.since)) / 1000);
  }

  /** What the running clock has left. */
  left(seats: Seat[]): number | undefined {
    const seat = seats.find(({ player }) => player === this.running);
    return seat && this.secondsOf(seat);
  }

  /** The seats as they stand now, with `gain` more for the running clock. */
  charged(seats: Seat[], gain = 0): Seat[] {
    return seats.map((seat) =>
      seat.player === this.running && seat.seconds !== undefined
        ? { ...seat, seconds: (this.secondsOf(seat) ?? 0) + gain }
        : seat,
    );
  }
}
