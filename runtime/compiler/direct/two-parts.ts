import { conjuncts } from '../../../charts/model/query.ts';
import { arrowsOf, freeVariables } from '../../../charts/model/walk.ts';
import { isHot, OWED } from '../../forms/cuts.ts';
import type { Signature } from '../../forms/signatures.ts';
import { variablesOf } from '../code/offer-code.ts';
import type { Prepared } from '../prepared.ts';
import type { Placed } from '../relation-code.ts';

/**
 * Where every move of some signatures is in two parts, and its second part is a Square: at most how many ways there are
 * to end one. A random move then needs the ways of only a few first parts, and not of all.
 */
export function mostWaysOf(
  { lowered, signatures, planner, concepts, layout }: Prepared,
  moves: Signature[],
): number | undefined {
  const [cut, ...others] = lowered.cuts.filter(({ phase }) => phase === OWED);
  const { topology } = planner;
  if (!cut?.element || others.length > 0 || !isHot(cut) || cut.chart.lasting || !topology?.isRegular)
    return undefined;
  const { prechart, main } = cut.chart.chart;
  const [{ message }] = cut.arrows;
  const heard = prechart.flatMap(arrowsOf).flatMap((arrow) => signatures.matching(arrow.message));
  const [owed, ...alike] = signatures.matching(message);
  const isOnce =
    main.includes(cut.element) &&
    cut.chart.leading.every.length === 0 &&
    moves.every((move) => heard.includes(move)) &&
    heard.every((each) => each.senders.size === 0 && each !== owed);
  const [square, ...more] = variablesOf(message).wanted;
  const isWhole = alike.length === 0 && owed?.slots.length === message.args.length + 1;
  if (!isOnce || !isWhole || more.length > 0 || square?.type !== layout.board?.class) return undefined;
  const placed: Placed = {
    topology,
    offsetOf: (term) =>
      term.kind === 'variable' && term.id !== square.id && cut.scope.some(({ id }) => id === term.id)
        ? [0, 0]
        : undefined,
    facesUp: () => undefined,
  };
  const counts = conjuncts(message.where).flatMap((part) => {
    // With two other Squares, they could not both be taken to be here.
    const spots =
      freeVariables(part).length === 2 ? concepts.relation(part)?.spots?.(part, square, placed) : undefined;
    if (!spots) return [];
    const { first, size } = topology.board;
    const next = topology.neighbours(spots.map(({ offset }) => offset));
    const reached = (id: number): number =>
      next.subarray(id * spots.length, (id + 1) * spots.length).filter(Boolean).length;
    return Math.max(...Array.from({ length: size }, (_, at) => reached(first + at)));
  });
  return Math.max(2, Math.min(topology.board.size, ...counts));
}
