import type { Chart, Element } from '../charts/chart.ts';
import { mayMatch, writtenBy } from '../charts/messages.ts';
import { GAME, NUMBER, OVER } from '../charts/model.ts';
import { and, CAPTURE, DRAW, MOVE, MOVER, PASS_TURN, TRUE, WIN, type Variable } from '../charts/query.ts';
import type { Slice } from '../charts/slice.ts';
import { arrowsOf, includes } from '../charts/walk.ts';
import { blockedFunction, canBe, isArrow, isAwaited, outOfTurn } from './blocking-code.ts';
import { Continuation } from './chart-code.ts';
import {
  ACTIVE,
  AGE,
  CUT,
  isHot,
  OWED,
  TURN_ON,
  TURN_TO,
  type Cut,
  type LoweredChart,
  type Rest,
} from './cuts.ts';
import { emitEffect, hasSubject, type Effects } from './effect-code.ts';
import { all, any, offset } from './emitter.ts';
import type { EventCode, Listener } from './event-code.ts';
import { nameOf } from './loop-code.ts';
import { FIRST_ARGUMENT } from './move-list.ts';
import type { Signature } from './signatures.ts';
import { standingCuts, type Unit } from './unit.ts';

/** The arguments of the event at `at` in `events`, as parameters for a call. */
export function argumentsAt({ slots }: Signature): string {
  return slots
    .map(({ type }, index) => `events[at + ${FIRST_ARGUMENT + index}]${type === NUMBER ? '' : ' | 0'}`)
    .join(', ');
}

/** Writes the functions that send messages and move copies on: for all charts, or for those of a slice. */
export class StepCode {
  private readonly unit: Unit;
  private readonly slice: Slice | undefined;
  private readonly charts: LoweredChart[];
  private readonly effects: Effects;
  private readonly key: string;
  private readonly owedVerbs: ReadonlySet<string>;
  /** The cuts of "instead of". */
  private readonly replacing: Cut[];
  /** Sends are written one after another, since a long chain of rules would be too deep to write from within. */
  private readonly sends = new Map<Signature, string>();

  constructor(unit: Unit, slice?: Slice) {
    this.unit = unit;
    this.slice = slice;
    this.key = unit.out.fresh('steps');
    const { lowered, signatures, analysis } = unit.prepared;
    this.owedVerbs = new Set(analysis.footprints.flatMap(({ owes }) => owes.map(({ verb }) => verb)));
    this.charts = lowered.charts.filter(({ chart }) => this.has(chart));
    this.replacing = this.charts.flatMap(({ cuts }) => cuts.filter(({ replaces }) => replaces));
    const capture = signatures.of({ verb: CAPTURE, args: [] });
    this.effects = {
      isRead: (id) => slice?.reads.has(id) ?? true,
      follows: this.charts.some(({ slots }) => [...slots.values()].some(({ variable }) => variable.piece)),
      showsCaptures:
        capture !== undefined &&
        this.concerned(capture).some(({ cuts }) =>
          cuts.some(({ arrows }) =>
            arrows.some(({ mode, message }) => mode !== 'executed' && message.verb === CAPTURE),
          ),
        ),
      capture: (square) => (capture ? `${this.send(capture)}(${square});` : ';'),
      fire: unit.out.fresh('fire'),
    };
  }

  /** An expression for the object that the scheduler calls. */
  emit(fired: Signature[]): string {
    const { unit } = this;
    const { out } = unit;
    const cuts = this.charts.flatMap(standingCuts).filter((cut) => cut.chart.lasting || this.matters(cut));
    const dispatcher = (
      prefix: string,
      parameters: string[],
      subject: string,
      cases: [number, string][],
      name = out.fresh(prefix),
    ): string =>
      out.define(name, parameters, () => {
        unit.choose(subject, cases);
        out.line('return false;');
      });
    const sending = cuts.filter(({ phase }) => phase === ACTIVE || phase === TURN_TO || phase === TURN_ON);
    const resumable = cuts.filter(
      (cut) => cut.phase !== OWED && (cut.phase > ACTIVE || cut.seconds !== undefined || !isHot(cut)),
    );
    const step = dispatcher(
      'step',
      ['c'],
      `M[c + ${CUT}]`,
      sending.map((cut) => [cut.id, `return ${this.step(cut)}(c);`]),
    );
    const resume = dispatcher(
      'resume',
      ['c'],
      `M[c + ${CUT}]`,
      resumable.map((cut) => [cut.id, `return ${this.onward(cut, cut.late ?? cut.next)}(c);`]),
    );
    const pay = dispatcher(
      'pay',
      ['c', 'events', 'at'],
      `M[c + ${CUT}]`,
      cuts
        .filter(({ phase }) => phase === OWED)
        .map((cut) => [cut.id, `return ${this.pay(cut)}(c, events, at);`]),
    );
    const cases = fired.map((signature): [number, string] => [
      signature.id,
      `return ${this.send(signature)}(${argumentsAt(signature)});`,
    ]);
    const fire = dispatcher('fire', ['events', 'at'], 'events[at] | 0', cases, this.effects.fire);
    for (const [signature, name] of this.sends)
      out.define(name, unit.event(signature).names, () => this.emitSend(unit.event(signature)));
    return `{ step: ${step}, resume: ${resume}, pay: ${pay}, fire: ${fire} }`;
  }

  private has(chart: Chart): boolean {
    return this.slice?.charts.has(chart) ?? true;
  }

  private concerned(signature: Signature): LoweredChart[] {
    return this.unit.prepared.concerned.get(signature)?.filter(({ chart }) => this.has(chart)) ?? [];
  }

  private readonly matters = ({ ahead }: Cut): boolean => {
    const { slice } = this;
    const counts = (element: Element): boolean =>
      element.kind === 'while' ||
      element.kind === 'repeat' ||
      (element.kind === 'condition' && element.temperature === 'hot') ||
      arrowsOf(element).some(({ mode, message }) => mode !== 'executed' || slice?.sends.has(message));
    return slice === undefined || ahead.some(counts);
  };

  private send(signature: Signature): string {
    if (!this.sends.has(signature)) this.sends.set(signature, this.unit.out.fresh('send'));
    return this.sends.get(signature) ?? '';
  }

  private continuation(chart: LoweredChart, from?: Cut): Continuation {
    return new Continuation(this.unit, chart, from, this.slice && this.matters);
  }

  private readonly onwards = new Map<Rest, Map<Cut, string>>();

  /** The name of a function that takes a copy from a cut along a way out of it. */
  private onward(cut: Cut, rest: Rest): string {
    const { out } = this.unit;
    const byCut = this.onwards.get(rest) ?? new Map<Cut, string>();
    this.onwards.set(rest, byCut);
    if (!byCut.has(cut)) {
      const name = out.define(out.fresh('onward'), ['c'], () => {
        this.unit.load(cut.chart);
        this.continuation(cut.chart, cut).emit(rest);
      });
      byCut.set(cut, name);
    }
    return byCut.get(cut) ?? '';
  }

  /** The copy `c` has seen one of its cut's messages. */
  private emitPassed(cut: Cut, index: number, result = ''): void {
    const { unit } = this;
    const { done, arrows, chart } = cut;
    unit.save(chart, arrows[index].message.binds);
    if (done) {
      unit.out.line(`${nameOf(done)} |= ${1 << index};`);
      unit.save(chart, [done]);
    }
    unit.out.when(done ? `${nameOf(done)} === ${2 ** arrows.length - 1}` : 'true', () =>
      unit.out.line(`${this.onward(cut, cut.next)}(c);`),
    );
    unit.out.line(`return${result};`);
  }

  private step(cut: Cut): string {
    const { unit } = this;
    const { out } = unit;
    return out.define(out.fresh('step'), ['c'], () => {
      unit.load(cut.chart);
      for (const [index, { message, mode }] of cut.arrows.entries()) {
        const signature = mode === 'executed' ? unit.prepared.signatures.of(message) : undefined;
        if (!signature) continue;
        const event = unit.event(signature);
        out.when(isAwaited(cut, index), () => {
          const names = event.argumentsOf(message).map((value) => {
            const name = /^\w+$/.test(value) ? value : out.fresh('sent');
            if (name !== value) out.line(`const ${name} = ${value};`);
            return name;
          });
          const args = names.join(', ');
          const replaced = this.replacedFunction(event);
          const blocked = blockedFunction(unit, signature);
          const isThere = all(hasSubject(unit, event, names), replaced ? `!${replaced}(${args})` : 'true');
          const blocker = blocked ? `(K.blocker = ${blocked}(${args}))` : '0';
          const isFree = blocked ? `${blocker} === 0` : 'true';
          const isChosen = `K.chooser.consider(${[blocker, 'c', signature.id, ...names].join(', ')})`;
          const canSend = this.slice ? isFree : `(K.chooser === undefined ? ${isFree} : ${isChosen})`;
          const send = (): void => {
            out.line(`${this.send(signature)}(${args});`);
            this.emitPassed(cut, index, ' true');
          };
          out.when(
            isThere,
            () => out.when(canSend, send),
            () => this.emitPassed(cut, index, ' true'),
          );
        });
      }
      out.line('return false;');
    });
  }

  private pay(cut: Cut): string {
    const { unit } = this;
    const { out } = unit;
    const [arrow] = cut.arrows;
    const cases = unit.prepared.signatures.matching(arrow.message).map((signature): [number, string] => {
      const event = unit.event(signature);
      const name = out.define(out.fresh('paid'), ['c', ...event.names], () => {
        unit.load(cut.chart);
        // The event was checked against the pattern's tests when it was offered, and may since have made them false.
        const bare = {
          ...arrow,
          message: {
            ...arrow.message,
            where: TRUE,
            binds: arrow.message.binds.map((variable) => ({ ...variable, piece: false })),
          },
        };
        out.when(isArrow(event, bare, cut, 'after'), () => this.emitPassed(cut, 0));
      });
      return [signature.id, `return ${name}(c, ${argumentsAt(signature)});`];
    });
    return out.define(out.fresh('pay'), ['c', 'events', 'at'], () => unit.choose('events[at] | 0', cases));
  }

  /** Whether a copy of the chart could be at one of its cuts while another sends the same thing. */
  private isContested({ chart, opening, leading, cuts }: LoweredChart, signature: Signature): boolean {
    const { omitsScans, signatures, analysis } = this.unit.prepared;
    const own = cuts
      .flatMap(({ arrows }) => arrows)
      .filter(({ mode, message }) => mode === 'executed' && signatures.of(message) === signature);
    const isShared = ({ message }: Cut['arrows'][number]): boolean =>
      analysis.sent
        .near(message)
        .some((other) => other.owner.chart !== chart && mayMatch(message, other.message));
    if (!omitsScans || signature.fromOutside || own.some(isShared)) return true;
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
      (chart.lasting || this.matters(cut));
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
          () => out.line(`return ${this.onward(cut, next)}(c);`),
        );
      // True says that a prohibition has ended, so that the same event does not open another.
      const result = cut.forbids.some(({ flag }) => !flag) ? ' true' : '';
      for (const [index, arrow] of arrows)
        out.when(all(isAwaited(cut, index), isArrow(event, arrow, cut, 'after')), () =>
          this.emitPassed(cut, index, result),
        );
      if (ends && cut.until)
        out.when(unit.code.test(cut.until), () => out.line(`return ${this.onward(cut, cut.next)}(c), true;`));
      if (strays.length === 0) return;
      const isStray = any(...strays.map((arrow) => isArrow(event, arrow, cut, 'after')));
      out.when(all(`K.sendingChart() !== ${chart.index}`, isStray), () =>
        this.continuation(chart, cut).close(),
      );
    });
  }

  private hearing(chart: LoweredChart, event: EventCode, requestsOnly: boolean): [Cut, string][] {
    if (!chart.lasting && !this.isContested(chart, event.signature)) return [];
    return standingCuts(chart).flatMap((cut): [Cut, string][] => {
      const name = this.hears(cut, event, requestsOnly);
      const call = `${name}(${['c', ...event.parameters].join(', ')})`;
      return name ? [[cut, chart.lasting && !requestsOnly ? `if (${call}) ended = true;` : `${call};`]] : [];
    });
  }

  private emitSend(event: EventCode): void {
    const { unit } = this;
    const { out, prepared } = unit;
    const { signature } = event;
    const { layout } = prepared;
    if (signature.verb === WIN || signature.verb === DRAW)
      out.line(`if (${unit.code.read(OVER, String(layout.knownId(GAME)))} !== 0) return;`);
    event.emitPrelude();
    if (!this.slice) {
      const piece =
        signature.verb === MOVE || signature.verb === CAPTURE
          ? [`M[${offset(layout.pieces, event.names[0])}]`]
          : [];
      const args =
        signature.verb === PASS_TURN && event.value
          ? [nameOf(event.value)]
          : [...event.names, ...piece, ...(event.old ? [nameOf(event.old)] : [])];
      out.line(`if (R.trace !== undefined) R.note(${signature.id}, [${args.join(', ')}]);`);
    }
    emitEffect(unit, event, this.effects);
    const charts = this.concerned(signature);
    unit.forCopies(
      charts.filter(({ lasting }) => !lasting).flatMap((chart) => this.hearing(chart, event, false)),
    );
    const listeners = charts.flatMap((chart): Listener[] => {
      const cases = chart.lasting ? this.hearing(chart, event, false) : [];
      const openings = [...chart.opening.arrows.entries()].filter(([, arrow]) =>
        canBe(unit, arrow, signature),
      );
      const named = chart.cuts.flatMap((cut) =>
        [...cut.arrows, ...cut.breakers].map(({ message }) => message),
      );
      const patterns = chart.cuts.some(({ until }) => until)
        ? []
        : named.filter((message) => prepared.signatures.matching(message).includes(signature));
      const emit = (): void => {
        if (cases.length > 0) out.line(`${out.local('ended')} = false;`);
        unit.forCopies(cases);
        if (openings.length > 0)
          out.when(cases.length > 0 ? '!ended' : 'true', () =>
            out.line(`${this.opens(chart, event, openings)}(${event.parameters.join(', ')});`),
          );
      };
      return cases.length + openings.length > 0 ? [{ patterns, emit }] : [];
    });
    event.dispatch(out, listeners, false);
  }

  /** The name of a function that opens the copies that an event starts. */
  private opens(chart: LoweredChart, event: EventCode, openings: [number, Cut['arrows'][number]][]): string {
    const { out, code } = this.unit;
    const { opening, leading } = chart;
    const isNeeded = ({ id }: Variable): boolean => chart.needed.has(id);
    return out.define(out.fresh('open'), event.parameters, () => {
      out.line(`${out.local(nameOf(MOVER))} = K.mover;`);
      for (const [index, { message }] of openings) {
        const where = and(event.formula(message, 'after'), leading.where);
        const binds = [...leading.binds, ...message.binds];
        const start = (): void => {
          if (!opening.done) return this.continuation(chart).emit(opening.next);
          out.line(`${out.local(nameOf(opening.done))} = ${1 << index};`);
          this.continuation(chart).wait(opening);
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
  private replacedFunction(event: EventCode): string | undefined {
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
                  this.continuation(chart).emit(cut.next),
                )
              : undefined;
            if (!isNew) unit.save(chart, replaces.binds);
            if (!isNew) unit.write(chart, AGE, `M[K.sender + ${AGE}] - 1`);
            out.line(
              rest
                ? `K.ahead(() => ${rest}(${[...new Set(names)].join(', ')}));`
                : `${this.onward(cut, cut.next)}(c);`,
            );
            out.line('return true;');
          },
        );
        out.line('return false;');
      });
    return out.once(`${this.key} replaced ${signature.id}`, 'replaced', event.names, () => {
      event.emitPrelude();
      const taken = out.define(out.fresh('taken'), event.parameters, () => {
        unit.forCopies(this.concerned(signature).flatMap((chart) => this.hearing(chart, event, true)));
        out.line('return true;');
      });
      for (const cut of cuts) {
        if (cut === cut.chart.opening)
          out.line(`if (${call(replacing(cut, true), '0')}) return ${call(taken)};`);
        else unit.forCopies([[cut, `if (${call(replacing(cut, false), 'c')}) return ${call(taken)};`]]);
      }
      out.line('return false;');
    });
  }
}
