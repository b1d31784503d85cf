import { NUMBER } from '../../../charts/model/model.ts';
import { append } from '../../../charts/model/names.ts';
import type { Signature } from '../../forms/signatures.ts';
import { FIRST_ARGUMENT } from '../../machine/move-list.ts';
import { ENTRY, EVENTS } from '../names.ts';
import { UNDEFINED, type Expr, type Name } from '../tree/code.ts';
import type { Emitter } from '../tree/emitter.ts';
import { js } from '../tree/template.ts';

/** Code that picks one of many cases by a number: a cut's id, or a listed event's signature. */

const WIDEST_SWITCH = 32;

export const SIGNATURE_OF_ENTRY = js`${EVENTS}[${ENTRY}] | 0`;

/** The arguments of the event at an entry of the list. */
export function argumentsAt({ slots }: Signature, events: Expr = EVENTS, at: Expr = ENTRY): Expr[] {
  return slots.map(({ type }, slot) => {
    const value = js`${events}[${at} + ${FIRST_ARGUMENT + slot}]`;
    return type === NUMBER ? value : js`${value} | 0`;
  });
}

/** A `switch`. Thousands of cases are halved, since each costs a comparison. */
export function choose(out: Emitter, subject: Expr, cases: [number, () => void][]): void {
  const sorted = cases.toSorted(([one], [other]) => one - other);
  const half = sorted.length >> 1;
  if (cases.length > WIDEST_SWITCH)
    out.when(
      js`${subject} < ${sorted[half][0]}`,
      () => choose(out, subject, sorted.slice(0, half)),
      () => choose(out, subject, sorted.slice(half)),
    );
  else if (cases.length > 0) out.switchOn(subject, sorted);
}

/**
 * A function that gives one value for each number, or else `otherwise`. Many are spread over several functions:
 * the JavaScript engine does not optimise a very long one, and so the cases that never come up would slow the rest.
 */
export function dispatcher(
  out: Emitter,
  called: Name | string,
  parameters: Name[],
  subject: Expr,
  cases: [number, Expr][],
  otherwise: Expr = false,
): Name {
  const groups = new Map<number, [number, Expr][]>();
  for (const each of cases)
    append(groups, cases.length > 2 * WIDEST_SWITCH ? Math.floor(each[0] / WIDEST_SWITCH) : 0, each);
  return out.define(called, parameters, () => {
    if (groups.size <= 1)
      choose(
        out,
        subject,
        cases.map(([key, value]) => [key, () => out.write`return ${value};`]),
      );
    else {
      const table = out.array(
        [...groups].map(([at, some]) => [at, dispatcher(out, 'group', parameters, subject, some, otherwise)]),
      );
      const group = out.fresh('group');
      out.write`
        const ${group} = ${table}[${subject} / ${WIDEST_SWITCH} | 0];
        if (${group} !== ${UNDEFINED}) return ${group}(${parameters});`;
    }
    out.write`return ${otherwise};`;
  });
}
