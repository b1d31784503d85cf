import type { Entry } from '../../../protocols/session.ts';
import type { Refused } from '../state.ts';

/** The trace, a page at a time. A ticking clock would drown all else, so a run of time passing is folded. */

export type Row =
  | { kind: 'entry'; at: number }
  | { kind: 'refused'; at: number; refused: Refused }
  /** The entries from `at` up to `end`. */
  | { kind: 'fold'; at: number; end: number };

export const PAGE = 30;

/** `unfolded` holds the first entries of the runs to show whole, and `pinned` is an entry never to fold. */
export function rowsOf(
  history: readonly Entry[],
  refusals: readonly Refused[],
  unfolded: ReadonlySet<number>,
  pinned: number | undefined,
): Row[] {
  const rows: Row[] = [];
  const hasRefusal = new Set(refusals.map(({ at }) => at));
  const isFoldable = (at: number): boolean =>
    history[at]?.isTimePassing && at !== pinned && at < history.length - 1;
  for (let at = 0; at <= history.length;) {
    if (hasRefusal.has(at))
      for (const refused of refusals) if (refused.at === at) rows.push({ kind: 'refused', at, refused });
    let end = at + 1;
    while (isFoldable(at) && isFoldable(end) && !hasRefusal.has(end)) end++;
    if (end - at > 1 && !unfolded.has(at)) rows.push({ kind: 'fold', at, end });
    else
      for (let each = at; each < Math.min(end, history.length); each++)
        rows.push({ kind: 'entry', at: each });
    at = end;
  }
  return rows;
}
