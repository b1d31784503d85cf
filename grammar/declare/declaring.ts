import type { Span } from '../../charts/model/diagnostic.ts';
import { DIRECTION, type Value, type ObjectClass } from '../../charts/model/model.ts';
import { append } from '../../charts/model/names.ts';
import { singular, plural } from '../text/inflection.ts';
import { Mistake } from '../text/mistake.ts';
import { sameName, type ModelBuilder } from './model-builder.ts';
import { form, oneOf, optional, repeated, token, wordings, type Reader } from '../parse/readings.ts';
import type { Sentence } from '../text/sentences.ts';
import { newName, quoted } from '../parse/words.ts';

/** What every kind of declaration shares. */

export interface Declaring {
  builder: ModelBuilder;
  sentence: Sentence;
  span: Span;
  /** The whole program. */
  sentences: readonly Sentence[];
  /** The settings chosen from outside, by `nameKey`. */
  settings: ReadonlyMap<string, Value>;
}

/** Declarations are applied in this order, so that they may be written in any. */
export const STAGES = [
  'seats',
  'players',
  'settings',
  'board',
  'pieces',
  'things',
  'sets',
  'properties',
  'tables',
  'piles',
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

declare module '../parse/slots.ts' {
  interface Slots {
    /** A whole sentence that adds to the model. */
    declaration: Declaration;
  }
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

export function readAs({ builder, sentence }: Declaring, reading: string): void {
  append(builder.readings, sentence, reading);
}

export function classCalled({ builder, span }: Declaring, written: string): ObjectClass {
  const found = builder.classNamed(builder.vocabulary.nouns.get(written)?.name ?? '');
  if (found) return found;
  const advice = `Declare them, as in "There are 4 ${plural(written)}."`;
  throw new Mistake('unknown-name', span, `Nothing says which ${plural(written)} there are. ${advice}`);
}

export function declareObjects({ builder, span }: Declaring, written: string, names: string[]): void {
  const noun = singular(written);
  const owner = builder.addClass(sameName(noun, DIRECTION) ? DIRECTION : noun, span, true);
  for (const each of names) builder.addObject(each, owner, span);
}
