import type { Store } from '../../machine/store.ts';
import { NOTHING, TIME, type Debts, type Ledger, type Owing } from '../runs/debts.ts';
import type { Node } from '../runs/run-graph.ts';
import type { Arena } from './arena.ts';

/** The part of a run that is under way since its last node: one edge of the arena. */
export class Stretch {
  /** The node at which each run of the present transaction begins. */
  outset: Node;
  from: Node;
  private owedAtOutset: Owing = new Map();
  private owing: Owing = new Map();
  private mark = 0;
  private readonly arena: Arena;
  private readonly ledger: Ledger;
  private readonly store: Store;
  /** Whether the present transaction is a step of time, or of the game. */
  private readonly lasts: () => boolean;

  constructor(arena: Arena, ledger: Ledger, store: Store, lasts: () => boolean) {
    this.arena = arena;
    this.ledger = ledger;
    this.store = store;
    this.lasts = lasts;
    this.outset = this.from = arena.root;
  }

  /** The machine is in this node's state or, for the root, is about to start. Gives its debts. */
  setOut(node: Node): Debts {
    this.outset = node;
    this.owedAtOutset = node.state === undefined ? new Map() : this.ledger.now();
    return this.ledger.setOf([...this.owedAtOutset.keys()]);
  }

  beginRun(): void {
    [this.from, this.owing, this.mark] = [this.outset, this.owedAtOutset, this.store.top];
  }

  takeOption(option: Node): void {
    [this.from, this.owing, this.mark] = [option, this.ledger.now(), this.store.top];
  }

  keptTo(to: Node): Debts {
    // What is refused has been rolled back.
    if (to === this.arena.failure) return NOTHING;
    const lasts = this.from.state !== undefined && this.lasts();
    return this.ledger.setOf([...(lasts ? [] : [TIME]), ...this.ledger.keptSince(this.owing, this.mark)]);
  }
}
