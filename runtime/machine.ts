import type { Analysis } from '../charts/analysis/footprint.ts';
import { guardingSlice, trialSlices, type Slice } from '../charts/analysis/slice.ts';
import { CHANCE, HISTORY } from '../charts/model/meanings.ts';
import {
  GAME,
  NUMBER,
  OVER,
  PIECE_KIND,
  PIECE_OWNER,
  TURN,
  WORD,
  type ValueType,
} from '../charts/model/model.ts';
import { MOVER, type Term, type Variable } from '../charts/model/query.ts';
import { emitLegal } from './compiler/code/offer-code.ts';
import { emitProgram } from './compiler/code/program-code.ts';
import { Unit } from './compiler/code/unit.ts';
import { DirectWriter } from './compiler/direct/direct-code.ts';
import { MACHINE, nameOf } from './compiler/names.ts';
import { prepare } from './compiler/prepare.ts';
import type { Prepared } from './compiler/prepared.ts';
import type { Expr, Name } from './compiler/tree/code.ts';
import type { Concepts } from './compiler/verb-code.ts';
import { isPiecePart, POOL_TOP, type Layout } from './forms/layout.ts';
import type { Optimisations } from './forms/optimisations.ts';
import { pinned } from './forms/pinned.ts';
import type { CompiledProgram, DirectCode } from './machine/compiled.ts';
import { Copies, storeSize } from './machine/copies.ts';
import { Legality } from './machine/legality.ts';
import { MoveList } from './machine/move-list.ts';
import { Moves } from './machine/moves.ts';
import { Pauses, type Pause } from './machine/pauses.ts';
import { CROWDED, Scheduler } from './machine/scheduler.ts';
import { Store } from './machine/store.ts';
import { Support, type Callers } from './machine/support.ts';
import { Transactions } from './machine/transactions.ts';

/** One game's state while another game has the machine. */
export class Snapshot {
  cells = new Int32Array(0);
  journal: Int32Array = new Int32Array(256);
  top = 0;
  hashes: Int32Array = new Int32Array(64);
  readonly pauses = new Map<number, Pause>();
}

/**
 * A compiled program and the memory that it runs in. The games of a program take turns in it, so that the
 * generated code exists once, and the JavaScript engine can specialise it to the one store.
 */
export class Machine {
  readonly prepared: Prepared;
  readonly layout: Layout;
  readonly store: Store;
  readonly copies: Copies;
  readonly scheduler: Scheduler;
  readonly list: MoveList;
  readonly support: Support;
  readonly code: CompiledProgram;
  readonly transactions: Transactions;
  readonly legality: Legality;
  readonly pauses: Pauses;
  readonly moves: Moves;
  /** The generated JavaScript. */
  readonly source: () => string;
  private readonly turnCell: number;
  private readonly overCell: number;
  private readonly firstCopy: number;
  private resident: Snapshot | undefined;
  /** The game whose work is under way. */
  private user: Snapshot | undefined;

  constructor(analysis: Analysis, concepts: Concepts, optimisations: Optimisations, sees: Callers['sees']) {
    const prepared = (this.prepared = prepare(analysis, concepts, optimisations));
    const { layout, lowered, signatures } = prepared;
    const hasPlayers = layout.model.players.length > 0;
    this.layout = layout;
    this.store = new Store(storeSize(layout.size, lowered));
    this.copies = new Copies(this.store, lowered);
    this.firstCopy = this.copies.top;
    this.scheduler = new Scheduler(this.store.cells, this.copies, lowered.cuts);
    this.copies.onCrowded = () => this.scheduler.fail(CROWDED, this.scheduler.sendingSite());
    this.list = new MoveList(signatures.width);
    [this.turnCell, this.overCell] = [TURN, OVER].map((id) =>
      hasPlayers ? layout.base(id) + layout.idOf(GAME) : 0,
    );
    this.support = new Support(this.store, this.scheduler, analysis.footprints.length, {
      hasLegal: (from) => this.legality.answer(from),
      leadsTo: (at, holds) => this.legality.leadsTo(at, holds),
      describePosition: () => this.code.describePosition(),
      sees,
    });

    const slices = trialSlices(analysis, !optimisations.slice);
    const unit = new Unit(prepared, emitLegal);
    const result = emitProgram(unit, slices);
    this.source = () => unit.out.source(result, Object.values(MACHINE));
    this.code = this.link(unit, result);

    const { play, trial, question, foresight } = this.code;
    const readers = [
      analysis.readsHistory,
      slices.trial.reads.has(HISTORY),
      slices.question.reads.has(HISTORY),
      foresight !== trial && analysis.readsHistory,
    ];
    this.transactions = new Transactions({
      store: this.store,
      copies: this.copies,
      scheduler: this.scheduler,
      list: this.list,
      support: this.support,
      code: this.code,
      charts: lowered.charts,
      turnCell: this.turnCell,
      isMove: prepared.isMove,
      recording: [play, trial, question, foresight].filter((_, index) => readers[index]),
      usesChance: analysis.footprints.some(({ reads }) => reads.has(CHANCE)),
    });
    const draws = ({ charts }: Slice): boolean =>
      analysis.footprints.some(({ chart, reads }) => reads.has(CHANCE) && charts.has(chart));
    this.legality = new Legality({
      store: this.store,
      list: this.list,
      code: this.code,
      support: this.support,
      transactions: this.transactions,
      needsTrials: slices.trial.charts.size > 0,
      trialsDraw: draws(slices.trial),
      guardsDraw: draws(slices.trial) && draws(guardingSlice(analysis)),
    });
    this.pauses = new Pauses(this.store, this.list);
    this.moves = new Moves(this, () => {
      if (!optimisations.fuse || !DirectWriter.suits(prepared)) return undefined;
      const writer = new DirectWriter(prepared, slices);
      return this.link<DirectCode>(writer.unit, writer.emit());
    });
  }

  /** The id of the player to move, or 0. */
  get turn(): number {
    return this.store.cells[this.turnCell];
  }

  /** The id of whoever is to decide: the player to move, or the one who owes an event. */
  get decider(): number {
    const owing = this.pauses.current?.player ?? 0;
    return owing > 0 && owing <= this.layout.model.players.length ? owing : this.turn;
  }

  get isOver(): boolean {
    return this.store.cells[this.overCell] !== 0;
  }

  /** Compiles a function of the player and of some variables, over the same store. `write` gives its result. */
  compileQuery<Result>(
    parameters: Variable[],
    write: (unit: Unit) => Expr,
  ): (player: number, ...args: number[]) => Result {
    const unit = new Unit(this.prepared, emitLegal);
    for (const parameter of parameters) unit.code.loose.add(parameter);
    const name = unit.out.define(
      'query',
      [MOVER, ...parameters].map(nameOf),
      () => unit.out.write`return ${write(unit)};`,
    );
    return this.link(unit, name);
  }

  /** Compiles a term, with the type by which to decode its value. */
  compileTerm(term: Term): { evaluate: (player: number) => number; type: ValueType } {
    let type = WORD;
    const evaluate = this.compileQuery<number>([], ({ code }) => {
      type = code.typeOf(term);
      return code.term(term);
    });
    return { evaluate, type };
  }

  /** Gives the machine to a game for the length of some work. Whatever that throws, the game is as it was. */
  use<Result>(snapshot: Snapshot, work: () => Result): Result {
    const { store, list, transactions, scheduler, copies } = this;
    if (transactions.depth > 0) {
      if (snapshot === this.resident) return work();
      throw new Error('A host method cannot run another game of its own program.');
    }
    const outer = this.user;
    this.admit((this.user = snapshot));
    const [mark, listed] = [store.top, list.top];
    try {
      return work();
    } catch (error) {
      store.rollback(Math.min(mark, store.top));
      transactions.depth =
        scheduler.head =
        scheduler.tail =
        scheduler.floor =
        scheduler.deferredBase =
        scheduler.deferredTop =
          0;
      scheduler.failure = scheduler.sender = copies.free = copies.givenAge = this.support.asking = 0;
      scheduler.chooser = this.support.trace = this.support.onEnded = this.support.draw = undefined;
      scheduler.isFirstEdition = this.support.history.isDescribing = this.support.isSupposing = false;
      copies.top = this.firstCopy;
      throw error;
    } finally {
      list.top = listed;
      this.user = outer;
      if (outer) this.admit(outer);
    }
  }

  /** A property's stored number. */
  read(id: string, object: number): number {
    const { layout, store } = this;
    const address = layout.base(id) + object;
    if (id === PIECE_KIND) return layout.kindOf(store.cells[address]);
    if (id === PIECE_OWNER) return layout.ownerOf(store.cells[address]);
    return layout.property(id).type === NUMBER ? store.numbers[address] : store.cells[address];
  }

  /** Sets a property with no event, as a set-up does. */
  write(id: string, object: number, value: number): void {
    const { layout, store } = this;
    if (value === this.read(id, object)) return;
    const rows = layout.indexed.get(id);
    if (isPiecePart(id)) {
      const [kind, owner] = [PIECE_KIND, PIECE_OWNER].map((part) =>
        part === id ? value : this.read(part, object),
      );
      this.code.put(object, layout.piece(kind, owner));
    } else if (rows) this.code.writeIndexed(rows.first, object, value);
    else if (layout.property(id).type === NUMBER) store.setNumber(layout.base(id) + object, value);
    else store.set(layout.base(id) + object, value);
  }

  private admit(snapshot: Snapshot): void {
    const { store, resident } = this;
    const { history } = this.support;
    if (snapshot === resident) return;
    if (resident) {
      const used = store.cells[POOL_TOP];
      if (resident.cells.length !== used) resident.cells = new Int32Array(used);
      resident.cells.set(store.cells.subarray(0, used));
      Object.assign(resident, { journal: store.journal, top: store.top, hashes: history.hashes });
    }
    if (snapshot.cells.length > 0) store.cells.set(snapshot.cells);
    else store.cells.fill(0, 0, this.layout.size)[POOL_TOP] = this.layout.size;
    store.journal = snapshot.journal;
    store.top = snapshot.top;
    store.forget();
    history.adopt(snapshot.hashes);
    this.pauses.kept = snapshot.pauses;
    this.resident = snapshot;
  }

  private link<Result>(unit: Unit, result: Expr): Result {
    const { store, copies, scheduler, list, support } = this;
    const { cells, numbers } = store;
    const parts: Record<keyof typeof MACHINE, object> = {
      cells,
      numbers,
      fired: pinned(support.fired),
      store,
      copies,
      scheduler,
      list,
      support,
    };
    const byText = new Map(Object.entries(parts));
    return unit.out.link(
      result,
      new Map(Object.values(MACHINE).map((name): [Name, unknown] => [name, byText.get(name.text)])),
    );
  }
}
