import { PlayoutError, type Game, type Model } from '../../index.ts';
import { pgnFormat } from '../chess/pgn-format.ts';
import { sgfFormat } from '../go/sgf-format.ts';
import type { FormatName, RecordFormat } from './format.ts';
import { origins } from './origin.ts';
import { saveFormat } from './save-format.ts';

/** The formats that a program's games can be written in, the most particular first. */
export function formatsFor(model: Model): RecordFormat[] {
  return [pgnFormat, sgfFormat, saveFormat].filter((format) => format.fits(model));
}

export function evidentFormat(text: string): RecordFormat | undefined {
  if (/^\s*\{\s*"[^"]*"\s*:/.test(text)) return saveFormat;
  if (/^\s*\(\s*(?:;|[A-Z]{2}\[)/.test(text)) return sgfFormat;
  return /^\s*(?:\[\w+ +"|1\.)/.test(text) ? pgnFormat : undefined;
}

/** A file is known by its text, since its name may be anything. Throws a `PlayoutError` if it is not for these rules. */
export function formatOf(text: string, model: Model): RecordFormat {
  if (text.slice(0, 100).includes('\0'))
    throw new PlayoutError('The file is not UTF-8 text. If it is UTF-16, save it with the encoding UTF-8.');
  if (!/\S/.test(text)) throw new PlayoutError('The file is empty.');
  const fitting = formatsFor(model);
  const format = evidentFormat(text) ?? fitting[0];
  if (fitting.includes(format)) return format;
  const wanted = fitting.map(({ title }) => title).join(' or ');
  throw new PlayoutError(
    `The file is in ${format.title}, which is for another game. These rules take ${wanted}.`,
  );
}

/**
 * A game and its history as text, with all else that was in the record that it was opened from.
 * Throws a `PlayoutError` if the format cannot hold it.
 */
export function writeRecord(game: Game, name: FormatName, origin = origins.get(game)): string {
  const format = formatsFor(game.model).find((each) => each.name === name);
  if (!format) throw new PlayoutError(`A game of these rules cannot be written as "${name}".`);
  return format.write(game, name === 'save' || origin?.format === name ? origin : undefined);
}
