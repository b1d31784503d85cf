import type { Chart } from '../../../charts/model/chart.ts';
import { GAME, NUMBER, TURN } from '../../../charts/model/model.ts';
import { append } from '../../../charts/model/names.ts';
import type { FormulaOf, Variable } from '../../../charts/model/query.ts';
import { AGE, CUT, NEXT, standingCuts, type Cut, type LoweredChart } from '../../forms/cuts.ts';
import { termFor, type Signature } from '../../forms/signatures.ts';
import { cells, COPY, fired, nameOf, numbers, scheduler, store } from '../names.ts';
import type { Prepared } from '../prepared.ts';
import { QueryCode } from '../query/query-code.ts';
import type { Expr } from '../tree/code.ts';
import { Emitter } from '../tree/emitter.ts';
import { all } from '../tree/fold.ts';
import { js } from '../tree/template.ts';
import { choose } from './dispatch.ts';
import { EventCode } from './event-code.ts';

/** The id of the cut at which the copy stands. */
export const CUT_OF_COPY = js`${cells}[${COPY} + ${CUT}]`;

/** What to do with a copy that stands at a cut. */
export type CutCase = [Cut, () => void];

/** One piece of generated code in the making. */
export class Unit {
  readonly prepared: Prepared;
  readonly out = new Emitter();
  readonly code: QueryCode;
  private readonly events = new Map<Signature, EventCode>();

  constructor(prepared: Prepared, legal: (unit: Unit, formula: FormulaOf<'legal'>) => void) {
    this.prepared = prepared;
    this.code = new QueryCode(prepared, this.out, (formula) => legal(this, formula));
  }

  /** The player to move, or 0. */
  get turn(): Expr {
    const { layout } = this.prepared;
    return layout.model.players.length > 0 ? this.code.read(TURN, layout.idOf(GAME)) : 0;
  }

  event(signature: Signature): EventCode {
    let found = this.events.get(signature);
    if (!found)
      this.events.set(signature, (found = new EventCode(signature, this.code, this.prepared.concepts)));
    return found;
  }

  hasFired(chart: Chart): Expr {
    return js`${fired}[${this.prepared.indexes.get(chart) ?? 0}]`;
  }

  /** Notes that a chart has offered, done or refused something, if a test holds. Once it has, the test is spared. */
  fire(chart: Chart, test: Expr = true): void {
    const flag = this.hasFired(chart);
    this.out.write`if (${test === true || all(js`${flag} === 0`, test)}) ${flag} = 1;`;
  }

  /** Reads the variables of the copy from its record. */
  load({ slots, assigned }: LoweredChart): void {
    for (const variable of assigned) this.code.loose.add(variable);
    for (const { variable, at } of slots.values())
      this.out
        .write`${nameOf(variable)} = ${variable.type === NUMBER ? js`${numbers}[${COPY} + ${at} >> 1]` : js`${cells}[${COPY} + ${at}]`};`;
  }

  write({ lasting }: LoweredChart, at: number, value: Expr, isNumber = false): void {
    const address = isNumber ? js`${COPY} + ${at} >> 1` : js`${COPY} + ${at}`;
    if (lasting) this.out.write`${isNumber ? store.setNumber : store.set}(${address}, ${value});`;
    else this.out.write`${isNumber ? numbers : cells}[${address}] = ${value};`;
  }

  save(chart: LoweredChart, variables: Iterable<Pick<Variable, 'id'>>): void {
    for (const { id } of variables) {
      const slot = chart.slots.get(id);
      if (slot)
        this.write(chart, slot.at, this.out.local(nameOf(slot.variable)), slot.variable.type === NUMBER);
    }
  }

  /**
   * Deals with each copy that stands at one of the cuts, the sender excepted: along its chart's list if the chart is
   * lasting, or else along the agenda. Copies that open meanwhile are left out.
   */
  forCopies(event: EventCode, cases: CutCase[]): void {
    const { out } = this;
    const { sender, visits, head, tail, agenda } = scheduler;
    const byList = new Map<number, CutCase[]>();
    for (const each of cases) append(byList, each[0].chart.listCell, each);
    for (const [list, some] of byList) {
      const { at, last, next } = out.names();
      const visit = (): void =>
        out.when(js`${COPY} !== ${sender}`, () =>
          choose(
            out,
            CUT_OF_COPY,
            some.map(([{ id }, body]) => [id, body]),
          ),
        );
      if (list === 0) {
        out.write`
          ${visits} += ${tail} - ${head} >> 1;
          for (let ${at} = ${head}, ${last} = ${tail}; ${at} < ${last}; ${at} += 2) {
            const ${COPY} = ${agenda}[${at}];
            if (${cells}[${COPY} + ${AGE}] === ${agenda}[${at} + 1]) ${visit}
          }`;
        continue;
      }
      const [[{ chart }]] = some;
      const { key } = chart;
      const object =
        key && this.prepared.optimisations.omitScans ? this.keyArgument(chart, event) : undefined;
      const [isKey, first, links] =
        object && key
          ? [
              this.code.belongs(object, nameOf(object), key.variable.type),
              js`${key.lists} + 2 * ${nameOf(object)}`,
              key.links,
            ]
          : [true, list, NEXT];
      out.write`
        if (${isKey})
          for (let ${COPY} = ${cells}[${first}], ${last} = ${cells}[${first} + 1], ${next} = 0; ${COPY} !== 0; ${COPY} = ${next}) {
            ++${visits};
            ${next} = ${COPY} === ${last} ? 0 : ${cells}[${COPY} + ${links}];
            ${visit}
          }`;
    }
  }

  /** The argument that must be a copy's key for the event to concern it, if there is one. */
  private keyArgument(chart: LoweredChart, { signature, args }: EventCode): Variable | undefined {
    const cuts = standingCuts(chart);
    if (
      cuts.some(({ until, replaces }) => until ?? replaces) ||
      (signature.verb.startsWith('#') && signature.property === undefined)
    )
      return undefined;
    const patterns = cuts
      .flatMap(({ arrows, breakers, outOfTurn, forbids }) => [
        ...arrows,
        ...breakers,
        ...outOfTurn,
        ...forbids,
      ])
      .map(({ message }) => message)
      .filter((message) => this.prepared.signatures.matching(message).includes(signature));
    // Of a write, only the owner is passed as it is matched.
    const slots = signature.property === undefined ? signature.slots : signature.slots.slice(0, 1);
    return args[
      slots.findIndex(({ role }) =>
        patterns.every((message) => termFor(message, role) === chart.key?.variable),
      )
    ];
  }
}
