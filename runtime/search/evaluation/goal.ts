import type { Element } from '../../../charts/model/chart.ts';
import { MOVER, WIN, type Term } from '../../../charts/model/query.ts';
import { elementsOf, freeVariables, isVariable } from '../../../charts/model/walk.ts';
import type { Engine } from '../../game/engine.ts';
import { Table } from '../../game/table.ts';
import type { Observer, Sum } from './feature.ts';
import type { Ground } from './ground.ts';

/** How far a player has come, from 0 at the start toward 1. */
export type Progress = (player: number) => number;

/** For "a player wins if all their pegs are home": the number of those that are not. */
function unmetIn(element: Element, players: number): Term | undefined {
  if (element.kind !== 'if' || element.where.kind !== 'not' || element.where.part.kind !== 'exists')
    return undefined;
  const { variables, where } = element.where.part;
  const wins = element.body.some(
    (each) =>
      each.kind === 'message' &&
      each.message.verb === WIN &&
      (players === 1 || (each.message.sender !== undefined && isVariable(each.message.sender, MOVER))),
  );
  const isOfAll = (where.kind === 'and' ? where.parts : [where]).some(({ kind }) => kind === 'not');
  const isClosed = freeVariables(element.where).every((each) => isVariable(each, MOVER));
  return wins && isOfAll && isClosed && variables.length === 1
    ? { kind: 'count', variable: variables[0], where }
    : undefined;
}

/** By what a Square holds, and by Square: its mean distance from the Squares on which that piece meets the goal. */
function distances(ground: Ground, unmet: (player: number) => number): Float32Array[] {
  const { store, code, prepared } = ground.machine;
  const { topology } = prepared.planner;
  const squares = Array.from({ length: ground.squares }, (_, place) => ground.firstSquare + place);
  const present = new Set(squares.map((square) => ground.on(square)));
  return Array.from(ground.ownerOf, (owner, held) => {
    const isMetOn = (square: number): boolean => {
      const mark = store.top;
      const [without, within] = [0, held].map((each) => (code.put(square, each), unmet(owner)));
      store.rollback(mark);
      return within <= without;
    };
    const targets = owner !== 0 && present.has(held) ? squares.filter(isMetOn) : [];
    return Float32Array.from(squares, (square) =>
      topology && targets.length < squares.length
        ? targets.reduce((mean, target) => mean + topology.distance(square, target) / targets.length, 0)
        : 0,
    );
  });
}

/**
 * Where a game is won by bringing all of some things to a state, random play may never win it, and results then teach
 * nothing. This measures the way there: the things that are left, and how far such pieces have to go.
 */
export function progressOf(engine: Engine, ground: Ground): Progress | undefined {
  const { machine, players, squares, firstSquare } = ground;
  const term = machine.prepared.analysis.specification.charts
    .flatMap(elementsOf)
    .map((element) => unmetIn(element, players))
    .find((each) => each !== undefined);
  if (!term) return undefined;
  const unmet = machine.compileTerm(term).evaluate;
  const table = new Table(engine, 'oldest');
  return table.use(() => {
    table.begin(0, false);
    const away = distances(ground, unmet);
    const left = (player: number): number => {
      let total = unmet(player);
      for (let place = 0; place < squares; place++) {
        const held = ground.on(firstSquare + place);
        if (held !== 0 && ground.ownerOf[held] === player) total += away[held][place];
      }
      return total;
    };
    const atFirst = Array.from({ length: players + 1 }, (_, player) => Math.max(1, player && left(player)));
    return (player) => 1 - left(player) / atFirst[player];
  });
}

export function goalFeature({ players }: Ground, progress: Progress, sum: Sum): Observer {
  const place = sum.declare({ name: 'way to the goal', size: 1, axis: 'apart', scale: 0.1 });
  return () => {
    for (let player = 1; player <= players; player++) sum.add(player, place, progress(player));
  };
}
