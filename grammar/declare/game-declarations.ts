import type { BoardShape } from '../../charts/model/board.ts';
import {
  declareBoard,
  declareDiagram,
  declareLetters,
  declarePieces,
  declarePlayers,
  declareRegion,
} from './game.ts';
import { resizing } from './board-size.ts';
import { declareFigure, declareParts } from './figures.ts';
import { declareColumns, declareRows } from './table.ts';
import {
  declare,
  declareObjects,
  letter,
  listOf,
  name,
  type Declaration,
  type Declaring,
} from './declaring.ts';
import { singular } from '../text/inflection.ts';
import { isInRange, rangeText } from '../../charts/model/model.ts';
import { Mistake, unknownName } from '../text/mistake.ts';
import { form, mapped, oneOf, optional, token, wordings, type Reader } from '../parse/readings.ts';
import { newName, number, quoted } from '../parse/words.ts';

/** Declarations of players, boards, pieces and tables. */

const squareWord = token((found) => (/^\p{L}+\d+$/u.test(found.word) ? found.text : undefined));
const side = oneOf<number | string>(
  number,
  form`[the] ${newName}`(([found]) => found),
);

function sideLength({ builder, span }: Declaring, written: number | string): number {
  if (typeof written === 'number') return written;
  const setting = builder.unownedProperty(written);
  if (setting?.setting && typeof setting.initial === 'number') return setting.initial;
  throw unknownName(
    span,
    written,
    `"${written}" is no number.`,
    [],
    `Declare it: "The ${written} is a setting, normally 8."`,
  );
}

type Side = number | string;
type BoardWording = { cells: string; shape: BoardShape; columns: Side; rows: Side; cut?: boolean };

const hexagonal = optional(wordings({ hexagonal: true }));
const gridOf = (columns: Side, rows: Side, cells: string, isHexagonal = false): BoardWording => ({
  cells,
  shape: isHexagonal ? 'hexagons' : 'grid',
  columns,
  rows,
});
const boardWording: Reader<BoardWording> = oneOf<BoardWording>(
  form`the board is a ${hexagonal} grid of ${side} by|x ${side} ${newName}`(([kind, columns, rows, cells]) =>
    gridOf(columns, rows, cells, kind),
  ),
  form`the board is a grid|rhombus of ${side} by|x ${side} hexagonal ${newName}`(
    ([columns, rows, cells]) => gridOf(columns, rows, cells, true),
    -1,
  ),
  form`the board is a|an ${side} by|x ${side} ${hexagonal} grid of ${newName}`(
    ([columns, rows, kind, cells]) => gridOf(columns, rows, cells, kind),
  ),
  form`the board is a hexagon of|with ${side} ${newName} [on|to] a|each|per side`(([length, cells]) => ({
    ...gridOf(length, length, cells, true),
    cut: true,
  })),
  form`the board is a ${wordings({ ring: 'ring', track: 'track' })} of ${side} ${newName}`(
    ([shape, columns, cells]) => ({ cells, shape, columns, rows: 1 }),
  ),
);

/** A side that is a setting changes as that setting, since other rules may use it. */
function resized(context: Declaring, written: Side, wanted: number | undefined): number {
  const length = sideLength(context, written);
  const setting = typeof written === 'string' ? context.builder.unownedProperty(written) : undefined;
  if (!setting || wanted === undefined) return wanted ?? length;
  if (!isInRange(setting, wanted))
    throw new Mistake(
      'mismatch',
      context.builder.resizing?.span ?? context.span,
      `The ${written} is ${rangeText(setting)}.`,
    );
  return (setting.initial = wanted);
}

const restOfSentence: Reader<true> = ({ tokens }, at) =>
  /^(?:[,;]|and)$/.test(tokens[at]?.word) ? [{ end: tokens.length, cost: 5, value: true }] : [];

export const gameDeclarations = (): Reader<Declaration>[] => [
  form`${resizing} ${optional(restOfSentence)}`(([found, isPartial]) => ({
    isPartial,
    ...declare(
      'settings',
      ({ builder, span }) => void (builder.resizing = { ...builder.resizing, ...found, span }),
    ),
    later: declare('pieces', ({ builder, span }) => {
      const { columns, rows, shape } = builder.board(span);
      if (shape !== 'grid' || (found.columns ?? columns) !== columns || (found.rows ?? rows) !== rows)
        throw new Mistake(
          'mismatch',
          span,
          'This board cannot take that size. Say "The board is …" in full.',
        );
    }),
  })),
  form`the players are ${listOf(name)}`(([names]) =>
    declare('players', ({ builder, span }) => declarePlayers(builder, span, names), true),
  ),
  form`the [only] player is ${name}`(([only]) =>
    declare('players', ({ builder, span }) => declarePlayers(builder, span, [only]), true),
  ),
  mapped(boardWording, ({ cells, shape, columns, rows, cut }) =>
    declare(
      'board',
      (context) => {
        const { resizing: wanted } = context.builder;
        resized(context, columns, wanted?.columns);
        const up = resized(context, rows, wanted?.rows);
        const across =
          typeof columns === 'number' ? (wanted?.columns ?? columns) : sideLength(context, columns);
        const sides = cut
          ? { columns: 2 * across - 1, rows: 2 * up - 1, cut }
          : { columns: across, rows: up };
        declareBoard(context.builder, context.span, cells, { shape, ...sides });
      },
      true,
    ),
  ),
  form`the columns skip [the] [letter] ${letter}`(([skipped]) =>
    declare('settings', ({ builder }) => void (builder.skippedLetter = skipped.toLowerCase())),
  ),
  form`a|an|each|every ${newName} is made of ${oneOf<[number | string, string]>(
    form`${number} ${newName}`((found) => found),
    form`as many ${newName} as its ${newName}`(([parts, length]) => [length, parts]),
  )}`(([whole, [length, parts]]) => ({
    ...declare('things', ({ builder, span }) => declareFigure(builder, span, whole, parts)),
    later: declare('parts', ({ builder, span }) => declareParts(builder, span, whole, length)),
  })),
  form`the ${newName} are [listed] in this table`(([written]) => ({
    ...declare('things', ({ builder, sentence }) => declareRows(builder, sentence, written)),
    later: declare('tables', ({ builder, sentence }) => declareColumns(builder, sentence, written)),
  })),
  form`the [other] piece|pieces is|are written ${listOf(oneOf(letter, quoted))}`(
    ([letters]) => declare('things', ({ builder, span }) => declareLetters(builder, span, letters)),
    -1,
  ),
  form`the [only|other] piece|pieces is|are ${listOf(name)}`(
    ([names]) => declare('pieces', ({ builder, span }) => declarePieces(builder, span, names)),
    -0.5,
  ),
  form`a|an ${newName} is a piece`(([only]) =>
    declare('pieces', ({ builder, span }) => declarePieces(builder, span, [only])),
  ),
  form`the game starts from|with this diagram`(() =>
    declare('details', ({ builder, sentence }) => declareDiagram(builder, sentence)),
  ),
  form`the ${newName} is|are ${listOf(form`${squareWord} ${optional(form`to ${squareWord}`(([to]) => to))}`(([from, to]) => (to ? [from, to] : [from])))}`(
    ([region, items]) =>
      declare('things', (context) => {
        const { builder, span } = context;
        // With no such Squares, "The Lamps are l1 and l2" names the objects of a class.
        const onBoard =
          builder.model.board &&
          (items.flat().some((item) => builder.classOf(item)) || singular(region) === region);
        if (onBoard) declareRegion(builder, span, region, items);
        else declareObjects(context, region, items.flat());
      }),
    -0.25,
  ),
];
