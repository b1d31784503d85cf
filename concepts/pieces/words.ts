import { PIECE_KIND, PIECE_OWNER } from '../../charts/model/model.ts';
import {
  and,
  argument,
  CAPTURE,
  constant,
  DIRECT,
  equal,
  MOVE,
  not,
  opponentOf,
  PLACE,
  property,
  type Formula,
  type Term,
} from '../../charts/model/query.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { isSquare } from '../board/subjects.ts';
import { glossed, type ConceptWords } from '../wording.ts';
import type { PieceVerb } from './code.ts';
import { VERB_WORDINGS } from './verb-words.ts';

function canHoldPiece(scope: Scope, square: Term): boolean {
  return isSquare(scope, square) && scope.builder.model.pieces.length > 0;
}

function emptiness(scope: Scope, square: Term, word: string): Formula | undefined {
  const { mark } = scope.builder.vocabulary;
  if (!canHoldPiece(scope, square) && !(mark && isSquare(scope, square))) return undefined;
  const vacant = equal(property(square, mark ?? PIECE_KIND), constant(null));
  return word === 'occupied' ? not(vacant) : vacant;
}

function side(scope: Scope, square: Term, word: string): Formula | undefined {
  const { mark } = scope.builder.vocabulary;
  if (!canHoldPiece(scope, square) && !(mark && isSquare(scope, square))) return undefined;
  const [owner, player] = [property(square, mark ?? PIECE_OWNER), scope.side(square)];
  if (word === 'friendly') return equal(owner, player);
  return scope.builder.model.players.length === 2
    ? equal(owner, opponentOf(player))
    : and(not(equal(owner, player)), not(equal(owner, constant(null))));
}

export const words: ConceptWords<never, never, PieceVerb> = {
  title: 'Pieces',
  needs: 'board',
  wordings: [
    {
      says: 'empty|occupied|unoccupied',
      means: 'Whether a cell holds a piece.',
      role: 'defined',
      adjective: emptiness,
    },
    {
      says: 'friendly|enemy|opposing',
      means: "Whether a piece is the player's, or another player's.",
      role: 'defined',
      adjective: side,
    },
    {
      says: 'owner',
      means: 'Whose piece or mark is on a cell.',
      role: 'defined',
      part: (scope, square) =>
        scope.builder.vocabulary.mark && isSquare(scope, square)
          ? property(square, scope.builder.vocabulary.mark)
          : undefined,
    },
    ...glossed('defined', {
      'holds|contains': 'Tests the piece on a cell: `T holds a bishop or a queen`, `T holds no pawn`.',
    }),
    ...VERB_WORDINGS,
  ],
  relations: {},
  measures: {},
  verbs: {
    [MOVE]: (say) => say.active('moves'),
    [CAPTURE]: (say) => say.passive('captured'),
    [PLACE]: (say) => say.passive('placed', argument(say.message, DIRECT) ?? 'a piece', ['on', 'for']),
  },
};
