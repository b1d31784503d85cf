import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { searches, verify } from '../../../index.ts';
import { BitReader, BitWriter } from '../../../runtime/search/states/bits.ts';
import { KeySet } from '../../../runtime/search/states/key-set.ts';
import { Memory } from '../../../runtime/search/states/memory.ts';
import { load, source } from '../../games/programs.ts';
import { programOf } from '../../support/programs.ts';

const limitsOf = ({ limits }) => limits.map(({ kind }) => kind);

/** The distinct positions at each ply, by playing and undoing. */
function positionsPerPly(game, depth) {
  const plies = new Map();
  const walk = (ply) => {
    const key = JSON.stringify(game.state);
    if (plies.get(key) <= ply) return;
    plies.set(key, ply);
    for (const move of ply < depth ? game.moves() : []) {
      game.play(move);
      walk(ply + 1);
      game.undo();
    }
  };
  walk(0);
  return Array.from(
    { length: depth + 1 },
    (_, ply) => [...plies.values()].filter((each) => each === ply).length,
  );
}

describe('counts', () => {
  test('tic-tac-toe has 5,478 states, 958 of them final', () => {
    expect(verify(load('tic-tac-toe'))).toMatchObject({
      complete: true,
      states: 5478,
      terminal: 958,
      problems: [],
    });
  });

  test("Connect Four has Tromp's counts", () => {
    expect(verify(load('connect-four'), { depth: 7 }).statesPerPly).toEqual([
      1, 7, 49, 238, 1120, 4263, 16_422, 54_859,
    ]);
  });

  test.each([
    ['reversi', {}, undefined, 4],
    ['chess', { without: ['Draws'] }, 'r3k3/1P6/8/3pP3/8/8/8/4K2R w Kq d6 0 1', 2],
    ['go', { without: ['Ko', 'Superko'], settings: { size: 2 } }, undefined, 7],
  ])('%s has the states that playing finds', (name, options, position, depth) => {
    const program = load(name, options);
    const { statesPerPly, problems } = verify(program, { depth, position });
    expect(problems).toEqual([]);
    expect(statesPerPly).toEqual(positionsPerPly(program.start({ position }), depth));
  });
});

describe('a state', () => {
  const FLIP = `
    The players are Ann and Bob.
    The game has a dial, which is a number.
    Turn: the player may turn any number from 0 to 1.
    Set:  when the player turns any number N, the dial changes to N and the turn passes.`;

  test('holds only as much of the history as a rule reads', () => {
    const count = (rule) => verify(programOf(`${FLIP}\n${rule}`));
    expect(count('').states).toBe(4);
    // It ends with either player to move, and either value of each of the last two dials.
    expect(
      count('when the turn passes, if the position is the same as 2 moves ago, the game is drawn.'),
    ).toMatchObject({ complete: true, terminal: 8 });
    expect(
      count('when the turn passes, if the position has occurred at least 3 times, the game is drawn.')
        .statesPerPly,
    ).toHaveLength(9);
  });

  test('holds the time left on a timer, and not the clock', () => {
    const found = verify(
      programOf('Tick: when the system starts or the bell rings, 4 seconds elapse and the bell rings.'),
      { tick: 1 },
    );
    expect(found).toMatchObject({ complete: true, states: 4, tick: 1 });
  });

  test('holds which copy is older only where that can show', () => {
    const lamps = 'The Lamps are hall, porch and attic.\nA Lamp can flash.\n';
    const waiting = 'when the user taps any Lamp K, the user cannot tap K until the user resets';
    expect(verify(programOf(`${lamps}${waiting}.`)).states).toBe(8);
    expect(verify(programOf(`${lamps}${waiting}, and then K flashes.`)).states).toBe(16);
  });

  test('counts equal waiting copies once, unless each would add something', () => {
    const waiting = 'Wait: when the user rings, the user pays and';
    expect(verify(programOf(`${waiting} the door opens.`))).toMatchObject({ complete: true, states: 2 });
    const piling = verify(programOf(`${waiting} the total increases by 0.`));
    expect([piling.complete, limitsOf(piling)]).toEqual([false, ['copies']]);
  });

  test('holds a captured piece while a copy can still ask about it', () => {
    const found = verify(
      programOf(`
        The board is a grid of 3 by 1 Squares.
        The players are White and Black.
        The pieces are king and pawn.
        The game starts from this diagram:
            k K p
        Take: the player may remove any of the opponent's pieces.
        Gone: when the player removes a piece P, P is captured.
        Late: when a piece P is captured, 1 second elapses, and if P is a king, White wins.
        Wins: it is never the case that White has won and there is a pawn.`),
    );
    expect(found.problems.filter(({ kind }) => kind === 'claim')).toMatchObject([
      { trace: ['White removes a1', '1 second elapses'] },
    ]);
  });
});

describe('bounds', () => {
  const counter = programOf(
    'Tap: when the user taps, the count increases.\nKnock: when the user knocks, the other increases.',
  );

  test.each([
    [{ depth: 3 }, 'depth', 10],
    [{ states: 50 }, 'states', 50],
  ])('%j makes a search incomplete, and says so', (options, kind, states) => {
    expect(verify(counter, options)).toMatchObject({ complete: false, limits: [{ kind }], states });
  });

  test('memory is never passed, and the traces are still made', () => {
    const program = programOf([
      ...counter.sources,
      { file: 'claim.lsc', text: 'it is never the case that the count is 2.' },
    ]);
    const found = verify(program, { memory: 1 });
    expect([limitsOf(found), found.problems[0].trace.length]).toEqual([['memory'], 2]);
    expect(found.bytes).toBeLessThanOrEqual(2 ** 20);
    expect(found.states).toBeGreaterThan(10_000);
  });

  test('a search that just fits its bounds is complete', () => {
    const program = load('tic-tac-toe');
    const isComplete = (options) => verify(program, options).complete;
    expect([{ depth: 9 }, { depth: 8 }, { states: 5478 }, { states: 5477 }].map(isComplete)).toEqual([
      true,
      false,
      true,
      false,
    ]);
  });

  test('a job gives the same in slices, between which other games go on, and says when it was stopped', () => {
    const program = load('tic-tac-toe', { add: [source('tic-tac-toe/variants/early-draw.lsc')] });
    const job = searches.verify(program);
    const game = program.start();
    while (!job.advance(0)) if (!game.undo()) game.play('b2');
    expect(job.finish()).toEqual(verify(program));
    expect(limitsOf(searches.verify(program).finish())).toEqual(['stopped']);
  });

  test('chance that is too rare to follow is sampled, and a loop on chance is no endless superstep', () => {
    for (const draw of [
      'the die changes to a random number from 1 to 1000000',
      'the die changes to 1 and as long as the die is 1, the die changes to a random number from 1 to 6',
    ]) {
      const found = verify(programOf(`Roll: when the user rolls, ${draw}.`), { depth: 1 });
      expect([limitsOf(found), found.problems]).toEqual([['chance'], []]);
      expect(found.states).toBeGreaterThan(5);
    }
  });

  test('nine independent messages need no 9! runs', () => {
    const rules = Array.from(
      { length: 9 },
      (_, n) => `when the user taps, the lamp${n} state changes to on.`,
    ).join('\n');
    expect(verify(programOf(rules), { allOrders: true })).toMatchObject({
      complete: true,
      states: 2,
      problems: [],
    });
  });

  test.each([{ depth: -1 }, { states: 0 }, { memory: NaN }, { tick: 0 }])('%j is refused', (options) => {
    expect(() => verify(counter, options)).toThrow(/must be at least/);
  });
});

test('keys come back as they were written, and differ even when every hash is the same', () => {
  const number = fc.oneof(
    fc.integer(),
    fc.nat(9),
    fc.double().map((value) => value + 0),
  );
  fc.assert(
    fc.property(fc.array(fc.array(number, { maxLength: 4 }), { maxLength: 40 }), (rows) => {
      const [keys, writer, reader] = [new KeySet(new Memory(), () => 0), new BitWriter(), new BitReader()];
      const ids = rows.map((row) => {
        writer.clear();
        writer.numbers(row);
        writer.finish();
        return keys.add(writer);
      });
      expect(keys.size).toBe(new Set(rows.map(String)).size);
      expect(ids.map((id) => (keys.read(id, reader), reader.numbers()))).toEqual(rows);
    }),
    { seed: 1, numRuns: 100 },
  );
});
