import { isSameVector, reversed, type Vector } from '../../../charts/model/board.ts';
import {
  conjuncts,
  exists,
  MOVER,
  type Formula,
  type FormulaOf,
  type Term,
  type Variable,
} from '../../../charts/model/query.ts';
import { agreement, contradicts, settles, unfold, withPieces } from '../../../charts/model/unfold.ts';
import { PIECE_OWNER } from '../../../charts/model/model.ts';
import { freeVariables, isVariable, mapFormula, mapTerm, type Rewriter } from '../../../charts/model/walk.ts';
import { EVERY_SQUARE, type Placed, type SquareSet, type Spot } from '../relation-code.ts';
import type { SetFinder } from './set-finder.ts';

const NO_SQUARE: SquareSet = { kind: 'or', parts: [] };
const HERE: Vector = [0, 0];

/** A Square that may lie in more places than this is searched for instead. */
const MOST_SPOTS = 8;
const MOST_PARTS = 200;

/** By variable id: where each Square lies from the target. */
type Offsets = ReadonlyMap<number, Vector>;

/** The two Squares of a move, and what is known of the first. */
export interface Ends {
  origin: Variable;
  target: Variable;
  known: Formula[];
}

function joined(kind: 'and' | 'or', given: SquareSet[]): SquareSet {
  const [neutral, absorbing] = kind === 'and' ? [EVERY_SQUARE, NO_SQUARE] : [NO_SQUARE, EVERY_SQUARE];
  const parts = given.filter((part) => part !== neutral);
  if (parts.includes(absorbing)) return absorbing;
  return parts.length > 1 ? { kind, parts } : (parts[0] ?? neutral);
}

/** The targets from which the Square at an offset is in a set. */
function seenAt(offset: Vector, part: SquareSet): SquareSet {
  return isSameVector(offset, HERE) || part === NO_SQUARE
    ? part
    : { kind: 'moved', part, by: reversed([offset])[0] };
}

/**
 * A stride is the displacement from a move's origin to its target. With that fixed, a formula about the two is a set of
 * targets for all origins at once: each Square that it speaks of lies at a known offset, and its tests are shifted sets.
 */
export class StrideFinder {
  /** Whether an answer so far has depended on which way the mover faces. */
  isFaced = false;
  private readonly sets: SetFinder;
  private readonly ends: Ends;
  private readonly facesUp: boolean;
  private isExact = true;
  private partsLeft = 0;

  constructor(sets: SetFinder, ends: Ends, facesUp: boolean) {
    this.sets = sets;
    this.ends = ends;
    this.facesUp = facesUp;
  }

  /** All the strides that a formula allows, if they are few. */
  strides(formula: Formula): Vector[] | undefined {
    this.partsLeft = MOST_PARTS;
    return this.allowed(this.plain(formula));
  }

  /** A set that holds every target of which the formula is true, given that its origin is as known. */
  around(formula: Formula, stride: Vector): { set: SquareSet; isExact: boolean } {
    const { origin, target } = this.ends;
    [this.isExact, this.partsLeft] = [true, MOST_PARTS];
    const offsets = new Map([
      [origin.id, reversed([stride])[0]],
      [target.id, HERE],
    ]);
    const set = this.find(this.plain(formula), offsets, true);
    return { set, isExact: this.isExact };
  }

  /** With the origin's owner by name, where that is known. */
  private plain(formula: Formula): Formula {
    const { origin, known } = this.ends;
    const owner = known.map((fact) => settles(fact, origin, PIECE_OWNER)).find(Boolean);
    const rewriter: Rewriter = {
      term: (term) =>
        owner && term.kind === 'property' && term.property === PIECE_OWNER && isVariable(term.owner, origin)
          ? owner
          : mapTerm(term, rewriter),
      formula: (part) => mapFormula(part, rewriter),
    };
    return rewriter.formula(formula);
  }

  private unfolded({ definition, args }: FormulaOf<'defined'>): Formula | undefined {
    const isPlain = args.every((arg) => this.sets.isGiven(arg));
    return isPlain ? this.plain(unfold(this.sets.definition(definition), args)) : undefined;
  }

  private allowed(formula: Formula | undefined): Vector[] | undefined {
    const { origin, target, known } = this.ends;
    if (!formula || --this.partsLeft < 0) return undefined;
    if (contradicts(known, formula)) return [];
    switch (formula.kind) {
      case 'and':
        return formula.parts
          .flatMap((part) => [this.allowed(part)].filter((found) => found !== undefined))
          .sort((one, other) => one.length - other.length)[0];
      case 'or': {
        const each = formula.parts.map((part) => this.allowed(part));
        return each.every((found) => found !== undefined) ? each.flat() : undefined;
      }
      case 'exists':
        return this.allowed(formula.where);
      case 'defined':
        return this.allowed(this.unfolded(formula));
      default: {
        const spots = this.spots(formula, target, new Map([[origin.id, HERE]]));
        return spots && spots.length <= MOST_SPOTS ? spots.map(({ offset }) => offset) : undefined;
      }
    }
  }

  private spots(formula: Formula, variable: Variable, offsets: Offsets): Spot[] | undefined {
    const placed: Placed = {
      topology: this.sets.topology,
      offsetOf: (term: Term) =>
        term.kind === 'variable' && term.id !== variable.id ? offsets.get(term.id) : undefined,
      facesUp: (player) => {
        this.isFaced = true;
        return isVariable(player, MOVER) ? this.facesUp : undefined;
      },
    };
    return this.sets.concepts.relation(formula)?.spots?.(formula, variable, placed);
  }

  /** What cannot be worked out counts as true if the set `mayGrow`, and otherwise as false. */
  private find(formula: Formula, offsets: Offsets, mayGrow: boolean): SquareSet {
    const found = --this.partsLeft < 0 ? undefined : this.worked(formula, offsets, mayGrow);
    this.isExact &&= found !== undefined;
    return found ?? (mayGrow ? EVERY_SQUARE : NO_SQUARE);
  }

  private worked(formula: Formula, offsets: Offsets, mayGrow: boolean): SquareSet | undefined {
    const { sets, ends } = this;
    const agreed = ends.known.map((fact) => agreement(fact, formula)).find((each) => each !== undefined);
    if (agreed !== undefined) return agreed ? EVERY_SQUARE : NO_SQUARE;
    if (formula.kind === 'and' || formula.kind === 'or')
      return contradicts(ends.known, formula)
        ? NO_SQUARE
        : joined(
            formula.kind,
            formula.parts.map((part) => this.find(part, offsets, mayGrow)),
          );
    if (formula.kind === 'not') {
      const part = this.find(formula.part, offsets, !mayGrow);
      return part === EVERY_SQUARE ? NO_SQUARE : part === NO_SQUARE ? EVERY_SQUARE : { kind: 'not', part };
    }
    const squares = freeVariables(formula).filter(({ id }) => offsets.has(id));
    const [square = ends.target] = squares;
    const offset = offsets.get(square.id) ?? HERE;
    const own = squares.length < 2 ? sets.exactly(square, formula, false) : undefined;
    if (own) return seenAt(offset, own);
    switch (formula.kind) {
      case 'defined': {
        const inside = this.unfolded(formula);
        return inside && this.find(inside, offsets, mayGrow);
      }
      case 'exists':
        return contradicts(ends.known, formula) ? NO_SQUARE : this.some(formula, offsets, mayGrow);
      case 'compare': {
        const [left, right] = [formula.left, formula.right].map((term) =>
          term.kind === 'variable' ? offsets.get(term.id) : undefined,
        );
        if (!left || !right || formula.comparison !== '=') return undefined;
        return isSameVector(left, right) ? EVERY_SQUARE : NO_SQUARE;
      }
      default: {
        const spots = this.spots(formula, square, offsets)?.filter((spot) =>
          isSameVector(spot.offset, offset),
        );
        const isClear = ({ crossed = [] }: Spot): SquareSet =>
          joined(
            'and',
            crossed.map((each) => seenAt(each, { kind: 'not', part: { kind: 'occupied' } })),
          );
        return spots && joined('or', spots.map(isClear));
      }
    }
  }

  /** A Square of which some relation says where it can lie is tried at each of those offsets. */
  private some(
    { variables, where }: FormulaOf<'exists'>,
    offsets: Offsets,
    mayGrow: boolean,
  ): SquareSet | undefined {
    for (const variable of variables.filter(({ type }) => type === this.ends.target.type)) {
      const spots = conjuncts(where)
        .map((part) => this.spots(part, variable, offsets))
        .find((found) => found && found.length <= MOST_SPOTS);
      const rest = exists(
        variables.filter((other) => other !== variable),
        withPieces([variable], where),
      );
      const at = ({ offset }: Spot): SquareSet =>
        joined('and', [
          seenAt(offset, EVERY_SQUARE),
          this.find(rest, new Map([...offsets, [variable.id, offset]]), mayGrow),
        ]);
      if (spots) return joined('or', spots.map(at));
    }
    return undefined;
  }
}
