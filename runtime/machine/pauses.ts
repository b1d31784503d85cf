import { CHANCE_STATE, PAUSE } from '../forms/layout.ts';
import { steered } from './legality.ts';
import { FIRST_ARGUMENT, NO_PARENT, OUTCOME, type MoveList } from './move-list.ts';
import { PAUSED } from './scheduler.ts';
import type { Store } from './store.ts';
import type { Courses } from './transactions.ts';

/** A move that waits for a player. The store holds what it has done so far, but not its copies: it goes on by running again. */
export interface Pause {
  /** The length of the journal before it. */
  mark: number;
  events: { signature: number; args: number[] }[];
  courses: Courses;
  /** The id of whoever owes the next event. */
  player: number;
}

/** Keeps the move in progress as part of the state, so that a rollback goes back to an earlier pause, or to none. */
export class Pauses {
  /** By the number that the store holds for each. A game has its own. */
  kept = new Map<number, Pause>();
  private readonly store: Store;
  private readonly list: MoveList;

  constructor(store: Store, list: MoveList) {
    this.store = store;
    this.list = list;
  }

  get current(): Pause | undefined {
    const key = this.store.cells[PAUSE];
    return key === 0 ? undefined : this.kept.get(key);
  }

  /** Notes that the move which ends at an entry has just paused, and has listed what could follow from `next` on. */
  hold(at: number, next: number, mark: number, courses: Courses): void {
    const { list, store } = this;
    const events = list.chain(at).map((entry) => ({
      signature: list.events[entry],
      args: [...list.events.subarray(entry + FIRST_ARGUMENT, entry + list.stride)],
    }));
    const key = store.top + 1;
    this.kept.set(key, { mark, events, courses, player: list.events[next + FIRST_ARGUMENT] });
    store.set(PAUSE, key);
  }

  /** Goes back to before the move, and gives the courses by which it draws as it did, and then from chance as it now stands. */
  unwind({ mark, events, courses }: Pause): Courses {
    const { store } = this;
    const state = store.cells[CHANCE_STATE];
    store.revert(mark);
    return steered(courses, events.length, () => store.set(CHANCE_STATE, state));
  }

  /** Lists the events so far, and gives the entry of the last. */
  relist({ events }: Pause): number {
    const { list } = this;
    return events.reduce((parent, { signature, args }) => {
      const at = list.push(signature, args, parent);
      list.events[at + OUTCOME] = PAUSED;
      return at;
    }, NO_PARENT);
  }
}
