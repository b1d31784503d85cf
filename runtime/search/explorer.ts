import { GAME, OVER, PIECE_KIND, PIECE_OWNER, WINNER } from '../../charts/model/model.ts';
import { Draws, seedState } from '../machine/chance.ts';
import type { Move } from '../game/events.ts';
import { CHANCE_STATE, POOL_TOP } from '../forms/layout.ts';
import type { Machine } from '../machine.ts';
import { FIRST_ARGUMENT, NO_PARENT, OUTCOME, PARENT } from '../machine/move-list.ts';
import { COMMITTED } from '../machine/scheduler.ts';
import type { Table } from '../game/table.ts';
import { Winners } from './winners.ts';

/**
 * A game lent for search, by `game.explore`. Moves are played with no trace and no history, oldest copy first.
 * Players are numbered from 1 as in the model, and Squares from 0, row by row from the bottom left.
 */
export class Explorer {
  /** By chart of the program: 1 once it has offered, done or refused something. Clear it with `fill(0)`. */
  readonly fired: Uint8Array;
  /** The last Square that the last move played here named, or -1. */
  lastSquare = -1;
  private readonly table: Table;
  private readonly machine: Machine;
  private readonly won: Winners;
  private readonly firstSquare: number;
  /** By signature: the slots that hold Squares. */
  private readonly squareSlots: number[][];
  private readonly lastSlots: Int32Array;
  /** The entries of the listed moves, and for each list where it starts among them and among all entries. */
  private readonly listed: number[] = [];
  private readonly frames: number[] = [];
  private first = 0;
  private readonly draws = new Draws();

  constructor(table: Table) {
    const { layout, prepared, support } = table.machine;
    table.machine.moves.warmUp();
    this.table = table;
    this.machine = table.machine;
    this.fired = support.fired.fill(0);
    this.won = new Winners(table.machine);
    this.firstSquare = layout.board?.first ?? 0;
    this.squareSlots = prepared.signatures.all.map(({ slots }) =>
      slots.flatMap(({ type }, slot) => (type === layout.board?.class ? [slot] : [])),
    );
    this.lastSlots = Int32Array.from(this.squareSlots, (slots) => slots.at(-1) ?? -1);
  }

  /** The player who is to decide, or 0 in a program with no players. */
  get turn(): number {
    return this.machine.decider;
  }

  get isOver(): boolean {
    return this.machine.isOver && !this.machine.pauses.current;
  }

  /** One of the winners. 0 for a draw, for a win that all share, or while the game is on. */
  get winner(): number {
    return this.won.one;
  }

  /** All who have won, with the bit `1 << player` for each. */
  get winners(): number {
    return this.won.all;
  }

  /** A place for `rollback` to come back to. */
  mark(): number {
    return this.machine.store.top;
  }

  rollback(mark: number): void {
    this.machine.store.rollback(mark);
  }

  /** As `mark` and `rollback`, for a place that is come back to from the ends of many games. */
  rewinder(): () => void {
    const { store } = this.machine;
    return store.rewinder(store.cells[POOL_TOP]);
  }

  /** Fixes the draws of `random` and `playRandom`, which no rollback takes back. */
  seed(seed: number): void {
    this.draws.state = seedState(seed);
  }

  /** A whole number from 0 up to, but not including, `count`. */
  random(count: number): number {
    return this.draws.below(count);
  }

  /** Gives the rules' own chance a new course, until a rollback past here. */
  reseedChance(): void {
    this.machine.store.set(CHANCE_STATE, seedState(this.random(2 ** 32)));
  }

  /** The index in the model's pieces of what stands on a Square, or -1. */
  kindOn(square: number): number {
    const { layout } = this.machine;
    const kind = this.machine.read(PIECE_KIND, square + this.firstSquare);
    return kind === 0 ? -1 : kind - layout.model.players.length - 1;
  }

  /** The player who owns what stands on a Square, or 0. */
  ownerOn(square: number): number {
    return this.machine.read(PIECE_OWNER, square + this.firstSquare);
  }

  /** Takes back the result and nothing else, so that play can go on past it. */
  goOn(): void {
    for (const id of [OVER, WINNER]) this.machine.write(id, this.machine.layout.idOf(GAME), 0);
  }

  /**
   * Lists the legal moves, and gives their number: all, or those whose first event names `square` last.
   * Lists nest: `unlist` goes back to the one before.
   */
  list(square?: number): number {
    const { machine, listed } = this;
    const { list } = machine;
    const from = list.top;
    this.frames.push(this.first, from);
    this.first = listed.length;
    machine.moves.listAll(square === undefined ? undefined : square < 0 ? 0 : square + this.firstSquare);
    for (let at = from; at < list.top; at += list.stride)
      if (
        list.events[at + OUTCOME] === COMMITTED &&
        (square === undefined || this.squareOf(this.firstOf(at), -1) === square)
      )
        listed.push(at);
    return listed.length - this.first;
  }

  unlist(): void {
    this.listed.length = this.first;
    this.machine.list.top = this.frames.pop() ?? 0;
    this.first = this.frames.pop() ?? 0;
  }

  /** Plays a move of the latest list, from the state in which that was made. False means that the rules failed. */
  play(index: number): boolean {
    const at = this.listed[this.first + index];
    this.noteSquare(at);
    return this.machine.moves.play(at) === COMMITTED;
  }

  /** Plays one of the legal moves, each as likely as any other. False means that there is none. */
  playRandom(): boolean {
    const { list, moves } = this.machine;
    const from = list.top;
    const at = moves.playRandom(this.draws);
    if (at >= 0) this.noteSquare(at);
    list.top = from;
    return at >= 0;
  }

  /** Plays so until the game is over or stuck, or for `most` moves, and gives how many it has played. It keeps no `lastSquare`. */
  playOut(most: number): number {
    return this.machine.moves.playOut(this.draws, most);
  }

  /** A move of the latest list, as `game.play` takes it. */
  move(index: number): Move {
    return this.table.moveAt(this.listed[this.first + index]);
  }

  /** A number that is the same for the same move in any position, and almost never for two different ones. */
  key(index: number): number {
    return this.machine.list.key(this.entry(index));
  }

  /** Where the machine keeps a move of the latest list, for the library's own searches. */
  entry(index: number): number {
    return this.listed[this.first + index];
  }

  /** The `nth` Square that the first event of a listed move names, or -1. A negative `nth` counts from the end. */
  square(index: number, nth: number): number {
    return this.squareOf(this.firstOf(this.listed[this.first + index]), nth);
  }

  /** Compiles a question in the program's words, to be asked of any state here. */
  question(text: string): () => boolean {
    const holds = this.table.engine.question(text);
    return () => holds(this.machine.turn);
  }

  /** `squareOf` for the last Square, by one flat table, since every random move pays for it. */
  private noteSquare(at: number): void {
    const { events } = this.machine.list;
    const slot = this.lastSlots[events[at] | 0];
    this.lastSquare = slot < 0 ? -1 : (events[at + FIRST_ARGUMENT + slot] | 0) - this.firstSquare;
  }

  private firstOf(last: number): number {
    return this.machine.list.events[last + PARENT] === NO_PARENT ? last : this.table.unplayed(last)[0];
  }

  private squareOf(at: number, nth: number): number {
    const { list } = this.machine;
    const slots = this.squareSlots[list.events[at] | 0];
    const slot = nth < 0 ? slots.length + nth : nth;
    if (slot < 0 || slot >= slots.length) return -1;
    return (list.events[at + FIRST_ARGUMENT + slots[slot]] | 0) - this.firstSquare;
  }
}
