import type { Chart, Element } from './chart.ts';
import { bare } from './messages.ts';
import { BREACH, constant, SET_UP, type Message } from './query.ts';
import { messagesOf } from './walk.ts';

/** Requirements, assumptions and claims about events: the charts that only watch. */

/** The message by which a chart says that it is broken. */
export function breachOf({ name, span }: Chart): Message {
  return bare(BREACH, span, { sender: constant(name) });
}

/** Whether it has no "when", and so watches from the beginning. */
export function isStanding({ prechart }: Chart): boolean {
  return prechart.flatMap(messagesOf).some(({ verb }) => verb === SET_UP);
}

/** Whether it is a hot condition that is not simply tested at once. */
export function isTimed(element: Element): boolean {
  return (
    element.kind === 'condition' && (element.eventually ?? element.seconds ?? element.whenever) !== undefined
  );
}
