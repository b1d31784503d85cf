import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import tutorial from '../../docs/tutorial.md?raw';
import { fencedBlocks } from '../support/programs.ts';
import { folderOf, playout } from './playout.ts';

/** The page writes "…" for what it leaves out. */
function pattern(shown) {
  const parts = shown.split(/\s*…\s*/).map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  return new RegExp(`^${parts.join('[^]*')}$`);
}

it('docs/tutorial.md: each command prints what is shown, given the rules so far', () => {
  const folder = folderOf({});
  let rules = '';
  let commands = 0;
  for (const { language, text } of fencedBlocks(tutorial)) {
    if (language === 'lsc') writeFileSync(join(folder, 'fox.lsc'), (rules += `${text}\n\n`));
    if (language !== 'text') continue;
    for (const session of text.split(/^\$ /m).slice(1)) {
      const [, input, words, shown] = /^(?:echo "(.*)" \| )?npx playout (.*)\n([^]*)/.exec(session);
      const { stdout, stderr } = playout(words.split(' '), input, folder);
      // A refusal comes first; progress, which depends on the machine's speed, is not shown.
      const refusals = input ? stderr : '';
      expect.soft((refusals + stdout).trim(), words).toMatch(pattern(shown.trim()));
      commands++;
    }
  }
  expect(playout(['check', 'fox.lsc', '--json'], '', folder).json().diagnostics).toEqual([]);
  expect(commands).toBeGreaterThan(5);
});
