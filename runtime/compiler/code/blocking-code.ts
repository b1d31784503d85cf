import { CHANCE } from '../../../charts/model/meanings.ts';
import { isStep } from '../../../charts/model/messages.ts';
import { PLAYER } from '../../../charts/model/model.ts';
import { MOVER, TRUE } from '../../../charts/model/query.ts';
import { messageQueries } from '../../../charts/model/walk.ts';
import { isHot, standingCuts, type Cut } from '../../forms/cuts.ts';
import type { Signature } from '../../forms/signatures.ts';
import { COPY, nameOf, scheduler } from '../names.ts';
import type { Expr, Name } from '../tree/code.ts';
import { all, any } from '../tree/fold.ts';
import { js } from '../tree/template.ts';
import type { Moment } from '../verb-code.ts';
import type { EventCode, Listener } from './event-code.ts';
import type { CutCase, Unit } from './unit.ts';

export type Arrow = Cut['arrows'][number];

/** Whether an event of the signature could be this message of a chart. */
export function canBe({ prepared }: Unit, { message, mode }: Arrow, signature: Signature): boolean {
  if (mode !== 'executed') return prepared.signatures.matching(message).includes(signature);
  // A request that draws on chance equals no other: looking at it would draw again.
  const draws = (): boolean =>
    messageQueries(message).some((query) => prepared.analysis.reading(query).reads.has(CHANCE));
  return prepared.signatures.of(message) === signature && !isStep(message) && !draws();
}

/** A test that the event is this message, for a copy at the cut whose variables are loaded. */
export function isArrow(event: EventCode, { message, mode }: Arrow, cut: Cut, moment: Moment): Expr {
  if (mode !== 'executed')
    return event.matches(message, moment, cut.scope, ({ id }) => cut.chart.needed.has(id));
  return all(...event.argumentsOf(message).map((sent, index) => js`${sent} === ${event.names[index]}`));
}

/** The same for an owed message. Its tests were made when the event was offered, which may since have made them false. */
export function isPayment(event: EventCode, arrow: Arrow, cut: Cut): Expr {
  const binds = arrow.message.binds.map((variable) => ({ ...variable, piece: false }));
  return isArrow(event, { ...arrow, message: { ...arrow.message, where: TRUE, binds } }, cut, 'after');
}

/** A test that an enabled message has not come yet, at a cut whose messages may come in any order. */
export function isAwaited({ done }: Cut, index: number): Expr {
  return !done || js`(${nameOf(done)} & ${1 << index}) === 0`;
}

/** The messages that an event of the signature would bring out of turn at a cut. */
export function outOfTurn(unit: Unit, cut: Cut, signature: Signature): Arrow[] {
  const onlySender =
    signature.senders.size === 1 && signature.senders.has(cut.chart.chart) && !signature.fromOutside;
  return signature.verb === '#increase' || onlySender
    ? []
    : cut.outOfTurn.filter((arrow) => canBe(unit, arrow, signature));
}

function barsOf(unit: Unit, cut: Cut, signature: Signature): { forbids: Cut['forbids']; early: Arrow[] } {
  return {
    forbids: cut.forbids.filter(({ message }) =>
      unit.prepared.signatures.matching(message).includes(signature),
    ),
    early: isHot(cut) ? outOfTurn(unit, cut, signature) : [],
  };
}

/** A function of a copy that gives the site by which it holds the event back, or 0. */
function barsFunction(unit: Unit, cut: Cut, event: EventCode, isImplied: boolean): Name | undefined {
  const { out } = unit;
  const { signature, parameters } = event;
  const { forbids, early: strays } = barsOf(unit, cut, signature);
  const early = isImplied ? [] : strays;
  if (forbids.length + early.length === 0) return undefined;
  return out.define('bars', [COPY, ...parameters], () => {
    out.write`if (${scheduler.sendingChart}() === ${cut.chart.index}) return 0;`;
    unit.load(cut.chart);
    for (const { message, flag, site } of forbids)
      out.write`if (${all(
        !flag || js`${nameOf(flag)} !== 0`,
        event.matches(message, 'before', [], () => false),
      )}) return ${site};`;
    if (early.length > 0) {
      const breakers = cut.breakers.map(({ message }): Arrow => ({
        kind: 'message',
        message,
        mode: 'monitored',
        temperature: 'cold',
      }));
      const inTurn = [...cut.arrows, ...breakers].map(
        (arrow, index) =>
          canBe(unit, arrow, signature) &&
          all(index >= cut.arrows.length || isAwaited(cut, index), isArrow(event, arrow, cut, 'before')),
      );
      const isEarly = any(...early.map((arrow) => isArrow(event, arrow, cut, 'before')));
      out.write`if (${all(isEarly, js`!${any(...inTurn)}`)}) return ${cut.site};`;
    }
    out.write`return 0;`;
  });
}

const blockedFunctions = [false, true].map(() => new WeakMap<EventCode, Name | undefined>());

/**
 * A function that gives the site that holds an event back, or 0. There is none if nothing can. An event that is implied
 * by another, as a capture is by a move, is part of that one, and so is never out of turn.
 */
export function blockedFunction(unit: Unit, signature: Signature, isImplied = false): Name | undefined {
  const [event, known] = [unit.event(signature), blockedFunctions[Number(isImplied)]];
  if (!known.has(event)) {
    // A prohibition may ask about legality, which comes back here.
    const name = unit.out.fresh('blocked', 'global');
    known.set(event, name);
    known.set(event, defineBlocked(unit, signature, name, isImplied));
  }
  return known.get(event);
}

/** Whether a live copy, and not only a prohibition, could hold an event of the signature back. */
export function isHeldBack(unit: Unit, signature: Signature): boolean {
  return (unit.prepared.concerned.get(signature) ?? []).some((chart) =>
    standingCuts(chart).some((cut) =>
      Object.values(barsOf(unit, cut, signature)).some((bars) => bars.length > 0),
    ),
  );
}

function defineBlocked(unit: Unit, signature: Signature, name: Name, isImplied: boolean): Name | undefined {
  const { out, prepared } = unit;
  const event = unit.event(signature);
  const isOwnMove = signature.slots[0]?.type === PLAYER && !signature.verb.startsWith('#');
  const mover = isOwnMove ? event.names[0] : scheduler.mover;
  const prohibitions = prepared.prohibitions.get(signature) ?? [];
  const listeners = prohibitions.map(({ message, site }): Listener => ({
    patterns: [message],
    emit: () => {
      out.write`${nameOf(MOVER)} = ${mover};`;
      out.when(
        event.matches(message, 'before', [], () => false),
        () => {
          unit.fire(prepared.lowered.sites[site - 1].chart);
          out.write`return ${site};`;
        },
      );
    },
  }));
  const passing: CutCase[] = [];
  const site = out.fresh('site');
  for (const chart of prepared.concerned.get(signature) ?? []) {
    const cases = standingCuts(chart).flatMap((cut): CutCase[] => {
      const bars = barsFunction(unit, cut, event, isImplied);
      return bars
        ? [
            [
              cut,
              () => out.write`if ((${site} = ${bars}(${COPY}, ${event.parameters})) !== 0) return ${site};`,
            ],
          ]
        : [];
    });
    const patterns = cases.flatMap(([cut]) =>
      [...cut.forbids, ...cut.outOfTurn].map(({ message }) => message),
    );
    if (!chart.lasting) passing.push(...cases);
    else if (cases.length > 0)
      listeners.push({
        patterns: patterns.filter((message) => prepared.signatures.matching(message).includes(signature)),
        emit: () => unit.forCopies(event, cases),
      });
  }
  if (listeners.length + passing.length === 0) return undefined;
  return out.define(name, event.names, () => {
    event.emitPrelude();
    event.dispatch(listeners, true);
    unit.forCopies(event, passing);
    out.write`return 0;`;
  });
}
