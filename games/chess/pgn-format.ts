import { PlayoutError, type Game, type Model } from '../../index.ts';
import { titleOf, type RecordedGame, type RecordFormat } from '../records/format.ts';
import { retrace } from '../records/retrace.ts';
import { wrapped } from '../records/text.ts';
import { pliesBefore, writeFenAt } from './fen.ts';
import { bare } from './move-text.ts';
import { chessNotation } from './notation.ts';
import { readPgn } from './pgn.ts';
import { playQuickly } from './quick-moves.ts';
import { isSanOrUci, writeSan } from './san.ts';
import { coordinatesOf } from './uci.ts';

const USUAL_START = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';
/** Those of the seven required tags that a game here knows nothing about. */
const UNKNOWN_TAGS = { Event: '?', Site: '?', Date: '????.??.??', Round: '?', White: '?', Black: '?' };

function* read(text: string): Generator<RecordedGame> {
  for (const { line, tags, moves, error } of readPgn(text)) {
    const variant = tags.get('variant') ?? '';
    const isUsual = /^(?:standard|chess|normal|from position|)$/i.test(variant);
    yield {
      line,
      title: titleOf(tags.get('white'), tags.get('black')),
      settings: {},
      position: tags.get('fen') || undefined,
      steps: moves,
      remarks: isUsual ? [] : [`The record says that it is of the variant "${variant}".`],
      error,
    };
  }
}

function moveNumber(ply: number): number {
  return Math.floor(ply / 2) + 1;
}

function numbered(ply: number): string {
  return `${moveNumber(ply)}${ply % 2 === 0 ? '.' : '...'}`;
}

function whyNoMove(text: string): string | undefined {
  if (/^(?:--|Z0|0000|null|pass)$/i.test(text)) return 'It is a null move, and no rule lets a player pass.';
  return isSanOrUci(bare(text)) ? undefined : 'It is not a move in algebraic notation.';
}

function resultOf({ result, model }: Game): string {
  if (!result) return '*';
  return 'winner' in result ? (result.winner === model.players[0] ? '1-0' : '0-1') : '1/2-1/2';
}

function write(game: Game): string {
  const start = game.rehearsal().position;
  let ply = pliesBefore(start);
  let needsNumber = true;
  const words = retrace(game, (before, played) => {
    if (!played.isMove) {
      needsNumber = true;
      return [`{${played.text.replace(/[{}]/g, '')}}`];
    }
    if (!coordinatesOf(played)) throw new PlayoutError(`PGN has no way to write "${played.text}".`);
    const number = needsNumber || ply % 2 === 0 ? [numbered(ply)] : [];
    needsNumber = false;
    ply++;
    return [...number, writeSan(before, played)];
  });
  const result = resultOf(game);
  const tags = { ...UNKNOWN_TAGS, Result: result, ...(start !== USUAL_START && { SetUp: '1', FEN: start }) };
  const header = Object.entries(tags).map(([name, value]) => `[${name} "${value}"]\n`);
  return `${header.join('')}\n${wrapped([...words.flat(), result])}\n\n`;
}

function fits({ board, players, pieces }: Model): boolean {
  const has = (kind: string): boolean => pieces.some(({ name }) => name === kind);
  return board !== undefined && players.length === 2 && has('king') && has('pawn');
}

export const pgnFormat: RecordFormat = {
  name: 'pgn',
  title: 'PGN',
  extension: '.pgn',
  notation: chessNotation,
  fits,
  read,
  write,
  nameMove: ({ position }, ply, text) => `${numbered(pliesBefore(position) + ply)}${text.slice(0, 40)}`,
  whyNoMove,
  playQuickly,
  positionAfter: (game, plies) => writeFenAt(game, moveNumber(pliesBefore(game.startPosition) + plies)),
};
