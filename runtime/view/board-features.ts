import { NUMBER, PLAYER, type Value } from '../../charts/model/model.ts';
import { pileSort } from '../../charts/model/piles.ts';
import type { Glance, Past } from './things.ts';

/** A Side or a Corner. `across` and `up` are in cells from the bottom left of the board. */
export interface BorderView {
  name: string;
  across: number;
  up: number;
  /** What the rules have made of it, such as "walled". */
  mark?: string;
  /** Its owner, or else whose move marked it. */
  by?: string;
  isLast?: true;
}

/** A ring or a track that lies in two rows: each player's pits, perhaps ending in a store, or points that hold piles. */
export type Fold = 'pits' | 'pits and stores' | 'points';

export function bordersOf(glance: Glance, past: Past): BorderView[] | undefined {
  const { board, players } = glance.model;
  const types = [board?.sides, board?.corners].filter((type) => type !== undefined);
  if (types.length === 0) return undefined;
  const changes = new Map(
    past.flatMap((played) =>
      played.trace.flatMap(({ property, sender }) => (property ? [[sender, played]] : [])),
    ),
  );
  return types.flatMap((type) => {
    const [[across, up], changing] = [glance.fixed(type), glance.changing(type)];
    return glance.members(type).map((name) => {
      const border: BorderView = {
        name,
        across: Number(glance.read(across.id, name)),
        up: Number(glance.read(up.id, name)),
      };
      const values = changing.map(({ id }) => glance.read(id, name));
      const at = values.findIndex(Boolean);
      if (at < 0) return border;
      const played = changes.get(name);
      const by = players.find((player) => values.includes(player)) ?? played?.events.at(0)?.sender;
      const mark = values[at] === true ? changing[at].name : String(values[at]);
      return { ...border, mark, ...(by && { by }), ...(played === past.at(-1) && { isLast: true }) };
    });
  });
}

/** Whose each cell is for good, if the rules say. */
export function cellOwners(glance: Glance): (Value | undefined)[] {
  const type = glance.model.board?.class ?? '';
  const owner = glance.fixed(type).find((each) => each.type === PLAYER);
  return owner ? glance.members(type).map((name) => glance.read(owner.id, name)) : [];
}

export function foldOf(glance: Glance): Fold | undefined {
  const { board, pieces } = glance.model;
  if (board?.shape !== 'ring' && board?.shape !== 'track') return undefined;
  const cells = glance.members(board.class);
  const half = cells.length / 2;
  if (!Number.isInteger(half) || half < 2) return undefined;
  if (pileSort(glance.model, board.class)) return 'points';
  const owners = cellOwners(glance);
  const isHalved =
    owners[0] !== owners[half] && owners.every((owner, at) => owner === owners[at < half ? 0 : half]);
  if (!isHalved || pieces.length > 0 || !glance.changing(board.class).some(({ type }) => type === NUMBER))
    return undefined;
  const isApart = glance
    .fixed(board.class)
    .some(({ id, flag }) => flag && glance.read(id, cells[0]) !== glance.read(id, cells[half - 1]));
  return isApart ? 'pits and stores' : 'pits';
}
