import { isOffer } from '../../charts/analysis/footprint.ts';
import { LIMITS } from '../../charts/model/limits.ts';
import { GAME, PLAYER, TURN, WINNER, type Property, type Value, WON } from '../../charts/model/model.ts';
import { append, listed } from '../../charts/model/names.ts';
import { BREACH, SET_UP, START } from '../../charts/model/query.ts';
import { admit, encodeEvent, isRefusal } from './admission.ts';
import { seedChance } from '../machine/chance.ts';
import type { Engine } from './engine.ts';
import { elapseEvent, moveOf } from './event-text.ts';
import {
  BY_RECORD,
  ELAPSE,
  type Choice,
  type Encoded,
  type EventInput,
  type GameEvent,
  type Move,
  type Played,
  type Refusal,
  type Result,
  type TraceEntry,
} from './events.ts';
import { callHost, drivesDevice } from './host.ts';
import { RESULT_RULE } from '../forms/layout.ts';
import { Snapshot, type Machine } from '../machine.ts';
import { FIRST_ARGUMENT, OUTCOME } from '../machine/move-list.ts';
import { Objects } from './objects.ts';
import { PlayoutError } from '../machine/playout-error.ts';
import { cipherOf } from '../machine/secret-chance.ts';
import { settlePiles } from './piles.ts';
import { StartRefused } from './start-refused.ts';
import { failureRefusal, quote, refusal, siteOf } from './refusals.ts';
import { COMMITTED, FORBIDDEN, PAUSED, REFUSED, UNDECIDED } from '../machine/scheduler.ts';
import { rescueMoves } from '../search/smart.ts';
import { chooserFor, reseed, type How, type Strategy } from './strategies.ts';
import type { Note } from '../machine/support.ts';
import { DISCARD, KEEP, UNSTEERED, type Courses } from '../machine/transactions.ts';

/** What came of a transaction that was not refused. A `choosing` one has been rolled back. */
export interface Run {
  status: 'played' | 'paused' | 'choosing';
  played: Played;
  /** The strategy's choices, by which it can be run again. */
  choices: number[];
  /** What the system may send next, while it is `choosing`. */
  open: Choice[];
  /** Restores what a rollback of the store does not. */
  takeBack?(): void;
}

/** One game's place in the machine: it runs transactions there, and names what they did. It keeps no history. */
export class Table {
  readonly engine: Engine;
  readonly machine: Machine;
  readonly objects: Objects;
  private readonly snapshot = new Snapshot();
  readonly strategy: Strategy;
  private readonly cipher: ((state: number) => number) | undefined;
  /** What the rules did at the start, and the system's choices in that. */
  startNotes: Note[] = [];
  opening: number[] = [];
  /** What a controller remembers, by the length of the journal after each transaction: so undo takes it back too. */
  private readonly memories = new Map<number, number>();
  private hostError = '';
  private isLive = false;

  constructor(engine: Engine, strategy: Strategy, secret?: string) {
    this.cipher = secret === undefined ? undefined : cipherOf(secret);
    this.engine = engine;
    this.machine = engine.machine;
    this.objects = new Objects(engine.machine);
    this.strategy = strategy;
  }

  private readonly runHost: Machine['support']['callHost'] = (signature, fire, ...args) => {
    this.hostError =
      callHost(this.machine, this.objects, this.engine.host, signature, fire, args, this.isLive) ??
      this.hostError;
  };

  /** Everything else here must be called inside this. */
  use<Answer>(work: () => Answer): Answer {
    const { support } = this.machine;
    const outer = support.cipher;
    try {
      return this.machine.use(this.snapshot, () => {
        support.callHost = this.runHost;
        support.cipher = this.cipher;
        return work();
      });
    } finally {
      support.cipher = outer;
    }
  }

  /** Sets the game up, and runs the rules for its start. */
  begin(seed: number, isLive: boolean, script: readonly number[] = []): void {
    const { machine, objects } = this;
    objects.blank();
    for (const { object, property, value } of machine.layout.model.setup) {
      const { id, property: found } = objects.locate(object, property);
      machine.write(found.id, id, objects.encode(value, found.type));
    }
    settlePiles(machine, objects);
    seedChance(machine.store, seed);
    const start = machine.prepared.signatures.of({ verb: START, args: [] });
    if (!start) return;
    this.isLive = isLive;
    const transact = (): number =>
      machine.transactions.attempt(machine.code.play, machine.list.push(start.id, []), KEEP);
    // No other strategy has a say before there is a game.
    const strategy = typeof this.strategy === 'object' ? this.strategy : 'oldest';
    const chooser = chooserFor(machine, strategy, { script, salt: 0 }, this.describe, transact);
    if (chooser) machine.scheduler.chooser = chooser;
    const { outcome, notes } = this.traced(transact);
    machine.scheduler.chooser = undefined;
    this.isLive = false;
    [this.startNotes, this.opening] = [notes, chooser?.order ?? []];
    if (outcome === COMMITTED) return;
    throw new StartRefused(
      outcome === REFUSED
        ? this.failure()
        : refusal('unmet', 'No player can owe a move before the first turn.'),
    );
  }

  /** A position has been set up. What the charts that watch make of it takes the place of what they made of the start. */
  watchFromHere(): void {
    const { transactions, code, list, prepared } = this.machine;
    const setUp = prepared.signatures.of({ verb: SET_UP, args: [] });
    const isBreach = ({ signature }: Note): boolean => prepared.signatures.all[signature].verb === BREACH;
    const found = setUp && this.traced(() => transactions.attempt(code.play, list.push(setUp.id, []), KEEP));
    this.startNotes = [
      ...this.startNotes.filter((note) => !isBreach(note)),
      ...(found?.notes.filter(isBreach) ?? []),
    ];
  }

  result(): Result | null {
    const { machine, objects } = this;
    if (!machine.isOver) return null;
    const chart = machine.store.cells[RESULT_RULE];
    const rule = chart < 0 ? BY_RECORD : machine.prepared.analysis.specification.charts[chart].name;
    const winner = objects.get(GAME, WINNER);
    if (winner === null) return { draw: true, rule };
    const { players, properties } = machine.layout.model;
    const winners = properties.some(({ id }) => id === WON)
      ? players.filter((each) => objects.get(each, WON))
      : [];
    return { winner: String(winner), ...(winners.length > 1 && { winners }), rule };
  }

  /** Every property of every object or, given `valueOf`, those for which that gives a stored value. */
  state(
    valueOf?: (property: Property, object: number) => number | undefined,
  ): Record<string, Record<string, Value>> {
    const byObject = new Map<string, [string, Value][]>();
    for (const { object, property, value, of, id } of this.objects.facts()) {
      const stored = valueOf?.(of, id);
      if (!valueOf || stored !== undefined)
        append(byObject, object, [
          property,
          stored === undefined ? value : this.objects.decode(stored, of.type),
        ]);
    }
    return Object.fromEntries([...byObject].map(([object, values]) => [object, Object.fromEntries(values)]));
  }

  /** Does some work and takes back what it wrote: a question must not use up chance. */
  aside<Answer>(work: () => Answer): Answer {
    return this.use(() => {
      const mark = this.machine.store.top;
      const value = work();
      this.machine.store.rollback(mark);
      return value;
    });
  }

  /** The legal moves of whoever is to decide or, given `propose`, those that it lists, in a fixed order. */
  legal(propose?: () => void): Move[] {
    const { machine } = this;
    const { list, store, legality, pauses } = machine;
    const [from, mark] = [list.top, store.top];
    if (!propose) machine.moves.listAll();
    else if (!machine.isOver) {
      propose();
      store.rollback(mark);
      legality.judgeAll(from);
    }
    if (
      (this.strategy === 'smart' || typeof this.strategy === 'object') &&
      !pauses.current &&
      !legality.trialsDraw
    )
      rescueMoves(machine, from);
    return this.entries(from, list.top)
      .filter((at) => list.events[at + OUTCOME] === COMMITTED)
      .map((at) => this.unplayed(at))
      .sort((one, other) => list.compare(one, other))
      .map((chain) => this.moveOf(chain));
  }

  /** The move that ends at an entry of the list, without what has been played of it. */
  moveAt(at: number): Move {
    return this.moveOf(this.unplayed(at));
  }

  /** The entries of a move that follow the pause, if there is one. */
  unplayed(at: number): number[] {
    const { list, pauses } = this.machine;
    return list.chain(at).slice(pauses.current?.events.length ?? 0);
  }

  /** Runs events as one transaction and keeps it, unless it is refused. */
  run(inputs: EventInput[], how: How): Run | Refusal {
    const { store, scheduler } = this.machine;
    const mark = store.top;
    let found: Run | Refusal;
    const memory = this.memories.get(mark) ?? 0;
    reseed(store, how);
    scheduler.isFirstEdition = how.isFirstEdition === true;
    try {
      found = this.runInputs(inputs, { ...how, memory, isTime: inputs.at(0)?.verb === ELAPSE });
    } catch (error) {
      if (!(error instanceof PlayoutError) || this.machine.transactions.depth > 0) throw error;
      found = refusal('unreadable', error.message);
    } finally {
      scheduler.isFirstEdition = this.isLive = false;
    }
    if (isRefusal(found) || found.status === 'choosing') store.rollback(mark);
    return found;
  }

  private runInputs(inputs: EventInput[], how: How): Run | Refusal {
    if (inputs.length === 0 || (inputs.length > 1 && inputs.some(({ verb }) => verb === ELAPSE)))
      return refusal('unreadable', 'Give one event, or the events of one move.');
    const over = this.result();
    const chart =
      over && this.machine.prepared.analysis.specification.charts.find(({ name }) => name === over.rule);
    if (chart) return refusal('over', `The game is over, by ${chart.name}: ${quote(chart.span)}.`, [chart]);
    if (over) return refusal('over', 'The game is over, as its record says.');
    return inputs[0].verb === ELAPSE ? this.runTime(inputs[0], how) : this.runEvents(inputs, how);
  }

  /** Time with a sender passes as that player's turn: they are thinking about a reply. */
  private runTime({ sender, args }: EventInput, how: How): Run | Refusal {
    const { machine } = this;
    const seconds = Number(args?.seconds);
    if (!(seconds >= 0 && seconds < 1e12))
      return refusal('unreadable', 'Time passes by a number of seconds from 0 to a million million.');
    const [turn, thinker] = [machine.turn, machine.layout.model.players.indexOf(sender ?? '') + 1];
    const lend = (from: number, to: number): unknown =>
      thinker > 0 && machine.turn === from && machine.write(TURN, machine.layout.idOf(GAME), to);
    const transact = (): number => {
      lend(turn, thinker);
      const outcome = machine.transactions.elapse(Math.round(seconds * 1000));
      lend(thinker, turn);
      return outcome;
    };
    const event = { ...elapseEvent(seconds), sender: thinker > 0 ? String(sender) : null };
    const run = this.keep(transact, [event], false, how);
    if (isRefusal(run)) return run;
    if (run.status === 'paused') return this.owedRefusal('asks for a move, which time passing cannot begin');
    run.played.trace.unshift({ ...event, rule: null });
    return run;
  }

  private runEvents(inputs: EventInput[], how: How): Run | Refusal {
    const { engine, objects, machine } = this;
    const { list, transactions, legality, code } = machine;
    const { by } = how;
    const first = encodeEvent(engine, objects, inputs[0]);
    const admitted = isRefusal(first) ? first : admit(engine, objects, first, how.earlier);
    if (isRefusal(admitted)) return admitted;
    if (how.watcher && isOffer(admitted.offer.chart)) how.watcher.offer = admitted.offer.chart.name;
    let at = list.push(admitted.event.signature, admitted.event.args);
    const site = code.blocked(list.events, at);
    if (site !== 0) return failureRefusal(machine, { kind: FORBIDDEN, site, against: 0 }, '');
    let courses = UNSTEERED;
    for (const [index, input] of inputs.entries()) {
      if (by && index > by.from && legality.judge(at, courses) === COMMITTED) return this.ended(at);
      const next = index === 0 ? at : this.continued(at, input, courses);
      if (typeof next !== 'number') return next;
      at = next;
      const { sender } = this.eventAt(at);
      // What no player sends is for the player to move.
      const owner = machine.layout.model.players.includes(sender ?? '') ? sender : objects.name(machine.turn);
      if (by && index >= by.from && owner !== by.player)
        return refusal('not-your-turn', `That is for ${owner} to play.`);
      transactions.failure.kind = 0;
      const found = how.isFirstEdition ? courses : legality.coursesFor(at, courses);
      if (!found) return this.unlucky();
      courses = found;
    }
    const events = list.chain(at).map((entry) => this.eventAt(entry));
    const isMove =
      admitted.offer.chart.kind === 'offer' &&
      machine.layout.extentOf(admitted.event.args[0])?.of.name === PLAYER;
    const [mark, from] = [machine.store.top, list.top];
    const transact = (): number => transactions.attempt(code.play, at, KEEP, courses);
    const run = this.keep(transact, events, isMove, how);
    if (isRefusal(run) || run.status !== 'paused') return run;
    // A move may pause only if it can be completed.
    const stuck = this.owedRefusal(
      `asks for more, and nothing on offer completes the move within ${LIMITS.moveSteps} events`,
    );
    const end = list.top;
    machine.store.rollback(mark);
    const completes = legality.anyCompletes(from, courses) || (how.isFirstEdition === true && from < end);
    list.top = end;
    if (!completes) return this.firstFailure(from, end, courses) ?? stuck;
    const again = this.keep(transact, events, isMove, { ...how, script: run.choices });
    machine.pauses.hold(at, from, mark, courses);
    return again;
  }

  private ended(at: number): Refusal {
    return refusal(
      'not-offered',
      `The move is complete with "${this.eventAt(at).text}". Play what follows on its own.`,
    );
  }

  /** Why an event is refused that only some outcome of chance would have refused. */
  private unlucky(): Refusal {
    const found =
      this.machine.transactions.failure.kind === 0
        ? this.owedRefusal('asks for more, and nothing on offer completes the move')
        : this.failure();
    return { ...found, message: `${found.message} Chance could bring that about, so this cannot be played.` };
  }

  /** The entry for the event that follows a paused move. */
  private continued(at: number, input: EventInput, courses: Courses): number | Refusal {
    const { list, transactions, code } = this.machine;
    const from = list.top;
    const outcome = transactions.attempt(code.play, at, DISCARD, courses);
    if (outcome === REFUSED) return this.failure();
    if (outcome === COMMITTED) return this.ended(at);
    const end = list.top;
    const owner = from < end ? this.eventAt(from).sender : null;
    const event = encodeEvent(this.engine, this.objects, { ...input, sender: input.sender ?? owner });
    const wanted = isRefusal(event) ? undefined : list.push(event.signature, event.args);
    const entries = this.entries(from, end);
    const found = entries.find((entry) => wanted !== undefined && list.isSame(entry, wanted));
    const sender = wanted === undefined ? null : this.eventAt(wanted).sender;
    if (
      found === undefined &&
      owner &&
      sender &&
      sender !== owner &&
      this.machine.layout.model.players.includes(sender)
    )
      return refusal('not-your-turn', `It is ${owner}'s turn, not ${sender}'s.`);
    const options = listed(
      entries.slice(0, 6).map((entry) => `"${this.eventAt(entry).text}"`),
      'or',
    );
    return found ?? this.owedRefusal(`asks for something else first${options && `, such as ${options}`}`);
  }

  private firstFailure(from: number, end: number, courses: Courses): Refusal | undefined {
    const { transactions, legality, code } = this.machine;
    const failing = this.entries(from, end).find(
      (at) =>
        !legality.coursesFor(at, courses) ||
        transactions.attempt(code.play, at, DISCARD, courses) === REFUSED,
    );
    return failing === undefined ? undefined : this.failure();
  }

  private owedRefusal(problem: string): Refusal {
    const site = siteOf(this.machine, this.machine.transactions.owedSite);
    return refusal(
      'unmet',
      `${site?.chart.name} ${problem}: ${site ? quote(site.chart.span) : ''}.`,
      site && [site.chart],
      site?.span,
    );
  }

  private keep(transact: () => number, events: GameEvent[], isMove: boolean, how: How): Run | Refusal {
    const { scheduler, transactions, support } = this.machine;
    const { script, watcher } = how;
    const mark = this.machine.store.top;
    const chooser = (scheduler.chooser = chooserFor(
      this.machine,
      this.strategy,
      how,
      this.describe,
      transact,
    ));
    support.onEnded = watcher?.closed.bind(watcher);
    const { outcome, trace } = this.traced(transact);
    scheduler.chooser = support.onEnded = undefined;
    const isChoosing = outcome === REFUSED && transactions.failure.kind === UNDECIDED;
    if (outcome === REFUSED && !isChoosing) return this.failure();
    const status = isChoosing ? 'choosing' : outcome === PAUSED ? 'paused' : 'played';
    const choices = chooser?.made ?? [...script];
    if (status === 'played' && chooser?.steering)
      this.memories.set(this.machine.store.top, chooser.steering.memory);
    if (
      status === 'played' &&
      how.isLive &&
      !this.isLive &&
      this.machine.layout.model.hosted.some(drivesDevice)
    ) {
      // Devices are driven only by a transaction that is known to commit.
      this.machine.store.rollback(mark);
      this.isLive = true;
      return this.keep(transact, events, isMove, { ...how, script: choices });
    }
    return { status, played: { ...moveOf(events), isMove, trace }, choices, open: chooser?.open ?? [] };
  }

  readonly describe = (request: Encoded & { copy: number }): Choice => ({
    event: this.decode(request),
    rule: this.machine.scheduler.cutOf(request.copy).chart.chart.name,
  });

  private traced(transact: () => number): { outcome: number; trace: TraceEntry[]; notes: Note[] } {
    const { support, transactions } = this.machine;
    const notes: Note[] = (support.trace = []);
    const outcome = transact();
    support.trace = undefined;
    const isWanted = outcome !== REFUSED || transactions.failure.kind === UNDECIDED;
    return { outcome, notes, trace: isWanted ? this.entriesOf(notes) : [] };
  }

  entriesOf(notes: Note[]): TraceEntry[] {
    return notes.map(({ signature, args, chart }) =>
      this.engine.names.entry(this.objects, signature, args, chart),
    );
  }

  /** Why the last transaction was refused. */
  failure(): Refusal {
    return failureRefusal(this.machine, this.machine.transactions.failure, this.hostError);
  }

  private decode({ signature, args }: Encoded): GameEvent {
    return this.engine.names.move(this.objects, signature, args, 0, args.length).events[0];
  }

  /** One entry of the list, as a move of its own. */
  private stepAt(at: number): Move {
    const { events } = this.machine.list;
    const { length } = this.machine.prepared.signatures.all[events[at]].slots;
    return this.engine.names.move(this.objects, events[at], events, at + FIRST_ARGUMENT, length);
  }

  private eventAt(at: number): GameEvent {
    return this.stepAt(at).events[0];
  }

  private entries(from: number, end: number): number[] {
    const { stride } = this.machine.list;
    return Array.from({ length: (end - from) / stride }, (_, index) => from + index * stride);
  }

  private moveOf(chain: number[]): Move {
    return chain.length === 1 ? this.stepAt(chain[0]) : moveOf(chain.map((at) => this.eventAt(at)));
  }
}
