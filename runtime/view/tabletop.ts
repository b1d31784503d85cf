import { IN_HAND, NUMBER, PLAYER, type PileSort, type Value } from '../../charts/model/model.ts';
import { append } from '../../charts/model/names.ts';
import { pileSort, pilesOf } from '../../charts/model/piles.ts';
import { PUT } from '../../charts/model/query.ts';
import { thingClasses, type Glance, type Past, type Thing, type ThingLook } from './things.ts';
import { type ShapeView, shapesOf } from './tiles.ts';

export interface PileView {
  name: string;
  /** Its class, such as "hand". */
  sort: string;
  /** The class of its things. */
  of: string;
  look: ThingLook;
  faces: PileSort['faces'];
  /** The player, or the other object, whose it is. */
  holder?: string;
  /** From the bottom, with null for each that is not seen. */
  things: (Thing | null)[];
  /** In a stack the rules care which is on top. To a trick each player plays one. */
  lies: 'stack' | 'spread' | 'trick';
  /** For a trick: the one before it. */
  swept?: Thing[];
}

/** A player's pieces in hand, of one kind. */
export interface ReserveView {
  name: string;
  owner: string;
  shows: string;
  count: number;
}

/** A line of a score sheet. Its `name`, or a cell's, is what a move would name. */
export interface SheetRow {
  name: string;
  cells: { name: string; owner: string | null; value: Value }[];
}

/** What lies off the board. */
export interface Tabletop {
  piles: PileView[];
  /** Those that lie in no pile, such as dice. */
  things: Thing[];
  reserves: ReserveView[];
  sheet: SheetRow[];
  shapes?: ShapeView[];
}

/** What has come to a pile, each with the player whose move named it. */
function arrivals(pile: string, past: Past): { name: string; by: string | undefined }[] {
  return past.flatMap(({ events, trace }) =>
    trace.flatMap(({ verb, sender: name, args }) =>
      verb === PUT && args.to === pile && name !== null
        ? { name, by: events.find((event) => Object.values(event.args).includes(name))?.sender ?? undefined }
        : [],
    ),
  );
}

function asTrick(glance: Glance, pile: PileView, past: Past): PileView {
  const { length: players } = glance.model.players;
  const come = arrivals(pile.name, past).flatMap(({ name, by }): Thing[] => {
    const thing = glance.thing(pile.of, name);
    return thing ? [{ ...thing, by: thing.owner ?? by }] : [];
  });
  const start = come.length - pile.things.length;
  const things = come.slice(Math.max(0, start));
  const isTrick =
    players > 1 &&
    come.length > 0 &&
    come.every(({ by }) => by) &&
    new Set(things.map(({ by }) => by)).size === things.length &&
    pile.things.every((thing, index) => thing?.name === things.at(index)?.name);
  if (!isTrick) return pile;
  const last = come.slice(Math.max(0, start - players), start);
  const repeated = last.findLastIndex(({ by }, index) =>
    last.slice(index + 1).some((later) => later.by === by),
  );
  return { ...pile, lies: 'trick', things, swept: last.slice(repeated + 1) };
}

/** `read` are the properties that some rule reads. */
export function pileViews(glance: Glance, past: Past, read: ReadonlySet<string>): PileView[] {
  const { piles = [], classes } = glance.model;
  const contents = new Map<Value | undefined, string[]>();
  for (const [of, place] of new Map(piles.map((sort) => [sort.of, sort.place])))
    for (const thing of glance.members(of)) append(contents, glance.read(place, thing), thing);
  return piles.flatMap(({ class: sort, of, faces, size, ordered, height, belongs }) =>
    glance.members(sort).map((name) => {
      const things = Array.from({ length: Number(glance.read(size, name) ?? 0) }, (): Thing | null => null);
      const shuffled = things.length - Number(glance.read(ordered, name) ?? 0);
      let loose = 0;
      for (const thing of contents.get(name) ?? []) {
        const at = Number(glance.read(height, thing) ?? 0);
        // Even to someone who sees all, a shuffled deck has no top card.
        if (at > 0 || faces !== 'down')
          things[at > 0 ? shuffled + at - 1 : loose++] = glance.thing(of, thing);
      }
      // A hand is sorted as the rules list its things.
      if (faces === 'owner' && glance.lookOf(of) === 'card') {
        const order = glance.members(of);
        things.sort((one, other) => order.indexOf(one?.name ?? '') - order.indexOf(other?.name ?? ''));
      }
      const lies = faces === 'down' || (faces === 'up' && read.has(ordered)) ? 'stack' : 'spread';
      const pile: PileView = { name, sort, of, look: glance.lookOf(of), faces, things, lies };
      if (belongs) return { ...pile, holder: String(glance.read(belongs.to, name)) };
      const isLone = classes.some((each) => each.name === sort && each.lone);
      return isLone && faces === 'up' && pile.look === 'card' ? asTrick(glance, pile, past) : pile;
    }),
  );
}

function reserves(glance: Glance): ReserveView[] {
  const { properties, players, pieces } = glance.model;
  const type = properties.find(({ id }) => id === IN_HAND)?.owner;
  return glance.members(type ?? '').map((name, index) => ({
    name,
    owner: players[Math.floor(index / pieces.length)],
    shows: pieces[index % pieces.length].name,
    count: Number(glance.read(IN_HAND, name) ?? 0),
  }));
}

/** The objects that are not drawn otherwise and keep a number. With an adjective too, such as "filled", one is blank until that holds. */
function sheet(glance: Glance): SheetRow[] {
  const { model } = glance;
  const drawn = [...thingClasses(model), PLAYER, model.board?.class];
  const rows = new Map<string, SheetRow['cells']>();
  for (const { name: type, lone, objects } of model.classes) {
    const changing = glance.changing(type);
    const number = changing.find((each) => each.type === NUMBER && each.id !== IN_HAND);
    if (lone || !number || drawn.includes(type) || pileSort(model, type)) continue;
    const flag = changing.find((each) => each.flag);
    const owner = glance.fixed(type).find((each) => each.type === PLAYER);
    const heading = owner && glance.fixed(type).find((each) => each !== owner);
    for (const name of objects) {
      const isBlank = flag !== undefined && glance.read(flag.id, name) !== true;
      append(rows, heading ? String(glance.read(heading.id, name)) : name, {
        name,
        owner: owner ? String(glance.read(owner.id, name)) : null,
        value: isBlank ? null : (glance.read(number.id, name) ?? null),
      });
    }
  }
  return [...rows].map(([name, cells]) => ({ name, cells }));
}

/** Nothing, for a game that has only its board. */
export function tabletopOf(glance: Glance, piles: PileView[]): Tabletop | undefined {
  const { model } = glance;
  const [types, inHand, shapes] = [thingClasses(model), reserves(glance), shapesOf(glance)];
  if (types.length + inHand.length + shapes.length === 0) return undefined;
  return {
    piles: piles.filter(({ sort }) => sort !== model.board?.class),
    things: types
      .filter((type) => pilesOf(model, type).length === 0)
      .flatMap((type) => glance.members(type).flatMap((name) => glance.thing(type, name) ?? [])),
    reserves: inHand,
    sheet: types.length > 0 ? sheet(glance) : [],
    ...(shapes.length > 0 && { shapes }),
  };
}
