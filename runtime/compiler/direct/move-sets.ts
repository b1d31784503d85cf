import {
  KIND,
  NUMBER,
  PIECE_KIND,
  PIECE_OWNER,
  PLAYER,
  type Model,
  type Value,
} from '../../../charts/model/model.ts';
import {
  and,
  conjuncts,
  constant,
  equal,
  exists,
  MOVER,
  not,
  property,
  type Formula,
  type Message,
  type Term,
  type Variable,
} from '../../../charts/model/query.ts';
import { includes } from '../../../charts/model/walk.ts';
import { append } from '../../../charts/model/names.ts';
import { termFor, type Offer, type Signature } from '../../forms/signatures.ts';
import {
  agreement,
  freshVariable,
  needsPiece,
  settles,
  substitution,
  withPieces,
} from '../../../charts/model/unfold.ts';
import type { Prepared } from '../prepared.ts';
import { kindIn, type SimpleMove } from './simple-moves.ts';

/** Of one offer, which has a shape for each kind of piece that it may name. */
const MOST_SHAPES = 32;

/** Moves that differ only in their Squares: a target and, if they have two, an origin. */
export interface Shape {
  signature: Signature;
  /** By slot: the mover, a constant, `origin` or `target`. */
  args: Term[];
  origin: Variable | undefined;
  target: Variable;
}

/** The offers of one shape, and of one kind of piece if all name one. Each origin's moves are one set of targets. */
export interface MoveSet {
  shape: Shape;
  /** What all the offers say of the origin. */
  known: Formula[];
  /** Each as a test of the shape's variables, beyond what is known. */
  offers: { offer: Offer; where: Formula }[];
}

/** What a pattern asks of a move of the shape, before its effect. */
export function askedOf({ signature, args }: Shape, message: Message): Formula {
  const given = new Map<Variable, Term>();
  const parts = signature.slots.flatMap(({ role, type }, slot) => {
    const term = termFor(message, role);
    if (term === undefined || term === args[slot]) return [];
    const isFree =
      term.kind === 'variable' && includes(message.binds, term) && term.type === type && !given.has(term);
    if (isFree) given.set(term, args[slot]);
    return isFree ? [] : [equal(term, args[slot])];
  });
  const hidden = message.binds.filter((variable) => !given.has(variable));
  return substitution(given).formula(exists(hidden, and(...parts, withPieces(message.binds, message.where))));
}

/** A formula without the parts that are known of the origin. */
export function given(known: Formula[], formula: Formula): Formula {
  const isKnown = (part: Formula): boolean => {
    const { left, right } = part.kind === 'not' && part.part.kind === 'compare' ? part.part : {};
    const isOfPiece =
      left?.kind === 'property' &&
      left.property === PIECE_KIND &&
      right?.kind === 'constant' &&
      right.value === null;
    return known.some((fact) =>
      isOfPiece && left.owner.kind === 'variable'
        ? needsPiece(fact, left.owner)
        : agreement(fact, part) === true,
    );
  };
  return and(...conjuncts(formula).filter((part) => !isKnown(part)));
}

/** The move sets of a signature's offers, or nothing unless they all make some. */
export function moveSetsOf(
  { layout, planner }: Prepared,
  offers: Offer[],
  simple: SimpleMove | undefined,
): MoveSet[] | undefined {
  const [{ signature }] = offers;
  const { slots } = signature;
  const squares = slots.flatMap(({ type }, slot) => (type === layout.board?.class ? [slot] : []));
  if (!planner.sets || slots[0]?.type !== PLAYER || signature.property !== undefined) return undefined;
  if (squares.length === 0 || squares.length > 2) return undefined;
  const to = simple?.to ?? squares[squares.length - 1];
  const from = squares.find((slot) => slot !== to);
  const kinds = from === undefined ? undefined : kindsOf(offers, slots[from].role, layout.model);
  const [origin, target] = [from, to].map(() => freshVariable({ name: '', type: slots[to].type }));

  const shapes = new Map<string, Shape>();
  const groups = new Map<string, { shape: Shape; offer: Offer; where: Formula }[]>();
  const choices = offers.map((offer) => {
    let found: Term[][] = [[]];
    for (const [slot, { role, type }] of slots.entries()) {
      const term = termFor(offer.message, role);
      const isOwn = term?.kind === 'variable' && includes(offer.message.binds, term);
      let options: Term[] = term?.kind === 'constant' ? [term] : [];
      if (slot === 0 || squares.includes(slot))
        options =
          term?.kind === 'variable' || term?.kind === 'constant'
            ? [slot === 0 ? MOVER : slot === to ? target : origin]
            : [];
      else if (isOwn && type === KIND) options = layout.model.pieces.map(({ name }) => constant(name));
      found = found.flatMap((args) => options.map((option) => [...args, option]));
    }
    return found.map((args) => ({ offer, args }));
  });
  if (choices.some(({ length }) => length === 0 || length > MOST_SHAPES)) return undefined;
  for (const { offer, args } of choices.flat()) {
    const values = args.flatMap((term, slot) =>
      term.kind === 'constant' ? layout.encode(term.value, slots[slot].type === NUMBER) : [],
    );
    const shape = shapes.get(String(values)) ?? {
      signature,
      args,
      origin: from === undefined ? undefined : origin,
      target,
    };
    shapes.set(String(values), shape);
    const where = askedOf(shape, offer.message);
    for (const kind of kinds?.get(offer) ?? [undefined]) {
      const isOfKind = kind === undefined ? [] : [equal(property(origin, PIECE_KIND), constant(kind))];
      const narrowed = exists(
        where.kind === 'exists' ? where.variables : [],
        and(...isOfKind, where.kind === 'exists' ? where.where : where),
      );
      append(groups, JSON.stringify([values, kind]), { shape, offer, where: narrowed });
    }
  }
  const moveSets = [...groups.values()].map((group) => withKnown(group[0].shape, group));
  // Testing each of the board's Squares would be slower than drawing one and testing that.
  const isWhole = ({ where }: MoveSet['offers'][number]): boolean =>
    planner.sets?.exactly(target, where, true) !== undefined;
  return from !== undefined || moveSets.every((each) => each.offers.every(isWhole)) ? moveSets : undefined;
}

/** The kinds of piece that each offer moves, if all move a piece, and its kind may matter. One that names none moves any. */
function kindsOf(offers: Offer[], role: string, { pieces }: Model): Map<Offer, Value[]> | undefined {
  const kinds = new Map<Offer, Value[]>();
  let matters = false;
  for (const offer of offers) {
    const { binds, where } = offer.message;
    const [square, kind] = [termFor(offer.message, role), kindIn(offer.message, role)];
    if (square?.kind !== 'variable' || !needsPiece(withPieces(binds, where), square)) return undefined;
    matters ||= kind !== undefined || conjuncts(where).some((part) => part.kind === 'defined');
    kinds.set(offer, kind === undefined ? pieces.map(({ name }) => name) : [kind]);
  }
  return matters ? kinds : undefined;
}

function withKnown(shape: Shape, offers: MoveSet['offers']): MoveSet {
  const { origin } = shape;
  if (!origin) return { shape, known: [], offers };
  const partsOf = (where: Formula): Formula[] => conjuncts(where.kind === 'exists' ? where.where : where);
  const says = (part: Formula, id: string, value: Term): boolean => {
    const said = settles(part, origin, id);
    return (
      said === value || (said?.kind === 'constant' && value.kind === 'constant' && said.value === value.value)
    );
  };
  const kind = partsOf(offers[0].where)
    .map((part) => settles(part, origin, PIECE_KIND))
    .find((term) => term?.kind === 'constant');
  const facts = (
    [
      [PIECE_KIND, kind],
      [PIECE_OWNER, MOVER],
    ] as const
  ).flatMap(([id, value]) =>
    value && offers.every(({ where }) => partsOf(where).some((part) => says(part, id, value)))
      ? [{ id, value }]
      : [],
  );
  const known = facts.map(({ id, value }) => equal(property(origin, id), value));
  if (known.length === 0 && offers.every(({ where }) => needsPiece(and(...partsOf(where)), origin)))
    known.push(not(equal(property(origin, PIECE_KIND), constant(null))));
  const rest = (where: Formula): Formula =>
    exists(
      where.kind === 'exists' ? where.variables : [],
      and(...partsOf(where).filter((part) => !facts.some(({ id, value }) => says(part, id, value)))),
    );
  return {
    shape,
    known,
    offers: offers.map(({ offer, where }) => ({ offer, where: given(known, rest(where)) })),
  };
}
