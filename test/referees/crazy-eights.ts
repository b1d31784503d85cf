// One hand of crazy eights, with seven cards each for two players and five for 3 to 5. A turn is to play a card of
// the top card's rank or suit, or any eight and name a suit, or else to draw one card, which is allowed even when
// one could play, and ends the turn. If the starter is an eight the dealer, who is the last player, names the suit.
// A draw from an empty stock first shuffles the pile, but for its top card. With nothing to draw or play, one passes.
// The first out wins at once. Scores are penalties for cards held: 50 an eight, 10 a picture, 1 an ace, others their rank.
// Actions: `QS`, `suit H` after an eight, `draw`, `pass`. Chance: player 0's hand, player 1's…, the starter, each draw.

import { DECK, rankOf, suitOf, SUITS } from './cards.ts';
import { type Actor, lowestWins, range, Referee, remove, sum } from './referee.ts';

const isEight = (card: string): boolean => rankOf(card) === 8;
const penaltyOf = (card: string): number => (isEight(card) ? 50 : Math.min(rankOf(card), 10));

export class CrazyEights extends Referee {
  phase: 'deal' | 'turn' | 'name' | 'draw' = 'deal';
  hands: string[][];
  stock = [...DECK];
  pile: string[] = [];
  suit = '';
  player: number;

  constructor(players = 2) {
    super();
    this.hands = range(players).map(() => []);
    this.player = players - 1;
  }

  protected toAct(): Actor {
    return this.phase === 'deal' || this.phase === 'draw' ? 'chance' : this.player;
  }

  protected legal(): string[] {
    if (this.toAct() === 'chance') return [...this.stock];
    if (this.phase === 'name') return SUITS.map((suit) => `suit ${suit}`);
    const cards = this.hands[this.player].filter(
      (card) => isEight(card) || suitOf(card) === this.suit || rankOf(card) === rankOf(this.pile.at(-1)!),
    );
    if (this.stock.length > 0 || this.pile.length > 1) return [...cards, 'draw'];
    return cards.length > 0 ? cards : ['pass'];
  }

  protected perform(action: string): void {
    const hand = this.hands[this.player];
    if (this.phase === 'deal') this.deal(action);
    else if (this.phase === 'draw') {
      remove(this.stock, action);
      hand.push(action);
      this.endTurn();
    } else if (this.phase === 'name') {
      this.suit = action.slice(-1);
      this.endTurn();
    } else if (action === 'draw') {
      if (this.stock.length === 0) this.stock = this.pile.splice(0, this.pile.length - 1);
      this.phase = 'draw';
    } else if (action === 'pass') this.endTurn();
    else {
      remove(hand, action);
      this.lay(action);
      if (hand.length === 0) this.outcome = lowestWins(this.hands.map((held) => sum(held.map(penaltyOf))));
    }
  }

  private deal(card: string): void {
    remove(this.stock, card);
    const short = this.hands.find((hand) => hand.length < (this.hands.length === 2 ? 7 : 5));
    if (short) short.push(card);
    else this.lay(card);
  }

  private lay(card: string): void {
    this.pile.push(card);
    this.suit = suitOf(card);
    if (isEight(card)) this.phase = 'name';
    else this.endTurn();
  }

  private endTurn(): void {
    this.phase = 'turn';
    this.player = (this.player + 1) % this.hands.length;
  }
}
