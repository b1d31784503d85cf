import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GrtBoard } from '../../protocols/grt/board.ts';
import { load } from '../games/programs.ts';
import { featured } from '../support/featured.ts';
import { programOf } from '../support/programs.ts';

function boardOf(program, options = {}) {
  const board = new GrtBoard(program, { seed: 0, ...options });
  return {
    keys: () => board.answer({ code: 'VectKey_list' }).names,
    actions: () => board.answer({ code: 'Action_list' }).names,
    look: (key) => board.answer({ code: 'Vect_demand', key }),
    /** Gives "done", or the reason. */
    act: (action, position: unknown = 0) =>
      board.answer({ code: 'Action_board', action, position: String(position) }).reason ?? 'done',
  };
}

function testProgram(name) {
  return programOf(readFileSync(new URL(`../programs/${name}.lsc`, import.meta.url), 'utf8'));
}

test('positions run from the top left, and a name serves as well', () => {
  const { act, look } = boardOf(load('tic-tac-toe'));
  expect([act('mark', 0), act('MARK', 'C1'), act('mark', 5)]).toEqual(['done', 'done', 'done']);
  expect(look('Mark').cells.join('')).toBe('X++++X++O');
  expect(look('turn')).toMatchObject({ prequel: ['O'], size: 0, cells: [], postquel: [] });
});

test('a refusal gives its reason and changes nothing', () => {
  const { act, look } = boardOf(load('tic-tac-toe'));
  expect(act('undo')).toBe('There is nothing to undo.');
  act('mark', 4);
  expect(act('mark', 4)).toMatch(/Offer/);
  for (const position of [9, -1, 'd1', '', '1e0', 'constructor'])
    expect(act('mark', position)).toMatch(/no square/);
  expect(act('fly', 1)).toBe('There is no action "fly" now.');
  expect(look('colour').reason).toBe('There is no key "colour". The keys are: mark, turn.');
  expect([look('mark').cells.join(''), look('turn').prequel]).toEqual(['++++X++++', ['O']]);
});

test('the result follows the turn; undo and reset ignore the position', () => {
  const { act, look } = boardOf(load('tic-tac-toe'), { position: 'XXBOOBBBB' });
  act('mark', 2);
  expect(look('turn').prequel[1]).toBe('X wins');
  expect(act('undo', 'anything')).toBe('done');
  expect(look('turn').prequel).toEqual(['X']);
  act('mark', 8);
  expect(act('reset', '')).toBe('done');
  expect(look('mark').cells.join('')).toBe('XX+OO++++');
});

test('a move of several squares is a click on each', () => {
  const { act, look } = boardOf(load('chess'));
  expect(act('move', 'e4')).toBe('No "move" starts with e4 now.');
  expect([act('move', 'a1'), act('move', 'a3')]).toEqual(['done', expect.stringMatching(/RookMove/)]);
  expect([act('move', 'd2'), act('undo')]).toEqual(['done', 'done']);
  expect([act('move', 52), look('kind').cells[52], act('move', 36)]).toEqual(['done', 'pawn', 'done']);
  expect([look('kind').cells[36], look('owner').cells[36], look('kind').cells[52]]).toEqual([
    'pawn',
    'White',
    '+',
  ]);
  expect(act('White resign')).toBe('done');
  expect(look('turn').prequel[1]).toBe('Black wins');
});

test('the clicks fill the roles in the order of the sentence', () => {
  const { act, look } = boardOf(
    programOf(`The board is a grid of 2 by 2 Cells. The players are X and O.
      A Cell has a mark, which is a player or nothing.
      The player may leap to any Cell T from any Cell S if T's row is 2 and S's row is 1.
      When the player leaps to any Cell T from any Cell S, T's mark changes to the player.`),
  );
  expect([act('leap', 'b2'), act('leap', 'a1')]).toEqual(['done', 'done']);
  expect(look('mark').cells.join('')).toBe('+X++');
});

test('what is offered out of turn has an action for each player', () => {
  const { act, look } = boardOf(load('go', { settings: { size: 2 }, without: ['Turns'] }));
  expect([act('White place', 0), act('White place', 1)]).toEqual(['done', 'done']);
  expect(look('owner').cells).toEqual(['White', 'White', '+', '+']);
});

test('the cells that a hexagonal board lacks are padding', () => {
  const { act, look } = boardOf(
    programOf(`The board is a hexagon of 2 Cells a side. The players are X and O.
      A Cell has a mark, which is a player or nothing. The player may mark any Cell.`),
  );
  expect(look('mark').cells.join()).toBe('+,+,,+,+,+,,+,+');
  expect([act('mark', 2), act('mark', 4)]).toEqual(['There is no square at "2".', 'done']);
});

test('a choice that a player owes is an action, listed from the start', () => {
  const { act, actions, look } = boardOf(load('chess'), { position: '8/P6k/8/8/8/8/8/K7 w - - 0 1' });
  expect(actions()).toEqual(expect.arrayContaining(['move', 'choose queen', 'choose rook', 'resign']));
  expect(act('choose rook')).not.toBe('done');
  expect([act('move', 'a7'), act('move', 'a8'), act('choose rook')]).toEqual(['done', 'done', 'done']);
  expect(look('kind').cells[0]).toBe('rook');
});

test('a board that is not square is padded at the right or the bottom', () => {
  const rules = (size) => `The board is a grid of ${size} Cells. The players are X and O.
    A Cell has a mark, which is a player or nothing.
    The player may mark any Cell.
    When the player marks any Cell, the Cell mark changes to the player and the turn passes.`;
  const wide = boardOf(programOf(rules('3 by 2')));
  expect([wide.act('mark', 'a1'), wide.act('mark', 6)]).toEqual(['done', 'There is no square at "6".']);
  expect(wide.look('mark').cells.join()).toBe('+,+,+,X,+,+,,,');
  const tall = boardOf(programOf(rules('2 by 3')));
  tall.act('mark', 7);
  expect(tall.look('mark').cells.join()).toBe('+,+,,+,+,,+,X,');
});

test('arguments that are not squares are part of the name, and objects share a key', () => {
  const { act, actions, look } = boardOf(testProgram('nim'));
  expect(look('Heap size').prequel).toEqual(['1', '2', '3']);
  expect(act('take 2 Heap3')).toBe('done');
  expect(look('Heap size').prequel).toEqual(['1', '2', '1']);
  expect(actions()).toContain('take 2 Heap2');
  expect(actions()).not.toContain('take 2 Heap3');
});

test("a program with no board has its events, its clock, and its own verbs beside the board's", () => {
  const { act, actions, look } = boardOf(
    programOf(`The user may knock. The user may reset.
      When the user knocks, 2 seconds elapse and the door count increases.
      When the user resets, the door count changes to 9.`),
  );
  expect(actions()).toEqual(['knock', 'resets', 'wait', 'undo', 'reset']);
  expect([act('wait'), act('knock'), act('wait')]).toEqual([
    expect.stringMatching(/No rule/),
    'done',
    'done',
  ]);
  expect(look('door count').prequel).toEqual(['1']);
  act('resets');
  expect(look('door count').prequel).toEqual(['9']);
});

test('reset brings back the same chance', () => {
  const { act, look } = boardOf(testProgram('pig'));
  const rolls = () => Array.from({ length: 8 }, () => (act('roll'), look('die').prequel[0]));
  const first = rolls();
  act('reset');
  expect(new Set(first).size).toBeGreaterThan(1);
  expect(rolls()).toEqual(first);
});

test.each([...featured.keys()])(
  '%s answers for each of its keys, and offers an action of its own',
  (name) => {
    const { keys, look, actions } = boardOf(load(name));
    for (const key of keys()) expect(look(key).code, key).toBe('Vect_response');
    expect(['undo', 'reset', 'wait']).not.toContain(actions()[0]);
  },
);
