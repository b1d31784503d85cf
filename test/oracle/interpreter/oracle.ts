import type { Chart, Fact, Formula, Message, Specification, Value } from '../../../index.ts';
import { enabled } from './copies.ts';
import { Geometry } from './geometry.ts';
import { inputsOf } from './inputs.ts';
import { eventKey, instances, isShapedLike, unify } from './messages.ts';
import { holds, sees, solutions, valueOf, type Scene } from './queries.ts';
import { cloned, initialState, isPieceName, nodesOf, read, Refused, write } from './state.ts';
import type { Bindings, Copy, ElementOf, Event, State, Step } from './state.ts';
import { debtOf, Superstep } from './superstep.ts';

export { eventKey, Refused, type Event, type State, type Step };

/** What came of an event, for one course of chance. */
export interface Outcome {
  state: State;
  trace: Step[];
  /** Whether anything was drawn. */
  drew: boolean;
}

/** Chooses among so many outcomes of a draw, given what has happened in the superstep. */
export type Chance = (count: number, trace: Step[]) => number;

/** Far below the real limits, since all the ways to go on are tried. Past them, an event counts as endless. */
const [MOST_EVENTS, MOST_OUTCOMES] = [6, 216];

function messageOf(offer: Chart): Message {
  return (offer.main[0] as ElementOf<'message'>).message;
}

function distinct(events: Event[]): Event[] {
  return [...new Map(events.map((event) => [eventKey(event), event])).values()];
}

/** The results of a run for every course of chance. */
function* courses<Result>(run: (chance: Chance) => Result, most = Infinity): Generator<Result> {
  for (const scripts: number[][] = [[]]; scripts.length > 0;) {
    const script = scripts.pop()!;
    let [drawn, width] = [0, 1];
    yield run((count) => {
      // Beyond this the engine only samples.
      if ((width *= count) > most) throw new Refused('step-limit');
      if (drawn === script.length) {
        for (let other = count - 1; other > 0; other--) scripts.push([...script, other]);
        script.push(0);
      }
      return script[drawn++];
    });
  }
}

/** Gives the refusal in place of throwing it. */
function attempt<Result>(work: () => Result): Result | Refused {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refused) return error;
    throw error;
  }
}

/**
 * A plain interpreter of charts, written from docs/semantics.md, with the oldest-first strategy and no host methods.
 * It shares no code with the engine, and never changes a state that it is given.
 */
export class Oracle {
  readonly specification: Specification;
  /** How many supersteps have not ended. Each would cost the engine a million steps. */
  readonly endless: { count: number };
  private readonly charts: Chart[];
  private readonly fixed: Pick<Scene, 'specification' | 'properties' | 'geometry'>;
  private readonly inputs: Message[];
  private readonly keepsPast: boolean;
  private readonly positions = new WeakMap<State, string>();
  /** Verdicts are kept for paused states and the latest other one, so that a search can let go of the rest. */
  private latest: { state?: State; known: Map<string, Outcome[] | Refused> } = { known: new Map() };
  private readonly verdicts = new WeakMap<State, Map<string, Outcome[] | Refused>>();
  /** Answers the questions that rules ask about legality. */
  private readonly judge: Oracle;
  private readonly shared: { whole: Oracle; isSupposing: boolean };

  constructor(specification: Specification, asker?: Oracle) {
    const isJudge = asker !== undefined;
    this.shared = asker?.shared ?? { whole: this, isSupposing: false };
    this.endless = asker?.endless ?? { count: 0 };
    const { model, charts, definitions, claims } = specification;
    const squares = model.classes.find(({ name }) => name === model.board?.class)?.objects ?? [];
    const board = model.board ?? { class: '', shape: 'grid', columns: 0, rows: 0 };
    const properties = new Map(model.properties.map((property) => [property.id, property]));
    this.specification = specification;
    this.fixed = { specification, properties, geometry: new Geometry(board, squares) };
    this.inputs = inputsOf(charts);
    this.keepsPast = nodesOf([charts, definitions, claims]).some(looksBack);
    this.charts = isJudge ? charts.filter((chart) => canRefuse(chart) || !this.asksLegality(chart)) : charts;
    this.judge = isJudge ? this : new Oracle(specification, this);
  }

  private asksLegality(data: unknown): boolean {
    const { definitions, model } = this.specification;
    return nodesOf(data).some(
      (node) =>
        node.kind === 'legal' ||
        (looksBack(node) && this.asksLegality(model.position)) ||
        (node.definition && this.asksLegality(definitions.find(({ id }) => id === node.definition))),
    );
  }

  private scene(state: State, draw: Scene['draw'] = () => 0): Scene {
    return {
      ...this.fixed,
      state,
      draw,
      canMove: (...question) => this.ask(...question),
      positionOf: (of) => this.positions.get(of) ?? this.positionOf(of),
    };
  }

  // Looking

  get(state: State, object: string, property: string): Value {
    return read(state, object, property);
  }

  /** The player who owes an event, or else whose turn it is. */
  turn(state: State): Value {
    const debt = debtOf(state.copies);
    if (!debt) return read(state, 'game', 'game.turn');
    return valueOf(this.scene(state), debt.arrow.message.sender!, debt.copy.bindings);
  }

  isPaused(state: State): boolean {
    return state.transaction !== undefined;
  }

  result(state: State): { winner: Value; rule: Value } | { draw: true; rule: Value } | null {
    if (!read(state, 'game', 'game.over') || this.isPaused(state)) return null;
    const [winner, rule] = [read(state, 'game', 'game.winner'), read(state, 'game', '#result')];
    return winner === null ? { draw: true, rule } : { winner, rule };
  }

  /** For a claim's `where`. */
  holds(state: State, formula: Formula): boolean {
    return holds(this.scene(state), formula, { 0: this.turn(state) });
  }

  sees(state: State, player: string, object: string, property?: string): boolean {
    return sees(this.scene(state), player, object, property);
  }

  /** Every property that is not a piece's own name. */
  facts(state: State): Fact[] {
    const scene = this.scene(state);
    return this.specification.model.properties.flatMap(({ id, owner }) =>
      (state.objects[owner] ?? []).map((object) => ({
        object,
        property: id,
        value: valueOf(
          scene,
          { kind: 'property', owner: { kind: 'constant', value: object }, property: id },
          {},
        ),
      })),
    );
  }

  private positionOf(state: State): string {
    const aspects = this.specification.model.position;
    if (aspects.length === 0) return JSON.stringify(this.facts(state).map(({ value }) => value));
    const [scene, mover] = [this.scene(state), { 0: read(state, 'game', 'game.turn') }];
    const values = aspects.map(({ each, term }) =>
      [...solutions(scene, each ? [each] : [], { kind: 'and', parts: [] }, mover)].map((bindings) => [
        each && bindings[each.id],
        valueOf(scene, term, bindings),
      ]),
    );
    return JSON.stringify(values);
  }

  /** Two states with one key have the same future. */
  key(state: State): string {
    const { properties } = this.specification.model;
    const past = state.past.map((before) => this.positions.get(before));
    const parts = [this.facts(state).map(({ value }) => value), state.copies, state.transaction, past];
    return JSON.stringify(parts, (name, value) => {
      if (name === 'chart') return value.name;
      if (name === 'span') return Object.values(value).join();
      if (!isPieceName(value)) return value;
      return read(state, value, '#square') ?? properties.map(({ id }) => read(state, value, id));
    });
  }

  /** Seconds until a rule is due. */
  nextDeadline(state: State): number | null {
    const timers = state.copies.flatMap(({ timer }) => timer ?? []);
    return timers.length === 0 ? null : Math.min(...timers) / 1000;
  }

  // What can come from outside

  private offers(state: State, kind: 'offer' | 'action', player: Value, verb?: string): Event[] {
    const offers = this.charts.filter(
      (chart) => chart.kind === kind && (verb ?? messageOf(chart).verb) === messageOf(chart).verb,
    );
    const isInTurn = player === this.turn(state);
    return offers
      .filter((chart) => isInTurn || kind === 'action' || chart.outOfTurn)
      .flatMap((chart) => instances(this.scene(state), messageOf(chart), { 0: player }))
      .filter(
        ({ sender }) =>
          sender === player || (isInTurn && !this.specification.model.players.includes(String(sender))),
      );
  }

  private get hasOffers(): boolean {
    return this.charts.some(({ kind }) => kind === 'offer' || kind === 'action');
  }

  /** The events that can pay what is owed. */
  private payments(state: State, verb?: string): Event[] {
    const { copy, arrow } = debtOf(state.copies)!;
    const [scene, player, { message }] = [this.scene(state), this.turn(state), arrow];
    const isOffered = this.charts.some(
      (chart) => chart.kind === 'offer' && messageOf(chart).verb === message.verb,
    );
    const events = isOffered
      ? this.offers(state, 'offer', player, message.verb).filter((event) =>
          unify(scene, message, event, copy.bindings),
        )
      : instances(scene, message, copy.bindings);
    const stop = arrow.temperature === 'cold' ? [{ verb: 'stops', sender: player, args: {} }] : [];
    return distinct([...events, ...stop]).filter((event) => (verb ?? event.verb) === event.verb);
  }

  /** The events on offer to anyone, legal or not: moves, those out of turn too, and actions. */
  offered(state: State, verb?: string): Event[] {
    if (this.isPaused(state)) return this.payments(state, verb);
    if (this.result(state)) return [];
    if (!this.hasOffers) {
      return distinct(
        this.inputs.flatMap((pattern) => instances(this.scene(state), pattern, { 0: this.turn(state) })),
      );
    }
    const { players } = this.specification.model;
    return distinct(
      (players.length > 0 ? players : [null]).flatMap((player) => [
        ...this.offers(state, 'offer', player, verb),
        ...this.offers(state, 'action', player, verb),
      ]),
    );
  }

  isAction(state: State, event: Event): boolean {
    const among = (kind: 'offer' | 'action'): boolean =>
      this.offers(state, kind, event.sender, event.verb).some((each) => eventKey(each) === eventKey(event));
    return !this.isPaused(state) && among('action') && !among('offer');
  }

  // Playing

  /** Every way that a game can start, or just those whose trace passes a test at each draw. */
  starts(isWanted: (trace: Step[]) => boolean = () => true): Outcome[] {
    const wanted =
      (chance: Chance): Chance =>
      (count, trace) =>
        isWanted(trace) ? chance(count, trace) : 0;
    return [...courses((chance) => this.start(wanted(chance)))];
  }

  start(chance: Chance): Outcome {
    return this.run(initialState(this.specification), { verb: '#start', sender: null, args: {} }, chance);
  }

  /** A state with these facts and no live copies. */
  setUp(facts: Fact[]): State {
    return initialState(this.specification, facts);
  }

  /** Every outcome of an event, or why it is refused. Time is the event `#elapse`, with `seconds`. */
  play(from: State, event: Event): Outcome[] | Refused {
    if (this.result(from)) return new Refused('over', String(read(from, 'game', '#result')));
    const state = this.hasOffers ? from : this.naming(from, event);
    const isOffered = this.hasOffers
      ? this.offered(state, event.verb).some((each) => eventKey(each) === eventKey(event))
      : this.inputs.some((pattern) => isShapedLike(this.scene(state), pattern, event));
    if (isOffered || (event.verb === '#elapse' && !this.isPaused(state))) return this.outcomes(state, event);
    if (this.isPaused(state) && event.sender === this.turn(state))
      return new Refused('unmet', debtOf(state.copies)!.copy.chart.name);
    const isPlayer = this.specification.model.players.includes(String(event.sender));
    return new Refused(isPlayer && event.sender !== this.turn(state) ? 'not-your-turn' : 'not-offered');
  }

  /** An event can name a new object of a class that nothing declares. */
  private naming(state: State, { verb, sender, args }: Event): State {
    const objects = { ...state.objects };
    for (const pattern of this.inputs.filter((each) => each.verb === verb)) {
      for (const [term, value] of [
        [pattern.sender, sender] as const,
        ...pattern.args.map((arg) => [arg.term, args[arg.role]] as const),
      ]) {
        const open = this.specification.model.classes.find(
          ({ name }) => term?.kind === 'variable' && name === term.type,
        );
        const isNew = typeof value === 'string' && !Object.values(objects).flat().includes(value);
        if (open && !open.declared && isNew) objects[open.name] = [...objects[open.name], value];
      }
    }
    return Object.keys(objects).every((name) => objects[name] === state.objects[name])
      ? state
      : { ...state, objects };
  }

  /** An event on offer is legal if, for every outcome of chance, it commits, or pauses and can be completed. */
  outcomes(state: State, event: Event): Outcome[] | Refused {
    if (this.latest.state !== state && !this.isPaused(state)) this.latest = { state, known: new Map() };
    const known = this.isPaused(state) ? (this.verdicts.get(state) ?? new Map()) : this.latest.known;
    if (this.isPaused(state)) this.verdicts.set(state, known);
    const verdict: Outcome[] | Refused =
      known.get(eventKey(event)) ??
      attempt(() => {
        const all: Outcome[] = [];
        for (const outcome of courses((chance) => this.run(state, event, chance), 1296)) {
          if (all.push(outcome) > MOST_OUTCOMES) throw new Refused('step-limit');
        }
        const stuck = all.find(
          (each) => this.isPaused(each.state) && !this.offered(each.state).some(this.isLegalIn(each.state)),
        );
        if (stuck) throw new Refused('unmet', debtOf(stuck.state.copies)!.copy.chart.name);
        return all;
      });
    if (verdict instanceof Refused && verdict.kind === 'step-limit') this.endless.count++;
    known.set(eventKey(event), verdict);
    return verdict;
  }

  private isLegalIn(state: State): (event: Event) => boolean {
    return (event) => !(this.outcomes(state, event) instanceof Refused);
  }

  /** What comes of an event in each order of the system's messages, the default first. There must be no chance. */
  inEveryOrder(state: State, event: Event): (Outcome | Refused)[] {
    return [
      ...courses((chance) =>
        attempt(() =>
          this.run(
            state,
            event,
            () => 0,
            (count) => chance(count, []),
          ),
        ),
      ),
    ];
  }

  /** One superstep on a copy of the state. Throws `Refused`. */
  run(before: State, event: Event, chance: Chance, pick?: (count: number) => number): Outcome {
    const state = cloned(before);
    let drew = false;
    const scene = this.scene(state, (count) => {
      drew = true;
      return chance(count, superstep.trace);
    });
    const superstep: Superstep = new Superstep(scene, this.charts);
    superstep.pick = pick;
    const begin = (): void => {
      for (const copy of state.copies) copy.depth = undefined;
      state.transaction = {
        mover: read(state, 'game', 'game.turn'),
        events: 0,

        standing: [],
      };
    };
    let debt = debtOf(state.copies);
    if (!debt) begin();
    if (event.verb === '#elapse') {
      superstep.trace.push({ ...event, rule: null });
      let left = superstep.tick(Math.round(1000 * Number(event.args.seconds)));
      for (; left !== undefined && !superstep.settle(); left = superstep.tick(left)) begin();
      const owed = debtOf(state.copies);
      if (owed) throw new Refused('unmet', owed.copy.chart.name);
    } else {
      const transaction = state.transaction!;
      const isPlayer = this.specification.model.players.includes(String(event.sender));
      if (isPlayer && !debt) transaction.mover = event.sender;
      if (++transaction.events > MOST_EVENTS) throw new Refused('step-limit');
      const happening = event.property
        ? { ...event, before: read(state, event.sender, event.property), after: event.args.to }
        : event;
      const blocker = superstep.blocker(happening);
      if (blocker) throw new Refused('forbidden', blocker.name);
      if (!debt && isPlayer && !this.isAction(before, event)) this.beginMove(before, state, event.sender);
      if (debt && event.verb === 'stops' && debt.arrow.message.verb !== 'stops') superstep.stop(debt, event);
      else superstep.happen(happening, debt?.copy);
    }
    if (event.verb !== '#elapse') {
      // A player with nothing to add stops unasked.
      while ((debt = superstep.settle())?.arrow.temperature === 'cold') {
        const offers = this.offered(cloned(state));
        if (offers.slice(0, -1).some((each) => !superstep.blocker(each))) break;
        superstep.stop(debt!, offers.at(-1)!);
      }
    }
    if (debt && event.verb === '#start') throw new Refused('unmet', debt.copy.chart.name);
    if (!debt) {
      begin();
      state.transaction = undefined;
    }
    return { state, trace: superstep.trace, drew };
  }

  /** Whoever moves takes the turn. Positions are counted as they stood before each move. */
  private beginMove(before: State, state: State, player: Value): void {
    write(state, 'game', 'game.turn', player);
    if (
      !this.keepsPast ||
      !this.charts.some((chart) => nodesOf(chart).some(looksBack) || this.judge !== this)
    )
      return;
    if (!this.positions.has(before)) this.positions.set(before, this.positionOf(before));
    state.past = [...state.past, before];
  }

  /** The legal events that begin or continue a move of the player to move. */
  legalEvents(state: State): Event[] {
    const isListed = !this.isPaused(state) && this.hasOffers && !this.result(state);
    const events = isListed ? distinct(this.offers(state, 'offer', this.turn(state))) : this.offered(state);
    return events.filter(this.isLegalIn(state));
  }

  /** A listed move is a chain of one player's events, as far as a commit, another's event, or a pause after a draw. */
  moves(state: State): { events: Event[]; outcomes: Outcome[] }[] {
    return this.legalEvents(state).flatMap((event) => {
      const outcomes = this.outcomes(state, event) as Outcome[];
      const [{ state: next, drew }] = outcomes;
      if (drew || !this.isPaused(next) || this.turn(next) !== event.sender)
        return [{ events: [event], outcomes }];
      return this.moves(next).map((rest) => ({ events: [event, ...rest.events], outcomes: rest.outcomes }));
    });
  }

  private ask(now: State, player: Value, bindings: Bindings, question: Formula & { kind: 'legal' }): boolean {
    if (!question.otherwise) return this.judge.canMove(now, player, bindings, question);
    if (this.shared.isSupposing) return false;
    this.shared.isSupposing = true;
    const answer = (question.after ? this.shared.whole : this.judge).canMove(now, player, bindings, question);
    this.shared.isSupposing = false;
    return answer;
  }

  /** The question that a rule asks: the position as it stands, with that player to move, whether or not it has a result. */
  canMove(
    now: State,
    player: Value,
    bindings: Bindings,
    { move: like, except, after }: Formula & { kind: 'legal' },
  ): boolean {
    const lasts = (copy: Copy): boolean =>
      copy.rest.length > 0 &&
      (copy.timer !== undefined ||
        (copy.rest[0].kind === 'forbid' && copy.rest[0].until !== undefined) ||
        enabled(copy).some(({ mode, eventually }) => mode === 'monitored' || eventually));
    const state = cloned({ ...now, copies: now.copies.filter(lasts), transaction: undefined });
    if (player === null) return false;
    write(state, 'game', 'game.turn', player);
    const verbs = new Set(
      this.charts.filter(({ kind }) => kind === 'offer').map((chart) => messageOf(chart).verb),
    );
    return [...verbs]
      .filter((verb) => verb !== except && verb === (like?.verb ?? verb))
      .flatMap((verb) => this.offers(state, 'offer', player, verb))
      .some((event) => {
        const found = like ? unify(this.scene(state), like, event, bindings) : bindings;
        return (
          found &&
          (after
            ? this.ends(state, event).some((end) => holds(this.scene(end), after, found))
            : this.isLegalIn(state)(event))
        );
      });
  }

  /** The states in which a move that begins with an event can be complete. */
  private ends(state: State, event: Event): State[] {
    const outcomes = this.outcomes(state, event);
    return (outcomes instanceof Refused ? [] : outcomes).flatMap(({ state: next }) =>
      this.isPaused(next) ? this.offered(next).flatMap((each) => this.ends(next, each)) : [next],
    );
  }
}

function looksBack(node: Record<string, unknown>): boolean {
  return node.kind === 'recurs' || node.measure === 'occurrences';
}

function canRefuse(chart: Chart): boolean {
  return (
    chart.kind !== 'universal' ||
    nodesOf(chart.main).some(
      ({ kind, temperature, mode }) =>
        (kind === 'condition' && temperature === 'hot') || kind === 'forbid' || mode === 'owed',
    )
  );
}
