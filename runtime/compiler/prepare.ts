import { isOffer, type Analysis } from '../../charts/analysis/footprint.ts';
import { CHANCE, HISTORY } from '../../charts/model/meanings.ts';
import { NUMBER, PLAYER, WORD } from '../../charts/model/model.ts';
import { append } from '../../charts/model/names.ts';
import {
  and,
  argument,
  conjuncts,
  MOVER,
  type Formula,
  type Message,
  type Term,
} from '../../charts/model/query.ts';
import {
  elementsOf,
  freeVariables,
  includes,
  limitedIn,
  messagesOf,
  messageTerms,
  visit,
} from '../../charts/model/walk.ts';
import type { LoweredChart } from '../forms/cuts.ts';
import { Emitter } from './tree/emitter.ts';
import { Layout } from '../forms/layout.ts';
import { addSite, lower } from './lower/lower.ts';
import type { Optimisations } from '../forms/optimisations.ts';
import { Planner } from './plan/planner.ts';
import { QueryCode, type Groundwork } from './query/query-code.ts';
import { Signatures, type Offer, type Signature } from '../forms/signatures.ts';
import { freshVariable } from '../../charts/model/unfold.ts';
import type { Prepared } from './prepared.ts';
import type { Concepts } from './verb-code.ts';

/** The passes before code is written: layout, signatures, lowering, and who is concerned with which event. */
export function prepare(analysis: Analysis, concepts: Concepts, optimisations: Optimisations): Prepared {
  const { model, definitions, charts } = analysis.specification;
  const layout = new Layout(analysis, optimisations.index);
  const planner = new Planner(layout, concepts, definitions, optimisations);
  const lowered = lower(charts, layout);
  const ground: Groundwork = {
    layout,
    concepts,
    planner,
    keepsAnswers:
      optimisations.plan &&
      analysis.footprints.some(({ chart, asks }) => chart.kind === 'prohibition' && asks.length > 0) &&
      // What a live copy holds back can change with no write.
      lowered.cuts.every(
        ({ forbids, outOfTurn }) =>
          forbids.length === 0 && outOfTurn.every(({ mode }) => mode === 'executed'),
      ),
    isCached: ({ id, cases: [{ parameters } = { parameters: [] }] }) => {
      const use: Formula = { kind: 'defined', definition: id, args: [] };
      const { reads, asks } = analysis.reading(use);
      const isOfPlayers = parameters.length <= 2 && parameters.every(({ type }) => type === PLAYER);
      const isSteady = asks.length === 0 && !reads.has(CHANCE) && !reads.has(HISTORY);
      return (
        optimisations.plan && model.players.length > 0 && isOfPlayers && isSteady && planner.isCostly(use)
      );
    },
  };
  const typing = new QueryCode(ground, new Emitter(), () => {});
  const signatures = new Signatures(analysis, layout, (term) => typing.typeOf(term));

  const prohibitions: Prepared['prohibitions'] = new Map();
  for (const { chart, forbids } of analysis.footprints.filter((each) => each.chart.kind === 'prohibition')) {
    const site = addSite(lowered, chart, chart.span);
    for (const signature of signatures.matching(forbids[0]))
      append(prohibitions, signature, { message: forbids[0], site });
  }
  const concerned = new Map<Signature, LoweredChart[]>();
  for (const chart of lowered.charts) {
    // A wait for a state may be ended by any write.
    const named = elementsOf(chart.chart)
      .flatMap(messagesOf)
      .flatMap((message) => signatures.matching(message));
    for (const signature of chart.cuts.some(({ until }) => until) ? signatures.all : new Set(named))
      append(concerned, signature, chart);
  }
  const declared = analysis.footprints
    .filter(({ chart }) => isOffer(chart))
    .map(({ chart, sends }) => ({ chart, message: sends[0] }));
  const inputs = analysis.inputs.map(({ chart, message }) => ({ chart, message: asOffer(message) }));
  const offers = [...declared, ...inputs].flatMap(({ chart, message }): Offer[] => {
    const signature = signatures.of(message.property === undefined ? message : { ...message, verb: '#set' });
    return signature ? [{ chart, message, signature, listed: isListable(message, layout) }] : [];
  });
  const isMove = new Uint8Array(signatures.all.length);
  for (const { chart, signature } of model.players.length > 0 ? offers : []) {
    if (signature.slots[0].type === PLAYER && signature.property === undefined)
      isMove[signature.id] = chart.kind === 'action' ? 2 : 1;
  }
  return {
    ...ground,
    analysis,
    lowered,
    signatures,
    offers,
    indexes: new Map(charts.map((chart, index) => [chart, index])),
    prohibitions,
    concerned,
    isMove,
    optimisations,
  };
}

/** A monitored message as an offer: whatever fits its words may happen, whether or not the rule's tests then hold. */
function asOffer(message: Message): Message {
  // "The player" fits any player. Bound under its own name, it would hide the one for whom moves are listed.
  const anyPlayer = freshVariable(MOVER);
  const loosened = (term: Term): Term => {
    if (term.kind === 'variable') return term.id === MOVER.id ? anyPlayer : term;
    return term.kind === 'constant' ? term : freshVariable({ name: '', type: WORD });
  };
  const sender = message.sender && loosened(message.sender);
  const args = message.args
    .filter(({ role }) => message.property === undefined || role === 'to')
    .map(({ role, term }) => ({ role, term: loosened(term) }));
  const binds = [
    ...new Set(messageTerms({ ...message, sender, args }).filter((term) => term.kind === 'variable')),
  ];
  const isAlternatives = (part: Message['where']): boolean =>
    (part.kind === 'or' || part.kind === 'range') &&
    freeVariables(part).every((variable) => includes(binds, variable)) &&
    !readsState(part);
  return { ...message, sender, args, binds, where: and(...conjuncts(message.where).filter(isAlternatives)) };
}

function readsState(formula: Message['where']): boolean {
  let found = false;
  visit(formula, ({ kind }) => (found ||= kind === 'property' || kind === 'defined'));
  return found;
}

function isListable(message: Message, layout: Layout): boolean {
  const limited = limitedIn(message.where);
  const hasValue = message.property === undefined || argument(message, 'to') !== undefined;
  return (
    hasValue &&
    message.binds.every(({ id, type }) => limited.has(id) || (type !== NUMBER && layout.hasClass(type)))
  );
}
