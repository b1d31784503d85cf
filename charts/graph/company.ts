import type { Element } from '../model/chart.ts';
import { isOffer, type Analysis, type Footprint } from '../analysis/footprint.ts';
import { mayMatch, MessageIndex } from '../model/messages.ts';
import type { Message } from '../model/query.ts';
import { arrowsOf, elementsOf } from '../model/walk.ts';

/** A search that meets more charts than this takes it that any may run, which keeps the work linear. */
const MOST_CHARTS = 200;

export function waitsForTime(element: Element): boolean {
  return (
    element.kind === 'delay' ||
    element.kind === 'deadline' ||
    (element.kind === 'forbid' && element.until?.kind === 'time')
  );
}

/** Whether a chart may go on in a superstep with none of its own messages: once a prohibition has ended. */
export function lingers({ chart }: Footprint): boolean {
  return elementsOf(chart).some((element) =>
    element.kind === 'forbid' ? element.until : arrowsOf(element).some(({ eventually }) => eventually),
  );
}

/** Whether all that a copy does is done in the superstep that opens it. */
export function isPrompt(footprint: Footprint): boolean {
  const { chart, monitors, triggers } = footprint;
  const waits = (element: Element): boolean =>
    waitsForTime(element) || (element.kind === 'unordered' && element.needs === 'all');
  return monitors.length === triggers.length && !lingers(footprint) && !elementsOf(chart).some(waits);
}

function closure(seeds: Footprint[], next: (footprint: Footprint) => Footprint[]): Footprint[] | undefined {
  const found = new Set(seeds);
  for (const footprint of found) {
    if (found.size > MOST_CHARTS) return undefined;
    for (const other of next(footprint)) found.add(other);
  }
  return [...found];
}

/** Knows which charts can run in one superstep, and so what can change between a rule's test and its message. */
export class Company {
  private readonly reaching = new MessageIndex<Footprint>();
  private readonly hearing = new MessageIndex<Footprint>();
  private readonly impliedBy: Analysis['impliedBy'];
  private readonly lingering: Footprint[];
  private readonly everWritten: ReadonlySet<string>;
  private readonly written = new Map<Footprint, ReadonlySet<string>>();

  constructor({ footprints, inputs, impliedBy, writtenBy }: Analysis) {
    this.impliedBy = impliedBy;
    for (const footprint of footprints) {
      for (const message of sentBy(footprint)) this.reaching.add(message, footprint);
      for (const message of heardBy(footprint)) this.hearing.add(message, footprint);
    }
    this.lingering = footprints.filter(lingers);
    this.everWritten = new Set([
      ...footprints.flatMap(({ writes }) => [...writes]),
      ...inputs.flatMap(({ message }) => writtenBy(message)),
    ]);
  }

  /** The properties that may be written while a copy of the chart is alive. */
  writtenDuring(footprint: Footprint): ReadonlySet<string> {
    let found = this.written.get(footprint);
    if (!found) {
      const company = this.of(footprint)?.flatMap(({ writes }) => [...writes]);
      this.written.set(footprint, (found = company ? new Set(company) : this.everWritten));
    }
    return found;
  }

  /** Up to the events from outside that lead to a chart, and down again to all that follows from those. */
  private of(footprint: Footprint): Footprint[] | undefined {
    const causes = closure([footprint], (each) => meeting(this.reaching, heardBy(each)));
    if (!causes?.every(isPrompt)) return undefined;
    const events = causes.flatMap(heardBy).flatMap((message) => [message, ...this.impliedBy(message)]);
    const beside = meeting(this.hearing, events);
    return closure([...causes, ...beside, ...this.lingering], (each) => meeting(this.hearing, sentBy(each)));
  }
}

function sentBy({ sends, implied, owes }: Footprint): Message[] {
  return [...sends, ...implied, ...owes];
}

function heardBy({ chart, monitors, forbids }: Footprint): Message[] {
  return isOffer(chart) ? [] : [...monitors, ...forbids];
}

/** The charts with a message that can be the same event as one of these. Roles that only one of two names are free. */
function meeting(index: MessageIndex<Footprint>, messages: Message[]): Footprint[] {
  const shared = (one: Message, other: Message): Message => ({
    ...one,
    verb: other.verb,
    args: one.args.filter(({ role }) => role !== 'by' && other.args.some((arg) => arg.role === role)),
  });
  return messages.flatMap((one) =>
    index.near(one).flatMap(({ message, owner }) => (mayMatch(message, shared(one, message)) ? [owner] : [])),
  );
}
