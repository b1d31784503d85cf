import { mayMatch } from '../../../charts/model/messages.ts';
import type { Fact } from '../../../charts/model/model.ts';
import { listed } from '../../../charts/model/names.ts';
import type { Refusal } from '../../game/events.ts';
import { liveCopies } from '../../view/inspection.ts';
import { quote, siteOf } from '../../game/refusals.ts';
import { COMMITTED } from '../../machine/scheduler.ts';
import type { Coverage, Limit, SearchOptions } from '../states/coverage.ts';
import { ABSENT } from '../states/key-set.ts';
import { Search, unrepeatable } from '../states/search.ts';
import { type Origin, type Start, beginningOf } from '../states/starts.ts';
import type { SpaceOptions } from '../states/state-space.ts';
import { traceOf, type Trace } from '../states/trace.ts';
import { ClaimWatch } from './claim-watch.ts';
import { describeFault, faultIn, faultOf } from './faults.ts';
import { sortIdleRules } from './idle-rules.ts';
import { Prospects, type Default } from './prospects.ts';
import type { Problem, Verification } from './problems.ts';
import { differenceText, RaceWatch } from './races.ts';
import { Standstills } from './standstills.ts';
import type { Evidence } from './judgement.ts';
import type { Observers } from './observers.ts';
import { chooserFor, type Steering, type Strategy } from '../../game/strategies.ts';
import { Assertions } from './assertions.ts';
import type { Table } from '../../game/table.ts';
import type { Game } from '../../game/game.ts';
import { breachesIn } from '../states/breaches.ts';
import type { Cut } from '../../forms/cuts.ts';
import type { Chart } from '../../../charts/model/chart.ts';

/** Of several copies that block a message, the one that is named depends on ages that a state does not keep. */
function kindAndSite(fault: string): string {
  return fault.split(' ', 2).join();
}

export interface VerifierOptions extends SearchOptions, SpaceOptions {
  position?: string;
  slips: Evidence['slips'];
  /** Their charts are among the machine's. */
  observers: Observers;
  strategy?: Exclude<Strategy, 'random' | 'interactive'>;
}

/** Looks for every kind of problem in one search. While it runs it notes only where; the traces are made at the end. */
export class Verifier extends Search<Verification> {
  private terminal = 0;
  /** Of the current state: whether play goes on from it, whether a fault stops it, and where all else leads. */
  private hasMove = false;
  private hasFault = false;
  /** With no players: its properties. */
  private position = '';
  private onward: number[] = [];
  private readonly standstills = new Standstills(this.memory);

  /** By a name for each problem, what makes it. */
  private readonly findings = new Map<string, () => Problem>();
  /** The states at the bound on depth that seem to have no way on. */
  private readonly deadEnds = new Set<number>();
  private readonly fired: Uint8Array;
  private readonly claims: ClaimWatch;
  private readonly assertions: Assertions;
  /** Whether what never happens in this search never happens at all. */
  private readonly isUsual: boolean;
  private readonly takesEveryAlternative: boolean;
  private readonly slips: Evidence['slips'];
  private races: RaceWatch | undefined;
  private prospects: Prospects | undefined;
  /** For a controller: what it remembers in the current state. */
  private memoryNow: number | undefined;
  private steering: Steering | undefined;
  private hasExcludedStart = false;
  private hasExcludedEvent = false;

  constructor(origin: Origin, options: VerifierOptions) {
    const { machine } = origin;
    const { position, allOrders, strategy = 'oldest' } = options;
    const claims = new ClaimWatch(machine);
    super(
      { ...origin, start: position === undefined ? claims.watchingStart(origin) : origin.start },
      options,
    );
    if (position !== undefined) this.assumptions.add('The search starts from a set-up position.');
    if (!allOrders)
      this.assumptions.add(
        `The system keeps to ${strategy === 'oldest' ? 'the default order' : 'its strategy'}.`,
      );
    this.isUsual = position === undefined && strategy === 'oldest';
    this.takesEveryAlternative = allOrders === true || !machine.prepared.lowered.cuts.some(hasAlternatives);
    this.slips = options.slips;
    this.fired = new Uint8Array(machine.support.fired.length);
    this.claims = claims;
    this.assertions = new Assertions(machine, claims, options.observers);
    if (strategy === 'oldest') return;
    this.steer = ({ isTime, transact }) => {
      // No other strategy has a say before there is a game.
      if (!transact && typeof strategy !== 'object') return undefined;
      const how = { script: [], salt: 0, isTime, memory: transact && this.memoryNow };
      const describe: Table['describe'] = (request) => this.space.table.describe(request);
      const chooser = chooserFor(machine, strategy, how, describe, transact ?? (() => COMMITTED));
      this.steering = chooser?.steering;
      return chooser;
    };
  }

  /** A blurred clock has ways on that no run has, and they could make something seem possible. */
  override get finerClocks(): Search<Verification>['finerClocks'] {
    return this.assertions.recoverable.length > 0 ? ['regions'] : super.finerClocks;
  }

  override advance(milliseconds?: number): boolean {
    const fired = this.machine.support.fired.fill(0);
    const hasEnded = super.advance(milliseconds);
    for (const [index, mark] of fired.entries()) this.fired[index] |= mark;
    return hasEnded;
  }

  override shortfalls(): Limit[] {
    const limits = super.shortfalls();
    return limits.length === 0 && this.assertions.areUndecidable(this.size) ? ['claim'] : limits;
  }

  override discoveries(): string[] {
    const lost = this.prospects?.lostHopes();
    return [
      ...[...this.findings.keys()].map(kindAndSite),
      ...this.claims.seenTests().map((test) => `claim ${test}`),
      ...[...this.fired.keys()].filter((chart) => this.fired[chart]).map((chart) => `fired ${chart}`),
      ...this.assertions.broken.map((chart) => `broken ${chart}`),
      ...(this.prospects?.defaults() ?? []).map(({ cut }) => `open ${cut.id}`),
      ...this.assertions.recoverable.map((claim) => `${claim.name} ${lost?.has(claim)}`),
      ...(this.standstills.firstStuck() === undefined ? [] : ['stuck']),
    ];
  }

  protected override nextTag(started?: Game): number | undefined {
    return this.steering && (started ? 0 : this.steering.memory);
  }

  protected override setTag(memory: number | undefined): void {
    this.memoryNow = memory;
  }

  protected override started(id: number, start: Start): void {
    this.space.lookout = this.claims.lookout;
    if (id === ABSENT) return;
    this.claims.keep(() => this.trace(id), 'start');
    for (const chart of this.assertions.newlyBroken(this.space.table.startNotes)) {
      const trace = traceOf(beginningOf(start), []);
      this.assertions.noteBreach(chart, () => trace);
    }
  }

  protected override startExcluded(): void {
    this.hasExcludedStart = true;
  }

  protected override startRefused(refusal: Refusal, start: Start): void {
    const name = `start ${refusal.message}`;
    if (this.findings.has(name)) return;
    const problem = { ...faultOf(refusal), ...traceOf(beginningOf(start), []) };
    this.findings.set(name, () => ({ ...problem, message: `The program cannot start. ${problem.message}` }));
  }

  protected found(id: number, isLast: boolean): void {
    const { machine } = this;
    if (machine.isOver) this.terminal++;
    else if (isLast && !this.space.seemsToHaveTransition()) this.deadEnds.add(id);
    if (!this.claims.areSettled) this.claims.testState(() => this.trace(id));
  }

  /** A resignation can end any state of a game. What it leads to is tested, but would only double the count of states. */
  protected override keeps(): boolean {
    const { space, claims, current } = this;
    const isKept = space.role !== 'action' || !this.machine.isOver || this.assertions.askAboutEnds;
    for (const chart of this.assertions.newlyBroken(space.notes))
      if (this.isAtDepth) this.limits.add('depth');
      else this.assertions.noteBreach(chart, () => this.breachAt(current, chart));
    if (!isKept) {
      claims.look();
      this.watchRaces(COMMITTED, false);
    }
    if (!claims.hasNews) return isKept;
    if (this.isAtDepth) this.limits.add('depth');
    else claims.keep((test) => this.glimpseAt(current, test), isKept ? 'event' : undefined);
    return isKept;
  }

  protected override needsWalk(id: number): boolean {
    return this.deadEnds.has(id);
  }

  protected override entered(): void {
    const { space } = this;
    if (space.reorders) this.races ??= new RaceWatch(space);
    if (space.codec.copies.lasting.length + this.assertions.recoverable.length > 0)
      this.prospects ??= new Prospects(space, this.memory, this.assertions.hopes(space));
    this.prospects?.enter(this.current);
    this.hasMove = this.hasFault = false;
    if (this.machine.turn === 0 && space.clock.tick > 0) this.position = space.codec.describePosition();
    if (this.onward.length > 0) this.onward = [];
  }

  protected override stepped(to: number): void {
    const { space, machine } = this;
    // A system that takes no more events is still alive while its timers change something.
    this.hasMove ||=
      space.role === 'move' || (machine.turn === 0 && space.codec.describePosition() !== this.position);
    if (!this.hasMove) this.onward.push(to);
    this.prospects?.step(to);
    this.watchRaces(COMMITTED, false);
  }

  protected override refused(outcome: number): void {
    const fault = faultIn(this.space, outcome);
    this.watchRaces(outcome, fault !== undefined);
    this.hasFault ||= fault !== undefined;
    if (fault !== undefined) this.note(fault, (state) => this.faultAt(state, fault));
  }

  /** Someone who could move, and is assumed not to, is not stuck. */
  protected override excluded(): void {
    this.hasExcludedEvent = true;
    this.hasMove ||= this.space.role === 'move' && !this.space.isOnlyCompared;
  }

  protected override compared(outcome: number): void {
    this.watchRaces(outcome, false);
  }

  protected override left(): void {
    const { machine, space, current } = this;
    const isWhole = !space.isPartial && !space.unlisted.samplesValues && !space.unlisted.isExhausted;
    this.prospects?.leave(
      isWhole && space.unlisted.sampled.size === 0,
      space.canIdle(this.hasMove || !isWhole),
    );
    if (this.hasMove || machine.isOver || !isWhole) return;
    if (this.onward.length === 0) this.terminal++;
    // With no players, a program that takes no events just ends, and a fault has been reported as such.
    const isStopped = machine.turn !== 0 || (machine.prepared.offers.length > 0 && !this.hasFault);
    if (isStopped) this.standstills.add(current, [...this.onward]);
  }

  protected answer(coverage: Coverage): Verification {
    const { analysis } = this.machine.prepared;
    const isWhole = coverage.limits.every(({ kind }) => kind === 'claim') && coverage.states > 0;
    const isConclusive = isWhole && this.isUsual && this.takesEveryAlternative;
    const isAssumedAway = this.isAssumedAway(isWhole);
    const defaults = this.prospects?.defaults() ?? [];
    const { requirements, claims } = this.assertions.judge(
      { isWhole, isConclusive: isConclusive && !isAssumedAway, slips: this.slips },
      (chart) => {
        const open = defaults.find(({ cut }) => cut.chart.chart === chart);
        return open && this.lasso(open.state, open.loop ?? []);
      },
      (claim) => {
        // A way back may lie between two ticks.
        const state = coverage.limits.some(({ kind }) => kind === 'timing')
          ? undefined
          : this.prospects?.lostHopes().get(claim);
        return state === undefined ? undefined : this.trace(state);
      },
    );
    for (const { chart } of this.prospects?.cuts ?? []) this.fired[chart.index] = 1;
    const { dead, excused } = sortIdleRules(analysis, this.fired);
    // A rule may be there for just what is assumed not to happen.
    const areDead = isConclusive && !this.hasExcludedEvent;
    const stuck = this.standstills.firstStuck();
    const found = [
      ...Array.from(this.findings.values(), (make) => make()),
      ...(stuck === undefined ? [] : [this.stuckAt(stuck)]),
      ...defaults.filter(({ cut }) => !cut.chart.chart.watch).map((open) => this.obligationProblem(open)),
      ...(isAssumedAway ? [assumptionsProblem(analysis.specification.charts)] : []),
      ...[...requirements, ...claims].flatMap(({ problem }) => problem ?? []),
      ...(areDead ? dead : []).map(({ chart }): Problem => ({
        kind: 'never-fires',
        rules: [chart.name],
        message: `${chart.name} does nothing in any reachable state: ${quote(chart.span)}.`,
        ...traceOf({}, []),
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
      requirements: requirements.map(({ verdict }) => verdict),
      claims: claims.map(({ verdict }) => verdict),
      idle: [...(areDead ? [] : dead), ...excused].map(({ chart }) => chart.name),
    };
  }

  /** Whether no run at all keeps to the assumptions, so that everything holds. */
  private isAssumedAway(isWhole: boolean): boolean {
    if (this.findings.size > 0) return false;
    return this.size === 0 ? this.hasExcludedStart : isWhole && this.prospects?.hasFairRun() === false;
  }

  private breachAt(state: number, chart: number): Trace {
    const { space, machine } = this;
    const isIt = (outcome: number): boolean =>
      outcome === COMMITTED && !space.isOnlyCompared && breachesIn(machine, space.notes).includes(chart);
    return this.trace(state, () => {
      const transition = this.firstTransition(isIt);
      if (!transition) throw unrepeatable();
      return transition;
    });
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
    const trace = this.trace(state, () =>
      this.firstTransition((outcome) => {
        if (
          outcome !== COMMITTED &&
          !space.isOnlyCompared &&
          kindAndSite(faultIn(space, outcome) ?? '') === kindAndSite(fault)
        )
          described = describeFault(space, outcome);
        return described !== undefined;
      }),
    );
    if (!described) throw unrepeatable();
    return { ...described, ...trace };
  }

  /** The run to a transition in which a claim's test is met. */
  private glimpseAt(state: number, test: number): Trace {
    const { space, claims } = this;
    const isIt = (outcome: number): boolean => {
      if (outcome !== COMMITTED || space.isOnlyCompared) return false;
      claims.look();
      return claims.lookout.seen.includes(test);
    };
    return this.trace(state, () =>
      claims.watchingOnly(test, () => {
        const transition = this.firstTransition(isIt);
        if (!transition) throw unrepeatable();
        return transition;
      }),
    );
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
        if (site && outcome !== COMMITTED && this.space.role === 'move') refusers.add(site.chart.name);
        return false;
      });
      for (const { rule } of machine.turn === 0 ? liveCopies(this.space.table) : [])
        if (!charts.some(({ name, watch }) => watch && name === rule)) refusers.add(rule);
      for (const [index, { kind, name }] of charts.entries())
        if (kind === 'prohibition' && fired[index]) refusers.add(name);
      return undefined;
    });

    const offers = charts.filter(({ kind }) => kind === 'offer').map(({ name }) => name);
    const rules = [...new Set([...refusers, ...offers])];
    const why =
      refusers.size > 0 ? `What is offered is refused by ${listed([...refusers])}.` : 'Nothing is offered.';
    if (machine.layout.model.players.length === 0)
      return {
        kind: 'deadlock',
        rules,
        message: `No event can come from here on, and time changes nothing. ${why}`,
        ...trace,
      };
    const message = `${player} has no legal move, and no rule ends the game or passes the turn. ${why}`;
    return { kind: 'stuck', rules, message, ...trace };
  }

  private obligationProblem({ state, cut, loop }: Default): Problem {
    const { forbidden } = this.machine.prepared.analysis;
    const { name } = cut.chart.chart;
    const blockers = cut.arrows.flatMap(({ message: wanted }) =>
      forbidden
        .near(wanted)
        .flatMap(({ message, owner }) => (mayMatch(wanted, message) ? [owner.chart.name] : [])),
    );
    const rules = [...new Set([name, ...blockers])];
    const fate = !loop
      ? 'from here nothing can meet it'
      : 'from here it can stay open for ever: nothing has to happen that frees it';
    const by = rules.length > 1 ? ` It can be held back by ${listed(rules.slice(1))}.` : '';
    return {
      kind: 'open-obligation',
      rules,
      message: `${name} requires ${quote(cut.span)}, and ${fate}.${by}`,
      ...(loop ? this.lasso(state, loop) : this.trace(state)),
    };
  }
}

function hasAlternatives({ arrows, done }: Cut): boolean {
  return !done && arrows.filter(({ mode }) => mode === 'executed').length > 1;
}

function assumptionsProblem(charts: Chart[]): Problem {
  const rules = charts.filter(({ watch }) => watch === 'assumption').map(({ name }) => name);
  const message = `No whole run keeps to ${listed(rules)}, so what holds says nothing.`;
  return { kind: 'assumptions', rules, message, ...traceOf({}, []) };
}
