import { isOffer } from '../analysis/footprint.ts';
import { isStep } from '../model/messages.ts';
import type { Message } from '../model/query.ts';
import { anyOf, deferred, denied, allOf, type Claim } from './claims.ts';
import { happening, rolesOf } from './happenings.ts';
import type { Viewpoint } from './meaning.ts';
import { Rehearsal, stageKey, type Copy, type Moment } from './rehearsal.ts';
import type { Segment } from './segments.ts';
import { unknownState, type State } from './states.ts';
import type { Subject } from './subject.ts';

/** How many of a moment's ancestors are looked at for a request that it shares with another rule. */
const LOOKBACK = 24;
/** With more offers of one event than this, their conditions are left out. */
const FEW_OFFERS = 16;

export function lineage(moment: Moment): Moment[] {
  const found: Moment[] = [];
  for (let at: Moment | undefined = moment; at && found.length < LOOKBACK; at = at.parent) found.push(at);
  return found;
}

function constantRoles(message: Message): string[] {
  return rolesOf(message).flatMap(({ role, term }) => (term.kind === 'constant' ? [role] : []));
}

/** All that may follow one event from outside, and what must come before what. */
export class Superstep {
  readonly rehearsal: Rehearsal;
  readonly root: Moment;
  readonly copies: Copy[] = [];
  /** A moment's descendants are numbered from its own `first` up to its `first + size`. */
  private readonly places = new Map<Moment, { first: number; size: number; free: number }>();

  /** `admit` bounds the work: it is asked before each copy is opened. */
  constructor(subject: Subject, start: Message | Segment, admit: (segment: Segment) => boolean) {
    const pattern = 'verb' in start ? start : undefined;
    const rehearsal = (this.rehearsal = new Rehearsal(subject, 'in pauses'));
    const root = (this.root = rehearsal.begin(pattern));
    if (pattern) root.condition = this.offered(subject, pattern);
    const moments = [root];
    const add = (copy: Copy | undefined): void => {
      if (!copy) return;
      this.copies.push(copy);
      moments.push(...copy.moments.values());
    };
    if (!('verb' in start)) add(rehearsal.open(start, root));
    // A rule that names its object where this pattern says "any" is met from its own pattern.
    const fixed = pattern ? constantRoles(pattern) : [];
    const isNarrower = ({ start: other }: Segment): boolean => {
      const named = other && other.verb === pattern?.verb ? constantRoles(other) : [];
      return named.length > fixed.length && fixed.every((role) => named.includes(role));
    };
    for (const moment of moments) {
      // A chain may come back to one of its rules once, which is enough to set two copies side by side.
      const running = [...new Set(lineage(moment).flatMap(({ copy }) => copy ?? []))].map(
        ({ segment }) => segment,
      );
      const hasReturned = new Set(running).size < running.length;
      const isWanted = (segment: Segment): boolean =>
        (moment === root ? !isNarrower(segment) : !hasReturned || !running.includes(segment)) &&
        admit(segment);
      for (const copy of rehearsal.follow(moment, isWanted)) add(copy);
    }
    this.number(moments);
  }

  /** Whether one moment is the other, or leads to it. */
  leadsTo(one: Moment, other: Moment): boolean {
    const [outer, inner] = [this.places.get(one), this.places.get(other)];
    return !!outer && !!inner && outer.first <= inner.first && inner.first < outer.first + outer.size;
  }

  /** What must hold for either of two moments to be able to come first. */
  unordered(one: Moment, other: Moment): Claim {
    if (this.leadsTo(one, other) || this.leadsTo(other, one) || stageKey(one) !== stageKey(other))
      return false;
    if (this.waitsFor(one, other) || this.waitsFor(other, one)) return false;
    return allOf(denied(this.tied(one, other)), denied(this.tied(other, one)));
  }

  /** What a copy would read at a moment if a write were just about to be made, and if it had just been. */
  around(write: Moment, read: Moment, { variable }: Copy, state: State): [Viewpoint, Viewpoint] {
    const { rehearsal } = this;
    const { subject } = rehearsal;
    const [, ...earlier] = lineage(write).filter((moment) => !this.leadsTo(moment, read));
    // An increase adds to whatever it finds, so it is worked out afresh.
    const after = (so: State, { event, copy }: Moment, happened: Claim): State => {
      const view = copy && { variable: copy.variable, state: so };
      const isRelative = event && view && isStep(event.message);
      const made = isRelative
        ? happening(subject, event.message, so, (term) => subject.meaning.operand(term, view))
        : event;
      return rehearsal.written(so, made, happened);
    };
    const before = earlier.reduceRight((so, moment) => after(so, moment, moment.state.happened), state);
    return [
      { variable, state: before },
      { variable, state: after(before, write, true) },
    ];
  }

  /** Two requests are surely one event if they are equal, and each is made before the other can be sent. */
  areMerged(one: Moment, other: Moment): boolean {
    if (!one.copy || !other.copy || one.copy === other.copy || !areEqual(one, other)) return false;
    if (one.step?.pause === 'turn') return true;
    return this.leadsTo(one.copy.opener, other) && this.leadsTo(other.copy.opener, one);
  }

  /** "After that" waits for all that its own rule has triggered, other such waits included. */
  private waitsFor({ paused }: Moment, other: Moment): boolean {
    if (paused?.step?.pause !== 'settled' || paused === other.paused) return false;
    const [first] = paused.copy?.moments.values() ?? [];
    return this.leadsTo(first, other) && !this.leadsTo(paused, other);
  }

  /**
   * Whether a shared event orders the two. It does if the first comes no later than an event that leads to the
   * other. And what such an event triggers is triggered once, so it is judged on the other's side.
   */
  private tied(one: Moment, other: Moment): Claim {
    const shared = lineage(other).filter((moment) => moment.event && !this.leadsTo(moment, one));
    const ahead = [...(one.copy?.moments.values() ?? [])]
      .filter((moment) => this.leadsTo(one, moment))
      .slice(0, LOOKBACK);
    const both = (mine: Moment, theirs: Moment): Claim =>
      allOf(...[mine, theirs].map(({ copy, step }) => !copy || this.rehearsal.passes(copy, step?.test)));
    const ties = ahead.flatMap((mine) =>
      shared.filter((theirs) => this.areMerged(mine, theirs)).map((theirs) => both(mine, theirs)),
    );
    const changes = lineage(other).map(({ copy }) => copy?.segment.start?.verb === '#change' && copy.opener);
    for (const { copy } of lineage(one)) {
      if (!copy || this.leadsTo(copy.opener, other)) continue;
      const { opener, segment } = copy;
      // Of two equal writes, only one is a change.
      const isOnce = (theirs: Moment): boolean =>
        this.areMerged(opener, theirs) ||
        (segment.start?.verb === '#change' && changes.includes(theirs) && areEqual(opener, theirs));
      ties.push(...shared.filter(isOnce).map((theirs) => both(opener, theirs)));
    }
    return anyOf(...ties);
  }

  private offered(subject: Subject, pattern: Message): Claim {
    const { event, mover } = this.root;
    return deferred(() => {
      const sources = subject.sources(pattern);
      const areOffers = sources.every(
        ({ owner, message }) => isOffer(owner) && message.verb === pattern.verb,
      );
      if (!event || sources.length === 0 || sources.length > FEW_OFFERS || !areOffers) return true;
      const state = unknownState('before');
      return anyOf(...sources.map(({ message }) => this.rehearsal.covers(message, event, { state, mover })));
    });
  }

  /** Parents come before their children in `moments`. */
  private number(moments: Moment[]): void {
    for (const moment of moments) this.places.set(moment, { first: 0, size: 1, free: 1 });
    const families = moments.flatMap((moment) => {
      const [child, parent] = [this.places.get(moment), moment.parent && this.places.get(moment.parent)];
      return child && parent ? [{ child, parent }] : [];
    });
    for (const { child, parent } of families.toReversed()) parent.size += child.size;
    for (const { child, parent } of families) {
      child.first = parent.first + parent.free;
      parent.free += child.size;
    }
  }
}

/** Whether two moments make the same request at the same stage, of a sort that can merge. */
export function areEqual(one: Moment, other: Moment): boolean {
  return (
    !!one.event &&
    one.event.key === other.event?.key &&
    !isStep(one.event.message) &&
    stageKey(one) === stageKey(other)
  );
}
