import { DIRECTIONS, type Direction, type Path } from '../../charts/model/board.ts';
import { form, mapped, oneOf, optional, wordings, type Reader } from '../../grammar/parse/readings.ts';
import { number } from '../../grammar/parse/words.ts';

/** The words for directions, and for the ways from one Square to another. */

const direction: Reader<Direction> = wordings<Direction>({
  ...Object.fromEntries(DIRECTIONS.filter((name) => name !== 'any').map((name) => [name, name])),
  'in any direction': 'any',
  horizontally: 'sideways',
  '[straight] forwards|ahead': 'forward',
  'straight forward': 'forward',
  'backwards|back': 'backward',
  'diagonally forwards|ahead': 'diagonally forward',
  'diagonally backwards|back': 'diagonally backward',
});

const neighbour: Reader<Direction> = wordings({
  '[directly] in front of': 'forward',
  '[directly] behind': 'backward',
  'diagonally in front of': 'diagonally forward',
  'diagonally behind': 'diagonally backward',
  '[directly] above': 'up',
  '[directly] below': 'down',
  beside: 'sideways',
  '[to] [the] left of': 'left',
  '[to] [the] right of': 'right',
});

export const anyWay = mapped(optional(direction), (found = 'any'): Direction => found);
export const bothWays = optional(
  mapped(direction, (way) => (/^(?:any|\w+ly|sideways)$/.test(way) ? way : undefined)),
);
const steps = (way: Direction, count: number): Path => ({ kind: 'steps', direction: way, steps: count });
const strides = oneOf(number, wordings({ a: 1 }));
export const stride: Reader<Path> = oneOf(
  form`${strides} step|steps ${anyWay}`(([count, way]) => steps(way, count)),
  form`${strides} square|squares|cell|cells|space|spaces|point|points ${direction}`(
    ([count, way]) => steps(way, count),
    -0.5,
  ),
);
export const path: Reader<Path> = oneOf<Path>(
  form`${stride} [away] from|of`(([found]) => found),
  form`${anyWay} next|adjacent to`(([way]) => steps(way, 1)),
  mapped(neighbour, (way) => steps(way, 1)),
  form`a leap of ${number} by ${number} from`(([across, along]) => ({ kind: 'leap', across, along })),
  form`${anyWay} in sight of`(([way]) => ({ kind: 'sight', direction: way })),
  form`${anyWay} in line with`(([way]) => ({ kind: 'line', direction: way })),
  form`somewhere ${neighbour}`(([way]) => ({ kind: 'line', direction: way })),
);
