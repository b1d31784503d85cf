import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { Command, Controller } from '@sabaki/gtp';
import { describe, expect, onTestFinished, test } from 'vitest';
import { picker } from '../games/programs.ts';
import { COMMAND, folderOf, playout } from './playout.ts';

const GNU_GO = [...(process.env.PATH ?? '').split(delimiter), '/usr/games']
  .map((folder) => join(folder, 'gnugo'))
  .find((path) => existsSync(path));
const GNU_RULES = ['--chinese-rules', '--positional-superko', '--never-resign', '--capture-all-dead'];

function start(path, args) {
  const controller = new Controller(path, args);
  onTestFinished(() => controller.kill());
  return (line) => controller.sendCommand(Command.fromString(line));
}

/** The two engines. `both` sends a command to each, and checks that both take it or both refuse it. */
function engines(playouts = 1) {
  const ours = start(process.execPath, [COMMAND, 'gtp', '--playouts', `${playouts}`, '--seed', '1']);
  const gnu = start(GNU_GO, ['--mode', 'gtp', '--level', '0', '--seed', '1', ...GNU_RULES]);
  const both = async (line) => {
    const [mine, theirs] = await Promise.all([ours(line), gnu(line)]);
    expect(mine.error, line).toBe(theirs.error);
    return [mine, theirs];
  };
  const expectSameBoard = async () => {
    const rows = ({ content }) =>
      content
        .match(/(?<=^ ?\d+ )[.+XO ]+(?= \d)/gm)
        .join('\n')
        .replaceAll('+', '.');
    const [mine, theirs] = (await both('showboard')).map(rows);
    expect(mine).toBe(theirs);
  };
  return { ours, gnu, both, expectSameBoard };
}

test('each command gets exactly one reply, until quit', () => {
  const folder = folderOf({ 'a.sgf': '(;SZ[2];B[aa])' });
  const input = '\ufeff# Hello\r\n\r\nloadsgf a.sgf\r\n1 showboard\n2\tname\n3 play w a2\nquit\n4 name\n';
  const { status, stdout, stderr } = playout(['gtp'], input, folder);
  expect(stdout.split('\n\n')).toEqual([
    '= ',
    '=1 \n   A B\n 2 X . 2\n 1 . . 1\n   A B',
    '=2 Playout',
    '?3 illegal move',
    '= ',
    '',
  ]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringContaining('a2') });
  expect(playout(['gtp'], 'protocol_version')).toMatchObject({ status: 0, stdout: '= 2\n\n' });
  expect(playout(['gtp', '--playouts', '0']).status).toBe(1);
});

const isSkipped = !GNU_GO && process.env.CI !== 'true';
if (isSkipped) process.stderr.write('SKIPPED: the tests against GNU Go, because gnugo is not installed.\n');

describe.skipIf(isSkipped)('against GNU Go', () => {
  test('it is installed', () => {
    expect(GNU_GO, 'Under CI=true these tests need gnugo.').toBeDefined();
  });

  test.each([
    ['b', 'komi 7.5'],
    ['w', 'fixed_handicap 2'],
  ])('a whole game as %s, after %s', async (ourColour, setUp) => {
    const { ours, gnu, both, expectSameBoard } = engines(200);
    for (const line of ['boardsize 9', 'clear_board', 'komi 0.5', setUp]) await both(line);
    let [colour, passes, moves] = [ourColour, 0, 0];
    for (; passes < 2; moves++, colour = colour === 'b' ? 'w' : 'b') {
      const [mover, other] = colour === ourColour ? [ours, gnu] : [gnu, ours];
      const { content: vertex } = await mover(`genmove ${colour}`);
      expect(await other(`play ${colour} ${vertex}`), `${colour} ${vertex}`).toMatchObject({ error: false });
      passes = vertex.toLowerCase() === 'pass' ? passes + 1 : 0;
    }
    expect(moves).toBeGreaterThan(20);
    await expectSameBoard();
  });

  test('both accept and refuse the same random moves, in any order of colours and with undo', async () => {
    const { both, expectSameBoard } = engines();
    const pick = picker(7);
    for (const [size, count] of [
      [2, 200],
      [3, 400],
      [4, 400],
      [9, 450],
    ]) {
      await both(`boardsize ${size}`);
      const letters = 'abcdefghj'.slice(0, size).split('');
      const moves = [...letters.flatMap((letter) => letters.map((_, row) => `${letter}${row + 1}`)), 'pass'];
      const outcomes = new Set();
      for (let sent = 1; sent <= count; sent++) {
        const move = `play ${pick(['b', 'W'])} ${pick(moves)}`;
        const [mine, theirs] = await both(pick([...Array(9).fill(move), 'undo']));
        expect(mine.content).toBe(theirs.content);
        outcomes.add(mine.error);
        if (sent % 50 === 0) await expectSameBoard();
      }
      expect(outcomes.size).toBe(2);
    }
  });

  test('both place the same fixed handicaps, and refuse the same', async () => {
    const { both } = engines();
    const handicaps = { 6: [2], 7: [4, 5], 9: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], 10: [3, 5], 13: [4], 19: [9] };
    for (const [size, counts] of Object.entries(handicaps)) {
      for (const count of counts) {
        await both(`boardsize ${size}`);
        const [mine, theirs] = await both(`fixed_handicap ${count}`);
        expect(mine.error || mine.content).toBe(theirs.error || theirs.content);
      }
    }
  });
});
