import { expect, test } from 'vitest';
import { restore } from '../../index.ts';
import { load, play } from '../games/programs.ts';

const go = load('go', { settings: { size: 5 } });
const fact = (object, property, value) => ({ object, property, value });
const WON = [fact('game', 'over', true), fact('game', 'winner', 'Black')];

test("a record's result takes the place of the rules' own, is saved, and can be undone", () => {
  const game = play(go.start(), 'pass pass');
  game.amend(WON);
  expect(restore(JSON.parse(JSON.stringify(game.save()))).result).toEqual({
    winner: 'Black',
    rule: 'Record',
  });
  expect([game.history.at(-1)?.text, game.explain('a1')?.kind]).toEqual([
    'Black wins, by the record',
    'over',
  ]);
  expect([game.undo(), game.result]).toEqual([true, { winner: 'White', rule: 'End' }]);
  expect([game.redo(), game.result?.rule]).toEqual([true, 'Record']);
});

test('a player cannot play an amendment, and a bad one changes nothing', () => {
  const game = go.start();
  game.amend(WON);
  const [{ events }] = game.save().moves;
  game.undo();
  expect(game.play(events).ok).toBe(false);
  for (const bad of [fact('z9', 'kind', null), fact('game', 'komi', 0), fact('game', 'turn', null)])
    expect(game.amend([...WON, bad]).ok).toBe(false);
  expect([game.result, game.history]).toEqual([null, []]);
});

test('earlier positions are forgotten, until the amendment is undone', () => {
  const game = play(
    go.start({ position: 'a2=Black:stone b1=Black:stone c1=White:stone b2=White:stone game.turn=White' }),
    'a1',
  );
  game.amend([fact('game', 'turn', 'Black')]);
  play(game, 'b1 e5 e4');
  for (let step = 0; step < 4; step++) game.undo();
  expect(game.explain('b1')?.rule).toBe('SimpleKo');
});
