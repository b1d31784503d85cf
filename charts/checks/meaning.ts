import { type Analysis } from '../analysis/footprint.ts';
import { CHANCE } from '../model/meanings.ts';
import { NUMBER, TRUTH, WORD, type ValueType } from '../model/model.ts';
import {
  constant,
  exists,
  isTrue,
  MOVER,
  type Definition,
  type DefinitionCase,
  type Formula,
  type Term,
  type Variable,
} from '../model/query.ts';
import {
  freeVariables,
  introduced,
  isTerm,
  mapFormula,
  mapTerm,
  partsOf,
  type Query,
} from '../model/walk.ts';
import {
  affirmed,
  allOf,
  anyOf,
  below,
  deferred,
  denied,
  different,
  same,
  type Application,
  type Claim,
  type Operand,
} from './claims.ts';
import type { Operands } from './operands.ts';
import { heldIn, versionOf, type State } from './states.ts';

/** Where a query is evaluated: what its variables stand for, and the state of the store. */
export interface Viewpoint {
  variable: (variable: Variable) => Operand;
  state: State;
}

/** The fields that two queries may differ in and still mean the same. */
const INCIDENTAL = new Set(['span', 'name', 'id']);

function binding(view: Viewpoint, variables: Variable[], operands: Operand[]): Viewpoint {
  return {
    state: view.state,
    variable: (variable) =>
      operands[variables.findIndex(({ id }) => id === variable.id)] ?? view.variable(variable),
  };
}

/** Turns the rules' terms into operands, and their formulas into claims. */
export class Meaning {
  readonly operands: Operands;
  private readonly analysis: Analysis;
  private readonly definitions: Map<string, Definition>;
  private readonly readings = new Map<Query, Set<string>>();
  private readonly personal = new Map<string, boolean>();
  private readonly readByLegality: string[];

  constructor(analysis: Analysis, operands: Operands) {
    const { definitions } = analysis.specification;
    this.analysis = analysis;
    this.operands = operands;
    this.definitions = new Map(definitions.map((definition) => [definition.id, definition]));
    this.readByLegality = analysis.footprints
      .filter(({ chart }) => chart.kind === 'offer' || chart.kind === 'prohibition')
      .flatMap(({ reads }) => [...reads]);
  }

  /** The properties that a query depends on, through definitions and questions of legality. */
  reads(query: Query): Set<string> {
    let found = this.readings.get(query);
    if (!found) {
      const { reads, asks } = this.analysis.reading(query);
      this.readings.set(
        query,
        (found = asks.length > 0 ? new Set([...reads, ...this.readByLegality]) : reads),
      );
    }
    return found;
  }

  operand(term: Term, view: Viewpoint): Operand {
    const { operands } = this;
    switch (term.kind) {
      case 'variable':
        return view.variable(term);
      case 'constant':
        return operands.constant(term.value);
      case 'property':
        return heldIn(view.state, term.property, this.operand(term.owner, view), operands);
      case 'arithmetic': {
        const [left, right] = [this.operand(term.left, view), this.operand(term.right, view)];
        const sign = term.operator === 'plus' ? 1 : term.operator === 'minus' ? -1 : 0;
        return sign !== 0 && typeof right.value === 'number'
          ? operands.plus(left, sign * right.value)
          : operands.applied({ name: term.operator, args: [left, right] }, NUMBER);
      }
      case 'measure':
        return term.measure === 'opponent'
          ? operands.opponent(this.operand(term.args[0], view))
          : this.opaque(term, view, term.type ?? NUMBER);
      case 'quantity': {
        const definition = this.definitions.get(term.definition);
        const [first] = definition?.cases ?? [];
        return first?.value && isTrue(first.where) && first.value.kind !== 'arithmetic'
          ? this.operand(first.value, this.inside(first, term.args, view))
          : this.opaque(term, view, definition?.type ?? WORD);
      }
      case 'whether':
        return this.opaque(term, view, TRUTH, (self) => {
          const holds = this.claim(term.where, view);
          const is = (value: boolean): Claim =>
            allOf(same(self, operands.constant(value)), affirmed(holds, value));
          return anyOf(is(true), is(false));
        });
      case 'first':
      case 'pick':
        return this.opaque(term, view, term.variable.type, (self) =>
          anyOf(
            same(self, operands.constant(null)),
            ...(operands.everyOne(term.variable.type) ?? [self]).map((each) =>
              allOf(same(self, each), this.claim(term.where, binding(view, [term.variable], [each]))),
            ),
          ),
        );
      default:
        return this.opaque(
          term,
          view,
          NUMBER,
          (self) => term.kind === 'total' || below(operands.constant(0), self, false),
        );
    }
  }

  claim(formula: Formula, view: Viewpoint): Claim {
    const value = (term: Term): Operand => this.operand(term, view);
    switch (formula.kind) {
      case 'and':
      case 'or':
        return (formula.kind === 'and' ? allOf : anyOf)(
          ...formula.parts.map((part) => this.claim(part, view)),
        );
      case 'not':
        return denied(this.claim(formula.part, view));
      case 'compare': {
        const { comparison } = formula;
        const [left, right] = [value(formula.left), value(formula.right)];
        if (comparison === '=') return same(left, right);
        return comparison[0] === '<'
          ? below(left, right, comparison === '<')
          : below(right, left, comparison === '>');
      }
      case 'range':
        return allOf(
          below(value(formula.low), value(formula.value), false),
          below(value(formula.value), value(formula.high), false),
        );
      default:
        return {
          kind: 'deferred',
          holds: true,
          expand: (holds) =>
            allOf(
              { kind: 'fact', ...this.application(formula, view), holds },
              deferred(() => this.entailed(formula, holds, view)),
            ),
        };
    }
  }

  /** What follows if a formula that is not taken apart holds, or if it fails. */
  private entailed(formula: Formula, holds: boolean, view: Viewpoint): Claim {
    const apart = (one: Term, other: Term): Claim =>
      different(this.operand(one, view), this.operand(other, view));
    if (formula.kind === 'defined') {
      const cases = this.definitions.get(formula.definition)?.cases ?? [];
      return affirmed(
        anyOf(...cases.map((each) => this.claim(each.where, this.inside(each, formula.args, view)))),
        holds,
      );
    }
    const candidates = formula.kind === 'exists' && this.operands.everyOne(formula.variables[0].type);
    if (candidates) {
      const [first, ...rest] = formula.variables;
      const where = exists(rest, formula.where);
      return affirmed(
        anyOf(...candidates.map((each) => this.claim(where, binding(view, [first], [each])))),
        holds,
      );
    }
    if (!holds) return true;
    const pairs = this.analysis.meanings.relation(formula)?.apart?.(formula);
    if (pairs) return allOf(...pairs.map(([one, other]) => apart(one, other)));
    if (formula.kind !== 'exists') return true;
    const witnesses = formula.variables.map(({ type }) => this.operands.fresh(type));
    return this.claim(formula.where, binding(view, formula.variables, witnesses));
  }

  private inside({ parameters }: DefinitionCase, args: Term[], view: Viewpoint): Viewpoint {
    return binding(
      view,
      parameters,
      args.map((arg) => this.operand(arg, view)),
    );
  }

  private opaque(term: Term, view: Viewpoint, type: ValueType, axiom?: (self: Operand) => Claim): Operand {
    return this.operands.applied(this.application(term, view), type, axiom);
  }

  /** A use of a definition without its "the player", if none of its sentences depends on who that is. */
  private impersonal(query: Query): Query {
    if ((query.kind !== 'defined' && query.kind !== 'quantity') || this.dependsOnPlayer(query.definition))
      return query;
    return { ...query, args: query.args.with(0, constant(null)) };
  }

  private dependsOnPlayer(id: string): boolean {
    const mentions = (query: Query): boolean =>
      query.kind === 'variable' ? query.id === MOVER.id : partsOf(this.impersonal(query)).some(mentions);
    if (!this.personal.has(id)) {
      // Until it is known, a definition that comes back to itself is taken to.
      this.personal.set(id, true);
      const cases = this.definitions.get(id)?.cases ?? [];
      this.personal.set(
        id,
        cases.some(({ where, value }) => mentions(where) || (!!value && mentions(value))),
      );
    }
    return this.personal.get(id) ?? true;
  }

  /** A query's shape and the state that it reads, applied to its free parts. */
  private application(query: Query, view: Viewpoint): Application {
    const reads = this.reads(query);
    if (reads.has(CHANCE)) return { name: 'chance', args: [this.operands.fresh(WORD)] };
    const args: Operand[] = [];
    const shape = (written: Query, outer: number[]): Query => {
      const whole = this.impersonal(written);
      const bound = [...outer, ...introduced(whole).map(({ id }) => id)];
      const term = (part: Term): Term => {
        if (!freeVariables(part).some(({ id }) => bound.includes(id)))
          return constant(args.push(this.operand(part, view)));
        return part.kind === 'variable'
          ? constant(`#${bound.lastIndexOf(part.id)}`)
          : (shape(part, bound) as Term);
      };
      const by = { term, formula: (part: Formula) => shape(part, bound) as Formula };
      return isTerm(whole) ? mapTerm(whole, by) : mapFormula(whole, by);
    };
    const text = JSON.stringify(shape(query, []), (field, value: unknown) =>
      INCIDENTAL.has(field) ? undefined : value,
    );
    return { name: `${text}@${versionOf(view.state, reads)}`, args };
  }
}
