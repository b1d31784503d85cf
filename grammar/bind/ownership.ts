import { PIECE_OWNER } from '../../charts/model/model.ts';
import {
  and,
  constant,
  equal,
  or,
  property,
  type Formula,
  type Message,
  type Term,
} from '../../charts/model/query.ts';
import { visit } from '../../charts/model/walk.ts';
import type { Scope } from './scope.ts';

function saysWhose(scope: Scope, formula: Formula, piece: Term, depth = 0): boolean {
  const isOwner = (term: Term): boolean =>
    term.kind === 'property' && term.property === PIECE_OWNER && term.owner === piece;
  let says = false;
  visit(formula, (part) => {
    if (part.kind === 'compare') says ||= isOwner(part.left) || isOwner(part.right);
    if (part.kind !== 'defined' || depth > 2 || !part.args.includes(piece)) return;
    const { cases = [] } = scope.context.definitions.get(part.definition) ?? {};
    says ||=
      cases.length > 0 &&
      cases.every(({ where, parameters }) =>
        saysWhose(scope, where, parameters[part.args.indexOf(piece)], depth + 1),
      );
  });
  return says;
}

/** A player moves their own pieces, and any that are nobody's, unless the sentence says whose. */
export function withOwnPiece(scope: Scope, message: Message): Message {
  const { handled: piece, context } = scope;
  const { sender, where, binds } = message;
  if (
    !sender ||
    scope.isFirstEdition ||
    !binds.some((each) => each === piece) ||
    !piece ||
    saysWhose(scope, where, piece)
  )
    return message;
  const owners = [sender, ...(context.hasNeutralPieces ? [constant(null)] : [])];
  const isOwn = or(...owners.map((owner) => equal(property(piece, PIECE_OWNER), owner)));
  return { ...message, where: and({ ...isOwn, span: message.span }, where) };
}
