import { LOADED } from '../../charts/model/closed-words.ts';
import {
  isInRange,
  rangeText,
  NUMBER,
  TRUTH,
  WORD,
  type ObjectClass,
  type Property,
  type Value,
} from '../../charts/model/model.ts';
import { listed, nameKey } from '../../charts/model/names.ts';
import { particle } from '../parse/actions.ts';
import { supplied } from '../parse/slots.ts';
import { canHold, misfit } from './table.ts';
import { declare, declareObjects, listOf, name, type Declaration, type Declaring } from './declaring.ts';
import { gameDeclarations } from './game-declarations.ts';
import { singular } from '../text/inflection.ts';
import { Mistake, unknownName } from '../text/mistake.ts';
import { sameName } from './model-builder.ts';
import { form, mapped, oneOf, optional, rule, wordings, type Reader } from '../parse/readings.ts';
import { heading, literal, newName, number, plainValue, quoted } from '../parse/words.ts';
import { priority } from './priorities.ts';

const plain: Reader<{ value: Value }> = oneOf(
  literal,
  mapped(oneOf(name, particle), (value) => ({ value })),
);

/** "A Square" speaks of a class, "the oven" of one object. */
interface Holder {
  name: string;
  lone: boolean;
}
/** "Can be opened only once" is a rule, and names no state. */
const ability: Reader<string> = (input, at) =>
  newName(input, at).filter(
    ({ end }) =>
      input.vocabulary.isFirstEdition || !input.tokens.slice(at, end).some(({ word }) => LOADED.has(word)),
  );

const holder: Reader<Holder> = form`${wordings({ 'a|an|every|each': false, the: true })} ${newName}`(
  ([lone, found]) => ({
    name: found,
    lone,
  }),
);

function classFor(
  { builder, span }: Declaring,
  { name: written, lone }: Holder,
): { owner: ObjectClass; carried: boolean } {
  const noun = builder.vocabulary.nouns.get(written);
  if (noun && noun.sort !== 'class') return { owner: builder.squares(span), carried: true };
  if (noun || !lone) return { owner: builder.addClass(written, span, true), carried: false };
  const owner = builder.classOf(builder.object(written, span, true));
  if (!owner) throw new Error(`No class for ${written}.`);
  return { owner, carried: false };
}

function addProperty(context: Declaring, of: Holder, written: string, details: Partial<Property>): Property {
  const { owner, carried } = classFor(context, of);
  const made = context.builder.addProperty(owner, written, context.span, {
    declared: true,
    ...details,
    ...(carried && { carried }),
  });
  const adjectives = made.type === TRUTH ? [written] : (made.values ?? []);
  for (const word of adjectives) context.builder.vocabulary.adjectives.set(word, word);
  for (const word of made.values ?? []) context.builder.vocabulary.names.set(word, word);
  return made;
}

/** One of the alternatives after "which is": "a number", "a Square", "nothing", "open". */
type Alternative = { value: Value; isClass: boolean };
const alternative: Reader<Alternative> = oneOf<Alternative>(
  form`a|an ${newName}`(([value]) => ({ value, isClass: true }), -1),
  mapped(plain, ({ value }) => ({ value, isClass: false })),
);

function typeDetails({ builder, span }: Declaring, alternatives: Alternative[]): Partial<Property> {
  const given = alternatives.filter(({ value }) => value !== null);
  const classes = given.filter(({ isClass }) => isClass).map(({ value }) => String(value));
  if (classes.length === 0) {
    const values = given.map(({ value }) => builder.value(value));
    if (values.every((value) => typeof value === 'boolean')) return { type: TRUTH };
    if (values.every((value) => typeof value === 'number')) return { type: NUMBER };
    return { type: WORD, values: values.map(String) };
  }
  const types = classes.map((written) => {
    if (/^(?:whole )?number$/i.test(written)) return NUMBER;
    if (/^(?:word|text|value)$/i.test(written)) return WORD;
    const noun = builder.vocabulary.nouns.get(written);
    if (noun?.sort === 'class') return noun.name;
    const known = [
      'number',
      'word',
      ...builder.model.classes.filter(({ lone }) => !lone).map((each) => each.name),
    ];
    throw unknownName(
      span,
      written,
      `There is no class "${written}".`,
      known,
      `It can be ${listed(
        known.map((each) => `a ${each}`),
        'or',
      )}.`,
    );
  });
  if (given.length > 1 && types.includes(NUMBER)) {
    throw new Mistake('mismatch', span, 'A property holds numbers or names, not both. Use two properties.');
  }
  return { type: given.length === 1 ? types[0] : WORD };
}

function withInitial({ builder, span }: Declaring, made: Property, initial: Value): void {
  const value = builder.value(initial);
  if (!canHold(builder, made, value)) throw misfit(made, value, span);
  if (!isInRange(made, value))
    throw new Mistake('mismatch', span, `The ${made.name} cannot be ${value}. Give ${rangeText(made)}.`);
  made.initial = value;
}

/** A declaration with the names that it makes. */
function naming(names: string[], made: Declaration, mayBeRule = false): Declaration {
  return { ...made, names, mayBeRule };
}

const initially = optional(form`[,] [and] [is] initially ${plain}`(([found]) => found));

const modelDeclarations = (): Reader<Declaration>[] => [
  form`the ${newName} are ${listOf(name)}`(
    ([written, names]) =>
      naming(
        [singular(written)],
        declare('things', (context) => declareObjects(context, written, names)),
        true,
      ),
    1,
  ),
  form`there are ${number} ${newName}`(([count, written]) =>
    declare('things', (context) => {
      context.builder.makeRoom(count, context.span);
      declareObjects(
        context,
        written,
        Array.from({ length: Math.max(count, 0) }, (_, index) => `${singular(written)}${index + 1}`),
      );
    }),
  ),
  form`there is|are ${listOf(form`a|an ${newName}`(([found]) => found))}`(([names]) =>
    naming(
      names,
      declare('things', ({ builder, span }) => names.forEach((each) => builder.object(each, span, true))),
    ),
  ),
  form`the ${newName} is a setting ${optional(form`[,] from ${number} to ${number}`((ends) => ends))} [,] normally ${plain}`(
    ([written, range, normal]) =>
      declare('settings', (context) => {
        const { builder, span, settings } = context;
        const type = typeof normal.value === 'string' ? WORD : builder.typeOf(normal.value);
        const made = builder.addProperty(builder.globalOwner(span), written, span, {
          declared: true,
          setting: true,
          type,
          ...(range && { range }),
        });
        const chosen = settings.get(nameKey(written));
        // If what was chosen is refused, the rest of the program is still read with the normal value.
        withInitial(context, made, normal.value);
        withInitial(
          context,
          made,
          chosen === undefined ? normal.value : typeof chosen === 'string' ? plainValue(chosen) : chosen,
        );
      }),
  ),
  form`${holder} has a|an ${newName} ${optional(form`[,] which is|are [either] ${listOf(alternative)}`(([found]) => found, 0.5))} ${initially}`(
    ([of, written, alternatives, initial]) =>
      naming(
        alternatives ? [] : [written],
        declare('properties', (context) => {
          const made = addProperty(
            context,
            of,
            written,
            alternatives ? typeDetails(context, alternatives) : {},
          );
          if (initial) withInitial(context, made, initial.value);
        }),
      ),
  ),
  form`${holder} has a|an ${newName} [,] which is a [whole] number from ${number} to ${number} ${initially}`(
    ([of, written, low, high, initial]) =>
      declare('properties', (context) =>
        withInitial(
          context,
          addProperty(context, of, written, { type: NUMBER, range: [low, high] }),
          initial ? initial.value : low,
        ),
      ),
  ),
  form`${holder} has a number of ${newName} ${initially}`(([of, written, initial]) =>
    declare('properties', (context) =>
      withInitial(context, addProperty(context, of, written, { type: NUMBER }), initial?.value ?? null),
    ),
  ),
  form`${holder} has ${listOf(form`a|an ${newName}`(([found]) => found))}`(
    ([of, names]) =>
      naming(
        names,
        declare('properties', (context) => names.forEach((each) => addProperty(context, of, each, {}))),
      ),
    0.1,
  ),
  form`${holder} can be ${listOf(ability)}`(([of, flags]) =>
    naming(
      flags,
      declare('properties', (context) =>
        flags.forEach((flag) => addProperty(context, of, flag, { type: TRUTH, flag: true })),
      ),
      true,
    ),
  ),
  form`${holder} is either ${listOf(plain)}`(([of, states]) =>
    declare('properties', (context) => {
      const details = typeDetails(
        context,
        states.map(({ value }) => ({ value, isClass: false })),
      );
      withInitial(context, addProperty(context, of, 'state', details), states[0].value);
    }),
  ),
  form`every|each ${newName} starts ${oneOf(newName, particle)}`(([written, state]) =>
    naming(
      [state],
      declare('details', (context) => {
        const of = { name: written, lone: false };
        const known = context.builder.propertiesOf(classFor(context, of).owner.name);
        const having = known.find(({ values }) => values?.some((each) => sameName(each, state)));
        if (having) withInitial(context, having, state);
        else
          (
            known.find((each) => sameName(each.name, state)) ??
            addProperty(context, of, state, { type: TRUTH, flag: true })
          ).initial = true;
      }),
      true,
    ),
  ),
  form`${holder} can ${listOf(oneOf(quoted, ability))}`(([of, verbs]) =>
    naming(
      verbs,
      declare('things', (context) => {
        classFor(context, of);
        for (const verb of verbs)
          context.builder.declaredVerbs.add(context.builder.vocabulary.addVerb(verb.trim() || 'do'));
      }),
      true,
    ),
  ),
  form`the ${wordings({ 'rule|rules': 'rule', 'section|sections': 'section' })} ${listOf(oneOf(quoted, heading))} does|do not apply`(
    ([sort, names]) =>
      declare('details', ({ builder, span }) =>
        builder.switchedOff.push(...names.map((each) => ({ name: each, sort, span }))),
      ),
  ),
  priority,
];

/** The sentences that need no vocabulary to be read, because they make it. */
export const declaration: Reader<Declaration> = rule(() => [
  ...gameDeclarations(),
  ...modelDeclarations(),
  supplied('declaration'),
]);
