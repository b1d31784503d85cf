import { NUMBER, OVER, PIECE_KIND, PIECE_OWNER, TURN, WINNER, type Value, WON } from '../model/model.ts';
import { append, valueKey } from '../model/names.ts';
import { pileProperties } from '../model/piles.ts';
import { argument, type Message } from '../model/query.ts';
import type { Subject } from './subject.ts';

/** The values that a property can come to hold, whether or not the rules that give them ever run. */
export interface Range {
  /** Whether anything gives it a value: a rule, a host method, an event from outside, or the set-up. */
  isGiven: boolean;
  /** It can hold values that cannot be listed. */
  isOpen: boolean;
  values: Map<string, Value>;
}

const KEPT_BY_ENGINE = [PIECE_KIND, PIECE_OWNER, TURN, WINNER, OVER];
/** A property that is copied from one with more values than this counts as open, which keeps the work linear. */
const MANY = 64;

export function rangesOf({ model, analysis, external }: Subject): Map<string, Range> {
  const ranges = new Map<string, Range>();
  for (const { id, initial, setting, type } of model.properties) {
    const isOpen = setting === true || KEPT_BY_ENGINE.includes(id);
    const first = initial ?? (type === NUMBER ? 0 : null);
    ranges.set(id, {
      isGiven: isOpen || initial !== null,
      isOpen,
      values: new Map([[valueKey(first), first]]),
    });
  }
  const give = (id: string, value: Value | undefined): void => {
    const range = ranges.get(id);
    if (!range) return;
    range.isGiven = true;
    if (value === undefined) range.isOpen = true;
    else range.values.set(valueKey(value), value);
  };
  const copiedTo = new Map<string, string[]>();
  const write = (message: Message): void => {
    const [{ property }, term] = [message, argument(message, 'to')];
    if (property === undefined) return;
    if (term?.kind !== 'property') return give(property, term?.kind === 'constant' ? term.value : undefined);
    append(copiedTo, term.property, property);
    give(property, null);
  };
  for (const { property, value } of model.setup) give(property, value);
  for (const { id, initials = {} } of model.properties)
    for (const value of Object.values(initials)) give(id, value);
  for (const id of [...model.hosted.flatMap(({ writes }) => writes), ...pileProperties(model), WON])
    give(id, undefined);
  for (const { message } of external) write(message);
  for (const { sends } of analysis.footprints) sends.forEach(write);
  const queue = [...copiedTo.keys()];
  for (const source of queue)
    for (const id of copiedTo.get(source) ?? []) {
      const [from, to] = [ranges.get(source), ranges.get(id)];
      if (!from || !to || to.isOpen) continue;
      const size = to.values.size;
      // What is copied from a property that is never set is reported there.
      if (from.isOpen || !from.isGiven || from.values.size > MANY) give(id, undefined);
      else for (const value of from.values.values()) give(id, value);
      if (to.isOpen || to.values.size > size) queue.push(id);
    }
  return ranges;
}
