import type { Debt } from '../runs/debts.ts';
import { attract, Evasion, type Plan } from '../runs/evasion.ts';
import type { Edge, Node } from '../runs/run-graph.ts';

/** How the outside wins from a node: by a plan that leads nearer to that, or by keeping a debt unpaid. */
interface Loss {
  how: Plan | Evasion;
  /** The higher, the longer the system can hold out. */
  order: number;
}

/**
 * Who wins where. The system loses by coming to certain nodes, or by leaving a goal unpaid for ever in a run that is
 * fair: a GR(1) game. What the outside wins is taken away, goal by goal, until there is no more.
 */
export class Contest {
  readonly lost = new Map<Node, Loss>();
  /** For each goal, the last search for where it can be put off, which found nowhere. */
  private readonly pursuits: Evasion[] = [];
  private readonly open: Set<Node>;

  constructor(nodes: Node[], fatal: Node[], goals: Debt[], fairness: Debt[]) {
    const { lost, pursuits } = this;
    const open = (this.open = new Set(nodes));
    this.lose(fatal, new Map());
    for (let at = 0, settled = 0; settled < goals.length; at = (at + 1) % goals.length) {
      const goal = goals[at];
      const owing = [...open].filter(({ debts }) => debts.has(goal));
      const evasion = (pursuits[at] = new Evasion(goal, owing, fairness, lost));
      settled = evasion.region.size === 0 ? settled + 1 : 0;
      if (settled === 0) this.lose(evasion.region, evasion);
    }
  }

  /** Where the system is not lost: its choice with no goal to pursue, and then with each. The earliest of equals is taken. */
  choicesAt({ out }: Node): number[] {
    const best = (rankOf: (option: Node) => number): number => {
      const ranks = out.map(({ to }) => (this.lost.has(to) ? Infinity : rankOf(to)));
      return ranks.indexOf(Math.min(...ranks));
    };
    return [best(() => 0), ...this.pursuits.map(({ ranks }) => best((option) => ranks.get(option) ?? 0))];
  }

  /** Where it is lost: the way on that holds out longest. */
  defenceAt({ out }: Node): Edge {
    const orderOf = ({ to }: Edge): number => this.lost.get(to)?.order ?? 0;
    return out.reduce((best, edge) => (orderOf(edge) > orderOf(best) ? edge : best));
  }

  private lose(nodes: Iterable<Node>, how: Loss['how']): void {
    const { lost, open } = this;
    const add = (some: Iterable<Node>, by: Loss['how']): void => {
      for (const node of some) {
        lost.set(node, { how: by, order: lost.size });
        open.delete(node);
      }
    };
    add(nodes, how);
    const plan = attract(
      open,
      ({ to }) => lost.has(to),
      () => true,
    );
    add(plan.keys(), plan);
  }
}
