import type { Chart } from '../../../charts/model/chart.ts';
import { NUMBER, PIECE_KIND, WORD } from '../../../charts/model/model.ts';
import { isOffer } from '../../../charts/analysis/footprint.ts';
import { and, MOVER, type Formula } from '../../../charts/model/query.ts';
import { freeVariables } from '../../../charts/model/walk.ts';
import { blockedFunction, isHeldBack } from '../code/blocking-code.ts';
import { nameOf } from '../query/board-code.ts';
import { all } from '../tree/emitter.ts';
import { COMMITTED, REFUSED } from '../../machine/scheduler.ts';
import {
  assign,
  both,
  declared,
  either,
  emitEach,
  emitEachOfMany,
  hasAny,
  held,
  sizeOf,
  without,
  type Bits,
} from '../query/bits.ts';
import { noSquares, rowOf } from '../query/board-bits.ts';
import { bitsOf } from '../query/set-code.ts';
import type { SetFinder } from '../plan/set-finder.ts';
import { EVERY_SQUARE, type SquareSet } from '../plan/square-set.ts';
import { contradicts, settles } from '../../../charts/model/unfold.ts';
import type { Unit } from '../code/unit.ts';
import { askedOf, type Fan, type Shape } from './move-sets.ts';
import { NO_SECOND, transactionFunction } from './fused-code.ts';
import { GatheredFans } from '../../machine/gathered-moves.ts';
import { COUNT, GATHER, LIST, type TakeCode } from './take-code.ts';

interface Ban {
  chart: Chart;
  forbids: Formula;
  /** The targets that it forbids, whatever the origin. */
  bits?: Bits;
}

/** Offers, prohibitions and the rules that cut a trial short, worked out for all of a piece's moves at once. */
export class FanCode {
  private readonly unit: Unit;
  private readonly takers: TakeCode;
  private readonly sets: SetFinder;
  private readonly shapes: Shape[];
  /** Those of which a move that is gathered may yet be forbidden. */
  private readonly doubted = new Set<Shape>();
  /** The name of the `GatheredFans`. */
  readonly gathered: string;

  constructor(unit: Unit, takers: TakeCode, sets: SetFinder, fans: Fan[]) {
    this.unit = unit;
    this.takers = takers;
    this.sets = sets;
    this.shapes = [...new Set(fans.map(({ shape }) => shape))];
    // A Square is the origin of at most one fan of each shape.
    this.gathered = unit.out.constant(
      new GatheredFans(this.shapes.length * unit.code.geometry.board.size * unit.prepared.layout.indexWords),
      'fans',
    );
  }

  /** Whether few of a fan's moves will need a trial. */
  isQuick({ shape, known }: Fan): boolean {
    const { origin } = shape;
    const kind = origin && known.map((part) => settles(part, origin, PIECE_KIND)).find(Boolean);
    const plain = this.takers.plainFor(shape.signature);
    return (
      !this.takers.needsTrials || plain?.foresees(kind?.kind === 'constant' ? kind.value : undefined) === true
    );
  }

  /** The name of a function of the player that does with each of a fan's moves what `mode` says. */
  offer(fan: Fan): string {
    const { out, code } = this.unit;
    const { origin } = fan.shape;
    return out.once(fan, 'fan', [nameOf(MOVER)], () => {
      out.keepsSteady([nameOf(MOVER)]);
      const bans = this.bansOn(fan);
      const body = (): void => this.emitFan(fan, bans);
      out.hoisting(() => {
        if (!origin) return body();
        const origins = code.gathered(origin, and(...fan.known));
        emitEachOfMany(out, out.local(nameOf(origin)), code.geometry.board.first, origins, body);
      });
    });
  }

  /** The name of a function of the player and an index among the gathered moves: see `DirectCode`. It is written after the fans. */
  playGathered(): string {
    const { unit, gathered, shapes } = this;
    const { out } = unit;
    return out.define(out.fresh('playGathered'), [nameOf(MOVER), 'index'], () => {
      out.line(`const target = ${gathered}.take(index);`);
      for (const [id, shape] of shapes.entries())
        out.block(id < shapes.length - 1 ? `if (${gathered}.shape === ${id})` : '', () => {
          const { signature, origin, target } = shape;
          const args = this.argumentsOf(shape);
          const blocked = this.doubted.has(shape) && blockedFunction(unit, signature);
          out.line(
            `const ${origin ? `${nameOf(origin)} = ${gathered}.origin, ` : ''}${nameOf(target)} = target;`,
          );
          if (blocked) out.line(`if (${blocked}(${args.join(', ')}) !== 0) return -1;`);
          out.line(
            `const outcome = ${transactionFunction(unit, signature, undefined)}(${args.join(', ')}, ${NO_SECOND});`,
          );
          out.line(`return outcome === ${REFUSED} ? -1 : ${this.takers.listed(signature, args, 'outcome')};`);
        });
    });
  }

  private argumentsOf({ signature, args }: Shape): string[] {
    return args.map((term, slot) =>
      this.unit.code.valueFor(term, signature.slots[slot].type === NUMBER ? NUMBER : WORD),
    );
  }

  /** The prohibitions that may fit a fan's moves. One that is the same for them all is tested now. */
  private bansOn({ shape, known }: Fan): Ban[] {
    const { out, code, prepared } = this.unit;
    return (prepared.prohibitions.get(shape.signature) ?? []).flatMap(({ message, site }): Ban[] => {
      const forbids = askedOf(shape, message);
      const { chart } = prepared.lowered.sites[site - 1];
      if (contradicts(known, forbids)) return [];
      if (freeVariables(forbids).some(({ id }) => id !== MOVER.id)) return [{ chart, forbids }];
      const [mask] = held(out, [`${code.test(forbids)} ? -1 : 0`]);
      return [{ chart, forbids, bits: noSquares(code).fill(mask) }];
    });
  }

  private emitFan(fan: Fan, bans: Ban[]): void {
    const { out, code } = this.unit;
    const { shape, known, offers } = fan;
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
        both(targets, bitsOf(code, { kind: 'or', parts: [...doubts, ...this.oddOf(fan)] })),
      );
      assign(out, targets, without(targets, doubtful));
      this.each(shape, doubtful, (args) => this.takers.take(shape.signature, args));
      this.emitSettled(fan, targets);
    };
    // A move that is drawn is tested afterwards, so only one that may pause needs a closer look before.
    if (this.takers.canPause) judge();
    else out.when(`mode === ${GATHER}`, () => this.emitGathered(shape, targets), judge);
    out.line('if (counted >= enough) return;');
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
  private oddOf({ shape, known }: Fan): SquareSet[] {
    const { signature, origin, target } = shape;
    const move = this.takers.plainFor(signature)?.move;
    if (!move || !origin) return this.takers.needsTrials ? [EVERY_SQUARE] : [];
    const odd = [
      ...move.listeners.map((listener) => listener.before(origin, target).test),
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
      out.line(
        `counted += ${this.gathered}.add(${word}, ${code.geometry.board.first + 32 * at}, ${origin}, ${id});`,
      );
  }

  /** Deals with moves that are known to be neither forbidden nor odd. */
  private emitSettled(fan: Fan, targets: Bits): void {
    const { unit, takers } = this;
    const { out, code } = unit;
    const { shape, known } = fan;
    const { signature, origin } = shape;
    const plain = takers.plainFor(signature);
    const list = (bits: Bits, outcome: number): void =>
      this.each(shape, bits, (args) => takers.listed(signature, args, outcome));
    let areLegal = String(!takers.needsTrials);
    if (plain && origin && this.isQuick(fan)) {
      out.line(`const standing = ${plain.standing(nameOf(MOVER), nameOf(origin), known.length === 2)};`);
      out.when(`standing === ${REFUSED}`, () => {
        const mending = either(bitsOf(code, { kind: 'occupied' }), rowOf(code, plain.crossed, '0'));
        const refused = held(out, without(targets, mending));
        plain.emitBlame(hasAny(refused));
        out.when(`mode === ${LIST}`, () => list(refused, REFUSED));
        assign(out, targets, without(targets, refused));
      });
      areLegal = `standing === ${COMMITTED}`;
    }
    const tryEach = (): void =>
      plain && this.each(shape, targets, (args) => takers.takePlain(signature, args));
    const otherwise = (): void =>
      out.when(
        takers.canPause ? `mode === ${GATHER}` : 'false',
        () => this.emitGathered(shape, targets),
        () => out.when(areLegal, () => list(targets, COMMITTED), tryEach),
      );
    out.when(
      all(`mode === ${COUNT}`, areLegal),
      () => out.line(`counted += ${sizeOf(out, targets)};`),
      otherwise,
    );
  }

  /** Makes a call for each of the targets, in a function of its own so that the common path stays short. */
  private each(shape: Shape, targets: Bits, call: (args: string[]) => string): void {
    const { out, code } = this.unit;
    const statement = `${call(this.argumentsOf(shape))};`;
    const given = [MOVER, ...(shape.origin ? [shape.origin] : [])].map(nameOf);
    const words = targets.map((_, at) => `word${at}`);
    out.when(hasAny(targets), () => {
      const name = out.once(statement, 'each', [...given, ...words], () =>
        emitEach(out, out.local(nameOf(shape.target)), code.geometry.board.first, words, () =>
          out.line(statement),
        ),
      );
      out.line(`${name}(${[...given, ...targets].join(', ')});`);
    });
  }
}
