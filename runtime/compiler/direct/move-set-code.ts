import { isOffer } from '../../../charts/analysis/footprint.ts';
import type { Chart } from '../../../charts/model/chart.ts';
import { NUMBER, PIECE_KIND, WORD } from '../../../charts/model/model.ts';
import { and, MOVER, type Formula } from '../../../charts/model/query.ts';
import { contradicts, settles } from '../../../charts/model/unfold.ts';
import { freeVariables } from '../../../charts/model/walk.ts';
import { COUNT, GATHER, LIST, NO_SECOND } from '../../machine/compiled.ts';
import { GatheredMoves } from '../../machine/gathered-moves.ts';
import { COMMITTED, REFUSED } from '../../machine/scheduler.ts';
import { isHeldBack } from '../code/blocking-code.ts';
import { isBlocked } from '../code/offer-code.ts';
import type { Unit } from '../code/unit.ts';
import { cells, nameOf } from '../names.ts';
import type { SetFinder } from '../plan/set-finder.ts';
import {
  assign,
  both,
  declared,
  either,
  emitEach,
  emitEachOfMany,
  hasAny,
  held,
  noSquares,
  rowOf,
  sizeOf,
  without,
  type Bits,
} from '../query/bits.ts';
import { bitsOf } from '../query/set-code.ts';
import { EVERY_SQUARE, type SquareSet } from '../relation-code.ts';
import { fieldsOf, type Expr, type Fields, type Name } from '../tree/code.ts';
import { all } from '../tree/fold.ts';
import { printed } from '../tree/print.ts';
import { js } from '../tree/template.ts';
import { transactionFunction } from './fused-code.ts';
import { askedOf, type MoveSet, type Shape } from './move-sets.ts';
import { COUNTED, ENOUGH, MODE, type TakeCode } from './take-code.ts';

interface Ban {
  chart: Chart;
  forbids: Formula;
  /** The targets that it forbids, whatever the origin. */
  bits?: Bits;
}

/** Offers, prohibitions and the rules that cut a trial short, worked out for all of a piece's moves at once. */
export class MoveSetCode {
  private readonly unit: Unit;
  private readonly takers: TakeCode;
  private readonly sets: SetFinder;
  private readonly shapes: Shape[];
  /** Those of which a move that is gathered may yet be forbidden. */
  private readonly doubted = new Set<Shape>();
  readonly gathered: Fields<GatheredMoves>;

  constructor(unit: Unit, takers: TakeCode, sets: SetFinder, moveSets: MoveSet[]) {
    this.unit = unit;
    this.takers = takers;
    this.sets = sets;
    this.shapes = [...new Set(moveSets.map(({ shape }) => shape))];
    const { board, indexWords } = unit.prepared.layout;
    // A Square is the origin of at most one move set of each shape.
    this.gathered = fieldsOf(
      unit.out.constant(new GatheredMoves(this.shapes.length * (board?.size ?? 0) * indexWords), 'gathered'),
    );
  }

  /** Whether few of a set's moves will need a trial. */
  isQuick({ shape, known }: MoveSet): boolean {
    const { origin } = shape;
    const kind = origin && known.map((part) => settles(part, origin, PIECE_KIND)).find(Boolean);
    const simple = this.takers.simpleFor(shape.signature);
    return (
      !this.takers.needsTrials ||
      simple?.foresees(kind?.kind === 'constant' ? kind.value : undefined) === true
    );
  }

  /** A function of the player that does with each of the moves what `MODE` says. */
  offer(moves: MoveSet): Name {
    const { out, code } = this.unit;
    const { origin } = moves.shape;
    return out.once(moves, 'moveSet', [nameOf(MOVER)], () => {
      out.keepsSteady([cells, nameOf(MOVER)]);
      const bans = this.bansOn(moves);
      const body = (): void => this.emitSet(moves, bans);
      out.hoisting(() =>
        origin
          ? emitEachOfMany(code, nameOf(origin), code.gathered(origin, and(...moves.known)), body)
          : body(),
      );
    });
  }

  /** A function of the player and an index among the gathered moves: see `DirectCode`. It is written after every `offer`. */
  playGathered(): Name {
    const { unit, gathered, shapes } = this;
    const { out } = unit;
    const { index, taken, outcome } = out.names();
    return out.define('playGathered', [nameOf(MOVER), index], () => {
      out.write`const ${taken} = ${gathered.take}(${index});`;
      for (const [id, shape] of shapes.entries()) {
        const { signature, origin, target } = shape;
        const args = this.argumentsOf(shape);
        out.when(id === shapes.length - 1 || js`${gathered.shape} === ${id}`, () => {
          if (origin) out.write`${nameOf(origin)} = ${gathered.origin};`;
          out.write`
            ${nameOf(target)} = ${taken};
            if (${this.doubted.has(shape) && isBlocked(unit, signature, args)}) return -1;
            ${outcome} = ${transactionFunction(unit, signature, undefined)}(${args}, ${NO_SECOND});
            return ${outcome} === ${REFUSED} ? -1 : ${this.takers.listed(signature, args, outcome)};`;
        });
      }
    });
  }

  private argumentsOf({ signature, args }: Shape): Expr[] {
    return args.map((term, slot) =>
      this.unit.code.valueFor(term, signature.slots[slot].type === NUMBER ? NUMBER : WORD),
    );
  }

  /** The prohibitions that may fit a set's moves. One that is the same for them all is tested now. */
  private bansOn({ shape, known }: MoveSet): Ban[] {
    const { out, code, prepared } = this.unit;
    return (prepared.prohibitions.get(shape.signature) ?? []).flatMap(({ message, site }): Ban[] => {
      const forbids = askedOf(shape, message);
      const { chart } = prepared.lowered.sites[site - 1];
      if (contradicts(known, forbids)) return [];
      if (freeVariables(forbids).some(({ id }) => id !== MOVER.id)) return [{ chart, forbids }];
      const mask = out.held(js`${code.test(forbids)} ? -1 : 0`);
      return [{ chart, forbids, bits: noSquares(code).fill(mask) }];
    });
  }

  private emitSet(moves: MoveSet, bans: Ban[]): void {
    const { out, code } = this.unit;
    const { shape, known, offers } = moves;
    for (const fact of known)
      if (fact.kind === 'compare') out.assume(code.term(fact.left), code.term(fact.right));
    const targets = declared(out, noSquares(code));
    for (const { offer, where } of offers) {
      const offered = code.gathered(shape.target, where, known);
      if (isOffer(offer.chart)) this.unit.fire(offer.chart, hasAny(offered));
      assign(out, targets, either(targets, offered));
    }
    const doubts = this.emitBans(shape, bans, targets);
    const judge = (): void => {
      const doubtful = held(
        out,
        both(targets, bitsOf(code, { kind: 'or', parts: [...doubts, ...this.oddOf(moves)] })),
      );
      assign(out, targets, without(targets, doubtful));
      this.each(shape, doubtful, (args) => this.takers.take(shape.signature, args));
      this.emitSettled(moves, targets);
    };
    // A move that is drawn is tested afterwards, so only one that may pause needs a closer look before.
    if (this.takers.canPause) judge();
    else out.when(js`${MODE} === ${GATHER}`, () => this.emitGathered(shape, targets), judge);
    out.write`if (${COUNTED} >= ${ENOUGH}) return;`;
  }

  /** Takes out the targets that are known to be forbidden, and gives sets that hold all the others that may be. */
  private emitBans(shape: Shape, bans: Ban[], targets: Bits): SquareSet[] {
    const { unit, sets } = this;
    const { out, code } = unit;
    const isWide = shape.origin === undefined;
    const doubts = isHeldBack(unit, shape.signature) ? [EVERY_SQUARE] : [];
    for (const { chart, forbids, bits } of bans) {
      const exact = bits ? undefined : sets.exactly(shape.target, forbids, isWide);
      const banned = exact ? bitsOf(code, exact, { bits: targets }) : bits;
      if (banned) {
        const forbidden = held(out, both(targets, banned));
        unit.fire(chart, hasAny(forbidden));
        assign(out, targets, without(targets, forbidden));
      } else doubts.push(sets.around(shape.target, forbids, isWide));
    }
    if (doubts.length > 0) this.doubted.add(shape);
    return doubts;
  }

  /** Sets that hold all the targets whose move may need a whole trial. */
  private oddOf({ shape, known }: MoveSet): SquareSet[] {
    const { signature, origin, target } = shape;
    const move = this.takers.simpleFor(signature)?.move;
    if (!move || !origin) return this.takers.needsTrials ? [EVERY_SQUARE] : [];
    const odd = [
      ...move.listeners.map((listener) => listener(origin, target)),
      ...move.exceptions.map((pattern) => askedOf(shape, pattern)),
    ].filter((formula) => !contradicts(known, formula));
    return [
      ...odd.map((formula) => this.sets.around(target, formula, false)),
      move.hasCaptureRules ? { kind: 'occupied' } : { kind: 'owner', term: MOVER },
    ];
  }

  private emitGathered(shape: Shape, targets: Bits): void {
    const { out, code } = this.unit;
    const [origin, id] = [shape.origin ? nameOf(shape.origin) : 0, this.shapes.indexOf(shape)];
    for (const [at, word] of targets.entries())
      out.write`${COUNTED} += ${this.gathered.add}(${word}, ${code.layout.firstSquare + 32 * at}, ${origin}, ${id});`;
  }

  /** Deals with moves that are known to be neither forbidden nor odd. */
  private emitSettled(moves: MoveSet, targets: Bits): void {
    const { unit, takers } = this;
    const { out, code } = unit;
    const { shape, known } = moves;
    const { signature, origin } = shape;
    const simple = takers.simpleFor(signature);
    const list = (bits: Bits, outcome: number): void =>
      this.each(shape, bits, (args) => takers.listed(signature, args, outcome));
    let areLegal: Expr = !takers.needsTrials;
    if (simple && origin && this.isQuick(moves)) {
      const standing = out.held(simple.standing(nameOf(MOVER), nameOf(origin), known.length === 2));
      out.when(js`${standing} === ${REFUSED}`, () => {
        const mending = either(bitsOf(code, { kind: 'occupied' }), rowOf(code, simple.crossed, 0));
        const refused = held(out, without(targets, mending));
        simple.emitBlame(hasAny(refused));
        out.when(js`${MODE} === ${LIST}`, () => list(refused, REFUSED));
        assign(out, targets, without(targets, refused));
      });
      areLegal = js`${standing} === ${COMMITTED}`;
    }
    out.write`
      if (${all(js`${MODE} === ${COUNT}`, areLegal)}) ${COUNTED} += ${sizeOf(out, targets)};
      else if (${takers.canPause} && ${MODE} === ${GATHER}) ${() => this.emitGathered(shape, targets)}
      else if (${areLegal}) ${() => list(targets, COMMITTED)}
      else ${() => simple && this.each(shape, targets, (args) => takers.takeSimple(signature, args))}`;
  }

  /** Makes a call for each of the targets, in a function of its own so that the common path stays short. */
  private each(shape: Shape, targets: Bits, call: (args: Expr[]) => Expr): void {
    const { out, code } = this.unit;
    const made = call(this.argumentsOf(shape));
    const given = [MOVER, ...(shape.origin ? [shape.origin] : [])].map(nameOf);
    const words = targets.map(() => out.fresh('word'));
    out.when(hasAny(targets), () => {
      const each = out.once(printed(made), 'each', [...given, ...words], () =>
        emitEach(code, nameOf(shape.target), words, () => out.write`${made};`),
      );
      out.write`${each}(${given}, ${targets});`;
    });
  }
}
