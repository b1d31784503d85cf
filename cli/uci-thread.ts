import { parentPort, workerData } from 'node:worker_threads';
import { chessNotation } from '../games/chess/notation.ts';
import { compile, PlayoutError, type Source } from '../index.ts';
import { UciEngine } from '../protocols/uci/engine.ts';
import { learntFor, type LearntOptions } from './learnt-file.ts';
import { compileOptions } from './load-program.ts';

/** The thread of `playout uci` that thinks, so that the other can hear `stop`. */

export interface UciThreadData {
  name: string;
  names: string[];
  options: LearntOptions;
  sources: Source[];
  /** The number of the last search that has been told to stop. */
  stopped: Int32Array;
}

export interface UciRequest {
  words: string[];
  /** The number of searches that have been asked for, this one included. */
  search: number;
  received: number;
}

const { name, names, options, sources, stopped } = workerData as UciThreadData;
const say = (line: string): void => parentPort?.postMessage(line);
const { program } = compile(sources, { ...(await compileOptions(names, options)), notation: chessNotation });
if (!program) throw new PlayoutError('The rules have errors.');
const engine = new UciEngine({
  name,
  program,
  learnt: () => learntFor(names, options, program, (text) => say(`info string ${text}`)),
  seed: options.seed ?? Math.floor(Math.random() * 2 ** 32),
  say,
});

parentPort?.on('message', ({ words, search, received }: UciRequest) => {
  const isStopped = (): boolean => Atomics.load(stopped, 0) >= search;
  const wait = (): void => {
    while (!isStopped()) Atomics.wait(stopped, 0, Atomics.load(stopped, 0), 20);
  };
  if (words[0] === 'quit') parentPort?.close();
  else engine.answer(words, { isStopped, wait }, received);
});
