import { describe, expect, it } from 'vitest';
import { bundled } from '../../games/index.ts';
import { chooseMove, compile, hostMethod, playtest, restore, solve, verify } from '../../index.ts';
import { errorsOf, OPTIMISATION_SETS, programOf, run, start } from '../support/programs.ts';

const texts = (moves) => moves.map(({ text }) => text);
const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8];
const DUO = 'The players are Ann and Bob.';

function chessWith(text, options = {}) {
  const { sources, notation } = bundled.get('chess');
  return programOf([sources[0], { file: 'more.lsc', text }], { notation, ...options });
}

/** The moves as they are first listed, and their count once a search has written the direct code. */
function expectMoves(rules, expected, options = {}) {
  for (const optimisations of OPTIMISATION_SETS) {
    const game = start(rules, { optimisations, ...options });
    expect(texts(game.moves())).toEqual(expected);
    expect(game.perft(1)).toBe(expected.length);
    expect(texts(game.moves())).toEqual(expected);
    for (const move of game.moves()) expect(game.explain(move)).toBeNull();
  }
}

describe('a listed move is one that play accepts', () => {
  it('when a step of a property that a piece carries sets off a rule', () => {
    const rules = `The board is a track of 3 Cells. ${DUO} The pieces are cub and bear.
      A piece has an age, which is a number.
      Initially Cell1 holds Ann's cub.
      the player may move their piece to any empty Cell next to it.
      when the player moves a piece P to a Cell T, P moves to T.
      when a cub moves, its age increases by 2.
      when any cub's age reaches 5, the cub becomes a bear.
      when the player moves, in the end the player must have no bears.`;
    expectMoves(rules, [], { position: 'game.turn=Ann Cell1=Ann:cub Cell1.age=3' });
    expectMoves(rules, ['Ann moves from Cell1 to Cell2'], {
      position: 'game.turn=Ann Cell1=Ann:cub Cell1.age=2',
    });
  });

  it.each([
    ['is placed', "the player's peg is placed on the Cell in front of T"],
    ['is placed by another name', "U is assigned the Cell in front of T and the player's peg is placed on U"],
  ])('when a piece %s off the board', (_, step) => {
    const rules = `The board is a track of 2 Cells. ${DUO} The only piece is the peg.
      the player may aim at any Cell. when the player aims at a Cell T, ${step}.`;
    expectMoves(rules, ['Ann aims at Cell1']);
  });

  it('when a number would not be finite', () => {
    const rules = `${DUO} The game has a share, which is a number.
      the player may split any number from 0 to 1.
      when the player splits any number N, X is assigned 6 divided by N and the share changes to X.`;
    expectMoves(rules, ['Ann splits 1']);
  });

  it('when a "must" reads the result', () => {
    const rules = `${DUO} The game has a fuse, which is a number, initially 2.
      the player may burn any number from 1 to 3.
      when the player burns any number N, the fuse decreases by N.
      when the fuse changes, if the fuse is 0, the game is drawn.
      when the player burns, in the end it must be the case that (the fuse is more than 0 or the game is over).`;
    expectMoves(rules, ['Ann burns 1', 'Ann burns 2']);
  });

  it('when a "must" reads a result that itself asks what is legal', () => {
    const rules = `${DUO} The game has a fuse, which is a number, initially 2.
      the player may burn any number from 1 to 2 if the fuse is more than 0.
      when the player burns any number N, the fuse decreases by N and the turn passes.
      when the turn passes, if the player has no legal move, the opponent wins.
      when the turn passes, after that it must be the case that (it is not the case that (Ann has won)).`;
    expectMoves(rules, ['Ann burns 1']);
  });

  it('when a rule that is left out of turn shares its verb with one that is not', () => {
    const game = start(`${DUO} the player may ring 1. a player may ring 2 in or out of turn.`);
    expect(game.explain('Bob rings 1')).not.toBeNull();
    expect(texts(game.moves('Bob'))).toEqual(['Bob rings 2']);
    expect(texts(game.seenBy('Bob').moves)).toEqual(['Bob rings 2']);
    expect(game.playAs('Bob', 'Bob rings 2').ok).toBe(true);
  });

  it.each(['the player', 'any player'])('when no rule offers what "%s" does', (who) => {
    const rules = `${DUO} Wait: the player may wait. when ${who} waits, the turn passes.`;
    expectMoves(rules, ['Ann waits'], { without: ['Wait'] });
    const game = start(rules, { without: ['Wait'] });
    expect([game.moves('Bob'), game.explain('Bob waits').kind]).toEqual([[], 'not-your-turn']);
    game.play('Ann waits');
    expect(texts(game.moves())).toEqual(['Bob waits']);
  });

  it('when it wins in a game that passes for a player with no move', () => {
    const rules = `${DUO} the player may take. when the player takes, the player wins and the turn passes.
      when the turn passes, if the player has no legal move, the turn passes.`;
    expectMoves(rules, ['Ann takes']);
  });

  it('when a trial asks about another verb in a game that tells positions by what is legal', () => {
    const program = chessWith(`the player may rest if d8 is under attack.
      when the player rests, the turn passes.
      when the player moves, in the end it must be the case that (the opponent cannot rest).`);
    expect(playtest(program, { games: 2, seed: 1, maxMoves: 60 }).games).toBe(2);
    const game = program.start({ position: '4k3/8/8/8/8/8/8/R3K3 w - - 0 1' });
    expect(game.explain('Rd1')).toMatchObject({ kind: 'unmet' });
    expect(game.explain('Ra7')).toBeNull();
  });
});

describe('a reply', () => {
  const DARE = `${DUO}
    Dare:  the player may dare.
    Yield: the player may yield.
    when the player yields, the game is drawn.
    when the player dares, the opponent must answer any number from 1 to 3.
    when any player answers any number N, if N is 2, Bob wins, otherwise Ann wins.`;

  it('is listed for the player who owes it', () => {
    expectMoves(DARE, ['Ann dares', 'Ann yields']);
    const game = start(DARE);
    expect([game.perft(1), game.perft(2), game.perft(3)]).toEqual([2, 3, 0]);
    expect(game.play('Ann dares')).toMatchObject({ status: 'paused' });
    expect([game.turn, game.view().turn, game.perft(1)]).toEqual(['Bob', 'Bob', 3]);
    expect(texts(game.seenBy('Bob').moves)).toEqual(['Bob answers 1', 'Bob answers 2', 'Bob answers 3']);
    expect(game.seenBy('Ann').moves).toEqual([]);
  });

  it('cannot be played for them', () => {
    const game = start(DARE);
    expect(game.playAs('Ann', 'Ann dares, and then Bob answers 1').ok).toBe(false);
    game.playAs('Ann', 'Ann dares');
    expect(game.playAs('Ann', 'Bob answers 1').refusal.kind).toBe('not-your-turn');
    expect(game.playAs('Ann', 'Ann answers 1').refusal.kind).toBe('not-your-turn');
    expect(game.playAs('Bob', 'Bob answers 2').ok).toBe(true);
  });

  it('is theirs in the solver, before it and in the middle of it', () => {
    const game = start(DARE);
    expect(solve(game)).toMatchObject({
      result: { draw: true },
      best: ['Ann yields'],
      moves: [{ text: 'Ann yields' }, { text: 'Ann dares', result: { winner: 'Bob', plies: 2 } }],
    });
    game.play('Ann dares');
    expect(solve(game)).toMatchObject({
      result: { winner: 'Bob', plies: 1 },
      best: ['Bob answers 2'],
      line: ['Bob answers 2'],
    });
  });

  it('is theirs for bots', () => {
    const game = start(DARE);
    expect(chooseMove(game).text).toBe('Ann yields');
    game.play('Ann dares');
    expect(chooseMove(game).text).toBe('Bob answers 2');
    const forced = programOf(DARE, { without: ['Yield'] });
    const { wins } = playtest(forced, { games: 5, bot: 'mcts', seed: 1 });
    expect([wins.Ann, wins.Bob]).toEqual([0, 5]);
  });

  it("is the new mover's once the turn has passed", () => {
    const rules = `${DUO} the player may wait. when the player waits, the turn passes.
      when the turn passes, the player must call heads or tails.`;
    expectMoves(rules, ['Ann waits']);
  });

  it('makes a move illegal if there is none', () => {
    const rules = `${DUO} the player may offer any number from 1 to 2.
      when the player offers any number N, the opponent must match any number M from 1 to 2, and M must be more than N.`;
    expectMoves(rules, ['Ann offers 1']);
  });

  it("is no part of the asker's history if it is secret", () => {
    const seen = [3, 4].map((code) => {
      const game = start(`${DUO} A player has a code, which is a number. A player sees the player's code.
        the player may knock.
        when the player knocks, the opponent must set any number from 3 to 4, and the turn passes.
        when any player sets any number N, that player's code changes to N.`);
      game.play('Ann knocks');
      expect(texts(game.seenBy('Bob').pending)).toEqual(['Ann moves']);
      expect(chooseMove(game, { effort: 20 }).events[0].sender).toBe('Bob');
      game.play(`Bob sets ${code}`);
      expect(texts(game.seenBy('Bob').history)).toEqual([`Ann moves, and then Bob sets ${code}`]);
      return game.seenBy('Ann');
    });
    expect(JSON.stringify(seen[0])).toBe(JSON.stringify(seen[1]));
    expect(texts(seen[0].history)).toEqual(['Ann knocks, and then Bob moves']);
  });
});

describe('chance that is not yet drawn', () => {
  const DIE = `${DUO} The game has a die, which is a number.`;

  it('allows a move only if every outcome does', () => {
    const rules = `${DIE} the player may stake any number from 1 to 4.
      when the player stakes any number N, the die changes to a random number from 1 to 4, and the die plus N must be at most 6.`;
    for (const seed of SEEDS) {
      expectMoves(rules, ['Ann stakes 1', 'Ann stakes 2'], { seed });
      expect(start(rules, { seed }).explain('Ann stakes 3')).toEqual(start(rules).explain('Ann stakes 3'));
    }
  });

  it('ends a listed move', () => {
    const rules = `${DIE} the player may roll.
      when the player rolls, the die changes to a random number from 1 to 3, the player must step any number from 1 to the die.`;
    for (const seed of SEEDS) {
      expectMoves(rules, ['Ann rolls'], { seed });
      const game = start(rules, { seed });
      const count = game.perft(2);
      expect(game.playAs('Ann', 'Ann rolls, and then Ann steps 1').ok).toBe(false);
      game.play('Ann rolls');
      expect([game.moves().length, count]).toEqual([game.get('game', 'die'), game.get('game', 'die')]);
    }
  });

  it.each([
    'as long as the die is not 6, (the die changes to a random number from 1 to 6, and after that nothing happens)',
    'the die changes to a random number from 1 to 6, if the die is not 6, the player must roll again',
  ])('may be drawn again and again: %s', (steps) => {
    expectMoves(`${DIE} the player may roll. when the player rolls, ${steps}.`, ['Ann rolls']);
  });

  it('is drawn again if an outcome too rare to be tried would refuse the move', () => {
    const program = programOf(`${DIE} the player may spin.
      when the player spins, the die changes to a random number from 1 to 2000, and it must be the case that (the die modulo 4 is not 3).`);
    const lists = SEEDS.map((seed) => texts(program.start({ seed }).moves()));
    expect(new Set(lists.map(String)).size).toBe(1);
    for (const seed of SEEDS) {
      const game = program.start({ seed });
      expect(game.play('Ann spins').ok).toBe(lists[0].length > 0);
      expect(game.get('game', 'die') % 4).not.toBe(3);
    }
  });

  it.each([
    'the player may guess a random number from 1 to 6.',
    'the player may guess. the player cannot guess if a random number from 1 to 2 is 1.',
  ])('cannot be offered: %s', (rules) => {
    expect(errorsOf(`${DUO} ${rules}`)).toMatchObject([{ code: 'undrawn-chance' }]);
  });
});

describe('"after that"', () => {
  it('frees rules that one event set off in the order written, and those that they set off first', () => {
    const rules = `when the user knocks, the latch lifts and after that the door opens.
      when the user knocks, after that the cat runs.
      when the user knocks, after that the baby wakes.
      when the latch lifts, after that the spring creaks.`;
    expect(run(rules, 'the user knocks')).toEqual([
      'the latch lifts',
      'the spring creaks',
      'the door opens',
      'the cat runs',
      'the baby wakes',
    ]);
  });

  it('waits for a choice that the move has set off', () => {
    const program = chessWith(
      'when the player moves, after that if the player has 2 rooks, the player wins.',
    );
    const game = program.start({ position: '8/P6k/8/8/8/8/8/R3K3 w - - 0 1' });
    game.perft(2);
    expect(solve(game, { depth: 1 }).best.map((text) => text.slice(-6))).toEqual(['a rook']);
    game.play('a8=R');
    expect(game.result).toMatchObject({ winner: 'White' });
  });
});

describe('a host method that writes nothing', () => {
  function house() {
    const rung = [];
    const host = { rings: hostMethod({ run: ({ args }) => rung.push(args.object) }) };
    const program = programOf(
      `${DUO} the player may pull any number from 1 to 3.
      when the player pulls any number N, the bell rings N, the player must nod, and N must be less than 3.`,
      { host },
    );
    return { rung, host, program, game: program.start() };
  }

  it('is run by no list, search, preview or refused move', () => {
    const { rung, program, game } = house();
    expect(game.moves()).toHaveLength(2);
    game.perft(3);
    game.explain('Ann pulls 1');
    game.inspect(game.moves()[0]);
    chooseMove(game, { effort: 5 });
    verify(program);
    playtest(program, { games: 1, bot: 'mcts', effort: 2, maxMoves: 2 });
    expect(game.play('Ann pulls 3, and then Ann nods').ok).toBe(false);
    expect(rung).toEqual([]);
  });

  it('is run once when the move is complete, and not again when its save is opened', () => {
    const { rung, host, game } = house();
    game.play('Ann pulls 2');
    game.play('Ann nods');
    const again = restore(game.save(), { host });
    expect(rung).toEqual([2]);
    again.play(again.moves()[0]);
    expect(rung).toEqual([2, 1]);
  });
});

describe('time in the middle of a move', () => {
  const CLOCKS = `${DUO} A player has a debt, which is a number.
    when the game starts, as long as the game is not over, 1 second elapses and the turn's debt increases.
    when a player's debt reaches 3, that player loses.
    the player may toss. the player may dare.
    when the player tosses, the player must call heads or tails.
    when the player dares, the opponent must call heads or tails.`;

  it('passes, and stays when the move is taken back', () => {
    const game = start(CLOCKS);
    game.play('Ann tosses');
    expect(game.elapse(2).ok).toBe(true);
    expect(texts(game.pending)).toEqual(['Ann tosses']);
    game.undo();
    expect([game.get('Ann', 'debt'), game.pending]).toEqual([2, []]);
  });

  it('is that of the player who owes the reply', () => {
    const game = start(CLOCKS);
    game.play('Ann dares');
    game.elapse(5);
    expect([game.result.winner, game.pending, game.get('Ann', 'debt')]).toEqual(['Ann', [], 0]);
    expect(restore(game.save()).result).toEqual(game.result);
  });
});

describe('"does not apply"', () => {
  const RULES = `# Free play
    Bell: when the user taps, the bell rings.
    # Other
    FreePlay: when the user taps, the horn sounds.
    Seven: when the user taps, the dog barks.
    Hit or miss: when the user taps, the cat runs.`;
  const namesWith = (text, without) =>
    compile(`${RULES}\n${text}`, { without }).program.charts.map(({ name }) => name);

  it('tells a rule from a section of nearly the same name', () => {
    expect(namesWith('The rule FreePlay does not apply.')).toEqual(['Bell', 'Seven', 'Hit or miss']);
    expect(namesWith('The section FreePlay does not apply.')).toEqual(['FreePlay', 'Seven', 'Hit or miss']);
    expect(namesWith('', ['FreePlay'])).toEqual(['Bell', 'Seven', 'Hit or miss']);
    expect(namesWith('', ['Free play'])).toEqual(['FreePlay', 'Seven', 'Hit or miss']);
  });

  it('takes a label that is a number', () => {
    expect(namesWith('The rules Seven and Bell do not apply.')).toEqual(['FreePlay', 'Hit or miss']);
  });
});

it('a long chain of definitions meets the limit, in whichever order it is written', () => {
  const links = Array.from({ length: 400 }, (_, at) => `A Lamp is grade${at + 1} if it is grade${at}.`);
  const rest = `There are 2 Lamps. A Lamp can be lit. A Lamp is grade0 if it is lit.
    when the user taps, if Lamp1 is grade400, the bell rings.`;
  for (const chain of [links, links.toReversed()])
    expect(errorsOf([rest, ...chain].join('\n'))).toMatchObject([{ code: 'limit' }]);
});

describe('a save of version 1', () => {
  const saved = (text, moves, more = {}) => ({
    format: 'playout',
    version: 1,
    sources: [{ file: 'old.lsc', text }],
    without: [],
    settings: {},
    seed: 1,
    moves: moves.map(([sender, verb, args]) => ({
      text: verb,
      events: [{ verb, sender, args }],
      choices: [],
    })),
    ...more,
  });
  const twice = (save) => restore(JSON.parse(JSON.stringify(restore(save).save())));

  it('keeps the order in which "after that" then went on', () => {
    const game = twice(
      saved(
        `when the user taps, after that the dial level changes to 1.
         when the user taps, after that the dial level changes to 2.`,
        [['user', 'taps']],
      ),
    );
    expect(game.get('dial', 'level')).toBe(1);
    game.play('the user taps');
    expect(game.get('dial', 'level')).toBe(2);
  });

  it('keeps a move that chance allowed', () => {
    const rules = `${DUO} The game has a die, which is a number. the player may roll.
      when the player rolls, the die changes to a random number from 1 to 600, and the die must be more than 1.`;
    const game = twice(saved(rules, [['Ann', 'rolls']]));
    expect([game.history.length, game.moves()]).toEqual([1, []]);
  });

  it('still leaves out both the rule and the section that one name fitted', () => {
    const rules =
      '# Free play\nwhen the user taps, the bell rings.\n# Other\nFreePlay: when the user taps, the horn sounds.';
    const game = twice(
      saved(`${rules}\nwhen the user taps, the dog barks.`, [['user', 'taps']], { without: ['FreePlay'] }),
    );
    expect(texts(game.history[0].trace)).toEqual(['the user taps', 'the dog barks']);
  });

  it('goes on from a position that is now judged to be over', () => {
    const [{ text }] = bundled.get('connect-four').sources;
    const position = 'game.turn=Yellow a1=Red:disc b1=Red:disc c1=Red:disc d1=Red:disc';
    const game = twice(saved(text, [['Yellow', 'drops', { object: 'disc', on: 'g1' }]], { position }));
    expect([game.result, game.history.length]).toEqual([null, 1]);
  });
});
