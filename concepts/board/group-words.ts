import {
  and,
  equal,
  exists,
  or,
  type Comparison,
  type Formula,
  type Term,
  type Variable,
} from '../../charts/model/query.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { form, oneOf, optional, wordings } from '../../grammar/parse/readings.ts';
import { amountWords } from '../../grammar/parse/things.ts';
import { knownNoun, number } from '../../grammar/parse/words.ts';
import type { Verb } from '../moves/deed.ts';
import { compare, isNothing, ownerOf } from '../moves/formulas.ts';
import { wording } from '../wording.ts';
import { coordinate } from './zone-words.ts';

/** What a move makes of the group that its piece is then in. */

/** A test of each member is given that member. */
type Members = (test: (member: Variable) => Formula) => { variable: Variable; where: Formula };

function ofGroup(says: (scope: Scope, members: Members) => Formula): Verb {
  return {
    name: 'group',
    takes: [],
    bind({ scope, to, player, after }) {
      if (!to) return void after.push(or());
      const members: Members = (test) => {
        const [variable, member] = [0, 1].map(() =>
          scope.variable('the piece', scope.builder.squares().name),
        );
        const where = equal(ownerOf(scope, member), player);
        const joined: Formula = {
          kind: 'connected',
          from: to,
          to: variable,
          direction: 'orthogonally',
          member,
          where,
        };
        return { variable, where: and(joined, test(variable)) };
      };
      after.push(says(scope, members));
    },
  };
}

function some({ variable, where }: ReturnType<Members>): Formula {
  return exists([variable], where);
}

function liberties(scope: Scope, members: Members): Term {
  const variable = scope.variable('the Square', scope.builder.squares().name);
  const touches = (from: Term): Formula => ({
    kind: 'path',
    from,
    to: variable,
    path: { kind: 'steps', direction: 'orthogonally', steps: 1 },
  });
  return { kind: 'count', variable, where: and(isNothing(ownerOf(scope, variable)), some(members(touches))) };
}

function joining(axes: readonly ('row' | 'column')[]): Verb {
  return ofGroup((scope, members) => {
    const { rows, columns } = scope.builder.board(scope.span([0, 1]));
    const reaches = (axis: 'row' | 'column', line: number): Formula =>
      some(members((member) => compare(coordinate(axis, member), '=', line)));
    return or(...axes.map((axis) => and(reaches(axis, 1), reaches(axis, axis === 'row' ? rows : columns))));
  });
}

const bound = (plain: Comparison) =>
  oneOf(
    form`${optional(amountWords)} [just|only] ${number}`(([comparison = plain, size]) => ({
      comparison,
      size,
    })),
    form`${number} or more`(([size]) => ({ comparison: '>=' as const, size })),
    form`[just|only] a single`(() => ({ comparison: plain, size: 1 })),
  );
const GROUP = wordings({
  '[single] [orthogonally|solidly] [connected|unbroken|continuous] group|chain|string': 0,
});
const members = form`[your|their] [own] [connected] ${knownNoun}`(() => 0);
const ownGroup = oneOf<unknown>(
  form`your|their|its [own] ${GROUP}`(() => 0),
  form`the ${GROUP} ${wordings({ 'containing|of the new|placed|played stone|piece': 0, 'you play~ into': 0, 'it joins': 0 })}`(
    () => 0,
  ),
);

export const GROUP_WORDINGS = [
  wording(
    'deed',
    'group|liberty|join',
    'Of the orthogonally connected group that the piece is then in: `make a group of more than seven stones`, `leave your group with exactly one liberty`, `join the top and bottom edges`.',
    form`make~|form~|create~|build~|has|have|give~ [you|them] a ${GROUP} of ${bound('>=')} ${members}`(
      ([, { comparison, size }]) =>
        ofGroup((_, each) => compare({ kind: 'count', ...each(() => and()) }, comparison, size)),
    ),
    form`leave~|put~ ${ownGroup} with ${bound('=')} liberty|liberties`(([, { comparison, size }]) =>
      ofGroup((scope, each) => compare(liberties(scope, each), comparison, size)),
    ),
    form`join~|connect~|link~ ${wordings({
      'the top and [the] bottom [edges|sides|rows]': ['row'],
      'the top [edge] to the bottom [edge]': ['row'],
      'the left and [the] right [edges|sides]': ['column'],
      'the left [edge] to the right [edge]': ['column'],
      '[any] two opposite edges|sides': ['row', 'column'],
    })} ${optional(wordings({ 'of the board': 0 }))} ${optional(form`with a|an|one ${GROUP} ${optional(form`of ${members}`(() => 0))}`(() => 0))}`(
      ([axes]) => joining(axes),
    ),
  ),
];
