import type { Specification } from '../../charts/model/chart.ts';
import { queriesShown, type Sight } from '../../charts/model/model.ts';
import { MOVER, not, TRUE, type Formula } from '../../charts/model/query.ts';
import { partsOf, type Query } from '../../charts/model/walk.ts';
import type { Engine } from '../game/engine.ts';
import { Game, type SeenGame } from '../game/game.ts';
import { Perspective } from './perspective.ts';
import { Sights } from './sights.ts';

/**
 * What is public is what the rules show to a player whoever that is. It is not what all of them happen to see: a player
 * who looked on as well would learn from that what the others see.
 */

/** Whether it matters who "the player" is. Every definition is given the player, and few use it. */
function isPersonal(query: Query, definitions: Specification['definitions'], within: string[] = []): boolean {
  if (query.kind === 'variable') return query.id === MOVER.id;
  const has = (part: Query): boolean => isPersonal(part, definitions, within);
  if (query.kind !== 'defined' && query.kind !== 'quantity') return partsOf(query).some(has);
  const [player, ...others] = query.args;
  if (others.some(has)) return true;
  if (!has(player) || within.includes(query.definition)) return false;
  return definitions
    .flatMap(({ id, cases }) => (id === query.definition ? cases : []))
    .flatMap(({ where, value }): Query[] => (value ? [where, value] : [where]))
    .some((part) => isPersonal(part, definitions, [...within, query.definition]));
}

/** Each personal test is taken against the onlooker: as false in what is shown, and as true in what is denied. */
function publicSights({ model, definitions }: Specification): Sight[] {
  const assuming = (where: Formula, holds: boolean): Formula => {
    if (!isPersonal(where, definitions)) return where;
    if (where.kind === 'not') return not(assuming(where.part, !holds));
    if (where.kind !== 'and' && where.kind !== 'or') return holds ? TRUE : not(TRUE);
    return { kind: where.kind, parts: where.parts.map((part) => assuming(part, holds)) };
  };
  return model.sights.map((sight) => ({ ...sight, where: assuming(sight.where, sight.denies) }));
}

const compiled = new WeakMap<Engine, Sights>();

/** A game as someone who holds no seat may know it. Where things are hidden, they are told nothing that players are. */
export function seenByOnlooker(game: Game): Omit<SeenGame, 'moves' | 'actions'> {
  const table = Game.tableOf(game);
  const { specification } = table.machine.prepared.analysis;
  const { hides, looks } = game.model;
  const sights = compiled.get(table.engine) ?? new Sights(table.machine, publicSights(specification));
  compiled.set(table.engine, sights);
  const perspective = new Perspective(table, 0, sights);
  const isOpen = !hides || game.result !== null;
  const view = isOpen ? game.view() : perspective.view([], game.history);
  const displays = view.displays.filter(
    (_, at) =>
      !hides ||
      !queriesShown(looks.displays[at]).some((query) => isPersonal(query, specification.definitions)),
  );
  return {
    view: { ...view, displays },
    get state() {
      return perspective.state();
    },
    pending: isOpen ? game.pending : [],
    history: perspective.known(game.history),
  };
}
