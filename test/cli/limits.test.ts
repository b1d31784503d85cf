import { spawnSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../index.ts';
import { COMMAND, folderOf } from './playout.ts';

/** Each case takes a second or two. The cap on time is for work that grows too fast, which takes minutes. */
const CAPS = { megabytes: 512, milliseconds: 50_000 };

function runCapped(rules, input = '') {
  const words = [`--max-old-space-size=${CAPS.megabytes}`, COMMAND, 'run', 'rules.lsc'];
  const { signal, status, stdout, stderr } = spawnSync(process.execPath, words, {
    cwd: folderOf({ 'rules.lsc': rules }),
    input,
    timeout: CAPS.milliseconds,
    maxBuffer: 2 ** 26,
    encoding: 'utf8',
  });
  expect(signal).toBeNull();
  expect(stderr).not.toMatch(/^ +at /m);
  return { status, stdout, stderr };
}

const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at + 1)).join('\n');
const TAP = 'the user taps';
const BELL = `when ${TAP}, the bell rings.\n`;
const PLAYERS = 'The players are Red and Blue.\n';

const stones = (board) => `The board is ${board} Cells. ${PLAYERS} The only piece is the stone.
The player may place a stone on any empty Cell.
When the player places a stone on a Cell C, the player's stone is placed on C and the turn passes.`;

const cards = (rows) => `The Cards are listed in this table:\n name title
${lines(rows, (row) => ` Card${row} "the title ${row}"`)}\n
When the user shows any Card C, the panel reads C's title.`;

const ships = (length) => `The board is a grid of 300 by 100 Squares. ${PLAYERS}
The directions are north, east, south and west. A Ship is made of as many Parts as its length.
The Ships are listed in this table:\n name length place heading
${lines(100, (row) => ` Ship${row} ${length} a${row} east`)}\n
The player may aim at any Square.
When the player aims at a Square T, if a Part P is on T, everyone is told "[P] is hit."`;

const copies = (side) => `There are ${side} Lamps. There are ${side} Fans. A Fan can spin.
When ${TAP}, for every Lamp L, L flashes.
When any Lamp flashes, for every Fan F, the user knocks and F spins.`;

const counting = (end) => `When ${TAP}, as long as the count is less than ${end}, the count increases.`;
const bracketed = (depth) =>
  `When ${TAP}, if ${'('.repeat(depth)}the count is 0${')'.repeat(depth)}, the bell rings.`;

describe('under a cap on memory and time', () => {
  it.each([
    ['bytes', () => ' '.repeat(4 * LIMITS.fileCharacters), '10 MB'],
    ['characters', () => ' '.repeat(LIMITS.fileCharacters + 1), '10 MB'],
    ['signs', () => '.'.repeat(LIMITS.fileCharacters), '1,000,000 words and signs'],
    ['sentences', () => 'a.\n'.repeat(100_000), '50,000 sentences'],
    [
      'properties',
      () => `There are 99000 Lamps.\n${lines(300, (at) => `A Lamp has a p${at}.`)}`,
      '2,000,000',
    ],
    ['open quotes', () => ' ‘a'.repeat(400_000), '2000 words'],
    ['brackets', () => bracketed(900), '100 levels'],
    ['Squares', () => stones('a grid of 100000 by 100000'), '100,000 objects'],
    ['rows of a table', () => cards(LIMITS.objects + 1), '100,000 objects'],
    ['parts of figures', () => ships(999_999_999), '100,000 objects'],
  ])('rules with too many %s are refused', (_, rules, limit) => {
    expect(runCapped(rules())).toMatchObject({ status: 1, stderr: expect.stringContaining(limit) });
  });

  it.each([
    ['steps', counting(1e12), TAP, '1,000,000 steps'],
    ['live copies', copies(600), TAP, '250,000 copies'],
    [
      'moves',
      `There are 9000 Lamps. ${PLAYERS} The player may link any Lamp to any Lamp.`,
      'moves',
      '500,000',
    ],
  ])('a line that needs too many %s is refused', (_, rules, line, limit) => {
    expect(runCapped(rules, line).stderr).toContain(limit);
  });

  it('a line of too many words is refused, and the run goes on', () => {
    const { stdout, stderr } = runCapped(BELL, `${'a '.repeat(20_000_000)}\n${TAP}`);
    expect([stderr, stdout]).toEqual([expect.stringContaining('at most'), expect.stringContaining('rings')]);
  });

  it.each([
    ['a file of 10 MB', () => `// ${'x'.repeat(96)}\n`.repeat(99_000) + BELL, TAP, 'the bell rings'],
    ['90 brackets', () => bracketed(90), TAP, 'the bell rings'],
    [
      'a grid of 300 by 300',
      () => stones('a grid of 300 by 300'),
      'Red places a stone on kn300',
      "Blue's turn",
    ],
    ['a ring of 50,000', () => stones('a ring of 50000'), 'Red places a stone on Cell50000', "Blue's turn"],
    ['a table of 20,000 rows', () => cards(20_000), 'the user shows Card20000', 'reads "the title 20000"'],
    ['29,000 parts', () => ships(290), 'Red aims at kd100', 'Ship100Part290 is hit.'],
    ['240,000 live copies', () => copies(490), TAP, 'Lamp490 flashes'],
    ['300,000 steps', () => counting(300_000), TAP, 'count: 300000'],
  ])('%s can be played', (_, rules, line, answer) => {
    const { status, stdout, stderr } = runCapped(rules(), line);
    expect([status, stdout.includes(answer), stderr]).toEqual([
      0,
      true,
      expect.not.stringContaining('refused'),
    ]);
  });
});
