import { GAME, NUMBER, PIECE_KIND, SYSTEM, USER, WORD, type Value } from '../../charts/model/model.ts';
import { DIRECT, SENDER, START, TELL } from '../../charts/model/query.ts';
import { actionText, numberText, propertyText, toldText, valueText } from '../../charts/model/wording.ts';
import { ELAPSE, type Encoded, type GameEvent, type Move, type TraceEntry } from './events.ts';
import type { Objects } from './objects.ts';
import type { Signature } from '../forms/signatures.ts';

export function moveOf(events: GameEvent[]): Move {
  return { events, text: events.map(({ text }) => text).join(', and then ') };
}

export function elapseEvent(seconds: number): GameEvent {
  const text = seconds === 1 ? '1 second elapses' : `${numberText(seconds)} seconds elapse`;
  return { verb: ELAPSE, sender: null, args: { seconds }, squares: [], text };
}

/** An event in names and in English. `extra` is the number that a trace notes after the arguments. */
export function decodeEvent(
  objects: Objects,
  signature: Signature,
  args: Encoded['args'],
): GameEvent & Pick<TraceEntry, 'piece' | 'told'> {
  const { layout } = objects;
  const { verb, property, slots } = signature;
  const extra: number | undefined = args[slots.length];
  const values = slots.map(({ type }, index) => objects.decode(args[index], type));
  const classAt = (index: number) =>
    slots[index].type === NUMBER ? undefined : layout.extentOf(args[index])?.of;
  const texts = values.map((value, index) =>
    index === 0 && (value === USER || value === SYSTEM) ? `the ${value}` : valueText(value, classAt(index)),
  );
  const roles = slots
    .map(({ role }, index): [string, Value] => [role, values[index]])
    .filter(([role]) => role !== SENDER);
  const squares = values
    .filter((_, index) => classAt(index)?.name === layout.board?.class && layout.board)
    .map(String);
  const event = {
    verb,
    ...(property !== undefined && { property }),
    sender: slots[0]?.role === SENDER ? String(values[0]) : null,
    args: Object.fromEntries(roles),
    squares,
  };
  if (property !== undefined) {
    const place = propertyText(texts[0], layout.property(property).name, classAt(0));
    const { name, flag, values: listed } = layout.property(property);
    if (listed) texts[1] = valueText(values[1]);
    const isNews = verb === '#set' && extra !== args[1];
    if (isNews && flag) {
      return { ...event, text: `${texts[0]} ${values[1] ? 'becomes' : 'is no longer'} ${name}` };
    }
    if (isNews && property === PIECE_KIND && values[1] !== null)
      return { ...event, text: `${texts[0]} becomes ${texts[1]}` };
    const change = args[1] < 0 ? `decreases by ${numberText(-args[1])}` : `increases by ${texts[1]}`;
    return {
      ...event,
      text: `${place} ${verb === '#increase' ? change : `${extra === args[1] ? 'is set' : 'changes'} to ${texts[1]}`}`,
    };
  }
  const own = objects.concepts.verb(verb);
  if (own?.actsOnPiece) {
    const owner = objects.decode(layout.ownerOf(extra ?? 0), WORD);
    const piece = extra
      ? { kind: objects.name(layout.kindOf(extra)), owner: owner === null ? null : String(owner) }
      : undefined;
    return { ...event, piece, text: own.text({ values, texts, piece }) };
  }
  if (own) return { ...event, text: own.text({ values, texts }) };
  if (verb === START)
    return { ...event, text: `the ${layout.model.players.length > 0 ? GAME : SYSTEM} starts` };
  if (verb.startsWith(TELL)) {
    const fillings = values.slice(1).map((value) => (typeof value === 'string' ? value : valueText(value)));
    const told = toldText(verb, fillings);
    return { ...event, told, text: `${texts[0]} is told "${told}"` };
  }
  const said = slots.slice(1).map(({ role }, index): [string, string] => [role, texts[index + 1]]);
  // After a verb, "on" alone would be read as part of it.
  const quoted = said.map(([role, text]): [string, string] => [
    role,
    role === DIRECT && /^(?:on|off|up|down|in|out)$/.test(text) ? `"${text}"` : text,
  ]);
  return { ...event, text: `${texts[0]} ${actionText(verb, quoted)}` };
}
