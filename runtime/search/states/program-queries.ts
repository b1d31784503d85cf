import type { Specification } from '../../../charts/model/chart.ts';
import { elementsOf, queriesOf, type Query } from '../../../charts/model/walk.ts';

/** Every term and test in a program's rules, definitions, sights and claims. */
export function queriesIn({ charts, definitions, claims, model }: Specification): Query[] {
  return [
    ...charts.flatMap(elementsOf).flatMap(queriesOf),
    ...definitions.flatMap(({ cases }) =>
      cases.flatMap(({ where, value }) => (value ? [where, value] : [where])),
    ),
    ...[...model.sights, ...claims].map(({ where }) => where),
  ];
}
