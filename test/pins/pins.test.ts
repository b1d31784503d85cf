import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { chartToEnglish, chooseMove, compile } from '../../index.ts';
import { featured } from '../support/featured.ts';
import { fencedBlocks } from '../support/programs.ts';

// A change that is meant to alter what a program means shows here as the lines that differ. Accept it with `vitest -u`.

const digest = (value) => createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 10);
const filesIn = (folder, ending) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(ending))
    .sort()
    .map((name) => `${folder}/${name}`);

const programs = [
  ...[...featured].map(([name, { sources, host }]) => [name, sources, { host }]),
  ...filesIn('test/programs', '.lsc').map((file) => [file, readFileSync(file, 'utf8')]),
  ...filesIn('docs', '.md').flatMap((file) =>
    fencedBlocks(readFileSync(file, 'utf8'))
      .filter(({ language }) => language === 'lsc')
      .map(({ text }) => [`${file} ${digest(text)}`, text]),
  ),
];

/** A seeded game, with the count of moves that a search finds at its end. */
function playedIn(program) {
  const game = program.start({ seed: 1 });
  for (let move = 0; move < (program.model.figures.length > 0 ? 3 : 16); move++) {
    const chosen = chooseMove(game, { bot: 'random' });
    if (chosen) game.play(chosen);
    if (game.nextDeadline !== null) game.elapse(1);
  }
  // How a table is laid out is no part of what a program means.
  const view = { ...game.view(), table: undefined, standings: undefined };
  return [game.startTrace, game.history, game.state, view, game.perft(1)];
}

test('every program reads and plays as it did', async () => {
  const lines = programs.map(([name, rules, options]) => {
    const { program, diagnostics, specification } = compile(rules, options);
    const english = specification.charts.map((chart) => chartToEnglish(chart, specification));
    const sorted = JSON.stringify(specification, (_, value) =>
      value?.constructor === Object
        ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
        : value,
    );
    const pins = { charts: sorted, english, diagnostics, play: program ? playedIn(program) : null };
    return `${name}: ${Object.entries(pins)
      .map(([what, value]) => `${what} ${digest(value)}`)
      .join(', ')}\n`;
  });
  await expect(lines.join('')).toMatchFileSnapshot('pins.txt');
}, 300_000);
