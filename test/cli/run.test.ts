import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Chess } from 'chess.js';
import { expect, test } from 'vitest';
import { COMMAND, folderOf, playout } from './playout.ts';
import { LAMP } from './programs.ts';

const PRESS = 'the user presses the button';
const lamp = (script, ...flags) =>
  playout(['run', 'lamp.lsc', ...flags], script, folderOf({ 'lamp.lsc': LAMP }));

test('plays to a result, in any mix of SAN, UCI and English', () => {
  const found = playout(['run', 'chess', '--json'], 'f3\ne7e5\nWhite moves from g2 to g4\nQh4#').json();
  const peer = new Chess();
  for (const move of ['f3', 'e5', 'g4', 'Qh4#']) peer.move(move);
  expect(found).toMatchObject({
    position: peer.fen(),
    moves: [],
    result: { winner: 'Black', rule: 'Checkmate' },
    refused: [],
  });
});

test('a refusal names its line and rule, leaves no trace, and the run goes on', () => {
  const script =
    '\ufeff// An opening\r\n\r\nthe player marks b2 // the centre\r\nthe player marks b2\r\nO marks a3\r\n';
  const found = playout(['run', 'tic-tac-toe', '--json'], script);
  const clean = playout(['run', 'tic-tac-toe', '--json'], 'X marks b2\nO marks a3');
  expect(found.status).toBe(0);
  expect(found.stderr).toMatch(/^line 4: refused: .* Offer:/);
  expect(found.json()).toMatchObject({
    position: 'OBBBXBBBB',
    refused: [{ line: 4, rule: 'Offer' }],
    trace: clean.json().trace,
  });
  expect(playout(['run', 'tic-tac-toe', '--strict'], script).status).toBe(1);
  expect(playout(['run', 'tic-tac-toe', '--strict'], 'X marks b2').status).toBe(0);
});

test('the moves that it lists can be played back, a promotion too', () => {
  const args = ['run', 'chess', '--json', '--position', '8/P7/8/8/8/8/k7/7K w - - 0 1'];
  const { moves } = playout(args).json();
  expect(moves).toHaveLength(7);
  expect(playout(args, moves.join('\nundo\n')).json().refused).toEqual([]);
});

test('undo and redo, which are refused when there is nothing to take', () => {
  const found = playout(
    ['run', 'tic-tac-toe', '--json'],
    'undo\nX marks b2\nO marks a1\nUndo\nundo\nredo',
  ).json();
  expect(found).toMatchObject({ position: 'BBBBXBBBB', refused: [{ line: 1, rule: null }] });
  expect(found.trace.join()).not.toContain('a1');
});

test('without --json it prints what happened, by which rule, and the state at the end', () => {
  expect(lamp(PRESS).stdout).toBe(
    `${PRESS}\n  the lamp state changes to on  [Light]\n  the bell rings  [Ring]\nlamp state: on\n`,
  );
});

test('the board is drawn with the first row at the bottom', () => {
  expect(playout(['run', 'tic-tac-toe'], 'X marks a1\nO marks b3').stdout).toContain(
    '3  . O .\n2  . . .\n1  X . .\n   a b c\n',
  );
  expect(playout(['run', 'chess']).stdout).toMatch(/^8 {2}r n b q k b n r$[^]*^1 {2}R N B Q K B N R$/m);
});

test('the interactive strategy lists the choices and reads a number', () => {
  expect(lamp(PRESS, '--strategy', 'interactive').stdout).toContain('2) the bell rings  [Ring]');
  expect(lamp(`${PRESS}\n3\n2`, '--strategy', 'interactive', '--json').json()).toMatchObject({
    trace: [PRESS, 'the bell rings', 'the lamp state changes to on'],
    refused: [{ line: 2 }],
    choices: [],
  });
});

test('the random strategy takes both orders, and repeats with its seed', () => {
  const trace = () =>
    lamp(`${PRESS}\n`.repeat(30), '--strategy', 'random', '--seed', '7', '--json').json().trace;
  const first = trace();
  const ringsFirst = first
    .filter((_, index) => first[index - 1] === PRESS)
    .map((text) => text === 'the bell rings');
  expect(new Set(ringsFirst)).toEqual(new Set([true, false]));
  expect(trace()).toEqual(first);
});

test('a script in UTF-16 is named as the cause', () => {
  expect(lamp(Buffer.from(`\ufeff${PRESS}`, 'utf16le'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not UTF-8'),
  });
});

test('answers each line as it comes, and quits while its input is still open', async () => {
  const child = spawn(process.execPath, [COMMAND, 'run', 'tic-tac-toe']);
  child.stdin.write('X marks b2\n');
  expect(String(await once(child.stdout, 'data'))).toContain('X marks b2');
  child.stdin.write('quit\n');
  expect(await once(child, 'exit')).toEqual([0, null]);
});
