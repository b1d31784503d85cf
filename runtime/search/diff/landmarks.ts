import { PIECE_KIND, PIECE_OWNER, NUMBER } from '../../../charts/model/model.ts';
import type { Term } from '../../../charts/model/query.ts';
import { queryKey, visit, type Query } from '../../../charts/model/walk.ts';
import { withPieces } from '../../../charts/model/unfold.ts';
import { scramble } from '../../machine/chance.ts';
import type { Own } from './changes.ts';
import { goalsOf, isAskable, milestonesOf, variablesOf, type Goal } from './goals.ts';
import type { Side } from './side.ts';

/** Is told of something that holds in a state: of which family it is, which one, and how near a goal it is, from 0 to 1. */
export type Sighted = (family: number, landmark: number, nearness: number) => void;

const MOST_GOALS = 6;

/** A number that comes to 0 where a test turns: "the score is at least 20", "there is no pawn". */
function gapOf(test: Query): Term | undefined {
  if (test.kind === 'exists' && test.variables.length === 1)
    return { kind: 'count', variable: test.variables[0], where: withPieces(test.variables, test.where) };
  if (test.kind !== 'compare') return undefined;
  const { comparison, left, right } = test;
  const isOfNumbers = comparison !== '=' || (right.kind === 'constant' && typeof right.value === 'number');
  return isOfNumbers ? { kind: 'arithmetic', operator: 'minus', left, right } : undefined;
}

/**
 * What is worth noticing in a state, for the sentences that only one program has: which milestones of each goal hold,
 * how far off each of their numbers is, and each value of a property that they read. For "a pawn moves to the last rank", every
 * Square on which a pawn stands is one, so a search that goes on from new landmarks pushes pawns forward.
 */
export class Landmarks {
  private readonly side: Side;
  private readonly families: ((note: (landmark: number, nearness: number) => void) => void)[] = [];

  constructor(side: Side, own: Own) {
    const { machine } = side;
    const { analysis, planner, layout } = machine.prepared;
    const goals = goalsOf(own, (id) => planner.definition(id)).slice(-MOST_GOALS);
    this.side = side;
    for (const goal of goals) this.watchGoal(goal.filter((part) => isAskable(part, analysis)));
    const gaps = new Map<string, Term>();
    const kinds: number[] = [];
    let asksForMoves = false;
    for (const part of goals.flat())
      visit(part, (each) => {
        const gap = gapOf(each);
        if (gap && variablesOf(gap).length === 0 && isAskable(gap, analysis)) gaps.set(queryKey(gap), gap);
        if (each.kind === 'constant' && layout.model.pieces.some(({ name }) => name === each.value))
          kinds.push(layout.encode(each.value, false));
        asksForMoves ||= each.kind === 'legal';
      });
    for (const gap of gaps.values()) this.watchGap(machine.compileTerm(gap).evaluate);
    if (asksForMoves) this.watchGap(() => machine.moves.count());
    const reads = new Set(goals.flat().flatMap((part) => [...analysis.reading(part).reads]));
    for (const { id, setting } of layout.model.properties)
      if (reads.has(id) && !setting && id !== PIECE_OWNER)
        this.watchValues(id, id === PIECE_KIND ? kinds : []);
  }

  look(sighted: Sighted): void {
    for (const [family, look] of this.families.entries())
      look((landmark, nearness) => sighted(family, landmark, nearness));
  }

  private watchGoal(goal: Goal): void {
    const { machine } = this.side;
    const tests = milestonesOf(goal)
      .filter(
        (milestone) =>
          machine.prepared.analysis.reading(milestone).reads.size > 0 || goal.includes(milestone),
      )
      .map((milestone) => machine.compileQuery<boolean>([], ({ code }) => code.test(milestone)));
    if (tests.length === 0) return;
    this.families.push((note) => {
      let [landmark, met] = [machine.turn, 0];
      for (const holds of tests) {
        const bit = Number(holds(machine.turn));
        [landmark, met] = [scramble(2 * landmark + bit + 1), met + bit];
      }
      note(landmark, met / tests.length);
    });
  }

  private watchGap(measure: (player: number) => number): void {
    const { machine } = this.side;
    this.families.push((note) => {
      const gap = measure(machine.turn);
      note(scramble(machine.turn) ^ gap, 1 / (1 + Math.abs(gap) / 4));
    });
  }

  /** Of pieces, only the `kinds` that the sentences name, if they name any. */
  private watchValues(id: string, kinds: number[]): void {
    const { layout, store } = this.side.machine;
    const { owner, type } = layout.property(id);
    const [extent, base] = [layout.extent(owner), layout.base(id)];
    const stored = type === NUMBER ? store.numbers : store.cells;
    this.families.push((note) => {
      for (const object of this.side.table.objects.members(extent)) {
        const value = stored[base + object];
        if (kinds.length === 0 || kinds.includes(layout.kindOf(value))) note(scramble(object) ^ value, 0);
      }
    });
  }
}
