import { placesOf, STEPS } from '../../../charts/model/board.ts';
import type { Evaluation } from '../evaluation/evaluation.ts';
import type { Feature } from '../evaluation/feature.ts';
import type { Symmetry } from './symmetry.ts';

/**
 * Each weight is learnt as a sum of parameters that it shares with others: a knight on c3 as what any knight is worth,
 * and what its row, its column and its Square add. So a few games teach the broad ones, and many games the rest.
 */
export interface Sharing {
  /** By term: a weight, one of its parameters, and by how much that is multiplied. */
  weights: Int32Array;
  parameters: Int32Array;
  factors: Float32Array;
  /** By parameter: 1 if it is broad, and so free to grow large. */
  isBroad: Uint8Array;
}

type Share = [key: string, factor: number, isBroad?: boolean];

export function sharingOf({ ground, sum, weights }: Evaluation, symmetries: Symmetry[]): Sharing {
  const { board } = ground.machine.layout;
  const spots = board ? placesOf(board) : [];
  const steps = board ? STEPS[board.shape].any.map(String) : [];
  const indices = new Map<string, number>();
  const [terms, broad]: [[number, number, number][], number[]] = [[], []];

  for (let player = 0; player < ground.players; player++) {
    // The player sees the game as the earliest seat that some symmetry turns them into.
    const seatUnder = ({ seats }: Symmetry): number => (player + seats) % ground.players;
    const seat = Math.min(...symmetries.map(seatUnder));
    const views = symmetries.filter((each) => seatUnder(each) === seat);
    const sharesOf = ({ axis, size, kin }: Feature, at: number): Share[] => {
      if (axis === 'squares') {
        const place = Math.min(...views.map(({ places }) => places[at]));
        const [column, row] = spots[place];
        return [
          ['', 1, true],
          [`${seat} ${place}`, 0.5],
          [`${seat} column ${column}`, 0.5],
          [`${seat} row ${row}`, 0.7],
        ];
      }
      if (axis === 'directions' && board) {
        const ways = views.map(({ turn }) => steps.indexOf(String(turn(STEPS[board.shape].any[at]))));
        return [[`${seat} ${Math.min(...ways.filter((way) => way >= 0))}`, 0.5]];
      }
      if (axis === 'amounts')
        return [
          ['slope', (2 * at) / size - 1],
          [`${at}`, 0.3],
        ];
      if (kin) return kin(at).map((group) => [group, 0.3, true]);
      if (axis === 'objects')
        return [
          ['', 1, true],
          [`${at}`, 1],
        ];
      return [
        [`${at}`, size > 2 || size === 1 ? 0.7 : 0.5, size === 1],
        [`${seat} ${at}`, 0.2],
      ];
    };
    for (const feature of sum.features)
      for (let at = 0; at < feature.size; at++)
        for (const [key, factor, isBroad = false] of sharesOf(feature, at))
          for (const half of [0, 1])
            for (const stage of ground.squares > 0 ? ['', half] : ['']) {
              const name = `${feature.first} ${key}/${stage}`;
              if (!indices.has(name)) indices.set(name, broad.push(Number(isBroad)) - 1);
              const weight = (half * weights.length) / 2 + player * sum.width + feature.first + at;
              terms.push([weight, indices.get(name) ?? 0, factor / (feature.scale ?? 1)]);
            }
  }
  return {
    weights: Int32Array.from(terms, (term) => term[0]),
    parameters: Int32Array.from(terms, (term) => term[1]),
    factors: Float32Array.from(terms, (term) => term[2]),
    isBroad: Uint8Array.from(broad),
  };
}
