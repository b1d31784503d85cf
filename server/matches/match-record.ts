import { isDeepStrictEqual } from 'node:util';
import { PlayoutError, type EventInput } from '../../index.ts';
import type { MatchDetails, SavedMatch } from '../../protocols/match/saved-match.ts';
import type { MatchLimits } from './limits.ts';
import { damaged, MatchError } from './match-error.ts';
import type { Question, RuleSet } from './referee.ts';
import type { Progress, RefereedGame, Ruling } from './refereed-game.ts';
import type { Referee, Referees } from './referees.ts';
import type { SaveFolder } from './save-folder.ts';

/** What the matches of a server share. */
export interface Premises {
  folder: SaveFolder;
  referees: Referees;
  /** Threads of their own for the bots, so that no move waits for one to think. */
  thinkers: Referees;
  limits: MatchLimits;
  /** The file of host methods that the user named for a game. A save cannot name one. */
  hostFileOf(game: string | undefined): string | undefined;
  log(match: string, error: unknown): void;
}

/** A match's file, and the game that a referee runs from it. The file is the truth: the game can be rebuilt. */
export class MatchRecord {
  /** As last written. They stay in memory when the rest is closed. */
  details: MatchDetails;
  /** Not yet on disk. */
  isNew: boolean;
  private readonly id: string;
  private readonly premises: Premises;
  private content: SavedMatch | undefined;
  private referee: Referee | undefined;
  private thinker: Referee | undefined;

  constructor(id: string, premises: Premises, from: SavedMatch | MatchDetails) {
    this.id = id;
    this.premises = premises;
    this.content = 'match' in from ? from : undefined;
    this.details = 'match' in from ? from.match : from;
    this.isNew = 'match' in from;
  }

  get saved(): SavedMatch {
    return (this.content ??= this.premises.folder.read(this.id));
  }

  get moveCount(): number {
    return this.saved.moves.length;
  }

  async ask<Name extends Question>(
    question: Name,
    ...args: Parameters<RefereedGame[Name]>
  ): Promise<ReturnType<RefereedGame[Name]>> {
    const referee = (this.referee ??= this.premises.referees.refereeFor(this.id, this.rules));
    const { progress } = this;
    try {
      // Only a referee reads rules. The charts reach the file with its next change.
      if (progress.charts === undefined) {
        const read = await referee.ask(progress, 'charts');
        this.content &&= { ...this.content, charts: read };
      }
      return await referee.ask(progress, question, ...args);
    } catch (error) {
      if (!(error instanceof PlayoutError)) throw error;
      throw this.isNew
        ? new MatchError('rules', `The game cannot start. ${error.message}`)
        : damaged(error.message);
    }
  }

  /** What a bot would play now. */
  think(): Promise<EventInput[] | undefined> {
    const { premises, progress } = this;
    this.thinker ??= premises.thinkers.refereeFor(this.id, this.rules);
    return this.thinker.ask(progress, 'think', progress.moves, premises.limits.secondsToThink);
  }

  /** If the write fails, the referee's game, which has gone ahead of the file, is dropped. */
  async write(changes: Partial<MatchDetails>, ruling?: Pick<Ruling, 'kept' | 'moves'>): Promise<void> {
    const { saved, details } = this;
    const match = { ...details, ...changes };
    if (!ruling && !this.isNew && isDeepStrictEqual(match, details)) return;
    const moves = ruling ? [...saved.moves.slice(0, ruling.kept), ...ruling.moves] : saved.moves;
    const next = { ...saved, moves, match };
    try {
      await this.premises.folder.write(this.id, next);
    } catch (error) {
      this.referee?.forget();
      throw error;
    }
    [this.content, this.details, this.isNew] = [next, match, false];
  }

  remove(): Promise<void> {
    return this.premises.folder.remove(this.id);
  }

  close(): void {
    this.referee?.release();
    this.thinker?.release();
    this.content = this.referee = this.thinker = undefined;
  }

  private get rules(): RuleSet {
    const { sources, without, settings, edition } = this.saved;
    const { bundled, game } = this.details;
    return { sources, without, settings, edition, bundled, hostFile: this.premises.hostFileOf(game) };
  }

  private get progress(): Progress {
    const { charts, seed, secret, position, judges, moves } = this.saved;
    const { resigned, ending } = this.details;
    return { charts, seed, secret, position, judges, moves, resigned, ending };
  }
}
