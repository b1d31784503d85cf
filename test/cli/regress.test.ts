import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { picker } from '../games/programs.ts';
import { COMMAND, folderOf, playout } from './playout.ts';

const NODE = process.execPath;
const OUR_GO = [NODE, COMMAND, 'grt', 'go', '--set', 'size=9'];
const WGO = [NODE, join(import.meta.dirname, 'wgo-board.mjs')];
const PATIENT = ['--timeout', '50'];
const LOOK = '> Vect_demand|k||||\n< Vect_response|1|0|0|v||||||\n';

const replay = (folder, args, board) => playout(['regress', ...PATIENT, ...args, '--', ...board], '', folder);

/** A board that gives its lists, and runs this code for any other request. */
function boardThat(code) {
  const script = `process.stdin.on('data', (data) => {
    const say = (text) => require('fs').writeSync(1, text);
    if (/^VectKey_list/.test(data)) say('VectKey_list|k||||||');
    else if (/^Action_list/.test(data)) say('Action_list|a||||||');
    else { ${code} }
  })`;
  return [NODE, '-e', script];
}

test('grt answers on standard output, with no line ends, and goes on after a bad request', () => {
  const input =
    '\ufeffVectKey_list||||Action_list||||\r\nOops||||Action_board|mark|4|||| Vect_demand|mark||||';
  const { status, stdout } = playout(['grt', 'tic-tac-toe'], input);
  expect(status).toBe(0);
  expect(stdout.replace(/Error\|[^|]+/, 'Error|…')).toBe(
    'VectKey_list|mark|turn||||||Action_list|mark|undo|reset||||||Error|…||||Action_done||||' +
      'Vect_response|0|0|3|+|+|+|+|X|+|+|+|+||||||',
  );
  expect(playout(['grt', 'tic-tac-toe'], 'Action_list\n').stdout).toMatch(/^Error\|/);
  expect(playout(['grt', 'tic-tac-toe'], 'Action_list|')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('ended within a request'),
  });
});

test('a suite recorded from our Go passes against wgo, and fails at the retaken ko without that rule', () => {
  const place = (at) => `> Action_board|place|${at}||||\n> Vect_demand|owner||||\n`;
  const pick = picker(3);
  const points = [...Array(81).keys()];
  // Black takes at 11 with the ninth stone, and White tries to take back at once.
  const requests = [
    ...[1, 2, 9, 12, 19, 20, 80, 10, 11, 10].map(place),
    '> Action_board|pass|0||||\n> Vect_demand|turn||||\n> Action_board|undo|0||||\n> Vect_demand|turn||||\n',
    ...Array.from({ length: 300 }, () => place(pick(points))),
    '> Action_board|reset|0||||\n> Vect_demand|owner||||\n',
  ];
  const folder = folderOf({ 'requests.grt': requests.join('') });
  expect(replay(folder, ['requests.grt', '--record', 'go.grt'], OUR_GO).status).toBe(0);
  const lines = readFileSync(join(folder, 'go.grt'), 'utf8').split('\n');
  const koLine =
    lines.lastIndexOf('> Action_board|place|10||||', lines.indexOf('> Action_board|pass|0||||')) + 1;
  expect(lines[koLine]).toMatch(/^< Error\|.*Ko/);

  expect(replay(folder, ['go.grt'], WGO)).toMatchObject({
    status: 0,
    stdout: 'go.grt: 626 steps, 0 differences\n',
  });
  expect(replay(folder, ['go.grt'], [...WGO, '--silent']).status).toBe(0);

  const ours = replay(folder, ['go.grt'], [...OUR_GO, '--without', 'Ko', '--without', 'Superko']);
  expect(ours.status).toBe(1);
  expect(ours.stdout.split('\n').slice(0, 6)).toEqual([
    `go.grt:${koLine}: step 19 differs: Action_board|place|10||||`,
    expect.stringMatching(/^ {2}expected Error: .*Ko/),
    '  got      Action_done',
    `go.grt:${koLine + 2}: step 20 differs: Vect_demand|owner||||`,
    '  position 10 (row 2, column 2): expected "+", got "White"',
    '  position 11 (row 2, column 3): expected "Black", got "+"',
  ]);
  const firstOf = (...flags) =>
    replay(folder, ['go.grt', '--json'], [...WGO, ...flags]).json().differences[0];
  expect(firstOf('--no-ko')).toMatchObject({ step: 19, line: koLine, got: 'Action_done||||' });
  expect(firstOf('--no-ko', '--silent')).toMatchObject({ step: 20 });
});

describe('a board with a fault', () => {
  test.each([
    ['is not there', ['./no-such-board'], /could not be started: there is no such command/],
    [
      'dies',
      boardThat('require("fs").writeSync(2, "out of luck\\n"); say("Vect_resp"); process.exit(3)'),
      /^out of luck\nplayout: a.grt:1: step 1: The board ended with exit code 3 with no answer to Vect_demand\|k\|{4}\. It sent "Vect_resp"/,
    ],
    [
      'prints a greeting',
      boardThat('say("\\x1b[2JHello")'),
      /step 1: The board sent nonsense .*Hello" is none of/,
    ],
    [
      'miscounts',
      boardThat('say("Vect_response|0|0|2|+||||||")'),
      /announces 0 \+ 2 × 2 \+ 0 elements, and has 1/,
    ],
    [
      'answers something else',
      boardThat('say("Action_done||||")'),
      /answered Vect_demand\|k\|{4} with Action_done/,
    ],
    [
      'never stops talking',
      boardThat('process.stdout.write("Error|" + "x".repeat(2e7))'),
      /sent nonsense .* over the limit of 10 MB/,
    ],
  ])('%s', (_, board, reason) => {
    const { status, stdout, stderr } = replay(folderOf({ 'a.grt': LOOK }), ['a.grt'], board);
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr).toMatch(reason);
    expect(stderr).not.toMatch(/\n\s+at /);
    expect(stderr).not.toContain('\x1b');
  });

  test('hangs', () => {
    const board = [NODE, '-e', 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)'];
    expect(playout(['regress', '--no-browser', '--timeout', '0.2', '--', ...board])).toMatchObject({
      status: 1,
      stderr: 'playout: The board hangs: 0.2 s passed with no answer to VectKey_list||||.\n',
    });
  });
});

test('a mistake in the command line or the suite is named, and no file is replaced', () => {
  const folder = folderOf({ 'a.grt': LOOK, 'empty.grt': '# Nothing\n', 'open.grt': '\n> Vect_demand|k||||' });
  const board = boardThat('say("Vect_response|1|0|0|v||||||")');
  expect(playout(['regress', 'a.grt'], '', folder).status).toBe(2);
  for (const [args, reason] of [
    [['empty.grt'], /has no requests/],
    [['open.grt'], /open.grt:2: This request has no reply/],
    [['a.grt', '--record', 'a.grt'], /Cannot write "a.grt": file already exists/],
  ])
    expect(replay(folder, args, board)).toMatchObject({ status: 1, stderr: expect.stringMatching(reason) });
  expect(readFileSync(join(folder, 'a.grt'), 'utf8')).toBe(LOOK);
});

test('a run that records nothing leaves no suite in the way of the next', async () => {
  const folder = folderOf({ 'a.grt': LOOK });
  const taken = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void taken.close());
  await once(taken, 'listening');
  const board = boardThat('say("Vect_response|1|0|0|v||||||")');
  for (const [args, failing] of [
    [['--no-browser', '--port', String(taken.address().port)], board],
    [['--no-browser'], [join(folder, 'absent')]],
    [['a.grt'], boardThat('process.exit(3)')],
  ]) {
    expect(replay(folder, [...args, '--record', 'new.grt'], failing).status).toBe(1);
    expect(readdirSync(folder)).toEqual(['a.grt']);
  }
  expect(replay(folder, ['a.grt', '--record', 'new.grt'], board).status).toBe(0);
  expect(readFileSync(join(folder, 'new.grt'), 'utf8')).toContain(LOOK);
});

test('the server takes only requests for the board, only from its own page, and ends the board as it ends', async () => {
  const board = boardThat('say(`Vect_response|1|0|0|${process.pid}||||||`); setInterval(() => {}, 1000)');
  const server = spawn(NODE, [COMMAND, 'regress', '--no-browser', ...PATIENT, '--', ...board]);
  onTestFinished(() => void server.kill());
  const url = new URL(String(await once(server.stdout, 'data')).trim());
  const ask = (body, origin = url.origin) =>
    fetch(new URL('ask', url), {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(origin && { origin }) },
      body: JSON.stringify(body),
    });
  const look = { code: 'Vect_demand', key: 'k' };
  expect(url.hostname).toBe('127.0.0.1');
  expect((await ask(look, 'http://example.test')).status).toBe(403);
  expect((await ask(look, '')).status).toBe(403);
  expect((await ask({ command: ['true'] })).status).toBe(400);
  expect((await ask({ code: 'Vect_demand', key: 7 })).status).toBe(400);
  const { length, reply } = await (await ask({ ...look, command: ['true'] })).json();
  expect(length).toBe(1);

  const isRunning = () => {
    try {
      process.kill(Number(reply.prequel[0]), 0);
      // Where nothing reaps orphans, an ended process stays listed.
      return (
        process.platform !== 'linux' || !/\) Z/.test(readFileSync(`/proc/${reply.prequel[0]}/stat`, 'utf8'))
      );
    } catch {
      return false;
    }
  };
  expect(isRunning()).toBe(true);
  server.kill();
  await expect.poll(isRunning, { timeout: 50_000 }).toBe(false);
});
