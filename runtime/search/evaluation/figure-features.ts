import { PLAYER } from '../../../charts/model/model.ts';
import type { Observer, Sum } from './feature.ts';
import type { Ground } from './ground.ts';

/** How near a player's figures, such as ships, have come to the other players' pieces and figures. */
export function figureFeatures(ground: Ground, sum: Sum): Observer[] {
  const { cells, machine, players } = ground;
  const { layout } = machine;
  const { topology } = machine.prepared.planner;
  if (!topology) return [];
  const across = Math.max(topology.rows, layout.board?.columns ?? 1);
  return layout.model.figures.flatMap(({ class: name, place }): Observer[] => {
    const owner = layout.propertiesOf(name).find(({ type }) => type === PLAYER);
    if (!owner) return [];
    const { first, size } = layout.extent(name);
    const [places, owners] = [place, owner.id].map((id) => layout.base(id));
    const start = sum.declare({ name: `${name} near pieces, and near figures`, size: 4, axis: 'apart' });
    const observe: Observer = () => {
      const [pieces, figures]: [square: number, owner: number][][] = [[], []];
      for (let square = ground.firstSquare; square < ground.firstSquare + ground.squares; square++)
        if (ground.ownerOf[ground.on(square)] !== 0) pieces.push([square, ground.ownerOf[ground.on(square)]]);
      for (let id = first; id < first + size; id++)
        if (cells[places + id] !== 0 && cells[owners + id] !== 0)
          figures.push([cells[places + id], cells[owners + id]]);
      for (let player = 1; player <= players; player++)
        for (const [index, targets] of [pieces, figures].entries()) {
          let [total, nearest] = [0, 0];
          for (const [from, whose] of figures) {
            let distance = across;
            for (let at = 0; at < targets.length && whose === player; at++)
              if (targets[at][1] !== player)
                distance = Math.min(distance, topology.distance(from, targets[at][0]));
            total += 1 - distance / across;
            nearest = Math.max(nearest, 1 - distance / across);
          }
          sum.add(player, start + 2 * index, total);
          sum.add(player, start + 2 * index + 1, 2 * nearest);
        }
    };
    return [observe];
  });
}
