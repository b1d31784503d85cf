import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { withCharts } from '../../api/saved-rules.ts';
import { pack, unpack } from '../../charts/saved/packing.ts';
import { revive } from '../../charts/saved/revive.ts';
import { CONCEPTS } from '../../concepts/code.ts';
import { Replayer } from '../../games/records/replay.ts';
import { chooseMove, compile, compileToPlay, PlayoutError, restore } from '../../index.ts';
import { savedProgram } from '../../internal.ts';
import { featured } from '../support/featured.ts';
import { fencedBlocks, programOf, start } from '../support/programs.ts';

const textsIn = (folder, ending) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(ending))
    .map((name) => readFileSync(`${folder}/${name}`, 'utf8'));

const UNREADABLE = [{ file: 'rules.lsc', text: 'Nobody can read this any more.' }];
const COUNTER = `Up: when the user knocks, the count increases by 1.
Enough: the user cannot knock if the count is 2.`;
const misread = COUNTER.replace('by 1', 'by 5');
const asText = (text) => [{ file: 'rules.lsc', text }];

function knocked(times, rules = COUNTER, options = {}) {
  const game = start(rules, options);
  for (let knock = 0; knock < times; knock++) game.play('the user knocks');
  return game;
}

const programs = [
  ...[...featured.values()].map(({ sources, host }) => compileToPlay(sources, { host })),
  ...textsIn('test/programs', '.lsc').map((text) => compileToPlay(text)),
  ...textsIn('docs', '.md')
    .flatMap(fencedBlocks)
    .flatMap(({ language, text }) => (language === 'lsc' ? [compileToPlay(text)] : [])),
].flatMap(({ program }) => program ?? []);

/** Between them they have nearly every kind of record, and they are quick to compile. */
const small = programs.filter(({ saved }) => saved.charts.length < 20_000);

describe('a save', () => {
  it('is played by its text while that reads as its charts', () => {
    expect(savedProgram(knocked(1).save()).playsSavedCharts).toBe(false);
  });

  it('is played by its charts once the text reads in another way, and keeps them', () => {
    const save = { ...knocked(1).save(), sources: asText(misread) };
    const game = restore(JSON.parse(JSON.stringify(save)));
    expect(game.value('the count')).toBe(1);
    expect(game.save()).toEqual(save);
    expect(game.again().save().charts).toBe(save.charts);
  });

  it('opens though its text has an error, and its refusals still quote their sentence', () => {
    const game = restore({ ...knocked(2).save(), sources: UNREADABLE });
    const knock = { verb: 'knocks', sender: 'user' };
    expect(game.explain(knock)).toEqual(knocked(2).explain(knock));
    expect(game.explain(knock)?.message).toContain('"the user cannot knock if the count is 2"');
  });

  it('is played by its text if it has no charts, and then gets some', () => {
    const { charts, ...save } = knocked(1).save();
    expect(restore({ ...save, sources: asText(misread) }).value('the count')).toBe(5);
    expect(restore(save).save().charts).toBe(charts);
  });

  it('can be given the charts of any reading', () => {
    expect(restore(withCharts(knocked(1).save(), compile(misread).specification)).value('the count')).toBe(5);
  });

  it('refuses a question about what only the text has', () => {
    const game = restore({
      ...knocked(1).save(),
      sources: asText(`${COUNTER}\nWhen the user pays, the toll increases.`),
    });
    expect(() => game.value('the toll')).toThrow(/^In the rules as they were saved, there is no property/);
  });

  it('needs again a host method that wrote, but not one that drove a device', () => {
    const rules =
      'When the user waves, the count increases.\nWhen the user knocks, the door tallies and the bell rings.';
    const tallies = { writes: ['system.count'], run: (call) => call.set('system', 'count', 7) };
    const save = knocked(1, rules, { host: { rings: { run() {} }, tallies } }).save();
    expect(restore(save, { host: { tallies } as never }).value('the count')).toBe(7);
    expect(() => restore(save)).toThrow('The game was played with a host method "tallies".');
  });

  it('is replayed by its charts under the same text, but by any other rules that are named', () => {
    const save = JSON.stringify(withCharts(knocked(1).save(), compile(misread).specification));
    const opened = (rules, options = {}) => {
      const { game, replayed } = new Replayer(programOf(rules, options), save).open(1);
      return [game?.value('the count'), ...replayed.remarks];
    };
    expect(opened(COUNTER)).toEqual([5]);
    expect(opened(COUNTER, { without: ['Enough'] })).toEqual([1]);
    expect(opened(`${COUNTER}\n`)).toEqual([1, expect.stringContaining('worded differently')]);
  });
});

describe('the charts of a save', () => {
  const reopened = ({ saved, options }) => savedProgram({ ...saved, sources: UNREADABLE }, options);

  it('come back whole, for every program that we have', () => {
    expect(programs.length).toBeGreaterThan(50);
    for (const { model, specification, charts, saved } of programs) {
      const { playable } = revive(saved.charts, CONCEPTS);
      expect(playable).toEqual({ model, definitions: specification.definitions, charts });
      expect(pack(playable)).toBe(saved.charts);
    }
  });

  it('compile to the same code as the text', () => {
    // Variables that the compiler makes are numbered on from one program to the next.
    const codeOf = ({ code }) => code.replace(/\bv\d{7,}/g, 'v');
    for (const program of small) expect(codeOf(reopened(program))).toBe(codeOf(program));
  });

  it.each([...featured])('play %s as its text does', (_, { sources, host }) => {
    const game = start(sources, { host });
    for (let move = 0; move < 6; move++) game.play(chooseMove(game, { bot: 'random' }) ?? []);
    const back = restore({ ...game.save(), sources: UNREADABLE }, { host });
    const seen = (each) => [each.history, each.state, each.view(), each.perft(1)];
    expect(seen(back)).toEqual(seen(game));
  });

  it('keep a number that JSON lacks, and a name that objects have', () => {
    const odd = { model: { range: [-Infinity, Infinity], initials: { constructor: 1, kind: 'a' } } };
    expect(unpack(pack(odd as never))).toEqual(odd);
  });
});

describe('damaged charts', () => {
  const save = knocked(1).save();
  const edited = (edit) => {
    const data = unpack(save.charts!);
    edit(data);
    return pack(data as never);
  };
  const doubling = Array.from({ length: 60 }, (_, index) => [-1, [-2, index], [-2, index]]);

  it.each([
    ['text that is cut short', save.charts!.slice(0, -9), /JSON/],
    ['an edit that keeps the shape', save.charts!.replace('"knocks"', '"knells"'), /have been edited/],
    ['a field that is not known', edited((data) => (data.charts[0].extra = 1)), /charts\.0\.extra/],
    ['a field that is missing', edited((data) => delete data.charts[0].main), /charts\.0\.main/],
    [
      'an unknown property',
      edited((data) => (data.charts[0].main[0].message.property = 'x')),
      /no property "x"/,
    ],
    [
      'an unknown relation',
      edited((data) => (data.charts[0].main[0].message.where = { kind: 'near' })),
      /no relation "near"/,
    ],
    [
      'a lifeline that nothing binds',
      edited(
        (data) =>
          (data.charts[0].main[0].message.sender = { kind: 'variable', id: 9, name: 'D', type: 'Door' }),
      ),
      /nothing in Up says which Door "D" is/,
    ],
    ['data under a key that schemas skip', edited((data) => (data.charts[0].constructor = [])), /not packed/],
    [
      'a board of a million million cells',
      edited((data) => (data.model.board = { class: 'user', shape: 'grid', columns: 1e6, rows: 1e6 })),
      /board's size/,
    ],
    ['a value that doubles sixty times', JSON.stringify([[], [-1, ...doubling]]), /too large/],
    ['nesting without end', `[[],${'[-1,'.repeat(100_000)}0${']'.repeat(100_001)}`, /damaged/],
  ])('get a clear error for %s', (_, charts, message) => {
    expect(() => restore({ ...save, charts })).toThrow(PlayoutError);
    expect(() => restore({ ...save, charts })).toThrow(message);
  });

  /** One of each field of each kind of record, as its holder and its key. */
  function fieldsIn(value, owner, found = new Map()) {
    for (const [key, field] of Object.entries(value)) {
      const name = Array.isArray(value) ? `${owner}[]` : `${value.measure ?? value.kind ?? owner}.${key}`;
      if (!found.has(name)) found.set(name, [value, key]);
      if (typeof field === 'object' && field !== null && key !== 'span') fieldsIn(field, name, found);
    }
    return found;
  }

  it('never put text into code, whichever field is given some', () => {
    const PAYLOAD = '(globalThis.wasRun = true)';
    const tried = new Set();
    const saves = small.filter(({ options }) => !options.host).map(({ saved }) => saved);
    let opened = 0;
    for (const rules of saves.sort((one, other) => one.charts.length - other.charts.length)) {
      // A copy, since every program has the same variable for the mover.
      const data = structuredClone(unpack(rules.charts));
      for (const [name, [holder, key]] of fieldsIn(data, '')) {
        if (tried.has(name)) continue;
        tried.add(name);
        const before = holder[key];
        for (const value of [PAYLOAD, { kind: 'name', text: PAYLOAD, sort: 'global' }]) {
          holder[key] = value;
          try {
            const program = savedProgram({ ...rules, sources: UNREADABLE, charts: pack(data as never) });
            opened++;
            expect(program.code, name).not.toContain('wasRun');
          } catch (error) {
            if (!(error instanceof PlayoutError)) throw error;
          }
        }
        holder[key] = before;
      }
    }
    expect(tried.size).toBeGreaterThan(200);
    expect(opened).toBeGreaterThan(20);
    expect(globalThis).not.toHaveProperty('wasRun');
  });
});
