import { elapseEvent, moveOf } from '../../game/event-text.ts';
import { ELAPSE } from '../../game/events.ts';
import { choicesOf, RESTART, writeEventLine } from '../../game/transaction-choices.ts';
import type { Transition } from './state-space.ts';

/** What `start` needs to begin a run again: a seed if chance had a part, and any choices that are not the default. */
export interface Beginning {
  seed?: number;
  opening?: number[];
}

/** A run from the start, in two forms. */
export interface Trace {
  /** Lines that `playout run` reads. */
  trace: string[];
  /** For a run without end: the lines that then come again and again. If there are none, nothing more happens. */
  loop?: string[];
  /** Start a game with this `seed` and `opening`, and give each of the `moves`, and then of the `loop`, to `game.replay`. */
  replay: Beginning & { moves: Transition[]; loop?: Transition[] };
}

function secondsOf({ events: [{ verb, args }], choices }: Transition): number | undefined {
  return verb === ELAPSE && choices.length === 0 ? Number(args.seconds) : undefined;
}

/** Waits that follow each other become one. */
function joined(transitions: Transition[]): Transition[] {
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
  return moves;
}

function linesOf(moves: Transition[]): string[] {
  return moves.map(({ text, choices }) => writeEventLine(text, choices));
}

export function traceOf(beginning: Beginning, transitions: Transition[], repeated?: Transition[]): Trace {
  const [moves, loop] = [joined(transitions), repeated && joined(repeated)];
  const choices = choicesOf(beginning.seed, beginning.opening ?? []);
  return {
    trace: [...(choices.length > 0 ? [writeEventLine(RESTART, choices)] : []), ...linesOf(moves)],
    ...(loop && { loop: linesOf(loop) }),
    replay: { ...beginning, moves, ...(loop && { loop }) },
  };
}
