import { form, Input, oneOf, optional, wordings, type Reader } from './readings.ts';
import type { Stance } from './syntax.ts';

/** The words that make a sentence a requirement, an assumption or a claim. */

const SO = '[true] [the] [case] that';

const how = wordings<Stance['how']>({
  [`it is never|impossible ${SO}`]: 'never',
  [`it is always ${SO}`]: 'always',
  'it is possible that': 'possible',
  'it is always possible that': 'recoverable',
  [`it is always eventually ${SO}`]: 'recurring',
  [`it is always ${SO} eventually`]: 'recurring',
  'always eventually [,]': 'recurring',
  [`it is eventually ${SO}`]: 'eventual',
});

const watch = wordings<Stance['watch']>({
  'it is required that [,|:]': 'requirement',
  'it is assumed that [,|:]': 'assumption',
  'it is claimed that [,|:]': 'claim',
});

export const stance: Reader<Stance> = oneOf<Stance>(
  form`${watch} ${optional(oneOf(how, wordings({ eventually: 'eventual' })))}`(([found, when]) => ({
    watch: found,
    how: when,
  })),
  form`${how}`(([when]) => ({ watch: 'claim', how: when })),
);

export function watches(input: Input): boolean {
  return (
    !input.vocabulary.isFirstEdition &&
    /^(?:it|always)$/.test(input.tokens[0].word) &&
    stance(input, 0).length > 0
  );
}

/** Reads only in a sentence that watches. */
export function inWatch<Value>(reader: Reader<Value>): Reader<Value> {
  return (input, at) => (watches(input) ? reader(input, at) : []);
}
