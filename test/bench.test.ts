import { expect, it } from 'vitest';
import { Sample } from '../bench/sample.ts';
import { figureLine, isMet } from '../bench/table.ts';

it('judges a figure by its ratio to a peer, or else by itself', () => {
  const figure = { what: 'Work', value: 30, unit: 'games/s' };
  const peer = { name: 'other', value: 20 };
  const targets = [{}, { atLeast: 2 }, { atMost: 2 }, { peer, atLeast: 2 }, { peer, atMost: 2 }];
  expect(targets.map((target) => isMet({ ...figure, ...target }))).toEqual([
    undefined,
    true,
    false,
    false,
    true,
  ]);
  expect(figureLine({ ...figure, peer, atLeast: 2 }).replace(/ +/g, ' ')).toBe(
    '| Work | 30 games/s | other, 20 | 1.5x | ≥ 2x | NO |',
  );
});

it('refuses games that are too unlike those expected', () => {
  const sample = new Sample('Engine');
  sample.add(10_000, { moves: 1_000_000, score: 5000 });
  const like = (moves, score) => () => sample.expectLike({ games: Infinity, moves, score }, 10);
  expect(like(100.4, 0.52)).not.toThrow();
  expect(like(100.6, 0.5)).toThrow('mean moves of 100');
  expect(like(100, 0.53)).toThrow('mean score of 0.5');
});
