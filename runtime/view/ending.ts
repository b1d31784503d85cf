import { proseOf } from '../../charts/model/prose.ts';
import { MOVER, type Formula } from '../../charts/model/query.ts';
import { elementsOf, freeVariables, partsOf, queriesOf, type Query } from '../../charts/model/walk.ts';
import type { Result } from '../game/events.ts';
import type { Objects } from '../game/objects.ts';
import type { Machine } from '../machine.ts';

/** Why a game is over. */
export interface Ending {
  /** The rule that ended it, in its author's words. */
  sentence: string;
  /** The Squares of the line that the rule looks for, if it looks for one. */
  line: string[];
}

export function endingOf(machine: Machine, objects: Objects, result: Result): Ending | undefined {
  const { charts, definitions } = machine.prepared.analysis.specification;
  const chart = charts.find(({ name }) => name === result.rule);
  if (!chart) return undefined;
  const visited = new Set<string>();
  const runsIn = (query: Query): (Formula & { kind: 'run' })[] => {
    if (query.kind === 'run') return [query];
    // A line that must not be there is not what won.
    if (query.kind === 'not') return [];
    if (query.kind !== 'defined' || visited.has(query.definition)) return partsOf(query).flatMap(runsIn);
    visited.add(query.definition);
    const { cases = [] } = definitions.find(({ id }) => id === query.definition) ?? {};
    return cases.flatMap(({ where }) => runsIn(where));
  };
  const winner = 'winner' in result ? machine.layout.idOf(result.winner) : 0;
  const runs = winner === 0 ? [] : elementsOf(chart).flatMap(queriesOf).flatMap(runsIn);
  const line = runs.flatMap((run) => {
    const { square } = run;
    if (
      square.kind !== 'variable' ||
      freeVariables(run).some(({ id }) => id !== square.id && id !== MOVER.id)
    )
      return [];
    return machine.compileQuery<number[]>([], ({ code }) => code.list(square, run))(winner);
  });
  return { sentence: proseOf(chart.span), line: [...new Set(line)].map((id) => objects.name(id)) };
}
