import { isDeepStrictEqual } from 'node:util';
import type { Game, Program, TraceEntry } from '../../index.ts';
import {
  eventKey,
  Oracle,
  Refused,
  type Event,
  type Outcome,
  type State,
  type Step,
} from './interpreter/oracle.ts';

/** A disagreement between the engine and the oracle. */
export class Mismatch extends Error {}

export function agree(what: string, engine: unknown, oracle: unknown): void {
  if (isDeepStrictEqual(engine, oracle)) return;
  const show = (value: unknown): string => (Array.isArray(value) ? value.join('; ') : JSON.stringify(value));
  throw new Mismatch(`${what}\n  engine: ${show(engine)}\n  oracle: ${show(oracle)}`);
}

export function stepKeys(trace: readonly Step[]): string[] {
  return trace.map((step) => `${eventKey(step)} (${step.rule})`);
}

export function moveKeys(moves: readonly { events: readonly Event[] }[]): string[] {
  return moves.map(({ events }) => events.map(eventKey).join(', ')).toSorted();
}

/** An engine's game, and the oracle's state that must go with it. Further games, compiled in other ways, keep step. */
export class Pair {
  readonly game: Game;
  readonly games: Game[];
  readonly oracle: Oracle;
  /** Several, where outcomes of chance differ in nothing that has shown yet. */
  states: State[];
  /** What the last event added to the engine's trace. */
  answers: TraceEntry[] = [];
  /** The trace so far of a move that is paused. */
  private trace: Step[] = [];

  constructor(programs: Program[], seed: number, oracle = new Oracle(programs[0].specification)) {
    this.oracle = oracle;
    this.games = programs.map((program) => program.start({ seed }));
    [this.game] = this.games;
    const keys = stepKeys(this.game.startTrace);
    const starts = oracle.starts((trace) => stepKeys(trace).every((key, at) => key === keys[at]));
    this.states = this.matching(this.game.startTrace, starts);
  }

  get state(): State {
    return this.states[0];
  }

  /** The oracle is given the engine's draws, as the outcomes whose trace is the engine's. */
  private matching(trace: readonly Step[], outcomes: Outcome[]): State[] {
    const keys = stepKeys(trace);
    const keysOf = (outcome: Outcome): string[] => stepKeys([...this.trace, ...outcome.trace]);
    const shared = (outcome: Outcome): number =>
      [...keysOf(outcome), ''].findIndex((key, at) => key !== keys[at]);
    const found = outcomes.filter((outcome) => isDeepStrictEqual(keysOf(outcome), keys));
    const [nearest] =
      found.length > 0 ? found : outcomes.toSorted((one, other) => shared(other) - shared(one));
    // A program with no rule for the start has no trace of it.
    if (keys.length > 0 || nearest.trace.length > 1) agree('trace', keys, keysOf(nearest));
    this.trace = this.oracle.isPaused(nearest.state) ? [...this.trace, ...nearest.trace] : [];
    const states =
      found.length > 1
        ? new Map(found.map(({ state }) => [this.oracle.key(state), state])).values()
        : [nearest.state];
    return [...states];
  }

  /** Plays an event on both, and gives the oracle's refusal if there is one. */
  play(event: Event): Refused | undefined {
    const [outcome, ...others] = this.games.map((game) => game.play(event as never));
    const summary = (each: typeof outcome): string[] =>
      each.ok ? [each.status, ...stepKeys(each.trace)] : ['refused'];
    for (const other of others)
      agree(`${eventKey(event)}, compiled otherwise`, summary(other), summary(outcome));
    const verdicts = this.states.map((state) => this.oracle.play(state, event));
    const fitting = verdicts.filter((each) => each instanceof Refused !== outcome.ok);
    if (fitting.length === 0) {
      const own = verdicts[0] instanceof Refused ? verdicts[0].message : stepKeys(verdicts[0][0].trace);
      agree(
        `verdict on ${eventKey(event)}`,
        outcome.ok ? stepKeys(outcome.trace) : outcome.refusal.message,
        own,
      );
    }
    if (!outcome.ok) return fitting[0] as Refused;
    this.answers = outcome.trace.slice(this.trace.length);
    this.states = this.matching(outcome.trace, fitting.flat() as Outcome[]);
    agree('status', outcome.status, this.oracle.isPaused(this.state) ? 'paused' : 'played');
    return undefined;
  }

  compareStates(game: Game): void {
    const { oracle, state } = this;
    const names = new Map(game.model.properties.map(({ id, name }) => [id, name]));
    const shown = game.state;
    for (const { object, property, value } of oracle.facts(state)) {
      if (property === 'game.turn' && oracle.isPaused(state)) continue;
      agree(`${object}'s ${property}`, shown[object][names.get(property)!] || null, value || null);
    }
    agree('turn', game.turn, oracle.turn(state));
    if (!oracle.isPaused(state)) agree('result', game.result, oracle.result(state));
  }
}
