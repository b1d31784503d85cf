import type { Chart, Element } from '../../../charts/model/chart.ts';
import { and, not, TRUE, type Message } from '../../../charts/model/query.ts';
import { LAST, type Cut, type Loop, type Operation, type Rest } from '../../forms/cuts.ts';

/** What the lowering of a chart lends for one of its elements. */
interface Lowering<Place> {
  wait(operations: Operation[], place: Place, more: Partial<Cut>): Cut;
  /** The place of a block, or of a loop's body, inside the operation that will be added next. */
  inside(operations: Operation[], place: Place, loop?: Loop): Place;
  site(): number;
}

const BREACH: Operation = { kind: 'breach', closes: false };

/** Lowers what must hold. Where it does not, a rule refuses the event, and a chart that watches says that it is broken. */
export class Requiring<Place> {
  private readonly chart: Chart;
  private readonly isGame: boolean;
  private readonly lowering: Lowering<Place>;

  constructor(chart: Chart, isGame: boolean, lowering: Lowering<Place>) {
    this.chart = chart;
    this.isGame = isGame;
    this.lowering = lowering;
  }

  condition(element: Element & { kind: 'condition' }, operations: Operation[], place: Place): void {
    const { lowering } = this;
    const { where, eventually, seconds, whenever } = element;
    if (whenever) return this.always(element, operations, place);
    if (seconds)
      return this.allowLastMoment(
        lowering.wait(operations, place, { until: where, seconds }),
        this.failure(),
        place,
      );
    if (eventually) return void lowering.wait(operations, place, { until: where, isAwaited: true });
    operations.push(
      this.chart.watch
        ? { kind: 'test', binds: [], where, body: [], otherwise: this.failure().operations }
        : { kind: 'require', where, site: lowering.site() },
    );
  }

  /** Each time that the event comes is a breach. */
  never(message: Message, operations: Operation[], place: Place): void {
    this.forEver(operations, place, (body, inner) => {
      const cut = this.lowering.wait(body, inner, {});
      cut.breakers = [...cut.breakers, { message, next: cut.next }];
      body.push(BREACH);
    });
  }

  /** The copy fails, and is done. */
  failure(): Rest {
    const operation: Operation = this.chart.watch
      ? { kind: 'breach', closes: true }
      : { kind: 'require', where: not(TRUE), site: this.lowering.site() };
    return { operations: [operation], from: 0 };
  }

  /** What the other timers bring about at the very moment of a deadline is in time. */
  allowLastMoment(cut: Cut, late: Rest, place: Place): void {
    const { arrows, until, next } = cut;
    const operations: Operation[] = [];
    this.lowering.wait(operations, place, { arrows, until, next, late, phase: LAST });
    cut.late = { operations, from: 0, outer: next };
  }

  /** One breach is reported for each stretch in which it fails. A game is looked at only between moves. */
  private always(element: Element & { kind: 'condition' }, operations: Operation[], place: Place): void {
    const { lowering } = this;
    const { where, eventually, seconds, whenever = TRUE } = element;
    const fails = and(whenever, not(where));
    this.forEver(operations, place, (body, turn) => {
      lowering.wait(body, turn, { until: fails });
      if (this.isGame) lowering.wait(body, turn, { phase: LAST });
      const inner = lowering.inside(body, turn);
      const answer: Operation[] = [];
      const report = (into: Operation[], next?: Rest): void => {
        into.push(BREACH);
        const recovery = lowering.wait(into, inner, { until: not(fails) });
        if (next) recovery.next = next;
      };
      if (seconds) {
        const cut = lowering.wait(answer, inner, { until: where, seconds });
        const late: Operation[] = [];
        report(late, cut.next);
        this.allowLastMoment(cut, { operations: late, from: 0, outer: cut.next }, inner);
      } else if (eventually) lowering.wait(answer, inner, { until: where, isAwaited: true });
      else report(answer);
      body.push({ kind: 'test', binds: [], where: fails, body: answer, otherwise: [] });
    });
  }

  private forEver(
    operations: Operation[],
    place: Place,
    fill: (body: Operation[], inner: Place) => void,
  ): void {
    const loop: Loop = { kind: 'loop', where: TRUE, body: [], site: this.lowering.site() };
    fill(loop.body, this.lowering.inside(operations, place, loop));
    operations.push(loop);
  }
}
