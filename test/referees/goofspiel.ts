// Goofspiel. Prizes of 1 to 13 are turned up one at a time, and all players bid at once with one of their own cards,
// 1 to 13, each of which is used once. The highest bid scores the prize; if it is tied, the prize is thrown away.
// The last round is played like the others.
// Actions: `bid 7`, from each player in order. Chance: `prize 7`.

import { type Actor, count, filled, highestWins, range, Referee, remove } from './referee.ts';

export class Goofspiel extends Referee {
  prizes: number[];
  hands: number[][];
  scores: number[];
  prize: number | undefined;
  bids: number[] = [];

  constructor(players = 2, { cards = 13 } = {}) {
    super();
    this.prizes = range(cards, 1);
    this.hands = range(players).map(() => range(cards, 1));
    this.scores = filled(players, 0);
  }

  protected toAct(): Actor {
    return this.prize === undefined ? 'chance' : this.bids.length;
  }

  protected legal(): string[] {
    if (this.prize === undefined) return this.prizes.map((prize) => `prize ${prize}`);
    return this.hands[this.bids.length].map((card) => `bid ${card}`);
  }

  protected perform(action: string): void {
    const card = Number(action.split(' ')[1]);
    if (this.prize === undefined) {
      remove(this.prizes, card);
      this.prize = card;
      return;
    }
    remove(this.hands[this.bids.length], card);
    this.bids.push(card);
    if (this.bids.length < this.hands.length) return;
    const highest = Math.max(...this.bids);
    if (count(this.bids, highest) === 1) this.scores[this.bids.indexOf(highest)] += this.prize;
    this.prize = undefined;
    this.bids = [];
    if (this.prizes.length === 0) this.outcome = highestWins(this.scores);
  }
}
