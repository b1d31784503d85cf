import type { Difference } from '../index.ts';
import type { ChangedOutcome, DiffProgress } from '../internal.ts';
import { counted } from './counted.ts';

/** What a change to the rules does, in words, for the terminal and the workbench alike. */

const CLAUSES_SHOWN = 6;

export function diffProgressText({ differs, games, positions }: DiffProgress): string {
  return differs
    ? 'Found a difference. Looking for a shorter run to it…'
    : `No difference so far in ${counted(games, 'game')}, ${counted(positions, 'position')}…`;
}

export function differenceText(found: Difference): string {
  const { differs, complete, games, positions, trace, replay, gained, lost, changed, outcomes } = found;
  if (!differs && positions === 0) return 'This changes nothing: the rules say the same as before.';
  if (!differs && complete)
    return `This changed nothing in ${counted(games, 'game')}, nor in any position that can be reached.`;
  if (!differs && games === 0) return `This changed nothing in ${counted(positions, 'position')}.`;
  if (!differs)
    return `This changed nothing in ${counted(games, 'game')} (${counted(positions, 'position')}).`;
  const effects = [
    outcomes.at(0)?.move === null && 'the position differs',
    gained.length > 0 && `${counted(gained.length, 'move')} gained`,
    lost.length > 0 && `${counted(lost.length, 'move')} lost`,
    changed.length > 0 && `${counted(changed.length, 'move')} with another outcome`,
  ];
  const when =
    trace.length > 0 && replay.moves.length > 0
      ? `After ${counted(replay.moves.length, 'move')}`
      : 'At the start';
  return `${when}: ${effects.filter(Boolean).join(', ')}.`;
}

/** "Before: e4 is empty." and "Now: e4 holds White's pawn." */
export function outcomeLines({ before, after }: ChangedOutcome): string[] {
  const line = (when: string, clauses: string[]): string[] => {
    const more = clauses.length > CLAUSES_SHOWN ? `; and ${clauses.length - CLAUSES_SHOWN} more` : '';
    const text = clauses.slice(0, CLAUSES_SHOWN).join('; ') + more;
    return text === '' ? [] : [`${when}: ${text}${text.endsWith('."') ? '' : '.'}`];
  };
  return [
    ...line(after.length > 0 ? 'Before' : 'Only before', before),
    ...line(before.length > 0 ? 'Now' : 'Only now', after),
  ];
}
