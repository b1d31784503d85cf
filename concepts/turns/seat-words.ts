import { PLAYER } from '../../charts/model/model.ts';
import {
  and,
  constant,
  equal,
  exists,
  not,
  opponentOf,
  type Term,
  property,
} from '../../charts/model/query.ts';
import type { Box } from '../../grammar/bind/box.ts';
import { bindObject, matches } from '../../grammar/bind/phrases.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { modifier, phrases } from '../../grammar/parse/conditions.ts';
import { form, optional, wordings } from '../../grammar/parse/readings.ts';
import type { Described, Phrase } from '../../grammar/parse/syntax.ts';
import { chain, describing, whose } from '../../grammar/parse/things.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { inGames, measured, wording } from '../wording.ts';
import { GAME } from '../../charts/model/values.ts';

/** Where players sit. Play goes to the left, in the order in which they are declared. */

type Side = 'left' | 'right' | 'across';

function seats(from: Term, to: Term): Term {
  return { kind: 'measure', measure: 'seats', args: [from, to] };
}

function playerOr(scope: Scope, phrase: Phrase | undefined, box?: Box): Term {
  return phrase ? bindObject(scope, phrase, PLAYER, box) : scope.player();
}

function seated(side: Side, beside: Phrase | undefined, at: Range): Phrase {
  return measured(at, beside, (scope, box) => {
    const from = playerOr(scope, beside, box);
    const { length } = scope.builder.model.players;
    if (side === 'left') return opponentOf(from);
    if (side === 'across' && length % 2 === 1)
      throw scope.refusal(at, `is nobody, with ${length} players.`, 'mismatch');
    const variable = scope.variable('the player', PLAYER);
    const where = equal(seats(from, variable), constant(side === 'right' ? length - 1 || 1 : length / 2));
    return { kind: 'first', variable, where };
  });
}

/** The search goes once round the table, and ends with the player that it starts from. */
function nextSuch(such: Described, after: Phrase | undefined, at: Range): Phrase {
  return measured(at, [such, after], (scope, box) => {
    const from = playerOr(scope, after, box);
    const [next, other] = [matches(scope, such), matches(scope, such)];
    const isNearer = and(other.where, {
      kind: 'compare',
      comparison: '<',
      left: seats(from, other.variable),
      right: seats(from, next.variable),
    });
    const where = and(next.where, not(exists([other.variable], isNearer)));
    return { kind: 'first', variable: next.variable, where };
  });
}

function playerCount({ builder }: Scope): Term {
  const setting = builder.propertyOf(GAME, 'players');
  return setting?.setting ? property(constant(GAME), setting.id) : constant(builder.model.players.length);
}

const side = wordings<Side>({ left: 'left', right: 'right' });

export const SEAT_WORDINGS = [
  wording(
    'thing',
    'on their left|across from|the next player who',
    'Play goes to the left: `the player on their right`, `the player across from P`, `the next player who has a Card`.',
    inGames(() => [
      form`the player on|to ${whose} ${side}`(([player, found], at) => seated(found, player, at), -2),
      form`the player on|to the ${side} ${optional(form`of ${chain}`(([player]) => player))}`(
        ([found, player], at) => seated(found, player, at),
        -2,
      ),
      form`the player ${wordings({ 'across from': 0, opposite: 0 })} ${chain}`(
        ([, player], at) => seated('across', player, at),
        -2,
      ),
      form`the next player ${optional(form`after ${chain}`(([player]) => player))} ${modifier}`(
        ([after, test], at) =>
          nextSuch(
            { ...describing('any', { name: PLAYER, sort: 'class' }, at), modifiers: [test] },
            after,
            at,
          ),
        -1,
      ),
    ]),
  ),
  wording(
    'value',
    'seats',
    '`The number of seats from P to Q` is how many turns it takes.',
    inGames(() => [
      form`the number of players`((_, at) => measured(at, [], playerCount), -1),
      form`the number of seats from ${phrases.atom} to ${phrases.atom}`(
        (ends, at) =>
          measured(at, ends, (scope, box) =>
            seats(playerOr(scope, ends[0], box), playerOr(scope, ends[1], box)),
          ),
        -1,
      ),
    ]),
  ),
];
