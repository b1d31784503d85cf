import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderOf, ROOT } from './playout.ts';

/** Runs Node in a project that depends on the package. */
function inDependent(files, ...args) {
  const cwd = folderOf(files);
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(join(ROOT, 'node_modules', 'xstate'), join(cwd, 'node_modules', 'xstate'), 'junction');
  symlinkSync(ROOT, join(cwd, 'node_modules', 'playout'), 'junction');
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  return stdout + stderr;
}

const IMPORTS = `import { compile } from 'playout';
import { bundled } from 'playout/games';
const { sources, notation } = bundled.get('chess') ?? { sources: [] };
const game = compile(sources, { notation }).program?.start();
`;

test('plain Node imports the library and the games', () => {
  const files = { 'use.mjs': `${IMPORTS}game.play('e4');\nconsole.log(game.position);` };
  expect(inDependent(files, 'use.mjs')).toBe('rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\n');
});

test('the types of all three entries resolve, and catch a mistake', () => {
  const files = { 'use.mts': `${IMPORTS}game?.perft('3');\nexport * as ui from 'playout/ui';` };
  const tsc = join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc');
  const output = inDependent(
    files,
    tsc,
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2023',
    'use.mts',
  );
  expect(output.trim().split('\n')).toEqual([expect.stringMatching(/^use.mts\(5,13\): error TS2345/)]);
});

test.each(['api.md', 'bots.md', 'records.md', 'synthesis.md', 'verify.md'])(
  'the examples in docs/%s print what their comments say',
  (page) => {
    const examples = [...readFileSync(join(ROOT, 'docs', page), 'utf8').matchAll(/```js\n([^]*?)```/g)];
    expect(examples).not.toEqual([]);
    for (const [, code] of examples) {
      const promised = [...code.matchAll(/^ *console\.log.* \/\/ (.*\n)/gm)].map(([, line]) => line);
      expect.soft(inDependent({ 'use.mjs': code }, 'use.mjs')).toBe(promised.join(''));
    }
  },
);
