import { describe, expect, it } from 'vitest';
import { BOTS, chooseMove, playtest } from '../../../index.ts';
import { load } from '../../games/programs.ts';
import fog from '../../programs/fog.lsc?raw';
import nim from '../../programs/nim.lsc?raw';
import pig from '../../programs/pig.lsc?raw';
import { programOf, start } from '../../support/programs.ts';

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];

/** The different moves that the bot chooses over many seeds of the game, and of its own. */
function choices(rules, options = {}) {
  const compiled = programOf(rules);
  return [...new Set(SEEDS.map((seed) => chooseMove(compiled.start({ seed }), options).text))];
}

describe.each(BOTS)('the %s bot', (bot) => {
  it('gives the same legal move for a seed, and leaves the game as it was', () => {
    const game = start(pig);
    game.play('Ann rolls');
    game.subscribe(() => expect.fail('The game was changed.'));
    const look = () => [game.save(), game.state, game.preview(game.moves()[0], () => game.state)];
    const before = look();
    const moves = () => SEEDS.map((seed) => chooseMove(game, { bot, seed, effort: 20 }));
    expect(moves()).toEqual(moves());
    expect(game.moves()).toEqual(expect.arrayContaining(moves()));
    expect(look()).toEqual(before);
  });

  it('has no move once the game is over', () => {
    expect(chooseMove(load('tic-tac-toe').start({ position: 'XXXOOBBBB' }), { bot })).toBeUndefined();
  });
});

describe('the random bot', () => {
  it('picks each move about as often', () => {
    const game = load('tic-tac-toe').start();
    const counts = new Map();
    for (let seed = 0; seed < 1800; seed++) {
      const { text } = chooseMove(game, { bot: 'random', seed });
      counts.set(text, (counts.get(text) ?? 0) + 1);
    }
    expect(counts.size).toBe(9);
    for (const count of counts.values()) expect(Math.abs(count - 200)).toBeLessThan(55);
  });
});

describe('tree search', () => {
  it('cannot be beaten at tic-tac-toe by any sequence of moves', () => {
    const compiled = load('tic-tac-toe');
    const winners = (game, side) => {
      if (game.result) return [game.result.winner ?? 'nobody'];
      const moves = game.turn === side ? [chooseMove(game)] : game.moves();
      return moves.flatMap((move) => game.preview(move, () => winners(game, side)));
    };
    for (const side of ['X', 'O'])
      expect(new Set(winners(compiled.start({ seed: 1 }), side))).toEqual(new Set([side, 'nobody']));
  });

  it('finds the one winning move of Nim', () => {
    const game = start(nim, { position: 'game.turn=First Heap1.size=1 Heap2.size=2 Heap3.size=5' });
    for (const seed of SEEDS) expect(chooseMove(game, { seed }).text).toBe('First takes 2 from Heap3');
  });

  it('does not allow a mate in one', () => {
    const game = load('chess').start({
      position: 'r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3',
    });
    for (const seed of SEEDS.slice(0, 3)) {
      const replies = game.preview(chooseMove(game, { seed }), () =>
        game.moves().map((move) => game.notate(move)),
      );
      expect(replies.filter((reply) => reply.endsWith('#'))).toEqual([]);
    }
  });

  it('plays a move of several steps, whole or from its middle', () => {
    const game = load('chess').start({ position: '6nb/5Ppk/6pp/8/8/8/8/K7 w - - 0 1', seed: 1 });
    expect(game.notate(chooseMove(game))).toBe('f8=N#');
    game.play(chooseMove(game).events[0]);
    game.play(chooseMove(game));
    expect(game.result).toMatchObject({ winner: 'White' });
  });

  it('knows that a player who moves again is still on the same side', () => {
    expect(
      choices(`
        The players are Ann and Bob.
        The game has a pile, which is a number, initially 3.
        Take: the player may take any number from 1 to 2.
        Took: when the player takes any number N, the pile decreases by N,
              if the pile is at most 0, the player wins, otherwise if N is 2, the turn passes.`),
    ).toEqual(['Ann takes 1']);
  });

  it('expects each of three players to seek their own win', () => {
    expect(
      choices(`
        The players are Ann, Bob and Cy.
        Offer: the player may settle if it is Ann's turn.
        Ask:   the player may ask if it is Ann's turn.
        Reply: the player may answer any number from 1 to 2 if it is Bob's turn.
        when the player settles, the game is drawn.
        when the player asks, the turn passes.
        when the player answers any number N, if N is 1, Ann wins, otherwise Bob wins.`),
    ).toEqual(['Ann settles']);
  });

  it('answers in a game that never ends', () => {
    const rules = `
      The players are Ann and Bob.
      Say: the player may say any number from 1 to 3.
      when the player says any number, the turn passes.`;
    expect(chooseMove(start(rules)).text).toMatch(/^Ann says/);
  });

  it('stops when it is told to', () => {
    let looks = 0;
    chooseMove(load('chess').start(), { effort: 1_000_000, shouldStop: () => ++looks === 5 });
    expect(looks).toBe(5);
  });

  it('refuses an unknown bot, and an effort out of range', () => {
    expect(() => chooseMove(start(nim), { bot: 'oracle' })).toThrow('There is no bot "oracle"');
    for (const effort of [0, 1.5, NaN, 1e7])
      expect(() => chooseMove(start(nim), { effort })).toThrow('The effort is');
  });
});

describe('tree search under chance', () => {
  const DIE = `
    The players are Ann and Bob.
    The game has a die, which is a number.`;

  it('takes the better odds, however the die is going to fall', () => {
    expect(
      choices(`${DIE}
        Bet: the player may bet any number from 1 to 5 if the die is 0.
        when the player bets any number N, the die changes to a random number from 1 to 6,
          if the die is N or (N is 5 and the die is at least 4), the player wins, otherwise the opponent wins.`),
    ).toEqual(['Ann bets 5']);
  });

  const CALL = `${DIE}
    The game has a coin, which is a number.
    Roll: the player may roll.
    Fold: the player may fold.
    when the player folds, the opponent wins.`;

  it('uses a die that is rolled within its move', () => {
    const compiled = programOf(`${CALL}
      when the player rolls, the die changes to a random number from 1 to 6, the player must call any number N from 1 to 6,
        if N is the die, the player wins, otherwise the opponent wins.`);
    for (const seed of SEEDS) {
      const game = compiled.start({ seed });
      game.play(seed % 2 === 0 ? 'Ann rolls' : chooseMove(game, { effort: 200 }));
      game.play(chooseMove(game, { effort: 200 }));
      expect(game.result).toMatchObject({ winner: 'Ann' });
    }
  });

  it('does not see a die that is rolled later in the same move', () => {
    const rules = `${CALL}
      when the player rolls, the coin changes to a random number from 1 to 2, the player must call any number N from 1 to 5,
        the die changes to a random number from 1 to 6,
        if the die is N or (N is 5 and the die is at least 4), the player wins, otherwise the opponent wins.`;
    for (const seed of SEEDS) {
      const game = programOf(rules).start({ seed });
      game.play('Ann rolls');
      expect(chooseMove(game).text).toBe('Ann calls 5');
    }
  });

  it('wins well over its third of a dice game for three', () => {
    const { wins } = playtest(programOf(pig), { games: 30, seed: 1, bots: { Bob: 'mcts' }, effort: 100 });
    expect(wins.Bob).toBeGreaterThan(15);
  });
});

describe('tree search where things are hidden', () => {
  const rules = (ending) => `
    The players are Ann and Bob.
    The game has a secret, which is a number.
    The game has a hint, which is a number.
    A player sees the hint.
    Deal: when the game starts, the secret changes to a random number from 1 to 6${ending}.
    Name: the player may name any number from 1 to 6.
    when the player names any number N, if N is the secret or N is the hint, the player wins, otherwise the opponent wins.`;

  it('makes the same choice in games that differ only in what it cannot see', () => {
    const program = programOf(rules(''));
    const games = SEEDS.map((seed) => program.start({ seed }));
    expect(new Set(games.map((game) => game.get('game', 'secret'))).size).toBeGreaterThan(3);
    for (const seed of [1, 2])
      expect(new Set(games.map((game) => chooseMove(game, { seed }).text)).size).toBe(1);
  });

  it('uses what it can see', () => {
    const program = programOf(rules(' and the hint changes to a random number from 1 to 6'));
    expect(playtest(program, { games: 12, seed: 1, bot: 'mcts' }).wins).toEqual({ Ann: 12, Bob: 0 });
  });

  it('beats the random bot in the fog', () => {
    const { wins } = playtest(programOf(fog), { games: 20, seed: 1, bots: { Blue: 'mcts' }, effort: 100 });
    expect(wins.Blue).toBeGreaterThan(14);
  });
});

describe('tree search against the random bot', () => {
  it.each([
    ['connect-four', 10, 500],
    ['reversi', 4, 40],
  ])('wins at %s', (name, games, effort) => {
    const program = load(name);
    const player = program.model.players[1];
    expect(playtest(program, { games, seed: 1, bots: { [player]: 'mcts' }, effort }).wins[player]).toBe(
      games,
    );
  });
});
