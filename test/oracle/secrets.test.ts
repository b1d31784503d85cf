import { read } from './interpreter/state.ts';
import { describe, expect, it } from 'vitest';
import { compile, type Program } from '../../index.ts';
import { programOf } from '../support/programs.ts';
import { agree, moveKeys, Pair, stepKeys } from './compare.ts';
import { Dice } from './generators/dice.ts';
import { generate } from './generators/programs.ts';
import { eventKey, Refused, type Event } from './interpreter/oracle.ts';
import { Census, seeds } from './seeds.ts';
import { checkShrinking } from './shrink.ts';
import { startingOracle } from './walk.ts';

/** What the rules show a player now, by the oracle. A piece that is not seen is as good as none. */
function sightOf({ oracle, state, answers }: Pair, player: string): string {
  const { properties } = oracle.specification.model;
  const isThere = ({ object, property }) =>
    !properties.find(({ id }) => id === property)!.carried ||
    oracle.get(state, object, 'piece.kind') !== null;
  return JSON.stringify([
    oracle
      .facts(state)
      .filter((fact) => isThere(fact) && oracle.sees(state, player, fact.object, fact.property)),
    Object.values(state.objects).flatMap((objects) =>
      objects.filter((object) => oracle.sees(state, player, object)),
    ),
    stepKeys(answers.filter(({ verb, sender }) => verb.startsWith('#tell') && sender === player)),
    [oracle.turn(state), oracle.isPaused(state), oracle.result(state)],
  ]);
}

/** All that a player can get from the engine. Of a game that `check` says leaks, what they may do is left out. */
function bytesOf({ game }: Pair, player: string, attempts: Event[], leaks: boolean): Record<string, string> {
  const { moves, actions, ...rest } = game.seenBy(player);
  const refusals = attempts.map((event) => [`refusal of ${eventKey(event)}`, game.explain(event as never)]);
  const parts = Object.entries({
    ...rest,
    ...(!leaks && { moves, actions, ...Object.fromEntries(refusals) }),
  });
  return Object.fromEntries(parts.map(([name, value]) => [name, JSON.stringify(value)]));
}

/**
 * Plays two games side by side for as long as the rules show a player the same in both. They differ in their set-up,
 * their chance, and what the others play unseen. Says whether they ever differed in a secret.
 */
function compareTwins(program: Program, seed: number): { leaks: boolean; differed: boolean } {
  const dice = new Dice(seed);
  const [{ text }] = program.sources;
  const leaks = compile(text, program.options).diagnostics.some(({ code }) => code === 'leak');
  const [player, other] = dice.percent(50) ? ['Ann', 'Bob'] : ['Bob', 'Ann'];
  const twin = dice.percent(50)
    ? program
    : programOf(`${text}\nInitially ${other}'s secret is 3.`, program.options);
  const oracles = [program, twin].map(startingOracle);
  if (oracles.includes(undefined)) return { leaks, differed: false };
  const pairs = [program, twin].map((each, at) => new Pair([each], seed + at, oracles[at]));
  const seesMoves = program.model.sights.some(({ of }) => of === undefined);
  const log: string[] = [];
  let differed = false;
  for (let ply = 0; ply < 10 && sightOf(pairs[0], player) === sightOf(pairs[1], player); ply++) {
    const offers = pairs.map(({ oracle, state }) => oracle.offered(state));
    const legal = pairs.map(({ oracle, state }, at) =>
      offers[at].filter((event) => !(oracle.play(state, event) instanceof Refused)),
    );
    for (const { oracle, state } of pairs) if (oracle.endless.count === 0) oracle.moves(state);
    if (pairs.some(({ oracle, state }) => oracle.endless.count > 0 || read(state, 'game', 'game.over')))
      break;
    const attempts = offers.flat().map((event) => ({ ...event, sender: player }));
    const [one, another] = pairs.map((pair) => bytesOf(pair, player, attempts, leaks));
    for (const part of Object.keys(one)) {
      const from = Math.max(
        0,
        one[part].split('').findIndex((letter, at) => letter !== another[part][at]) - 100,
      );
      agree(
        `${player}'s ${part} in two games, after ${log.join('; ')}`,
        one[part].slice(from),
        another[part].slice(from),
      );
    }
    differed ||= new Set(pairs.map(({ oracle, state }) => JSON.stringify(oracle.facts(state)))).size > 1;
    if (legal[0].length === 0) break;
    const first = dice.of(legal[0]);
    const isFree = first.sender !== player && !seesMoves && dice.percent(70);
    const kindOf = (at: number, event: Event): string =>
      `${event.sender} ${pairs[at].oracle.isAction(pairs[at].state, event)} ${isFree && event.verb === first.verb ? '' : eventKey(event)}`;
    const alike = legal[1].filter((event) => kindOf(1, event) === kindOf(0, first));
    if (alike.length === 0) break;
    const events = [first, dice.of(alike)];
    log.push([...new Set(events.map(eventKey))].join(' / '));
    for (const [at, pair] of pairs.entries()) pair.play(events[at]);
  }
  return { leaks, differed };
}

describe('two games that differ only in what a player cannot see give that player the same bytes', () => {
  const census = new Census();

  it.each(seeds(20))('for seed %i', (seed) => {
    const generated = generate(seed, { hidden: true, time: false }, seed % 3 === 0);
    const { leaks, differed } = checkShrinking(generated, (program) =>
      program.model.hides ? compareTwins(program, seed) : { leaks: true, differed: false },
    );
    census.add([differed && 'differed in a secret', !leaks && 'no warning', differed && !leaks && 'both']);
    expect(generated.program.model.hides).toBe(true);
  });

  it('and enough of them had a secret and no warning', () => {
    expect(census.shortOf({ 'differed in a secret': 50, 'no warning': 20, both: 10 })).toEqual([]);
  });
});

describe('the listed moves do not depend on chance that is not yet drawn', () => {
  const census = new Census();

  it.each(seeds(10, [77]))('for seed %i', (seed) => {
    const { program } = generate(seed, { chance: true, time: false }, true);
    const oracle = startingOracle(program);
    const pair = oracle && new Pair([program], 0, oracle);
    let games = pair ? [1, 2, 3, 4, 5, 6].map((each) => program.start({ seed: each })) : [];
    const dice = new Dice(seed);
    let mattered = false;
    for (let ply = 0; pair && ply < 6; ply++) {
      const course = ({ startTrace, history, state, pending }) =>
        JSON.stringify([startTrace, history, state, pending]);
      const moves = oracle.moves(pair.state);
      games = games.filter((game) => course(game) === course(pair.game));
      if (oracle.endless.count > 0 || moves.length === 0 || pair.states.length > 1) break;
      for (const game of games) expect(moveKeys(game.moves())).toEqual(moveKeys(pair.game.moves()));
      mattered ||= games.length > 0 && moves.some(({ outcomes }) => outcomes.length > 1);
      const [event] = dice.of(moves).events;
      pair.play(event);
      for (const game of games) game.play(event as never);
    }
    census.add([mattered && 'a move on offer draws']);
  });

  it('and enough of them had a move that draws', () => {
    expect(census.shortOf({ 'a move on offer draws': 20 })).toEqual([]);
  });
});
