import type { ConceptCode } from '../concept.ts';

/** It is all words: its sentences become charts that the other concepts compile. */
export const code: ConceptCode = { relations: {}, measures: {}, verbs: {} };
export { words } from './words.ts';
