import { PLAYER } from '../../charts/model/model.ts';
import { opponentOf, PASS_TURN } from '../../charts/model/query.ts';
import { needPlayers, present, roleOf } from '../../grammar/bind/arguments.ts';
import { bindObject } from '../../grammar/bind/phrases.ts';
import { given } from '../../grammar/parse/actions.ts';
import { gameEvent, mood } from '../../grammar/parse/clauses.ts';
import { actions, phrases } from '../../grammar/parse/conditions.ts';
import { form, optional, wordings } from '../../grammar/parse/readings.ts';
import type { Action, Condition, Happening, OwnVerb, Phrase } from '../../grammar/parse/syntax.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { glossed, wording, type ConceptWords, inGames } from '../wording.ts';
import { SEAT_WORDINGS } from './seat-words.ts';

const { value } = phrases;

const STRETCH = wordings({ round: 'round', deal: 'deal', phase: 'phase' });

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

export const words: ConceptWords<never, 'opponent' | 'seats', typeof PASS_TURN> = {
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
    ...SEAT_WORDINGS,
    wording(
      'happening',
      'a new round starts',
      '`A round starts` and `the round ends` are events for rules to send and hear. So are those of a deal or a phase.',
      inGames(() => [
        form`a|another [new] ${STRETCH} ${mood} ${wordings({ 'start~|begin~': 'starts', 'end~': 'ends' })}`(
          ([name, how, verb], at): Happening => ({
            kind: 'happening',
            subject: { kind: 'name', words: [name], article: true, at },
            ...how,
            action: { verb, args: [], at },
            at,
          }),
          -2,
        ),
      ]),
    ),
    ...glossed('defined', {
      'legal move': 'A move that is offered, and that no rule forbids or refuses.',
      'as seen by': 'Says whose forward, or which "the player", is meant.',
    }),
    ...glossed('keyword', { 'in or out of turn': 'The move is offered whoever is to move.' }),
  ],
  relations: {},
  measures: {
    opponent: (say, [player]) => say.part(player, 'opponent'),
    seats: (say, [from, to]) => `the number of seats from ${say.term(from)} to ${say.term(to)}`,
  },
  verbs: { [PASS_TURN]: (say) => say.active('passes', 'the turn') },
};
