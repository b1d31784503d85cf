import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { named } from './warnings.ts';

const TABLE = `The players are Ann and Bob.
  There are 4 Tiles.
  A Tile has a keeper, which is a player or nothing.
  A Tile has a pip count, which is a number.
  A player has a purse, which is a number from 0 to 9.
  A player keeps a Tile if the Tile's keeper is the player.
  A player sees every Tile that they keep and the player's purse.
  when the game starts, for each Tile T, T's keeper changes to a random player and T's pip count changes to a random number from 1 to 6.
  when the game starts, for each player P, P's purse changes to a random number from 1 to 9.
  Lay: the player may lay any Tile that they keep.`;

it.each([
  "the player may burn any Tile that they keep if the player's purse is more than 2.",
  'the player cannot lay a Tile whose pip count is 6.',
  "when the player lays a Tile T, the player's purse decreases by T's pip count.",
  "when the player lays a Tile T, if the opponent's purse is 3, the player wins.",
])('is silent where the player sees all that decides: %s', (rule) => {
  expect(named('leak', `${TABLE}\nMore: ${rule}`)).toEqual([]);
});

it.each([
  'the player may burn any Tile whose pip count is 6.',
  "the player may bluff if the opponent's purse is more than 2.",
  'the player cannot lay a Tile if the opponent keeps a Tile whose pip count is 6.',
  "when the player lays a Tile, the opponent's purse decreases by 2.",
  "when the player lays a Tile, in the end the opponent's purse must be at least 1.",
  'when the player lays a Tile, the opponent must lay any Tile.',
  'the player may gloat if the opponent cannot lay.',
  'when the player lays a Tile, the opponent cannot lay until the turn passes to the player.',
])('names a rule by which the moves would tell a secret: %s', (rule) => {
  expect(named('leak', `${TABLE}\nMore: ${rule}`)).toEqual(['More']);
});

it('knows that an unseen trap makes an empty Square a secret, and that the own scout is none', () => {
  expect(named('leak', readFileSync('test/programs/fog.lsc', 'utf8'))).toEqual(['Lay']);
});

it('is silent on following suit', () => {
  expect(named('leak', readFileSync('test/programs/tricks.lsc', 'utf8'))).toEqual([]);
});
