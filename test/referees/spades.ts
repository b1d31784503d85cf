// Spades: players 0 and 2 against 1 and 3. Player 0 bids and leads first, and that moves on by one each hand.
// Each bids once, 0 to 13, where 0 is nil; there is no blind nil. A spade may not be led until one has been played,
// unless the hand holds nothing else. A side that makes its bids' total scores 10 for each trick bid, and a bag for
// each trick over; if not, it loses 10 for each trick bid. Nil wins or loses 100, and its tricks do not help the
// partner but are bags. A bag is 1 point, and every ten cost 100. After a hand in which a side has 500, the higher
// wins; a tie plays on. So it is too after a hand in which a side sinks to the floor, if one is given.
// Actions: `bid 3`, and `QS` to play. Chance: player 0's 13 cards, then player 1's…

import { avoiding, DECK, following, suitOf, winningPlace } from './cards.ts';
import { type Actor, filled, highestWins, range, Referee, remove, sum } from './referee.ts';

/** One side's hand, before any penalty for ten bags. */
export function scoreOfSide(bids: number[], tricks: number[]): { points: number; bags: number } {
  const ofNils = tricks.filter((_, partner) => bids[partner] === 0);
  const over = sum(tricks) - sum(ofNils) - sum(bids);
  const bags = Math.max(over, 0) + sum(ofNils);
  const forNils = sum(ofNils.map((taken) => (taken === 0 ? 100 : -100)));
  return { points: (over >= 0 ? 10 : -10) * sum(bids) + forNils + bags, bags };
}

export class Spades extends Referee {
  /** By side. */
  scores = [0, 0];
  bags = [0, 0];
  handsPlayed = 0;
  deck = [...DECK];
  hands: string[][] = [[], [], [], []];
  /** -1 until the player has bid. */
  bids = filled(4, -1);
  tricks = filled(4, 0);
  trick: string[] = [];
  isBroken = false;
  player = 0;
  floor: number;

  constructor({ floor = -Infinity } = {}) {
    super();
    this.floor = floor;
  }

  protected toAct(): Actor {
    return this.deck.length > 0 ? 'chance' : this.player;
  }

  protected legal(): string[] {
    const hand = this.hands[this.player];
    if (this.deck.length > 0) return [...this.deck];
    if (this.bids.includes(-1)) return range(14).map((tricks) => `bid ${tricks}`);
    if (this.trick.length > 0) return following(hand, this.trick[0]);
    return this.isBroken ? [...hand] : avoiding(hand, 'S');
  }

  protected perform(action: string): void {
    if (this.deck.length > 0) {
      remove(this.deck, action);
      this.hands.find((hand) => hand.length < 13)!.push(action);
    } else if (this.bids.includes(-1)) {
      this.bids[this.player] = Number(action.split(' ')[1]);
      this.player = (this.player + 1) % 4;
    } else this.play(action);
  }

  private play(card: string): void {
    remove(this.hands[this.player], card);
    this.trick.push(card);
    if (suitOf(card) === 'S') this.isBroken = true;
    this.player = (this.player + 1) % 4;
    if (this.trick.length < 4) return;
    this.player = (this.player + winningPlace(this.trick, 'S')) % 4;
    this.tricks[this.player]++;
    this.trick = [];
    if (this.hands[0].length === 0) this.endHand();
  }

  private endHand(): void {
    for (const side of [0, 1]) {
      const ofSide = (numbers: number[]): number[] => [numbers[side], numbers[side + 2]];
      const { points, bags } = scoreOfSide(ofSide(this.bids), ofSide(this.tricks));
      const allBags = this.bags[side] + bags;
      this.scores[side] += points - 100 * Math.floor(allBags / 10);
      this.bags[side] = allBags % 10;
    }
    const isFinal = Math.max(...this.scores) >= 500 || Math.min(...this.scores) <= this.floor;
    if (isFinal && this.scores[0] !== this.scores[1])
      this.outcome = highestWins([...this.scores, ...this.scores]);
    this.handsPlayed++;
    this.player = this.handsPlayed % 4;
    this.deck = [...DECK];
    this.bids = filled(4, -1);
    this.tricks = filled(4, 0);
    this.isBroken = false;
  }
}
