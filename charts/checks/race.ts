import type { Span } from '../model/diagnostic.ts';
import { outline } from '../model/messages.ts';
import { OVER, WINNER } from '../model/model.ts';
import { append } from '../model/names.ts';
import type { Message } from '../model/query.ts';
import { isTerm } from '../model/walk.ts';
import { accessesOf, isIncrease, isMadeFirst, overlap, type Access } from './accesses.ts';
import { allOf, anyOf, denied, different, type Claim, type Operand } from './claims.ts';
import { earlyTest } from './early-test.ts';
import { raceAmongCopies } from './race-among-copies.ts';
import type { Moment } from './rehearsal.ts';
import { namesOf, propertyName, quoted, shortList, type Finding } from './report.ts';
import { wouldHaveEnded } from './repetition.ts';
import type { Segment } from './segments.ts';
import { isPossible } from './solver.ts';
import { type Subject } from './subject.ts';
import { areEqual, lineage, Superstep } from './superstep.ts';
import type { Chart } from '../model/chart.ts';

/** These two are shared out among a program's rules: small programs are searched in full, large ones in linear time. */
const COPIES = 20_000;
const PAIRS = 40_000;
const LEAST_SHARE = 4;
/** Two chains that run side by side can clash all along their length, and one repair mends it all. */
const PER_FORK = 3;

/** Each access with the writes near it in its superstep that may touch the same property of the same object. */
function* rivals(accesses: Access[], reach: number): Generator<[write: Access, other: Access]> {
  const shelves = new Map<string, Access[]>();
  const named = ({ owner }: Access): Operand | undefined => (owner?.value === undefined ? undefined : owner);
  const shelvesFor = (access: Access): string[] =>
    named(access) ? [`${access.property} ${access.owner?.id}`, `${access.property} ?`] : [access.property];
  const meet = function* (access: Access): Generator<[Access, Access]> {
    for (const key of shelvesFor(access))
      for (const write of shelves.get(key)?.slice(-reach) ?? []) yield [write, access];
  };
  for (const write of accesses.filter(({ reading }) => !reading)) {
    yield* meet(write);
    append(shelves, write.property, write);
    append(shelves, `${write.property} ${named(write)?.id ?? '?'}`, write);
  }
  for (const read of accesses) if (read.reading) yield* meet(read);
}

/** Equal requests that lead to the two, and that are one event in some orders only. */
function looseTwins(superstep: Superstep, one: Moment, other: Moment): [Moment, Moment] | undefined {
  for (const { copy } of lineage(one))
    for (const { copy: theirs } of lineage(other)) {
      if (!copy || copy.segment !== theirs?.segment || !areEqual(copy.opener, theirs.opener)) continue;
      if (superstep.unordered(copy.opener, theirs.opener) !== false) return [copy.opener, theirs.opener];
    }
  return undefined;
}

/** Whether a read comes out differently just before a write and just after it. */
function sways(superstep: Superstep, write: Access, read: Access): Claim {
  const { meaning } = superstep.rehearsal.subject;
  // Whichever of two equal events comes first, its listeners see the same.
  if (read.moment.copy !== read.copy && read.moment.event?.key === write.moment.event?.key) return false;
  if (!read.reading?.query) return true;
  const { query, state } = read.reading;
  const [early, late] = superstep.around(write.moment, read.moment, read.copy, state);
  if (isTerm(query)) return different(meaning.operand(query, early), meaning.operand(query, late));
  const [first, second] = [meaning.claim(query, early), meaning.claim(query, late)];
  return anyOf(allOf(first, denied(second)), allOf(denied(first), second));
}

function matters(superstep: Superstep, write: Access, other: Access): Claim {
  if (other.reading) return sways(superstep, write, other);
  if (isIncrease(write) && isIncrease(other))
    return (
      write.moment.step === other.moment.step &&
      looseTwins(superstep, write.moment, other.moment) !== undefined
    );
  if (write.moment.event?.key === other.moment.event?.key) return false;
  const { rehearsal } = superstep;
  if (
    write.property === WINNER &&
    (wouldHaveEnded(rehearsal, write, other) || wouldHaveEnded(rehearsal, other, write))
  )
    return false;
  return (
    isIncrease(write) ||
    isIncrease(other) ||
    !write.value ||
    !other.value ||
    different(write.value, other.value)
  );
}

/** The rules that lead from where two chains part to the rule at the end of one. */
function route(superstep: Superstep, { copy }: Access, other: Access): string[] {
  const between = lineage(copy.opener).filter((moment) => !superstep.leadsTo(moment, other.moment));
  const charts = between.flatMap((moment) => moment.copy?.segment.chart ?? []).reverse();
  return namesOf(charts.filter((chart) => chart !== copy.segment.chart));
}

/** The two rules at which the chains part. */
function forkOf(superstep: Superstep, one: Access, other: Access): string {
  const first = (mine: Access, theirs: Access): string =>
    route(superstep, mine, theirs)[0] ?? mine.copy.segment.chart.name;
  return [first(one, other), first(other, one)].sort().join('\n');
}

function described(superstep: Superstep, write: Access, other: Access): Finding {
  const { meaning } = superstep.rehearsal.subject;
  const routes = [route(superstep, write, other), route(superstep, other, write)];
  const parties = namesOf([write, other].map(({ copy }) => copy.segment.chart));
  const [one, two] = [write, other].map(({ copy, span }, side) => {
    const through = routes[side].length > 0 ? `, reached through ${shortList(routes[side])}` : '';
    return `${copy.segment.chart.name} (${quoted(span)}${through})`;
  });
  const declared = meaning.operands.properties.get(write.property);
  const what = declared && !declared.carried ? propertyName(declared) : 'a piece';
  const cause = superstep.root.event ? `After ${quoted(superstep.root.event.message.span)}, ` : '';
  const twins =
    isIncrease(write) && isIncrease(other) ? looseTwins(superstep, write.moment, other.moment) : undefined;
  const senders = namesOf(twins?.flatMap(({ copy }) => copy?.segment.chart ?? []) ?? []);
  const repair =
    'Put both in one rule, in the order that you mean, or give them conditions that exclude each other.';
  const problem = twins?.[0].event
    ? `${shortList(senders)} can each ask for ${quoted(twins[0].event.message.span)}. Equal requests that wait together are one event, so the order decides whether ${one} counts once or twice. Ask for it in one place.`
    : other.reading
      ? `${one} writes ${what} and ${two} reads it, and nothing says which comes first. Read it in a rule that the write triggers, or wait with "after that".`
      : write.property === WINNER
        ? `${one} and ${two} can both end the game, with different results, and whichever comes first stands. Give one a condition that excludes the other.`
        : `${one} and ${two} both write ${what}, and nothing says which comes last. ${repair}`;
  return { span: other.span, message: cause + problem, rules: [...new Set([...parties, ...routes.flat()])] };
}

/** Two writes, or a write and a read, that one event leads to in either order, where the order tells; and a test that comes too early. */
function isEnding({ property }: Access): boolean {
  return property === WINNER || property === OVER;
}

/** A rulebook's endings have an order of their own, and no place for "after that". */
function isStanding({ copy }: Access): boolean {
  return !/^when(?:ever)?\b(?! the game ends)/i.test(copy.segment.chart.span.text);
}

/** Whether a sentence says which of the rules that lead to them comes first. */
function areRanked(one: Access, other: Access): boolean {
  const [ours, theirs] = [one, other].map(({ copy, moment }) =>
    [copy, ...lineage(moment).flatMap((each) => each.copy ?? [])].map(({ segment }) => segment.chart),
  );
  const yields = (some: Chart[], to: Chart[]): boolean =>
    some.some(({ yieldsTo }) => to.some(({ name }) => yieldsTo?.includes(name)));
  return yields(ours, theirs) || yields(theirs, ours);
}

/** A chart that only records a move is named for its property, and is older than any that the author wrote. */
function keepsThePast({ meaning }: Subject, { copy, property }: Access): boolean {
  return copy.segment.chart.name.endsWith(` (${meaning.operands.properties.get(property)?.name})`);
}

/** A sentence that takes several charts has put them in order itself. */
function areOfOneSentence(...pair: Access[]): boolean {
  const [one, other] = pair.map(({ copy }) => copy.segment.chart);
  return one !== other && one.span.file === other.span.file && one.span.start === other.span.start;
}

export function* races(subject: Subject): Generator<Finding> {
  const { segments } = subject;
  const share = (total: number, among: number): number => Math.max(LEAST_SHARE, Math.floor(total / among));
  const starts = new Map<string | Segment, Message | Segment>();
  for (const segment of segments) {
    const { start } = segment;
    if (!start) starts.set(segment, segment);
    else if (!starts.has(outline(start)) && subject.comesFromOutside(start))
      starts.set(outline(start), start);
  }
  const opened = new Map<Segment, number>();
  const admit = (segment: Segment): boolean => {
    const count = opened.get(segment) ?? 0;
    opened.set(segment, count + 1);
    return count < share(COPIES, segments.length);
  };
  const reported = new Set<string>();
  const earlyTests = new Set<Span>();
  const forks = new Map<string, number>();
  let pairsLeft = PAIRS;
  for (const start of starts.values()) {
    const superstep = new Superstep(subject, start, admit);
    const accesses = superstep.copies.flatMap((copy) => accessesOf(superstep.rehearsal, copy));
    for (const access of accesses) {
      const clash =
        !reported.has(access.copy.segment.chart.name) && raceAmongCopies(superstep.rehearsal, access);
      if (!clash) continue;
      reported.add(access.copy.segment.chart.name);
      yield clash;
    }
    for (const [write, other] of rivals(accesses, share(pairsLeft, accesses.length))) {
      if ((write.property === OVER && !other.reading) || areOfOneSentence(write, other)) continue;
      const early = !earlyTests.has(other.span) && earlyTest(superstep, write, other);
      if (early) {
        earlyTests.add(other.span);
        yield early;
      }
      if (isMadeFirst(other)) continue;
      const unordered = superstep.unordered(write.moment, other.moment);
      const meeting = unordered !== false && allOf(unordered, overlap(write, other));
      if (meeting === false) continue;
      if (areRanked(write, other) || (other.reading && keepsThePast(subject, write))) continue;
      const key = [write, other]
        .map(({ copy }) => copy.segment.chart.name)
        .sort()
        .join('\n');
      if (reported.has(key) || (isEnding(write) && [write, other].some(isStanding))) continue;
      const fork = forkOf(superstep, write, other);
      if ((forks.get(fork) ?? 0) >= PER_FORK) continue;
      pairsLeft--;
      if (!isPossible(allOf(meeting, write.condition, other.condition, matters(superstep, write, other))))
        continue;
      reported.add(key);
      forks.set(fork, (forks.get(fork) ?? 0) + 1);
      yield described(superstep, write, other);
    }
  }
}
