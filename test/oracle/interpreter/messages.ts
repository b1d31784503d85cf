import type { Message, Term, Value } from '../../../index.ts';
import type { Variable } from '../../../internal.ts';
import {
  canBe,
  firstSolution,
  following,
  holds,
  rounded,
  solutions,
  valueOf,
  type Scene,
} from './queries.ts';
import { pileOf, put, shuffle } from './piles.ts';
import { blankValue, namePiece, nodesOf, read, Refused, same, write } from './state.ts';
import type { Bindings, Event, Happening } from './state.ts';

/** The event that a message asks for now, or nothing if it has nothing to act on and that matters. */
export function requested(
  scene: Scene,
  message: Message,
  bindings: Bindings,
  needsSubject = true,
): Happening | undefined {
  const { state } = scene;
  const { verb, property } = message;
  const sender = message.sender ? valueOf(scene, message.sender, bindings) : null;
  if (message.sender && sender === null) return undefined;
  const piece = read(state, sender, '#piece');
  const needsPiece = verb === '#move' || verb === '#capture' || scene.properties.get(property!)?.carried;
  if (needsSubject && needsPiece && piece === null) return undefined;
  if (needsSubject && (verb === '#win' || verb === '#draw') && read(state, 'game', 'game.over'))
    return undefined;
  const args = Object.fromEntries(
    message.args.map(({ role, term }) => [role, valueOf(scene, term, bindings)]),
  );
  if (verb === '#put') return { verb, sender, args, before: pileOf(scene, sender) };
  if (property === undefined) return { verb, sender, args, ...(needsPiece && { piece }) };
  const blank = blankValue(scene.properties.get(property)!);
  const before = read(state, sender, property) ?? blank;
  if (verb === '#set')
    return { verb, sender, property, args: { to: args.to ?? blank }, before, after: args.to ?? blank };
  const by = verb === '#increase' ? Number(args.by) : 0 - Number(args.by);
  return { verb: '#increase', sender, property, args: { by }, before, after: rounded(Number(before) + by) };
}

export function eventKey({ verb, property, sender, args }: Event): string {
  const roles = Object.keys(args).toSorted();
  return [sender, verb, property, ...roles.map((role) => `${role}:${args[role]}`)].filter(Boolean).join(' ');
}

export function usesChance(data: unknown): boolean {
  return nodesOf(data).some((node) => node.kind === 'pick' || node.measure === 'random');
}

/** The arguments that an event shows to a pattern with this verb, if it is an event of that sort. */
function argumentsFor({ verb, property }: Message, event: Happening): Record<string, Value> | undefined {
  if (property !== event.property) return undefined;
  if (property === undefined) {
    if (verb !== event.verb) return undefined;
    if (verb === '#capture') return { on: event.sender };
    if (verb === '#put') return { from: event.before ?? null, ...event.args };
    return verb === '#move' ? { from: event.sender, ...event.args } : event.args;
  }
  const [from, to] = [event.before ?? null, event.after ?? null];
  const rise = Number(to) - Number(from);
  const fits = { '#set': true, '#change': !same(from, to), '#increase': rise > 0, '#decrease': rise < 0 }[
    verb
  ];
  return fits ? { from, to, by: Math.abs(rise) } : undefined;
}

export function placesOf({ sender, args }: Message): { role?: string; term: Term }[] {
  return sender ? [{ term: sender }, ...args] : args;
}

/**
 * The bindings with which an event fits a pattern. `lifelines` are those that earlier messages have bound: two of
 * one class are never the same.
 */
export function unify(
  scene: Scene,
  pattern: Message,
  event: Happening,
  outer: Bindings,
  lifelines: Variable[] = [],
): Bindings | undefined {
  const args = argumentsFor(pattern, event);
  if (!args) return undefined;
  const bindings: Record<number, Value> = { ...outer };
  const taken = lifelines.filter(({ id }) => !pattern.binds.some((each) => each.id === id));
  const tests: [Term, Value][] = [];
  let free = pattern.binds;
  for (const { role, term } of placesOf(pattern)) {
    if (role !== undefined && !(role in args)) return undefined;
    const value = role === undefined ? event.sender : args[role];
    const piece = role === undefined && term.kind === 'variable' && term.piece ? event.piece : undefined;
    if (term.kind === 'variable' && free.some(({ id }) => id === term.id)) {
      if (!piece && !canBe(scene, term, value)) return undefined;
      const isTwin = ({ id, type, piece: isPiece }: Variable): boolean =>
        type === term.type && isPiece === term.piece && bindings[id] === value;
      if (term.type in scene.state.objects && taken.some(isTwin)) return undefined;
      bindings[term.id] = piece ?? value;
      free = free.filter(({ id }) => id !== term.id);
      taken.push(term);
    } else if (piece && term.kind === 'variable') {
      if (bindings[term.id] !== piece) return undefined;
    } else tests.push([term, value]);
  }
  if (free.length === 0) {
    const fits = tests.every(([term, value]) => same(valueOf(scene, term, bindings), value));
    return fits && holds(scene, pattern.where, bindings)
      ? following(scene, pattern.binds, bindings)
      : undefined;
  }
  const equalities = tests.map(([left, value]) => ({
    kind: 'compare' as const,
    comparison: '=' as const,
    left,
    right: { kind: 'constant' as const, value },
  }));
  const parts = [...equalities, ...(pattern.where.kind === 'and' ? pattern.where.parts : [pattern.where])];
  const found = firstSolution(scene, free, { kind: 'and', parts }, bindings);
  return found && following(scene, pattern.binds, found);
}

/** Whether an event has a pattern's verb, its constants, and values that its variables could take. */
export function isShapedLike(
  scene: Scene,
  pattern: Message,
  { verb, property, sender, args }: Event,
): boolean {
  return (
    verb === pattern.verb &&
    property === pattern.property &&
    placesOf(pattern).every(({ role, term }) => {
      const value = role === undefined ? sender : args[role];
      return term.kind === 'constant'
        ? same(term.value, value)
        : term.kind !== 'variable' || canBe(scene, term, value);
    })
  );
}

/** Every event that fits a pattern. */
export function instances(scene: Scene, pattern: Message, bindings: Bindings): Event[] {
  return [...solutions(scene, pattern.binds, pattern.where, bindings)].map((each) => ({
    verb: pattern.verb,
    sender: pattern.sender ? valueOf(scene, pattern.sender, each) : 'user',
    args: Object.fromEntries(pattern.args.map(({ role, term }) => [role, valueOf(scene, term, each)])),
    ...(pattern.property && { property: pattern.property }),
  }));
}

/** The capture that comes with moving or placing a piece onto another. */
export function impliedCapture({ state }: Scene, { verb, args, piece }: Happening): Happening | undefined {
  const square = verb === '#move' ? args.to : verb === '#place' ? args.on : null;
  const victim = read(state, square, '#piece');
  return victim === null || victim === piece
    ? undefined
    : { verb: '#capture', sender: square, args: {}, piece: victim };
}

/** Changes the state as a built-in verb says. Any other verb changes nothing. */
export function carryOut(scene: Scene, event: Happening, rule: string): void {
  const { state, geometry } = scene;
  const { verb, sender, args, property } = event;
  const carry = (from: Value, to: Value): void => {
    for (const each of scene.specification.model.properties.filter(({ carried }) => carried)) {
      write(state, to, each.id, read(state, from, each.id));
      write(state, from, each.id, each.initial ?? blankValue(each));
    }
    write(state, from, '#piece', null);
  };
  const { after = null, piece = null } = event;
  if (typeof after === 'number' && !Number.isFinite(after)) {
    throw new Refused('undefined', rule);
  }
  if (property !== undefined) {
    const { range } = scene.properties.get(property)!;
    if (range && !(Number.isInteger(after) && range[0] <= Number(after) && Number(after) <= range[1])) {
      throw new Refused('undefined', rule);
    }
    write(state, sender, property, after);
  } else if (verb === '#capture') {
    carry(sender, piece);
    write(state, piece, '#square', null);
  } else if (verb === '#move' && args.to !== sender) {
    if (!geometry.place(args.to)) throw new Refused('undefined', rule);
    carry(sender, args.to);
    write(state, args.to, '#piece', piece);
    write(state, piece, '#square', args.to);
  } else if (verb === '#place') {
    if (!geometry.place(args.on)) throw new Refused('undefined', rule);
    write(state, args.on, 'piece.kind', args.object);
    write(state, args.on, 'piece.owner', args.for ?? null);
    namePiece(state, args.on);
  } else if (verb === '#put') put(scene, sender, args.to);
  else if (verb === '#shuffle') shuffle(scene, sender);
  else if (verb === '#pass-turn') {
    write(state, 'game', 'game.turn', args.to);
  } else if (verb === '#win' || verb === '#draw') {
    write(state, 'game', 'game.winner', sender);
    write(state, 'game', 'game.over', true);
    write(state, 'game', '#result', rule);
  }
}
