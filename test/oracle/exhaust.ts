import { ELAPSE, type Specification } from '../../index.ts';
import { Refused, type Event, Oracle, type Outcome, type State, type Step } from './interpreter/oracle.ts';
import { elapse } from './walk.ts';

class OverBudget extends Error {}

/** Gives up after so many supersteps, or after one that never ends. */
class MeteredOracle extends Oracle {
  budget = Infinity;

  override run(...run: Parameters<Oracle['run']>): Outcome {
    if (--this.budget < 0 || this.endless.count > 0) throw new OverBudget();
    return super.run(...run);
  }
}

/** By each thing that a breadth-first search over the oracle came upon, the fewest events that lead to it. */
export class Exhaustion {
  readonly positions = new Map<string, number>();
  /** The pot and the tally, as "3 1", at each moment that a claim speaks of. */
  readonly moments = new Map<string, number>();
  readonly faults = new Map<string, number>();
  readonly statesPerPly: number[] = [];
  /** The fewest to a state from which nothing leads on, and to one in which the player has no move. */
  dead = Infinity;
  moveless = Infinity;
  /** Whether some state is more than its position. */
  hasMemory = false;
  private readonly oracle: Oracle;
  private readonly players: string[];
  private readonly keys = new Set<string>();
  /** The longest runs that were all followed. */
  depth = 0;

  /** Goes as deep as a budget of supersteps allows. `tick` is in seconds. */
  constructor(specification: Specification, tick: number, budget: number) {
    const oracle = (this.oracle = new MeteredOracle(specification));
    this.players = oracle.specification.model.players;
    const blank = oracle.setUp(oracle.specification.model.setup);
    let states = oracle.starts().flatMap(({ state, trace }) => {
      if (oracle.isPaused(state)) throw new Refused('unmet');
      this.passThrough(blank, trace.slice(1), 0);
      return this.arrive(state, 0, true);
    });
    oracle.budget = budget;
    try {
      for (; states.length > 0; this.depth++) {
        this.statesPerPly.push(states.length);
        states = states.flatMap((state) => (oracle.result(state) ? [] : this.leave(state, this.depth, tick)));
      }
    } catch (error) {
      if (!(error instanceof OverBudget)) throw error;
      for (const plies of [this.positions, this.moments, this.faults])
        for (const [key, ply] of plies) if (ply > this.depth) plies.delete(key);
    }
  }

  private leave(state: State, ply: number, tick: number): State[] {
    const { oracle } = this;
    const left = oracle.nextDeadline(state);
    const waits = left === null ? [] : [left, Math.min(left, tick)].map(elapse);
    const events = [...oracle.offered(state), ...waits];
    const isLegal = (event: Event): boolean => !(this.outcomes(state, event) instanceof Refused);
    if (events.filter(isLegal).length === 0) this.dead = Math.min(this.dead, ply);
    if (oracle.legalEvents(state).length === 0) this.moveless = Math.min(this.moveless, ply);
    return events.flatMap((event) => {
      this.findFaults(state, event, ply + 1);
      const isAction = this.players.length > 0 && oracle.isAction(state, event);
      return this.finish(state, event, ply + 1, false).flatMap((end) =>
        this.arrive(end, ply + 1, !(isAction && oracle.result(end))),
      );
    });
  }

  private outcomes(state: State, event: Event): Outcome[] | Refused {
    const outcomes = this.oracle.play(state, event);
    const asksForMove = (each: Outcome): boolean => event.verb === ELAPSE && this.oracle.isPaused(each.state);
    return !(outcomes instanceof Refused) && outcomes.some(asksForMove) ? new Refused('unmet') : outcomes;
  }

  /** Every state in which the move that an event begins or continues can end. */
  private finish(before: State, event: Event, ply: number, hasDrawn: boolean): State[] {
    const { oracle } = this;
    const outcomes = this.outcomes(before, event);
    return (outcomes instanceof Refused ? [] : outcomes).flatMap(({ state, trace, drew }) => {
      this.passThrough(before, trace, ply);
      if (!oracle.isPaused(state)) return [state];
      if (hasDrawn || drew || oracle.turn(state) !== event.sender) this.see(this.numbers(state), ply);
      return oracle.offered(state).flatMap((next) => this.finish(state, next, ply, hasDrawn || drew));
    });
  }

  /** Along one course of chance. */
  private findFaults(state: State, event: Event, ply: number): void {
    const { oracle } = this;
    try {
      const { state: after } = oracle.run(state, event, () => 0);
      for (const next of oracle.isPaused(after) ? oracle.offered(after) : [])
        this.findFaults(after, next, ply);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (error.kind === 'step-limit') throw new OverBudget();
      const isPlayers = this.players.includes(String(event.sender));
      const kind =
        error.kind === 'unmet' && !isPlayers && event.verb !== ELAPSE ? 'hot-violation' : error.kind;
      if (!this.faults.has(kind)) this.faults.set(kind, ply);
    }
  }

  private arrive(state: State, ply: number, isCounted: boolean): State[] {
    const facts = this.oracle.facts(state);
    const position = positionOf(facts);
    if (!this.positions.has(position)) this.positions.set(position, ply);
    this.see(this.numbers(state), ply);
    this.hasMemory ||= state.copies.length + state.past.length > 0;
    const key = this.oracle.key(state);
    if (!isCounted || this.keys.has(key)) return [];
    this.keys.add(key);
    return [state];
  }

  /** With no players, the writes of a trace are done again one by one. */
  private passThrough(before: State, trace: Step[], ply: number): void {
    const numbers = this.numbers(before);
    for (const { property, verb, args } of this.players.length === 0 ? trace : []) {
      const at = ['system.pot', 'system.tally'].indexOf(property ?? '');
      const step = verb === '#decrease' ? -Number(args.by) : Number(args.by);
      if (at >= 0) numbers[at] = 'to' in args ? Number(args.to) : numbers[at] + step;
      this.see(numbers, ply);
    }
  }

  private numbers(state: State): number[] {
    const owner = this.players.length > 0 ? 'game' : 'system';
    return ['pot', 'tally'].map((name) => Number(this.oracle.get(state, owner, `${owner}.${name}`)));
  }

  private see(numbers: number[], ply: number): void {
    if (!this.moments.has(numbers.join(' '))) this.moments.set(numbers.join(' '), ply);
  }
}

export function positionOf(facts: { object: string; property: string; value: unknown }[]): string {
  const held = facts.filter(({ value }) => value);
  return held
    .map(({ object, property, value }) => `${object}/${property}=${String(value)}`)
    .toSorted()
    .join(' ');
}
