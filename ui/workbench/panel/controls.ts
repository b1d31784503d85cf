import {
  conjuncts,
  NUMBER,
  PLAYER,
  USER,
  type EventInput,
  type GameEvent,
  type Message,
  type Model,
  type Term,
  type Value,
} from '../../../index.ts';
import { worded } from '../../../protocols/event-text.ts';
import { unpack } from '../../../protocols/offers.ts';
import type { Snapshot } from '../../../protocols/session.ts';
import { isClosed, isOpenClass, knownValues, type Domain } from '../model/value-field.ts';

/** From the patterns that a program listens for to buttons and forms. */

export interface Field extends Domain {
  role: string;
}

/** An event with blanks to fill in. */
export interface Form {
  event: EventInput;
  fields: Field[];
  /** Its number is from a range, so the game lists the legal ones. */
  isRange: boolean;
}

export interface Button {
  event: GameEvent;
  /** Its words, without those of its group's heading. */
  label: string;
  /** False if it would be refused now. It can still be pressed, to see why. */
  isLegal: boolean;
}

export interface Group {
  heading: string;
  buttons: Button[];
}

/** With more ways to fill it in than this, a pattern is a form. */
const MOST_BUTTONS = 24;

function domainOf({ properties }: Model, term: Term): Domain {
  if (term.kind === 'variable') return { type: term.type };
  return properties.find(({ id }) => term.kind === 'property' && id === term.property) ?? { type: NUMBER };
}

function formOf({ model, view }: Snapshot, { verb, property, sender, args, where }: Message): Form {
  const written = model.properties.find(({ id }) => id === property);
  const isStep = verb === '#increase' || verb === '#decrease';
  const terms = args.filter(({ role }) => !written || role !== 'from');
  const isMovers = view.turn !== null && sender?.kind === 'variable' && sender.type === PLAYER && !written;
  if (sender && !isMovers) terms.push({ role: 'sender', term: sender });
  const event = {
    verb: written && !isStep ? '#set' : verb,
    property,
    sender: isMovers ? view.turn : USER,
    args: {},
  };
  const values = terms.map(({ role, term }): [string, Value] => [
    role,
    term.kind === 'constant' ? term.value : null,
  ]);
  const fields = terms.flatMap(({ role, term }): Field[] =>
    term.kind === 'constant'
      ? []
      : [{ ...(written && role === 'to' ? written : domainOf(model, term)), role }],
  );
  if (written && !isStep && !terms.some(({ role }) => role === 'to')) {
    values.push(['to', null]);
    fields.push({ ...written, role: 'to' });
  }
  return {
    event: filled(event, values),
    fields,
    isRange: conjuncts(where).some(({ kind }) => kind === 'range'),
  };
}

export function filled(event: EventInput, values: [string, Value][]): EventInput {
  const { sender = event.sender, ...args } = Object.fromEntries(values);
  return { ...event, sender: String(sender), args: { ...event.args, ...args } };
}

function keyOf({ verb, property, sender, args = {} }: EventInput): string {
  const roles = Object.entries(args).sort(([one], [other]) => one.localeCompare(other));
  return JSON.stringify([verb, property, sender, roles]);
}

/** Every way to fill a form in with known values, unless there are many. */
function fillings({ model, objects }: Snapshot, { event, fields }: Form): EventInput[] | undefined {
  const choices = fields.map((field) =>
    isOpenClass(model, field.type)
      ? objects[field.type]
      : isClosed(model, field)
        ? knownValues(model, field)
        : [],
  );
  if (choices.reduce((count, values) => count * values.length, 1) > MOST_BUTTONS) return undefined;
  return fields.reduce(
    (events, { role }, index) =>
      events.flatMap((each) => choices[index].map((value) => filled(each, [[role, value]]))),
    [event],
  );
}

/** Buttons with one sender stand under the words that they all start with. */
function grouped(buttons: Omit<Button, 'label'>[]): Group[] {
  const senders = [...new Set(buttons.map(({ event }) => event.sender))];
  const bySender = senders.map((sender) => buttons.filter(({ event }) => event.sender === sender));
  const lists = [
    ...bySender.filter(({ length }) => length > 1),
    bySender.filter(({ length }) => length === 1).flat(),
  ];
  return lists.flatMap((list, index) => {
    const texts = list.map(({ event }) => event.text.split(' '));
    const differs = (word: string, at: number): boolean =>
      texts.some((words) => words[at] !== word || at === words.length - 1);
    const shared = index < lists.length - 1 ? texts[0].slice(0, texts[0].findIndex(differs)) : [];
    if (/^(?:the|an?)$/.test(shared.at(-1) ?? '')) shared.pop();
    const labelled = list.map((button, at) => ({
      ...button,
      label: texts[at].slice(shared.length).join(' '),
    }));
    return list.length > 0 ? [{ heading: shared.join(' '), buttons: labelled }] : [];
  });
}

export function controlsOf(snapshot: Snapshot, messages: Message[]): { groups: Group[]; forms: Form[] } {
  const { objects, moves, actions, pending } = snapshot;
  // Objects that events have named are worded as the declared ones are.
  const classes = snapshot.model.classes.map((of) => ({ ...of, objects: objects[of.name] }));
  const model = { ...snapshot.model, classes };
  const legal = new Map(unpack([...moves, ...actions]).map((event) => [keyOf(event), event]));
  const perVerb = new Map<string, number>();
  for (const { verb } of legal.values()) perVerb.set(verb, (perVerb.get(verb) ?? 0) + 1);
  const isFew = (verb: string): boolean => (perVerb.get(verb) ?? Infinity) <= MOST_BUTTONS;

  const all = messages.map((message) => formOf(snapshot, message));
  // In the middle of a move, nothing but its next event can be played.
  const patterns = [...new Map(all.map((form) => [keyOf(form.event), form])).values()].filter(
    ({ event }) => pending.length === 0 || (perVerb.has(event.verb) && !isFew(event.verb)),
  );
  const fixed = patterns.flatMap((form) => fillings(snapshot, form) ?? []);
  const listed = [...legal.values()].filter(
    ({ verb }) => isFew(verb) || (pending.length > 0 && patterns.length === 0),
  );
  const events = new Map([...fixed, ...listed].map((event) => [keyOf(event), worded(model, event)]));
  const forms = patterns.filter((form) => {
    if (!fillings(snapshot, form)) return true;
    return form.fields.some((field) => !isClosed(model, field)) && !(form.isRange && isFew(form.event.verb));
  });
  const buttons = [...events].map(([key, event]) => ({
    event,
    isLegal: legal.has(key) || event.property !== undefined,
  }));
  return { groups: grouped(buttons), forms };
}
