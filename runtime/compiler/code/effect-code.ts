import { HISTORY } from '../../../charts/analysis/footprint.ts';
import { GAME, NUMBER, OVER, PIECE_KIND, PIECE_OWNER, TURN, WINNER } from '../../../charts/model/model.ts';
import { CAPTURE, DRAW, MOVE, PASS_TURN, PLACE, WIN } from '../../../charts/model/query.ts';
import { blockedFunction } from './blocking-code.ts';
import { all, offset } from '../tree/emitter.ts';
import type { EventCode } from './event-code.ts';
import { CAPTURES_MADE, isPiecePart, RESULT_RULE } from '../../forms/layout.ts';
import { nameOf } from '../query/board-code.ts';
import { putFunction } from './put-code.ts';
import type { Signature } from '../../forms/signatures.ts';
import type { Unit } from './unit.ts';

/** What the charts of a slice need an event's effect to keep up. */
export interface Needs {
  /** Whether anything reads the property, so that it must travel with its piece. */
  isRead(property: string): boolean;
  /** Whether anything listens to captures, and so looks at the captured piece. */
  showsCaptures: boolean;
  /** Whether any copy, and any lasting one, keeps a variable that stands for a piece. */
  hasPieces: boolean;
  hasLastingPieces: boolean;
}

/** What differs between the scheduler's code and a fused superstep. */
export interface Effects extends Needs {
  /** An expression for the index of the chart that sends. */
  sendingChart: string;
  /** A statement for an effect that cannot be had. */
  fail: string;
  /** A statement for an effect that the site in the local `site` forbids. */
  forbid: string;
  follow(from: string, to: string): void;
  /** Sends the capture of the piece on a Square. */
  capture(signature: Signature, square: string): void;
  callHost(event: EventCode): void;
}

function emitWrite({ out, prepared: { layout } }: Unit, id: string, owner: string, value: string): void {
  out.line(
    `S.${layout.property(id).type === NUMBER ? 'setNumber' : 'set'}(${offset(layout.base(id), owner)}, ${value});`,
  );
}

/** A test that there is something for the message to act on. Without it the message is passed over. */
export function hasSubject(
  { prepared: { layout } }: Unit,
  { signature }: EventCode,
  [first]: string[],
): string {
  const { verb, property } = signature;
  const onPiece =
    verb === MOVE ||
    verb === CAPTURE ||
    (property !== undefined && layout.property(property).carried === true);
  if (onPiece && layout.board)
    return all(
      `${first} !== 0`,
      `${first} < ${layout.board.first + layout.board.size}`,
      `M[${offset(layout.pieces, first)}] !== 0`,
    );
  return first === undefined || verb === PASS_TURN ? 'true' : `${first} !== 0`;
}

/** Applies an event to the store. It may return early, if the event comes to nothing. */
export function emitEffect(unit: Unit, event: EventCode, effects: Effects): void {
  const { out, prepared } = unit;
  const { layout } = prepared;
  const { verb, property } = event.signature;
  const [first, second, third] = event.names;
  const [old, value] = [event.old, event.value].map((variable) => (variable ? nameOf(variable) : ''));
  const game = String(layout.knownId(GAME));
  const piece = (square: string): string => `M[${offset(layout.pieces, square)}]`;
  const carried = layout.model.properties.filter(
    (each) => each.carried && !isPiecePart(each.id) && effects.isRead(each.id),
  );
  const initial = (each: (typeof carried)[number]): string =>
    String(layout.encode(each.initial, each.type === NUMBER));
  const carry = (from: string | undefined, to: string): void => {
    for (const each of carried) {
      const held = from === undefined ? initial(each) : unit.code.read(each.id, from);
      out.when(`${unit.code.read(each.id, to)} !== ${held}`, () => emitWrite(unit, each.id, to, held));
    }
  };
  const requireSquare = (square: string): void =>
    out.line(
      `if (${square} === 0 || ${square} >= ${(layout.board?.first ?? 0) + (layout.board?.size ?? 0)}) ${effects.fail}`,
    );
  const put = (): string => putFunction(unit, effects.isRead(HISTORY));
  const takeFrom = (square: string): void => {
    const capture = prepared.signatures.of({ verb: CAPTURE, args: [] });
    if (!capture) return;
    const isForbiddable = prepared.analysis.footprints.some(
      ({ chart, forbids }) => chart.kind !== 'exception' && forbids.some((each) => each.verb === CAPTURE),
    );
    const blocked = isForbiddable ? blockedFunction(unit, capture) : undefined;
    out.when(`${piece(square)} !== 0`, () => {
      if (blocked) out.line(`if ((${out.local('site')} = ${blocked}(${square})) !== 0) ${effects.forbid}`);
      effects.capture(capture, unit.named([square])[0]);
    });
  };
  const clear = (square: string): void => {
    out.line(`${put()}(${square}, 0);`);
    carry(undefined, square);
  };

  if (property !== undefined) {
    const { type, range } = layout.property(property);
    const fits = range ? `R.isInRange(${value}, ${range.join(', ')})` : `Number.isFinite(${value})`;
    if (type === NUMBER) out.line(`if (!${fits}) ${effects.fail}`);
    out.when(`${value} !== ${old}`, () => {
      if (!isPiecePart(property)) return emitWrite(unit, property, first, value);
      const [kind, owner] = [PIECE_KIND, PIECE_OWNER].map((part) =>
        part === property ? value : unit.code.read(part, first),
      );
      out.line(`${put()}(${first}, ${kind} && ${kind} << ${layout.ownerBits} | ${owner});`);
    });
  } else if (verb === MOVE) {
    requireSquare(second);
    out.when(`${first} !== ${second}`, () => {
      takeFrom(second);
      out.line(`${put()}(${second}, ${piece(first)});`);
      carry(first, second);
      clear(first);
      effects.follow(first, second);
    });
  } else if (verb === CAPTURE && layout.board) {
    if (effects.showsCaptures) {
      // The piece is set beside the board, where a rule can still ask whose it was.
      out.line(`${value} = ${layout.board.first + layout.board.size} + M[${CAPTURES_MADE}];`);
      out.line(`S.set(${CAPTURES_MADE}, (M[${CAPTURES_MADE}] + 1) % ${layout.board.size});`);
      out.line(`S.set(${offset(layout.pieces, value)}, ${piece(first)});`);
      carry(first, value);
    }
    clear(first);
    effects.follow(first, String(layout.voidSquare));
  } else if (verb === PLACE) {
    requireSquare(third);
    takeFrom(third);
    out.line(`${put()}(${third}, ${first} << ${layout.ownerBits} | ${second});`);
  } else if (verb === PASS_TURN) {
    emitWrite(unit, TURN, game, `K.mover = ${value}`);
  } else if (verb === WIN || verb === DRAW) {
    emitWrite(unit, OVER, game, String(layout.trueId));
    if (verb === WIN) emitWrite(unit, WINNER, game, first);
    out.line(`S.set(${RESULT_RULE}, ${effects.sendingChart});`);
  } else if (layout.model.hosted.some((each) => each.verb === verb)) {
    effects.callHost(event);
  }
}
