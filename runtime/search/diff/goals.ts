import type { Analysis } from '../../../charts/analysis/footprint.ts';
import type { Element } from '../../../charts/model/chart.ts';
import { CHANCE } from '../../../charts/model/meanings.ts';
import { MOVER, and, exists, not, type Formula, type Variable } from '../../../charts/model/query.ts';
import {
  freshVariable,
  substitution,
  unfold,
  withPieces,
  type Definitions,
} from '../../../charts/model/unfold.ts';
import { blocksOf, freeVariables, includes, messagesOf, type Query } from '../../../charts/model/walk.ts';
import type { Own } from './changes.ts';

/** What must hold for a sentence to come into force, read off its chart. */

/** The tests of a goal, which share their variables. */
export type Goal = Formula[];

/** A goal is opened up into at most so many tests. */
const MOST_PARTS = 14;

export function goalsOf({ charts, cases }: Own, definition: Definitions): Goal[] {
  const conditions = [
    ...charts.flatMap(({ prechart, main }) => guardsOf([...prechart, ...main], [])),
    ...cases.map(({ where }) => [where]),
  ];
  return conditions.map((tests) => opened(tests, definition));
}

/** For each block, the tests that lead into it and through it. A "must" matters where it fails. */
function guardsOf(block: Element[], outer: Formula[]): Formula[][] {
  const passed = [...outer];
  const inner = block.flatMap((element): Formula[][] => {
    passed.push(...messagesOf(element).map(({ where }) => where));
    if (element.kind === 'condition' && element.temperature === 'hot')
      return [[...passed, not(element.where)]];
    if (element.kind === 'condition') passed.push(element.where);
    const own = 'where' in element ? [element.where] : [];
    return blocksOf(element)
      .slice(0, 1)
      .flatMap((body) => guardsOf(body, [...passed, ...own]));
  });
  return inner.length > 0 ? inner : [passed];
}

/** Takes "and", "there is" and definitions of one case apart, the outermost first. */
function opened(tests: Formula[], definition: Definitions): Goal {
  const inside = (part: Formula): Formula[] => {
    if (part.kind === 'and') return part.parts;
    if (part.kind === 'defined' && definition(part.definition).cases.length === 1)
      return [unfold(definition(part.definition), part.args)];
    if (part.kind !== 'exists') return [part];
    const fresh = part.variables.map(freshVariable);
    return [substitution(part.variables.map((each, index) => [each, fresh[index]])).formula(part.where)];
  };
  let parts = tests;
  for (let round = 0; round < MOST_PARTS; round++) {
    const more = parts.flatMap(inside);
    if (more.length > MOST_PARTS) break;
    parts = more;
  }
  return parts.slice(0, MOST_PARTS);
}

export function variablesOf(query: Query): Variable[] {
  return freeVariables(query).filter(({ id }) => id !== MOVER.id);
}

/** Whether it can be asked of any state, by trying each object for each of its variables. */
export function isAskable(query: Query, analysis: Analysis): boolean {
  const isClass = ({ type }: Variable): boolean =>
    analysis.specification.model.classes.some(({ name }) => name === type);
  return variablesOf(query).every(isClass) && !analysis.reading(query).reads.has(CHANCE);
}

/**
 * Questions of which more hold the nearer a state is to a goal: its first so many tests, and all but one of them.
 * Tests that share no variable are asked apart.
 */
export function milestonesOf(goal: Goal): Formula[] {
  const subsets = goal.flatMap((_, index) => [goal.slice(0, index + 1), goal.toSpliced(index, 1)]);
  const groups = new Map(
    subsets.flatMap(linked).map((group) => [group.map((part) => goal.indexOf(part)).join(), group]),
  );
  return [...groups.values()].map((group) => {
    const variables = variablesOf(and(...group));
    return exists(variables, withPieces(variables, and(...group)));
  });
}

function linked(parts: Formula[]): Formula[][] {
  let groups: Formula[][] = [];
  for (const part of parts) {
    const shares = (group: Formula[]): boolean =>
      group.some((other) => variablesOf(other).some((variable) => includes(variablesOf(part), variable)));
    const joined = [...groups.filter(shares).flat(), part];
    groups = [...groups.filter((group) => !shares(group)), parts.filter((each) => joined.includes(each))];
  }
  return groups;
}
