import * as v from 'valibot';
import { PlayoutError, readSave, type SavedGame, type Source } from '../../index.ts';
import type { RecordedGame, RecordFormat } from './format.ts';
import { RECORD_LIMITS, TOO_LONG } from './limits.ts';

const withOrigin = v.object({
  record: v.object({
    format: v.picklist(['pgn', 'sgf']),
    text: v.string(),
    played: v.array(v.string()),
    isWhole: v.boolean(),
  }),
});

function parsed(text: string): unknown {
  try {
    return JSON.parse(text.trimStart());
  } catch (error) {
    throw new PlayoutError(`The file is not a saved game, which is JSON. ${String(error)}`);
  }
}

function read(text: string): RecordedGame[] {
  const data = parsed(text);
  const { sources, without, settings, charts, edition, seed, secret, position, judges, moves } =
    readSave(data);
  const origin = v.is(withOrigin, data) ? data.record : undefined;
  if (moves.length > RECORD_LIMITS.plies) throw new PlayoutError(TOO_LONG);
  return [
    {
      line: 1,
      title: '',
      origin,
      sources,
      without,
      settings,
      charts,
      edition,
      seed,
      secret,
      position,
      judges,
      steps: moves,
      remarks: [],
    },
  ];
}

export function isSameText(one: readonly Source[], other: readonly Source[]): boolean {
  return one.length === other.length && one.every(({ text }, at) => text === other[at].text);
}

/** The save in a file, if it is one that was made under these sources and knows how they were read. */
export function savedUnder(sources: readonly Source[], text: string): SavedGame | undefined {
  try {
    const saved = readSave(parsed(text));
    return (saved.charts ?? saved.edition) && isSameText(saved.sources, sources) ? saved : undefined;
  } catch (error) {
    if (error instanceof PlayoutError) return undefined;
    throw error;
  }
}

/** What `game.save()` gives, as JSON, with the `record` that the game came from. Further fields, such as a match's, are ignored. */
export const saveFormat = {
  name: 'save',
  title: 'a saved game',
  extension: '.json',
  fits: () => true,
  read,
  write: (game, record) => `${JSON.stringify({ ...game.save(), record }, null, 2)}\n`,
  nameMove: (_, ply, text) => `move ${ply + 1}, "${text}",`,
} satisfies RecordFormat;
