import { describe, expect, it } from 'vitest';
import { compileToPlay, verify } from '../../index.ts';
import { Search } from '../../runtime/search/states/search.ts';
import { follow } from '../runtime/verify/traces.ts';
import { agree } from './compare.ts';
import { Exhaustion, positionOf } from './exhaust.ts';
import { generate } from './generators/programs.ts';
import { Refused } from './interpreter/oracle.ts';
import { Census, seeds } from './seeds.ts';

const TICK = 1;
const BUDGET = 300;
const PAIRS = ['0 1', '1 0', '1 2', '2 1', '2 2', '3 1'];
const CLAIMS = PAIRS.map((pair, index) => {
  const [pot, tally] = pair.split(' ');
  return `it is ${index % 3 === 0 ? 'possible' : 'never the case'} that the pot is ${pot} and the tally is ${tally}.`;
});

/** The positions that the verifier's search comes to, each with its ply. */
class Positions extends Search<Map<string, number>> {
  plies = new Map();

  found() {
    const facts = this.space.table.objects.facts().map((fact) => ({ ...fact, property: fact.of.id }));
    const position = positionOf(facts);
    if (!this.plies.has(position)) this.plies.set(position, this.current < 0 ? 0 : this.ply + 1);
  }

  answer() {
    return this.plies;
  }
}

/** Gives nothing for a program that may fail to start, or whose first events are too many. */
function exhaust(program) {
  try {
    const expected = new Exhaustion(program.specification, TICK, BUDGET);
    return expected.depth > 0 ? expected : undefined;
  } catch (error) {
    if (error instanceof Refused) return undefined;
    throw error;
  }
}

function compare({ program, traits }, expected, note) {
  const { depth } = expected;
  const options = { depth, tick: TICK };
  const found = verify(program, options);
  if (found.complete) note('a complete search');
  // Waits that follow each other are one line of a trace.
  const lengthOf = ({ replay }, ply) =>
    traits.time ? Math.max(replay.moves.length, ply) : replay.moves.length;

  const search = new Positions(
    { machine: program.engine.machine, start: (seed) => program.start({ seed }) },
    options,
  );
  search.advance();
  const [mine, theirs] = [search.finish(), expected.positions].map((plies) => [...plies].map(String));
  agree(
    'positions that only one has',
    mine.filter((each) => !theirs.includes(each)),
    theirs.filter((each) => !mine.includes(each)),
  );
  if (!expected.hasMemory) {
    agree('states at each ply', found.statesPerPly, expected.statesPerPly);
    note('counts');
  }

  for (const [index, claim] of found.claims.entries()) {
    const ply = expected.moments.get(PAIRS[index]);
    agree(CLAIMS[index], claim.trace && lengthOf(claim, ply), ply);
    if (claim.trace) agree('refusal of its trace', follow(program, claim.trace).refusal, null);
    const [met, unmet] = index % 3 === 0 ? ['holds', 'broken'] : ['broken', 'holds'];
    agree('verdict', claim.verdict, ply !== undefined ? met : found.complete ? unmet : 'unknown');
    note(`claim ${claim.verdict}`);
  }

  const isStandstill = ({ kind, trace }) =>
    kind === 'stuck' || (kind === 'deadlock' && !follow(program, trace).refusal);
  const standstill = found.problems.find(isStandstill);
  for (const kind of ['deadlock', 'undefined', 'hot-violation']) {
    const problems = found.problems.filter((problem) => problem.kind === kind && problem !== standstill);
    const shortest = Math.min(...problems.map(({ replay }) => replay.moves.length));
    const ply = expected.faults.get(kind) ?? Infinity;
    // For faults the oracle follows one course of chance. It passes over an optional event that fails, and does not
    // tell a "cannot" from an event that comes too early.
    const isExact = !traits.chance && !traits.time && !traits.replies && kind !== 'hot-violation';
    agree(`shortest ${kind}`, isExact ? shortest : Math.max(shortest, ply), ply);
    for (const { trace } of problems)
      agree(`refusal of ${trace.join('; ')}`, follow(program, trace).refusal !== null, true);
    if (ply < Infinity) note(kind);
  }
  if (standstill && !traits.time && standstill.trace.length < depth)
    agree('a state with no move', expected.moveless <= depth, true);
  if (expected.dead < Infinity && traits.players.length > 0) {
    agree(
      'shortest to no move',
      Math.max(standstill?.replay.moves.length ?? Infinity, expected.dead),
      expected.dead,
    );
    note('stuck');
  }
}

describe('the verifier agrees with a brute-force search over the oracle', () => {
  const census = new Census();

  it.each(seeds(25, [28, 504]))('on the program of seed %i', (seed) => {
    const { text, traits } = generate(seed);
    const { program } = compileToPlay([text, ...CLAIMS].join('\n'));
    // The oracle has no stand-ins for an event that takes any number.
    const expected =
      program!.engine.machine.prepared.offers.every(({ listed }) => listed) && exhaust(program);
    const met: string[] = [];
    const check = () => expected && compare({ program, traits }, expected, (what) => met.push(what));
    expect(check, text).not.toThrow();
    census.add(expected ? ['compared', traits.players.length > 0 ? 'players' : 'no players', ...met] : []);
  });

  it('and enough programs were compared', () => {
    const shares = {
      compared: 70,
      players: 40,
      'no players': 5,
      counts: 30,
      'claim broken': 30,
      'claim holds': 20,
      undefined: 5,
    };
    // Too rare to ask of a quick run; a long one shows how many there were.
    const rare = { deadlock: -1, 'hot-violation': -1, stuck: -1, 'a complete search': -1 };
    expect(census.shortOf({ ...shares, ...rare })).toEqual([]);
  });
});
