import type { Chart } from '../../../charts/model/chart.ts';
import type { Analysis } from '../../../charts/analysis/footprint.ts';
import { GAME, NUMBER, TURN } from '../../../charts/model/model.ts';
import { append } from '../../../charts/model/names.ts';
import type { Formula, Message, Variable } from '../../../charts/model/query.ts';
import { AGE, CUT, NEXT, standingCuts, type Cut, type LoweredChart } from '../../forms/cuts.ts';
import { Emitter } from '../tree/emitter.ts';
import { EventCode } from './event-code.ts';
import { nameOf } from '../query/board-code.ts';
import type { Lowered } from '../lower/lower.ts';
import type { Optimisations } from '../../forms/optimisations.ts';
import { QueryCode, type Groundwork } from '../query/query-code.ts';
import { termFor, type Signature, type Signatures } from '../../forms/signatures.ts';

/** An event that may come from outside. */
export interface Offer {
  chart: Chart;
  message: Message;
  signature: Signature;
  /** Whether its events can be listed; "any number" cannot. */
  listed: boolean;
}

/** A program after every pass but the writing of code. */
export interface Prepared extends Groundwork {
  analysis: Analysis;
  lowered: Lowered;
  signatures: Signatures;
  offers: Offer[];
  /** Each chart's place in the program. */
  indexes: Map<Chart, number>;
  /** By signature. */
  prohibitions: Map<Signature, { message: Message; site: number }[]>;
  /** The charts that name a message of the signature anywhere. */
  concerned: Map<Signature, LoweredChart[]>;
  /** By signature: 1 for a player's move, 2 for a player's action, 0 for any other event. */
  isMove: Uint8Array;
  optimisations: Optimisations;
}

/**
 * One piece of generated source in the making. In it `M` and `N` are the store's cells and numbers, `S` the
 * store, `C` the copies, `K` the scheduler, `F` the list of moves and `R` the support functions.
 */
export class Unit {
  readonly prepared: Prepared;
  readonly out = new Emitter();
  readonly code: QueryCode;
  private readonly events = new Map<Signature, EventCode>();

  constructor(prepared: Prepared, legal: (unit: Unit, formula: Formula & { kind: 'legal' }) => void) {
    this.prepared = prepared;
    this.code = new QueryCode(prepared, this.out, (formula) => legal(this, formula));
  }

  /** An expression for the player to move, or 0. */
  get turn(): string {
    const { layout } = this.prepared;
    return layout.model.players.length > 0 ? this.code.read(TURN, String(layout.idOf(GAME))) : '0';
  }

  /** Each expression as a name, so that it is worked out once, and now. */
  named(values: string[]): string[] {
    return values.map((value) => {
      const name = /^\d+$/.test(value) ? value : this.out.fresh('sent');
      if (name !== value) this.out.line(`const ${name} = ${value};`);
      return name;
    });
  }

  event(signature: Signature): EventCode {
    let found = this.events.get(signature);
    if (!found) this.events.set(signature, (found = new EventCode(signature, this.code)));
    return found;
  }

  /** Notes that a chart has offered, done or refused something, if a test holds. Once it has, the test is spared. */
  fire(chart: Chart, test = 'true'): void {
    const flag = `fired[${this.prepared.indexes.get(chart)}]`;
    if (test !== 'false')
      this.out.line(`${test === 'true' ? '' : `if (${flag} === 0 && ${test}) `}${flag} = 1;`);
  }

  /** Reads the variables of the copy `c` from its record. */
  load({ slots, assigned }: LoweredChart): void {
    for (const variable of assigned) this.code.loose.add(variable);
    for (const { variable, at } of slots.values()) {
      this.out.line(
        `${this.out.local(nameOf(variable))} = ${variable.type === NUMBER ? `N[(c + ${at}) >> 1]` : `M[c + ${at}]`};`,
      );
    }
  }

  write({ lasting }: LoweredChart, at: number, value: string, isNumber = false): void {
    const address = isNumber ? `(c + ${at}) >> 1` : at === 0 ? 'c' : `c + ${at}`;
    this.out.line(
      lasting
        ? `S.${isNumber ? 'setNumber' : 'set'}(${address}, ${value});`
        : `${isNumber ? 'N' : 'M'}[${address}] = ${value};`,
    );
  }

  save(chart: LoweredChart, variables: Iterable<Pick<Variable, 'id'>>): void {
    for (const { id } of variables) {
      const slot = chart.slots.get(id);
      if (slot)
        this.write(chart, slot.at, this.out.local(nameOf(slot.variable)), slot.variable.type === NUMBER);
    }
  }

  /**
   * Runs a statement on each copy `c` that stands at one of the cuts, the sender excepted: along its chart's
   * list if the chart is lasting, or else along the agenda. Copies that open meanwhile are left out.
   */
  forCopies(event: EventCode, cases: [Cut, string][]): void {
    const { out } = this;
    const choose = (some: [Cut, string][]): void =>
      out.when('c !== K.sender', () =>
        this.choose(
          `M[c + ${CUT}]`,
          some.map(([{ id }, statement]) => [id, `${statement} break;`]),
        ),
      );
    const byList = new Map<number, [Cut, string][]>();
    for (const each of cases) append(byList, each[0].chart.listCell, each);
    for (const [list, some] of byList) {
      if (list === 0) {
        out.line('K.visits += (K.tail - K.head) >> 1;');
        out.block('for (let at = K.head, end = K.tail; at < end; at += 2)', () => {
          out.line('const c = K.agenda[at];');
          out.block(`if (M[c + ${AGE}] === K.agenda[at + 1])`, () => choose(some));
        });
      } else {
        const { key } = some[0][0].chart;
        const object =
          key && this.prepared.optimisations.omitScans
            ? this.keyArgument(some[0][0].chart, event)
            : undefined;
        const [first, links] =
          object && key ? [`${key.lists} + 2 * ${nameOf(object)}`, key.links] : [String(list), NEXT];
        const loop = `for (let c = M[${first}], last = M[${first} + 1], next; c !== 0; c = next)`;
        out.when(object && key ? this.code.belongs(object, nameOf(object), key.variable.type) : 'true', () =>
          out.block(loop, () => {
            out.line('K.visits++;');
            out.line(`next = c === last ? 0 : M[c + ${links}];`);
            choose(some);
          }),
        );
      }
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

  /**
   * A function that runs one statement for each number, or else gives false. Many are spread over several functions:
   * the JavaScript engine does not optimise a very long one, and so the cases that never come up would slow the rest.
   */
  dispatcher(
    prefix: string,
    parameters: string[],
    subject: string,
    cases: [number, string][],
    name = this.out.fresh(prefix),
  ): string {
    const { out } = this;
    const groups = new Map<number, [number, string][]>();
    for (const each of cases)
      append(groups, cases.length > 2 * WIDEST_SWITCH ? Math.floor(each[0] / WIDEST_SWITCH) : 0, each);
    return out.define(name, parameters, () => {
      if (groups.size <= 1) this.choose(subject, cases);
      else {
        const table = out.array(
          [...groups].map(([at, some]) => [at, this.dispatcher(prefix, parameters, subject, some)]),
        );
        out.line(`const group = ${table}[(${subject}) / ${WIDEST_SWITCH} | 0];`);
        out.line(`if (group !== undefined) return group(${parameters.join(', ')});`);
      }
      out.line('return false;');
    });
  }

  /** A `switch` that runs one statement for each number. Thousands are halved, since each case costs a comparison. */
  choose(subject: string, cases: [number, string][]): void {
    const { out } = this;
    const sorted = cases.toSorted(([one], [other]) => one - other);
    if (cases.length > WIDEST_SWITCH) {
      const half = sorted.length >> 1;
      out.when(
        `(${subject}) < ${sorted[half][0]}`,
        () => this.choose(subject, sorted.slice(0, half)),
        () => this.choose(subject, sorted.slice(half)),
      );
    } else if (cases.length > 0)
      out.block(`switch (${subject})`, () =>
        sorted.forEach(([key, statement]) => out.line(`case ${key}: ${statement}`)),
      );
  }
}

const WIDEST_SWITCH = 32;
