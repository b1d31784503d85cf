import type { Refusal, Trace } from '../../index.ts';
import type { Entry } from '../../protocols/session.ts';
import type { Workspace } from './workspace.ts';

/**
 * Plays what a search has found in place of the game in progress, and gives why its last event is refused, if it is.
 * The bots and the clock stand still, so that the board stays where the trace leaves it.
 */
export async function playTrace(
  workspace: Workspace,
  trace: Trace,
  hasTimers: boolean,
): Promise<Refusal | null> {
  const { seed, moves } = trace.replay;
  const earlier = moves
    .slice(0, -1)
    .map((move): Entry => ({ ...move, notation: move.text, mover: null, isTimePassing: false }));
  workspace.set({ botsStopped: workspace.state.bots.size > 0, ...(hasTimers && { isClockRunning: false }) });
  await workspace.open({}, { moves: earlier, seed });
  const last = moves.at(-1);
  return last ? workspace.send({ type: 'replay', events: last.events, choices: last.choices }) : null;
}
