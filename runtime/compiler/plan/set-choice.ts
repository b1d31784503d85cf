import { and, exists, type Formula, type Variable } from '../../../charts/model/query.ts';
import { includes } from '../../../charts/model/walk.ts';
import { isBound } from '../../../charts/model/unfold.ts';
import type { SetSource, SquareSet } from '../relation-code.ts';
import type { Choice, Problem } from './plan.ts';
import type { SetFinder } from './set-finder.ts';

/** The source as a set, if it can be one. */
function startOf(sets: SetFinder, { variable, source, uses }: Choice): SetSource | undefined {
  if (source.kind === 'relation' && source.enumeration.asSet) return source.enumeration.asSet(sets);
  const set = source.kind === 'equal' ? undefined : sets.exactly(variable, and(...uses), false);
  return set && { set };
}

/** The planner's choice as a set of Squares, narrowed at once by all the tests that can be made on a set. */
export function asSet(
  sets: SetFinder,
  choice: Choice,
  { unbound, parts }: Problem,
  wanted: Variable[],
): Choice | undefined {
  const { variable, source } = choice;
  const start = startOf(sets, choice);
  if (!start) return undefined;
  const narrowed = (by: SquareSet[], used: Formula[], absorbs?: Variable[]): Choice => ({
    ...choice,
    source: { kind: 'set', ...start, set: { kind: 'and', parts: [start.set, ...by] } },
    uses: [...choice.uses, ...used],
    absorbs,
  });
  const isWide = source.kind === 'relation' ? source.enumeration.isWide : source.kind !== 'index';
  const others = unbound.filter((other) => other !== variable);
  const open = parts.filter((part) => !choice.uses.includes(part) && !isBound(part, unbound));
  if (isWide && others.length > 0 && !others.some((other) => includes(wanted, other))) {
    const whole = sets.exactly(variable, exists(others, and(...open)), true);
    if (whole) return narrowed([whole], open, others);
  }
  const own = open.filter((part) => isBound(part, others));
  const exact = own.map((part) => sets.exactly(variable, part, isWide === true));
  // Sight is followed only to those that are in line.
  const inLine = own.map((part, at) => exact[at] ?? sets.superset(variable, part));
  return narrowed(
    inLine.filter((set) => set !== undefined),
    own.filter((_, at) => exact[at]),
  );
}
