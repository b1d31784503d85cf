import type { Chart, Element } from '../../../charts/model/chart.ts';
import { isChartOf } from '../../../charts/model/names.ts';
import { MOVER, type Message } from '../../../charts/model/query.ts';
import { eventOf, isRefusal } from '../../game/admission.ts';
import type { EventInput, TraceEntry } from '../../game/events.ts';
import { fits, unrolled } from '../../game/examples.ts';
import { Game } from '../../game/game.ts';
import { inputOf } from '../../game/inputs.ts';
import type { Coverage, SearchOptions } from '../states/coverage.ts';
import { ABSENT } from '../states/key-set.ts';
import { Search } from '../states/search.ts';
import type { Origin } from '../states/starts.ts';
import type { SpaceOptions } from '../states/state-space.ts';
import { reachOf, type Reach } from './reach.ts';

/** A step of a scenario: an event, a wait in milliseconds, or a test of the state and of what has just happened. */
interface Milestone {
  message?: Message;
  wait?: number;
  holds?: (unseen: TraceEntry[]) => boolean;
}

/**
 * Finds a run in which the steps of an existential chart happen in order, with whatever it takes between them:
 * other events, time, chance, and any order of the system's messages. A state's tag is the number of steps taken.
 */
export class ExampleSearch extends Search<Reach> {
  private readonly steps: Milestone[];
  private taken = 0;
  private nextTaken = 0;
  private goal = ABSENT;

  constructor(origin: Origin, example: Chart, options: SearchOptions & SpaceOptions) {
    super(origin, { ...options, allOrders: true });
    const game = origin.start(0);
    const table = Game.tableOf(game);
    const elements = [...unrolled(game, example.main)];
    this.steps = elements.flatMap((element): Milestone[] => {
      if (element.kind === 'message') return [{ message: element.message }];
      if (element.kind !== 'delay') return this.testOf(element);
      const wait = Math.round(1000 * Number(table.use(() => inputOf(table, element))?.args?.seconds));
      // A finer clock than ticks has no exact waits, and lets time pass between any two steps.
      return wait > 0 && !options.clock ? [{ wait }] : [];
    });
  }

  protected override nextTag(started?: Game): number {
    const { space } = this;
    space.summarise ??= (notes) => this.follow(this.taken, space.table.entriesOf(notes), false);
    return (this.nextTaken = started
      ? this.follow(0, started.startTrace, true, 0)
      : this.follow(this.taken, space.table.entriesOf(space.notes), true));
  }

  protected override setTag(taken = 0): void {
    this.taken = taken;
    this.space.extraWait = this.steps.at(taken)?.wait ?? 0;
  }

  protected found(id: number): void {
    if (this.nextTaken < this.steps.length) return;
    this.goal = id;
    this.stop('answered');
  }

  protected answer(coverage: Coverage): Reach {
    return reachOf(coverage, this.goal === ABSENT ? undefined : this.trace(this.goal));
  }

  /** How many steps have been taken after a superstep. Tests wait for its end, so inside it they are passed over. */
  private follow(
    from: number,
    happened: TraceEntry[],
    isAtRest: boolean,
    waited = this.space.waited,
  ): number {
    let unseen = happened;
    for (let at = from; at < this.steps.length; at++) {
      const { message, wait, holds } = this.steps[at];
      if (wait !== undefined && (at !== from || wait !== waited)) return at;
      if (isAtRest && holds?.(unseen) === false) return at;
      if (!message) continue;
      const event = this.eventOf(message);
      const index = unseen.findIndex((entry) => fits(entry, event));
      if (index < 0) return at;
      unseen = unseen.slice(index + 1);
    }
    return this.steps.length;
  }

  /** "The player" is whoever has made the move. */
  private eventOf(message: Message): EventInput {
    const { engine, objects } = this.space.table;
    const event = eventOf(engine, objects, message);
    return message.sender === MOVER ? { ...event, sender: null } : event;
  }

  private testOf(element: Element): Milestone[] {
    const { machine } = this;
    if (element.kind === 'forbid') return [{ holds: (unseen) => this.cannotHappen(element, unseen) }];
    if (element.kind !== 'condition') return [];
    const test = machine.compileQuery<boolean>([], ({ code }) => code.test(element.where));
    return [{ holds: () => test(machine.turn) }];
  }

  private cannotHappen({ message, refusedBy }: Element & { kind: 'forbid' }, unseen: TraceEntry[]): boolean {
    const { table } = this.space;
    const event = this.eventOf(message);
    if (unseen.some((entry) => entry.rule !== null && fits(entry, event))) return false;
    const run = table.aside(() => table.run([event], { script: [], salt: 0 }));
    if (!isRefusal(run)) return false;
    return refusedBy === undefined || run.rules.some((rule) => isChartOf(rule, refusedBy));
  }
}
