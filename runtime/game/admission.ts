import { NUMBER, PLAYER, USER, type Property, type Value } from '../../charts/model/model.ts';
import { nameKey, nearestName } from '../../charts/model/names.ts';
import { conjuncts, constant, MOVER, SENDER, type Message, type Term } from '../../charts/model/query.ts';
import { actionText, valueText } from '../../charts/model/wording.ts';
import type { Engine } from './engine.ts';
import { decodeEvent } from './event-text.ts';
import type { Encoded, EventInput, Refusal } from './events.ts';
import type { Objects } from './objects.ts';
import { isForAnyTurn } from './offers.ts';
import { missRefusal, refusal } from './refusals.ts';
import type { Offer, Signature } from '../forms/signatures.ts';

/** From what a caller says to an event that the rules offer. */

export function isRefusal(value: object): value is Refusal {
  return 'message' in value && 'rules' in value;
}

/** A message with definite terms, as the event that it names now. A piece left open is named by its kind and owner. */
export function eventOf(
  { machine }: Engine,
  objects: Objects,
  { verb, property, sender, args, where }: Message,
): EventInput {
  const valueOf = (term: Term): Value => {
    if (term.kind === 'constant') return term.value;
    if (term === MOVER) return objects.name(machine.turn);
    const { evaluate, type } = machine.compileTerm(term);
    return objects.decode(evaluate(machine.turn), type);
  };
  const values = Object.fromEntries(args.map(({ role, term }) => [role, valueOf(term)]));
  if (sender?.kind !== 'variable')
    return { verb, property, sender: sender ? String(valueOf(sender)) : null, args: values };
  for (const part of conjuncts(where)) {
    if (part.kind === 'compare' && part.comparison === '=' && part.left.kind === 'property')
      values[part.left.property] = valueOf(part.right);
  }
  return { verb, sender: null, args: values };
}

/** The event in numbers, if the program has an event of its shape. A step up or down is the write that it comes to. */
export function encodeEvent(
  { machine }: Engine,
  objects: Objects,
  input: EventInput,
): (Encoded & { shape: Signature }) | Refusal {
  const { layout, prepared } = machine;
  const { property } = input;
  const sender = input.sender ?? (machine.turn === 0 ? USER : objects.name(machine.turn));
  let { verb, args: values = {} } = input;
  if (property !== undefined) {
    if (!layout.model.properties.some(({ id }) => id === property))
      return refusal('unreadable', `There is no property ${property}.`);
    if (verb === '#increase' || verb === '#decrease') {
      const step = Number(values.by ?? 1) * (verb === '#increase' ? 1 : -1);
      values = { to: machine.support.tidy(Number(objects.get(sender, property)) + step) };
    }
    verb = '#set';
  }
  const shapeWith = (read: (value: Value) => Value): Signature | undefined => {
    const args = Object.entries(values).map(([role, value]) => ({ role, term: constant(read(value)) }));
    return prepared.signatures.of({ verb, property, sender: constant(sender), args });
  };
  // Where any value may stand, a number is taken as a word.
  const shape = shapeWith((value) => value) ?? shapeWith(() => null);
  if (!shape)
    return unknownEvent(
      prepared.offers,
      verb,
      `${sender} ${actionText(
        verb,
        Object.entries(values).map(([role, value]) => [role, valueText(value)]),
      )}`,
      property,
    );
  const encoded = shape.slots.map(({ role, type }) =>
    objects.encode(role === SENDER ? sender : (values[role] ?? null), type),
  );
  if (property !== undefined && encoded[1] === 0 && !canBeEmptied(layout.property(property)))
    return refusal('unreadable', `The ${layout.property(property).name} cannot be nothing.`);
  if (property !== undefined) encoded[1] = objects.checked(layout.property(property), values.to ?? null);
  return { signature: shape.id, args: encoded, shape };
}

/** What is declared to be "either closed or open", and starts so, is never set to nothing from outside. */
export function canBeEmptied({ values, initial }: Property): boolean {
  return !values || initial === null;
}

function unknownEvent(offers: Offer[], verb: string, text: string, property?: string): Refusal {
  if (verb.startsWith('#')) {
    const advice =
      property === undefined ? '' : ' To give it a starting value, write "Initially … is …" in the rules.';
    return refusal(
      'not-offered',
      `No rule offers or listens for this, so it cannot come from outside.${advice}`,
    );
  }
  const verbs = offers.map(({ message }) => message.verb);
  const meant = verbs.includes(verb) ? verb : nearestName(verb, verbs);
  const like = offers.find(({ message }) => message.verb === meant) ?? offers[0];
  const advice = like
    ? ` An event reads like "${like.message.span.text.replace(/\s+/g, ' ')}", with a name for each thing.`
    : '';
  return refusal('not-offered', `No rule offers or listens for "${text}".${advice}`);
}

/** Gives a new name in an event to a new object of the inferred class that a rule expects there. */
function withNewObjects(engine: Engine, objects: Objects, event: Encoded, offer: Offer): Encoded {
  const { layout } = objects;
  const args = engine.offers.terms(offer).map((term, slot) => {
    const extent =
      term?.kind === 'variable' && layout.hasClass(term.type) ? layout.extent(term.type) : undefined;
    const id = event.args[slot];
    if (!extent?.added || id === 0 || offer.signature.slots[slot].type === NUMBER || layout.extentOf(id))
      return id;
    const words = objects.name(id).split(/[ _]/);
    // "The red button" can be a button, but "the red lever" cannot.
    if (words.length > 1 && !nameKey(words.join(' ')).endsWith(nameKey(extent.of.name))) return id;
    const known = objects.encode(objects.name(id), extent.of.name);
    return known === id ? objects.adopt(objects.name(id), extent) : known;
  });
  return { signature: event.signature, args };
}

/** The first event of a transaction, if it is on offer to its sender now. It may add objects to the store. */
export function admit(
  engine: Engine,
  objects: Objects,
  event: Encoded & { shape: Signature },
  earlier: readonly number[] = [],
): { event: Encoded; offer: Offer } | Refusal {
  const { machine, offers } = engine;
  const { store, layout, turn } = machine;
  const isPlayers =
    turn !== 0 && event.shape.property === undefined && layout.extentOf(event.args[0])?.of.name === PLAYER;
  const player = isPlayers ? event.args[0] : turn;
  const candidates = offers.of(event.signature);
  const notTheirTurn = (): Refusal =>
    refusal('not-your-turn', `It is ${objects.name(turn)}'s turn, not ${objects.name(player)}'s.`);
  if (player !== turn && candidates.length > 0 && !candidates.some(isForAnyTurn)) return notTheirTurn();
  const offer = offers.find(event, player);
  if (offer) return { event, offer };
  if (
    player !== turn &&
    candidates.some((each) => offers.holds(offers.test(each), offers.test(each).parts, player, event.args))
  )
    return notTheirTurn();
  for (const candidate of candidates.filter(({ message }) => message.binds.length > 0)) {
    const mark = store.top;
    const named = withNewObjects(engine, objects, event, candidate);
    if (store.top !== mark && offers.find(named, player)) return { event: named, offer: candidate };
    store.rollback(mark);
  }
  return missRefusal(
    objects,
    engine.misses.nearest(event, player, earlier),
    event,
    decodeEvent(objects, event.shape, event.args).text,
  );
}

/** The offers whose arguments are these Squares and otherwise fixed, as events. */
export function eventsOn({ machine, offers }: Engine, objects: Objects, squares: string[]): EventInput[] {
  const events = machine.prepared.offers.flatMap((offer): EventInput[] => {
    const { chart, message, signature } = offer;
    const left = [...squares];
    const [sender, ...values] = offers.terms(offer).map((term, slot): Value | undefined => {
      if (term?.kind === 'constant') return term.value;
      if (term?.kind === 'variable' && term.type === machine.layout.board?.class) return left.shift();
      return slot > 0 ? undefined : term && machine.turn !== 0 ? objects.name(machine.turn) : USER;
    });
    if (
      chart.kind === 'action' ||
      message.property !== undefined ||
      left.length > 0 ||
      [sender, ...values].includes(undefined)
    )
      return [];
    const args = Object.fromEntries(
      values.map((value, index) => [signature.slots[index + 1].role, value ?? null]),
    );
    return [{ verb: message.verb, sender: String(sender), args }];
  });
  return [...new Map(events.map((event) => [JSON.stringify(event), event])).values()];
}
