import { describe, expect, it } from 'vitest';
import { compileToPlay, playLine, ReadingMemory, synthesize, verify } from '../../index.ts';
import { follow } from '../runtime/verify/traces.ts';
import { OPTIMISATION_SETS } from '../support/programs.ts';
import { Dice } from './generators/dice.ts';
import { plant } from './generators/plants.ts';
import { Runs } from './runs.ts';
import { Census, seeds } from './seeds.ts';

const TICK = { tick: 0.5 };
const memory = new ReadingMemory();

function programOf(text, optimisations = {}) {
  const { program, diagnostics } = compileToPlay(text, { memory, optimisations });
  if (!program) throw new Error(diagnostics.map(({ line, message }) => `${line}: ${message}`).join('\n'));
  return program;
}

function textOf({ rules, requirements, assumptions, hope }) {
  return [
    rules,
    ...requirements.map(({ text }, at) => `Need${at}: it is required that ${text}.`),
    ...assumptions.map(({ text }, at) => `Given${at}: it is assumed that ${text}.`),
    `Same: it is always the case that ${requirements[0].text}.`,
    `Hope: it is always possible that ${hope.text}.`,
  ].join('\n');
}

function breachesIn(game) {
  const trace = [...game.startTrace, ...game.history.flatMap((each) => each.trace)];
  return trace.filter(({ verb }) => verb === '#breach').map(({ sender }) => sender);
}

/** A loop can be gone round twice, no assumption is broken on the way, and what is said to break does or still waits. */
function checkTrace(program, { name, trace, loop }) {
  const { game, refusal } = follow(program, [...trace, ...(loop ?? []), ...(loop ?? [])]);
  expect(refusal).toBeNull();
  expect(breachesIn(game).filter((each) => each.startsWith('Given'))).toEqual([]);
  expect(loop ? game.copies.map(({ rule }) => rule) : breachesIn(game)).toContain(name);
}

function compareVerdicts(made, program, runs, allOrders, note) {
  const found = verify(program, { ...TICK, allOrders });
  const broken = [...made.requirements, made.requirements[0]].map((each) => runs.breaks(each));
  const unbroken = found.complete ? 'holds' : 'unknown';
  expect([...found.requirements, ...found.claims].map(({ verdict }) => verdict)).toEqual([
    ...broken.map((is) => (is ? 'broken' : unbroken)),
    found.complete && !runs.keepsHope() ? 'broken' : unbroken,
  ]);
  for (const verdict of found.requirements) if (verdict.trace) checkTrace(program, verdict);
  for (const [at, { verdict, loop }] of found.requirements.entries())
    note(`${made.requirements[at].waits ? 'eventually' : 'always'} ${verdict}`, loop?.length && 'a loop');
  note(`hope ${found.claims[1].verdict}`, found.complete && 'complete');
  return found;
}

/** At any moment, and not only on ticks. */
function checkInPlay(program, strategy, dice) {
  const game = program.start({ strategy });
  for (let step = 0; step < 60; step++) {
    const line = dice.pick(
      'the user taps',
      'the user pulls',
      'the user kicks',
      `${dice.below(2500) / 1000} seconds elapse`,
    );
    const { outcome } = playLine(game, line);
    if (breachesIn(game).some((each) => each.startsWith('Given'))) game.undo();
    else if (outcome.ok)
      expect(breachesIn(game), game.history.map(({ text }) => text).join('; ')).toEqual([]);
  }
}

function checkController(program, strategy, dice) {
  const { requirements, problems } = verify(program, { ...TICK, strategy });
  expect(requirements.filter(({ verdict }) => verdict === 'broken')).toEqual([]);
  expect(problems.filter(({ kind }) => kind !== 'claim' && kind !== 'assumptions')).toEqual([]);
  checkInPlay(program, strategy, dice);
}

function compareSynthesis(program, runs, dice, note) {
  const found = synthesize(program, TICK);
  note(`realizable ${found.realizable}`);
  // Events between the oracle's ticks can only help the outside.
  expect(found.realizable ?? true).toBe(runs.isRealizable());
  if (found.controller) checkController(program, found.controller, dice);
  if (!found.duel) return found;
  const choices: number[] = [];
  let round = found.duel(choices);
  for (; round.choices.length > 0; round = found.duel(choices))
    choices.push(dice.below(round.choices.length));
  for (const lost of [round, { ...found, outcome: found.reason }]) {
    const name = /Need\d/.exec(lost.outcome!)?.[0];
    if (name) checkTrace(program, { ...lost, name });
    expect(name !== undefined || runs.hasFault).toBe(true);
  }
  note(choices.length > 0 && 'a duel with choices');
  return found;
}

describe('verdicts and synthesis agree with a brute-force search over the oracle', () => {
  const census = new Census();

  it.for(seeds(30, [59, 120, 154, 276]))('on the plant of seed %i', (seed, { onTestFailed }) => {
    const made = plant(seed);
    onTestFailed(() => console.info(textOf(made)));
    const met: string[] = [];
    const note = (...features) => met.push(...features);
    const { specification } = programOf(made.rules);
    const [usual, every] = [false, true].map((isEveryOrder) => new Runs(specification, made, isEveryOrder));
    const program = programOf(textOf(made));
    const byDefault = compareVerdicts(made, program, usual, false, note);
    compareVerdicts(made, program, every, true, note);
    const { realizable } = compareSynthesis(program, every, new Dice(seed), note);
    note(
      realizable &&
        byDefault.requirements.some(({ verdict }) => verdict === 'broken') &&
        'a controller is needed',
    );

    const other = programOf(textOf(made), OPTIMISATION_SETS[1 + (seed % (OPTIMISATION_SETS.length - 1))]);
    expect({ ...verify(other, TICK), bytes: 0 }).toEqual({ ...byDefault, bytes: 0 });
    census.add(met);
  });

  it('and enough of each verdict were seen', () => {
    const shares = {
      complete: 80,
      'always holds': 10,
      'always broken': 20,
      'eventually holds': 10,
      'eventually broken': 20,
      'a loop': 10,
      'hope holds': 20,
      'hope broken': 5,
      'realizable true': 20,
      'realizable false': 20,
      'realizable null': -1,
      'a controller is needed': 4,
      'a duel with choices': 10,
    };
    expect(census.shortOf(shares)).toEqual([]);
  });
});
