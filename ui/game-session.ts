import {
  RealTime,
  type EventInput,
  type Game,
  type GameEvent,
  type Outcome,
  type Refusal,
  type TraceEntry,
} from '../index.ts';
import type { Command, Entry, Explained, Session, Snapshot } from '../protocols/session.ts';
import { firstEvents, startingWith } from './picking.ts';
import { isTimePassing, ScoreSheet } from './score-sheet.ts';

/** A game in this thread, as a session. It follows changes made to the game from outside, and keeps its time. */
export class GameSession implements Session {
  game!: Game;
  snapshot!: Snapshot;
  private readonly listeners = new Set<() => void>();
  private sheet!: ScoreSheet;
  private time!: RealTime;
  private isClockRunning = true;
  private isBusy = false;
  private unsubscribe: (() => void) | undefined;

  constructor(game: Game) {
    this.follow(game);
  }

  send(command: Command): Promise<Refusal | null> {
    return Promise.resolve(this.perform(command));
  }

  /** Listeners hear of a command once, however many changes it makes. */
  perform(command: Command): Refusal | null {
    if (command.type === 'play') this.time.catchUp();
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

  /** Of all that the clicks could have meant, a move that was offered and then refused says most. */
  whyNot(squares: string[]): Promise<Explained | null> {
    const events = firstEvents(this.snapshot.moves);
    const nearFirst = [...startingWith(events, squares.slice(0, -1)), ...events];
    const alike = [...new Map(nearFirst.map((event) => [event.verb, event])).values()];
    const attempts = [...alike.flatMap((event) => movedTo(event, squares)), ...this.game.eventsOn(squares)];
    const distinct = new Map(
      attempts.map((attempt) => [JSON.stringify([attempt.verb, attempt.args]), attempt]),
    );
    const found = [...distinct.values()].flatMap((input) => {
      const refusal = this.game.explain(input);
      return refusal ? [{ input, refusal }] : [];
    });
    return Promise.resolve(
      found.find(({ refusal }) => refusal.kind !== 'not-offered') ?? found.at(0) ?? null,
    );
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
    const { game } = this;
    const isAfterTime = (): boolean => game.history.slice(-1).some(isTimePassing);
    if (command.type === 'play') return game.play(command.input);
    if (command.type === 'replay') return game.replay(command);
    if (command.type === 'go-back') {
      while ((game.pending.length > 0 || game.history.length > command.length) && game.undo());
    } else if (command.type === 'undo') {
      while (game.pending.length === 0 && isAfterTime()) game.undo();
      game.undo();
    } else if (command.type === 'redo') {
      while (game.redo() && isAfterTime());
    } else {
      this.close();
      this.follow(game.again());
    }
    return undefined;
  }

  private follow(game: Game): void {
    this.game = game;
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
    const { game } = this;
    const { model, objects, state, pending, canRedo, seed, clock, nextDeadline } = game;
    const history: Entry[] = this.sheet.entries();
    const [view, moves, actions] = [game.view(), game.moves(), game.actions()];
    this.publish({
      model,
      objects,
      view,
      state,
      moves,
      actions,
      pending,
      history,
      canRedo,
      seed,
      clock,
      nextDeadline,
      trace,
    });
    if (this.isClockRunning) this.time.schedule();
  }

  private publish(snapshot: Snapshot): void {
    this.snapshot = snapshot;
    for (const listener of this.listeners) listener();
  }
}

/** An event like this one, on other Squares. */
function movedTo({ verb, property, sender, args, squares }: GameEvent, others: string[]): EventInput[] {
  const roles = Object.keys(args).filter((role) => squares.includes(String(args[role])));
  if (roles.length !== others.length) return [];
  const changed = Object.fromEntries(roles.map((role, index) => [role, others[index]]));
  return [{ verb, property, sender, args: { ...args, ...changed } }];
}
