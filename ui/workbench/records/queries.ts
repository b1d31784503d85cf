import { recordText } from '../../../games/records/bytes.ts';
import type { FormatName } from '../../../games/records/format.ts';
import { formatsFor, writeRecord } from '../../../games/records/formats.ts';
import { origins, type Origin } from '../../../games/records/origin.ts';
import { Replayer, type Replayed } from '../../../games/records/replay.ts';
import { compileToPlay, ELAPSE, type Program, type Source } from '../../../index.ts';
import type { Resumed, Rules } from '../../../protocols/session.ts';
import type { Imported } from '../kept-game.ts';
import type { GameContext } from '../queries.ts';

/** A file's bytes, or what was pasted. */
export type Content = Uint8Array | string;

export interface Written {
  name: FormatName;
  label: string;
  extension: string;
}

export interface Opened extends Pick<Replayed, 'error' | 'remarks' | 'plies'> {
  /** What to give the workspace, unless the game could not be started. */
  game?: {
    rules: Pick<Rules, 'settings' | 'without' | 'position' | 'seed'>;
    played: Resumed;
    record: Pick<Imported, 'origin' | 'ruleSettings'>;
    /** Files that must be reworded for the game to go as it went. */
    sources: Source[];
  };
}

const REWORDED =
  'Version 0.1 read these rules in another way. They are now reworded in the editor, to say what they meant in this game.';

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
export function titles({ program }: GameContext, content: Content, most: number): string[] {
  const found: string[] = [];
  for (const { title } of new Replayer(program, textOf(content)).records())
    if (found.push(title) === most) break;
  return found;
}

/** `own` takes the place of what an earlier record has set. */
export function open(
  { program }: GameContext,
  content: Content,
  number: number,
  own: Pick<Rules, 'without' | 'settings'>,
): Opened {
  const whole = compileToPlay(program.sources, { ...program.options, ...own }).program ?? program;
  const replayer = new Replayer(whole, textOf(content), { rereads: true });
  const reread = replayer.open(number);
  const reworded = replayer.format.name === 'save' ? asItWent(whole, textOf(content), reread) : undefined;
  const { replayed, game } = reworded ?? reread;
  const { error, plies } = replayed;
  const remarks = reworded ? [REWORDED] : replayed.remarks;
  if (!game) return { error, remarks, plies };
  const saved = game.save();
  const moves = game.history.map(({ text, events, isMove }, index) => ({
    ...saved.moves[index],
    notation: text,
    mover: isMove ? events[0].sender : null,
    isTimePassing: events[0].verb === ELAPSE,
  }));
  const record = { origin: origins.get(game), ruleSettings: replayer.format.ruleSettings };
  const rules = {
    settings: saved.settings,
    without: saved.without,
    position: saved.position,
    seed: undefined,
  };
  const sources = reworded ? program.sources.map(({ file }, at) => ({ ...saved.sources[at], file })) : [];
  return { error, remarks, plies, game: { rules, played: { moves, seed: saved.seed }, record, sources } };
}

type Played = ReturnType<Replayer['open']>;

function endOf({ replayed, game }: Played): string {
  return JSON.stringify([replayed.error, game?.state]);
}

/** A game of version 1 that these very rules no longer play as it went, under words that do. */
function asItWent(program: Program, save: string, reread: Played): Played | undefined {
  const replayer = new Replayer(program, save);
  const [{ edition }] = replayer.records();
  const kept = edition ? replayer.open(1) : undefined;
  if (!kept?.game || endOf(kept) === endOf(reread)) return undefined;
  const reworded = compileToPlay(kept.game.save().sources, program.options).program;
  const again = reworded && new Replayer(reworded, save, { rereads: true }).open(1);
  return again && endOf(again) === endOf(kept) ? again : undefined;
}
