import { expect, it } from 'vitest';
import { compile } from '../../index.ts';
import { eventText } from '../../protocols/event-text.ts';
import { GameSession } from '../../ui/game-session.ts';
import { answered, choicesOf, exampleOf, kindsOf, questionsOf } from '../../ui/orders.ts';
import fleet from '../browser/fleet.lsc?raw';
import { marking } from '../browser/marking.ts';

const WRITING = `${marking()}
  Write: the player may write any number from 1 to 20 on any Square.
  Small: the player cannot write 7 on any Square.
  Corner: the player cannot write 9 on a1.
  Wrote: when the player writes any number N on any Square S, the turn passes.`;

/** Every event that a draft can be taken to. */
function endsOf(model, draft) {
  const [question] = questionsOf(model, draft);
  return question
    ? question.values.flatMap((value) => endsOf(model, answered(draft, question, value)))
    : [exampleOf(draft)];
}

it.each([
  ['figures', `${fleet}\nCalm: the player cannot sail Heron toward west by 2.`],
  ['no figures', WRITING],
])('leads to each legal move just once, and to no other, in a game with %s', (_, rules) => {
  const game = compile(rules).program.start();
  const choices = choicesOf(new GameSession(game, ['Blue']).scene);
  const ordered = [undefined, ...choices.figures]
    .flatMap((figure) => kindsOf(choices, figure))
    .flatMap((kind) => endsOf(game.model, kind));
  expect(ordered.length).toBeGreaterThan(100);
  expect([...ordered, ...choices.events].map((event) => eventText(game.model, event)).sort()).toEqual(
    game
      .moves()
      .map(({ text }) => text)
      .sort(),
  );
});

it('gives the board the same scene whatever the other player has done out of sight', () => {
  const { program } = compile(fleet);
  const scenesAfter = (order) => {
    const game = program.start({ seed: 1 });
    expect([game.play('Red passes').ok, game.play(order).ok]).toEqual([true, true]);
    const shared = new GameSession(game);
    const curtained = shared.scene;
    shared.perform({ type: 'look', player: 'Red' });
    return [curtained, shared.scene, new GameSession(game, ['Blue']).scene];
  };
  expect(scenesAfter('Blue sails Kraken toward south by 1')).toEqual(scenesAfter('Blue passes'));
});
