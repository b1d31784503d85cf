import { CHANCE_STATE } from '../forms/layout.ts';
import type { Machine } from '../machine.ts';
import { OUTCOME } from '../machine/move-list.ts';
import { COMMITTED, ENDLESS, REFUSED } from '../machine/scheduler.ts';
import { KEEP } from '../machine/transactions.ts';
import { Branches } from './states/branches.ts';
import { Orders } from './states/orders.ts';
import { StateCodec } from './states/state-codec.ts';

/** Smart play-out: a search within one superstep for an order that meets the hot obligations. */

const MOST_RUNS = 20_000;
/** Each of these runs to the step limit. */
const MOST_ENDLESS = 5;

const codecs = new WeakMap<Machine, StateCodec>();

function codecOf(machine: Machine): StateCodec {
  const codec = codecs.get(machine) ?? new StateCodec(machine);
  codecs.set(machine, codec);
  return codec;
}

/** The best order that begins with `script`, and how many obligations it leaves open: infinitely many if it is refused. */
function search(
  machine: Machine,
  transact: () => number,
  script: readonly number[],
): { order: readonly number[]; open: number } {
  const { store, list, scheduler, transactions } = machine;
  const [mark, listed] = [store.top, list.top];
  const codec = codecOf(machine);
  let endless = 0;
  const tryOut = (chooser: Orders | undefined): number => {
    scheduler.chooser = chooser;
    const isRefused = transact() === REFUSED;
    if (isRefused && transactions.failure.kind === ENDLESS) endless++;
    const { unsent } = codec.copies;
    scheduler.chooser = undefined;
    store.rollback(mark);
    list.top = listed;
    return isRefused ? Infinity : unsent;
  };
  let best = { order: script, open: script.length === 0 ? tryOut(undefined) : Infinity };
  const branches = new Branches();
  const earlier = new Set<string>();
  for (let runs = 0; best.open > 0 && runs < MOST_RUNS && endless < MOST_ENDLESS; runs++) {
    const more = (): number[] => [store.cells[CHANCE_STATE]];
    const orders = new Orders(machine, { branches, codec, more, skipsCircles: true }, earlier, script);
    const open = tryOut(orders);
    if (open < best.open) best = { order: orders.order, open };
    if (!branches.next()) break;
  }
  return best;
}

/** The choices for a transaction under the smart strategy. If no order commits, they are the ones given. */
export function smartChoices(
  machine: Machine,
  transact: () => number,
  script: readonly number[],
): readonly number[] {
  return search(machine, transact, script).order;
}

/** Makes legal those of the listed moves that oldest-first refuses and some other order commits. */
export function rescueMoves(machine: Machine, from: number): void {
  const { list, transactions, code } = machine;
  for (let at = from, end = list.top; at < end; at += list.stride) {
    if (list.events[at + OUTCOME] !== REFUSED) continue;
    const whole = (): number =>
      transactions.attempt(code.play, at, KEEP) === COMMITTED ? COMMITTED : REFUSED;
    if (search(machine, whole, []).open < Infinity) list.events[at + OUTCOME] = COMMITTED;
  }
}
