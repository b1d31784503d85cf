import { PARTICLES, PREPOSITIONS } from '../../charts/model/closed-words.ts';
import { DIRECT } from '../../charts/model/query.ts';
import { isThirdPerson } from '../text/inflection.ts';
import { numberVerbs } from './number-verbs.ts';
import type { Phrases } from './phrases.ts';
import {
  costing,
  form,
  mapped,
  oneOf,
  optional,
  repeated,
  rule,
  token,
  wordings,
  type Reader,
} from './readings.ts';
import { supplied } from './slots.ts';
import type { Action, Condition, Phrase } from './syntax.ts';
import { literalPhrase } from './things.ts';
import { adverb, COST, plainValue, quoted, verbWords } from './words.ts';

/** A phrase after "on" or "in" belongs to a noun that can take it, before it belongs to the verb. */
const ROLE = 0.5;
const BARE_OBJECT = 1;
const SECOND_OBJECT = 4;

const SAME_ROLE = new Map([
  ['into', 'in'],
  ['onto', 'to'],
  ['towards', 'toward'],
]);

export const particle: Reader<string> = token(({ word }) => (PARTICLES.has(word) ? word : undefined));

/** "On" and "off" are reserved words, but values too. */
export const particleValue: Reader<Phrase> = mapped(particle, (word, at) => ({
  kind: 'name',
  words: [word],
  article: false,
  at,
}));

/** An argument, if it is there. */
export function given(role: string, phrase: Phrase | undefined): Action['args'] {
  return phrase ? [{ role, phrase }] : [];
}

export interface Actions {
  /** A verb of the author's own, with its arguments. */
  coined: Reader<Action>;
  /** A verb that the engine carries out. */
  builtIn: Reader<Action>;
  /** The same after "is": "set to 3", "captured". */
  builtInPassive: Reader<Action>;
  roles: Reader<Action['args']>;
  /** A value after one of these prepositions, if it is there. */
  after(words: string): Reader<Phrase | undefined>;
  /** "Where …", if it is there. */
  test: Reader<Condition | undefined>;
}

export function actionGrammar(phrases: Phrases, statement: Reader<Condition>): Actions {
  const { phrase, value } = phrases;
  const ofNumbers = numberVerbs(phrases, COST.builtIn);
  const test = optional(form`where ${statement}`(([found]) => found));
  const tested = (action: Reader<Action>): Reader<Action> =>
    rule(() => [form`${action} ${test}`(([found, where], at) => (where ? { ...found, where, at } : found))]);
  const preposition = token(({ word }) =>
    PREPOSITIONS.has(word) ? (SAME_ROLE.get(word) ?? word) : undefined,
  );
  const settable = oneOf(phrase, particleValue);
  const role = oneOf(
    form`${preposition} ${phrase}`(([name, found]) => ({ role: name, phrase: found }), ROLE),
    form`to ${particleValue}`(([found]) => ({ role: 'to', phrase: found }), ROLE),
  );
  const roles = rule<Action['args']>(() => [mapped(optional(repeated(role)), (found = []) => found)]);

  const tail = optional(oneOf(adverb, costing(ROLE * 2, particle)));
  const object: Reader<Phrase> = (input, at) =>
    phrase(input, at).map((reading) => {
      const first = reading.value.kind === 'list' ? reading.value.items[0] : reading.value;
      if (first.kind !== 'name' || first.article) return reading;
      return { ...reading, cost: reading.cost + (isThirdPerson(first.words[0]) ? 2 : 1) * BARE_OBJECT };
    });
  const objects = oneOf<Action['args']>(
    mapped(object, (found) => [{ role: DIRECT, phrase: found }]),
    form`${value} ${object}`(
      ([receiver, found]) => [
        { role: DIRECT, phrase: found },
        { role: 'to', phrase: receiver },
      ],
      SECOND_OBJECT,
    ),
  );
  const coined = rule<Action>(() => [
    // In "presses up", "up" is what is pressed.
    form`${verbWords} ${particleValue}`(([verb, key], at) => {
      const isKey =
        /^(?:press|click|tap|push)/i.test(verb) && key.kind === 'name' && /^(?:up|down)$/.test(key.words[0]);
      return isKey ? { verb, args: [{ role: DIRECT, phrase: key }], at } : undefined;
    }),
    supplied('action'),
    // "Says to the robot 'stop'".
    form`${verbWords} ${repeated(role)} ${quoted}`(
      ([verb, rest, text], at) => ({
        verb,
        args: [{ role: DIRECT, phrase: literalPhrase(plainValue(text), at) }, ...rest],
        at,
      }),
      ROLE,
    ),
    form`${verbWords} ${token(({ word }) => (/^(?:off|up|down|out|over|away|back)$/.test(word) ? word : undefined))} ${repeated(role)}`(
      ([verb, last, rest], at) => ({ verb: `${verb} ${last}`, args: rest, at }),
      ROLE,
    ),
    form`${verbWords} [again] ${optional(objects)} [again] ${roles} ${tail}`(
      ([verb, direct = [], rest, last], at) => ({
        verb: last ? `${verb} ${last}` : verb,
        args: [...direct, ...rest],
        at,
      }),
    ),
    form`${verbWords} ${token(({ word }) => (/^(?:off|up|down|out)$/.test(word) ? word : undefined))} ${object} ${roles}`(
      ([verb, last, direct, rest], at) => ({
        verb: `${verb} ${last}`,
        args: [{ role: DIRECT, phrase: direct }, ...rest],
        at,
      }),
      ROLE,
    ),
  ]);

  const after = (word: string): Reader<Phrase | undefined> =>
    optional(form([word, ''], settable)(([found]) => found));
  const stepping = wordings({ 'increase~|increment~': '#increase', 'decrease~|decrement~': '#decrease' });
  const stepped = form`${stepping} ${after('by')}`(
    ([verb, by], at) => ({ verb, args: given('by', by), at }),
    COST.builtIn,
  );
  const changed = form`change~ [back] ${after('from')} ${after('to')}`(
    ([from, to], at) => ({ verb: '#change', args: [...given('from', from), ...given('to', to)], at }),
    COST.builtIn,
  );
  const becoming = (found: Phrase, at: Action['at']): Action => ({
    verb: '#change',
    args: given('to', found),
    ofState: true,
    at,
  });
  const switched = form`turn~|switch~ ${oneOf(
    particleValue,
    form`to ${settable}`(([found]) => found),
  )}`(([found], at) => becoming(found, at), COST.builtIn);

  const builtIn = rule<Action>(() => [
    ...ofNumbers.active,
    changed,
    stepped,
    switched,
    form`become~ ${value} 's`(([owner], at) => becoming(owner, at), COST.builtIn),
    form`become~ ${settable}`(([found], at) => becoming(found, at), COST.builtIn),
  ]);
  const builtInPassive = rule<Action>(() => [
    ...ofNumbers.passive,
    form`set ${after('to')}`(([to], at) => ({ verb: '#set', args: given('to', to), at }), COST.builtIn),
    form`reset to ${settable}`(([to], at) => ({ verb: '#set', args: given('to', to), at }), COST.builtIn),
    changed,
    stepped,
    switched,
    form`no longer ${settable}`(([found], at) => ({ ...becoming(found, at), undone: true }), COST.builtIn),
    supplied('passive'),
  ]);
  return {
    coined: tested(coined),
    builtIn: tested(builtIn),
    builtInPassive: tested(builtInPassive),
    roles,
    after,
    test,
  };
}
