import { reversed, vectorsOf, type Vector } from '../model/board.ts';
import {
  affirmed,
  allOf,
  anyOf,
  denied,
  different,
  same,
  type Claim,
  type Operand,
} from '../checks/claims.ts';
import { Meaning, type Viewpoint } from '../checks/meaning.ts';
import type { Operands } from '../checks/operands.ts';
import { heldIn, versionOf } from '../checks/states.ts';
import { type Analysis } from '../analysis/footprint.ts';
import { HISTORY } from '../model/meanings.ts';
import { PIECE_KIND, PIECE_OWNER, WORD, type Model } from '../model/model.ts';
import type { Formula, Term } from '../model/query.ts';
import type { Query } from '../model/walk.ts';

type Of<Kind> = Formula & { kind: Kind };

const KINDS = new Set([PIECE_KIND]);
/** A larger region is not taken apart into its Squares. */
const FEW_SQUARES = 32;

function either(holding: Claim, failing: Claim): Claim {
  return { kind: 'deferred', holds: true, expand: (holds) => (holds ? holding : failing) };
}

function greatestDivisor(one: number, other: number): number {
  return other === 0 ? Math.abs(one) : greatestDivisor(other, one % other);
}

/** Adds what is true of every board: one step is not two, an empty Square is nobody's, and sight crosses no piece. */
export class BoardMeaning extends Meaning {
  private readonly model: Model;
  private readonly asksLegality: (query: Query) => boolean;
  private readonly nothing: Operand;

  constructor(analysis: Analysis, operands: Operands) {
    super(analysis, operands);
    this.model = analysis.specification.model;
    this.asksLegality = (query) => analysis.reading(query).asks.length > 0;
    this.nothing = operands.constant(null);
  }

  /** What is legal may change with any event, as the history does. */
  override reads(query: Query): Set<string> {
    return this.asksLegality(query) ? new Set([HISTORY, ...super.reads(query)]) : super.reads(query);
  }

  override claim(formula: Formula, view: Viewpoint): Claim {
    const plain = super.claim(formula, view);
    const isFlat = this.model.board !== undefined && this.model.board.shape !== 'ring';
    const isNothing = (term: Term): Claim => same(this.operand(term, view), this.nothing);
    switch (formula.kind) {
      case 'path':
        return isFlat ? this.path(formula, view) : plain;
      case 'between':
        return isFlat ? either(allOf(plain, this.unblocked(formula, view)), denied(plain)) : plain;
      case 'region':
        return this.region(formula, view) ?? plain;
      case 'compare': {
        const owned = [formula.left, formula.right].flatMap((term) =>
          term.kind === 'property' && term.property === PIECE_OWNER
            ? [anyOf(isNothing(term), denied(isNothing({ ...term, property: PIECE_KIND })))]
            : [],
        );
        return owned.length > 0 ? either(allOf(plain, ...owned), allOf(denied(plain), ...owned)) : plain;
      }
      case 'defined': {
        // No definition holds of nothing, whatever its words say.
        const found = formula.args.filter(({ kind }) => kind !== 'variable');
        return found.length > 0 ? either(plain, anyOf(denied(plain), ...found.map(isNothing))) : plain;
      }
      default:
        return plain;
    }
  }

  /** Two Squares lie so many steps apart along one heading: a knight's leap is one step along "1,2". */
  private path({ from, to, path, facing }: Of<'path'>, view: Viewpoint): Claim {
    const { operands, model } = this;
    const [start, end] = [from, to].map((term) => this.operand(term, view));
    if (start === end || !model.board) return false;
    const is = (measure: string, value: string): Claim =>
      same(operands.named(`${measure} ${pairKey(start, end)}`, WORD), operands.constant(`#${value}`));
    const along = (vectors: Vector[]): Claim =>
      anyOf(
        ...(start.id < end.id ? vectors : reversed(vectors)).map(([x, y]) => {
          const steps = greatestDivisor(x, y);
          const isLine = path.kind === 'sight' || path.kind === 'line';
          return allOf(is('heading', `${x / steps},${y / steps}`), isLine || is('steps', String(steps)));
        }),
      );
    const vectors = vectorsOf(path, model.board);
    const isClear = path.kind !== 'sight' || this.isClear(start, end, view);
    const lies = (): Claim => {
      if (!facing) return along(vectors);
      // The first and the third player face up the board.
      const player = this.operand(facing, view);
      const facesUp = anyOf(
        ...model.players
          .filter((_, seat) => seat % 2 === 0)
          .map((name) => same(player, operands.constant(name))),
      );
      return anyOf(allOf(facesUp, along(vectors)), allOf(denied(facesUp), along(reversed(vectors))));
    };
    return {
      kind: 'deferred',
      holds: true,
      expand: (holds) => allOf(affirmed(allOf(lies(), isClear), holds), !holds || different(start, end)),
    };
  }

  private isClear(one: Operand, other: Operand, { state }: Viewpoint): Claim {
    return {
      kind: 'fact',
      name: `clear ${pairKey(one, other)}@${versionOf(state, KINDS)}`,
      args: [],
      holds: true,
    };
  }

  private unblocked({ square, from, to }: Of<'between'>, view: Viewpoint): Claim {
    const [middle, start, end] = [square, from, to].map((term) => this.operand(term, view));
    const kind = heldIn(view.state, PIECE_KIND, middle, this.operands);
    return anyOf(denied(this.isClear(start, end, view)), same(kind, this.nothing));
  }

  private region({ square, region }: Of<'region'>, view: Viewpoint): Claim | undefined {
    const squares = this.model.regions.find(({ name }) => name === region)?.squares;
    if (!squares || squares.length > FEW_SQUARES) return undefined;
    return anyOf(...squares.map((name) => same(this.operand(square, view), this.operands.constant(name))));
  }
}

function pairKey(one: Operand, other: Operand): string {
  return `${Math.min(one.id, other.id)} ${Math.max(one.id, other.id)}`;
}
