import { isPublic, NUMBER, PLAYER, WON, type Property } from '../../../charts/model/model.ts';
import { pileSort, pilesOf } from '../../../charts/model/piles.ts';
import {
  and,
  constant,
  equal,
  MOVER,
  property,
  TRUE,
  type Definition,
  type Formula,
  type Term,
  type Variable,
} from '../../../charts/model/query.ts';
import { freshVariable } from '../../../charts/model/unfold.ts';
import { visit } from '../../../charts/model/walk.ts';
import { isPiecePart } from '../../forms/layout.ts';
import type { Engine } from '../../game/engine.ts';
import type { Observer, Sum } from './feature.ts';
import type { Ground } from './ground.ts';
import { visitRandomGames } from './random-games.ts';
import type { Survey } from './survey.ts';

/** Each is worked out for every player in every position, so there must be an end to them. */
const MOST_MEASURES = 12;
/** Nothing is counted over a class with more objects than this. */
const LARGEST_CLASS = 200;
const STRIDE = 5;
/** The planner's cost of a unit of work, and the most work that one measure is taken to be. */
const COST = { aUnit: 10_000, most: 4 };

/** A number that each player has in each position. */
interface Measure {
  name: string;
  term: Term;
  /** It is kept though random play never changes it. */
  isScore?: boolean;
  /** It is nobody's, as a pot is, and counts for the player who is to decide. */
  isShared?: boolean;
}

/** The properties that the rules change, beside the pieces, the turn, the result and the order of piles. */
export function changing(ground: Ground): Property[] {
  const { properties, piles = [] } = ground.machine.layout.model;
  const idle = new Set([WON, ...piles.flatMap(({ height, ordered }) => [height, ordered])]);
  return properties.filter(
    (each) => !isPublic(each) && !isPiecePart(each.id) && !idle.has(each.id) && ground.isWritten(each.id),
  );
}

function isScore({ type, cases: [{ parameters }] }: Definition): boolean {
  return type === NUMBER && parameters.length === 2 && parameters[1].type === PLAYER;
}

/** The numbers that the author defines for a player, but for those that only go into another. */
function scoresOf({ plainDefinitions }: Ground): Measure[] {
  const scores = plainDefinitions.filter(isScore);
  const used = new Set<string>();
  for (const { id, cases } of scores)
    for (const { value } of cases)
      if (value)
        visit(
          value,
          (part) => part.kind === 'quantity' && part.definition !== id && used.add(part.definition),
        );
  return scores
    .filter(({ id }) => !used.has(id))
    .map(({ id }) => ({
      name: id,
      term: { kind: 'quantity', definition: id, args: [MOVER, MOVER] },
      isScore: true,
    }));
}

function keptBy(ground: Ground, { id, owner, type, flag }: Property): Measure[] {
  const { layout } = ground.machine;
  if ((type !== NUMBER && !flag) || layout.extent(owner).size > LARGEST_CLASS) return [];
  // The features of piles count what is in a player's own.
  if (pileSort(layout.model, owner) && ground.ownersOf(owner)) return [];
  const variable = freshVariable({ name: '', type: owner });
  const whose = owner === PLAYER ? variable : ground.ownerTerm(variable, owner);
  const [where, value] = [whose ? equal(whose, MOVER) : TRUE, property(variable, id)];
  const term: Term = flag
    ? { kind: 'count', variable, where: and(where, equal(value, constant(true))) }
    : { kind: 'total', variable, where, of: value };
  return [{ name: id, term, isScore: owner === PLAYER, isShared: !whose }];
}

/** A test of a player as 0 or 1, and a test of other things as a count: of all of them, and of the player's own. */
function countedBy(ground: Ground, { id, type, cases }: Definition, skipsBoard: boolean): Measure[] {
  const { layout } = ground.machine;
  const slots = cases[0].parameters.slice(1);
  const [slot, ...more] = slots.filter((each) => each.type !== PLAYER);
  if (slots.length === 0 || more.length > 0 || type !== undefined) return [];
  const variable = freshVariable({ name: '', type: slot?.type ?? PLAYER });
  const args = [MOVER, ...slots.map((each): Variable => (each === slot ? variable : MOVER))];
  const counting = (name: string, where: Formula): Measure => ({
    name,
    term: { kind: 'count', variable, where: and(where, { kind: 'defined', definition: id, args }) },
  });
  if (!slot) return [counting(id, equal(variable, MOVER))];
  if (!layout.hasClass(slot.type) || layout.extent(slot.type).size > LARGEST_CLASS) return [];
  if (skipsBoard && slot.type === layout.board?.class) return [];
  const owner = ground.ownerTerm(variable, slot.type);
  return [counting(id, TRUE), ...(owner ? [counting(`own ${id}`, equal(owner, MOVER))] : [])];
}

function measuresOf({ ground, reach }: Survey): Measure[] {
  const scores = scoresOf(ground);
  const { model, board } = ground.machine.layout;
  // A score, a reach or the counts of piles have already summed up what the tests say of Squares and of players, for far less.
  const isSummedUp =
    scores.length > 0 || reach !== undefined || pileSort(model, board?.class ?? '') !== undefined;
  const tests = ground.plainDefinitions.filter(
    ({ cases }) => !isSummedUp || cases[0].parameters.some(({ type }) => type !== PLAYER),
  );
  return [
    ...scores,
    ...changing(ground).flatMap((each) => keptBy(ground, each)),
    ...tests.flatMap((each) => countedBy(ground, each, isSummedUp)),
  ];
}

/** The author's own scores, counts and tests, without those that say the same as an earlier one. */
export function measureFeatures(engine: Engine, survey: Survey, sum: Sum): Observer[] {
  const { players, machine } = survey.ground;
  const measures = measuresOf(survey).map((measure) => {
    const { evaluate } = machine.compileTerm(measure.term);
    const of = (player: number): number =>
      measure.isShared && player !== machine.decider ? 0 : evaluate(player);
    return { ...measure, of, leads: [] as number[], usual: 0 };
  });
  let visited = 0;
  if (measures.length > 0)
    visitRandomGames(engine, () => {
      // A score of 106 against 105 is easier to learn from as 1 against 0.
      for (const each of measures) if (visited === 0 && each.isScore) each.usual = each.of(1) || 0;
      if (visited++ % STRIDE === 0)
        for (const { of, leads } of measures) leads.push(of(1) - (players > 1 ? of(2) : 0) || 0);
    });
  const seen = new Set<string>();
  return measures
    .filter(({ isScore: isKept, leads }) => {
      if (leads.every((lead) => lead === leads[0])) return isKept;
      const shape = String(leads.map((lead) => lead - leads[0]));
      return !seen.has(shape) && seen.add(shape);
    })
    .slice(0, MOST_MEASURES)
    .map(({ name, term, of, leads, usual }): Observer => {
      const spread = Math.sqrt(leads.reduce((total, lead) => total + lead * lead, 0) / (leads.length || 1));
      const scale = Number.isFinite(spread) ? Math.max(1, spread / 2) : 1;
      const place = sum.declare({ name, size: 1, axis: 'apart', scale });
      sum.cost += players * Math.min(COST.most, machine.prepared.planner.cost(term) / COST.aUnit);
      return () => {
        for (let player = 1; player <= players; player++) {
          const value = of(player) - usual;
          if (Number.isFinite(value)) sum.add(player, place, value);
        }
      };
    });
}

/** Which things a player has, as marks and cards; how much lies in each of their own, as in pits; and where they are. */
export function holdingFeatures(ground: Ground, sum: Sum): Observer[] {
  const { cells, players, machine } = ground;
  const { layout, store } = machine;
  const table = (name: string, type: string): { start: number; first: number; end: number } => {
    const { first, size } = layout.extent(type);
    const axis = type === layout.board?.class ? 'squares' : 'objects';
    return { start: sum.declare({ name: `${name} of`, size, axis }) - first, first, end: first + size };
  };
  return changing(ground).flatMap(({ id, owner, type, flag }): Observer[] => {
    const base = layout.base(id);
    if (pileSort(layout.model, owner) || pilesOf(layout.model, owner).length > 0) return [];
    if (owner === PLAYER) {
      if (!layout.hasClass(type)) return [];
      const { start, first, end } = table(id, type);
      return [
        () => {
          for (let player = 1; player <= players; player++)
            if (cells[base + player] >= first && cells[base + player] < end)
              sum.add(player, start + cells[base + player], 1);
        },
      ];
    }
    const whose = layout.propertiesOf(owner).find((each) => each.type === PLAYER && !isPublic(each));
    if (!whose || (whose.id !== id && ((type !== NUMBER && !flag) || isPiecePart(whose.id)))) return [];
    const [{ start, first, end }, owners] = [table(id, owner), layout.base(whose.id)];
    return [
      () => {
        for (let object = first; object < end; object++)
          if (cells[owners + object] !== 0)
            sum.add(
              cells[owners + object],
              start + object,
              type === NUMBER ? store.numbers[base + object] / 4 : Number(cells[base + object] !== 0),
            );
      },
    ];
  });
}

/** How many moves each player would have. */
export function mobilityFeature({ machine, players, turnCell }: Ground, sum: Sum): Observer {
  const { store, moves, pauses } = machine;
  const first = sum.declare({ name: 'moves', size: 4, axis: 'apart' });
  return (decider) => {
    if (pauses.current) return;
    const mark = store.top;
    for (let player = 1; player <= players; player++) {
      store.set(turnCell, player);
      const [count, start] = [moves.count(), first + (player === decider ? 0 : 2)];
      sum.add(player, start, count / 8);
      sum.add(player, start + 1, Math.sqrt(count));
    }
    store.rollback(mark);
  };
}
