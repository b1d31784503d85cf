import { describe, expect, it } from 'vitest';
import { Replayer } from '../../games/records/replay.ts';
import { compile, readSave, restore } from '../../index.ts';
import { Editions } from '../../internal.ts';
import { referee } from '../../server/matches/referee.ts';
import { open } from '../../ui/workbench/records/queries.ts';
import { BEGGING, POINTING, PUSHING, ROLLING, TIPPING } from '../support/first-edition.ts';
import { errorsOf, programOf } from '../support/programs.ts';

const GAMES = [
  ['a pronoun that has changed its meaning', TIPPING, { Eve: { purse: 0 }, Max: { purse: 3 } }],
  ['a sentence that is now an error', BEGGING, { Eve: { purse: 3 } }],
  ["a move of the opponent's piece", PUSHING, { c2: { kind: 'pebble', owner: 'Blue' } }],
  ['a move that a standard rule would now answer', POINTING, { a1: { kind: 'pebble' }, a2: { kind: null } }],
  ['a sentence that no words now say', ROLLING, { Eve: { purse: 1 } }],
];
const COMPILING = GAMES.filter(([, save]) => compile(save.sources).program);
const textOf = (game) => game.save().sources[0].text;

describe('a save of version 1', () => {
  it.each(GAMES)('opens with its values, and is saved with them: %s', (_, save, state) => {
    const game = restore(save);
    expect(game.state).toMatchObject(state);
    expect(game.history).toHaveLength(save.moves.length);
    for (const again of [game.save(), readSave(save)])
      expect(restore(JSON.parse(JSON.stringify(again))).state).toEqual(game.state);
  });

  it.each(GAMES.slice(0, -1))('is reworded, so that its text alone plays it: %s', (_, save, state) => {
    expect(restore({ ...restore(save).save(), charts: undefined }).state).toMatchObject(state);
  });

  it('keeps every other sentence as it was written, and on its line', () => {
    const [before, after] = [TIPPING.sources[0].text, textOf(restore(TIPPING))].map((text) =>
      text.split('\n'),
    );
    expect(after.filter((line, at) => line !== before[at])).toEqual([
      "when the mover tips any player Q, Q's purse increases by 5; Q's purse decreases by 2; the turn passes.",
      '',
    ]);
    expect(restore({ ...TIPPING, without: ['rules.lsc:6'] }).state.Max.purse).toBe(3);
    expect(textOf(restore(ROLLING))).toBe(ROLLING.sources[0].text);
    expect(textOf(restore(POINTING))).toContain('\nThe rule Move does not apply.\n');
  });

  it('is refused in plain words if no edition could read it', () => {
    expect(() => restore({ ...TIPPING, sources: [{ file: 'a.lsc', text: 'When when.' }] })).toThrow(
      'The saved rules have an error',
    );
  });

  it.each(COMPILING)('is replayed as it went under the text that it was saved with: %s', (_, save, state) => {
    const { replayed, game } = new Replayer(programOf(save.sources), JSON.stringify(save)).open(1);
    expect([replayed.error, game.state]).toMatchObject([null, state]);
  });

  it.each(COMPILING)('plays by its own reworded rules when the workbench imports it: %s', (_, save) => {
    const { error, game } = open({ sources: save.sources, options: {} }, JSON.stringify(save), 1);
    expect([error, game.rules.saved.rules.sources]).toEqual([null, restore(save).save().sources]);
  });

  it("leaves the workbench's rules alone if the game goes the same way", () => {
    const save = JSON.stringify({ ...TIPPING, moves: [] });
    expect(
      open({ sources: restore(TIPPING).save().sources, options: {} }, save, 1).game.rules.saved,
    ).toBeUndefined();
  });

  it.each(GAMES)('goes on as a match: %s', (_, save) => {
    const { charts: __, ...rules } = readSave(save);
    const { answer: charts } = referee(rules, {}).judge('m', 'charts', [], rules);
    expect(charts).toBe(restore(save).save().charts);
    expect(referee(rules, {}).judge('m', 'charts', [], { ...rules, charts })).toEqual({ answer: charts });
  });
});

describe('keeping the earlier meaning', () => {
  const mended = ([{ text: whole }], fixes) =>
    fixes.reduceRight(
      (sofar, { start, end, text }) => sofar.slice(0, start) + text + sofar.slice(end),
      whole,
    );
  const withFixes = (sources) => new Editions(sources, {}).withFixes(compile(sources).diagnostics);
  const warnings = (sources) => new Editions(sources, {}).warnings();

  it('is a fix for an error in a sentence that was once read', () => {
    const [{ fixes, message }] = withFixes(BEGGING.sources);
    expect(fixes.at(-1).title).toBe('Keep the earlier meaning');
    expect(message).toContain('write: the mover may beg "twice per game".');
    expect(errorsOf(mended(BEGGING.sources, fixes.slice(-1)))).toEqual([]);
  });

  it('is not offered where the rewording would be an error, or the rules never were read', () => {
    const mistyped = [{ file: 'a.lsc', text: `${BEGGING.sources[0].text}When when.` }];
    for (const sources of [ROLLING.sources, mistyped]) {
      expect(withFixes(sources)).toEqual(compile(sources).diagnostics);
      expect(warnings(sources)).toEqual([]);
    }
  });

  it.each(COMPILING)('is a fix for each warning of a changed reading: %s', (_, save, state) => {
    const found = warnings(save.sources);
    expect(new Set(found.map(({ code }) => code))).toEqual(new Set(['changed-reading']));
    const fixes = found.flatMap((each) => each.fixes);
    const sources = [{ file: 'rules.lsc', text: mended(save.sources, fixes) }];
    expect(restore({ ...save, version: 2, sources }).state).toMatchObject(state);
  });
});
