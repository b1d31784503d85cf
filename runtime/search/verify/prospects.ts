import type { Claim } from '../../../charts/model/chart.ts';
import { append } from '../../../charts/model/names.ts';
import type { Cut } from '../../forms/cuts.ts';
import { Ledger, TIME, type Debt, type Debts, type Owing } from '../runs/debts.ts';
import { RunGraph, type Node } from '../runs/run-graph.ts';
import { ABSENT } from '../states/key-set.ts';
import type { Memory } from '../states/memory.ts';
import type { Leg } from '../states/search.ts';
import type { StateSpace } from '../states/state-space.ts';
import { fairLoop } from '../runs/loops.ts';

/** What a claim calls always possible: whether it is so in the present state, and whether the transition has shown it. */
export interface Hope {
  claim: Claim;
  holds(): boolean;
  isShown(): boolean;
}

/** A wait that can stay open from a state on. With no `loop`, no run from there ends it. */
export interface Default {
  state: number;
  cut: Cut;
  loop?: Leg[];
}

/**
 * What only whole runs can show. A hot message is at fault where nothing can meet it any more. One of the system's, and
 * whatever a requirement awaits, is also where a run can put it off for ever while time passes and others do what they must.
 */
export class Prospects {
  private readonly space: StateSpace;
  private readonly graph: RunGraph;
  private readonly ledger: Ledger;
  private readonly hopes: Map<Debt, Hope>;
  private owing: Owing = new Map();
  /** The current state's, unless nothing is to be asked of it. */
  private node: Node | undefined;
  /** A bound has kept out a state to which it leads. */
  private isCut = false;

  constructor(space: StateSpace, memory: Memory, hopes: Hope[]) {
    this.space = space;
    this.graph = new RunGraph(memory);
    this.ledger = new Ledger(space.codec.copies, space.isByRegions);
    this.hopes = new Map(hopes.map((hope) => [this.ledger.named(hope.claim.name), hope]));
  }

  get cuts(): Cut[] {
    return [...this.ledger.all.values()].flatMap(({ cut, owner }) => (cut && owner !== 'clock' ? [cut] : []));
  }

  enter(state: number): void {
    const debts = this.ledger.setOf([...(this.owing = this.owingNow()).keys()]);
    this.node = debts.size > 0 || this.space.hasAssumptions ? this.graph.at(state) : undefined;
    if (this.node) this.node.debts = debts;
    this.isCut = false;
  }

  step(to: number): void {
    if (to === ABSENT) this.isCut = true;
    else if (this.node) this.graph.link(this.node, this.graph.at(to), this.kept(this.owing));
  }

  leave(isWhole: boolean, canIdle: boolean): void {
    const { node } = this;
    if (!node) return;
    node.isWhole = isWhole && !this.isCut;
    if (canIdle) this.graph.link(node, node, node.debts, true);
  }

  /** For each cut at fault, the nearest state that shows it. */
  defaults(): Default[] {
    const { graph } = this;
    const { fairness } = graph;
    const found = new Map<Cut, Default>();
    for (const [debt, owing] of this.byDebt()) {
      const { cut, owner, isFair } = debt;
      if (!cut || found.has(cut)) continue;
      const hopeless =
        owner === 'system' || owner === 'outside' ? graph.firstHopeless(debt, owing) : undefined;
      if (hopeless) found.set(cut, { state: hopeless.state ?? ABSENT, cut });
      if (hopeless || isFair) continue;
      const loop = fairLoop(debt, owing, fairness);
      if (!loop) continue;
      const legs = loop.flatMap(({ to, kept, isIdle }) => (isIdle ? [] : [this.leg(to, kept)]));
      found.set(cut, { state: loop[0].from.state ?? ABSENT, cut, loop: legs });
    }
    return [...found.values()];
  }

  /** By claim, the nearest state from which it is no longer possible. */
  lostHopes(): Map<Claim, number> {
    const owing = this.byDebt();
    return new Map(
      [...this.hopes].flatMap(([debt, { claim }]) => {
        const state = this.graph.firstHopeless(debt, owing.get(debt) ?? [])?.state;
        return state === undefined ? [] : [[claim, state]];
      }),
    );
  }

  /** Whether some whole run keeps to the assumptions. Ask only after a complete search. */
  hasFairRun(): boolean {
    const { nodes, fairness } = this.graph;
    return !this.space.hasAssumptions || fairLoop(undefined, nodes, fairness) !== undefined;
  }

  private byDebt(): Map<Debt, Node[]> {
    const owing = new Map<Debt, Node[]>();
    for (const node of this.graph.states) for (const debt of node.debts) append(owing, debt, node);
    return owing;
  }

  private owingNow(): Owing {
    const owing = this.ledger.now();
    for (const [debt, hope] of this.hopes) if (!hope.holds()) owing.set(debt, []);
    return owing;
  }

  private kept(owing: Owing): Debts {
    const { ledger, space } = this;
    const kept = ledger.keptSince(owing, space.mark);
    for (const [debt, hope] of this.hopes) if (owing.has(debt) && !hope.isShown()) kept.push(debt);
    return ledger.setOf(space.lasts ? kept : [TIME, ...kept]);
  }

  private leg({ state = ABSENT }: Node, kept: Debts): Leg {
    const prepare = (): (() => boolean) => {
      const owing = this.owingNow();
      return () => this.kept(owing) === kept;
    };
    return { to: state, prepare };
  }
}
