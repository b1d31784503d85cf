import { expect, test } from 'vitest';
import { hostMethod } from '../../../index.ts';
import { named, warnings } from './warnings.ts';

const PRESS = 'when the user presses the button';
const GAME = `
  The board is a grid of 3 by 3 Squares.
  The players are X and O.
  A Square has a mark, which is a player or nothing.
  A Square is empty if its mark is nothing.
  Offer: the player may mark any empty Square.
  Mark: when the player marks any Square, the Square mark changes to the player and the turn passes.
`;
const PIECES = `
  The board is a grid of 4 by 4 Squares.
  The players are White and Black.
  The pieces are king and pawn.
  Offer: the player may move their king to any Square.
  Move: when the player moves from a Square S to a Square T, the piece on S moves to T and the turn passes.
`;
const SCORES = `
  The players are Ann and Bob.
  A player has a score, which is a number.
  The player may score any number from 1 to 3.
  when the player scores any number N, the player's score increases by N and the turn passes.
`;
const PASSES = 'when the turn passes';

test.each(
  Object.entries({
    'two writes of different values': `
      A: ${PRESS}, the lamp colour changes to red.
      B: ${PRESS}, the lamp colour changes to green.`,
    "a write and the test of a prohibition on another rule's message": `
      A: ${PRESS}, the door opens.
      B: ${PRESS}, the bolt state changes to shut.
      The door cannot open if the bolt state is shut.`,
    'a write and an increase': `
      A: ${PRESS}, the meter count changes to 0.
      B: ${PRESS}, the meter count increases by 1.`,
    'a write and a test that comes after a message': `
      A: ${PRESS}, the lamp colour changes to red.
      B: ${PRESS}, the bell rings, and then if the lamp colour is red, the horn sounds.`,
    'a write and an argument, which is read when it is sent': `
      A: ${PRESS}, the meter count increases by 1.
      B: ${PRESS}, the panel displays the meter count.`,
    'guards that overlap': `
      A: ${PRESS}, if the meter count is at least 5, the lamp colour changes to red.
      B: ${PRESS}, if the meter count is at most 5, the lamp colour changes to green.`,
    'a rule for any button and a rule for one': `
      A: when the user presses any button, the lamp colour changes to red.
      B: when the user presses the stop button, the lamp colour changes to green.`,
    'objects that may be the same': `
      There are 3 Lamps.
      A Lamp has a colour, which is red or green.
      A: when the user taps any Lamp, the Lamp colour changes to red.
      B: when the user taps any Lamp, every Lamp colour changes to green.`,
    'waits that end together': `
      A: ${PRESS} and 2 seconds elapse, the lamp colour changes to red.
      B: ${PRESS} and 2 seconds elapse, the lamp colour changes to green.`,
    'a win and a draw that can both hold': `${GAME}
      A: when the turn passes, if b2's mark is X, X wins.
      B: when the turn passes, if no Square is empty, the game is drawn.`,
    'a lead that may be level and a tie': `${SCORES}
      A: ${PASSES}, if the player's score is at least the opponent's score, the player wins.
      B: ${PASSES}, if Ann's score is Bob's score, the game is drawn.`,
    'the highest of three scores and a tie between two': `${SCORES.replace('Ann and', 'Cy, Ann and')}
      A: ${PASSES}, the player with the highest score wins.
      B: ${PASSES}, if Ann's score is Bob's score, the game is drawn.`,
    'a repetition and an ending that the position does not decide': `${SCORES}
      Two positions are the same if they agree in the turn.
      A: ${PASSES}, if Ann's score is at least 9, Ann wins.
      B: ${PASSES}, if the position has occurred 3 times, the game is drawn.`,
    'copies of one rule that write one property': `
      There are 3 Lamps.
      A Lamp has a level, which is a number.
      A: ${PRESS}, every Lamp blinks.
      B: when any Lamp blinks, the meter count changes to the Lamp level.`,
  }),
)('a race: %s', (_, rules) => {
  expect(named('race', rules)).toEqual(['A B']);
});

test.each(
  Object.entries({
    'equal writes': `
      ${PRESS}, the lamp colour changes to red.
      ${PRESS}, the bell rings and the lamp colour changes to red.`,
    'an increase and a decrease': `
      ${PRESS}, the meter count increases by 1.
      ${PRESS}, the meter count decreases by 3.`,
    'a guard that is tested before any rule acts': `
      ${PRESS}, if the lamp colour is red, the lamp colour changes to green.
      ${PRESS}, if the lamp colour is green, the lamp colour changes to red.`,
    'ranges that do not meet': `
      ${PRESS}, if the meter count is greater than 5, the lamp colour changes to red.
      ${PRESS}, if the meter count is at most 5, the lamp colour changes to green.`,
    'guards that exclude each other through definitions': `
      The oven has a heat, which is a number.
      The oven is hot if the oven heat is greater than 200.
      The oven is cold if the oven heat is less than 50.
      ${PRESS}, if the oven is hot, the lamp colour changes to red.
      ${PRESS}, if the oven is cold, the lamp colour changes to green.`,
    'guards that a declaration makes exclusive': `
      The door has a position, which is open or shut, initially shut.
      ${PRESS}, if the door position is not open, the lamp colour changes to red.
      ${PRESS}, if the door position is not shut, the lamp colour changes to green.`,
    'guards far up two chains': `
      ${PRESS}, if the door position is open, the bell rings.
      ${PRESS}, if the door position is shut, the horn sounds.
      when the bell rings, the lamp colour changes to red.
      when the horn sounds, the lamp colour changes to green.`,
    'a write that causes the other': `
      ${PRESS}, the lamp colour changes to red and the bell rings.
      when the bell rings, the lamp colour changes to green.`,
    'writes on either side of a shared message': `
      ${PRESS}, the lamp colour changes to red and the bell rings.
      ${PRESS}, the bell rings and the lamp colour changes to green.`,
    'a write that waits for the rest': `
      ${PRESS}, the bell rings, and after that the lamp colour changes to red.
      when the bell rings, the lamp colour changes to green.`,
    'waits of different lengths': `
      ${PRESS} and 2 seconds elapse, the lamp colour changes to red.
      ${PRESS} and 3 seconds elapse, the lamp colour changes to green.`,
    'different events': `
      when the user presses the start button, the lamp colour changes to red.
      when the user presses the stop button, the lamp colour changes to green.`,
    'different objects': `${GAME}
      when the turn passes, a1's mark changes to X.
      when the turn passes, a2's mark changes to O.`,
    'objects that a guard tells apart': `${GAME}
      when the player marks any Square S, if a Square T is next to S, T's mark changes to nothing.`,
    'a write that cannot sway the test': `
      ${PRESS}, if the lamp colour is red, the lamp colour changes to green.
      ${PRESS}, the bell rings, and then if the lamp colour is blue, the horn sounds.`,
    'a win within the move and a draw when the turn passes': `${GAME}
      when any Square mark changes, if the Square is in a line of 3 Squares with the same mark, the player wins.
      when the turn passes, if no Square is empty, the game is drawn.`,
    'results that compare two counts': `${GAME}
      when the turn passes, if the number of Squares whose mark is X is greater than the number of Squares whose mark is O, X wins.
      when the turn passes, if the number of Squares whose mark is O is greater than the number of Squares whose mark is X, O wins.
      when the turn passes, if the number of Squares whose mark is O is the number of Squares whose mark is X, the game is drawn.`,
    'the highest score and a tie': `${SCORES}
      ${PASSES}, the player with the highest score wins.
      ${PASSES}, if Ann's score is Bob's score, the game is drawn.`,
    'the lowest score and a tie, said of the player and the opponent': `${SCORES}
      ${PASSES}, the player with the lowest score loses.
      ${PASSES}, if the player's score is the opponent's score, the game is drawn.`,
    'the highest of three scores and a tie of all': `${SCORES.replace('Ann and', 'Cy, Ann and')}
      ${PASSES}, the player with the highest score wins.
      ${PASSES}, if Ann's score is Bob's score and Bob's score is Cy's score, the game is drawn.`,
    "the player's lead and a tie by name": `${SCORES}
      ${PASSES}, if the player's score is greater than the opponent's score, the player wins.
      ${PASSES}, if Ann's score is Bob's score, the game is drawn.`,
    'the highest of a defined sum and a tie, with another player named on the way': `${SCORES}
      A player's worth is their score plus the number of players whose score is 0.
      ${PASSES}, if any player's score is 9, the player with the highest worth wins.
      ${PASSES}, if any player's score is 9 and Ann's worth is Bob's worth, the game is drawn.`,
    'the most pieces and as many': `${PIECES}
      ${PASSES}, the player with the most pawns wins.
      ${PASSES}, if the number of White's pawns is the number of Black's pawns, the game is drawn.`,
    'a player who has reached the goal and none who has': `${SCORES}
      ${PASSES}, if the opponent's score is at least 10, the opponent wins.
      ${PASSES}, if no player's score is at least 10 and Ann's score is 7, the game is drawn.`,
    'a repetition and an ending that would have come the first time': `${PIECES}
      ${PASSES}, if the player has no legal move, the player loses.
      ${PASSES}, if the position has occurred 3 times, the game is drawn.`,
    'a test at the end of the move': `${GAME}
      when the player marks any Square, in the end b2 must be empty.`,
    'copies that each write their own object, or all write the same': `
      There are 3 Lamps.
      A Lamp has a level, which is a number.
      ${PRESS}, every Lamp blinks.
      when any Lamp blinks, the Lamp level changes to the meter count and the fan colour changes to red.`,
    'one event that two rules ask for at once': `
      ${PRESS}, the bell rings.
      ${PRESS}, the bell rings and the horn sounds.
      when the bell rings, the meter count increases by 1.`,
  }),
)('no race: %s', (_, rules) => {
  expect(named('race', rules)).toEqual([]);
});

test('a race through a chain quotes both writes and names the rules between', () => {
  const [found, ...rest] = warnings(
    'race',
    `Select: when the user clicks any Square, the Square glows and the board phase changes to "1".
     Wrong: when any Square glows, if the Square side is "black", the Square complains.
     Reset: when any Square complains, the board phase changes to "0".`,
  );
  expect(rest).toEqual([]);
  expect(found).toMatchObject({
    line: 3,
    text: 'the board phase changes to "0"',
    rules: ['Select', 'Reset', 'Wrong'],
  });
  expect(found.message).toMatch(/Select \("the board phase changes to "1""\) and Reset .* through Wrong/);
});

test('equal requests that merge in only some orders race if they are counted', () => {
  const rules = `
    A: ${PRESS}, the bell rings.
    B: ${PRESS}, the horn sounds.
    C: when the horn sounds, the bell rings.
    Count: when the bell rings, the meter count increases by 1.`;
  expect(named('race', rules)).toEqual(['A B C Count']);
});

test('a rule that triggers itself races with its own second copy', () => {
  const rules = `
    ${PRESS}, the lamp colour changes to blue.
    A: when the lamp colour changes, the lamp colour changes to red, and then if the meter count is 1, the meter count increases by 1.`;
  expect(named('race', rules)).toEqual(['A']);
});

test('a move races with the capture of its target', () => {
  const rules = `${PIECES} Take: when the player moves to a Square T, the piece on T is captured.`;
  expect(named('race', rules)).toEqual(['Move Take']);
});

test('a move to an empty Square captures nothing', () => {
  const rules = (target: string) => `
    The board is a grid of 4 by 4 Squares. The players are White and Black. The pieces are king and pawn.
    The player may move their king to any ${target}.
    Move: when the player moves from a Square S to a Square T, the piece on S moves to T.
    Fall: when a king is captured, its owner loses.
    Tire: when a king moves, the game is drawn.`;
  expect(named('race', rules('Square'))).toEqual(['Fall Tire']);
  expect(named('race', rules('empty Square'))).toEqual([]);
});

test('a host method races by what it declares', () => {
  const rules = `
    The lamp has a colour, which is red or green.
    A: ${PRESS}, the lamp resets.
    B: ${PRESS}, the lamp colour changes to green.`;
  const reset = (writes: 'lamp.colour'[]) => ({ host: { resets: hostMethod({ writes, run() {} }) } });
  expect(named('race', rules, reset(['lamp.colour']))).toEqual(['A B']);
  expect(named('race', rules, reset([]))).toEqual([]);
});
