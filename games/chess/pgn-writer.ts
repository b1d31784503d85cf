import { PlayoutError, type Game } from '../../index.ts';
import { AMEND } from '../../internal.ts';
import { sharedWith, type Origin } from '../records/origin.ts';
import { retrace } from '../records/retrace.ts';
import { wrapped } from '../records/text.ts';
import { pliesBefore } from './fen.ts';
import { readAnnotated, type Annotated } from './pgn.ts';
import { writeSan } from './san.ts';
import { coordinatesOf } from './uci.ts';
import { writeDrop } from './drops.ts';

const USUAL_START = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';
/** The seven required tags, in their order. */
const ROSTER = { Event: '?', Site: '?', Date: '????.??.??', Round: '?', White: '?', Black: '?', Result: '*' };
/** They describe how a game ended, so they go when it is played another way. */
const OF_THE_ENDING = new Set(['termination', 'plycount']);

export function numbered(ply: number): string {
  return `${Math.floor(ply / 2) + 1}${ply % 2 === 0 ? '.' : '...'}`;
}

function comment(text: string): string {
  return `{${text.replaceAll('{', '(').replaceAll('}', ')')}}`;
}

function resultOf({ result, model }: Game): string {
  if (!result) return '*';
  return 'winner' in result ? (result.winner === model.players[0] ? '1-0' : '0-1') : '1/2-1/2';
}

/** Later tags take the place of earlier ones of the same name, in any letter case. */
function header(tags: [string, string][]): string {
  const merged = new Map<string, [string, string]>();
  for (const [name, value] of tags)
    merged.set(name.toLowerCase(), [merged.get(name.toLowerCase())?.[0] ?? name, value]);
  return [...merged.values()]
    .map(([name, value]) => `[${name} "${value.replace(/["\\]/g, '\\$&')}"]\n`)
    .join('');
}

/** The record's main line from a move on, as it was written. Its comment may end in ";", so a line break follows. */
function lineFrom({ text, moveOffsets, movesEnd }: Annotated, move: number, firstPly: number): string {
  const line = text.slice(moveOffsets[move], movesEnd).trim();
  return `${numbered(firstPly + move)} ${line}${line.includes(';') ? '\n' : ''}`;
}

/** With an origin, its tags and annotations are kept, and moves of it that the game has left become a variation. */
export function writePgn(game: Game, origin?: Origin): string {
  const start = game.rehearsal().position;
  const firstPly = pliesBefore(start);
  const source = origin && readAnnotated(origin.text);
  const shared = origin ? sharedWith(game, origin) : { entries: 0, moves: 0, isSame: false };
  const count = game.history.filter(({ isMove }) => isMove).length;
  const notes = (source?.notes ?? []).slice(0, shared.moves + 1);
  const note = (after: number, text: string): void => void (notes[after] ??= []).push(text);
  if (source && shared.moves < source.moveOffsets.length) {
    const fork = Math.min(shared.moves, count - 1);
    // Other programs would refuse the whole game for a bad move in a variation.
    if (origin.isWhole && fork >= 0) {
      const rest = lineFrom(source, shared.moves, firstPly);
      const repeated = fork < shared.moves ? `${numbered(firstPly + fork)} ${source.moves[fork]} ` : '';
      const ending = source.result === '*' ? '' : ` {${source.result}}`;
      note(fork + 1, `(${repeated}${rest}${ending})`);
    } else note(0, comment(`The record goes on: ${lineFrom(source, shared.moves, firstPly)}`));
  }

  let [moves, entries] = [0, 0];
  let needsNumber = true;
  const words = retrace(game, (before, played) => {
    const isRecorded = entries++ < shared.entries;
    if (!played.isMove) {
      needsNumber = true;
      return isRecorded || played.events[0].verb === AMEND ? [] : [comment(played.text)];
    }
    if (!coordinatesOf(played) && !writeDrop(game.model, played))
      throw new PlayoutError(`PGN has no way to write "${played.text}".`);
    const ply = firstPly + moves++;
    const number = needsNumber || ply % 2 === 0 ? [numbered(ply)] : [];
    const suffix =
      (isRecorded && /[^\p{L}\d+#).][^\p{L}\d]*$/u.exec(source?.moves[moves - 1] ?? '')?.[0]) || '';
    needsNumber = (notes.at(moves)?.length ?? 0) > 0;
    return [...number, `${writeSan(before, played)}${suffix}`, ...(notes.at(moves) ?? [])];
  });

  const result = shared.isSame && source && source.result !== '*' ? source.result : resultOf(game);
  const kept = (source?.tagList ?? []).filter(
    ([name]) => shared.isSame || !OF_THE_ENDING.has(name.toLowerCase()),
  );
  const hasSetUp = start !== USUAL_START || source?.tags.has('fen') === true;
  const own = Object.entries({ Result: result, ...(hasSetUp && { SetUp: '1', FEN: start }) });
  const movetext = wrapped([...(notes.at(0) ?? []), ...words.flat(), result]);
  return `${header([...Object.entries(ROSTER), ...kept, ...own])}\n${movetext}\n\n`;
}
