import type { Chart } from '../../../charts/model/chart.ts';
import { mayMatch } from '../../../charts/model/messages.ts';
import { PIECE_KIND } from '../../../charts/model/model.ts';
import { argument, MOVER } from '../../../charts/model/query.ts';
import type { Slice } from '../../../charts/analysis/slice.ts';
import { flatten, messageTerms } from '../../../charts/model/walk.ts';
import { SENDER } from '../../forms/signatures.ts';
import { alternativesOf } from '../../../charts/model/unfold.ts';
import type { Prepared } from '../code/unit.ts';
import { isIdle, kindIn, triggerOf } from './simple-moves.ts';

/**
 * A rule may have the mover choose what kind their piece becomes. If the guard watches neither the old kind nor any of
 * the new ones, and no other rule of a trial hears of it, every choice ends as the plain move would.
 *
 * Gives the number of choices, or nothing if the rule is not of this sort.
 */
export function unseenChoices(
  { layout, offers }: Prepared,
  slice: Slice,
  chart: Chart,
  watched: ReadonlySet<string>,
): number | undefined {
  const [choice, change, ...rest] = chart.main;
  if (choice?.kind !== 'message' || choice.mode !== 'owed' || choice.temperature !== 'hot') return undefined;
  if (change?.kind !== 'message' || change.mode !== 'executed') return undefined;
  const [trigger, owed, write] = [triggerOf(chart), choice.message, change.message];
  const [chosen, ...others] = owed.binds;
  const kinds = chosen && others.length === 0 ? alternativesOf(owed.where, chosen) : undefined;
  const isUnwatched = (kind: unknown): boolean =>
    layout.model.pieces.some(({ name }) => name === kind && !watched.has(name));
  const isUnseen =
    owed.sender === MOVER &&
    messageTerms(owed).every((term) => term === MOVER || term === chosen) &&
    owed.args.some(({ term }) => term === chosen) &&
    !offers.some(({ message }) => message.verb === owed.verb) &&
    write.property === PIECE_KIND &&
    write.sender === trigger.sender &&
    argument(write, 'to') === chosen &&
    flatten(rest).every((element) => isIdle(element, slice)) &&
    isUnwatched(kindIn(trigger, SENDER)) &&
    kinds?.every(isUnwatched) === true &&
    ![...slice.charts].some((each) => [owed, write].some((message) => mayMatch(message, triggerOf(each))));
  return isUnseen ? new Set(kinds).size : undefined;
}
