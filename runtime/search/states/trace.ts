import { elapseEvent, moveOf } from '../../game/event-text.ts';
import { ELAPSE } from '../../game/events.ts';
import { choicesOf, RESTART, writeEventLine } from '../../game/transaction-choices.ts';
import type { Transition } from './state-space.ts';

/** A run from the start, in two forms. */
export interface Trace {
  /** Lines that `playout run` reads. */
  trace: string[];
  /** Start a game, with this `seed` if there is one, and give each of the `moves` to `game.replay`. */
  replay: { seed?: number; moves: Transition[] };
}

function secondsOf({ events: [{ verb, args }], choices }: Transition): number | undefined {
  return verb === ELAPSE && choices.length === 0 ? Number(args.seconds) : undefined;
}

/** Waits that follow each other become one. */
export function traceOf(seed: number | undefined, transitions: Transition[]): Trace {
  const moves: Transition[] = [];
  for (const transition of transitions) {
    const last = moves.at(-1);
    const [before, after] = [last && secondsOf(last), secondsOf(transition)];
    if (before === undefined || after === undefined) moves.push(transition);
    else
      moves[moves.length - 1] = {
        ...moveOf([elapseEvent(Math.round((before + after) * 1000) / 1000)]),
        choices: [],
      };
  }
  const first = seed === undefined ? [] : [writeEventLine(RESTART, choicesOf(seed, []))];
  return {
    trace: [...first, ...moves.map(({ text, choices }) => writeEventLine(text, choices))],
    replay: { ...(seed !== undefined && { seed }), moves },
  };
}
