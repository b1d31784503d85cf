import { describe, expect, it } from 'vitest';
import breakthrough from '../programs/breakthrough.lsc?raw';
import connectFour from '../../games/connect-four/connect-four.lsc?raw';
import draughts from '../programs/draughts.lsc?raw';
import go from '../../games/go/go.lsc?raw';
import nim from '../programs/nim.lsc?raw';
import pig from '../programs/pig.lsc?raw';
import reversi from '../../games/reversi/reversi.lsc?raw';
import { answer, programOf, start } from '../support/programs.ts';

const perfts = (game, depth) => Array.from({ length: depth }, (_, index) => game.perft(index + 1));
const texts = (moves) => moves.map(({ text }) => text);

describe('games with no TypeScript of their own', () => {
  it('match the published counts', () => {
    expect(start(connectFour).perft(7)).toBe(823_536);
    expect(perfts(start(reversi), 6)).toEqual([4, 12, 56, 244, 1396, 8200]);
    expect(perfts(start(draughts), 7)).toEqual([7, 49, 302, 1469, 7361, 36_768, 179_740]);
    expect(perfts(start(breakthrough), 3)).toEqual([22, 484, 11_132]);
  }, 60_000);

  it('take their size from a setting', () => {
    expect(start(breakthrough, { settings: { size: 6 } }).moves()).toHaveLength(16);
  });

  it('count a move of several jumps whole, and make a jump compulsory', () => {
    const game = start(draughts, {
      position: 'a1=Black:man g1=Black:man b2=White:man d4=White:man h8=White:man',
    });
    expect(texts(game.moves())).toEqual(['Black jumps from a1 to c3, and then Black jumps from c3 to e5']);
    expect(answer(game, 'Black steps from g1 to h2')).toEqual(['! forbidden Must']);
    expect(game.play('Black jumps from a1 to c3')).toMatchObject({ status: 'paused' });
    expect(texts(game.moves())).toEqual(['Black jumps from c3 to e5']);
    game.play(game.moves()[0]);
    expect([game.history.length, game.turn, game.view().captures.length]).toEqual([1, 'White', 2]);
    game.undo();
    expect(game.get('b2', 'kind')).toBe('man');
  });

  it('refuse a suicide as a suicide, and a repetition as a repetition', () => {
    const game = start(go);
    const place = (point) => answer(game, `the player places a stone on ${point}`);
    ['a2', 'a1'].forEach(place);
    expect(place('b1')).toContain("White's stone is captured on a1");
    expect(place('a1')).toEqual(['! unmet Suicide']);
    ['c1', 'e5', 'b2', 'e4', 'a1'].forEach(place);
    expect(game.get('b1', 'kind')).toBeNull();
    expect(place('b1')).toEqual(['! unmet SimpleKo']);
  });

  it('roll the same dice for the same seed, through undo too, for three players', () => {
    const program = programOf(pig);
    const story = (seed, disturb) => {
      const game = program.start({ seed });
      while (!game.result) {
        if (disturb && game.play('the player rolls').ok) game.undo();
        game.play(game.get('game', 'pot') >= 10 ? 'the player holds' : 'the player rolls');
      }
      return game.history.flatMap(({ trace }) => texts(trace));
    };
    expect(story(1, true)).toEqual(story(1, false));
    expect(story(2, false)).not.toEqual(story(1, false));
    const faces = new Set(
      [1, 2, 3]
        .flatMap((seed) => story(seed, false))
        .flatMap((text) => /^the die \D+(\d+)$/.exec(text)?.[1] ?? []),
    );
    expect([...faces].toSorted((one, other) => one - other)).toEqual(['1', '2', '3', '4', '5', '6']);
  });

  it('offer numbers from a range that depends on the state', () => {
    const game = start(nim);
    expect(texts(game.moves())).toHaveLength(6);
    for (const move of ['First takes 3 from Heap3', 'Second takes 2 from Heap2', 'First takes 1 from Heap1'])
      game.play(move);
    expect(game.result).toMatchObject({ winner: 'First' });
  });
});
