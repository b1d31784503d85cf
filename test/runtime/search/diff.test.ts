import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { bundled } from '../../../games/index.ts';
import { diff, playLine, searches } from '../../../index.ts';
import { featured } from '../../support/featured.ts';
import { programOf } from '../../support/programs.ts';

/** Time never ends these searches, so they give the same on any machine. */
const PATIENT = { seconds: 1000 };

function load(name, added = '', options = {}) {
  const file = new URL(`../../programs/${name}.lsc`, import.meta.url);
  const { sources, host } = bundled.get(name) ?? {
    sources: [{ file: name, text: readFileSync(file, 'utf8') }],
  };
  return programOf([...sources, { file: 'house.lsc', text: added }], { host, ...options });
}

const textsOf = (game) => [...new Set([...game.moves(), ...game.actions()].map(({ text }) => text))];

function after(program, trace) {
  return trace.reduce(
    (game, line) => {
      const played = playLine(game, line);
      expect(played.outcome, line).toMatchObject({ ok: true });
      return played.game;
    },
    program.start({ seed: 0 }),
  );
}

/** The difference, once ordinary games of both programs have borne out its run and its moves. */
function compare(before, changed, options = {}) {
  const found = diff(before, changed, { ...PATIENT, ...options });
  const [old, fresh] = [before, changed].map((program) => after(program, found.trace));
  for (const move of found.gained)
    expect([old.explain(move)?.kind, fresh.explain(move)]).toEqual([expect.any(String), null]);
  for (const move of found.lost)
    expect([old.explain(move), fresh.explain(move)?.kind]).toEqual([null, expect.any(String)]);
  for (const move of found.changed) expect([old.explain(move), fresh.explain(move)]).toEqual([null, null]);
  const unreported = textsOf(old).filter((move) => fresh.explain(move) && !found.lost.includes(move));
  expect(unreported).toEqual([]);
  return found;
}

const withRule = (name, sentence, options) => compare(load(name), load(name, sentence), options);

describe('a rule about a rare move of chess is reached by a shortest run', () => {
  it('castling', () => {
    const { trace, lost, gained } = withRule('chess', 'The rule Castle does not apply.');
    expect([trace.length, lost, gained]).toEqual([6, ['White moves from e1 to g1'], []]);
  });

  it('castling through check', () => {
    const { trace, gained } = withRule('chess', 'The rule CastleThroughCheck does not apply.');
    expect(gained).toEqual([expect.stringMatching(/from e[18] to [cg][18]/)]);
    expect(trace.length).toBeLessThanOrEqual(8);
  });

  it('promotion', () => {
    const { trace, lost } = withRule('chess', 'The player cannot choose a rook.');
    expect(trace.length).toBeLessThanOrEqual(9);
    expect(lost[0]).toMatch(/chooses a rook$/);
  });

  it('en passant, where only the outcome differs', () => {
    const { trace, lost, outcomes } = withRule('chess', 'The rule EnPassantCapture does not apply.');
    expect([trace.length, lost]).toEqual([4, []]);
    expect(outcomes[0].before).toEqual([expect.stringMatching(/^.5 is empty$/)]);
    expect(outcomes[0].after).toContainEqual(expect.stringMatching(/^.5 holds Black's pawn$/));
  });
});

describe('in a small game, the run is as short as a search of ordinary games finds', () => {
  /** The length of a shortest run after which the moves, or the results that they lead to, differ. */
  function shortest(programs) {
    const games = programs.map((program) => program.start());
    const look = (game) =>
      JSON.stringify(
        game
          .moves()
          .map((move) => [
            move.text,
            game.preview(move, () => [game.position, game.result?.winner, !game.result]),
          ])
          .sort((one, other) => one[0].localeCompare(other[0])),
      );
    const differsWithin = (depth) =>
      depth === 0
        ? look(games[0]) !== look(games[1])
        : games[0].moves().some(({ text }) => {
            for (const game of games) game.play(text);
            const found = differsWithin(depth - 1);
            for (const game of games) game.undo();
            return found;
          });
    return [0, 1, 2, 3, 4].find(differsWithin);
  }

  it.each([
    ['nim', 'The player cannot take 1 from any Heap if the total size of Heaps is 2.'],
    ['nim', "When the turn passes, if Heap2's size is 0 and Heap3's size is 1, the player wins."],
    ['connect-four', 'When a disc is placed on d4, the player wins.'],
    ['hex', 'When the turn passes, if the player has at least 1 stone, the game is drawn.'],
  ])('%s: %s', (name, sentence) => {
    const found = withRule(name, sentence);
    expect([found.trace.length, found.complete]).toEqual([
      shortest([load(name), load(name, sentence)]),
      true,
    ]);
  });
});

describe('a rule that changes nothing', () => {
  const TALLY = 'The game has a tally, which is a number. When the turn passes, the tally increases by 1.';

  it('is proven so where every state can be seen', () => {
    expect(withRule('nim', 'The player cannot take 5 from any Heap.')).toMatchObject({
      differs: false,
      complete: true,
      limits: [],
      trace: [],
    });
  });

  it('is otherwise tried in games, and the limits are stated', () => {
    const found = withRule(
      'chess',
      "The player cannot move a bishop to a Square holding the player's king.",
      { games: 3 },
    );
    expect(found).toMatchObject({
      differs: false,
      complete: false,
      games: 3,
      gained: [],
      lost: [],
      changed: [],
    });
    expect(found.limits[0]).toMatch(/Every run of up to \d moves was tried, but only some longer ones/);
  });

  it.each(['tic-tac-toe', 'reversi', 'go', 'draughts', 'kalah', 'morris', 'fog', 'pig', 'race', 'tricks'])(
    'raises no false alarm in %s by keeping a count of its own',
    (name) => {
      const found = withRule(name, TALLY, { games: 5, seconds: 1 });
      expect([found.differs, found.limits.at(-1)]).toEqual([false, expect.stringContaining('keeps "tally"')]);
    },
  );

  it.each([...featured.keys()])('needs no game if it is a comment, in %s', (name) => {
    expect(diff(load(name), load(name, '// Nothing.'))).toMatchObject({
      differs: false,
      complete: true,
      positions: 0,
    });
  });

  it('says that looks are not compared', () => {
    expect(withRule('nim', 'The status reads "Go on" if the game is not over.').limits).toEqual([
      'The looks differ, and are not compared.',
    ]);
  });
});

it('reports a count of its own once that decides something', () => {
  const found = withRule(
    'reversi',
    'The game has a tally, which is a number. When the turn passes, the tally increases by 1. When the tally reaches 12, Black wins.',
  );
  expect([found.trace.length, found.outcomes[0].after]).toEqual([11, ['Black wins']]);
});

it('reports another start, and another setting', () => {
  const found = withRule('chess', 'Initially the turn is Black.');
  expect(found.outcomes).toEqual([{ move: null, before: ['White is to play'], after: ['Black is to play'] }]);
  const { outcomes } = compare(load('pig'), load('pig', '', { settings: { goal: 5 } }));
  expect(outcomes).toEqual([{ move: 'Ann holds', before: ['Bob is to play'], after: ['Ann wins'] }]);
});

it('starts from a position', () => {
  const position = 'e1=White:king e7=White:pawn g7=Black:king';
  const found = diff(load('chess'), load('chess', 'The player cannot choose a rook.'), { position });
  expect([found.trace, found.lost, found.squares]).toEqual([
    [],
    ['White moves from e7 to e8, and then White chooses a rook'],
    { first: ['e7'], others: ['e8'] },
  ]);
});

it('plays deep into a game with thousands of moves', () => {
  const rule = `The game has a tally, which is a number. When the turn passes, the tally increases by 1.
    The player cannot pass if the tally is more than 30.`;
  const found = diff(load('naval'), load('naval', rule), PATIENT);
  expect([found.lost, found.replay.moves.length > 30]).toEqual([[expect.stringMatching(/passes$/)], true]);
});

it('does not take a move for lost because the new rules cannot list it', () => {
  const { gained, lost } = withRule('nim', 'The rule Take does not apply.');
  expect([gained.length > 0, lost]).toEqual([true, []]);
});

describe('with chance', () => {
  it('the run carries its seeds', () => {
    const found = withRule('pig', 'When the player holds, if the pot is 17, the player wins.');
    expect([found.trace.length, found.changed, after(load('pig'), found.trace).value('the pot')]).toEqual([
      3,
      ['Ann holds'],
      17,
    ]);
  });

  it('a further draw that decides nothing is no difference', () => {
    const spare =
      'The game has a spare, which is a number. When the player rolls, the spare changes to a random number from 1 to 4.';
    const { sources } = load('pig');
    const found = compare(load('pig'), programOf([{ file: 'first.lsc', text: spare }, ...sources]), {
      games: 20,
    });
    expect([found.differs, found.games, found.limits]).toEqual([
      false,
      20,
      expect.arrayContaining(['Only some outcomes of chance were tried.']),
    ]);
  });

  it('other odds are one', () => {
    const coin = (sides) =>
      programOf(`The players are Ann and Bob. The player may toss.
        When the player tosses, if a random number from 1 to ${sides} is 1, the player wins, otherwise the turn passes.`);
    expect(compare(coin(2), coin(3)).changed).toEqual(['Ann tosses']);
  });

  it('a rule that needs a rare deal is reached', () => {
    const found = withRule(
      'tricks',
      'The player cannot play H1 if the player holds H2 and the player holds H3.',
    );
    expect([found.trace[0], found.lost]).toEqual([
      expect.stringMatching(/^restart \[seed \d+\]$/),
      [expect.stringMatching(/plays H1$/)],
    ]);
  });
});

describe('with hidden things', () => {
  it('what is seen is part of the outcome', () => {
    const { outcomes } = withRule('tricks', 'A player sees every Card.');
    expect(outcomes[0].before).toContainEqual(expect.stringMatching(/^Ann does not see .*'s holder$/));
  });

  it('so is what is told', () => {
    const { trace, outcomes } = withRule(
      'fog',
      'When a scout moves to c3, Blue is told "Somebody is in the middle."',
    );
    expect([trace.length, outcomes[0].after]).toEqual([2, ['Blue is told "Somebody is in the middle."']]);
  });
});

it("follows a move into another player's reply", () => {
  const rules = `The players are Ann and Bob. There are 2 Doors. The player may ask.
    When the player asks, the opponent must pick any Door, and the turn passes.`;
  const found = compare(programOf(rules), programOf(`${rules} Ann cannot pick Door2.`));
  expect([found.trace.length, found.trace[1], found.lost]).toEqual([2, 'Bob asks', ['Ann picks Door2']]);
});

describe('with no players', () => {
  it('time passes, and what the system sends is an outcome', () => {
    const found = withRule('microwave', 'When the remainder reaches 0, the lamp flashes.');
    expect([found.trace, found.outcomes]).toEqual([
      ['the user presses more', 'the user presses start'],
      [{ move: '1 second elapses', before: [], after: ['the lamp flashes'] }],
    ]);
  });

  it('a long wait is one step', () => {
    expect(withRule('watch', 'The rule Idle does not apply.').changed).toEqual(['30 seconds elapse']);
  });

  it('a message between new rules is none', () => {
    const relay =
      'When the user presses more, the panel wakes. When the panel wakes, if the remainder is 9, the lamp flashes.';
    expect(withRule('microwave', relay, { games: 2 }).differs).toBe(false);
  });

  it('events with numbers and new objects are tried', () => {
    const rules =
      'The game has a total, which is a number. When the user pays any number N into any Till, the total changes to N.';
    const found = compare(
      programOf(rules),
      programOf(`${rules} When the total changes to 40, the bell rings.`),
    );
    expect(found.changed[0]).toMatch(/^the user pays 40 in/);
  });
});

it('gives the same answer when it is run a while at a time, between other games of the programs', () => {
  const programs = [
    load('fog'),
    load('fog', 'The player cannot place a trap if the player has at least 3 traps.'),
  ] as const;
  const job = searches.diff(...programs, PATIENT);
  while (!job.advance(5)) for (const program of programs) program.start().play('Red moves from a1 to b2');
  expect(job.finish()).toEqual(diff(...programs, PATIENT));
});
