import type { Value } from '../../../charts/model/model.ts';
import { isTrue, MOVER } from '../../../charts/model/query.ts';
import { isPiecePart } from '../../forms/layout.ts';
import { UNFUSED } from '../../machine/compiled.ts';
import { COMMITTED, REFUSED } from '../../machine/scheduler.ts';
import { whileMoved } from '../code/put-code.ts';
import type { Unit } from '../code/unit.ts';
import { nameOf, store } from '../names.ts';
import { both, firstOf, noSquares, rowOf, without, type Bits } from '../query/bits.ts';
import type { Variant } from '../relation-code.ts';
import { named, type Expr, type Name } from '../tree/code.ts';
import { all, any } from '../tree/fold.ts';
import { js } from '../tree/template.ts';
import { watchedKinds } from './guards.ts';
import type { SimpleMove } from './simple-moves.ts';

/** What `GUARD` says of the position: whether the guard holds in it. */
const UNSEEN = 0;
const HOLDS = 1;
const BROKEN = 2;
/** So few moves are wanted that it is quicker to try them than to look at the position. */
const IGNORED = 3;

const GUARD = named('guardState', 'shared');
/** For whom, and in which state, that was found. */
const [PLAYER, TOP, ROLLBACKS] = ['guardPlayer', 'guardTop', 'guardRollbacks'].map((text) =>
  named(text, 'shared'),
);
/** The Square last tested for a pin, and whether its piece is free of one. */
const [LIFTED, IS_UNPINNED] = ['lifted', 'isUnpinned'].map((text) => named(text, 'shared'));

/** Pin analysis: the code that tells which moves need no trial. */
export class SimpleMoveCode {
  readonly move: SimpleMove;
  /** The bit set of the Squares that the guard's sight has crossed. */
  readonly crossed: Name;
  private readonly unit: Unit;
  private readonly watched: Set<string> | undefined;
  /** By piece: the player for whom the guard does not look at it, who is its owner, or 0. */
  private readonly unwatched: Uint8Array;

  constructor(unit: Unit, move: SimpleMove) {
    this.unit = unit;
    this.move = move;
    const { layout } = unit.prepared;
    const { players, pieces } = layout.model;
    this.crossed = unit.out.constant(new Int32Array(layout.indexWords), 'crossed');
    this.watched = watchedKinds(unit.prepared, move.guard);
    this.unwatched = new Uint8Array(layout.piece(players.length + pieces.length + 1, 0));
    for (const { name } of pieces.filter((kind) => this.foresees(kind.name)))
      for (let player = 1; player <= players.length; player++)
        this.unwatched[layout.piece(layout.idOf(name), player)] = player;
  }

  /** Without one, every simple move is legal. */
  get hasGuard(): boolean {
    return !isTrue(this.move.guard);
  }

  /** Starts a list of a player's moves, or of only a few. What is known of the position holds while that stays. */
  emitStart(player: Name | undefined): void {
    const { out } = this.unit;
    if (!this.hasGuard) return undefined;
    if (!player) return out.write`${GUARD} = ${IGNORED}, ${PLAYER} = 0;`;
    out.write`
      if (${PLAYER} !== ${player} || ${TOP} !== ${store.top} || ${ROLLBACKS} !== ${store.rollbacks})
        ${GUARD} = ${UNSEEN}, ${PLAYER} = ${player}, ${TOP} = ${store.top}, ${ROLLBACKS} = ${store.rollbacks};`;
  }

  /** Whether the move with the event's arguments is simple. */
  isSimple(): Expr {
    const { unit, move } = this;
    const { out, code } = unit;
    const event = unit.event(move.signature);
    out.write`${nameOf(MOVER)} = ${event.names[0]};`;
    const isOdd = any(
      move.hasCaptureRules && code.places.isOccupied(event.names[move.to]),
      ...move.listeners.map((setsOff) => code.test(setsOff(event.args[move.from], event.args[move.to]))),
      ...move.exceptions.map((pattern) => event.matches(pattern, 'after', [], () => false)),
    );
    return out.held(js`!${isOdd}`);
  }

  /** Whether the simple moves of such a piece, or of some piece, can often be judged with no trial. */
  foresees(kind?: Value): boolean {
    return this.watched?.has(String(kind)) === false;
  }

  /**
   * What is known of the simple moves of the piece on a Square: they are `COMMITTED`, they are `REFUSED` unless they
   * take a piece or land on a Square that is `crossed`, or they are `UNFUSED` and need a trial.
   */
  standing(mover: Name, from: Name, isUnwatched = false): Expr {
    const { out, code } = this.unit;
    if (!this.hasGuard) return COMMITTED;
    const isWatched =
      !isUnwatched &&
      js`${out.constant(this.unwatched, 'unwatched')}[${code.places.holding(from)}] !== ${mover}`;
    return js`${isWatched} ? ${UNFUSED} : ${GUARD} === ${HOLDS} && !${this.isCrossed(from)} ? ${COMMITTED} : ${this.foresee()}(${mover}, ${from})`;
  }

  /** Of the mover's pieces that the guard does not look at, some whose simple moves are all legal. */
  free(pieces: Bits): Bits {
    const { out, code } = this.unit;
    if (!this.hasGuard) return pieces;
    out.write`if (${GUARD} === ${UNSEEN}) ${this.foresee()}(${nameOf(MOVER)}, ${firstOf(pieces, code.layout.firstSquare)});`;
    const holds = noSquares(code).fill(out.held(js`${GUARD} === ${HOLDS} ? -1 : 0`));
    return without(both(pieces, holds), rowOf(code, this.crossed, 0));
  }

  private foresee(): Name {
    const origin = this.unit.out.fresh('from');
    return this.unit.out.once('foresee', 'foresee', [nameOf(MOVER), origin], () => this.emitForesee(origin));
  }

  /** The outcome of one simple move if it can be told with no trial, or else `UNFUSED`. */
  foreseen(): Expr {
    const { unit, move } = this;
    const { out, code } = unit;
    const { names } = unit.event(move.signature);
    if (!this.foresees()) return UNFUSED;
    const foreseen = out.once('foreseen', 'foreseen', names, () => {
      const [taken, standing] = [code.places.holding(names[move.to]), out.fresh('standing')];
      out.write`
        if (${code.places.ownerOf(taken)} === ${names[0]}) return ${UNFUSED};
        const ${standing} = ${this.standing(names[0], names[move.from])};
        if (${standing} !== ${REFUSED}) return ${standing};
        if (${taken} !== 0 || ${this.isCrossed(names[move.to])}) return ${UNFUSED};
        ${() => this.emitBlame()} return ${REFUSED};`;
    });
    return js`${foreseen}(${names})`;
  }

  emitBlame(test?: Expr): void {
    this.unit.fire(this.move.guardians[0], test);
  }

  /** Which of several rules has refused a move is known only to a whole trial. */
  private get canBlame(): boolean {
    return this.move.guardians.length === 1;
  }

  /** The word of `crossed` that holds a Square, and its bit. */
  private crossing(square: Expr): [Expr, Expr] {
    const place = js`${square} - ${this.unit.prepared.layout.firstSquare}`;
    return [js`${this.crossed}[${place} >> 5]`, js`1 << ${place}`];
  }

  private isCrossed(square: Expr): Expr {
    const [word, bit] = this.crossing(square);
    return js`(${word} & ${bit}) !== 0`;
  }

  /** The guard, for the mover. What it finds holds only while a piece is lifted, so it is tested in a variant. */
  private guard(variant: Variant): Name {
    const { out, code } = this.unit;
    return out.once(
      `guard ${variant.name}`,
      'guard',
      [nameOf(MOVER)],
      () => out.write`return ${code.inVariant(variant).test(this.move.guard)};`,
    );
  }

  /**
   * A test of the guard marks the Squares that its sight crosses. If it holds, a piece elsewhere is not pinned.
   * If it fails, a piece that lands elsewhere, and takes nothing, does not mend it.
   */
  private emitForesee(from: Name): void {
    const { out, code } = this.unit;
    const blocks = (square: Expr, holding: Expr): Expr => {
      const [word, bit] = this.crossing(square);
      return js`${word} |= ${bit}, ${holding} !== 0`;
    };
    const holds = js`${this.guard({ name: 'marking', blocks })}(${nameOf(MOVER)})`;
    const cell = code.places.holding(from);
    const { word, piece } = out.names();
    out.write`
      if (${GUARD} === ${UNSEEN}) {
        for (let ${word} = 0; ${word} < ${code.layout.indexWords}; ++${word}) ${this.crossed}[${word}] = 0;
        ${LIFTED} = 0, ${GUARD} = ${holds} ? ${HOLDS} : ${BROKEN};
      }
      if (${GUARD} === ${IGNORED}) return ${UNFUSED};
      if (${GUARD} === ${HOLDS}) {
        if (!${this.isCrossed(from)}) return ${COMMITTED};
        if (${LIFTED} !== ${from}) ${piece} = ${cell}, ${cell} = 0, ${IS_UNPINNED} = ${holds}, ${LIFTED} = ${from}, ${cell} = ${piece};
        if (${IS_UNPINNED}) return ${COMMITTED};
      }
      return ${this.canBlame ? REFUSED : UNFUSED};`;
  }

  /** The outcome of a move. For a simple one the piece is put down, the guard is tested, and the piece is put back. */
  trial(isSimple: Expr, otherwise: Expr): Expr {
    const { unit, move } = this;
    const { out, code, prepared } = unit;
    const { names } = unit.event(move.signature);
    const { reads } = prepared.analysis.reading(move.guard);
    if (
      prepared.layout.model.properties.some(({ id, carried }) => carried && !isPiecePart(id) && reads.has(id))
    )
      return otherwise;
    const [from, to] = [names[move.from], names[move.to]];
    const isShort = all(isSimple, js`${from} !== ${to}`, code.places.isOccupied(from));
    if (!this.hasGuard) return js`${isShort} ? ${COMMITTED} : ${otherwise}`;
    const trial = out.once(move, 'trySimple', names, () => {
      out.write`if (${whileMoved(unit, from, to, js`${this.guard({ name: 'lifted' })}(${names[0]})`)}) return ${COMMITTED};`;
      if (this.canBlame) this.emitBlame();
      out.write`return ${this.canBlame ? REFUSED : UNFUSED};`;
    });
    if (this.canBlame) return js`${isShort} ? ${trial}(${names}) : ${otherwise}`;
    return js`${isShort} && ${trial}(${names}) === ${COMMITTED} ? ${COMMITTED} : ${otherwise}`;
  }
}
