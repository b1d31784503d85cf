import { isDeepStrictEqual } from 'node:util';
import { PlayoutError } from '../../index.ts';
import type { MatchDetails, SavedMatch } from '../../protocols/match/saved-match.ts';
import type { MatchLimits } from './limits.ts';
import { damaged, MatchError } from './match-error.ts';
import type { Question } from './referee.ts';
import type { RefereedGame, Ruling } from './refereed-game.ts';
import type { Referee, Referees } from './referees.ts';
import type { SaveFolder } from './save-folder.ts';

/** What the matches of a server share. */
export interface Premises {
  folder: SaveFolder;
  referees: Referees;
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
    const { sources, without, settings, edition, charts, seed, position, judges, moves } = this.saved;
    const { bundled, game, resigned } = this.details;
    const hostFile = this.premises.hostFileOf(game);
    const referee = (this.referee ??= this.premises.referees.refereeFor(this.id, {
      sources,
      without,
      settings,
      edition,
      bundled,
      hostFile,
    }));
    const progress = { charts, seed, position, judges, moves, resigned };
    try {
      // Only a referee reads rules. The charts reach the file with its next change.
      if (charts === undefined) {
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
    this.content = this.referee = undefined;
  }
}
