import { transition } from 'xstate';
import type { Refusal, SavedGame } from '../../index.ts';
import type { Answer, Notice, Standing } from '../../protocols/match/notices.ts';
import type { Play } from '../../protocols/match/requests.ts';
import type { MatchDetails, SavedMatch, Seat } from '../../protocols/match/saved-match.ts';
import { damaged, MatchError } from './match-error.ts';
import { matchMachine, type MatchEvent, type MatchState, type Phase } from './match-machine.ts';
import { MatchRecord, type Premises } from './match-record.ts';
import type { Ruling, Status } from './refereed-game.ts';

const NOT_NOW: Partial<Record<Phase, string>> = {
  waiting: 'The game has not begun.',
  resuming: 'The game goes on when your opponent is back.',
  playing: 'The game is still on.',
  over: 'The game is over.',
};

/** Rules that tick faster than this have several ticks run at once. */
const SHORTEST_WAIT_MS = 100;

/** A connection that has said hello. */
export interface Guest {
  readonly name: string;
  /** The hash of its token. */
  readonly holder: string;
  match?: Match;
  /** Takes a notice, or one that is JSON already. */
  tell(notice: Notice | string): void;
}

/** One match and the connections that are in it. Its methods are called one at a time, through `inOrder`. */
export class Match {
  readonly id: string;
  readonly record: MatchRecord;
  /** The match that one of the players has started to play again. */
  rematch: Match | undefined;
  /** When the last connection left. */
  emptySince = performance.now();
  private readonly premises: Premises;
  private state: MatchState;
  /** By holder. */
  private readonly guests = new Map<string, Guest>();
  private queue: Promise<unknown> = Promise.resolve();
  private alarm: NodeJS.Timeout | undefined;
  /** When the game's clock last agreed with the wall clock. */
  private timed = 0;

  /** A new match is given whole. One on disk is read when somebody enters it. */
  constructor(id: string, premises: Premises, from: SavedMatch | MatchDetails) {
    this.id = id;
    this.premises = premises;
    this.record = new MatchRecord(id, premises, from);
    this.state = matchMachine.resolveState({ value: this.details.phase, context: {} });
  }

  get details(): MatchDetails {
    return this.record.details;
  }

  get phase(): Phase {
    return this.state.value;
  }

  get isEmpty(): boolean {
    return this.guests.size === 0;
  }

  seatOf({ holder }: Pick<Guest, 'holder'>): Seat | undefined {
    return this.details.seats.find((seat) => seat.holder === holder);
  }

  inOrder<Result>(work: () => Promise<Result> | Result): Promise<Result> {
    const done = this.queue.then(work).finally(() => this.isEmpty && this.close());
    this.queue = done.catch(() => {});
    return done;
  }

  /** Takes the guest to their own seat, or else to a free one. */
  async enter(guest: Guest): Promise<void> {
    const seat = this.seatOf(guest);
    const isOpen =
      this.details.seats.length < 2 && (this.phase === 'saved' || !this.isEmpty || this.record.isNew);
    if (this.phase === 'cancelled' || (!seat && !isOpen)) throw noSuchMatch();
    const status = await this.record.ask('status');
    const seats = seat ? this.details.seats : [...this.details.seats, this.freeSeat(guest, status)];
    if (
      new Set(seats.map(({ player }) => player).filter((name) => status.players.includes(name))).size <
      seats.length
    )
      throw damaged('Its seats are not those of the players in its rules.');

    const isGathered =
      seats.length === 2 && seats.every(({ holder }) => holder === guest.holder || this.guests.has(holder));
    const events: MatchEvent[] = isGathered ? ['resume', 'gather'] : ['resume'];
    const next = this.after(...events, ...(status.isOver && isGathered ? ['end' as const] : []));
    const begins = hasScene(next) && !hasScene(this.state);
    const scenes = new Map<string, string>();
    for (const { player, holder } of seats)
      if (begins || (hasScene(next) && holder === guest.holder))
        scenes.set(player, await this.record.ask('scene', player));
    await this.step(next, { seats });

    const earlier = this.guests.get(guest.holder);
    if (earlier && earlier !== guest) this.dismiss(earlier, 'You have opened this game somewhere else.');
    if (begins || this.alarm === undefined) this.setAlarm(status);
    this.guests.set(guest.holder, guest);
    guest.match = this;
    this.tell(scenes);
  }

  /** A connection that is merely lost keeps its match waiting. */
  async exit(guest: Guest, isOnPurpose: boolean): Promise<void> {
    if (this.guests.get(guest.holder) !== guest) return;
    if (isOnPurpose && this.state.can({ type: 'cancel' })) await this.cancel();
    this.release(guest);
    this.emptySince = performance.now();
    this.state = this.after('desert');
    this.tell();
  }

  async cancel(): Promise<void> {
    await this.record.remove();
    this.state = this.after('cancel');
  }

  async play(guest: Guest, request: Play): Promise<Answer> {
    const { player, plays } = this.seated(guest);
    if (request.match !== this.id) throw new MatchError('not-now', 'You are not in that match.');
    if (request.number < plays) return {};
    if (request.number > plays) throw new MatchError('invalid', `Your next play has the number ${plays}.`);
    this.allow('move');
    const { moves: most } = this.premises.limits;
    if (plays >= 4 * most || this.record.moveCount >= most)
      throw new MatchError('limit', `A match has at most ${most} moves. This one can only be resigned.`);
    const seats = this.details.seats.map((seat) =>
      seat.player === player ? { ...seat, plays: plays + 1 } : seat,
    );
    return this.keep(
      await (request.type === 'play'
        ? this.record.ask('play', player, request.input, this.secondsGone())
        : this.record.ask('takeBack', player, this.secondsGone())),
      seats,
    );
  }

  async resign(guest: Guest): Promise<Answer> {
    const { player } = this.seated(guest);
    this.allow('end');
    if (!hasScene(this.state) && this.details.seats.length < 2) throw this.notNow();
    const wasShown = hasScene(this.state);
    const answer = await this.keep(await this.record.ask('resign', player));
    if (!wasShown) await this.enter(guest);
    return answer;
  }

  async save(guest: Guest): Promise<void> {
    const { name } = this.seated(guest);
    this.allow('save');
    await this.step(this.after('save'));
    for (const each of this.guests.values())
      this.dismiss(
        each,
        `${each === guest ? 'You' : name} saved the game. Resume it later, or start a new one.`,
      );
  }

  async why(guest: Guest, squares: string[]): Promise<Answer> {
    const { player } = this.seated(guest);
    this.allow('move');
    return { explained: (await this.record.ask('why', player, squares)) ?? undefined };
  }

  /** The save has the seed and every move, so it is given only when the game is over. */
  finished(guest: Guest): SavedGame {
    this.seated(guest);
    this.allow('again');
    const { match: _, ...game } = this.record.saved;
    return game;
  }

  /** Tells those present how things stand: everyone, or only the players who have a new scene or a new count. */
  tell(scenes = new Map<string, string>(), isFor: (seat: Seat) => boolean = () => true): void {
    const { id, phase, details, guests } = this;
    if (phase === 'saved' || phase === 'cancelled') return;
    const seats = details.seats.map(({ player, name, holder }) => ({
      player,
      name,
      isPresent: guests.has(holder),
    }));
    for (const seat of details.seats) {
      const scene = scenes.get(seat.player);
      if (scene === undefined && !isFor(seat)) continue;
      const isInvited = this.rematch?.phase === 'waiting';
      const match: Standing = {
        id,
        title: details.title,
        phase,
        you: seat.player,
        seats,
        plays: seat.plays,
        isInvited,
      };
      const guest = guests.get(seat.holder);
      if (guest?.match === this)
        guest.tell(`{"type":"match","match":${JSON.stringify(match)}${scene ? `,"scene":${scene}` : ''}}`);
    }
  }

  private async keep(ruling: Ruling | Refusal, seats = this.details.seats): Promise<Answer> {
    if ('message' in ruling) return { refusal: ruling };
    const before = this.details.seats;
    await this.step(this.after(ruling.isOver ? 'end' : 'move'), { seats, resigned: ruling.resigned }, ruling);
    this.setAlarm(ruling);
    this.tell(ruling.scenes, (seat) => ruling.isOver || !before.includes(seat));
    return {};
  }

  private async step(next: MatchState, changes: Partial<MatchDetails> = {}, ruling?: Ruling): Promise<void> {
    const { value } = next;
    const phase = value === 'resuming' || value === 'cancelled' ? 'saved' : value;
    await this.record.write({ ...changes, phase }, ruling);
    this.state = next;
  }

  /** An event that the state does not take changes nothing. */
  private after(...events: MatchEvent[]): MatchState {
    return events.reduce((state, type) => transition(matchMachine, state, { type })[0], this.state);
  }

  private allow(type: MatchEvent): void {
    if (!this.state.can({ type })) throw this.notNow();
  }

  private notNow(): MatchError {
    return new MatchError('not-now', NOT_NOW[this.phase] ?? 'The game is not being played.');
  }

  /** The guest may have been dismissed while their request waited. */
  private seated(guest: Guest): Seat {
    const seat = this.seatOf(guest);
    if (guest.match !== this || !seat) throw notInMatch();
    return seat;
  }

  private freeSeat({ name, holder }: Guest, { players }: Status): Seat {
    const [player] = players.filter((free) => !this.details.seats.some((seat) => seat.player === free));
    return { player, name, holder, plays: 0 };
  }

  private dismiss(guest: Guest, message: string): void {
    this.release(guest);
    if (!guest.match) guest.tell({ type: 'left', message });
  }

  /** A guest who goes on to a new match is in that one before leaving this. */
  private release(guest: Guest): void {
    this.guests.delete(guest.holder);
    if (guest.match === this) guest.match = undefined;
  }

  private secondsGone(): number {
    return Math.round(performance.now() - this.timed) / 1000;
  }

  private setAlarm({ deadline }: Status): void {
    this.stopAlarm();
    this.timed = performance.now();
    if (deadline === null || this.phase !== 'playing' || this.record.moveCount >= this.premises.limits.moves)
      return;
    const alarm = setTimeout(
      () =>
        void this.inOrder(async () => {
          if (alarm === this.alarm) await this.keep(await this.record.ask('elapse', this.secondsGone()));
        }).catch((error: unknown) => this.premises.log(this.id, error)),
      Math.min(Math.max(Math.ceil(deadline * 1000), SHORTEST_WAIT_MS), 2 ** 31 - 1),
    );
    this.alarm = alarm;
  }

  private stopAlarm(): void {
    clearTimeout(this.alarm);
    this.alarm = undefined;
  }

  /** With nobody in it, a match is only its file, and its clock stands still. */
  private close(): void {
    this.stopAlarm();
    this.record.close();
  }
}

function hasScene(state: MatchState): boolean {
  return state.matches('playing') || state.matches('over');
}

/** The same words whether the match is somebody else's or does not exist. */
export function noSuchMatch(): MatchError {
  return new MatchError('unknown', 'That game is not open to you. Join another, or start a new one.');
}

export function notInMatch(): MatchError {
  return new MatchError('not-now', 'You are not in a match.');
}
