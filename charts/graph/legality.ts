import type { Span } from '../model/diagnostic.ts';
import { oneLine } from '../draw/text.ts';
import { isOffer, type Analysis, type Footprint } from '../analysis/footprint.ts';
import { mayMatch } from '../model/messages.ts';
import { append } from '../model/names.ts';
import { HISTORY } from '../model/meanings.ts';
import type { Formula } from '../model/query.ts';
import { trialSlices } from '../analysis/slice.ts';
import { elementsOf, queriesOf, visit } from '../model/walk.ts';
import { lingers } from './company.ts';
import type { EdgeList } from './edge-list.ts';
import type { Narrowing } from './narrowing.ts';

type Question = Formula & { kind: 'legal' };

/** The questions that a chart asks, each with the sentence that has it: its own, a definition, or what makes positions the same. */
function questionsOf(
  { chart }: Footprint,
  { specification: { definitions, model }, ownReads }: Analysis,
): Map<Question, Span> {
  const questions = new Map<Question, Span>();
  const queries = new Map(
    elementsOf(chart)
      .flatMap(queriesOf)
      .map((query) => [query, chart.span]),
  );
  for (const [query, sentence] of queries)
    visit(query, (part) => {
      if (part.kind === 'legal') questions.set(part, sentence);
      if (ownReads(part).includes(HISTORY))
        for (const { term } of model.position) queries.set(term, sentence);
      const cases = 'definition' in part && definitions.find(({ id }) => id === part.definition)?.cases;
      for (const { where, value, span } of cases || []) queries.set(where, span).set(value ?? where, span);
    });
  return questions;
}

function partIn({ chart, forbids }: Footprint): string {
  if (isOffer(chart)) return 'offers such a move';
  if (elementsOf(chart).some((each) => each.kind === 'condition' && each.temperature === 'hot'))
    return 'can refuse such a move';
  return forbids.length > 0
    ? 'can forbid such a move, or a part of it'
    : 'acts in such a move before it is judged';
}

/**
 * A move is legal if it is offered and would commit. So its offers decide, and the rules that those set off in a trial,
 * and whatever forbids any of them. The list must already have its causal and blocking edges.
 */
export function addLegalityEdges(list: EdgeList, analysis: Analysis, narrowing: Narrowing | undefined): void {
  const { footprints } = analysis;
  const askers = footprints.filter(({ asks }) => asks.length > 0);
  if (askers.length === 0) return;
  const { charts } = trialSlices(analysis).question;
  const byName = new Map(footprints.map((footprint) => [footprint.chart.name, footprint]));
  const [sequels, blockers] = [new Map<Footprint, Footprint[]>(), new Map<Footprint, Footprint[]>()];
  for (const edge of list.edges) {
    const [from, to] = [byName.get(edge.from), byName.get(edge.to)];
    if (from && to && edge.kind === 'causal' && charts.has(to.chart)) append(sequels, from, to);
    if (from && to && edge.kind === 'blocking') append(blockers, to, from);
  }
  const lingering = footprints.filter((each) => charts.has(each.chart) && lingers(each));

  const decidersOf = ({ move, except }: Question, asker: Footprint): Footprint[] => {
    const isAsked = (owner: Footprint): boolean => {
      const [message] = owner.sends;
      if (!move) return owner.chart.kind === 'offer' && message.verb !== except;
      if (!isOffer(owner.chart) || message.verb !== move.verb) return false;
      const asked = { message: { ...move, sender: undefined }, owner: asker };
      return !narrowing || (mayMatch(message, asked.message) && narrowing.fits({ message, owner }, asked));
    };
    const found = new Set([...footprints.filter(isAsked), ...lingering]);
    for (const each of found) for (const next of sequels.get(each) ?? []) found.add(next);
    return [...found].flatMap((each) => [each, ...(blockers.get(each) ?? [])]);
  };
  for (const asker of askers)
    for (const [question, sentence] of questionsOf(asker, analysis)) {
      const { name } = asker.chart;
      const about = oneLine((question.span ?? question.move?.span ?? sentence).text);
      for (const decider of new Set(decidersOf(question, asker))) {
        const reason = `${name} asks what is legal, at “${about}”, and ${decider.chart.name} ${partIn(decider)}.`;
        list.add('legality', decider.chart.name, name, { topic: 'a legal move', about, reason });
      }
    }
}
