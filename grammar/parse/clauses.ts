import { MANNERS } from '../../charts/model/closed-words.ts';
import { PLAYER } from '../../charts/model/model.ts';
import { DIRECT, START } from '../../charts/model/query.ts';
import { actions, condition, negated, phrases, state, verbal } from './conditions.ts';
import { isParticiple, isThirdPerson, stem } from '../text/inflection.ts';
import { supplied } from './slots.ts';
import {
  costing,
  form,
  mapped,
  oneOf,
  optional,
  rule,
  wordings,
  type Input,
  type Reader,
} from './readings.ts';
import type { Range } from '../text/sentences.ts';
import type { Action, Clause, Happening, Phrase, Predicate } from './syntax.ts';
import { asWrite, isPerson } from './transitives.ts';
import { adverb, verbWords } from './words.ts';
import { inWatch, watches } from './stances.ts';

const { value, phrase, duration } = phrases;

/** "The oven halt and the lamp turns on" is two clauses; "the Fan and Lamp turn off" is one. */
const SEVERAL_SUBJECTS = 7;
const SEVERAL_SUBJECTS_AGREEING = 2;
const NO_SUBJECT = 3;
const TEST_AS_EVENT = 4;
const COMPARING = new Set(['exceed', 'equal'].map(stem));
const SEE = stem('see');
const HOLDING = new Set(['hold', 'contain'].map(stem));

export type Mood = Pick<Happening, 'modality' | 'eventually'>;

export const mood: Reader<Mood> = rule(() => [
  wordings<Mood>({
    '': { modality: 'plain' },
    'has|have': { modality: 'plain' },
    never: { modality: 'cannot' },
    'must|shall|should|will': { modality: 'must' },
    '[must|shall|should|will] eventually': { modality: 'must', eventually: true },
    'may|can': { modality: 'may' },
    'can|may|must|shall|should not|never': { modality: 'cannot' },
    'does|do|did|has|have not': { modality: 'not' },
  }),
  inWatch(
    wordings<Mood>({
      '[must|shall|should|will] always': { modality: 'must' },
      '[must|shall|should|will] always eventually': { modality: 'must', eventually: true },
      'will not|never': { modality: 'cannot' },
    }),
  ),
]);

type Timing = Pick<Happening, 'anytime' | 'outOfTurn' | 'often' | 'within' | 'eventually'>;

const timing: Reader<Timing> = rule(() => [
  wordings<Timing>({
    '': {},
    again: { often: 'again' },
    once: { often: 'once' },
    'at once': {},
    'at any time': { anytime: true },
    '[,] in or out of turn [,]': { outOfTurn: true },
    '[,] all at once [,]': { outOfTurn: true },
    eventually: { eventually: true },
  }),
  form`[again] within ${duration}`(([within]) => ({ within })),
]);

/** As in "if the user calls then eventually the door opens". */
const timingFirst: Reader<Timing> = inWatch(
  oneOf<Timing>(
    wordings<Timing>({ eventually: { eventually: true } }),
    form`within ${duration} [,]`(([within]) => ({ within })),
  ),
);

export const be = wordings<Mood>({
  'is|are|was|were|being': { modality: 'plain' },
  'has|have been': { modality: 'plain' },
  'is|are not': { modality: 'not' },
  'must|shall|should|will be': { modality: 'must' },
  '[must|shall|should|will] eventually be|is': { modality: 'must', eventually: true },
  'may|can be': { modality: 'may' },
  'can|may|must|shall|should not|never be': { modality: 'cannot' },
});

type Doing = Omit<Happening, 'subject' | 'at' | 'kind'>;

const builtInDoing: Reader<Doing> = rule(() => [
  form`${mood} ${actions.builtIn} ${timing}`(([how, action, when]) => ({ ...how, ...when, action })),
  form`${be} ${actions.builtInPassive} ${timing}`(([how, action, when]) => ({ ...how, ...when, action })),
]);

const doing: Reader<Doing> = rule(() => [
  builtInDoing,
  form`${mood} ${actions.coined} ${timing}`(([how, action, when]) => ({ ...how, ...when, action })),
]);

function happened(subject: Phrase | undefined, done: Doing, at: Range): Happening {
  return { kind: 'happening', subject, ...done, at };
}

/** "The button is pressed by the user" as "the user presses the button". */
export function activeVoice(
  patient: Phrase,
  verb: string,
  roles: Action['args'],
  how: Mood & Timing,
  at: Range,
): Happening {
  const subject = roles.find(({ role }) => role === 'by')?.phrase;
  const args = [{ role: DIRECT, phrase: patient }, ...roles.filter(({ role }) => role !== 'by')];
  return { kind: 'happening', subject, passive: true, ...how, action: { verb, args, at }, at };
}

const agreeing: Reader<Doing> = (input, at) =>
  input.tokens[at]?.word.endsWith('s') ? [] : builtInDoing(input, at);

/** An event that nobody sends. */
export function gameEvent(how: Mood, action: Action): Happening {
  return happened(undefined, { ...how, action, passive: true }, action.at);
}

/** "T holds a rook" has the shape of an event, but its verb is one for tests. A player's verb can be both. */
function unlessTest(reader: Reader<Happening>): Reader<Happening> {
  return (input, at) =>
    reader(input, at).map((reading) => {
      const { action, subject, modality } = reading.value;
      const { vocabulary, tokens } = input;
      const { stem: verb } = tokens[action.at[0]];
      const isTest =
        vocabulary.templates.get(verb)?.some(({ shape }) => shape === 'verb') ??
        (COMPARING.has(verb) ||
          (verb === SEE && vocabulary.nouns.has(PLAYER)) ||
          (HOLDING.has(verb) && (vocabulary.nouns.has('piece') || vocabulary.piled.size > 0)));
      return isTest &&
        !action.verb.startsWith('#') &&
        modality !== 'may' &&
        (!isPerson(subject) || verb === SEE || (HOLDING.has(verb) && vocabulary.piled.size > 0))
        ? { ...reading, cost: reading.cost + TEST_AS_EVENT }
        : reading;
    });
}

const anyManner = optional(adverb);
const manner: Reader<unknown> = (input, at) =>
  anyManner(input, at).filter(
    ({ value: word }) => !word || MANNERS.has(word) || input.vocabulary.isFirstEdition,
  );

export const happening: Reader<Happening> = rule(() => [
  supplied('happening'),
  form`${timingFirst} ${happening}`(
    ([when, found], at) =>
      found.modality === 'plain' && !found.eventually && !found.within
        ? { ...found, ...when, at }
        : undefined,
    0.5,
  ),
  form`the game|system|program start~|begin~`(
    (_, at) => gameEvent({ modality: 'plain' }, { verb: START, args: [], at }),
    -1,
  ),
  form`someone|anyone ${doing}`(([done], at) => happened(undefined, { ...done, passive: true }, at), -1),
  unlessTest(
    form`${value} [then] ${manner} ${doing}`(([subject, , done], at) => asWrite(happened(subject, done, at))),
  ),
  form`${phrases.list} ${agreeing}`(
    ([subject, done], at) => happened(subject, done, at),
    SEVERAL_SUBJECTS_AGREEING,
  ),
  form`${phrases.list} ${be} ${actions.builtInPassive} ${timing}`(
    ([subject, how, action, when], at) =>
      subject.kind === 'list' && subject.conjunction === 'or' && action.own
        ? happened(subject, { ...how, ...when, action }, at)
        : undefined,
    0.5,
  ),
  form`${phrases.list} ${doing}`(([subject, done], at) => happened(subject, done, at), SEVERAL_SUBJECTS),
  form`${value} ${be} ${verbWords} ${actions.roles} ${timing}`(([patient, how, verb, roles, when], at) => {
    // With nothing after it, "is pressed" reads as a state; `passives.ts` decides which it is.
    const isEvent = roles.length > 0 || when.within !== undefined || how.eventually === true;
    return isEvent && isParticiple(verb.toLowerCase())
      ? activeVoice(patient, verb, roles, { ...how, ...when }, at)
      : undefined;
  }, 1),
]);

function isBareName({ tokens, vocabulary }: Input, at: number): boolean {
  return (
    !vocabulary.isFirstEdition &&
    vocabulary.objects.match(tokens, at).length > 0 &&
    !isThirdPerson(tokens[at].word)
  );
}

/** "… and then clicks any Square": the subject is that of the clause before. */
export const subjectless: Reader<Happening> = rule(() => [
  mapped(
    // In "presses walk and then reset", the name of a thing is no verb.
    (input, at) => (isBareName(input, at) ? [] : doing(input, at)),
    (done, at) => asWrite(happened(undefined, done, at)),
    NO_SUBJECT,
  ),
]);

export const obligation = wordings({
  'must|shall|should [always]': false,
  'must|shall|should|can|may not|never': true,
});
const required: Reader<Predicate> = oneOf(
  form`be ${state}`(([found]) => found),
  verbal,
);

/** Whether it is denied, and whether it may take time. */
const inTime = oneOf<[boolean, boolean]>(
  wordings<[boolean, boolean]>({
    'must|shall|should|will be': [false, false],
    'must|shall|should|will eventually be': [false, true],
  }),
  inWatch(
    wordings<[boolean, boolean]>({
      'is|are always': [false, false],
      'is|are never': [true, false],
      'is|are [always] eventually': [false, true],
      '[always] eventually is|are': [false, true],
      'must|shall|should|will always eventually be': [false, true],
    }),
  ),
);

const stateOrNot: Reader<Predicate> = oneOf(
  state,
  inWatch(form`not ${state}`(([found]) => negated(found))),
  inWatch(form`no longer ${state}`(([found]) => negated(found))),
);

/** In a rule, "must eventually be opened" is an event. */
const lastingState: Reader<Predicate> = (input, at) =>
  watches(input) || !(input.vocabulary.isFirstEdition || isParticiple(input.tokens[at]?.word ?? ''))
    ? stateOrNot(input, at)
    : [];

export const requirement: Reader<Clause> = rule(() => [
  form`${timingFirst} ${condition}`(
    ([when, found], at) => ({ kind: 'requirement', condition: found, ...when, at }),
    1,
  ),
  inWatch(
    form`${phrase} is|are ${stateOrNot} ${timing}`(([subject, predicate, { eventually, within }], at) =>
      (eventually ?? within)
        ? {
            kind: 'requirement',
            condition: { kind: 'statement', subject, predicate, at },
            eventually,
            within,
            at,
          }
        : undefined,
    ),
  ),
  form`${phrase} ${inTime} ${lastingState} ${timing}`(
    ([subject, [denied, later], found, when], at): Clause | undefined => {
      const [eventually, { within }] = [later || when.eventually, when];
      const predicate = denied ? negated(found) : found;
      const isOfEvents = when.often ?? when.anytime ?? when.outOfTurn;
      return isOfEvents || (denied && (eventually ?? within))
        ? undefined
        : {
            kind: 'requirement',
            condition: { kind: 'statement', subject, predicate, at },
            eventually,
            within,
            at,
          };
    },
    0.25,
  ),
  form`${phrase} ${obligation} ${required}`(([subject, denied, found], at) => ({
    kind: 'requirement',
    condition: { kind: 'statement', subject, predicate: denied ? negated(found) : found, at },
    at,
  })),
  form`there must be ${phrase}`(([found], at) => ({
    kind: 'requirement',
    condition: { kind: 'exists', phrase: found, at },
    at,
  })),
  form`it must ${oneOf(wordings({ '': false, eventually: true }), inWatch(wordings({ always: false, 'always eventually': true })))} be the case that ${condition} ${optional(form`within ${duration}`(([within]) => within))}`(
    ([eventually, found, within], at) => ({ kind: 'requirement', condition: found, eventually, within, at }),
    -1,
  ),
  supplied('requirement'),
]);

/** The clauses that are neither a message nor a test. */
export const statementOfWork: Reader<Clause> = rule(() => [
  form`${duration} [have|has] elapse~|pass~`(([seconds], at) => ({ kind: 'delay', seconds, at }), -1),
  form`${value} is assigned [the] [value] ${phrase}`(
    ([name, found], at) => ({ kind: 'assignment', name, value: found, at }),
    -1,
  ),
  form`${optional(value)} wait~|pause~ [for] ${duration}`(
    ([, seconds], at) => ({ kind: 'delay', seconds, at }),
    -1,
  ),
  supplied('step'),
  form`nothing happens`((_, at) => ({ kind: 'nothing', at }), -1),
]);

export const stateClause: Reader<Clause> = mapped(condition, (found, at) => ({
  kind: 'state',
  condition: found,
  at,
}));

/** Where an event could stand too, a state is the less likely reading. */
export const unlikelyState: Reader<Clause> = costing(1.5, stateClause);
