import { RULE_SET_NAMES, ruleSetCalled } from '../../games/go/counting.ts';
import { learntOf } from '../../games/learnt.ts';
import { PlayoutError } from '../../index.ts';
import { version } from '../../package.json';
import { GtpEngine } from '../../protocols/gtp/engine.ts';
import { linesOf } from '../../protocols/gtp/framing.ts';
import { readRecordFile } from '../read-record.ts';
import { printable, report } from '../terminal.ts';

interface GtpCommandOptions {
  bot: 'reference' | 'best';
  playouts: number;
  seed?: number;
  rules?: string;
  without?: string[];
}

export default async function gtp(options: GtpCommandOptions): Promise<void> {
  const { playouts, rules = 'basic', without, seed = Math.floor(Math.random() * 2 ** 32) } = options;
  const ruleSet = ruleSetCalled(rules);
  if (!ruleSet)
    throw new PlayoutError(`There is no rule set "${rules}". There are ${RULE_SET_NAMES.join(', ')}.`);
  const engine = new GtpEngine({
    version,
    playouts,
    learnt: options.bot === 'best' ? learntOf('go') : undefined,
    seed,
    ruleSet,
    without,
    readFile: readRecordFile,
    explain: report,
  });
  for await (const line of linesOf(process.stdin.setEncoding('utf8'))) {
    process.stdout.write(printable(engine.answer(line)));
    if (engine.hasQuit) break;
  }
}
