import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonOf } from '../../protocols/match/json.ts';
import { readRequest } from '../../protocols/match/requests.ts';
import { readSavedMatch } from '../../protocols/match/saved-match.ts';
import { damaged, runs, unlessRefused } from '../support/fuzz.ts';
import { start } from '../support/programs.ts';

const SIGNS = '"|[|]|{|}|,|:|null|-1|1e999|\\u0000|\\ud800| |__proto__';

test.each([
  { type: 'hello', version: 1, name: 'Zoé', token: 'k'.repeat(43), resume: true },
  { type: 'start', game: 'go', settings: { size: 9 } },
  { type: 'play', match: 'm', number: 0, input: { verb: 'marks', sender: 'X', args: { object: 'b2' } } },
  { type: 'why', squares: ['a1', 'b2'] },
])('a damaged "$type" gets a sentence, or is a request that reads back as itself', (request) => {
  const holds = (text) => {
    const read = readRequest(jsonOf(text));
    const again =
      typeof read === 'string' ? /^.*\.$/s.exec(read)?.[0] : readRequest(jsonOf(JSON.stringify(read)));
    expect(again).toEqual(read);
  };
  expect(readRequest(request)).toEqual(request);
  fc.assert(fc.property(damaged(JSON.stringify(request), SIGNS), holds), runs(200));
});

test('a damaged match file is refused, or reads back as itself', () => {
  const seats = ['A', 'B'].map((player) => ({ player, name: player, holder: 'h', plays: 0 }));
  const match = { title: 'T', started: new Date(0).toISOString(), phase: 'playing' as const, seats };
  const saved = { ...start('The players are A and B. The player may pass.').save(), match };
  const holds = (text) => {
    const read = unlessRefused(() => readSavedMatch(jsonOf(text), match));
    expect(read && readSavedMatch(read, match)).toEqual(read);
  };
  expect(readSavedMatch(saved, match)).toEqual(saved);
  fc.assert(fc.property(damaged(JSON.stringify(saved), SIGNS), holds), runs(300));
});
