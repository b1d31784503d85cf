import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { compile } from '../../index.ts';
import { Hall } from '../../server/matches/hall.ts';
import { MATCH_LIMITS } from '../../server/matches/limits.ts';
import { Referees } from '../../server/matches/referees.ts';
import { SaveFolder } from '../../server/matches/save-folder.ts';
import { folderOf } from '../cli/playout.ts';

vi.mock('node:fs', { spy: true });

const game = compile('The players are A and B. The player may pass.').program!.start();

describe('the sweep', () => {
  it('removes only a match that never began, once its time is up', async () => {
    const file = (phase) =>
      JSON.stringify({ ...game.save(), match: { title: 'T', started: new Date(0), phase, seats: [] } });
    const files = { 'waiting.json': file('waiting'), 'saved.json': file('saved') };
    game.play('A passes');
    const saves = folderOf({ ...files, 'begun.json': file('waiting') });
    const sweep = (secondsAbandoned) =>
      new Hall(
        { folder: new SaveFolder(saves, () => {}), limits: { secondsAbandoned }, log() {} },
        [],
      ).sweep();
    await sweep(3600);
    expect(readdirSync(saves)).toHaveLength(3);
    await sweep(-1);
    expect(readdirSync(saves).sort()).toEqual(['begun.json', 'saved.json']);
  });
});

describe('a save that could not be read at the start', () => {
  it('is read again until the system allows it, and a damaged one only if it changes', async () => {
    const saves = folderOf({ 'a.json': JSON.stringify(game.save()), 'b.json': '{' });
    const refuse = () => {
      throw Object.assign(new Error('Too many open files.'), { code: 'EMFILE' });
    };
    const read = vi.mocked(readFileSync).mockClear().mockImplementationOnce(refuse);
    const log = vi.fn<(id) => void>();
    const hall = new Hall({ folder: new SaveFolder(saves, () => {}), limits: MATCH_LIMITS, log }, []);
    const tell = vi.fn<(json) => void>();
    const guest = { name: 'Ann', holder: 'h', tell };
    const listed = () => JSON.parse(tell.mock.lastCall![0]).saved.map(({ id }) => id);
    read.mockImplementationOnce(refuse);
    await hall.welcome(guest, 'token', {});
    expect(listed()).toEqual([]);
    await hall.sweep();
    await expect.poll(listed).toEqual(['a']);
    expect(read.mock.calls.filter(([path]) => String(path).endsWith('b.json'))).toHaveLength(1);
    expect(log.mock.calls.map(([id]) => id)).toEqual(['a', 'b']);
  });
});

describe('the referees', () => {
  it('limit the rule sets that players choose, and never those on offer or in play', () => {
    const rules = (size) => ({ sources: [], without: [], settings: { size } });
    const referees = new Referees(new URL(import.meta.url), { ...MATCH_LIMITS, threads: 2 }, [rules(9)]);
    const [first] = [1, 2].map((size) => referees.refereeFor('m', rules(size)));
    expect(() => referees.refereeFor('m', rules(3))).toThrow('Too many different rules');
    for (const size of [2, 9]) expect(() => referees.refereeFor('n', rules(size))).not.toThrow();
    first.release();
    expect(() => referees.refereeFor('m', rules(3))).not.toThrow();
  });
});
