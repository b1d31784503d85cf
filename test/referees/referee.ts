// A referee is a game written plainly from its rules, sharing nothing with the product.
//
// - Players are numbered from 0, in the order of play.
// - A referee draws no chance. When `actor()` is 'chance', the caller names one card or the face of one die.
// - Several things are chosen one at a time.
// - Simultaneous choices are taken in the players' order, and have their effect once all are in.

export type Actor = number | 'chance';

export interface Outcome {
  /** All who share the first place. Empty if a game for one is lost. */
  winners: number[];
  /** One for each player. A game without points gives 1 to the winner and 0 to the others. */
  scores: number[];
}

export abstract class Referee {
  /** Undefined until the game is over. */
  outcome: Outcome | undefined;

  protected abstract toAct(): Actor;
  protected abstract legal(): string[];
  protected abstract perform(action: string): void;

  actor(): Actor | undefined {
    return this.outcome ? undefined : this.toAct();
  }

  actions(): string[] {
    return this.outcome ? [] : this.legal();
  }

  /** With no second look at what is legal. */
  applyAny(choose: (actions: string[]) => string): void {
    this.perform(choose(this.legal()));
  }

  apply(action: string): void {
    if (!this.actions().includes(action)) throw new Error(`"${action}" is not legal here.`);
    this.perform(action);
  }
}

export const range = (length: number, first = 0): number[] => Array.from({ length }, (_, at) => first + at);
export const filled = (length: number, value: number): number[] => Array<number>(length).fill(value);
export const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
export const count = <T>(things: T[], wanted: T): number => things.filter((thing) => thing === wanted).length;

export function remove<T>(things: T[], thing: T): void {
  things.splice(things.indexOf(thing), 1);
}

export const FACES = ['1', '2', '3', '4', '5', '6'];

/** Column 0 of row 0 is `a1`. */
export const square = (column: number, row: number): string => String.fromCharCode(97 + column) + (row + 1);
export const coordinates = (name: string): [number, number] => [
  name.charCodeAt(0) - 97,
  parseInt(name.slice(1)) - 1,
];

function wonWith(best: number, scores: number[]): Outcome {
  return { winners: range(scores.length).filter((player) => scores[player] === best), scores };
}

export const highestWins = (scores: number[]): Outcome => wonWith(Math.max(...scores), scores);
export const lowestWins = (scores: number[]): Outcome => wonWith(Math.min(...scores), scores);
export const wonBy = (winner: number, players: number, points = 1): Outcome =>
  highestWins(range(players).map((player) => (player === winner ? points : 0)));
