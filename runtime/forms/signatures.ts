import { isOffer, type Analysis } from '../../charts/analysis/footprint.ts';
import type { Chart } from '../../charts/model/chart.ts';
import type { Meanings } from '../../charts/model/meanings.ts';
import { isStep, topicOf } from '../../charts/model/messages.ts';
import { NUMBER, TURN, WORD, type ValueType } from '../../charts/model/model.ts';
import { append } from '../../charts/model/names.ts';
import {
  argument,
  DIRECT,
  PASS_TURN,
  SENDER,
  START,
  type Message,
  type Term,
  SET_UP,
} from '../../charts/model/query.ts';
import type { Layout } from './layout.ts';

export interface Slot {
  role: string;
  /** The class of every argument that can arrive, or `WORD` if they differ. */
  type: ValueType;
}

/** One shape of event. An event is a signature and a number for each slot. */
export interface Signature {
  id: number;
  /** `#set` for a write, `#increase` for a step up or down, or the message's own verb. */
  verb: string;
  property?: string;
  slots: Slot[];
  /** The charts that send it, and whether anything else can. */
  senders: Set<unknown>;
  fromOutside: boolean;
}

/** An event that may come from outside. */
export interface Offer {
  chart: Chart;
  message: Message;
  signature: Signature;
  /** Whether its events can be listed; "any number" cannot. */
  listed: boolean;
}

/** Every shape of event that a program can see. */
export class Signatures {
  readonly all: Signature[] = [];
  private readonly byKey = new Map<string, Signature>();
  private readonly byTopic = new Map<string, Signature[]>();
  private widest: number | undefined;
  private readonly layout: Layout;
  private readonly meanings: Meanings;
  private readonly typeOf: (term: Term) => ValueType;

  constructor(
    { footprints, inputs, specification, meanings }: Analysis,
    layout: Layout,
    typeOf: (term: Term) => ValueType,
  ) {
    this.layout = layout;
    this.meanings = meanings;
    this.typeOf = typeOf;
    const offered = new Set(
      footprints.filter(({ chart }) => isOffer(chart)).map(({ sends }) => sends[0].verb),
    );
    for (const { chart, sends, implied, owes, monitors } of footprints) {
      for (const message of sends) {
        const signature = this.add(message, !isOffer(chart));
        if (isOffer(chart)) signature.fromOutside = true;
        else signature.senders.add(chart);
      }
      for (const message of implied)
        if (message.property !== TURN) this.add(message, true).fromOutside = true;
      for (const message of owes) if (!offered.has(message.verb)) this.add(message, false).fromOutside = true;
      for (const message of monitors)
        if (message.verb === START || message.verb === SET_UP) this.add(message, true).fromOutside = true;
    }
    for (const { message } of inputs) {
      const signature = this.add(message, false);
      signature.fromOutside = true;
      // From outside, any object may be named in any place, and a number may be set or stepped.
      if (!message.property)
        for (const slot of signature.slots) slot.type = slot.type === NUMBER ? NUMBER : WORD;
      else if (signature.slots[1].type === NUMBER)
        for (const verb of ['#set', '#increase']) this.add({ ...message, verb }, true).fromOutside = true;
    }
    for (const { writes } of specification.model.hosted) {
      for (const property of writes) this.add({ verb: '#set', property, args: [] }, true).fromOutside = true;
    }
  }

  /** The most slots that any has. */
  get width(): number {
    return (this.widest ??= this.all.reduce((most, { slots }) => Math.max(most, slots.length), 1));
  }

  /** The signature of an event, or of a message to be sent. */
  of(message: Pick<Message, 'verb' | 'property' | 'sender' | 'args'>): Signature | undefined {
    return this.byKey.get(this.shapeOf(message, true).key);
  }

  /** The signatures of the events that a pattern might match. */
  matching(pattern: Message): Signature[] {
    const same = this.byTopic.get(pattern.property === TURN ? PASS_TURN : topicOf(pattern)) ?? [];
    if (pattern.verb.startsWith('#')) return same;
    return same.filter(({ slots }) =>
      pattern.args.every(({ role }) => slots.some((slot) => slot.role === role)),
    );
  }

  private add(message: Pick<Message, 'verb' | 'property' | 'sender' | 'args'>, exact: boolean): Signature {
    const { key, verb, slots } = this.shapeOf(message, exact);
    const known = this.byKey.get(key);
    if (known) {
      for (const [index, slot] of known.slots.entries())
        if (slot.type !== slots[index].type) slot.type = WORD;
      return known;
    }
    const made: Signature = {
      id: this.all.length,
      verb,
      property: message.property,
      slots,
      senders: new Set(),
      fromOutside: false,
    };
    this.all.push(made);
    this.byKey.set(key, made);
    append(this.byTopic, topicOf(made), made);
    return made;
  }

  private shapeOf(
    message: Pick<Message, 'verb' | 'property' | 'sender' | 'args'>,
    exact: boolean,
  ): { key: string; verb: string; slots: Slot[] } {
    const slotsOf = (types: Record<string, ValueType>): Slot[] =>
      Object.entries(types).map(([role, type]) => ({ role, type }));
    if (message.property !== undefined) {
      const { owner, type } = this.layout.property(message.property);
      const stepped = isStep(message) && (exact || argument(message, 'by') !== undefined);
      const verb = stepped ? '#increase' : '#set';
      return {
        key: `${verb} ${message.property}`,
        verb,
        slots: slotsOf({ [SENDER]: owner, [stepped ? 'by' : 'to']: type }),
      };
    }
    const { verb, sender } = message;
    const roles = verb === START || verb === SET_UP ? {} : this.meanings.verb(verb)?.roles(this.layout.model);
    if (roles) return { key: verb, verb, slots: slotsOf(roles) };
    const args = message.args.toSorted(
      (one, other) => roleRank(one.role) - roleRank(other.role) || (one.role < other.role ? -1 : 1),
    );
    const slots = [
      { role: SENDER, type: sender ? this.typeOf(sender) : WORD },
      ...args.map(({ role, term }) => ({ role, type: this.typeOf(term) })),
    ];
    return {
      key: JSON.stringify([verb, slots.map(({ role, type }) => [role, type === NUMBER])]),
      verb,
      slots,
    };
  }
}

/** Arguments are kept, and written out, in the order of an English sentence. */
function roleRank(role: string): number {
  return role === DIRECT ? 0 : role === 'from' ? 1 : role === 'to' ? 2 : 3;
}

/** What a message has in a slot. */
export function termFor({ sender, args }: Message, role: string): Term | undefined {
  return role === SENDER ? sender : args.find((arg) => arg.role === role)?.term;
}
