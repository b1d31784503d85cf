import type { Footprint } from '../../../charts/analysis/footprint.ts';
import type { Slice } from '../../../charts/analysis/slice.ts';
import type { Signature } from '../../forms/signatures.ts';
import type { Prepared } from '../prepared.ts';

/** What may become of some events in a trial, judging by all that they can set off. */
export interface Prospects {
  /** Nothing that follows can refuse the move, or hold it up. */
  isSure: boolean;
  mayPause: boolean;
  /** The properties that what follows may write. */
  writes: Set<string>;
}

export function sentBy({ signatures }: Prepared, { sends, implied }: Footprint): Signature[] {
  return [...sends, ...implied].flatMap((message) => signatures.matching(message));
}

export function prospectsOf(prepared: Prepared, slice: Slice, events: Signature[]): Prospects {
  const { analysis, lowered, signatures, concerned, prohibitions } = prepared;
  const { footprints } = analysis;
  const isOpen =
    slice.hosted.size > 0 || lowered.charts.some(({ chart, lasting }) => lasting && slice.charts.has(chart));
  const prospects = {
    isSure: !isOpen,
    mayPause: isOpen && footprints.some(({ owes }) => owes.length > 0),
    writes: new Set<string>(),
  };
  const reached = new Set(events);
  for (const signature of reached) {
    for (const { chart, index } of concerned.get(signature) ?? []) {
      const { triggers, forbids, owes, writes } = footprints[index];
      const isHeard = [...triggers, ...forbids].some((each) => signatures.matching(each).includes(signature));
      if (!isHeard || !slice.charts.has(chart)) continue;
      const sent = sentBy(prepared, footprints[index]);
      prospects.isSure &&= !slice.seeds.has(chart) && !sent.some((each) => prohibitions.has(each));
      prospects.mayPause ||= owes.length > 0;
      for (const id of writes) prospects.writes.add(id);
      for (const each of sent) reached.add(each);
    }
  }
  return prospects;
}
