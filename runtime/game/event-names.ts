import { decodeEvent, moveOf } from './event-text.ts';
import type { GameEvent, Move, TraceEntry } from './events.ts';
import type { Objects } from './objects.ts';
import type { Prepared } from '../compiler/prepared.ts';

/** What is known of the events whose numbers start alike. */
interface Node {
  next?: Map<number, Node>;
  move?: Move;
  /** By the chart that sent it. */
  entries?: Map<number, TraceEntry>;
}

/** So many events are remembered before all are forgotten. */
const REMEMBERED = 100_000;

/**
 * Events in names and in English. Wording one costs far more than playing it, so each is worded once, and the games of
 * a program share the result, frozen.
 */
export class EventNames {
  private readonly prepared: Prepared;
  private root: Node = {};
  private count = 0;

  constructor(prepared: Prepared) {
    this.prepared = prepared;
  }

  /** The move of one event, whose arguments are the `length` numbers from `from` on. */
  move(objects: Objects, signature: number, numbers: ArrayLike<number>, from: number, length: number): Move {
    const node = this.nodeFor(objects, signature, numbers, from, length);
    return (node.move ??= frozen(moveOf([this.decode(objects, signature, numbers, from, length)])));
  }

  entry(objects: Objects, signature: number, args: number[], chart: number): TraceEntry {
    const entries = (this.nodeFor(objects, signature, args, 0, args.length).entries ??= new Map());
    let entry = entries.get(chart);
    if (!entry) {
      const rule = this.prepared.analysis.specification.charts[chart]?.name ?? null;
      entries.set(
        chart,
        (entry = frozen({ ...this.decode(objects, signature, args, 0, args.length), rule })),
      );
    }
    return entry;
  }

  private decode(
    objects: Objects,
    signature: number,
    numbers: ArrayLike<number>,
    from: number,
    length: number,
  ): GameEvent {
    const args = Array.from({ length }, (_, index) => numbers[from + index]);
    return decodeEvent(objects, this.prepared.signatures.all[signature], args);
  }

  private nodeFor(
    objects: Objects,
    signature: number,
    numbers: ArrayLike<number>,
    from: number,
    length: number,
  ): Node {
    if (this.count > REMEMBERED) [this.root, this.count] = [{}, 0];
    let node = this.root;
    for (let index = -1; index < length; index++) {
      const key = index < 0 ? signature : numbers[from + index];
      // A name that an event gave to a new object belongs to one game, and to one line of its play.
      if (index >= 0 && objects.isGiven(key)) return {};
      const next = (node.next ??= new Map());
      let found = next.get(key);
      if (!found) {
        next.set(key, (found = {}));
        this.count++;
      }
      node = found;
    }
    return node;
  }
}

function frozen<Data extends object>(data: Data): Data {
  for (const part of Object.values(data)) if (typeof part === 'object' && part !== null) frozen(part);
  return Object.freeze(data);
}
