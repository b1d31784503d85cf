import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { programOf } from '../bench/programs.ts';
import { verdict, type Verdict } from './verdict.ts';

/** Rules that were written as players say them, with no regard to the grammar. */

const LEAST_RIGHT = 85;
/** The published count for English draughts. */
const DRAUGHTS_PERFT_7 = 179_740;

/** The judge plays the library in dist/. It exits with 1 on any refusal, so its lines are read and not its status. */
export function houseRules(sharedDir: string): Verdict[] {
  const args = [join(sharedDir, 'tools', 'house-rules.mjs'), join(sharedDir, 'house-rules', 'cases.txt')];
  const { stdout, stderr, error } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  if (error) throw error;
  const lines = stdout.trim().split('\n');
  const totals = lines.pop() ?? '';
  if (!/^\d+ right, /.test(totals)) throw new Error(`The judge did not finish. ${stderr}`);
  const judged = (word: string): string[] => lines.filter((line) => line.startsWith(`${word}\t`));
  const none = (word: string): Verdict => ({
    name: `no house rule is ${word}`,
    passed: judged(word).length === 0,
    detail: judged(word).join('\n'),
  });
  return [
    {
      name: `at least ${LEAST_RIGHT} house rules are right`,
      passed: judged('right').length >= LEAST_RIGHT,
      detail: totals,
    },
    none('misread'),
    none('broken'),
  ];
}

export function draughts(sharedDir: string): Verdict[] {
  const file = 'draughts.lsc';
  const program = programOf([{ file, text: readFileSync(join(sharedDir, 'rulebooks', file), 'utf8') }]);
  return [verdict(`${file}: perft 7`, program.start({ seed: 0 }).perft(7), DRAUGHTS_PERFT_7)];
}
