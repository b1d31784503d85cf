import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { below, scramble } from '../../runtime/machine/chance.ts';
import { bitCount, nthBit, pairCount } from '../../runtime/machine/words.ts';
import { squareTests } from '../support/generate.ts';
import { programOf, start } from '../support/programs.ts';

const SEEDS = 96;
const STONES =
  'The board is a grid of 9 by 9 Points. The players are Ann and Bob. The only piece is the stone.';

describe('words', () => {
  it('give the number and the places of their bits', () => {
    fc.assert(
      fc.property(fc.integer(), (word) => {
        const places = Array.from({ length: 32 }, (_, place) => place).filter(
          (place) => (word >>> place) & 1,
        );
        expect(bitCount(word)).toBe(places.length);
        expect([pairCount(word, word), pairCount(~word, word)]).toEqual([2 * places.length, 32]);
        expect(places.map((_, nth) => nthBit(word, nth))).toEqual(places);
      }),
      { seed: 1, numRuns: 500, examples: [[0], [-1], [-(2 ** 31)]] },
    );
  });

  it('are scaled to a count exactly', () => {
    fc.assert(
      fc.property(fc.integer(), fc.nat(2 ** 16), (state, count) => {
        expect(below(state, count)).toBe(Number((BigInt(scramble(state) >>> 0) * BigInt(count)) >> 32n));
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

/** The moves as the scheduler lists them, and as a search lists and counts them. */
function movesOf(game) {
  const texts = game.moves().map(({ text }) => text);
  const searched = game.explore((explorer) =>
    Array.from({ length: explorer.list() }, (_, index) => explorer.move(index).text),
  );
  return { texts, searched: searched.sort(), count: game.perft(1) };
}

describe('sets of Squares', () => {
  it('hold what a test of each Square finds, on any board', () => {
    let [moves, counted] = [0, 0];
    for (let seed = 1; seed <= SEEDS; seed++) {
      const { model, alone, paired, position } = squareTests(seed);
      const rules = `${model}
        The player may pick any Square T if ${alone()}.
        The player may pick any Square T if ${alone()}.
        The player cannot pick a Square T if ${alone()}.
        The player may move their stone S to a Square T if ${paired()}.
        The player may move their piece S to a Square T if ${paired()}.
        The player cannot move from a Square S to a Square T if ${paired()}.`;
      const counts = [alone(), alone(), alone()].map((test) => `the number of Squares T such that (${test})`);
      const programs = [{}, { sets: false, index: false, fuse: false }].map((optimisations) =>
        programOf(rules, { optimisations }),
      );
      const squares = programs[0]
        .start()
        .view()
        .board.squares.map(({ name }) => name);
      for (const text of [position(squares), position(squares), position(squares)]) {
        const [bySets, singly] = programs
          .map((program) => program.start({ position: text }))
          .map((game) => ({ ...movesOf(game), values: counts.map((phrase) => game.value(phrase)) }));
        expect(bySets, [rules, ...counts, text].join('\n')).toEqual(singly);
        moves += bySets.count;
        counted += bySets.values.filter((value) => value > 0 && value < squares.length).length;
      }
    }
    expect(moves).toBeGreaterThan(100 * SEEDS);
    expect(counted).toBeGreaterThan(4 * SEEDS);
  }, 120_000);

  it('are not sought through definitions that unfold to any size', () => {
    const levels = Array.from(
      { length: 20 },
      (_, level) =>
        `A Point P is level${level + 1} if P is level${level} and a Point Q is next to P and Q is level${level} and P is level${level}.`,
    );
    const game = start(`${STONES}
      A Point P is level0 if P holds a stone.
      ${levels.join('\n')}
      The player may place a stone on any empty Point.
      The player cannot place a stone on a Point P if P is level20.`);
    expect(game.perft(1)).toBe(81);
  });

  it('give each legal move as often as any other, among those that are forbidden, refused or single', () => {
    const game = start(`${STONES}
      The player may place a stone on any empty Point that is on the edge.
      The player may pass.
      The player cannot place a stone on a Point P if P is sideways in sight of e1.
      When the player places a stone on a Point P, the player's stone is placed on P.
      When the player places a stone on a Point P, in the end P must be light.`);
    const counts = new Map();
    game.explore((explorer) => {
      for (let draw = 0, mark = explorer.mark(); draw < 13_000; draw++, explorer.rollback(mark)) {
        explorer.playRandom();
        counts.set(explorer.lastSquare, (counts.get(explorer.lastSquare) ?? 0) + 1);
      }
    });
    expect([counts.size, game.moves().length]).toEqual([13, 13]);
    for (const count of counts.values()) expect(Math.abs(count - 1000)).toBeLessThan(130);
  });
});
