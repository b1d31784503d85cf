import { expect, test } from 'vitest';
import { solve } from '../../index.ts';
import { dotsAndBoxes } from '../referees/board-pairings.ts';
import { DotsAndBoxes } from '../referees/dots-and-boxes.ts';
import { playInLockstep } from '../referees/lockstep.ts';
import { PAIRINGS } from '../referees/pairings.ts';
import { load } from './programs.ts';

/** The conformance run plays all the games of a pairing, and these tests one in so many. */
const SHARE = 10;

test.for(PAIRINGS.map(([pairing, games]) => ({ ...pairing, pairing, games })))(
  '$game agrees with its referee, with the settings $settings',
  ({ game, settings, without, pairing, games }) => {
    const program = load(game, { settings, without });
    for (let seed = 1; seed <= Math.ceil(games / SHARE); seed++)
      expect(() => playInLockstep(program, pairing, seed)).not.toThrow();
  },
);

test('a changed rule is noticed', () => {
  const [[kalah]] = PAIRINGS;
  expect(() => playInLockstep(load('kalah', { without: ['Again'] }), kalah, 1)).toThrow(/who acts/);
  expect(() => playInLockstep(load('kalah', { without: ['Capture'] }), kalah, 1)).toThrow(/the state/);
});

test('solving dots and boxes on 2 by 2 gives each first line the value that the referee does', () => {
  const leads = new Map<string, number>();
  const after = (lines: string[]): DotsAndBoxes => {
    const referee = new DotsAndBoxes(2, 2);
    for (const line of lines) referee.apply(line);
    return referee;
  };
  /** The first player's boxes less the second's, with best play. */
  const leadAfter = (lines: string[]): number => {
    const referee = after(lines);
    const { scores, player } = referee;
    if (referee.outcome) return scores[0] - scores[1];
    const key = JSON.stringify([lines.toSorted(), scores, player]);
    const best = player === 0 ? Math.max : Math.min;
    if (!leads.has(key))
      leads.set(key, best(...referee.actions().map((line) => leadAfter([...lines, line]))));
    return leads.get(key)!;
  };
  const pairing = dotsAndBoxes(2);
  const game = load(pairing.game, { settings: pairing.settings }).start();
  const { moves } = solve(game);
  expect(moves).toHaveLength(12);
  for (const move of game.moves()) {
    const { result } = moves.find((each) => each.text === move.text)!;
    const lead = leadAfter([pairing.action(move, game)]);
    expect(result).toMatchObject(lead === 0 ? { draw: true } : { winner: lead > 0 ? 'Red' : 'Blue' });
  }
});
