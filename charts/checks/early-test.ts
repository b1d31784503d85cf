import type { Chart, Element } from '../model/chart.ts';
import type { Fix } from '../model/diagnostic.ts';
import { CHANCE } from '../model/meanings.ts';
import { argument, DRAW, MOVER, PASS_TURN, WIN, type Formula, type Message } from '../model/query.ts';
import { elementsOf, freeVariables, isTerm, messagesOf, visit, type Query } from '../model/walk.ts';
import { isIncrease, overlap, type Access } from './accesses.ts';
import { allOf, below, denied, type Claim } from './claims.ts';
import { movesPieces } from './happenings.ts';
import { stageKey } from './rehearsal.ts';
import { namesOf, quoted, type Finding } from './report.ts';
import { sentBy, testsTo, type Test } from './segments.ts';
import { isPossible } from './solver.ts';
import { heldIn, type State } from './states.ts';
import type { Subject } from './subject.ts';
import { lineage, type Superstep } from './superstep.ts';

/**
 * A condition is tested as soon as it is reached, so it misses what other rules do about the same event. That is often
 * meant: a switch has a rule for on and a rule for off. It is plainly not meant where the change is what makes the test
 * true, and the test ends the game, or watches a count or a roll.
 */
export function earlyTest(superstep: Superstep, write: Access, read: Access): Finding | undefined {
  const { test, reading, copy } = read;
  if (test?.role !== 'if' || !reading || isTerm(test.query) || !comesAfter(superstep, write, read))
    return undefined;
  if (isTestedAgain(write, read)) return undefined;
  const { subject } = superstep.rehearsal;
  const sent = copy.segment.steps.flatMap(
    (step) => (testsTo(step.test).includes(test) && sentBy(step)) || [],
  );
  if (!looksMeant(subject, write, read, sent)) return undefined;
  const [before, after] = superstep.around(write.moment, read.moment, copy, reading.state);
  const [early, late] = [subject.meaning.claim(test.query, before), subject.meaning.claim(test.query, after)];
  const given = allOf(overlap(write, read), write.condition, read.condition);
  const counting = hasNotFallen(subject, write, reading.state);
  if (!isPossible(allOf(given, counting, denied(early), late))) return undefined;
  // A test that the change always makes true asks "already?", though a game may be won with the first points.
  if (!isPossible(allOf(given, sent.some(endsGame) || counting, denied(late)))) return undefined;
  const { chart } = copy.segment;
  const writer = write.copy.segment.chart;
  const message =
    `${chart.name} tests ${quoted(test.span)} before ${writer.name} acts (${quoted(write.span)}), so it misses that change. ` +
    'Wait for it with "after that". If the old value is meant, put the test and then the change in one rule.';
  return { span: test.span, message, rules: namesOf([chart, writer]), fixes: waiting(chart, test) };
}

/** Whether another rule makes the write, in answer to the very event that the test follows. */
function comesAfter(superstep: Superstep, write: Access, read: Access): boolean {
  if (!superstep.leadsTo(read.moment, write.moment) || stageKey(read.moment) !== stageKey(write.moment))
    return false;
  const between = lineage(write.moment).filter((moment) => !superstep.leadsTo(moment, read.moment));
  return between.length > 0 && between.every(({ copy }) => copy?.segment.chart !== read.copy.segment.chart);
}

/** A test of each passing of the turn sees the change after all, if the rule that makes it passes the turn again. */
function isTestedAgain(write: Access, read: Access): boolean {
  const { start } = read.copy.segment;
  return (
    start?.verb === PASS_TURN &&
    start.args.length === 0 &&
    write.copy.segment.steps.some(
      (step) => step.test === write.moment.step?.test && sentBy(step)?.verb === PASS_TURN,
    )
  );
}

function endsGame({ verb }: Message): boolean {
  return verb === WIN || verb === DRAW;
}

/** `sent` is what the test guards. */
function looksMeant(subject: Subject, write: Access, { owner, test }: Access, sent: Message[]): boolean {
  const { meaning, analysis } = subject;
  const change = write.moment.event?.message;
  if (!change || !test || sent.length === 0 || endsGame(change)) return false;
  if (sent.some(endsGame)) return !movesPieces(change) || judgesTheBoard(subject, test.query);
  // Rules that test what they write take turns, as the states of a machine do.
  const isMachine =
    sent.some((message) => analysis.writtenBy(message).includes(write.property)) ||
    testsTo(write.moment.step?.test).some(({ query }) => meaning.reads(query).has(write.property));
  return !isMachine && owner !== undefined && (isIncrease(write) || isDrawn(subject, change));
}

function isDrawn({ meaning }: Subject, change: Message): boolean {
  const value = argument(change, 'to');
  return value !== undefined && meaning.reads(value).has(CHANCE);
}

/** Of a move's own Squares, "holds the king" asks about what was there. A row or a chain through one is what the move makes. */
function judgesTheBoard({ analysis }: Subject, test: Query): boolean {
  const seen = new Set<string>();
  let hasPattern = false;
  const look = (part: Query): void => {
    hasPattern ||= 'member' in part;
    if (part.kind !== 'defined' || seen.has(part.definition)) return;
    seen.add(part.definition);
    const cases = analysis.specification.definitions.find(({ id }) => id === part.definition)?.cases ?? [];
    for (const { where } of cases) visit(where, look);
  };
  visit(test, look);
  return hasPattern || freeVariables(test).every(({ type }) => type === MOVER.type);
}

/** A count that goes up is taken to be no lower than it started, so "if the count is 0" asks for the first time. */
function hasNotFallen({ meaning: { operands }, model }: Subject, write: Access, state: State): Claim {
  const { property, owner, moment } = write;
  if (moment.event?.message.verb !== '#increase' || !owner) return true;
  const start =
    model.setup.find((fact) => fact.property === property)?.value ??
    operands.properties.get(property)?.initial;
  return below(operands.constant(Number(start ?? 0)), heldIn(state, property, owner, operands), false);
}

/** Puts "after that" before the test, where the sentence has a place for it. */
function waiting(chart: Chart, { where }: Test): Fix[] {
  const title = 'Test it after the change';
  const has = (element: Element, formula: Formula): boolean =>
    'where' in element && element.where === formula;
  const element = elementsOf(chart).find((each) => has(each, where));
  if (!element) return [];
  const { start } = element.span;
  const lead = chart.span.text.slice(0, Math.max(start - chart.span.start, 0));
  if (element.kind === 'if' && !element.together && chart.kind === 'universal' && /^when/i.test(lead)) {
    // A trailing "if" comes after the words that it guards.
    const first = Math.min(
      start,
      ...element.body.flatMap((each) => [each, ...messagesOf(each)]).map(({ span }) => span.start),
    );
    return [{ title, start: first, end: first, text: 'after that, ' }];
  }
  const joint = /,?\s+and\s+$/.exec(lead);
  // A semicolon would end the "if" that the rest is put under.
  if (!joint || element !== chart.prechart.at(-1) || chart.span.text.includes(';')) return [];
  return [{ title, start: start - joint[0].length, end: start, text: ', after that, if ' }];
}
