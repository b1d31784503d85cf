import { NUMBER } from '../../../charts/model/model.ts';
import type { Layout } from '../../forms/layout.ts';
import { termFor, type Offer } from '../../forms/signatures.ts';
import { kindIn } from './simple-moves.ts';

/** Among more offers than this, comparing every pair would cost more than it saves. */
const MOST_COMPARED = 64;

/** Whether two rules could offer the same move: not if they name different things, or kinds of piece, in one role. */
function mayOverlap(one: Offer, other: Offer, layout: Layout): boolean {
  return (
    one.signature === other.signature &&
    one.signature.slots.every(({ role, type }) => {
      const [first, second] = [one, other].map(({ message }) => termFor(message, role));
      if (first?.kind === 'constant' && second?.kind === 'constant')
        return layout.encode(first.value, type === NUMBER) === layout.encode(second.value, type === NUMBER);
      const [kind, otherKind] = [one, other].map(({ message }) => kindIn(message, role));
      return kind === undefined || otherKind === undefined || kind === otherKind;
    })
  );
}

/** Whether it is known that no other of the offers can give one of this one's moves. */
export function standsAlone(offer: Offer, offers: Offer[], layout: Layout): boolean {
  return (
    offers.length <= MOST_COMPARED &&
    offers.every((other) => other === offer || !mayOverlap(offer, other, layout))
  );
}
