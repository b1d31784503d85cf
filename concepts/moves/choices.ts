import { form, oneOf, optional, rule, wordings, type Reader } from '../../grammar/parse/readings.ts';

/** The words for having a choice, and for having none. They lean on the move that the sentence is about. */

const SOMEONE = wordings({ 'you|they|he|it': 0, 'the|that|a player': 0 });
const OPEN = 'empty|free|open|available|legal|possible|playable|remaining|left';
const WAYS =
  'move|moves|choice|option|options|alternative|placement|capture|one|square|squares|cell|cells|column|columns|point|points|place|spot';
const open = wordings({ [`[still] ${OPEN} [to] [play|you|them]`]: 0 });
const way = wordings({ [`[${OPEN}] ${WAYS}`]: 0 });
const isOpen = form`is|are|remains|remain ${open}`(() => 0);

/** "If possible", "if you legally can", "if one is available". */
export const canDoSo: Reader<unknown> = rule<unknown>(() => [
  wordings({ '[legally] possible|able|available|legal': 0 }),
  form`${SOMEONE} ${wordings({
    '[legally] can [legally]': 0,
    '[legally] can [legally] do so|it': 0,
    'is|are [legally] able|possible': 0,
    'has|have the chance|option|opportunity': 0,
    'has|have [a] [legal] one': 0,
    'has|have such a move': 0,
  })}`(() => 0),
  form`${oneOf<unknown>(
    wordings({ 'it|one': 0, 'a legal one': 0, 'the|that capture|move': 0, 'doing so': 0 }),
    form`such a ${way}`(() => 0),
    form`any such ${way}`(() => 0),
  )} ${isOpen}`(() => 0),
  wordings({
    'it has a legal move': 0,
    'there is [a] [legal] one': 0,
    'any [legal] move does so': 0,
    'such a move exists': 0,
  }),
]);

const noOther = form`no other|such ${way} ${optional(open)}`(() => 0);
const nothingElse = oneOf<unknown>(
  noOther,
  wordings({ 'nowhere|nothing else [to] [go|play|move]': 0, 'no choice|alternative': 0 }),
);

/** "If there is no other move", "unless it is the only one left". */
export const hasNoChoice: Reader<unknown> = rule<unknown>(() => [
  form`there is|are ${nothingElse}`(() => 0),
  form`${optional(SOMEONE)} ${wordings({ 'has|have': 0, '[is|are] left with': 0 })} ${nothingElse}`(() => 0),
  form`${oneOf<unknown>(
    form`no other|such ${way}`(() => 0),
    wordings({ 'nothing else': 0 }),
  )} ${isOpen}`(() => 0),
  form`it|that|this is the|your|their only|last ${way} ${optional(open)}`(() => 0),
  form`that|this leaves you|them [with] ${wordings({ nothing: 0, 'no [legal] move|moves': 0 })}`(() => 0),
  wordings({
    'all [of] [the] other|those|such columns are [all] full': 0,
    '[all] [of] those [columns] are [all] full': 0,
    'that column is full': 0,
    'every other column is full': 0,
    'that is impossible': 0,
    'that is not possible': 0,
  }),
]);
