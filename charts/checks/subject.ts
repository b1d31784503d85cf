import type { Chart } from '../model/chart.ts';
import { isOffer, type Analysis } from '../analysis/footprint.ts';
import { mayMatch, MessageIndex, outline } from '../model/messages.ts';
import type { Model } from '../model/model.ts';
import { START, type Message } from '../model/query.ts';
import { Meaning } from './meaning.ts';
import { constantUses, mentionsIn, type Mentions } from './mentions.ts';
import { Operands } from './operands.ts';
import { segmentsOf, type Segment } from './segments.ts';

/** The program that is being checked, with what several checks need to know of it. */
export class Subject {
  readonly analysis: Analysis;
  readonly model: Model;
  readonly mentions: Mentions;
  readonly meaning: Meaning;
  readonly segments: Segment[];
  /** The events that can come from outside: offers, inputs and what a player is owed. */
  readonly external: { message: Message; chart: Chart }[];
  private readonly outside = new MessageIndex<Chart>();
  private readonly starts = new MessageIndex<Segment>();
  private readonly hearers = new Map<string, Segment[]>();

  constructor(analysis: Analysis) {
    const { footprints, inputs, specification } = analysis;
    this.analysis = analysis;
    this.model = specification.model;
    this.mentions = mentionsIn(specification);
    this.meaning = new Meaning(analysis, new Operands(this.model, constantUses(this.mentions)));
    this.segments = specification.charts
      .filter(({ kind, watch }) => (kind === 'universal' || kind === 'exception') && !watch)
      .flatMap(segmentsOf);
    this.external = [
      ...new Map(inputs.map((input) => [outline(input.message), input])).values(),
      ...footprints.flatMap(({ chart, sends, owes }) =>
        (isOffer(chart) ? sends : owes).map((message) => ({ message, chart })),
      ),
    ];
    for (const { message, chart } of this.external)
      for (const each of this.withImplied(message)) this.outside.add(each, chart);
    for (const segment of this.segments) if (segment.start) this.starts.add(segment.start, segment);
  }

  withImplied(message: Message): Message[] {
    return [message, ...this.analysis.impliedBy(message)];
  }

  /** The segments that a message may start. */
  listeners(sent: Message): Segment[] {
    const key = outline(sent);
    let found = this.hearers.get(key);
    if (!found) {
      found = this.starts
        .near(sent)
        .flatMap(({ message, owner }) => (mayMatch(sent, message) ? [owner] : []));
      this.hearers.set(key, found);
    }
    return found;
  }

  /** The events from outside that may match a pattern. */
  sources(pattern: Message): { message: Message; owner: Chart }[] {
    return this.outside.near(pattern).filter(({ message }) => mayMatch(message, pattern));
  }

  comesFromOutside(pattern: Message): boolean {
    return (
      pattern.verb === START || this.outside.near(pattern).some(({ message }) => mayMatch(message, pattern))
    );
  }
}
