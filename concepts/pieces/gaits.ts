import { vectorsOf, type Direction, type Path } from '../../charts/model/board.ts';
import { and, or, type Formula, type Term } from '../../charts/model/query.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import {
  extended,
  form,
  mapped,
  oneOf,
  optional,
  rule,
  wordings,
  type Reader,
} from '../../grammar/parse/readings.ts';
import { knownNoun, number } from '../../grammar/parse/words.ts';
import { compare } from '../moves/formulas.ts';

/** How far and which way a piece goes. */

/** "Forward" alone is straight ahead in a move that is offered, and any way that gains ground in one that is spoken of. */
type Way = Direction | 'straight forward' | 'straight backward';

export interface Gait {
  ways?: Way[];
  /** The least and the most steps. */
  reach?: [number, number];
  leap?: [number, number];
  /** Kinds of piece whose way of moving it is. */
  like?: string[];
  /** It goes over whatever is between. */
  jumps?: boolean;
}

const CELLS =
  'square|squares|cell|cells|space|spaces|point|points|step|steps|place|places|rank|ranks|row|rows';
const cells = wordings({ [CELLS]: 0 });
const count = oneOf(number, wordings({ 'a [single]': 1, 'one single': 1 }));

const reach: Reader<[number, number]> = rule(() => [
  form`[exactly|just] ${count} ${cells}`(([steps]): [number, number] => [steps, steps]),
  form`[from|between] ${number} or|to|and ${number} ${cells}`(([least, most]): [number, number] => [
    least,
    most,
  ]),
  form`${number} , ${number} [,] or ${number} ${cells}`(([least, , most]): [number, number] | undefined =>
    most === least + 2 ? [least, most] : undefined,
  ),
  form`${wordings<(steps: number) => [number, number]>({
    'up to': (steps) => [1, steps],
    'at most': (steps) => [1, steps],
    'a maximum of': (steps) => [1, steps],
    'no more|further|farther than': (steps) => [1, steps],
    'fewer|less than': (steps) => [1, steps - 1],
    'more|further|farther than': (steps) => [steps + 1, Infinity],
    'at least': (steps) => [steps, Infinity],
    'a minimum of': (steps) => [steps, Infinity],
  })} ${count} ${cells}`(([bound, steps]) => bound(steps)),
  form`${count} ${cells} at most`(([steps]): [number, number] => [1, steps]),
  form`${number} or more ${cells}`(([steps]): [number, number] => [steps, Infinity]),
  form`${number} ${cells} or more`(([steps]): [number, number] => [steps, Infinity]),
  form`any number of [empty|free] ${cells}`((): [number, number] => [1, Infinity]),
  wordings<[number, number]>({
    'any distance': [1, Infinity],
    'as far as it|they|you like~|want~': [1, Infinity],
  }),
]);

const FORWARD = 'forward|forwards|ahead';
const BACKWARD = 'backward|backwards|back';
const way: Reader<Way[]> = wordings<Way[]>({
  [FORWARD]: ['forward'],
  [BACKWARD]: ['backward'],
  [`straight|directly ${FORWARD}`]: ['straight forward'],
  [`straight|directly ${BACKWARD}`]: ['straight backward'],
  [`diagonally ${FORWARD}`]: ['diagonally forward'],
  [`diagonally ${BACKWARD}`]: ['diagonally backward'],
  [`${FORWARD} diagonally`]: ['diagonally forward'],
  [`${BACKWARD} diagonally`]: ['diagonally backward'],
  'toward|towards its|their|your own side': ['backward'],
  'toward|towards the opponent|enemy': ['forward'],
  diagonally: ['diagonally'],
  'along|on a|the|its|any diagonal|diagonals': ['diagonally'],
  'along diagonals': ['diagonally'],
  'in any diagonal direction': ['diagonally'],
  orthogonally: ['orthogonally'],
  'in any orthogonal direction': ['orthogonally'],
  'along [a|the|its] rank|ranks|row|rows or|and [a] file|files|column|columns': ['orthogonally'],
  'sideways|horizontally|laterally': ['sideways'],
  '[to] [the] left or right': ['sideways'],
  'to the|either side': ['sideways'],
  'along [a|the|its|their] rank|ranks|row|rows': ['sideways'],
  vertically: ['vertically'],
  'up or|and down': ['vertically'],
  'along [a|the|its|their] file|files|column|columns': ['vertically'],
  'in any|every direction': ['any'],
  'in all directions': ['any'],
  'in any straight line': ['any'],
  'up|upward|upwards': ['up'],
  'down|downward|downwards': ['down'],
});

function isOpposite(one: Way | undefined, other: Way): boolean {
  return (
    (one === 'diagonally forward' && other === 'backward') ||
    (one === 'diagonally backward' && other === 'forward')
  );
}

export const ways: Reader<Way[]> = rule(() => [
  extended(way, (sofar) =>
    form`${wordings({ ',': 0, '[,] or|and': 0, 'as well as': 0 })} ${way}`(
      // In "diagonally backward or forward", both are diagonal.
      ([, more]) => [...sofar, ...more.map((each) => (isOpposite(sofar.at(-1), each) ? 'diagonally' : each))],
      0.01,
    ),
  ),
]);

const kind = form`[a|an|the] ${knownNoun} ${optional(wordings({ "'s move": 0, 'does|do|would': 0 }))}`(
  ([noun]) => (noun.sort === 'kind' ? noun.name : undefined),
);
const kinds = extended(
  mapped(kind, (first) => [first]),
  (sofar) => form`[,] or|and [like] ${kind}`(([next]) => [...sofar, next]),
);

const gait: Reader<Gait> = rule(() => [
  form`${reach} ${optional(ways)} ${optional(wordings({ 'at a time': 0, 'per|a|each move|turn': 0, 'in a straight line': 0 }))}`(
    ([steps, found]) => ({ reach: steps, ways: found }),
  ),
  form`${ways} ${optional(form`[by] ${reach}`(([steps]) => steps))}`(([found, steps]) => ({
    ways: found,
    reach: steps,
  })),
  form`[exactly|just] ${wordings({ 'like|as': 0, 'as if [it|they] [were]': 0, '[in] the same way as': 0, '[in] the way [that]': 0 })} ${kinds}`(
    ([, like]) => ({ like }),
  ),
  form`[by|in|with] a leap of ${number} by ${number}`((leap) => ({ leap })),
  form`in an l [shape]`(() => ({ leap: [1, 2] })),
  form`in an l-shape`(() => ({ leap: [1, 2] })),
]);

/** "One square forward or two squares sideways". */
export const gaits: Reader<Gait[]> = rule(() => [
  extended(
    mapped(gait, (first) => [first]),
    (sofar) => form`[,] or ${gait}`(([next]) => [...sofar, next], 0.1),
  ),
]);

function directionOf(each: Way): Direction {
  return each === 'straight forward' ? 'forward' : each === 'straight backward' ? 'backward' : each;
}

function along(path: Path, from: Term, to: Term, facing: Term): Formula {
  return {
    kind: 'path',
    from,
    to,
    path,
    ...(path.kind !== 'leap' && path.direction.endsWith('ward') && { facing }),
  };
}

function within([least, most]: [number, number], from: Term, to: Term): Formula[] {
  const distance: Term = { kind: 'measure', measure: 'distance', args: [from, to] };
  return [
    ...(least > 1 ? [compare(distance, '>=', least)] : []),
    ...(most < Infinity ? [compare(distance, '<=', most)] : []),
  ];
}

/** Where a piece that goes so can come. Nothing may stand in its way, unless it jumps. */
export function reached(
  { ways: all = ['any'], reach: steps = [1, Infinity], leap, jumps }: Gait,
  from: Term,
  to: Term,
  facing: Term,
): Formula {
  if (leap) return along({ kind: 'leap', across: leap[0], along: leap[1] }, from, to, facing);
  const [least, most] = steps;
  const lines = all.map(directionOf).map((direction) => {
    const free = along({ kind: jumps ? 'line' : 'sight', direction }, from, to, facing);
    if (least !== most) return and(free, ...within(steps, from, to));
    const exact = along({ kind: 'steps', direction, steps: least }, from, to, facing);
    return least === 1 || jumps
      ? exact
      : and(exact, along({ kind: 'sight', direction: 'any' }, from, to, facing));
  });
  return or(...lines);
}

/** Whether a move that has been offered, by whatever rule, goes so. */
export function goes({ ways: all, reach: steps, leap }: Gait, from: Term, to: Term, facing: Term): Formula {
  if (leap) return reached({ leap }, from, to, facing);
  const [start, end] = [from, to].map((square): Term => ({
    kind: 'measure',
    measure: 'rank',
    args: [square, facing],
  }));
  const tests = all?.map((each) =>
    each === 'forward' || each === 'backward'
      ? compare(end, each === 'forward' ? '>' : '<', start)
      : along({ kind: 'line', direction: directionOf(each) }, from, to, facing),
  );
  return and(...(tests ? [or(...tests)] : []), ...(steps ? within(steps, from, to) : []));
}

/** Whether two gaits share a direction. */
export function overlap(scope: Scope, one: Gait, other: Gait): boolean {
  const board = scope.builder.model.board ?? { shape: 'grid' };
  const steps = ({ ways: all = ['any'] }: Gait): string[] =>
    all
      .flatMap((each) => [
        directionOf(each),
        ...(each === 'forward' || each === 'backward' ? [`diagonally ${each}` as const] : []),
      ])
      .flatMap((direction) => vectorsOf({ kind: 'line', direction }, board).map(String));
  return steps(one).some((step) => steps(other).includes(step));
}
