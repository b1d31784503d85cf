import { expect, it } from 'vitest';
import { compile } from '../../index.ts';
import { unpack } from '../../protocols/offers.ts';
import { GameSession } from '../../ui/game-session.ts';
import { marking } from '../browser/marking.ts';

const { program } = compile(`${marking()}
  Resign: a player may resign at any time.
  Resignation: when any player P resigns, the game is drawn.`);

/** A session in which these Squares have been marked, by whoever was to move. */
function after(squares, bots) {
  const game = program.start();
  for (const square of squares) game.play(`the player marks ${square}`);
  return new GameSession(game, bots);
}

const lengthAfter = (session, type) => (session.perform({ type }), session.scene.history.length);

it.each([
  [[], 4, 3],
  [['Blue'], 4, 2],
  [['Blue'], 3, 2],
  [['Red'], 3, 1],
  [['Red', 'Blue'], 4, 3],
])('with the bots %j, Undo goes from move %i to %i, and Redo returns', (bots, from, to) => {
  const session = after(['a1', 'a2', 'a3', 'b1'].slice(0, from), bots);
  expect([lengthAfter(session, 'undo'), lengthAfter(session, 'redo')]).toEqual([to, from]);
});

it("has nothing to undo after a bot's first move", () => {
  const session = after(['a1'], ['Red']);
  expect([session.scene.canUndo, lengthAfter(session, 'undo')]).toEqual([false, 1]);
});

it("lets a person resign in a bot's turn, but not move or resign for it", () => {
  const session = after(['a1'], ['Blue']);
  const { moves, actions, seat } = session.scene;
  expect([moves, unpack(actions).map(({ sender }) => sender), seat]).toEqual([[], ['Red'], 'Red']);
  expect(session.perform({ type: 'play', input: 'Blue marks b2' })).toMatchObject({ kind: 'not-your-turn' });
  expect(session.perform({ type: 'play', input: unpack(actions)[0] })).toBeNull();
});

it("drops a bot's move that was meant for another position", () => {
  const session = after(['a1', 'a2', 'a3'], ['Blue']);
  session.perform({ type: 'play-bot', input: 'Blue marks b2', after: 1 });
  expect(session.scene.history).toHaveLength(3);
  session.perform({ type: 'play-bot', input: 'Blue marks b2', after: 3 });
  expect(session.scene.history).toHaveLength(4);
});
