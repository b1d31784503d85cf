import type { Layout } from '../../forms/layout.ts';
import { cells } from '../names.ts';
import type { Expr } from '../tree/code.ts';
import { js } from '../tree/template.ts';

/** What a place holds, as generated code. Only this and the layout know that it is one piece in one cell, its kind above its owner. */
export class PlaceCode {
  private readonly layout: Layout;

  constructor(layout: Layout) {
    this.layout = layout;
  }

  /** What a Square holds, which is 0 for nothing. */
  holding(square: Expr): Expr {
    return js`${cells}[${square} + ${this.layout.pieces}]`;
  }

  isOccupied(square: Expr): Expr {
    return js`${this.holding(square)} !== 0`;
  }

  /** For a Square or nothing: a captured piece lies off the board. */
  isOnBoard(square: Expr): Expr {
    const { first = 0, size = 0 } = this.layout.board ?? {};
    return js`${square} !== 0 && ${square} < ${first + size}`;
  }

  piece(kind: Expr, owner: Expr): Expr {
    return js`${kind} << ${this.layout.ownerBits} | ${owner}`;
  }

  kindOf(holding: Expr): Expr {
    return js`${holding} >> ${this.layout.ownerBits}`;
  }

  ownerOf(holding: Expr): Expr {
    return js`${holding} & ${(1 << this.layout.ownerBits) - 1}`;
  }
}
