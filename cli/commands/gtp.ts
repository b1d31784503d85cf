import { version } from '../../package.json';
import { GtpEngine } from '../../protocols/gtp/engine.ts';
import { linesOf } from '../../protocols/gtp/framing.ts';
import { readRecordFile } from '../read-record.ts';
import { printable, report } from '../terminal.ts';

interface GtpCommandOptions {
  playouts: number;
  seed?: number;
}

export default async function gtp(options: GtpCommandOptions): Promise<void> {
  const { playouts, seed = Math.floor(Math.random() * 2 ** 32) } = options;
  const engine = new GtpEngine({ version, playouts, seed, readFile: readRecordFile, explain: report });
  for await (const line of linesOf(process.stdin.setEncoding('utf8'))) {
    process.stdout.write(printable(engine.answer(line)));
    if (engine.hasQuit) break;
  }
}
