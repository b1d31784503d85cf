import { PLAYER } from '../../charts/model/model.ts';
import { opponentOf, PASS_TURN } from '../../charts/model/query.ts';
import { needPlayers, present, roleOf } from '../../grammar/bind/arguments.ts';
import { bindObject } from '../../grammar/bind/phrases.ts';
import { given } from '../../grammar/parse/actions.ts';
import { gameEvent, mood } from '../../grammar/parse/clauses.ts';
import { actions, phrases } from '../../grammar/parse/conditions.ts';
import { form, optional } from '../../grammar/parse/readings.ts';
import type { Action, Condition, OwnVerb, Phrase } from '../../grammar/parse/syntax.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { glossed, wording, type ConceptWords } from '../wording.ts';

const { value } = phrases;

const PASSING: OwnVerb = {
  bind(scope, { action, at }, box) {
    needPlayers(scope, at);
    const to = roleOf(action, 'to');
    return { verb: PASS_TURN, args: present({ to: to && bindObject(scope, to, PLAYER, box) }) };
  },
};

function passing(to: Phrase | undefined, at: Range, where?: Condition): Action {
  return { verb: PASS_TURN, args: given('to', to), own: PASSING, where, at };
}

export const words: ConceptWords<never, 'opponent', typeof PASS_TURN> = {
  title: 'Turns',
  needs: 'players',
  wordings: [
    {
      says: 'opponent',
      means: 'The player who comes after "the player".',
      role: 'class',
      part: (scope, owner) => (scope.typeOf(owner) === PLAYER ? opponentOf(owner) : undefined),
    },
    ...glossed('class', { mover: 'Whoever is moving, even where "the player" is another.' }),
    wording(
      'happening',
      'turn passes',
      'Ends the move. With `to …`, it says who is next, as does `… gets another turn`.',
      form`the turn ${mood} pass~ ${optional(form`to ${value}`(([to]) => to))} ${actions.test}`(
        ([how, to, where], at) => gameEvent(how, passing(to, at, where)),
        -1,
      ),
      form`${value} get~|take~ another turn`(
        ([to], at) => gameEvent({ modality: 'plain' }, passing(to, at)),
        -1,
      ),
    ),
    wording(
      'statement',
      'whose turn',
      "`It is White's turn` tests whose turn it is.",
      form`it is ${value} 's turn`(
        ([player], at) => ({
          kind: 'statement',
          subject: { kind: 'name', words: ['turn'], article: true, at },
          predicate: { kind: 'is', phrase: player, at },
          at,
        }),
        -0.5,
      ),
    ),
    ...glossed('defined', {
      'legal move': 'A move that is offered, and that no rule forbids or refuses.',
      'as seen by': 'Says whose forward, or which "the player", is meant.',
    }),
    ...glossed('keyword', { 'in or out of turn': 'The move is offered whoever is to move.' }),
  ],
  relations: {},
  measures: { opponent: (say, [player]) => say.part(player, 'opponent') },
  verbs: { [PASS_TURN]: (say) => say.active('passes', 'the turn') },
};
