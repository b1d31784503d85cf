import { PIECE_OWNER, type Value } from '../../../charts/model/model.ts';
import { equal, MOVER, property } from '../../../charts/model/query.ts';
import type { Slice } from '../../../charts/analysis/slice.ts';
import { nameOf } from '../query/board-code.ts';
import { all, any, offset } from '../tree/emitter.ts';
import { isPiecePart } from '../../forms/layout.ts';
import { emitMovedFor } from '../code/put-code.ts';
import { COMMITTED, REFUSED } from '../../machine/scheduler.ts';
import type { Unit } from '../code/unit.ts';
import { watchedKinds } from './guards.ts';
import { UNFUSED } from './local-copy.ts';
import type { Listener, PlainMove } from './simple-moves.ts';
import { unseenChoices } from './unseen-choice.ts';

/** What `shielding` says of the position: whether the guard holds in it. */
const UNSEEN = 0;
const HOLDS = 1;
const BROKEN = 2;
/** So few moves are wanted that it is quicker to try them than to look at the position. */
const IGNORED = 3;

/** The code that tells which moves need no trial. */
export class PlainMoveCode {
  readonly move: PlainMove;
  /** The name of the bit set of the Squares that the guard's sight has crossed. */
  readonly crossed: string;
  private readonly unit: Unit;
  private readonly watched: Set<string> | undefined;
  /** By piece: the player for whom the guard does not look at it, who is its owner, or 0. */
  private readonly unwatched: Uint8Array | undefined;
  private readonly choice: { listener: Listener; ways: number } | undefined;

  constructor(unit: Unit, move: PlainMove, slice: Slice) {
    this.unit = unit;
    this.move = move;
    const { layout } = unit.prepared;
    this.crossed = unit.out.constant(new Int32Array(layout.indexWords), 'crossed');
    const { players, pieces } = layout.model;
    const watched = (this.watched = watchedKinds(unit.prepared, move.guard));
    if (!watched) return;
    const { args } = unit.event(move.signature);
    for (const listener of move.listeners.filter(
      (each) => each.before(args[move.from], args[move.to]).isExact,
    )) {
      const ways = unseenChoices(unit.prepared, slice, listener.chart, watched) ?? 0;
      if (ways > 1) this.choice ??= { listener, ways };
    }
    this.unwatched = new Uint8Array((players.length + pieces.length + 1) << layout.ownerBits);
    for (const { name } of pieces.filter((kind) => !watched.has(kind.name)))
      for (let player = 1; player <= players.length; player++)
        this.unwatched[(layout.idOf(name) << layout.ownerBits) | player] = player;
  }

  /** Starts a list of a player's moves, or of only a few. What is known of the position holds while that stays. */
  emitStart(player: string | undefined): void {
    const { out } = this.unit;
    for (const name of ['shielding', 'looker', 'lookedTop', 'lookedRollbacks', 'leaving', 'mayLeave'])
      out.shared(name);
    if (!player) return out.line(`shielding = ${IGNORED}, looker = 0;`);
    out.when(`looker !== ${player} || lookedTop !== S.top || lookedRollbacks !== S.rollbacks`, () =>
      out.line(
        `shielding = ${UNSEEN}, looker = ${player}, lookedTop = S.top, lookedRollbacks = S.rollbacks;`,
      ),
    );
  }

  /**
   * Sets the local `isPlain`, of the event's arguments. Where only the number of moves is wanted, one that ends in an
   * unseen choice is plain too, and `ways` says how many it stands for.
   */
  emitIsPlain(isCounting: string): void {
    const { unit, move, choice } = this;
    const { out, code } = unit;
    const event = unit.event(move.signature);
    const [from, to] = [event.args[move.from], event.args[move.to]];
    const setsOff = (listener: Listener): string => code.test(listener.before(from, to).test);
    out.line(`${out.local(nameOf(MOVER))} = ${event.names[0]};`);
    if (choice) out.line(`const ways = ${setsOff(choice.listener)} ? ${choice.ways} : 1;`);
    const isOdd = any(
      choice
        ? `ways > 1 && !(${all(isCounting, code.test(equal(property(from, PIECE_OWNER), MOVER)))})`
        : 'false',
      move.hasCaptureRules ? `${this.pieceIn(move.to)} !== 0` : 'false',
      ...move.listeners.filter((listener) => listener !== choice?.listener).map(setsOff),
      ...move.exceptions.map((pattern) => event.matches(pattern, 'after', [], () => false)),
    );
    out.line(`const isPlain = !(${isOdd});`);
  }

  /** An expression for how many moves a plain one stands for. */
  get ways(): string {
    return this.choice ? 'ways' : '1';
  }

  /** Whether the plain moves of such a piece, or of some piece, can often be judged with no trial. */
  foresees(kind?: Value): boolean {
    return this.watched?.has(String(kind)) === false;
  }

  /**
   * What is known of the plain moves of the piece on a Square: they are `COMMITTED`, they are `REFUSED` unless they
   * take a piece or land on a Square that is `crossed`, or they are `UNFUSED` and need a trial.
   */
  standing(mover: string, from: string, isUnwatched = false): string {
    const { out, prepared } = this.unit;
    const table = out.constant(this.unwatched, 'unwatched');
    const foresee = out.once('foresee', 'foresee', [nameOf(MOVER), 'from'], () => this.emitForesee());
    const outcome = `shielding === ${HOLDS} && ${this.crossing(from, '&')} === 0 ? ${COMMITTED} : ${foresee}(${mover}, ${from})`;
    return isUnwatched
      ? outcome
      : `(${table}[M[${offset(prepared.layout.pieces, from)}]] !== ${mover} ? ${UNFUSED} : ${outcome})`;
  }

  /** The outcome of one move if it can be told with no trial, given the local `isPlain`, or else `UNFUSED`. */
  foreseen(): string | undefined {
    const { unit, move } = this;
    const { out, prepared } = unit;
    const { names } = unit.event(move.signature);
    if (!this.foresees()) return undefined;
    const name = out.once('foreseen', 'foreseen', names, () => {
      const taken = this.pieceIn(move.to);
      out.line(
        `if ((${taken} & ${(1 << prepared.layout.ownerBits) - 1}) === ${names[0]}) return ${UNFUSED};`,
      );
      out.line(`const standing = ${this.standing(names[0], names[move.from])};`);
      out.line(`if (standing !== ${REFUSED}) return standing;`);
      out.line(`if (${taken} !== 0 || ${this.crossing(names[move.to], '&')} !== 0) return ${UNFUSED};`);
      this.emitBlame();
      out.line(`return ${REFUSED};`);
    });
    return `isPlain ? ${name}(${names.join(', ')}) : ${UNFUSED}`;
  }

  emitBlame(test?: string): void {
    this.unit.fire(this.move.guardians[0], test);
  }

  /** Which of several rules has refused a move is known only to a whole trial. */
  private get canBlame(): boolean {
    return this.move.guardians.length === 1;
  }

  private crossing(square: string, operator: '&' | '|='): string {
    const place = `(${offset(0 - this.unit.code.geometry.board.first, square)})`;
    return `(${this.crossed}[${place} >> 5] ${operator} 1 << ${place})`;
  }

  /**
   * A test of the guard marks the Squares that its sight crosses. If it holds, a piece elsewhere shields nothing.
   * If it fails, a piece that lands elsewhere, and takes nothing, does not mend it.
   */
  private emitForesee(): void {
    const { unit, move } = this;
    const { out, code, prepared } = unit;
    const mover = nameOf(MOVER);
    const lens = {
      name: 'marking',
      blocks: (square: string, piece: string) => `(${this.crossing(square, '|=')}, ${piece} !== 0)`,
    };
    const holds = `${out.define(out.fresh('guard'), [mover], () => out.line(`return ${code.through(lens).test(move.guard)};`))}(${mover})`;
    const cell = `M[${offset(prepared.layout.pieces, 'from')}]`;
    out.when(`shielding === ${UNSEEN}`, () => {
      out.line('leaving = 0;');
      out.line(`for (let word = 0; word < ${prepared.layout.indexWords}; word++) ${this.crossed}[word] = 0;`);
      out.line(`shielding = ${holds} ? ${HOLDS} : ${BROKEN};`);
    });
    out.line(`if (shielding === ${IGNORED}) return ${UNFUSED};`);
    out.when(`shielding === ${HOLDS}`, () => {
      out.line(`if (${this.crossing('from', '&')} === 0) return ${COMMITTED};`);
      out.when('leaving !== from', () => {
        out.line(`const piece = ${cell};`);
        out.line(`${cell} = 0;`);
        out.line(`mayLeave = ${holds}, leaving = from;`);
        out.line(`${cell} = piece;`);
      });
      out.line(`if (mayLeave) return ${COMMITTED};`);
    });
    out.line(`return ${this.canBlame ? REFUSED : UNFUSED};`);
  }

  /** The outcome of a move, given the local `isPlain`. For a plain one the piece is put down, the guard is tested, and the piece is put back. */
  trial(otherwise: string): string {
    const { unit, move } = this;
    const { out, prepared } = unit;
    const { names } = unit.event(move.signature);
    const { reads } = prepared.analysis.reading(move.guard);
    const isCarried = prepared.layout.model.properties.some(
      ({ id, carried }) => carried && !isPiecePart(id) && reads.has(id),
    );
    if (isCarried) return otherwise;
    const [from, to] = [names[move.from], names[move.to]];
    const name = out.once(move, 'tryPlain', names, () => {
      emitMovedFor(unit, from, to, `const holds = ${this.guard()}(${names[0]});`);
      out.line(`if (holds) return ${COMMITTED};`);
      if (this.canBlame) this.emitBlame();
      out.line(`return ${this.canBlame ? REFUSED : otherwise};`);
    });
    return `(isPlain && ${from} !== ${to} && ${this.pieceIn(move.from)} !== 0 ? ${name}(${names.join(', ')}) : ${otherwise})`;
  }

  /** What it finds holds for a moment only, so through a lens nothing is remembered. */
  private guard(): string {
    const { out, code } = this.unit;
    return out.once(this.move.guard, 'guard', [nameOf(MOVER)], () =>
      out.line(`return ${code.through({ name: 'passing' }).test(this.move.guard)};`),
    );
  }

  private pieceIn(slot: number): string {
    return `M[${offset(this.unit.prepared.layout.pieces, this.unit.event(this.move.signature).names[slot])}]`;
  }
}
