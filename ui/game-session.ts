import { RealTime, type Game, type Outcome, type Refusal, type TraceEntry } from '../index.ts';
import type { Leaflet } from '../internal.ts';
import { forecast, type Attempts, type Forecast } from '../protocols/forecast.ts';
import { isTimePassing } from '../protocols/lines.ts';
import { packMoves } from '../protocols/offers.ts';
import type { Command, Entry, Explained, Resumed, Scene, Session, Snapshot } from '../protocols/session.ts';
import { whyNot } from '../protocols/why-not.ts';
import { ScoreSheet, stepsIn } from './score-sheet.ts';
import { Seating } from './seating.ts';
import { seenFrom, seenVariations } from './secret-scene.ts';
import { commonLength, variationsAfter, wholeLine } from './variations.ts';
import { offersOn } from '../protocols/table-offers.ts';

/** A game in this thread, as a session. It follows changes made to the game from outside, and keeps its time. */
export class GameSession implements Session {
  game!: Game;
  snapshot!: Snapshot;
  private readonly listeners = new Set<() => void>();
  private sheet!: ScoreSheet;
  private seating!: Seating;
  private time!: RealTime;
  private isClockRunning = true;
  private isBusy = false;
  private tree!: Pick<Snapshot, 'history' | 'variations'>;
  /** Set while an earlier position is looked at. A game that has been shown whole is not hidden again for that. */
  private browsing: { isSecret: boolean } | undefined;
  private unsubscribe: (() => void) | undefined;

  /** `bots` are the players whose moves will come as `play-bot`. `resumed` holds what else has been played in this game. */
  constructor(game: Game, bots: string[] = [], resumed?: Resumed) {
    this.follow(game, bots, resumed);
  }

  get scene(): Scene {
    return this.snapshot.seen ?? this.snapshot;
  }

  send(command: Command): Promise<Refusal | null> {
    return Promise.resolve(this.perform(command));
  }

  /** Listeners hear of a command once, however many changes it makes. */
  perform(command: Command): Refusal | null {
    if ((command.type === 'play' || command.type === 'play-bot') && !this.browsing) this.time.catchUp();
    this.isBusy = true;
    let outcome;
    try {
      outcome = this.apply(command);
    } finally {
      this.isBusy = false;
    }
    const { type } = command;
    if (outcome?.ok === false && type !== 'browse' && type !== 'redo') return outcome.refusal;
    if (type !== 'browse' && type !== 'look' && (type !== 'play-bot' || outcome)) this.browsing = undefined;
    this.refresh(outcome?.ok ? outcome.trace : []);
    return outcome?.ok === false ? outcome.refusal : null;
  }

  whyNot(squares: string[]): Promise<Explained | null> {
    return Promise.resolve(this.isSecret ? null : whyNot(this.game, squares));
  }

  forecast(attempts: Attempts): Promise<Forecast | undefined> {
    const { view, moves, seat = view.turn } = this.scene;
    return Promise.resolve(seat === null ? undefined : forecast(this.game, seat, moves, attempts));
  }

  async leaflet(): Promise<Leaflet> {
    return (await import('./leaflet-source.ts')).leafletOf(this.game);
  }

  seatBots(players: string[]): void {
    this.seating = new Seating(this.game, players);
    this.refresh([]);
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  runClock(isRunning: boolean): void {
    this.isClockRunning = isRunning;
    if (isRunning && !this.browsing) this.time.schedule();
    else this.time.stop();
  }

  close(): void {
    this.unsubscribe?.();
    this.time.stop();
  }

  private apply(command: Command): Outcome | undefined {
    const { game, seating } = this;
    switch (command.type) {
      case 'play':
        return seating.refuse(command.input) ?? game.play(command.input);
      case 'play-bot':
        return seating.isBotsTurn && !this.browsing && stepsIn(this.snapshot) === command.after
          ? game.play(command.input)
          : undefined;
      case 'replay':
        return game.replay(command);
      case 'go-back':
        this.goBack(command.length);
        break;
      case 'undo':
        this.goBack(seating.undoPoint ?? game.history.length);
        break;
      case 'redo':
        return this.redo();
      case 'browse':
        return this.browse(command.length, command.variation);
      case 'look':
        seating.look(command.player);
        break;
      case 'restart':
        this.close();
        this.follow(game.again(), seating.bots);
    }
    return undefined;
  }

  private goBack(length: number): void {
    const { game } = this;
    while ((game.pending.length > 0 || game.history.length > length) && game.undo());
  }

  private get isSecret(): boolean {
    return this.seating.isSecret && this.browsing?.isSecret !== false;
  }

  private get ahead(): Entry[] {
    const { history, variations } = this.tree;
    return variations.find(({ from }) => from === history.length)?.moves ?? [];
  }

  /** The game's own Redo knows nothing of a reload or an edit. After an edit, a move may be refused. */
  private redo(): Outcome | undefined {
    const { game, seating } = this;
    const ahead = game.pending.length > 0 ? [] : this.ahead;
    for (let step = 0; game.canRedo || step < ahead.length; step++) {
      const outcome = game.redo() ? undefined : game.replay(ahead[step]);
      if (outcome?.ok === false) return outcome;
      if (!game.history.slice(-1).some(isTimePassing) && !seating.isWaitingForBot) break;
    }
    return undefined;
  }

  private browse(length: number, index: number | undefined): Outcome | undefined {
    const { history, variations } = this.tree;
    const variation = index === undefined ? undefined : variations[index];
    const line = variation ? wholeLine(history, variation) : [...history, ...this.ahead];
    this.browsing ??= { isSecret: this.seating.isSecret };
    if (variation) {
      // It becomes the way ahead, of which the history is then a part.
      const fork = history.slice(0, variation.from);
      const others = variationsAfter({ history, variations: variations.toSpliced(index ?? 0, 1) }, fork);
      this.tree = { history: fork, variations: [variation, ...others] };
    }
    this.goBack(Math.min(length, commonLength(history, line)));
    for (const move of line.slice(this.game.history.length, length)) {
      const outcome = this.game.replay(move);
      if (!outcome.ok) return outcome;
    }
    return undefined;
  }

  private follow(
    game: Game,
    bots: string[],
    { moves = [], variations = [], isBrowsing }: Partial<Resumed> = {},
  ): void {
    this.game = game;
    this.seating = new Seating(game, bots);
    this.browsing = isBrowsing ? { isSecret: true } : undefined;
    // Moves that an edit has cut off are offered back in their own way, so only the variations are taken up.
    const history = moves.slice(0, game.history.length);
    this.tree = {
      history,
      variations: variations.map((each) => {
        const from = Math.min(each.from, history.length);
        return { from, moves: wholeLine(moves, each).slice(from) };
      }),
    };
    this.sheet = new ScoreSheet(game);
    this.time = new RealTime(game, (outcome) => {
      if (!outcome.ok) this.publish({ ...this.snapshot, trace: [], stalled: outcome.refusal });
    });
    this.unsubscribe = game.subscribe(() => {
      const isLonger = game.history.length > this.snapshot.history.length;
      if (this.isBusy) return;
      this.browsing = undefined;
      this.refresh(game.history.slice(-1).flatMap(({ trace }) => (isLonger ? trace : [])));
    });
    this.refresh([]);
  }

  private refresh(trace: TraceEntry[]): void {
    const { game, seating } = this;
    const history = this.sheet.entries();
    const variations = variationsAfter(this.tree, history);
    this.tree = { history, variations };
    if (this.ahead.length === 0) this.browsing = undefined;
    const isBrowsing = this.browsing !== undefined;
    if (!isBrowsing) seating.follow();
    const { model, objects, state, pending, seed, clock, nextDeadline } = game;
    const { isBotsTurn } = seating;
    const { seat, lookers } =
      seating.isSecret && !this.isSecret ? { seat: undefined, lookers: undefined } : seating;
    const canRedo = game.canRedo || (this.ahead.length > 0 && pending.length === 0);
    const common = {
      model,
      seat,
      lookers,
      canUndo: seating.undoPoint !== undefined,
      canRedo,
      clock,
      isBrowsing,
    };
    const seen = this.isSecret
      ? { ...common, ...seenFrom(game, seat ?? null), variations: seenVariations(variations, seat ?? null) }
      : undefined;
    const view = game.view();
    this.publish({
      ...common,
      view,
      moves: seen || isBotsTurn ? [] : offersOn(game, view, game.moves()),
      actions: packMoves(game.actions()).filter(({ sender }) => !seating.isBot(sender)),
      history,
      variations,
      botToMove: isBotsTurn && !isBrowsing ? seating.mover : null,
      objects,
      state,
      pending,
      seed,
      nextDeadline,
      trace,
      seen,
    });
    this.runClock(this.isClockRunning);
  }

  private publish(snapshot: Snapshot): void {
    this.snapshot = snapshot;
    for (const listener of this.listeners) listener();
  }
}
