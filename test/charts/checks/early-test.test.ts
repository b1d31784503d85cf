import { expect, test } from 'vitest';
import { start } from '../../support/programs.ts';
import { fixed, named, warnings } from './warnings.ts';

const SCORE = `
  The players are Ann and Bob.
  A player has a score, which is a number.
  Go: the player may score.
  A: when the player scores, the player's score increases by 10 and the turn passes.`;
const STONES = `
  The board is a grid of 3 by 3 Squares.
  The players are Ann and Bob.
  The pieces are stone and king.
  Go: the player may place a stone on any empty Square.
  A: when the player places a stone on a Square S, the player's stone is placed on S and the turn passes.`;
const MARKS = `
  The board is a grid of 3 by 3 Squares.
  The players are Ann and Bob.
  A Square has a mark, which is a player or nothing.
  Go: the player may mark any Square whose mark is nothing.
  A: when the player marks any Square S, S's mark changes to the player and the turn passes.`;
const ROW = ['a1', 'a2', 'b1', 'b2', 'c1'];
const PRESS = 'when the user presses the button';

test.each([
  [SCORE, "when the player scores, if the player's score is at least 10, the player wins.", ['scores']],
  [SCORE, "when the player scores, the player wins if the player's score is at least 10.", ['scores']],
  [SCORE, "when the player scores and the player's score is at least 10, the player wins.", ['scores']],
  [SCORE, "when the player scores, unless the player's score is less than 10, the player wins.", ['scores']],
  [
    SCORE,
    "whenever the player scores then if the player's score is 20 then the opponent loses.",
    ['scores', 'scores', 'scores'],
  ],
  [
    STONES,
    "when the player places a stone on a Square S, if S is in a line of 3 of the player's stones, the player wins.",
    ROW.map((square) => `places a stone on ${square}`),
  ],
  [
    STONES,
    "when the player places a stone on a Square, if the number of the player's stones is 3, the player wins.",
    ROW.map((square) => `places a stone on ${square}`),
  ],
  [
    MARKS,
    'when the player marks any Square S, if S is in a line of 3 Squares with the same mark, the player wins.',
    ROW.map((square) => `marks ${square}`),
  ],
])('an ending that is tested too early is reported, and the fix makes it play: %#', (model, rule, moves) => {
  const winner = (rules) => {
    const game = start(rules);
    for (const move of moves) expect(game.play(`${game.turn} ${move}`).ok).toBe(true);
    return game.result?.winner;
  };
  const rules = `${model}\n  B: ${rule}`;
  const found = warnings('race', rules);
  expect(found).toMatchObject([
    { rules: ['B', 'A'], message: expect.stringContaining('misses that change') },
  ]);
  const mended = fixed(rules, found[0]);
  expect([winner(rules), winner(mended)]).toEqual([undefined, 'Ann']);
  expect(named('race', mended)).toEqual([]);
});

test.each(
  Object.entries({
    'a count': `
      A: ${PRESS}, the meter count increases by 1.
      B: ${PRESS}, if the meter count is 3, the bell rings.`,
    'a count that goes down': `
      A: ${PRESS}, the meter count decreases by 1.
      B: ${PRESS}, if the meter count is 0, the bell rings.`,
    'a roll': `
      A: ${PRESS}, the die face changes to a random number from 1 to 6.
      B: ${PRESS}, if the die face is 6, the bell rings.`,
    "a change that the rule's own message sets off": `
      A: when the horn sounds, the meter count increases by 1.
      B: ${PRESS}, the horn sounds, and then if the meter count is 3, the bell rings.`,
    'a change further down a chain': `
      ${PRESS}, the horn sounds.
      A: when the horn sounds, the meter count increases by 1.
      B: ${PRESS}, if the meter count is 3, the bell rings.`,
  }),
)('a test comes too early for %s, until it is fixed', (_, rules) => {
  expect(named('race', rules)).toEqual(['A B']);
  expect(named('race', fixed(rules, warnings('race', rules)[0]))).toEqual([]);
});

test.each(
  Object.entries({
    'whether it is the first time': `
      ${PRESS}, the meter count increases by 1.
      ${PRESS}, if the meter count is 0, the bell rings.`,
    'the board at each turn, if the rule that fills it passes the turn again': `${MARKS}
      when the turn passes to Bob, if b2's mark is nothing, the machine replies.
      when the machine replies, b2's mark changes to Bob and the turn passes to Ann.
      when the turn passes, if no Square's mark is nothing, the game is drawn.`,
    'whether there is room': `
      ${PRESS}, the meter count increases by 1.
      ${PRESS}, if the meter count is less than 3, the bell rings.`,
    'whether it was so already': `
      ${PRESS}, the lamp state changes to on.
      ${PRESS}, if the lamp state is on, the bell rings.`,
    'the other half of a split': `
      ${PRESS}, if the meter count is less than 3, the meter count increases by 1.
      ${PRESS}, if the meter count is at least 3, the bell rings.`,
    "the opponent's score": `${SCORE}
      when the player scores, if the opponent's score is at least 10, the game is drawn.`,
    'what a move lands on': `${STONES.replace('empty ', '')}
      when the player places a stone on a Square S, if the opponent's king is on S, the player wins.`,
    'a Square that was marked already': `${MARKS.replace(' whose mark is nothing', '')}
      when the player marks any Square S, if S's mark is not nothing, the player loses.`,
  }),
)('a test may ask about what was before: %s', (_, rules) => {
  expect(named('race', rules)).toEqual([]);
});
