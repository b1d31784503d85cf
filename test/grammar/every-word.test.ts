import { describe, expect, it } from 'vitest';
import { errorsOf, programOf } from '../support/programs.ts';

const MACHINE = `
The Buttons are tea and reset.
The machine has a credit, which is a number, initially 40.
The machine has a price, which is a number, initially 30.
The alarm can be armed.
The lamp can be lit.
when the user knocks, the alarm becomes armed.
when the user presses any Button, the keypad flashes.
`;
const GAME = `
The players are Ann, Bob and Cy.
The Cards are sun and moon.
A Card has a value, which is a number, initially 1.
A player has a score, which is a number.
the player may roll. the player may stop. the player may pick any Card.
when the player stops, the turn passes.
when the player picks a Card C, their score increases by C's value.
`;

function after(text, ...events) {
  const game = programOf(text).start();
  for (const event of events) game.play(event);
  return game;
}

describe('every word has its effect', () => {
  it.each([
    ['when the user presses tea while the alarm is armed, the lamp becomes lit.'],
    ['when the user presses tea, the lamp becomes lit. The lamp may become lit only if the alarm is armed.'],
    [
      'when the user presses tea, the lamp becomes lit. The lamp never becomes lit if the alarm is not armed.',
    ],
  ])('%s', (text) => {
    const isLit = (...events) => after(MACHINE + text, ...events).holds('the lamp is lit');
    expect([isLit('the user presses tea'), isLit('the user knocks', 'the user presses tea')]).toEqual([
      false,
      true,
    ]);
  });

  it('takes a letter for the name of a button', () => {
    const text = `when the user presses the d button, the lamp state changes to on.
      when the user presses the a button, the lamp state changes to off.
      when the user presses any button, the count increases by 1.`;
    const game = after(text, 'the user presses the d button', 'the user presses the a button');
    expect([game.value('the count'), game.value('the lamp state')]).toEqual([2, 'off']);
  });

  it('plays a thing that has a value as the thing', () => {
    expect(after(GAME, 'Ann picks sun').value("Ann's score")).toBe(1);
  });
});

describe('a sentence is refused where a word would have none', () => {
  it.each([
    ['when the user presses tea, the credit increases by 50, but never above 180.', MACHINE, 'above'],
    ['when the user presses tea again, the lamp becomes lit.', MACHINE, 'since when'],
    ['when the user presses tea, the price is subtracted from the credit.', MACHINE, 'decreases by'],
    ['when the user presses tea, the machine copies the price to the credit.', MACHINE, 'changes to'],
    ['when the user presses tea, the price increases by 10 percent.', MACHINE, 'a share'],
    ['when the user presses tea and then reset, the horn sounds.', MACHINE, ''],
    ['when the user presses the panic button, the horn sounds.', MACHINE, 'no Button that is declared'],
    ['The user can press tea only once.', MACHINE, '"once"'],
    [
      "when the player rolls, the previous player's score increases by 1.",
      GAME,
      'no player that is declared',
    ],
    ['A player cannot stop until they have rolled.', GAME, 'each turn'],
  ])('%s', (text, context, advice) => {
    expect(errorsOf(context + text).map(({ message }) => message)).toEqual([expect.stringContaining(advice)]);
  });
});
