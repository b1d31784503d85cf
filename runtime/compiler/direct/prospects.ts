import type { Slice } from '../../../charts/analysis/slice.ts';
import type { Signature } from '../../forms/signatures.ts';
import type { Prepared } from '../prepared.ts';

/** What may become of an event that is on offer and not forbidden, judging by all that it can set off. */
export interface Prospects {
  /** It always commits. */
  isSure: boolean;
  mayPause: boolean;
}

export function prospectsOf(prepared: Prepared, slice: Slice, event: Signature): Prospects {
  const { analysis, lowered, signatures, concerned, prohibitions } = prepared;
  const { footprints } = analysis;
  if (
    slice.hosted.size > 0 ||
    lowered.charts.some(({ chart, lasting }) => lasting && slice.charts.has(chart))
  )
    return { isSure: false, mayPause: footprints.some(({ owes }) => owes.length > 0) };
  const prospects = { isSure: true, mayPause: false };
  const reached = new Set([event]);
  for (const signature of reached) {
    prospects.isSure &&= signature === event || !prohibitions.has(signature);
    for (const { chart, index } of concerned.get(signature) ?? []) {
      const { triggers, forbids, sends, implied, owes } = footprints[index];
      const isHeard = [...triggers, ...forbids].some((each) => signatures.matching(each).includes(signature));
      if (!isHeard || !slice.charts.has(chart)) continue;
      prospects.isSure &&= !slice.seeds.has(chart);
      prospects.mayPause ||= owes.length > 0;
      for (const message of [...sends, ...implied])
        for (const each of signatures.matching(message)) reached.add(each);
    }
  }
  return prospects;
}
