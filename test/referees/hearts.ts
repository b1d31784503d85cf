// Hearts for four. Three cards are passed left (to the next player), right, across, then not at all. The two of
// clubs leads. A heart may not be led until one has been played, unless the hand holds nothing else; the queen of
// spades does not break hearts. Points may be discarded on the first trick, unless it is asked to be clean.
// Whoever takes all 26 points scores 0, and the others 26 each. After a hand in which someone reaches 100, the
// lowest score wins, and a tie is shared.
// Actions: `pass QS`, three for each player in order, and `QS` to play. Chance: player 0's 13 cards, then 1's…

import { avoiding, DECK, following, suitOf, winningPlace } from './cards.ts';
import { type Actor, filled, lowestWins, Referee, remove, sum } from './referee.ts';

const PASS_DISTANCES = [1, 3, 2, 0];
const pointsOf = (card: string): number => (card === 'QS' ? 13 : suitOf(card) === 'H' ? 1 : 0);

export class Hearts extends Referee {
  hasCleanFirstTrick: boolean;
  scores = filled(4, 0);
  handsPlayed = 0;
  phase: 'deal' | 'pass' | 'play' = 'deal';
  deck = [...DECK];
  hands: string[][] = [[], [], [], []];
  passed: string[] = [];
  trick: string[] = [];
  taken = filled(4, 0);
  isBroken = false;
  player = 0;

  constructor({ hasCleanFirstTrick = false } = {}) {
    super();
    this.hasCleanFirstTrick = hasCleanFirstTrick;
  }

  protected toAct(): Actor {
    return this.phase === 'deal' ? 'chance' : this.player;
  }

  protected legal(): string[] {
    const hand = this.hands[this.player];
    if (this.phase === 'deal') return [...this.deck];
    if (this.phase === 'pass') return hand.map((card) => `pass ${card}`);
    const isFirstTrick = hand.length === 13;
    if (this.trick.length === 0)
      return isFirstTrick ? ['2C'] : this.isBroken ? [...hand] : avoiding(hand, 'H');
    const cards = following(hand, this.trick[0]);
    const harmless = cards.filter((card) => pointsOf(card) === 0);
    return isFirstTrick && this.hasCleanFirstTrick && harmless.length > 0 ? harmless : cards;
  }

  protected perform(action: string): void {
    if (this.phase === 'deal') this.deal(action);
    else if (this.phase === 'pass') this.pass(action.slice(-2));
    else this.play(action);
  }

  private deal(card: string): void {
    remove(this.deck, card);
    this.hands.find((hand) => hand.length < 13)!.push(card);
    if (this.deck.length > 0) return;
    this.phase = 'pass';
    this.player = 0;
    if (PASS_DISTANCES[this.handsPlayed % 4] === 0) this.beginPlay();
  }

  private pass(card: string): void {
    remove(this.hands[this.player], card);
    this.passed.push(card);
    if (this.passed.length % 3 === 0) this.player++;
    if (this.passed.length < 12) return;
    for (let giver = 0; giver < 4; giver++)
      this.hands[(giver + PASS_DISTANCES[this.handsPlayed % 4]) % 4].push(...this.passed.splice(0, 3));
    this.beginPlay();
  }

  private beginPlay(): void {
    this.phase = 'play';
    this.player = this.hands.findIndex((hand) => hand.includes('2C'));
  }

  private play(card: string): void {
    remove(this.hands[this.player], card);
    this.trick.push(card);
    if (suitOf(card) === 'H') this.isBroken = true;
    this.player = (this.player + 1) % 4;
    if (this.trick.length < 4) return;
    this.player = (this.player + winningPlace(this.trick)) % 4;
    this.taken[this.player] += sum(this.trick.map(pointsOf));
    this.trick = [];
    if (this.hands[0].length === 0) this.endHand();
  }

  private endHand(): void {
    const points = this.taken.includes(26) ? this.taken.map((taken) => 26 - taken) : this.taken;
    this.scores = this.scores.map((score, player) => score + points[player]);
    if (Math.max(...this.scores) >= 100) this.outcome = lowestWins(this.scores);
    this.handsPlayed++;
    this.phase = 'deal';
    this.deck = [...DECK];
    this.taken = filled(4, 0);
    this.isBroken = false;
  }
}
