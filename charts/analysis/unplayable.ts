import { cycles } from './cycles.ts';
import { diagnostic, type Diagnostic } from '../model/diagnostic.ts';
import { isOffer, type Analysis, type Footprint } from './footprint.ts';
import { CHANCE } from '../model/meanings.ts';
import { mayMatch } from '../model/messages.ts';
import { listed } from '../model/names.ts';
import { actsInMoves, trialSlices } from './slice.ts';
import { arrowsOf, elementsOf, messageQueries } from '../model/walk.ts';
import type { Message } from '../model/query.ts';

/** Errors in what a program means by "legal", which only the whole program shows. */

/** The offers and bans of a verb, or of any, and those of the rules that `count` which its moves can set going. */
function involvedIn(
  analysis: Analysis,
  verb: string | undefined,
  counts: (each: Footprint) => boolean,
): Footprint[] {
  const isOfVerb = (message: Message): boolean => (verb ?? message.verb) === message.verb;
  const { footprints } = analysis;
  const involved = new Set([
    ...footprints.filter(({ chart, sends }) => chart.kind === 'offer' && isOfVerb(sends[0])),
    ...footprints.filter(({ forbids }) => forbids.some(isOfVerb)),
  ]);
  for (const footprint of involved) {
    const resumed = [...footprint.sends, ...footprint.implied, ...footprint.owes].flatMap((message) =>
      analysis.monitored.near(message).filter((entry) => mayMatch(message, entry.message)),
    );
    for (const { owner } of resumed) if (counts(owner)) involved.add(owner);
  }
  return [...involved];
}

/** What is on offer is known before anything is drawn for it. */
export function offersByChance(analysis: Analysis): Diagnostic[] {
  const draws = (verb: string | undefined): boolean =>
    involvedIn(analysis, verb, actsInMoves).some(({ reads }) => reads.has(CHANCE));
  return analysis.footprints.flatMap(({ chart, reads, owes, forbids, asks }) => {
    if (asks.some(({ foresees, verb }) => foresees && draws(verb))) {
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
  const askers = new Map(
    verbs.map((verb) => [
      verb,
      involvedIn(analysis, verb, ({ chart }) => slice.charts.has(chart)).filter(
        ({ asks }) => asks.length > 0,
      ),
    ]),
  );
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
