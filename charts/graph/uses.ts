import type { Chart } from '../model/chart.ts';
import type { Span } from '../model/diagnostic.ts';
import type { Analysis } from '../analysis/footprint.ts';
import type { Definition } from '../model/query.ts';
import { elementsOf, queriesOf, visit, type Query } from '../model/walk.ts';
import { propertyTopic } from '../draw/topics.ts';

/** Something that a sentence defines or declares, and the charts that use it, by name. */
export interface Uses {
  subject: string;
  groups: { how: 'use' | 'use indirectly' | 'write' | 'read' | 'name'; charts: string[] }[];
}

function hasPart(queries: Query[], test: (part: Query) => boolean): boolean {
  let isFound = false;
  for (const query of queries) visit(query, (part) => (isFound ||= test(part)));
  return isFound;
}

function definitionsIn(queries: Query[]): Set<string> {
  const ids = new Set<string>();
  for (const query of queries)
    visit(query, (part) => {
      if ('definition' in part) ids.add(part.definition);
    });
  return ids;
}

function queriesIn(chart: Chart): Query[] {
  return elementsOf(chart).flatMap(queriesOf);
}

/** A definition, and all that rest on it. */
function restingOn(id: string, definitions: Definition[]): Set<string> {
  const used = definitions.map(({ cases }) =>
    definitionsIn(cases.flatMap(({ where, value }) => (value ? [where, value] : [where]))),
  );
  const found = new Set([id]);
  for (const known of found)
    for (const [index, ids] of used.entries()) if (ids.has(known)) found.add(definitions[index].id);
  return found;
}

/** What depends on a sentence that is no rule. */
export function usesOf(
  { specification, footprints }: Analysis,
  sentence: Pick<Span, 'file' | 'start' | 'end'>,
): Uses[] {
  const { model, definitions, charts } = specification;
  const isHere = ({ span }: { span: Span }): boolean =>
    span.file === sentence.file && span.start < sentence.end && span.end > sentence.start;
  const those = (test: (chart: Chart, index: number) => boolean): string[] =>
    charts.filter(test).map(({ name }) => name);
  const naming = (subject: string, type: string, values: readonly unknown[]): Uses => {
    const isOne = (part: Query): boolean =>
      part.kind === 'constant' ? values.includes(part.value) : part.kind === 'variable' && part.type === type;
    return { subject, groups: [{ how: 'name', charts: those((chart) => hasPart(queriesIn(chart), isOne)) }] };
  };

  const defined = definitions
    .filter(({ cases }) => cases.some(isHere))
    .map(({ id, words }): Uses => {
      const resting = restingOn(id, definitions);
      const used = charts.map((chart) => definitionsIn(queriesIn(chart)));
      const isIndirect = (ids: Set<string>): boolean =>
        !ids.has(id) && [...ids].some((each) => resting.has(each));
      return {
        subject: words.join(' ').replaceAll('_', '…'),
        groups: [
          { how: 'use', charts: those((_, index) => used[index].has(id)) },
          { how: 'use indirectly', charts: those((_, index) => isIndirect(used[index])) },
        ],
      };
    });
  const properties = model.properties.filter(isHere).map(({ id }): Uses => ({
    subject: propertyTopic(id, model),
    groups: [
      { how: 'write', charts: those((_, index) => footprints[index].writes.has(id)) },
      { how: 'read', charts: those((_, index) => footprints[index].reads.has(id)) },
    ],
  }));
  const classes = model.classes.filter(isHere).map(({ name, objects }) => naming(name, name, objects));
  return [...defined, ...properties, ...classes];
}
