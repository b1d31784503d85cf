import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FreeBoard } from '../../games/go/free-board.ts';
import { PlayoutError } from '../../index.ts';
import { Clock, kgsTimes } from '../../protocols/gtp/clock.ts';
import { GtpEngine } from '../../protocols/gtp/engine.ts';
import { LONGEST_LINE } from '../../protocols/gtp/framing.ts';
import { TRIPLE_KO, WALLS } from '../games/records.ts';
import { runs } from '../support/fuzz.ts';

function engineOf({ playouts = 10, seed = 1, files = {}, ...rules } = {}) {
  const reasons: string[] = [];
  const engine = new GtpEngine({
    version: '1.2',
    playouts,
    seed,
    ...rules,
    explain: (reason) => reasons.push(reason),
    readFile(path) {
      if (Object.hasOwn(files, path)) return files[path];
      throw new PlayoutError('There is no such file.');
    },
  });
  /** Sends commands parted by ";", of which all but the last must succeed, and gives the last reply. */
  const send = (commands) => {
    const replies = commands.split(';').map((command) => engine.answer(command).trim());
    expect(replies.slice(0, -1).filter((reply) => reply[0] !== '=')).toEqual([]);
    return replies.at(-1);
  };
  /** The rows from the top, parted by "/". */
  const board = () =>
    send('showboard')
      .split('\n')
      .slice(2, -1)
      .map((row) => row.replace(/[\d ]/g, ''))
      .join('/');
  return { engine, send, board, reasons };
}

const plays = (moves) => moves.replace(/(\w) (\w+),? ?/g, 'play $1 $2;').slice(0, -1);
/** On 4 by 4, Black has just taken a ko at c3. */
const KO = `boardsize 4;${plays('b b4, w c4, b a3, w d3, b b2, w c2, w b3, b c3')}`;

describe('lines', () => {
  test.each([
    ['protocol_version', '= 2\n\n'],
    ['007 version', '=007 1.2\n\n'],
    ['\ufeff\t3\t\tknown_command  play # yes\r', '=3 true\n\n'],
    ['known_command\u00a0constructor', '= false\n\n'],
    ['na\rm\x00e#', '= Playout\n\n'],
    ['4 komi -.5', '=4 \n\n'],
    ['5 NAME', '?5 unknown command\n\n'],
    ['6', '?6 unknown command\n\n'],
    [' \t\r', ''],
    ['# 7 name', ''],
  ])('%j gets %j', (line, reply) => {
    expect(engineOf().engine.answer(line)).toBe(reply);
  });

  test('a line past the limit is refused', () => {
    expect(engineOf().send(`1 name ${'x'.repeat(LONGEST_LINE)}`)).toBe('?1 line too long');
  });

  test('any line gets one reply with its id, and a refused one changes nothing', () => {
    const { engine, send } = engineOf({ playouts: 1, files: { 3: '(;SZ[3];B[aa];W[aa])' } });
    const names = send('boardsize 3;list_commands').slice(2).split('\n');
    const word = fc.oneof(
      fc.constantFrom('b', 'W', 'a1', 'B2', 'c1', 'pass', 'z9', '3', '-1', '1e999'),
      fc.string(),
    );
    const check = fc.property(fc.constantFrom(...names), fc.array(word, { maxLength: 3 }), (name, args) => {
      const before = send('showboard');
      const reply = engine.answer(`9 ${name} ${args.join(' ')}`);
      expect(reply).toMatch(/^[=?]9 .*(\n.+)*\n\n$/);
      expect(reply[0] === '=' || send('showboard') === before).toBe(true);
    });
    fc.assert(check, runs(400));
  });
});

describe('play', () => {
  test.each([
    ['boardsize 1', 'unacceptable size'],
    ['boardsize 20', 'unacceptable size'],
    ['boardsize nine', 'syntax error'],
    ['komi 6,5', 'syntax error'],
    ['play b', 'syntax error'],
    ['play red a1', 'syntax error'],
    ['play b i5', 'syntax error'],
    ['play b k1', 'illegal move'],
    ['play b a10', 'illegal move'],
    ['play BLACK J9;play White j9', 'illegal move'],
    ['undo', 'cannot undo'],
    ['play b a1;clear_board;undo', 'cannot undo'],
    ['time_settings 1 2', 'syntax error'],
    ['fixed_handicap 1', 'invalid number of stones'],
    ['fixed_handicap 10', 'invalid number of stones'],
    ['fixed_handicap 2;undo', 'cannot undo'],
    ['place_free_handicap 81', 'invalid number of stones'],
    ['play w a1;place_free_handicap 2', 'board not empty'],
    ['set_free_handicap a1 b2;fixed_handicap 2', 'board not empty'],
    ['set_free_handicap a1', 'bad vertex list'],
    ['set_free_handicap a1 b1 A1', 'bad vertex list'],
    ['set_free_handicap a1 b1 pass', 'bad vertex list'],
    ['set_free_handicap a1 b1 t19', 'bad vertex list'],
    ['loadsgf nowhere.sgf', 'cannot load file'],
  ])('%s fails with "%s"', (commands, text) => {
    expect(engineOf().send(commands)).toBe(`? ${text}`);
  });

  test('suicide is refused as suicide, and undo leaves no history behind', () => {
    const { send, reasons } = engineOf();
    expect(send(plays('b a2, w a1, b b1, w a1'))).toBe('? illegal move');
    expect(reasons).toEqual([expect.stringMatching(/Suicide/)]);
    expect(send('undo;play b b1')).toBe('=');
  });

  test('either colour may play at any time, also after two passes', () => {
    const { send, board } = engineOf();
    send(`boardsize 3;${plays('w a1, w b1, b pass, w pass, b pass, b c3')}`);
    expect(board()).toBe('..X/.../OO.');
    expect(send('play w pass;play b pass;genmove w')).toMatch(/^= [A-C][1-3]$/);
  });

  test('passes do not free a ko, and a change of komi keeps the game', () => {
    const { send } = engineOf();
    expect(send(`${KO};komi 0;${plays('w pass, b pass, w b3')}`)).toBe('? illegal move');
    expect(send(plays('w a1, w b3'))).toBe('=');
  });

  test('the score is by area, with komi', () => {
    const { send } = engineOf();
    expect(send(`boardsize 4;komi 0.5;final_score`)).toBe('= W+0.5');
    expect(send(`${plays('b b1, b b2, b b3, b b4, w d1, w d2')};final_score`)).toBe('= B+5.5');
    expect(send('komi 6;final_score')).toBe('= 0');
    expect(send('komi 6.1;final_score')).toBe('= W+0.1');
  });

  test('a free handicap starts from the fixed points, and goes on past them', () => {
    const { send, board } = engineOf();
    const vertices = send('boardsize 7;place_free_handicap 6').split(' ').slice(1);
    expect(new Set(vertices).size).toBe(6);
    expect(vertices).toEqual(expect.arrayContaining(['C3', 'C5', 'E3', 'E5']));
    expect(board().replace(/[./]/g, '')).toBe('XXXXXX');
    expect(send('boardsize 2;place_free_handicap 2')).toMatch(/^= [AB][12] [AB][12]$/);
  });
});

describe('loadsgf', () => {
  const files = {
    game: '\ufeff(;SZ[3]KM[2.5]AB[aa]\r\n;W[cc];B[bb](;W[]; B[ca])(;W[ab]))',
    edited: '(;SZ[3];B[aa];AE[aa]AW[bb];B[cc])',
    handicap: '(;SZ[7]HA[2];W[aa])',
    illegal: '(;SZ[3]KM[0];B[aa];W[aa])',
    cut: '(;SZ[3];B[aa];W[b',
    large: '(;SZ[21])',
    empty: '',
  };

  test('plays the main line to its end or up to a move, and those moves can be undone', () => {
    const { send, board } = engineOf({ files });
    expect([send('loadsgf game'), board(), send('final_score')]).toEqual(['=', 'X.X/.X./..O', '= B+0.5']);
    expect([send('loadsgf game 2'), board()]).toEqual(['=', 'X../.../..O']);
    expect([send('undo;undo'), board()]).toEqual(['? cannot undo', 'X../.../...']);
    expect([send('loadsgf edited'), board()]).toEqual(['=', '.../.O./..X']);
    expect([send('loadsgf handicap'), board().replace(/[./]/g, '')]).toEqual(['=', 'OXX']);
  });

  test.each(['illegal', 'cut', 'large', 'empty'])('a file that is %s changes nothing', (file) => {
    const { send, board, reasons } = engineOf({ files });
    expect(send(`boardsize 2;play b a1;loadsgf ${file}`)).toBe('? cannot load file');
    expect([board(), send('final_score'), reasons.length]).toEqual(['../X.', '= W+3.5', 1]);
  });
});

describe('rule sets and dead stones', () => {
  const files = {
    ko: TRIPLE_KO,
    unnamed: TRIPLE_KO.replace('RU[Japanese]', ''),
    marked: `(;${WALLS}KM[-0.5];B[];W[]TB[aa:bf])`,
    unmarked: '(;SZ[7]KM[0.5]AB[ca:cg][ab][bb][ad][bd][ff]AW[da:dg][eb:gb][ed:gd][af][eg][gg])',
  };

  test('simple ko comes from the record, from an option or from KGS', () => {
    expect(engineOf({ files }).send('loadsgf ko;play w b8;play b c8')).toBe('? illegal move');
    expect(engineOf({ files }).send('loadsgf ko;clear_board;loadsgf unnamed')).toBe('? cannot load file');
    expect(engineOf({ files, without: ['Superko'] }).send('loadsgf unnamed')).toBe('=');
    expect(engineOf({ files, ruleSet: 'Korean' }).send('loadsgf unnamed')).toBe('=');
    const { send } = engineOf({ files });
    expect(send('loadsgf unnamed 6;kgs-rules japanese;play b c8;undo;undo')).toBe('=');
    expect(send('boardsize 9;loadsgf unnamed;kgs-rules chinese')).toBe('? cannot change rules');
    expect(send('kgs-rules tibetan')).toBe('? unknown rules');
  });

  test("a record's dead stones are listed, and left out of the score", () => {
    const { send } = engineOf({ files });
    expect([send('loadsgf marked;final_score'), send('final_status_list dead')]).toEqual(['= B+0.5', '= B2']);
    expect(send('final_status_list alive')).toBe('= C1 C2 C3 C4 C5 C6\nD1 D2 D3 D4 D5 D6');
    expect([send('final_status_list seki'), send('final_status_list ill')]).toEqual(['=', '? syntax error']);
  });

  test('other dead stones are found by playouts, and count from then on', () => {
    const { send } = engineOf({ files });
    expect(send('loadsgf unmarked;final_status_list dead')).toBe('= A2\nF2');
    expect(send('final_score')).toBe('= W+7.5');
    expect(send('loadsgf unmarked;kgs-rules japanese;final_score')).toBe('= W+3.5');
  });

  test('it answers the other commands of KGS', () => {
    const { send } = engineOf();
    expect(send('boardsize 3;kgs-time_settings byoyomi 0 10 3;kgs-genmove_cleanup b')).toMatch(
      /^= [A-C][1-3]$/,
    );
    expect(send('kgs-game_over;kgs-chat private someone hello')).toMatch(/^= I am Playout/);
    expect(send('kgs-time_settings hourglass 5')).toBe('? syntax error');
    const times = ['none', 'absolute 300', 'canadian 0 50 10', 'byoyomi 0 10 3'];
    const clocks = times.map((words) => new Clock(...kgsTimes(words.split(' '))));
    clocks[3].correct(10, 3);
    expect(clocks.map(({ allowance }) => allowance)).toEqual([Infinity, 8, 4, 8]);
  });
});

describe('the bot', () => {
  const answers = (setUp, command, playouts = 1) => {
    const { send } = engineOf({ playouts });
    send(setUp);
    return new Set(Array.from({ length: 60 }, () => send(command).slice(2)));
  };

  test('genmove plays its move and reg_genmove does not; a seed fixes both', () => {
    const [one, other] = [engineOf(), engineOf()];
    expect(one.send('boardsize 5;genmove w')).toBe(other.send('boardsize 5;reg_genmove w'));
    expect([one, other].map(({ board }) => board().replace(/[./]/g, ''))).toEqual(['O', '']);
  });

  test('it passes rather than fill its own eye, and the closing passes are nodes', () => {
    const { send } = engineOf();
    send(`boardsize 3;${plays('b a2, b a3, b b1, b b2, b b3, b c1, b c2')}`);
    expect([send('genmove b'), send('ref-nodes'), send('ref-score')]).toEqual([
      '= pass',
      '= 20',
      '= 1.000000',
    ]);
    expect([send('komi 9;genmove w'), send('ref-score')]).toEqual(['= pass', '= 0.500000']);
  });

  test('it takes the point that decides the game, for either colour', () => {
    // Whoever plays in the middle of Black's three points decides whether that group has two eyes.
    const black = 'b a2, b b2, b c2, b d2, b d1';
    const white = 'w a3, w b3, w c3, w d3, w e3, w e2, w e1, w a4, w b4, w c4, w d4, w e4, w a5, w c5, w e5';
    const setUp = `boardsize 5;komi -12;${plays(`${black}, ${white}`)}`;
    for (const colour of ['b', 'w'])
      expect(engineOf({ playouts: 300 }).send(`${setUp};genmove ${colour}`)).toBe('= B1');
  });

  test('it never breaks ko or superko, and picks among equals at random', () => {
    for (const setUp of [KO, `${KO};play w pass;play b pass`]) {
      const found = answers(setUp, 'reg_genmove w');
      expect(found.size).toBeGreaterThan(3);
      expect(found).not.toContain('B3');
    }
  });

  test('its playouts know of a ko that the last move made', () => {
    const board = new FreeBoard(4);
    for (const [, colour, square] of KO.matchAll(/play (.) (..)/g))
      board.play({ player: colour === 'b' ? 'Black' : 'White', square });
    const retaking = () => board.underPlayoutRules('White', 0).explain('White b3')?.rule;
    expect(retaking()).toBe('SimpleKo');
    board.play({ player: 'Black', square: null });
    expect(retaking()).toBeUndefined();
  });

  test('with no time left it plays one playout', () => {
    const { send } = engineOf({ playouts: 1e9 });
    const nodes = send('boardsize 3;time_settings 60 0 0;time_left b 0 0;genmove b;ref-nodes');
    expect(Number(nodes.slice(2))).toBeLessThanOrEqual(27);
  });
});

test('a clock shares out main time and then each period', () => {
  expect([new Clock().allowance, new Clock(60, 1, 0).allowance]).toEqual([Infinity, Infinity]);
  const clock = new Clock(300, 20, 10);
  expect(clock.allowance).toBeCloseTo(8);
  clock.spend(290);
  expect(clock.allowance).toBeCloseTo(1.6);
  clock.correct(5, 2);
  expect(clock.allowance).toBeCloseTo(2);
  clock.spend(1);
  expect(clock.allowance).toBeCloseTo(3.2);
  clock.spend(1);
  expect(clock.allowance).toBeCloseTo(1.6);
});
