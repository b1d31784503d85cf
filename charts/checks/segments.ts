import type { Chart, Element, MessageElement } from '../model/chart.ts';
import type { Span } from '../model/diagnostic.ts';
import {
  equal,
  exists,
  isTrue,
  not,
  PASS_TURN,
  TRUE,
  type Formula,
  type Message,
  type Term,
  type Variable,
} from '../model/query.ts';
import { elementsOf } from '../model/walk.ts';

/** A condition on the way to a step, with those before it. */
export interface Test {
  where: Formula;
  /** What is evaluated: the condition whichever way it goes, or the value that is assigned. */
  query: Formula | Term;
  role: 'if' | 'otherwise' | 'must' | 'assignment' | 'loop';
  span: Span;
  /** Conditions are eager: it is evaluated with this step, or else with the event that starts the segment. */
  after?: Act;
  outer?: Test;
  /** What follows is done for each match of these: all at once, or in turn. */
  every?: Variable[];
  inTurn?: boolean;
}

/** A wait for all else to finish, for the player, or for so many seconds. */
export type Pause = 'settled' | 'end' | 'owed' | 'turn' | { seconds: Term };

/** A message that a chart sends or is owed, or a pause. Passing the turn is both. */
export interface Act {
  arrow?: MessageElement;
  pause?: Pause;
  after?: Act;
  test?: Test;
}

/** What a chart does from one monitored message to the next. */
export interface Segment {
  chart: Chart;
  /** Absent for what comes before any message. */
  start?: Message;
  /** Whether `start` opens a copy, moves a waiting one on, or is a request that the segment replaces. */
  role: 'opens' | 'resumes' | 'replaces';
  /** In the order written. */
  steps: Act[];
  tests: Test[];
  forbids: { message: Message; after?: Act; test?: Test }[];
  /** Local values that are assigned in more than one place. */
  reassigned: Set<number>;
}

interface Cursor {
  segment: Segment;
  after?: Act;
  test?: Test;
}

export function segmentsOf(chart: Chart): Segment[] {
  const assigned = elementsOf(chart).flatMap((element) =>
    element.kind === 'assign' ? [element.variable.id] : [],
  );
  const reassigned = new Set(assigned.filter((id, index) => assigned.indexOf(id) !== index));
  const segments: Segment[] = [];
  const begin = (role: Segment['role'], start?: Message): Cursor => {
    const segment = { chart, start, role, steps: [], tests: [], forbids: [], reassigned };
    segments.push(segment);
    return { segment };
  };
  const tested = (
    cursors: Cursor[],
    role: Test['role'],
    span: Span,
    where: Formula,
    query: Test['query'] = where,
  ): Cursor[] =>
    cursors.map((cursor) => {
      if (isTrue(where)) return cursor;
      const test = { where, query, role, span, after: cursor.after, outer: cursor.test };
      cursor.segment.tests.push(test);
      return { ...cursor, test };
    });
  const stepped = (cursors: Cursor[], what: Pick<Act, 'arrow' | 'pause'>): Cursor[] =>
    cursors.map(({ segment, after, test }) => {
      const step = { ...what, after, test };
      segment.steps.push(step);
      return { segment, after: step, test };
    });
  const heard = (cursors: Cursor[], message: Message, role: Segment['role'] = 'resumes'): Cursor[] => {
    const lead = cursors.find(({ segment, after }) => !segment.start && !after);
    const begun = [begin(lead && role === 'resumes' ? 'opens' : role, message)];
    // Tests before the first message are made with it.
    for (const { segment } of begun) segment.tests.push(...(lead?.segment.tests ?? []));
    return tested(
      begun.map((cursor) => ({ ...cursor, test: lead?.test })),
      'if',
      message.span,
      message.where,
    );
  };
  const crossed = (cursors: Cursor[], arrow: MessageElement): Cursor[] => {
    const { mode, message } = arrow;
    if (mode === 'monitored') return heard(cursors, message);
    if (mode === 'executed')
      return stepped(cursors, { arrow, pause: message.verb === PASS_TURN ? 'turn' : undefined });
    return tested(stepped(cursors, { arrow, pause: 'owed' }), 'loop', message.span, message.where);
  };
  /** After a block, its conditions no longer hold and its steps have been taken or skipped. */
  const rejoined = (before: Cursor[], ends: Cursor[]): Cursor[] =>
    [...new Set(ends.map(({ segment }) => segment))].map((segment) => ({
      segment,
      after: segment.steps.at(-1),
      test: before.find((cursor) => cursor.segment === segment)?.test,
    }));
  const guard = (cursors: Cursor[], span: Span, binds: Variable[], where: Formula): Cursor[] =>
    tested(cursors, 'if', where.span ?? span, where, exists(binds, where));

  const forked = (cursors: Cursor[], span: Span, every: Variable[] = [], inTurn = false): Cursor[] =>
    every.length === 0
      ? cursors
      : cursors.map((cursor) => ({
          ...cursor,
          test: { where: TRUE, query: TRUE, role: 'loop', span, outer: cursor.test, every, inTurn },
        }));

  const through = (cursors: Cursor[], element: Element, deciding: Cursor[]): Cursor[] => {
    const { span } = element;
    switch (element.kind) {
      case 'message':
        return crossed(cursors, element);
      case 'unordered':
        return element.parts[0].mode === 'monitored'
          ? element.parts.flatMap((part) => crossed(cursors, part))
          : element.parts.reduce(crossed, cursors);
      case 'condition':
        return element.temperature === 'hot'
          ? tested(cursors, 'must', span, element.where)
          : forked(guard(cursors, span, element.binds, element.where), span, element.every);
      case 'assign': {
        const { variable, value } = element;
        return tested(cursors, 'assignment', span, equal(variable, value), value);
      }
      case 'if': {
        const { binds, where, body, otherwise } = element;
        const resumed = (guarded: Cursor[]): Cursor[] =>
          guarded.map((each) => ({
            ...each,
            after: cursors.find(({ segment }) => segment === each.segment)?.after,
          }));
        const failed =
          otherwise.length > 0 ? tested(deciding, 'otherwise', span, not(exists(binds, where))) : deciding;
        const ends = walk(resumed(guard(deciding, span, binds, where)), body);
        return rejoined(cursors, [...ends, ...walk(resumed(failed), otherwise), ...cursors]);
      }
      case 'while':
      case 'each':
      case 'every':
      case 'repeat': {
        const where = element.kind === 'repeat' ? TRUE : element.where;
        const query = 'variable' in element ? exists([element.variable], where) : where;
        const ends = walk(
          forked(
            tested(cursors, 'loop', span, where, query),
            span,
            'variable' in element ? [element.variable] : [],
            element.kind === 'each',
          ),
          element.body,
        );
        if (element.kind !== 'while') return rejoined(cursors, [...cursors, ...ends]);
        tested(ends, 'loop', span, where);
        const broken = element.breakers.flatMap((message) => heard([], message));
        return rejoined(cursors, [...cursors, ...ends, ...broken]);
      }
      case 'delay':
        return stepped(cursors, { pause: { seconds: element.seconds } });
      case 'deadline':
        return rejoined(cursors, [
          ...walk(crossed(cursors, element.arrow), element.body),
          ...walk(stepped(cursors, { pause: { seconds: element.seconds } }), element.late),
        ]);
      case 'barrier':
        return stepped(cursors, { pause: element.until === 'settled' ? 'settled' : 'end' });
      case 'forbid':
        if (!element.until)
          for (const { segment, after, test } of cursors)
            segment.forbids.push({ message: element.message, after, test });
        return cursors;
      case 'instead':
        walk(heard([], element.message, 'replaces'), element.body);
        return cursors;
    }
  };
  const walk = (from: Cursor[], block: Element[]): Cursor[] => {
    let [cursors, deciding] = [from, from];
    for (const element of block) {
      if (element.kind !== 'if' || !element.together) deciding = cursors;
      cursors = through(cursors, element, deciding);
    }
    return cursors;
  };
  walk([begin('opens')], [...chart.prechart, ...chart.main]);
  return segments.filter(({ start, steps }) => start !== undefined || steps.length > 0);
}

/** The message that a step sends, if it sends one. */
export function sentBy({ arrow }: Act): Message | undefined {
  return arrow?.mode === 'executed' ? arrow.message : undefined;
}

/** A test and those on the way to it, innermost first. */
export function testsTo(test: Test | undefined): Test[] {
  return test ? [test, ...testsTo(test.outer)] : [];
}
