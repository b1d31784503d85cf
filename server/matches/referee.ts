import { bundled } from '../../games/index.ts';
import {
  compileToPlay,
  isError,
  PlayoutError,
  type Host,
  type Program,
  type SavedGame,
} from '../../index.ts';
import { RefereedGame, type Progress } from './refereed-game.ts';

/** The inside of a thread that runs one rule set, for all the matches that are played by it. */

export interface RuleSet extends Pick<SavedGame, 'sources' | 'without' | 'settings'> {
  bundled?: string;
  /** The file named with `--host`. */
  hostFile?: string;
}

export type Question = keyof RefereedGame;

/** `unplayable`: the game could not be set up from its save. */
type Verdict = { answer: unknown } | { unplayable: string };

export interface RefereeCalls {
  /** `progress` is given when the thread does not hold that game. */
  judge(match: string, question: Question, args: unknown[], progress?: Progress): Verdict;
  forget(match: string): void;
}

/** After an exception the thread must be ended, since the games of a program share one machine. */
export function referee(rules: RuleSet, addedHost: Host): RefereeCalls {
  const games = new Map<string, RefereedGame>();
  let program: Program | undefined;
  return {
    judge(match, question, args, progress) {
      try {
        if (progress) games.set(match, new RefereedGame((program ??= programOf(rules, addedHost)), progress));
      } catch (error) {
        if (error instanceof PlayoutError) return { unplayable: error.message };
        throw error;
      }
      const game = games.get(match);
      if (!game) throw new Error(`The match ${match} is not loaded.`);
      return { answer: Reflect.apply(game[question], game, args) };
    },
    forget: (match) => void games.delete(match),
  };
}

function programOf({ sources, without, settings, bundled: name = '' }: RuleSet, addedHost: Host): Program {
  const { notation, host } = bundled.get(name) ?? {};
  const { program, diagnostics } = compileToPlay(sources, {
    isSaved: true,
    without,
    settings,
    notation,
    host: { ...host, ...addedHost },
  });
  if (!program) throw new PlayoutError(diagnostics.find(isError)?.message ?? 'The rules have an error.');
  return program;
}
