import { PIECE_KIND, PIECE_OWNER } from '../../charts/model/model.ts';
import {
  and,
  constant,
  equal,
  exists,
  not,
  or,
  property,
  type Formula,
  type Term,
} from '../../charts/model/query.ts';
import { bindAt, bindSide, regionOf } from '../../grammar/bind/places.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { isMiddle } from '../../grammar/declare/game.ts';
import { thing } from '../../grammar/parse/conditions.ts';
import {
  costing,
  form,
  listOf,
  mapped,
  oneOf,
  optional,
  rule,
  token,
  wordings,
  type Reader,
} from '../../grammar/parse/readings.ts';
import type { Described, Phrase } from '../../grammar/parse/syntax.ts';
import { anyCell, chain, core, describing } from '../../grammar/parse/things.ts';
import type { Noun } from '../../grammar/parse/vocabulary.ts';
import { append } from '../../charts/model/names.ts';
import { COST, isProgramWord, knownNoun, number, ordinal } from '../../grammar/parse/words.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import type { Wording } from '../../grammar/words.ts';
import { compare, sum } from '../moves/formulas.ts';
import { inGames, inRegister, relation, wording } from '../wording.ts';
import { isSquare } from './subjects.ts';

/** The parts of a board that players name: corners, halves, ranks and files. */

const REGIONS: Record<string, string> = {
  corner: 'corner',
  edge: 'edge',
  border: 'edge',
  centre: 'centre',
  center: 'centre',
  central: 'centre',
  middle: 'centre',
  side: 'side',
};

function inRegion(scope: Scope, square: Term, word: string, at: Range): Formula | undefined {
  const region =
    isSquare(scope, square) && regionOf(scope, { kind: 'name', words: [REGIONS[word]], article: true, at });
  return region ? { kind: 'region', square, region } : undefined;
}

/** Any cell of which a test holds. */
export function zone(at: Range, holds: (scope: Scope, square: Term) => Formula): Described {
  return {
    ...anyCell('any', at),
    modifiers: [relation(at, [], (scope, { term }, box) => box.conditions.push(holds(scope, term)))],
  };
}

export function coordinate(measure: 'row' | 'column', square: Term): Term {
  return { kind: 'measure', measure, args: [square] };
}

function onBoard<Value>(build: () => Reader<Value>[]): Reader<Value> {
  const reader = inGames(build);
  return (input, at) => (input.vocabulary.placed.size > 0 ? reader(input, at) : []);
}

const CELL: Noun = { name: 'Square', sort: 'cell' };
const cellNoun = wordings<Noun>({
  'square|squares': CELL,
  'corner|corners': { ...CELL, adjective: 'corner' },
});
const looseCellNoun = wordings<Noun>({
  'cell|cells|point|points|space|spaces|intersection|intersections|spot|spots|slot|slots|box|boxes': CELL,
  edges: { ...CELL, adjective: 'edge' },
});

/** Whose side of the board is meant. */
const whose: Reader<Phrase> = rule(() => [
  form`your|their|his [own]`((_, at): Phrase => ({ kind: 'pronoun', word: 'they', at })),
  form`its|her [own]`((_, at): Phrase => ({ kind: 'pronoun', word: 'it', at })),
  form`${chain} 's [own]`(([owner]) => owner),
  form`the enemy|opposing|far|opposite|other`((_, at): Phrase => ({ kind: 'pronoun', word: 'opponent', at })),
]);

const JOINT = wordings({ ',': 0, '[,] or|and [the]': 0 });
const someOf = <Item>(item: Reader<Item>): Reader<Item[]> => listOf(item, JOINT);

type Lines = (count: number) => number[];
const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index + 1);
const middle: Lines = (count) => upTo(count).filter((each) => isMiddle(each - 1, count));
const middleOf =
  (wanted: number): Lines =>
  (count) =>
    (count - wanted) % 2 === 0 ? upTo(wanted).map((each) => each + (count - wanted) / 2) : [];
const ends = (first: string, last: string): Reader<Lines> =>
  oneOf<Lines>(
    form(
      [first, ''],
      optional(number),
    )(
      ([wanted = 1]) =>
        () =>
          upTo(wanted),
    ),
    form(
      [last, ''],
      optional(number),
    )(
      ([wanted = 1]) =>
        (count) =>
          upTo(wanted).map((each) => count + 1 - each),
    ),
    form([`${first} or|and ${last}`])(() => (count) => [1, count]),
  );
const anyLines = oneOf<Lines>(
  form`middle|centre|center|central`(() => middle),
  form`middle|centre|center|central ${number}`(([wanted]) => middleOf(wanted)),
  form`${number} middle|centre|center|central`(([wanted]) => middleOf(wanted)),
  form`[two] outer|outermost|outside|edge|end|side`(() => (count) => [1, count]),
  mapped(someOf(ordinal), (all) => (count) => all.map((each) => (each < 0 ? count : each))),
);
const ranks = oneOf<Lines>(
  anyLines,
  ends('first|nearest', 'last|furthest|farthest|final|far'),
  form`back|home`(() => () => [1]),
);
const rows = oneOf<Lines>(anyLines, ends('bottom|lowest|bottommost', 'top|highest|topmost'));
const columns = oneOf<Lines>(anyLines, ends('leftmost|left|left-hand', 'rightmost|right|right-hand'));

/** The columns that letters name. */
function lettered(scope: Scope, letters: string[]): number[] {
  const { objects } = scope.builder.squares();
  return letters.map((letter) => objects.indexOf(`${letter}1`) + 1);
}

function among(scope: Scope, at: Range, place: Term, lines: number[], count: number): Formula {
  if (lines.length === 0 || lines.some((each) => each < 1 || each > count))
    scope.refuse(at, 'is not on this board.', 'mismatch');
  return or(...lines.map((each) => equal(place, constant(each))));
}

function stripes(
  measure: 'row' | 'column',
  lines: (count: number, scope: Scope) => number[],
  at: Range,
): Described {
  const found = zone(at, (scope, square) => {
    const count = scope.builder.board(scope.span(at))[measure === 'row' ? 'rows' : 'columns'];
    return among(scope, at, coordinate(measure, square), lines(count, scope), count);
  });
  return { ...found, isStripe: measure === 'row' };
}

function rankOf(scope: Scope, square: Term, owner?: Phrase): Term {
  return {
    kind: 'measure',
    measure: 'rank',
    args: [square, owner ? bindSide(scope, owner) : scope.viewer(square)],
  };
}

function ranksOf(owner: Phrase | undefined, lines: Lines, at: Range): Phrase {
  const found = zone(at, (scope, square) => {
    const { rows: count } = scope.builder.board(scope.span(at));
    return among(scope, at, rankOf(scope, square, owner), lines(count), count);
  });
  return { ...found, isStripe: true };
}

export function half(owner: Phrase, at: Range): Phrase {
  return zone(at, (scope, square) =>
    compare(rankOf(scope, square, owner), '<=', Math.floor(scope.builder.board(scope.span(at)).rows / 2)),
  );
}

/** The ranks on which pieces of its kind stand at the start. */
function startingRank(at: Range): Phrase {
  return zone(at, (scope, square) => {
    const { setup, players } = scope.builder.model;
    const { columns: width } = scope.builder.board(scope.span(at));
    const { objects } = scope.builder.squares();
    const first = new Set(
      setup.flatMap(({ object, property: id, value }) =>
        id === PIECE_OWNER && value === players[0] ? [object] : [],
      ),
    );
    const piece = square.kind === 'variable' && square.piece ? square : (scope.topic ?? square);
    const starts = setup.filter(({ object, property: id }) => id === PIECE_KIND && first.has(object));
    const byKey = new Map(
      starts
        .map(({ object, value }) => [value, Math.floor(objects.indexOf(object) / width) + 1] as const)
        .map((pair) => [pair.join(), pair]),
    );
    if (byKey.size === 0) scope.refuse(at, 'means nothing where no piece starts on the board.');
    const rank: Term = { kind: 'measure', measure: 'rank', args: [square, property(piece, PIECE_OWNER)] };
    return or(
      ...[...byKey.values()].map(([kind, index]) =>
        and(equal(property(piece, PIECE_KIND), constant(kind)), equal(rank, constant(index))),
      ),
    );
  });
}

/** The lines so far from the edge, which is the first. */
function ring(lines: number[], at: Range): Phrase {
  return zone(at, (scope, square) => {
    const { columns: width, rows: height } = scope.builder.board(scope.span(at));
    const isInside = (depth: number): Formula =>
      and(
        ...(
          [
            ['column', width],
            ['row', height],
          ] as const
        ).flatMap(([measure, count]) => [
          compare(coordinate(measure, square), '>=', depth),
          compare(coordinate(measure, square), '<=', count + 1 - depth),
        ]),
      );
    return or(...lines.map((depth) => and(isInside(depth), not(isInside(depth + 1)))));
  });
}

const CORNER = wordings({ 'corner [square|cell|point]': 0, 'square|cell|point': 0 });
const CORNERS = /^(?:top|upper|bottom|lower)-(?:left|right)(?:-hand)?$/;

export function isCorner(scope: Scope, square: Term, name: string, at: Range): Formula {
  const { columns: width, rows: height } = scope.builder.board(scope.span(at));
  return and(
    compare(coordinate('column', square), '=', name.includes('left') ? 1 : width),
    compare(coordinate('row', square), '=', /top|upper/.test(name) ? height : 1),
  );
}

function corner(name: string, at: Range): Phrase {
  return zone(at, (scope, square) => isCorner(scope, square, name, at));
}

function longDiagonals(at: Range): Phrase {
  return zone(at, (scope, square) => {
    const [column, row] = [coordinate('column', square), coordinate('row', square)];
    return or(
      equal(column, row),
      compare(sum(column, 'plus', row), '=', scope.builder.board(scope.span(at)).rows + 1),
    );
  });
}

/** "Kingside" is the half of the board on which the kings start. */
export const wing: Reader<Phrase> = (input, at) =>
  oneOf(
    token(({ word }) => /^(\p{L}+?)-?side$/u.exec(word)?.[1]),
    form`${token(({ word }) => word)} ['s] side`(([word]) => word),
  )(input, at).flatMap(({ end, value }) => {
    const noun = input.vocabulary.nouns.get(value);
    const lines = (count: number, { builder }: Scope): number[] => {
      const start = builder.model.setup.find((fact) => fact.value === noun?.name);
      const isLeft = builder.squares().objects.indexOf(start?.object ?? '') % count < count / 2;
      return start ? upTo(count).filter((each) => each <= count / 2 === isLeft) : [];
    };
    return noun?.sort === 'kind' ? [{ end, cost: 0, value: stripes('column', lines, [at, end]) }] : [];
  });

const letter = token(({ word }) => /^([a-z])(?:-(?:file|column)s?)?$/.exec(word)?.[1]);
const fileLetter = token(({ word }) => /^([a-z])-(?:file|column)s?$/.exec(word)?.[1]);
const ofBoard = optional(wordings({ 'of the board|grid': 0 }));
const article = wordings({ 'the|a|an|either|any': 0, 'either|one|any of the': 0 });
const centre = wordings({
  'centre|center|middle': 'centre',
  'edge|border|rim|perimeter': 'edge',
  'outer edge': 'edge',
});

const cellNouns = wordings({ 'square|squares|point|points|cell|cells|corner|corners': 0 });
const squareName = token(({ word }) => (/^[a-z]\d+$/.test(word) ? word : undefined));
const named: Reader<Phrase> = mapped(squareName, (word, at) => ({
  kind: 'name',
  words: [word],
  article: false,
  at,
}));
const squares = someOf(named);

function oneOfThese(items: Phrase[], at: Range): Described {
  return {
    ...anyCell('any', at),
    modifiers: [{ kind: 'at', phrase: { kind: 'list', conjunction: 'or', items, at }, at }],
  };
}

function standingOn(noun: Noun | undefined, phrase: Phrase, at: Range): Phrase | undefined {
  return noun?.sort === 'kind'
    ? { ...describing('any', noun, at), modifiers: [{ kind: 'at', phrase, at }] }
    : undefined;
}

/** That a piece of the same kind and owner stands on a Square at the start. Where none starts on the board, it is so. */
export function isAtHome(scope: Scope, piece: Term, square: Term): Formula {
  const bySquare = new Map<string, Formula[]>();
  for (const { object, property: id, value } of scope.builder.model.setup)
    if (id === PIECE_KIND || id === PIECE_OWNER)
      append(bySquare, object, equal(property(piece, id), constant(value)));
  return bySquare.size === 0
    ? and()
    : or(...[...bySquare].map(([name, tests]) => and(...tests, equal(square, constant(name)))));
}

function startingSquare(at: Range): Phrase {
  return zone(at, (scope, square) => {
    if (scope.builder.model.setup.length === 0)
      scope.refuse(at, 'means nothing where no piece starts on the board.');
    return isAtHome(scope, square === scope.placed ? (scope.moved ?? square) : square, square);
  });
}

const zones = (): Reader<Phrase>[] => [
  form`${whose} ${ranks} rank|ranks|row|rows`(([owner, lines], at) => ranksOf(owner, lines, at)),
  form`its|their owner 's ${ranks} rank|ranks|row|rows`(([lines], at) => ranksOf(undefined, lines, at), -0.2),
  form`${article} ${ranks} rank|ranks`(([, lines], at) => ranksOf(undefined, lines, at), 0.1),
  form`the far|opposite|other end|side ${ofBoard}`((_, at) => ranksOf(undefined, (count) => [count], at)),
  form`${article} ${rows} row|rows`(([, lines], at) => stripes('row', lines, at)),
  form`${article} ${columns} column|columns|file|files`(([, lines], at) => stripes('column', lines, at)),
  form`the ${someOf(ordinal)} line|lines ${optional(wordings({ 'from the edge': 0 }))}`(([all], at) =>
    all.every((each) => each > 0) ? ring(all, at) : undefined,
  ),
  form`the first|outer|outermost ${number} lines`(([count], at) => ring(upTo(count), at)),
  form`${wordings({ 'the|a|either|any [two] [long|main] diagonal|diagonals': 0, 'one|either of the [two] [long|main] diagonals': 0 })}`(
    (_, at) => (at[1] - at[0] > 2 ? longDiagonals(at) : undefined),
  ),
  form`the ${token(({ word }) => (CORNERS.test(word) ? word : undefined))} ${CORNER}`(([name], at) =>
    corner(name, at),
  ),
  form`the ${token(({ word }) => word)} ${token(({ word }) => word)} ${CORNER}`(([end, side], at) =>
    CORNERS.test(`${end}-${side}`) ? corner(`${end}-${side}`, at) : undefined,
  ),
  (input, start) =>
    form`[the|an|a|their|your] ${token(({ word }) => /^([a-z])-(\p{L}+)$/u.exec(word) ?? undefined)}`(
      ([[, file, name]], at) =>
        standingOn(
          input.vocabulary.nouns.get(name),
          stripes('column', (_, scope) => lettered(scope, [file]), at),
          at,
        ),
    )(input, start),
  form`the|their|your ${named} ${knownNoun}`(([name, noun], at) => standingOn(noun, name, at)),
  form`the ${squares} ${cellNouns}`(([all], at) => oneOfThese(all, at)),
  form`the ${cellNouns} ${squares}`(([, all], at) => oneOfThese(all, at), -0.1),
  form`${number} of [the] ${optional(cellNouns)} ${squares}`(([value, , all], at) => ({
    ...oneOfThese(all, at),
    amount: { comparison: '=', value: { kind: 'literal', value, at } },
  })),
  form`its|their [own] starting square|squares`((_, at) => startingSquare(at)),
  form`the ${ordinal} row from the bottom`(([index], at) => stripes('row', () => [index], at)),
  form`${wordings<Described['determiner']>({ 'both [the]': 'every', 'the two': 'every', 'a|either': 'any' })} ${wordings({ 'top|upper': 'top', 'bottom|lower': 'bottom' })} corner|corners`(
    ([determiner, end], at): Phrase => ({
      ...zone(at, (scope, square) =>
        or(...['left', 'right'].map((side) => isCorner(scope, square, `${end}-${side}`, at))),
      ),
      determiner,
    }),
  ),
  form`the ${wing}`(([found]) => found),
  form`[the] ${someOf(fileLetter)}`(([letters], at) =>
    stripes('column', (_, scope) => lettered(scope, letters), at),
  ),
  form`the ${someOf(form`${letter} [-]`(([found]) => found))} [file|files|column|columns]`(
    ([letters], at) =>
      at[1] - at[0] > 2 ? stripes('column', (_, scope) => lettered(scope, letters), at) : undefined,
    0.1,
  ),
  form`the ${letter} - and|or ${fileLetter}`((letters, at) =>
    stripes('column', (_, scope) => lettered(scope, letters), at),
  ),
  form`file|files|column|columns ${someOf(letter)}`(([letters], at) =>
    stripes('column', (_, scope) => lettered(scope, letters), at),
  ),
  form`${wordings({ 'column|columns|file|files': 'column', 'row|rows': 'row' })} ${someOf(number)}`(
    ([measure, all], at) => stripes(measure, () => all, at),
  ),
  form`${whose} half|side ${ofBoard}`(([owner], at) => half(owner, at), 0.1),
  form`${wordings({ 'enemy|opposing territory': 0 })}`((_, at) =>
    half({ kind: 'pronoun', word: 'opponent', at }, at),
  ),
  form`its|their|the starting|original|initial|start rank|row`((_, at) => startingRank(at)),
  form`the ${wordings({ 'top|highest': -1, 'bottom|lowest': 1 })} [cell|square|space|slot] of ${oneOf<Lines>(
    wordings<Lines>({ 'a|any|the column': upTo }),
    form`the|each|either|both ${columns} column|columns`(([lines]) => lines),
  )}`(([end, lines], at) => {
    const [row, column] = [
      stripes('row', (count) => [end < 0 ? count : 1], at),
      stripes('column', lines, at),
    ];
    return { ...row, modifiers: [...row.modifiers, ...(lines === upTo ? [] : column.modifiers)] };
  }, -0.2),
];

/** A region by its everyday name, unless the program has its own. */
const region: Reader<Phrase> = (input, at) =>
  isProgramWord(input, at + 1)
    ? []
    : form`the|an|any ${centre} ${ofBoard}`(([name], range) => ({
        ...anyCell('any', range),
        adjectives: [name],
      }))(input, at);

export const ZONE_WORDINGS: Wording<Scope>[] = [
  {
    says: Object.keys(REGIONS).join('|'),
    means:
      'A cell that lacks two neighbours, or any; a `side` cell lacks just one. The centre is the one cell in the middle, or the middle four.',
    role: 'defined',
    adjective: inRegion,
  },
  wording(
    'noun',
    'square|cell|point',
    'A cell of the board, whatever the game calls it.',
    onBoard(() => [costing(-COST.synonym, cellNoun), inRegister(looseCellNoun)]),
  ),
  wording(
    'thing',
    'the four corners',
    'With a number, which must be right: `one of the four centre squares`, `all four corners`.',
    onBoard<Phrase>(() => [
      region,
      form`the ${number} ${core}`(([total, found], at) =>
        found.adjectives.length > 0 ? { ...found, determiner: 'any', total, at } : undefined,
      ),
      form`all [of] [the] ${number} ${core}`(
        ([total, found], at) =>
          found.adjectives.length > 0 ? { ...found, determiner: 'every', total, at } : undefined,
        -0.1,
      ),
    ]),
  ),
  wording(
    'value',
    'rank|file|half',
    "Parts of the board: `their first three ranks`, `the a-file`, `the middle column`, `the opponent's half`, `its starting rank`.",
    onBoard(zones),
  ),
  wording(
    'modifier',
    'of the board',
    'A cell is `of` whatever it lies in: `the dark squares of their first three ranks`.',
    onBoard(() => [
      form`of the board|grid`((_, at) =>
        relation(at, [], (scope, { term }) => void scope.expect(term, scope.builder.squares().name, at)),
      ),
      form`of ${thing}`(
        ([whole], at) =>
          whole.kind === 'stripe' ||
          (whole.kind === 'described' && whole.nouns[0].sort === 'cell' && whole.modifiers.length > 0)
            ? relation(at, [], (scope, subject, box) => bindAt(scope, subject.term, whole, box, subject.at))
            : undefined,
        0.2,
      ),
    ]),
  ),
];

/** No piece is above it. */
export function isTopmost(scope: Scope, from: Term): Formula {
  const to = scope.variable('the piece', scope.builder.squares().name, undefined, true);
  return not(exists([to], { kind: 'path', from, to, path: { kind: 'line', direction: 'up' } }));
}
