import { PIECE_KIND, PIECE_OWNER } from '../../charts/model/model.ts';
import { and, constant, equal, or, property, type Term } from '../../charts/model/query.ts';
import { bindObject } from '../../grammar/bind/phrases.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { thing } from '../../grammar/parse/conditions.ts';
import { form, Input, listOf, rule, wordings, type Reader } from '../../grammar/parse/readings.ts';
import type { Phrase } from '../../grammar/parse/syntax.ts';
import { knownNoun, number } from '../../grammar/parse/words.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { inRegister, measured, relation, wording } from '../wording.ts';

/** What pieces are worth, by a scale that the same sentence gives. */

const kind = form`[a|an|each] ${knownNoun}`(([{ name, sort }]) => (sort === 'kind' ? name : undefined));
const rate = form`${listOf(kind, wordings({ 'and|or': 0 }))} [as] ${number} [point|points] [each]`(
  ([kinds, worth]) => kinds.map((name): [string, number] => [name, worth]),
);

/** "Counting pawns as one, and knights and bishops as three". Only a sentence that speaks of worth has it. */
export const values: Reader<[string, number][]> = rule(() => [
  (input, at) =>
    input.tokens.some(({ word }) => /^(?:material|worth)$/.test(word))
      ? form`counting ${listOf(rate, wordings({ ',': 0, '[,] and': 0 }))}`(([all]) => all.flat())(input, at)
      : [],
]);

function scaleOf(scope: Scope, at: Range): [string, number][] {
  const input = new Input(scope.sentence, scope.builder.vocabulary, { isQuick: true, isClosed: true });
  const [longest] = input.tokens
    .flatMap((_, start) => values(input, start))
    .toSorted((one, other) => other.end - one.end);
  if (!longest)
    throw scope.refusal(at, 'needs the values of the pieces. Add ", counting … as 1, … as 3 and … as 5".');
  return longest.value;
}

/** What the player's pieces are worth together. */
export function material(at: Range): Phrase {
  return measured(at, [], (scope) =>
    scaleOf(scope, at)
      .map(([name, worth]): Term => {
        const variable = scope.variable('the piece', scope.builder.squares().name, undefined, true);
        const where = and(
          equal(property(variable, PIECE_KIND), constant(name)),
          equal(property(variable, PIECE_OWNER), scope.player()),
        );
        return {
          kind: 'arithmetic',
          operator: 'times',
          left: constant(worth),
          right: { kind: 'count', variable, where },
        };
      })
      .reduce((left, right) => ({ kind: 'arithmetic', operator: 'plus', left, right })),
  );
}

export const WORTH_WORDINGS = [
  wording(
    'modifier',
    'worth',
    'By values that the sentence gives: `worth less than itself`, `more material, counting pawns as 1 and …`.',
    inRegister(
      form`[that] [is] worth ${wordings({ less: -1, more: 1 })} than ${thing}`(([sign, phrase], at) =>
        relation(at, phrase, (scope, { term }, box) => {
          const scale = scaleOf(scope, at);
          const isItself = phrase.kind === 'pronoun' && scope.moved;
          const other = isItself || bindObject(scope, phrase, scope.builder.squares().name, box);
          const is = (piece: Term, name: string) => equal(property(piece, PIECE_KIND), constant(name));
          const pairs = scale.map(([name, worth]) =>
            and(
              is(term, name),
              or(...scale.flatMap(([each, its]) => (Math.sign(worth - its) === sign ? is(other, each) : []))),
            ),
          );
          box.conditions.push(or(...pairs));
        }),
      ),
    ),
  ),
];
