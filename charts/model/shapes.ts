import type { Vector } from './board.ts';

/** Things that cover several Squares. A Pose is one way round that such a thing can lie. */

export const POSE = 'Pose';
/** The property that lists a Pose's cells, as steps across and up from the first: "0:0 1:0 0:1". */
export const OUTLINE = 'Pose.outline';

export function outlineOf(cells: Vector[]): string {
  const sorted = cells.toSorted(([x, y], [u, v]) => y - v || x - u);
  const [[left, bottom]] = sorted;
  return sorted.map(([x, y]) => `${x - left}:${y - bottom}`).join(' ');
}

export function cellsOf(outline: string): Vector[] {
  return outline.split(' ').map((cell) => {
    const [x, y] = cell.split(':').map(Number);
    return [x, y];
  });
}
