import { isOneRow, placesOf, type Vector } from '../../../charts/model/board.ts';
import { NUMBER, PIECE_KIND, PIECE_OWNER, PLAYER, TURN } from '../../../charts/model/model.ts';
import { pileSort, pilesOf } from '../../../charts/model/piles.ts';
import { isPiecePart } from '../../forms/layout.ts';
import type { Engine } from '../../game/engine.ts';
import { scramble } from '../../machine/chance.ts';
import type { Ground } from '../evaluation/ground.ts';
import { visitRandomGames } from '../evaluation/random-games.ts';
import type { Explorer } from '../explorer.ts';

/** Positions with more moves than this take too long to compare, and the game is taken to have no symmetry. */
const MOST_MOVES = 1000;
const STRIDE = 37;

/** A way to turn the board and pass the seats round, under which the rules play the same. */
export interface Symmetry {
  /** By a Square's place on the board, from 0: where it goes. */
  places: number[];
  turn: (step: Vector) => Vector;
  /** Each player becomes the one so many seats on. */
  seats: number;
}

function candidates({ machine, players }: Ground): Symmetry[] {
  const { board } = machine.layout;
  const spots = board ? placesOf(board) : [];
  const turns = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => ([x, y]: Vector): Vector => {
    const [u, v] = bits & 4 ? [y, x] : [x, y];
    return [bits & 1 ? 0 - u : u, bits & 2 ? 0 - v : v];
  });
  const byName = new Map(spots.map((spot, place) => [String(spot), place]));
  const turned = turns.slice(0, !board ? 1 : isOneRow(board) ? 2 : 8).flatMap((turn) => {
    const moved = spots.map(turn);
    const [left, bottom] = [0, 1].map((axis) => Math.min(...moved.map((spot) => spot[axis])));
    const places = moved.map(([x, y]) => byName.get(String([x - left, y - bottom])) ?? -1);
    return places.includes(-1) ? [] : [{ places, turn }];
  });
  return Array.from({ length: players }, (_, seats) => {
    const steps = (seats * spots.length) / players;
    const isRound = board?.shape === 'ring' && seats > 0 && Number.isInteger(steps);
    const round = isRound
      ? [{ places: spots.map((_spot, at) => (at + steps) % spots.length), turn: turns[0] }]
      : [];
    return [...turned, ...round].map((each) => ({ ...each, seats }));
  }).flat();
}

/** Where a symmetry takes a player, a Square, or a player's own pile or thing in one. Anything else stays. */
function image(ground: Ground, { places, seats }: Symmetry, id: number): number {
  const { players, firstSquare, machine } = ground;
  const seated = (player: number): number => ((player - 1 + seats) % players) + 1;
  if (id >= 1 && id <= players) return seated(id);
  if (id >= firstSquare && id < firstSquare + places.length) return firstSquare + places[id - firstSquare];
  const { model } = machine.layout;
  const { of: { name = '' } = {}, first = 0 } = (model.piles && machine.layout.extentOf(id)) ?? {};
  const owners = pileSort(model, name) || pilesOf(model, name).length > 0 ? ground.ownersOf(name) : undefined;
  if (!owners?.[id - first]) return id;
  const ownedBy = (player: number): number[] =>
    owners.flatMap((each, at) => (each === player ? first + at : []));
  return ownedBy(seated(owners[id - first]))[ownedBy(owners[id - first]).indexOf(id)] ?? id;
}

function transform(ground: Ground, symmetry: Symmetry): void {
  const { machine } = ground;
  const { layout } = machine;
  // What no rule changes, such as whose a pit is, is part of the board.
  const moving = layout.model.properties.filter(
    ({ id }) => id === TURN || isPiecePart(id) || ground.isWritten(id),
  );
  const writes = moving.flatMap(({ id, owner, type }) => {
    const { first, size } = layout.extent(owner);
    const moves =
      type === PLAYER ||
      type === layout.board?.class ||
      layout.model.piles?.some(({ place }) => place === id);
    return Array.from({ length: size }, (_, at) => {
      const value = machine.read(id, first + at);
      return [
        id,
        image(ground, symmetry, first + at),
        moves ? image(ground, symmetry, value) : value,
      ] as const;
    });
  });
  for (const [id, object, value] of writes) machine.write(id, object, value);
}

/** A hash of what is on the board, as it would be under a map. */
function boardHash(ground: Ground, map: (id: number) => number): number {
  const { layout, store } = ground.machine;
  const { first = 0, size = 0, class: name = '' } = layout.board ?? {};
  let hash = 0;
  for (const { id, type } of layout.propertiesOf(name)) {
    const [base, values] = [layout.base(id), type === NUMBER ? store.numbers : store.cells];
    for (let square = first; square < first + size; square++) {
      const stored = values[base + square];
      if (stored === 0) continue;
      const value =
        id === PIECE_KIND ? layout.kindOf(stored) : id === PIECE_OWNER ? layout.ownerOf(stored) : stored;
      hash = (hash + scramble(scramble(map(square)) + (type === PLAYER ? map(value) : value))) | 0;
    }
  }
  return hash;
}

/** A hash of the legal moves, in any order: the board that each leaves, and whose turn or whose win. */
function movesHash(ground: Ground, explorer: Explorer, map: (id: number) => number): number {
  const [count, mark] = [explorer.list(), explorer.mark()];
  let hash = 0;
  for (let index = 0; index < count; index++) {
    explorer.play(index);
    const after = explorer.winner === 0 ? map(explorer.turn) : -map(explorer.winner);
    hash = (hash + scramble(boardHash(ground, map) + after)) | 0;
    explorer.rollback(mark);
  }
  explorer.unlist();
  return hash;
}

/** Those that hold in a sample of random play, and in the last position of each game. The identity is the first. */
export function symmetriesOf(engine: Engine, ground: Ground): Symmetry[] {
  const [identity, ...others] = candidates(ground);
  let [left, visited] = [others, 0];
  visitRandomGames(engine, (explorer, count, next) => {
    const mark = explorer.mark();
    if (count > MOST_MOVES) left = [];
    if (left.length === 0 || ground.machine.pauses.current) return;
    const isLast = explorer.play(next) && explorer.isOver;
    explorer.rollback(mark);
    if (!isLast && visited++ % STRIDE !== 0) return;
    left = left.filter((symmetry) => {
      const expected = movesHash(ground, explorer, (id) => image(ground, symmetry, id));
      transform(ground, symmetry);
      const found = movesHash(ground, explorer, (id) => id);
      explorer.rollback(mark);
      return found === expected;
    });
  });
  return [identity, ...left];
}
