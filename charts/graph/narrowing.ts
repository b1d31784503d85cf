import type { Element } from '../model/chart.ts';
import { allOf, anyOf, type Claim } from '../checks/claims.ts';
import { segmentsOf } from '../checks/segments.ts';
import { isPossible } from '../checks/solver.ts';
import { Subject } from '../checks/subject.ts';
import { isOffer, type Analysis, type Footprint } from '../analysis/footprint.ts';
import type { Value } from '../model/model.ts';
import { argument, CAPTURE, conjuncts, type Message, type Term } from '../model/query.ts';
import { messagesOf, messageTerms } from '../model/walk.ts';
import { BoardMeaning } from './board-meaning.ts';
import { Company } from './company.ts';
import { Encounter } from './encounter.ts';

/** A message in a chart. */
export interface Site {
  message: Message;
  owner: Footprint;
}

/** So many pairs of messages are looked into for each chart. The rest keep their edges. */
const PAIRS_PER_CHART = 20;
const LEAST_PAIRS = 10_000;

/** Rules out pairs of messages that agree in their constants, yet can never meet to any effect. */
export class Narrowing {
  private readonly analysis: Analysis;
  private pairsLeft: number;
  private tools: { subject: Subject; company: Company } | undefined;
  private readonly values = new Map<string, Value[] | undefined>();

  constructor(analysis: Analysis) {
    this.analysis = analysis;
    this.pairsLeft = LEAST_PAIRS + PAIRS_PER_CHART * analysis.footprints.length;
  }

  /** False only if it is proved that the message never moves the listener on, or only to tests that then fail. */
  setsOff(sent: Site, heard: Site): boolean {
    const { message: pattern, owner } = heard;
    if (owner.owes.includes(pattern)) return true;
    const sequel = sequelOf(heard);
    return this.mayMeet(sent, heard, (encounter) =>
      sequel
        ? encounter.matches(pattern, 'after', (view) => encounter.acts(sequel, view))
        : // A message that comes out of turn is tested before its effect.
          anyOf(encounter.matches(pattern, 'after'), encounter.matches(pattern, 'before')),
    );
  }

  /** False only if it is proved that the message never fits a pattern that is tested before it is sent. */
  fits(sent: Site, pattern: Site): boolean {
    return this.mayMeet(sent, pattern, (encounter) => encounter.matches(pattern.message, 'before'));
  }

  private mayMeet(sent: Site, heard: Site, claim: (encounter: Encounter) => Claim): boolean {
    const { owner } = sent;
    const isImplied = owner.implied.includes(sent.message);
    const [cause, ...others] = isImplied
      ? owner.sends.filter(({ span }) => span === sent.message.span)
      : [sent.message];
    const message = isImplied ? captureBy(cause, sent.message) : cause;
    if (!message || others.length > 0) return true;
    const touched = [...owner.reads, ...this.analysis.writtenBy(message)];
    const isPlain =
      [message, heard.message].flatMap(messageTerms).every(({ kind }) => kind === 'constant') &&
      !touched.some((id) => heard.owner.reads.has(id));
    if (isPlain || --this.pairsLeft < 0) return true;

    const { subject, company } = (this.tools ??= this.prepare());
    const written = isOffer(owner.chart) ? undefined : company.writtenDuring(owner);
    const read = [...owner.reads, ...heard.owner.reads, ...touched, ...carriedBy(subject)];
    const drift = {
      properties: [...new Set(read)].filter((id) => written?.has(id)),
      valuesOf: (id: string) => this.valuesOf(id),
    };
    const isMet = (encounter: Encounter): boolean => isPossible(allOf(...encounter.given, claim(encounter)));
    if (isOffer(owner.chart)) {
      const encounter = new Encounter(subject, message, drift);
      encounter.offeredIf(message);
      return isMet(encounter);
    }
    const ways = segmentsOf(owner.chart).flatMap(({ steps, reassigned }) =>
      steps.filter(({ arrow }) => arrow?.message === cause).map(({ test }) => ({ test, reassigned })),
    );
    return (
      ways.length === 0 ||
      ways.some(({ test, reassigned }) => {
        const encounter = new Encounter(subject, message, drift, reassigned);
        if (owner.sends.includes(cause)) encounter.passed(test);
        else if (this.isOwnChoice(message)) encounter.offeredIf(message);
        return isMet(encounter);
      })
    );
  }

  /** If "may" rules offer the verb of an owed message, it is they that say what can be chosen. */
  private isOwnChoice(owed: Message): boolean {
    return !this.analysis.sent
      .near({ ...owed, sender: undefined, args: [] })
      .some(({ owner }) => isOffer(owner.chart));
  }

  /** The values to which rules set a property: constants, or a player's choice among constants. */
  private valuesOf(id: string): Value[] | undefined {
    if (this.values.has(id)) return this.values.get(id);
    const { footprints, inputs } = this.analysis;
    const valuesIn = ({ owes, chart }: Footprint, term: Term | undefined): (Value | undefined)[] => {
      if (term?.kind === 'constant') return [term.value];
      const isAssigned = segmentsOf(chart).some(({ tests }) =>
        tests.some(({ role }) => role === 'assignment'),
      );
      const choices = owes.filter(({ binds }) => binds.some((each) => each === term));
      if (isAssigned || choices.length !== 1 || !this.isOwnChoice(choices[0])) return [undefined];
      const [choice] = conjuncts(choices[0].where);
      return (choice?.kind === 'or' ? choice.parts : [choice]).map((part) =>
        part?.kind === 'compare' &&
        part.comparison === '=' &&
        part.left === term &&
        part.right.kind === 'constant'
          ? part.right.value
          : undefined,
      );
    };
    const found = footprints.flatMap((footprint) =>
      [...footprint.sends, ...footprint.implied].flatMap((message) =>
        message.property === id ? valuesIn(footprint, argument(message, 'to')) : [],
      ),
    );
    const listed = found.filter((value) => value !== undefined);
    const isOpen = listed.length < found.length || inputs.some(({ message }) => message.property === id);
    this.values.set(id, isOpen ? undefined : listed);
    return this.values.get(id);
  }

  private prepare(): { subject: Subject; company: Company } {
    const subject = new Subject(this.analysis);
    Object.assign(subject, { meaning: new BoardMeaning(this.analysis, subject.meaning.operands) });
    return { subject, company: new Company(this.analysis) };
  }
}

function carriedBy({ model }: Subject): string[] {
  return model.properties.flatMap(({ id, carried }) => (carried ? id : []));
}

/** A piece that moves or is placed captures on the Square where it arrives. Of other implied events nothing is known. */
function captureBy(cause: Message, implied: Message): Message | undefined {
  const sender = argument(cause, 'to') ?? argument(cause, 'on');
  return implied.verb === CAPTURE && sender ? { ...implied, sender } : undefined;
}

/** What a copy goes on to at once, if this message opens it. */
function sequelOf({ message, owner: { chart, triggers } }: Site): Element[] | undefined {
  const opening = chart.prechart.find((element) => messagesOf(element).includes(message));
  if (!opening || !triggers.includes(message) || chart.main.length === 0) return undefined;
  if (opening.kind !== 'message' && (opening.kind !== 'unordered' || opening.needs === 'all'))
    return undefined;
  return [...chart.prechart.filter((element) => element !== opening), ...chart.main];
}
