import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import language from '../../docs/language.md?raw';
import { bundled } from '../../games/index.ts';
import { fencedBlocks, programOf } from '../support/programs.ts';
import { Pair } from './compare.ts';
import { Dice } from './generators/dice.ts';
import { elapse, inEveryMode, walk } from './walk.ts';

const folder = new URL('../programs/', import.meta.url);
const files = readdirSync(folder).filter((name) => name.endsWith('.lsc'));
const recipes = fencedBlocks(language).filter(({ text }) => / may /.test(text));
const times = Number(process.env.ORACLE_LENGTH ?? 1);

/** How many events were played. Perft is compared where the oracle can afford it. */
function eventsPlayed(rules, plies, options = {}) {
  const program = programOf(rules, options);
  const extras = program.model.players.length === 0 ? [elapse(1), elapse(7)] : [];
  const perft = program.start().moves().length <= 4 ? 5 : 0;
  return walk(inEveryMode(program), 1, { plies: plies * times, perft, extras }).played.length;
}

describe('the engine and the oracle agree on a random game of', () => {
  it.each(['chess', 'tic-tac-toe', 'connect-four', 'reversi', 'go', 'watch'])('%s', (name) => {
    const settings = name === 'go' ? { size: 4 } : {};
    expect(eventsPlayed(bundled.get(name)!.sources, name === 'chess' ? 2 : 5, { settings })).toBeGreaterThan(
      1,
    );
  });

  it.each(['yavalath', 'leduc', 'goofspiel'])('%s', (name) => {
    expect(eventsPlayed(bundled.get(name)!.sources, 8)).toBeGreaterThan(2);
  });

  it.each(files)('%s', (file) => {
    expect(
      eventsPlayed(
        readFileSync(new URL(file, folder), 'utf8'),
        file.startsWith('amazons') || file.startsWith('lines') ? 1 : 6,
      ),
    ).toBeGreaterThan(0);
  });

  it.each(recipes)('the manual\'s "$heading"', ({ text }) => {
    expect(() => eventsPlayed(text, 5)).not.toThrow();
  });

  // It has tens of thousands of moves and a random set-up, so the reefs are left out and only what is played is compared.
  it('naval', () => {
    const pair = new Pair([programOf(bundled.get('naval')!.sources, { without: ['Reefs'] })], 1);
    const dice = new Dice(1);
    const refusals = ['sails', 'rotates', 'sails', 'repairs', 'rotates', 'passes'].flatMap((verb) =>
      Array.from({ length: times }, () => {
        const refusal = pair.play(dice.of(pair.oracle.offered(pair.state, verb)));
        pair.compareStates(pair.game);
        return refusal;
      }),
    );
    expect(refusals.filter(Boolean)).toEqual([]);
  });
});
