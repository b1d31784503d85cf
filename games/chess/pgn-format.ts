import type { Model } from '../../index.ts';
import { IN_HAND } from '../../internal.ts';
import { titleOf, type RecordedGame, type RecordFormat, type Stated } from '../records/format.ts';
import { pliesBefore, withoutStaleRights, writeFenAt } from './fen.ts';
import { bare } from './move-text.ts';
import { chessNotation } from './notation.ts';
import { numbered, writePgn } from './pgn-writer.ts';
import { readPgn, type PgnGame } from './pgn.ts';
import { playQuickly } from './quick-moves.ts';
import { isSanOrUci } from './san.ts';

/** A closing comment such as "Black resigns." */
const ACTION = /^\s*((?:white|black)(?: [a-z]+){1,6})\.?\s*$/i;

function statedIn({ result, lastComment = '' }: PgnGame, { players }: Model): Stated | undefined {
  if (result === '*') return undefined;
  const winner = result === '1/2-1/2' ? null : players[Number(result === '0-1')];
  return { text: result, winner, action: ACTION.exec(lastComment)?.[1] };
}

function* read(file: string, model: Model): Generator<RecordedGame> {
  for (const game of readPgn(file)) {
    const { line, text, tags, moves, remarks, error } = game;
    const variant = tags.get('variant') ?? '';
    if (!/^(?:standard|chess|normal|from position|)$/i.test(variant))
      remarks.push(`The record says that it is of the variant "${variant}".`);
    const fen = tags.get('fen');
    yield {
      line,
      text,
      title: titleOf(tags.get('white'), tags.get('black')),
      settings: {},
      position: fen ? withoutStaleRights(fen, model, (remark) => remarks.push(remark)) : undefined,
      steps: moves,
      stated: statedIn(game, model),
      remarks,
      error,
    };
  }
}

function whyNoMove(text: string): string | undefined {
  if (/^(?:--|Z0|0000|null|pass)$/i.test(text)) return 'It is a null move, and no rule lets a player pass.';
  return isSanOrUci(bare(text)) ? undefined : 'It is not a move in algebraic notation.';
}

function fits({ board, players, pieces, properties }: Model): boolean {
  const has = (kind: string): boolean => pieces.some(({ name }) => name === kind);
  // A game of drops with no queen is of shogi's kin, whose moves PGN cannot write.
  const isOfOtherKin = properties.some(({ id }) => id === IN_HAND) && !has('queen');
  return board !== undefined && players.length === 2 && has('king') && has('pawn') && !isOfOtherKin;
}

export const pgnFormat: RecordFormat = {
  name: 'pgn',
  title: 'PGN',
  extension: '.pgn',
  notation: chessNotation,
  fits,
  read,
  write: writePgn,
  nameMove: ({ position }, ply, text) => `${numbered(pliesBefore(position) + ply)}${text.slice(0, 40)}`,
  whyNoMove,
  playQuickly,
  positionAfter: (game, plies, explorer) =>
    writeFenAt(game, Math.floor((pliesBefore(game.startPosition) + plies) / 2) + 1, explorer),
};
