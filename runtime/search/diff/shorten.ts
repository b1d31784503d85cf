import { stepsOf, type Pair, type Parting, type Run, type Step } from './pair.ts';

type Planned = NonNullable<Run['last']>;

/** A step may be taken so many places before its own. */
const LOOKAHEAD = 6;

/**
 * One try at a shorter run to a like parting: some steps are dropped at random, and the rest are played as they become
 * legal. So a player's moves stay in order when the opponent loses one, and two steps of a pawn can become one.
 */
export function shortened(pair: Pair, parting: Parting): Parting | undefined {
  const below = (count: number): number => pair.draws.below(count);
  const steps = stepsOf(parting.run);
  const dropped = new Set<number>();
  for (let cuts = 1 + below(3); cuts > 0; cuts--) {
    const [from, size] = [below(steps.length), below(3) > 0 ? 1 : 1 + below(1 + below(steps.length))];
    for (let index = from; index < from + size; index++) dropped.add(index);
  }
  const first = Math.min(...dropped);
  const plan = steps.filter((_, index) => index > first && !dropped.has(index));
  const aim = parting.step?.[0].aim;
  return pair.at(steps[first].run, () => {
    for (let { run } = pair; ; { run } = pair) {
      const { steps: open, gained, lost } = pair.choice();
      if (gained.length + lost.length > 0) return { run };
      for (const step of open)
        if (step[0].aim === aim && pair.try(step, parting.seed) === 'differs')
          return { run, step, seed: pair.seed };
      pair.retreat();
      const moves = open.filter(([{ isMove }]) => isMove);
      const next = planned(plan, open, below(2) === 0) ?? {
        step: moves.at(below(moves.length)),
        seed: undefined,
      };
      if (!next.step || run.length >= steps.length) return undefined;
      const verdict = pair.take(next.step, next.seed);
      if (verdict !== 'alike')
        return verdict === 'differs' ? { run, step: next.step, seed: pair.seed } : undefined;
    }
  });
}

/** Takes the first step that can be played off the plan. If `isLoose`, one with the same aim will do. */
function planned(
  plan: Planned[],
  open: Step[],
  isLoose: boolean,
): Pick<Planned, 'step' | 'seed'> | undefined {
  for (const [index, { step: wanted, seed }] of plan.slice(0, LOOKAHEAD).entries()) {
    const step =
      open.find(([{ key }]) => key === wanted[0].key) ??
      open.find(([{ aim }]) => isLoose && aim === wanted[0].aim);
    if (!step) continue;
    plan.splice(index, 1);
    return { step, seed };
  }
  plan.shift();
  return undefined;
}
