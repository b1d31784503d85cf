import type { Cut } from '../../forms/cuts.ts';
import type { CopyCodec, Wait } from '../states/copy-codec.ts';

/** Something that must happen in the end: what the live copies of one name wait for, or what a search adds of its own. */
export interface Debt {
  id: number;
  cut?: Cut;
  owner?: Wait['owner'];
  /** It is not the system's to pay, so a run that never pays it does not count. */
  isFair: boolean;
}

/** Equal sets are one object. */
export type Debts = ReadonlySet<Debt>;

/** The debts of some moment, each with the copies that wait. */
export type Owing = Map<Debt, number[]>;

export const NOTHING: Debts = new Set();

/** Time must go on, or else the game: a run in which neither does is only a moment. */
export const TIME: Debt = { id: 0, isFair: true };

/** Gives one object for each debt, however its state was reached. */
export class Ledger {
  private readonly copies: CopyCodec;
  private readonly countsTimers: boolean;
  private readonly byName = new Map<string, Debt>();
  private readonly sets = new Map([['', NOTHING]]);

  /** With `countsTimers`, that each timer runs out is a debt: a step between regions can be as short as one likes. */
  constructor(copies: CopyCodec, countsTimers: boolean) {
    this.copies = copies;
    this.countsTimers = countsTimers;
  }

  get all(): Map<string, Debt> {
    return this.byName;
  }

  named(name: string, { cut, owner }: Partial<Wait> = {}): Debt {
    let debt = this.byName.get(name);
    if (!debt) {
      const isFair = owner === 'outside' || owner === 'assumption' || owner === 'clock';
      this.byName.set(name, (debt = { id: this.byName.size + 1, cut, owner, isFair }));
    }
    return debt;
  }

  now(): Owing {
    const owing: Owing = new Map();
    for (const wait of this.copies.waits(this.countsTimers)) {
      const debt = this.named(wait.name, wait);
      owing.set(debt, [...(owing.get(debt) ?? []), wait.copy]);
    }
    return owing;
  }

  /** Those that are unpaid since a mark in the journal. Where several copies wait as one, the doubt goes against the system. */
  keptSince(owing: Owing, mark: number): Debt[] {
    const stays = (copy: number): boolean => !this.copies.hasMoved(copy, mark);
    return [...owing].flatMap(([debt, copies]) =>
      (debt.isFair ? copies.every(stays) : copies.some(stays)) ? [debt] : [],
    );
  }

  setOf(debts: Debt[]): Debts {
    const key = debts
      .map(({ id }) => id)
      .sort((one, other) => one - other)
      .join();
    const set = this.sets.get(key) ?? new Set(debts);
    this.sets.set(key, set);
    return set;
  }
}
