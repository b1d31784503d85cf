import type { Chart, Element } from '../../charts/model/chart.ts';
import { nameKey } from '../../charts/model/names.ts';
import { arrowsOf } from '../../charts/model/walk.ts';
import { isTimed } from '../../charts/model/watching.ts';
import type { Priority } from '../declare/model-builder.ts';
import { Mistake, unknownName } from '../text/mistake.ts';
import type { Sentence } from '../text/sentences.ts';

/** Gives each chart the names of all that come before it. */
export function withPriorities(
  charts: Chart[],
  priorities: Priority[],
  sentences: Sentence[],
  report: (sentence: undefined, work: () => void) => void,
): Chart[] {
  const earlier = new Map<Chart, Set<Chart>>();
  const order = (first: Chart, second: Chart, { span }: Priority): void => {
    if (first === second || earlier.get(first)?.has(second))
      throw new Mistake(
        'circular',
        span,
        `This makes ${second.name} come before itself. Leave one of the steps out.`,
      );
    const later = [second, ...[...earlier].flatMap(([chart, before]) => (before.has(second) ? chart : []))];
    for (const chart of later)
      earlier.set(chart, new Set([...(earlier.get(chart) ?? []), first, ...(earlier.get(first) ?? [])]));
  };
  for (const priority of priorities)
    report(undefined, () => {
      // A rank whose rules are all switched off still stands between its neighbours.
      const ranks = priority.ranks
        .map((rank) => rank.flatMap((each) => chartsCalled(each, priority, charts, sentences)))
        .filter((rank) => rank.length > 0);
      for (const [at, rank] of ranks.slice(1).entries())
        for (const first of ranks[at]) for (const second of rank) order(first, second, priority);
    });
  return charts.map((chart) => {
    const yieldsTo = [...(earlier.get(chart) ?? [])].map(({ name }) => name).sort();
    return yieldsTo.length > 0 ? { ...chart, yieldsTo, main: yielding(chart.main, true) } : chart;
  });
}

function chartsCalled(
  { name, sort }: Priority['ranks'][number][number],
  { span }: Priority,
  charts: Chart[],
  sentences: Sentence[],
): Chart[] {
  const isIt = (own = ''): boolean => nameKey(own) === nameKey(name);
  const acts = ({ kind, watch }: Chart): boolean => kind === 'universal' && !watch;
  const isRule =
    sort !== 'section' &&
    [...sentences.map(({ label }) => label), ...charts.map((each) => each.name)].some(isIt);
  if (!isRule && (sort === 'rule' || !sentences.some(({ section }) => isIt(section))))
    throw unknownName(
      span,
      name,
      `No ${sort ?? 'rule or section'} is called "${name}".`,
      sentences.flatMap(({ label, section }) => [label ?? '', section]).filter(Boolean),
      'Use a label or a heading from the rules.',
    );
  const found = charts.filter((chart) => isIt(isRule ? chart.name : chart.section));
  if (found.length > 0 && !found.some(acts))
    throw new Mistake(
      'mismatch',
      span,
      `${name} does nothing that could come first or last. Name a "when" rule.`,
    );
  return found.filter(acts);
}

/** Whenever something sets the rule going, it first lets the others finish. */
function yielding(block: Element[], isWoken: boolean): Element[] {
  return block.flatMap((element, at): Element[] => {
    const previous = block[at - 1];
    const hasWaited = previous
      ? previous.kind === 'delay' ||
        isTimed(previous) ||
        (previous.kind === 'forbid' && previous.until !== undefined) ||
        arrowsOf(previous).some(({ mode }) => mode !== 'executed')
      : isWoken;
    let inner = element;
    if (inner.kind === 'deadline')
      inner = { ...inner, body: yielding(inner.body, true), late: yielding(inner.late, true) };
    else if (inner.kind === 'if')
      inner = { ...inner, body: yielding(inner.body, false), otherwise: yielding(inner.otherwise, false) };
    else if ('body' in inner && inner.kind !== 'instead')
      inner = { ...inner, body: yielding(inner.body, false) };
    return hasWaited && element.kind !== 'barrier'
      ? [{ kind: 'barrier', until: 'settled', span: element.span }, inner]
      : [inner];
  });
}
