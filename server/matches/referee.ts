import { bundled } from '../../games/index.ts';
import { PlayoutError, Trainer, type Learnt, type Host, type Program } from '../../index.ts';
import { blamingCharts, savedProgram, type SavedRules } from '../../internal.ts';
import { RefereedGame, type Progress } from './refereed-game.ts';

/** The inside of a thread that runs one rule set, for all the matches that are played by it. */

export interface RuleSet extends Omit<SavedRules, 'charts'> {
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

/** A bot's first move under a rule set waits so long, at most, while it learns. */
const LEARNING_MS = 3000;
const MOST_LESSONS = 1000;

/** What the bots play by: what a bundled game ships, if these are just its rules, or else a few games against themselves. */
function learn(program: Program, { without, settings }: RuleSet, shipped: Learnt | undefined): Learnt {
  if (shipped && without.length + Object.keys(settings).length === 0) return shipped;
  const end = performance.now() + LEARNING_MS;
  const isLate = (): boolean => performance.now() > end;
  const trainer = new Trainer(program.start({ seed: 0, drivesDevices: false }), { from: shipped });
  while (trainer.games < MOST_LESSONS && !isLate() && trainer.play(isLate));
  if (trainer.games > 0) trainer.compareMethods(isLate);
  return trainer.learnt;
}

/** After an exception the thread must be ended, since the games of a program share one machine. */
export function referee(rules: RuleSet, addedHost: Host): RefereeCalls {
  const games = new Map<string, RefereedGame>();
  const { notation, host, learnt: shipped } = bundled.get(rules.bundled ?? '') ?? {};
  /** By their charts: a match that began under an earlier reading of the text goes on by that. */
  const programs = new Map<string | undefined, Program>();
  let learnt: Learnt | undefined;
  const load = (progress: Progress): RefereedGame => {
    const { charts } = progress;
    const program =
      programs.get(charts) ??
      savedProgram({ ...rules, charts }, { notation, host: { ...host, ...addedHost } });
    programs.set(charts, program).set(program.saved.charts, program);
    return blamingCharts(
      program,
      () => new RefereedGame(program, progress, () => (learnt ??= learn(program, rules, shipped))),
    );
  };
  return {
    judge(match, question, args, progress) {
      try {
        if (progress) games.set(match, load(progress));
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
