import type { Value } from '../../charts/model.ts';
import { MOVER, type Message } from '../../charts/query.ts';
import { nameOf } from '../board-code.ts';
import { any, offset } from '../emitter.ts';
import { putFunction } from '../effect-code.ts';
import { isPiecePart } from '../layout.ts';
import { COMMITTED, REFUSED } from '../scheduler.ts';
import type { Unit } from '../unit.ts';
import { watchedKinds } from './guards.ts';
import { UNFUSED } from './local-copy.ts';
import { allowsKind, type PlainMove } from './plain-moves.ts';

/** What `shielding` says of the position: whether any of the mover's pieces keeps the guard by blocking sight. */
export const UNSEEN = 0;
const UNSHIELDED = 1;
const SHIELDED = 2;
const BROKEN = 3;
/** So few moves are wanted that it is quicker to try them than to look at the position. */
export const IGNORED = 4;

/** The code that tells which moves need no trial. */
export class PlainMoveCode {
  readonly move: PlainMove;
  /** The role of the Square that the piece leaves. */
  readonly role: string;
  private readonly unit: Unit;
  private readonly watched: Set<string> | undefined;
  /** By piece: the player for whom the guard does not look at it, who is its owner, or 0. */
  private readonly unwatched: Uint8Array | undefined;

  constructor(unit: Unit, move: PlainMove) {
    this.unit = unit;
    this.move = move;
    this.role = move.signature.slots[move.from].role;
    const { layout } = unit.prepared;
    const { players, pieces } = layout.model;
    const watched = (this.watched = watchedKinds(unit.prepared, move.guard));
    if (!watched) return;
    this.unwatched = new Uint8Array((players.length + pieces.length + 1) << layout.ownerBits);
    for (const { name } of pieces.filter((kind) => !watched.has(kind.name)))
      for (let player = 1; player <= players.length; player++)
        this.unwatched[(layout.idOf(name) << layout.ownerBits) | player] = player;
  }

  /** Whether a rule about the move may fit when the piece that moves is of this kind. */
  mayFit(pattern: Message, kind: Value | undefined): boolean {
    return allowsKind(pattern, this.role, kind);
  }

  /** A test, of the event's arguments, that the move of such a piece sets off more than a plain one does. */
  isOdd(kind: Value | undefined): string {
    const { unit, move } = this;
    const event = unit.event(move.signature);
    unit.out.line(`${unit.out.local(nameOf(MOVER))} = ${event.names[0]};`);
    return any(
      move.hasCaptureRules ? `${this.pieceIn(move.to)} !== 0` : 'false',
      unit.code.test(move.onPieceMove(event.args[move.from], event.args[move.to], kind)),
      ...move.exceptions
        .filter((pattern) => this.mayFit(pattern, kind))
        .map((pattern) => event.matches(pattern, 'after', [], () => false)),
    );
  }

  /** The outcome of a move if it can be told with no trial, given the local `isPlain`, or else `UNFUSED`. */
  foreseen(kind: Value | undefined): string {
    const { unit, move, unwatched } = this;
    if (!unwatched || this.watched?.has(String(kind))) return String(UNFUSED);
    const { names } = unit.event(move.signature);
    const table = unit.out.constant(unwatched, 'unwatched');
    const isOwn = `(${this.pieceIn(move.to)} & ${(1 << unit.prepared.layout.ownerBits) - 1}) === ${names[0]}`;
    const foresee = unit.out.once(unwatched, 'foresee', [nameOf(MOVER), 'from', 'to'], () =>
      this.emitForesee(table),
    );
    const outcome = `shielding === ${UNSHIELDED} ? ${COMMITTED} : ${foresee}(${names[0]}, ${names[move.from]}, ${names[move.to]})`;
    return `isPlain && ${table}[${this.pieceIn(move.from)}] === ${names[0]} && !(${isOwn}) ? (${outcome}) : ${UNFUSED}`;
  }

  /**
   * A test of the guard marks the Squares that its sight crosses. If it holds, a piece elsewhere shields nothing.
   * If it fails, a piece that lands elsewhere, and takes nothing, does not mend it.
   */
  private emitForesee(unwatched: string): void {
    const { unit, move } = this;
    const { out, code, prepared } = unit;
    const mover = nameOf(MOVER);
    const crossed = out.constant(new Uint8Array(code.geometry.extent), 'crossed');
    const [holdsBare, holdsMarking] = [
      {
        name: 'bare',
        blocks: (_: string, piece: string) => `${piece} !== 0 && ${unwatched}[${piece}] !== looker`,
      },
      {
        name: 'marking',
        blocks: (square: string, piece: string) => `(${crossed}[${square}] = tick, ${piece} !== 0)`,
      },
    ].map(
      (lens) =>
        `${out.define(out.fresh('guard'), [mover], () => out.line(`return ${code.through(lens).test(move.guard)};`))}(${mover})`,
    );
    for (const name of ['looker', 'leaving', 'mayLeave']) out.shared(name);
    const cell = (square: string): string => `M[${offset(prepared.layout.pieces, square)}]`;
    out.when(`shielding === ${UNSEEN}`, () => {
      out.line(`looker = ${mover}, leaving = 0;`);
      out.line(`shielding = ${holdsBare} ? ${UNSHIELDED} : ${holdsMarking} ? ${SHIELDED} : ${BROKEN};`);
    });
    out.line(`if (shielding === ${UNSHIELDED}) return ${COMMITTED};`);
    out.line(`if (shielding === ${IGNORED}) return ${UNFUSED};`);
    out.when(`shielding === ${SHIELDED}`, () => {
      out.line(`if (${crossed}[from] !== tick) return ${COMMITTED};`);
      out.when('leaving !== from', () => {
        out.line(`const piece = ${cell('from')};`);
        out.line(`${cell('from')} = 0, S.forget();`);
        out.line(`mayLeave = ${holdsMarking}, leaving = from;`);
        out.line(`${cell('from')} = piece, S.forget();`);
      });
      out.line(`if (mayLeave) return ${COMMITTED};`);
    });
    out.line(`if (${cell('to')} !== 0 || ${crossed}[to] === tick) return ${UNFUSED};`);
    this.emitRefusal(String(UNFUSED));
  }

  /** Which of several rules has refused a move is not known here. */
  private emitRefusal(otherwise: string): void {
    const { guardians } = this.move;
    if (guardians.length === 1) this.unit.fire(guardians[0]);
    this.unit.out.line(`return ${guardians.length === 1 ? REFUSED : otherwise};`);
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
      const put = putFunction(unit, 'bare');
      out.line(`const moved = ${this.pieceIn(move.from)}, taken = ${this.pieceIn(move.to)};`);
      out.line(`${put}(${to}, moved), ${put}(${from}, 0), S.forget();`);
      out.line(`const holds = ${this.guard()}(${names[0]});`);
      out.line(`${put}(${from}, moved), ${put}(${to}, taken), S.forget();`);
      out.line(`if (holds) return ${COMMITTED};`);
      this.emitRefusal(otherwise);
    });
    return `(isPlain && ${from} !== ${to} && ${this.pieceIn(move.from)} !== 0 ? ${name}(${names.join(', ')}) : ${otherwise})`;
  }

  private guard(): string {
    const { out, code } = this.unit;
    return out.once(this.move.guard, 'guard', [nameOf(MOVER)], () =>
      out.line(`return ${code.test(this.move.guard)};`),
    );
  }

  private pieceIn(slot: number): string {
    return `M[${offset(this.unit.prepared.layout.pieces, this.unit.event(this.move.signature).names[slot])}]`;
  }
}
