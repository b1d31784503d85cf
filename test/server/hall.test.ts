import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { compile } from '../../index.ts';
import { Hall } from '../../server/matches/hall.ts';
import { MATCH_LIMITS } from '../../server/matches/limits.ts';
import { Referees } from '../../server/matches/referees.ts';
import { SaveFolder } from '../../server/matches/save-folder.ts';
import { folderOf } from '../cli/playout.ts';

const game = compile('The players are A and B. The player may pass.').program!.start();

describe('the sweep', () => {
  it('removes only a match that never began, once its time is up', async () => {
    const file = (phase) =>
      JSON.stringify({ ...game.save(), match: { title: 'T', started: new Date(0), phase, seats: [] } });
    const files = { 'waiting.json': file('waiting'), 'saved.json': file('saved') };
    game.play('A passes');
    const saves = folderOf({ ...files, 'begun.json': file('waiting') });
    const sweep = (secondsAbandoned) =>
      new Hall({ folder: new SaveFolder(saves), limits: { secondsAbandoned }, log() {} }, []).sweep();
    await sweep(3600);
    expect(readdirSync(saves)).toHaveLength(3);
    await sweep(-1);
    expect(readdirSync(saves).sort()).toEqual(['begun.json', 'saved.json']);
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
