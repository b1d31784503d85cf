import { PIECE_KIND, PIECE_OWNER } from '../../../charts/model/model.ts';
import { conjuncts, MOVER, type Formula, type Term, type Variable } from '../../../charts/model/query.ts';
import { includes, isTerm, partsOf, type Query } from '../../../charts/model/walk.ts';
import { settles, unfold } from '../../../charts/model/unfold.ts';
import type { Prepared } from '../prepared.ts';

/**
 * Many guards only say that no piece of the opponent's bears on certain of the mover's. Any other piece of the mover's
 * can then break one only by leaving a line of sight open, and never by where it lands.
 *
 * Gives the kinds of the mover's pieces that such a guard looks at, or nothing if it is not of this sort.
 */
export function watchedKinds(
  { analysis, concepts, layout, planner }: Prepared,
  guard: Formula,
): Set<string> | undefined {
  const kinds = new Set<string>();
  const isMover = (term: Term | undefined): boolean => term?.kind === 'variable' && term.id === MOVER.id;
  const readsPieces = (query: Query): boolean =>
    [...analysis.reading(query).reads].some((id) =>
      layout.model.properties.some((each) => each.id === id && each.carried),
    );

  /** Whether a variable stands for one of the watched pieces or, where a match does harm, for one of the opponent's. */
  const isKnown = (variable: Variable, where: Formula, harms: boolean): boolean => {
    const [owner, kind] = [PIECE_OWNER, PIECE_KIND].map((id) =>
      conjuncts(where)
        .map((part) => settles(part, variable, id))
        .find(Boolean),
    );
    if (isMover(owner) && kind?.kind === 'constant') return Boolean(kinds.add(String(kind.value)));
    return harms && owner?.kind === 'measure' && owner.measure === 'opponent' && isMover(owner.args[0]);
  };

  const isSteady = (term: Query, known: Variable[]): boolean => {
    if (!readsPieces(term)) return true;
    if (term.kind === 'property' && term.owner.kind === 'variable') return includes(known, term.owner);
    const isSimple = term.kind === 'arithmetic' || term.kind === 'measure';
    return isSimple && partsOf(term).every((part) => isSteady(part, known));
  };

  /** `harms`: the guard can only suffer from the formula's being true. */
  const fits = (formula: Formula, harms: boolean, known: Variable[]): boolean => {
    if (!readsPieces(formula)) return true;
    switch (formula.kind) {
      case 'and':
      case 'or':
        return formula.parts.every((part) => fits(part, harms, known));
      case 'not':
        return fits(formula.part, !harms, known);
      case 'defined':
        return fits(unfold(planner.definition(formula.definition), formula.args), harms, known);
      case 'exists': {
        const own = formula.variables.filter((variable) => isKnown(variable, formula.where, harms));
        const isStray = formula.variables.some((variable) => variable.piece && !own.includes(variable));
        return !isStray && fits(formula.where, harms, [...known, ...own]);
      }
      default: {
        const relation = concepts.relation(formula);
        const isBlind = !relation?.reads(formula, layout.model).length;
        return (
          (isBlind || (harms && relation.clearWay?.(formula) !== undefined)) &&
          partsOf(formula).every((part) => isTerm(part) && isSteady(part, known))
        );
      }
    }
  };
  return layout.model.players.length > 1 && fits(guard, false, []) ? kinds : undefined;
}
