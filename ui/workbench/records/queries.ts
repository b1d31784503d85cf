import { recordText } from '../../../games/records/bytes.ts';
import type { FormatName } from '../../../games/records/format.ts';
import { evidentFormat, formatsFor, writeRecord } from '../../../games/records/formats.ts';
import { origins, type Origin } from '../../../games/records/origin.ts';
import { Replayer, type Replayed } from '../../../games/records/replay.ts';
import { saveFormat } from '../../../games/records/save-format.ts';
import { PlayoutError, type Program } from '../../../index.ts';
import { meaningOf } from '../../../internal.ts';
import type { Resumed, Rules } from '../../../protocols/session.ts';
import { ScoreSheet } from '../../score-sheet.ts';
import type { Imported, Setup } from '../kept-game.ts';
import type { GameContext, TextContext } from '../queries.ts';
import { compileText, programOf } from '../reader.ts';

/** A file's bytes, or what was pasted. */
export type Content = Uint8Array | string;

export interface Written {
  name: FormatName;
  label: string;
  extension: string;
}

export interface Opened extends Pick<Replayed, 'error' | 'remarks' | 'plies'> {
  /** What to give the workspace. */
  game: { rules: Setup; played: Resumed; record: Pick<Imported, 'origin' | 'ruleSettings'> };
}

function textOf(content: Content): string {
  return typeof content === 'string' ? content : recordText(content);
}

export function formats({ program }: GameContext): Written[] {
  return formatsFor(program.model).map(({ name, extension }) => ({
    name,
    extension,
    label: name === 'save' ? 'Saved game' : name.toUpperCase(),
  }));
}

export function write({ game }: GameContext, wanted: FormatName, origin?: Origin): string {
  return writeRecord(game, wanted, origin);
}

/** Who played in each of the first games. */
export function titles(context: TextContext, content: Content, most: number): string[] {
  const text = textOf(content);
  if (evidentFormat(text) === saveFormat) return [...saveFormat.read(text)].map(({ title }) => title);
  const found: string[] = [];
  for (const { title } of new Replayer(textProgram(context), text).records())
    if (found.push(title) === most) break;
  return found;
}

/** Opens a game under the rules of the context or, if it is a save that they would play in another way, under its own. */
export function open(context: TextContext, content: Content, number: number): Opened {
  const text = textOf(content);
  if (evidentFormat(text) !== saveFormat) return opened(new Replayer(textProgram(context), text), number);
  const [{ sources = [], without = [], settings, charts, edition }] = saveFormat.read(text);
  const rules = { sources, without, settings, charts, edition };
  const byOwnRules = (usesCode: boolean): Opened => {
    const own = programOf({ ...context, saved: { rules, usesCode } });
    const { program } = compileText({ ...context, options: { ...context.options, without, settings } });
    const isSame = program !== undefined && meaningIn(program) === meaningIn(own);
    const found = opened(new Replayer(isSame ? program : own, text, { isOwn: true }), number);
    if (!isSame)
      found.game.rules = {
        ...found.game.rules,
        ...ownOptions(context),
        saved: { rules: own.saved, usesCode },
      };
    return found;
  };
  try {
    return byOwnRules(true);
  } catch {
    // The save may be of another game altogether. Any other fault shows again.
    return byOwnRules(false);
  }
}

function ownOptions({
  options: { without = [], settings = {} },
}: TextContext): Pick<Rules, 'without' | 'settings'> {
  return { without: [...without], settings };
}

function meaningIn({ specification }: Program): string {
  return meaningOf({ ...specification, examples: [], claims: [] });
}

function textProgram(context: TextContext): Program {
  const { program } = compileText(context);
  if (!program) throw new PlayoutError('Only a saved game can be imported until the rules have no errors.');
  return program;
}

/** Throws if the program's notation cannot write the game. */
function opened(replayer: Replayer, number: number): Opened {
  const { replayed, game } = replayer.open(number);
  const { error, plies, remarks } = replayed;
  if (!game) throw new PlayoutError(error ?? '');
  for (const move of game.moves().slice(0, 1)) game.notate(move);
  const { settings, without, position, judges, secret, opening, seed } = game.save();
  const rules = { settings, without, position, judges, secret, opening, seed: undefined, saved: undefined };
  const played = { moves: new ScoreSheet(game).entries(), seed, pending: game.pending };
  const record = { origin: origins.get(game), ruleSettings: replayer.format.ruleSettings };
  return { error, remarks, plies, game: { rules, played, record } };
}
