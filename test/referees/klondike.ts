// Klondike, drawing one card, with unlimited redeals that keep the order. A face-up card moves with all that lie on
// it, onto the next higher rank of the other colour; only a king goes to an empty column, even from another's foot.
// A foundation's top card may come back down. An uncovered card turns up by itself. The game is won with 52 cards
// on the foundations, which is the score, and lost only by resigning.
// Actions: `7H to 3` for columns 1 to 7, `AS up` to its foundation, `draw`, `redeal` once the stock is empty, `resign`.
// Chance: a card, when it is first seen: the tops of columns 1 to 7, then each that is turned up or first drawn.

import { DECK, rankOf, suitOf, SUITS } from './cards.ts';
import { type Actor, range, Referee, remove } from './referee.ts';

const isRed = (card: string): boolean => 'DH'.includes(suitOf(card));

function fitsOn(card: string, top: string | undefined): boolean {
  return top ? rankOf(top) === rankOf(card) + 1 && isRed(top) !== isRed(card) : rankOf(card) === 13;
}

export class Klondike extends Referee {
  unseen = [...DECK];
  faceDown = range(7, 1);
  /** The face-up cards. Here and below, the top card is the last. */
  columns: string[][] = range(7).map(() => []);
  foundations: string[][] = SUITS.map(() => []);
  waste: string[] = [];
  /** The stock is a count until its cards have been seen, and a list after the first redeal. */
  unseenInStock = 24;
  stock: string[] = [];
  isDrawing = false;

  protected toAct(): Actor {
    return this.isDrawing || this.columnToTurn() >= 0 ? 'chance' : 0;
  }

  protected legal(): string[] {
    if (this.toAct() === 'chance') return [...this.unseen];
    const tops = (piles: string[][]): string[] => piles.flatMap((pile) => pile.slice(-1));
    const rising = tops([this.waste, ...this.columns]).filter(
      (card) => rankOf(card) === this.foundationOf(card).length + 1,
    );
    const actions = rising.map((card) => `${card} up`);
    for (const card of [...tops([this.waste, ...this.foundations]), ...this.columns.flat()])
      for (const [index, column] of this.columns.entries())
        if (fitsOn(card, column.at(-1))) actions.push(`${card} to ${index + 1}`);
    if (this.unseenInStock + this.stock.length > 0) actions.push('draw');
    else if (this.waste.length > 0) actions.push('redeal');
    return [...actions, 'resign'];
  }

  protected perform(action: string): void {
    if (this.toAct() === 'chance') this.reveal(action);
    else if (action === 'draw' && this.unseenInStock > 0) this.isDrawing = true;
    else if (action === 'draw') this.waste.push(this.stock.pop()!);
    else if (action === 'redeal') this.stock = this.waste.splice(0).reverse();
    else if (action !== 'resign') this.move(action);
    const score = this.foundations.flat().length;
    if (score === 52 || action === 'resign')
      this.outcome = { winners: score === 52 ? [0] : [], scores: [score] };
  }

  private move(action: string): void {
    const [card, way, column] = action.split(' ');
    const from = [this.waste, ...this.columns, ...this.foundations].find((pile) => pile.includes(card))!;
    const to = way === 'up' ? this.foundationOf(card) : this.columns[Number(column) - 1];
    to.push(...from.splice(from.indexOf(card)));
  }

  private reveal(card: string): void {
    remove(this.unseen, card);
    if (this.isDrawing) {
      this.isDrawing = false;
      this.unseenInStock--;
      this.waste.push(card);
    } else {
      const index = this.columnToTurn();
      this.faceDown[index]--;
      this.columns[index].push(card);
    }
  }

  private columnToTurn(): number {
    return this.columns.findIndex((column, index) => column.length === 0 && this.faceDown[index] > 0);
  }

  private foundationOf(card: string): string[] {
    return this.foundations[SUITS.indexOf(suitOf(card))];
  }
}
