import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import nim from '../programs/nim.lsc?raw';
import { folderOf, playout } from './playout.ts';

describe('playout train', () => {
  it('keeps what it learns beside the rules, goes on from there, and repeats itself when fresh', () => {
    const folder = folderOf({ 'nim.lsc': nim });
    const train = (...flags) =>
      playout(['train', 'nim.lsc', '--games', '20', '--json', ...flags], '', folder).json();
    const kept = () => readFileSync(join(folder, 'nim.learnt.json'), 'utf8');
    expect(train()).toMatchObject({ file: 'nim.learnt.json', games: 20, totalGames: 20 });
    const first = kept();
    expect(train().totalGames).toBe(40);
    train('--fresh');
    expect(kept()).toBe(first);
    expect(playout(['playtest', 'nim.lsc', '--bot', 'best', '--games', '2'], '', folder).stderr).toContain(
      'nim.learnt.json',
    );
  });

  it('writes over no other file, and says before it starts if it cannot write', () => {
    const folder = folderOf({ 'notes.json': '{"mine": 1}' });
    const refusal = (file) => playout(['train', 'tic-tac-toe', '--fresh', '--learnt', file], '', folder);
    expect(refusal('notes.json')).toMatchObject({
      status: 1,
      stderr: 'playout: "notes.json" is not what "playout train" writes.\n',
    });
    expect(readFileSync(join(folder, 'notes.json'), 'utf8')).toBe('{"mine": 1}');
    expect(refusal('none/x.json').stderr).toContain('cannot be written');
  });
});

describe('a playtest for a designer', () => {
  it("shows the first player's advantage, how much skill matters, and a variant beside the game", () => {
    const folder = folderOf({ 'centre.lsc': 'Centre: if b2 is not empty, X wins.' });
    const flags = [
      '--skill',
      '--with',
      'centre.lsc',
      '--games',
      '20',
      '--effort',
      '64',
      '--seed',
      '1',
      '--workers',
      '2',
    ];
    const found = playout(['playtest', 'tic-tac-toe', ...flags, '--json'], '', folder).json();
    expect(found).not.toHaveProperty('learnt');
    expect(found.firstPlayer.player).toBe('X');
    expect(found.firstPlayer.score.low).toBeLessThan(0.5);
    expect(found.skill.map(({ stronger, weaker }) => [stronger, weaker])).toEqual([
      [1, 0],
      [8, 1],
      [64, 8],
    ]);
    expect(found.skill[0].score.rate).toBeGreaterThan(0.7);
    expect(found.variant.firstPlayer.score.rate).toBe(1);
    expect(found.changes.winRates.X.low).toBeGreaterThan(0.5);
  });
});
