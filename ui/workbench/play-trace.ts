import type { Refusal, Trace } from '../../index.ts';
import type { Entry, Rules } from '../../protocols/session.ts';
import type { Workspace } from './workspace.ts';

/**
 * Plays what a search has found in place of the game in progress, and gives why its last event is refused, if it is.
 * A loop is gone round once. `strategy` is the one that the search followed. The bots and the clock stand still, so that the board stays where the trace leaves it.
 */
export async function playTrace(
  workspace: Workspace,
  trace: Trace,
  hasTimers: boolean,
  strategy?: Rules['strategy'],
): Promise<Refusal | null> {
  const { seed, opening, loop = [] } = trace.replay;
  const moves = [...trace.replay.moves, ...loop];
  const earlier = moves
    .slice(0, -1)
    .map((move): Entry => ({ ...move, notation: move.text, mover: null, isTimePassing: false }));
  workspace.set({ botsStopped: workspace.state.bots.size > 0, ...(hasTimers && { isClockRunning: false }) });
  await workspace.open({ opening, strategy }, { moves: earlier, seed });
  const last = moves.at(-1);
  return last ? workspace.send({ type: 'replay', events: last.events, choices: last.choices }) : null;
}
