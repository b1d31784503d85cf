import { isRefusal } from '../../game/admission.ts';
import type { Refusal } from '../../game/events.ts';
import { Game } from '../../game/game.ts';
import type { Machine } from '../../machine.ts';
import { PlayoutError } from '../../machine/playout-error.ts';
import { StartRefused } from '../../game/start-refused.ts';
import { COMMITTED } from '../../machine/scheduler.ts';
import type { Table } from '../../game/table.ts';
import { BitReader } from './bits.ts';
import {
  assumptionsOf,
  boundsOf,
  limitText,
  MOST_ALIKE,
  type Bounds,
  type Coverage,
  type Limit,
  type SearchOptions,
  type SearchProgress,
} from './coverage.ts';
import { ABSENT, KeySet } from './key-set.ts';
import { IntList, Memory, OutOfMemory } from './memory.ts';
import { startsOf, type Origin, type Start, beginningOf } from './starts.ts';
import { StateCodec } from './state-codec.ts';
import { StateSpace, type SpaceOptions, type Transition, type Running, EXCLUDED } from './state-space.ts';
import { traceOf, type Trace, type Beginning } from './trace.ts';
import { brokenIn } from './breaches.ts';
import { Orders } from './orders.ts';

const MEGABYTE = 2 ** 20;
/** Supersteps that run to a limit take a million steps each. */
const MOST_ENDLESS = 40;
/** A timer that can be set so often within a beat can most likely be set without end, and then so are the regions. */
const MOST_IN_ONE_BEAT = 3;

/** One transition of a run: where it leads and, if several lead there, a test for the right one that is made before it. */
export interface Leg {
  to: number;
  prepare?: () => () => boolean;
}

export function unrepeatable(): PlayoutError {
  return new PlayoutError(
    'What the search found did not happen again when it was played. A host method must keep no state of its own.',
  );
}

/** A search that is run a while at a time, so that its caller can show progress or give up. */
export interface Job<Answer> {
  readonly progress: SearchProgress;
  /** Searches for about so many milliseconds, or to the end. Gives whether it has ended. */
  advance(milliseconds?: number): boolean;
  /** Ends the search, and gives what it found. */
  finish(): Answer;
}

/**
 * Breadth-first search over the states of a program, so the first run found to a state is a shortest. Of a state it
 * keeps only its key and its parent: a trace is found again by playing from the start.
 */
export abstract class Search<Answer> implements Job<Answer> {
  protected readonly machine: Machine;
  protected readonly memory: Memory;
  protected readonly limits = new Set<Limit>();
  protected readonly assumptions = new Set<string>();
  protected space!: StateSpace;
  /** The state whose transitions are being walked, and its ply. */
  protected current = ABSENT;
  protected ply = 0;
  /** Makes the system's choices, unless it keeps to the default order or takes every one. */
  protected steer: StateSpace['steer'];
  private isTagged = false;
  private readonly origin: Origin;
  private readonly options: SpaceOptions;
  private readonly bounds: Bounds;
  protected readonly codec: StateCodec;
  private readonly keys: KeySet;
  private readonly parents: IntList;
  private readonly reader = new BitReader();
  private readonly perPly = [0];
  private plyEnd = 0;
  private readonly crowded = new Set<number>();
  /** The game in which states are restored. */
  private table: Table | undefined;
  private status: 'new' | 'running' | 'ended' = 'new';

  constructor(origin: Origin, options: SearchOptions & SpaceOptions) {
    this.origin = origin;
    this.machine = origin.machine;
    this.options = options;
    this.bounds = boundsOf(options);
    this.memory = new Memory(this.bounds.memory * MEGABYTE);
    this.codec = new StateCodec(this.machine, this.memory, options.clock === 'blurred');
    this.keys = new KeySet(this.memory);
    this.parents = new IntList(this.memory);
  }

  get progress(): SearchProgress {
    return { states: this.size, ply: this.ply, bytes: this.memory.used };
  }

  private get hasEnded(): boolean {
    return this.status === 'ended';
  }

  protected get size(): number {
    return this.parents.length;
  }

  /** At the bound on depth, states are walked only to see whether anything lies beyond. */
  protected get isAtDepth(): boolean {
    return this.ply >= this.bounds.depth;
  }

  advance(milliseconds = Infinity): boolean {
    const end = Date.now() + milliseconds;
    try {
      if (this.status === 'new') this.begin();
      const { table } = this;
      if (table) this.within(table, () => this.run(end));
      else this.status = 'ended';
    } catch (error) {
      if (!(error instanceof OutOfMemory)) throw error;
      this.stop('memory');
    }
    return this.hasEnded;
  }

  finish(): Answer {
    if (!this.hasEnded && !this.advance(0)) this.stop('stopped');
    this.memory.limit = Infinity;
    const space = this.table && this.space;
    const limits = this.shortfalls();
    return this.answer({
      complete: limits.length === 0,
      limits: limits.map((kind) => ({ kind, message: limitText(kind, this.bounds, space) })),
      assumptions: [...this.assumptions, ...(space ? assumptionsOf(space) : [])],
      tick: space?.clock.tick ? space.clock.tick / 1000 : null,
      states: this.size,
      statesPerPly: this.perPly,
      bytes: this.memory.used,
    });
  }

  protected abstract answer(coverage: Coverage): Answer;

  /** Why the search is not complete, so far. */
  shortfalls(): Limit[] {
    const space = this.table && this.space;
    const unlisted: Limit[] = space && space.unlisted.sampled.size > 0 ? ['unlisted'] : [];
    return [...new Set([...this.limits, ...(space?.gaps ?? []), ...unlisted])];
  }

  /** A name for each thing that it has shown can happen, and on which its answer rests. */
  discoveries(): string[] {
    return [];
  }

  /** The clocks by which to search again, in turn, if ticks may have missed something. */
  get finerClocks(): NonNullable<SpaceOptions['clock']>[] {
    return this.steer ? ['regions'] : ['blurred', 'regions'];
  }

  /** Whether only the moments between ticks keep it from its answer. */
  get hangsOnTiming(): boolean {
    return this.shortfalls().join() === 'timing';
  }

  /** Is given a search that took in every real run. If that found nothing more, the ticks missed nothing. */
  heed(finer: Search<unknown>): void {
    const known = new Set(this.discoveries());
    if (finer.shortfalls().length === 0 && finer.discoveries().every((name) => known.has(name)))
      this.space.gaps.delete('timing');
  }

  /** A state is new, and the machine is in it. `isLast` says that it lies at the bound on depth. */
  protected abstract found(id: number, isLast: boolean): void;

  /** These tell of the walk from the current state. */
  protected entered(): void {}
  protected stepped(_to: number): void {}
  protected refused(_outcome: number): void {}
  protected excluded(): void {}
  protected compared(_outcome: number): void {}
  protected left(): void {}

  /** Is told of each transition that commits, and says whether the state that it leads to is kept. */
  protected keeps(): boolean {
    return true;
  }

  /** Whether a state at the bound on depth must be walked, once the search is known to be incomplete. */
  protected needsWalk(_id: number): boolean {
    return false;
  }

  /** The tag after the transition that is being visited, or at the start of a game. */
  protected nextTag(_started?: Game): number | undefined {
    return undefined;
  }

  /** Gives the tag of the state that is about to be walked. */
  protected setTag(_tag: number | undefined): void {}

  protected started(_id: number, _start: Start): void {}

  protected startExcluded(): void {}

  protected startRefused(refusal: Refusal, _start: Start): void {
    throw new StartRefused(refusal);
  }

  protected stop(limit?: Limit): void {
    if (limit) this.limits.add(limit);
    this.status = 'ended';
  }

  /** A shortest run to a state. `last` is called in that state, and may add one more transition. */
  protected trace(id: number, last?: () => Transition | undefined): Trace {
    return this.traceAlong(this.pathTo(id), last);
  }

  /** A shortest run to a state, and a way from there back to it. */
  protected lasso(id: number, loop: Leg[]): Trace {
    return this.retrace(this.pathTo(id), (beginning, stem) => traceOf(beginning, stem, this.along(loop)));
  }

  protected traceAlong(path: number[], last?: () => Transition | undefined): Trace {
    return this.retrace(path, (beginning, transitions) => {
      const final = last?.();
      return traceOf(beginning, final ? [...transitions, final] : transitions);
    });
  }

  /** Gives the first answer that some work has for a start. It is done in that start's game, if there is one. */
  protected fromStart<Result>(work: (start: Start) => Result | undefined): Result {
    for (const start of this.starts()) {
      const { found } = start;
      const result = isRefusal(found) ? work(start) : this.within(Game.tableOf(found), () => work(start));
      if (result !== undefined) return result;
    }
    throw unrepeatable();
  }

  /** The number of the state that the machine is in, if it has one. */
  protected find(tag?: number): number {
    return this.keys.find(this.codec.encode(tag));
  }

  /** Whether the rules for the start have broken an assumption. */
  protected isExcluded(started: Game): boolean {
    return brokenIn(this.machine, Game.tableOf(started).startNotes, 'assumption') !== undefined;
  }

  private pathTo(id: number): number[] {
    const path: number[] = [];
    for (let at = id; at !== ABSENT; at = this.parents.get(at)) path.push(at);
    return path.reverse();
  }

  private retrace(
    [root, ...rest]: number[],
    end: (beginning: Beginning, stem: Transition[]) => Trace,
  ): Trace {
    return this.fromStart((start) =>
      !isRefusal(start.found) && !this.isExcluded(start.found) && this.isAt(root, start.found)
        ? end(beginningOf(start), this.along(rest.map((to) => ({ to }))))
        : undefined,
    );
  }

  private isAt(wanted: number, started?: Game): boolean {
    const tag = this.nextTag(started);
    if (this.find(tag) !== wanted) return false;
    this.setTag(tag);
    return true;
  }

  private along(legs: Leg[]): Transition[] {
    return legs.map(({ to, prepare }) => {
      const fits = prepare?.();
      const transition = this.firstTransition(
        (outcome) =>
          outcome === COMMITTED && !this.space.isOnlyCompared && fits?.() !== false && this.isAt(to),
      );
      if (!transition) throw unrepeatable();
      return transition;
    });
  }

  private starts(): Generator<Start> {
    const { machine, codec } = this;
    const everyOrder = (run: Running): Orders => new Orders(machine, { ...run, codec }, run.earlier);
    return startsOf(this.origin, this.options.allOrders ? everyOrder : (run) => this.steer?.(run));
  }

  /** The first transition that passes a test, which is left played. */
  protected firstTransition(test: (outcome: number) => boolean): Transition | undefined {
    let found: Transition | undefined;
    this.space.walk(
      (outcome) => outcome !== EXCLUDED && test(outcome) && (found = this.space.transition()) !== undefined,
    );
    return found;
  }

  private within<Result>(table: Table, work: () => Result): Result {
    return table.use(() => {
      this.space ??= new StateSpace(table, this.codec, this.options);
      this.space.table = table;
      this.space.steer = this.steer;
      return work();
    });
  }

  private begin(): void {
    this.status = 'running';
    for (const start of this.starts()) {
      const { found, drew, isSample } = start;
      if (isSample) this.limits.add('chance');
      if (drew && this.origin.seed !== undefined)
        this.assumptions.add(`The start is the one that seed ${this.origin.seed} gives.`);
      if (isRefusal(found)) this.startRefused(found, start);
      else if (this.isExcluded(found)) this.startExcluded();
      else {
        const table = Game.tableOf(found);
        this.table ??= table;
        this.within(table, () => this.started(this.admit(this.nextTag(found), 0), start));
      }
      if (this.hasEnded) break;
    }
    this.plyEnd = this.size;
  }

  /** The number of the state that the machine is in, unless it is new and a bound keeps it out. */
  private admit(tag: number | undefined, ply: number): number {
    const { keys, bounds, size } = this;
    const key = this.codec.encode(tag);
    this.isTagged = tag !== undefined;
    const isBarred = ply > bounds.depth || size >= bounds.states;
    const id = isBarred ? keys.find(key) : keys.add(key);
    if (id === ABSENT && ply > bounds.depth) this.limits.add('depth');
    else if (id === ABSENT) this.stop('states');
    if (id !== size) return id;
    this.parents.push(this.current);
    if (ply === this.perPly.length) this.perPly.push(0);
    this.perPly[ply]++;
    if (this.codec.copies.mostAlike > MOST_ALIKE) this.crowded.add(id);
    const { space } = this;
    if (space.isByRegions && this.codec.copies.mostInOneBeat(space.clock.beat) > MOST_IN_ONE_BEAT)
      this.stop('timing');
    this.found(id, ply === bounds.depth);
    return id;
  }

  private readonly visit = (outcome: number): boolean => {
    if (outcome === EXCLUDED) this.excluded();
    else if (this.space.isOnlyCompared) this.compared(outcome);
    else if (outcome !== COMMITTED) this.refused(outcome);
    else if (!this.keeps()) return false;
    else this.stepped(this.admit(this.nextTag(), this.ply + 1));
    if (this.space.endless >= MOST_ENDLESS) this.stop('endless');
    return this.hasEnded || (outcome === COMMITTED && this.isAtDepth && this.limits.has('depth'));
  };

  private run(end: number): void {
    const { codec, reader, crowded, limits } = this;
    while (this.status === 'running') {
      const id = ++this.current;
      if (id === this.size) return this.stop();
      if (id === this.plyEnd) [this.ply, this.plyEnd] = [this.ply + 1, this.size];
      if (this.isAtDepth && limits.has('depth') && !this.needsWalk(id)) continue;
      if (crowded.size > 0 && crowded.has(id)) {
        limits.add('copies');
        continue;
      }
      this.keys.read(id, reader);
      codec.restore(reader);
      if (this.isTagged) this.setTag(reader.number());
      this.entered();
      if (!this.space.walk(this.visit)) this.left();
      if (end < Infinity && Date.now() >= end) return;
    }
  }
}
