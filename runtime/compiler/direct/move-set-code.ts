import { isOffer } from '../../../charts/analysis/footprint.ts';
import type { Chart } from '../../../charts/model/chart.ts';
import { NUMBER, PIECE_KIND, WORD, type Value } from '../../../charts/model/model.ts';
import { and, conjuncts, isTrue, MOVER, not, or, type Formula } from '../../../charts/model/query.ts';
import { contradicts, settles } from '../../../charts/model/unfold.ts';
import { freeVariables } from '../../../charts/model/walk.ts';
import { ASK, COUNT, GATHER, MISSED } from '../../machine/compiled.ts';
import { GatheredMoves, ORIGIN, STRIDING, TAG, tagOf, WIDTH } from '../../machine/gathered-moves.ts';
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
  sizeOf,
  without,
  type Bits,
} from '../query/bits.ts';
import { bitsOf } from '../query/set-code.ts';
import { EVERY_SQUARE, type SquareSet } from '../relation-code.ts';
import { fieldsOf, named, type Expr, type Fields, type Name } from '../tree/code.ts';
import { all } from '../tree/fold.ts';
import { printed } from '../tree/print.ts';
import { js } from '../tree/template.ts';
import { fromOrigin, Strides, type Batch } from './batches.ts';
import { askedOf, given, type MoveSet, type Shape } from './move-sets.ts';
import { COUNTED, IS_LISTED, MODE, type TakeCode } from './take-code.ts';
import { mostWaysOf } from './two-parts.ts';

/** With fewer pieces than strides, it is quicker to go piece by piece. */
const FEW_STRIDES = 4;
const MOST_STRIDES = 8;

/** How many cells the gathered moves fill. */
const FILLED = named('filled', 'shared');

interface Ban {
  chart: Chart;
  /** All bits or none, by the part of its test that is the same for every move. */
  mask: Expr;
  /** The rest of its test. */
  forbids: Formula;
}

/** Offers, prohibitions and the rules that cut a trial short, worked out for all of a piece's moves at once. */
export class MoveSetCode {
  private readonly unit: Unit;
  private readonly takers: TakeCode;
  private readonly sets: SetFinder;
  private readonly shapes: Shape[];
  /** Those of which a move that is gathered may yet be forbidden. */
  private readonly doubted = new Set<Shape>();
  private readonly gathered: Fields<GatheredMoves>;
  private readonly words: Name;
  /** See `DirectCode`. */
  readonly mostWays: number;

  constructor(unit: Unit, takers: TakeCode, sets: SetFinder, moveSets: MoveSet[]) {
    this.unit = unit;
    this.takers = takers;
    this.sets = sets;
    this.shapes = [...new Set(moveSets.map(({ shape }) => shape))];
    this.mostWays =
      mostWaysOf(
        unit.prepared,
        this.shapes.map(({ signature }) => signature),
      ) ?? 1;
    const { board, indexWords, firstSquare } = unit.prepared.layout;
    // A Square is the origin of at most one move set of each shape.
    const batches = this.shapes.length * (board?.size ?? 0) + moveSets.length * MOST_STRIDES;
    const gathered = new GatheredMoves(batches * indexWords, firstSquare);
    this.gathered = fieldsOf(unit.out.constant(gathered, 'gathered'));
    this.words = unit.out.constant(gathered.cells, 'words');
  }

  /** Whether few of a set's moves will need a trial. */
  isQuick(moves: MoveSet): boolean {
    const { signature } = moves.shape;
    return (
      !this.takers.needsTrial(signature) ||
      this.takers.simpleFor(signature)?.foresees(this.ownKind(moves)) === true
    );
  }

  /** The kind of the piece that a set's simple moves take, if that is known, and known to be the mover's. */
  private ownKind(moves: MoveSet): Value | undefined {
    const { signature, origin, args } = moves.shape;
    const placed = args[this.takers.simpleFor(signature)?.move.kind ?? 0];
    if (placed.kind === 'constant') return placed.value;
    return origin && moves.known.length === 2 ? kindOf(moves) : undefined;
  }

  /** Writes the offers, and counts the moves that they have gathered. */
  emitGathering(emitOffers: () => void): void {
    this.unit.out.write`
      if (${MODE} === ${GATHER}) ${FILLED} = 0;
      ${emitOffers} if (${MODE} === ${GATHER}) return ${this.gathered.count}(${FILLED});`;
  }

  /** A function of the player that does with each of the moves what `MODE` says. */
  offer(moves: MoveSet): Name {
    const { unit } = this;
    const { out, code } = unit;
    const { origin } = moves.shape;
    return out.once(moves, 'moveSet', [nameOf(MOVER)], () => {
      out.keepsSteady([cells, nameOf(MOVER)]);
      const batch = fromOrigin(unit, this.sets, moves);
      if (!origin) return out.hoisting(() => this.emitBatch(moves, batch, this.bansOn(moves)));
      const origins = code.gathered(origin, and(...moves.known));
      out.write`if (!${hasAny(origins)}) return;`;
      for (const fact of moves.known)
        if (fact.kind === 'compare') out.assume(code.term(fact.left), code.term(fact.right));
      const bans = this.bansOn(moves);
      // A ban on them all leaves nothing to do, once it is known that the rules have had their say.
      for (const { chart, mask, forbids } of bans)
        if (isTrue(forbids))
          out.write`if (${all(hasAny([mask]), ...[chart, ...moves.offers.map(({ offer }) => offer.chart)].map((each) => unit.hasFired(each)))}) return;`;
      if (this.emitStrides(moves, origins, bans)) return undefined;
      return out.hoisting(() =>
        emitEachOfMany(code, nameOf(origin), origins, () => this.emitBatch(moves, batch, bans)),
      );
    });
  }

  /** Deals with as many of the origins as it can stride by stride, and takes them out. Gives whether that is always all. */
  private emitStrides(moves: MoveSet, origins: Bits, bans: Ban[]): boolean {
    const { unit, sets } = this;
    const { out, code, prepared } = unit;
    const each = prepared.planner.usualCount(kindOf(moves) ?? null) / code.layout.model.players.length;
    const most = Math.min(MOST_STRIDES, Math.max(FEW_STRIDES, each));
    const [up, down] = [true, false].map((facesUp) => Strides.of(sets, moves, facesUp, most));
    if (!up || !down) return false;
    const simple = this.isQuick(moves) ? this.takers.simpleFor(moves.shape.signature) : undefined;
    const free = held(out, simple?.free(origins) ?? origins);
    const emit = (strides: Strides) => (): void =>
      out.hoisting(() => {
        for (const stride of strides.all)
          this.emitBatch(moves, strides.batch(unit, free, stride), bans, simple !== undefined);
      });
    const upward = out.nested(emit(up));
    const addUpward = (): void => upward.forEach((statement) => out.add(statement));
    out.when(!up.finder.isFaced || js`(${nameOf(MOVER)} & 1) !== 0`, addUpward, emit(down));
    if (!simple?.guards.length) return true;
    assign(out, origins, without(origins, free));
    out.write`if (!${hasAny(origins)}) return;`;
    return false;
  }

  /** A function of the player and an index among the gathered moves: see `DirectCode`. It is written after every `offer`. */
  playGathered(): Name {
    const { unit, gathered, shapes } = this;
    const { out } = unit;
    const { index, taken } = out.names();
    return out.define('playGathered', [nameOf(MOVER), index, IS_LISTED], () => {
      out.write`const ${taken} = ${gathered.take}(${index});`;
      for (const [id, shape] of shapes.entries()) {
        const { signature, origin, target } = shape;
        const args = this.argumentsOf(shape);
        out.when(id === shapes.length - 1 || js`${gathered.shape} === ${id}`, () => {
          if (origin) out.write`${nameOf(origin)} = ${gathered.origin};`;
          out.write`
            ${nameOf(target)} = ${taken};
            if (${this.doubted.has(shape) && isBlocked(unit, signature, args)}) return ${MISSED};`;
          if (this.mostWays === 1) this.takers.emitPlayed(signature, args);
          else out.write`return ${this.takers.tallied(signature, args)};`;
        });
      }
    });
  }

  private argumentsOf({ signature, args }: Shape): Expr[] {
    return args.map((term, slot) =>
      this.unit.code.valueFor(term, signature.slots[slot].type === NUMBER ? NUMBER : WORD),
    );
  }

  /** The prohibitions that may fit a set's moves. What is the same for them all is tested now. */
  private bansOn({ shape, known }: MoveSet): Ban[] {
    const { out, code, prepared } = this.unit;
    return (prepared.prohibitions.get(shape.signature) ?? []).flatMap(({ message, site }): Ban[] => {
      const forbids = given(known, askedOf(shape, message));
      const { chart } = prepared.lowered.sites[site - 1];
      if (contradicts(known, forbids)) return [];
      const isCommon = (part: Formula): boolean => freeVariables(part).every(({ id }) => id === MOVER.id);
      const mask = out.held(js`${code.test(and(...conjuncts(forbids).filter(isCommon)))} ? -1 : 0`);
      return [{ chart, mask, forbids: and(...conjuncts(forbids).filter((part) => !isCommon(part))) }];
    });
  }

  /** With `isFree`, its pieces are in no guard's way. */
  private emitBatch(moves: MoveSet, batch: Batch, bans: Ban[], isFree = false): void {
    const { out, code } = this.unit;
    const { shape, offers } = moves;
    const targets = declared(out, noSquares(code));
    for (const { offer, where } of offers) {
      const offered = batch.offered(where);
      if (isOffer(offer.chart)) this.unit.fire(offer.chart, hasAny(offered));
      assign(out, targets, either(targets, offered));
    }
    if (!shape.origin) out.write`if (!${hasAny(targets)}) return;`;
    const doubts = this.emitBans(shape, batch, bans, targets);
    const judge = (): void => {
      const doubtful = held(
        out,
        both(targets, bitsOf(code, { kind: 'or', parts: [...doubts, ...this.oddOf(moves, batch)] })),
      );
      assign(out, targets, without(targets, doubtful));
      this.each(shape, batch, doubtful, (args) => this.takers.take(shape.signature, args));
      this.emitSettled(moves, batch, targets, isFree);
    };
    // A move that is drawn is tested afterwards, so only one that may pause needs a closer look before.
    if (this.takers.canPause(shape.signature) && this.mostWays === 1) judge();
    else out.when(js`${MODE} === ${GATHER}`, () => this.emitGathered(shape, batch, targets), judge);
    out.write`if (${MODE} === ${ASK} && ${COUNTED} > 0) return;`;
  }

  /** Takes out the targets that are known to be forbidden, and gives sets that hold all the others that may be. */
  private emitBans(shape: Shape, batch: Batch, bans: Ban[], targets: Bits): SquareSet[] {
    const { unit } = this;
    const { out, code } = unit;
    const doubts = isHeldBack(unit, shape.signature) ? [EVERY_SQUARE] : [];
    for (const { chart, mask, forbids } of bans) {
      const masked = (set: SquareSet): Bits =>
        both(bitsOf(code, set, { bits: targets }), noSquares(code).fill(mask));
      const forbid = (set: SquareSet): void => {
        const forbidden = held(out, both(targets, masked(set)));
        unit.fire(chart, hasAny(forbidden));
        assign(out, targets, without(targets, forbidden));
      };
      const exact = batch.exactly(forbids);
      if (exact) forbid(exact);
      else {
        // Those that it surely forbids need no second look.
        const [allowed, perhaps] = [batch.around(denied(forbids), true), batch.around(forbids, true)];
        forbid({ kind: 'not', part: allowed });
        doubts.push({ kind: 'made', bits: () => masked(perhaps) });
      }
    }
    if (doubts.length > 0) this.doubted.add(shape);
    return doubts;
  }

  /** Sets that hold all the targets whose move may need a whole trial. */
  private oddOf({ shape, known }: MoveSet, batch: Batch): SquareSet[] {
    const { signature, origin, target } = shape;
    const move = this.takers.simpleFor(signature)?.move;
    if (!move) return this.takers.needsTrial(signature) ? [EVERY_SQUARE] : [];
    const odd = [
      ...(origin ? move.listeners.map((listener) => listener(origin, target)) : []),
      ...move.exceptions.map((pattern) => askedOf(shape, pattern)),
    ].filter((formula) => !contradicts(known, formula));
    return [
      ...odd.map((formula) => batch.around(formula, false)),
      move.takesOddly ? { kind: 'occupied' } : { kind: 'owner', term: MOVER },
    ];
  }

  private emitGathered(shape: Shape, { origin }: Batch, targets: Bits): void {
    const {
      words,
      unit: { out },
    } = this;
    const id = this.shapes.indexOf(shape);
    // An empty word is written over.
    for (const [at, word] of targets.entries())
      out.write`
        ${words}[${FILLED}] = ${word}, ${words}[${FILLED} + ${TAG}] = ${tagOf(id, at)}, ${words}[${FILLED} + ${ORIGIN}] = ${origin};
        ${FILLED} = ${FILLED} + ((${word} | 0 - ${word}) >> 31 & ${WIDTH}) | 0;`;
  }

  /** Deals with moves that are known to be neither forbidden nor odd. */
  private emitSettled(moves: MoveSet, batch: Batch, targets: Bits, isFree: boolean): void {
    const { unit, takers } = this;
    const { out, code } = unit;
    const { shape } = moves;
    const { signature, origin } = shape;
    const simple = takers.simpleFor(signature);
    if (takers.needsTrial(signature) && !simple) return;
    const list = (bits: Bits, outcome: number): void =>
      this.each(shape, batch, bits, (args) => takers.listed(signature, args, outcome));
    const judge = (): void => {
      const kind = isFree || batch.isOfOneOrigin ? this.ownKind(moves) : undefined;
      const { safe, refused } = simple?.emitVerdicts(
        kind,
        isFree ? 'free' : origin && nameOf(origin),
        targets,
      ) ?? {
        safe: targets,
        refused: noSquares(code),
      };
      out.write`
        if (${MODE} >= ${COUNT}) ${COUNTED} += ${sizeOf(out, safe)};
        else { ${() => list(safe, COMMITTED)} ${() => list(refused, REFUSED)} }`;
      if (simple?.guards.length)
        this.each(shape, batch, held(out, without(targets, safe)), (args) =>
          takers.takeSimple(signature, args),
        );
    };
    out.when(
      takers.canPause(signature) && this.mostWays === 1 && js`${MODE} === ${GATHER}`,
      () => this.emitGathered(shape, batch, targets),
      judge,
    );
  }

  /** Makes a call for each of the targets, in a function of its own so that the common path stays short. */
  private each(shape: Shape, batch: Batch, targets: Bits, call: (args: Expr[]) => Expr): void {
    const { out, code } = this.unit;
    const made = call(this.argumentsOf(shape));
    const [mover, target, from] = [nameOf(MOVER), nameOf(shape.target), out.fresh('from')];
    const words = targets.map(() => out.fresh('word'));
    out.when(hasAny(targets), () => {
      const each = out.once(printed(made), 'each', [mover, from, ...words], () =>
        emitEach(code, target, words, () => {
          if (shape.origin)
            out.write`${nameOf(shape.origin)} = ${from} < 0 ? ${from} + ${STRIDING} + ${target} : ${from};`;
          out.write`${made};`;
        }),
      );
      out.write`${each}(${mover}, ${batch.origin}, ${targets});`;
    });
  }
}

function kindOf({ shape: { origin }, known }: MoveSet): Value | undefined {
  const kind = origin && known.map((part) => settles(part, origin, PIECE_KIND)).find(Boolean);
  return kind?.kind === 'constant' ? kind.value : undefined;
}

/** The opposite of a formula, with the "not" taken one step in. */
function denied(formula: Formula): Formula {
  if (formula.kind === 'not') return formula.part;
  return formula.kind === 'and' ? or(...formula.parts.map(denied)) : not(formula);
}
