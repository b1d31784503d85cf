import type { Value } from '../../../charts/model/model.ts';
import { MOVER, type Formula } from '../../../charts/model/query.ts';
import { freshVariable } from '../../../charts/model/unfold.ts';
import { whileMoved } from '../code/put-code.ts';
import type { Unit } from '../code/unit.ts';
import { nameOf, store } from '../names.ts';
import {
  allSquares,
  assign,
  both,
  either,
  noSquares,
  occupiedSquares,
  rowOf,
  without,
  type Bits,
} from '../query/bits.ts';
import type { Expr, Name } from '../tree/code.ts';
import { all } from '../tree/fold.ts';
import { js } from '../tree/template.ts';
import { watchOf, type Watch } from './guards.ts';

/** What is known of a guard in the position, and then for the moves of one piece. */
const UNSEEN = 0;
/** It holds after any move, unless that lands in the way and a piece there may do harm. */
const HOLDS = 1;
/** It fails after any move that neither takes a piece nor lands in the way. */
const FAILS = 2;
const UNSURE = 3;

/** What can be told of some moves with no trial: the targets at which a guard holds, and those at which it fails. */
export interface Verdicts {
  safe: Bits;
  refused: Bits;
}

/** Pin analysis: one test of a guard for the position, and what that says of the mover's simple moves. */
export class GuardCode {
  readonly test: Formula;
  private readonly unit: Unit;
  private readonly watch: Watch | undefined;
  /** The bit set of the Squares that are in the way, or would be. */
  private readonly crossed: Name;
  /** What is known of the position; and for whom, and in which state, that was found. */
  private readonly state: Name;
  private readonly keys: Name[];

  constructor(unit: Unit, test: Formula) {
    const { out, prepared } = unit;
    this.unit = unit;
    this.test = test;
    this.watch = watchOf(prepared, test);
    this.crossed = out.constant(new Int32Array(prepared.layout.indexWords), 'crossed');
    [this.state, ...this.keys] = ['state', 'player', 'top', 'rollbacks'].map((text) =>
      out.fresh(text, 'shared'),
    );
  }

  /** Whether the moves of such a piece can often be judged with no trial. */
  foresees(kind: Value | undefined): boolean {
    return kind !== undefined && this.watch?.kinds.has(String(kind)) === false;
  }

  /** Starts a list of a player's moves. What is known of the position holds while that stays. */
  emitStart(player: Name): void {
    const [whose, top, rollbacks] = this.keys;
    if (this.watch)
      this.unit.out.write`
        if (${whose} !== ${player} || ${top} !== ${store.top} || ${rollbacks} !== ${store.rollbacks})
          ${this.state} = ${UNSEEN}, ${whose} = ${player}, ${top} = ${store.top}, ${rollbacks} = ${store.rollbacks};`;
  }

  /** A test of the guard that keeps nothing, since pieces are moved for it past the journal. */
  holds(mover: Expr): Expr {
    const { out, code } = this.unit;
    const write = (): void => out.write`return ${code.unremembering().test(this.test)};`;
    return js`${out.once(this, 'guard', [nameOf(MOVER)], write)}(${mover})`;
  }

  /** Of the mover's pieces that it foresees, those that are in nothing's way, if the guard holds now. */
  free(pieces: Bits): Bits {
    const { out, code } = this.unit;
    const holds = noSquares(code).fill(out.held(js`${this.seen()} === ${HOLDS} ? -1 : 0`));
    return without(both(pieces, holds), rowOf(code, this.crossed, 0));
  }

  /** For a piece that it foresees: one that is `free`, one that comes from an origin, or one that comes from off the board. */
  verdicts(origin: Name | 'free' | undefined): Verdicts {
    const { out, code } = this.unit;
    const seen = origin === 'free' ? HOLDS : out.held(this.seen());
    const standing =
      origin === 'free' || !origin
        ? seen
        : out.held(js`${this.isCrossed(origin)} ? ${this.lifted(origin)} : ${seen}`);
    const [holds, fails] = [HOLDS, FAILS].map((each) =>
      noSquares(code).fill(out.held(js`${standing} === ${each} ? -1 : 0`)),
    );
    const [crossed, occupied] = [rowOf(code, this.crossed, 0), occupiedSquares(code)];
    const clear = this.watch?.isShielded ? allSquares(code) : without(allSquares(code), crossed);
    const harmless = this.watch?.takingHelps ? either(clear, occupied) : without(clear, occupied);
    return { safe: both(holds, harmless), refused: without(fails, either(occupied, crossed)) };
  }

  /** A test that the guard is known to hold after one move, in the list that is being made. */
  clears(mover: Name, piece: Expr, from: Name | undefined, to: Name): Expr {
    const { out, code } = this.unit;
    const { layout } = code;
    const { players, pieces } = layout.model;
    const owners = new Uint8Array(layout.piece(players.length + pieces.length + 1, 0));
    for (const { name } of pieces.filter((kind) => this.foresees(kind.name)))
      for (let player = 1; player <= players.length; player++)
        owners[layout.piece(layout.idOf(name), player)] = player;
    if (!owners.some(Boolean)) return false;
    const taken = code.places.holding(to);
    return all(
      js`${out.table(owners, 'owners')}[${piece}] === ${mover} && ${this.seen(mover)} === ${HOLDS}`,
      !from || js`!${this.isCrossed(from)}`,
      this.watch?.isShielded === true || js`!${this.isCrossed(to)}`,
      this.watch?.takingHelps ? js`${code.places.ownerOf(taken)} !== ${mover}` : js`${taken} === 0`,
    );
  }

  private isCrossed(square: Expr): Expr {
    const place = js`${square} - ${this.unit.prepared.layout.firstSquare}`;
    return js`(${this.crossed}[${place} >> 5] & 1 << ${place}) !== 0`;
  }

  /** What is known of the position, which is looked at the first time. */
  private seen(mover: Name = nameOf(MOVER)): Expr {
    const { out, code } = this.unit;
    const look = out.once(this.crossed, 'lookAround', [nameOf(MOVER)], () => {
      const square = freshVariable({ name: '', type: code.layout.board?.class ?? '' });
      const each = (this.watch?.crossings(square) ?? []).map((where) => code.gathered(square, where));
      assign(out, rowOf(code, this.crossed, 0), each.reduce(either, noSquares(code)));
      out.write`return ${this.state} = ${code.test(this.test)} ? ${HOLDS} : ${FAILS};`;
    });
    return js`${this.state} || ${look}(${mover})`;
  }

  /** For a piece that is in the way. Where that can only help, all depends on whether the guard holds without it. */
  private lifted(origin: Name): Expr {
    const { unit } = this;
    const { out } = unit;
    if (!this.watch?.isShielded) return UNSURE;
    const from = out.fresh('from');
    const write = (): void =>
      out.write`return ${whileMoved(unit, { from }, this.holds(nameOf(MOVER)))} ? ${HOLDS} : ${FAILS};`;
    return js`${out.once(this.state, 'lifted', [nameOf(MOVER), from], write)}(${nameOf(MOVER)}, ${origin})`;
  }
}
