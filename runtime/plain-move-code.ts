import { NUMBER } from '../charts/model.ts';
import { MOVER } from '../charts/query.ts';
import { any, offset } from './emitter.ts';
import { nameOf } from './board-code.ts';
import { FIRST_ARGUMENT, NO_PARENT, PARENT } from './move-list.ts';
import type { PlainMove } from './plain-moves.ts';
import type { Unit } from './unit.ts';

/** How trials are skipped for one player in one position. */
export interface Shortcut {
  /** Whether the conditions hold now. It notes what they read. */
  watch(player: number): boolean;
  /** Whether a listed move by that player is plain, and writes nothing that was noted. */
  isIdle(events: Float64Array, at: number, player: number): boolean;
}

/** Writes a `Shortcut`. The conditions are written in a unit of their own, `watching`, whose reads are noted. */
export function emitShortcut(
  watching: Unit,
  plain: Unit,
  move: PlainMove,
): { watch: string; isIdle: string } {
  const { layout } = plain.prepared;
  const squares = new Uint8Array((layout.board?.first ?? 0) + (layout.board?.capacity ?? 0));
  const pieces = new Uint8Array(
    (layout.model.players.length + layout.model.pieces.length + 1) << layout.ownerBits,
  );
  const mover = nameOf(MOVER);

  const noted = {
    squares: watching.out.constant(squares, 'squaresRead'),
    pieces: watching.out.constant(pieces, 'piecesRead'),
  };
  watching.code.noted = noted;
  const watch = watching.out.define('watch', [mover], () => {
    watching.out.line(`${noted.squares}.fill(0);`);
    watching.out.line(`${noted.pieces}.fill(0);`);
    watching.out.line(`return ${watching.code.test(move.guard)};`);
  });

  const { out, code } = plain;
  const event = plain.event(move.signature);
  const [from, to] = [event.args[move.from], event.args[move.to]];
  const [squaresRead, piecesRead] = [
    out.constant(squares, 'squaresRead'),
    out.constant(pieces, 'piecesRead'),
  ];
  const isIdle = out.define('isIdle', ['events', 'at', mover], () => {
    out.line(
      `if (events[at] !== ${move.signature.id} || events[at + ${PARENT}] !== ${NO_PARENT}) return false;`,
    );
    for (const [slot, name] of event.names.entries()) {
      out.line(
        `const ${name} = events[at + ${FIRST_ARGUMENT + slot}]${move.signature.slots[slot].type === NUMBER ? '' : ' | 0'};`,
      );
    }
    out.line(
      `const moved = M[${offset(layout.pieces, nameOf(from))}], taken = M[${offset(layout.pieces, nameOf(to))}];`,
    );
    const touches = `(${squaresRead}[${nameOf(from)}] | ${squaresRead}[${nameOf(to)}] | ${piecesRead}[moved] | ${piecesRead}[taken]) !== 0`;
    const exceptions = move.exceptions.map((pattern) => event.matches(pattern, 'after', [], () => false));
    const isOdd = any(
      `${event.names[0]} !== ${mover}`,
      touches,
      move.hasCaptureRules ? 'taken !== 0' : 'false',
      code.test(move.onPieceMove(from, to)),
      ...exceptions,
    );
    out.line(`return !${isOdd};`);
  });
  return { watch, isIdle };
}
