import type { MessagePort } from 'node:worker_threads';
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

export interface Job {
  match: string;
  /** Given when the thread does not hold that game. */
  progress?: Progress;
  question: Question;
  args: unknown[];
}

/** `unplayable`: the game could not be set up from its save. */
export type Verdict = { answer: unknown } | { unplayable: string };

/** Any other exception ends the thread, since the games of a program share one machine. */
export function referee(port: MessagePort, rules: RuleSet, addedHost: Host): void {
  const games = new Map<string, RefereedGame>();
  let program: Program | undefined;

  const judge = ({ match, progress, question, args }: Job): Verdict => {
    try {
      if (progress) games.set(match, new RefereedGame((program ??= programOf(rules, addedHost)), progress));
    } catch (error) {
      if (error instanceof PlayoutError) return { unplayable: error.message };
      throw error;
    }
    const game = games.get(match);
    if (!game) throw new Error(`The match ${match} is not loaded.`);
    return { answer: Reflect.apply(game[question], game, args) };
  };

  port.on('message', (job: Job | { forget: string }) => {
    if ('forget' in job) games.delete(job.forget);
    else port.postMessage(judge(job));
  });
}

function programOf({ sources, without, settings, bundled: name = '' }: RuleSet, addedHost: Host): Program {
  const { notation, host } = bundled.get(name) ?? {};
  const { program, diagnostics } = compileToPlay(sources, {
    without,
    settings,
    notation,
    host: { ...host, ...addedHost },
  });
  if (!program) throw new PlayoutError(diagnostics.find(isError)?.message ?? 'The rules have an error.');
  return program;
}
