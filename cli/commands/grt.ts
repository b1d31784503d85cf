import { once } from 'node:events';
import { PlayoutError } from '../../index.ts';
import { GrtBoard } from '../../protocols/grt/board.ts';
import { MessageReader, REQUESTS, writeMessage, type Reply } from '../../protocols/grt/messages.ts';
import { FAULT } from '../exit.ts';
import { loadProgram } from '../load-program.ts';
import type { ProgramOptions } from '../options.ts';
import { printable, report } from '../terminal.ts';

export default async function grt(names: string[], options: ProgramOptions): Promise<void> {
  // A suite must find the same chance each time that it is replayed.
  const board = new GrtBoard(await loadProgram(names, options), { seed: 0, ...options });
  const reader = new MessageReader(REQUESTS);
  const { stdin, stdout } = process;
  for await (const text of stdin.setEncoding('utf8') as AsyncIterable<string>) {
    for (const request of reader.read(text)) {
      const reply: Reply =
        request instanceof PlayoutError ? { code: 'Error', reason: request.message } : board.answer(request);
      // The protocol has no line ends, but a person needs them.
      if (!stdout.write(printable(writeMessage(reply)) + (stdout.isTTY ? '\n' : '')))
        await once(stdout, 'drain');
    }
  }
  if (reader.unfinished === '') return;
  report('playout: The input ended within a request. One ends with four bars, as in Action_list||||');
  process.exitCode = FAULT;
}
