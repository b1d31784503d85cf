import type { Chart, Element } from '../model/chart.ts';
import { loopsAmong, type Analysis, type Footprint } from './footprint.ts';
import { isStep, mayUnify } from '../model/messages.ts';
import { NUMBER } from '../model/model.ts';
import { argument, PASS_TURN, type Message, type Term } from '../model/query.ts';
import { elementsOf, flatten, includes, queriesOf } from '../model/walk.ts';

/** Which charts could get a move refused by accident. Each test errs toward yes. */

/** A counted loop of at most so many turns stays far from the limit on steps. */
const FEW_TURNS = 1000;

function mayNeverEnd(element: Element): boolean {
  if (element.kind !== 'repeat') return element.kind === 'while';
  const { times, body } = element;
  return (
    times.kind !== 'constant' ||
    Number(times.value) > FEW_TURNS ||
    flatten(body).some(({ kind }) => kind === 'repeat')
  );
}

/** Only a lifeline that was matched to a Square is sure to be one: a piece may have been captured since. */
function mayLeaveBoard(message: Message, role: string | undefined, chart: Chart): boolean {
  if (role === undefined) return false;
  const target = argument(message, role);
  const assigned = elementsOf(chart).flatMap((element) =>
    element.kind === 'assign' ? element.variable : [],
  );
  return target?.kind !== 'variable' || target.piece === true || includes(assigned, target);
}

/** The sends of a chart that may be out of bounds: a number out of its range, or a piece sent to no Square. */
export function boundedSends({ specification, meanings }: Analysis): (footprint: Footprint) => Message[] {
  const ranges = new Map(specification.model.properties.map(({ id, range }) => [id, range]));
  const mayLeaveRange = (message: Message): boolean => {
    const [range, value] = [
      ranges.get(message.property ?? ''),
      isStep(message) ? undefined : argument(message, 'to'),
    ];
    const ends =
      value?.kind === 'measure' && meanings.measure(value.measure).isBetween ? value.args : [value];
    const fits = (end: Term | undefined): boolean =>
      range !== undefined &&
      end?.kind === 'constant' &&
      Number.isInteger(end.value) &&
      Number(end.value) >= range[0] &&
      Number(end.value) <= range[1];
    return range !== undefined && !ends.every(fits);
  };
  return ({ chart, sends }) =>
    sends.filter(
      (message) =>
        mayLeaveRange(message) || mayLeaveBoard(message, meanings.verb(message.verb)?.target, chart),
    );
}

/** The charts that may never end, write a number that is not finite, or wait on another that waits on them. */
export function mayFault(analysis: Analysis, footprints: Footprint[]): Footprint[] {
  const { sent, specification } = analysis;
  const numbers = new Set(
    specification.model.properties.flatMap(({ id, type }) => (type === NUMBER ? id : [])),
  );
  const looping = new Set(loopsAmong(analysis, footprints).flat());
  const ordered = ({ sends }: Footprint): Message[] => sends.filter(({ verb }) => verb !== PASS_TURN);
  const isEntangled = (footprint: Footprint): boolean =>
    ordered(footprint).length > 1 &&
    ordered(footprint).some((message) =>
      sent
        .near(message)
        .some(
          ({ owner, message: other }) =>
            owner !== footprint && ordered(owner).length > 1 && mayUnify(message, other),
        ),
    );
  // Such a number can also travel in a message to the chart that writes it.
  const overflows = ({ chart, sends }: Footprint): boolean =>
    sends.some(({ property, args }) => (property === undefined ? args.length > 0 : numbers.has(property))) &&
    elementsOf(chart)
      .flatMap(queriesOf)
      .some((query) => analysis.reading(query).mayOverflow);
  const overflowing = new Set(footprints.filter(overflows));
  const isPassedOn = [...overflowing].some(({ sends }) => sends.some(({ verb }) => !verb.startsWith('#')));
  return footprints.filter(
    (footprint) =>
      looping.has(footprint) ||
      overflowing.has(footprint) ||
      (isPassedOn && footprint.sends.some(({ property = '' }) => numbers.has(property))) ||
      elementsOf(footprint.chart).some(mayNeverEnd) ||
      isEntangled(footprint),
  );
}
