import type { MeasureCode, RelationCode } from '../runtime/compiler/relation-code.ts';
import type { Concepts, VerbCode } from '../runtime/compiler/verb-code.ts';
import * as all from './all.ts';

const codes = Object.values(all).map(({ code }) => code);
const relations = new Map(codes.flatMap((code) => Object.entries<RelationCode>(code.relations)));
const measures = new Map(codes.flatMap((code) => Object.entries<MeasureCode>(code.measures)));
const verbs = new Map(codes.flatMap((code) => Object.entries<VerbCode>(code.verbs)));

/** The code of all the concepts, as the analyses and the compiler look it up. */
export const CONCEPTS: Concepts = {
  relation: ({ kind }) => relations.get(kind),
  measure(name) {
    const found = measures.get(name);
    if (!found) throw new Error(`No concept has the measure "${name}".`);
    return found;
  },
  verb: (name) => verbs.get(name),
  topology: (layout) => codes.map((code) => code.topology?.(layout)).find(Boolean),
};
