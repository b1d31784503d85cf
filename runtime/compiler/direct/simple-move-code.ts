import type { Chart } from '../../../charts/model/chart.ts';
import type { Value } from '../../../charts/model/model.ts';
import { MOVER } from '../../../charts/model/query.ts';
import { isPiecePart } from '../../forms/layout.ts';
import { COMMITTED, REFUSED } from '../../machine/scheduler.ts';
import { whileMoved } from '../code/put-code.ts';
import type { Unit } from '../code/unit.ts';
import { nameOf } from '../names.ts';
import {
  allSquares,
  assign,
  both,
  either,
  hasAny,
  held,
  noSquares,
  without,
  type Bits,
} from '../query/bits.ts';
import type { Expr } from '../tree/code.ts';
import { all, any } from '../tree/fold.ts';
import { js } from '../tree/template.ts';
import type { GuardCode, Verdicts } from './guard-code.ts';
import type { SimpleMove } from './simple-moves.ts';

/** The code that judges one kind of simple move with a short trial, or with none. */
export class SimpleMoveCode {
  readonly move: SimpleMove;
  readonly guards: [Chart, GuardCode][];
  private readonly unit: Unit;

  constructor(unit: Unit, move: SimpleMove, guards: [Chart, GuardCode][]) {
    this.unit = unit;
    this.move = move;
    this.guards = guards;
  }

  /** Whether the move with the event's arguments is simple. */
  isSimple(): Expr {
    const { unit, move } = this;
    const { out, code } = unit;
    const event = unit.event(move.signature);
    const { from, to } = move;
    out.write`${nameOf(MOVER)} = ${event.names[0]};`;
    const isOdd = any(
      move.takesOddly && code.places.isOccupied(event.names[to]),
      ...(from === undefined
        ? []
        : move.listeners.map((setsOff) => code.test(setsOff(event.args[from], event.args[to])))),
      ...move.exceptions.map((pattern) => event.matches(pattern, 'after', [], () => false)),
    );
    return out.held(js`!${isOdd}`);
  }

  /** Whether the simple moves of such a piece of the mover's can often be judged with no trial. */
  foresees(kind: Value | undefined): boolean {
    return this.guards.every(([, guard]) => guard.foresees(kind));
  }

  /** Of such pieces, those that are in no guard's way. */
  free(pieces: Bits): Bits {
    return this.guards.reduce((left, [, guard]) => guard.free(left), pieces);
  }

  /** Takes out of the targets those that are known to be refused, and gives them, and the rest that are known to be legal. */
  emitVerdicts(
    kind: Value | undefined,
    origin: Parameters<GuardCode['verdicts']>[0],
    targets: Bits,
  ): Verdicts {
    const { unit } = this;
    const { out, code } = unit;
    let [safe, refused] = [this.foresees(kind) ? allSquares(code) : noSquares(code), noSquares(code)];
    for (const [chart, guard] of this.guards.filter(([, each]) => each.foresees(kind))) {
      const own = guard.verdicts(origin);
      const failing = held(out, both(targets, own.refused));
      unit.fire(chart, hasAny(failing));
      [safe, refused] = [held(out, both(safe, own.safe)), either(refused, failing)];
    }
    assign(out, targets, without(targets, refused));
    return { safe: both(targets, safe), refused };
  }

  /**
   * The outcome of a move. For a simple one the piece is put down, the guards are tested, and the piece is put back.
   * In a list, a guard may be known to hold.
   */
  trial(isSimple: Expr, otherwise: Expr, isListing = false): Expr {
    const { unit, move, guards } = this;
    const { out, code, prepared } = unit;
    const { names } = unit.event(move.signature);
    const reads = guards.flatMap(([, { test }]) => [...prepared.analysis.reading(test).reads]);
    if (
      prepared.layout.model.properties.some(
        ({ id, carried }) => carried && !isPiecePart(id) && reads.includes(id),
      )
    )
      return otherwise;
    const [mover, to] = [names[0], names[move.to]];
    const from = move.from === undefined ? undefined : names[move.from];
    const piece = from ? code.places.holding(from) : code.places.piece(names[move.kind ?? 0], mover);
    const isShort = all(
      isSimple,
      !from || js`${from} !== ${to}`,
      from ? code.places.isOccupied(from) : js`${names[move.kind ?? 0]} !== 0`,
    );
    if (guards.length === 0) return js`${isShort} ? ${COMMITTED} : ${otherwise}`;
    const trial = out.once(`simple ${move.signature.id} ${isListing}`, 'trySimple', names, () => {
      const cleared = guards.map(([, guard]) => isListing && out.held(guard.clears(mover, piece, from, to)));
      out.write`if (${all(...cleared)}) return ${COMMITTED};`;
      const failing = guards.reduceRight<Expr>(
        (rest, [, guard], at) => js`${any(cleared[at], guard.holds(mover))} ? ${rest} : ${at + 1}`,
        0,
      );
      const failed = whileMoved(unit, { from, to, piece }, failing);
      out.write`if (${failed} === 0) return ${COMMITTED};`;
      for (const [at, [chart]] of guards.entries()) unit.fire(chart, js`${failed} === ${at + 1}`);
      out.write`return ${REFUSED};`;
    });
    return js`${isShort} ? ${trial}(${names}) : ${otherwise}`;
  }
}
