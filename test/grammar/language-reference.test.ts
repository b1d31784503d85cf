import { describe, expect, it } from 'vitest';
import { RESERVED } from '../../charts/model/closed-words.ts';
import language from '../../docs/language.md?raw';
import readme from '../../README.md?raw';
import { bundled } from '../../games/index.ts';
import { chartToEnglish, compile } from '../../index.ts';
import { fencedBlocks, programOf } from '../support/programs.ts';

function withHouseRule(name, text) {
  const { sources, notation } = bundled.get(name)!;
  const rules = sources.filter(({ file }) => file !== 'examples.lsc');
  const { program, diagnostics, specification } = compile([...rules, { file: 'house.lsc', text }], {
    notation,
  });
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  return { program: program!, specification };
}

function meaningOf({ program, specification }) {
  return [
    program.start().position,
    program.start().state,
    JSON.stringify(specification.definitions),
    specification.charts.map((chart) => chartToEnglish(chart, specification)),
  ];
}

const variants = [...language.matchAll(/^```lsc (\S+)\n([^]*?)\n```$/gm)].map((match) => match.slice(1));
const houseRules = [...language.matchAll(/^\| Added to (\S+) .*\n((?:\|.*\n)+)/gm)].flatMap(
  ([, name, rows]) => [...rows.matchAll(/^\| `(.*?)`/gm)].map(([, sentence]) => [name, sentence]),
);

describe('docs/language.md', () => {
  it.each(fencedBlocks(language))(
    'the example under $heading compiles, starts and passes its scenarios',
    ({ text }) => {
      const program = programOf(text);
      const game = program.start({ seed: 1 });
      expect(game.view().result).toBeNull();
      for (const move of game.moves().slice(0, 5)) expect(game.explain(move)).toBeNull();
      expect(program.test().filter(({ passed }) => !passed)).toEqual([]);
    },
  );

  it.each(variants)('a variant of %s passes its scenarios: %j', (name, text) => {
    const results = withHouseRule(name, text).program.test();
    expect(results).not.toEqual([]);
    expect(results.filter(({ passed }) => !passed)).toEqual([]);
  });

  it.each(houseRules)('a house rule is read, and changes %s: %s', (name, sentence) => {
    expect(meaningOf(withHouseRule(name, sentence))).not.toEqual(meaningOf(withHouseRule(name, '')));
  });

  it('lists the reserved words', () => {
    expect(language.match(/(?:^> .*\n)+/m)[0].match(/\w+/g)).toEqual([...RESERVED].toSorted());
  });
});

describe('README.md', () => {
  const [game, houseRule] = fencedBlocks(readme).map(({ text }) => text);

  it('has a whole game, with house rules that fit it and chess', () => {
    expect(compile(game).diagnostics).toEqual([]);
    expect(programOf(game).start().moves()).toHaveLength(6);
    const variant = programOf([
      { file: 'game.lsc', text: game },
      { file: 'house.lsc', text: houseRule },
    ]).start();
    for (const move of ['passes', 'moves from a5 to a4', 'moves from b2 to b3'])
      expect(variant.play(`the player ${move}`).ok).toBe(true);
    expect(variant.moves().map(({ text }) => text)).toEqual(['Black moves from a4 to b3']);
    expect(withHouseRule('chess', houseRule).program.start().moves()).toHaveLength(21);
  });
});
