import { readdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { expect, test } from 'vitest';
import { formatsFor } from '../../games/records/formats.ts';
import { bundled } from '../../games/index.ts';
import { compileBundled, load, picker } from './programs.ts';

test.each([...bundled.keys()])('%s has no warnings, examples that pass, and moves that play', (name) => {
  const { program, diagnostics } = compileBundled(name);
  expect(diagnostics.map(({ message }) => message)).toEqual([]);
  const results = program.test();
  expect(results.length).toBeGreaterThan(2);
  expect(results.filter(({ passed }) => !passed)).toEqual([]);

  const [game, pick] = [program.start({ seed: 1 }), picker(1)];
  for (let played = 0; played < 12 && game.turn !== null && !game.result; played++) {
    expect(game.play(pick(game.moves()))).toMatchObject({ ok: true });
  }
});

test('every folder of rules is listed', () => {
  const folders = readdirSync('games', { recursive: true, encoding: 'utf8' })
    .filter((path) => basename(path) === 'examples.lsc')
    .map((path) => dirname(path));
  expect([...bundled.keys()]).toEqual(expect.arrayContaining(folders));
});

test.each([
  ['KingSafety', ['FoolsMate', 'Pinned', 'NoMoveLeft']],
  ['EnPassant', ['InPassing']],
  ['CastleRook', ['KingSide']],
])('without %s, just the examples %j fail', (rule, examples) => {
  const failed = load('chess', { without: [rule] })
    .test()
    .filter(({ passed }) => !passed);
  expect(failed.map(({ name }) => name)).toEqual(examples);
});

test('PGN is a format of crazyhouse, and not of shogi', () => {
  const formats = (name) => formatsFor(compileBundled(name).program.model).map((format) => format.name);
  expect([formats('crazyhouse'), formats('shogi')]).toEqual([['pgn', 'save'], ['save']]);
});
