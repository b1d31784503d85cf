import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { writeRecord } from '../../games/index.ts';
import { carryOver, restore } from '../../index.ts';
import { load, play } from '../games/programs.ts';
import { programOf } from '../support/programs.ts';

const chessWith = (text) => load('chess', { add: [{ file: 'house.lsc', text }] });
const reopened = (game) =>
  restore(JSON.parse(JSON.stringify(game.save())), { notation: load('chess').options.notation });

it('keeps a move that the new rule forbids, and forbids the next', () => {
  const game = play(load('chess').start(), 'e4 d5 exd5 Nf6');
  const next = carryOver(game, chessWith('The rule DoubleStep does not apply.'));
  expect([next.position, next.history.length, next.explain('a4')?.kind]).toEqual([
    game.position,
    4,
    'not-offered',
  ]);
  expect(game.explain('a4')).toBe(null);
});

it('saves and reopens whole, and goes back through every position', () => {
  const game = play(load('chess').start(), 'e4 d5 exd5 Nf6');
  const next = reopened(play(carryOver(game, chessWith('The rule DoubleStep does not apply.')), 'a3'));
  expect(next.history.slice(0, 2)).toMatchObject([
    { text: 'e4', isMove: true },
    { text: 'd5', isMove: true },
  ]);
  expect(next.get('a3', 'kind')).toBe('pawn');
  expect(() => writeRecord(next, 'pgn')).toThrow('PGN has no way to write "e4"');
  next.undo();
  do expect(next.state).toEqual(game.state);
  while (next.undo() && game.undo());
  expect(game.history).toEqual([]);
});

it('does not let the new rule end the game in the past', () => {
  const game = play(load('chess').start(), 'e4 d5 exd5');
  const next = carryOver(game, chessWith('When a pawn is captured, the player wins.'));
  expect([next.result, next.position]).toEqual([null, game.position]);
  expect(reopened(play(next, 'Qxd5')).result).toMatchObject({ winner: 'Black' });
});

it("starts the new rule's own count now", () => {
  const rule = 'The game has a tally, which is a number. When the turn passes, the tally increases by 1.';
  const next = carryOver(play(load('chess').start(), 'e4 d5'), chessWith(rule));
  expect(play(next, 'a3').value('the tally')).toBe(1);
});

it('keeps what chance gave, though the new rule draws too', () => {
  const pig = readFileSync(new URL('../programs/pig.lsc', import.meta.url), 'utf8');
  const game = programOf(pig).start({ seed: 3 });
  for (let roll = 0; roll < 6; roll++) game.play(game.moves()[0]);
  expect(carryOver(game, programOf(pig.replace('1 to 6', '11 to 16'))).state).toEqual(game.state);
});

it('refuses rules that have no place for the game', () => {
  const game = play(load('go', { settings: { size: 9 } }).start(), 'h8');
  expect(() => carryOver(game, load('go', { settings: { size: 5 } }))).toThrow(
    /does not fit the new rules.*h8/i,
  );
});

const VAULT = `The players are Ann and Bob.
  A player has a code, which is a number.
  A player sees the player's code.
  the player may ask.
  when the player asks, the opponent must pick any number from 70 to 79, and the turn passes.
  when any player P picks any number N, P's code changes to N plus 500.`;

it.each([
  ['plays it otherwise', VAULT.replace('500', '600'), ''],
  ['refuses it', VAULT.replace('70 to 79', '1 to 2'), ''],
  ['plays it otherwise, and moves are seen', VAULT.replace('500', '600'), 'Everyone sees every move.'],
  ['refuses it, and moves are seen', VAULT.replace('70 to 79', '1 to 2'), 'Everyone sees every move.'],
])('tells nobody what a move hid, where the new rule %s', (_, changed, sight) => {
  const game = programOf(`${VAULT}\n${sight}`).start();
  game.play('Ann asks, and then Bob picks 77');
  const next = carryOver(game, programOf(`${changed}\n${sight}`));
  expect(next.seenBy('Bob').state.Bob.code).toBe(577);
  const known = JSON.stringify(next.seenBy('Ann'));
  expect([known.includes('577'), known.includes('picks 77')]).toEqual([false, sight !== '']);
  expect(known).not.toContain('null acts');
});
