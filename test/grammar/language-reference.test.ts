import { describe, expect, it } from 'vitest';
import { RESERVED } from '../../charts/model/closed-words.ts';
import language from '../../docs/language.md?raw';
import { fencedBlocks, programOf } from '../support/programs.ts';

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

  it('lists the reserved words', () => {
    expect(language.match(/(?:^> .*\n)+/m)[0].match(/\w+/g)).toEqual([...RESERVED].toSorted());
  });
});
