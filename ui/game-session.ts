import { RealTime, type Game, type Outcome, type Refusal, type TraceEntry } from '../index.ts';
import { packMoves } from '../protocols/offers.ts';
import type { Command, Explained, Scene, Session, Snapshot } from '../protocols/session.ts';
import { whyNot } from '../protocols/why-not.ts';
import { isTimePassing, ScoreSheet, stepsIn } from './score-sheet.ts';
import { Seating } from './seating.ts';
import { seenFrom } from './secret-scene.ts';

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
  private unsubscribe: (() => void) | undefined;

  /** `bots` are the players whose moves will come as `play-bot`. */
  constructor(game: Game, bots: string[] = []) {
    this.follow(game, bots);
  }

  get scene(): Scene {
    return this.snapshot.seen ?? this.snapshot;
  }

  send(command: Command): Promise<Refusal | null> {
    return Promise.resolve(this.perform(command));
  }

  /** Listeners hear of a command once, however many changes it makes. */
  perform(command: Command): Refusal | null {
    if (command.type === 'play' || command.type === 'play-bot') this.time.catchUp();
    this.isBusy = true;
    let outcome;
    try {
      outcome = this.apply(command);
    } finally {
      this.isBusy = false;
    }
    if (outcome?.ok === false) return outcome.refusal;
    this.refresh(outcome?.trace ?? []);
    return null;
  }

  whyNot(squares: string[]): Promise<Explained | null> {
    return Promise.resolve(this.seating.isSecret ? null : whyNot(this.game, squares));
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
    if (isRunning) this.time.schedule();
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
        return seating.isBotsTurn && stepsIn(this.snapshot) === command.after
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
        while (game.redo() && (game.history.slice(-1).some(isTimePassing) || seating.isWaitingForBot));
        break;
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

  private follow(game: Game, bots: string[]): void {
    this.game = game;
    this.seating = new Seating(game, bots);
    this.sheet = new ScoreSheet(game);
    this.time = new RealTime(game, (outcome) => {
      if (!outcome.ok) this.publish({ ...this.snapshot, trace: [], stalled: outcome.refusal });
    });
    this.unsubscribe = game.subscribe(() => {
      const isLonger = game.history.length > this.snapshot.history.length;
      if (!this.isBusy) this.refresh(game.history.slice(-1).flatMap(({ trace }) => (isLonger ? trace : [])));
    });
    this.refresh([]);
  }

  private refresh(trace: TraceEntry[]): void {
    const { game, seating } = this;
    seating.follow();
    const { model, objects, state, pending, canRedo, seed, clock, nextDeadline } = game;
    const { seat, lookers, isBotsTurn } = seating;
    const common = { model, seat, lookers, canUndo: seating.undoPoint !== undefined, canRedo, clock };
    const seen = seating.isSecret ? { ...common, ...seenFrom(game, seat ?? null) } : undefined;
    this.publish({
      ...common,
      view: game.view(),
      moves: seen || isBotsTurn ? [] : packMoves(game.moves()),
      actions: packMoves(game.actions()).filter(({ sender }) => !seating.isBot(sender)),
      history: this.sheet.entries(),
      botToMove: isBotsTurn ? seating.mover : null,
      objects,
      state,
      pending,
      seed,
      nextDeadline,
      trace,
      seen,
    });
    if (this.isClockRunning) this.time.schedule();
  }

  private publish(snapshot: Snapshot): void {
    this.snapshot = snapshot;
    for (const listener of this.listeners) listener();
  }
}
