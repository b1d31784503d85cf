import type { Chart, Element } from '../../../charts/model/chart.ts';
import { CHANCE, HISTORY } from '../../../charts/analysis/footprint.ts';
import { mayMatch } from '../../../charts/model/messages.ts';
import { PIECE_KIND, PLAYER, type Value } from '../../../charts/model/model.ts';
import {
  and,
  argument,
  CAPTURE,
  conjuncts,
  isTrue,
  MOVE,
  MOVER,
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
import type { Prepared } from '../code/unit.ts';

/**
 * A move is plain if all that its trial would do is take one piece from one of its Squares to another, and then
 * test some conditions. Its trial can then be cut short, or skipped.
 */
export interface PlainMove {
  signature: Signature;
  /** The slots of the piece's two Squares. */
  from: number;
  to: number;
  /** What must hold of the mover in the end. */
  guard: Formula;
  /** The rules that ask for that. */
  guardians: Chart[];
  /** The other rules that the move can set off: it is plain only if none of these patterns matches. */
  exceptions: Message[];
  /** The same for rules on the piece's move. */
  listeners: Listener[];
  hasCaptureRules: boolean;
}

export interface Listener {
  chart: Chart;
  /** A test of two Squares, made before the piece moves, that holds whenever the rule would be set off and, if `isExact`, only then. */
  before(from: Variable, to: Variable): { test: Formula; isExact: boolean };
}

/** Finds the first kind of move that can be plain, judging by the charts that trials run. */
export function plainMoveOf(prepared: Prepared, slice: Slice): PlainMove | undefined {
  const { lowered, offers } = prepared;
  const charts = [...slice.charts];
  const isSimple = (chart: Chart): boolean =>
    chart.kind === 'universal' && chart.prechart.length === 1 && chart.prechart[0].kind === 'message';
  if (
    !charts.every(isSimple) ||
    lowered.charts.some(({ chart, lasting }) => lasting && slice.charts.has(chart))
  )
    return undefined;
  const signatures = new Set(
    offers.filter(({ chart }) => chart.kind === 'offer').map(({ signature }) => signature),
  );
  return [...signatures].map((signature) => summary(prepared, slice, signature)).find(Boolean);
}

/** The kind of piece that a message needs on the Square in one of its roles, if it names one. */
export function kindIn(message: Message, role: string): Value | undefined {
  const square = termFor(message, role);
  if (square?.kind !== 'variable') return undefined;
  const kinds = conjuncts(message.where).map((part) => settles(part, square, PIECE_KIND));
  return kinds.find((kind) => kind?.kind === 'constant')?.value;
}

/** Whether a step is one that trials leave out. */
export function isIdle(element: Element, slice: Slice): boolean {
  return element.kind === 'message' && element.mode === 'executed' && !slice.sends.has(element.message);
}

export function triggerOf({ prechart }: Chart): Message {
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

function summary(
  { analysis, signatures, layout }: Prepared,
  slice: Slice,
  signature: Signature,
): PlainMove | undefined {
  const charts = [...slice.charts];
  const isSteady = (formula: Formula): boolean => {
    const { reads, asks } = analysis.reading(formula);
    return asks.length === 0 && !reads.has(CHANCE) && !reads.has(HISTORY);
  };
  const guards = new Map<Chart, Formula>();
  const exceptions: Message[] = [];
  let effect: { message: Message; from: number; to: number } | undefined;
  for (const chart of charts.filter((each) => signatures.matching(triggerOf(each)).includes(signature))) {
    const trigger = triggerOf(chart);
    const [first, ...rest] = chart.main;
    const slotOf = (term: Term | undefined): number =>
      signature.slots.findIndex(({ role }) => term !== undefined && argument(trigger, role) === term);
    const tests = rest.flatMap((element) =>
      element.kind === 'condition' &&
      element.temperature === 'hot' &&
      isSteady(element.where) &&
      freeVariables(element.where).every(({ id }) => id === MOVER.id)
        ? [element.where]
        : [],
    );
    const moved =
      first?.kind === 'message' && first.mode === 'executed' && first.message.verb === MOVE
        ? first.message
        : undefined;
    const [from, to] = [slotOf(moved?.sender), slotOf(moved && argument(moved, 'to'))];
    if (
      isCertain(trigger) &&
      first?.kind === 'barrier' &&
      first.until === 'end' &&
      tests.length === rest.length
    )
      guards.set(chart, and(...tests));
    else if (
      isCertain(trigger) &&
      moved &&
      !effect &&
      from > 0 &&
      to > 0 &&
      flatten(rest).every((element) => isIdle(element, slice))
    )
      effect = { message: moved, from, to };
    else {
      const only =
        first?.kind === 'if' && rest.length === 0 && first.otherwise.length === 0 && isSteady(first.where)
          ? first
          : undefined;
      exceptions.push(
        only
          ? { ...trigger, binds: [...trigger.binds, ...only.binds], where: and(trigger.where, only.where) }
          : trigger,
      );
    }
  }
  const isSquare = (slot: number): boolean => signature.slots[slot].type === layout.board?.class;
  if (
    !effect ||
    signature.slots[0].type !== PLAYER ||
    !isSquare(effect.from) ||
    !isSquare(effect.to) ||
    !exceptions.every(({ where }) => isSteady(where))
  )
    return undefined;
  const { message, from, to } = effect;
  const isCarried = (id: string): boolean => layout.property(id).carried === true;
  return {
    signature,
    from,
    to,
    guard: and(...guards.values()),
    guardians: [...guards.keys()],
    exceptions,
    listeners: charts
      .filter((chart) => mayMatch(message, triggerOf(chart)))
      .map((chart) => ({
        chart,
        before: (origin, target) => beforehand(triggerOf(chart), origin, target, isCarried),
      })),
    hasCaptureRules: charts.some((chart) => triggerOf(chart).verb === CAPTURE),
  };
}

/** Keeps what the trigger says of the piece itself and of the geometry, and drops whatever else reads the board. */
function beforehand(
  { sender, args, binds, where }: Message,
  from: Variable,
  to: Variable,
  isCarried: (id: string) => boolean,
): ReturnType<Listener['before']> {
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
      if (term.kind === 'property' && term.owner === sender && isCarried(term.property))
        return { ...term, owner: from };
      readsBoard ||=
        !['variable', 'constant', 'arithmetic', 'measure'].includes(term.kind) ||
        (term.kind === 'measure' && ['random', 'occurrences'].includes(term.measure));
      return mapTerm(term, rewriter);
    },
    formula(formula) {
      readsBoard ||= !['and', 'or', 'not', 'compare', 'region', 'light', 'between'].includes(formula.kind);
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
  const isBoundOnce =
    new Set(given.map(([variable]) => variable)).size === roles.length && binds.length === roles.length;
  return {
    test: substitution(given).formula(and(...parts)),
    isExact: isBoundOnce && parts.length === conjuncts(where).length,
  };
}
