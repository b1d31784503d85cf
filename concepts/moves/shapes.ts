import type { Direction } from '../../charts/model/board.ts';
import type { Chart } from '../../charts/model/chart.ts';
import {
  constant,
  property,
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
import { inRegister, relation, wording } from '../wording.ts';
import { bindPlace, type Line, type Shaped, type Verb } from './deed.ts';
import { places } from './deed-syntax.ts';
import { isNothing, ownerOf, rivalOf } from './formulas.ts';
import { PIECE_KIND, PIECE_OWNER } from '../../charts/model/model.ts';
import { sentBy } from './move-verbs.ts';
import { ability, GameMoves } from './game-moves.ts';

/** Lines and blocks of one player's pieces: "four in a row". */

export const LINE_WAYS: Direction[] = ['sideways', 'vertically', 'diagonally'];

const way = wordings<Direction[]>({
  'horizontal|horizontally|across': ['sideways'],
  'vertical|vertically': ['vertically'],
  'diagonal|diagonally': ['diagonally'],
  'orthogonal|orthogonally': ['sideways', 'vertically'],
  'in|on|along [a|any] diagonal|diagonals': ['diagonally'],
  'in|along|down a|any|one column': ['vertically'],
  'in any direction': LINE_WAYS,
});

export const lineWays: Reader<Direction[]> = rule(() => [
  extended(way, (sofar) =>
    form`${wordings({ ',': 0, '[,] or|and': 0 })} ${way}`(([, more]) => [...sofar, ...more]),
  ),
]);

/** Which kind, if it says. */
type Members = Pick<Line, 'kind'>;
const pieceNoun = mapped(knownNoun, ({ name, sort, adjective }): Members | undefined =>
  sort === 'kind' ? { kind: name } : sort === 'piece' || adjective === 'occupied' ? {} : undefined,
);
const OWN = wordings<Members>({ '[of|in] your|their|its|one|the [own|same] colour': {} });
const members = optional(
  oneOf<Members>(
    form`${pieceNoun} ${optional(OWN)}`(([found]) => found),
    form`of your|their|his|her [own] ${pieceNoun}`(([found]) => found),
    form`friendly|own ${pieceNoun}`(([found]) => found),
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

const PLURALS = wordings({ threes: 3, fours: 4, fives: 5 });
const stripes = wordings<Direction[]>({
  'row|rank': ['sideways'],
  'column|file': ['vertically'],
  'row|rank or column|file': ['sideways', 'vertically'],
});

const line: Reader<Line> = rule(() => [
  form`[a|an] ${optional(lineWays)} ${oneOf(
    form`${length} ${members} ${IN_A_ROW}`(([found, of]) => ({ ...found, ...of })),
    hyphened,
    form`[unbroken|straight|continuous] line|lines|row|run of ${length} ${members}`(([found, of]) => ({
      ...found,
      ...of,
    })),
  )} ${trailingWays}`(([before, found, after]) =>
    before && after ? undefined : { ...found, ways: before ?? after },
  ),
  form`${length} ${members} in a|an ${lineWays} row|line`(([found, of, ways]) => ({ ...found, ...of, ways })),
  form`${length} ${members} in|down|along|on a ${wordings<Direction>({ column: 'vertically', diagonal: 'diagonally' })}`(
    ([found, of, way]) => ({ ...found, ...of, ways: [way] }),
  ),
  form`[a] ${lineWays} ${oneOf(number, PLURALS)}`(([ways, count]) => ({ length: count, ways })),
  form`a|any ${optional(lineWays)} [winning] line`(([ways]) => ({ length: 0, ways }), 0.5),
  form`a|any diagonal`(() => ({ length: 0, ways: ['diagonally'] })),
  form`${wordings({ 'an entire': 0, 'every square|cell|point of|in a|any [one]': 0, 'all [the] [eight] squares|cells|points of|in a|any [one]': 0 })} ${stripes}`(
    ([, ways]) => ({ length: Infinity, ways }),
  ),
]);

const crossing = wordings({ '[that|which] [pass~|go~|run~] through': 0, '[that|which] use~|include~': 0 });
const lying = wordings({ '[lying] in|on|along|across': 0, 'that|which lies|is in|on|along': 0 });

/** "… through the centre", "… in the bottom row". */
export function placed(lines: Reader<Line>): Reader<Line> {
  return oneOf(
    lines,
    form`${lines} ${crossing} ${places}`(([found, , through]) => ({ ...found, through })),
    form`${lines} ${lying} ${places}`(([found, , within]) => ({ ...found, within }), 0.1),
  );
}

export const shape: Reader<Shaped> = rule(() => [
  placed(line),
  form`${number} ${members} in|forming ${twoByTwo}`(([count, of]) =>
    count === 4 ? { block: true, ...of } : undefined,
  ),
  form`${optional(wordings({ 'all [four] squares|cells|points of|in': 0 }))} ${twoByTwo} ${optional(
    form`[of|with] [four] ${oneOf<Members>(
      form`[your|their] [own] ${pieceNoun} ${optional(OWN)}`(([found]) => found),
      OWN,
    )}`(([found]) => found),
  )}`(([, , of]) => ({ block: true, ...of })),
]);

function isMember(scope: Scope, square: Term, player: Term, { kind }: Members): Formula {
  const isOfKind =
    kind && scope.builder.model.pieces.length > 1
      ? [equal(property(square, PIECE_KIND), constant(kind))]
      : [];
  return and(equal(ownerOf(scope, square), player), ...isOfKind);
}

function runs(
  scope: Scope,
  square: Term,
  player: Term,
  count: number,
  ways: (Direction | undefined)[],
  { within, ...of }: Members & Pick<Line, 'within'>,
): Formula[] {
  const { columns, rows } = scope.builder.board(scope.span([0, 1]));
  return ways.map((direction) => {
    const member = scope.variable('the Square', scope.builder.squares().name);
    const isInside = scope.test((box) => within && bindPlace(scope, member, within, box));
    const where = and(isMember(scope, member, player, of), isInside);
    return {
      kind: 'run',
      square,
      length: {
        kind: 'constant',
        value: count < Infinity ? count : direction === 'vertically' ? rows : columns,
      },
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
  if ('length' in found && found.through) {
    const { through, ...rest } = found;
    return scope.test((box) => {
      const other = scope.variable('the Square', scope.builder.squares().name);
      box.variables.push(other);
      bindPlace(scope, other, through, box);
      box.conditions.push(isInShape(scope, rest, square, player), isInShape(scope, rest, other, player));
    });
  }
  if ('length' in found) {
    const length = found.length || winningLength(scope);
    const ways =
      found.ways && LINE_WAYS.some((each) => !found.ways?.includes(each))
        ? [...new Set(found.ways)]
        : undefined;
    if (!found.isExact) return or(...runs(scope, square, player, length, ways ?? [undefined], found));
    const longer = runs(scope, square, player, found.length + 1, ways ?? LINE_WAYS, { kind: found.kind });
    return or(
      ...runs(scope, square, player, found.length, ways ?? LINE_WAYS, found).map((each, index) =>
        and(each, not(longer[index])),
      ),
    );
  }
  const [beside, above, across] = [0, 1, 2].map((): Variable =>
    scope.variable('the Square', scope.builder.squares().name),
  );
  const step = (from: Term, direction: Direction, to: Term): Formula[] => [
    { kind: 'path', from, to, path: { kind: 'steps', direction, steps: 1 } },
    isMember(scope, to, player, found),
  ];
  const tests = [
    step(square, 'sideways', beside),
    step(square, 'vertically', above),
    step(beside, 'vertically', across),
    step(above, 'sideways', across),
  ];
  return and(isMember(scope, square, player, found), exists([beside, above, across], and(...tests.flat())));
}

/** That the player has such a shape anywhere. */
export function hasShape(scope: Scope, found: Shaped, player: Term): Formula {
  const square = scope.variable('the Square', scope.builder.squares().name);
  return exists(
    [square],
    and(not(isNothing(ownerOf(scope, square))), isInShape(scope, found, square, player)),
  );
}

/** Where pieces change sides, a move can complete a shape that its own piece is not in. */
function flips(scope: Scope): boolean {
  return GameMoves.of(scope)
    .charts.flatMap(sentBy)
    .some((message) => message.property === PIECE_OWNER);
}

export function forming(found: Shaped): Verb {
  return {
    name: 'form',
    takes: [],
    shape: found,
    bind: (doing) =>
      doing.to
        ? void doing.after.push(
            flips(doing.scope)
              ? hasShape(doing.scope, found, doing.player)
              : isInShape(doing.scope, found, doing.to, doing.player),
          )
        : doing.require(false),
  };
}

/** With one more piece on a Square, the player would have a winning line. */
function wouldWin(scope: Scope, square: Term, player: Term): Formula {
  const member = scope.variable('the Square', scope.builder.squares().name);
  const where = or(equal(member, square), equal(ownerOf(scope, member), player));
  return { kind: 'run', square, length: { kind: 'constant', value: winningLength(scope) }, member, where };
}

const BLOCK: Verb = {
  name: 'block',
  takes: [],
  bind: (doing) =>
    doing.require(doing.to && !doing.from && wouldWin(doing.scope, doing.to, rivalOf(doing.player))),
};
const aWin = oneOf<unknown>(
  wordings({ win: 0 }),
  form`complete|make|get ${shape}`(([found]) =>
    'length' in found && !(found.ways ?? found.through ?? found) ? 0 : undefined,
  ),
  form`connect ${number}`(() => 0),
);

export const SHAPE_WORDINGS = [
  wording(
    'deed',
    'block',
    'A move to where the opponent would complete a winning line.',
    form`block~ ${optional(wordings({ 'it|them': 0, 'one|a|any such line|win|threat': 0, 'such a line|win|threat': 0, 'that|the line|win|threat': 0 }))}`(
      () => BLOCK,
    ),
    form`play~|drop~ [in|into|on] a column|square|cell|spot ${wordings({ 'that blocks [such] a|the|that win|line|threat': 0, 'that blocks it': 0, 'where they would win': 0, 'where they would do it|so': 0 })}`(
      () => BLOCK,
      -1,
    ),
  ),
  wording(
    'verbal',
    'threatens to win',
    'With their next move, the player could complete a winning line.',
    inRegister(
      form`${wordings({ 'threaten~ to': 0, 'is|are threatening to': 0, could: 0 })} ${aWin} ${optional(wordings({ 'on|with their|your next move|turn|disc|drop|mark': 0, 'next move|turn': 0 }))}`(
        (_, at) =>
          relation(at, [], (scope, { term }, box) =>
            box.conditions.push(
              ability(scope, term, (doing) => doing.require(doing.to && wouldWin(scope, doing.to, term))),
            ),
          ),
        -0.5,
      ),
    ),
  ),
  wording(
    'deed',
    'in a row',
    'A move that completes a shape of your own pieces: `get four in a row`, `make a diagonal line of three`, `form a two-by-two square`.',
    form`get~|make~|form~|complete~|create~|achieve~|build~|score~|place~|put~|connect~|line~|align~|fill~|mark~|occupy~|own~ [up] ${shape}`(
      ([found]) => forming(found),
      -1,
    ),
    form`stack~ ${length} ${members} ${optional(wordings({ '[directly] on top of each other': 0, 'in a|one column': 0, vertically: 0 }))}`(
      ([found]) => forming({ ...found, ways: ['vertically'] }),
      -0.5,
    ),
    form`make~|get~ ${number}`(([count]) => (count > 2 ? forming({ length: count }) : undefined), 0.5),
    form`connect~|align~|line~ [up] ${length} ${members} ${trailingWays}`(
      ([found, , ways]) => forming({ ...found, ways }),
      -0.5,
    ),
  ),
];
