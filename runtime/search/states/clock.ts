import type { Term } from '../../../charts/model/query.ts';
import { freeVariables } from '../../../charts/model/walk.ts';
import { DEADLINE } from '../../forms/cuts.ts';
import { CLOCK } from '../../forms/layout.ts';
import type { Machine } from '../../machine.ts';
import { COMMITTED } from '../../machine/scheduler.ts';
import type { Branches } from './branches.ts';
import type { CopyCodec } from './copy-codec.ts';
import { regionStep } from './regions.ts';

const REST = 1000;
/** Less than the millisecond by which time is kept: a timer that is put off by this is due again in the next state. */
const MOMENT = 0.25;

function divisor(one: number, other: number): number {
  return other === 0 ? one : divisor(other, one % other);
}

/** The milliseconds of each wait in the rules, or nothing for one whose length varies. */
function waitsOf(machine: Machine): (number | undefined)[] {
  const { lowered, analysis, layout } = machine.prepared;
  const isSetting = (id: string): boolean => !id.startsWith('#') && layout.property(id).setting === true;
  const lengthOf = (seconds: Term): number | undefined => {
    if (freeVariables(seconds).length > 0 || ![...analysis.reading(seconds).reads].every(isSetting))
      return undefined;
    const value =
      seconds.kind === 'constant' ? Number(seconds.value) : machine.compileTerm(seconds).evaluate(0);
    return value > 0 && Number.isFinite(value) ? Math.max(1, Math.round(value * REST)) : undefined;
  };
  return lowered.cuts.flatMap(({ seconds }) => (seconds ? [lengthOf(seconds)] : []));
}

/**
 * How a search lets time pass. In play an event can come at any millisecond, which is too many to try.
 *
 * By ticks, every run is a real one. They miss nothing while the timers that run together fall due a whole number of
 * beats apart, where a beat is what divides every wait: then all the moments between two beats are alike.
 *
 * Blurred, a timer knows only the beat in which it is due, and within a beat timers and events come in any order.
 * That takes in every real run, and some that cannot happen: it can show that the ticks missed nothing.
 *
 * By regions, it also knows the order in which they are due. That is exact, but has far more states.
 */
export class Clock {
  /** Milliseconds: half a beat, so that an event can come strictly inside the shortest wait. 0 if no rule waits. */
  readonly tick: number;
  readonly beat: number;
  /** Whether the length of every wait is known beforehand. */
  readonly isRegular: boolean;
  private readonly machine: Machine;
  private readonly copies: CopyCodec;
  /** Whether every wait is a whole number of beats, and a tick falls between any two. */
  private readonly isEven: boolean;

  constructor(machine: Machine, copies: CopyCodec, tickSeconds: number | undefined, isStopped: boolean) {
    const waits = isStopped ? [] : waitsOf(machine);
    const beat = waits.map((wait) => wait ?? REST).reduce(divisor, 0);
    const usual = beat % 2 === 0 ? beat / 2 : beat;
    this.machine = machine;
    this.copies = copies;
    this.beat = beat;
    this.tick = beat === 0 || tickSeconds === undefined ? usual : Math.max(1, Math.round(tickSeconds * REST));
    this.isRegular = !waits.includes(undefined);
    this.isEven = this.tick < beat && this.isRegular;
  }

  /** Milliseconds until a rule is next due to act, or Infinity. */
  get untilDeadline(): number {
    return this.tick === 0 ? Infinity : this.machine.transactions.nextDeadline() - this.now;
  }

  /** Whether the present state has futures that ticks may miss. */
  get isOffBeat(): boolean {
    if (this.tick <= 1) return false;
    const [first, ...others] = this.copies.timers().map((copy) => this.leftOf(copy));
    return others.some((left) => !this.isEven || (left - first) % this.beat !== 0);
  }

  /** Milliseconds until the timers stand in another region. */
  get untilNextRegion(): number {
    return regionStep(
      this.beat,
      this.copies.timers().map((copy) => this.leftOf(copy)),
    );
  }

  /** One blurred step: some of the timers that are due in this beat run out, or else the beat ends if it can. */
  blur(branches: Branches): { outcome: number; waited: number } {
    const { store, transactions } = this.machine;
    const { now, beat, copies } = this;
    const due = copies.timers().filter((copy) => this.leftOf(copy) < beat);
    const [chosen, spared]: number[][] = [[], []];
    for (const [first, twin] of copies.alike(due)) {
      // Of two or more, one runs out and leaves none, one, or still two or more.
      const left = branches.choose(twin ? 4 : 2) - 1;
      (left < 0 ? spared : chosen).push(first);
      if (twin) (left === 0 ? chosen : spared).push(twin);
      if (left === 2) spared.push(copies.duplicate(twin));
    }
    if (chosen.length === 0) {
      const waited = due.some((copy) => this.leftOf(copy) <= 0) ? 0 : beat;
      store.setNumber(CLOCK / 2, now + waited);
      return { outcome: COMMITTED, waited };
    }
    copies.placeByAge(chosen, (count) => branches.choose(count));
    for (const copy of spared) store.setNumber((copy + DEADLINE) / 2, now + this.leftOf(copy) + MOMENT);
    for (const copy of chosen) store.setNumber((copy + DEADLINE) / 2, now);
    return { outcome: transactions.elapse(0), waited: 0 };
  }

  private get now(): number {
    return this.machine.store.numbers[CLOCK / 2];
  }

  private leftOf(copy: number): number {
    return this.copies.timeLeft(copy);
  }
}
