import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile } from '../../index.ts';
import { source } from '../games/programs.ts';
import { reworded, runs, unlessRefused } from '../support/fuzz.ts';

const folder = new URL('../programs/', import.meta.url);
const small = readdirSync(folder)
  .filter((name) => name.endsWith('.lsc'))
  .map((name) => readFileSync(new URL(name, folder), 'utf8'));
const [fleets] = source('naval/naval.lsc').text.split('# Move a ship');

test.each([
  ['small games', small, 60],
  ['tables, figures and sights', [fleets], 20],
  ['the naval battle', [source('naval/naval.lsc').text], 4],
])('%s with a few words changed give placed diagnostics, or a game that plays', (_, texts, count) => {
  const holds = ({ text }) => {
    const { program, diagnostics } = compile(text);
    for (const { start, end, text: quoted, message } of diagnostics) {
      expect(text.slice(start, end)).toBe(quoted);
      expect(message).not.toMatch(/undefined|\[object|NaN/);
    }
    unlessRefused(() => {
      const game = program?.start({ seed: 0 });
      for (const move of game?.moves().slice(-2) ?? []) game!.play(move);
      for (const player of program?.model.players ?? []) game!.seenBy(player);
    });
  };
  const withoutComments = texts.map((text) => text.replace(/\/\/.*/g, ''));
  fc.assert(fc.property(reworded(withoutComments), holds), { ...runs(count), endOnFailure: true });
});
