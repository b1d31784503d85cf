import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compile } from '../../index.ts';
import { worded } from '../../protocols/event-text.ts';
import { countOf, packMoves, unpack } from '../../protocols/offers.ts';
import { featured } from '../support/featured.ts';

const keyOf = ({ verb, sender, args }) => JSON.stringify([verb, sender, args]);
const moveOf = (event) => ({ text: '', events: [event] });

it('packs any events so that each comes back just once', () => {
  const value = fc.constantFrom('a', 'b', '1', 1, 2, null, true);
  const args = fc.record({ object: value, at: value, by: value }, { requiredKeys: [] });
  const event = fc.record({
    verb: fc.constantFrom('fires', 'moves'),
    sender: fc.constantFrom('Red', null),
    args,
  });
  const check = fc.property(fc.array(event, { maxLength: 300, size: 'max' }), (events) => {
    const offers = JSON.parse(JSON.stringify(packMoves(events.map(moveOf))));
    const distinct = [...new Set(events.map(keyOf))].sort();
    expect([unpack(offers).map(keyOf).sort(), countOf(offers)]).toEqual([distinct, distinct.length]);
  });
  fc.assert(check, { seed: 1 });
});

it('packs a whole product as one offer', () => {
  const [ships, targets] = [9, 900].map((length) => Array.from({ length }, (_, index) => `n${index}`));
  const moves = ships.flatMap((of) =>
    targets.map((at) => moveOf({ verb: 'fires', sender: 'Red', args: { of, at } })),
  );
  expect(packMoves(moves)).toEqual([{ verb: 'fires', sender: 'Red', args: { of: ships, at: targets } }]);
});

it.each([...featured])('words the unpacked moves of %s as the engine does', (_, { sources, host }) => {
  const game = compile(sources, { host }).program.start({ seed: 1 });
  const moves = [...game.moves(), ...game.actions()];
  const told = (events) => events.map(({ text, squares }) => `${text} ${squares.join()}`).sort();
  expect(told(unpack(packMoves(moves)).map((event) => worded(game.model, event)))).toEqual(
    told(moves.map(({ events }) => events[0])),
  );
});
