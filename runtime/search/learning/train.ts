import { Game, type StartOptions } from '../../game/game.ts';
import type { Engine } from '../../game/engine.ts';
import { afresh } from '../afresh.ts';
import type { Learnt } from '../evaluation/learnt.ts';
import { Trainer, type TrainerOptions } from './trainer.ts';

/** The work of a short training, which takes a few seconds in most games. */
const SHORT = 1_000_000;
/** It ends sooner if so many games have taken less. */
const MOST_SHORT_GAMES = 2000;

export interface TrainOptions extends TrainerOptions {
  position?: string;
  /** How many games to play. With neither this nor `shouldStop`, the training is short. */
  games?: number;
  /** Ends the games early, as for a time limit. The methods are compared after that, which mostly takes less long than they did. */
  shouldStop?: () => boolean;
  /** Is called after each game. */
  onGame?: (trainer: Trainer) => void;
}

/** Learns a game by self-play, on this thread. Throws a `PlayoutError` for rules with no players. */
export function train(program: { start(options: StartOptions): Game }, options: TrainOptions = {}): Learnt {
  const { position, games, shouldStop, onGame } = options;
  const trainer = new Trainer(program.start({ position, seed: 0, drivesDevices: false }), options);
  const isDone = (): boolean =>
    games === undefined && !shouldStop
      ? trainer.work >= SHORT || trainer.games >= MOST_SHORT_GAMES
      : trainer.games >= (games ?? Infinity);
  while (!isDone() && trainer.play(shouldStop)) onGame?.(trainer);
  trainer.compareMethods();
  return trainer.learnt;
}

const shortly = new WeakMap<Engine, Learnt>();

/** What a short training teaches about a game's rules. It starts from the rules' own start, which gives no secret away. */
export function learntShortly(game: Game): Learnt {
  const { engine } = Game.tableOf(game);
  const learnt = shortly.get(engine) ?? train({ start: ({ seed }) => afresh(game, seed) });
  shortly.set(engine, learnt);
  return learnt;
}
