import { cyclesThroughEvents } from '../analysis/cycles.ts';
import { isStep } from '../model/messages.ts';
import { append } from '../model/names.ts';
import { argument, CAPTURE, DRAW, MOVER, PLACE, WIN, type Message } from '../model/query.ts';
import { queryKey } from '../model/walk.ts';
import { allOf, type Claim } from './claims.ts';
import { Rehearsal, type Copy, type Moment } from './rehearsal.ts';
import { namesOf, quoted, shortList, type Finding } from './report.ts';
import { sentBy, type Segment, type Act } from './segments.ts';
import { isPossible } from './solver.ts';
import { heldIn } from './states.ts';
import { type Subject } from './subject.ts';

/** A cycle that its conditions stop within this many rounds is no cycle. */
const ROUNDS = 3;
/** Conditions are followed for so many copies; a cycle that is still going by then is reported. */
const COPIES = 120;
/** How many other listeners to an event may interfere. */
const BYSTANDERS = 8;

/** The steps that a segment reaches without waiting for the clock or for a player. */
function promptSteps({ steps }: Segment): Act[] {
  const prompt = new Set<Act>();
  for (const step of steps) {
    const waits = step.pause === 'owed' || typeof step.pause === 'object';
    if (!waits && (!step.after || prompt.has(step.after))) prompt.add(step);
  }
  return [...prompt];
}

function promptSends(segment: Segment): Message[] {
  return promptSteps(segment).flatMap((step) => sentBy(step) ?? []);
}

/** The groups of segments that trigger each other. */
function loopsAmong(subject: Subject, segments: Segment[]): Segment[][] {
  const members = new Set(segments);
  return cyclesThroughEvents(
    segments,
    (segment) => promptSends(segment).flatMap((message) => subject.withImplied(message)),
    (message) => subject.listeners(message).filter((segment) => members.has(segment)),
  );
}

/** Leaves out the segments whose trigger the group uses up: a change to one fixed value, a capture, a result. */
function renewable(subject: Subject, group: Segment[]): Segment[] {
  const sendsOf = (segments: Segment[]): Message[] =>
    segments.flatMap(promptSends).flatMap((message) => subject.withImplied(message));
  const own = sendsOf(group);
  const sends = [
    ...own,
    ...sendsOf(own.flatMap((message) => subject.listeners(message).slice(0, BYSTANDERS))),
  ];
  const values = new Map<string | undefined, (string | undefined)[]>();
  for (const message of sends) {
    const value = message.verb === '#set' ? argument(message, 'to') : undefined;
    const isFixed = value?.kind === 'constant' || value === MOVER;
    append(values, message.property, isFixed ? queryKey(value) : undefined);
  }
  const settling = new Set(
    [...values].flatMap(([id, all]) => (all.every((each) => each && each === all[0]) ? [id] : [])),
  );
  const refills = sends.some(({ verb }) => verb === PLACE);
  return group.filter(({ start }) => {
    if (start?.verb === CAPTURE) return refills;
    if (start?.property !== undefined) return start.verb === '#set' || !settling.has(start.property);
    return start?.verb !== WIN && start?.verb !== DRAW;
  });
}

function promptMoments(copy: Copy): Moment[] {
  return promptSteps(copy.segment).flatMap((step) => copy.moments.get(step) ?? []);
}

/** A moment, after any of the writes of other rules that heard the same event: they may renew what it tests. */
function overtaken(rehearsal: Rehearsal, moment: Moment, others: Moment[]): Moment {
  const { event, state } = moment;
  const before = others.reduce(
    (so, other) => {
      const isFirst: Claim = {
        kind: 'fact',
        name: `${other.state.id} before ${state.id}`,
        args: [],
        holds: true,
      };
      return rehearsal.written(so, other.event, allOf(isFirst, other.state.happened));
    },
    (event?.writes.length && state.previous) || state,
  );
  if (!event || before === state || before === state.previous) return moment;
  const [write] = event.writes;
  const roles = new Map(event.roles);
  if (event.message.property !== undefined && !isStep(event.message) && write.owner)
    roles.set('from', heldIn(before, write.property, write.owner, rehearsal.subject.meaning.operands));
  return { ...moment, event: { ...event, roles }, state: rehearsal.written(before, event, true) };
}

function keepsGoing(subject: Subject, group: Segment[]): boolean {
  const rehearsal = new Rehearsal(subject, 'never');
  const members = new Set(group);
  let copies = 0;
  /** `pending` is what the last copy has still to send, which its listeners do not wait for. */
  const goesOn = (moment: Moment, depth: number, pending: Moment[] = []): boolean => {
    if (!isPossible(moment.condition)) return false;
    if (depth > ROUNDS * group.length) return true;
    let onlookers = 0;
    const opened = [
      ...rehearsal.follow(moment, (segment) => members.has(segment) || ++onlookers <= BYSTANDERS),
    ];
    for (const copy of opened.filter(({ segment }) => members.has(segment))) {
      const others = opened
        .slice(0, BYSTANDERS)
        .filter((other) => other !== copy)
        .flatMap(promptMoments);
      const sent = promptMoments(copy);
      const leadsOn = (next: Moment, at: number): boolean =>
        goesOn(
          overtaken(rehearsal, next, [...pending, ...others]),
          depth + 1,
          sent.slice(at + 1, at + 1 + BYSTANDERS),
        );
      if (++copies > COPIES || sent.some(leadsOn)) return true;
    }
    return false;
  };
  return group.some(({ start }) => goesOn(rehearsal.begin(start), 0));
}

/** Rules that can trigger each other round and round within one superstep. */
export function* triggerCycles(subject: Subject): Generator<Finding> {
  const opening = subject.segments.filter(({ role }) => role === 'opens');
  const order = new Map(opening.map((segment, index) => [segment, index]));
  const groups = loopsAmong(subject, opening);
  for (const group of groups) {
    const kept = renewable(subject, group);
    if (kept.length < group.length) groups.push(...loopsAmong(subject, kept));
    else if (keepsGoing(subject, group)) {
      const [first] = group.sort((one, other) => (order.get(one) ?? 0) - (order.get(other) ?? 0));
      const rules = namesOf(group.map(({ chart }) => chart));
      const { span } = first.start ?? first.chart;
      const who =
        rules.length > 1 ? `${shortList(rules)} can trigger each other` : `${rules[0]} can trigger itself`;
      const message =
        `${who} again and again within one step, each time through ${quoted(span)}. ` +
        'Break the cycle with a wait or a condition that it makes false, or write it as a loop ("as long as …").';
      yield { span, message, rules };
    }
  }
}
