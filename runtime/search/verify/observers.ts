import type { Analysis } from '../../../charts/analysis/footprint.ts';
import type { Chart, Element } from '../../../charts/model/chart.ts';
import { CHANCE } from '../../../charts/model/meanings.ts';
import { isTrue, not, TRUE } from '../../../charts/model/query.ts';
import { elementsOf, queriesOf } from '../../../charts/model/walk.ts';
import { isStanding } from '../../../charts/model/watching.ts';

/** A chart that is "broken" when what another speaks of happens. */
export interface Probe {
  of: Chart;
  chart: Chart;
}

/** The charts that a verifier adds to a program's own. */
export interface Observers {
  claims: Chart[];
  probes: Probe[];
}

/** A claim that draws on chance is left out, since it would change the game. */
export function observersOf(analysis: Analysis): Observers {
  const { charts, claims } = analysis.specification;
  const draws = (chart: Chart): boolean =>
    elementsOf(chart)
      .flatMap(queriesOf)
      .some((query) => analysis.reading(query).reads.has(CHANCE));
  const asserted = [
    ...charts.filter(({ watch }) => watch === 'requirement'),
    ...claims.flatMap(({ kind, watcher }) => (kind === 'always' && watcher ? [watcher] : [])),
  ];
  return {
    claims: claims.flatMap(({ watcher }) => (watcher && !draws(watcher) ? [watcher] : [])),
    probes: asserted.flatMap((of) => {
      const subject = draws(of) ? undefined : subjectOf(of);
      return subject ? [{ of, chart: { ...of, watch: 'claim', yieldsTo: undefined, main: [subject] } }] : [];
    }),
  };
}

/** A test that fails once the "when" or the "while" is met. "Never A and then B" has none: it is content with no A. */
function subjectOf(chart: Chart): Element | undefined {
  const { main, prechart } = chart;
  const [first] = main;
  const test = { kind: 'condition', temperature: 'hot', binds: [] } satisfies Partial<Element>;
  if (!isStanding(chart))
    return first.kind === 'condition' && isTrue(not(first.where))
      ? undefined
      : { ...test, where: not(TRUE), span: prechart[prechart.length - 1].span };
  const during = main.length === 1 && first.kind === 'condition' ? first.whenever : undefined;
  const isMoment = !during || isTrue(during);
  return isMoment
    ? undefined
    : { ...test, where: not(during), whenever: TRUE, span: during.span ?? chart.span };
}
