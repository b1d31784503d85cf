import type { Vector } from '../../charts/model/board.ts';
import { cellsOf, OUTLINE, POSE } from '../../charts/model/shapes.ts';
import type { Glance, Past } from './things.ts';

/** As much of a Square's view as a shape bears on. */
interface Cell {
  name: string;
  column: number;
  row: number;
  token?: { owner: string | null; joins?: Vector[] };
}

/** One way round that a shape can lie. Its cells are steps across and up from the one that a move names. */
export interface PoseView {
  name: string;
  cells: Vector[];
}

/** A thing that covers several Squares. */
export interface ShapeView {
  name: string;
  poses: PoseView[];
  /** Whether a rule has made something true of it, such as "used". */
  isSpent: boolean;
}

export function shapesOf(glance: Glance): ShapeView[] {
  if (!glance.model.properties.some(({ id }) => id === OUTLINE)) return [];
  const [{ id: whole, type }] = glance.fixed(POSE);
  const flags = glance.changing(type).filter(({ flag }) => flag);
  return glance.members(type).map((name) => ({
    name,
    poses: glance
      .members(POSE)
      .filter((pose) => glance.read(whole, pose) === name)
      .map((pose) => ({ name: pose, cells: cellsOf(String(glance.read(OUTLINE, pose))) })),
    isSpent: flags.some(({ id }) => glance.read(id, name) === true),
  }));
}

/** The Squares under a pose that is laid on one. */
export function squaresUnder(squares: Cell[], { cells }: PoseView, anchor: string): Cell[] {
  const { column = NaN, row = NaN } = squares.find(({ name }) => name === anchor) ?? {};
  return cells.flatMap(
    ([across, up]) => squares.find((each) => each.column === column + across && each.row === row + up) ?? [],
  );
}

/** Joins the pieces that were laid as one shape, for as long as they all lie there. */
export function joinShapes(squares: Cell[], shapes: ShapeView[], past: Past): void {
  const poses = shapes.flatMap((shape) => shape.poses);
  for (const { args, squares: named } of poses.length > 0 ? past.flatMap(({ events }) => events) : []) {
    const pose = poses.find(({ name }) => Object.values(args).includes(name));
    const under = pose ? squaresUnder(squares, pose, named[0]) : [];
    if (!under.every(({ token }) => token && token.owner === under[0].token?.owner)) continue;
    for (const { token, column, row } of under) {
      const steps = under.map((other): Vector => [other.column - column, other.row - row]);
      if (token) token.joins = steps.filter((step) => Math.hypot(...step) === 1);
    }
  }
}
