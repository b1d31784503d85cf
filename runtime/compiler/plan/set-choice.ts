import { and, exists, type Formula, type Variable } from '../../../charts/model/query.ts';
import { includes } from '../../../charts/model/walk.ts';
import type { Choice, Problem, Source } from './planner.ts';
import { isBound } from '../../../charts/model/unfold.ts';
import type { SetFinder } from './set-finder.ts';
import { EVERY_SQUARE, type SquareSet } from './square-set.ts';

/** The source as a set, if it can be one. */
function startOf(
  sets: SetFinder,
  { variable, source, uses }: Choice,
  walksSight: boolean,
): (Source & { kind: 'set' }) | undefined {
  let set: SquareSet | undefined;
  if (source.kind === 'walk') {
    if (!walksSight || source.formula.path.kind !== 'sight') set = sets.along(variable, source.formula);
  } else if (source.kind === 'formula' && source.formula.kind === 'connected') {
    const through = sets.members(source.formula);
    return through && { kind: 'set', set: EVERY_SQUARE, flood: { formula: source.formula, through } };
  } else if (source.kind !== 'equal') set = sets.exactly(variable, and(...uses), false);
  return set && { kind: 'set', set };
}

/** The planner's choice as a set of Squares, narrowed at once by all the tests that can be made on a set. */
export function asSet(
  sets: SetFinder,
  choice: Choice,
  { unbound, parts, walksSight }: Problem,
  wanted: Variable[],
): Choice | undefined {
  const { variable, source } = choice;
  const start = startOf(sets, choice, walksSight);
  if (!start) return undefined;
  const narrowed = (by: SquareSet[], used: Formula[], absorbs?: Variable[]): Choice => ({
    ...choice,
    source: { ...start, set: { kind: 'and', parts: [start.set, ...by] } },
    uses: [...choice.uses, ...used],
    absorbs,
  });
  const isWide =
    source.kind === 'formula'
      ? source.formula.kind !== 'between'
      : source.kind !== 'walk' && source.kind !== 'index';
  const others = unbound.filter((other) => other !== variable);
  const open = parts.filter((part) => !choice.uses.includes(part) && !isBound(part, unbound));
  if (isWide && others.length > 0 && !others.some((other) => includes(wanted, other))) {
    const whole = sets.exactly(variable, exists(others, and(...open)), true);
    if (whole) return narrowed([whole], open, others);
  }
  const own = open.filter((part) => isBound(part, others));
  const exact = own.map((part) => sets.exactly(variable, part, isWide));
  // Sight is followed only to those that are in line.
  const inLine = own.map(
    (part, at) => exact[at] ?? (part.kind === 'path' ? sets.around(variable, part, false) : undefined),
  );
  return narrowed(
    inLine.filter((set) => set !== undefined),
    own.filter((_, at) => exact[at]),
  );
}
