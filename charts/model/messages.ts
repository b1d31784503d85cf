import type { MessageElement } from './chart.ts';
import type { Span } from './diagnostic.ts';
import { append, valueKey } from './names.ts';
import { argument, STOP, TRUE, type Message, type Term } from './query.ts';

/** Messages can meet only if they share a topic: the property that is written, or else the verb. */
export function topicOf(message: Pick<Message, 'verb' | 'property'>): string {
  return message.property === undefined ? message.verb : `#write ${message.property}`;
}

/** An increase or a decrease, which never merges with another and is never out of turn. */
export function isStep(message: Pick<Message, 'verb'>): boolean {
  return message.verb === '#increase' || message.verb === '#decrease';
}

export function isBuiltIn(message: Pick<Message, 'verb'>): boolean {
  return message.verb.startsWith('#');
}

function constantKey(term: Term | undefined): string | undefined {
  return term?.kind === 'constant' ? valueKey(term.value) : undefined;
}

function mayEqual(one: Term | undefined, other: Term | undefined): boolean {
  const [first, second] = [constantKey(one), constantKey(other)];
  return first === undefined || second === undefined || first === second;
}

/** Whether some sending of `sent` could match `pattern`, judging by constants alone. */
export function mayMatch(sent: Message, pattern: Message): boolean {
  if (topicOf(sent) !== topicOf(pattern) || !mayEqual(sent.sender, pattern.sender)) return false;
  if (
    isStep(sent) &&
    isStep(pattern) &&
    sent.verb !== pattern.verb &&
    (constantKey(argument(sent, 'by')) ?? '-')[0] !== '-'
  )
    return false;
  return pattern.args.every(({ role, term }) => {
    const given = argument(sent, role);
    return given ? mayEqual(given, term) : isBuiltIn(sent);
  });
}

/** A text that two messages share if they meet the same patterns, judging by constants and classes. */
export function outline(message: Message): string {
  const part = (term?: Term): string =>
    term?.kind === 'constant' ? `=${term.value}` : term?.kind === 'variable' ? term.type : '';
  const args = message.args.map(({ role, term }) => `${role} ${part(term)}`);
  return [topicOf(message), message.verb, part(message.sender), ...args].join('|');
}

/** Whether two requests could be one event. */
export function mayUnify(one: Message, other: Message): boolean {
  return !isStep(one) && !isStep(other) && one.args.length === other.args.length && mayMatch(one, other);
}

export function bare(verb: string, span: Span, more: Partial<Message> = {}): Message {
  return { verb, args: [], binds: [], where: TRUE, span, ...more };
}

/** What a player can answer an owed message with. */
export function answersTo({ message, temperature }: MessageElement): Message[] {
  return temperature === 'hot' ? [message] : [message, bare(STOP, message.span, { sender: message.sender })];
}

interface Entry<Owner> {
  message: Message;
  owner: Owner;
}

interface Shelf<Owner> {
  all: Entry<Owner>[];
  /** By role, then by the constant in it; `undefined` is for those with no constant there. */
  byRole: Map<string, Map<string | undefined, Entry<Owner>[]>>;
}

/** Finds the messages that might meet a given one, without comparing it with every other of its topic. */
export class MessageIndex<Owner> {
  private readonly shelves = new Map<string, Shelf<Owner>>();

  add(message: Message, owner: Owner): void {
    const shelf: Shelf<Owner> = this.shelves.get(topicOf(message)) ?? { all: [], byRole: new Map() };
    this.shelves.set(topicOf(message), shelf);
    shelf.all.push({ message, owner });
    shelf.byRole.clear();
  }

  /** A superset of those that can match: test each with `mayMatch` or `mayUnify`. */
  near(message: Message): readonly Entry<Owner>[] {
    const shelf = this.shelves.get(topicOf(message));
    if (!shelf) return [];
    let best = [shelf.all];
    for (const role of shelf.all.length > 8 ? ['', ...message.args.map((arg) => arg.role)] : []) {
      const keyIn = (each: Message): string | undefined =>
        constantKey(role ? argument(each, role) : each.sender);
      if (keyIn(message) === undefined) continue;
      let byKey = shelf.byRole.get(role);
      if (!byKey) {
        shelf.byRole.set(role, (byKey = new Map()));
        for (const entry of shelf.all) append(byKey, keyIn(entry.message), entry);
      }
      const found = [byKey.get(keyIn(message)) ?? [], byKey.get(undefined) ?? []];
      if (found[0].length + found[1].length < best[0].length + (best[1]?.length ?? 0)) best = found;
    }
    return best.length === 1 ? best[0] : [...best[0], ...best[1]];
  }
}
