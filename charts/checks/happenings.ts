import { isStep, topicOf } from '../model/messages.ts';
import { GAME, NUMBER, OVER, PIECE_KIND, WINNER, WORD } from '../model/model.ts';
import { CAPTURE, DRAW, MOVE, PLACE, WIN, type Argument, type Message, type Term } from '../model/query.ts';
import { includes } from '../model/walk.ts';
import { allOf, below, different, same, type Claim, type Operand } from './claims.ts';
import type { Viewpoint } from './meaning.ts';
import { heldIn, type State, type Write } from './states.ts';
import type { Subject } from './subject.ts';

const SENDER = 'sender';

/** An event whose arguments are operands. */
export interface Happening {
  message: Message;
  /** Equal for equal requests. */
  key: string;
  roles: Map<string, Operand>;
  writes: Write[];
  /** For an event that another brings about: what must hold for it to do so. */
  premise?: Claim;
}

export function rolesOf({ sender, args }: Message): Argument[] {
  return sender ? [{ role: SENDER, term: sender }, ...args] : args;
}

export function movesPieces({ verb }: Message): boolean {
  return verb === MOVE || verb === CAPTURE || verb === PLACE;
}

/** The event that a message comes to in a state, given what its terms stand for. */
export function happening(
  { meaning: { operands }, model, analysis }: Subject,
  message: Message,
  state: State,
  valueOf: (term: Term) => Operand,
): Happening {
  const { verb, property } = message;
  const roles = new Map(rolesOf(message).map(({ role, term }) => [role, valueOf(term)]));
  const key = [topicOf(message), verb, ...[...roles].map(([role, { id }]) => `${role} ${id}`).sort()].join(
    '|',
  );
  const made = (writes: Write[]): Happening => ({ message, key, roles, writes });
  const sender = roles.get(SENDER);
  if (property !== undefined) {
    const owner = sender ?? operands.fresh(WORD);
    const old = heldIn(state, property, owner, operands);
    const amount = isStep(message) ? roles.get('by')?.value : undefined;
    const value =
      typeof amount === 'number'
        ? operands.plus(old, verb === '#decrease' ? -amount : amount)
        : (roles.get('to') ?? operands.fresh(isStep(message) ? NUMBER : old.type));
    roles
      .set(SENDER, owner)
      .set('from', roles.get('from') ?? old)
      .set('to', value);
    return made([{ property, owner, value }]);
  }
  if (verb === WIN || verb === DRAW) {
    const owner = operands.constant(GAME);
    return made([
      { property: WINNER, owner, value: sender ?? operands.constant(null) },
      { property: OVER, owner, value: operands.constant(true) },
    ]);
  }
  const written = analysis.writtenBy(message);
  if (!movesPieces(message)) return made(written.map((id) => ({ property: id })));
  const squares =
    verb === PLACE
      ? [...roles.values()].filter(({ type }) => type === model.board?.class)
      : [...roles.values()];
  // Listeners find a piece that has moved on its new Square.
  if (verb === MOVE && sender) roles.set('from', sender).set(SENDER, roles.get('to') ?? sender);
  return made(squares.flatMap((owner) => written.map((id) => ({ property: id, owner }))));
}

/** The events that follow from one by themselves. A piece captures only if its Square was occupied. */
export function consequencesOf(
  { analysis, meaning: { operands } }: Subject,
  event: Happening,
  before: State | undefined,
): Happening[] {
  const target = movesPieces(event.message) ? event.writes.at(-1)?.owner : undefined;
  const premise =
    !target || !before || different(heldIn(before, PIECE_KIND, target, operands), operands.constant(null));
  return analysis.impliedBy(event.message).map((message) => ({
    message,
    key: '',
    roles: new Map(),
    writes: [],
    premise,
  }));
}

function isClass(type: string): boolean {
  return !type.startsWith('#');
}

/** Whether an event has the arguments that a pattern asks for. The pattern's own variables go into `bound`. */
export function fits(
  { meaning }: Subject,
  { roles }: Happening,
  pattern: Message,
  bound: Map<number, Operand>,
  view: Viewpoint,
): Claim {
  return allOf(
    ...rolesOf(pattern).map(({ role, term }) => {
      const given = roles.get(role);
      if (!given) return true;
      if (term.kind !== 'variable' || !includes(pattern.binds, term) || bound.has(term.id))
        return same(meaning.operand(term, view), given);
      bound.set(term.id, given);
      return !isClass(term.type) || !isClass(given.type) || term.type === given.type;
    }),
  );
}

/** Whether a write moves the value in the way that a pattern waits for. */
export function alters({ roles }: Happening, { verb, property }: Message): Claim {
  const [old, value] = [roles.get('from'), roles.get('to')];
  if (property === undefined || verb === '#set' || !old || !value) return true;
  if (verb === '#change') return different(old, value);
  return verb === '#increase' ? below(old, value, true) : below(value, old, true);
}
