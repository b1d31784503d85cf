import type { Claim } from '../../../charts/model/chart.ts';
import { CHANCE } from '../../../charts/model/meanings.ts';
import type { Formula } from '../../../charts/model/query.ts';
import type { Machine } from '../../machine.ts';
import { quote } from '../../game/refusals.ts';
import type { Note } from '../../machine/support.ts';
import type { Origin } from '../states/starts.ts';
import type { Lookout } from '../states/state-space.ts';
import { type Trace } from '../states/trace.ts';
import { soughtBy, subjectsOf } from './claim-subjects.ts';
import type { Hope } from './prospects.ts';
import type { Witness } from './judgement.ts';

/** What was under way when a test was met, unless that was in the state at the end of the trace. */
type Passing = 'start' | 'event' | undefined;

interface Test {
  formula: Formula;
  holds: (player: number) => boolean;
  witness?: { trace: (test: number) => Trace; passing: Passing };
}

/** Tests the claims about the state, and their subjects, at each moment that they speak of. Tests go by number. */
export class ClaimWatch {
  readonly lookout: Lookout;
  private readonly machine: Machine;
  private readonly tests: Test[] = [];
  /** By each claim about the state alone. One that draws on chance has none: it is neither true nor false of a state. */
  private readonly claims = new Map<Claim, { sought: number; subjects: number[] }>();
  /** The tests that have not been met yet. */
  private open: number[];
  /** Those of what is always possible, which are looked for in every transition. */
  private readonly standing: number[] = [];

  constructor(machine: Machine) {
    const { analysis, layout } = machine.prepared;
    const add = (formula: Formula): number =>
      this.tests.push({ formula, holds: machine.compileQuery([], ({ code }) => code.test(formula)) }) - 1;
    this.machine = machine;
    for (const claim of analysis.specification.claims) {
      if (claim.watcher || analysis.reading(claim.where).reads.has(CHANCE)) continue;
      const sought = add(soughtBy(claim));
      this.claims.set(claim, { sought, subjects: subjectsOf(claim).map(add) });
      if (claim.kind === 'recoverable') this.standing.push(sought);
    }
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

  tells(claim: Claim): boolean {
    return this.claims.has(claim);
  }

  hopeOf(claim: Claim): Hope {
    const sought = this.claims.get(claim)?.sought ?? -1;
    return {
      claim,
      holds: () => this.tests[sought].holds(this.machine.turn),
      isShown: () => this.lookout.seen.includes(sought),
    };
  }

  witnessOf(claim: Claim): Witness | undefined {
    const sought = this.claims.get(claim)?.sought ?? -1;
    const { trace, passing } = this.tests[sought].witness ?? {};
    return trace && { trace: trace(sought), when: passing && `on the way through ${PASSING[passing]}` };
  }

  /** Says what the claim takes to happen, and never has. */
  unmetSubject(claim: Claim): string | undefined {
    const subjects = this.claims.get(claim)?.subjects.map((test) => this.tests[test]);
    const unmet = subjects?.find(({ witness }) => !witness)?.formula;
    return unmet && `In no reachable state is it so that ${quote(unmet.span ?? claim.span)}.`;
  }

  seenTests(): number[] {
    return [...this.tests.keys()].filter((test) => this.tests[test].witness);
  }

  /** Notes what holds now. It counts only if the run commits. */
  look(): void {
    const { seen } = this.lookout;
    for (const test of this.standing.length > 0 ? [...this.open, ...this.standing] : this.open)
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

  private meet(test: number, trace: (test: number) => Trace, passing: Passing): void {
    if (this.tests[test].witness) return;
    this.tests[test].witness = { trace, passing };
    this.open = this.open.filter((each) => each !== test);
  }
}

const PASSING = { start: 'the rules for the start', event: 'its last line' };
