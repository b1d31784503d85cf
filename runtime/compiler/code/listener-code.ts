import { mayMatch, writtenBy } from '../../../charts/model/messages.ts';
import { and, MOVER, TRUE, type Variable } from '../../../charts/model/query.ts';
import { includes } from '../../../charts/model/walk.ts';
import { canBe, isArrow, isAwaited, outOfTurn } from './blocking-code.ts';
import type { CopyCode } from './copy-code.ts';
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
import { all, any } from '../tree/emitter.ts';
import type { EventCode } from './event-code.ts';
import { nameOf } from '../query/board-code.ts';
import type { Signature } from '../../forms/signatures.ts';
import type { Unit } from './unit.ts';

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
    this.key = unit.out.fresh('steps');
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
    const forks = cuts.some(({ ahead }) => ahead.some(({ kind }) => kind === 'every'));
    return chart.kind !== 'universal' || leading.every.length > 0 || forks || !triggers.every(comesOnce);
  }

  /** The name of a function by which a copy at the cut takes an event. With `requestsOnly`, one that was replaced. */
  private hears(cut: Cut, event: EventCode, requestsOnly: boolean): string | undefined {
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
    const written = (): string[] =>
      writtenBy({ ...signature, args: [], binds: [], where: TRUE, span: cut.span }, prepared.layout.model);
    const ends =
      !requestsOnly &&
      cut.until &&
      written().some((id) => cut.until && prepared.analysis.reading(cut.until).reads.has(id));
    if (breakers.length + arrows.length + strays.length === 0 && !ends) return undefined;
    return out.define(out.fresh('hears'), ['c', ...event.parameters], () => {
      unit.load(chart);
      for (const { message, next } of breakers)
        out.when(
          event.matches(message, 'after', cut.scope, () => false),
          () => out.line(`return ${this.copies.onward(cut, next)}(c);`),
        );
      // True says that a prohibition has ended, so that the same event does not open another.
      const result = cut.forbids.some(({ flag }) => !flag) ? ' true' : '';
      for (const [index, arrow] of arrows)
        out.when(all(isAwaited(cut, index), isArrow(event, arrow, cut, 'after')), () =>
          this.copies.emitPassed(cut, index, result),
        );
      if (ends && cut.until)
        out.when(unit.code.test(cut.until), () =>
          out.line(`return ${this.copies.onward(cut, cut.next)}(c), true;`),
        );
      if (strays.length === 0) return;
      const isStray = any(...strays.map((arrow) => isArrow(event, arrow, cut, 'after')));
      out.when(all(`K.sendingChart() !== ${chart.index}`, isStray), () =>
        this.copies.continuation(chart, cut).close(),
      );
    });
  }

  hearing(chart: LoweredChart, event: EventCode, requestsOnly: boolean): [Cut, string][] {
    if (!chart.lasting && !this.isContested(chart, event.signature)) return [];
    return standingCuts(chart).flatMap((cut): [Cut, string][] => {
      const name = this.hears(cut, event, requestsOnly);
      const call = `${name}(${['c', ...event.parameters].join(', ')})`;
      return name ? [[cut, chart.lasting && !requestsOnly ? `if (${call}) ended = true;` : `${call};`]] : [];
    });
  }

  /** The name of a function that opens the copies that an event starts. */
  opens(chart: LoweredChart, event: EventCode, openings: [number, Cut['arrows'][number]][]): string {
    const { out, code } = this.unit;
    const { opening, leading } = chart;
    const isNeeded = ({ id }: Variable): boolean => chart.needed.has(id);
    return out.define(out.fresh('open'), event.parameters, () => {
      out.line(`${out.local(nameOf(MOVER))} = K.mover;`);
      for (const [index, { message }] of openings) {
        const where = and(event.formula(message, 'after'), leading.where);
        const binds = [...leading.binds, ...message.binds];
        const start = (): void => {
          if (!opening.done) return this.copies.continuation(chart).emit(opening.next);
          out.line(`${out.local(nameOf(opening.done))} = ${1 << index};`);
          this.copies.continuation(chart).wait(opening);
        };
        if (leading.every.length === 0) {
          out.when(code.binding(binds, where, isNeeded), start);
          continue;
        }
        const every = leading.every.map((variable) => out.local(nameOf(variable)));
        const others = binds.filter((variable) => !includes(leading.every, variable));
        const each = out.define(out.fresh('each'), [nameOf(MOVER), ...event.parameters, ...every], () =>
          out.when(code.binding(others, where, isNeeded), start),
        );
        const matches = out.local(out.fresh('matches'));
        out.line(`${matches} = [];`);
        code.forEach(leading.every, others, where, () => out.line(`${matches}.push([${every.join(', ')}]);`));
        out.line(
          `for (const match of R.ascendingRows(${matches})) ${each}(${[nameOf(MOVER), ...event.parameters, '...match'].join(', ')});`,
        );
      }
    });
  }

  /** The name of a function that lets an "instead of" take the place of a request, and says whether one did. */
  replacedFunction(event: EventCode): string | undefined {
    const { unit } = this;
    const { out, prepared } = unit;
    const { signature } = event;
    const cuts = this.replacing.filter(
      ({ replaces }) => replaces && prepared.signatures.matching(replaces).includes(signature),
    );
    if (cuts.length === 0) return undefined;
    const call = (name: string, ...first: string[]): string =>
      `${name}(${[...first, ...event.parameters].join(', ')})`;
    const replacing = (cut: Cut, isNew: boolean): string =>
      out.define(out.fresh('replaces'), ['c', ...event.parameters], () => {
        const { chart, replaces } = cut;
        out.line(`if (K.sendingChart() === ${chart.index}) return false;`);
        if (isNew) out.line(`${out.local(nameOf(MOVER))} = K.mover;`);
        else unit.load(chart);
        if (!replaces) return;
        out.when(
          event.matches(replaces, 'before', isNew ? [] : cut.scope, ({ id }) => chart.needed.has(id)),
          () => {
            const names = [...chart.needed, ...chart.slots.keys(), MOVER.id].map((id) => out.local(`v${id}`));
            // The replacement is as old as the request, so that it comes before whatever was to follow that.
            const rest = isNew
              ? out.define(out.fresh('instead'), [...new Set(names)], () =>
                  this.copies.continuation(chart).emit(cut.next),
                )
              : undefined;
            if (!isNew) unit.save(chart, replaces.binds);
            if (!isNew) unit.write(chart, AGE, `M[K.sender + ${AGE}] - 1`);
            out.line(
              rest
                ? `K.ahead(() => ${rest}(${[...new Set(names)].join(', ')}));`
                : `${this.copies.onward(cut, cut.next)}(c);`,
            );
            out.line('return true;');
          },
        );
        out.line('return false;');
      });
    return out.once(`${this.key} replaced ${signature.id}`, 'replaced', event.names, () => {
      event.emitPrelude();
      const taken = out.define(out.fresh('taken'), event.parameters, () => {
        unit.forCopies(
          event,
          this.copies.concerned(signature).flatMap((chart) => this.hearing(chart, event, true)),
        );
        out.line('return true;');
      });
      for (const cut of cuts) {
        if (cut === cut.chart.opening)
          out.line(`if (${call(replacing(cut, true), '0')}) return ${call(taken)};`);
        else
          unit.forCopies(event, [[cut, `if (${call(replacing(cut, false), 'c')}) return ${call(taken)};`]]);
      }
      out.line('return false;');
    });
  }
}
