import { PLAYER } from '../../../charts/model/model.ts';
import { elementsOf, queriesOf, visit } from '../../../charts/model/walk.ts';
import type { Observer, Sum } from './feature.ts';
import type { Ground } from './ground.ts';

const LONGEST = 8;

/** The lengths of the lines that the rules speak of, as in "four in a row". */
function lengthsIn({ machine }: Ground): number[] {
  const { charts, definitions } = machine.prepared.analysis.specification;
  const queries = [
    ...charts.flatMap(elementsOf).flatMap(queriesOf),
    ...definitions.flatMap(({ cases }) => cases.map(({ where }) => where)),
  ];
  const lengths = new Set<number>();
  for (const query of queries)
    visit(query, (part) => {
      if (part.kind === 'run') lengths.add(machine.compileTerm(part.length).evaluate(1));
    });
  return [...lengths].filter((length) => Number.isInteger(length) && length > 2 && length <= LONGEST);
}

/** The lines that only one player has begun: how far each has come, and where the nearly complete ones have their gap. */
export function lineFeatures(ground: Ground, sum: Sum): Observer[] {
  const { cells, firstSquare, machine } = ground;
  const { layout } = machine;
  const { topology } = machine.prepared.planner;
  if (!topology) return [];
  const { size, of } = topology.board;
  const mark = layout.propertiesOf(of.name).find(({ type }) => type === PLAYER);
  if (!mark) return [];
  const [base, mask] = [layout.base(mark.id), (1 << layout.ownerBits) - 1];
  const steps = topology.steps('any');
  const next = topology.neighbours(steps);

  return lengthsIn(ground).map((length): Observer => {
    const found: number[] = [];
    for (let start = firstSquare; start < firstSquare + size; start++)
      for (let way = 0; way < steps.length; way += 2) {
        const line = [start];
        while (line.length < length) line.push(next[line[line.length - 1] * steps.length + way]);
        if (!line.includes(0)) found.push(...line);
      }
    const lines = Int32Array.from(found);
    const begun = sum.declare({ name: `lines of ${length}`, size: 2 * length, axis: 'apart' });
    const gaps = sum.declare({ name: `line of ${length} lacks`, size, axis: 'squares' });
    const lacking = new Int32Array(firstSquare + size);
    return (decider) => {
      lacking.fill(0);
      for (let start = 0; start < lines.length; start += length) {
        let owner = 0;
        let count = 0;
        let gap = 0;
        for (let at = start; at < start + length && count >= 0; at++) {
          const holder = cells[base + lines[at]] & mask;
          if (holder === 0) gap = lines[at];
          else count = owner === 0 || owner === holder ? count + 1 : -1;
          owner ||= holder;
        }
        if (count <= 0) continue;
        sum.add(owner, begun + 2 * (count - 1) + (owner === decider ? 0 : 1), 0.5);
        if (count !== length - 1 || (lacking[gap] & (1 << owner)) !== 0) continue;
        lacking[gap] |= 1 << owner;
        sum.add(owner, gaps + gap - firstSquare, 1);
      }
    };
  });
}
