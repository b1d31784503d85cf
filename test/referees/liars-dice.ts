// Liar's dice, with five dice each and bids on all the dice together. A bid raises the quantity, with any face,
// or keeps it and raises the face; it cannot exceed the dice in play. Only the next player may challenge, and
// there is no call of "exactly". Whoever was wrong loses a die and opens the next round, or the next player does
// if they are out. The last with dice wins. Ones are not wild unless asked for, and are always the lowest face.
// Actions: `3x5` for three fives, or `challenge`. Chance: a face, for all of player 0's dice, then player 1's…

import { type Actor, FACES, filled, range, Referee, sum, wonBy } from './referee.ts';

export class LiarsDice extends Referee {
  diceLeft: number[];
  onesAreWild: boolean;
  rolled: number[] = [];
  bid: { quantity: number; face: number; bidder: number } | undefined;
  player = 0;

  constructor(players = 2, { dice = 5, onesAreWild = false } = {}) {
    super();
    this.diceLeft = filled(players, dice);
    this.onesAreWild = onesAreWild;
  }

  protected toAct(): Actor {
    return this.rolled.length < sum(this.diceLeft) ? 'chance' : this.player;
  }

  protected legal(): string[] {
    if (this.toAct() === 'chance') return [...FACES];
    const bids = range(this.rolled.length, 1).flatMap((quantity) =>
      FACES.map((face) => `${quantity}x${face}`),
    );
    if (!this.bid) return bids;
    return [...bids.slice(bids.indexOf(`${this.bid.quantity}x${this.bid.face}`) + 1), 'challenge'];
  }

  protected perform(action: string): void {
    if (this.toAct() === 'chance') this.rolled.push(Number(action));
    else if (action === 'challenge') this.challenge();
    else {
      const [quantity, face] = action.split('x').map(Number);
      this.bid = { quantity, face, bidder: this.player };
      this.player = this.firstWithDice(this.player + 1);
    }
  }

  private challenge(): void {
    const { quantity, face, bidder } = this.bid!;
    const found = this.rolled.filter((die) => die === face || (this.onesAreWild && die === 1)).length;
    const loser = found >= quantity ? this.player : bidder;
    this.diceLeft[loser]--;
    this.player = this.firstWithDice(loser);
    this.rolled = [];
    this.bid = undefined;
    if (this.diceLeft[this.player] === sum(this.diceLeft))
      this.outcome = wonBy(this.player, this.diceLeft.length);
  }

  private firstWithDice(from: number): number {
    const player = from % this.diceLeft.length;
    return this.diceLeft[player] > 0 ? player : this.firstWithDice(player + 1);
  }
}
