import { describe, expect, it } from 'vitest';
import { bundled } from '../../../games/index.ts';
import { chooseMove, train, type Game } from '../../../index.ts';
import { Evaluation } from '../../../runtime/search/evaluation/evaluation.ts';
import { NOTHING_LEARNT } from '../../../runtime/search/evaluation/learnt.ts';
import { Guesser } from '../../../runtime/search/guesses/guesser.ts';
import { methodsFor } from '../../../runtime/search/methods/methods.ts';
import { load, picker } from '../../games/programs.ts';

const games = [...bundled.keys()].filter(
  (name) => !['Systems to verify', 'Other programs'].includes(bundled.get(name)!.family),
);
const programs = new Map();
const programNamed = (name) => programs.get(name) ?? programs.set(name, load(name)).get(name);
const learntOf = (name) => bundled.get(name)!.learnt ?? NOTHING_LEARNT;
const evaluationOf = (name) => Evaluation.of(programNamed(name).engine, learntOf(name));

it.each([...games, 'naval'])('best plays %s, by weights that fit its features', (name) => {
  const { sum, survey } = evaluationOf(name);
  const sizes = new Map(sum.features.map((each) => [each.name, 2 * each.size]));
  const tables = Object.entries(learntOf(name).weights);
  const count = (some) => some.flatMap(([, [row]]) => row).length;
  const fitting = tables.filter(([key, [row]]) => sizes.get(key) === row.length);
  expect(count(fitting), 'Train it again: see docs/bots.md').toBeGreaterThanOrEqual(0.9 * count(tables));

  const game = programNamed(name).start({ seed: 1 });
  for (const method of methodsFor(survey)) {
    const move = chooseMove(game, { bot: 'best', learnt: { ...learntOf(name), method }, effort: 2 });
    expect(game.play(move)).toMatchObject({ ok: true });
    if (game.result) game.undo();
  }
});

describe('at cards and hidden dice', () => {
  const sight = (game: Game, player) => {
    const { state, history } = game.seenBy(player);
    return JSON.stringify([game.turn, state, history.map(({ text }) => text)]);
  };

  /** Makes a move in each game, after which they still look alike to the player. */
  function goOnAlike([one, other]: Game[], player): boolean {
    for (const first of one.moves()) {
      one.play(first);
      const same = other.moves().filter(({ text }) => text === first.text);
      for (const second of same.length > 0 ? same : other.moves().slice(0, 1)) {
        other.play(second);
        if (!one.result && sight(one, player) === sight(other, player)) return true;
        other.undo();
      }
      one.undo();
    }
    return false;
  }

  it.each([
    ['hearts', 'North'],
    ['spades', 'East'],
    ['crazy-eights', 'Ann'],
    ['goofspiel', 'Bob'],
    ['leduc', 'Bob'],
    ['liars-dice', 'Bob'],
    ['klondike', 'Solver'],
  ])('chooses the same in games of %s that differ only in what %s cannot see', (name, player) => {
    const program = programNamed(name);
    const known = bundled.get(name)!.learnt ?? train(program, { games: 3 });
    const bots = methodsFor(evaluationOf(name).survey).map((method) => ({
      bot: 'best' as const,
      learnt: { ...known, method },
    }));
    const dealt = program.start({ seed: 3 });
    while (dealt.turn !== player) dealt.play(dealt.moves()[0]);
    const games: Game[] = [1, 2].map((seed) =>
      program.start({ position: dealt.guess(player, seed).position, seed }),
    );
    expect(games[0].state).not.toEqual(games[1].state);
    expect(sight(games[0], player)).toBe(sight(games[1], player));
    const choices = (game) =>
      [...bots, { bot: 'mcts' as const }].flatMap((bot) =>
        [1, 2].map((seed) => chooseMove(game, { ...bot, seed, effort: 4 })!.text),
      );
    let compared = 0;
    do {
      if (games[0].turn !== player || games[0].moves().length < 2) continue;
      expect(choices(games[1])).toEqual(choices(games[0]));
      compared++;
    } while (compared < 4 && games[0].history.length < 24 && goOnAlike(games, player));
    expect(compared).toBeGreaterThan(0);
  });

  it('guesses whole hands, with no card of a suit that their holder could not follow', () => {
    const [game, pick] = [programNamed('spades').start({ seed: 2 }), picker(2)];
    const voids: [string, string][] = [];
    const played: string[] = [];
    while (played.length < 36) {
      const [player, move] = [game.turn, pick(game.moves())];
      game.play(move);
      const [, suit] = / of (\w+)$/.exec(move.text) ?? [];
      if (!suit) continue;
      const led = played[played.length - (played.length % 4)] ?? suit;
      if (suit !== led && player) voids.push([player, led]);
      played.push(suit);
    }
    const hand = ({ state }: Game, player) =>
      Object.keys(state).filter(
        (card) => state[card].suit && state[String(state[card].pile)]?.owner === player,
      );
    const unseen = voids.filter(([player]) => player !== game.turn);
    expect(unseen.length).toBeGreaterThan(0);
    const hands = new Set();
    for (let nth = 0; nth < 12; nth++) {
      const guess = Guesser.of(game, 1, evaluationOf('spades').survey).guess(nth)!;
      expect(hand(guess, game.turn)).toEqual(hand(game, game.turn));
      for (const [player, suit] of unseen) {
        expect(hand(guess, player)).toHaveLength(4);
        expect(hand(guess, player).map((card) => guess.state[card].suit)).not.toContain(suit);
        hands.add(String(hand(guess, player)));
      }
    }
    expect(hands.size).toBeGreaterThan(4);
  });
});

it.each([
  ['covers its partner', 'South', [5, 9, 6], 10],
  ['ducks under an opponent', 'West', [5, 6, 9], 2],
])('at spades, best %s who has bid nil', (_, nil, [east, south, west], wanted) => {
  const bids = ['North', 'East', 'South', 'West'].map((player) => {
    const [bid, tricks] = player === nil ? [0, 0] : [2, 3];
    return `${player}.committed=true ${player}.bid=${bid} ${player}.tricks=${tricks}`;
  });
  const game = programNamed('spades').start({
    position: `game.turn=East ${bids.join(' ')} North=[2 of clubs, 10 of clubs] East=[${east} of clubs, 3 of hearts] South=[${south} of clubs, 4 of hearts] West=[${west} of clubs, 5 of hearts]`,
    seed: 1,
  });
  for (const rank of [east, south, west])
    expect(game.play(`${game.turn} plays the ${rank} of clubs`).ok).toBe(true);
  for (const seed of [1, 2, 3])
    expect(chooseMove(game, { bot: 'best', learnt: learntOf('spades'), seed, effort: 200 })!.text).toBe(
      `North plays the ${wanted} of clubs`,
    );
});

it('beats random play at backgammon', () => {
  const won = Array.from({ length: 10 }, (_, seed) => {
    const [game, seat] = [programNamed('backgammon').start({ seed }), seed % 2 ? 'White' : 'Black'];
    const best = { bot: 'best', learnt: learntOf('backgammon'), effort: 5 } as const;
    while (!game.result) game.play(chooseMove(game, game.turn === seat ? best : { bot: 'random' }));
    return game.result.winner === seat;
  });
  expect(won.filter(Boolean).length).toBeGreaterThan(8);
});

it('tries few outcomes of the dice in a search, and all of them again after it', () => {
  const program = programNamed('yacht');
  const { store } = program.engine.machine;
  const trialsOf = (act) => -store.rollbacks + (act(), store.rollbacks);
  const listing = () => program.start({ seed: 1 }).moves();
  const before = trialsOf(listing);
  const choosing = trialsOf(() => chooseMove(program.start({ seed: 1 }), { bot: 'mcts', effort: 5 }));
  expect(choosing - before).toBeLessThan(20_000);
  expect(trialsOf(listing)).toBe(before);
});
