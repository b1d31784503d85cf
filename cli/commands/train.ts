import { accessSync, constants, existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { PlayoutError, Trainer } from '../../index.ts';
import { counted } from '../../protocols/counted.ts';
import { methodText, worthText } from '../../protocols/learnt-text.ts';
import { writeDurably } from '../../server/durable-file.ts';
import { learntPath, readLearnt, shippedFor, type LearntOptions } from '../learnt-file.ts';
import { loadProgram } from '../load-program.ts';
import { Progress } from '../progress.ts';
import { print, printJson } from '../terminal.ts';

const DEFAULT_SECONDS = 60;
/** The rest of the time is for comparing the methods. */
const SELF_PLAY_SHARE = 0.8;

interface Options extends LearntOptions {
  seconds?: number;
  games?: number;
  fresh?: boolean;
}

export default async function train(names: string[], options: Options): Promise<void> {
  const {
    games = Infinity,
    seconds = options.games ? Infinity : DEFAULT_SECONDS,
    seed = 0,
    position,
  } = options;
  const program = await loadProgram(names, options);
  const file = learntPath(names, options);
  // A file that is something else is refused even with --fresh, so that it is not written over.
  const kept = existsSync(file) ? readLearnt(file) : undefined;
  writing(file, () => accessSync(dirname(file), constants.W_OK));
  const from = options.fresh ? undefined : (kept ?? shippedFor(names));
  const [progress, start] = [new Progress(), performance.now()];
  const trainer = new Trainer(program.start({ position, seed, drivesDevices: false }), { from, seed });
  const elapsed = (): number => (performance.now() - start) / 1000;
  let isInterrupted = false;
  process.once('SIGINT', () => (isInterrupted = true));

  while (
    trainer.games < games &&
    !isInterrupted &&
    trainer.play(() => elapsed() > SELF_PLAY_SHARE * seconds)
  ) {
    progress.update(() =>
      `${counted(trainer.games, 'game')} in ${Math.round(elapsed())} s. ${worthText(trainer.learnt)}`.trim(),
    );
    await setImmediate();
  }
  progress.clear();
  if (trainer.games === 0)
    throw new PlayoutError('No game was finished in that time, so nothing was learnt. Give more --seconds.');
  if (!isInterrupted)
    trainer.compareMethods(() => {
      progress.update(() => `Comparing the methods of search, after ${counted(trainer.games, 'game')}`);
      return elapsed() > seconds;
    });
  progress.clear();
  const { learnt } = trainer;
  writing(file, () => writeDurably(file, `${JSON.stringify(learnt)}\n`));

  const { method, worth } = learnt;
  if (options.json)
    return printJson({
      file,
      games: trainer.games,
      totalGames: learnt.games,
      seed,
      seconds: elapsed(),
      method,
      worth,
    });
  const lines = [
    `Played ${counted(trainer.games, 'game')} in ${Math.round(elapsed())} s with seed ${seed}${from ? `, after ${from.games.toLocaleString('en')} before` : ''}.`,
    methodText(learnt),
    worthText(learnt),
    `Kept in ${file}.`,
  ];
  print(lines.filter(Boolean).join('\n'));
}

function writing(file: string, act: () => void): void {
  try {
    act();
  } catch (error) {
    throw new PlayoutError(
      `"${file}" cannot be written (${(error as NodeJS.ErrnoException).code}). Name another with --learnt.`,
    );
  }
}
