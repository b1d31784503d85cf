import type { Fact, Model, Value } from '../../charts/model/model.ts';
import { nameKey } from '../../charts/model/names.ts';
import { CLOCK } from '../forms/layout.ts';
import { PlayoutError } from '../machine/playout-error.ts';
import { Explorer } from '../search/explorer.ts';
import { liveCopies, squaresWhere, superstepOf, type LiveCopy, type Superstep } from '../view/inspection.ts';
import { Perspective } from '../view/perspective.ts';
import type { View } from '../view/view.ts';
import { eventsOn, isRefusal } from './admission.ts';
import { amendmentOf } from './amendment.ts';
import type { Engine } from './engine.ts';
import {
  ELAPSE,
  type Choice,
  type EventInput,
  type GameEvent,
  type Move,
  type Outcome,
  type Played,
  type Refusal,
  type Result,
  type TraceEntry,
} from './events.ts';
import { inputsOf, meantFor, type PlayInput } from './inputs.ts';
import { positionText, setPosition, type Notation } from './notation.ts';
import { writePosition } from './position-text.ts';
import type { SavedGame, SavedMove, SavedRules } from './saved-game.ts';
import { paint } from './set-up.ts';
import type { Strategy } from './strategies.ts';
import { Table } from './table.ts';
import { Timeline, type Entry, type Manner } from './timeline.ts';

export interface StartOptions {
  /** In the game's notation, or in the general form. A bad one throws a `PlayoutError`. */
  position?: string;
  /** Fixes chance and the random strategy. Without one, a seed is drawn. */
  seed?: number;
  /** 64 hexadecimal digits. With them, chance is drawn through a cipher, so that no player can work out what is to come. */
  secret?: string;
  strategy?: Strategy;
  /** The system's first choices in the rules for the start, as a trace or a save gives them. */
  opening?: readonly number[];
  /** False for a game that is only rehearsed: the host methods that write nothing are then never run. */
  drivesDevices?: boolean;
  /** False to take the position as not over, whatever the rules would make of it. */
  judges?: boolean;
}

/** A game as one player may know it. `state` is worked out when it is read, so read it before the game goes on. */
export interface SeenGame {
  view: View;
  readonly state: Record<string, Record<string, Value>>;
  /** Out of turn, only those that are offered "in or out of turn". */
  moves: Move[];
  actions: Move[];
  pending: GameEvent[];
  /** A move that the player did not see is one event with the verb `UNSEEN`. */
  history: readonly Played[];
}

const DEEPEST_PERFT = 1000;

/** A running program. Its state changes only by whole transactions, so a refusal leaves no trace. */
export class Game {
  readonly model: Model;
  readonly seed: number;
  /** The position that the game was started from, if it was given one. */
  readonly startPosition: string | undefined;
  /** What the rules did at the start. */
  readonly startTrace: TraceEntry[];
  /** See `StartOptions`. */
  drivesDevices: boolean;
  private readonly secret: string | undefined;
  private readonly judges: boolean;
  private readonly table: Table;
  private readonly notation: Notation<Game> | undefined;
  private readonly rules: () => SavedRules;
  private readonly timeline: Timeline;
  private readonly listeners = new Set<() => void>();

  /** Use `program.start`. */
  constructor(
    engine: Engine,
    notation: Notation<Game> | undefined,
    rules: () => SavedRules,
    options: StartOptions,
  ) {
    const { position, strategy = 'oldest', seed = Math.floor(Math.random() * 2 ** 32) } = options;
    const table = (this.table = new Table(engine, strategy, options.secret));
    this.timeline = new Timeline(table);
    this.model = engine.machine.layout.model;
    this.notation = notation;
    this.rules = rules;
    this.seed = seed;
    this.secret = options.secret;
    this.startPosition = position;
    this.drivesDevices = options.drivesDevices ?? true;
    this.judges = options.judges ?? true;
    table.use(() => table.begin(seed, this.drivesDevices, options.opening));
    if (position !== undefined && table.use(() => setPosition(table, notation, position, this.judges)))
      notation?.checkPosition?.(this);
    this.startTrace = table.use(() => table.entriesOf(table.startNotes));
  }

  /** The player who is to decide: in the middle of a move, whoever owes the next event. Null in a program with no players. */
  get turn(): string | null {
    const { machine, objects } = this.table;
    return this.table.use(() => (machine.turn === 0 ? null : objects.name(machine.decider)));
  }

  /** See `StartOptions`. It is empty if they were the default. */
  get opening(): number[] {
    return this.table.opening;
  }

  get result(): Result | null {
    return this.table.use(() => this.table.result());
  }

  /** In the game's notation if it has one, followed by whatever that has no place for; else in the general form. */
  get position(): string {
    const { table, notation } = this;
    const notated = notation?.writePosition?.(this);
    return table.use(() => positionText(table, notation, notated));
  }

  /** Every property of every object. */
  get state(): Record<string, Record<string, Value>> {
    return this.table.use(() => this.table.state());
  }

  /** The objects of each class, with those that events have named. */
  get objects(): Record<string, string[]> {
    const { objects } = this.table;
    const names = (className: string): string[] =>
      objects.members(objects.layout.extent(className)).map((id) => objects.name(id));
    return this.table.use(() =>
      Object.fromEntries(this.model.classes.map(({ name }) => [name, names(name)])),
    );
  }

  /** The copies that are waiting for an event or for the clock, oldest first. */
  get copies(): LiveCopy[] {
    return this.table.use(() => liveCopies(this.table));
  }

  /** Every complete transaction, oldest first. */
  get history(): readonly Played[] {
    return this.timeline.played;
  }

  /** The events of the move that is waiting for the player to go on. */
  get pending(): GameEvent[] {
    return this.timeline.begun?.events ?? [];
  }

  /** What the interactive strategy is waiting to have chosen. */
  get choices(): Choice[] {
    return this.timeline.choices;
  }

  get canUndo(): boolean {
    return this.timeline.canUndo;
  }

  get canRedo(): boolean {
    return this.timeline.canRedo;
  }

  /** The `moves` of a save, without the cost of its rules. */
  get savedMoves(): SavedMove[] {
    return this.timeline.saved;
  }

  /** For `replay`: the moves that `redo` would play, in order, and a transaction that waits for a player or a choice. */
  get beyondHistory(): { undone: SavedMove[]; unfinished: SavedMove[] } {
    return this.timeline.beyond;
  }

  /** Seconds since the start, on the program's own clock. */
  get clock(): number {
    return this.table.use(() => this.table.machine.store.numbers[CLOCK / 2] / 1000);
  }

  /** Seconds until a rule is next due to act, or null. A page lets that much pass in real time. */
  get nextDeadline(): number | null {
    const { machine } = this.table;
    const wait = this.table.use(
      () => (machine.transactions.nextDeadline() - machine.store.numbers[CLOCK / 2]) / 1000,
    );
    return Number.isFinite(wait) ? wait : null;
  }

  /** One property. A piece is its Square's `kind` and `owner`. Throws a `PlayoutError` for an unknown name. */
  get(object: string, property: string): Value {
    return this.table.use(() => this.table.objects.get(object, property));
  }

  /** Asks in the program's own words: `holds('the player is in check')`. Throws a `PlayoutError` if it cannot be read. */
  holds(question: string): boolean {
    const test = this.table.engine.question(question);
    return this.table.aside(() => test(this.table.machine.turn));
  }

  /** The same for a value: `value("Black's score")`. */
  value(phrase: string): Value {
    const { engine, objects, machine } = this.table;
    const { evaluate, type } = engine.phrase(phrase);
    return this.table.aside(() => objects.decode(evaluate(machine.turn), type));
  }

  /** Lends the game for a fast search, and takes back whatever that plays. */
  explore<Found>(search: (explorer: Explorer) => Found): Found {
    if (this.choices.length > 0) throw new PlayoutError("Choose the system's next message first.");
    return this.table.aside(() => search(new Explorer(this.table)));
  }

  /**
   * The legal moves of whoever is to decide, or of the player named. Each goes as far as another player's decision, or
   * one that follows a draw of chance. While a move is `pending`, they are the ways to go on with it.
   */
  moves(player?: string): Move[] {
    const { table } = this;
    if (this.choices.length > 0) return [];
    const id = player === undefined ? undefined : this.idOf(player);
    return table.use(() => {
      if (id === undefined || id === table.machine.decider) return table.legal();
      return this.timeline.isAtRest ? table.legal(() => table.machine.code.movesOutOfTurn(id)) : [];
    });
  }

  /** What a player, or any player, may do "at any time". */
  actions(player?: string): Move[] {
    const { layout, code } = this.table.machine;
    const players = (player === undefined ? this.model.players : [player]).map((name) => layout.idOf(name));
    const propose = (): void =>
      (this.model.players.length > 0 ? players : [0]).forEach((id) => code.actions(id));
    return this.timeline.isAtRest ? this.table.use(() => this.table.legal(propose)) : [];
  }

  play(input: PlayInput): Outcome {
    return this.change(() => this.advance(input, { isLive: this.drivesDevices }));
  }

  /** As `play`, for input from one player. It refuses time, another player's events, and more than one listed move. */
  playAs(player: string, input: PlayInput): Outcome {
    const by = { player: this.model.players[this.idOf(player) - 1], from: this.pending.length };
    return this.change(() => this.advance(input, { isLive: this.drivesDevices, by }));
  }

  /** Lets time pass. In the middle of a move it passes before that, which then goes on if it still can. */
  elapse(seconds: number): Outcome {
    return this.play({ verb: ELAPSE, args: { seconds } });
  }

  /** Sets properties as a record does, outside the rules: `over` and `winner` too. It is saved, and can be undone. */
  amend(facts: Fact[]): Outcome {
    return this.replay({ events: [amendmentOf(facts)], choices: [] });
  }

  /** Answers the interactive strategy with an index into `choices`. */
  choose(index: number): Outcome {
    if (!this.choices[index]) throw new RangeError(`There is no choice ${index}.`);
    return this.change(() => this.timeline.choose(index, { isLive: this.drivesDevices }));
  }

  /** Why `play` would refuse this, or null if it would not. Nothing changes. */
  explain(input: PlayInput): Refusal | null {
    return this.tryOut(input, () => null);
  }

  /** What `look` sees once this is played, or nothing if it is refused. Nothing changes, and no listener is told. */
  preview<Seen>(input: PlayInput, look: () => Seen): Seen | undefined {
    const found = this.tryOut(input, () => ({ seen: look() }));
    return 'seen' in found ? found.seen : undefined;
  }

  /** Runs an event step by step, with these first `choices` among enabled messages, and takes it back. Steps are kept from `from` on. */
  inspect(input: PlayInput, choices: readonly number[] = [], from = 0): Superstep {
    const { table, timeline } = this;
    return table.use(() => {
      const inputs = this.inputsOf(input);
      return superstepOf(table, timeline.played, from, (watcher) =>
        isRefusal(inputs) ? inputs : timeline.watch(inputs, choices, watcher),
      );
    });
  }

  /** The Squares where a definition, or one sentence of it, holds now: in its first slot, and in its others. */
  where(definitionId: string, caseIndex?: number): { subjects: string[]; others: string[] } {
    return this.table.aside(() => squaresWhere(this.table, definitionId, caseIndex));
  }

  /** The present position with some properties changed, in the general form. A bad fact throws a `PlayoutError`. */
  positionWith(facts: Fact[]): string {
    return this.table.aside(() => {
      paint(this.table.machine, this.table.objects, facts);
      return writePosition(this.table.objects);
    });
  }

  /** Takes back the last move whole, or the part of one that is pending. */
  undo(): boolean {
    const entry = this.table.use(() => this.timeline.undo());
    return entry !== undefined && this.announce(entry).ok;
  }

  redo(): boolean {
    const found = this.table.use(() => this.timeline.redo({ isLive: this.drivesDevices }));
    return found !== undefined && this.announce(found).ok;
  }

  /** What a player sees and has been told. With no player, all of it. */
  view(player?: string): View {
    return this.perspective(player).view(this.startTrace, this.history, this.timeline.begun);
  }

  /** All that a player may know. In a game that hides things, nothing else should reach that player. */
  seenBy(player: string): SeenGame {
    const perspective = this.perspective(player);
    return {
      view: perspective.view(this.startTrace, this.history, this.timeline.begun),
      get state() {
        return perspective.state();
      },
      moves: this.moves(player),
      actions: this.actions(player),
      pending: perspective.knownSoFar(this.pending),
      history: perspective.known(this.history),
    };
  }

  /** A new game that agrees with all that a player sees now. What is hidden stands as at a fresh start. */
  guess(player: string, seed: number): Game {
    const { engine, strategy } = this.table;
    const fresh = new Game(engine, this.notation, this.rules, { strategy, seed, drivesDevices: false });
    const position = this.perspective(player).guess(fresh.table);
    return new Game(engine, this.notation, this.rules, { position, strategy, seed, drivesDevices: false });
  }

  /** A legal move in the game's notation, or else in English. */
  notate(move: Move): string {
    return this.notation?.writeMove?.(this, move) ?? move.text;
  }

  /** The number of sequences of exactly `depth` legal moves from here. */
  perft(depth: number): number {
    if (!Number.isInteger(depth) || depth < 0 || depth > DEEPEST_PERFT)
      throw new PlayoutError(`The depth is a whole number from 0 to ${DEEPEST_PERFT}.`);
    return this.explore(() => this.table.machine.moves.perft(depth));
  }

  save(): SavedGame {
    return {
      format: 'playout',
      version: 2,
      ...this.rules(),
      seed: this.seed,
      ...(this.secret !== undefined && { secret: this.secret }),
      ...(this.startPosition !== undefined && { position: this.startPosition }),
      ...(this.opening.length > 0 && { opening: this.opening }),
      ...(!this.judges && { judges: false }),
      moves: this.savedMoves,
    };
  }

  /** Plays a whole transaction with the choices that were made in it, as a save or `inspect` gives them. */
  replay({ events, choices, edition }: Omit<SavedMove, 'text'>): Outcome {
    return this.change(() => this.timeline.restart(events, choices, { edition, isLive: this.drivesDevices }));
  }

  /** A new game of the same program, from the same position and with the same strategy. */
  again({
    seed,
    opening,
    drivesDevices = this.drivesDevices,
  }: Pick<StartOptions, 'seed' | 'opening' | 'drivesDevices'> = {}): Game {
    const { table, startPosition: position, judges, secret } = this;
    const options = { position, strategy: table.strategy, seed, opening, secret, drivesDevices, judges };
    return new Game(table.engine, this.notation, this.rules, options);
  }

  /** This game as it started, to play its moves again without driving any device. */
  rehearsal(): Game {
    return this.again({ seed: this.seed, opening: this.opening, drivesDevices: false });
  }

  /** Each event, legal or not, that could come from outside on just these Squares: what a click might have meant. */
  eventsOn(squares: string[]): EventInput[] {
    return this.table.use(() => eventsOn(this.table.engine, this.table.objects, squares));
  }

  /** Calls `listener` after every change. Gives a function that stops it. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  private idOf(player: string): number {
    const index = this.model.players.findIndex((name) => nameKey(name) === nameKey(player));
    if (index < 0) throw new PlayoutError(`There is no player "${player}".`);
    return index + 1;
  }

  private perspective(player: string | undefined): Perspective {
    return new Perspective(this.table, player === undefined ? 0 : this.idOf(player));
  }

  private change(transact: () => Entry | Refusal): Outcome {
    const found = this.table.use(transact);
    if (!isRefusal(found) && found.status === 'played') this.timeline.forgetUndone();
    return this.announce(found);
  }

  private tryOut<Seen>(input: PlayInput, look: () => Seen): Seen | Refusal {
    const comeBack = this.timeline.bookmark();
    const found = this.table.use(() => this.advance(input, {}));
    if (isRefusal(found)) return found;
    try {
      return look();
    } finally {
      this.table.use(() => comeBack(found));
    }
  }

  private announce(found: Entry | Refusal): Outcome {
    if (isRefusal(found)) return { ok: false, refusal: found };
    for (const listener of this.listeners) listener();
    return { ok: true, status: found.status, trace: found.played.trace };
  }

  private advance(input: PlayInput, manner: Manner): Entry | Refusal {
    const { isAtRest } = this.timeline;
    const found = this.timeline.advance(() => this.inputsOf(input), manner);
    if (!isRefusal(found) || found.kind !== 'not-offered' || typeof input !== 'string' || !isAtRest)
      return found;
    const other = meantFor(this.table, () => this.notation?.readMove?.(this, input.trim()));
    return other
      ? { ...found, message: `It is ${this.turn}'s turn, not ${other}'s. ${found.message}` }
      : found;
  }

  private inputsOf(input: PlayInput): EventInput[] | Refusal {
    return inputsOf(this.table, input, (text) => this.notation?.readMove?.(this, text));
  }

  /** For running examples, whose steps are chart elements rather than text. */
  static tableOf(game: Game): Table {
    return game.table;
  }
}
