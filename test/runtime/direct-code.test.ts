import { describe, expect, it } from 'vitest';
import { bundled } from '../../games/index.ts';
import { compile } from '../../index.ts';
import { seeds } from '../oracle/seeds.ts';
import { strideGame } from '../support/stride-games.ts';
import { programOf, start } from '../support/programs.ts';

const SLOW = { fuse: false, sets: false, index: false, skipTrials: false };

function searched(game) {
  return game.explore((explorer) =>
    Array.from({ length: explorer.list() }, (_, index) => explorer.move(index).text).sort((one, other) =>
      one.localeCompare(other),
    ),
  );
}

/** Walks two games side by side, and gives the texts of the moves that were on offer. */
function compareAlong(quick, slow, turns, seed, what) {
  const seen = [];
  for (let turn = 0; turn < turns; turn++) {
    const texts = searched(slow);
    const where = `${what}\n${slow.position}`;
    expect(searched(quick), where).toEqual(texts);
    expect(quick.perft(1), where).toBe(texts.length);
    if (texts.length === 0) break;
    const [once, asPlayout] = [
      (explorer) => explorer.playRandom(),
      (explorer) => explorer.playOut(1) === 1,
    ].map((play) =>
      quick.explore((explorer) => {
        explorer.seed(seed + turn);
        return play(explorer) && quick.position;
      }),
    );
    const reached =
      texts.length > 40 ? undefined : slow.moves().map((move) => slow.preview(move, () => slow.position));
    expect(
      [once, asPlayout].filter((position) => !position || reached?.includes(position) === false),
      where,
    ).toEqual([]);
    const text = texts[(seed * 7919 + turn * turn * 31 + turn * 17) % texts.length];
    for (const game of [quick, slow])
      expect(game.play(text).refusal?.message, `${where}\n${text}`).toBeUndefined();
    seen.push(...texts);
  }
  return seen;
}

describe('the direct code', () => {
  it('lists, counts and plays what the scheduler does, in generated games of steps, jumps, drops and guards', () => {
    const seen = [];
    for (const seed of seeds(40)) {
      const { rules, positions } = strideGame(seed);
      const programs = [{}, SLOW].map((optimisations) => programOf(rules, { optimisations }));
      for (const position of positions) {
        const [quick, slow] = programs.map((program) => program.start({ position }));
        seen.push(...compareAlong(quick, slow, 6, seed, rules));
      }
    }
    expect(seen.length).toBeGreaterThan(3000);
    expect(seen.filter((text) => /and then .* and then/.test(text)).length).toBeGreaterThan(10);
    expect(seen.filter((text) => /drops/.test(text)).length).toBeGreaterThan(200);
  }, 600_000);

  it.each([
    ['draughts', 80],
    ['international-draughts', 70],
    ['morris', 50],
    ['xiangqi', 60],
    ['shogi', 70],
    ['crazyhouse', 60],
    ['antichess', 40],
    ['backgammon', 60],
    ['hearts', 70],
  ])('does so in %s', (name, turns) => {
    const [quick, slow] = [{}, SLOW].map((optimisations) =>
      compile(bundled.get(name).sources, { optimisations }).program.start({ seed: 3 }),
    );
    expect(compareAlong(quick, slow, turns, 5, name).length).toBeGreaterThan(turns);
  });

  it.each([
    [
      'chains of jumps that branch',
      'draughts',
      'b2=Black:man g1=Black:king c3=White:man c5=White:man e5=White:man g7=White:man f2=White:man',
      3,
    ],
    [
      'a move in two parts',
      'amazons',
      'a1=White:amazon j10=Black:amazon a3=arrow b3=arrow c3=arrow c2=arrow d1=arrow',
      21,
    ],
  ])('draws each move as often as any other, among %s', (_, name, position, count) => {
    const game = start(bundled.get(name).sources, { position });
    const counts = new Map();
    game.explore((explorer) => {
      for (let draw = 0, mark = explorer.mark(); draw < 200 * count; draw++, explorer.rollback(mark)) {
        explorer.playOut(1);
        counts.set(game.position, (counts.get(game.position) ?? 0) + 1);
      }
    });
    expect([counts.size, game.moves().length]).toEqual([count, count]);
    for (const times of counts.values()) expect(Math.abs(times - 200)).toBeLessThan(55);
  });
});
