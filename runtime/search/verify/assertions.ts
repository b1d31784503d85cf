import type { Chart, Claim } from '../../../charts/model/chart.ts';
import { quote } from '../../game/refusals.ts';
import type { Machine } from '../../machine.ts';
import type { Note } from '../../machine/support.ts';
import { breachesIn } from '../states/breaches.ts';
import type { StateSpace } from '../states/state-space.ts';
import type { Trace } from '../states/trace.ts';
import type { ClaimWatch } from './claim-watch.ts';
import { judge, type Assertion, type Evidence, type Judgement, type Witness } from './judgement.ts';
import type { Observers } from './observers.ts';
import type { Hope } from './prospects.ts';

/** The requirements and the claims, and what a search has seen of each. Charts go by their index in the machine. */
export class Assertions {
  /** The claims of what is always possible. */
  readonly recoverable: Claim[];
  /** Whether it matters in which state a game ends. */
  readonly askAboutEnds: boolean;
  private readonly machine: Machine;
  private readonly charts: Chart[];
  private readonly requirements: Chart[];
  private readonly claims: Claim[];
  private readonly states: ClaimWatch;
  private readonly observers: Observers;
  private readonly breaches = new Map<number, () => Trace>();

  constructor(machine: Machine, states: ClaimWatch, observers: Observers) {
    const { charts, claims } = machine.prepared.analysis.specification;
    this.machine = machine;
    this.charts = charts;
    this.requirements = charts.filter(({ watch }) => watch === 'requirement');
    this.claims = claims;
    this.states = states;
    this.observers = observers;
    this.recoverable = claims.filter((claim) => claim.kind === 'recoverable' && this.isDecidable(claim));
    this.askAboutEnds =
      this.recoverable.length > 0 || machine.prepared.lowered.cuts.some(({ isAwaited }) => isAwaited);
  }

  get broken(): number[] {
    return [...this.breaches.keys()];
  }

  areUndecidable(states: number): boolean {
    const { claims, requirements } = this;
    return states === 0 ? claims.length + requirements.length > 0 : !claims.every(this.isDecidable);
  }

  newlyBroken(notes: Note[]): number[] {
    return breachesIn(this.machine, notes).filter((chart) => !this.breaches.has(chart));
  }

  noteBreach(chart: number, trace: () => Trace): void {
    this.breaches.set(chart, trace);
  }

  hopes(space: StateSpace): Hope[] {
    return this.recoverable.map((claim) => {
      if (!claim.watcher) return this.states.hopeOf(claim);
      const index = this.charts.indexOf(claim.watcher);
      return {
        claim,
        holds: () => false,
        isShown: () => breachesIn(this.machine, space.notes).includes(index),
      };
    });
  }

  /** `endless` gives a run in which a chart waits for ever, and `hopeless` one after which a claim's moment cannot come. */
  judge(
    evidence: Evidence,
    endless: (chart: Chart) => Trace | undefined,
    hopeless: (claim: Claim) => Trace | undefined,
  ): Record<'requirements' | 'claims', Judgement[]> {
    const watched = (assertion: Assertion, chart: Chart): Judgement => {
      const trace = this.breaches.get(this.charts.indexOf(chart))?.() ?? endless(chart);
      const witness: Witness | undefined = trace && { trace, when: trace.loop && 'by going on for ever' };
      return judge(assertion, witness, this.unmetSubject(chart), evidence);
    };
    return {
      requirements: this.requirements.map((chart) => watched({ ...chart, kind: 'requirement' }, chart)),
      claims: this.claims.map((claim): Judgement => {
        if (!this.isDecidable(claim)) return { verdict: { name: claim.name, verdict: 'unknown' } };
        if (claim.kind === 'recoverable') {
          const trace = hopeless(claim);
          return judge(claim, trace && { trace }, undefined, evidence);
        }
        return claim.watcher
          ? watched(claim, claim.watcher)
          : judge(claim, this.states.witnessOf(claim), this.states.unmetSubject(claim), evidence);
      }),
    };
  }

  private readonly isDecidable = (claim: Claim): boolean =>
    claim.watcher ? this.observers.claims.includes(claim.watcher) : this.states.tells(claim);

  private unmetSubject(chart: Chart): string | undefined {
    const probe = this.observers.probes.find(({ of }) => of === chart)?.chart;
    if (!probe || this.breaches.has(this.charts.indexOf(probe))) return undefined;
    return `No run gets as far as ${quote(probe.main[0].span)}.`;
  }
}
