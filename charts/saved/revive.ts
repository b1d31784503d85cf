import * as v from 'valibot';
import type { Meanings } from '../model/meanings.ts';
import { MOVER, type Variable } from '../model/query.ts';
import { bindsOf, elementsOf, freeVariables, includes, queriesOf, type Query } from '../model/walk.ts';
import { chartSchemas, type ChartSchemas } from './chart-schemas.ts';
import { text, type Schema } from './fields.ts';
import { modelSchema } from './model-schema.ts';
import { isAsPacked, unpack, type Playable } from './packing.ts';

const names = v.object({
  model: v.object({
    classes: v.array(v.object({ name: text })),
    properties: v.array(v.object({ id: text })),
  }),
  definitions: v.array(v.object({ id: text })),
});

/** It looks at the data itself, since a parsed copy would part each variable from its uses. */
function assertShape<Shape>(schema: Schema<Shape>, data: unknown): asserts data is Shape {
  const [issue] = v.safeParse(schema, data, { abortEarly: true }).issues ?? [];
  if (issue) throw new Error(`${v.getDotPath(issue) ?? 'the whole'}: ${issue.message}`);
}

function assertBound(name: string, queries: Query[], bound: Variable[]): void {
  const stray = queries.flatMap(freeVariables).find((each) => each.id !== MOVER.id && !includes(bound, each));
  if (stray) throw new Error(`nothing in ${name} says which ${stray.type} "${stray.name}" is`);
}

/** Packed charts from anywhere, with the schemas of what can be said in their names. Throws if they are damaged. */
export function revive(packed: string, meanings: Meanings): { playable: Playable; schemas: ChartSchemas } {
  const data = unpack(packed);
  if (!isAsPacked(packed)) throw new Error('they have been edited');
  assertShape(names, data);
  const schemas = chartSchemas(data, meanings);
  assertShape<Playable>(
    v.strictObject({
      model: modelSchema(schemas),
      definitions: v.array(schemas.definition),
      charts: v.array(schemas.chart),
    }),
    data,
  );
  const playable: Playable = data;
  for (const chart of playable.charts) {
    const elements = elementsOf(chart);
    assertBound(chart.name, elements.flatMap(queriesOf), elements.flatMap(bindsOf));
  }
  for (const each of playable.definitions.flatMap(({ cases }) => cases))
    assertBound(each.name, [each.where], each.parameters);
  for (const { of, where } of playable.model.sights) assertBound('a sight', [where], of ? [of] : []);
  return { playable, schemas };
}
