import { KIND, NUMBER, PIECE_KIND, PLAYER, WORD, type Model } from '../../charts/model/model.ts';
import { CAPTURE, DIRECT, MOVE, PLACE, SENDER } from '../../charts/model/query.ts';
import { cells, store } from '../../runtime/compiler/names.ts';
import type { Expr } from '../../runtime/compiler/tree/code.ts';
import { js } from '../../runtime/compiler/tree/template.ts';
import type { Effects, VerbCode } from '../../runtime/compiler/verb-code.ts';
import { CAPTURES_MADE, isPiecePart } from '../../runtime/forms/layout.ts';
import type { ConceptCode } from '../concept.ts';

/** Pieces move, are captured and are placed. What a piece carries, such as being unmoved, goes with it. */

export type PieceVerb = typeof MOVE | typeof CAPTURE | typeof PLACE;

const squareIn = ({ board }: Model): string => board?.class ?? WORD;

const ON_PIECES: Pick<VerbCode, 'reads' | 'writes'> = {
  reads: [PIECE_KIND],
  writes: ({ properties }) => properties.flatMap(({ id, carried }) => (carried ? id : [])),
};

/** Gives a Square what the piece on another carries or, with no other, what a new piece does. */
function carry(effects: Effects, from: Expr | undefined, to: Expr): void {
  const { code } = effects;
  for (const { id, carried, initial, type } of code.layout.model.properties) {
    if (!carried || isPiecePart(id) || !effects.isRead(id)) continue;
    const value = from === undefined ? code.layout.encode(initial, type === NUMBER) : code.read(id, from);
    code.out.when(js`${code.read(id, to)} !== ${value}`, () => effects.write(id, to, value));
  }
}

function clear(effects: Effects, square: Expr): void {
  effects.put(square, 0);
  carry(effects, undefined, square);
}

/** Makes room for a piece that arrives. */
function takeFrom(effects: Effects, square: Expr): void {
  const { out, places } = effects.code;
  out.when(js`!${places.isOnBoard(square)}`, () => effects.fail());
  out.when(places.isOccupied(square), () => effects.send(CAPTURE, [square]));
}

function pieceText({ piece }: Parameters<VerbCode['text']>[0]): string {
  return `${piece?.owner ? `${piece.owner}'s` : 'the'} ${piece?.kind ?? 'piece'}`;
}

export const code: ConceptCode<never, never, PieceVerb> = {
  relations: {},
  measures: {},
  verbs: {
    [MOVE]: {
      ...ON_PIECES,
      topic: 'a piece moves',
      roles: (model) => ({ [SENDER]: squareIn(model), to: squareIn(model) }),
      implies: [{ verb: CAPTURE }],
      target: 'to',
      actsOnPiece: true,
      role: (role, moment, { args: [from, to] }) =>
        role === 'to' || (role === SENDER && moment === 'after') ? to : from,
      text: (event) => `${pieceText(event)} moves from ${event.texts[0]} to ${event.texts[1]}`,
      effect(effects, { args: [from, to] }) {
        const { out, places } = effects.code;
        out.when(js`${from} !== ${to}`, () => {
          takeFrom(effects, to);
          effects.put(to, places.holding(from));
          carry(effects, from, to);
          clear(effects, from);
          effects.follow(from, to);
        });
      },
    },
    [CAPTURE]: {
      ...ON_PIECES,
      topic: 'a piece is captured',
      roles: (model) => ({ [SENDER]: squareIn(model) }),
      actsOnPiece: true,
      // Where the piece lies afterwards.
      changes: { type: ({ model }) => squareIn(model), value: (_, [square]) => square },
      role: (role, moment, { args: [square], value }) =>
        role === SENDER && moment === 'after' ? value : square,
      text: (event) => `${pieceText(event)} is captured on ${event.texts[0]}`,
      effect(effects, { args: [square], value: aside }) {
        const { out, places, layout } = effects.code;
        if (!layout.board) return;
        const { first, size } = layout.board;
        if (aside && effects.isHeard(CAPTURE)) {
          // The piece is set beside the board, where a rule can still ask whose it was.
          out.write`
            ${aside} = ${first + size} + ${cells}[${CAPTURES_MADE}];
            ${store.set}(${CAPTURES_MADE}, (${cells}[${CAPTURES_MADE}] + 1) % ${size});
            ${store.set}(${aside} + ${layout.pieces}, ${places.holding(square)});`;
          carry(effects, square, aside);
        }
        clear(effects, square);
        effects.follow(square, layout.voidSquare);
      },
    },
    [PLACE]: {
      ...ON_PIECES,
      topic: 'a piece is placed',
      roles: (model) => ({ [DIRECT]: KIND, for: PLAYER, on: squareIn(model) }),
      implies: [{ verb: CAPTURE }],
      target: 'on',
      text: ({ values, texts }) => `${texts[1]}'s ${values[0]} is placed on ${texts[2]}`,
      effect(effects, { args: [kind, owner, square] }) {
        takeFrom(effects, square);
        effects.put(square, effects.code.places.piece(kind, owner));
      },
    },
  },
};
