import { describe, expect, test } from 'vitest';
import { chooseMove } from '../../index.ts';
import { errorsOf, programOf, start } from '../support/programs.ts';
import { played, describeTheTools } from './tools.ts';

const PACK = `
  The players are Ann and Bob.
  The suits are spades and hearts.
  There is a Card for each suit and each rank from 2 to 7.
  The deck is a pile of Cards.
  The table is a face-up pile.
  Each player has a hand of Cards.
`.replaceAll('\n  ', '\n');

const SHEDDING = `${PACK}
Deal:   when the game starts, the deck is shuffled and each player is dealt 3 Cards.
Play:   the player may play any Card from their hand.
Draw:   the player may draw if the deck is not empty.
Played: when the player plays a Card, it goes to the table and the turn passes.
Drawn:  when the player draws, the player is dealt a Card and the turn passes.
Out:    when the turn passes, if the opponent's hand is empty, the opponent wins.
`;

/** The Cards in a pile, from the bottom up. */
const cardsIn = (game, pile): string[] =>
  game.objects.Card.filter((card) => game.get(card, 'pile') === pile).toSorted(
    (one, other) => game.get(one, 'height') - game.get(other, 'height'),
  );

describeTheTools('a game of cards', SHEDDING);

describe('a pile', () => {
  const rules = `${PACK}
Lay:   the player may lay any Card in the deck.
Laid:  when the player lays a Card, it goes to the table.
Take:  the player may take any Card on the table.
Taken: when the player takes a Card, it goes to the player's hand.
Cut:   the player may cut at any Card on the table.
Lift:  when the player cuts at a Card C, the Cards from C up go to the player's hand.
Sweep: the player may sweep.
Swept: when the player sweeps, the Cards on the table go to the player's hand.`;
  const laid = ['5 of hearts', '2 of spades', '7 of hearts', '3 of hearts'];
  const laidOut = () => played(start(rules), ...laid.map((card) => `Ann lays the ${card}`));

  test('keeps the order in which things came', () => {
    const game = laidOut();
    expect(cardsIn(game, 'table')).toEqual(laid);
    expect(['top', 'first'].map((end) => game.value(`the ${end} Card on the table`))).toEqual([
      laid[3],
      laid[0],
    ]);
    expect(game.holds('the 7 of hearts is on top of the 2 of spades')).toBe(true);
    expect(game.holds('the 7 of hearts is on top of the 5 of hearts')).toBe(false);
    expect(game.holds('the 7 of hearts is somewhere above the 5 of hearts')).toBe(true);
    expect(game.holds('the 5 of hearts is somewhere above the 7 of hearts')).toBe(false);
  });

  test('closes up when a thing is taken from its middle', () => {
    const game = played(laidOut(), 'Ann takes the 2 of spades');
    expect(game.holds('the 7 of hearts is on top of the 5 of hearts')).toBe(true);
    expect(game.holds('the table holds 3 Cards and Ann holds 1 Card and Ann holds only spades')).toBe(true);
  });

  test('hands on several things in their order', () => {
    expect(cardsIn(played(laidOut(), 'Ann sweeps'), "Ann's hand")).toEqual(laid);
    const game = played(laidOut(), 'Ann cuts at the 2 of spades');
    expect([cardsIn(game, 'table'), cardsIn(game, "Ann's hand")]).toEqual([laid.slice(0, 1), laid.slice(1)]);
  });

  test('has no top when it is empty', () => {
    expect(start(rules).value('the top Card of the table')).toBeNull();
  });

  test('is dealt from the top if it is not shuffled', () => {
    const game = start(`${PACK}when the game starts, Ann is dealt 2 Cards.`);
    expect(cardsIn(game, "Ann's hand")).toEqual(['7 of hearts', '6 of hearts']);
  });

  test('is dealt round one at a time, for as long as it lasts', () => {
    const game = start(`${PACK}when the game starts, the deck is shuffled and each player is dealt 7 Cards.`);
    expect(["Ann's hand", "Bob's hand", 'deck'].map((pile) => cardsIn(game, pile).length)).toEqual([6, 6, 0]);
  });
});

describe('a shuffle', () => {
  const program = () => programOf(SHEDDING);

  test('gives each Card to each player about as often', () => {
    const [shedding, counts] = [program(), new Map<string, number>()];
    for (let seed = 1; seed <= 800; seed++) {
      const game = shedding.start({ seed });
      for (const pile of ["Ann's hand", "Bob's hand"])
        for (const card of cardsIn(game, pile)) counts.set(pile + card, (counts.get(pile + card) ?? 0) + 1);
    }
    // 200 are expected, give or take 12.
    expect(counts.size).toBe(24);
    expect([...counts.values()].filter((count) => Math.abs(count - 200) > 50)).toEqual([]);
  });

  test('leaves the next Card in no state', () => {
    const shedding = program();
    const { position } = shedding.start({ seed: 1 });
    const drawn = Array.from({ length: 60 }, (_, seed) =>
      cardsIn(played(shedding.start({ position, seed }), 'Ann draws'), "Ann's hand").at(-1),
    );
    expect(new Set(drawn)).toEqual(new Set(cardsIn(shedding.start({ position }), 'deck')));
  });

  test('keeps a rule from looking at the top', () => {
    const [error] = errorsOf(`${SHEDDING}The player may peek if the top Card of the deck is a heart.`);
    expect(error.message).toContain('is not known until it is dealt, since the deck is shuffled');
  });
});

describe('a player', () => {
  /** Two games that differ only in one of Bob's Cards, for which another is in the deck. */
  function twins() {
    const program = programOf(SHEDDING);
    const game = program.start({ seed: 1 });
    const [held, other] = [cardsIn(game, "Bob's hand")[0], cardsIn(game, 'deck')[0]];
    const swapped = game.position.replaceAll(new RegExp(`${held}|${other}`, 'g'), (card) =>
      card === held ? other : held,
    );
    return [game.position, swapped].map((position) => program.start({ position, seed: 1 }));
  }

  test("knows their own hand, and neither another's nor the deck", () => {
    const [one, other] = twins();
    expect(one.seenBy('Ann')).toEqual(other.seenBy('Ann'));
    expect(one.seenBy('Bob')).not.toEqual(other.seenBy('Bob'));
  });

  test('sees how many Cards each pile holds, and what is played', () => {
    const game = start(SHEDDING);
    const [card] = cardsIn(game, "Ann's hand");
    expect(game.holds(`Bob sees the ${card}`)).toBe(false);
    const { state } = played(game, `Ann plays the ${card}`).seenBy('Bob');
    expect([state.deck.size, state["Ann's hand"].size, state[card].pile]).toEqual([6, 2, 'table']);
  });

  test('is not told which Card another was dealt or has drawn', () => {
    const games = Array.from({ length: 6 }, (_, seed) =>
      played(programOf(SHEDDING).start({ position: twins()[0].position, seed }), 'Ann draws'),
    );
    expect(new Set(games.map(({ position }) => position)).size).toBeGreaterThan(1);
    for (const game of games) expect(game.seenBy('Bob')).toEqual(games[0].seenBy('Bob'));
  });

  test('guesses a game with all that they see, and with as many Cards in each pile', () => {
    const game = start(SHEDDING);
    const guesses = Array.from({ length: 8 }, (_, seed) => game.guess('Ann', seed));
    for (const guess of guesses) {
      expect(cardsIn(guess, "Ann's hand")).toEqual(cardsIn(game, "Ann's hand"));
      expect(["Bob's hand", 'deck'].map((pile) => cardsIn(guess, pile).length)).toEqual([3, 6]);
    }
    expect(new Set(guesses.map((guess) => cardsIn(guess, "Bob's hand").join())).size).toBeGreaterThan(1);
  });

  test('who is a bot chooses alike, whatever is hidden', () => {
    const games = twins();
    for (let seed = 1; seed <= 5; seed++) {
      const [one, other] = games.map((game) => chooseMove(game, { seed, effort: 40 })!.text);
      expect(one).toBe(other);
    }
  });
});

describe('a position', () => {
  test('lists each pile from the bottom up, above what is listed nowhere', () => {
    const position =
      'Ann=[5 of hearts, 2 of spades] Bob=[6 of hearts] table=[7 of hearts] deck=[4 of spades, 3 of spades]';
    const game = start(SHEDDING, { position });
    expect(cardsIn(game, "Ann's hand")).toEqual(['5 of hearts', '2 of spades']);
    expect(game.holds('the deck holds 8 Cards and the top Card of the table is the 7 of hearts')).toBe(true);
    expect(cardsIn(played(game, 'Ann draws'), "Ann's hand").at(-1)).toBe('3 of spades');
  });

  test('is written with its shuffled Cards in braces, and without the piles that are as they start', () => {
    expect(start(SHEDDING).position).toMatch(/ deck=\{(?:\d of \w+(?:, )?){6}\}/);
    const position = "game.turn=Bob Ann's hand=[5 of hearts, 2 of spades]";
    expect(start(SHEDDING, { position }).position).toBe(position);
  });

  test('gives each property instead, where a name would not do in a list', () => {
    const rules = `The players are Ann and Bob.
The Cards are listed in this table:
    name           cost
    "Veni, vidi"   1
    Vici           2

The deck is a pile of Cards.
Each player has a hand of Cards.
when the game starts, each player is dealt a Card.`;
    const { position, state } = start(rules);
    expect(start(rules, { position }).state).toEqual(state);
  });

  test.each([
    ['attic=[2 of spades]', 'There is no pile "attic"'],
    ['table=[9 of spades]', 'There is no object "9 of spades"'],
    ['table={2 of spades}', 'No rule shuffles table'],
    ['table=[2 of spades] Ann=[2 of spades]', 'is in two places'],
    ['"2 of spades".pile=attic', 'the name of a pile that can hold a Card'],
  ])('%s is refused', (position, message) => {
    expect(() => start(SHEDDING, { position })).toThrow(message);
  });
});

describe('limits', () => {
  const dealing = (cards: number, shuffle: string) => `
The players are Ann and Bob.
There is a Card for each value from 1 to ${cards}.
The deck is a pile of Cards.
Each player has a hand of Cards.
when the game starts, ${shuffle} each player is dealt ${cards / 2} Cards.`;

  test('10,000 Cards are dealt', () => {
    const game = start(dealing(10_000, ''));
    expect(game.holds('Ann holds 5000 Cards and Bob holds 5000 Cards and the deck is empty')).toBe(true);
  });

  test('a set of too many is refused', () => {
    expect(errorsOf(dealing(200_000, ''))[0].message).toContain('100,000');
  });

  test.each([
    ['The heap is a pile of Tiles.', 'Nothing says which Tiles there are'],
    ['when the player passes, Ann is shuffled.', 'must name a pile'],
  ])('%s is refused', (sentence, message) => {
    expect(errorsOf(PACK + sentence)[0].message).toContain(message);
  });
});
