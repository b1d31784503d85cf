import type { Slice } from '../../../charts/analysis/slice.ts';
import { CHANCE, HISTORY } from '../../../charts/model/meanings.ts';
import { GAME, TURN } from '../../../charts/model/model.ts';
import { and, MOVER } from '../../../charts/model/query.ts';
import {
  ACTIVE,
  AFTER_TRIGGERED,
  isHot,
  isPatient,
  OWED,
  TURN_ON,
  TURN_TO,
  type Cut,
  type LoweredChart,
} from '../../forms/cuts.ts';
import type { Signature } from '../../forms/signatures.ts';
import { ANY_WAY, ENDED, PROPOSE, TALLY, UNFUSED, WAYS } from '../../machine/compiled.ts';
import { OUTCOME } from '../../machine/move-list.ts';
import { COMMITTED, PAUSED, REFUSED } from '../../machine/scheduler.ts';
import { canBe, isArrow, isPayment, outOfTurn, type Arrow } from '../code/blocking-code.ts';
import { CopyCode } from '../code/copy-code.ts';
import { argumentsAt } from '../code/dispatch.ts';
import { emitEffect, hasSubject } from '../code/effect-code.ts';
import type { EventCode } from '../code/event-code.ts';
import { emitOwed, isBlocked, owedCount } from '../code/offer-code.ts';
import type { Unit } from '../code/unit.ts';
import { cells, copies, history, list, nameOf, scheduler, store } from '../names.ts';
import { named, type Expr, type Name } from '../tree/code.ts';
import { any, joined } from '../tree/fold.ts';
import { js } from '../tree/template.ts';
import type { Moment } from '../verb-code.ts';
import { isInLoop, LocalCopy } from './local-copy.ts';
import { prospectsOf } from './prospects.ts';

/** These bound the size of the code. Past them, a superstep is left to the scheduler. */
const MOST_COPIES = 60;
const MOST_LISTENERS = 24;
const MOST_PHASES = 8;
const MOST_EVENTS = 5;
const MOST_PAUSES = 8;

/** How a move goes on at a pause: the entry of its last event, `ENDED`, `PROPOSE`, `ANY_WAY` or `TALLY`. */
export const REST = named('rest');
/** The entry of the event that is being paid, until it has been. */
const PAYMENT = named('payment');

type Standing = [LocalCopy, Cut];

/**
 * A superstep as straight code: the oldest-first schedule is worked out now, and the copies are local variables.
 * It covers what most moves do. Where a message is blocked, meets an equal request or would leave a copy waiting, it
 * gives up, and the scheduler runs the move from its start.
 */
class FusedCode {
  private readonly unit: Unit;
  private readonly charts: CopyCode;
  /** Oldest first. */
  private readonly copies: LocalCopy[] = [];
  /** Whether "the player" is still the one who began the move, in the code written so far. */
  private isOwnMove = false;
  /** How many of the move's events have come by then, and how many pauses have been written in all. */
  private events = 1;
  private pauses = 0;

  constructor(charts: CopyCode) {
    this.unit = charts.unit;
    this.charts = charts;
  }

  /** The body of a function of the event's arguments and `REST`. The mover is set, and the caller rolls back what is not kept. */
  emit(signature: Signature): void {
    this.isOwnMove = this.unit.prepared.isMove[signature.id] !== 0;
    this.deliver(this.unit.event(signature), undefined, true);
    this.settle(0);
  }

  private giveUp(test: Expr = true): void {
    this.unit.out.write`if (${test}) return ${UNFUSED};`;
  }

  private settle(round: number): void {
    const { out } = this.unit;
    for (let index = 0; index < this.copies.length; index++) this.sendAll(this.copies[index]);
    const waiting = this.standing();
    if (waiting.length === 0 || round === MOST_PHASES) {
      this.giveUp(isAny(waiting));
      return out.write`return ${COMMITTED};`;
    }
    const phase = Math.min(...waiting.map(([, cut]) => cut.phase));
    const next = waiting.filter(([, cut]) => cut.phase === phase);
    if (phase === OWED) this.pause(next);
    else if (phase === TURN_TO || phase === TURN_ON)
      this.passTurn(waiting.filter(([, cut]) => cut.phase <= TURN_ON));
    else {
      // Which of several goes first is the scheduler's to say.
      if (phase === AFTER_TRIGGERED)
        out.when(isAny(next), () => this.giveUpIfSeveral(waiting.filter(([, cut]) => cut.phase <= OWED)));
      this.release(next);
    }
    this.settle(round + 1);
  }

  private standing(): Standing[] {
    return this.copies.flatMap((copy) => [...copy.cuts].map((cut): Standing => [copy, cut]));
  }

  /** A copy stays the oldest until it has sent all that it can. */
  private sendAll(copy: LocalCopy): void {
    const { out } = this.unit;
    const active = copy.chart.cuts.filter((cut) => cut.phase === ACTIVE);
    if (!active.some((cut) => copy.cuts.has(cut))) return;
    const looping = active.filter((cut) => isInLoop(cut) && this.charts.matters(cut));
    const once = (): void => {
      for (const cut of active) {
        const comesRound = looping.includes(cut) && looping.some((other) => copy.cuts.has(other));
        if (copy.cuts.has(cut) || comesRound) out.when(isAt([copy, cut]), () => this.send(copy, cut));
      }
    };
    if (looping.length === 0) once();
    else out.write`do ${once} while (${isAny(looping.map((cut) => [copy, cut]))});`;
    for (const cut of active) copy.cuts.delete(cut);
  }

  private send(copy: LocalCopy, cut: Cut): void {
    const { unit } = this;
    const [{ message }] = cut.arrows;
    const signature = unit.prepared.signatures.of(message);
    if (!signature || this.isReplaceable(signature)) return this.giveUp();
    const event = unit.event(signature);
    copy.load();
    const args = event.argumentsOf(message).map((arg) => unit.out.held(arg));
    unit.out.when(hasSubject(unit, event, args), () => this.request(event, args, copy, !isInLoop(cut)));
    copy.goOn(cut.next);
  }

  private isReplaceable(signature: Signature): boolean {
    const { signatures } = this.unit.prepared;
    return this.charts
      .concerned(signature)
      .some(({ cuts }) =>
        cuts.some(({ replaces }) => replaces && signatures.matching(replaces).includes(signature)),
      );
  }

  private request(event: EventCode, args: Expr[], sender: LocalCopy | undefined, mayWait: boolean): void {
    this.giveUp(isBlocked(this.unit, event.signature, args));
    this.withArguments(event, args, () => {
      this.giveUpIfHeard(event, sender, 'before');
      this.deliver(event, sender, mayWait);
    });
  }

  private withArguments({ names }: EventCode, args: Expr[], body: () => void): void {
    const { out } = this.unit;
    out.block(() => {
      for (const [index, name] of names.entries()) out.write`const ${name} = ${args[index]};`;
      body();
    });
  }

  /** An event's effect, and the copies that it opens. */
  private deliver(event: EventCode, sender: LocalCopy | undefined, mayWait: boolean): void {
    const { unit, charts } = this;
    const { out, prepared } = unit;
    const { signature } = event;
    const concerned = charts.concerned(signature);
    if (
      concerned.length > MOST_LISTENERS ||
      prepared.layout.model.hosted.some(({ verb }) => verb === signature.verb)
    )
      return this.giveUp();
    for (const { lasting, listCell } of concerned) this.giveUp(lasting && js`${cells}[${listCell}] !== 0`);
    out.when(event.applies, () => {
      event.emitPrelude();
      emitEffect(unit, event, {
        ...charts.needs,
        sendingChart: sender?.chart.index ?? -1,
        fail: () => this.giveUp(),
        forbid: () => this.giveUp(),
        callHost: () => {},
        follow: (from, to) => {
          for (const copy of this.copies) if (copy.cuts.size > 0) copy.follow(from, to);
          if (charts.needs.hasLastingPieces) out.write`${copies.followLasting}(${from}, ${to});`;
        },
        deliver: (implied, args) =>
          this.withArguments(unit.event(implied), args, () =>
            this.deliver(unit.event(implied), sender, mayWait),
          ),
      });
      this.giveUpIfHeard(event, sender, 'after');
      for (const chart of concerned) this.open(chart, event, sender, mayWait);
    });
  }

  /** Another copy that was to send the same message, now or later, is for the scheduler to deal with. */
  private giveUpIfHeard(event: EventCode, sender: LocalCopy | undefined, moment: Moment): void {
    const { unit } = this;
    for (const [copy, cut] of this.standing()) {
      if (copy === sender || cut.phase !== ACTIVE) continue;
      const enabled =
        moment === 'after' ? cut.arrows.filter((arrow) => canBe(unit, arrow, event.signature)) : [];
      const arrows: Arrow[] = [...enabled, ...outOfTurn(unit, cut, event.signature)];
      if (arrows.length === 0) continue;
      unit.out.when(isAt([copy, cut]), () => {
        copy.load();
        this.giveUp(
          any(...arrows.map((arrow) => arrow.mode !== 'executed' || isArrow(event, arrow, cut, moment))),
        );
      });
    }
  }

  private open(chart: LoweredChart, event: EventCode, sender: LocalCopy | undefined, mayWait: boolean): void {
    const { unit } = this;
    const { out, code } = unit;
    const { opening, leading } = chart;
    const triggers = opening.arrows.filter((arrow) => canBe(unit, arrow, event.signature));
    if (triggers.length === 0) return;
    if (opening.done || leading.every.length > 0) return this.giveUp();
    let isCycle = false;
    for (let opener = sender; opener; opener = opener.opener) isCycle ||= opener.chart === chart;
    // A trial has to take each outcome of a draw in turn.
    const { footprints } = unit.prepared.analysis;
    const draws = this.charts.slice !== undefined && footprints[chart.index].reads.has(CHANCE);
    const hasRoom = mayWait && !isCycle && this.copies.length < MOST_COPIES;
    const copy = new LocalCopy(unit, chart, this.charts.slice && this.charts.matters, sender, hasRoom);
    copy.stretch(() => {
      out.write`${nameOf(MOVER)} = ${scheduler.mover};`;
      for (const { message } of triggers) {
        const where = and(event.formula(message, 'after'), leading.where);
        out.when(
          draws && unit.prepared.analysis.reading(where).reads.has(CHANCE)
            ? true
            : code.binding([...leading.binds, ...message.binds], where, ({ id }) => chart.needed.has(id)),
          () => (draws ? this.giveUp() : copy.emit(opening.next)),
        );
      }
    });
    if (copy.cuts.size > 0) this.copies.push(copy);
  }

  /** Moves on the copies that wait for one phase. */
  private release(waiting: Standing[]): void {
    const { out } = this.unit;
    for (const [copy, cut] of waiting) copy.cuts.delete(cut);
    // Later cuts come first, so that a copy moves on only once.
    for (const copy of new Set(waiting.map(([each]) => each))) {
      const cuts = waiting.flatMap(([each, cut]) => (each === copy ? [cut] : []));
      for (const cut of cuts.sort((one, other) => other.id - one.id))
        out.when(isAt([copy, cut]), () => copy.goOn(cut.next));
    }
  }

  /** What follows a pause is a function of its own, so that a trial runs as far as the pause once, and on with each event. */
  private pause(owing: Standing[]): void {
    const { out } = this.unit;
    this.giveUpIfSeveral(owing);
    const replies = owing.filter(([, { arrows }]) => !this.isOwnMove || arrows[0].message.sender !== MOVER);
    const isFull = this.events === MOST_EVENTS || this.pauses === MOST_PAUSES;
    this.giveUp(isAny(isFull ? owing : replies));
    const own = isFull ? [] : owing.filter((each) => !replies.includes(each));
    out.when(isAny(own), () => {
      const [kept, next] = [
        this.copies.flatMap((copy) => (copy.cuts.size > 0 ? copy.locals() : [])),
        out.fresh('next'),
      ];
      const goOn = out.define('goOn', [PAYMENT, REST, ...kept], () => this.afterPause(own));
      const paying = (entry: Expr): Expr => js`${goOn}(${entry}, ${REST}, ${kept})`;
      if (this.charts.slice) out.when(js`${REST} < ${ENDED}`, () => this.tryEach(own, paying));
      out.write`
        const ${next} = ${list.entryAt}(${REST}, ${this.events});
        return ${next} < 0 ? ${UNFUSED} : ${paying(next)};`;
    });
    for (const [copy, cut] of owing) copy.cuts.delete(cut);
  }

  /** Writes the rest of the move, and comes back to how the copies stood. */
  private afterPause(owing: Standing[]): void {
    const { isOwnMove } = this;
    const stood = this.copies.map(({ cuts }) => [...cuts]);
    this.events++;
    this.pauses++;
    for (const { cuts } of this.copies) for (const cut of cuts) if (cut.phase === OWED) cuts.delete(cut);
    for (const standing of owing) this.pay(standing);
    this.giveUp(isAny(owing));
    this.settle(0);
    this.events--;
    this.isOwnMove = isOwnMove;
    this.copies.length = stood.length;
    for (const [index, { cuts }] of this.copies.entries()) {
      cuts.clear();
      for (const cut of stood[index]) cuts.add(cut);
    }
  }

  /** Lists the events that are owed, and tries each, or as many as `REST` needs. */
  private tryEach(owing: Standing[], paying: (entry: Expr) => Expr): void {
    const { unit } = this;
    const { out } = unit;
    const { first, end, mark, mover, at, outcome, further, ways } = out.names();
    const isCertain = owing.length === 1 && this.endsSurely(owing[0]);
    out.write`const ${first} = ${list.top}, ${mark} = ${store.top}, ${mover} = ${scheduler.mover}; let ${ways} = ${WAYS};`;
    for (const [copy, cut] of owing)
      out.when(isAt([copy, cut]), () => {
        copy.load();
        const count = isCertain && isHot(cut) ? owedCount(unit, cut) : undefined;
        if (count)
          out.write`if (${REST} !== ${PROPOSE}) return ${ways} += ${count}, ${REST} === ${TALLY} ? ${ways} : ${ways} > ${WAYS} ? ${COMMITTED} : ${REFUSED};`;
        const mayRepeat = emitOwed(unit, cut);
        // A player who has nothing to add is not asked, and that is for the scheduler.
        out.write`if (${!isHot(cut)} && ${list.top} - ${first} <= ${list.stride}) return ${list.top} = ${first}, ${UNFUSED};`;
        out.write`if (${mayRepeat}) ${list.dropRepeats}(${first});`;
      });
    out.write`
      for (let ${at} = ${first}, ${end} = ${list.top}; ${at} < ${end}; ${at} += ${list.stride}) {
        const ${further} = ${list.top}, ${outcome} = ${isCertain ? COMMITTED : paying(at)};
        if (${store.top} !== ${mark}) ${store.rollback}(${mark});
        ${scheduler.mover} = ${mover}, ${list.events}[${at} + ${OUTCOME}] = ${outcome};
        if (${REST} === ${PROPOSE}) {
          if (${outcome} === ${PAUSED}) ${list.continueWith}(${at}, ${further});
        } else if (${REST} === ${ANY_WAY} ? ${outcome} !== ${REFUSED} : ${outcome} === ${UNFUSED}) return ${list.top} = ${first}, ${outcome};
        else ${ways} += ${outcome} === ${COMMITTED} ? 1 : ${outcome} > ${WAYS} ? ${outcome} - ${WAYS} : 0;
      }
      if (${REST} === ${PROPOSE}) return ${PAUSED};
      return ${list.top} = ${first}, ${REST} === ${TALLY} ? ${ways} : ${REFUSED};`;
  }

  /** Whether any event that pays a copy commits: nothing else waits, and nothing that matters follows. */
  private endsSurely([owing, cut]: Standing): boolean {
    const { prepared } = this.unit;
    const { slice, matters } = this.charts;
    return (
      slice !== undefined &&
      this.copies.every((copy) => copy.cuts.size === Number(copy === owing)) &&
      !matters({ ahead: cut.ahead.slice(1) }) &&
      cut.arrows
        .flatMap(({ message }) => prepared.signatures.matching(message))
        .every((each) => prospectsOf(prepared, slice, [each]).isSure)
    );
  }

  private pay([copy, cut]: Standing): void {
    const { unit } = this;
    const { out } = unit;
    const payments = cut.arrows.flatMap((arrow) =>
      unit.prepared.signatures.matching(arrow.message).map((signature) => ({ arrow, signature })),
    );
    // It stands there still, for a piece that the event moves.
    copy.cuts.add(cut);
    out.when(js`${PAYMENT} >= 0 && ${isAt([copy, cut])}`, () => {
      for (const { arrow, signature } of payments) {
        const event = unit.event(signature);
        out.when(js`${PAYMENT} >= 0 && ${list.events}[${PAYMENT}] === ${signature.id}`, () =>
          this.withArguments(event, argumentsAt(signature, list.events, PAYMENT), () => {
            this.deliver(event, undefined, true);
            copy.load();
            this.giveUp(js`!${isPayment(event, arrow, cut)}`);
            out.write`${PAYMENT} = -1;`;
            copy.stretch(() => copy.emit(cut.next));
          }),
        );
      }
      this.giveUp(js`${PAYMENT} >= 0`);
    });
    copy.cuts.delete(cut);
  }

  private giveUpIfSeveral(waiting: Standing[]): void {
    if (waiting.length > 1) this.giveUp(js`${joined('+', waiting.map(isAt))} > 1`);
  }

  /** However many copies ask, the turn passes once. */
  private passTurn(waiting: Standing[]): void {
    const { unit } = this;
    const { out } = unit;
    const signature = unit.prepared.signatures.of(waiting[0][1].arrows[0].message);
    this.isOwnMove = false;
    const naming = waiting.filter(([, { phase }]) => phase === TURN_TO);
    out.when(isAny(waiting), () => {
      if (!signature || this.isReplaceable(signature)) this.giveUp();
      else {
        const [event, next] = [unit.event(signature), out.fresh('next')];
        this.giveUpIfSeveral(naming);
        out.write`let ${next} = 0;`;
        for (const [copy, cut] of naming)
          out.when(isAt([copy, cut]), () => {
            copy.load();
            out.write`${next} = ${event.argumentsOf(cut.arrows[0].message)[0]};`;
          });
        this.request(event, [next], undefined, true);
      }
      this.release(waiting);
    });
  }
}

function isAt([copy, cut]: Standing): Expr {
  return js`${copy.at} === ${cut.id}`;
}

function isAny(standing: Standing[]): Expr {
  return any(...standing.map(isAt));
}

/** A function that plays a move or, given a slice, tries it. What commits is kept or rolled back. */
export function transactionFunction(
  unit: Unit,
  signature: Signature,
  slice: Slice | undefined,
  isKept = !slice,
): Name {
  const { out, turn, prepared } = unit;
  const { analysis, layout, lowered, isMove } = prepared;
  const names = [...unit.event(signature).names, REST];
  return out.once(
    `transaction ${out.keyOf(slice)} ${signature.id} ${isKept}`,
    slice ? 'tryMove' : 'playMove',
    names,
    () => {
      if (lowered.cuts.some((cut) => cut.phase === ACTIVE && isPatient(cut)))
        return out.write`return ${UNFUSED};`;
      const superstep = out.define('superstep', names, () =>
        new FusedCode(new CopyCode(unit, slice)).emit(signature),
      );
      const { mark, mover, outcome } = out.names();
      const [player] = names;
      out.write`
      const ${mark} = ${store.top}, ${mover} = ${scheduler.mover};
      ${scheduler.mover} = ${isMove[signature.id] === 0 ? turn : player};`;
      if (isMove[signature.id] === 1)
        out.write`
        if (${turn} !== ${player}) ${store.set}(${layout.base(TURN) + layout.idOf(GAME)}, ${player});
        if (${slice ? slice.reads.has(HISTORY) : analysis.readsHistory}) ${history.record}();`;
      out.write`
      const ${outcome} = ${superstep}(${names});
      if (${!isKept} || ${outcome} !== ${COMMITTED}) ${store.rollback}(${mark});
      ${scheduler.mover} = ${mover};
      return ${outcome};`;
    },
  );
}
