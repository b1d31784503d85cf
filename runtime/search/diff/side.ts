import { NUMBER, WORD } from '../../../charts/model/model.ts';
import { CHANCE_STATE } from '../../forms/layout.ts';
import type { Signature } from '../../forms/signatures.ts';
import type { Encoded, Move } from '../../game/events.ts';
import type { Table } from '../../game/table.ts';
import type { Machine } from '../../machine.ts';
import { seedChance, type Draws } from '../../machine/chance.ts';
import { FIRST_ARGUMENT, NO_PARENT, OUTCOME, PARENT } from '../../machine/move-list.ts';
import { COMMITTED, PAUSED, REFUSED } from '../../machine/scheduler.ts';
import type { Note } from '../../machine/support.ts';
import { KEEP } from '../../machine/transactions.ts';
import { Branches } from '../states/branches.ts';
import { Clock } from '../states/clock.ts';
import { isOpenToSender, listingsOf, type Listing } from '../states/listed-events.ts';
import { StateCodec } from '../states/state-codec.ts';
import { UnlistedEvents, type Unlisted } from '../states/unlisted-events.ts';
import type { Common } from './changes.ts';
import { Outcome } from './outcome.ts';

/** Something that can come from outside: a move, an action, a user's event, or with no events a wait. */
export interface Input {
  /** The same for the same input to any program. */
  key: number;
  /** The same for two moves of one verb and sender that end alike, such as on one Square. */
  aim: number;
  /** With those of the move that is under way. */
  events: Encoded[];
  /** Whether it is a move of the player who is to decide, or there are no players. */
  isMove: boolean;
  /** If no list holds it. It may name new objects. */
  unlisted?: Unlisted;
  milliseconds?: number;
}

/** The digest of an input that the rules fail at. */
export const FAILED = 0;
const MOST_OUTCOMES = 2000;

function shapeOf({ verb, property, slots }: Signature): string {
  return [verb, property, ...slots.flatMap(({ role, type }) => [role, type === NUMBER])].join();
}

/** One of the two programs, played with no history. Each method needs the table's game to have the machine. */
export class Side {
  table: Table;
  readonly machine: Machine;
  readonly unlisted: UnlistedEvents;
  readonly clock: Clock;
  private readonly signatures: Map<string, number>;
  private readonly codec: StateCodec;
  private readonly outcome: Outcome;
  /** All but the moves of the player whose turn it is. */
  private readonly others: Listing[];
  /** Of the last input. */
  private notes: Note[] = [];
  private isRefused = false;

  constructor(table: Table, common: Common) {
    const { machine } = table;
    machine.moves.warmUp();
    this.table = table;
    this.machine = machine;
    this.unlisted = new UnlistedEvents(table);
    this.signatures = new Map(machine.prepared.signatures.all.map((each) => [shapeOf(each), each.id]));
    this.codec = new StateCodec(machine);
    this.clock = new Clock(machine, this.codec.copies, undefined, false);
    this.outcome = new Outcome(table, common);
    this.others = listingsOf(machine).slice(machine.layout.model.players.length > 0 ? 1 : 0);
  }

  get chance(): number {
    return this.machine.store.cells[CHANCE_STATE];
  }

  get isPaused(): boolean {
    return this.machine.pauses.current !== undefined;
  }

  get digest(): number {
    return this.isRefused ? FAILED : this.outcome.digest(this.table, this.notes) || 1;
  }

  get clauses(): string[] {
    return this.isRefused ? ['the rules fail'] : this.outcome.clauses(this.table, this.notes);
  }

  /** All that a rule can read, unless a move is under way. */
  get state(): string {
    return String(this.codec.encode(undefined));
  }

  /** Milliseconds until the last rule that waits for the clock is due, or 0. */
  get longestWait(): number {
    const { copies } = this.codec;
    return this.clock.tick === 0 ? 0 : Math.max(0, ...copies.timers().map((copy) => copies.timeLeft(copy)));
  }

  /** The state is now one that no input has led to. */
  forgetInput(): void {
    [this.notes, this.isRefused] = [[], false];
  }

  /** The legal inputs, but for time. */
  inputs(): Input[] {
    const { machine } = this;
    const { store, list, layout, moves } = machine;
    const hasMoves = layout.model.players.length > 0 || this.isPaused;
    const found = hasMoves ? this.gathered(true, () => moves.listAll()) : [];
    if (machine.isOver || this.isPaused) return found;
    const [from, mark] = [list.top, store.top];
    const others = this.others.flatMap((listing) =>
      this.gathered(listing.role === 'move', () => {
        listing.list();
        store.rollback(mark);
        this.judge(from);
      }),
    );
    const unlisted = this.unlisted.events.flatMap((event) => this.beginningWith(event));
    // With no offers, the list of moves also holds those of the players who are waiting.
    const own = found.filter(({ events }) => isOpenToSender(this.table, events[0]));
    return own.concat(others, unlisted);
  }

  /** One of the legal moves, drawn without listing them all. */
  randomMove(draws: Draws): Input | undefined {
    const { store, list, moves } = this.machine;
    const [from, mark] = [list.top, store.top];
    const at = moves.playRandom(draws);
    store.rollback(mark);
    const input = at < 0 ? undefined : this.inputAt(at, true, undefined);
    list.top = from;
    return input;
  }

  /** An input of the other program, if it is legal in this one. No list need hold it. */
  twinOf({ key, events, isMove }: Input, { machine: { layout: theirs, prepared } }: Side): Input | undefined {
    const { layout, isOver } = this.machine;
    const shape = prepared.signatures.all[events[0].signature];
    const signature = this.signatures.get(shapeOf(shape));
    if (signature === undefined || isOver || this.isPaused) return undefined;
    const idOf = (id: number): number => {
      const from = theirs.extentOf(id);
      const place = from ? id - from.first - from.size : -1;
      if (!from || place < 0 || !layout.hasClass(from.of.name))
        return layout.encode(theirs.decode(id, WORD), false);
      // An object that an event has named.
      const { first, size } = layout.extent(from.of.name);
      return first + size + place;
    };
    const args = events[0].args.map((value, slot) =>
      shape.slots[slot].type === NUMBER ? value : idOf(value),
    );
    const event: Unlisted = { signature, args, role: isMove ? 'move' : 'aside', onlyAdds: false };
    return this.beginningWith(event).find((input) => input.key === key);
  }

  /** A `seed` gives chance a new course first. */
  play(input: Input, seed?: number): void {
    const { store, list, support, transactions } = this.machine;
    const from = list.top;
    if (seed !== undefined) seedChance(store, seed);
    if (this.outcome.hasMessages) support.trace = this.notes = [];
    const outcome =
      input.milliseconds === undefined
        ? this.transact(this.enter(input))
        : transactions.elapse(input.milliseconds);
    this.isRefused = outcome !== COMMITTED;
    support.trace = undefined;
    list.top = from;
  }

  /** The chance of each digest that an input can lead to, unless there are too many ways. */
  odds(input: Input): Map<number, number> | undefined {
    const { store, support } = this.machine;
    const [mark, branches, odds] = [store.top, new Branches(), new Map<number, number>()];
    for (let runs = 0; runs < MOST_OUTCOMES; runs++) {
      let chance = 1;
      support.draw = (_state, count) => {
        chance /= count;
        return branches.choose(count);
      };
      this.play(input);
      support.draw = undefined;
      const { digest } = this;
      odds.set(digest, (odds.get(digest) ?? 0) + chance);
      store.rollback(mark);
      if (!branches.next()) return odds;
    }
    return undefined;
  }

  /** An input that is no wait, in names. */
  moveOf(input: Input): Move {
    const { list } = this.machine;
    const from = list.top;
    const move = this.table.aside(() => this.table.moveAt(this.enter(input)));
    list.top = from;
    return move;
  }

  private beginningWith(event: Unlisted): Input[] {
    const from = this.machine.list.top;
    const propose = (): unknown => this.unlisted.propose(this.table, event) !== undefined && this.judge(from);
    return this.gathered(event.role === 'move', propose, event);
  }

  /** The legal ones among the entries that `enlist` adds and judges. */
  private gathered(isMove: boolean, enlist: () => unknown, unlisted?: Unlisted): Input[] {
    const { list, store } = this.machine;
    const [from, mark] = [list.top, store.top];
    const found = [];
    enlist();
    for (let at = from; at < list.top; at += list.stride)
      if (list.events[at + OUTCOME] === COMMITTED) found.push(this.inputAt(at, isMove, unlisted));
    store.rollback(mark);
    list.top = from;
    return found;
  }

  private transact(at: number): number {
    const { store, support, transactions, code, moves } = this.machine;
    if ((support.trace ?? support.draw) === undefined || this.isPaused) return moves.play(at);
    // Direct code tells nobody of its steps, but only `moves` can hold a pause.
    const mark = store.top;
    const outcome = transactions.attempt(code.play, at, KEEP);
    if (outcome !== PAUSED) return outcome;
    store.rollback(mark);
    this.notes.length = 0;
    return moves.play(at);
  }

  private enter({ events, unlisted }: Input): number {
    const { list } = this.machine;
    if (unlisted) this.unlisted.propose(this.table, unlisted);
    return events.reduce((parent, { signature, args }) => list.push(signature, args, parent), NO_PARENT);
  }

  /** Gives each entry from `from` on its outcome, and so with the ways to go on that this adds. */
  private judge(from: number): void {
    const { list, code, legality } = this.machine;
    list.dropRepeats(from);
    for (let at = from; at < list.top; at += list.stride) {
      const isOpen =
        list.events[at + PARENT] !== NO_PARENT ||
        (code.blocked(list.events, at) === 0 && isOpenToSender(this.table, this.eventAt(at)));
      const outcome = isOpen ? legality.judge(at) : REFUSED;
      list.events[at + OUTCOME] = outcome;
    }
  }

  private inputAt(at: number, isMove: boolean, unlisted: Unlisted | undefined): Input {
    const { outcome, table } = this;
    const events = this.machine.list.chain(at).map((entry) => this.eventAt(entry));
    const hash = (start: number): number =>
      events.reduce((mixed, event) => outcome.withEvent(table, mixed, event), start);
    // One hash of 32 bits would too often be the same for two of many thousand moves.
    const key = hash(0) * 2 ** 20 + (hash(1) >>> 12);
    return { key, aim: outcome.withEvent(table, 0, events[0], false), events, isMove, unlisted };
  }

  private eventAt(at: number): Encoded {
    const { list, prepared } = this.machine;
    const signature = list.events[at];
    const args = prepared.signatures.all[signature].slots.map(
      (_, slot) => list.events[at + FIRST_ARGUMENT + slot],
    );
    return { signature, args };
  }
}
