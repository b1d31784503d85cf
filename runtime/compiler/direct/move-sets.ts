import { NUMBER, PIECE_KIND, PIECE_OWNER, PLAYER } from '../../../charts/model/model.ts';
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
  freshVariable,
  needsPiece,
  settles,
  substitution,
  withPieces,
} from '../../../charts/model/unfold.ts';
import type { Prepared } from '../prepared.ts';
import { kindIn, type SimpleMove } from './simple-moves.ts';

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
  const to = simple?.signature === signature ? simple.to : squares[squares.length - 1];
  const from = squares.find((slot) => slot !== to);
  const kindOf = ({ message }: Offer): unknown => from !== undefined && kindIn(message, slots[from].role);
  const isByKind = offers.every((offer) => kindOf(offer) !== undefined);
  const [origin, target] = [from, to].map(() => freshVariable({ name: '', type: slots[to].type }));

  const shapes = new Map<string, Shape>();
  const groups = new Map<string, [Shape, Offer][]>();
  for (const offer of offers) {
    const terms = slots.map(({ role }) => termFor(offer.message, role));
    const args: Term[] = [];
    const values: number[] = [];
    for (const [slot, term] of terms.entries()) {
      if (slot === 0 || squares.includes(slot)) {
        if (term?.kind !== 'variable' && term?.kind !== 'constant') return undefined;
        args.push(slot === 0 ? MOVER : slot === to ? target : origin);
      } else if (term?.kind === 'constant') {
        args.push(term);
        values.push(layout.encode(term.value, slots[slot].type === NUMBER));
      } else return undefined;
    }
    const shape = shapes.get(String(values)) ?? {
      signature,
      args,
      origin: from === undefined ? undefined : origin,
      target,
    };
    shapes.set(String(values), shape);
    append(groups, JSON.stringify([values, isByKind && kindOf(offer)]), [shape, offer]);
  }
  const moveSets = [...groups.values()].map((group) =>
    withKnown(
      group[0][0],
      group.map(([shape, offer]) => ({ offer, where: askedOf(shape, offer.message) })),
    ),
  );
  // Testing each of the board's Squares would be slower than drawing one and testing that.
  const isWhole = ({ where }: MoveSet['offers'][number]): boolean =>
    planner.sets?.exactly(target, where, true) !== undefined;
  return from !== undefined || moveSets.every((each) => each.offers.every(isWhole)) ? moveSets : undefined;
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
  return { shape, known, offers: offers.map(({ offer, where }) => ({ offer, where: rest(where) })) };
}
