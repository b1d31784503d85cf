import { reversed, STEPS, vectorsOf, type Board } from '../../../charts/model/board.ts';
import { PIECE_KIND, PIECE_OWNER, PLAYER } from '../../../charts/model/model.ts';
import {
  and,
  exists,
  type Formula,
  type Path,
  type Term,
  type Variable,
} from '../../../charts/model/query.ts';
import {
  freeVariables,
  mapFormula,
  mapTerm,
  partsOf,
  type Query,
  type Rewriter,
} from '../../../charts/model/walk.ts';
import type { Layout } from '../../forms/layout.ts';
import {
  freshVariable,
  isBound,
  onlyValue,
  opened,
  settles,
  unfold,
  withPieces,
  type Definitions,
} from '../../../charts/model/unfold.ts';
import { EVERY_SQUARE, type SquareSet } from './square-set.ts';

/** Definitions that use each other can unfold to any size. */
const MOST_PARTS = 200;

type Of<Kind> = Formula & { kind: Kind };

/** The kinds of query, and the measures, that read nothing of the state. */
const GEOMETRY: ReadonlySet<string> = new Set([
  'and',
  'or',
  'not',
  'compare',
  'region',
  'light',
  'range',
  'variable',
  'constant',
  'arithmetic',
  'row',
  'column',
  'rank',
  'distance',
  'opponent',
]);

function isMadeOf(query: Query, ...others: string[]): boolean {
  const kind = query.kind === 'measure' ? query.measure : query.kind;
  return (
    (GEOMETRY.has(kind) || others.includes(kind)) && partsOf(query).every((part) => isMadeOf(part, ...others))
  );
}

function mentions(query: Query, ...variables: Variable[]): boolean {
  return !isBound(query, variables);
}

/** Whether it is quick to work out, has no effect, and leaves these variables out. */
function isGiven(query: Query | undefined, ...variables: Variable[]): boolean {
  return query === undefined || (isMadeOf(query, 'property', 'path') && !mentions(query, ...variables));
}

function isIt(term: Term, { id }: Variable): boolean {
  return term.kind === 'variable' && term.id === id;
}

function between(variable: Variable, { square, from, to }: Of<'between'>): SquareSet | undefined {
  const [one, other, ...rest] = [square, from, to].filter((term) => !isIt(term, variable));
  if (!other || rest.length > 0 || !isGiven(one, variable) || !isGiven(other, variable)) return undefined;
  if (!isIt(square, variable)) return { kind: 'ray', square, from: other, to: square };
  const ray = (start: Term, end: Term): SquareSet => ({ kind: 'ray', square: start, from: start, to: end });
  return { kind: 'and', parts: [ray(from, to), ray(to, from)] };
}

/**
 * Finds the set that a formula gives a variable, when all its other variables are bound. A `wide` set may take work on
 * the whole board, which pays only where many Squares would otherwise be tested.
 */
export class SetFinder {
  private readonly layout: Layout;
  private readonly board: Board;
  private readonly definition: Definitions;
  private partsLeft = 0;

  constructor(layout: Layout, board: Board, definition: Definitions) {
    this.layout = layout;
    this.board = board;
    this.definition = definition;
  }

  exactly(variable: Variable, formula: Formula, isWide: boolean): SquareSet | undefined {
    this.partsLeft = MOST_PARTS;
    return variable.type === this.board.class ? this.find(variable, formula, isWide) : undefined;
  }

  /** A set that holds every Square of which the formula is true, and perhaps others. */
  around(variable: Variable, formula: Formula, isWide: boolean, isOpened = false): SquareSet {
    const exact = this.exactly(variable, formula, isWide);
    if (exact) return exact;
    if (formula.kind === 'or')
      return {
        kind: 'or',
        parts: formula.parts.map((part) => this.around(variable, part, isWide, isOpened)),
      };
    if (formula.kind === 'path' && formula.path.kind === 'sight')
      return this.along(variable, formula, 'line') ?? EVERY_SQUARE;
    if (isOpened) return EVERY_SQUARE;
    const { unbound, parts } = opened([variable], [formula], this.definition);
    const own = parts.filter((part) => !mentions(part, ...unbound.slice(1)));
    return { kind: 'and', parts: own.map((part) => this.around(variable, part, isWide, true)) };
  }

  /** The set of a path between the variable and a bound Square. */
  along(
    variable: Variable,
    { from, to, path, facing }: Of<'path'>,
    kind: Path['kind'] = path.kind,
  ): SquareSet | undefined {
    const isEnd = isIt(to, variable);
    const square = isEnd ? from : to;
    if (!(isEnd || isIt(from, variable)) || !isGiven(square, variable) || !isGiven(facing, variable))
      return undefined;
    const vectors = vectorsOf(path, this.board);
    return {
      kind: kind === 'leap' ? 'steps' : kind,
      square,
      vectors: isEnd ? vectors : reversed(vectors),
      facing,
    };
  }

  /** The Squares that a flood, a line or a run may pass through. */
  members({ member, where }: { member: Variable; where: Formula }): SquareSet | undefined {
    return this.exactly(member, withPieces([member], where), false);
  }

  private find(variable: Variable, formula: Formula, isWide: boolean): SquareSet | undefined {
    if (--this.partsLeft < 0) return undefined;
    if (!mentions(formula, variable)) return isGiven(formula) ? { kind: 'when', test: formula } : undefined;
    const [player, ...others] = freeVariables(formula).filter((free) => !isIt(free, variable));
    if (others.length === 0 && (player?.type ?? PLAYER) === PLAYER && isMadeOf(formula))
      return { kind: 'fixed', variable, where: formula, player };
    switch (formula.kind) {
      case 'and':
      case 'or':
        return this.joined(formula.kind, variable, formula.parts, isWide);
      case 'not': {
        const part = this.find(variable, formula.part, isWide);
        return part && { kind: 'not', part };
      }
      case 'compare':
        return this.compared(variable, formula) ?? (isWide ? this.counted(variable, formula) : undefined);
      case 'path':
        return formula.path.kind === 'sight' ? undefined : this.along(variable, formula);
      case 'between':
        return between(variable, formula);
      case 'defined':
        return formula.args.every((arg) => isGiven(arg))
          ? this.find(variable, unfold(this.definition(formula.definition), formula.args), isWide)
          : undefined;
      case 'exists':
        return this.linked(variable, formula, isWide);
      default:
        return undefined;
    }
  }

  private joined(
    kind: 'and' | 'or',
    variable: Variable,
    formulas: Formula[],
    isWide: boolean,
  ): SquareSet | undefined {
    const parts: SquareSet[] = [];
    for (const formula of formulas) {
      const part = this.find(variable, formula, isWide);
      if (!part) return undefined;
      parts.push(part);
    }
    return { kind, parts };
  }

  private compared(variable: Variable, formula: Of<'compare'>): SquareSet | undefined {
    const { model } = this.layout;
    const [kind, owner] = [PIECE_KIND, PIECE_OWNER].map((id) => settles(formula, variable, id));
    if (kind?.kind === 'constant' && kind.value === null) return { kind: 'not', part: { kind: 'occupied' } };
    if (kind?.kind === 'constant' && model.pieces.some(({ name }) => name === kind.value))
      return { kind: 'kind', term: kind };
    if (owner && isGiven(owner, variable) && this.isOf(owner, PLAYER)) return { kind: 'owner', term: owner };
    const { left, right, comparison } = formula;
    const square = isIt(left, variable) ? right : isIt(right, variable) ? left : undefined;
    return square && comparison === '=' && isGiven(square, variable) && this.isOf(square, variable.type)
      ? { kind: 'one', square }
      : undefined;
  }

  /** "The number of such Squares that lie so from it", beside a whole number. */
  private counted(variable: Variable, { left, comparison, right }: Of<'compare'>): SquareSet | undefined {
    const count = left.kind === 'quantity' ? onlyValue(this.definition(left.definition), left.args) : left;
    const limit = right.kind === 'constant' ? right.value : undefined;
    if (count?.kind !== 'count' || typeof limit !== 'number' || !Number.isInteger(limit)) return undefined;
    const some = { kind: 'exists' as const, variables: [count.variable], where: count.where };
    const [reaches, passes] = [limit, limit + 1].map((least) =>
      least <= 0 ? EVERY_SQUARE : this.linked(variable, some, true, least),
    );
    if (!reaches || !passes) return undefined;
    const [below, within] = [reaches, passes].map((part): SquareSet => ({ kind: 'not', part }));
    const exactly: SquareSet = { kind: 'and', parts: [reaches, within] };
    return { '>=': reaches, '>': passes, '<': below, '<=': within, '=': exactly }[comparison];
  }

  /** Whether a term is an object of the class, or nothing. */
  private isOf(term: Term, type: string): boolean {
    const { layout } = this;
    if (term.kind === 'constant')
      return term.value === null || layout.extent(type).of.objects.some((name) => name === term.value);
    if (term.kind === 'measure') return term.measure === 'opponent' && type === PLAYER;
    return (
      type ===
      (term.kind === 'property' ? layout.property(term.property).type : term.kind === 'variable' && term.type)
    );
  }

  /** "Some Square that lies so from it is such": the set of those that are such, moved back. */
  private linked(
    variable: Variable,
    formula: Of<'exists'>,
    isWide: boolean,
    least = 1,
  ): SquareSet | undefined {
    const { unbound, parts } = opened([variable], [formula], this.definition);
    const inner = unbound.slice(1);
    const own = parts.filter((part) => !mentions(part, ...inner));
    const [link, ...others] = parts.filter((part) => !own.includes(part) && mentions(part, variable));
    // One flood is less work than one from each of a few Squares.
    const isLink =
      link?.kind === 'connected' || (isWide && (link?.kind === 'path' || link?.kind === 'beyond'));
    if (!isLink || others.length > 0) return undefined;
    const isEnd = isIt(link.to, variable);
    const other = inner.find((each) => isIt(isEnd ? link.from : link.to, each));
    if (!other || !(isEnd || isIt(link.from, variable))) return undefined;
    if (least > 1 && (link.kind !== 'path' || other !== inner[0])) return undefined;
    const such = and(...parts.filter((part) => part !== link && !own.includes(part)));
    const part = this.find(
      other,
      exists(
        inner.filter((each) => each !== other),
        such,
      ),
      true,
    );
    const set = part && this.reached(variable, part, link, unbound, least);
    const rest = set && this.joined('and', variable, own, isWide);
    return set && rest && { kind: 'and', parts: [rest, set] };
  }

  /** The Squares that the variable can be, if the link's other end is any of `part`. */
  private reached(
    variable: Variable,
    part: SquareSet,
    link: Of<'path' | 'connected' | 'beyond'>,
    unbound: Variable[],
    least: number,
  ): SquareSet | undefined {
    const forward =
      link.kind === 'path' ? vectorsOf(link.path, this.board) : STEPS[this.board.shape][link.direction];
    const vectors = isIt(link.to, variable) ? forward : reversed(forward);
    if (link.kind === 'path') {
      const { path, facing } = link;
      const isStep = path.kind === 'steps' || path.kind === 'leap';
      return isStep && isGiven(facing, ...unbound)
        ? { kind: 'moved', part, vectors, facing, least }
        : undefined;
    }
    // A chain is most often of the pieces that have the same owner as the first.
    const owner = freshVariable({ name: '', type: PLAYER });
    const rewriter: Rewriter = {
      term: (term) =>
        term.kind === 'property' && term.property === PIECE_OWNER && isIt(term.owner, variable)
          ? owner
          : mapTerm(term, rewriter),
      formula: (formula) => mapFormula(formula, rewriter),
    };
    const where = rewriter.formula(withPieces([link.member], link.where));
    const through = mentions(where, ...unbound) ? undefined : this.find(link.member, where, false);
    const set: SquareSet | undefined = through && { kind: link.kind, part, vectors, through };
    return set && mentions(where, owner) ? { kind: 'byOwner', owner, part: set } : set;
  }
}
