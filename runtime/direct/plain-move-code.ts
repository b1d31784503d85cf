import { MOVER } from '../../charts/query.ts';
import { nameOf } from '../board-code.ts';
import { any, offset } from '../emitter.ts';
import { putFunction } from '../effect-code.ts';
import { isPiecePart } from '../layout.ts';
import { COMMITTED, REFUSED } from '../scheduler.ts';
import type { Unit } from '../unit.ts';
import { watchedKinds } from './guards.ts';
import type { PlainMove } from './plain-moves.ts';

/** The code that tells which moves need no trial. */
export class PlainMoveCode {
  readonly move: PlainMove;
  private readonly unit: Unit;
  /** By piece: the player for whom the guard does not look at it, who is its owner, or 0. */
  private readonly unwatched: Uint8Array | undefined;

  constructor(unit: Unit, move: PlainMove) {
    this.unit = unit;
    this.move = move;
    const { layout } = unit.prepared;
    const { players, pieces } = layout.model;
    const watched = watchedKinds(unit.prepared, move.guard);
    if (!watched) return;
    this.unwatched = new Uint8Array((players.length + pieces.length + 1) << layout.ownerBits);
    for (const { name } of pieces.filter((kind) => !watched.has(kind.name)))
      for (let player = 1; player <= players.length; player++)
        this.unwatched[(layout.idOf(name) << layout.ownerBits) | player] = player;
  }

  /** A test, of the event's arguments, that the move sets off more than a plain one does. */
  isOdd(): string {
    const { unit, move } = this;
    const event = unit.event(move.signature);
    unit.out.line(`${unit.out.local(nameOf(MOVER))} = ${event.names[0]};`);
    return any(
      move.hasCaptureRules ? `${this.pieceIn(move.to)} !== 0` : 'false',
      unit.code.test(move.onPieceMove(event.args[move.from], event.args[move.to])),
      ...move.exceptions.map((pattern) => event.matches(pattern, 'after', [], () => false)),
    );
  }

  /**
   * A test that a plain move is sure to keep the guard. `state` holds what is known of the position, and is 0 at first:
   * 1, no piece shields anything; 2, some may; 3, the guard fails already.
   */
  isSafe(state: string): string {
    const { unit, move, unwatched } = this;
    if (!unwatched) return 'false';
    const { out, prepared } = unit;
    const { names } = unit.event(move.signature);
    const table = out.constant(unwatched, 'unwatched');
    const mover = nameOf(MOVER);
    const holds = this.guard();
    const seeing = unit.code.seeingThrough((piece) => `${table}[${piece}] !== looker`);
    const holdsBare = out.define(out.fresh('bareGuard'), [mover], () => {
      out.line(`looker = ${mover};`);
      out.line(`return ${seeing.test(move.guard)};`);
    });
    const canLeave = out.define(out.fresh('canLeave'), [mover, 's'], () => {
      const cell = `M[${offset(prepared.layout.pieces, 's')}]`;
      out.line(
        `if (${state} === 0) ${state} = ${holdsBare}(${mover}) ? 1 : ${holds}(${mover}) ? 2 : 3, leaving = 0;`,
      );
      out.line(`if (${state} !== 2) return ${state} === 1;`);
      out.line('if (leaving === s) return mayLeave;');
      out.line(`const piece = ${cell};`);
      out.line(`${cell} = 0, S.forget();`);
      out.line(`mayLeave = ${holds}(${mover});`);
      out.line(`${cell} = piece, S.forget();`);
      out.line('leaving = s;');
      out.line('return mayLeave;');
    });
    for (const name of ['looker', 'leaving', 'mayLeave']) out.shared(name);
    const taken = this.pieceIn(move.to);
    const isOwn = `(${taken} & ${(1 << prepared.layout.ownerBits) - 1}) === ${names[0]}`;
    return `${table}[${this.pieceIn(move.from)}] === ${names[0]} && !(${isOwn}) && (${state} === 1 || ${canLeave}(${names[0]}, ${names[move.from]}))`;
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
      // Which of several rules has refused it is not known here.
      if (move.guardians.length === 1) unit.fire(move.guardians[0]);
      out.line(`return ${move.guardians.length === 1 ? REFUSED : otherwise};`);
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
