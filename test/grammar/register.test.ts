import { describe, expect, it } from 'vitest';
import chess from '../../games/chess/chess.lsc?raw';
import { errorsOf, run, start } from '../support/programs.ts';

/** Each case is rules, then events after ">", then what the system does after "=". Lists are joined by ";". */
const CASES = `
when the user presses the on button, the tv power turns on > the user presses the on button = the tv power changes to on
when the user click start then the controller send reset to the display > the user clicks start = the controller sends reset to the display
when the user double clicks the icon, the window opens > the user double clicks the icon = the window opens
when the user presses the 1 key, the code changes to the code times 10 plus 1 > the user presses the 1 key; the user presses the 1 key = the code changes to 1; the code changes to 11
when the user presses up or down, the lift moves > the user presses down = the lift moves
when the user clicks the key twice, the watch beeps > the user clicks the key; the user clicks the key = the watch beeps
when the user enters a wrong pin three times, the atm locks > the user enters a wrong pin; the user enters a wrong pin; the user enters a wrong pin = the atm locks
when the emergency button is pressed, the motor must stop and the doors open > the emergency button is pressed = the motor stops; the doors opens
when the lid is opened, the drum cannot spin until the lid is closed > the lid is opened; the drum spins; the lid is closed; the drum spins = ! forbidden rules.lsc:1
when a visitor rings, the Camera, the Light and the Siren turn on > a visitor rings = the Camera state changes to on; the Light state changes to on; the Siren state changes to on
when the train comes, the barrier goes down and the signal turns red > the train comes = the barrier goes down; the signal state changes to red
when the user taps, the controller turns the lamp on and the controller sets the oven heat to 200 > the user taps = the lamp state changes to on; the oven heat changes to 200
when the car's speed exceeds 50, the car's horn beeps > the car's speed changes to 50; the car's speed changes to 51 = the car horn beeps
when the nurse calls, the pager of the doctor vibrates > the nurse calls = the doctor pager vibrates
when the user taps, the watch immediately beeps and the fan slowly turns on > the user taps = the watch beeps; the fan state changes to on
when the user sets the alarm time, the watch displays the current time > the user sets the alarm time = the watch displays the current time
when the user taps, the door closes after 3 seconds and the bell rings > the user taps; 2 seconds elapse; the user taps; 1 second elapses = the door closes; the bell rings
when the user taps, the system waits half a second and the door closes in 1 second > the user taps; 1 second elapses; the user taps; 500 milliseconds elapse = the door closes
when the phone rings and the user does not answer within 20 seconds, the voicemail starts > the phone rings; the user answers; 1 minute elapses; the phone rings; 20 seconds elapse = the voicemail starts
when the baby cries, the parent must respond within 1 minute, otherwise the siren sounds > the baby cries; 1 minute elapses = the siren sounds
when the user taps, if the mode is on, the phone beeps. Otherwise, the phone opens. > the user taps = the phone opens
when the user taps, the count goes up by 2. when the count reaches 3, the watch beeps > the user taps; the user taps; the user taps = the count increases by 2; the count increases by 2; the watch beeps; the count increases by 2
when the battery level drops below 20 percent, the led blinks > the battery level changes to 50; the battery level changes to 19; the battery level changes to 18 = the led blinks
Initially the count is 3. when the user taps, the count is doubled and the total changes to half of the count > the user taps = the count changes to 6; the total changes to 3
when the user deposits any number N, if N is even, the atm adds N to the balance > the user deposits 3; the user deposits 4 = the balance increases by 4
when the user taps, the volume increases by 2 unless the volume is at least 2 > the user taps; the user taps = the volume increases by 2
when the user presses any button, every other button turns off and that button turns on > the user presses b1; the user presses b2 = b1's state changes to on; b1's state changes to off; b2's state changes to on
when the user presses any button other than the alarm button, the lift moves. when the alarm rings, the lift stops > the user presses the alarm button; the user presses the red button = the lift moves
when the user presses any floor button, the floor button glows > the user presses the top floor button = the top floor button glows
when the user picks any lamp L1 and then picks any other lamp L2, L1 links to L2 > the user picks a1; the user picks a1; the user picks a2 = a1 links to a2
when the user taps any lamp, it turns on. when the user leaves, every lamp whose state is on flashes and that lamp fades > the user taps a1; the user leaves = a1's state changes to on; a1 flashes; a1 fades
when the user tests, ok is assigned whether the count is less than 1, if ok is true, the panel shows ok > the user tests = the panel shows true
when the user presses any square, the square is highlighted. when the user clicks any square, if it is highlighted, it blinks > the user presses s1; the user clicks s2; the user clicks s1 = s1's state changes to highlighted; s1 blinks
when the heat is above 30 and the window state is shut, the fan spins > the heat changes to 31; the window state changes to shut = the fan spins
when the level is greater than 5, the pump starts. when the rain falls, the level increases by 6 > the rain falls; the rain falls = the level increases by 6; the pump starts; the level increases by 6
when the user taps, the door locks. when the door is locked, the alarm rings > the user taps = the door locks; the alarm rings
when the user taps, the alarm is started. when the alarm starts, the bell rings > the user taps = the alarm starts; the bell rings
when the user taps, the timer count down. when the timer counts down, the bell rings > the user taps = the timer counts down; the bell rings
when the timer times out, the alarm rings > the timer times out = the alarm rings
when the panel page changes and 10 seconds have elapsed, the panel page changes to home > the panel page changes to menu; 10 seconds elapse = the panel page changes to home
`;

const cases = CASES.trim()
  .split('\n')
  .map((line) => line.split(/ [>=] /));

describe('requirements as people type them', () => {
  it.each(cases)('%s', (rules, events, expected) => {
    expect(run(rules, ...events.split('; ')).join('; ')).toBe(expected);
  });

  it('come out as often as their chance says', () => {
    const game = start(
      'when the user shakes, 1000 times, (with a chance of 30 percent the count increases).',
    );
    game.play('the user shakes');
    // Four standard errors either way.
    expect(Math.abs(game.get('system', 'count') - 300)).toBeLessThan(58);
  });

  it.each([
    'the door opens before the bell rings',
    'the watch sometimes beeps',
    'the lamp blinks forever',
    'the watch beeps every 2 seconds',
    'the watch beeps without flashing',
    'the watch waits for the door to close',
    'the bell rings at most twice',
    'the total changes to the price and the fee',
    'the lamp state is on',
    'the user wins',
  ])('are refused, rather than quietly misread: %s', (step) => {
    expect(errorsOf(`when the user taps, ${step}.`)).toHaveLength(1);
  });
});

describe('sentences added to chess', () => {
  const game = (added, position) => start(`${chess}\n${added}`, { position, without: ['Draws'] });
  const KINGS = 'e1=White:king e8=Black:king';

  it.each([
    ['A knight also threatens a Square T if T is next to the knight.', `${KINGS} a4=White:knight`, 5 + 4 + 5],
    ['The player may move their pawn one step backward to an empty Square.', `${KINGS} a4=White:pawn`, 5 + 2],
    [
      'A king can hop to a Square T if T is 3 steps up from the king. The player may move their king to any Square that it can hop to.',
      KINGS,
      5 + 1,
    ],
    [
      'The player may move their rook two steps diagonally.',
      `${KINGS} a1=White:rook a1.unmoved=false`,
      5 + 10 + 1,
    ],
    [
      'A wazir is a piece. The pieces are written K, Q, R, B, N, P and W. The player may move their wazir one step orthogonally.',
      `${KINGS} c3=White:wazir`,
      5 + 4,
    ],
  ])('%s', (added, position, moves) => {
    expect(game(added, position).moves()).toHaveLength(moves);
  });

  it('give a modifier after "other than" to the first noun', () => {
    const atomic = game(
      'when the player moves to an occupied Square T, after that every piece other than a pawn next to T is removed.',
      `${KINGS} a1=White:rook a5=Black:pawn b5=Black:pawn b6=Black:knight h5=Black:knight`,
    );
    atomic.play('White moves from a1 to a5');
    expect(['b5', 'b6', 'h5'].map((square) => atomic.get(square, 'kind'))).toEqual(['pawn', null, 'knight']);
  });

  it('read a second "cannot" in a test as a test', () => {
    const stuck = game(
      'when the turn passes, if the player has no queen and the player cannot move a pawn, the player loses.',
      KINGS,
    );
    expect(stuck.result).toMatchObject({ winner: 'Black' });
  });

  it.each(['A knight may jump.', 'A knight cannot castle.', 'A pawn may capture a queen.'])(
    'are refused if they could do nothing: %s',
    (added) => {
      expect(errorsOf(`${chess}\n${added}`)).toHaveLength(1);
    },
  );
});
