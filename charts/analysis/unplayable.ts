import { cycles } from './cycles.ts';
import { diagnostic, type Diagnostic } from '../model/diagnostic.ts';
import { isOffer, type Analysis, type Footprint } from './footprint.ts';
import { CHANCE } from '../model/meanings.ts';
import { mayMatch } from '../model/messages.ts';
import { listed } from '../model/names.ts';
import { actsInMoves, trialSlices } from './slice.ts';
import { arrowsOf, elementsOf, messageQueries } from '../model/walk.ts';

/** Errors in what a program means by "legal", which only the whole program shows. */

/** What is on offer is known before anything is drawn for it. */
export function offersByChance(analysis: Analysis): Diagnostic[] {
  const draws = analysis.footprints.some((each) => actsInMoves(each) && each.reads.has(CHANCE));
  return analysis.footprints.flatMap(({ chart, reads, owes, forbids, asks }) => {
    if (draws && asks.some(({ foresees }) => foresees)) {
      const message =
        'This asks how a move would end, and moves here draw on chance. Test the position before the move instead.';
      return [diagnostic('undrawn-chance', chart.span, message, { rules: [chart.name] })];
    }
    if (!reads.has(CHANCE)) return [];
    const isOffered = (verb: string): boolean =>
      analysis.footprints.some((each) => isOffer(each.chart) && each.sends[0].verb === verb);
    const choices = isOffer(chart)
      ? elementsOf(chart).flatMap((element) => arrowsOf(element).map(({ message }) => message))
      : [...owes, ...forbids.filter(({ verb }) => chart.kind === 'prohibition' || isOffered(verb))];
    const drawing = choices.find((message) =>
      messageQueries(message).some((query) => analysis.reading(query).reads.has(CHANCE)),
    );
    const advice =
      'Draw first, in a "when" rule that keeps the result ("the die changes to a random number from 1 to 6"), and speak of that here.';
    return drawing
      ? [
          diagnostic(
            'undrawn-chance',
            drawing.span,
            `What can be played would depend on chance that has not been drawn. ${advice}`,
            { rules: [chart.name] },
          ),
        ]
      : [];
  });
}

/** Legality that is asked for while it is being worked out would never be settled. */
export function circularLegality(analysis: Analysis): Diagnostic[] {
  const { footprints } = analysis;
  if (!footprints.some(({ asks }) => asks.length > 0)) return [];
  const slice = trialSlices(analysis).question;
  const offers = footprints.filter(({ chart }) => chart.kind === 'offer');
  const verbs = [...new Set(offers.map(({ sends }) => sends[0].verb))];
  const askers = new Map<string, Footprint[]>();
  for (const verb of verbs) {
    const involved = new Set(offers.filter(({ sends }) => sends[0].verb === verb));
    for (const each of footprints)
      if (each.forbids.some((message) => message.verb === verb)) involved.add(each);
    for (const footprint of involved) {
      const resumed = [...footprint.sends, ...footprint.implied, ...footprint.owes].flatMap((message) =>
        analysis.monitored.near(message).filter((entry) => mayMatch(message, entry.message)),
      );
      for (const { owner } of resumed) if (slice.charts.has(owner.chart)) involved.add(owner);
    }
    askers.set(
      verb,
      [...involved].filter(({ asks }) => asks.length > 0),
    );
  }
  const asked = ({ asks }: Footprint): string[] =>
    // What is asked about the end of a move is asked inside an "otherwise".
    asks.some(({ foresees }) => foresees)
      ? []
      : asks.flatMap(({ verb, except, otherwise }) =>
          otherwise ? [] : verb ? [verb] : verbs.filter((each) => each !== except),
        );
  return cycles(verbs, (verb) => askers.get(verb)?.flatMap(asked) ?? []).map((group) => {
    const rules = [...new Set(group.flatMap((verb) => askers.get(verb) ?? []))].filter((each) =>
      asked(each).some((verb) => group.includes(verb)),
    );
    const names = rules.map(({ chart }) => chart.name);
    const message =
      `Whether a player ${listed(
        group.map((verb) => `"${verb}"`),
        'or',
      )} legally depends on itself, through ${listed(names)}. ` +
      'Test the board with a definition instead of asking what the player can do.';
    return diagnostic('circular', rules[0].chart.span, message, { rules: names });
  });
}
