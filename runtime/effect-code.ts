import { GAME, NUMBER, OVER, PIECE_KIND, PIECE_OWNER, TURN, WINNER } from '../charts/model.ts';
import { CAPTURE, DRAW, MOVE, PASS_TURN, PLACE, WIN } from '../charts/query.ts';
import { all, offset } from './emitter.ts';
import type { EventCode } from './event-code.ts';
import { CAPTURES_MADE, isPiecePart, RESULT_RULE } from './layout.ts';
import { nameOf } from './board-code.ts';
import { UNDEFINED } from './scheduler.ts';
import type { Unit } from './unit.ts';

/** What differs between the code for play and the code for trials. */
export interface Effects {
  /** Whether anything reads the property, so that it must travel with its piece. */
  isRead(property: string): boolean;
  /** Whether any copy keeps a variable that stands for a piece. */
  follows: boolean;
  /** Whether anything listens to captures, and so looks at the captured piece. */
  showsCaptures: boolean;
  /** The code that sends the capture of the piece on a Square. */
  capture(square: string): string;
  /** The name of the function by which a host method writes. */
  fire: string;
}

/** Writes a Square's piece, and keeps the index of pieces in step. */
export function putFunction({ out, prepared: { layout } }: Unit): string {
  const { index, indexWords, board, pieces } = layout;
  return out.once('put', 'put', ['s', 'piece'], () => {
    if (index !== undefined && board) {
      out.line(
        `const old = M[${offset(pieces, 's')}], n = s - ${board.first}, word = ${index} + (n >> 5), bit = 1 << n;`,
      );
      for (const code of ['old', 'piece'])
        out.line(
          `if (${code} !== 0) S.set(word + ${code} * ${indexWords}, M[word + ${code} * ${indexWords}] ^ bit);`,
        );
    }
    out.line(`S.set(${offset(pieces, 's')}, piece);`);
  });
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
  const { verb, property, id } = event.signature;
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
      `if (${square} === 0 || ${square} >= ${(layout.board?.first ?? 0) + (layout.board?.size ?? 0)}) return K.fail(${UNDEFINED}, K.sendingSite());`,
    );
  const clear = (square: string): void => {
    out.line(`${putFunction(unit)}(${square}, 0);`);
    carry(undefined, square);
  };

  if (property !== undefined) {
    if (layout.property(property).type === NUMBER)
      out.line(`if (!Number.isFinite(${value})) return K.fail(${UNDEFINED}, K.sendingSite());`);
    out.when(`${value} !== ${old}`, () => {
      if (!isPiecePart(property)) return emitWrite(unit, property, first, value);
      const [kind, owner] = [PIECE_KIND, PIECE_OWNER].map((part) =>
        part === property ? value : unit.code.read(part, first),
      );
      out.line(`${putFunction(unit)}(${first}, ${kind} && ${kind} << ${layout.ownerBits} | ${owner});`);
    });
  } else if (verb === MOVE) {
    requireSquare(second);
    out.when(`${first} !== ${second}`, () => {
      out.line(`if (${piece(second)} !== 0) ${effects.capture(second)}`);
      out.line(`${putFunction(unit)}(${second}, ${piece(first)});`);
      carry(first, second);
      clear(first);
      if (effects.follows) out.line(`K.follow(${first}, ${second});`);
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
    if (effects.follows) out.line(`K.follow(${first}, ${layout.voidSquare});`);
  } else if (verb === PLACE) {
    requireSquare(third);
    out.line(`if (${piece(third)} !== 0) ${effects.capture(third)}`);
    out.line(`${putFunction(unit)}(${third}, ${first} << ${layout.ownerBits} | ${second});`);
  } else if (verb === PASS_TURN) {
    emitWrite(unit, TURN, game, `K.mover = ${value}`);
  } else if (verb === WIN || verb === DRAW) {
    emitWrite(unit, OVER, game, String(layout.trueId));
    if (verb === WIN) emitWrite(unit, WINNER, game, first);
    out.line(`S.set(${RESULT_RULE}, K.sendingChart());`);
  } else if (layout.model.hosted.some((each) => each.verb === verb)) {
    out.line(`R.callHost(${[id, effects.fire, ...event.names].join(', ')});`);
  }
}
