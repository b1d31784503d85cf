import type { Game } from '../../game/game.ts';
import { below, nextState, seedState } from '../../machine/chance.ts';
import { Walker, type Stop } from './walker.ts';

/** How many events are tried in each part of the search, so that its result does not depend on the machine's speed. */
const WORK = { nearest: 8000, random: 40_000, shortening: 1500 };
const LONGEST_RUN = 400;

/** A run from the start, and the rules that it is there to fire. */
export interface Tour {
  stops: Stop[];
  rules: string[];
}

type Evidence = 'shown' | 'stirred';

/** Finds a few short runs that between them fire as many of these rules as it can. */
export function toursOf(start: () => Game, rules: string[]): Tour[] {
  const walker = new Walker(start);
  const shortest = { shown: new Map<string, Stop[]>(), stirred: new Map<string, Stop[]>() };
  const note = (): void => {
    const { run } = walker;
    for (const kind of ['shown', 'stirred'] as const)
      for (const rule of run[run.length - 1][kind])
        if (run.length < (shortest[kind].get(rule)?.length ?? Infinity)) shortest[kind].set(rule, [...run]);
  };
  const isDone = (): boolean => rules.every((rule) => shortest.shown.has(rule));
  note();
  if (!tryNearest(walker, note, isDone)) tryAtRandom(walker, note, isDone);

  const evidenceOf = (rule: string): Evidence => (shortest.shown.has(rule) ? 'shown' : 'stirred');
  const firedIn = (stops: Stop[], some: string[]): string[] =>
    some.filter((rule) => stops.some((stop) => stop[evidenceOf(rule)].includes(rule)));
  const runs = rules.flatMap((rule) => [shortest[evidenceOf(rule)].get(rule) ?? []]);
  const tours: Tour[] = [];
  for (let left = rules; ;) {
    const [best] = runs
      .map((stops) => ({ stops, rules: firedIn(stops, left) }))
      .sort((one, other) => other.rules.length - one.rules.length || one.stops.length - other.stops.length);
    if (!best?.rules.length) break;
    const fires = (stops: Stop[]): boolean => firedIn(stops, best.rules).length === best.rules.length;
    tours.push({ ...best, stops: shortened(walker, best.stops, fires) });
    left = left.filter((rule) => !best.rules.includes(rule));
  }
  return tours;
}

/** Breadth first. Gives whether nothing is left to look for. */
function tryNearest(walker: Walker, note: () => void, isDone: () => boolean): boolean {
  const runs = new Map([[walker.state, [...walker.run]]]);
  for (const run of runs.values()) {
    if (isDone()) break;
    if (walker.work > WORK.nearest) return false;
    walker.follow(run);
    for (const events of walker.options(true)) {
      if (!walker.take(events)) continue;
      note();
      const { state } = walker;
      if (!runs.has(state) && !walker.run.at(-1)?.refusal) runs.set(state, [...walker.run]);
      walker.back();
    }
  }
  return isDone();
}

function tryAtRandom(walker: Walker, note: () => void, isDone: () => boolean): void {
  let state = seedState(1);
  const draw = (count: number): number => below((state = nextState(state)), count);
  const step = (isPatient: boolean): boolean => {
    // An action such as resigning would end most runs early.
    const options = walker.options(draw(100) === 0);
    while (options.length > 0) {
      // Time is the last option. Some runs mostly wait, to reach what only a long time brings.
      const [events] = options.splice(isPatient && draw(10) > 0 ? -1 : draw(options.length), 1);
      if (!walker.take(events)) continue;
      note();
      if (!walker.run.at(-1)?.refusal) return true;
      walker.back();
    }
    return false;
  };
  for (const end = walker.work + WORK.random; walker.work < end && !isDone(); walker.work++) {
    const isPatient = draw(4) === 0;
    walker.follow([]);
    while (walker.run.length < LONGEST_RUN && step(isPatient && walker.game.nextDeadline !== null));
  }
}

/** Leaves out stretches of a run, the longest first. They are of even length down to two, which keeps the turns of a game. */
function shortened(walker: Walker, run: Stop[], fires: (stops: Stop[]) => boolean): Stop[] {
  const end = walker.work + WORK.shortening;
  let best = run;
  for (let length = 64; length >= 1; length /= 2)
    for (let at = best.length - length; at >= 1 && walker.work < end; at -= length)
      if (walker.follow(best.toSpliced(at, length)) && fires(walker.run)) best = walker.run;
  return best;
}
