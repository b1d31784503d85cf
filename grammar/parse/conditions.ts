import type { Comparison } from '../../charts/model/query.ts';
import { actionGrammar, particleValue } from './actions.ts';
import { phraseGrammar } from './phrases.ts';
import { numeral, amountWords, literalPhrase } from './things.ts';
import { extended, form, mapped, oneOf, optional, rule, wordings, type Reader } from './readings.ts';
import { supplied } from './slots.ts';
import type { Range } from '../text/sentences.ts';
import type { Condition, Described, Phrase, Predicate } from './syntax.ts';
import { readTemplate, templatesAt } from './templates.ts';
import type { Template } from './vocabulary.ts';
import { knownPart, partName } from './words.ts';

export const condition: Reader<Condition> = rule(() => [
  mapped(
    extended<Joined[]>(
      form`[either] ${statement}`(([first]) => [{ condition: first, joiner: 'and' }]),
      (sofar) => mapped(furtherStatement, (next) => [...sofar, next]),
    ),
    grouped,
  ),
]);

export const modifier: Reader<Predicate> = rule(() => [
  place,
  templated('state', (template) => template.parts.length > 1),
  form`with ${superlative}`(([found], at) => ({ ...found, at }), -0.5),
  form`not ${place}`(([found], at) => negated(found, at)),
  form`holding|containing ${thing}`(([found], at) => ({ kind: 'holds', phrase: found, at })),
  // In "every piece other than a pawn next to T", it is the piece that is next to T.
  form`${wordings({ 'other than': 0, except: 0 })} ${thing}`(([, found], at) => {
    const last = found.kind === 'list' ? found.items[found.items.length - 1] : found;
    return last.kind === 'described' && last.determiner === 'a' && last.modifiers.length > 0
      ? undefined
      : negated({ kind: 'is', phrase: found, at });
  }),
  form`[and] that|which|who ${predicate}`(([found], at) => ({ ...found, at })),
  form`that|which ${value} ${oneOf(
    stranded('verb'),
    form`can ${stranded('can')}`(([template]) => template),
  )}`(([subject, template], at) => ({
    kind: 'such',
    condition: {
      kind: 'statement',
      subject,
      predicate: { kind: 'defined', template, args: [{ kind: 'pronoun', word: 'head', at }], at },
      at,
    },
    at,
  })),
  form`[and] whose ${partName} ${predicate}`(([name, found], at) => ({
    kind: 'whose',
    name,
    predicate: found,
    at,
  })),
  form`such that ${statement}`(([found], at) => ({ kind: 'such', condition: found, at })),
  supplied('modifier'),
]);

export const phrases = phraseGrammar(modifier, condition);
export const actions = actionGrammar(phrases, (input, at) => statement(input, at));
const { phrase, value, described } = phrases;

/** A phrase that is no sum: in "the pawns next to T plus 1", what is next to T is counted first. */
export const thing: Reader<Phrase> = mapped(phrase, (found) =>
  found.kind === 'arithmetic' ? undefined : found,
);

export function negated(inner: Predicate, at: Range = inner.at): Predicate {
  return inner.kind === 'not' ? { ...inner.predicate, at } : { kind: 'not', predicate: inner, at };
}

/** "… for White" says whom a definition means by "the player". */
export const forPlayer = optional(form`as seen by ${(input, at) => value(input, at)}`(([player]) => player));

function templated(
  shape: Template['shape'],
  accept: (template: Template) => boolean = () => true,
): Reader<Predicate & { kind: 'defined' }> {
  const use: Reader<{ template: Template; args: (Phrase | undefined)[] }> = (input, at) =>
    templatesAt(input, at, shape)
      .filter(accept)
      .flatMap((template) =>
        readTemplate(input, at, template, phrase).map((reading) => ({
          ...reading,
          value: { template, args: reading.value },
        })),
      );
  // A definition outranks a built-in wording that it happens to share.
  return form`${use} ${forPlayer}`(
    ([found, player], at) => ({ kind: 'defined', ...found, for: player, at }),
    -0.1,
  );
}

/** The verb of "a Square that the king threatens", whose object has gone before. */
const stranded =
  (shape: Template['shape']): Reader<Template> =>
  (input, at) =>
    templatesAt(input, at, shape).flatMap((template) => {
      const words = template.parts.slice(0, -1);
      const fits =
        template.parts.at(-1) === null &&
        words.every((word, index) => input.tokens[at + index]?.stem === word);
      return fits ? [{ end: at + words.length, cost: 0, value: template }] : [];
    });

export const place: Reader<Predicate> = rule(() => [
  supplied('place'),
  form`on|in|at ${thing}`(([found], at) => ({ kind: 'at', phrase: found, at }), 0.1),
]);

const comparison: Reader<Comparison> = oneOf(
  amountWords,
  wordings({
    'greater|larger|higher|bigger than': '>',
    'smaller|lower than': '<',
    'greater|more|larger|higher than or equal|equals [to]': '>=',
    'less|smaller|lower than or equal|equals [to]': '<=',
    'equal|equals [to]': '=',
    'the same as': '=',
    over: '>',
    under: '<',
  }),
);

export const compared = (found: Comparison, other: Phrase, at: Range): Predicate =>
  found === '='
    ? { kind: 'is', phrase: other, at }
    : { kind: 'compare', comparison: found, phrase: other, at };
const comparable = oneOf(phrase, particleValue);

/** What may follow "is". */
export const state: Reader<Predicate> = rule(() => [
  templated('state'),
  place,
  supplied('state'),
  form`${comparison} ${comparable}`(([found, other], at) => compared(found, other, at)),
  form`${comparison} ${value} 's`(
    ([found, other], at) => ({ kind: 'outdoes', comparison: found, other, at }),
    0.3,
  ),
  form`${value} 's`(
    ([owner], at) => ({ kind: 'whose', name: 'owner', predicate: compared('=', owner, at), at }),
    0.3,
  ),
  form`a whole number from ${value} to ${value}`(([from, to], at) => ({ kind: 'range', from, to, at }), -1),
  form`${wordings({ even: 0, odd: 1 })}`(([remainder], at) => ({ kind: 'parity', remainder, at })),
  form`${comparable} or ${particleValue}`(
    (items, at) => compared('=', { kind: 'list', conjunction: 'or', items, at }, at),
    0.4,
  ),
  form`${numeral} or ${wordings({ 'more|higher|greater|above|over': '>=', 'less|fewer|lower|below|under': '<=' })}`(
    ([other, found], at) => compared(found, other, at),
    -0.5,
  ),
  form`different from ${comparable}`(([other], at) => negated(compared('=', other, at))),
  form`neither ${comparable} nor ${comparable}`((items, at) =>
    negated(compared('=', { kind: 'list', conjunction: 'or', items, at }, at)),
  ),
  form`${particleValue} or ${comparable}`((items, at) =>
    compared('=', { kind: 'list', conjunction: 'or', items, at }, at),
  ),
  mapped(comparable, (other, at) => compared('=', other, at), 0.2),
]);

const amount = oneOf<string | Described>(knownPart, described);
const superlative: Reader<Predicate> = rule(() => [
  form`the ${wordings({
    'most|highest|higher|greatest|greater|largest|larger': '>',
    'fewest|least|lowest|lower|smallest|smaller': '<',
  })} ${amount}`(([found, of], at) => ({ kind: 'outdoes', comparison: found, amount: of, at })),
]);

/** A predicate that starts with its own verb. */
export const verbal: Reader<Predicate> = rule(() => [
  templated('verb'),
  form`hold~|contain~ ${phrase}`(([found], at) => ({ kind: 'holds', phrase: found, at })),
  supplied('verbal'),
  form`has|have a|any [other] legal move|moves`((_, at) => ({ kind: 'can', at })),
  form`has|have no [other] legal move|moves`((_, at) => negated({ kind: 'can', at })),
  form`exists`((_, at) => ({ kind: 'such', condition: { kind: 'and', parts: [], at }, at })),
  form`has|have the same ${partName} as ${phrase}`(
    ([name, other], at) => ({ kind: 'alike', names: [name], phrase: other, at }),
    -0.5,
  ),
  form`hold~|contain~ the same [piece] as ${phrase}`(
    ([other], at) => ({ kind: 'alike', names: ['kind', 'owner'], phrase: other, at }),
    -0.5,
  ),
  form`has|have ${superlative}`(([found], at) => ({ ...found, at }), -0.5),
  form`has|have ${wordings({ more: '>', 'fewer|less': '<' })} ${amount} than ${value}`(
    ([found, of, other], at) => ({ kind: 'outdoes', comparison: found, amount: of, other, at }),
    -0.5,
  ),
  form`has|have ${phrase}`(
    ([found], at) =>
      (found.kind === 'list' ? found.items : [found]).every(({ kind }) => kind === 'described')
        ? { kind: 'has', phrase: found, at }
        : undefined,
    0.1,
  ),
  form`has|have ${wordings({ 'a|an': true, no: false })} ${knownPart}`(([isSet, name], at) => {
    const unset = compared('=', literalPhrase(null, at), at);
    return { kind: 'whose', name, predicate: isSet ? negated(unset) : unset, at };
  }, 0.2),
  form`has|have [a|an] ${knownPart} [of] ${comparable}`(
    ([name, other], at) => ({ kind: 'whose', name, predicate: compared('=', other, at), at }),
    0.3,
  ),
  form`equal~ [to] ${comparable}`(([other], at) => compared('=', other, at)),
  form`${wordings({ 'exceed~': '>', '>': '>', '<': '<', '>=': '>=', '<=': '<=', '=': '=' })} ${comparable}`(
    ([found, other], at) => compared(found, other, at),
  ),
  form`!= ${comparable}`(([other], at) => negated(compared('=', other, at))),
]);

const ability: Reader<Predicate> = oneOf<Predicate>(
  templated('can'),
  mapped(actions.coined, (move, at) => ({ kind: 'can', move, at }), 0.5),
);

export const predicate: Reader<Predicate> = rule(() => [
  verbal,
  form`is|are|was|were [still|already] ${state}`(([found], at) => ({ ...found, at })),
  form`is|are|was|were not [yet] ${state}`(([found], at) => negated(found, at)),
  form`[does|do] not ${verbal}`(([found], at) => negated(found, at)),
  form`could otherwise ${actions.coined} ${optional(form`so that ${statement}`(([found]) => found))}`(
    ([move, after], at) => ({ kind: 'can', move, otherwise: true, after, at }),
  ),
  form`can ${ability}`(([found], at) => ({ ...found, at })),
  form`can not ${ability}`(([found], at) => negated(found, at)),
]);

const denial = (denied: Condition, at: Range): Condition => ({ kind: 'denial', condition: denied, at });

/** "The piece canmove": a truth value on its own. */
const bareTruth: Reader<Condition> = form`${value}`(([subject], at) => {
  const named = subject.kind === 'name' || subject.kind === 'part';
  return named
    ? { kind: 'statement', subject, predicate: compared('=', literalPhrase(true, at), at), at }
    : undefined;
}, 12);

export const statement: Reader<Condition> = rule(() => [
  mapped(templated('whole'), ({ template, args, for: player }, at) => ({
    kind: 'whole',
    template,
    args,
    for: player,
    at,
  })),
  supplied('statement'),
  form`there is|are ${phrase}`(([found], at) => ({ kind: 'exists', phrase: found, at })),
  form`it is the case that ${statement}`(([claimed], at) => ({ kind: 'claim', condition: claimed, at })),
  form`it is not the case that ${statement}`(([denied], at) => denial(denied, at)),
  form`not ${(input, at) => (/^(?:all|every)$/.test(input.tokens[at]?.word) ? statement(input, at) : [])}`(
    ([denied], at) => denial(denied, at),
  ),
  form`neither ${value} nor ${value} ${predicate}`(([one, other, found], at) => ({
    kind: 'and',
    parts: [one, other].map((subject) => ({ kind: 'statement', subject, predicate: negated(found), at })),
    at,
  })),
  form`( ${condition} )`(([inner], at) => ({ kind: 'and', parts: [inner], at })),
  form`${value} ${predicate}`(([subject, found], at) => ({
    kind: 'statement',
    subject,
    predicate: found,
    at,
  })),
  form`${phrases.list} ${predicate}`(
    ([subject, found], at) => ({ kind: 'statement', subject, predicate: found, at }),
    1,
  ),
  bareTruth,
]);

interface Joined {
  condition: Condition;
  joiner: 'and' | 'or';
  comma?: boolean;
}

const joiner = wordings<Omit<Joined, 'condition'>>({
  'and|but [if]': { joiner: 'and' },
  'or [if]': { joiner: 'or' },
  ', and|but [if]': { joiner: 'and', comma: true },
  ', or [if]': { joiner: 'or', comma: true },
  'and either': { joiner: 'and', comma: true },
});

const furtherStatement: Reader<Joined> = rule(() => [
  form`${joiner} ${statement}`(([how, found]) => ({ ...how, condition: found })),
  form`${joiner} ${predicate}`(
    ([how, found], at) => ({ ...how, condition: { kind: 'statement', predicate: found, at } }),
    0.3,
  ),
]);

/** A comma before "and" or "or" makes it the outer one. */
function grouped(items: Joined[]): Condition {
  if (items.length === 1) return items[0].condition;
  const at: Range = [items[0].condition.at[0], items[items.length - 1].condition.at[1]];
  const rest = items.slice(1);
  const outer = rest.find(({ comma }) => comma)?.joiner ?? rest[0].joiner;
  if (rest.every((item) => item.joiner === outer))
    return { kind: outer, parts: items.map((item) => item.condition), at };
  if (rest.some((item) => item.comma && item.joiner !== outer) || !rest.some(({ comma }) => comma)) {
    return { kind: outer, parts: items.map((item) => item.condition), mixed: true, at };
  }
  const groups: Joined[][] = [[]];
  for (const item of items) {
    if (item.comma || (item.joiner === outer && item !== items[0])) groups.push([]);
    groups[groups.length - 1].push({ ...item, comma: false });
  }
  return { kind: outer, parts: groups.map(grouped), at };
}
