import type { Claim } from '../../../charts/chart.ts';
import { mayMatch } from '../../../charts/messages.ts';
import type { Fact } from '../../../charts/model.ts';
import { listed } from '../../../charts/names.ts';
import type { Refusal } from '../../events.ts';
import { quote, siteOf } from '../../refusals.ts';
import { COMMITTED } from '../../scheduler.ts';
import type { Coverage, SearchOptions } from '../states/coverage.ts';
import { ABSENT } from '../states/key-set.ts';
import { Search, unrepeatable } from '../states/search.ts';
import type { Origin, Start } from '../states/starts.ts';
import type { SpaceOptions } from '../states/state-space.ts';
import { traceOf } from '../states/trace.ts';
import { describeFault, faultIn, faultOf } from './faults.ts';
import { sortIdleRules } from './idle-rules.ts';
import { ObligationGraph, type OpenObligation } from './obligations.ts';
import type { ClaimVerdict, Problem, Verification } from './problems.ts';
import { differenceText, RaceWatch } from './races.ts';
import { Standstills } from './standstills.ts';

/** Looks for every kind of problem in one search. While it runs it notes only where; the traces are made at the end. */
export class Verifier extends Search<Verification> {
  private terminal = 0;
  /** Of the current state: whether a move can be made, and where all else leads. */
  private hasMove = false;
  private onward: number[] = [];
  private readonly standstills = new Standstills(this.memory);

  /** By a name for each problem, what makes it. */
  private readonly findings = new Map<string, () => Problem>();
  /** The states at the bound on depth that seem to have no way on. */
  private readonly deadEnds = new Set<number>();
  private readonly fired: Uint8Array;
  private readonly claims: { claim: Claim; test: (player: number) => boolean; state: number }[];
  private readonly isFromPosition: boolean;
  private races: RaceWatch | undefined;
  private obligations: ObligationGraph | undefined;

  constructor(origin: Origin, options: SearchOptions & SpaceOptions & { position?: string }) {
    super(origin, options);
    const { machine } = this;
    const { model, charts } = machine.prepared.analysis.specification;
    if (!options.allOrders) this.assumptions.add('The system keeps to the default order.');
    if (model.players.length > 0 && charts.some(({ kind }) => kind === 'action'))
      this.assumptions.add('Nobody takes an action that is offered "at any time".');
    this.isFromPosition = options.position !== undefined;
    this.fired = new Uint8Array(machine.support.fired.length);
    this.claims = machine.prepared.analysis.specification.claims.map((claim) => ({
      claim,
      test: machine.compileQuery<boolean>([], ({ code }) => code.test(claim.where)),
      state: ABSENT,
    }));
  }

  override advance(milliseconds?: number): boolean {
    const fired = this.machine.support.fired.fill(0);
    const hasEnded = super.advance(milliseconds);
    for (const [index, mark] of fired.entries()) this.fired[index] |= mark;
    return hasEnded;
  }

  protected override startRefused(refusal: Refusal, start: Start): void {
    const name = `start ${refusal.message}`;
    if (this.findings.has(name)) return;
    const problem = { ...faultOf(refusal), ...traceOf(start.drew ? start.seed() : undefined, []) };
    this.findings.set(name, () => ({ ...problem, message: `The program cannot start. ${problem.message}` }));
  }

  protected found(id: number, isLast: boolean): void {
    const { machine } = this;
    if (machine.isOver) this.terminal++;
    else if (isLast && !this.space.seemsToHaveTransition()) this.deadEnds.add(id);
    for (const each of this.claims)
      if (each.state === ABSENT && each.test(machine.turn) !== (each.claim.kind === 'always'))
        each.state = id;
  }

  protected override needsWalk(id: number): boolean {
    return this.deadEnds.has(id);
  }

  protected override entered(): void {
    const { space } = this;
    if (space.reorders) this.races ??= new RaceWatch(space);
    if (space.codec.copies.lasting.length > 0) this.obligations ??= new ObligationGraph(space, this.memory);
    this.obligations?.enter(this.current);
    this.hasMove = false;
    if (this.onward.length > 0) this.onward = [];
  }

  protected override stepped(to: number): void {
    if (this.space.isMove) this.hasMove = true;
    else this.onward.push(to);
    this.obligations?.step(to);
    this.watchRaces(COMMITTED, false);
  }

  protected override refused(outcome: number): void {
    const fault = faultIn(this.space, outcome);
    this.watchRaces(outcome, fault !== undefined);
    if (fault !== undefined) this.note(fault, (state) => this.faultAt(state, fault));
  }

  protected override compared(outcome: number): void {
    this.watchRaces(outcome, false);
  }

  protected override left(): void {
    const { machine, space, current } = this;
    const isWhole = !space.isPartial && space.unlisted.sampled.size === 0;
    this.obligations?.leave(isWhole);
    if (this.hasMove || machine.isOver || !isWhole) return;
    if (this.onward.length === 0) this.terminal++;
    if (machine.turn !== 0) this.standstills.add(current, [...this.onward]);
  }

  protected answer(coverage: Coverage): Verification {
    const { analysis } = this.machine.prepared;
    const claims = this.claims.map(({ claim, state }) => this.verdictOf(claim, state, coverage.complete));
    for (const { chart } of this.obligations?.cuts ?? []) this.fired[chart.index] = 1;
    const { dead, excused } = sortIdleRules(analysis, this.fired);
    const isConclusive = coverage.complete && coverage.states > 0 && !this.isFromPosition;
    const stuck = this.standstills.firstStuck();
    const found = [
      ...Array.from(this.findings.values(), (make) => make()),
      ...(stuck === undefined ? [] : [this.stuckAt(stuck)]),
      ...(this.obligations?.faults() ?? []).map((open) => this.obligationProblem(open)),
      ...claims.flatMap((verdict, index) => this.claimProblems(this.claims[index].claim, verdict)),
      ...(isConclusive ? dead : []).map(({ chart }): Problem => ({
        kind: 'never-fires',
        rules: [chart.name],
        message: `${chart.name} does nothing in any reachable state: ${quote(chart.span)}.`,
        ...traceOf(undefined, []),
      })),
    ];
    const distinct = new Map(
      found.toReversed().map((each) => [`${each.kind} ${each.rules.toSorted().join()}`, each]),
    );
    const kept = new Set(distinct.values());
    return {
      ...coverage,
      terminal: this.terminal,
      problems: found.filter((problem) => kept.has(problem)),
      claims,
      idle: [...(isConclusive ? [] : dead), ...excused].map(({ chart }) => chart.name),
    };
  }

  /** Keeps the first state from which a transition shows a problem. Past the bound on depth it is only more to search. */
  private note(name: string, make: (state: number) => Problem): void {
    const { current } = this;
    if (this.findings.has(name)) return;
    if (this.isAtDepth) this.limits.add('depth');
    else this.findings.set(name, () => make(current));
  }

  private watchRaces(outcome: number, isFault: boolean): void {
    const pair = this.races?.see(outcome, isFault);
    if (pair) this.note(`race ${pair.join()}`, (state) => this.raceAt(state, pair));
  }

  private faultAt(state: number, fault: string): Problem {
    const { space } = this;
    let described: ReturnType<typeof describeFault> | undefined;
    // Of several copies that block a message, the one that is named depends on ages that a state does not keep.
    const kindAndSite = (name: string | undefined): string | undefined => name?.split(' ', 2).join();
    const trace = this.trace(state, () =>
      this.firstTransition((outcome) => {
        if (
          outcome !== COMMITTED &&
          !space.isOnlyCompared &&
          kindAndSite(faultIn(space, outcome)) === kindAndSite(fault)
        )
          described = describeFault(space, outcome);
        return described !== undefined;
      }),
    );
    if (!described) throw unrepeatable();
    return { ...described, ...trace };
  }

  private raceAt(state: number, pair: number[]): Problem {
    const { space } = this;
    const { charts } = this.machine.prepared.analysis.specification;
    const watch = new RaceWatch(space);
    let [usual, difference]: [Fact[] | undefined, string] = [undefined, ''];
    const trace = this.trace(state, () =>
      this.firstTransition((outcome) => {
        const isFault =
          outcome !== COMMITTED && !space.isOnlyCompared && faultIn(space, outcome) !== undefined;
        const isRace = watch.see(outcome, isFault)?.join() === pair.join();
        const facts = (): Fact[] | undefined =>
          outcome === COMMITTED ? space.table.objects.facts() : undefined;
        if (!space.orders) usual = facts();
        if (isRace) difference = differenceText(space.table, usual, facts());
        return isRace;
      }),
    );
    const rules = [...new Set(pair.map((index) => charts[index].name))];
    const order =
      rules.length === 2
        ? `${rules[1]} goes before ${rules[0]}`
        : `the messages of ${listed(rules) || 'the rules'} come in another order`;
    return {
      kind: 'race',
      rules,
      message: `The order decides the outcome. If ${order}, ${difference}.`,
      ...trace,
    };
  }

  private stuckAt(state: number): Problem {
    const { machine } = this;
    const { charts } = machine.prepared.analysis.specification;
    const refusers = new Set<string>();
    let player = '';
    const trace = this.trace(state, () => {
      const fired = machine.support.fired.fill(0);
      player = this.space.table.objects.name(machine.turn);
      this.space.walk((outcome) => {
        const site = siteOf(machine, machine.transactions.failure.site);
        if (site && outcome !== COMMITTED && this.space.isMove) refusers.add(site.chart.name);
        return false;
      });
      for (const [index, { kind, name }] of charts.entries())
        if (kind === 'prohibition' && fired[index]) refusers.add(name);
      return undefined;
    });

    const offers = charts.filter(({ kind }) => kind === 'offer').map(({ name }) => name);
    const why =
      refusers.size > 0 ? `What is offered is refused by ${listed([...refusers])}.` : 'Nothing is offered.';
    const message = `${player} has no legal move, and no rule ends the game or passes the turn. ${why}`;
    return { kind: 'stuck', rules: [...refusers, ...offers], message, ...trace };
  }

  private obligationProblem({ state, cut, isHopeless }: OpenObligation): Problem {
    const { forbidden } = this.machine.prepared.analysis;
    const { name } = cut.chart.chart;
    const blockers = cut.arrows.flatMap(({ message: wanted }) =>
      forbidden
        .near(wanted)
        .flatMap(({ message, owner }) => (mayMatch(wanted, message) ? [owner.chart.name] : [])),
    );
    const rules = [...new Set([name, ...blockers])];
    const fate = isHopeless
      ? 'from here nothing can meet it'
      : 'from here it can stay open for ever: nothing has to happen that frees it';
    const by = rules.length > 1 ? ` It can be held back by ${listed(rules.slice(1))}.` : '';
    return {
      kind: 'open-obligation',
      rules,
      message: `${name} requires ${quote(cut.span)}, and ${fate}.${by}`,
      ...this.trace(state),
    };
  }

  private verdictOf({ name, kind }: Claim, state: number, isComplete: boolean): ClaimVerdict {
    if (state !== ABSENT)
      return { name, verdict: kind === 'possible' ? 'holds' : 'broken', ...this.trace(state) };
    return {
      name,
      verdict: !isComplete || this.size === 0 ? 'unknown' : kind === 'possible' ? 'broken' : 'holds',
    };
  }

  private claimProblems(
    { name, kind, span }: Claim,
    { verdict, trace = [], replay = { moves: [] } }: ClaimVerdict,
  ): Problem[] {
    const how = kind === 'possible' ? 'No reachable state bears out' : 'This run breaks';
    return verdict === 'broken'
      ? [{ kind: 'claim', rules: [name], message: `${how} ${name}: ${quote(span)}.`, trace, replay }]
      : [];
  }
}
