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
import { pilesOf } from '../../../charts/model/piles.ts';
import {
  and,
  conjuncts,
  exists,
  MOVER,
  typeOfTerm,
  type Definition,
  type Formula,
  type FormulaOf,
  type Term,
  type Variable,
} from '../../../charts/model/query.ts';
import { isBound, settles, shapeOf, withPieces } from '../../../charts/model/unfold.ts';
import { freeVariables, includes, type Query } from '../../../charts/model/walk.ts';
import type { Layout } from '../../forms/layout.ts';
import type { Topology } from '../../forms/topology.ts';
import { cells, history, nameOf, numbers, support } from '../names.ts';
import type { Plan } from '../plan/plan.ts';
import type { Planner } from '../plan/planner.ts';
import type { Expressions, Sets, SquareSet } from '../relation-code.ts';
import { fieldsOf, isLeaf, isSame, UNDEFINED, type Expr, type Name } from '../tree/code.ts';
import type { Emitter } from '../tree/emitter.ts';
import { all, any, binary, joined } from '../tree/fold.ts';
import { js } from '../tree/template.ts';
import type { Concepts } from '../verb-code.ts';
import {
  assign,
  declared,
  either,
  emitEach,
  hasAny,
  noSquares,
  oneSquare,
  sizeOf,
  type Bits,
} from './bits.ts';
import { definitionCall, memoised, valueFor } from './definition-code.ts';
import { emitSets, emitSource } from './loop-code.ts';
import { PlaceCode } from './place-code.ts';
import { bitsOf } from './set-code.ts';

/** What is worked out once for a program, whichever of its code is being written. */
export interface Groundwork {
  layout: Layout;
  concepts: Concepts;
  planner: Planner;
  /** Whether a definition's last answer for each player is kept. */
  isCached(definition: Definition): boolean;
  /** The same for questions of legality. */
  keepsAnswers: boolean;
}

const OPERATORS = { plus: '+', minus: '-', times: '*', 'divided by': '/' } as const;

const newSet = (): Set<number> => new Set();

/** Terms and formulas as expressions over the store. Whatever needs a loop becomes a function of its own. */
export class QueryCode implements Expressions {
  readonly out: Emitter;
  readonly layout: Layout;
  readonly places: PlaceCode;
  readonly sets: Sets | undefined;
  /** Among them are those assigned to, and an event's arguments. */
  readonly loose = new WeakSet<Variable>();
  readonly remembers: boolean;
  private readonly ground: Groundwork;
  private readonly legal: (formula: FormulaOf<'legal'>) => void;

  /** `legal` writes the body of a function that answers a question of legality. */
  constructor(
    ground: Groundwork,
    out: Emitter,
    legal: (formula: FormulaOf<'legal'>) => void,
    remembers = true,
  ) {
    this.remembers = remembers;
    this.ground = ground;
    this.layout = ground.layout;
    this.places = new PlaceCode(ground.layout);
    this.sets = ground.planner.sets;
    this.out = out;
    this.legal = legal;
  }

  unremembering(): QueryCode {
    return new QueryCode(this.ground, this.out, this.legal, false);
  }

  get topology(): Topology {
    const { topology } = this.ground.planner;
    if (!topology) throw new Error('The program has no board.');
    return topology;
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

  belongs(term: Term, value: Expr, type: ValueType): Expr {
    if (!this.layout.hasClass(type)) return true;
    const own = this.typeOf(term);
    if (own === type && this.isSure(term)) return true;
    if (own === type && term.kind !== 'variable') return js`${value} !== 0`;
    if (term.kind === 'constant') return false;
    const { first, capacity } = this.layout.extent(type);
    return js`${value} >= ${first} && ${value} < ${first + capacity}`;
  }

  typedTerm(term: Term, type: ValueType): Expr {
    if (term.kind === 'constant' && !this.layout.hasClass(type)) return this.layout.encode(term.value, false);
    if (!this.layout.hasClass(type) || (this.typeOf(term) === type && term.kind !== 'variable'))
      return this.term(term);
    return this.guarded(term, type, (id) => id);
  }

  square(term: Term): Expr {
    return this.typedTerm(term, this.layout.board?.class ?? '');
  }

  valueFor(term: Term, type: ValueType): Expr {
    return valueFor(this, term, type);
  }

  guarded(term: Term, type: ValueType, use: (id: Expr) => Expr): Expr {
    const value = this.term(term);
    const test = this.belongs(term, value, type);
    if (isLeaf(value) || isLeaf(test)) return js`${test} ? ${use(value)} : 0`;
    const id = this.out.fresh('id');
    return js`${id} = ${value}, ${this.belongs(term, id, type)} ? ${use(id)} : 0`;
  }

  read(id: string, owner: Expr): Expr {
    const { layout, out, places } = this;
    if (id === PIECE_KIND) return out.assumed(places.kindOf(places.holding(owner)));
    if (id === PIECE_OWNER) return out.assumed(places.ownerOf(places.holding(owner)));
    return js`${layout.property(id).type === NUMBER ? numbers : cells}[${owner} + ${layout.base(id)}]`;
  }

  bits(set: SquareSet): Bits {
    return bitsOf(this, set);
  }

  term(term: Term): Expr {
    switch (term.kind) {
      case 'variable':
        return nameOf(term);
      case 'constant':
        return this.layout.encode(term.value, typeof term.value === 'number');
      case 'property':
        return this.guarded(term.owner, this.layout.property(term.property).owner, (owner) =>
          this.read(term.property, owner),
        );
      case 'arithmetic': {
        const [left, right] = [this.term(term.left), this.term(term.right)];
        return term.operator === 'modulo'
          ? js`${support.modulo}(${left}, ${right})`
          : js`${support.tidy}(${binary(OPERATORS[term.operator], left, right)})`;
      }
      case 'measure':
        return this.ground.concepts.measure(term.measure).value(this, term.args);
      case 'quantity':
        return this.defined(term);
      case 'whether':
        return js`${this.test(term.where)} ? ${this.layout.trueId} : 0`;
      case 'pick':
        return js`${support.pick}(${this.list(term.variable, term.where)})`;
      default:
        return this.extracted(term, term.kind, () => this.emitAggregate(term));
    }
  }

  private defined({ definition: id, args }: { definition: string; args: Term[] }): Expr {
    const definition = this.ground.planner.definition(id);
    return definitionCall(this, definition, args, this.ground.isCached(definition));
  }

  private emitAggregate(term: Term & { variable: Variable; where: Formula }): void {
    const { out } = this;
    const v = nameOf(term.variable);
    if (term.kind === 'count' && this.hasSets(term.variable))
      return out.write`return ${sizeOf(out, this.gathered(term.variable, term.where))};`;
    const { result, seen } = out.names();
    out.write`let ${result} = 0;`;
    this.forEach([term.variable], [], term.where, (unique) => {
      if (term.kind === 'first') return out.write`if (${result} === 0 || ${v} < ${result}) ${result} = ${v};`;
      const add =
        term.kind === 'total'
          ? js`${result} = ${support.tidy}(${result} + ${this.term(term.of)})`
          : js`++${result}`;
      if (unique) return out.write`${add};`;
      const set = fieldsOf<Set<number>>(seen);
      out.write`${seen} ||= ${out.constant(newSet, 'newSet')}(); if (!${set.has}(${v})) ${set.add}(${v}), ${add};`;
    });
    out.write`return ${result};`;
  }

  /** The matches as an array, each once, in the order of their ids or, in piles, from the bottom up. */
  list(variable: Variable, where: Formula): Expr {
    return this.extracted(exists([variable], where), 'list', () => {
      const { out } = this;
      const found = out.fresh('found');
      const add = (): void => out.write`${found} = ${support.including}(${found}, ${nameOf(variable)});`;
      const isSet = this.hasSets(variable);
      out.write`let ${found} = ${support.none};`;
      if (isSet) emitEach(this, nameOf(variable), this.gathered(variable, where), add);
      else this.forEach([variable], [], where, add);
      const [pile] = pilesOf(this.layout.model, variable.type);
      const sorted = isSet ? found : js`${support.ascending}(${found})`;
      out.write`return ${pile ? js`${support.fromBottom}(${sorted}, ${this.layout.base(pile.height)})` : sorted};`;
    });
  }

  /** Queries that differ only in their variables' names share one function. */
  extracted(query: Query, prefix: string, body: () => void, detail = ''): Expr {
    const { out } = this;
    const names = freeVariables(query).map(nameOf);
    const key = `${prefix} ${detail} ${this.remembers} ${shapeOf(query, (variable) => this.loose.has(variable))}`;
    const name = out.once(key, prefix, names, () => {
      out.keepsSteady([cells, ...names]);
      body();
    });
    return js`${name}(${names})`;
  }

  test(formula: Formula): Expr {
    const { out } = this;
    switch (formula.kind) {
      case 'and':
        return this.allOf(this.ground.planner.ordered(formula.parts));
      case 'or':
        return any(...formula.parts.map((part) => this.test(part)));
      case 'not':
        return js`!${this.test(formula.part)}`;
      case 'compare':
        return this.comparison(formula);
      case 'exists':
        return this.extracted(formula, 'some', () => {
          const found = (): void => out.write`return true;`;
          this.forEach([], formula.variables, formula.where, found, {
            whole: (bits) => out.when(hasAny(bits), found),
          });
          out.write`return false;`;
        });
      case 'defined':
        return this.defined(formula);
      case 'range':
        return js`${support.isInRange}(${[formula.value, formula.low, formula.high].map((term) => this.term(term))})`;
      case 'legal':
        return this.question(formula);
      default: {
        const relation = this.ground.concepts.relation(formula);
        if (!relation) throw new Error(`No concept has the relation "${formula.kind}".`);
        return relation.test(this, formula);
      }
    }
  }

  private question(formula: FormulaOf<'legal'>): Expr {
    const { out } = this;
    const supposed = (): void => {
      const answer = out.fresh('answer');
      out.write`
        if (${support.isSupposing}) return false;
        ${support.isSupposing} = true;
        const ${answer} = ${this.test({ ...formula, otherwise: false })};
        ${support.isSupposing} = false;
        return ${answer};`;
    };
    const asked = (): Expr =>
      this.extracted(formula, 'legal', formula.otherwise ? supposed : () => this.legal(formula));
    const [player, ...others] = freeVariables(formula);
    if (!this.ground.keepsAnswers || player?.id !== MOVER.id || others.length > 0) return asked();
    const mover = nameOf(MOVER);
    const key = `question ${shapeOf(formula, () => false)}`;
    return this.remembered(
      out.once(key, 'question', [mover], () => out.write`return ${asked()};`),
      mover,
    );
  }

  /** A call of a function that says what is legal for a player. A ban may ask the same of every move, so its answer is kept. */
  remembered(question: Name, player: Name): Expr {
    const isSupposed =
      !this.ground.keepsAnswers || !this.remembers || js`${support.isSupposing} || ${history.isDescribing}`;
    return js`${isSupposed} ? ${question}(${player}) : ${isSupposed !== true && memoised(this, question, 1)}(${player})`;
  }

  /** One comparison tests both the kind and the owner of a piece. */
  private allOf(parts: Formula[]): Expr {
    const { places } = this;
    const merged = new Set<Formula>();
    const tests = parts.map((part) => {
      const place = part.kind === 'compare' && part.left.kind === 'property' ? part.left.owner : undefined;
      if (merged.has(part)) return true;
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
      return js`${places.holding(nameOf(place))} === ${places.piece(this.term(kind), this.typedTerm(owner, PLAYER))}`;
    });
    return all(...tests);
  }

  private comparison({ comparison, left, right }: FormulaOf<'compare'>): Expr {
    if (comparison === '<=' && left.kind === 'measure' && right.kind === 'constant')
      return js`${this.ground.concepts.measure(left.measure).value(this, left.args, this.term(right))} <= ${this.term(right)}`;
    if (comparison !== '=') return binary(comparison, this.term(left), this.term(right));
    const [leftIsNumber, rightIsNumber] = [left, right].map((term) => this.typeOf(term) === NUMBER);
    // A numeral beside a word is a word, and nothing beside a number is 0; a number is never equal to a name.
    const canBeEither = (term: Term): boolean => term.kind === 'constant' && typeof term.value !== 'string';
    if (leftIsNumber !== rightIsNumber && !canBeEither(left) && !canBeEither(right)) return false;
    const isNumeric = canBeEither(right) && !canBeEither(left) ? leftIsNumber : rightIsNumber;
    const [one, other] = [left, right].map((term) => this.valueFor(term, isNumeric ? NUMBER : WORD));
    return (!isNumeric && isLeaf(one) && isSame(one, other)) || js`${one} === ${other}`;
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
    emit(this.ground.planner.plan(wanted, hidden, where, known));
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
  binding(binds: Variable[], where: Formula, needed: (variable: Variable) => boolean): Expr {
    const { tests, rest, unbound } = this.peeled(binds, where);
    const wanted = unbound.filter(needed);
    const hidden = unbound.filter((variable) => !needed(variable));
    if (wanted.length === 0) return all(...tests, this.test(exists(hidden, rest)));
    const { out } = this;
    const names = wanted.map(nameOf);
    const { best, found } = out.names();
    const search = (): void => {
      out.write`let ${best} = ${UNDEFINED};`;
      this.forEach(wanted, hidden, rest, () => out.write`${best} = ${support.lesser}(${best}, [${names}]);`);
      out.write`return ${best};`;
    };
    const least = this.extracted(exists(unbound, rest), 'least', search, String(unbound.map(needed)));
    const assignments = names.map((name, index) => js`${name} = ${found}[${index}]`);
    return all(...tests, js`(${found} = ${least}) !== ${UNDEFINED}`, joined(',', [...assignments, true]));
  }

  /** Binds the variables that are simply equal to something, and makes the tests that need no others. */
  private peeled(binds: Variable[], where: Formula): { tests: Expr[]; rest: Formula; unbound: Variable[] } {
    let unbound = binds;
    let parts = conjuncts(withPieces(binds, where));
    const tests: Expr[] = [];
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
      const name = nameOf(left);
      tests.push(
        js`${name} = ${this.valueFor(right, left.type === NUMBER ? NUMBER : WORD)}, ${this.belongs(right, name, left.type)}`,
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
