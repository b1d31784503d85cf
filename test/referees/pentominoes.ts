// Two players share one set of the twelve pentominoes, and take turns to lay one, turned or flipped at will, on
// empty squares of an 8 by 8 board. Pieces need not touch. The last to lay one wins.
// Actions: the piece's letter and its squares in alphabetical order, as in `I a1 a2 a3 a4 a5`.

import { type Actor, range, Referee, square, wonBy } from './referee.ts';

const SHAPES = {
  F: ['.##', '##.', '.#.'],
  I: ['#####'],
  L: ['####', '#...'],
  N: ['##..', '.###'],
  P: ['###', '##.'],
  T: ['###', '.#.', '.#.'],
  U: ['#.#', '###'],
  V: ['#..', '#..', '###'],
  W: ['#..', '##.', '.##'],
  X: ['.#.', '###', '.#.'],
  Y: ['####', '.#..'],
  Z: ['##.', '.#.', '.##'],
};

const flipped = (shape: string[]): string[] => shape.toReversed();
const turned = (shape: string[]): string[] =>
  range(shape[0].length).map((x) => shape.reduce((line, row) => row[x] + line, ''));

function orientations(shape: string[]): string[][] {
  const turns = [shape];
  while (turns.length < 4) turns.push(turned(turns.at(-1)!));
  return [...turns, ...turns.map(flipped)];
}

function placements(shape: string[]): string[] {
  const covered = (left: number, bottom: number): string[] =>
    shape.flatMap((row, y) =>
      range(row.length).flatMap((x) => (row[x] === '#' ? [square(left + x, bottom + y)] : [])),
    );
  return range(9 - shape[0].length).flatMap((left) =>
    range(9 - shape.length).map((bottom) => covered(left, bottom).sort().join(' ')),
  );
}

const EVERY_ACTION = Object.entries(SHAPES).flatMap(([letter, shape]) =>
  [...new Set(orientations(shape).flatMap(placements))].map((squares) => `${letter} ${squares}`),
);

export class Pentominoes extends Referee {
  possible = EVERY_ACTION;
  player = 0;

  protected toAct(): Actor {
    return this.player;
  }

  protected legal(): string[] {
    return [...this.possible];
  }

  protected perform(action: string): void {
    const used = action.split(' ');
    this.possible = this.possible.filter(
      (other) => !used.some((letterOrSquare) => other.includes(letterOrSquare)),
    );
    if (this.possible.length === 0) this.outcome = wonBy(this.player, 2);
    this.player = 1 - this.player;
  }
}
