import type { Chart, Element } from '../../../charts/model/chart.ts';
import { CHANCE, HISTORY } from '../../../charts/model/meanings.ts';
import { mayMatch } from '../../../charts/model/messages.ts';
import { KIND, PIECE_KIND, PIECE_OWNER, PLAYER, type Value } from '../../../charts/model/model.ts';
import {
  and,
  argument,
  CAPTURE,
  conjuncts,
  DIRECT,
  isTrue,
  MOVE,
  MOVER,
  PLACE,
  type Formula,
  type Message,
  type Term,
  type Variable,
} from '../../../charts/model/query.ts';
import type { Slice } from '../../../charts/analysis/slice.ts';
import {
  arrowsOf,
  flatten,
  freeVariables,
  mapFormula,
  mapTerm,
  type Rewriter,
} from '../../../charts/model/walk.ts';
import { termFor, type Signature } from '../../forms/signatures.ts';
import { settles, substitution } from '../../../charts/model/unfold.ts';
import type { Prepared } from '../prepared.ts';
import { prospectsOf, sentBy } from './prospects.ts';

/**
 * A move is simple if all that its trial would do is take one piece to one of its Squares, from another or from off the
 * board, and then test some conditions. Its trial can then be cut short, or skipped.
 */
export interface SimpleMove {
  signature: Signature;
  /** The slots of the piece's Squares and, if it has no origin, of its kind. */
  from?: number;
  to: number;
  kind?: number;
  /** What must hold of the mover in the end, by the rules that ask for it. */
  guards: Map<Chart, Formula>;
  /** The other rules that the move can set off: it is simple only if none of these patterns matches. */
  exceptions: Message[];
  /** The same for rules on the piece's move: tests of its two Squares, made before it moves, that hold whenever one would be set off. */
  listeners: ((from: Variable, to: Variable) => Formula)[];
  /** Whether a move to an occupied Square is not simple. */
  takesOddly: boolean;
}

/** Says when a move is simple, if it can be, judging by the charts that trials run. */
export function simpleMoveOf(prepared: Prepared, slice: Slice, signature: Signature): SimpleMove | undefined {
  const { lowered, offers } = prepared;
  const charts = [...slice.charts];
  const hasOneTrigger = (chart: Chart): boolean =>
    chart.kind === 'universal' && chart.prechart.length === 1 && chart.prechart[0].kind === 'message';
  if (
    !charts.every(hasOneTrigger) ||
    lowered.charts.some(({ chart, lasting }) => lasting && slice.charts.has(chart))
  )
    return undefined;
  const isOffered = offers.some((offer) => offer.chart.kind === 'offer' && offer.signature === signature);
  return isOffered ? summary(prepared, slice, signature) : undefined;
}

/** The kind of piece that a message needs on the Square in one of its roles, if it names one. */
export function kindIn(message: Message, role: string): Value | undefined {
  const square = termFor(message, role);
  if (square?.kind !== 'variable') return undefined;
  const kinds = conjuncts(message.where).map((part) => settles(part, square, PIECE_KIND));
  return kinds.find((kind) => kind?.kind === 'constant')?.value;
}

/** Whether a step is one that trials leave out. */
function isIdle(element: Element, slice: Slice): boolean {
  return element.kind === 'message' && element.mode === 'executed' && !slice.sends.has(element.message);
}

function triggerOf({ prechart }: Chart): Message {
  return arrowsOf(prechart[0])[0].message;
}

/** Whether the trigger matches every event of its verb by the mover. */
function isCertain({ where, sender, args, binds }: Message): boolean {
  const terms = args.map(({ term }) => term);
  return (
    isTrue(where) &&
    sender === MOVER &&
    terms.every((term, index) => binds.some((bound) => bound === term) && terms.indexOf(term) === index)
  );
}

/** The piece that a chart's first step moves or places, by the slots of its trigger. */
function effectOf(
  chart: Chart,
  { slots }: Signature,
): (Pick<SimpleMove, 'from' | 'to' | 'kind'> & { message: Message }) | undefined {
  const [first] = chart.main;
  if (first?.kind !== 'message' || first.mode !== 'executed') return undefined;
  const { message } = first;
  const slotOf = (term: Term | undefined): number =>
    slots.findIndex(({ role }) => term !== undefined && argument(triggerOf(chart), role) === term);
  const [from, to, kind, on] = [
    message.sender,
    ...['to', DIRECT, 'on'].map((role) => argument(message, role)),
  ].map(slotOf);
  if (message.verb === MOVE && from > 0 && to > 0) return { message, from, to };
  const isPlaced = message.verb === PLACE && kind > 0 && on > 0 && argument(message, 'for') === MOVER;
  return isPlaced && slots[kind].type === KIND ? { message, kind, to: on } : undefined;
}

function summary(prepared: Prepared, slice: Slice, signature: Signature): SimpleMove | undefined {
  const { analysis, signatures, layout, indexes, prohibitions } = prepared;
  const charts = [...slice.charts];
  const isSteady = (formula: Formula): boolean => {
    const { reads, asks } = analysis.reading(formula);
    return asks.length === 0 && !reads.has(CHANCE) && !reads.has(HISTORY);
  };
  const guards = new Map<Chart, Formula>();
  const others: Chart[] = [];
  let effect: ReturnType<typeof effectOf>;
  for (const chart of charts.filter((each) => signatures.matching(triggerOf(each)).includes(signature))) {
    const [first, ...rest] = chart.main;
    const tests = rest.flatMap((element) =>
      element.kind === 'condition' &&
      element.temperature === 'hot' &&
      isSteady(element.where) &&
      freeVariables(element.where).every(({ id }) => id === MOVER.id)
        ? [element.where]
        : [],
    );
    const isAlways = isCertain(triggerOf(chart));
    const own =
      isAlways && flatten(rest).every((element) => isIdle(element, slice))
        ? effectOf(chart, signature)
        : undefined;
    if (isAlways && first?.kind === 'barrier' && first.until === 'end' && tests.length === rest.length)
      guards.set(chart, and(...tests));
    else if (own && !effect) effect = own;
    else others.push(chart);
  }
  const isSquare = (slot?: number): boolean =>
    slot === undefined || signature.slots[slot].type === layout.board?.class;
  if (!effect || signature.slots[0].type !== PLAYER || !isSquare(effect.from) || !isSquare(effect.to))
    return undefined;

  const { message, ...slots } = effect;
  const hearing = charts.filter((chart) => mayMatch(message, triggerOf(chart)));
  const watched = [...guards.values(), ...hearing.map((chart) => triggerOf(chart).where)];
  const reads = new Set([
    PIECE_KIND,
    PIECE_OWNER,
    ...watched.flatMap((test) => [...analysis.reading(test).reads]),
  ]);
  /** Whether a chart, or what it sets off, can refuse the move or change what decides that. */
  const bears = (chart: Chart): boolean => {
    const footprint = analysis.footprints[indexes.get(chart) ?? 0];
    const sent = sentBy(prepared, footprint);
    const { isSure, writes } = prospectsOf(prepared, slice, sent);
    const mayRefuse = !isSure || slice.seeds.has(chart) || sent.some((each) => prohibitions.has(each));
    return (
      mayRefuse || footprint.reads.has(CHANCE) || [...footprint.writes, ...writes].some((id) => reads.has(id))
    );
  };
  const [exceptions, listeners] = [
    others.filter(bears).map((chart) => narrowedTrigger(chart, isSteady)),
    hearing.filter(bears),
  ];
  if (!exceptions.every(({ where }) => isSteady(where)) || (slots.from === undefined && listeners.length > 0))
    return undefined;
  return {
    signature,
    ...slots,
    guards,
    exceptions,
    listeners: listeners.map(
      (chart) => (origin, target) => beforehand(prepared, triggerOf(chart), origin, target),
    ),
    takesOddly:
      slots.from === undefined || charts.some((chart) => triggerOf(chart).verb === CAPTURE && bears(chart)),
  };
}

/** A chart's trigger, with the test that all else in it hangs on. */
function narrowedTrigger(chart: Chart, isSteady: (formula: Formula) => boolean): Message {
  const [trigger, [first, ...rest]] = [triggerOf(chart), chart.main];
  if (first?.kind !== 'if' || rest.length > 0 || first.otherwise.length > 0 || !isSteady(first.where))
    return trigger;
  return { ...trigger, binds: [...trigger.binds, ...first.binds], where: and(trigger.where, first.where) };
}

/** Keeps what the trigger says of the piece itself and of the geometry, and drops whatever else reads the board. */
function beforehand(
  { concepts, layout }: Prepared,
  { sender, args, binds, where }: Message,
  from: Variable,
  to: Variable,
): Formula {
  const roles: [Term | undefined, Variable][] = [
    [sender, to],
    ...args.map(({ role, term }): [Term, Variable] => [term, role === 'from' ? from : to]),
  ];
  const given = roles.flatMap(([term, square]): [Variable, Term][] =>
    term?.kind === 'variable' && binds.includes(term) ? [[term, square]] : [],
  );
  let readsBoard = false;
  const rewriter: Rewriter = {
    term(term) {
      if (term.kind === 'property' && term.owner === sender && layout.property(term.property).carried)
        return { ...term, owner: from };
      readsBoard ||=
        !['variable', 'constant', 'arithmetic', 'measure'].includes(term.kind) ||
        (term.kind === 'measure' && concepts.measure(term.measure).reads.length > 0);
      return mapTerm(term, rewriter);
    },
    formula(formula) {
      const isLogic = ['and', 'or', 'not', 'compare'].includes(formula.kind);
      readsBoard ||=
        !isLogic &&
        ('member' in formula || concepts.relation(formula)?.reads(formula, layout.model).length !== 0);
      return mapFormula(formula, rewriter);
    },
  };
  const parts = conjuncts(where).flatMap((part) => {
    readsBoard = freeVariables(part).some(
      (variable) => variable.id !== MOVER.id && !given.some(([bound]) => bound === variable),
    );
    const rewritten = rewriter.formula(part);
    return readsBoard ? [] : [rewritten];
  });
  return substitution(given).formula(and(...parts));
}
