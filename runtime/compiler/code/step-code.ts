import type { Slice } from '../../../charts/analysis/slice.ts';
import {
  ACTIVE,
  isHot,
  OWED,
  standingCuts,
  TURN_ON,
  TURN_TO,
  type Cut,
  type LoweredChart,
} from '../../forms/cuts.ts';
import type { Signature } from '../../forms/signatures.ts';
import type { Chooser, Steps } from '../../machine/scheduler.ts';
import { FORBIDDEN, UNDEFINED as UNDEFINED_EFFECT } from '../../machine/scheduler.ts';
import { COPY, ENTRY, EVENTS, nameOf, scheduler, support } from '../names.ts';
import { fieldsOf, record, UNDEFINED, type Expr, type Name } from '../tree/code.ts';
import { all } from '../tree/fold.ts';
import { js } from '../tree/template.ts';
import { blockedFunction, canBe, isAwaited, isPayment } from './blocking-code.ts';
import { CopyCode } from './copy-code.ts';
import { argumentsAt, dispatcher, SIGNATURE_OF_ENTRY } from './dispatch.ts';
import { emitEffect, hasSubject, type Delivery } from './effect-code.ts';
import type { EventCode, Listener } from './event-code.ts';
import { ENDED, ListenerCode } from './listener-code.ts';
import { CUT_OF_COPY, type Unit } from './unit.ts';

/** Writes the functions that send messages and move copies on: for all charts, or for those of a slice. */
export class StepCode {
  private readonly unit: Unit;
  private readonly slice: Slice | undefined;
  private readonly charts: LoweredChart[];
  private readonly copies: CopyCode;
  private readonly listeners: ListenerCode;
  private readonly delivery: Delivery;
  /** The function that sends an event from outside, by which a host method writes too. */
  private readonly fire: Name;
  /** Sends are written one after another, since a long chain of rules would be too deep to write from within. */
  private readonly sends = new Map<Signature, Name>();

  constructor(unit: Unit, slice?: Slice) {
    this.unit = unit;
    this.slice = slice;
    this.copies = new CopyCode(unit, slice);
    this.listeners = new ListenerCode(this.copies);
    this.charts = this.copies.charts;
    const { out } = unit;
    const { needs } = this.copies;
    this.fire = out.fresh('fire', 'global');
    this.delivery = {
      ...needs,
      sendingChart: js`${scheduler.sendingChart}()`,
      fail: () => out.write`return ${scheduler.fail}(${UNDEFINED_EFFECT}, ${scheduler.sendingSite}());`,
      forbid: (site) => out.write`return ${scheduler.fail}(${FORBIDDEN}, ${site});`,
      follow: (from, to) => out.write`if (${needs.hasPieces}) ${scheduler.follow}(${from}, ${to});`,
      deliver: (signature, args) => out.write`${this.send(signature)}(${args});`,
      callHost: ({ signature, names }) =>
        out.write`if (${slice?.hosted.has(signature.verb) !== false}) ${support.callHost}(${signature.id}, ${this.fire}, ${names});`,
    };
  }

  /** Gives the `Steps` that the scheduler calls. */
  emit(fired: Signature[]): Expr {
    const { unit } = this;
    const { out } = unit;
    const cuts = this.charts
      .flatMap(standingCuts)
      .filter((cut) => cut.chart.lasting || this.copies.matters(cut));
    const sending = cuts.filter(({ phase }) => phase === ACTIVE || phase === TURN_TO || phase === TURN_ON);
    const resumable = cuts.filter(
      (cut) => cut.phase !== OWED && (cut.phase > ACTIVE || cut.seconds !== undefined || !isHot(cut)),
    );
    const byCut = (prefix: string, parameters: Name[], some: Cut[], call: (cut: Cut) => Expr): Name =>
      dispatcher(
        out,
        prefix,
        parameters,
        CUT_OF_COPY,
        some.map((cut) => [cut.id, call(cut)]),
      );
    const owing = cuts.filter(({ phase }) => phase === OWED);
    const steps = record<Steps>({
      step: byCut('step', [COPY], sending, (cut) => js`${this.step(cut)}(${COPY})`),
      resume: byCut('resume', [COPY], resumable, (cut) => this.copies.onward(cut, cut.late ?? cut.next)),
      pay: byCut(
        'pay',
        [COPY, EVENTS, ENTRY],
        owing,
        (cut) => js`${this.pay(cut)}(${COPY}, ${EVENTS}, ${ENTRY})`,
      ),
      fire: dispatcher(
        out,
        this.fire,
        [EVENTS, ENTRY],
        SIGNATURE_OF_ENTRY,
        fired.map((signature) => [signature.id, js`${this.send(signature)}(${argumentsAt(signature)})`]),
      ),
    });
    for (const [signature, name] of this.sends)
      out.define(name, unit.event(signature).names, () => this.emitSend(unit.event(signature)));
    return steps;
  }

  private send(signature: Signature): Name {
    const name = this.sends.get(signature) ?? this.unit.out.fresh('send', 'global');
    this.sends.set(signature, name);
    return name;
  }

  private step(cut: Cut): Name {
    const { unit } = this;
    const { out } = unit;
    return out.define('step', [COPY], () => {
      unit.load(cut.chart);
      for (const [index, { message, mode }] of cut.arrows.entries()) {
        const signature = mode === 'executed' ? unit.prepared.signatures.of(message) : undefined;
        if (!signature) continue;
        const event = unit.event(signature);
        out.when(isAwaited(cut, index), () => {
          const args = event.argumentsOf(message).map((arg) => out.held(arg));
          const replaced = this.listeners.replacedFunction(event);
          const blocked = blockedFunction(unit, signature);
          const isThere = all(hasSubject(unit, event, args), !replaced || js`!${replaced}(${args})`);
          const blocker = blocked ? js`${scheduler.blocker} = ${blocked}(${args})` : 0;
          const isChosen = js`${fieldsOf<Chooser>(scheduler.chooser).consider}(${blocker}, ${COPY}, ${signature.id}, ${args})`;
          const passed = (): void => this.copies.emitPassed(cut, index, true);
          out.write`
            if (!${isThere}) ${passed}
            else if (${this.slice !== undefined} || ${scheduler.chooser} === ${UNDEFINED} ? ${blocker} === 0 : ${isChosen}) {
              ${() => out.write`${this.send(signature)}(${args});`} ${passed}
            }`;
        });
      }
      out.write`return false;`;
    });
  }

  private pay(cut: Cut): Name {
    const { unit } = this;
    const { out } = unit;
    const cases = cut.arrows.flatMap((arrow, index) =>
      unit.prepared.signatures.matching(arrow.message).map((signature): [number, Expr] => {
        const event = unit.event(signature);
        const paid = out.define('paid', [COPY, ...event.names], () => {
          unit.load(cut.chart);
          out.when(isPayment(event, arrow, cut), () => this.copies.emitPassed(cut, index));
        });
        return [signature.id, js`${paid}(${COPY}, ${argumentsAt(signature)})`];
      }),
    );
    return dispatcher(out, 'pay', [COPY, EVENTS, ENTRY], SIGNATURE_OF_ENTRY, cases);
  }

  /** What a trace notes: the arguments, and then the piece that is acted on or what a write replaces. */
  private noted({ names, old, value, verb }: EventCode): Expr[] {
    if (verb && old && value) return [nameOf(value)];
    return [
      ...names,
      ...(verb?.actsOnPiece ? [this.unit.code.places.holding(names[0])] : old ? [nameOf(old)] : []),
    ];
  }

  private emitSend(event: EventCode): void {
    const { unit } = this;
    const { out, prepared } = unit;
    const { signature } = event;
    out.write`if (!${event.applies}) return;`;
    event.emitPrelude();
    if (!this.slice)
      out.write`if (${support.trace} !== ${UNDEFINED}) ${support.note}(${signature.id}, [${this.noted(event)}]);`;
    emitEffect(unit, event, this.delivery);
    const charts = this.copies.concerned(signature);
    unit.forCopies(
      event,
      charts
        .filter(({ lasting }) => !lasting)
        .flatMap((chart) => this.listeners.hearing(chart, event, false)),
    );
    const listeners = charts.flatMap((chart): Listener[] => {
      const cases = chart.lasting ? this.listeners.hearing(chart, event, false) : [];
      const openings = [...chart.opening.arrows.entries()].filter(([, arrow]) =>
        canBe(unit, arrow, signature),
      );
      const named = (cases.length > 0 ? chart.cuts : [chart.opening]).flatMap((cut) =>
        [...cut.arrows, ...cut.breakers].map(({ message }) => message),
      );
      const patterns = chart.cuts.some(({ until }) => until)
        ? []
        : named.filter((message) => prepared.signatures.matching(message).includes(signature));
      const emit = (): void => {
        if (cases.length > 0) out.write`${ENDED} = false;`;
        unit.forCopies(event, cases);
        if (openings.length > 0)
          out.write`if (${cases.length === 0} || !${ENDED}) ${this.listeners.opens(chart, event, openings)}(${event.parameters});`;
      };
      return cases.length + openings.length > 0 ? [{ patterns, emit }] : [];
    });
    event.dispatch(listeners, false);
  }
}
