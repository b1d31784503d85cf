import type { Chart, Element, MessageElement } from '../../../charts/model/chart.ts';
import type { Span } from '../../../charts/model/diagnostic.ts';
import { answersTo, isStep } from '../../../charts/model/messages.ts';
import { NUMBER, TRUTH } from '../../../charts/model/model.ts';
import {
  and,
  constant,
  equal,
  MOVER,
  not,
  PASS_TURN,
  TRUE,
  type Formula,
  type Message,
  type Variable,
} from '../../../charts/model/query.ts';
import {
  arrowsOf,
  elementsOf,
  flatten,
  freeVariables,
  includes,
  messageTerms,
} from '../../../charts/model/walk.ts';
import {
  ACTIVE,
  AFTER_TRIGGERED,
  FIRST_SLOT,
  IN_THE_END,
  LAST,
  PARKED,
  phaseOf,
  standingCuts,
  type Cut,
  type Loop,
  type Lowered,
  type LoweredChart,
  type Operation,
  type Rest,
} from '../../forms/cuts.ts';
import type { Layout } from '../../forms/layout.ts';
import { layOutRecord } from './records.ts';
import { freshVariable } from '../../../charts/model/unfold.ts';
import { Requiring } from './requiring.ts';

export function lower(charts: Chart[], layout: Layout): Lowered {
  const lowered: Lowered = { charts: [], cuts: [], sites: [], recordSize: FIRST_SLOT + 2 };
  for (const [index, chart] of charts.entries()) {
    if (chart.kind === 'universal' || chart.kind === 'exception')
      lowered.charts.push(new ChartLowering(lowered, layout, chart, index).result);
  }
  return lowered;
}

export function addSite({ sites }: Lowered, chart: Chart, span: Span): number {
  return sites.push({ chart, span });
}

function arrowsIn(block: Element[]): MessageElement[] {
  return flatten(block).flatMap(arrowsOf);
}

/** Where in a chart the lowering is. */
interface Place {
  scope: Variable[];
  outer?: Rest;
  loop?: Loop;
  breakers: Cut['breakers'];
  /** The outermost loop, whose elements are all still ahead. */
  loopElement?: Element;
  /** Messages in the branches that were not taken to get here, and in the branches and loops that have ended. */
  elsewhere: MessageElement[];
  inPrechart: boolean;
}

class ChartLowering {
  readonly result: LoweredChart;
  private readonly lowered: Lowered;
  private readonly chart: Chart;
  private readonly elements: Element[];
  private readonly scoped: Cut['forbids'] = [];
  /** The lifelines that monitored messages have bound so far, which are all different objects. */
  private readonly lifelines: Variable[] = [];
  private readonly helpers: Variable[] = [];
  private readonly isGame: boolean;

  constructor(lowered: Lowered, layout: Layout, chart: Chart, index: number) {
    this.lowered = lowered;
    this.chart = chart;
    this.elements = elementsOf(chart);
    this.isGame = layout.model.players.length > 0;
    const first = chart.prechart.findIndex(({ kind }) => kind !== 'condition');
    const tests = chart.prechart
      .slice(0, Math.max(first, 0))
      .filter((element) => element.kind === 'condition');
    const leading = {
      binds: tests.flatMap(({ binds }) => binds),
      where: and(...tests.map(({ where }) => where)),
      every: tests.flatMap(({ every }) => every ?? []),
    };
    const partial = {
      index,
      chart,
      leading,
      cuts: [],
      lasting: false,
      listCell: 0,
      slots: new Map(),
      needed: new Set<number>(),
      shown: [],
      assigned: [],
      lists: [],
      pieceLists: [],
    };
    // The opening is the first cut that is made, just below.
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion
    this.result = partial as unknown as LoweredChart;
    const place: Place = { scope: [MOVER, ...leading.binds], breakers: [], elsewhere: [], inPrechart: true };
    const operations = this.block([...chart.prechart.slice(Math.max(first, 0)), ...chart.main], place);
    if (this.scoped.length > 0)
      this.wait(operations, chart.span, { ...place, inPrechart: false }, { phase: LAST });
    const { result } = this;
    result.opening = result.cuts[0];
    for (const cut of result.cuts.slice(1)) cut.forbids.push(...this.scoped);
    result.lasting = standingCuts(result).some(
      ({ phase, arrows, forbids, breakers, replaces, seconds }) =>
        phase === PARKED ||
        forbids.length + breakers.length > 0 ||
        replaces !== undefined ||
        seconds !== undefined ||
        arrows.some(({ mode, eventually }) => mode === 'monitored' || eventually),
    );

    lowered.recordSize = Math.max(lowered.recordSize, layOutRecord(result, this.helpers, layout));
  }

  private helper(type: string): Variable {
    this.helpers.push(freshVariable({ name: '', type }));
    return this.helpers[this.helpers.length - 1];
  }

  private site(span: Span): number {
    return addSite(this.lowered, this.chart, span);
  }

  private block(elements: Element[], place: Place): Operation[] {
    const operations: Operation[] = [];
    const scope = [...place.scope];
    const elsewhere = [...place.elsewhere];
    for (const element of elements) {
      if (element.kind !== 'forbid' || element.until || this.chart.watch) continue;
      // It holds from the start of its block, or else from where its variables are bound.
      if (this.isKnown(element.message, scope) && !this.chart.main.includes(element))
        this.forbidFromHere(element, operations);
    }
    for (let index = 0; index < elements.length; index++) {
      const element = elements[index];
      const here: Place = {
        ...place,
        scope,
        elsewhere: [...elsewhere],
        inPrechart: this.chart.prechart.includes(element),
      };
      if (element === this.chart.main[0] && !this.chart.watch) {
        for (const each of this.chart.main)
          if (each.kind === 'forbid' && !each.until && this.isKnown(each.message, scope))
            this.forbidFromHere(each, operations);
      }
      if (element.kind === 'condition' && element.temperature === 'cold') {
        const inner = this.inside(operations, { ...here, scope: [...scope, ...element.binds] });
        operations.push({
          kind: 'test',
          binds: element.binds,
          where: element.where,
          body: this.block(elements.slice(index + 1), inner),
          otherwise: [],
          element: this.elements.indexOf(element),
        });
        break;
      }
      if (element.kind === 'if') {
        let end = index + 1;
        for (let next = elements[end]; next?.kind === 'if' && next.together; next = elements[++end]);
        const group = elements.slice(index, end).filter((each) => each.kind === 'if');
        this.branches(group, operations, here);
        elsewhere.push(...arrowsIn(group));
        index = end - 1;
      } else if (element.aside) {
        const body: Operation[] = [];
        this.element(element, body, { ...this.forked(here, element), scope: [...scope] });
        operations.push({ kind: 'fork', body });
      } else {
        this.element(element, operations, here);
        if ('body' in element) elsewhere.push(...arrowsIn([element]));
      }
    }
    place.scope = scope;
    return operations;
  }

  private isKnown(message: Message, scope: Variable[]): boolean {
    return [...messageTerms(message), message.where]
      .flatMap(freeVariables)
      .every((variable) => includes([...scope, ...message.binds], variable));
  }

  private forbidFromHere({ message, span }: Element & { kind: 'forbid' }, operations: Operation[]): void {
    if (this.scoped.some((each) => each.message === message)) return;
    const flag = this.helper(TRUTH);
    this.scoped.push({ message, flag, site: this.site(span) });
    operations.push({ kind: 'assign', variable: flag, value: constant(true) });
  }

  /** The place of a block inside the operation that will be added next. */
  private inside(operations: Operation[], place: Place, more: Partial<Place> = {}): Place {
    return {
      ...place,
      scope: [...place.scope],
      loop: undefined,
      outer: this.after(operations, place),
      ...more,
    };
  }

  private after(operations: Operation[], { loop, outer }: Place): Rest {
    return { operations, from: operations.length + 1, loop, outer };
  }

  /** Guards that stand side by side are all evaluated before any branch runs. */
  private branches(group: (Element & { kind: 'if' })[], operations: Operation[], place: Place): void {
    const decided = group.map((element) => (group.length > 1 ? this.decide(element, operations) : element));
    for (const [index, element] of decided.entries()) {
      const written = group[index];
      const elsewhere = [...place.elsewhere, ...arrowsIn(group.filter((each) => each !== written))];
      const first = this.inside(operations, place, {
        scope: [...place.scope, ...written.binds],
        elsewhere: [...elsewhere, ...arrowsIn(written.otherwise)],
      });
      const second = this.inside(operations, place, {
        elsewhere: [...elsewhere, ...arrowsIn(written.body)],
      });
      const [body, otherwise] = [this.block(element.body, first), this.block(element.otherwise, second)];
      operations.push({
        kind: 'test',
        binds: element.binds,
        where: element.where,
        body,
        otherwise,
        element: this.elements.indexOf(written),
      });
      place.scope.push(
        ...first.scope.filter(
          (variable) => includes(second.scope, variable) && !includes(place.scope, variable),
        ),
      );
    }
  }

  /** Evaluates a chain of guards into flags, and gives the same chain testing the flags. */
  private decide(element: Element & { kind: 'if' }, operations: Operation[]): Element & { kind: 'if' } {
    const flag = this.helper(TRUTH);
    const [chained] = element.otherwise;
    const otherwise: Operation[] = [];
    const rest =
      element.otherwise.length === 1 && chained.kind === 'if'
        ? [this.decide(chained, otherwise)]
        : element.otherwise;
    const set = (value: boolean): Operation => ({ kind: 'assign', variable: flag, value: constant(value) });
    this.helpers.push(...element.binds);
    operations.push({
      kind: 'test',
      binds: element.binds,
      where: element.where,
      body: [set(true)],
      otherwise: [set(false), ...otherwise],
    });
    return { ...element, binds: [], where: equal(flag, constant(true)), otherwise: rest };
  }

  private element(element: Element, operations: Operation[], place: Place): void {
    const { span } = element;
    const wait = (more: Partial<Cut>): Cut => this.wait(operations, span, place, more, element);
    switch (element.kind) {
      case 'message':
      case 'unordered': {
        const arrows = arrowsOf(element).flatMap((arrow) =>
          arrow.mode === 'owed'
            ? answersTo(arrow).map((message) => ({ ...arrow, message }))
            : this.distinctly(arrow, place.scope),
        );
        const isAll = element.kind === 'unordered' && element.needs === 'all' && arrows.length > 1;
        const done = isAll ? this.helper(TRUTH) : undefined;
        if (done && this.result.cuts.length > 0)
          operations.push({ kind: 'assign', variable: done, value: constant(null) });
        const cut = wait({ arrows, done, phase: phaseOf(arrows) });
        if (this.chart.watch && !place.inPrechart) cut.isAwaited = true;
        else if (cut.phase === ACTIVE || cut.phase === PARKED) cut.outOfTurn = this.others(element, place);
        const isSure = (variable: Variable): boolean =>
          isAll || arrows.every(({ message }) => includes(message.binds, variable));
        place.scope.push(...arrows.flatMap(({ message }) => message.binds).filter(isSure));
        return;
      }
      case 'condition':
        return this.requiring(element).condition(element, operations, place);
      case 'assign':
        operations.push({ kind: 'assign', variable: element.variable, value: element.value });
        this.result.assigned.push(element.variable);
        return void place.scope.push(element.variable);
      case 'delay':
        return void wait({ seconds: element.seconds });
      case 'barrier':
        return void wait({
          phase: { settled: AFTER_TRIGGERED, end: IN_THE_END, passed: LAST }[element.until],
        });
      case 'forbid': {
        const { until, message } = element;
        const requiring = this.requiring(element);
        if (!until)
          return this.chart.watch
            ? requiring.never(message, operations, place)
            : this.forbidFromHere(element, operations);
        const ban: Partial<Cut> = this.chart.watch
          ? { breakers: [...place.breakers, { message, next: requiring.failure() }] }
          : { forbids: [{ message, site: this.site(span) }] };
        if (until.kind === 'time') return void wait({ ...ban, seconds: until.seconds });
        if (until.kind === 'state') return void wait({ ...ban, until: until.where });
        wait({
          ...ban,
          arrows: [{ kind: 'message', message: until.message, mode: 'monitored', temperature: 'cold' }],
        });
        return void place.scope.push(...until.message.binds);
      }
      case 'deadline': {
        const { arrow, seconds } = element;
        const cut = wait({ arrows: [arrow], seconds, phase: arrow.mode === 'executed' ? ACTIVE : PARKED });
        const onward = (block: Element[], binds: Variable[]): Rest => ({
          operations: this.block(block, {
            ...place,
            scope: [...place.scope, ...binds],
            loop: undefined,
            outer: cut.next,
          }),
          from: 0,
          outer: cut.next,
        });
        const late = onward(element.late, []);
        if (arrow.temperature === 'hot')
          late.operations.unshift({ kind: 'require', where: not(TRUE), site: cut.site });
        Object.assign(cut, { late, next: onward(element.body, arrow.message.binds) });
        if (arrow.temperature === 'hot' && this.chart.watch) {
          const requiring = this.requiring(element);
          requiring.allowLastMoment(cut, requiring.failure(), place);
        }
        if (arrow.temperature === 'hot') place.scope.push(...arrow.message.binds);
        return;
      }
      case 'instead': {
        const [only] = element.body;
        // In "instead of X, if C, Y" nothing is replaced unless C holds.
        const guard =
          element.body.length === 1 && only.kind === 'if' && only.otherwise.length === 0 ? only : undefined;
        const replaces = guard
          ? {
              ...element.message,
              binds: [...element.message.binds, ...guard.binds],
              where: and(element.message.where, guard.where),
            }
          : element.message;
        const replacing = (own: Operation[], at: Place): void => {
          const cut = this.wait(own, span, at, { replaces, phase: LAST }, element);
          const scope = [...at.scope, ...replaces.binds];
          const body = this.block(guard?.body ?? element.body, {
            ...at,
            scope,
            loop: undefined,
            outer: cut.next,
          });
          Object.assign(cut, { late: cut.next, next: { operations: body, from: 0, outer: cut.next } });
        };
        if (element === this.chart.main.at(-1)) return replacing(operations, place);
        // The rest of the sentence does not wait for the request.
        const body: Operation[] = [];
        replacing(body, this.forked(place, element));
        return void operations.push({ kind: 'fork', body });
      }
      case 'every': {
        const { variable, where } = element;
        const inner = { ...this.forked(place, element), scope: [...place.scope, variable] };
        return void operations.push({
          kind: 'fork',
          each: { variable, where },
          body: this.block(element.body, inner),
        });
      }
      case 'if':
        return undefined;
      default:
        return this.loop(element, operations, place);
    }
  }

  private requiring(element: Element): Requiring<Place> {
    return new Requiring(this.chart, this.isGame, {
      wait: (operations, place, more) => this.wait(operations, element.span, place, more, element),
      inside: (operations, place, loop) =>
        this.inside(operations, place, loop && { loop, loopElement: place.loopElement ?? element }),
      site: () => this.site(element.span),
    });
  }

  /** The place of a copy that runs one element's body, and then closes. */
  private forked(place: Place, element: Element): Place {
    const own = arrowsIn([element]);
    return {
      ...place,
      loop: undefined,
      outer: undefined,
      breakers: place.breakers.map(({ message }) => ({ message, next: { operations: [], from: 0 } })),
      elsewhere: this.elements.flatMap(arrowsOf).filter((arrow) => !own.includes(arrow)),
    };
  }

  private loop(
    element: Element & { kind: 'while' | 'repeat' | 'each' | 'every' },
    operations: Operation[],
    place: Place,
  ): void {
    const loop: Loop = { kind: 'loop', where: TRUE, body: [], site: this.site(element.span) };
    const scope = [...place.scope];
    let body = element.body;
    if (element.kind === 'repeat') {
      const left = this.helper(NUMBER);
      operations.push({ kind: 'assign', variable: left, value: element.times });
      loop.where = { kind: 'compare', comparison: '>=', left, right: constant(1) };
      body = [
        {
          kind: 'assign',
          variable: left,
          value: { kind: 'arithmetic', operator: 'minus', left, right: constant(1) },
          span: element.span,
        },
        ...body,
      ];
    } else loop.where = element.where;
    if ('variable' in element) {
      loop.each = { variable: element.variable, list: this.helper(TRUTH) };
      this.result.lists.push(loop.each.list);
      if (element.variable.piece) this.result.pieceLists.push(loop.each.list);
      scope.push(element.variable);
    }
    const next = this.after(operations, place);
    const breakers = [
      ...place.breakers,
      ...(element.kind === 'while' ? element.breakers.map((message) => ({ message, next })) : []),
    ];
    loop.body = this.block(body, {
      ...place,
      scope,
      loop,
      outer: next,
      breakers,
      loopElement: place.loopElement ?? element,
    });
    operations.push(loop);
  }

  /** Two lifelines that monitored messages bind are never the same object. */
  private distinctly(arrow: MessageElement, scope: Variable[]): MessageElement {
    const { message } = arrow;
    if (arrow.mode !== 'monitored') return arrow;
    const different: Formula[] = [];
    const isLifeline = (variable: Variable): boolean =>
      !variable.piece && !variable.type.startsWith('#') && includes(message.binds, variable);
    const own = messageTerms(message)
      .filter((term) => term.kind === 'variable')
      .filter(isLifeline);
    // What a property changes to is a value, not a lifeline.
    for (const [index, variable] of (message.property
      ? own.filter((each) => each === message.sender)
      : own
    ).entries()) {
      const earlier = [...this.lifelines.filter((each) => includes(scope, each)), ...own.slice(0, index)];
      different.push(
        ...earlier
          .filter(({ id, type }) => type === variable.type && id !== variable.id)
          .map((other) => not(equal(variable, other))),
      );
      this.lifelines.push(variable);
    }
    return different.length === 0
      ? arrow
      : { ...arrow, message: { ...message, where: and(message.where, ...different) } };
  }

  /** The messages of the same part of the chart, on a path through this one. */
  private others(element: Element, place: Place): MessageElement[] {
    const part = place.inPrechart ? this.chart.prechart : this.chart.main;
    const own = arrowsOf(element);
    return arrowsIn(part)
      .filter((arrow) => !own.includes(arrow) && !place.elsewhere.includes(arrow))
      .filter(
        ({ message, mode }) =>
          mode === 'monitored' || (mode === 'executed' && message.verb !== PASS_TURN && !isStep(message)),
      )
      .filter(({ message }) => this.isKnown(message, place.scope));
  }

  private wait(
    operations: Operation[],
    span: Span,
    place: Place,
    more: Partial<Cut>,
    element?: Element,
  ): Cut {
    const from = element ? this.elements.indexOf(place.loopElement ?? element) : this.elements.length;
    const cut: Cut = {
      id: this.lowered.cuts.length + 1,
      chart: this.result,
      phase: PARKED,
      element,
      span,
      site: this.site(span),
      arrows: [],
      next: this.after(operations, place),
      breakers: place.breakers,
      forbids: [],
      outOfTurn: [],
      scope: [...place.scope],
      ahead: this.elements.slice(from),
      ...more,
    };
    this.lowered.cuts.push(cut);
    this.result.cuts.push(cut);
    operations.push({ kind: 'wait', cut });
    return cut;
  }
}
