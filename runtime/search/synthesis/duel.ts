import type { Request } from '../../game/choosers.ts';
import { elapseEvent } from '../../game/event-text.ts';
import type { Table } from '../../game/table.ts';
import { PlayoutError } from '../../machine/playout-error.ts';
import type { Debt } from '../runs/debts.ts';
import { Evasion } from '../runs/evasion.ts';
import type { Edge, Node } from '../runs/run-graph.ts';
import type { Trace } from '../states/trace.ts';
import type { Arena } from './arena.ts';
import type { Contest } from './contest.ts';
import type { Stretch } from './stretch.ts';

/** An event, with the rule that sends it. One from outside has none. */
export interface Line {
  text: string;
  rule: string | null;
}

/** How far a game against the outside has come. The trace holds the transactions that are complete. */
export interface Round extends Trace {
  happened: Line[];
  /** What the system can send next. Once there is nothing to choose, `outcome` says how it has lost. */
  choices: Line[];
  outcome?: string;
}

/** A way through the arena, as the edges of each transaction. If it ends in a loop, `debt` is never paid there. */
export interface Course {
  legs: Edge[][];
  loop?: { from: number; debt: Debt };
}

/** The outside follows its winning strategy. The system makes these choices or, with none given, holds out as long as it can. */
export function courseOf(arena: Arena, contest: Contest, choices?: readonly number[]): Course {
  const edges: Edge[] = [];
  const legsOf = (some: Edge[]): Edge[][] => {
    const legs: Edge[][] = [];
    for (const edge of some)
      if (edge.from.isSystems || arena.places.has(edge.from)) legs[legs.length - 1].push(edge);
      else if (!edge.isIdle) legs.push([edge]);
    return legs;
  };
  let [node, made, since] = [arena.root, 0, 0];
  for (let loss = contest.lost.get(node); loss && node !== arena.failure; loss = contest.lost.get(node)) {
    const { how } = loss;
    if (edges.length > 0 && contest.lost.get(edges[edges.length - 1].from)?.how !== how) since = edges.length;
    const taken = edges.slice(since);
    const start = how instanceof Evasion ? how.loopIn(taken) : -1;
    if (how instanceof Evasion && start >= 0)
      return {
        legs: legsOf(edges),
        loop: { from: legsOf(edges.slice(0, since + start)).length, debt: how.debt },
      };
    let edge = how instanceof Evasion ? how.next(node, taken) : (how.get(node) ?? node.out[0]);
    if (node.isSystems && !choices) edge = contest.defenceAt(node);
    else if (node.isSystems && choices && node.out.length > 1) {
      if (made === choices.length) break;
      edge = node.out[choices[made++]];
      if (!edge) throw new PlayoutError(`The choices here run from 0 to ${node.out.length - 1}.`);
    }
    edges.push(edge);
    node = edge.to;
  }
  return { legs: legsOf(edges) };
}

/** Keeps the runs of a transaction to the edges of one leg. */
export class Follower {
  /** Where a leg ends at a moment of choice: what has happened in it, and the choices. */
  pending: Pick<Round, 'happened' | 'choices'> | undefined;
  leg: Edge[] = [];
  /** How many of its edges the run has taken. */
  private taken = 0;
  private readonly arena: Arena;
  private readonly stretch: Stretch;
  private readonly names: Table;

  constructor(arena: Arena, stretch: Stretch, names: Table) {
    this.arena = arena;
    this.stretch = stretch;
    this.names = names;
  }

  get choices(): Line[] {
    return this.pending?.choices ?? [];
  }

  beginRun(): void {
    this.taken = 0;
    this.pending = undefined;
  }

  /** Gives nothing if the run has left the leg. */
  choose(moment: Node | undefined, requests: Request[]): number | undefined {
    const { arena, names } = this;
    if (this.pending) return 0;
    if (!moment || !this.isNext(moment)) return undefined;
    const option = this.leg.at(this.taken + 1);
    this.taken += 2;
    if (option) this.stretch.takeOption(option.to);
    else {
      const choices = moment.out.map((edge) => names.describe(requests[arena.placeOf(edge)]));
      this.pending = {
        happened: names.entriesOf(names.machine.support.trace ?? []),
        choices: choices.map(({ event, rule }) => ({ text: event.text, rule })),
      };
    }
    return arena.placeOf(option ?? moment.out[0]);
  }

  /** Whether a run that ends at a node is the one that is wanted. */
  endsAt(node: Node | undefined): boolean {
    return this.pending !== undefined || (this.taken === this.leg.length - 1 && this.isNext(node));
  }

  private isNext(node: Node | undefined): boolean {
    const edge = this.leg.at(this.taken);
    return edge !== undefined && edge.to === node && edge.kept === this.stretch.keptTo(node);
  }
}

/** What has happened, with each number standing for a wait of so many milliseconds. Waits that follow each other become one. */
export function linesOf(happened: (Line | number)[]): Line[] {
  let waited = 0;
  return happened.flatMap((each, at) => {
    if (typeof each !== 'number') return { text: each.text, rule: each.rule };
    waited = typeof happened[at - 1] === 'number' ? waited + each : each;
    return typeof happened[at + 1] === 'number' ? [] : { text: elapseEvent(waited / 1000).text, rule: null };
  });
}
