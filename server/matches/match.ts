import { transition } from 'xstate';
import type { Refusal, SavedGame } from '../../index.ts';
import type { Attempts } from '../../protocols/forecast.ts';
import type { Answer } from '../../protocols/match/notices.ts';
import type { Play, Proposal } from '../../protocols/match/requests.ts';
import type { MatchDetails, SavedMatch, Seat } from '../../protocols/match/saved-match.ts';
import { Company, type Common, type Guest as GuestOf } from './company.ts';
import type { GameClock } from './game-clock.ts';
import { damaged, MatchError, noSuchMatch, notInMatch } from './match-error.ts';
import { matchMachine, type MatchEvent, type MatchState, type Phase } from './match-machine.ts';
import { MatchRecord, type Premises } from './match-record.ts';
import { Negotiation, possibleOffers } from './negotiation.ts';
import type { Ruling, Status } from './refereed-game.ts';
import {
  afterGivingUp,
  botSeat,
  freePlayers,
  freeSide,
  hasRoom,
  inPlayingOrder,
  peopleIn,
  personSeat,
} from './seats.ts';
import { Timekeeper } from './timekeeper.ts';

export type Guest = GuestOf<Match>;

/** Does work that no guest has asked for, in its turn. */
type Unasked = (match: Match, work: () => Promise<unknown>) => void;

const NOT_NOW: Partial<Record<Phase, string>> = {
  waiting: 'The game has not begun.',
  resuming: 'The game goes on when everyone is back.',
  playing: 'The game is still on.',
  over: 'The game is over.',
};

/** One match and the connections that are in it. Its methods are called one at a time, through `inOrder`. */
export class Match {
  readonly id: string;
  readonly record: MatchRecord;
  /** The match that one of the players has started to play again. */
  rematch: Match | undefined;
  /** When the last player left. */
  emptySince = performance.now();
  private readonly premises: Premises;
  private state: MatchState;
  private readonly company = new Company<Match>(this);
  private readonly negotiation = new Negotiation();
  private readonly timekeeper: Timekeeper;
  private queue: Promise<unknown> = Promise.resolve();
  /** As the referee last gave it. */
  private status: Status | undefined;
  /** The scene that those who watch were last sent. */
  private watched: string | undefined;

  /** A new match is given whole. One on disk is read when somebody enters it. */
  constructor(id: string, premises: Premises, from: SavedMatch | MatchDetails, unasked: Unasked) {
    this.id = id;
    this.premises = premises;
    this.record = new MatchRecord(id, premises, from);
    this.state = matchMachine.resolveState({ value: this.details.phase, context: {} });
    this.timekeeper = new Timekeeper((work) => unasked(this, work), {
      flag: () => this.flag(),
      elapse: async () => this.keep(await this.record.ask('elapse', this.secondsGone), {}, null),
      think: (player) => this.think(player),
    });
  }

  get details(): MatchDetails {
    return this.record.details;
  }

  get phase(): Phase {
    return this.state.value;
  }

  /** Whether no player is connected. */
  get isEmpty(): boolean {
    return this.company.seated.size === 0;
  }

  seatOf({ holder }: Pick<Guest, 'holder'>): Seat | undefined {
    return this.details.seats.find((seat) => seat.holder === holder);
  }

  inOrder<Result>(work: () => Promise<Result> | Result): Promise<Result> {
    const done = this.queue.then(work).finally(() => this.isEmpty && this.close());
    this.queue = done.catch(() => {});
    return done;
  }

  /** Takes the guest to their own seat, or else to a free one: `side`, or the next to move. */
  async enter(guest: Guest, side?: string): Promise<void> {
    const seat = this.seatOf(guest);
    if (this.phase === 'cancelled' || (!seat && !hasRoom(this.details))) throw noSuchMatch();
    const status = (this.status = await this.record.ask('status'));
    const { players, mover } = status;
    const seating = { ...this.details, players };
    const free = freePlayers(seating);
    if (free.length + seating.seats.length !== players.length || (hasScene(this.state) && free.length > 0))
      throw damaged('Its seats are not those of the players in its rules.');
    const wanted = (): string =>
      side === undefined ? (free.find((each) => each === mover) ?? free[0]) : freeSide(seating, side);
    const seats = seat ? seating.seats : [...seating.seats, personSeat(wanted(), guest, seating)];
    await this.gather(seats, status, guest);
  }

  /** Gives that free seat, or all of them, to bots. */
  async seatBots(guest: Guest, side: string | undefined): Promise<void> {
    this.seated(guest);
    const { details } = this;
    const players = side === undefined ? freePlayers(details) : [freeSide(details, side)];
    if (players.length === 0) throw new MatchError('not-now', 'No seat is free.');
    await this.gather([...details.seats, ...players.map(botSeat)], await this.record.ask('status'));
  }

  async watch(guest: Guest): Promise<void> {
    const { company } = this;
    if (this.phase === 'cancelled' || this.phase === 'saved') throw noSuchMatch();
    if (!hasScene(this.state)) throw this.notNow();
    if (company.has(guest)) throw new MatchError('not-now', 'You are in this game already.');
    if (company.watching.size >= this.premises.limits.watchers)
      throw new MatchError('limit', 'As many are watching this game as may.');
    const { whole, news } = await this.record.ask('publicScene');
    this.watched = news;
    company.admit(guest);
    company.tell(guest, this.common, undefined, whole);
    this.tell();
  }

  /** A connection that is merely lost keeps its seat. To leave before the start gives it up, or for the starter cancels all. */
  async exit(guest: Guest, isOnPurpose: boolean): Promise<void> {
    const { company, details } = this;
    if (!company.has(guest)) return;
    const isPlayer = !company.watching.has(guest);
    if (isOnPurpose && this.phase === 'waiting') {
      const seats = details.seats.filter(({ holder }) => holder !== guest.holder);
      await (seats[0] === details.seats[0] ? this.record.write({ seats }) : this.cancel());
    }
    company.release(guest);
    if (isPlayer && this.isEmpty) {
      this.emptySince = performance.now();
      this.state = this.after('desert');
      // If this cannot be written, the player to move only gains some time.
      if (this.clock.running)
        await this.record.write({ seats: this.clock.charged(details.seats) }).catch(() => {});
      this.timekeeper.halt();
    }
    if (this.phase === 'cancelled') this.dismissAll(() => `${guest.name} has cancelled the game.`);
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
    if (this.clock.left(this.details.seats) === 0) await this.flag();
    this.seated(guest);
    this.allow('move');
    const { moves: most } = this.premises.limits;
    if (plays >= 4 * most || this.record.moveCount >= most)
      throw new MatchError('limit', `A match has at most ${most} moves. This one can only be resigned.`);
    const seats = this.details.seats.map((seat) =>
      seat.player === player ? { ...seat, plays: plays + 1 } : seat,
    );
    return this.keep(
      await (request.type === 'play'
        ? this.record.ask('play', player, request.input, this.secondsGone)
        : this.record.ask('takeBack', player, this.secondsGone)),
      { seats },
      player,
    );
  }

  async resign(guest: Guest): Promise<Answer> {
    const { player } = this.seated(guest);
    this.allow('end');
    if (hasRoom(this.details)) throw this.notNow();
    const wasShown = hasScene(this.state);
    const answer = await this.giveUp(player, 'Resignation', 'You have resigned.');
    if (wasShown) return answer;
    if (this.phase === 'over') for (const each of this.company.everyone) await this.enter(each);
    else if (this.isEmpty) this.state = this.after('desert');
    else await this.gather(this.details.seats, await this.record.ask('status'));
    return answer;
  }

  /** An offer of a draw or a take-back, or an answer to one. */
  async negotiate(guest: Guest, type: 'offer' | 'accept' | 'decline', what: Proposal): Promise<Answer> {
    const { player } = this.seated(guest);
    const { negotiation, record } = this;
    this.allow('move');
    const hasMoved = (): boolean => record.saved.moves.some(({ events }) => events[0].sender === player);
    if (type === 'offer' && what === 'take-back' && !hasMoved())
      throw new MatchError('not-now', 'You have made no move to take back.');
    if (type === 'decline') negotiation.decline(what);
    else {
      const offer =
        type === 'offer'
          ? negotiation.make(player, what, this.details.seats, this.status)
          : negotiation.accept(player, what);
      if (offer.awaited.length === 0)
        return this.keep(
          await (what === 'draw'
            ? record.ask('conclude', { draw: true, rule: 'Agreement' })
            : record.ask('retract', offer.by)),
        );
      negotiation.offer = offer;
    }
    this.tell();
    return {};
  }

  async save(guest: Guest): Promise<void> {
    const { name } = this.seated(guest);
    this.allow('save');
    await this.step(this.after('save'), { seats: this.clock.charged(this.details.seats) });
    this.dismissAll((each) =>
      this.company.watching.has(each)
        ? `${name} saved the game.`
        : `${each === guest ? 'You' : name} saved the game. Resume it later, or start a new one.`,
    );
  }

  async why(guest: Guest, squares: string[]): Promise<Answer> {
    const { player } = this.seated(guest);
    this.allow('move');
    return { explained: (await this.record.ask('why', player, squares)) ?? undefined };
  }

  async forecast(guest: Guest, { verb, args, role }: Attempts): Promise<Answer> {
    const { player } = this.seated(guest);
    this.allow('move');
    return { forecast: await this.record.ask('forecast', player, { verb, args, role }) };
  }

  async recall(guest: Guest, length: number): Promise<Answer> {
    const viewer = this.company.watching.has(guest) ? null : this.seated(guest).player;
    if (!hasScene(this.state)) throw this.notNow();
    return { recalled: await this.record.ask('recall', viewer, length) };
  }

  /** The save has the seed and every move, so it is given only when the game is over. */
  finished(guest: Guest): SavedGame {
    this.seated(guest);
    this.allow('again');
    const { match: _, ...game } = this.record.saved;
    return game;
  }

  private get common(): Common {
    const { id, details, company, clock, state } = this;
    const seats = inPlayingOrder(details).map((seat) => ({
      player: seat.player,
      name: seat.name,
      isPresent: seat.isBot === true || company.seated.has(seat.holder),
      isBot: seat.isBot,
      seconds: clock.secondsOf(seat),
    }));
    return {
      id,
      title: details.title,
      phase: state.value === 'saved' || state.value === 'cancelled' ? 'resuming' : state.value,
      seats,
      free: freePlayers(details),
      watchers: company.watching.size,
      clock: details.clock,
      running: clock.running,
      offer: this.negotiation.offer,
      offers: possibleOffers(details.seats, this.status),
      isInvited: this.rematch?.phase === 'waiting',
    };
  }

  /** Tells those present how things stand. Someone with no new scene is told only if `isFor` them. */
  private tell(
    scenes = new Map<string | null, string>(),
    isFor: (seat?: Seat) => boolean = () => true,
  ): void {
    const { company, common } = this;
    for (const seat of this.details.seats)
      if (scenes.has(seat.player) || isFor(seat))
        company.tell(company.seated.get(seat.holder), common, seat, scenes.get(seat.player));
    if (scenes.has(null) || isFor())
      for (const guest of company.watching) company.tell(guest, common, undefined, scenes.get(null));
  }

  /** Keeps these seats, and begins or goes on if they are all taken and everyone is there. */
  private async gather(seats: Seat[], status: Status, arriving?: Guest): Promise<void> {
    const { players, isOver } = status;
    const isHere = ({ holder }: Seat): boolean =>
      holder === arriving?.holder || this.company.seated.has(holder);
    const isGathered = seats.length === players.length && peopleIn(seats).every(isHere);
    const events: MatchEvent[] = isGathered ? ['resume', 'gather'] : ['resume'];
    const next = this.after(...events, ...(isOver && isGathered ? ['end' as const] : []));
    const begins = hasScene(next) && !hasScene(this.state);
    const scenes = new Map<string, string>();
    for (const { player, holder } of peopleIn(seats))
      if (begins || (hasScene(next) && holder === arriving?.holder))
        scenes.set(player, await this.record.ask('scene', player));
    await this.step(next, { seats, players });
    if (arriving) this.company.seat(arriving);
    if (!this.timekeeper.isRunning) this.run(status);
    this.tell(scenes);
  }

  private async giveUp(player: string, rule: string, parting: string): Promise<Answer> {
    const before = this.details.seats;
    const { seats, ending } = afterGivingUp(before, player, rule);
    const resigner = rule === 'Resignation' ? player : undefined;
    const ruling = await this.record.ask('conclude', ending, resigner);
    if ('message' in ruling || ruling.isOver)
      return this.keep(ruling, 'ending' in ruling && ruling.ending ? { resigned: resigner } : {});
    await this.keep(ruling, { seats });
    for (const guest of this.company.seated.values())
      if (!this.seatOf(guest)) this.company.dismiss(guest, `${parting} A bot plays on in your seat.`);
    return {};
  }

  private flag(): Promise<Answer> {
    return this.giveUp(this.clock.running ?? '', 'Time', 'Your time has run out.');
  }

  /** Writes what the referee has ruled, and then tells of it. `by` is the player whose play it was, or null for time passing. */
  private async keep(
    ruling: Ruling | Refusal,
    changes: Partial<MatchDetails> = {},
    by?: string | null,
  ): Promise<Answer> {
    if ('message' in ruling) return { refusal: ruling };
    const { details, clock, status } = this;
    const { seats: given = details.seats } = changes;
    const isStep = ruling.steps !== status?.steps;
    // A clock gains when its player's part is done, though another may still owe an answer.
    const gains =
      by === clock.running &&
      (ruling.mover !== by || (isStep && ruling.moves.some(({ events }) => events[0].sender === by)));
    const seats = clock.charged(given, gains ? details.clock?.increment : 0);
    await this.step(
      this.after(ruling.isOver ? 'end' : 'move'),
      { ...changes, seats, ending: ruling.ending },
      ruling,
    );
    const isForAll = by === undefined || ruling.isOver;
    const hasLapsed =
      (isForAll || (isStep && by !== null)) &&
      this.negotiation.moved(isForAll ? undefined : (by ?? undefined));
    this.run(ruling, by === null && ruling.mover === status?.mover);
    const scenes = new Map<string | null, string>(ruling.scenes);
    const { news = this.watched } = this.company.watching.size > 0 ? await this.publicScene() : {};
    if (news !== undefined && news !== this.watched) scenes.set(null, (this.watched = news));
    this.tell(scenes, (seat) => isForAll || hasLapsed || (by !== null && seat?.player === by));
    return {};
  }

  /** The move is on disk by now, and its players must hear of it whatever becomes of this. */
  private publicScene(): Promise<{ news?: string }> {
    return this.record.ask('publicScene').catch((error: unknown) => (this.premises.log(this.id, error), {}));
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
    if (this.company.watching.has(guest)) throw new MatchError('not-now', 'You are only watching.');
    if (guest.match !== this || !seat) throw notInMatch();
    return seat;
  }

  private dismissAll(messageFor: (guest: Guest) => string): void {
    for (const guest of this.company.everyone) this.company.dismiss(guest, messageFor(guest));
  }

  private get secondsGone(): number {
    return this.timekeeper.secondsGone;
  }

  private get clock(): GameClock {
    return this.timekeeper.clock;
  }

  private run(status: Status, isTick = false): void {
    this.status = status;
    const isFull = this.record.moveCount >= this.premises.limits.moves;
    if (this.phase === 'playing') this.timekeeper.run(this.details.seats, status, { isFull, isTick });
    else this.timekeeper.halt();
  }

  /** Gives the work of playing what a bot has chosen. */
  private async think(player: string): Promise<() => Promise<void>> {
    const events = await this.record.think();
    if (!events) throw new Error(`The bot for ${player} has no legal move.`);
    return async () => {
      const { refusal } = await this.keep(
        await this.record.ask('play', player, events, this.secondsGone),
        {},
        player,
      );
      if (refusal) throw new Error(`The move of the bot for ${player} is refused. ${refusal.message}`);
    };
  }

  /** With no player in it, a match is only its file, and its clocks stand still. */
  private close(): void {
    this.timekeeper.halt();
    this.negotiation.offer = undefined;
    if (this.company.watching.size === 0) this.record.close();
  }
}

function hasScene(state: MatchState): boolean {
  return state.matches('playing') || state.matches('over');
}
