import type { Chart, Element } from '../../charts/model/chart.ts';
import { KIND, PIECE_KIND, PIECE_OWNER, PLAYER, type ValueType } from '../../charts/model/model.ts';
import {
  and,
  argument,
  CAPTURE,
  equal,
  exists,
  MOVE,
  MOVER,
  isTrue,
  not,
  PASS_TURN,
  PLACE,
  property,
  TRUE,
  type Formula,
  type Message,
  type Term,
  type Variable,
} from '../../charts/model/query.ts';
import { substitution } from '../../charts/model/unfold.ts';
import { arrowsOf, elementsOf, includes } from '../../charts/model/walk.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { verbKey } from '../../grammar/parse/vocabulary.ts';
import { contains, isNothing } from './formulas.ts';

/** A kind of move that a game offers, and the roles in which it names where from, where to and what kind of piece. */
export interface MoveVerb {
  verb: string;
  from?: string;
  to?: string;
  kind?: string;
  /** What it names if it neither goes nor places: pieces that it handles, unless another type is given. */
  parts?: { role: string; type?: ValueType }[];
}

/** The parts of one move, as terms. */
export interface Roles {
  player: Term;
  from?: Term;
  to?: Term;
  kind?: Term;
}

export function isPass({ verb }: MoveVerb): boolean {
  return verbKey(verb) === verbKey('pass');
}

export function offered({ main: [first] }: Chart): Message {
  return first.kind === 'forbid' ? first.message : arrowsOf(first)[0].message;
}

export function verbOfOffer(scope: Scope, { verb, args }: Message): MoveVerb {
  const roleOf = (type: string | undefined, isWanted: (role: string) => boolean): string | undefined =>
    args.findLast(({ role, term }) => scope.typeOf(term) === type && isWanted(role))?.role;
  const squares = scope.builder.model.board?.class;
  const targets = args.filter(({ role, term }) => role !== 'from' && scope.typeOf(term) === squares);
  if (targets.length === 0 || targets.some(({ role }) => role === 'of'))
    return { verb, parts: args.map(({ role, term }) => ({ role, type: scope.typeOf(term) })) };
  return {
    verb,
    from: roleOf(squares, (role) => role === 'from'),
    to: roleOf(squares, (role) => role !== 'from'),
    kind: roleOf(KIND, () => true),
  };
}

export function sentBy(chart: Chart): Message[] {
  return elementsOf(chart)
    .flatMap(arrowsOf)
    .flatMap(({ mode, message }) => (mode === 'executed' ? [message] : []));
}

export function changesPieces({ verb, property: id }: Message): boolean {
  return [MOVE, PLACE, CAPTURE].includes(verb) || id === PIECE_KIND || id === PIECE_OWNER;
}

export function triggersOf({ prechart }: Pick<Chart, 'prechart'>): Message[] {
  return prechart.flatMap(arrowsOf).map(({ message }) => message);
}

/** What a test from another sentence says of a move, given that sentence's pattern of the move. */
export function applied(
  scope: Scope,
  pattern: Message,
  test: Formula,
  verb: MoveVerb,
  roles: Roles,
  more: [Variable, Term][] = [],
): Formula {
  const given: [Term | undefined, Term | undefined][] = [
    [pattern.sender, roles.player],
    ...(['from', 'to', 'kind'] as const).map((role): [Term | undefined, Term | undefined] => [
      argument(pattern, verb[role] ?? ''),
      roles[role],
    ]),
  ];
  const pairs: [Variable, Term][] = [[MOVER, roles.player], ...more];
  const tests = [pattern.where, test];
  const equalities: [Term, Term][] = [];
  for (const [theirs, ours] of given) {
    if (!theirs || !ours || theirs === MOVER) continue;
    if (theirs.kind === 'variable') pairs.push([theirs, ours]);
    else equalities.push([theirs, ours]);
  }
  const others = pattern.binds.filter(
    (variable) =>
      !includes(
        pairs.map(([each]) => each),
        variable,
      ),
  );
  const ours = equalities.map(([theirs, term]) => {
    const stand: Variable = {
      kind: 'variable',
      id: -pairs.length,
      name: '',
      type: scope.typeOf(term) || PLAYER,
    };
    pairs.push([stand, term]);
    return equal(stand, theirs);
  });
  return substitution(pairs).formula(exists(others, and(...ours, ...tests)));
}

const VICTIM: Variable = { kind: 'variable', id: -100, name: '', type: '' };

/** One way in which a move captures: a test of the victim's Square, in the position before the move. */
export type Capturing = (scope: Scope, roles: Roles, victim: Term) => Formula;

function isOn(square: Term): Formula {
  if (square.kind !== 'first') return equal(VICTIM, square);
  return substitution([[square.variable, VICTIM]]).formula(square.where);
}

/** For each capture among some steps, what must hold for it to be reached. */
function capturesIn(
  steps: Element[],
  victimOf: (message: Message) => Term | undefined,
): Formula[] | undefined {
  const found: Formula[] = [];
  for (const step of steps) {
    const target = step.kind === 'message' ? victimOf(step.message) : undefined;
    if (target && step.kind === 'message' && step.mode === 'executed') found.push(isOn(target));
    if (!('body' in step)) continue;
    const [body, otherwise] = [
      capturesIn(step.body, victimOf),
      step.kind === 'if' ? capturesIn(step.otherwise, victimOf) : [],
    ];
    if (!body || !otherwise || (body.length > 0 && step.kind !== 'if' && !('variable' in step)))
      return undefined;
    const [binds, where] =
      step.kind === 'if'
        ? [step.binds, step.where]
        : 'variable' in step
          ? [[step.variable], step.where]
          : [[], TRUE];
    found.push(
      ...body.map((each) => exists(binds, and(where, each))),
      ...otherwise.map((each) => and(not(exists(binds, where)), each)),
    );
  }
  return found;
}

/**
 * What a verb's moves capture or flip, worked out from the rules that answer it. Gives nothing if some capture depends on what
 * happens during the move.
 */
export function capturingsOf(verb: MoveVerb, charts: Chart[], isFlipping = false): Capturing[] | undefined {
  const isTaking = (message: Message): boolean =>
    isFlipping ? message.property === PIECE_OWNER : message.verb === CAPTURE;
  const victimOf = (message: Message): Term | undefined =>
    isTaking(message)
      ? message.sender
      : message.verb === MOVE && !isFlipping
        ? argument(message, 'to')
        : undefined;
  if (!verb.to) return [];
  const found: Capturing[] = [];
  for (const chart of charts.filter(({ kind }) => kind === 'universal')) {
    const [pattern, ...more] = triggersOf(chart);
    const captures = sentBy(chart).some(isTaking);
    if (pattern?.verb !== verb.verb) {
      if (captures && pattern?.verb.startsWith('#') && pattern.verb !== '#start') return undefined;
      continue;
    }
    const tests = capturesIn(chart.main, victimOf);
    if (!tests || (captures && (more.length > 0 || chart.prechart.length > 1))) return undefined;
    const [from, to] = [verb.from, verb.to].map((role) => argument(pattern, role ?? ''));
    const isOwnMove = (message: Message): boolean =>
      message.verb === MOVE && (message.sender === from || argument(message, 'to') === to);
    // A piece that goes with the one that is moved, as a rook does in castling, takes nothing.
    if (!captures && !sentBy(chart).some(isOwnMove)) continue;
    for (const test of tests)
      found.push((scope, roles, victim) =>
        and(
          applied(scope, pattern, test, verb, roles, [[VICTIM, victim]]),
          not(isNothing(property(victim, PIECE_KIND))),
        ),
      );
  }
  return found;
}

/** What a rule about the game's own verb does whatever the move, or where its test of the move fails. That follows the new move too. */
export function stepsForAnyMove(chart: Chart, verb: string): Element[] {
  const [trigger, ...more] = triggersOf(chart);
  if (chart.kind !== 'universal' || trigger?.verb !== verb || more.length > 0 || !isTrue(trigger.where))
    return [];
  const isOfMove = (tree: unknown): boolean =>
    contains(tree, ({ id, kind }) => kind === 'variable' && trigger.binds.some((each) => each.id === id));
  const steps = chart.main.flatMap((step) =>
    step.kind === 'if' && isOfMove(step.where) ? step.otherwise : [step],
  );
  return isOfMove(steps) || sentBy(chart).some((each) => each.verb === PASS_TURN) ? [] : steps;
}
