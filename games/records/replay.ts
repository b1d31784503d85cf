import {
  nameKey,
  PlayoutError,
  type Game,
  type Program,
  type Result,
  type Source,
  type StartOptions,
  type Value,
} from '../../index.ts';
import { blamingCharts, savedProgram } from '../../internal.ts';
import type { RecordedGame, RecordFormat } from './format.ts';
import { formatOf } from './formats.ts';
import { keyOf, origins } from './origin.ts';
import { playQuickly, playWhole, type Reached } from './play-record.ts';
import { Rulebook } from './rulebook.ts';
import { isSameText } from './save-format.ts';

/** What came of one game of a file. */
export interface Replayed {
  /** Counted from 1. */
  game: number;
  line: number;
  /** Who played, or empty. */
  title: string;
  /** How many moves were played, up to a refused one. */
  plies: number;
  /** After those moves, or null if the game could not be started. */
  position: string | null;
  /** The record's own, if it has one and was played to its end. Otherwise by the rules. */
  result: Result | null;
  /** By the rules and the moves alone. */
  ruled: Result | null;
  /** The result as the record writes it. */
  recorded: string | null;
  /** Our own count of a game that is won on points, such as "B+4.5". */
  score: string | null;
  /** Names the game, and the move and the rule if one was refused. */
  error: string | null;
  refused: Reached['refused'] | null;
  remarks: string[];
}

export interface Opened {
  replayed: Replayed;
  /** That game's part of a PGN or SGF file. */
  text?: string;
  /** Missing if it could not be started. */
  game?: Game;
}

/** What the user asks for. It holds for a record that does not say, and one that overrides it gets a remark. */
export interface ReplayOptions extends Pick<StartOptions, 'position' | 'seed'> {
  /** The settings that the user gave the program. */
  set?: Record<string, Value>;
  /** The program is known to mean what the save's own rules did, however they are worded. */
  isOwn?: boolean;
}

/** The games of one file, and the rules to play them by. */
export class Replayer {
  private readonly text: string;
  readonly format: RecordFormat;
  private readonly rulebook: Rulebook;
  private readonly asked: ReplayOptions;
  /** Quick play is taken back, so games that start alike can share one. */
  private started: { program: Program; game: Game } | undefined;

  /** Throws a `PlayoutError` if the text is no record of this program's games. */
  constructor(program: Program, text: string, asked: ReplayOptions = {}) {
    this.text = text;
    this.format = formatOf(text, program.model);
    this.rulebook = Rulebook.of(program, this.format.notation);
    this.asked = asked;
  }

  /** The games as they are written, not yet played. */
  *records(): Generator<RecordedGame> {
    let isEmpty = true;
    for (const record of this.format.read(this.text, this.rulebook.program.model)) {
      isEmpty = false;
      const { position = this.asked.position, seed = this.asked.seed ?? 0 } = record;
      yield { ...record, position, seed };
    }
    if (isEmpty) throw new PlayoutError(`The file holds no game in ${this.format.title}.`);
  }

  /** Plays every game, one by one, and keeps none. */
  *replayAll(): Generator<Replayed> {
    let number = 0;
    for (const record of this.records()) {
      yield this.report(
        record,
        ++number,
        () =>
          (this.format.playQuickly && playQuickly(...this.start(record), record, this.format)) ??
          this.playWhole(record),
      );
    }
  }

  /** Plays one game, as far as it goes, into a `Game` with its history. */
  open(number: number): Opened {
    let count = 0;
    for (const record of this.records()) if (++count === number) return this.opened(record, number);
    throw new PlayoutError(`There is no game ${number}: the last is ${count}.`);
  }

  /** Opens every game, one by one. */
  *openAll(): Generator<Opened> {
    let number = 0;
    for (const record of this.records()) yield this.opened(record, ++number);
  }

  private opened(record: RecordedGame, number: number): Opened {
    let whole: ReturnType<typeof playWhole> | undefined;
    const replayed = this.report(record, number, () => (whole = this.playWhole(record)));
    const { text } = record;
    const game = whole?.game;
    if (!game) return { replayed, text };
    const played = game.history.map(keyOf);
    const origin =
      text === undefined
        ? record.origin
        : { format: this.format.name, text, played, isWhole: replayed.error === null };
    if (origin) origins.set(game, origin);
    return { replayed, text, game };
  }

  private playWhole(record: RecordedGame): ReturnType<typeof playWhole> {
    const saved = this.asked.isOwn ? undefined : this.asSaved(record);
    const rulebook = saved ? Rulebook.of(saved) : this.rulebook;
    return blamingCharts(rulebook.program, () => playWhole(rulebook, record, this.format));
  }

  /** The program of a save that was made under these very rules, if they were then read in another way. */
  private asSaved({ sources, without = [], settings, charts, edition }: RecordedGame): Program | undefined {
    if (!sources || (charts ?? edition) === undefined || !this.hasText(sources)) return undefined;
    const named = this.rulebook.under(settings, without);
    const { without: leftOut = [], settings: set = {} } = named.options;
    const isChanged =
      leftOut.some((name) => !without.includes(name)) ||
      Object.keys(set).some((name) => !Object.keys(settings).some((own) => nameKey(own) === nameKey(name)));
    if (isChanged || named.saved.charts === charts) return undefined;
    const saved = savedProgram({ sources, without, settings, charts, edition }, named.options);
    return saved.saved.charts === named.saved.charts ? undefined : saved;
  }

  private hasText(sources: Source[]): boolean {
    return isSameText(sources, this.rulebook.program.sources);
  }

  private start({ settings, without, position, seed }: RecordedGame): [Program, Game] {
    const program = this.rulebook.under(settings, without);
    if (this.started?.program !== program || this.started.game.startPosition !== position)
      this.started = { program, game: program.start({ position, seed }) };
    return [program, this.started.game];
  }

  private report(record: RecordedGame, game: number, play: () => Reached): Replayed {
    const { line, title } = record;
    let reached: Reached | undefined;
    let fault = record.error;
    try {
      reached = play();
    } catch (error) {
      if (!(error instanceof PlayoutError)) throw error;
      fault ??= error.message;
    }
    const {
      plies = 0,
      position = null,
      result = null,
      ruled = null,
      score = null,
      refused = null,
      endings = [],
    } = reached ?? {};
    if (refused) {
      const rule = refused.rule === null ? '' : ` by ${refused.rule}`;
      fault = `${this.format.nameMove(record, plies, refused.move)} is refused${rule}. ${refused.message}`;
    }
    const remarks = [...this.differences(record), ...record.remarks];
    for (const [rule, ply] of endings)
      remarks.push(`${rule} ends the game after ply ${ply}, but the record goes on.`);
    remarks.push(...(reached?.remarks ?? []));
    const recorded = record.stated?.text ?? null;
    const error = fault === undefined ? null : `Game ${game}${title && ` (${title})`}: ${fault}`;
    return { game, line, title, plies, position, result, ruled, recorded, score, error, refused, remarks };
  }

  /** Where the record overrides what the user asked for, or was made under other rules. */
  private differences({ settings, sources, position }: RecordedGame): string[] {
    const remarks = Object.entries(this.asked.set ?? {})
      .filter(([name, value]) => Object.hasOwn(settings, name) && settings[name] !== value)
      .map(([name, value]) => `The ${name} is the record's ${settings[name]}, not ${value}.`);
    if (position !== this.asked.position && this.asked.position !== undefined)
      remarks.push("The game starts from the record's own position.");
    if (sources && !this.asked.isOwn && !this.hasText(sources))
      remarks.push('The game was saved under rules that are worded differently from these.');
    return remarks;
  }
}
