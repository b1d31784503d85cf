import { describe, expect, test } from 'vitest';
import { chartToEnglish, compile, playtest, restore } from '../../index.ts';
import { picker } from '../games/programs.ts';
import { OPTIMISATION_SETS, programOf } from '../support/programs.ts';

const MOST_MOVES = 40;

const textsOf = (game) => game.moves().map(({ text }) => text);
const standing = (game) => ({ state: game.state, result: game.result, moves: textsOf(game).toSorted() });

/** Plays typed moves that must be legal. */
export function played(game, ...moves: string[]) {
  for (const move of moves) expect(game.play(move).refusal?.message, move).toBeUndefined();
  return game;
}

/** A seeded game, with how it stood at the start and after each move. */
function randomGame(program) {
  const [game, pick] = [program.start({ seed: 1 }), picker(1)];
  const stages = [{ position: game.position, stood: standing(game) }];
  while (!game.result && stages.length <= MOST_MOVES) {
    expect(game.play(pick(game.moves()).text)).toMatchObject({ status: 'played' });
    stages.push({ position: game.position, stood: standing(game) });
  }
  return { game, stages };
}

function testTheTools(rules): void {
  const sources = typeof rules === 'string' ? [{ file: 'rules.lsc', text: rules }] : rules;
  let made;
  const program = () => (made ??= programOf(sources));

  test('has no warnings', () => {
    expect(compile(sources).diagnostics.map(({ message }) => message)).toEqual([]);
  });

  test('is read back with no name of the engine in it', () => {
    const { charts, specification } = program();
    for (const chart of charts)
      expect(chartToEnglish(chart, specification)).not.toMatch(/#[a-z]+\b(?!")|undefined|\[object|\w\.[a-z]/);
  });

  test('undo and redo retrace a game, with its chance', () => {
    const { game, stages } = randomGame(program());
    for (const { stood } of stages.toReversed().slice(1)) {
      game.undo();
      expect(standing(game)).toEqual(stood);
    }
    while (game.redo());
    expect(standing(game)).toEqual(stages.at(-1)!.stood);
  });

  test('a save restores the game, and what each player knows', () => {
    const { game } = randomGame(program());
    game.undo();
    const restored = restore(JSON.parse(JSON.stringify(game.save())));
    expect(standing(restored)).toEqual(standing(game));
    for (const player of game.model.players) expect(restored.seenBy(player)).toEqual(game.seenBy(player));
  });

  test('each position starts a game that stands alike', () => {
    for (const { position, stood } of randomGame(program()).stages.filter(({ stood }) => !stood.result))
      expect(standing(program().start({ position, seed: 2 })), position).toEqual(stood);
  });

  test('plays alike without the optimisations', () => {
    const plain = programOf(sources, { optimisations: OPTIMISATION_SETS[1] }).start({ seed: 1 });
    const { game, stages } = randomGame(program());
    for (const [index, { text }] of game.savedMoves.entries()) {
      plain.play(text);
      expect(standing(plain)).toEqual(stages[index + 1].stood);
    }
  });

  test('a playtest plays it', () => {
    const report = playtest(program(), { games: 3, seed: 1, maxMoves: MOST_MOVES });
    expect(report).toMatchObject({ games: 3, stuck: 0 });
    expect(report.meanLength).toBeGreaterThan(1);
  });
}

/** The tests that what works for any game works for this one. */
export function describeTheTools(name: string, rules): void {
  describe(`${name}, with each tool`, () => {
    testTheTools(rules);
  });
}
