// One hand of Leduc poker for two, with the jack, queen and king of two suits, and an ante of 1. Player 0 opens both
// rounds of betting. A raise is 2 in the first and 4 in the second, at most two to a round, the opening bet included.
// Only a player who faces a bet may fold. A pair with the public card wins, then the higher card; equal cards split.
// Scores are the chips won or lost.
// Actions: `call` (also to check), `raise` (also to bet), `fold`. Chance: player 0's card, 1's, then the public one.

import { rankOf } from './cards.ts';
import { type Actor, count, highestWins, Referee } from './referee.ts';

const CARDS = ['JH', 'JS', 'QH', 'QS', 'KH', 'KS'];

export class Leduc extends Referee {
  /** In the order of dealing. */
  cards: string[] = [];
  stakes = [1, 1];
  round = 0;
  /** This round's actions. */
  betting: string[] = [];

  protected toAct(): Actor {
    return this.cards.length < 2 + this.round ? 'chance' : this.betting.length % 2;
  }

  protected legal(): string[] {
    if (this.toAct() === 'chance') return CARDS.filter((card) => !this.cards.includes(card));
    const raises = count(this.betting, 'raise');
    return [...(raises > 0 ? ['fold'] : []), 'call', ...(raises < 2 ? ['raise'] : [])];
  }

  protected perform(action: string): void {
    const player = this.toAct();
    if (player === 'chance') this.cards.push(action);
    else if (action === 'fold') this.lose(player);
    else {
      this.stakes[player] = this.stakes[1 - player] + (action === 'raise' ? [2, 4][this.round] : 0);
      this.betting.push(action);
      if (action === 'call' && this.betting.length > 1) this.endRound();
    }
  }

  private endRound(): void {
    this.betting = [];
    if (++this.round < 2) return;
    const [first, second, shared] = this.cards.map(rankOf);
    const strength = (rank: number): number => (rank === shared ? Infinity : rank);
    if (first === second) this.outcome = highestWins([0, 0]);
    else this.lose(strength(first) < strength(second) ? 0 : 1);
  }

  private lose(loser: number): void {
    this.outcome = highestWins([0, 1].map((player) => (player === loser ? -1 : 1) * this.stakes[loser]));
  }
}
