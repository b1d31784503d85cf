import type { Chart, Element } from '../../../charts/model/chart.ts';
import { CHANCE, HISTORY } from '../../../charts/model/meanings.ts';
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
import type { Prepared } from '../prepared.ts';

/**
 * A move is simple if all that its trial would do is take one piece from one of its Squares to another, and then
 * test some conditions. Its trial can then be cut short, or skipped.
 */
export interface SimpleMove {
  signature: Signature;
  /** The slots of the piece's two Squares. */
  from: number;
  to: number;
  /** What must hold of the mover in the end. */
  guard: Formula;
  /** The rules that ask for that. */
  guardians: Chart[];
  /** The other rules that the move can set off: it is simple only if none of these patterns matches. */
  exceptions: Message[];
  /** The same for rules on the piece's move: tests of its two Squares, made before it moves, that hold whenever one would be set off. */
  listeners: ((from: Variable, to: Variable) => Formula)[];
  hasCaptureRules: boolean;
}

/** Finds the first kind of move that can be simple, judging by the charts that trials run. */
export function simpleMoveOf(prepared: Prepared, slice: Slice): SimpleMove | undefined {
  const { lowered, offers } = prepared;
  const charts = [...slice.charts];
  const hasOneTrigger = (chart: Chart): boolean =>
    chart.kind === 'universal' && chart.prechart.length === 1 && chart.prechart[0].kind === 'message';
  if (
    !charts.every(hasOneTrigger) ||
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

function summary(prepared: Prepared, slice: Slice, signature: Signature): SimpleMove | undefined {
  const { analysis, signatures, layout } = prepared;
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
  return {
    signature,
    from,
    to,
    guard: and(...guards.values()),
    guardians: [...guards.keys()],
    exceptions,
    listeners: charts
      .filter((chart) => mayMatch(message, triggerOf(chart)))
      .map((chart) => (origin, target) => beforehand(prepared, triggerOf(chart), origin, target)),
    hasCaptureRules: charts.some((chart) => triggerOf(chart).verb === CAPTURE),
  };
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
