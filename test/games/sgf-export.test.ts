import wgo from 'wgo';
import { describe, expect, test } from 'vitest';
import { writeRecord } from '../../games/index.ts';
import { recordText } from '../../games/records/bytes.ts';
import { compileBundled, load, play } from './programs.ts';
import { bothWays, opened, replay, TRIPLE_KO, WALLS } from './records.ts';

const go = load('go');
const exported = (text) => writeRecord(opened(go, text), 'sgf');
const flat = (text) => text.replaceAll('\n', '');
const treeOf = (text) => new wgo.SGFParser(text).parseCollection()[0];

describe('counting', () => {
  test.each([
    [`(;${WALLS}KM[-0.5];B[];W[]TB[aa:bf])`, 'B+0.5'],
    [`(;${WALLS}KM[-0.5];B[];W[])`, 'W+12.5'],
    [`(;${WALLS}KM[0.5]RU[Japanese];B[];W[];TB[aa:bf]TW[ea:ff])`, 'B+0.5'],
    [`(;${WALLS}KM[0]RU[Korean];B[ae];W[];B[bd];W[];B[bf];W[];B[])`, 'W+2'],
    [`(;${WALLS}KM[0];B[]TB[aa:bf];W[ad];B[];W[])`, 'W+14'],
    ['(;SZ[7]KM[0.5]HA[3]RU[Chinese];W[];B[])', 'B+45.5'],
    ['(;SZ[7]KM[0.5]HA[3]RU[AGA]AB[aa][bb][cc];W[];B[])', 'B+46.5'],
    ['(;SZ[7]KM[0.5]HA[3]RU[NZ]AB[aa][bb][cc];W[];B[])', 'B+48.5'],
    ['(;SZ[7]KM[325]RU[Chinese]AP[foxwq];B[dd];W[];B[])', 'B+42.5'],
    ['(;SZ[7]KM[650]RU[Japanese]AP[foxwq];B[dd];W[];B[])', 'B+41.5'],
    ['(;SZ[7]KM[3.75]RU[Chinese];B[dd];W[];B[])', 'B+41.5'],
  ])('%s is %s', (text, score) => {
    const result = { winner: score[0] === 'B' ? 'Black' : 'White' };
    for (const game of bothWays(go, text)) expect(game).toMatchObject({ score, result, error: null });
    expect(replay(go, exported(text))).toMatchObject([{ score, recorded: score, remarks: [] }]);
  });

  test("where our count differs, the record's result stands, with a remark", () => {
    const text = `(;${WALLS}KM[-0.5]RE[B+0.50];B[];W[])`;
    for (const game of bothWays(go, text))
      expect(game).toMatchObject({
        result: { winner: 'Black' },
        ruled: { winner: 'White' },
        remarks: [expect.stringMatching(/B\+0\.50, stands.*every stone alive.*W\+12\.5/)],
      });
    expect([opened(go, text).view().status, treeOf(exported(text)).sequence[0].RE]).toEqual([
      'Game Over: Black won',
      ['B+0.50'],
    ]);
  });

  test.each([
    ['B+Resign', { winner: 'Black', rule: 'Resigned' }],
    ['W+T', { winner: 'White', rule: 'Record' }],
    ['White wins', { winner: 'White', rule: 'Record' }],
    ['Draw', { draw: true, rule: 'Record' }],
    ['Void', null],
  ])('RE[%s] comes back so', (written, result) => {
    const text = exported(`(;SZ[5]RE[${written}];B[cc])`);
    expect(text).toContain(`RE[${written}]`);
    expect([replay(go, text)[0].result, opened(go, text).result]).toEqual([result, result]);
  });

  test('players mark the dead stones and accept, or play on', () => {
    const marking = load('go', { settings: { 'dead-stone marking': true } });
    const game = opened(marking, `(;${WALLS}KM[-0.5];B[];W[])`);
    const act = (...lines) => lines.forEach((line) => expect(game.play(line).ok).toBe(true));
    act('Black marks d1', 'Black accepts', 'White a1');
    expect([game.get('d6', 'marked-dead'), game.explain('Black marks d1')?.kind]).toEqual([
      false,
      'not-offered',
    ]);
    act(
      'pass',
      'pass',
      'Black marks b2',
      'Black marks d1',
      'Black accepts',
      'White marks d6',
      'White marks a1',
    );
    act('White accepts');
    expect(game.result).toBeNull();
    act('Black accepts');
    expect(game.result).toEqual({ winner: 'Black', rule: 'End' });
    expect(replay(go, writeRecord(game, 'sgf'))).toMatchObject([
      { plies: 5, recorded: 'B+0.5', score: 'B+0.5', error: null },
    ]);
  });
});

describe('rule sets', () => {
  const under = (text, name) =>
    bothWays(go, text.replace('Japanese', name)).map(({ refused }) => refused?.rule);

  test.each([
    ['Japanese', undefined],
    ['Chinese', 'Repetition'],
    ['AGA', 'Repetition'],
  ])('a triple ko under the %s rules is refused by %s', (name, rule) => {
    expect(under(TRIPLE_KO, name)).toEqual([rule, rule]);
  });

  test('sending two and returning one repeats the stones, but with the other player to move', () => {
    const text = '(;SZ[5]RU[Japanese]AB[ba][cb][da]AW[ab][bb];B[ee];W[ed];B[aa];W[ca];B[ba])';
    expect(['Chinese', 'AGA', 'NZ'].map((name) => under(text, name)[0])).toEqual([
      'Repetition',
      undefined,
      undefined,
    ]);
  });

  test('only some allow self-capture', () => {
    const text = '(;SZ[5]RU[Japanese]AB[ab][bb][ca]AW[aa];W[ba];B[aa])';
    expect(['Japanese', 'Tromp/Taylor', 'GOE'].map((name) => under(text, name)[0])).toEqual([
      'Suicide',
      undefined,
      undefined,
    ]);
  });

  test('one that is not known gets a remark in a record, and is refused as a setting', () => {
    expect(replay(go, '(;SZ[5]RU[Tibetan])')[0].remarks).toEqual([expect.stringContaining('Tibetan')]);
    expect(() => compileBundled('go', { settings: { 'rule set': 'Tibetan' } }).program.start()).toThrow(
      /KnownRuleSet/,
    );
  });
});

describe('import and then export', () => {
  const FULL = String.raw`(;GM[1]FF[4]CA[UTF-8]SZ[7]KM[0.5]RU[Japanese]HA[2]AB[bb][ff]PB[李]PW[Two]RE[B+R]XY[own][data]
C[a \] b\\];W[dd]C[two
lines]LB[aa:A](;B[cc]BL[30](;W[ee];AE[bb]AW[aa];B[gg])(;W[ed]C[no](;B[ab])(;B[ac])))(;B[ec]))`;

  test('keep every property and variation', () => {
    expect(treeOf(exported(FULL))).toEqual(treeOf(FULL));
    expect(exported(writeRecord(opened(go, FULL), 'save'))).toBe(exported(FULL));
  });

  test('make the moves that the game has left a variation', () => {
    const game = opened(go, FULL);
    while (game.history.length > 2) game.undo();
    const rest = '(;W[ee];AE[bb]AW[aa];B[gg])(;W[ed]C[no](;B[ab])(;B[ac])))(;B[ec]))';
    expect(flat(writeRecord(game, 'sgf'))).toContain(`BL[30](;)${rest}`);
    const text = writeRecord(play(game, 'a1'), 'sgf');
    expect(flat(text)).toContain(`BL[30](;W[ag])${rest}`);
    expect(replay(go, text)).toMatchObject([{ position: game.position, result: null, title: '李 - Two' }]);
  });

  test('a game that has lost its record still has all its moves and stones', () => {
    const game = opened(go, '(;SZ[5];B[aa];PL[B];B[bb];W[cc];AE[aa]AW[ee];B[aa])');
    const text = exported(JSON.stringify(game.save()));
    expect(flat(text)).toContain(';B[aa];PL[B];B[bb];W[cc];AE[aa]AW[ee];B[aa])');
  });

  test('keep a move that is refused, and what follows a fault', () => {
    expect(exported('(;SZ[5];B[aa];W[aa];B[bb])')).toContain(';B[aa];W[aa];B[bb])');
    expect(exported('(;SZ[5];B[aa]?;W[bb])')).toContain(';W[bb]');
  });
});

describe('no move is lost in silence', () => {
  test('a node may lack its semicolon', () => {
    const games = replay(go, '(FF[4]SZ[7];B[aa](W[bb];B[cc])(W[dd]))');
    expect(games).toMatchObject([{ plies: 3, error: null, position: expect.stringContaining('a7=Black') }]);
  });

  test('PL lets a colour move again', () => {
    for (const game of bothWays(go, '(;SZ[7];B[aa];W[bb]PL[W];W[cc];B[dd];PL[B]B[ee])'))
      expect(game).toMatchObject({ plies: 5, error: null });
  });

  test.each([
    ['(;SZ[7];B[aa]C[\x83\x5c];W[bb];B[cc])', /W\[bb\] is inside.*Shift_JIS/],
    ['(;SZ[7];B[aa]C[\x83\x5d\x82\xa0];W[bb])', /Shift_JIS/],
    ['(;SZ[7];B[aa]C[in C:\\];BL[3]W[bb];B[cc]C[oops;W[dd])', /W\[dd\] is inside/],
    ['(;SZ[7];B[aa]);W[bb])', /W\[bb\] stands outside/],
    ['(;SZ[7];B[aa](;W[bb]);B[cc])', /follows a variation/],
  ])('%j is an error', (text, cause) => {
    expect(replay(go, recordText(Buffer.from(text, 'latin1')))[0].error).toMatch(cause);
  });

  test('any encoding that a file names is followed', () => {
    const text = recordText(Buffer.from('(;SZ[7]PB[\xc8\xe2\xe0\xed]CA[windows-1251];B[aa])', 'latin1'));
    expect(exported(text)).toMatch(/CA\[UTF-8\].*PB\[Иван\]/);
  });
});
