import { DIRECTION, NUMBER, PLAYER, type ValueType } from '../../charts/model/model.ts';
import type { Term } from '../../charts/model/query.ts';
import { squareClass } from '../../grammar/bind/arguments.ts';
import { bindNumber, bindObject } from '../../grammar/bind/phrases.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { needDirections } from '../../grammar/declare/figures.ts';
import { phrases } from '../../grammar/parse/conditions.ts';
import { chain, literalPhrase } from '../../grammar/parse/things.ts';
import { form, oneOf, wordings } from '../../grammar/parse/readings.ts';
import type { Phrase } from '../../grammar/parse/syntax.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import type { Wording } from '../../grammar/words.ts';
import { measured, wording, type ConceptWords } from '../wording.ts';
import type { BoardMeasure } from './relations.ts';

/** Coordinates, distances and directions as values. */

const { atom, bounds, value } = phrases;

const SQUARE = '#square';

/** The types of each measure's arguments, and of its value where that is no number. */
const TYPES = {
  rank: { takes: [SQUARE, PLAYER] },
  distance: { takes: [SQUARE, SQUARE] },
  advance: { takes: [SQUARE, SQUARE, DIRECTION] },
  shifted: { takes: [SQUARE, DIRECTION, NUMBER], gives: SQUARE },
  turned: { takes: [DIRECTION, NUMBER], gives: DIRECTION },
};

function measure(name: keyof typeof TYPES, args: Phrase[], at: Range): Phrase {
  const { takes, gives }: { takes: ValueType[]; gives?: ValueType } = TYPES[name];
  return measured(at, args, (scope, box) => {
    const actual = (type: ValueType): ValueType => (type === SQUARE ? squareClass(scope, at) : type);
    if (takes.includes(DIRECTION)) needDirections(scope.builder, scope.span(at));
    const terms = args.map((arg, index) =>
      takes[index] === NUMBER
        ? bindNumber(scope, arg, box)
        : bindObject(scope, arg, actual(takes[index]), box),
    );
    return { kind: 'measure', measure: name, args: terms, ...(gives && { type: actual(gives) }) };
  });
}

function coordinate(scope: Scope, square: Term, word: string): Term | undefined {
  if (scope.typeOf(square) !== scope.builder.model.board?.class) return undefined;
  return word.startsWith('rank')
    ? { kind: 'measure', measure: 'rank', args: [square, scope.player()] }
    : { kind: 'measure', measure: word.startsWith('row') ? 'row' : 'column', args: [square] };
}

export const MEASURE_WORDINGS: Wording<Scope>[] = [
  {
    says: 'row|column|file',
    means: 'Counted from the bottom left of the board.',
    role: 'defined',
    part: coordinate,
  },
  {
    ...wording(
      'value',
      'rank',
      "A row, counted from a player's own side: `S's rank`, `the rank of S for Black`.",
      form`the rank of ${atom} for ${atom}`((args, at) => measure('rank', args, at)),
    ),
    part: coordinate,
  },
  wording(
    'value',
    'the distance',
    'The number of steps from one cell to another. A diagonal step counts as one. With `toward`, only along that direction.',
    form`the distance ${bounds}`(([args], at) => measure('distance', args, at)),
    form`the distance ${bounds} toward|towards ${atom}`(([ends, way], at) =>
      measure('advance', [...ends, way], at),
    ),
  ),
  wording(
    'value',
    'turned right|turned left|turned round',
    'The next direction clockwise, the one before, or the opposite one.',
    form`${chain} turned ${wordings({ '[to] [the] right': 1, 'round|around': 2, '[to] [the] left': 3 })}`(
      ([way, turns], at) => measure('turned', [way, literalPhrase(turns, at)], at),
      -0.5,
    ),
  ),
  wording(
    'value',
    'the place',
    '`The place 2 steps toward H from S` is that cell, or nothing.',
    form`the place ${atom} step|steps toward|towards ${atom} from ${atom}`(
      ([count, way, from], at) => measure('shifted', [from, way, count], at),
      -0.5,
    ),
  ),
  wording(
    'place',
    'steps toward',
    'So many steps along a declared direction.',
    form`${oneOf(
      value,
      form`a`((_, at) => literalPhrase(1, at)),
    )} step|steps toward|towards ${value} from ${value}`(([count, way, from], at) => ({
      kind: 'at',
      phrase: measure('shifted', [from, way, count], at),
      at,
    })),
  ),
];

export const MEASURE_ENGLISH: ConceptWords<never, BoardMeasure>['measures'] = {
  row: (say, [square]) => say.part(square, 'row'),
  column: (say, [square]) => say.part(square, 'column'),
  rank: (say, [square, player]) => `(the rank of ${say.term(square)} for ${say.term(player)})`,
  distance: (say, [from, to]) => `(the distance from ${say.term(from)} to ${say.term(to)})`,
  advance: (say, [from, to, way]) =>
    `(the distance from ${say.term(from)} to ${say.term(to)} toward ${say.term(way)})`,
  shifted(say, args) {
    const [from, way, count] = args.map((arg) => say.term(arg));
    return `(the place ${count} steps toward ${way} from ${from})`;
  },
  turned: (say, [way, turns]) =>
    `(${say.term(way)} turned ${['right', 'round', 'left'][Number(say.term(turns)) - 1]})`,
};
