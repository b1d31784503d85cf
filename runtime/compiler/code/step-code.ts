import { GAME, NUMBER, OVER } from '../../../charts/model/model.ts';
import { CAPTURE, DRAW, MOVE, PASS_TURN, WIN } from '../../../charts/model/query.ts';
import type { Slice } from '../../../charts/analysis/slice.ts';
import { blockedFunction, canBe, isAwaited, isPayment } from './blocking-code.ts';
import { CopyCode } from './copy-code.ts';
import {
  ACTIVE,
  CUT,
  isHot,
  OWED,
  standingCuts,
  TURN_ON,
  TURN_TO,
  type Cut,
  type LoweredChart,
} from '../../forms/cuts.ts';
import { emitEffect, hasSubject, type Effects } from './effect-code.ts';
import { all, offset } from '../tree/emitter.ts';
import type { EventCode, Listener } from './event-code.ts';
import { ListenerCode } from './listener-code.ts';
import { nameOf } from '../query/board-code.ts';
import { FIRST_ARGUMENT } from '../../machine/move-list.ts';
import { FORBIDDEN, UNDEFINED } from '../../machine/scheduler.ts';
import type { Signature } from '../../forms/signatures.ts';
import type { Unit } from './unit.ts';

/** The arguments of the event at an entry of the list. */
export function argumentsAt({ slots }: Signature, events = 'events', at = 'at'): string[] {
  return slots.map(
    ({ type }, slot) => `${events}[${at} + ${FIRST_ARGUMENT + slot}]${type === NUMBER ? '' : ' | 0'}`,
  );
}

/** Writes the functions that send messages and move copies on: for all charts, or for those of a slice. */
export class StepCode {
  private readonly unit: Unit;
  private readonly slice: Slice | undefined;
  private readonly charts: LoweredChart[];
  private readonly copies: CopyCode;
  private readonly listeners: ListenerCode;
  private readonly effects: Effects;
  /** The name of the function that sends an event from outside, by which a host method writes too. */
  private readonly fire: string;
  /** Sends are written one after another, since a long chain of rules would be too deep to write from within. */
  private readonly sends = new Map<Signature, string>();

  constructor(unit: Unit, slice?: Slice) {
    this.unit = unit;
    this.slice = slice;
    this.copies = new CopyCode(unit, slice);
    this.listeners = new ListenerCode(this.copies);
    this.charts = this.copies.charts;
    const { out } = unit;
    const { needs } = this.copies;
    this.fire = out.fresh('fire');
    this.effects = {
      ...needs,
      sendingChart: 'K.sendingChart()',
      fail: `return K.fail(${UNDEFINED}, K.sendingSite());`,
      forbid: `return K.fail(${FORBIDDEN}, site);`,
      follow: (from, to) => needs.hasPieces && out.line(`K.follow(${from}, ${to});`),
      capture: (capture, square) => out.line(`${this.send(capture)}(${square});`),
      callHost: ({ signature, names }) =>
        slice?.hosted.has(signature.verb) !== false &&
        out.line(`R.callHost(${[signature.id, this.fire, ...names].join(', ')});`),
    };
  }

  /** An expression for the object that the scheduler calls. */
  emit(fired: Signature[]): string {
    const { unit } = this;
    const { out } = unit;
    const cuts = this.charts
      .flatMap(standingCuts)
      .filter((cut) => cut.chart.lasting || this.copies.matters(cut));
    const sending = cuts.filter(({ phase }) => phase === ACTIVE || phase === TURN_TO || phase === TURN_ON);
    const resumable = cuts.filter(
      (cut) => cut.phase !== OWED && (cut.phase > ACTIVE || cut.seconds !== undefined || !isHot(cut)),
    );
    const step = unit.dispatcher(
      'step',
      ['c'],
      `M[c + ${CUT}]`,
      sending.map((cut) => [cut.id, `return ${this.step(cut)}(c);`]),
    );
    const resume = unit.dispatcher(
      'resume',
      ['c'],
      `M[c + ${CUT}]`,
      resumable.map((cut) => [cut.id, `return ${this.copies.onward(cut, cut.late ?? cut.next)}(c);`]),
    );
    const pay = unit.dispatcher(
      'pay',
      ['c', 'events', 'at'],
      `M[c + ${CUT}]`,
      cuts
        .filter(({ phase }) => phase === OWED)
        .map((cut) => [cut.id, `return ${this.pay(cut)}(c, events, at);`]),
    );
    const cases = fired.map((signature): [number, string] => [
      signature.id,
      `return ${this.send(signature)}(${argumentsAt(signature).join(', ')});`,
    ]);
    const fire = unit.dispatcher('fire', ['events', 'at'], 'events[at] | 0', cases, this.fire);
    for (const [signature, name] of this.sends)
      out.define(name, unit.event(signature).names, () => this.emitSend(unit.event(signature)));
    return out.record({ step, resume, pay, fire });
  }

  private send(signature: Signature): string {
    if (!this.sends.has(signature)) this.sends.set(signature, this.unit.out.fresh('send'));
    return this.sends.get(signature) ?? '';
  }

  private step(cut: Cut): string {
    const { unit } = this;
    const { out } = unit;
    return out.define(out.fresh('step'), ['c'], () => {
      unit.load(cut.chart);
      for (const [index, { message, mode }] of cut.arrows.entries()) {
        const signature = mode === 'executed' ? unit.prepared.signatures.of(message) : undefined;
        if (!signature) continue;
        const event = unit.event(signature);
        out.when(isAwaited(cut, index), () => {
          const names = unit.named(event.argumentsOf(message));
          const args = names.join(', ');
          const replaced = this.listeners.replacedFunction(event);
          const blocked = blockedFunction(unit, signature);
          const isThere = all(hasSubject(unit, event, names), replaced ? `!${replaced}(${args})` : 'true');
          const blocker = blocked ? `(K.blocker = ${blocked}(${args}))` : '0';
          const isFree = blocked ? `${blocker} === 0` : 'true';
          const isChosen = `K.chooser.consider(${[blocker, 'c', signature.id, ...names].join(', ')})`;
          const canSend = this.slice ? isFree : `(K.chooser === undefined ? ${isFree} : ${isChosen})`;
          const send = (): void => {
            out.line(`${this.send(signature)}(${args});`);
            this.copies.emitPassed(cut, index, ' true');
          };
          out.when(
            isThere,
            () => out.when(canSend, send),
            () => this.copies.emitPassed(cut, index, ' true'),
          );
        });
      }
      out.line('return false;');
    });
  }

  private pay(cut: Cut): string {
    const { unit } = this;
    const { out } = unit;
    const cases = cut.arrows.flatMap((arrow, index) =>
      unit.prepared.signatures.matching(arrow.message).map((signature): [number, string] => {
        const event = unit.event(signature);
        const name = out.define(out.fresh('paid'), ['c', ...event.names], () => {
          unit.load(cut.chart);
          out.when(isPayment(event, arrow, cut), () => this.copies.emitPassed(cut, index));
        });
        return [signature.id, `return ${name}(c, ${argumentsAt(signature).join(', ')});`];
      }),
    );
    return out.define(out.fresh('pay'), ['c', 'events', 'at'], () => unit.choose('events[at] | 0', cases));
  }

  private emitSend(event: EventCode): void {
    const { unit } = this;
    const { out, prepared } = unit;
    const { signature } = event;
    const { layout } = prepared;
    if (signature.verb === WIN || signature.verb === DRAW)
      out.line(`if (${unit.code.read(OVER, String(layout.knownId(GAME)))} !== 0) return;`);
    event.emitPrelude();
    if (!this.slice) {
      const piece =
        signature.verb === MOVE || signature.verb === CAPTURE
          ? [`M[${offset(layout.pieces, event.names[0])}]`]
          : [];
      const args =
        signature.verb === PASS_TURN && event.value
          ? [nameOf(event.value)]
          : [...event.names, ...piece, ...(event.old ? [nameOf(event.old)] : [])];
      out.line(`if (R.trace !== undefined) R.note(${signature.id}, [${args.join(', ')}]);`);
    }
    emitEffect(unit, event, this.effects);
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
        if (cases.length > 0) out.line(`${out.local('ended')} = false;`);
        unit.forCopies(event, cases);
        if (openings.length > 0)
          out.when(cases.length > 0 ? '!ended' : 'true', () =>
            out.line(`${this.listeners.opens(chart, event, openings)}(${event.parameters.join(', ')});`),
          );
      };
      return cases.length + openings.length > 0 ? [{ patterns, emit }] : [];
    });
    event.dispatch(out, listeners, false);
  }
}
