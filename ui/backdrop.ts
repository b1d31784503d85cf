import { html, nothing, svg, type TemplateResult } from 'lit';
import type { Model } from '../index.ts';
import { groupBy } from '../protocols/offers.ts';
import { HEXAGON_RADIUS, POINT_LENGTH, type Board, type Layout, type Placed, type Point } from './shapes.ts';

/** What is drawn under and beside the cells: lines, and the names of rows and columns. */

export function at({ x, y }: Point): string {
  return `--x: ${x.toFixed(4)}; --y: ${y.toFixed(4)}`;
}

function through(points: Point[]): string {
  return `M${points.map(({ x, y }) => `${x} ${y}`).join('L')}`;
}

function hexagon({ x, y }: Point): string {
  const angles = [0, 1, 2, 3, 4, 5].map((corner) => (corner * Math.PI) / 3);
  return `${through(angles.map((angle) => ({ x: x + HEXAGON_RADIUS * Math.sin(angle), y: y + HEXAGON_RADIUS * Math.cos(angle) })))}z`;
}

function columnsOf({ rows }: Layout): Placed[][] {
  return [...groupBy(rows.flat(), ({ square }) => square.column).values()];
}

/** The lines that carry a dot where they cross, to help the eye on a large board. */
function dottedLines(count: number): number[] {
  if (count < 9) return [];
  const inset = count < 13 ? 3 : 4;
  return [inset, count + 1 - inset, ...(count % 2 === 1 ? [(count + 1) / 2] : [])];
}

/** On a board of lines, the regions of these names are drawn in the lines themselves. */
const [RIVER, PALACE] = ['river', 'palace'];

function cellsIn({ regions }: Model, region: string, { rows }: Layout): Placed[] {
  const names = new Set(regions.find(({ name }) => name === region)?.squares);
  return rows.flat().filter(({ square }) => names.has(square.name));
}

/** The cell of these that is so many steps from another. */
function beside(cells: Placed[], { x, y }: Point, across: number, down: number): Placed | undefined {
  return cells.find((other) => other.x === x + across && other.y === y + down);
}

/** Water fills each gap between four points of the river. It hides the lines that would cross it, and leaves its banks. */
function river(cells: Placed[]): TemplateResult {
  const gaps = cells.filter(
    (cell) => beside(cells, cell, 1, 0) && beside(cells, cell, 0, 1) && beside(cells, cell, 1, 1),
  );
  const water = gaps.map(({ x, y }) => `M${x} ${y}h1v1h-1z`).join('');
  // Half of the outline lies under the water.
  return svg`<path class="lines bank" d=${water} /><path class="water" data-region=${RIVER} d=${water} />`;
}

/** Diagonals run from each point that the palace surrounds. */
function palace(cells: Placed[]): TemplateResult {
  const diagonals = cells.flatMap((cell) => {
    const ends = [1, -1].map((across) =>
      [1, -1].flatMap((step) => beside(cells, cell, across * step, step) ?? []),
    );
    return ends.flat().length === 4 ? ends.map(through) : [];
  });
  return svg`<path class="lines slanted" data-region=${PALACE} d=${diagonals.join('')} />`;
}

function crossings(model: Model, board: Board, layout: Layout): TemplateResult {
  const [water, court] = [RIVER, PALACE].map((region) => cellsIn(model, region, layout));
  const isPlain = water.length + court.length === 0;
  const [columns, rows] = [board.columns, board.rows].map((count) => (isPlain ? dottedLines(count) : []));
  const isCentral = (line: number, count: number): boolean => 2 * line === count + 1;
  const dots = layout.rows
    .flat()
    .filter(({ square: { column, row } }) => columns.includes(column) && rows.includes(row))
    .filter(
      ({ square: { column, row } }) =>
        board.columns > 13 || isCentral(column, board.columns) === isCentral(row, board.rows),
    );
  return svg`<path class="lines" d=${[...layout.rows, ...columnsOf(layout)].map(through).join('')} />
    ${dots.map(({ x, y }) => svg`<circle cx=${x} cy=${y} r="0.1" />`)}
    ${isPlain ? nothing : [river(water), palace(court)]}`;
}

/** The lines that a diagram drew, and no others. */
function links({ board: drawn }: Model, board: Board, layout: Layout): TemplateResult {
  const cells = layout.rows.flat();
  const ends = (pair: number[]): Placed[] =>
    cells.filter(({ square }) => pair.some((index) => board.squares[index] === square));
  return svg`<path class="links" d=${(drawn?.links ?? []).map((pair) => through(ends(pair))).join('')} />
    ${cells.map(({ x, y }) => svg`<circle cx=${x} cy=${y} r="0.11" />`)}`;
}

function points({ rows, height }: Layout): TemplateResult {
  const fields = rows[0].map(
    ({ x, y }) => `M${x - 0.51} ${y - POINT_LENGTH / 2}h1.02V${height - y + POINT_LENGTH / 2}h-1.02z`,
  );
  return svg`<path class="field" d=${fields.join('')} />${rows.flat().map(({ square, x, y, isHanging }) => {
    const length = isHanging ? POINT_LENGTH : -POINT_LENGTH;
    return svg`<path class="point ${square.column % 2 === 1 ? 'odd' : ''}" d="M${x - 0.48} ${y - length / 2}h0.96l-0.48 ${length * 0.92}z" />`;
  })}`;
}

function dotsAtCorners({ columns, rows }: Board): TemplateResult[] {
  return Array.from(
    { length: (columns + 1) * (rows + 1) },
    (_, index) =>
      svg`<circle cx=${index % (columns + 1)} cy=${Math.floor(index / (columns + 1))} r="0.07" />`,
  );
}

/** How the cells of a board are drawn. */
export function styleOf({ looks, pieces, board: declared }: Model, { shape, fold, borders }: Board): string {
  if (fold) return fold === 'points' ? fold : 'pits';
  if (declared?.links) return 'lined';
  if (shape !== 'grid') return shape === 'hexagons' ? shape : 'path';
  if (borders) return pieces.length > 0 ? 'grooved' : 'dotted';
  return looks.style ?? (looks.chequered ? 'chequered' : 'plain');
}

function drawing(model: Model, board: Board, layout: Layout): unknown {
  const cells = layout.rows.flat();
  switch (styleOf(model, board)) {
    case 'path':
      return svg`<path class="way" d="${through(cells)}${board.shape === 'ring' ? 'z' : ''}" />`;
    case 'hexagons':
      return svg`<path class="comb" d=${cells.map(hexagon).join('')} />`;
    case 'lined':
      return model.board?.links ? links(model, board, layout) : crossings(model, board, layout);
    case 'points':
      return points(layout);
    case 'dotted':
      return dotsAtCorners(board);
    default:
      return nothing;
  }
}

function labels(board: Board, layout: Layout): TemplateResult[] {
  const isGrid = board.shape === 'grid';
  const ranks = layout.rows.map(
    ([{ square, x, y }]) =>
      html`<span class="rank" style=${at({ x: isGrid ? 0 : x - 0.5, y })}>${/\d*$/.exec(square.name)}</span>`,
  );
  const files = columnsOf(layout).map((column) => {
    const { square, x, y } = column[column.length - 1];
    return html`<span class="file" style=${at(isGrid ? { x, y: layout.height } : { x: x - 0.3, y: y + 0.45 })}
      >${square.name.replace(/\d+$/, '')}</span
    >`;
  });
  return [...ranks, ...files];
}

export function backdrop(model: Model, board: Board, layout: Layout): TemplateResult {
  // The rows and columns of a star have no edge to be named along.
  const isNamed = board.shape === 'grid' || (board.shape === 'hexagons' && !model.board?.cells);
  return html`<div class="backdrop" aria-hidden="true">
    <svg viewBox="0 0 ${layout.width} ${layout.height}">${drawing(model, board, layout)}</svg>
    ${isNamed ? labels(board, layout) : nothing}
  </div>`;
}

/** The border of each region that the rules name, on a board of squares: every side that no neighbour in it shares. */
export function regionBorders(model: Model, board: Board, layout: Layout): TemplateResult | typeof nothing {
  const hasCrossings = styleOf(model, board) === 'lined' && !model.board?.links;
  const regions = model.regions.filter(({ name }) => !hasCrossings || (name !== RIVER && name !== PALACE));
  if (board.shape !== 'grid' || regions.length === 0) return nothing;
  const borders = regions.map(({ name }) => {
    const cells = cellsIn(model, name, layout);
    const taken = new Set(cells.map(at));
    const sides = cells.flatMap(({ x, y }) =>
      [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ]
        .filter(([dx, dy]) => !taken.has(at({ x: x + dx, y: y + dy })))
        .map(([dx, dy]) =>
          through(
            [-1, 1].map((end) => ({ x: x + (dx + end * dy * dy) / 2, y: y + (dy + end * dx * dx) / 2 })),
          ),
        ),
    );
    return svg`<path data-region=${name} d=${sides.join('')} />`;
  });
  return html`<svg class="regions" viewBox="0 0 ${layout.width} ${layout.height}" aria-hidden="true">
    ${borders}
  </svg>`;
}
