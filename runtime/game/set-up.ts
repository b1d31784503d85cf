import {
  GAME,
  PIECE_KIND,
  PIECE_OWNER,
  PLAYER,
  TURN,
  type Fact,
  type Property,
} from '../../charts/model/model.ts';
import { MOVE, PASS_TURN, PLACE } from '../../charts/model/query.ts';
import type { Machine } from '../machine.ts';
import type { Objects } from './objects.ts';
import { PlayoutError } from '../machine/playout-error.ts';
import { KEEP } from '../machine/transactions.ts';
import { settlePiles } from './piles.ts';

/** A position that is set up rather than played to. */

/** One value or piece of it, which some move must have brought about. */
interface Part {
  /** Those who may have made that move. */
  movers: number[];
  remove(): void;
  /** The events that could each have put it there. One that `isThere` is sent with the part in place. */
  events: { signature: number | undefined; args: number[]; isThere?: boolean }[];
}

/** Replaces the state. */
export function arrange(machine: Machine, objects: Objects, facts: Fact[]): void {
  objects.blank();
  for (const fact of facts) objects.put(fact);
  settlePiles(machine, objects);
  if (machine.layout.model.players.length > 0 && machine.turn === 0)
    throw new PlayoutError('A position must say whose turn it is.');
}

/** Changes some values. A piece that is put where the game does not start with it has moved there, for the rules that mark that. */
export function paint(machine: Machine, objects: Objects, facts: Fact[]): void {
  for (const fact of facts) objects.put(fact);
  settlePiles(machine, objects);
  const { layout, list, code, transactions, prepared } = machine;
  const move = prepared.signatures.of({ verb: MOVE, args: [] });
  const isChanged = changeFromStart(machine, objects);
  for (const fact of layout.model.setup.some(({ property }) => property === PIECE_KIND) ? facts : []) {
    const { id, property } = objects.locate(fact.object, fact.property);
    if (
      move &&
      property.id === PIECE_KIND &&
      fact.value !== null &&
      (isChanged(PIECE_KIND, id) || isChanged(PIECE_OWNER, id))
    )
      transactions.attempt(code.mark, list.push(move.id, [id, id]), KEEP);
  }
}

/**
 * Lets the rules that declare results look at a position. It is over if its parts cannot have come one by one without a
 * result: those that could have come last are taken away, until only the likes of a winning line are left.
 */
export function judge(machine: Machine, objects: Objects, facts: Fact[]): void {
  const { layout, store, prepared, turn } = machine;
  const { players } = layout.model;
  if (players.length === 0) return;
  const previous = turn === 1 ? players.length : turn - 1;
  const parts = partsOf(machine, objects, facts, previous);
  const ends = (part: Part): boolean => {
    const mark = store.top;
    const isOver = bringAbout(machine, part);
    store.rollback(mark);
    return isOver;
  };
  const suspects = parts.filter(ends);
  const mark = store.top;
  let left = suspects.length > 0 ? parts : [];
  for (let count = 0; count !== left.length;) {
    count = left.length;
    left = left.filter((part) => {
      const stays = suspects.includes(part) && ends(part);
      if (!stays) part.remove();
      return stays;
    });
  }
  store.rollback(mark);
  if (left.length > 0) bringAbout(machine, left.find(({ movers }) => movers[0] === previous) ?? left[0]);
  send(machine, previous, prepared.signatures.of({ verb: PASS_TURN, args: [] })?.id, [turn]);
  machine.write(TURN, layout.idOf(GAME), turn);
}

function send(machine: Machine, mover: number, signature: number | undefined, args: number[]): void {
  if (signature === undefined) return;
  machine.write(TURN, machine.layout.idOf(GAME), mover);
  machine.transactions.attempt(machine.code.judge, machine.list.push(signature, args), KEEP);
}

/** Keeps the first way of bringing a part about that ends the game, and gives whether there is one. */
function bringAbout(machine: Machine, part: Part): boolean {
  const { store } = machine;
  const mark = store.top;
  return part.movers.some((mover) =>
    part.events.some(({ signature, args, isThere }) => {
      if (!isThere) part.remove();
      send(machine, mover, signature, args);
      if (!machine.isOver) store.rollback(mark);
      return machine.isOver;
    }),
  );
}

/** What the game starts with needs no move to explain it. */
function partsOf(machine: Machine, objects: Objects, facts: Fact[], previous: number): Part[] {
  const { layout, prepared } = machine;
  const signatureOf = (verb: string, property?: string): number | undefined =>
    prepared.signatures.of({ verb, property, args: [] })?.id;
  const isChanged = changeFromStart(machine, objects);
  const isPlayer = (id: number): boolean => layout.extentOf(id)?.of.name === PLAYER;
  const piece = (square: number): Part => {
    const [kind, owner] = [PIECE_KIND, PIECE_OWNER].map((id) => machine.read(id, square));
    return {
      movers: [owner || previous],
      remove: () => machine.write(PIECE_KIND, square, 0),
      events: [
        { signature: signatureOf(PLACE), args: [kind, owner, square] },
        { signature: signatureOf(MOVE), args: [square, square], isThere: true },
      ],
    };
  };
  const value = (property: Property, object: number): Part => {
    const { id, type, carried } = property;
    const [held, blank] = [machine.read(id, object), objects.initial(property, object)];
    const owner = type === PLAYER ? held : carried ? machine.read(PIECE_OWNER, object) : 0;
    return {
      movers: owner !== 0 ? [owner] : [previous, ...(isPlayer(object) ? [object] : [])],
      remove: () => machine.write(id, object, blank),
      events: [
        { signature: signatureOf('#set', id), args: [object, held] },
        { signature: signatureOf('#increase', id), args: [object, held - blank] },
      ],
    };
  };
  return facts.flatMap((fact) => {
    const { id, property } = objects.locate(fact.object, fact.property);
    if (property.id === TURN || property.id === PIECE_OWNER) return [];
    if (property.id !== PIECE_KIND) return isChanged(property.id, id) ? [value(property, id)] : [];
    return fact.value !== null && (isChanged(PIECE_KIND, id) || isChanged(PIECE_OWNER, id))
      ? [piece(id)]
      : [];
  });
}

/** Tells whether a property of an object differs from what the game starts with. */
function changeFromStart(machine: Machine, objects: Objects): (id: string, object: number) => boolean {
  const { layout } = machine;
  const starting = new Map(
    layout.model.setup.map(({ object, property, value }) => {
      const found = objects.locate(object, property);
      return [`${found.property.id} ${found.id}`, objects.encode(value, found.property.type)];
    }),
  );
  return (id, object) =>
    machine.read(id, object) !==
    (starting.get(`${id} ${object}`) ?? objects.initial(layout.property(id), object));
}
