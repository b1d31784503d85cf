import { CHANCE_STATE } from '../forms/layout.ts';
import { isRefusal } from './admission.ts';
import { amend } from './amendment.ts';
import { AMEND, ELAPSE, type Choice, type EventInput, type Played, type Refusal } from './events.ts';
import { refusal } from './refusals.ts';
import type { SavedMove } from './saved-game.ts';
import type { How, Watcher } from './strategies.ts';
import type { Run, Table } from './table.ts';

export interface Entry extends Run {
  inputs: EventInput[];
  /** The length of the journal before it. */
  mark: number;
  edition?: 1;
}

/** How a transaction is run, beside its events and choices. */
export type Manner = Pick<How, 'isLive' | 'by'> & Pick<Entry, 'edition'>;

/** A refusal looks so many transactions back for an offer that has lapsed. */
const RECALLED = 8;

/** A game's transactions: those played, those taken back, and one that is unfinished. Change it only inside `table.use`. */
export class Timeline {
  /** What each complete transaction did, oldest first. */
  readonly played: Played[] = [];
  private readonly table: Table;
  private readonly entries: Entry[] = [];
  private undone: Entry[] = [];
  /** A move that waits for the player, or for a choice. */
  private unfinished: Entry | undefined;

  constructor(table: Table) {
    this.table = table;
  }

  get isAtRest(): boolean {
    return this.unfinished === undefined;
  }

  /** The move that is waiting for the player to go on. */
  get begun(): Played | undefined {
    return this.paused?.played;
  }

  get choices(): Choice[] {
    return this.unfinished?.open ?? [];
  }

  get canUndo(): boolean {
    return this.entries.length > 0 || !this.isAtRest;
  }

  get canRedo(): boolean {
    return this.undone.length > 0 && this.isAtRest;
  }

  get saved(): SavedMove[] {
    return (this.paused ? [...this.entries, this.paused] : this.entries).map(savedMove);
  }

  get beyond(): { undone: SavedMove[]; unfinished: SavedMove[] } {
    return {
      undone: this.undone.map(savedMove).reverse(),
      unfinished: this.unfinished ? [savedMove(this.unfinished)] : [],
    };
  }

  /** Plays events from outside, which go on with the unfinished move if there is one. */
  advance(read: () => EventInput[] | Refusal, manner: Manner): Entry | Refusal {
    const waiting = this.unfinished;
    if (waiting?.status === 'choosing')
      return refusal('not-offered', 'The system is waiting for a choice of its next message.');
    const inputs = read();
    if (isRefusal(inputs)) return inputs;
    if (inputs.at(0)?.verb === AMEND) return refusal('not-offered', 'Only a record can amend a game.');
    const isTime = inputs[0]?.verb === ELAPSE;
    if (isTime && manner.by) return refusal('not-offered', 'Time is not for a player to pass.');
    if (isTime && waiting) return this.elapseBefore(waiting, inputs, manner);
    const all = [...(waiting?.inputs ?? []), ...inputs];
    return this.restart(all, waiting?.choices ?? [], { ...manner, edition: waiting?.edition });
  }

  /** Runs a transaction in the place of the unfinished one, which stays if this is refused. */
  restart(inputs: EventInput[], choices: readonly number[], manner: Manner): Entry | Refusal {
    const waiting = this.unfinished;
    if (waiting) this.table.machine.store.rollback(waiting.mark);
    const found = this.commit(inputs, choices, manner);
    if (isRefusal(found)) this.resume(waiting);
    return found;
  }

  /** Takes one of the `choices`. If that is refused, the whole transaction is given up. */
  choose(index: number, manner: Manner): Entry | Refusal {
    const { inputs = [], choices = [] } = this.unfinished ?? {};
    const found = this.commit(inputs, [...choices, index], manner);
    if (isRefusal(found)) this.unfinished = undefined;
    return found;
  }

  /** The game has gone another way, so what was taken back cannot be played again. */
  forgetUndone(): void {
    this.undone = [];
  }

  undo(): Entry | undefined {
    const entry = this.unfinished ?? this.entries.pop();
    if (!entry) return undefined;
    if (entry !== this.unfinished) this.undone.push(entry);
    this.unfinished = undefined;
    this.played.length = this.entries.length;
    this.table.machine.store.rollback(entry.mark);
    entry.takeBack?.();
    return entry;
  }

  redo(manner: Manner): Entry | Refusal | undefined {
    const entry = this.canRedo ? this.undone.pop() : undefined;
    return entry && this.commit(entry.inputs, entry.choices, { ...manner, edition: entry.edition });
  }

  /** Gives a function that comes back to this moment from after a transaction, and leaves nothing to redo. */
  bookmark(): (from: Pick<Entry, 'mark'>) => void {
    const [waiting, count] = [this.unfinished, this.entries.length];
    return ({ mark }) => {
      this.entries.length = this.played.length = count;
      this.table.machine.store.rollback(mark);
      this.resume(waiting);
    };
  }

  /** Runs events before a watcher, with these first choices among enabled messages, and takes them back. */
  watch(inputs: EventInput[], choices: readonly number[], watcher: Watcher): Run | Refusal {
    const { table, paused } = this;
    const comeBack = this.bookmark();
    const mark = this.unfinished?.mark ?? table.machine.store.top;
    const script = choices.length > 0 ? choices : (paused?.choices ?? []);
    table.machine.store.rollback(mark);
    const run = table.run([...(paused?.inputs ?? []), ...inputs], {
      script,
      salt: this.entries.length,
      watcher,
    });
    comeBack({ mark });
    return run;
  }

  private get paused(): Entry | undefined {
    return this.unfinished?.status === 'paused' ? this.unfinished : undefined;
  }

  private elapseBefore(waiting: Entry, [time, ...more]: EventInput[], manner: Manner): Entry | Refusal {
    const { machine, objects } = this.table;
    const { store, decider } = machine;
    const chance = (): number => store.cells[CHANCE_STATE];
    const [drawn, comeBack] = [chance(), this.bookmark()];
    store.rollback(waiting.mark);
    const undrawn = chance();
    const sender = decider === machine.turn ? null : objects.name(decider);
    const found = this.commit([{ ...time, sender }, ...more], [], manner);
    if (isRefusal(found) || drawn === undrawn || chance() === undrawn) {
      this.resume(waiting);
      return found;
    }
    comeBack(waiting);
    return refusal('not-offered', 'Time would change what chance has drawn in this move. Finish it first.');
  }

  private resume(waiting: Entry | undefined): void {
    this.unfinished = undefined;
    if (waiting) this.commit(waiting.inputs, waiting.choices, { edition: waiting.edition });
  }

  private commit(
    inputs: EventInput[],
    script: readonly number[],
    { edition, ...manner }: Manner,
  ): Entry | Refusal {
    const mark = this.table.machine.store.top;
    const run =
      inputs.at(0)?.verb === AMEND
        ? amend(this.table, inputs[0])
        : this.table.run(inputs, {
            ...manner,
            script,
            salt: this.entries.length,
            earlier: this.entries
              .slice(-RECALLED)
              .map((entry) => entry.mark)
              .reverse(),
            isFirstEdition: edition === 1,
          });
    if (isRefusal(run)) return run;
    const entry = { ...run, inputs: run.played.events, mark, edition };
    this.unfinished = run.status === 'played' ? undefined : entry;
    if (run.status === 'played') this.played[this.entries.push(entry) - 1] = run.played;
    return entry;
  }
}

function savedMove({ played, choices, edition }: Entry): SavedMove {
  const events = played.events.map(({ verb, property, sender, args }) => ({
    verb,
    ...(property !== undefined && { property }),
    sender,
    args,
  }));
  return { text: played.text, events, choices, ...(edition && { edition }) };
}
