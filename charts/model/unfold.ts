import { PIECE_KIND, PIECE_OWNER, type Value } from './model.ts';
import {
  and,
  conjuncts,
  constant,
  equal,
  isTrue,
  MOVER,
  not,
  or,
  property,
  type Definition,
  type Formula,
  type Term,
  type Variable,
} from './query.ts';
import { freeVariables, includes, mapFormula, mapTerm, type Query, type Rewriter } from './walk.ts';

/** Ids above any that a sentence uses, so that formulas from different sentences can be joined. */
export const FIRST_FRESH_ID = 1_000_000;
let nextId = FIRST_FRESH_ID;

export function freshVariable(like: Omit<Variable, 'id' | 'kind'>): Variable {
  return { ...like, kind: 'variable', id: nextId++ };
}

/** Replaces free variables, and gives the inner ones new ids so that none is captured. */
export function substitution(given: Iterable<[Variable, Term]>): Rewriter {
  const terms = new Map([...given].map(([variable, term]) => [variable.id, term]));
  const renamed = (variable: Variable): Variable => {
    const fresh = freshVariable(variable);
    terms.set(variable.id, fresh);
    return fresh;
  };
  const rewriter: Rewriter = {
    term(term) {
      if (term.kind === 'variable') return terms.get(term.id) ?? term;
      return mapTerm('variable' in term ? { ...term, variable: renamed(term.variable) } : term, rewriter);
    },
    formula(formula) {
      if (formula.kind === 'exists')
        return mapFormula({ ...formula, variables: formula.variables.map(renamed) }, rewriter);
      if (formula.kind === 'legal' && formula.move) {
        return mapFormula(
          { ...formula, move: { ...formula.move, binds: formula.move.binds.map(renamed) } },
          rewriter,
        );
      }
      return mapFormula(
        'member' in formula ? { ...formula, member: renamed(formula.member) } : formula,
        rewriter,
      );
    },
  };
  return rewriter;
}

/** A text that is the same for two queries just if they differ in no more than the names of their variables. */
export function shapeOf(query: Query, isMarked: (variable: Variable) => boolean): string {
  const numbers = new Map([[MOVER.id, 0]]);
  return JSON.stringify(query, (key, value: Query | undefined) => {
    if (key === 'span') return undefined;
    if (value?.kind !== 'variable') return value;
    if (!numbers.has(value.id)) numbers.set(value.id, numbers.size);
    return `${numbers.get(value.id)} ${value.type} ${value.piece === true} ${isMarked(value)}`;
  });
}

/** Each case of a definition, said of these arguments. */
export function unfoldCases(definition: Definition, args: Term[]): Formula[] {
  const present = args
    .slice(1)
    .filter(({ kind }) => kind === 'property' || kind === 'first' || kind === 'quantity');
  return definition.cases.map(({ parameters, where }) => {
    const said = substitution(parameters.map((parameter, index) => [parameter, args[index]])).formula(where);
    const isObject = (arg: Term): boolean => !parameters[args.indexOf(arg, 1)].type.startsWith('#');
    return and(...present.filter(isObject).map((arg) => not(equal(arg, constant(null)))), said);
  });
}

export function unfold(definition: Definition, args: Term[]): Formula {
  return or(...unfoldCases(definition, args));
}

/** The value of a quantity that has one case, with no test, said of arguments that are variables. */
export function onlyValue({ cases }: Definition, args: Term[]): Term | undefined {
  if (cases.length !== 1 || args.some(({ kind }) => kind !== 'variable')) return undefined;
  const [{ parameters, where, value }] = cases;
  if (!isTrue(where) || !value) return undefined;
  return substitution(parameters.map((parameter, index) => [parameter, args[index]])).term(value);
}

export type Definitions = (id: string) => Definition;

/** Past so many parts, a query is opened no further. */
const MOST_OPENED = 48;

export function isBound(query: Query, unbound: Variable[]): boolean {
  return !freeVariables(query).some((variable) => includes(unbound, variable));
}

/** Brings into the open what hides a way to bind a variable: "exists", and a definition of one case. New variables come last. */
export function opened(
  given: Variable[],
  formulas: Formula[],
  definition: Definitions,
): { unbound: Variable[]; parts: Formula[] } {
  const unbound = [...given];
  const parts: Formula[] = [];
  const pending = formulas.toReversed();
  for (let part = pending.pop(); part; part = pending.pop()) {
    let inside: Formula | undefined;
    if (part.kind === 'and') inside = part;
    else if (isBound(part, unbound) || parts.length + pending.length > MOST_OPENED) inside = undefined;
    else if (part.kind === 'exists') {
      const fresh = part.variables.map(freshVariable);
      inside = withPieces(
        fresh,
        substitution(part.variables.map((variable, index) => [variable, fresh[index]])).formula(part.where),
      );
      unbound.push(...fresh);
    } else if (part.kind === 'defined' && definition(part.definition).cases.length === 1)
      inside = unfold(definition(part.definition), part.args);
    if (inside) pending.push(...conjuncts(inside).toReversed());
    else parts.push(part);
  }
  return { unbound, parts };
}

/** What a formula says one property of one variable equals, if that is all it says. */
export function settles(formula: Formula, variable: Variable, id: string): Term | undefined {
  if (formula.kind !== 'compare' || formula.comparison !== '=') return undefined;
  const { left, right } = formula;
  const isIt =
    left.kind === 'property' &&
    left.property === id &&
    left.owner.kind === 'variable' &&
    left.owner.id === variable.id;
  return isIt ? right : undefined;
}

/** The values that a formula lets a variable have, if all that it does is list them. */
export function alternativesOf(formula: Formula, variable: Variable): Value[] | undefined {
  const parts = formula.kind === 'or' ? formula.parts : [];
  const values = parts.flatMap((part) =>
    part.kind === 'compare' &&
    part.comparison === '=' &&
    part.left === variable &&
    part.right.kind === 'constant'
      ? [part.right.value]
      : [],
  );
  return parts.length > 0 && values.length === parts.length ? values : undefined;
}

/** Whether two tests of one variable's property say the same (true), cannot both hold (false), or neither. */
export function agreement(one: Formula, other: Formula): boolean | undefined {
  if (one.kind !== 'compare' || other.kind !== 'compare' || one === other) return undefined;
  const { left } = one;
  if (left.kind !== 'property' || left.owner.kind !== 'variable') return undefined;
  const second = settles(other, left.owner, left.property);
  const first = second && settles(one, left.owner, left.property);
  if (first?.kind !== 'constant' || second?.kind !== 'constant') return undefined;
  return first.value === second.value
    ? true
    : typeof first.value === 'string' && typeof second.value === 'string'
      ? false
      : undefined;
}

/** Whether a formula says of some property what one of the facts rules out. */
export function contradicts(facts: Formula[], formula: Formula): boolean {
  return conjuncts(formula.kind === 'exists' ? formula.where : formula).some((part) =>
    facts.some((fact) => agreement(fact, part) === false),
  );
}

/** Whether a formula can hold only of a Square with a piece on it. */
export function needsPiece(formula: Formula, variable: Variable): boolean {
  if (formula.kind === 'or')
    return formula.parts.length > 0 && formula.parts.every((part) => needsPiece(part, variable));
  if (formula.kind === 'and') return formula.parts.some((part) => needsPiece(part, variable));
  const value =
    settles(formula.kind === 'not' ? formula.part : formula, variable, PIECE_KIND) ??
    (formula.kind === 'not' ? undefined : settles(formula, variable, PIECE_OWNER));
  if (value?.kind === 'constant') return (value.value === null) === (formula.kind === 'not');
  return (
    formula.kind !== 'not' && (value?.kind === 'measure' || (value?.kind === 'variable' && value.id === 0))
  );
}

/** A piece variable ranges only over Squares that hold one. */
export function withPieces(variables: Variable[], where: Formula): Formula {
  const bare = variables.filter((variable) => variable.piece && !needsPiece(where, variable));
  return and(...bare.map((variable) => not(equal(property(variable, PIECE_KIND), constant(null)))), where);
}
