import { ListingChooser, type Request } from '../../game/choosers.ts';
import type { Machine } from '../../machine.ts';
import { UNDECIDED } from '../../machine/scheduler.ts';
import { NOTHING } from '../runs/debts.ts';
import { RunGraph, type Edge, type Node } from '../runs/run-graph.ts';
import type { Memory } from '../states/memory.ts';
import type { Steerer } from '../states/state-space.ts';
import { withoutDefaults } from '../../game/transaction-choices.ts';

/**
 * The graph of a program as a game between the system and all that is outside it. Besides the states, it has a node of the
 * system's for each moment of choice within a superstep, and after that a node for each option, where chance and replies branch.
 */
export class Arena extends RunGraph {
  readonly root = this.add();
  /** A requirement is broken, or the system is at fault. */
  readonly failure = this.add({ isWhole: true });
  /** What lies beyond the bounds. */
  readonly unknown = this.add({ isWhole: true });
  readonly moments = new Map<string, Node>();
  /** By the node of an option: its place among the requests. */
  readonly places = new Map<Node, number>();
  private readonly budget: Memory;

  constructor(memory: Memory) {
    super(memory);
    this.budget = memory;
  }

  addMoment(name: string, options: number, debts: Node['debts']): Node {
    this.budget.take(2 * name.length);
    const moment = this.add({ isSystems: true, debts });
    this.moments.set(name, moment);
    for (let place = 0; place < options; place++) {
      const option = this.add({ debts });
      this.places.set(option, place);
      // Choosing takes no time, and pays nothing.
      this.link(moment, option, debts);
    }
    return moment;
  }

  /**
   * Ends the building. An option after which nothing can come is taken away, so the system cannot win by refusing a
   * player's move, or by breaking an assumption itself, where it could do otherwise.
   */
  close(): void {
    for (const node of this.nodes) if (!node.isWhole) this.link(node, this.unknown, NOTHING);
    const empty = [...this.places.keys()].filter(({ out }) => out.length === 0);
    for (const node of empty)
      for (const edge of node.into.splice(0)) {
        const { from } = edge;
        from.out = from.out.filter((each) => each !== edge);
        if (from.out.length === 0 && (from.isSystems || this.places.has(from))) empty.push(from);
      }
  }

  placeOf({ to }: Edge): number {
    return this.places.get(to) ?? 0;
  }
}

/** Makes the choices of one run by a function, which gives nothing to give the run up. */
export class Driver extends ListingChooser implements Steerer {
  private readonly made: number[] = [];
  private readonly choose: (requests: Request[]) => number | undefined;

  constructor(machine: Machine, choose: Driver['choose']) {
    super(machine);
    this.choose = choose;
  }

  get order(): number[] {
    return withoutDefaults(this.made);
  }

  protected pick(requests: Request[]): number | undefined {
    const index = this.choose(requests);
    if (index === undefined) this.machine.scheduler.fail(UNDECIDED, 0);
    else this.made.push(index);
    return index;
  }
}
