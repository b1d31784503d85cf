import fc from 'fast-check';
import { expect, test } from 'vitest';
import { playLine, restore } from '../../index.ts';
import { load } from '../games/programs.ts';
import kalah from '../programs/kalah.lsc?raw';
import { damaged, runs, unlessRefused } from '../support/fuzz.ts';
import { programOf } from '../support/programs.ts';

const naval = load('naval');
const LAMPS = `The Lamps are hall and "back porch". A Lamp has a note, which is a word. A Lamp can be lit.
  when the user labels any Lamp with any value V, the Lamp note changes to V.`;

test.each([
  ['tic-tac-toe', load('tic-tac-toe'), 'OBOXBBXBB'],
  ['Go', load('go', { settings: { size: 5 } }), 'game.turn=White a1=Black:stone c3=White:stone'],
  ['a ring', programOf(kalah), 'game.turn=North Pit1.count=4 Pit1.owner=South Pit7.count=-2.5'],
  ['lamps', programOf(LAMPS), 'hall.lit=true "back porch".note="a \\"b\\""'],
  [
    'figures',
    naval,
    'game.turn=Blue RedBoat1.place=k4 RedBoat1.heading=north RedBoat1Part2.damage=1 c3=mine',
  ],
])('a damaged position of %s is refused, or reads back as itself', (_, program, text) => {
  const holds = (position) => {
    const game = unlessRefused(() => program.start({ position, seed: 1 }));
    if (!game) return;
    expect(program.start({ position: game.position, seed: 1 }).position).toBe(game.position);
    game.view();
  };
  expect(program.start({ position: text }).position).toBeTruthy();
  const signs = '=|.|:|"|\\| |-|1|1e999|nothing|true|X|B|a1|__proto__|constructor';
  fc.assert(fc.property(damaged(text, signs), holds), runs(program === naval ? 20 : 100));
});

test.each([
  ['chess', load('chess'), 'White moves from e2 to e4'],
  ['chess in UCI', load('chess'), 'g1f3'],
  ['a watch', load('watch'), '2.5 seconds elapse'],
  ['lamps', programOf(LAMPS), 'the user labels hall with "très chaud" [seed 7]'],
  ['figures', naval, 'Red sails RedBoat1 toward east by 3'],
])('a damaged event of %s is played, or is refused and changes nothing', (_, program, text) => {
  const game = program.start({ seed: 1 });
  const { position } = game;
  const holds = (line) => {
    const { outcome } = playLine(game, line);
    if (outcome.ok) game.undo();
    expect(outcome.ok ? '' : outcome.refusal.message).not.toMatch(/undefined|\[object|NaN/);
    expect(game.position).toBe(position);
  };
  expect(playLine(game, text).outcome.ok && game.undo()).toBe(true);
  const signs = ' |"|[|]|[order 2]|-|9|1e999|,| and | to |the |\'s|nothing|__proto__|constructor';
  fc.assert(fc.property(damaged(text, signs), holds), runs(100));
});

test('a save with any value in any field is refused, or opens and saves again', () => {
  const game = programOf(kalah).start({ seed: 1 });
  for (const move of ['South sows Pit3', 'South sows Pit1']) game.play(move);
  const value = fc.oneof(
    fc.constantFrom(undefined, -1, 0.5, 2 ** 40, '', 'Pit9', 'elapse', '__proto__', [-1], [7], ['Sow']),
    fc.jsonValue({ maxDepth: 1 }),
  );
  let fields = 0;
  JSON.stringify(game.save(), (_, each) => (fields++, each));
  const holds = (field, put) => {
    let at = 0;
    const text = JSON.stringify(game.save(), (_, each) => (at++ === field ? put : each));
    const opened = unlessRefused(() => restore(JSON.parse(text ?? 'null')));
    expect(opened && restore(opened.save()).position).toBe(opened?.position);
  };
  fc.assert(fc.property(fc.noBias(fc.nat(fields - 1)), value, holds), runs(60));
});
