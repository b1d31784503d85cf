import { describe, expect, test } from 'vitest';
import { folderOf, playout } from './playout.ts';
import { COUNTER, DOUBLING_HOST, LAMP } from './programs.ts';

const STACK_FRAME = /^\s+at .*:\d+/m;

describe('a mistake on the command line', () => {
  test.each([
    [['play'], 2, "unknown command 'play'"],
    [['check', 'chess', '--fast'], 2, "unknown option '--fast'"],
    [['check'], 2, 'missing required argument'],
    [['perft', 'chess'], 2, '--depth'],
    [['perft', 'chess', '--depth', '2.5'], 1, 'whole number'],
    [['run', 'chess', '--seed', 'x'], 1, 'whole number'],
    [['run', 'chess', '--strategy', 'best'], 1, 'oldest, random, smart, interactive'],
    [['run', 'chess', '--set', 'komi'], 1, 'NAME=VALUE'],
    [['run', 'chess', '--set', 'komi=1'], 1, 'komi'],
    [['run', 'chess', '--without', 'Drws'], 1, 'Did you mean "Draws"?'],
    [['run', 'chess', '--position', '8/8 w'], 1, 'FEN'],
    [['check', 'tic-tac-toe', '--position', 'XX'], 1, 'playout:'],
    [['check', 'chss'], 1, 'Did you mean "chess"?'],
    [['check', 'missing.lsc'], 1, 'missing.lsc'],
    [['check', 'package.json/x'], 1, 'package.json/x'],
    [['check', 'docs'], 1, 'no .lsc files'],
    [['check', 'chess', '--host', 'missing.ts'], 1, 'no such file'],
    [['open', 'missing.lsc', '--no-browser'], 1, 'missing.lsc'],
  ])('%j exits with %i and says %s', (args, code, words) => {
    const { status, stdout, stderr } = playout(args);
    expect({ status, stdout }).toEqual({ status: code, stdout: '' });
    expect(stderr).toContain(words);
    expect(stderr).not.toMatch(STACK_FRAME);
  });

  test('still gives one JSON value with --json', () => {
    const cwd = folderOf({ 'bad.lsc': 'when when when.' });
    expect(playout(['run', 'missing.lsc', '--json']).json().error).toContain('missing.lsc');
    expect(playout(['run', 'bad.lsc', '--json'], '', cwd).json().diagnostics).toMatchObject([
      { code: 'syntax' },
    ]);
  });

  test('asking for help is none', () => {
    expect(playout(['--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('perft') });
  });
});

describe('PROGRAM…', () => {
  test('a folder gives its rule files in name order, each once, without subfolders or hidden files', () => {
    const cwd = folderOf({
      'rules/b.lsc': 'B: when the user presses the button, the bell rings.',
      'rules/a.LSC': 'A: when the user presses the button, the horn sounds.',
      'rules/._a.lsc': Buffer.from([0, 5, 22, 7, 255]),
      'rules/notes.txt': 'Not rules.',
      'rules/variants/c.lsc': 'C: when the user presses the button, the door opens.',
    });
    const charts = (...names) => playout(['check', '--json', ...names], '', cwd).json().charts;
    expect(charts('rules')).toEqual(['A', 'B']);
    expect(charts('rules', './rules/b.lsc', 'rules/variants/c.lsc')).toEqual(['A', 'B', 'C']);
  });

  test('a bundled game keeps its notation beside an add-on, even one named like its own file', () => {
    const cwd = folderOf({
      'chess.lsc': 'The hill is e2.\nHill: when a king moves to the hill, the player wins.',
    });
    const found = playout(['run', 'chess', 'chess.lsc', '--json'], 'e4\ne5\nKe2\n', cwd).json();
    expect(found.result).toEqual({ winner: 'White', rule: 'Hill' });
    expect(found.position).toMatch(/^rnbqkbnr\/pppp1ppp\/8\/4p3\/4P3\/8\/PPPPKPPP\/RNBQ1BNR /);
  });

  test('a byte order mark and CRLF change nothing, and UTF-16 is named as the cause', () => {
    const cwd = folderOf({
      'windows.lsc': `\ufeff${LAMP.replaceAll('\n', '\r\n')}`,
      'wide.lsc': Buffer.from(`\ufeff${LAMP}`, 'utf16le'),
    });
    expect(playout(['check', 'windows.lsc', '--json'], '', cwd).json().charts).toEqual(['Light', 'Ring']);
    expect(playout(['check', 'wide.lsc'], '', cwd)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('not UTF-8'),
    });
  });

  test('an empty file is pointed out', () => {
    expect(playout(['run', '.'], '', folderOf({ 'lost.lsc': '' })).stderr).toContain('"lost.lsc" is empty');
  });

  test('--without repeats', () => {
    const cwd = folderOf({ 'all.lsc': `${LAMP}Horn: when the bell rings, the horn sounds.` });
    const args = ['check', 'all.lsc', '--json', '--without', 'Light', '--without', 'Horn'];
    expect(playout(args, '', cwd).json().charts).toEqual(['Ring']);
  });

  test('--seed fixes chance', () => {
    const cwd = folderOf({
      'die.lsc': 'when the user shakes the cup, the die value changes to a random number from 1 to 1000000.',
    });
    const roll = (seed) =>
      playout(['run', 'die.lsc', '--json', '--seed', seed], 'the user shakes the cup', cwd).json().state.die
        .value;
    expect(roll('1')).toBe(roll('1'));
    expect(roll('1')).not.toBe(roll('2'));
  });
});

describe('--host', () => {
  const script = 'the user presses the button\nthe user pulls the lever\n';

  test('loads TypeScript from a folder with no packages, and --set changes a setting', () => {
    const cwd = folderOf({ 'counter.lsc': COUNTER, 'host.ts': DOUBLING_HOST });
    const found = playout(
      ['run', 'counter.lsc', '--host', 'host.ts', '--set', 'stride=3.5', '--json'],
      script,
      cwd,
    );
    expect(found.json().state.counter.value).toBe(7);
  });

  test('a module beside the rules is not loaded unless it is named', () => {
    const cwd = folderOf({ 'counter.lsc': COUNTER, 'host.ts': DOUBLING_HOST });
    expect(playout(['run', '.', '--json'], script, cwd).json().state.counter.value).toBe(2);
  });

  test.each([
    ['a file beside one of its modules', "import { factor } from './lib/table';"],
    ['a package that finds its parts as it runs', "import driver from 'driver'; const { factor } = driver;"],
    [
      'a module that it names as it runs',
      "const name = './lib/table.ts'; const { factor } = await import(name);",
    ],
    ['JSON', "import table from './lib/table.json'; const { factor } = table;"],
    ['CommonJS', "import { factor } from './lib/old.js';"],
    ['a module by the name that it would compile to', "import { factor } from './lib/table.js';"],
    ['require', "const { factor } = require('driver'), os = require('node:os');"],
  ])('lets a host use %s', (_, head) => {
    const cwd = folderOf({
      'counter.lsc': COUNTER,
      'host.ts': `${head}
        export default { doubles: { writes: ['counter.value'], run: ({ set }) => set('counter', 'value', factor) } };`,
      'lib/table.ts': `import { readFileSync } from 'node:fs';
        export const factor: number = Number(readFileSync(new URL('factor.txt', import.meta.url), 'utf8'));`,
      'lib/factor.txt': '7',
      'lib/table.json': '{ "factor": 7 }',
      'lib/old.js': 'exports.factor = 7;',
      'node_modules/driver/index.js': "const part = ['.', 'part'].join('/'); module.exports = require(part);",
      'node_modules/driver/part.js': 'exports.factor = 7;',
    });
    const { stdout, stderr } = playout(['run', 'counter.lsc', '--host', 'host.ts'], script, cwd);
    expect(stdout, stderr).toContain('value: 7');
  });

  test.each([
    ['export const doubles = {};', 'no default export'],
    ['export default { doubles() {} };', '"doubles"'],
    ['export default { doubles: { reads: ["value"], run() {} } };', 'Class.property'],
    ['throw new Error("no fuel");', 'no fuel'],
    ['export default {', 'could not be loaded'],
    ['import "./absent.ts";', 'absent'],
  ])('explains %s', (source, words) => {
    const cwd = folderOf({ 'counter.lsc': COUNTER, 'host.ts': source });
    const { status, stderr } = playout(['check', 'counter.lsc', '--host', 'host.ts'], '', cwd);
    expect(status).toBe(1);
    expect(stderr).toContain(words);
    expect(stderr).not.toMatch(STACK_FRAME);
  });
});
