import type { Chart, MessageElement } from '../model/chart.ts';
import { isOffer, type Footprint } from '../analysis/footprint.ts';
import { isBuiltIn, isStep, mayMatch, MessageIndex } from '../model/messages.ts';
import { append } from '../model/names.ts';
import type { Message } from '../model/query.ts';
import { allOf, denied, type Claim } from './claims.ts';
import { alters, rolesOf, type Happening } from './happenings.ts';
import { Rehearsal, stageKey, type Copy, type Moment } from './rehearsal.ts';
import { namesOf, quoted, type Finding } from './report.ts';
import type { Segment } from './segments.ts';
import { isPossible } from './solver.ts';
import type { Subject } from './subject.ts';

/** How many of the prohibitions that resemble a message are tried against it. */
const TRIED = 32;

/** A prohibition that is always in force, or one that a segment's trigger brings into force. */
interface Ban {
  chart: Chart;
  segment?: Segment;
}

function bansOf({ analysis, segments }: Subject): MessageIndex<Ban> {
  const bans = new MessageIndex<Ban>();
  for (const { chart, forbids } of analysis.footprints)
    if (chart.kind === 'prohibition') for (const message of forbids) bans.add(message, { chart });
  for (const segment of segments)
    if (segment.role === 'opens')
      for (const { message } of segment.forbids) bans.add(message, { chart: segment.chart, segment });
  return bans;
}

/** Whether a ban is in force whenever a copy has just been triggered. */
function inForce(
  rehearsal: Rehearsal,
  { segment }: Ban,
  pattern: Message,
  { opener, segment: own }: Copy,
): Claim {
  if (!segment) return true;
  const [ban, { start }] = [segment.forbids.find(({ message }) => message === pattern), segment];
  if (segment === own || ban?.after || !start || !own.start || !mayMatch(own.start, start)) return false;
  const banning = isAsSpecific(own.start, start) && rehearsal.open(segment, opener);
  return !!banning && allOf(banning.condition, rehearsal.passes(banning, ban?.test));
}

/** Whether a message fills every role that a pattern asks about. */
function isAsSpecific(message: Message, pattern: Message): boolean {
  const roles = rolesOf(message).map(({ role }) => role);
  return isBuiltIn(message) || rolesOf(pattern).every(({ role }) => roles.includes(role));
}

/** A rule requires, or offers, what another forbids in every state in which it could. */
export function* conflicts(subject: Subject): Generator<Finding> {
  const bans = bansOf(subject);
  const rehearsal = new Rehearsal(subject, 'in pauses');
  const near = (message: Message) =>
    bans
      .near(message)
      .slice(0, TRIED)
      .filter((ban) => mayMatch(message, ban.message) && isAsSpecific(message, ban.message));
  const isAlways = (condition: Claim, banned: Claim): boolean =>
    !isPossible(allOf(condition, denied(banned))) && isPossible(condition);
  // A write that changes nothing slips past "cannot change", but is not what its rule was written for.
  const covered = (pattern: Message, event: Happening, before: Moment): Claim =>
    allOf(rehearsal.covers(pattern, event, before), !isStep(pattern) || alters(event, pattern));
  const writers = new Map<string, Footprint[]>();
  for (const footprint of subject.analysis.footprints)
    for (const id of footprint.writes) append(writers, id, footprint);
  const isSent = (pattern: Message): boolean =>
    subject.analysis.sent
      .near(pattern)
      .some(({ message, owner }) => !isOffer(owner.chart) && mayMatch(message, pattern));
  /** A blocked message waits, and another rule that acts in the meantime may undo what the prohibition tests. */
  const canBeLifted = (
    { where }: Message,
    { chart, start }: Segment,
    { eventually }: MessageElement,
  ): boolean =>
    [...subject.meaning.reads(where)]
      .flatMap((id) => writers.get(id)?.slice(0, TRIED) ?? [])
      .some(
        (writer) =>
          writer.chart !== chart &&
          (eventually ||
            !start ||
            isSent(start) ||
            writer.monitors.some((each) => isSent(each) || mayMatch(start, each))),
      );
  const found = (
    chart: Chart,
    message: Message,
    ban: { message: Message; owner: Ban },
    outcome: string,
  ): Finding => ({
    span: message.span,
    rules: namesOf([chart, ban.owner.chart]),
    message:
      `${chart.name} ${isOffer(chart) ? 'offers' : 'requires'} ${quoted(message.span)}, which ${ban.owner.chart.name} always forbids ` +
      `(${quoted(ban.owner.chart.span)}), so ${outcome}. Give the prohibition a condition, or take one of the two out.`,
  });

  for (const segment of subject.segments) {
    if (!segment.steps.some(({ arrow }) => arrow && near(arrow.message).length > 0)) continue;
    const copy = rehearsal.open(segment, rehearsal.begin(segment.start));
    for (const [{ arrow }, moment] of copy?.moments ?? []) {
      const { parent, condition } = moment;
      if (!copy || !parent || arrow?.temperature !== 'hot') continue;
      const { message } = arrow;
      const event = moment.event ?? rehearsal.begin(message).event;
      if (!event || subject.listeners(message).some(({ role }) => role === 'replaces')) continue;
      const isPrompt = stageKey(moment) === stageKey(copy.opener);
      const ban = near(message).find(
        ({ message: pattern, owner }) =>
          (isPrompt || !owner.segment) &&
          !canBeLifted(pattern, segment, arrow) &&
          isAlways(
            condition,
            allOf(inForce(rehearsal, owner, pattern, copy), covered(pattern, event, parent)),
          ),
      );
      if (ban) yield found(segment.chart, message, ban, 'the event that leads to it is refused');
    }
  }
  for (const { message, chart } of subject.external.filter((each) => isOffer(each.chart))) {
    const standing = near(message).filter(({ owner }) => !owner.segment);
    const moment = standing.length > 0 ? rehearsal.begin(message) : undefined;
    if (!moment?.event) continue;
    const { event } = moment;
    const offered = rehearsal.covers(message, event, moment);
    const ban = standing.find((each) => isAlways(offered, covered(each.message, event, moment)));
    if (ban) yield found(chart, message, ban, 'it can never be played');
  }
}
