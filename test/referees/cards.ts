// A card is its rank and its suit, as in `QS`, `TH` or `2C`.

export const SUITS = ['C', 'D', 'H', 'S'];
export const DECK = SUITS.flatMap((suit) => 'A23456789TJQK'.split('').map((rank) => rank + suit));

export const suitOf = (card: string): string => card[1];
/** From 1 for an ace to 13 for a king. */
export const rankOf = (card: string): number => 'A23456789TJQK'.indexOf(card[0]) + 1;
const aceHigh = (card: string): number => (card[0] === 'A' ? 14 : rankOf(card));

/** The cards of the suit led, or the whole hand if it has none. */
export function following(hand: string[], led: string): string[] {
  const ofSuit = hand.filter((card) => suitOf(card) === suitOf(led));
  return ofSuit.length > 0 ? ofSuit : [...hand];
}

/** The cards outside a suit, or the whole hand if it has nothing else. */
export function avoiding(hand: string[], suit: string): string[] {
  const others = hand.filter((card) => suitOf(card) !== suit);
  return others.length > 0 ? others : [...hand];
}

/** Where in the trick its winning card lies. */
export function winningPlace(trick: string[], trumps?: string): number {
  const suit = trick.some((card) => suitOf(card) === trumps) ? trumps : suitOf(trick[0]);
  const strengths = trick.map((card) => (suitOf(card) === suit ? aceHigh(card) : 0));
  return strengths.indexOf(Math.max(...strengths));
}
