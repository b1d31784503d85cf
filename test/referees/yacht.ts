// Yacht: five dice, up to three rolls a turn, twelve categories and no bonus. A die that was kept may be rolled
// again later. Any unused category may be taken, for 0 if the dice do not fit it. A full house is three of one
// face and two of another, and scores all five; four of a kind scores those four, and may be taken from five;
// the straights are 1 to 5 and 2 to 6, for 30 each; a yacht is 50.
// Actions: `score full-house`, or else up to four of `keep 3` and then `roll`. Chance: a face, for each die rolled.

import { type Actor, count, FACES, highestWins, range, Referee, remove, sum } from './referee.ts';

const upper =
  (face: number) =>
  (dice: number[]): number =>
    face * count(dice, face);
const straight =
  (lowest: number) =>
  (dice: number[]): number =>
    range(5, lowest).every((face) => dice.includes(face)) ? 30 : 0;

export const CATEGORIES: Record<string, (dice: number[]) => number> = {
  ones: upper(1),
  twos: upper(2),
  threes: upper(3),
  fours: upper(4),
  fives: upper(5),
  sixes: upper(6),
  'full-house': (dice) => (dice.every((face) => [2, 3].includes(count(dice, face))) ? sum(dice) : 0),
  'four-of-a-kind': (dice) => 4 * (dice.find((face) => count(dice, face) >= 4) ?? 0),
  'little-straight': straight(1),
  'big-straight': straight(2),
  choice: sum,
  yacht: (dice) => (count(dice, dice[0]) === 5 ? 50 : 0),
};

export class Yacht extends Referee {
  unused: string[][];
  scores: number[];
  loose: number[] = [];
  kept: number[] = [];
  rolls = 1;
  player = 0;

  constructor(players = 2) {
    super();
    this.unused = range(players).map(() => Object.keys(CATEGORIES));
    this.scores = range(players).map(() => 0);
  }

  protected toAct(): Actor {
    return this.loose.length + this.kept.length < 5 ? 'chance' : this.player;
  }

  protected legal(): string[] {
    if (this.toAct() === 'chance') return [...FACES];
    const scoring = this.kept.length === 0 ? this.unused[this.player].map((name) => `score ${name}`) : [];
    if (this.rolls === 3) return scoring;
    const keeping = this.kept.length < 4 ? [...new Set(this.loose)].map((face) => `keep ${face}`) : [];
    return [...scoring, ...keeping, 'roll'];
  }

  protected perform(action: string): void {
    const [verb, object] = action.split(' ');
    if (verb === 'score') this.score(object);
    else if (verb === 'keep') {
      remove(this.loose, Number(object));
      this.kept.push(Number(object));
    } else if (verb === 'roll') {
      [this.loose, this.kept] = [this.kept, []];
      this.rolls++;
    } else this.loose.push(Number(action));
  }

  private score(category: string): void {
    this.scores[this.player] += CATEGORIES[category](this.loose);
    remove(this.unused[this.player], category);
    this.loose = [];
    this.rolls = 1;
    this.player = (this.player + 1) % this.scores.length;
    if (this.unused[this.player].length === 0) this.outcome = highestWins(this.scores);
  }
}
