import type { Direction } from '../../charts/model/board.ts';
import type { Chart } from '../../charts/model/chart.ts';
import {
  and,
  equal,
  exists,
  not,
  or,
  type Formula,
  type Term,
  type Variable,
} from '../../charts/model/query.ts';
import { elementsOf, queriesOf, visit } from '../../charts/model/walk.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import {
  extended,
  form,
  mapped,
  oneOf,
  optional,
  rule,
  token,
  wordings,
  type Reader,
} from '../../grammar/parse/readings.ts';
import { knownNoun, number } from '../../grammar/parse/words.ts';
import { wording } from '../wording.ts';
import type { Shaped, Verb } from './deed.ts';
import { isNothing, ownerOf } from './formulas.ts';
import { GameMoves } from './game-moves.ts';

/** Lines and blocks of one player's pieces: "four in a row". */

export const LINE_WAYS: Direction[] = ['sideways', 'vertically', 'diagonally'];

const way = wordings<Direction[]>({
  'horizontal|horizontally|across': ['sideways'],
  'vertical|vertically': ['vertically'],
  'diagonal|diagonally': ['diagonally'],
  'orthogonal|orthogonally': ['sideways', 'vertically'],
  'in|on|along [a|any] diagonal|diagonals': ['diagonally'],
  'in|along a|any|one column': ['vertically'],
  'in any direction': LINE_WAYS,
});

export const lineWays: Reader<Direction[]> = rule(() => [
  extended(way, (sofar) =>
    form`${wordings({ ',': 0, '[,] or|and': 0 })} ${way}`(([, more]) => [...sofar, ...more]),
  ),
]);

const pieceNoun = mapped(knownNoun, ({ sort, adjective }) =>
  sort === 'piece' || sort === 'kind' || adjective === 'occupied' ? true : undefined,
);
const OWN = wordings({ 'of your|their|one|the [own|same] colour|color': 0 });
const members = optional(
  oneOf<unknown>(
    form`${pieceNoun} ${optional(OWN)}`(() => 0),
    form`of your|their|his|her [own] ${pieceNoun}`(() => 0),
    form`friendly|own ${pieceNoun}`(() => 0),
    OWN,
  ),
);

const length = oneOf<{ length: number; isExact?: boolean }>(
  form`${number} ${optional(wordings({ 'or more': 0 }))}`(([count]) => ({ length: count })),
  form`at least ${number}`(([count]) => ({ length: count })),
  form`more than ${number}`(([count]) => ({ length: count + 1 })),
  form`exactly ${number}`(([count]) => ({ length: count, isExact: true })),
);

const IN_A_ROW = wordings({ 'in a|an|one [unbroken|straight|continuous] row|line': 0 });
const hyphened = token(({ word }) => {
  const at = ['two', 'three', 'four', 'five', 'six', 'seven'].findIndex(
    (each) => word === `${each}-in-a-row`,
  );
  return at < 0 ? undefined : { length: at + 2 };
});
const trailingWays = optional(
  oneOf(
    form`[,] [either|whether] ${lineWays} [,]`(([found]) => found),
    form`( ${lineWays} )`(([found]) => found),
  ),
);
const twoByTwo = wordings({
  'a|any [solid] two-by-two|2x2|2-by-2 square|block': 0,
  'a|any [solid] two|2 by|x two|2 square|block': 0,
  'a|any [solid] 2 - by - 2 square|block': 0,
});

export const shape: Reader<Shaped> = rule(() => [
  form`[a|an] ${optional(lineWays)} ${oneOf(
    form`${length} ${members} ${IN_A_ROW}`(([found]) => found),
    hyphened,
    form`[unbroken|straight|continuous] line|row|run of ${length} ${members}`(([found]) => found),
  )} ${trailingWays}`(([before, found, after]) =>
    before && after ? undefined : { ...found, ways: before ?? after },
  ),
  form`${length} ${members} in a|an ${lineWays} row|line`(([found, , ways]) => ({ ...found, ways })),
  form`a ${optional(lineWays)} [winning] line`(([ways]) => ({ length: 0, ways }), 0.5),
  form`${number} ${members} in ${twoByTwo}`(([count]) => (count === 4 ? { block: true } : undefined)),
  form`${optional(wordings({ 'all [four] squares|cells of|in': 0 }))} ${twoByTwo} ${optional(
    form`[of|with] [four] ${oneOf<unknown>(
      form`[your|their] [own] ${pieceNoun} ${optional(OWN)}`(() => 0),
      OWN,
    )}`(() => 0),
  )}`(() => ({ block: true })),
]);

function runs(
  scope: Scope,
  square: Term,
  player: Term,
  count: number,
  ways: (Direction | undefined)[],
): Formula[] {
  return ways.map((direction) => {
    const member = scope.variable('the Square', scope.builder.squares().name);
    const where = equal(ownerOf(scope, member), player);
    return {
      kind: 'run',
      square,
      length: { kind: 'constant', value: count },
      member,
      where,
      ...(direction && { direction }),
    };
  });
}

/** How long the line is that wins. */
export function lengthOfLine(chart: Chart): number | undefined {
  let length: number | undefined;
  for (const query of elementsOf(chart).flatMap(queriesOf))
    visit(
      query,
      (part) =>
        part.kind === 'run' && part.length.kind === 'constant' && (length ??= Number(part.length.value)),
    );
  return length;
}

function winningLength(scope: Scope): number {
  const length = GameMoves.of(scope).charts.map(lengthOfLine).find(Boolean);
  if (!length)
    throw scope.refusal(
      [0, scope.sentence.tokens.length],
      'does not say how long a line. Say "a line of four", or the like.',
    );
  return length;
}

/** That a Square is part of such a shape of the player's. */
export function isInShape(scope: Scope, found: Shaped, square: Term, player: Term): Formula {
  if ('length' in found) {
    const length = found.length || winningLength(scope);
    const ways =
      found.ways && LINE_WAYS.some((each) => !found.ways?.includes(each))
        ? [...new Set(found.ways)]
        : undefined;
    if (!found.isExact) return or(...runs(scope, square, player, length, ways ?? [undefined]));
    const longer = runs(scope, square, player, found.length + 1, ways ?? LINE_WAYS);
    return or(
      ...runs(scope, square, player, found.length, ways ?? LINE_WAYS).map((each, index) =>
        and(each, not(longer[index])),
      ),
    );
  }
  const [beside, above, across] = [0, 1, 2].map((): Variable =>
    scope.variable('the Square', scope.builder.squares().name),
  );
  const step = (from: Term, direction: Direction, to: Term): Formula[] => [
    { kind: 'path', from, to, path: { kind: 'steps', direction, steps: 1 } },
    equal(ownerOf(scope, to), player),
  ];
  const tests = [
    step(square, 'sideways', beside),
    step(square, 'vertically', above),
    step(beside, 'vertically', across),
    step(above, 'sideways', across),
  ];
  return and(equal(ownerOf(scope, square), player), exists([beside, above, across], and(...tests.flat())));
}

/** That the player has such a shape anywhere. */
export function hasShape(scope: Scope, found: Shaped, player: Term): Formula {
  const square = scope.variable('the Square', scope.builder.squares().name);
  return exists(
    [square],
    and(not(isNothing(ownerOf(scope, square))), isInShape(scope, found, square, player)),
  );
}

export function forming(found: Shaped): Verb {
  return {
    name: 'form',
    takes: [],
    shape: found,
    bind: (doing) =>
      doing.to
        ? void doing.after.push(isInShape(doing.scope, found, doing.to, doing.player))
        : doing.require(false),
  };
}

export const SHAPE_WORDINGS = [
  wording(
    'deed',
    'in a row',
    'A move that completes a shape of your own pieces: `get four in a row`, `make a diagonal line of three`, `form a two-by-two square`.',
    form`get~|make~|form~|complete~|create~|achieve~|build~|score~|place~|put~|connect~|line~|align~|fill~|mark~|occupy~ [up] ${shape}`(
      ([found]) => forming(found),
      -1,
    ),
    form`stack~ ${length} ${members} ${optional(wordings({ '[directly] on top of each other': 0, 'in a|one column': 0, vertically: 0 }))}`(
      ([found]) => forming({ ...found, ways: ['vertically'] }),
      -0.5,
    ),
    form`connect~|align~|line~ [up] ${length} ${members} ${trailingWays}`(
      ([found, , ways]) => forming({ ...found, ways }),
      -0.5,
    ),
  ),
];
