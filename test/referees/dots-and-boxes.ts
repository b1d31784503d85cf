// Dots and boxes for two, with the size counted in boxes. A line that closes one or two boxes scores them, and
// its player must draw one more. The game goes on until every line is drawn, and may be tied.
// Actions: a line's two dots, the lower or leftmost first, as in `a1-b1` and `a1-a2`.

import { type Actor, highestWins, range, Referee, remove, square } from './referee.ts';

function sidesOf(column: number, row: number): string[] {
  const [lowLeft, lowRight] = [square(column, row), square(column + 1, row)];
  const [topLeft, topRight] = [square(column, row + 1), square(column + 1, row + 1)];
  return [
    `${lowLeft}-${lowRight}`,
    `${topLeft}-${topRight}`,
    `${lowLeft}-${topLeft}`,
    `${lowRight}-${topRight}`,
  ];
}

export class DotsAndBoxes extends Referee {
  /** The sides that each box still lacks. */
  boxes: string[][];
  scores = [0, 0];
  player = 0;

  constructor(columns: number, rows: number) {
    super();
    this.boxes = range(rows).flatMap((row) => range(columns).map((column) => sidesOf(column, row)));
  }

  protected toAct(): Actor {
    return this.player;
  }

  protected legal(): string[] {
    return [...new Set(this.boxes.flat())];
  }

  protected perform(line: string): void {
    const beside = this.boxes.filter((sides) => sides.includes(line));
    for (const sides of beside) remove(sides, line);
    const closed = beside.filter((sides) => sides.length === 0).length;
    this.scores[this.player] += closed;
    if (closed === 0) this.player = 1 - this.player;
    if (this.legal().length === 0) this.outcome = highestWins(this.scores);
  }
}
