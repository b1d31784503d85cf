import { isSameVector, type Vector } from '../../../charts/model/board.ts';
import type { Formula } from '../../../charts/model/query.ts';
import { STRIDING } from '../../machine/gathered-moves.ts';
import type { Unit } from '../code/unit.ts';
import { nameOf } from '../names.ts';
import type { SetFinder } from '../plan/set-finder.ts';
import { StrideFinder, type Ends } from '../plan/stride-finder.ts';
import {
  assign,
  both,
  declared,
  emitEach,
  held,
  moved,
  noSquares,
  oneSquare,
  without,
  type Bits,
} from '../query/bits.ts';
import { bitsOf } from '../query/set-code.ts';
import type { SquareSet } from '../relation-code.ts';
import type { Expr } from '../tree/code.ts';
import { js } from '../tree/template.ts';
import type { MoveSet } from './move-sets.ts';

/** Moves of a set that differ only in their targets: those from one origin, or those of one stride. */
export interface Batch {
  /** The Square, 0 for moves that have none, or a stride as `GatheredMoves` keeps it. */
  origin: Expr;
  isOfOneOrigin: boolean;
  /** The targets that an offer gives. */
  offered(where: Formula): Bits;
  exactly(formula: Formula): SquareSet | undefined;
  /** A set that holds every target of which the formula is true, and perhaps others. */
  around(formula: Formula, isWide: boolean): SquareSet;
}

/** The moves from the Square that the origin's variable holds. */
export function fromOrigin(
  { code }: Unit,
  sets: SetFinder,
  { shape: { origin, target }, known }: MoveSet,
): Batch {
  return {
    origin: origin ? nameOf(origin) : 0,
    isOfOneOrigin: true,
    offered: (where) => code.gathered(target, where, known),
    exactly: (formula) => sets.exactly(target, formula, !origin),
    around: (formula, isWide) => sets.around(target, formula, isWide && !origin),
  };
}

/** A move set stride by stride, for a mover who faces one way. */
export class Strides {
  readonly all: Vector[] = [];
  readonly finder: StrideFinder;
  private readonly ends: Ends;
  private readonly byOffer = new Map<Formula, Vector[]>();

  private constructor(sets: SetFinder, ends: Ends, facesUp: boolean) {
    this.finder = new StrideFinder(sets, ends, facesUp);
    this.ends = ends;
  }

  /** There are none unless the moves have at `most` so many. */
  static of(
    sets: SetFinder,
    { shape: { origin, target }, known, offers }: MoveSet,
    facesUp: boolean,
    most: number,
  ): Strides | undefined {
    if (!origin || !sets.topology.isRegular) return undefined;
    const strides = new Strides(sets, { origin, target, known }, facesUp);
    for (const { where } of offers) {
      const own = strides.finder.strides(where);
      if (!own) return undefined;
      strides.byOffer.set(where, own);
      for (const stride of own)
        if (!strides.all.some((each) => isSameVector(each, stride))) strides.all.push(stride);
    }
    return strides.all.length <= most ? strides : undefined;
  }

  /** The moves by one stride from a set of origins, which is held. */
  batch({ out, code }: Unit, origins: Bits, stride: Vector): Batch {
    const { finder, ends } = this;
    const [difference = 0] = code.topology.slides([stride]).keys();
    const reached = held(out, moved(code, origins, [stride]));
    const offered = (where: Formula): Bits => {
      if (!this.byOffer.get(where)?.some((each) => isSameVector(each, stride))) return noSquares(code);
      const { set, isExact } = finder.around(where, stride);
      const targets = declared(out, both(reached, bitsOf(code, set)));
      const [origin, target] = [ends.origin, ends.target].map(nameOf);
      if (!isExact)
        emitEach(code, target, targets, () => {
          out.write`${origin} = ${target} - ${difference};`;
          out.when(js`!${code.test(where)}`, () =>
            assign(out, targets, without(targets, oneSquare(code, target))),
          );
        });
      return targets;
    };
    return {
      origin: 0 - difference - STRIDING,
      isOfOneOrigin: false,
      offered,
      exactly(formula) {
        const { set, isExact } = finder.around(formula, stride);
        return isExact ? set : undefined;
      },
      around: (formula) => finder.around(formula, stride).set,
    };
  }
}
