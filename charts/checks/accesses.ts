import type { Span } from '../model/diagnostic.ts';
import { isStep, mayMatch } from '../model/messages.ts';
import { TURN } from '../model/model.ts';
import { CAPTURE, conjuncts, MOVE } from '../model/query.ts';
import { freeVariables, includes, introduced, messageTerms, partsOf, type Query } from '../model/walk.ts';
import { allOf, same, type Claim, type Operand } from './claims.ts';
import { movesPieces } from './happenings.ts';
import type { Viewpoint } from './meaning.ts';
import { momentAfter, type Copy, type Moment, type Rehearsal } from './rehearsal.ts';
import { sentBy, type Test } from './segments.ts';
import type { State } from './states.ts';
import type { Subject } from './subject.ts';

/** A write or a read of one property in a superstep. */
export interface Access {
  copy: Copy;
  moment: Moment;
  span: Span;
  condition: Claim;
  property: string;
  /** Absent if it may be any object, or many. */
  owner?: Operand;
  /** It names a piece rather than a Square, so it follows that piece when it moves. */
  followsPiece: boolean;
  value?: Operand;
  /** For a read. A host method has no query. */
  reading?: { query?: Query; state: State; isTest: boolean };
  /** For a read that a condition makes. */
  test?: Test;
}

type Place = Pick<Access, 'property' | 'owner' | 'followsPiece'>;

export function isIncrease({ moment, reading }: Access): boolean {
  return !reading && !!moment.event && isStep(moment.event.message);
}

function isPiece(query: Query | undefined): boolean {
  return query?.kind === 'variable' && query.piece === true;
}

function placesIn(subject: Subject, query: Query, view: Viewpoint, whole: Query): Place[] {
  const { meaning } = subject;
  if (query.kind === 'property') {
    const isKnown = freeVariables(query).every((variable) => includes(freeVariables(whole), variable));
    const owner = isKnown ? meaning.operand(query.owner, view) : undefined;
    const place = { property: query.property, owner, followsPiece: isKnown && isPiece(query.owner) };
    return [place, ...placesIn(subject, query.owner, view, whole)];
  }
  const isPlain = ['and', 'or', 'not', 'compare', 'range', 'arithmetic', 'whether'].includes(query.kind);
  if (isPlain || (query.kind === 'exists' && !introduced(query).some(isPiece)))
    return partsOf(query).flatMap((part) => placesIn(subject, part, view, whole));
  if (query.kind === 'variable' || query.kind === 'constant') return [];
  return [...meaning.reads(query)].map((property) => ({ property, followsPiece: false }));
}

/** All copies that the same event or the same pause moves on make their tests before any of them acts. */
export function isMadeFirst({ test, moment: { step } }: Access): boolean {
  return test !== undefined && (!step || (step.pause !== undefined && step.pause !== 'settled'));
}

/** Whether two accesses are to one object. The board's geometry is not known, so a piece's move must name it. */
export function overlap(write: Access, other: Access): Claim {
  const mover = [write, other].find(
    ({ moment, reading }) => !reading && moment.event && movesPieces(moment.event.message),
  );
  if (!mover) return !write.owner || !other.owner || same(write.owner, other.owner);
  if (mover.moment.event?.message.verb === MOVE && (write.followsPiece || other.followsPiece)) return false;
  return write.owner === other.owner || (!other.owner && other.reading?.isTest === true);
}

/** The writes and the reads of a copy. */
export function accessesOf(rehearsal: Rehearsal, copy: Copy): Access[] {
  const { subject } = rehearsal;
  const found: Access[] = [];
  // A captured piece lies beside the board, where nothing changes it.
  const { start } = copy.segment;
  const captive = start?.verb === CAPTURE && start.sender?.kind === 'variable' && copy.variable(start.sender);
  const read = (
    query: Query,
    isTest: boolean,
    state: State,
    at: Pick<Access, 'moment' | 'span' | 'condition' | 'test'>,
  ): void => {
    for (const place of placesIn(subject, query, { variable: copy.variable, state }, query))
      if (!captive || place.owner !== captive)
        found.push({ ...place, ...at, copy, reading: { query, state, isTest } });
  };
  for (const test of copy.segment.tests) {
    const { role, query, span, after, outer } = test;
    const moment = momentAfter(copy, after);
    if (role === 'otherwise') continue;
    read(query, true, moment.state, {
      test,
      moment,
      span,
      condition: allOf(rehearsal.passes(copy, outer), copy.condition),
    });
  }
  for (const [step, moment] of copy.moments) {
    const [message, { event, parent, condition }] = [sentBy(step), moment];
    if (!message || !event || !parent || subject.analysis.writtenBy(message).includes(TURN)) continue;
    const at = { moment, span: message.span, condition };
    for (const write of event.writes)
      found.push({
        ...write,
        ...at,
        copy,
        followsPiece: message.property !== undefined && isPiece(message.sender),
      });
    for (const term of messageTerms(message)) read(term, false, parent.state, at);
    // Whether it is forbidden is read as it is sent.
    for (const { message: pattern, owner } of subject.analysis.forbidden.near(message)) {
      const tests =
        owner.chart.kind === 'prohibition' && mayMatch(message, pattern) ? conjuncts(pattern.where) : [];
      for (const test of tests) if (freeVariables(test).length === 0) read(test, true, parent.state, at);
    }
    for (const property of subject.model.hosted.find(({ verb }) => verb === message.verb)?.reads ?? [])
      found.push({
        ...at,
        copy,
        property,
        followsPiece: false,
        reading: { state: parent.state, isTest: false },
      });
  }
  return found;
}
