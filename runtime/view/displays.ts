import type { Display, Listing, Value } from '../../charts/model/model.ts';
import { listed } from '../../charts/model/names.ts';
import type { Term } from '../../charts/model/query.ts';
import { valueText } from '../../charts/model/wording.ts';
import type { Objects } from '../game/objects.ts';
import type { Machine } from '../machine.ts';

/** Gives what is shown when "the player" is this one. */
type Reader = (objects: Objects, player: number) => Value;

function compilePart(machine: Machine, part: string | Term | Listing): Reader {
  if (typeof part === 'string') return () => part;
  if ('kind' in part) {
    const { evaluate, type } = machine.compileTerm(part);
    return (objects, player) => objects.decode(evaluate(player), type);
  }
  const matches = machine.compileQuery<number[]>([], ({ code }) => code.list(part.each, part.where));
  return (objects, player) => {
    const ids = matches(player).toSorted((one, other) => one - other);
    return listed(ids.map((id) => textOf(objects.decode(id, part.each.type)))) || 'none';
  };
}

function textOf(value: Value): string {
  return typeof value === 'string' ? value : valueText(value);
}

export function compileDisplay(machine: Machine, display: Display): Reader {
  if ('term' in display) return compilePart(machine, display.term);
  const readers = display.parts.map((part) => compilePart(machine, part));
  return (objects, player) => readers.map((read) => textOf(read(objects, player))).join('');
}
