import type { Span } from '../../charts/model/diagnostic.ts';
import { NUMBER, type Value } from '../../charts/model/model.ts';
import { exists, type Variable } from '../../charts/model/query.ts';
import { elementsOf, includes } from '../../charts/model/walk.ts';
import { AGE, isHot } from '../forms/cuts.ts';
import { isRefusal } from '../game/admission.ts';
import type { Choice, GameEvent, Played, Refusal, TraceEntry } from '../game/events.ts';
import { siteOf } from '../game/refusals.ts';
import type { Watcher } from '../game/strategies.ts';
import { Perspective } from './perspective.ts';
import type { Run, Table } from '../game/table.ts';
import type { View } from './view.ts';

/** A chart in progress. */
export interface LiveCopy {
  rule: string;
  /** The element just below its cut, as an index into `elementsOf(chart)`; their number if it is past the last. */
  element: number;
  span: Span;
  hot: boolean;
  /** The lifelines and values that it still needs, by label. */
  bindings: Record<string, Value>;
}

/** A message that a rule asks for, and the rule and the words that hold it back. */
export interface Blocked extends Choice {
  by: string;
  span: Span;
}

/** The moment after a message. */
export interface Step {
  /** The message, and what it brought about by itself, such as a capture or a host method's writes. */
  happened: TraceEntry[];
  copies: LiveCopy[];
  /** The copies that closed in this step, each at the test that stopped it, or else past its last element. */
  ended: LiveCopy[];
  enabled: Choice[];
  blocked: Blocked[];
  /** How many of the superstep's `choices` came before this moment. */
  choicesMade: number;
  view: View;
  state: Record<string, Record<string, Value>>;
}

export interface Superstep {
  events: GameEvent[];
  /** The `may` rule that admitted the event. */
  offer: string | null;
  steps: Step[];
  /** If it is refused, the steps are those that led to the refusal. */
  refusal: Refusal | null;
  /** Wherever several messages were enabled, the index of the one that was sent. */
  choices: number[];
  /** How many steps there were in all, and the first at which each rule sent a message. */
  length: number;
  firsts: Record<string, number>;
  /** Whether there were more steps, or more copies in one, than are kept. */
  truncated: boolean;
}

const MOST_STEPS = 500;
const MOST_COPIES = 200;

/** The copies that are alive, oldest first: the lasting ones and, within a superstep, the rest. */
export function liveCopies({ machine, objects }: Table, most = Infinity): LiveCopy[] {
  const { scheduler, copies, store, prepared } = machine;
  const lasting = prepared.lowered.charts
    .filter((chart) => chart.lasting)
    .flatMap((chart) => copies.listed(chart));
  const all = [...new Set([...lasting, ...scheduler.scheduled()])].sort(
    (one, other) => store.cells[one + AGE] - store.cells[other + AGE],
  );
  return all.slice(0, most).map((copy) => {
    const cut = scheduler.cutOf(copy);
    const { chart, slots } = cut.chart;
    const bound = [...slots.values()].filter(
      ({ variable }) => variable.name !== '' && includes(cut.scope, variable),
    );
    const bindings = bound.map(({ variable: { name, type }, at }) => {
      const stored = type === NUMBER ? store.numbers[(copy + at) / 2] : store.cells[copy + at];
      return [name, objects.decode(stored, type)];
    });
    const elements = elementsOf(chart);
    const element = cut.element ? elements.indexOf(cut.element) : elements.length;
    return {
      rule: chart.name,
      element,
      span: cut.span,
      hot: isHot(cut),
      bindings: Object.fromEntries(bindings),
    };
  });
}

/** The steps, from the one at `from`, of the transaction that `run` shows to a watcher. */
export function superstepOf(
  table: Table,
  played: readonly Played[],
  from: number,
  run: (watcher: Watcher) => Run | Refusal,
): Superstep {
  const watcher = new Inspector(table, played, from);
  const found = run(watcher);
  const { steps, offer, choices, length, firsts, truncated } = watcher;
  const events = isRefusal(found)
    ? steps.flatMap(({ happened }) => happened.filter(({ rule }) => rule === null))
    : found.played.events;
  const refusal = isRefusal(found) ? found : null;
  return { events, steps, refusal, offer, choices, length, firsts: Object.fromEntries(firsts), truncated };
}

/** Watches one transaction, and keeps a picture of each step. */
class Inspector implements Watcher {
  steps: Step[] = [];
  choices: number[] = [];
  length = 0;
  readonly firsts = new Map<string, number>();
  truncated = false;
  offer: string | null = null;
  private noted = 0;
  private ended: LiveCopy[] = [];
  private readonly table: Table;
  private readonly played: readonly Played[];
  /** The first step that is kept. */
  private readonly from: number;

  constructor(table: Table, played: readonly Played[], from: number) {
    this.table = table;
    this.played = played;
    this.from = from;
  }

  begin(choices: number[]): void {
    Object.assign(this, { steps: [], choices, length: 0, truncated: false, noted: 0, ended: [] });
    this.firsts.clear();
  }

  private get isKept(): boolean {
    return this.length > this.from && this.length <= this.from + MOST_STEPS;
  }

  closed(index: number, failed: number, values: number[]): void {
    const { machine, objects } = this.table;
    if (this.length < this.from || this.length > this.from + MOST_STEPS || this.ended.length === MOST_COPIES)
      return;
    const lowered = machine.prepared.lowered.charts.find((each) => each.index === index);
    if (!lowered) return;
    const elements = elementsOf(lowered.chart);
    const element = failed > 0 ? failed - 1 : elements.length;
    const bound = lowered.shown.flatMap(({ name, type }, at) =>
      values[at] === 0 ? [] : [[name, objects.decode(values[at], type)]],
    );
    const span = elements[element]?.span ?? lowered.chart.span;
    this.ended.push({
      rule: lowered.chart.name,
      element,
      span,
      hot: false,
      bindings: Object.fromEntries(bound),
    });
  }

  pause(): void {
    const { table } = this;
    const notes = table.machine.support.trace ?? [];
    const [ended, first] = [this.ended.splice(0), this.noted];
    if (notes.length === first && this.length > 0) {
      if (this.isKept) this.steps.at(-1)?.ended.push(...ended);
      return;
    }
    const rule = table.machine.prepared.analysis.specification.charts[notes[first]?.chart]?.name;
    if (rule !== undefined && !this.firsts.has(rule)) this.firsts.set(rule, this.length);
    this.noted = notes.length;
    this.length++;
    if (!this.isKept) return void (this.truncated = true);
    const happened = table.entriesOf(notes.slice(first));
    const copies = liveCopies(table, MOST_COPIES);
    this.truncated ||= copies.length === MOST_COPIES;
    const trace = [...this.steps.flatMap((step) => step.happened), ...happened];
    const sofar = trace.length > 0 ? [{ events: [trace[0]], text: '', isMove: true, trace }] : [];
    const view = new Perspective(table, 0).view([], this.played, sofar[0]);
    this.steps.push({
      happened,
      copies,
      ended,
      enabled: [],
      blocked: [],
      choicesMade: this.choices.length,
      view,
      state: table.state(),
    });
  }

  listed(enabled: () => Choice[], blocked: () => (Choice & { site: number })[]): void {
    this.pause();
    const step = this.steps.at(-1);
    if (!step || !this.isKept) return;
    step.enabled = enabled();
    step.blocked = blocked().flatMap(({ site, ...choice }) => {
      const found = siteOf(this.table.machine, site);
      return found ? [{ ...choice, by: found.chart.name, span: found.span }] : [];
    });
  }
}

/** The Squares where a definition holds: in its first slot, and in its others. */
export function squaresWhere(
  { machine, objects }: Table,
  id: string,
  caseIndex?: number,
): { subjects: string[]; others: string[] } {
  const { cases = [] } =
    machine.prepared.analysis.specification.definitions.find((each) => each.id === id) ?? {};
  const [subjects, others] = [new Set<string>(), new Set<string>()];
  for (const { parameters, where } of caseIndex === undefined
    ? cases
    : cases.slice(caseIndex, caseIndex + 1)) {
    const slots: Variable[] = parameters.slice(1);
    for (const [index, slot] of slots.entries()) {
      if (slot.type !== machine.layout.board?.class) continue;
      const holds = exists(
        slots.filter((other) => other !== slot),
        where,
      );
      const found = machine.compileQuery<number[]>([], ({ code }) => code.list(slot, holds))(machine.turn);
      for (const square of found) (index === 0 ? subjects : others).add(objects.name(square));
    }
  }
  return { subjects: [...subjects], others: [...others] };
}
