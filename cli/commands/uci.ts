import { existsSync } from 'node:fs';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { PlayoutError } from '../../index.ts';
import { version } from '../../package.json';
import { linesOf } from '../../protocols/gtp/framing.ts';
import { readUciLine } from '../../protocols/uci/engine.ts';
import { limitsOf } from '../../protocols/uci/limits.ts';
import { learntPath, readLearnt, type LearntOptions } from '../learnt-file.ts';
import { loadProgram } from '../load-program.ts';
import { readSources, titleOf } from '../read-sources.ts';
import { print } from '../terminal.ts';
import type { UciRequest, UciThreadData } from '../uci-thread.ts';

export default async function uci(names: string[], options: LearntOptions): Promise<void> {
  const sources = readSources(names);
  const program = await loadProgram(names, options, sources);
  const { board, players, pieces } = program.model;
  if (
    board?.shape !== 'grid' ||
    players.length !== 2 ||
    !program
      .start()
      .moves()
      .some(({ events }) => events[0].squares.length === 2) ||
    pieces.length === 0
  )
    throw new PlayoutError('UCI is for chess and its variants: two players who move pieces on a grid.');
  if (options.position !== undefined)
    throw new PlayoutError('Under UCI, the chess program gives the position.');
  const path = learntPath(names, options);
  if (options.learnt !== undefined || existsSync(path)) readLearnt(path);

  const stopped = new Int32Array(new SharedArrayBuffer(4));
  const name = `Playout ${version} (${titleOf(names)})`;
  const workerData: UciThreadData = { name, names, options, sources, stopped };
  const thread = new Worker(new URL('./uci-thread.js', import.meta.url), { workerData });
  const exit = once(thread, 'exit');
  const searches = { asked: 0, answered: 0, waiting: 0 };
  thread.on('message', (line: string) => {
    if (line.startsWith('bestmove ')) searches.answered++;
    print(line);
  });
  const send = (words: string[]): void =>
    thread.postMessage({ words, search: searches.asked, received: Date.now() } satisfies UciRequest);
  const stop = (search: number): void => {
    Atomics.store(stopped, 0, Math.max(search, stopped[0]));
    Atomics.notify(stopped, 0);
  };

  for await (const line of linesOf(process.stdin.setEncoding('utf8'))) {
    const [command, ...words] = readUciLine(line);
    if (command === 'go') searches.asked++;
    if (command === 'go' && limitsOf(words, true).waits) searches.waiting = searches.asked;
    if (command === 'stop' || command === 'ponderhit' || command === 'quit') stop(searches.asked);
    if (command === 'quit') break;
    // It must be answered in the middle of a search too.
    if (command === 'isready' && searches.answered < searches.asked) print('readyok');
    else if (command) send([command, ...words]);
  }
  // When the input just ends, a search with a limit is finished, and one without is stopped.
  stop(searches.waiting);
  send(['quit']);
  await exit;
}
