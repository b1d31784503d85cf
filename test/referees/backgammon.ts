// One game of backgammon, with no doubling cube. Each player rolls a die, again if they are equal, and the higher
// plays those two; or a first player is named, and rolls as on any turn. As many dice as possible must be used, and
// the higher if either can be but not both; bearing off the last checker counts as using them all. A turn ends by
// itself when no die can be played. A win scores 1, a gammon 2 and a backgammon 3.
// Actions: one checker by one die, as in `24 by 6` or `bar by 3`, with points numbered for the mover, who goes down
// from 24 and bears off below 1. Chance: a face, for each die; in the opening roll, player 0's first.

import { type Actor, FACES, range, Referee, sum, wonBy } from './referee.ts';

const [OFF, BAR] = [0, 25];
const START: Record<number, number> = { 24: 2, 13: 5, 8: 3, 6: 5 };

/** The checkers on each point, numbered for their owner. */
type Side = number[];
type Position = [own: Side, other: Side];
type Step = { from: number; die: number };

function mayStep([own, other]: Position, { from, die }: Step): boolean {
  if (own[from] === 0) return false;
  const rearmost = own.findLastIndex((checkers) => checkers > 0);
  if (rearmost === BAR && from !== BAR) return false;
  if (from > die) return other[25 - (from - die)] < 2;
  return rearmost <= 6 && (from === die || from === rearmost);
}

function after(position: Position, { from, die }: Step): Position {
  const [own, other] = position.map((side) => [...side]);
  const to = Math.max(from - die, OFF);
  own[from]--;
  own[to]++;
  if (to !== OFF && other[25 - to] === 1) {
    other[25 - to] = 0;
    other[BAR]++;
  }
  return [own, other];
}

const SOURCES = range(25, 1);
const without = (dice: number[], die: number): number[] => dice.toSpliced(dice.indexOf(die), 1);

function stepsOf(position: Position, dice: number[]): Step[] {
  return [...new Set(dice)]
    .flatMap((die) => SOURCES.map((from) => ({ from, die })))
    .filter((step) => mayStep(position, step));
}

/** Whether play that begins with this step can use so many of the dice. */
function canUse(wanted: number, position: Position, dice: number[], step: Step): boolean {
  const [next, left] = [after(position, step), without(dice, step.die)];
  if (wanted === 1 || next[0][OFF] === 15) return true;
  return stepsOf(next, left).some((further) => canUse(wanted - 1, next, left, further));
}

function legalSteps(position: Position, dice: number[]): Step[] {
  const steps = stepsOf(position, dice);
  for (let wanted = dice.length; wanted > 1; wanted--) {
    const enough = steps.filter((step) => canUse(wanted, position, dice, step));
    if (enough.length > 0) return enough;
  }
  const highest = Math.max(...steps.map(({ die }) => die));
  return steps.filter(({ die }) => die === highest);
}

export class Backgammon extends Referee {
  sides: Side[] = range(2).map(() => range(26).map((point) => START[point] ?? 0));
  isOpening: boolean;
  rolled: number[] = [];
  /** Those still to be played. */
  dice: number[] = [];
  player: number;

  constructor({ first }: { first?: number } = {}) {
    super();
    this.isOpening = first === undefined;
    this.player = first ?? 0;
  }

  protected toAct(): Actor {
    return this.dice.length === 0 ? 'chance' : this.player;
  }

  protected legal(): string[] {
    if (this.dice.length === 0) return [...FACES];
    return legalSteps(this.position(), this.dice).map(
      ({ from, die }) => `${from === BAR ? 'bar' : from} by ${die}`,
    );
  }

  protected perform(action: string): void {
    if (this.dice.length === 0) return this.roll(Number(action));
    const [from, die] = action.split(' by ').map((part) => (part === 'bar' ? BAR : Number(part)));
    const [own, other] = after(this.position(), { from, die });
    this.sides = this.player === 0 ? [own, other] : [other, own];
    this.dice = without(this.dice, die);
    if (own[OFF] === 15)
      this.outcome = wonBy(this.player, 2, other[OFF] > 0 ? 1 : sum(other.slice(19)) > 0 ? 3 : 2);
    else this.endTurnIfStuck();
  }

  private roll(face: number): void {
    this.rolled.push(face);
    if (this.rolled.length < 2) return;
    const [first, second] = this.rolled.splice(0);
    if (this.isOpening) {
      if (first === second) return;
      this.player = first > second ? 0 : 1;
      this.isOpening = false;
    }
    this.dice = first === second ? [first, first, first, first] : [first, second];
    this.endTurnIfStuck();
  }

  private endTurnIfStuck(): void {
    if (stepsOf(this.position(), this.dice).length > 0) return;
    this.dice = [];
    this.player = 1 - this.player;
  }

  private position(): Position {
    return [this.sides[this.player], this.sides[1 - this.player]];
  }
}
