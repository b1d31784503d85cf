import { html, nothing, svg, type TemplateResult } from 'lit';
import type { Model } from '../index.ts';
import { groupBy } from '../protocols/offers.ts';
import { HEXAGON_RADIUS, isPath, type Board, type Layout, type Placed, type Point } from './shapes.ts';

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

function crossings(board: Board, layout: Layout): TemplateResult {
  const [columns, rows] = [board.columns, board.rows].map(dottedLines);
  const isCentral = (line: number, count: number): boolean => 2 * line === count + 1;
  const dots = layout.rows
    .flat()
    .filter(({ square: { column, row } }) => columns.includes(column) && rows.includes(row))
    .filter(
      ({ square: { column, row } }) =>
        board.columns > 13 || isCentral(column, board.columns) === isCentral(row, board.rows),
    );
  return svg`<path class="lines" d=${[...layout.rows, ...columnsOf(layout)].map(through).join('')} />
    ${dots.map(({ x, y }) => svg`<circle cx=${x} cy=${y} r="0.1" />`)}`;
}

function drawing(board: Board, layout: Layout, isLined: boolean): TemplateResult | typeof nothing {
  const cells = layout.rows.flat();
  if (isPath(board))
    return svg`<path class="way" d="${through(cells)}${board.shape === 'ring' ? 'z' : ''}" />`;
  if (board.shape === 'hexagons') return svg`<path class="comb" d=${cells.map(hexagon).join('')} />`;
  return isLined ? crossings(board, layout) : nothing;
}

function labels(board: Board, layout: Layout): TemplateResult[] {
  const [slant, drop] = board.shape === 'hexagons' ? [0.3, 0.45] : [0, 0.5];
  const ranks = layout.rows.map(
    ([{ square, x, y }]) =>
      html`<span class="rank" style=${at({ x: x - 0.5, y })}>${/\d*$/.exec(square.name)}</span>`,
  );
  const files = columnsOf(layout).map((column) => {
    const { square, x, y } = column[column.length - 1];
    return html`<span class="file" style=${at({ x: x - slant, y: y + drop })}
      >${square.name.replace(/\d+$/, '')}</span
    >`;
  });
  return [...ranks, ...files];
}

export function backdrop(board: Board, layout: Layout, isLined: boolean): TemplateResult {
  return html`<div class="backdrop" aria-hidden="true">
    <svg viewBox="0 0 ${layout.width} ${layout.height}">${drawing(board, layout, isLined)}</svg>
    ${isPath(board) ? nothing : labels(board, layout)}
  </div>`;
}

/** The border of each region that the rules name, on a board of squares: every side that no neighbour in it shares. */
export function regionBorders(
  { regions }: Model,
  board: Board,
  layout: Layout,
): TemplateResult | typeof nothing {
  if (board.shape !== 'grid' || regions.length === 0) return nothing;
  const borders = regions.map(({ name, squares }) => {
    const names = new Set(squares);
    const cells = layout.rows.flat().filter(({ square }) => names.has(square.name));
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
