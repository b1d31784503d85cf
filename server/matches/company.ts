import type { Notice, Standing } from '../../protocols/match/notices.ts';
import type { Seat } from '../../protocols/match/saved-match.ts';

/** A connection that has said hello. */
export interface Guest<Place = unknown> {
  readonly name: string;
  /** The hash of its token. */
  readonly holder: string;
  match?: Place;
  /** Takes a notice, or one that is JSON already. */
  tell(notice: Notice | string): void;
}

/** What everyone in a match is told alike. */
export type Common = Omit<Standing, 'you' | 'plays'>;

/** The connections that are in one match, at its seats or watching. */
export class Company<Place> {
  /** By holder. */
  readonly seated = new Map<string, Guest<Place>>();
  readonly watching = new Set<Guest<Place>>();
  private readonly match: Place;

  constructor(match: Place) {
    this.match = match;
  }

  get everyone(): Guest<Place>[] {
    return [...this.seated.values(), ...this.watching];
  }

  has(guest: Guest<Place>): boolean {
    return this.seated.get(guest.holder) === guest || this.watching.has(guest);
  }

  seat(guest: Guest<Place>): void {
    const earlier = this.seated.get(guest.holder);
    if (earlier && earlier !== guest) this.dismiss(earlier, 'You have opened this game somewhere else.');
    this.watching.delete(guest);
    this.seated.set(guest.holder, guest);
    guest.match = this.match;
  }

  admit(guest: Guest<Place>): void {
    this.watching.add(guest);
    guest.match = this.match;
  }

  dismiss(guest: Guest<Place>, message: string): void {
    this.release(guest);
    if (!guest.match) guest.tell({ type: 'left', message });
  }

  /** A guest who goes on to a new match is in that one before leaving this. */
  release(guest: Guest<Place>): void {
    if (!this.watching.delete(guest)) this.seated.delete(guest.holder);
    if (guest.match === this.match) guest.match = undefined;
  }

  /** `scene` is JSON. */
  tell(
    guest: Guest<Place> | undefined,
    common: Common,
    seat: Seat | undefined,
    scene: string | undefined,
  ): void {
    if (!guest || guest.match !== this.match) return;
    const match: Standing = { ...common, you: seat?.player ?? null, plays: seat?.plays ?? 0 };
    guest.tell(`{"type":"match","match":${JSON.stringify(match)}${scene ? `,"scene":${scene}` : ''}}`);
  }
}
