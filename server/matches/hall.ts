import { randomBytes, randomInt } from 'node:crypto';
import type { SavedGame } from '../../index.ts';
import type { Answer, HostedGame } from '../../protocols/match/notices.ts';
import type { Request } from '../../protocols/match/requests.ts';
import type { MatchDetails, SavedMatch } from '../../protocols/match/saved-match.ts';
import { lobbies } from './lobbies.ts';
import { MatchError, noSuchMatch, notInMatch } from './match-error.ts';
import type { Premises } from './match-record.ts';
import { Match, type Guest } from './match.ts';
import { peopleIn, seatsAgain } from './seats.ts';

/** A game that players can start. */
export interface Offering extends HostedGame {
  rules: Pick<SavedGame, 'sources' | 'without' | 'settings' | 'charts' | 'edition' | 'position'>;
  bundled?: string;
  hostFile?: string;
  /** Without one, each match draws its own, and a secret. */
  seed?: number;
}

type Start = Extract<Request, { type: 'start' }>;
type Hello = Extract<Request, { type: 'hello' }>;

/** Changes to the lobby are gathered for this long before they are told. */
const LOBBY_PAUSE_MS = 200;

/** All the matches of a server, and the lobby that leads to them. */
export class Hall {
  private readonly premises: Premises;
  private readonly offerings: Offering[];
  private readonly unfinished = new Map<string, Match>();
  private readonly finished = new Map<string, Match>();
  /** The saves that could not be read or played. Guests may still hold a save's `Match`, so it never gets a second. */
  private readonly setAside = new Map<string, Match | undefined>();
  /** Each guest, with the lobby as they were last told it. */
  private readonly guests = new Map<Guest, string>();
  private readonly arriving = new Set<Guest>();
  private isAnnouncing = false;

  constructor(premises: Premises, offerings: Offering[]) {
    this.premises = premises;
    this.offerings = offerings;
    for (const id of premises.folder.ids()) this.admit(id);
  }

  async welcome(guest: Guest, token: string, { match: id, resume, watch }: Hello): Promise<void> {
    const games = this.offerings.map(({ name, title, players, settings }) => ({
      name,
      title,
      players,
      settings,
    }));
    guest.tell({ type: 'welcome', name: guest.name, token, games });
    this.guests.set(guest, '');
    this.readAgain();
    if (id !== undefined) {
      await this.within(this.find(id), async (match) => {
        if (watch) return match.watch(guest);
        if (!match.seatOf(guest)) throw noSuchMatch();
        if (match.phase === 'saved' && !resume) throw new MatchError('not-now', 'The game has been saved.');
        await match.enter(guest);
      }).catch((error: unknown) => {
        if (!(error instanceof MatchError)) throw error;
        guest.tell({ type: 'left', message: error.message });
      });
    }
    this.showLobby([guest]);
  }

  async answer(guest: Guest, request: Exclude<Request, Hello>): Promise<Answer> {
    const here = <Result>(work: (match: Match) => Promise<Result> | Result): Promise<Result> =>
      guest.match ? this.within(guest.match, work) : Promise.reject(notInMatch());
    switch (request.type) {
      case 'play':
      case 'take-back':
        return here((match) => match.play(guest, request));
      case 'why':
        return here((match) => match.why(guest, request.squares));
      case 'resign':
        return here((match) => match.resign(guest)).finally(() => this.showLobby([guest]));
      case 'offer':
      case 'accept':
      case 'decline':
        return here((match) => match.negotiate(guest, request.type, request.what));
      case 'forecast':
        return here((match) => match.forecast(guest, request));
      case 'rules':
        return here(async ({ record }) => ({ leaflet: await record.ask('leaflet') }));
      case 'recall':
        return here((match) => match.recall(guest, request.length));
      case 'bot':
        await here((match) => match.seatBots(guest, request.side));
        break;
      case 'watch':
        await this.watch(guest, this.find(request.match));
        break;
      case 'download':
        return here((match) => ({ save: match.finished(guest) }));
      case 'start':
        await this.start(guest, request);
        break;
      case 'join':
        this.readAgain();
        await this.join(guest, this.find(request.match), request.side);
        break;
      case 'again':
        await this.again(guest);
        break;
      case 'save':
        await here((match) => match.save(guest));
        break;
      case 'leave':
        if (guest.match) await here((match) => match.exit(guest, true));
        break;
      case 'list':
        this.readAgain();
        this.guests.set(guest, '');
    }
    this.showLobby([guest]);
    return {};
  }

  async farewell(guest: Guest): Promise<void> {
    this.guests.delete(guest);
    if (guest.match) await this.within(guest.match, (match) => match.exit(guest, false));
  }

  /** Cancels the matches that never began, and that nobody has come back to. */
  async sweep(): Promise<void> {
    this.readAgain();
    const isAbandoned = ({ phase, isEmpty, emptySince }: Match): boolean =>
      phase === 'waiting' &&
      isEmpty &&
      performance.now() - emptySince > this.premises.limits.secondsAbandoned * 1000;
    for (const each of [...this.unfinished.values()].filter(isAbandoned))
      await this.within(each, (match) => (isAbandoned(match) ? match.cancel() : undefined)).catch(() => {});
  }

  private admit(id: string): void {
    try {
      const { match: details } = this.premises.folder.read(id);
      this.file(this.setAside.get(id) ?? this.matchOf(id, details));
      this.announceSoon();
    } catch (error) {
      if (!(error instanceof MatchError)) throw error;
      if (this.setAside.has(id)) return;
      this.setAside.set(id, undefined);
      this.premises.log(id, error);
    }
  }

  /** A disk can fail for a moment, and a file can be mended. */
  private readAgain(): void {
    for (const id of this.setAside.keys()) if (this.premises.folder.isWorthReading(id)) this.admit(id);
  }

  private find(id: string): Match | undefined {
    return this.unfinished.get(id) ?? this.finished.get(id) ?? this.setAside.get(id);
  }

  private async start(
    guest: Guest,
    { game, settings: chosen = {}, side, clock, isPrivate }: Start,
  ): Promise<void> {
    const offering = this.offerings.find(({ name }) => name === game);
    if (!offering) throw new MatchError('unknown', `This server has no game "${game}".`);
    const { rules, title, bundled, settings: normal } = offering;
    const changed = Object.entries(chosen).filter(([name, value]) => {
      if (!Object.hasOwn(normal, name)) throw new MatchError('unknown', `${title} has no setting "${name}".`);
      return value !== normal[name];
    });
    const settings = { ...rules.settings, ...Object.fromEntries(changed) };
    const named = [title, ...changed.map(([name, value]) => `${name} ${value}`)].join(', ');
    await this.join(
      guest,
      this.create(
        guest,
        { ...rules, settings },
        { game, title: named, bundled, seats: [], clock, isPrivate },
      ),
      side,
    );
  }

  /** The first to ask starts a match with a seat kept for each of the others. Whoever starts moves first. */
  private async again(guest: Guest): Promise<void> {
    if (!guest.match) throw notInMatch();
    const next = await this.within(guest.match, async (match) => {
      const rules = match.finished(guest);
      if (!match.rematch || match.rematch.phase === 'cancelled') {
        const { game, title, bundled, players, clock, isPrivate } = match.details;
        const seats = seatsAgain(match.details, guest.holder);
        const rematch = this.create(guest, rules, { game, title, bundled, players, seats, clock, isPrivate });
        await rematch.record.write({});
        this.file((match.rematch = rematch));
      }
      return match.rematch;
    });
    await this.join(guest, next);
  }

  private create(
    guest: Guest,
    rules: Offering['rules'],
    details: Omit<MatchDetails, 'phase' | 'started'>,
  ): Match {
    const { matches, files } = this.premises.limits;
    this.checkFree(guest);
    if (this.unfinished.size >= matches || this.unfinished.size + this.finished.size >= files)
      throw new MatchError('limit', 'The server holds as many matches as it may. Try again later.');
    this.checkShare(guest);
    const { sources, without, settings, charts, edition, position } = rules;
    const { seed: fixed } = this.offerings.find(({ name }) => name === details.game) ?? {};
    const [seed, secret] =
      fixed === undefined ? [randomInt(2 ** 32), randomBytes(32).toString('hex')] : [fixed];
    const match = { ...details, phase: 'waiting' as const, started: new Date().toISOString() };
    const saved = {
      format: 'playout',
      version: 2,
      sources,
      without,
      settings,
      charts,
      edition,
      position,
      seed,
      secret,
    } as const;
    return this.matchOf(randomBytes(8).toString('hex'), { ...saved, moves: [], match });
  }

  /** `within` has logged what goes wrong with the rules or the disk. */
  private matchOf(id: string, from: SavedMatch | MatchDetails): Match {
    return new Match(id, this.premises, from, (match, work) => void this.within(match, work).catch(() => {}));
  }

  private async watch(guest: Guest, match: Match | undefined): Promise<void> {
    this.checkFree(guest);
    const last = guest.match;
    await this.within(match, (found) => found.watch(guest));
    if (last) await this.within(last, () => last.exit(guest, true));
  }

  private async join(guest: Guest, match: Match | undefined, side?: string): Promise<void> {
    if (!match) throw noSuchMatch();
    if (guest.match !== match) this.checkFree(guest);
    if (!match.seatOf(guest)) this.checkShare(guest);
    // Both are counted from now, so that many requests at once cannot pass a limit together.
    this.file(match);
    this.arriving.add(guest);
    const last = guest.match;
    await this.within(match, () => match.enter(guest, side)).finally(() => this.arriving.delete(guest));
    if (last && last !== match) await this.within(last, () => last.exit(guest, true));
  }

  private checkFree({ match }: Guest): void {
    if (match && match.phase !== 'over')
      throw new MatchError('not-now', 'Leave the game that you are in first.');
  }

  private checkShare(guest: Guest): void {
    const { matchesPerPlayer } = this.premises.limits;
    const seated = [...this.unfinished.values()].filter((match) => match.seatOf(guest));
    const arriving = [...this.arriving].filter(({ holder }) => holder === guest.holder);
    if (seated.length + arriving.length >= matchesPerPlayer)
      throw new MatchError(
        'limit',
        `You have ${matchesPerPlayer} unfinished games. Finish or resign one first.`,
      );
  }

  /** Does some work in its turn, and afterwards files the match by what has become of it. */
  private async within<Result>(
    match: Match | undefined,
    work: (match: Match) => Promise<Result> | Result,
  ): Promise<Result> {
    if (!match) throw noSuchMatch();
    const { phase, isEmpty } = match;
    const people = peopleIn(match.details.seats).length;
    let isLost = false;
    try {
      return await match.inOrder(() => work(match));
    } catch (error) {
      if (!(error instanceof MatchError) || error.cause !== undefined) this.premises.log(match.id, error);
      isLost = match.record.isNew || (error instanceof MatchError && error.code === 'damaged');
      throw error;
    } finally {
      this.file(match, isLost);
      const hasChanged = match.phase !== phase || peopleIn(match.details.seats).length !== people;
      if (isLost || phase !== 'playing' || hasChanged || isEmpty) this.announceSoon();
    }
  }

  private file(match: Match, isLost = false): void {
    const shelf =
      isLost || match.phase === 'cancelled'
        ? undefined
        : match.phase === 'over'
          ? this.finished
          : this.unfinished;
    for (const other of [this.unfinished, this.finished]) if (other !== shelf) other.delete(match.id);
    shelf?.set(match.id, match);
    if (isLost && !match.record.isNew) this.setAside.set(match.id, match);
    else this.setAside.delete(match.id);
  }

  private announceSoon(): void {
    if (this.isAnnouncing) return;
    this.isAnnouncing = true;
    setTimeout(() => {
      this.isAnnouncing = false;
      this.showLobby([...this.guests.keys()]);
    }, LOBBY_PAUSE_MS);
  }

  /** Tells the lobby to those who are in it, if it has changed. */
  private showLobby(guests: Guest[]): void {
    const idle = guests.filter(({ match }) => !match);
    if (idle.length === 0) return;
    const lobbyOf = lobbies(this.unfinished.values(), this.premises.limits.listed);
    for (const guest of idle) {
      const json = JSON.stringify({ type: 'lobby', ...lobbyOf(guest.holder) });
      if (json !== this.guests.get(guest)) guest.tell(json);
      this.guests.set(guest, json);
    }
  }
}
