import type { Direction } from '../../charts/model/board.ts';
import { NUMBER, PIECE_KIND, PIECE_OWNER } from '../../charts/model/model.ts';
import {
  and,
  constant,
  equal,
  not,
  property,
  type Formula,
  type Term,
  type Variable,
} from '../../charts/model/query.ts';
import { withArticle } from '../../charts/model/wording.ts';
import { squareClass } from '../../grammar/bind/arguments.ts';
import { bindPart } from '../../grammar/bind/names.ts';
import { bindNumber, matches } from '../../grammar/bind/phrases.ts';
import { needPieces } from '../../grammar/bind/places.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { phrases } from '../../grammar/parse/conditions.ts';
import { literalPhrase } from '../../grammar/parse/things.ts';
import {
  costing,
  form,
  mapped,
  oneOf,
  optional,
  rule,
  wordings,
  type Reader,
} from '../../grammar/parse/readings.ts';
import type { Described, Phrase, Predicate } from '../../grammar/parse/syntax.ts';
import { number, partName } from '../../grammar/parse/words.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { fact, relation, wording } from '../wording.ts';
import { bothWays } from './directions.ts';
import { ofSquares, squareOf } from './subjects.ts';

/** Lines and groups of Squares. */

const { phrase, value, described } = phrases;

/** "A line of 3 Squares with the same mark". */
interface Line {
  length: Phrase;
  members: Described;
  same?: string;
  direction?: Direction;
}

const LINE_WAYS = {
  orthogonal: 'orthogonally',
  diagonal: 'diagonally',
  horizontal: 'sideways',
  vertical: 'vertically',
} as const;
export const lineWay: Reader<Direction> = wordings(LINE_WAYS);

/** "A line", or "a diagonal line". */
export function lineText(direction: Direction | undefined): string {
  const [word] = Object.entries(LINE_WAYS).find(([, each]) => each === direction) ?? [];
  return withArticle(word ? `${word} line` : 'line');
}

const lineLength = oneOf(mapped(number, literalPhrase), costing(1, value));
const line: Reader<Line> = rule(() => [
  form`a|an ${optional(lineWay)} line of ${lineLength} [of] ${described} ${optional(form`with the same ${partName}`(([name]) => name))}`(
    ([direction, length, members, same]) => ({ length, members, same, direction }),
    -0.2,
  ),
]);

function bindLine(
  scope: Scope,
  square: Term,
  { length, members, same, direction }: Line,
  at: Range,
): Formula {
  const { variable, where } = matches(scope, members);
  scope.expect(variable, scope.typeOf(square), members.at);
  const alike: Formula[] = [];
  if (same !== undefined) {
    const [theirs, ours] = [variable, square].map((owner) => bindPart(scope, owner, same, at));
    alike.push(equal(theirs, ours));
    // Blank Squares do not share a mark.
    if (scope.typeOf(ours) !== NUMBER) alike.push(not(equal(ours, constant(null))));
  }
  return {
    kind: 'run',
    square,
    length: bindNumber(scope, length),
    member: variable,
    where: and(where, ...alike),
    ...(direction && { direction }),
  };
}

/** What a group is connected through, if nothing else is said. */
function holdingTheSame(scope: Scope, from: Term, at: Range): { variable: Variable; where: Formula } {
  needPieces(scope, at);
  const variable = scope.variable('the Square', scope.builder.squares().name);
  const parts = scope.builder.model.pieces.length > 1 ? [PIECE_KIND, PIECE_OWNER] : [PIECE_OWNER];
  return { variable, where: and(...parts.map((id) => equal(property(variable, id), property(from, id)))) };
}

function joined(
  kind: 'connected' | 'beyond',
  direction: Direction,
  other: Phrase,
  through: Described | undefined,
  at: Range,
): Predicate {
  return relation(at, [other, through], (scope, subject, box) =>
    ofSquares(scope, other, box, (from) => {
      const { variable, where } = through ? matches(scope, through) : holdingTheSame(scope, from, at);
      scope.expect(variable, squareClass(scope, at), through?.at ?? at);
      const ends = { from, to: squareOf(scope, subject), direction, member: variable, where };
      return kind === 'connected' ? { kind, ...ends } : { kind, ...ends };
    }),
  );
}

export const LINE_WORDINGS = [
  wording(
    'place',
    'across',
    "In a straight line, with only such cells between, and at least one: `across the opponent's discs from S`.",
    form`${bothWays} across ${described} from ${phrase}`(([way = 'any', through, other], at) =>
      joined('beyond', way, other, through, at),
    ),
  ),
  wording(
    'place',
    'a line of',
    "An unbroken straight line that is at least so long: `in a line of 4 of the player's discs`, `… of 3 Squares with the same mark`, `in a diagonal line of …`.",
    form`in ${line}`(([found], at) =>
      relation(at, found, (scope, subject, box) =>
        box.conditions.push(bindLine(scope, squareOf(scope, subject), found, at)),
      ),
    ),
  ),
  wording(
    'statement',
    'there is a line of',
    'Some cell is in such a line.',
    form`there is|are ${line}`(([found], at) =>
      fact(at, found, (scope, box) =>
        box.conditions.push(
          scope.test((inner) => {
            const square = scope.variable('the Square', squareClass(scope, at));
            inner.variables.push(square);
            inner.conditions.push(bindLine(scope, square, found, at));
          }),
        ),
      ),
    ),
  ),
  wording(
    'place',
    'connected to',
    'Joined by orthogonal steps over cells that hold the same, or over those named after `through`. Also `connected in any direction to`.',
    form`connected ${bothWays} to ${phrase} ${optional(form`through ${described}`(([through]) => through, -0.1))}`(
      ([way = 'orthogonally', other, through], at) => joined('connected', way, other, through, at),
    ),
  ),
];
