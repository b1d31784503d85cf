import { isDeepStrictEqual } from 'node:util';
import type { Chart, Value } from '../../../index.ts';
import {
  advance,
  block,
  doubt,
  enabled,
  fail,
  hear,
  isEndless,
  isHot,
  isOutOfTurn,
  moveOn,
  opened,
  pass,
  type Arrow,
} from './copies.ts';
import { carryOut, eventKey, impliedCapture, requested, unify, usesChance } from './messages.ts';
import { firstSolution, following, valueOf, type Scene } from './queries.ts';
import {
  read,
  Refused,
  type Copy,
  type ElementOf,
  type Happening,
  type Standing,
  type Step,
} from './state.ts';

/** Far below the real limit, since no program that is compared runs so long and then ends. */
const STEP_LIMIT = 400;

export interface Debt {
  copy: Copy;
  arrow: Arrow;
}

/** The event that a player owes. Of several, the oldest copy's comes first. */
export function debtOf(copies: Copy[]): Debt | undefined {
  return copies
    .flatMap((copy) => enabled(copy).map((arrow) => ({ copy, arrow })))
    .find(({ arrow }) => arrow.mode === 'owed');
}

function outranks(one: Copy, other: Copy): boolean {
  return other.chart.yieldsTo?.includes(one.chart.name) === true;
}

function deepestOf(copies: Copy[]): Copy {
  return copies.toSorted((one, other) => (other.depth ?? 0) - (one.depth ?? 0))[0];
}

/** Runs the charts on a scene's state, which it changes. */
export class Superstep {
  readonly trace: Step[] = [];
  private readonly scene: Scene;
  private readonly charts: Chart[];
  private steps = 0;
  /** Chooses among so many messages that could be sent next. With none, the oldest is. */
  pick: ((count: number) => number) | undefined;

  constructor(scene: Scene, charts: Chart[]) {
    this.scene = scene;
    this.charts = charts;
  }

  private get copies(): Copy[] {
    return this.scene.state.copies;
  }

  private get transaction() {
    return this.scene.state.transaction!;
  }

  private inForce(kind: 'forbid' | 'instead', player = this.transaction.mover): Standing[] {
    const bindings = { 0: player };
    const always = this.charts.filter((chart) => chart.kind === 'prohibition' || chart.kind === 'exception');
    return [
      ...this.transaction.standing,
      ...always.map((chart) => ({ chart, element: chart.main[0], bindings })),
      ...this.copies
        .filter(({ chart }) => !chart.watch)
        .flatMap((copy) =>
          copy.rest
            .filter((item, at) => at === 0 || isEndless(item))
            .map((element) => ({ ...copy, element })),
        ),
    ].filter((each): each is Standing => each.element?.kind === kind);
  }

  /** The rule that holds an event back: by a "cannot", or because it is out of turn at a hot cut. */
  blocker(event: Happening, sender?: Copy, isImplied = false): Chart | undefined {
    const { scene } = this;
    // In a rule that is always in force, "the player" of a reply is the one who gives it.
    const isPlayers = !sender && scene.specification.model.players.includes(String(event.sender));
    const ban = this.inForce('forbid', isPlayers ? event.sender : undefined).find(
      ({ chart, element, bindings }) =>
        chart !== sender?.chart && unify(scene, element.message, event, bindings),
    );
    const isStrict = (copy: Copy): boolean => !isImplied && copy.chart !== sender?.chart && isHot(copy);
    return (ban ?? this.copies.find((copy) => isStrict(copy) && isOutOfTurn(scene, copy, event)))?.chart;
  }

  /** One step: an event's effect, and every copy's answer. `request` is the one for which the system sends it. */
  happen(event: Happening, by?: Copy, request?: Debt): void {
    const rule = request?.copy.chart.name ?? null;
    const capture = impliedCapture(this.scene, event);
    this.count(by);
    for (const { verb, sender, args, property } of capture ? [event, capture] : [event])
      this.trace.push({ verb, sender, args, ...(property && { property }), rule });
    if (capture) this.answer(capture, rule, by);
    this.answer(event, rule, by, request);
  }

  private answer(event: Happening, rule: string | null, by?: Copy, request?: Debt): void {
    const { scene } = this;
    const depth = (by?.depth ?? 0) + 1;
    carryOut(scene, event, rule ?? '');
    if (event.verb === '#pass-turn') this.transaction.mover = event.args.to;
    const others = this.requests().filter(
      (each) => rule !== null && each.copy !== by && this.isMet(each, event),
    );
    const served = [...(request ? [request] : []), ...others].filter(
      ({ copy }, at, all) => all.findIndex((each) => each.copy === copy) === at,
    );
    for (const { copy, arrow } of served) {
      pass(copy, arrow);
      copy.depth ??= depth;
    }
    const ended = new Set<Chart>();
    for (const copy of this.copies.filter((each) => !served.some((debt) => debt.copy === each))) {
      const wasForbidding = copy.rest[0]?.kind === 'forbid' && !copy.chart.watch;
      if (hear(scene, copy, event)) {
        copy.depth ??= depth;
        if (wasForbidding) ended.add(copy.chart);
      } else if (!isHot(copy) && copy.chart !== by?.chart && isOutOfTurn(scene, copy, event)) copy.rest = [];
    }
    for (const chart of this.charts.filter((one) => one.kind === 'universal' && !ended.has(one)))
      this.copies.push(
        ...opened(scene, chart, event, { 0: this.transaction.mover }).map((copy) => ({ ...copy, depth })),
      );
    this.beEager();
  }

  /** Whether a request would ask for the very event that has just happened. */
  private isMet({ copy, arrow: { message } }: Debt, event: Happening): boolean {
    if (message.verb !== event.verb || event.verb === '#increase' || usesChance(message)) return false;
    if (event.verb === '#pass-turn') return true;
    const other = requested(this.scene, message, copy.bindings, false);
    return other !== undefined && eventKey(other) === eventKey(event);
  }

  private count(copy?: Copy): void {
    if (++this.steps <= STEP_LIMIT) return;
    const recent = this.trace.slice(-STEP_LIMIT / 10).map(({ rule }) => rule ?? '');
    throw new Refused('step-limit', ...new Set([...recent, copy?.chart.name ?? ''].toSorted()));
  }

  /** Every copy does all that it can before the next message is chosen. */
  private beEager(): void {
    for (let at = 0; at < this.copies.length; at++) {
      // "Every" puts its new copies at this place.
      while (advance(this.scene, this.copies[at]))
        if (this.copies[at].rest[0]?.kind === 'again') this.count(this.copies[at]);
    }
    for (const rule of this.scene.state.breaches ?? [])
      this.trace.push({ verb: '#breach', sender: rule, args: {}, rule });
    this.scene.state.breaches = undefined;
    const waits = (copy: Copy): string => JSON.stringify([copy.bindings, copy.rest.length]);
    const isTwin = (one: Copy, other: Copy): boolean =>
      (one.rest[0].kind === 'forbid' || one.chart.watch !== undefined) &&
      one.timer === undefined &&
      (one.rest[0] === other.rest[0] ||
        (one.chart.watch !== undefined && isDeepStrictEqual(one.rest, other.rest))) &&
      waits(one) === waits(other);
    this.scene.state.copies = this.copies.filter(
      (copy, index, all) => copy.rest.length > 0 && !all.slice(0, index).some((older) => isTwin(copy, older)),
    );
  }

  /** The messages that the system is to send, oldest copy first. */
  private requests(): Debt[] {
    return this.copies.flatMap((copy) =>
      enabled(copy).flatMap((arrow) => (arrow.mode === 'executed' ? [{ copy, arrow }] : [])),
    );
  }

  private passOver({ copy, arrow }: Debt): true {
    pass(copy, arrow);
    this.beEager();
    return true;
  }

  /** Lets an "instead of" take the place of a request. An "if" that is all of its body says when it does. */
  private replace(event: Happening, request: Debt): boolean {
    for (const standing of this.inForce('instead')) {
      const { message, body } = standing.element as ElementOf<'instead'>;
      let bindings =
        standing.chart !== request.copy.chart && unify(this.scene, message, event, standing.bindings);
      const [guard] = body;
      const isGuarded = body.length === 1 && guard.kind === 'if' && guard.otherwise.length === 0;
      if (bindings && isGuarded) {
        const found = firstSolution(this.scene, guard.binds, guard.where, bindings);
        bindings = found && following(this.scene, guard.binds, found);
      }
      if (!bindings) continue;
      this.count(request.copy);
      this.transaction.standing = this.transaction.standing.filter((each) => each !== standing);
      const depth = (request.copy.depth ?? 0) + 1;
      const copy = {
        chart: standing.chart,
        rest: [block(isGuarded ? guard.body : body)],
        passed: [],
        bindings,
        depth,
      };
      // Equal requests are one event, so they are replaced as one.
      for (const other of this.requests()) {
        const isEqual = event.verb !== '#pass-turn' && this.isMet(other, event);
        if (isEqual && other.copy !== request.copy && other.copy.chart !== standing.chart)
          pass(other.copy, other.arrow);
      }
      this.copies.splice(this.copies.indexOf(request.copy), 0, copy);
      return this.passOver(request);
    }
    return false;
  }

  /** Sends, replaces or passes over a request, unless it is blocked. */
  private serve(request: Debt, event: Happening | undefined): boolean {
    if (!event) return this.passOver(request);
    if (this.replace(event, request)) return true;
    if (this.blocker(event, request.copy)) return false;
    const capture = impliedCapture(this.scene, event);
    const guard = capture && this.blocker(capture, request.copy, true);
    if (guard) throw new Refused('forbidden', guard.name);
    this.happen(event, request.copy, request);
    return true;
  }

  private send(): boolean {
    const { scene } = this;
    const requests = this.requests().filter(({ arrow }) => arrow.message.verb !== '#pass-turn');
    const eventOf = ({ arrow, copy }: Debt) => requested(scene, arrow.message, copy.bindings)!;
    const free = this.pick ? requests.filter((each) => !this.blocker(eventOf(each), each.copy)) : [];
    const first = free.filter(({ copy }) => !free.some((other) => outranks(other.copy, copy)));
    const keys = first.map((each) => eventKey(eventOf(each)));
    const choices = first.filter((_, at) => keys.indexOf(keys[at]) === at);
    if (choices.length > 1) {
      const chosen = choices[this.pick!(choices.length)];
      return this.serve(chosen, eventOf(chosen));
    }
    const attempt = (request: Debt): boolean =>
      requests.filter(({ copy }) => outranks(copy, request.copy)).some(attempt) ||
      this.serve(request, requested(scene, request.arrow.message, request.copy.bindings));
    return requests.some(attempt);
  }

  private waiting(until: 'settled' | 'end' | 'passed'): Copy[] {
    return this.copies.filter(({ rest: [cut] }) => cut.kind === 'barrier' && cut.until === until);
  }

  /** "After that" lets go the deepest copy, and of those the oldest. */
  private release(until: 'settled' | 'end' | 'passed'): boolean {
    const waiting = this.waiting(until);
    if (waiting.length === 0) return false;
    const deepest = deepestOf(waiting.filter((copy) => !waiting.some((other) => outranks(other, copy))));
    this.count(deepest);
    for (const copy of until === 'settled' ? [deepest] : waiting) moveOn(copy);
    this.beEager();
    return true;
  }

  private passTurn(): boolean {
    const { scene } = this;
    const requests = this.requests().filter(({ arrow }) => arrow.message.verb === '#pass-turn');
    if (requests.length === 0) return false;

    const request = requests.find(({ arrow }) => arrow.message.args.length > 0) ?? requests[0];
    const { players } = scene.specification.model;
    const next: Value =
      players[(players.indexOf(String(read(scene.state, 'game', 'game.turn'))) + 1) % players.length];
    const to = requested(scene, request.arrow.message, request.copy.bindings)!.args.to ?? next;
    return this.serve(request, { verb: '#pass-turn', sender: null, args: { to } });
  }

  /** Goes on until all is quiet, or a player owes an event, which it gives. */
  settle(): Debt | undefined {
    for (;;) {
      if (this.send()) continue;
      const optional = this.requests().find(
        ({ arrow }) => arrow.temperature === 'cold' && arrow.message.verb !== '#pass-turn',
      );
      if (optional && this.passOver(optional)) continue;
      const debt = debtOf(this.copies);
      const owing = this.copies.filter((copy) => debtOf([copy]));
      if (debt && deepestOf(owing).depth! >= (deepestOf(this.waiting('settled'))?.depth ?? 0)) return debt;
      if (this.release('settled') || this.release('end') || this.passTurn() || this.release('passed'))
        continue;
      const stuck = this.requests().find(({ arrow }) => !arrow.eventually);
      if (stuck) {
        const event = requested(this.scene, stuck.arrow.message, stuck.copy.bindings);
        throw new Refused(
          'deadlock',
          stuck.copy.chart.name,
          (event && this.blocker(event, stuck.copy))?.name ?? '',
        );
      }
      if (this.judge()) continue;
      if (this.transaction.standing.length === 0) return undefined;
      // What held for this superstep ends, which may free a message that must be sent eventually.
      this.transaction.standing = [];
    }
  }

  /** What had until the end of the superstep has no more time. */
  private judge(): boolean {
    const due = this.copies.filter(({ isLate, rest: [cut] }) => isLate ?? cut.kind === 'doubted');
    for (const copy of due) {
      const [cut] = copy.rest;
      if (cut.kind === 'doubted') doubt(this.scene, copy, cut.test);
      else fail(this.scene, copy);
    }
    this.beEager();
    return due.length > 0;
  }

  /** A player declines all that they may add at this point. */
  stop({ copy }: Debt, event: Happening): void {
    for (const each of this.copies) {
      const arrow = debtOf([each])?.arrow;
      if (
        arrow?.temperature === 'cold' &&
        valueOf(this.scene, arrow.message.sender!, each.bindings) === event.sender
      )
        pass(each, arrow);
    }
    this.happen(event, copy);
  }

  /** Lets time pass as far as the next deadline, and gives the milliseconds that are left. */
  tick(left: number): number | undefined {
    const isStrict = ({ rest: [cut] }: Copy): boolean =>
      cut.kind === 'deadline' && cut.arrow.temperature === 'hot';
    const timed = this.copies.filter(({ timer }) => timer !== undefined);
    const stretch = Math.max(0, Math.min(left, ...timed.map(({ timer }) => timer!)));
    for (const copy of timed) copy.timer! -= stretch;
    const due = timed.filter((copy) => copy.timer! <= 0);
    const missed = due.find((copy) => isStrict(copy) && !copy.chart.watch);
    if (missed) throw new Refused('unmet', missed.chart.name);
    if (due.length === 0) return undefined;
    for (const copy of due) {
      const [cut] = copy.rest;
      this.count(copy);
      if (isStrict(copy) || cut.kind === 'condition') [copy.timer, copy.isLate] = [undefined, true];
      else moveOn(copy, ...(cut.kind === 'deadline' ? [block(cut.late)] : []));
      copy.depth = 1;
    }
    this.beEager();
    return left - stretch;
  }
}
