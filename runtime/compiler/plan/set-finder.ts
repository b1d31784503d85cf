import { PIECE_KIND, PIECE_OWNER, PLAYER } from '../../../charts/model/model.ts';
import {
  and,
  exists,
  typeOfTerm,
  type Formula,
  type FormulaOf,
  type Term,
  type Variable,
} from '../../../charts/model/query.ts';
import {
  isBound,
  onlyValue,
  opened,
  settles,
  unfold,
  withPieces,
  type Definitions,
} from '../../../charts/model/unfold.ts';
import { freeVariables, isTerm, isVariable, partsOf, type Query } from '../../../charts/model/walk.ts';
import type { Layout } from '../../forms/layout.ts';
import type { Topology } from '../../forms/topology.ts';
import { EVERY_SQUARE, type Sets, type SquareSet } from '../relation-code.ts';
import type { Concepts } from '../verb-code.ts';

/** Definitions that use each other can unfold to any size. */
const MOST_PARTS = 200;

/** The core's kinds of query that read nothing of the state. */
const FIXED: ReadonlySet<Query['kind']> = new Set([
  'and',
  'or',
  'not',
  'compare',
  'range',
  'variable',
  'constant',
  'arithmetic',
]);

function mentions(query: Query, ...variables: Variable[]): boolean {
  return !isBound(query, variables);
}

/** A `wide` set may take work on the whole board, which pays only where many Squares would otherwise be tested. */
export class SetFinder implements Sets {
  readonly topology: Topology;
  private readonly layout: Layout;
  readonly concepts: Concepts;
  readonly definition: Definitions;
  private partsLeft = 0;

  constructor(layout: Layout, topology: Topology, concepts: Concepts, definition: Definitions) {
    this.layout = layout;
    this.topology = topology;
    this.concepts = concepts;
    this.definition = definition;
  }

  isGiven(query: Query | undefined, ...variables: Variable[]): boolean {
    return query === undefined || (this.isCheap(query, true) && !mentions(query, ...variables));
  }

  /** Whether it is made of parts that are fixed or, if that will do, quick. */
  private isCheap(query: Query, quickWillDo: boolean): boolean {
    const own =
      query.kind === 'measure'
        ? this.concepts.measure(query.measure)
        : isTerm(query)
          ? undefined
          : this.concepts.relation(query);
    const speed = FIXED.has(query.kind) ? 'fixed' : query.kind === 'property' ? 'quick' : own?.speed;
    return (
      (speed === 'fixed' || (speed === 'quick' && quickWillDo)) &&
      partsOf(query).every((part) => this.isCheap(part, quickWillDo))
    );
  }

  exactly(variable: Variable, formula: Formula, isWide: boolean): SquareSet | undefined {
    this.partsLeft = MOST_PARTS;
    return variable.type === this.layout.board?.class ? this.find(variable, formula, isWide) : undefined;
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
    const superset = this.superset(variable, formula);
    if (superset ?? isOpened) return superset ?? EVERY_SQUARE;
    const { unbound, parts } = opened([variable], [formula], this.definition);
    const own = parts.filter((part) => !mentions(part, ...unbound.slice(1)));
    return { kind: 'and', parts: own.map((part) => this.around(variable, part, isWide, true)) };
  }

  superset(variable: Variable, formula: Formula): SquareSet | undefined {
    return this.concepts.relation(formula)?.superset?.(formula, variable, this);
  }

  members({ member, where }: { member: Variable; where: Formula }): SquareSet | undefined {
    return this.exactly(member, withPieces([member], where), false);
  }

  private find(variable: Variable, formula: Formula, isWide: boolean): SquareSet | undefined {
    if (--this.partsLeft < 0) return undefined;
    if (!mentions(formula, variable))
      return this.isGiven(formula) ? { kind: 'when', test: formula } : undefined;
    const [player, ...others] = freeVariables(formula).filter((free) => !isVariable(free, variable));
    if (others.length === 0 && (player?.type ?? PLAYER) === PLAYER && this.isCheap(formula, false))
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
      case 'defined':
        return formula.args.every((arg) => this.isGiven(arg))
          ? this.find(variable, unfold(this.definition(formula.definition), formula.args), isWide)
          : undefined;
      case 'exists':
        return this.linked(variable, formula, isWide);
      default:
        return this.concepts.relation(formula)?.set?.(formula, variable, this);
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

  private compared(variable: Variable, formula: FormulaOf<'compare'>): SquareSet | undefined {
    const { model } = this.layout;
    const [kind, owner] = [PIECE_KIND, PIECE_OWNER].map((id) => settles(formula, variable, id));
    if (kind?.kind === 'constant' && kind.value === null) return { kind: 'not', part: { kind: 'occupied' } };
    if (kind?.kind === 'constant' && model.pieces.some(({ name }) => name === kind.value))
      return { kind: 'kind', term: kind };
    if (owner && this.isGiven(owner, variable) && this.isOf(owner, PLAYER))
      return { kind: 'owner', term: owner };
    const { left, right, comparison } = formula;
    const property = left.kind === 'property' ? left.property : '';
    const [rows, value] = [this.layout.indexed.get(property), settles(formula, variable, property)];
    if (rows && value?.kind === 'constant' && (value.value === null || value.value === false))
      return { kind: 'not', part: { kind: 'having', property } };
    if (rows?.players === 0 && value?.kind === 'constant' && value.value === true)
      return { kind: 'having', property };
    if (rows?.players && value && this.isGiven(value, variable) && this.isOf(value, PLAYER))
      return { kind: 'having', property, player: value };
    const square = isVariable(left, variable) ? right : isVariable(right, variable) ? left : undefined;
    return square && comparison === '=' && this.isGiven(square, variable) && this.isOf(square, variable.type)
      ? { kind: 'one', square }
      : undefined;
  }

  /** "The number of such Squares that lie so from it", beside a whole number. */
  private counted(
    variable: Variable,
    { left, comparison, right }: FormulaOf<'compare'>,
  ): SquareSet | undefined {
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
    return (
      type ===
      typeOfTerm(term, (named) => (named.kind === 'property' ? layout.property(named.property).type : ''))
    );
  }

  /** "Some Square that lies so from it is such": the set of those that are such, moved back. */
  private linked(
    variable: Variable,
    formula: FormulaOf<'exists'>,
    isWide: boolean,
    least = 1,
  ): SquareSet | undefined {
    const { unbound, parts } = opened([variable], [formula], this.definition);
    const inner = unbound.slice(1);
    const own = parts.filter((part) => !mentions(part, ...inner));
    const [linking, ...others] = parts.filter((part) => !own.includes(part) && mentions(part, variable));
    const link = linking && this.concepts.relation(linking)?.link?.(linking, this, isWide, least);
    if (!link || others.length > 0) return undefined;
    const far = link.ends[1 - link.ends.findLastIndex((end) => isVariable(end, variable))];
    const other = far && inner.find((each) => isVariable(far, each));
    if (!other || (least > 1 && other !== inner[0])) return undefined;
    const such = and(...parts.filter((part) => part !== linking && !own.includes(part)));
    const part = this.find(
      other,
      exists(
        inner.filter((each) => each !== other),
        such,
      ),
      true,
    );
    const set = part && link.image(variable, part, unbound);
    const rest = set && this.joined('and', variable, own, isWide);
    return set && rest && { kind: 'and', parts: [rest, set] };
  }
}
