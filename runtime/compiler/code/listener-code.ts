import { mayMatch } from '../../../charts/model/messages.ts';
import { and, MOVER, type Variable } from '../../../charts/model/query.ts';
import { includes } from '../../../charts/model/walk.ts';
import {
  AGE,
  isHot,
  OWED,
  standingCuts,
  TURN_ON,
  TURN_TO,
  type Cut,
  type LoweredChart,
} from '../../forms/cuts.ts';
import type { Signature } from '../../forms/signatures.ts';
import { cells, COPY, nameOf, scheduler, support } from '../names.ts';
import { fieldsOf, named, UNDEFINED, type Name } from '../tree/code.ts';
import { all, any } from '../tree/fold.ts';
import { js } from '../tree/template.ts';
import { canBe, isArrow, isAwaited, outOfTurn } from './blocking-code.ts';
import type { CopyCode } from './copy-code.ts';
import type { EventCode } from './event-code.ts';
import type { CutCase, Unit } from './unit.ts';

/** Whether the event has ended a prohibition of a lasting chart, so that it does not open another. */
export const ENDED = named('ended');

/** The code by which copies open, hear an event, or replace a request. */
export class ListenerCode {
  private readonly unit: Unit;
  private readonly copies: CopyCode;
  private readonly key: string;
  private readonly owedVerbs: ReadonlySet<string>;
  /** The cuts of "instead of". */
  private readonly replacing: Cut[];

  constructor(copies: CopyCode) {
    const { unit, charts } = copies;
    this.unit = unit;
    this.copies = copies;
    this.key = unit.out.fresh('steps').text;
    this.owedVerbs = new Set(
      unit.prepared.analysis.footprints.flatMap(({ owes }) => owes.map(({ verb }) => verb)),
    );
    this.replacing = charts.flatMap(({ cuts }) => cuts.filter(({ replaces }) => replaces));
  }

  /** Whether a copy of the chart could be at one of its cuts while another sends the same thing. */
  private isContested({ chart, opening, leading, cuts }: LoweredChart, signature: Signature): boolean {
    const { optimisations, signatures, analysis } = this.unit.prepared;
    const own = cuts
      .flatMap(({ arrows }) => arrows)
      .filter(({ mode, message }) => mode === 'executed' && signatures.of(message) === signature);
    const isShared = ({ message }: Cut['arrows'][number]): boolean =>
      analysis.sent
        .near(message)
        .some((other) => other.owner.chart !== chart && mayMatch(message, other.message));
    if (!optimisations.omitScans || signature.fromOutside || own.some(isShared)) return true;
    const triggers = opening.arrows.flatMap(({ message }) => signatures.matching(message));
    const comesOnce = ({ senders, verb }: Signature): boolean =>
      senders.size === 0 && !verb.startsWith('#') && !this.owedVerbs.has(verb);
    const forks = cuts.some(({ ahead }) => ahead.some(({ kind }) => kind === 'every' || kind === 'instead'));
    return chart.kind !== 'universal' || leading.every.length > 0 || forks || !triggers.every(comesOnce);
  }

  /** A function by which a copy at the cut takes an event. With `requestsOnly`, one that was replaced. */
  private hears(cut: Cut, event: EventCode, requestsOnly: boolean): Name | undefined {
    const { unit } = this;
    const { out, prepared } = unit;
    const { signature } = event;
    const { chart } = cut;
    const isListening =
      cut.phase !== OWED &&
      cut.phase !== TURN_ON &&
      cut.phase !== TURN_TO &&
      (chart.lasting || this.copies.matters(cut));
    const breakers = requestsOnly
      ? []
      : cut.breakers.filter(({ message }) => prepared.signatures.matching(message).includes(signature));
    const arrows = [...cut.arrows.entries()].filter(
      ([, arrow]) =>
        isListening && canBe(unit, arrow, signature) && (!requestsOnly || arrow.mode === 'executed'),
    );
    const strays = requestsOnly || isHot(cut) ? [] : outOfTurn(unit, cut, signature);
    const { analysis } = prepared;
    const ends =
      !requestsOnly &&
      cut.until &&
      analysis.writtenBy(signature).some((id) => cut.until && analysis.reading(cut.until).reads.has(id));
    if (breakers.length + arrows.length + strays.length === 0 && !ends) return undefined;
    return out.define('hears', [COPY, ...event.parameters], () => {
      unit.load(chart);
      for (const { message, next } of breakers)
        out.when(
          event.matches(message, 'after', cut.scope, () => false),
          () => out.write`return ${this.copies.onward(cut, next)};`,
        );
      const endsProhibition = cut.forbids.some(({ flag }) => !flag);
      for (const [index, arrow] of arrows)
        out.when(all(isAwaited(cut, index), isArrow(event, arrow, cut, 'after')), () =>
          this.copies.emitPassed(cut, index, endsProhibition),
        );
      if (ends && cut.until)
        out.when(
          unit.code.test(cut.until),
          () => out.write`return ${this.copies.onward(cut, cut.next)}, true;`,
        );
      if (strays.length === 0) return;
      const isStray = any(...strays.map((arrow) => isArrow(event, arrow, cut, 'after')));
      out.when(all(js`${scheduler.sendingChart}() !== ${chart.index}`, isStray), () =>
        this.copies.continuation(chart, cut).close(),
      );
    });
  }

  hearing(chart: LoweredChart, event: EventCode, requestsOnly: boolean): CutCase[] {
    const { out } = this.unit;
    if (!chart.lasting && !this.isContested(chart, event.signature)) return [];
    return standingCuts(chart).flatMap((cut): CutCase[] => {
      const name = this.hears(cut, event, requestsOnly);
      if (!name) return [];
      const call = js`${name}(${COPY}, ${event.parameters})`;
      return [
        [
          cut,
          () =>
            chart.lasting && !requestsOnly ? out.write`if (${call}) ${ENDED} = true;` : out.write`${call};`,
        ],
      ];
    });
  }

  /** A function that opens the copies that an event starts. */
  opens(chart: LoweredChart, event: EventCode, openings: [number, Cut['arrows'][number]][]): Name {
    const { out, code } = this.unit;
    const { opening, leading } = chart;
    const isNeeded = ({ id }: Variable): boolean => chart.needed.has(id);
    const given = [nameOf(MOVER), ...event.parameters];
    return out.define('open', event.parameters, () => {
      out.write`${nameOf(MOVER)} = ${scheduler.mover};`;
      for (const [index, { message }] of openings) {
        const where = and(event.formula(message, 'after'), leading.where);
        const binds = [...leading.binds, ...message.binds];
        const start = (): void => {
          if (!opening.done) return this.copies.continuation(chart).emit(opening.next);
          out.write`${nameOf(opening.done)} = ${1 << index};`;
          this.copies.continuation(chart).wait(opening);
        };
        if (leading.every.length === 0) {
          out.when(code.binding(binds, where, isNeeded), start);
          continue;
        }
        const every = leading.every.map(nameOf);
        const others = binds.filter((variable) => !includes(leading.every, variable));
        const each = out.define('each', [...given, ...every], () =>
          out.when(code.binding(others, where, isNeeded), start),
        );
        const { matches, match } = out.names();
        out.write`const ${matches} = [];`;
        code.forEach(
          leading.every,
          others,
          where,
          () => out.write`${fieldsOf<number[][]>(matches).push}([${every}]);`,
        );
        out.write`for (${match} of ${support.ascendingRows}(${matches})) ${each}(${given}, ${every.map((_, at) => js`${match}[${at}]`)});`;
      }
    });
  }

  /** A function that lets an "instead of" take the place of a request, and says whether one did. */
  replacedFunction(event: EventCode): Name | undefined {
    const { unit } = this;
    const { out, prepared } = unit;
    const { signature, parameters } = event;
    const cuts = this.replacing.filter(
      ({ replaces }) => replaces && prepared.signatures.matching(replaces).includes(signature),
    );
    if (cuts.length === 0) return undefined;
    return out.once(`${this.key} replaced ${signature.id}`, 'replaced', event.names, () => {
      event.emitPrelude();
      const taken = out.define('taken', parameters, () => {
        unit.forCopies(
          event,
          this.copies
            .concerned(signature)
            // What a replacement itself asks for is a new request.
            .filter((chart) => !cuts.some((cut) => cut.chart === chart))
            .flatMap((chart) => this.hearing(chart, event, true)),
        );
        out.write`return true;`;
      });
      for (const cut of cuts) {
        const isNew = cut === cut.chart.opening;
        const replaces = out.define('replaces', [COPY, ...parameters], () =>
          this.emitReplacing(cut, event, isNew),
        );
        const attempt = (): void =>
          out.write`if (${replaces}(${isNew ? 0 : COPY}, ${parameters})) return ${taken}(${parameters});`;
        if (isNew) attempt();
        else unit.forCopies(event, [[cut, attempt]]);
      }
      out.write`return false;`;
    });
  }

  private emitReplacing(cut: Cut, event: EventCode, isNew: boolean): void {
    const { unit } = this;
    const { out } = unit;
    const { chart, replaces } = cut;
    out.write`if (${scheduler.sendingChart}() === ${chart.index}) return false;`;
    if (isNew) out.write`${nameOf(MOVER)} = ${scheduler.mover};`;
    else unit.load(chart);
    if (!replaces) return;
    // The replacement is as old as the request, so that it comes before whatever was to follow that.
    const replace = (): void => {
      if (!isNew) {
        unit.save(chart, replaces.binds);
        unit.write(chart, AGE, js`${cells}[${scheduler.sender} + ${AGE}] - 1`);
        return out.write`${this.copies.onward(cut, cut.next)};`;
      }
      const names = [...new Set([...chart.needed, ...chart.slots.keys(), MOVER.id])].map((id) =>
        out.local(nameOf({ id })),
      );
      const rest = out.define('instead', names, () => this.copies.continuation(chart).emit(cut.next));
      out.write`${scheduler.before}(${scheduler.sender}, ${fieldsOf<CallableFunction>(rest).bind}(${UNDEFINED}, ${names}));`;
    };
    const matches = event.matches(replaces, 'before', isNew ? [] : cut.scope, ({ id }) =>
      chart.needed.has(id),
    );
    out.write`if (${matches}) { ${replace} return true; } return false;`;
  }
}
