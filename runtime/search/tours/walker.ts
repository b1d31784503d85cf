import { isOffer } from '../../../charts/analysis/footprint.ts';
import { BREACH } from '../../../charts/model/query.ts';
import { admit, encodeEvent, isRefusal } from '../../game/admission.ts';
import { elapseEvent } from '../../game/event-text.ts';
import { ELAPSE, type GameEvent, type Refusal, type TraceEntry } from '../../game/events.ts';
import { Game } from '../../game/game.ts';
import { listingsOf, type Listing } from '../states/listed-events.ts';
import { StateCodec } from '../states/state-codec.ts';
import { UnlistedEvents } from '../states/unlisted-events.ts';

/** Some events from outside, and what came of them. The first stop of a run has none: it is the start. */
export interface Stop {
  events: GameEvent[];
  /** What the rules sent. */
  sent: TraceEntry[];
  refusal?: Refusal;
  /** The rules that are seen at work: they offered the events, sent something, or refused them. */
  shown: string[];
  /** Those that acted in any way, as by beginning a ban, or by asking for what another rule then sent. */
  stirred: string[];
}

/** Plays a real game an event at a time, and notes which rules each fires. */
export class Walker {
  game: Game;
  /** The stops since the start, that one included. */
  run: Stop[] = [];
  /** How many events have been tried. */
  work = 0;
  /** The length of the last trace. That of a move that goes on begins with it. */
  private toldSoFar = 0;
  private readonly start: () => Game;
  private readonly listings: Listing[];
  private readonly unlisted: UnlistedEvents;
  private readonly codec: StateCodec;

  constructor(start: () => Game) {
    this.start = start;
    const table = Game.tableOf((this.game = start()));
    this.listings = listingsOf(table.machine, true);
    this.unlisted = table.use(() => new UnlistedEvents(table));
    this.codec = new StateCodec(table.machine);
    this.follow([]);
  }

  /** The same for two runs that have the same futures, chance apart. */
  get state(): string {
    const { game } = this;
    const key = Game.tableOf(game).use(() => String(this.codec.encode(undefined)));
    return [key, ...game.pending.map(({ text }) => text)].join();
  }

  /** Starts again, and plays these stops for as long as none is refused. Gives whether all were tried. */
  follow(stops: Stop[]): boolean {
    const { fired } = Game.tableOf(this.game).machine.support;
    fired.fill(0);
    this.game = this.start();
    this.run = [this.stopOf([], this.game.startTrace)];
    return stops.every(
      ({ events }) => events.length === 0 || (!this.run.at(-1)?.refusal && this.take(events)),
    );
  }

  /** What could be tried next, forbidden or not. `actions` says whether to have those that may come at any time. */
  options(actions: boolean): GameEvent[][] {
    const { game, listings, unlisted } = this;
    if (game.result) return [];
    if (game.pending.length > 0) return game.moves().map(({ events }) => events);
    const [table, wait] = [Game.tableOf(game), game.nextDeadline];
    const { list } = table.machine;
    const offered = table.aside(() => {
      const from = list.top;
      for (const listing of listings) if (actions || listing.role !== 'action') listing.list();
      for (const event of unlisted.events) unlisted.propose(table, event);
      list.dropRepeats(from);
      const found: GameEvent[][] = [];
      for (let at = from; at < list.top; at += list.stride) found.push(table.moveAt(at).events);
      list.top = from;
      return found;
    });
    return wait ? [...offered, [elapseEvent(wait)]] : offered;
  }

  /** Adds a stop, even if it is refused. Gives false, and adds none, if it breaks an assumption. */
  take(events: GameEvent[]): boolean {
    const { game } = this;
    const { machine } = Game.tableOf(game);
    const offer = this.offerOf(events[0]);
    const told = game.pending.length > 0 ? this.toldSoFar : 0;
    this.work++;
    machine.support.fired.fill(0);
    const outcome = game.play(events);
    if (!outcome.ok) {
      const { refusal } = outcome;
      const shown = ['forbidden', 'unmet'].includes(refusal.kind) && events[0].verb !== ELAPSE;
      this.run.push({
        events,
        sent: [],
        refusal,
        shown: shown && refusal.rule ? [refusal.rule] : [],
        stirred: [],
      });
      return true;
    }
    this.toldSoFar = outcome.trace.length;
    const stop = this.stopOf(events, outcome.trace.slice(told));
    this.run.push({ ...stop, shown: [...(offer === undefined ? [] : [offer]), ...stop.shown] });
    const { charts } = machine.prepared.analysis.specification;
    const isExcluded = outcome.trace.some(
      ({ verb, rule }) =>
        verb === BREACH && charts.some(({ name, watch }) => name === rule && watch === 'assumption'),
    );
    if (isExcluded) this.back();
    return !isExcluded;
  }

  /** Takes the last stop back. */
  back(): void {
    const { game, run } = this;
    const last = run.pop();
    if (!last || last.refusal) return;
    const move = game.pending.length > 0 ? game.pending : game.history.at(-1)?.events;
    // Undo takes back a move whole.
    if (move?.length === last.events.length) game.undo();
    else this.follow(run);
  }

  private offerOf(event: GameEvent): string | undefined {
    const table = Game.tableOf(this.game);
    if (event.verb === ELAPSE || this.game.pending.length > 0) return undefined;
    return table.aside(() => {
      const encoded = encodeEvent(table.engine, table.objects, event);
      const found = isRefusal(encoded) ? encoded : admit(table.engine, table.objects, encoded);
      return !isRefusal(found) && isOffer(found.offer.chart) ? found.offer.chart.name : undefined;
    });
  }

  private stopOf(events: GameEvent[], trace: TraceEntry[]): Stop {
    const { support, prepared } = Game.tableOf(this.game).machine;
    const sent = trace.filter(({ rule, verb }) => rule !== null && verb !== BREACH);
    const stirred = prepared.analysis.specification.charts.filter(
      ({ watch }, index) => support.fired[index] && !watch,
    );
    return {
      events,
      sent,
      shown: sent.flatMap(({ rule }) => rule ?? []),
      stirred: stirred.map(({ name }) => name),
    };
  }
}
