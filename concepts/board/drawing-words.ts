import type { Vector } from '../../charts/model/board.ts';
import { LIMITS } from '../../charts/model/limits.ts';
import { listed } from '../../charts/model/names.ts';
import { readAs, type Declaring, declare } from '../../grammar/declare/declaring.ts';
import { declareBoard } from '../../grammar/declare/game.ts';
import { optional, form, wordings } from '../../grammar/parse/readings.ts';
import { newName } from '../../grammar/parse/words.ts';
import { plural } from '../../grammar/text/inflection.ts';
import { Mistake } from '../../grammar/text/mistake.ts';
import type { Sentence } from '../../grammar/text/sentences.ts';
import { wording } from '../wording.ts';

/** A board of any shape, drawn with a mark for each cell and, if only some are joined, with the lines between them. */

const MARK = /[oO+*]/;

/** The diagram's characters by line, from the bottom one up. */
function pictureOf({ diagram = [] }: Sentence): string[][] {
  return diagram.toReversed().map((tokens) => {
    const line: string[] = [];
    for (const { column, text } of tokens) Array.from(text).forEach((sign, at) => (line[column + at] = sign));
    return Array.from(line, (sign: string | undefined) => sign ?? ' ');
  });
}

function ascending(values: number[]): number[] {
  return [...new Set(values)].sort((one, other) => one - other);
}

function linksIn(picture: string[][], marks: Vector[], places: Vector[]): [number, number][] {
  const signAt = (x: number, y: number): string => picture[y]?.[x] ?? ' ';
  const isDrawn = ([x, y]: Vector, [u, v]: Vector, isNeighbour: boolean): boolean => {
    if (y === v) return u > x + 1 && picture[y].slice(x + 1, u).every((sign) => sign === '-');
    if (x === u) return picture.slice(y + 1, v).every((line) => line[x] === '|');
    const middle = [Math.floor, Math.ceil].flatMap((across) =>
      [Math.floor, Math.ceil].map((up) => signAt(across((x + u) / 2), up((y + v) / 2))),
    );
    return isNeighbour && middle.some((sign) => /x/i.test(sign) || sign === (u > x ? '/' : '\\'));
  };
  return marks.flatMap((from, one) =>
    marks.flatMap((to, other): [number, number][] => {
      const isNeighbour = [0, 1].every((axis) => Math.abs(places[one][axis] - places[other][axis]) === 1);
      return one < other && isDrawn(from, to, isNeighbour) ? [[one, other]] : [];
    }),
  );
}

const STEPS: Record<string, Vector | undefined> = { '-': [1, 0], '|': [0, 1] };

/** A line across or upright that does not end in a cell both ways, as its sign and its row from the top. */
function looseLineIn(picture: string[][]): string | undefined {
  for (const [y, line] of picture.entries())
    for (const [x, sign] of line.entries()) {
      const step = STEPS[sign];
      const goesOn = (way: number): boolean => {
        const next = (step && picture[y + way * step[1]]?.[x + way * step[0]]) ?? ' ';
        return next === sign || MARK.test(next);
      };
      if (step && !(goesOn(1) && goesOn(-1))) return `"${sign}" in row ${picture.length - y}`;
    }
  return undefined;
}

function declareDrawn(context: Declaring, written: string, isHexagonal: boolean): void {
  const { builder, sentence, span } = context;
  const picture = pictureOf(sentence);
  const refusal = (problem: string): Mistake => new Mistake('syntax', span, problem);
  const stray = picture.flat().find((sign) => !/[ oO+*xX|/\\-]/.test(sign));
  if (stray)
    throw refusal(
      `"${stray}" has no meaning in this diagram. Draw each cell as "o", and lines with - | / \\ and X.`,
    );
  const marks = picture.flatMap((line, y) =>
    line.flatMap((sign, x): Vector[] => (MARK.test(sign) ? [[x, y]] : [])),
  );
  if (marks.length === 0) throw refusal('Put a colon after "diagram", then draw each cell as "o".');
  const [across, up] = [0, 1].map((axis) => ascending(marks.map((mark) => mark[axis])));
  // Each row of hexagons is drawn one character to the right of the one below.
  const slanted = marks.map(([x, y]) => (x - up.indexOf(y)) / 2);
  const left = Math.min(...slanted);
  const places = marks.map(([x, y], at): Vector => [
    isHexagonal ? slanted[at] - left : across.indexOf(x),
    up.indexOf(y),
  ]);
  const hasLines = picture.flat().some((sign) => sign !== ' ' && !MARK.test(sign));
  if (isHexagonal && (hasLines || places.some(([x]) => !Number.isInteger(x))))
    throw refusal(
      'Draw hexagons with one space between them and no lines, and set each row one character in or out.',
    );
  const columns = Math.max(...places.map(([x]) => x)) + 1;
  if (marks.length > LIMITS.drawnCells || columns * up.length > LIMITS.drawnPlaces)
    throw new Mistake(
      'limit',
      span,
      `A board that is drawn may have at most ${LIMITS.drawnCells} cells, within ${LIMITS.drawnPlaces.toLocaleString('en')} places.`,
    );
  const links = hasLines ? linksIn(picture, marks, places) : undefined;
  const shape = isHexagonal ? 'hexagons' : 'grid';
  declareBoard(builder, span, written, {
    shape,
    columns,
    rows: up.length,
    cells: places.map(([x, y]) => y * columns + x),
    ...(links && { links }),
  });
  const { objects, name } = builder.squares();
  const alone = links && objects.find((_, at) => !links.some((link) => link.includes(at)));
  if (alone) throw refusal(`No line reaches ${alone}. Let each line run unbroken from one "o" to the next.`);
  const loose = looseLineIn(picture);
  if (loose)
    throw refusal(
      `A ${loose} of the diagram leads nowhere. Let each line run unbroken from one "o" to the next.`,
    );
  if (links) builder.model.looks.style = 'lined';
  const joined = links
    ? `, and its lines join ${listed(links.map((link) => link.map((at) => objects[at]).join(' to ')))}`
    : '';
  readAs(
    context,
    `the board's ${isHexagonal ? 'hexagonal ' : ''}${plural(name)} are ${listed(objects)}${joined}`,
  );
}

export const DRAWING_WORDING = wording(
  'declaration',
  'made of',
  '`The board is made of Points, as in this diagram:` draws a board of any shape, with `o` for a cell and `-`, `|`, `/`, `\\` and `X` for lines.',
  form`the board is made of ${optional(wordings({ hexagonal: true }))} ${newName} [,] as in this diagram`(
    ([isHexagonal = false, cells]) =>
      declare('board', (context) => declareDrawn(context, cells, isHexagonal), true),
    -1,
  ),
);
