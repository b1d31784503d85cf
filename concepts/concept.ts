import type { FormulaOf, Measure, Relations } from '../charts/model/query.ts';
import type { MeasureCode, RelationCode } from '../runtime/compiler/relation-code.ts';
import type { Concepts, VerbCode } from '../runtime/compiler/verb-code.ts';

/** What a concept's relations, measures and verbs read, write and compile to. */
export interface ConceptCode<
  Relation extends keyof Relations = never,
  Measured extends Measure = never,
  Verb extends string = never,
> {
  relations: { [Kind in Relation]: RelationCode<FormulaOf<Kind>> };
  measures: Record<Measured, MeasureCode>;
  verbs: Record<Verb, VerbCode>;
  /** For a kind of board that it knows. */
  topology?: Concepts['topology'];
}
