import { PLAYER } from '../../charts/model/model.ts';
import { and, constant, equal, MOVER, type Term } from '../../charts/model/query.ts';
import { substitution } from '../../charts/model/unfold.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import {
  form,
  oneOf,
  optional,
  repeated,
  rule,
  wordings,
  type Reader,
} from '../../grammar/parse/readings.ts';
import type { Phrase } from '../../grammar/parse/syntax.ts';
import { core } from '../../grammar/parse/things.ts';
import { knownNoun, number } from '../../grammar/parse/words.ts';
import { spanOf, type Range } from '../../grammar/text/sentences.ts';
import { tally } from '../history/tallies.ts';
import { CAPTURE_VERB } from './captures.ts';
import { bindWho } from './circumstances.ts';
import { who } from './clauses.ts';
import { bindPlace, generic, isPieces } from './deed.ts';
import { pieces, places } from './deed-syntax.ts';
import type { Draft, Law } from './draft.ts';
import { ownerOf, sum } from './formulas.ts';

/** Sentences that change how a game is scored. They rewrite its own definition of a player's score. */

function rescoring(at: Range, change: (scope: Scope, score: Term) => Term): Law {
  const enact = (draft: Draft): void => {
    const found = draft.moves.context.signatures.get('score')?.find(({ slots }) => slots[0] === PLAYER);
    if (!found)
      throw draft.scope().refusal(at, 'changes a score, and no sentence says "A player\'s score is …".');
    const first = draft.scope();
    const holder = first.variable('the player', PLAYER);
    found.definition.cases = found.definition.cases.map(
      ({ name, parameters, where, value = constant(0) }) => {
        const renaming = substitution([[parameters[1], holder]]);
        draft.overridden.push(name);
        return {
          name: draft.name,
          parameters: [MOVER, holder],
          where: renaming.formula(where),
          value: change(draft.scope(holder).after(first), renaming.term(value)),
          span: spanOf(draft.sentence),
        };
      },
    );
  };
  return { phase: 'rule', enact };
}

/** How many of the player's pieces fit, or stand in such a place. */
function held(scope: Scope, phrase: Phrase): Term {
  const variable = scope.variable('the Square', scope.builder.squares().name);
  const fits = scope.test((box) => bindPlace(scope, variable, generic(phrase), box));
  return { kind: 'count', variable, where: and(equal(ownerOf(scope, variable), scope.player()), fits) };
}

function plus(score: Term, each: number, count: Term): Term {
  return sum(score, 'plus', each === 1 ? count : sum(constant(each), 'times', count));
}

const IN_THE_END = wordings({
  'at the end [of] [the] [game]': 0,
  '[added] in|at|to|toward|towards|for the|your|their [final] score|count|tally|total|scoring': 0,
  'when the discs|stones|pieces|points are counted': 0,
  'when scoring|counting': 0,
});
const inTheEnd = optional(repeated(IN_THE_END));
const first = optional(form`${IN_THE_END} [,]`(() => 0));
const points = form`${number} ${optional(wordings({ extra: true }))} ${oneOf(
  wordings({ 'point|points': true }),
  form`${knownNoun}`(([{ sort }]) => (sort === 'kind' || sort === 'piece' ? false : undefined)),
)}`(([count, isExtra = false, arePoints]) => ({ count, isExtra, arePoints }));
const WORTH = wordings({ 'count~ [as|for]': 0, 'is|are worth': 0, 'is|are counted as': 0, 'score~': 0 });
const worth = oneOf(
  form`${WORTH} ${points}`(([, { count, isExtra }]) => count - (isExtra ? 0 : 1)),
  form`${WORTH} ${number}`(([, count]) => count - 1),
  form`count~|score~ ${wordings({ 'double|twice': 1, triple: 2 })}`(([more]) => more),
  wordings({ 'do|does not count|score': -1 }),
);

export const scoring: Reader<Law> = rule(() => [
  form`${first} ${who} ${inTheEnd} ${wordings({ 'get~|receive~|score~': 1, 'lose~': -1 })} [a] ${points} [to] [their] [total|score] ${inTheEnd}`(
    ([before, subject, between, sign, { count, arePoints }, after], at) => {
      const isSaid = [before, between, after].some((each) => each !== undefined);
      const isOfScore = subject.tests.length > 0 ? isSaid : subject.name && (arePoints || isSaid);
      if (!isOfScore || subject.event) return undefined;
      return rescoring(at, (scope, score) => {
        const variable = scope.variable('the player', PLAYER);
        const where = and(
          equal(variable, scope.player()),
          scope.test((box) => bindWho(scope, subject, scope.player(), box)),
        );
        return plus(score, sign * count, { kind: 'count', variable, where });
      });
    },
  ),
  form`${first} ${oneOf(pieces, places)} ${worth} ${inTheEnd}`(([before, which, more, after], at) =>
    more < 0 && (before ?? after) === undefined
      ? undefined
      : rescoring(at, (scope, score) => plus(score, more, held(scope, which))),
  ),
  form`${first} only ${pieces} ${wordings({ 'count|score': 0, 'are counted|scored': 0 })} ${inTheEnd}`(
    ([, which], at) => rescoring(at, (scope) => held(scope, which)),
  ),
  form`${first} each|every ${core} [that] you capture|take ${wordings({ 'is worth': 0, 'adds|scores|gives [you]': 0 })} ${points} ${inTheEnd}`(
    ([, object, , { count }], at) => {
      const deed = { acts: [{ verb: CAPTURE_VERB, object, at }], adjuncts: [], at };
      return isPieces(object)
        ? rescoring(at, (scope, score) =>
            plus(score, count, tally(scope, deed, { of: 'player', term: scope.player() })),
          )
        : undefined;
    },
  ),
]);
