import type { Chart } from '../model/chart.ts';
import { isOffer } from '../analysis/footprint.ts';
import { mayMatch, topicOf, outline } from '../model/messages.ts';
import { append } from '../model/names.ts';
import { isTrue, type Message } from '../model/query.ts';
import { arrowsOf } from '../model/walk.ts';
import { allOf } from './claims.ts';
import { Rehearsal } from './rehearsal.ts';
import { namesOf, quoted, shortList, type Finding } from './report.ts';
import { sentBy, type Segment, type Test } from './segments.ts';
import { isPossible } from './solver.ts';
import { type Subject } from './subject.ts';

/** The tests of a segment that cannot hold, given its trigger and the tests before them. */
function deadTests(rehearsal: Rehearsal, segment: Segment): Set<Test> {
  const dead = new Set<Test>();
  const copy = segment.tests.length > 0 && rehearsal.open(segment, rehearsal.begin(segment.start));
  if (!copy) return dead;
  for (const test of segment.tests)
    if (
      (test.outer && dead.has(test.outer)) ||
      !isPossible(allOf(rehearsal.passes(copy, test), copy.condition))
    )
      dead.add(test);
  return dead;
}

/** What a chart's "when" part waits for: one message from each list. */
function needsOf({ prechart }: Chart): Message[][] {
  return prechart.flatMap((element) => {
    const awaited = arrowsOf(element).flatMap(({ mode, message }) => (mode === 'monitored' ? [message] : []));
    return element.kind === 'unordered' && element.needs === 'one'
      ? [awaited]
      : awaited.map((message) => [message]);
  });
}

/** For each rule that never starts, a message that it waits for in vain. */
function starved(subject: Subject, dead: Set<Test>): Map<Chart, Message> {
  const byChart = new Map<Chart, Segment[]>();
  for (const segment of subject.segments) append(byChart, segment.chart, segment);
  const heard = new Set<Message | undefined>([undefined]);
  const missing = (chart: Chart): Message | undefined =>
    needsOf(chart).find((options) => !options.some((message) => heard.has(message)))?.[0];
  const [sent, run] = [new Set<string>(), new Set<Segment>()];
  const queue = subject.segments.filter(({ start }) => !start || subject.comesFromOutside(start));
  for (const { start, chart } of queue) {
    heard.add(start);
    for (const segment of missing(chart) ? [] : (byChart.get(chart) ?? [])) {
      if (run.has(segment) || !heard.has(segment.start)) continue;
      run.add(segment);
      const sends = segment.steps.flatMap((step) =>
        step.test && dead.has(step.test) ? [] : (sentBy(step) ?? []),
      );
      for (const message of sends.flatMap((each) => subject.withImplied(each))) {
        if (!sent.has(outline(message)))
          for (const listener of subject.listeners(message)) queue.push(listener);
        sent.add(outline(message));
      }
    }
  }
  const waiting = new Map<Chart, Message>();
  for (const [chart, [first]] of byChart) {
    const message = chart.kind === 'exception' && !heard.has(first.start) ? first.start : missing(chart);
    if (message) waiting.set(chart, message);
  }
  return waiting;
}

/** One finding for each event that never comes, with every rule that is idle for want of it. */
function* neverTriggered(subject: Subject, waiting: Map<Chart, Message>): Generator<Finding> {
  const { analysis } = subject;
  const groups = new Map<string, { message: Message; charts: Chart[]; isSent: boolean }>();
  for (const [chart, message] of waiting) {
    const known = groups.get(outline(message));
    if (known) known.charts.push(chart);
    else {
      const isSent = analysis.sent.near(message).some((entry) => mayMatch(entry.message, message));
      groups.set(outline(message), { message, charts: [chart], isSent });
    }
  }
  const byTopic = new Map<string, Chart[]>();
  for (const { message, charts, isSent } of groups.values())
    if (!isSent && message.property === undefined)
      for (const chart of charts) append(byTopic, topicOf(message), chart);
  const footprints = new Map(analysis.footprints.map((footprint) => [footprint.chart, footprint]));
  const [told, followed] = [new Set<Chart>(), new Set<string>()];
  const claim = (charts: Chart[]): Chart[] =>
    charts.filter((chart) => waiting.has(chart) && !told.has(chart) && told.add(chart));
  // Events that nothing sends come first, as they are the cause of the rest.
  for (const { message, charts, isSent } of [...groups.values()].sort(
    (one, other) => +one.isSent - +other.isSent,
  )) {
    const direct = claim((!isSent && byTopic.get(topicOf(message))) || charts);
    if (direct.length === 0) continue;
    const idle = [...direct];
    for (const chart of idle)
      for (const sent of footprints.get(chart)?.sends.flatMap((each) => subject.withImplied(each)) ?? []) {
        if (!followed.has(outline(sent)))
          for (const next of claim(subject.listeners(sent).map((each) => each.chart))) idle.push(next);
        followed.add(outline(sent));
      }
    const others = namesOf(idle.slice(direct.length));
    const reason = isSent
      ? 'comes only from rules that never get that far'
      : 'is neither sent by a rule nor offered';
    yield {
      span: message.span,
      rules: namesOf(idle),
      message:
        `Nothing can trigger ${shortList(namesOf(direct))}: ${quoted(message.span)} ${reason}. ` +
        (others.length > 0 ? `That leaves ${shortList(others)} idle too. ` : '') +
        'Check its wording, add a rule that brings it about, or offer it with "may".',
    };
  }
}

/** Rules that nothing can trigger, and conditions that contradict themselves. */
export function* unreachableRules(subject: Subject): Generator<Finding> {
  const rehearsal = new Rehearsal(subject, 'at every step');
  const never = ({ name }: Chart, { span, role }: Pick<Test, 'span' | 'role'>): Finding => ({
    span,
    rules: [name],
    message:
      role === 'otherwise'
        ? `In ${name}, the "otherwise" of ${quoted(span)} is never reached, because the condition always holds there. Correct the condition, or take that part out.`
        : `In ${name}, ${quoted(span)} can never hold: it contradicts itself, or what comes before it. Correct it; perhaps an "and" should be an "or".`,
  });
  const dead = new Set<Test>();
  const contradictions: Finding[] = [];
  for (const segment of subject.segments) {
    const found = deadTests(rehearsal, segment);
    for (const test of found) dead.add(test);
    // With several triggers, a test may be of use after another of them.
    const isOnlyWay = segment.role !== 'opens' || needsOf(segment.chart)[0]?.length === 1;
    for (const test of isOnlyWay ? found : [])
      if (test.role !== 'loop' && !(test.outer && found.has(test.outer)))
        contradictions.push(never(segment.chart, test));
  }
  yield* neverTriggered(subject, starved(subject, dead));
  yield* contradictions;
  for (const { message, chart } of subject.external) {
    if (!isOffer(chart) || isTrue(message.where)) continue;
    const moment = rehearsal.begin(message);
    if (moment.event && !isPossible(rehearsal.covers(message, moment.event, moment)))
      yield never(chart, { span: message.where.span ?? chart.span, role: 'if' });
  }
}
