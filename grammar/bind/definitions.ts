import { PREPOSITIONS } from '../../charts/model/closed-words.ts';
import { type Property, GAME, NUMBER } from '../../charts/model/model.ts';
import { append, nameKey } from '../../charts/model/names.ts';
import {
  and,
  exists,
  MOVER,
  type DefinitionCase,
  type Variable,
  equal,
  constant,
} from '../../charts/model/query.ts';
import { bindCondition } from './conditions.ts';
import { bindTerm, classOf, restrict } from './phrases.ts';
import { unreadable } from '../parse/chunks.ts';
import { condition, phrases } from '../parse/conditions.ts';
import { tokenize } from '../text/lexer.ts';
import { Mistake } from '../text/mistake.ts';
import {
  form,
  Input,
  oneOf,
  optional,
  readAll,
  readOrRefuse,
  repeated,
  rule,
  token,
  type Reader,
  type Reading,
  wordings,
} from '../parse/readings.ts';
import { emptyBox } from './box.ts';
import { Scope, type Context, type Signature } from './scope.ts';
import { spanOf, type Sentence } from '../text/sentences.ts';
import type { Condition, Described, Phrase } from '../parse/syntax.ts';
import type { Template } from '../parse/vocabulary.ts';
import { COST, newName } from '../parse/words.ts';
import { PLAYER, KIND } from '../../charts/model/values.ts';

/** A class, a number or, as a subject, one declared object. */
type Slot = Described | (Phrase & { kind: 'wildcard' | 'name' });

/** The part of a definition before "if", or before a quantity's "is". */
export interface Head {
  sentence: Sentence;
  signature: Signature;
  slots: Slot[];
  bodyFrom: number;
  isQuantity: boolean;
}

/** "A Square S", with no word guessed and nothing after its label. */
const slot: Reader<Slot> = (input, at) => {
  if (!/^an?$/.test(input.tokens[at]?.word)) return [];
  return phrases.value(input, at).flatMap(({ end, cost, value }) => {
    const fits =
      (value.kind === 'described' && value.modifiers.length === 0 && !value.possessor && !value.amount) ||
      (value.kind === 'wildcard' && value.numeric && !value.range);
    return fits && cost < 1 ? [{ end, cost, value }] : [];
  });
};

const quantityHead = rule<{ name: string; slots: Slot[] }>(() => [
  oneOf<{ name: string; slots: Slot[] }>(
    form`the ${newName} of ${slot} is`(([name, owner]) => ({ name, slots: [owner] })),
    form`${slot} 's ${newName} is`(([owner, name]) => ({ name, slots: [owner] })),
    form`the ${newName} is`(([name]) => ({ name, slots: [] })),
  ),
]);

/** A thing of a declared class that is not on the board: "the queen of spades". */
const oneThing: Reader<Slot> = (input, at) =>
  input.vocabulary.objects
    .match(input.tokens, input.tokens[at]?.word === 'the' ? at + 1 : at)
    .map(({ entry, end }) => ({
      end,
      cost: 0,
      value: { kind: 'name', words: [entry], article: true, at: [at, end] },
    }));

const worthHead = rule<{ name: string; slots: Slot[] }>(() => [
  form`${oneOf(slot, oneThing)} is|are worth`(([owner]) => ({ name: 'worth', slots: [owner] })),
]);

/** "A heart is worth 1 point" is one case of a Card's worth. What pieces are worth is a matter of scoring. */
export function readWorth(
  { builder }: Context,
  input: Input,
): Reading<{ name: string; slots: Slot[] }> | undefined {
  if (builder.vocabulary.isFirstEdition) return undefined;
  return worthHead(input, 0).find(
    ({
      value: {
        slots: [owner],
      },
    }) => {
      const name =
        owner.kind === 'described'
          ? owner.nouns[0].name
          : owner.kind === 'name'
            ? builder.typeOf(owner.words[0])
            : '';
      const { declared, lone } = builder.classNamed(name) ?? {};
      return declared && !lone && ![PLAYER, KIND, builder.model.board?.class].includes(name);
    },
  );
}

const role = token(({ word }) =>
  PREPOSITIONS.has(word) || word === 'between' || word === 'and' ? word : undefined,
);
const quantityOfSeveral = rule<{ name: string; roles: [string, Slot][] }>(() => [
  form`the ${newName} ${repeated(form`${role} ${slot}`((found) => found))} is`(([name, roles]) =>
    roles.length > 1 ? { name, roles } : undefined,
  ),
]);

export function signatureFor(
  context: Context,
  key: string,
  words: string[],
  slots: string[],
  isQuantity: boolean,
): Signature {
  const known = context.signatures.get(key)?.find((each) => each.slots.join() === slots.join());
  if (known) return known;
  const id = `${words.join(' ')} (${slots.join(', ')})`;
  const made: Signature = { definition: { id, words, cases: [] }, slots };
  if (isQuantity) context.types.add(made.definition);
  append(context.signatures, key, made);
  context.definitions.set(id, made.definition);
  return made;
}

/** "The margin is 3 if …" gives a value, where "the battle is lost if …" gives a test. */
export function givesValueIf({ tokens }: Sentence): boolean {
  const value = tokens[tokens.findIndex(({ word }) => word === 'is') + 1];
  return tokens.some(({ word }) => word === 'if') && (value?.type === 'number' || value?.word === 'the');
}

/** Adds a definition's wording to the vocabulary, if the sentence is one. */
export function readHead(context: Context, sentence: Sentence): Head | undefined {
  const { vocabulary } = context.builder;
  const { tokens } = sentence;
  const input = new Input(sentence, vocabulary, { isQuick: true });
  const scope = new Scope(context, sentence);
  const types = (slots: Slot[]): string[] =>
    slots.map((each) =>
      each.kind === 'described'
        ? classOf(scope, each)
        : each.kind === 'name'
          ? context.builder.typeOf(each.words.join(' '))
          : NUMBER,
    );
  const ifAt = tokens.findIndex(({ word }) => word === 'if');
  const quantity = readWorth(context, input) ?? quantityHead(input, 0).at(0);
  if (quantity && (quantity.value.slots.length > 0 || ifAt < 0 || givesValueIf(sentence))) {
    const { name, slots } = quantity.value;
    (slots.length > 0 ? vocabulary.parts : vocabulary.names).set(name, name);
    const signature = signatureFor(
      context,
      nameKey(name),
      slots.length > 0 ? ['the', name, 'of', '_'] : ['the', name],
      types(slots),
      true,
    );
    return { sentence, signature, slots, bodyFrom: quantity.end, isQuantity: true };
  }
  const [several] = quantityOfSeveral(input, 0);
  if (several) {
    const { name, roles } = several.value;
    const words = ['the', name, ...roles.flatMap(([role]) => [role, '_'])];
    const parts = words
      .slice(1)
      .flatMap((word) => (word === '_' ? null : tokenize(word).map(({ stem }) => stem)));
    const [id, slots] = [words.join(' '), roles.map(([, found]) => found)];
    if (!context.signatures.has(id))
      append(vocabulary.templates, parts[0] ?? '', { id, shape: 'quantity', parts });
    const signature = signatureFor(context, id, words, types(slots), true);
    return { sentence, signature, slots, bodyFrom: several.end, isQuantity: true };
  }
  if (ifAt < 2) return undefined;
  const end = tokens[ifAt - 1].word === ',' ? ifAt - 1 : ifAt;
  const slots: Slot[] = [];
  const words: string[] = [];
  const parts: Template['parts'] = [];
  const lone = (tokens[0].word === 'the' ? vocabulary.objects.match(tokens, 1) : [])
    .filter(
      (match) =>
        tokens[match.end]?.word === 'is' &&
        context.builder.classOf(match.entry)?.lone &&
        match.entry !== GAME,
    )
    .map((match): Reading<Slot> => ({
      ...match,
      cost: 0,
      value: { kind: 'name', words: [match.entry], article: true, at: [0, match.end] },
    }));
  for (let at = 0; at < end;) {
    const [found] = [...(at === 0 ? lone : []), ...slot(input, at)]
      .filter((reading) => reading.end <= end)
      .sort((one, other) => other.end - one.end);
    if (!found && tokens[at].type !== 'word') return undefined;
    if (found) slots.push(found.value);
    words.push(found ? '_' : tokens[at].word);
    parts.push(found ? null : tokens[at].stem);
    at = found?.end ?? at + 1;
  }
  const shape =
    parts[0] !== null ? 'whole' : words[1] === 'is' ? 'state' : words[1] === 'can' ? 'can' : 'verb';
  const own = parts.slice({ whole: 0, verb: 1, state: 2, can: 2 }[shape]);
  if (!own[0]) {
    throw new Mistake(
      'syntax',
      spanOf(sentence, [0, end]),
      'This defines no new word. Give one after the subject, as in "A Square is safe if …".',
    );
  }
  const isDeclared = ({ declared, flag, name, values }: Property): boolean =>
    declared && (flag ? name === words[2] : values?.includes(words[2]) === true);
  if (
    shape === 'state' &&
    own.length === 1 &&
    !vocabulary.isFirstEdition &&
    context.builder.propertiesOf(types(slots)[0]).some(isDeclared)
  )
    throw new Mistake(
      'ambiguous',
      spanOf(sentence, [0, end]),
      `"${words[2]}" is a declared state, which only a rule changes. Say "when …, … becomes ${words[2]}", or leave the declaration out.`,
    );
  const same = vocabulary.templates
    .get(own[0])
    ?.find((each) => each.shape === shape && each.parts.join() === own.join());
  const template = same ?? { id: words.slice(shape === 'whole' ? 0 : 1).join(' '), shape, parts: own };
  if (!same) append(vocabulary.templates, own[0], template);
  if (shape === 'state' && own.length === 1) vocabulary.adjectives.set(words[2], words[2]);
  return {
    sentence,
    signature: signatureFor(context, template.id, words, types(slots), false),
    slots,
    bodyFrom: ifAt + 1,
    isQuantity: false,
  };
}

const body = rule<Body>(() => [form`${condition}`(([test]) => ({ test, value: undefined }))]);
const inPoints = wordings({ '[point|points]': 0 });
const quantityBody = rule<Body>(() => [
  form`${phrases.value} ${inPoints} ${optional(form`[,] if ${condition}`(([test]) => test))}`(
    ([value, , test]) => ({
      test,
      value,
    }),
  ),
]);

export type Body = { test?: Condition; value?: Phrase };

export function readBody(context: Context, { sentence, bodyFrom, isQuantity }: Head): Body {
  const { vocabulary } = context.builder;
  const reader = isQuantity ? quantityBody : body;
  const open = new Input(sentence, vocabulary, { isQuick: true });
  const cost = reader(open, bodyFrom).find(({ end }) => end === sentence.tokens.length)?.cost ?? Infinity;
  // A rulebook's wording, in which every word is known, is better than a guess.
  const mayBeClosed = cost >= COST.newName && vocabulary.isGame && !vocabulary.isFirstEdition;
  const closed = mayBeClosed
    ? readAll(reader, new Input(sentence, vocabulary, { isQuick: true, isClosed: true }), bodyFrom)
    : undefined;
  return closed ?? readOrRefuse(reader, open, bodyFrom, unreadable);
}

export function bindCase(
  context: Context,
  { sentence, signature, slots }: Head,
  { test, value }: Body,
  name: string,
): DefinitionCase {
  const scope = new Scope(context, sentence);
  scope.isDefining = true;
  const box = emptyBox();
  const parameters = slots.map((each, index): Variable => {
    const label = each.kind === 'name' ? undefined : each.label;
    const noun =
      each.kind === 'described' ? each.nouns[0].name : each.kind === 'name' ? each.words[0] : 'number';
    const variable = scope.variable(`the ${noun}`, signature.slots[index], label);
    if (each.kind === 'name' && !context.builder.classNamed(variable.type)?.lone)
      box.conditions.push(equal(variable, constant(each.words[0])));
    if (each.kind === 'described') restrict(scope, variable, each, box);
    else
      scope.referents.push({
        term: variable,
        nouns: [],
        label: each.kind === 'name' ? undefined : (label ?? 'number'),
      });
    return variable;
  });
  const term = value && bindTerm(scope, value, 'value');
  if (term && value) {
    const { definition } = signature;
    scope.agree({ kind: 'quantity', definition: definition.id, args: [] }, term, value.at, value.at);
    // An object's class is settled at once, so that later sentences can name its properties.
    if (context.builder.classNamed(scope.typeOf(term))?.lone === false)
      definition.type ??= scope.typeOf(term);
  }
  if (test) bindCondition(scope, test, box);
  const where = exists(box.variables, and(...box.conditions));
  return {
    name,
    parameters: [MOVER, ...parameters],
    where,
    ...(term && { value: term }),
    span: spanOf(sentence),
  };
}
