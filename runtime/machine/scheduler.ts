import { LIMITS } from '../../charts/model/limits.ts';
import type { Copies } from './copies.ts';
import {
  ACTIVE,
  AFTER_TRIGGERED,
  AGE,
  CUT,
  LAST,
  OWED,
  TURN_ON,
  TURN_TO,
  type Cut,
  isHot,
  isPatient,
} from '../forms/cuts.ts';

/** The generated functions that move copies on. There is one set for play, and a smaller one for trials. */
export interface Steps {
  /** Sends the copy's enabled message, unless it is blocked. */
  step(copy: number): boolean;
  /** Moves a copy past its cut with no message. */
  resume(copy: number): void;
  /** Sends an event from outside. */
  fire(events: Float64Array, at: number): void;
  /** Moves a copy that is owed this event. */
  pay(copy: number, events: Float64Array, at: number): void;
}

export const COMMITTED = 0;
export const PAUSED = 1;
export const REFUSED = 2;

/** Why a transaction is refused. 0 is that it is not. */
export const FORBIDDEN = 1;
export const UNMET = 2;
export const DEADLOCK = 3;
export const ENDLESS = 4;
export const CROWDED = 5;
export const HOST_FAILED = 6;
export const UNDEFINED = 7;
export const UNDECIDED = 8;

/** Picks among the messages that could be sent next. */
export interface Chooser {
  /** Called for each message at a cut while they are being listed, and then again to send the one chosen. */
  consider(blocker: number, copy: number, signature: number, ...args: number[]): boolean;
  /** Called between steps. */
  pause(): void;
  /** Lists the choices by `stepAll`, and prepares to accept one; false if there is none or none is chosen yet. */
  decide(stepAll: () => boolean): boolean;
}

const CAPACITY = 8 * LIMITS.liveCopies;
/** How many of the last steps are looked at to name the rules of a cycle. */
const WITNESSES = 2000;

/** Runs supersteps: oldest copy first, and then whatever waits for the rest to finish. */
export class Scheduler {
  /** Pairs of a copy and its age, oldest first. An entry is stale once the copy's age differs. */
  readonly agenda = new Int32Array(CAPACITY);
  head = 0;
  tail = 0;
  /** Where the present transaction's part of the agenda begins. */
  floor = 0;
  /** The same, in no order, for copies at a cut of a later phase. */
  readonly deferred = new Int32Array(CAPACITY);
  deferredBase = 0;
  deferredTop = 0;
  /** Whose move it is, for the copies that open now. */
  mover = 0;
  /** The copy whose message is being sent, or 0. */
  sender = 0;
  /** The site that has just blocked a message. */
  blocker = 0;
  failure = 0;
  failedSite = 0;
  failedAgainst = 0;
  steps = 0;
  /** How often a copy has been looked at. Each step may look at many, so steps alone do not bound the work. */
  visits = 0;
  chooser: Chooser | undefined = undefined;
  /** While time is passing: the copies that have begun to wait for the clock. */
  timersStarted: number[] | undefined = undefined;
  /** The sites of the last steps before the limit. */
  readonly witnesses = new Set<number>();

  /**
   * Only where some chart says "after that": by age, through how many copies each was set off in this transaction.
   * `depth` is that of the copy which is acting.
   */
  depths: Map<number, number> | undefined = undefined;
  depth = 0;
  /** For a move from a save of version 1, in which "after that" freed the latest copy and waited for no player, and the copies of "for every" were the youngest. */
  isFirstEdition = false;

  private readonly cells: Int32Array;
  private readonly copies: Copies;
  private readonly cuts: Cut[];
  private readonly phases: Uint8Array;
  /** Whether some rule comes before another. */
  private readonly hasRanks: boolean;

  constructor(cells: Int32Array, copies: Copies, cuts: Cut[]) {
    this.cells = cells;
    this.copies = copies;
    this.cuts = cuts;
    this.phases = Uint8Array.from([0, ...cuts.map(({ phase }) => phase)]);
    this.hasRanks = cuts.some(({ chart }) => chart.chart.yieldsTo);
  }

  cutOf(copy: number): Cut {
    return this.cuts[this.cells[copy + CUT] - 1];
  }

  /** Whether one copy's rule is said to come before the other's. */
  outranks(copy: number, other: number): boolean {
    return this.cutOf(other).chart.chart.yieldsTo?.includes(this.cutOf(copy).chart.chart.name) === true;
  }

  /** The index of the chart that is sending, or -1. */
  sendingChart(): number {
    return this.sender === 0 ? -1 : this.cutOf(this.sender).chart.index;
  }

  sendingSite(): number {
    return this.sender === 0 ? 0 : this.cutOf(this.sender).site;
  }

  /** The first failure stands. */
  fail(failure: number, site: number, against = 0): void {
    if (this.failure !== 0) return;
    this.failure = failure;
    this.failedSite = site;
    this.failedAgainst = against;
  }

  /** Counts a turn of a loop, and says whether to give up. */
  turn(site: number): boolean {
    if (++this.steps > LIMITS.steps - WITNESSES) this.witness(site);
    return this.failure !== 0;
  }

  /** Puts a new copy on the agenda. */
  append(copy: number): void {
    if (this.copies.givenAge !== 0) return this.wake(copy);
    const tail = this.tail;
    this.agenda[tail] = copy;
    this.agenda[tail + 1] = this.cells[copy + AGE];
    this.tail = tail + 2;
    if (this.depths) this.reach(copy);
  }

  /** Puts a copy that has been waiting on the agenda, by age. */
  wake(copy: number): void {
    const { agenda } = this;
    const age = this.cells[copy + AGE];
    if (this.depths) this.reach(copy);
    let at = this.tail;
    while (at > this.head && agenda[at - 1] > age) at -= 2;
    if (at > this.head && agenda[at - 1] === age && agenda[at - 2] === copy) return;
    for (let end = this.tail; end > at; end--) agenda[end + 1] = agenda[end - 1];
    agenda[at] = copy;
    agenda[at + 1] = age;
    this.tail += 2;
  }

  /** Runs `open`, and the copies that it opens come just before this one. */
  before(copy: number, open: () => void): void {
    const { copies } = this;
    const { givenAge } = copies;
    copies.givenAge = this.cells[copy + AGE] - 1;
    open();
    copies.givenAge = givenAge;
  }

  defer(copy: number): void {
    const top = this.deferredTop;
    this.deferred[top] = copy;
    this.deferred[top + 1] = this.cells[copy + AGE];
    this.deferredTop = top + 2;
    if (this.depths) this.reach(copy);
  }

  /** What is opened or woken from now on is set off by this copy or, for 0, from outside. */
  actAs(copy: number): void {
    if (this.depths) this.depth = this.depthOf(copy);
  }

  /** Runs until nothing more can be sent. */
  settle(code: Steps): number {
    for (;;) {
      this.chooser?.pause();
      if (this.failure !== 0) return REFUSED;
      if (this.head < this.tail && (this.sendNext(code) || this.failure !== 0 || this.skipBlocked(code)))
        continue;
      const phase = this.deferredTop > this.deferredBase ? this.earliestPhase() : LAST + 1;
      if (phase === AFTER_TRIGGERED && this.releaseDeepest(code)) continue;
      if (phase <= OWED) return PAUSED;
      if (phase >= LAST && this.head < this.tail && this.isDeadlocked(code)) return REFUSED;
      if (phase > LAST) return COMMITTED;
      if (phase === TURN_TO || phase === TURN_ON) this.passTurn(code, phase);
      else this.release(code, phase, phase, this.deferredTop);
    }
  }

  /** The copies that are owed an event, oldest first. */
  owing(): number[] {
    const found = [];
    for (let at = this.deferredBase; at < this.deferredTop; at += 2)
      if (this.phaseAt(this.deferred, at) === OWED) found.push(this.deferred[at]);
    return found.sort((one, other) => this.cells[one + AGE] - this.cells[other + AGE]);
  }

  /** A copy that has been paid, and has come to wait again, keeps only its new entry. */
  dropEarlierEntries(copy: number): void {
    const { deferred } = this;
    let isLatest = true;
    for (let at = this.deferredTop - 2; at >= this.deferredBase; at -= 2) {
      if (deferred[at] !== copy) continue;
      if (!isLatest) deferred[at + 1] = -1;
      isLatest = false;
    }
  }

  /** Every copy that is on the agenda or deferred. */
  scheduled(): number[] {
    const found = this.active();
    for (let at = this.deferredBase; at < this.deferredTop; at += 2)
      if (this.phaseAt(this.deferred, at) !== 0) found.push(this.deferred[at]);
    return found;
  }

  /** Variables that stand for the piece on one Square go with it to another. */
  follow(from: number, to: number): void {
    const { agenda, deferred, copies } = this;
    for (let at = this.head; at < this.tail; at += 2)
      if (this.phaseAt(agenda, at) !== 0) copies.follow(agenda[at], from, to);
    for (let at = this.deferredBase; at < this.deferredTop; at += 2)
      if (this.phaseAt(deferred, at) !== 0) copies.follow(deferred[at], from, to);
    copies.followLasting(from, to);
  }

  private depthOf(copy: number): number {
    return (copy === 0 ? undefined : this.depths?.get(this.cells[copy + AGE])) ?? 0;
  }

  private reach(copy: number): void {
    if (this.depthOf(copy) === 0) this.depths?.set(this.cells[copy + AGE], this.depth + 1);
  }

  private phaseAt(entries: Int32Array, at: number): number {
    const copy = entries[at];
    return this.cells[copy + AGE] === entries[at + 1] ? this.phases[this.cells[copy + CUT]] : 0;
  }

  private witness(site: number): void {
    if (this.steps === LIMITS.steps - WITNESSES + 1) this.witnesses.clear();
    this.witnesses.add(site);
    if (this.steps > LIMITS.steps) this.fail(ENDLESS, site);
  }

  private sendNext(code: Steps): boolean {
    const { agenda } = this;
    if (this.chooser && !this.chooser.decide(() => this.sendFirst(code))) return false;
    if (this.tail > CAPACITY / 2) {
      agenda.copyWithin(this.floor, this.head, this.tail);
      this.tail -= this.head - this.floor;
      this.head = this.floor;
    }
    return this.sendFirst(code);
  }

  /** Oldest first, but each after those that outrank it. */
  private byRank(copies: number[]): Set<number> {
    const ordered = new Set<number>();
    const add = (copy: number): void => {
      if (ordered.has(copy)) return;
      if (this.cutOf(copy).chart.chart.yieldsTo)
        for (const other of copies) if (this.outranks(other, copy)) add(other);
      ordered.add(copy);
    };
    copies.forEach(add);
    return ordered;
  }

  private sendFirst(code: Steps): boolean {
    const { agenda } = this;
    if (this.hasRanks) {
      while (this.head < this.tail && this.phaseAt(agenda, this.head) !== ACTIVE) this.head += 2;
      return [...this.byRank(this.active())].some((copy) => this.send(code, copy));
    }
    for (let at = this.head; at < this.tail; at += 2) {
      if (this.phaseAt(agenda, at) !== ACTIVE) {
        // The blocked copies before it close the gap.
        for (let to = at + 1; to > this.head + 1; to--) agenda[to] = agenda[to - 2];
        this.head += 2;
      } else if (this.send(code, agenda[at])) return true;
      else this.visits += 8;
    }
    return false;
  }

  private send(code: Steps, copy: number): boolean {
    const cut = this.cells[copy + CUT];
    this.sender = copy;
    this.actAs(copy);
    const sent = code.step(copy);
    this.sender = 0;
    if (sent && ++this.steps > LIMITS.steps - WITNESSES) this.witness(this.cuts[cut - 1].site);
    if (this.visits > LIMITS.visits) this.fail(CROWDED, this.cuts[cut - 1].site);
    return sent;
  }

  private active(): number[] {
    const found = [];
    for (let at = this.head; at < this.tail; at += 2)
      if (this.phaseAt(this.agenda, at) === ACTIVE) found.push(this.agenda[at]);
    return found;
  }

  /** A message that only may be sent is passed over once nothing else can free it. */
  private skipBlocked(code: Steps): boolean {
    if (this.head === this.tail) return false;
    const copy = this.active().find(
      (each) => !isHot(this.cutOf(each)) && this.cutOf(each).arrows.every(({ mode }) => mode === 'executed'),
    );
    if (copy !== undefined) this.resume(code, copy);
    return copy !== undefined;
  }

  private isDeadlocked(code: Steps): boolean {
    for (const copy of this.active()) {
      const cut = this.cutOf(copy);
      this.blocker = 0;
      if (!isPatient(cut) && !this.send(code, copy) && this.blocker !== 0)
        this.fail(DEADLOCK, cut.site, this.blocker);
    }
    return this.failure !== 0;
  }

  /** Also drops the stale entries. */
  private earliestPhase(): number {
    const { deferred } = this;
    let earliest = LAST + 1;
    let kept = this.deferredBase;
    for (let at = kept; at < this.deferredTop; at += 2) {
      const phase = this.phaseAt(deferred, at);
      if (phase < AFTER_TRIGGERED) continue;
      if (phase < earliest) earliest = phase;
      deferred[kept++] = deferred[at];
      deferred[kept++] = deferred[at + 1];
    }
    this.deferredTop = kept;
    return earliest;
  }

  private resume(code: Steps, copy: number): void {
    this.actAs(copy);
    code.resume(copy);
  }

  /** Moves on the copies of these phases. */
  private release(code: Steps, first: number, last: number, end: number): void {
    const { deferred } = this;
    for (let at = this.deferredBase; at < end; at += 2) {
      const phase = this.phaseAt(deferred, at);
      if (phase < first || phase > last) continue;
      deferred[at + 1] = -1;
      this.resume(code, deferred[at]);
    }
  }

  /**
   * "After that" frees one copy at a time: the deepest, which the others may have set off, and of those the oldest.
   * Gives false if a player owes an event that is as deep, and so comes first.
   */
  private releaseDeepest(code: Steps): boolean {
    const { deferred } = this;
    let [best, deepest, deepestOwed] = [0, -1, -1];
    for (let at = this.deferredBase; at < this.deferredTop; at += 2) {
      const phase = this.phaseAt(deferred, at);
      const depth = this.isFirstEdition ? at : this.depthOf(deferred[at]);
      if (phase === OWED && !this.isFirstEdition) deepestOwed = Math.max(deepestOwed, depth);
      if (phase !== AFTER_TRIGGERED || (this.hasRanks && this.isOutranked(deferred[at]))) continue;
      if (depth > deepest || (depth === deepest && deferred[at + 1] < deferred[best + 1]))
        [best, deepest] = [at, depth];
    }
    if (deepestOwed >= deepest) return false;
    deferred[best + 1] = -1;
    this.resume(code, deferred[best]);
    return true;
  }

  private isOutranked(copy: number): boolean {
    const { deferred } = this;
    for (let at = this.deferredBase; at < this.deferredTop; at += 2)
      if (this.phaseAt(deferred, at) === AFTER_TRIGGERED && this.outranks(deferred[at], copy)) return true;
    return false;
  }

  /** However many rules ask, the turn passes once. One that says to whom outranks those that do not. */
  private passTurn(code: Steps, phase: number): void {
    const end = this.deferredTop;
    let at = -1;
    for (let each = this.deferredBase; each < end; each += 2)
      if (
        this.phaseAt(this.deferred, each) === phase &&
        (at < 0 || this.deferred[each + 1] < this.deferred[at + 1])
      )
        at = each;
    const copy = this.deferred[at];
    const cut = this.cutOf(copy);
    this.deferred[at + 1] = -1;
    const { chooser } = this;
    this.chooser = undefined;
    const sent = this.send(code, copy);
    this.chooser = chooser;
    if (sent) this.release(code, TURN_TO, TURN_ON, end);
    else if (isHot(cut)) this.fail(DEADLOCK, cut.site, this.blocker);
    else code.resume(copy);
  }
}
