import {
  KIND,
  NUMBER,
  PIECE_KIND,
  PIECE_OWNER,
  PLAYER,
  TRUTH,
  WORD,
  type ValueType,
} from '../../../charts/model/model.ts';
import {
  and,
  conjuncts,
  exists,
  typeOfTerm,
  type Definition,
  type Formula,
  type Term,
  type Variable,
} from '../../../charts/model/query.ts';
import { freeVariables, includes, type Query } from '../../../charts/model/walk.ts';
import { definitionArguments, definitionFunction } from './definition-code.ts';
import { all, any, negation, offset, type Emitter } from '../tree/emitter.ts';
import type { Geometry } from '../../forms/geometry.ts';
import type { Layout } from '../../forms/layout.ts';
import {
  betweenTest,
  emitRun,
  nameOf,
  pathTest,
  regionTest,
  square,
  type Expressions,
  type Lens,
} from './board-code.ts';
import { emitSets, emitSource } from './loop-code.ts';
import type { Plan, Planner } from '../plan/planner.ts';
import { assign, declared, either, emitEach, hasAny, sizeOf, type Bits } from './bits.ts';
import { noSquares, oneSquare, runTest } from './board-bits.ts';
import { bitsOf } from './set-code.ts';
import { freshVariable, isBound, settles, shapeOf, withPieces } from '../../../charts/model/unfold.ts';

/** What is worked out once for a program, whichever of its code is being written. */
export interface Groundwork {
  layout: Layout;
  planner: Planner;
  geometry?: Geometry;
  /** Whether a definition's last answer for each player is kept. */
  remembers(definition: Definition): boolean;
}

const OPERATORS = { plus: '+', minus: '-', times: '*', 'divided by': '/' } as const;

/**
 * Terms and formulas as JavaScript expressions over `M`, the store's cells, and `N`, its numbers.
 * Whatever needs a loop becomes a function of its own.
 */
export class QueryCode implements Expressions {
  readonly out: Emitter;
  readonly layout: Layout;
  /** Among them are those assigned to, and an event's arguments. */
  readonly loose = new WeakSet<Variable>();
  readonly lens: Expressions['lens'];
  readonly ground: Groundwork;
  private readonly legal: (formula: Formula & { kind: 'legal' }) => void;

  /** `legal` writes the body of a function that answers a question of legality. */
  constructor(
    ground: Groundwork,
    out: Emitter,
    legal: (formula: Formula & { kind: 'legal' }) => void,
    lens?: Lens,
  ) {
    this.lens = lens;
    this.ground = ground;
    this.layout = ground.layout;
    this.out = out;
    this.legal = legal;
  }

  through(lens: Lens): QueryCode {
    return new QueryCode(this.ground, this.out, this.legal, lens);
  }

  get geometry(): Geometry {
    if (!this.ground.geometry) throw new Error('The program has no board.');
    return this.ground.geometry;
  }

  typeOf(term: Term): ValueType {
    const { layout, planner } = this.ground;
    return typeOfTerm(term, (named) => {
      if (named.kind === 'property') return layout.property(named.property).type;
      if (named.kind === 'quantity') return planner.definition(named.definition).type ?? WORD;
      const { value } = named;
      if (typeof value === 'string') return layout.extentOf(layout.idOf(value))?.of.name ?? WORD;
      return typeof value === 'number' ? NUMBER : value === null ? WORD : TRUTH;
    });
  }

  /** Whether a term is always an object of its class, and never nothing. */
  private isSure(term: Term): boolean {
    if (term.kind === 'measure') return term.type === undefined && term.args.every((arg) => this.isSure(arg));
    return term.kind === 'constant' || (term.kind === 'variable' && !this.loose.has(term));
  }

  belongs(term: Term, code: string, type: ValueType): string {
    if (!this.layout.hasClass(type)) return 'true';
    const own = this.typeOf(term);
    if (own === type && this.isSure(term)) return 'true';
    if (own === type && term.kind !== 'variable') return `${code} !== 0`;
    if (term.kind === 'constant') return 'false';
    const { first, capacity } = this.layout.extent(type);
    return `${code} >= ${first} && ${code} < ${first + capacity}`;
  }

  /** A term as an id: of that class or else nothing, if a class is given. */
  typedTerm(term: Term, type: ValueType): string {
    if (term.kind === 'constant' && !this.layout.hasClass(type))
      return String(this.layout.encode(term.value, false));
    if (!this.layout.hasClass(type) || (this.typeOf(term) === type && term.kind !== 'variable'))
      return this.term(term);
    return this.guarded(term, type, (code) => code);
  }

  /** A term as a value for a place of this type: "0" in a property of words is a word. */
  valueFor(term: Term, type: ValueType): string {
    return type === NUMBER ? this.term(term) : this.typedTerm(term, type);
  }

  private guarded(term: Term, type: ValueType, use: (code: string) => string): string {
    const code = this.term(term);
    if (this.belongs(term, code, type) === 'true') return use(code);
    const held = /^\w+$/.test(code) ? code : this.out.local(this.out.fresh('t'));
    const test = this.belongs(term, held, type);
    return test === 'false'
      ? '0'
      : `(${held === code ? '' : `${held} = ${code}, `}${test} ? ${use(held)} : 0)`;
  }

  read(id: string, owner: string): string {
    const { layout, out } = this;
    const address = offset(layout.base(id), owner);
    if (id === PIECE_KIND) return out.assumed(`(M[${address}] >> ${layout.ownerBits})`);
    if (id === PIECE_OWNER) return out.assumed(`(M[${address}] & ${(1 << layout.ownerBits) - 1})`);
    return `${layout.property(id).type === NUMBER ? 'N' : 'M'}[${address}]`;
  }

  term(term: Term): string {
    switch (term.kind) {
      case 'variable':
        return nameOf(term);
      case 'constant': {
        const value = this.layout.encode(term.value, typeof term.value === 'number');
        return value < 0 ? `(${value})` : String(value);
      }
      case 'property':
        return this.guarded(term.owner, this.layout.property(term.property).owner, (owner) =>
          this.read(term.property, owner),
        );
      case 'arithmetic': {
        const [left, right] = [this.term(term.left), this.term(term.right)];
        return term.operator === 'modulo'
          ? `R.modulo(${left}, ${right})`
          : `R.tidy(${left} ${OPERATORS[term.operator]} ${right})`;
      }
      case 'measure':
        return this.measure(term);
      case 'quantity':
        return `${definitionFunction(this, term.definition)}(${definitionArguments(this, term).codes.join(', ')})`;
      case 'whether':
        return `(${this.test(term.where)} ? ${this.layout.trueId} : 0)`;
      case 'pick':
        return `R.pick(${this.list(term.variable, term.where)})`;
      default:
        return this.extracted(term, term.kind, () => this.emitAggregate(term));
    }
  }

  private measure({ measure, args }: Term & { kind: 'measure' }): string {
    const { out, layout } = this;
    const players = layout.model.players.length;
    if (measure === 'occurrences') return 'R.history.occurrences()';
    if (measure === 'random') return `R.random(${this.term(args[0])}, ${this.term(args[1])})`;
    if (measure === 'opponent')
      return this.guarded(args[0], PLAYER, (player) =>
        players === 2 ? `(3 - ${player})` : `(${player} % ${players} + 1)`,
      );
    const squareIn = (index: number): string => square(this, args[index]);
    if (measure === 'row' || measure === 'column')
      return `${out.constant(this.geometry[measure], measure)}[${squareIn(0)}]`;
    if (measure === 'rank') {
      const row = out.constant(this.geometry.row, 'row');
      const name = out.once(measure, measure, ['s', 'player'], () =>
        out.line(
          `return player & 1 || ${row}[s] === 0 ? ${row}[s] : ${this.geometry.board.rows + 1} - ${row}[s];`,
        ),
      );
      return `${name}(${squareIn(0)}, ${this.term(args[1])})`;
    }
    const squares = { distance: 2, advance: 2, shifted: 1, turned: 0 }[measure];
    const codes = args.map((arg, index) => (index < squares ? squareIn(index) : this.term(arg)));
    return `${out.constant(this.geometry, 'board')}.${measure}(${codes.join(', ')})`;
  }

  private emitAggregate(term: Term & { variable: Variable; where: Formula }): void {
    const { out } = this;
    const v = nameOf(term.variable);
    if (term.kind === 'count' && this.hasSets(term.variable))
      return out.line(`return ${sizeOf(out, this.gathered(term.variable, term.where))};`);
    out.line('let result = 0, seen;');
    this.forEach([term.variable], [], term.where, (unique) => {
      if (term.kind === 'first') return out.line(`if (result === 0 || ${v} < result) result = ${v};`);
      const add = term.kind === 'total' ? `result = R.tidy(result + ${this.term(term.of)});` : 'result++;';
      out.line(unique ? add : `if (!(seen ??= new Set()).has(${v})) { seen.add(${v}); ${add} }`);
    });
    out.line('return result;');
  }

  /** An expression for the matches as an array, each once, in the order of their ids. */
  list(variable: Variable, where: Formula): string {
    return this.extracted(exists([variable], where), 'list', () => {
      const { out } = this;
      const add = (): void => out.line(`found = R.including(found, ${nameOf(variable)});`);
      const isSet = this.hasSets(variable);
      out.line('let found = R.none;');
      if (isSet)
        emitEach(
          out,
          out.local(nameOf(variable)),
          this.geometry.board.first,
          this.gathered(variable, where),
          add,
        );
      else this.forEach([variable], [], where, add);
      out.line(`return ${isSet ? 'found' : 'R.ascending(found)'};`);
    });
  }

  /** A call to a function of the query's free variables. Queries that differ only in their variables' names share one. */
  private extracted(query: Query, prefix: string, body: () => void, variant = ''): string {
    const { out } = this;
    const names = freeVariables(query).map(nameOf);
    const key = `${prefix} ${variant} ${this.lens?.name} ${shapeOf(query, (variable) => this.loose.has(variable))}`;
    const name = out.once(key, prefix, names, () => {
      out.keepsSteady(names);
      body();
    });
    return `${name}(${names.join(', ')})`;
  }

  test(formula: Formula): string {
    const { out } = this;
    switch (formula.kind) {
      case 'and':
        return this.allOf(this.ground.planner.ordered(formula.parts));
      case 'or':
        return any(...formula.parts.map((part) => this.test(part)));
      case 'not':
        return negation(this.test(formula.part));
      case 'compare':
        return this.comparison(formula);
      case 'exists':
        return this.extracted(formula, 'some', () => {
          const found = (): void => out.line('return true;');
          this.forEach([], formula.variables, formula.where, found, {
            whole: (bits) => out.when(hasAny(bits), found),
          });
          out.line('return false;');
        });
      case 'defined': {
        const { codes, present } = definitionArguments(this, formula);
        return all(...present, `${definitionFunction(this, formula.definition)}(${codes.join(', ')})`);
      }
      case 'path':
        return pathTest(this, formula);
      case 'between':
        return betweenTest(this, formula);
      case 'region':
        return regionTest(this, formula);
      case 'light':
        return `((${(['row', 'column'] as const).map((measure) => this.term({ kind: 'measure', measure, args: [formula.square] })).join(' + ')}) & 1) === 1`;
      case 'range':
        return `R.isInRange(${[formula.value, formula.low, formula.high].map((term) => this.term(term)).join(', ')})`;
      case 'run':
        return this.extracted(formula, 'run', () => {
          const members = this.ground.planner.sets?.members(formula);
          const length = formula.length.kind === 'constant' ? Number(formula.length.value) : 0;
          if (!members || !Number.isInteger(length) || length < 1 || length > this.geometry.board.size)
            emitRun(this, formula);
          else
            out.line(`return ${runTest(this, square(this, formula.square), length, bitsOf(this, members))};`);
        });
      case 'connected':
      case 'beyond':
        return this.extracted(formula, formula.kind, () => {
          const reached = freshVariable({ name: '', type: formula.member.type });
          out.line(`const goal = ${this.term(formula.to)};`);
          emitSource(this, reached, { kind: 'formula', formula }, () =>
            out.line(`if (${nameOf(reached)} === goal) return true;`),
          );
          out.line('return false;');
        });
      case 'legal':
        return this.extracted(formula, 'legal', () => this.legal(formula));
      case 'sees': {
        const property = this.layout.model.properties.findIndex(({ id }) => id === formula.property);
        return `R.sees(${this.term(formula.player)}, ${this.term(formula.object)}, ${property})`;
      }
      case 'recurs':
        return `R.history.recurs(${this.term(formula.movesAgo)})`;
    }
  }

  /** A piece's kind and owner share a cell, so one comparison tests both. */
  private allOf(parts: Formula[]): string {
    const { layout } = this;
    const merged = new Set<Formula>();
    const tests = parts.map((part) => {
      const place = part.kind === 'compare' && part.left.kind === 'property' ? part.left.owner : undefined;
      if (merged.has(part)) return 'true';
      if (place?.kind !== 'variable' || !this.isSure(place)) return this.test(part);
      const kind = settles(part, place, PIECE_KIND);
      const other = parts.slice(parts.indexOf(part)).find((each) => settles(each, place, PIECE_OWNER));
      const owner = other && settles(other, place, PIECE_OWNER);
      if (
        kind?.kind !== 'constant' ||
        this.typeOf(kind) !== KIND ||
        !other ||
        !owner ||
        this.typeOf(owner) !== PLAYER
      )
        return this.test(part);
      merged.add(other);
      const piece = `(${Number(this.term(kind)) << layout.ownerBits} | ${this.typedTerm(owner, PLAYER)})`;
      return `M[${offset(layout.pieces, nameOf(place))}] === ${piece}`;
    });
    return all(...tests);
  }

  private comparison({ comparison, left, right }: Formula & { kind: 'compare' }): string {
    if (
      comparison === '<=' &&
      left.kind === 'measure' &&
      left.measure === 'random' &&
      right.kind === 'constant'
    )
      return `R.random(${[...left.args, right].map((term) => this.term(term)).join(', ')}) <= ${this.term(right)}`;
    if (comparison !== '=') return `${this.term(left)} ${comparison} ${this.term(right)}`;
    const [leftIsNumber, rightIsNumber] = [left, right].map((term) => this.typeOf(term) === NUMBER);
    // A numeral beside a word is a word, and nothing beside a number is 0; a number is never equal to a name.
    const canBeEither = (term: Term): boolean => term.kind === 'constant' && typeof term.value !== 'string';
    if (leftIsNumber !== rightIsNumber && !canBeEither(left) && !canBeEither(right)) return 'false';
    const isNumeric = canBeEither(right) && !canBeEither(left) ? leftIsNumber : rightIsNumber;
    const [one, other] = [left, right].map((term) => this.valueFor(term, isNumeric ? NUMBER : WORD));
    if (!isNumeric && one === other && /^\w+$/.test(one)) return 'true';
    return [one, other].every((code) => /^[\d.]+$/.test(code))
      ? String(one === other)
      : `${one} === ${other}`;
  }

  /**
   * Loops in which `wanted` takes each value that satisfies the formula, at least once. Where the innermost would go
   * through a set of Squares, `whole` is given the set instead. What is `known` is not tested again.
   */
  forEach(
    wanted: Variable[],
    hidden: Variable[],
    where: Formula,
    body: (unique: boolean) => void,
    { whole, known = [] }: { whole?: (bits: Bits) => void; known?: Formula[] } = {},
  ): void {
    const emit = (plan: Plan): void => {
      if (plan.kind === 'solved') return body(plan.unique);
      if (plan.kind === 'branch') return plan.branches.forEach(emit);
      const { next } = plan;
      if (plan.kind === 'filter') this.out.when(this.allOf(plan.tests), () => emit(next));
      else
        this.out.hoisting(() => {
          if (whole && plan.source.kind === 'set' && next.kind === 'solved')
            emitSets(this, plan.source, whole);
          else emitSource(this, plan.variable, plan.source, () => emit(next));
        });
    };
    emit(this.ground.planner.plan(wanted, hidden, where, { known, walksSight: this.lens !== undefined }));
  }

  /** The Squares that satisfy a formula, on a board that has sets. */
  gathered(variable: Variable, where: Formula, known?: Formula[]): Bits {
    const found = declared(this.out, noSquares(this));
    const whole = (bits: Bits): void => assign(this.out, found, either(found, bits));
    this.forEach([variable], [], where, () => whole(oneSquare(this, nameOf(variable))), { whole, known });
    return found;
  }

  private hasSets({ type }: Variable): boolean {
    return this.ground.planner.sets !== undefined && type === this.layout.board?.class;
  }

  /**
   * A test that also binds those of `binds` that are `needed` afterwards. Of several solutions it takes the one
   * with the lowest ids, so that the result does not depend on the plan.
   */
  binding(binds: Variable[], where: Formula, needed: (variable: Variable) => boolean): string {
    const { tests, rest, unbound } = this.peeled(binds, where);
    const wanted = unbound.filter(needed);
    const hidden = unbound.filter((variable) => !needed(variable));
    if (wanted.length === 0) return all(...tests, this.test(exists(hidden, rest)));
    const { out } = this;
    const names = wanted.map(nameOf);
    const least = this.extracted(
      exists(unbound, rest),
      'least',
      () => {
        out.line('let best;');
        this.forEach(wanted, hidden, rest, () => out.line(`best = R.lesser(best, [${names.join(', ')}]);`));
        out.line('return best;');
      },
      String(unbound.map(needed)),
    );
    const found = out.local(out.fresh('found'));
    const assignments = names.map((name, index) => `${out.local(name)} = ${found}[${index}]`);
    return all(...tests, `(${found} = ${least}) !== undefined`, `(${assignments.join(', ')}, true)`);
  }

  /** Binds the variables that are simply equal to something, and makes the tests that need no others. */
  peeled(binds: Variable[], where: Formula): { tests: string[]; rest: Formula; unbound: Variable[] } {
    let unbound = binds;
    let parts = conjuncts(withPieces(binds, where));
    const tests: string[] = [];
    for (const part of parts) {
      if (part.kind !== 'compare' || part.comparison !== '=') continue;
      const { left, right } = part;
      if (
        left.kind !== 'variable' ||
        !includes(unbound, left) ||
        !isBound(right, unbound) ||
        (left.type === NUMBER) !== (this.typeOf(right) === NUMBER)
      )
        continue;
      const name = this.out.local(nameOf(left));
      tests.push(
        `(${name} = ${this.valueFor(right, left.type === NUMBER ? NUMBER : WORD)}, ${this.belongs(right, name, left.type)})`,
      );
      unbound = unbound.filter((variable) => variable.id !== left.id);
      parts = parts.filter((other) => other !== part);
    }
    const plain = parts.filter(
      (part) => isBound(part, unbound) && (unbound.length === 0 || part.kind === 'compare'),
    );
    tests.push(this.test(and(...plain)));
    return { tests, rest: and(...parts.filter((part) => !plain.includes(part))), unbound };
  }
}
