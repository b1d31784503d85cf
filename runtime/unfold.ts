import { PIECE_KIND, PIECE_OWNER } from '../charts/model.ts';
import {
  and,
  constant,
  equal,
  not,
  or,
  property,
  type Definition,
  type Formula,
  type Term,
  type Variable,
} from '../charts/query.ts';
import { mapFormula, mapTerm, type Rewriter } from '../charts/walk.ts';

/** Ids above any that a sentence uses, so that formulas from different sentences can be joined. */
let nextId = 1_000_000;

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
