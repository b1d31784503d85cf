import type { Claim } from '../../../charts/model/chart.ts';
import { CHANCE } from '../../../charts/model/meanings.ts';
import type { Formula } from '../../../charts/model/query.ts';
import type { Machine } from '../../machine.ts';
import { quote } from '../../game/refusals.ts';
import type { Note } from '../../machine/support.ts';
import type { Origin } from '../states/starts.ts';
import type { Lookout } from '../states/state-space.ts';
import { traceOf, type Trace } from '../states/trace.ts';
import { soughtBy, subjectsOf } from './claim-subjects.ts';
import type { ClaimVerdict, Problem } from './problems.ts';

/** What was under way when a test was met, unless that was in the state at the end of the trace. */
type Passing = 'start' | 'event' | undefined;

interface Test {
  formula: Formula;
  holds: (player: number) => boolean;
  witness?: { trace: (test: number) => Trace; passing: Passing };
}

/** Tests the claims, and their subjects, at each moment that they speak of. Tests go by number. */
export class ClaimWatch {
  readonly lookout: Lookout;
  private readonly machine: Machine;
  private readonly slips: ReadonlyMap<string, string>;
  private readonly tests: Test[] = [];
  /** A claim that draws on chance has no test: it is neither true nor false of a state. */
  private readonly claims: { claim: Claim; sought?: number; subjects: number[] }[];
  /** The tests that have not been met yet. */
  private open: number[];

  constructor(machine: Machine, slips: ReadonlyMap<string, string>) {
    const { analysis, layout } = machine.prepared;
    const add = (formula: Formula): number =>
      this.tests.push({ formula, holds: machine.compileQuery([], ({ code }) => code.test(formula)) }) - 1;
    this.machine = machine;
    this.slips = slips;
    this.claims = analysis.specification.claims.map((claim) =>
      analysis.reading(claim.where).reads.has(CHANCE)
        ? { claim, subjects: [] }
        : { claim, sought: add(soughtBy(claim)), subjects: subjectsOf(claim).map(add) },
    );
    this.open = [...this.tests.keys()];
    // A game's move is one thing, while each message of a system is something that really happens.
    const isSystem = layout.model.players.length === 0 && this.tests.length > 0;
    this.lookout = {
      seen: [],
      beforeMessage: isSystem ? (sent) => sent.length > 0 && this.look() : undefined,
      atRest: () => this.look(),
    };
  }

  /** Whether the run under way has met a test that none had. */
  get hasNews(): boolean {
    return this.lookout.seen.length > 0 && this.lookout.seen.some((test) => this.open.includes(test));
  }

  get areSettled(): boolean {
    return this.open.length === 0;
  }

  areUndecidable(states: number): boolean {
    return this.claims.some(({ sought }) => sought === undefined || states === 0);
  }

  seenTests(): number[] {
    return [...this.tests.keys()].filter((test) => this.tests[test].witness);
  }

  /** Notes what holds now. It counts only if the run commits. */
  look(): void {
    const { seen } = this.lookout;
    for (const test of this.open)
      if (!seen.includes(test) && this.tests[test].holds(this.machine.turn)) seen.push(test);
  }

  /** Makes what the run has met count. */
  keep(trace: (test: number) => Trace, passing: Passing): void {
    for (const test of this.lookout.seen) {
      const isStill = this.tests[test].holds(this.machine.turn);
      this.meet(test, trace, isStill ? undefined : passing);
    }
  }

  testState(trace: () => Trace): void {
    for (const test of this.open)
      if (this.tests[test].holds(this.machine.turn)) this.meet(test, trace, undefined);
  }

  /** Starts games as the origin does, looking after each message of the rules for the start. */
  watchingStart({ start }: Origin): Origin['start'] {
    const { lookout } = this;
    const { support } = this.machine;
    // The first note is of the start itself, after which no rule has had its say.
    const look = (sent: Note[]): unknown => sent.length > 1 && this.look();
    return (seed) => {
      lookout.seen.length = 0;
      support.beforeMessage = lookout.beforeMessage && look;
      try {
        return start(seed);
      } finally {
        support.beforeMessage = undefined;
      }
    };
  }

  watchingOnly<Result>(test: number, work: () => Result): Result {
    const { open } = this;
    this.open = [test];
    try {
      return work();
    } finally {
      this.open = open;
    }
  }

  /** `isWhole` says that every state was seen, and `isConclusive` that they are those of the usual start. */
  judge(isWhole: boolean, isConclusive: boolean): { verdicts: ClaimVerdict[]; problems: Problem[] } {
    const problems: Problem[] = [];
    const verdicts = this.claims.map(({ claim, sought, subjects }): ClaimVerdict => {
      const { name, kind, span } = claim;
      const report = (problem: Problem['kind'], message: string, trace = traceOf(undefined, [])): unknown =>
        problems.push({ kind: problem, rules: [name], message, ...trace });
      const witness = sought === undefined ? undefined : this.tests[sought].witness;
      if (sought !== undefined && witness) {
        const trace = witness.trace(sought);
        const when = witness.passing ? `, on the way through ${PASSING[witness.passing]}` : '';
        if (kind !== 'possible') report('claim', `This run breaks ${name}${when}: ${quote(span)}.`, trace);
        return { name, verdict: kind === 'possible' ? 'holds' : 'broken', ...trace };
      }
      if (sought === undefined || !isWhole) return { name, verdict: 'unknown' };
      const slip = this.slips.get(name);
      if (kind === 'possible') {
        report('claim', `No reachable state bears out ${name}: ${quote(span)}.${slip ? ` ${slip}` : ''}`);
        return { name, verdict: 'broken' };
      }
      const unmet = subjects.map((test) => this.tests[test]).find((test) => !test.witness)?.formula;
      const why = slip ?? (unmet && `In no reachable state is it so that ${quote(unmet.span ?? span)}.`);
      if (why && isConclusive)
        report('vacuous-claim', `${name} holds only because its subject never happens. ${why}`);
      return { name, verdict: 'holds' };
    });
    return { verdicts, problems };
  }

  private meet(test: number, trace: (test: number) => Trace, passing: Passing): void {
    if (this.tests[test].witness) return;
    this.tests[test].witness = { trace, passing };
    this.open = this.open.filter((each) => each !== test);
  }
}

const PASSING = { start: 'the rules for the start', event: 'its last line' };
