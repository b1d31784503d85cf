import { describe, expect, it } from 'vitest';
import { bundled } from '../../../games/index.ts';
import { chooseMove, LEVELS, train, Trainer } from '../../../index.ts';
import { Evaluation } from '../../../runtime/search/evaluation/evaluation.ts';
import { NOTHING_LEARNT } from '../../../runtime/search/evaluation/learnt.ts';
import { Tracker } from '../../../runtime/search/evaluation/tracker.ts';
import { Guesser } from '../../../runtime/search/guesses/guesser.ts';
import { symmetriesOf } from '../../../runtime/search/learning/symmetry.ts';
import breakthrough from '../../programs/breakthrough.lsc?raw';
import fog from '../../programs/fog.lsc?raw';
import pig from '../../programs/pig.lsc?raw';
import tricks from '../../programs/tricks.lsc?raw';
import { programOf } from '../../support/programs.ts';

function bundledGame(name) {
  const { sources, notation, learnt } = bundled.get(name)!;
  return { program: programOf(sources, { notation }), learnt: learnt! };
}

const chess = bundledGame('chess');
const evaluationOf = (program, learnt = NOTHING_LEARNT) => Evaluation.of(program.engine, learnt);

function chessMove(position, options = {}) {
  const game = chess.program.start({ position, seed: 1 });
  return game.notate(chooseMove(game, { bot: 'best', learnt: chess.learnt, ...options })!);
}

/** The wins of one bot, which takes each seat in turn, against another in all the rest. */
function wins(program, games, one, other) {
  const { players } = program.model;
  return Array.from({ length: games }, (_, seed) => {
    const [game, seat] = [program.start({ seed }), players[seed % players.length]];
    while (!game.result && game.history.length < 400)
      game.play(chooseMove(game, game.turn === seat ? one : other));
    return game.result?.winner === seat;
  }).filter(Boolean).length;
}

describe('alpha-beta', () => {
  it('finds a mate in three that begins with a sacrifice, and says how far off it is', () => {
    let last;
    const position = 'r5rk/5p1p/5R2/4B3/8/8/7P/7K w - - 0 1';
    expect(chessMove(position, { effort: 2000, onThinking: (each) => (last = each) })).toBe('Ra6+');
    expect(last.endsIn).toBe(5);
  });

  it('sees past its depth that a pawn is guarded', () => {
    expect(chessMove('4k3/8/2p5/3p4/8/8/3Q4/4K3 w - - 0 1', { depth: 1 })).not.toBe('Qxd5');
    expect(chessMove('4k3/8/8/3r4/8/8/3Q4/4K3 w - - 0 1', { depth: 1 })).toBe('Qxd5');
  });

  it('mates with a queen, and neither stalemates nor repeats', () => {
    const game = chess.program.start({ position: '8/8/8/4k3/8/8/8/3QK3 w - - 0 1', seed: 1 });
    while (!game.result && game.history.length < 60)
      game.play(chooseMove(game, { bot: 'best', learnt: chess.learnt })!);
    expect(game.result).toMatchObject({ winner: 'White' });
  });

  it('gives the same move whatever was searched before', () => {
    const first = chessMove(undefined, { effort: 100 });
    chessMove('8/5pk1/6p1/3R4/5P2/r5PK/8/8 w - - 0 1', { effort: 300 });
    expect(chessMove(undefined, { effort: 100 })).toBe(first);
  });

  it('gives a legal move even if it is stopped at once', () => {
    expect(chessMove('6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1', { effort: Infinity, shouldStop: () => true })).toBe(
      'Ra8#',
    );
    expect(() => chessMove(undefined, { effort: Infinity })).toThrow('The effort is a whole number');
  });

  it('has levels that rise', () => {
    const at = (level) => ({ bot: 'best', learnt: chess.learnt, ...LEVELS[level] });
    expect(wins(chess.program, 4, at('casual'), at('beginner'))).toBe(4);
  });
});

describe('the evaluation', () => {
  it('finds in chess a reach, a lone piece, an alarm and a mirror, by play alone', () => {
    const { survey, ground } = evaluationOf(chess.program);
    expect([survey.reach?.id, ground.kinds[survey.loneKind]]).toEqual([
      expect.stringContaining('threatens'),
      'king',
    ]);
    const game = chess.program.start({ position: '4k3/8/8/8/8/8/8/r3K3 w - - 0 1' });
    expect(game.explore(() => [1, 2].map(survey.isAlarmed))).toEqual([true, false]);
    expect(symmetriesOf(chess.program.engine, ground).map(({ places, seats }) => [places[0], seats])).toEqual(
      [
        [0, 0],
        [7, 0],
        [56, 1],
        [63, 1],
      ],
    );
  });

  it('keeps a hash and a count up from the journal, alike for two ways to one position', () => {
    const tracker = new Tracker(evaluationOf(chess.program, chess.learnt));
    const after = (line) => {
      const game = chess.program.start({ seed: 1 });
      const texts = line.split(' ').map((move) => (game.play(move), game.history.at(-1)!.text));
      return chess.program.start({ seed: 1 }).explore((explorer) => {
        tracker.begin();
        for (const [ply, text] of texts.entries()) {
          const mark = explorer.mark();
          explorer.play(
            Array.from({ length: explorer.list() }, (_, at) => explorer.move(at).text).indexOf(text),
          );
          tracker.follow(ply, mark);
        }
        return [tracker.low[texts.length], tracker.high[texts.length], tracker.pieces[texts.length]];
      });
    };
    expect(after('Nf3 d5 e4 dxe4')).toEqual(after('e4 d5 Nf3 dxe4'));
    expect(after('Nf3 d5 e4 dxe4')[2]).toBe(31);
    expect(after('Nc3 d5 e4 dxe4')[0]).not.toBe(after('Nf3 d5 e4 dxe4')[0]);
  });
});

describe('training', () => {
  it('learns the same of chess with its pieces renamed, and that the strongest piece is worth most', () => {
    const names = { queen: 'vizier', rook: 'chariot', knight: 'horse', bishop: 'elephant', pawn: 'soldier' };
    const renamed = (text) =>
      text.replace(/(?<!"chess )\b(queen|rook|knight|bishop|pawn)(?=s?\b)/g, (kind) => names[kind]);
    const [{ text }] = bundled.get('chess')!.sources;
    const [plain, other] = [text, renamed(text).replace(/\ba elephant/g, 'an elephant')].map((rules) => {
      const trainer = new Trainer(programOf(rules).start({ seed: 0 }));
      while (trainer.games < 60) trainer.play();
      return trainer.learnt;
    });
    expect(JSON.stringify(other)).toBe(renamed(JSON.stringify(plain)));
    expect(other.worth.vizier).toBe(Math.max(...Object.values(other.worth)));
    expect(other.worth.vizier).toBeGreaterThan(3 * other.worth.soldier);
  });

  it('makes a stronger player, and keeps what it knew under other rules', () => {
    const program = programOf(breakthrough);
    const learnt = train(program, { games: 100 });
    const untaught = { ...NOTHING_LEARNT, method: 'alpha-beta' };
    expect(
      wins(program, 20, { bot: 'best', learnt, effort: 5 }, { bot: 'best', learnt: untaught, effort: 5 }),
    ).toBeGreaterThan(16);
    const more = train(programOf(breakthrough, { settings: { size: 6 } }), { from: learnt, games: 1 });
    expect(more.games).toBe(101);
    expect(more.worth.soldier).toBeGreaterThan(learnt.worth.soldier / 3);
  });

  it('weighs the dice, for three players', () => {
    const program = programOf(pig);
    const learnt = train(program, { games: 600 });
    const choice = (position) =>
      chooseMove(program.start({ position, seed: 1 }), { bot: 'best', learnt })!.text;
    expect(['game.pot=2 game.turn=Ann', 'game.pot=12 Ann.score=9 game.turn=Ann'].map(choice)).toEqual([
      'Ann rolls',
      'Ann holds',
    ]);
    expect(wins(program, 60, { bot: 'best', learnt, effort: 20 }, { bot: 'random' })).toBeGreaterThan(35);
  });

  it('learns the way to a goal that random play does not reach', () => {
    const program = programOf(`The board is a grid of 3 by 20 Squares.
The players are Red and Blue.
The only piece is the peg.
Red starts with pegs on a1 and b1.
Blue starts with pegs on b20 and c20.
The player may move their peg to any empty Square next to it.
A peg is home if it is on the player's last rank.
A player wins if all of their pegs are home.`);
    const [untaught, learnt] = [{ ...NOTHING_LEARNT }, train(program, { games: 10 })].map((each) => ({
      bot: 'best',
      learnt: { ...each, method: 'alpha-beta' },
      effort: 1,
    }));
    expect(wins(program, 2, untaught, { bot: 'random' })).toBe(0);
    expect(wins(program, 4, learnt, { bot: 'random' })).toBe(4);
  });

  it('does not go round in circles when it plays alone, and gives up only when it has tried the rest', () => {
    const program = programOf(`The only player is Solver.
The lamp can be lit.
The player may flick.
The player may resign.
When the player flicks, if the lamp is lit, the lamp is no longer lit, otherwise the lamp becomes lit.
When the player resigns, the game is drawn.`);
    const game = program.start({ seed: 1 });
    const learnt = { ...NOTHING_LEARNT, method: 'expectimax' } as const;
    while (!game.result && game.history.length < 9)
      game.play(chooseMove(game, { bot: 'best', learnt, depth: 1 })!);
    expect(game.history.map(({ text }) => text)).toEqual([
      'Solver flicks',
      'Solver flicks',
      'Solver resigns',
    ]);
  });

  it.each(['uct', 'rave'])('may choose %s, which beats random play', (method) => {
    const { program, learnt } = bundledGame('connect-four');
    expect(
      wins(program, 10, { bot: 'best', learnt: { ...learnt, method }, effort: 50 }, { bot: 'random' }),
    ).toBe(10);
  });

  it('refuses what it did not write, and rules with no players', () => {
    expect(() =>
      chessMove(undefined, { learnt: { ...chess.learnt, weights: { 'king on': [['x']] } } }),
    ).toThrow('not what "playout train" writes');
    expect(() => train(programOf('When the user presses the button, the lamp lights.'))).toThrow(
      'no players',
    );
  });
});

describe('in a hidden game', () => {
  const guesses = (game, program) =>
    Array.from({ length: 16 }, (_, nth) => Guesser.of(game, 1, evaluationOf(program).survey).guess(nth)!);

  it.each(['alpha-beta', 'uct'])(
    '%s chooses the same in states that differ only in what it cannot see',
    (method) => {
      const program = programOf(fog);
      const learnt = { ...train(program, { games: 20 }), method } as typeof NOTHING_LEARNT;
      const after = (seed, ...unseen) => {
        const game = program.start({ seed });
        for (const move of ['Red moves from a1 to b2', unseen[0], 'Red moves from b2 to b1', unseen[1]])
          expect(game.play(move).ok).toBe(true);
        return [1, 2, 3, 4, 5, 6].map(
          (own) => chooseMove(game, { bot: 'best', learnt, seed: own, effort: 60 })!.text,
        );
      };
      const one = after(1, 'Blue moves from e5 to d4', 'Blue moves from d4 to d3');
      expect(after(2, 'Blue places a trap on e4', 'Blue moves from e5 to d5')).toEqual(one);
      expect(new Set(one).size).toBeGreaterThan(1);
    },
  );

  it('chooses the same whatever the other hand holds', () => {
    const program = programOf(tricks);
    const learnt = train(program, { games: 50 });
    const choices = new Map();
    for (let seed = 0; seed < 120; seed++) {
      const game = program.start({ seed });
      const seen = JSON.stringify(game.seenBy('Ann').state);
      const { text } = chooseMove(game, { bot: 'best', learnt, seed: 7, effort: 60 })!;
      expect(choices.get(seen) ?? text).toBe(text);
      choices.set(seen, text);
    }
    expect(choices.size).toBeLessThan(60);
  });

  it('deals the unseen cards in its guesses, and none of a suit that the other could not follow', () => {
    const program = programOf(tricks);
    const held = (game, player) =>
      Object.keys(game.state).filter((card) => game.state[card].holder === player);
    let checked = 0;
    for (let seed = 0; checked < 5; seed++) {
      const game = program.start({ seed });
      game.play(game.moves()[0]);
      game.play(game.moves()[0]);
      const [led, answered] = game.history.map(({ text }) => text.at(-2));
      if (led === answered) continue;
      checked++;
      for (const guess of guesses(game, program)) {
        expect(held(guess, 'Ann')).toEqual(held(game, 'Ann'));
        expect(held(guess, 'Bob').map((card) => card[0] === led)).toEqual([false, false]);
      }
    }
  });

  it('remembers where it last saw the enemy, and guesses alike with or without its earlier guesses', () => {
    const program = programOf(fog);
    const moves = ['a1 to b2', 'e5 to d4', 'b2 to b3', 'd4 to c4', 'b3 to a2', 'c4 to d5'];
    const scouts = (isAskedEachTurn) => {
      const game = program.start({ seed: 1 });
      for (const move of moves) {
        if (isAskedEachTurn) guesses(game, program);
        game.play(`${game.turn} moves from ${move}`);
      }
      return guesses(game, program).map(({ state }) =>
        Object.keys(state).find((at) => state[at].kind === 'scout' && state[at].owner === 'Blue'),
      );
    };
    const found = scouts(false);
    expect(['b4', 'b5', 'c3', 'c4', 'c5', 'd3', 'd4', 'd5']).toEqual(expect.arrayContaining(found));
    expect(new Set(found).size).toBeGreaterThan(2);
    expect(scouts(true)).toEqual(found);
  });
});
