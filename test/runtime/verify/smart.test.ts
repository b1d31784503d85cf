import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { playLine, restore } from '../../../index.ts';
import { answer, start } from '../../support/programs.ts';

const BOLT = `
  Lock: when the user presses go, the bolt state changes to shut.
  Open: when the user presses go, the door opens.
  Bolt: the door cannot open if the bolt state is shut.`;

describe('the smart strategy', () => {
  test.each([
    ['a deadlock', BOLT, '! deadlock Open Bolt', ['the door opens', 'the bolt state changes to shut']],
    [
      'a "must" that is false',
      `Pay:   when the user presses go, the credit decreases by 5.
       Top:   when the user presses go, the credit increases by 5.
       Floor: when the credit changes, the credit must be at least 0.`,
      '! unmet Floor',
      ['the credit increases by 5', 'the credit decreases by 5'],
    ],
    [
      'a superstep that never ends',
      `Spin: when the user presses go, as long as the brake state is not on, the wheel spins.
       Stop: when the user presses go, the brake state changes to on.`,
      '! step-limit Spin',
      ['the brake state changes to on', 'the wheel spins'],
    ],
    [
      'an obligation left open',
      BOLT.replace('the door opens', 'the door must eventually open'),
      'the bolt state changes to shut',
      ['the door opens', 'the bolt state changes to shut'],
    ],
  ])('finds an order where oldest-first meets %s', (_, rules, oldest, smart) => {
    expect(answer(start(rules), 'the user presses go')).toEqual([oldest]);
    expect(answer(start(rules, { strategy: 'smart' }), 'the user presses go')).toEqual(smart);
  });

  test('keeps the default order where that works, and the default refusal where nothing does', () => {
    const game = start(
      `${BOLT}\nHum: when the user hums, the fan spins.\nBuzz: when the user hums, the bee buzzes.`,
      { strategy: 'smart' },
    );
    expect(answer(game, 'the user hums')).toEqual(['the fan spins', 'the bee buzzes']);
    game.play('the user presses go');
    expect(answer(game, 'the user presses go')).toEqual(['! deadlock Open Bolt']);
  });

  test('lists the moves that it can play, and its choices are saved', () => {
    expect(start(BOLT).moves()).toEqual([]);
    const game = start(BOLT, { strategy: 'smart' });
    expect(game.play(game.moves()[0]).ok).toBe(true);
    expect(restore(JSON.parse(JSON.stringify(game.save()))).history).toEqual(game.history);
  });
});

describe('a line of a trace', () => {
  test('may give an order, in any letter case and spacing', () => {
    for (const line of ['the user presses go [order 2]', 'The user presses go.[ORDER\t2 ]  [Seed 3]\r'])
      expect(playLine(start(BOLT), line).outcome.ok, line).toBe(true);
  });

  test.each([
    '[order 0]',
    '[order 3]',
    '[order]',
    '[seed -1]',
    '[seed 1 2]',
    '[seed 4294967296]',
    '[seed 1] [seed 2]',
  ])('is refused with %s', (note) => {
    const game = start(BOLT);
    expect(playLine(game, `the user presses go ${note}`).outcome.refusal.kind).toBe('unreadable');
    expect(playLine(game, 'the user presses go [order 2]').outcome.ok).toBe(true);
  });

  test('never throws', () => {
    const game = start(BOLT);
    const part = fc.constantFrom(
      'the user presses go',
      'restart',
      '[',
      ']',
      '[seed',
      '[order',
      '1',
      '2',
      '99',
      ' ',
      ',',
      '-',
    );
    fc.assert(
      fc.property(
        fc.array(part, { maxLength: 8 }),
        (parts) => typeof playLine(game, parts.join(' ')).outcome.ok === 'boolean',
      ),
      { seed: 1, numRuns: 300 },
    );
  });
});
