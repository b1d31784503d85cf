import { cycles } from '../../../charts/analysis/cycles.ts';
import type { Cut } from '../../forms/cuts.ts';
import type { Obligation } from '../states/copy-codec.ts';
import { ABSENT } from '../states/key-set.ts';
import type { Memory } from '../states/memory.ts';
import type { StateSpace } from '../states/state-space.ts';
import { leadingTo } from './leading-to.ts';

/** About what the JavaScript engine takes for each. */
const NODE_BYTES = 400;
const EDGE_BYTES = 24;

/** One obligation in one state. */
interface Node {
  state: number;
  cut: Cut;
  isSystems: boolean;
  /** Where it is still open, and those of them to which a run can go on for ever without stopping the clock. */
  next: Node[];
  later: Node[];
  /** Every transition is known, and none of them meets it. */
  isKept: boolean;
  /** Nobody outside owes anything here, so a run that keeps coming back is their right. */
  isFree: boolean;
}

export interface OpenObligation {
  state: number;
  cut: Cut;
  /** No run from this state meets it. Otherwise some endless run does not. */
  isHopeless: boolean;
}

/**
 * Follows each hot message that outlives its superstep from state to state. Any obligation is at fault where nothing
 * can meet it. The system's is also where a run can put it off for ever, while time passes and others do what they must.
 */
export class ObligationGraph {
  private readonly space: StateSpace;
  private readonly memory: Memory;
  private readonly nodes = new Map<string, Node>();
  private open: { copy: number; node: Node; isMet: boolean }[] = [];

  constructor(space: StateSpace, memory: Memory) {
    this.space = space;
    this.memory = memory;
  }

  get cuts(): Cut[] {
    return [...new Set(Array.from(this.nodes.values(), ({ cut }) => cut))];
  }

  enter(state: number): void {
    const { space } = this;
    // The system's deadlines are kept or broken when their time comes.
    const obligations = space.codec.copies
      .obligations()
      .filter(({ cut, isSystems }) => !(isSystems && cut.seconds));
    const isFree = obligations.every(({ isSystems }) => isSystems);
    this.open = obligations.map((each) => ({
      copy: each.copy,
      node: this.nodeOf(state, each),
      isMet: false,
    }));
    for (const { node } of this.open) {
      node.isFree = isFree;
      if (space.table.machine.turn === 0 && space.clock.untilDeadline === Infinity)
        this.link(node, node, true);
    }
  }

  step(to: number): void {
    if (this.open.length === 0) return;
    const { codec, mark, waited, table, role, isTime } = this.space;
    // A player who only takes one action after another has yet to move.
    const lasts = isTime ? waited > 0 : table.machine.turn !== 0 && role !== 'action';
    const after = codec.copies.obligations();
    for (const each of this.open) {
      const isStill = to !== ABSENT && !codec.copies.hasMoved(each.copy, mark);
      const still = isStill ? after.find(({ copy }) => copy === each.copy) : undefined;
      if (still) this.link(each.node, this.nodeOf(to, still), lasts);
      else each.isMet = true;
    }
  }

  leave(isWhole: boolean): void {
    for (const { node, isMet } of this.open) node.isKept = isWhole && !isMet;
  }

  /** For each cut at fault, the first state that shows it. */
  faults(): OpenObligation[] {
    const nodes = [...this.nodes.values()].sort((one, other) => one.state - other.state);
    const nextOf = ({ next }: Node): Node[] => next;
    const isEndless = (group: Node[]): boolean => {
      const members = new Set(group);
      return (
        group.some(({ isFree }) => isFree) &&
        group.some(({ later }) => later.some((node) => members.has(node)))
      );
    };
    const systems = nodes.filter(({ isSystems }) => isSystems);
    const endless = new Set(cycles(systems, nextOf).filter(isEndless).flat());
    const hopeful = leadingTo(nodes, nextOf, ({ isKept }) => !isKept);
    const circling = leadingTo(systems, nextOf, (node) => endless.has(node));
    const found = new Map<Cut, OpenObligation>();
    for (const node of [
      ...nodes.filter((each) => !hopeful.has(each)),
      ...nodes.filter((each) => circling.has(each)),
    ])
      if (!found.has(node.cut))
        found.set(node.cut, { state: node.state, cut: node.cut, isHopeless: !hopeful.has(node) });
    return [...found.values()];
  }

  private link(from: Node, to: Node, lasts: boolean): void {
    this.memory.take(EDGE_BYTES);
    from.next.push(to);
    if (lasts) from.later.push(to);
  }

  private nodeOf(state: number, { name, cut, isSystems }: Obligation): Node {
    const key = `${state} ${name}`;
    let node = this.nodes.get(key);
    if (!node) {
      this.memory.take(NODE_BYTES);
      this.nodes.set(
        key,
        (node = { state, cut, isSystems, next: [], later: [], isKept: false, isFree: false }),
      );
    }
    return node;
  }
}
