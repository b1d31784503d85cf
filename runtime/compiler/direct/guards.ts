import { PIECE_KIND, PIECE_OWNER } from '../../../charts/model/model.ts';
import {
  and,
  conjuncts,
  equal,
  exists,
  MOVER,
  type Formula,
  type Term,
  type Variable,
} from '../../../charts/model/query.ts';
import { includes, isTerm, partsOf, type Query } from '../../../charts/model/walk.ts';
import { freshVariable, settles, substitution, unfold, withPieces } from '../../../charts/model/unfold.ts';
import type { Prepared } from '../prepared.ts';

/**
 * Many guards only say that no piece of the opponent's bears on certain of the mover's. Any other piece of the mover's
 * then matters only by whether it stands in the way.
 */
export interface Watch {
  /** The kinds of the mover's pieces that the guard looks at. */
  kinds: Set<string>;
  /** Tests of a Square, one of which holds wherever it matters whether that is empty. */
  crossings(square: Variable): Formula[];
  /** Whether a piece in the way can only help. */
  isShielded: boolean;
  /** The same of taking one of the opponent's. */
  takingHelps: boolean;
}

/** For some values of the variables, the conditions hold and the Square is one whose emptiness is tested. */
interface Crossing {
  variables: Variable[];
  conditions: Formula[];
  isAt(square: Term): Formula;
}

/** Gives nothing for a guard that is not of this sort. */
export function watchOf(
  { analysis, concepts, layout, planner }: Prepared,
  guard: Formula,
): Watch | undefined {
  const kinds = new Set<string>();
  let [fits, isShielded, takingHelps] = [
    layout.model.players.length > 1 && planner.sets !== undefined,
    true,
    true,
  ];
  const isMover = (term: Term | undefined): boolean => term?.kind === 'variable' && term.id === MOVER.id;
  const readsPieces = (query: Query): boolean =>
    [...analysis.reading(query).reads].some((id) =>
      layout.model.properties.some((each) => each.id === id && each.carried),
    );

  /** Whether a variable stands for one of the watched pieces or for one of the opponent's. */
  const isKnown = (variable: Variable, where: Formula, harms: boolean): boolean => {
    const [owner, kind] = [PIECE_OWNER, PIECE_KIND].map((id) =>
      conjuncts(where)
        .map((part) => settles(part, variable, id))
        .find(Boolean),
    );
    if (isMover(owner) && kind?.kind === 'constant') return Boolean(kinds.add(String(kind.value)));
    const isOpposed = owner?.kind === 'measure' && owner.measure === 'opponent' && isMover(owner.args[0]);
    takingHelps &&= harms || !isOpposed;
    return isOpposed;
  };

  const isSteady = (term: Query, known: Variable[]): boolean => {
    if (!readsPieces(term)) return true;
    if (term.kind === 'property' && term.owner.kind === 'variable') return includes(known, term.owner);
    const isSimple = term.kind === 'arithmetic' || term.kind === 'measure';
    return isSimple && partsOf(term).every((part) => isSteady(part, known));
  };

  const crossingsOfTest = (formula: Formula, harms: boolean, known: Variable[]): Crossing[] => {
    const { left, right } = formula.kind === 'compare' && formula.comparison === '=' ? formula : {};
    const square = left?.kind === 'property' && left.property === PIECE_KIND ? left.owner : undefined;
    if (
      square?.kind === 'variable' &&
      !includes(known, square) &&
      right?.kind === 'constant' &&
      right.value === null
    ) {
      isShielded &&= harms;
      return [{ variables: [], conditions: [], isAt: (other) => equal(other, square) }];
    }
    const relation = concepts.relation(formula);
    const way = relation?.clearWay?.(formula);
    fits &&=
      (way !== undefined || !relation?.reads(formula, layout.model).length) &&
      partsOf(formula).every((part) => isTerm(part) && isSteady(part, known));
    isShielded &&= harms || !way;
    return way ? [{ variables: [], conditions: [way.rest], isAt: (other) => way.crosses(other) }] : [];
  };

  /** `harms`: the guard can only suffer from the formula's being true. */
  const crossingsOf = (formula: Formula, harms: boolean, known: Variable[]): Crossing[] => {
    if (!fits || !readsPieces(formula)) return [];
    switch (formula.kind) {
      case 'and': {
        const each = formula.parts.map((part) => crossingsOf(part, harms, known));
        const steady = formula.parts.filter((_, at) => each[at].length === 0);
        return each.flat().map((one) => ({ ...one, conditions: [...steady, ...one.conditions] }));
      }
      case 'or':
        return formula.parts.flatMap((part) => crossingsOf(part, harms, known));
      case 'not':
        return crossingsOf(formula.part, !harms, known);
      case 'defined':
        return crossingsOf(unfold(planner.definition(formula.definition), formula.args), harms, known);
      case 'exists': {
        const { variables, where } = formula;
        const own = variables.filter((variable) => isKnown(variable, where, harms));
        return crossingsOf(withPieces(variables, where), harms, [...known, ...own]).map((one) => ({
          ...one,
          variables: [...variables, ...one.variables],
        }));
      }
      default:
        return crossingsOfTest(formula, harms, known);
    }
  };

  const found = crossingsOf(guard, false, []);
  const crossings = (square: Variable): Formula[] =>
    found.map((one) => {
      // A Square matters whether or not a piece is on it.
      const bare = one.variables.map((variable) => freshVariable({ ...variable, piece: false }));
      const rewriter = substitution(one.variables.map((variable, at) => [variable, bare[at]]));
      return exists(bare, rewriter.formula(and(...one.conditions, one.isAt(square))));
    });
  return fits ? { kinds, crossings, isShielded, takingHelps } : undefined;
}
