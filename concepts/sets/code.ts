import type { ConceptCode } from '../concept.ts';

/** It is all words: a set is a class, and what is said of several things becomes formulas. */
export const code: ConceptCode = { relations: {}, measures: {}, verbs: {} };
