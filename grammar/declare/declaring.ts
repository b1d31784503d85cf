import type { Span } from '../../charts/model/diagnostic.ts';
import { DIRECTION, type Value } from '../../charts/model/model.ts';
import { singular } from '../text/inflection.ts';
import { sameName, type ModelBuilder } from './model-builder.ts';
import { form, oneOf, optional, repeated, token, wordings, type Reader } from '../parse/readings.ts';
import type { Sentence } from '../text/sentences.ts';
import { newName, quoted } from '../parse/words.ts';

/** What every kind of declaration shares. */

export interface Declaring {
  builder: ModelBuilder;
  sentence: Sentence;
  span: Span;
  /** The settings chosen from outside, by `nameKey`. */
  settings: ReadonlyMap<string, Value>;
}

/** Declarations are applied in this order, so that they may be written in any. */
export const STAGES = [
  'players',
  'settings',
  'board',
  'pieces',
  'things',
  'properties',
  'tables',
  'parts',
  'details',
] as const;

export interface Declaration {
  stage: (typeof STAGES)[number];
  /** Of several that are `single` at one stage, only the last counts: an add-on may replace the board. */
  single?: boolean;
  /** "A pawn can …" and "The corners are …" may say what is allowed. */
  mayBeRule?: boolean;
  /** The sentence goes on with a rule, and is read again as one. */
  isPartial?: boolean;
  /** The names that it makes, where a program that never uses them has surely meant something else. */
  names?: string[];
  apply(context: Declaring): void;
  /** What it has left to do once other declarations have had their turn. */
  later?: Declaration;
}

export function listOf<Item>(item: Reader<Item>): Reader<Item[]> {
  const further = repeated(form`${wordings({ ',': 0, '[,] and|or': 0 })} ${item}`(([, found]) => found));
  return form`${item} ${optional(further)}`(([first, rest = []]) => [first, ...rest]);
}

export const letter = token((found) =>
  found.type === 'word' && /^\p{L}$/u.test(found.text) ? found.text : undefined,
);
export const name = oneOf(
  form`[the|a|an] ${newName}`(([found]) => found),
  letter,
  quoted,
);

export function declare(
  stage: Declaration['stage'],
  apply: Declaration['apply'],
  single = false,
): Declaration {
  return { stage, apply, single };
}

export function declareObjects({ builder, span }: Declaring, written: string, names: string[]): void {
  const noun = singular(written);
  const owner = builder.addClass(sameName(noun, DIRECTION) ? DIRECTION : noun, span, true);
  for (const each of names) builder.addObject(each, owner, span);
}
