import type { Context, Scope } from '../grammar/bind/scope.ts';
import { Words } from '../grammar/words.ts';
import * as all from './all.ts';
import type { ConceptWords } from './wording.ts';

export const EACH_CONCEPT: ConceptWords[] = Object.values(all).map(({ words }) => words);

function merged<Entry>(tableOf: (concept: ConceptWords) => Record<string, Entry>): Record<string, Entry> {
  return Object.fromEntries(EACH_CONCEPT.flatMap((concept) => Object.entries(tableOf(concept))));
}

/** The words of all the concepts, as the grammar looks them up. */
export const WORDS = new Words<Scope, Context>(
  EACH_CONCEPT.flatMap(({ wordings, needs }) => wordings.map((each) => ({ needs, ...each }))),
  {
    relations: merged(({ relations }) => relations),
    measures: merged(({ measures }) => measures),
    verbs: merged(({ verbs }) => verbs),
  },
  EACH_CONCEPT.find(({ registers }) => registers)?.registers,
);
