import type { Standing } from '../../protocols/match/notices.ts';
import type { Proposal } from '../../protocols/match/requests.ts';
import type { Seat } from '../../protocols/match/saved-match.ts';
import { MatchError } from './match-error.ts';
import type { Status } from './refereed-game.ts';
import { peopleIn } from './seats.ts';

export type Offer = NonNullable<Standing['offer']>;

/** A bot lets a move be taken back, but plays a game out. Nobody can unsee a card, so chance rules out a take-back. */
export function possibleOffers(seats: Seat[], status: Status | undefined): Proposal[] {
  const hasBot = seats.some(({ isBot, isGivenUp }) => isBot && !isGivenUp);
  return [...(hasBot ? [] : ['draw' as const]), ...(status?.isOpen ? ['take-back' as const] : [])];
}

/** The one offer that is on the table. Everyone else must accept it. It is not kept on disk. */
export class Negotiation {
  offer: Offer | undefined;
  /** Who has offered what since the last move, so that nobody can pester. */
  private readonly made = new Set<string>();

  /** Each gives the offer as it then stands. To offer what is on the table is to accept it. */
  make(player: string, what: Proposal, seats: Seat[], status: Status | undefined): Offer {
    if (!possibleOffers(seats, status).includes(what))
      throw new MatchError(
        'not-now',
        what === 'draw'
          ? 'A bot does not agree to a draw.'
          : 'No move is taken back in a game with chance or hidden things.',
      );
    if (this.offer?.what === what && this.offer.awaited.includes(player)) return this.accept(player, what);
    if (this.offer) throw new MatchError('not-now', 'An offer is waiting for its answer.');
    if (this.made.has(`${what} ${player}`))
      throw new MatchError('not-now', 'You have offered that since the last move.');
    this.made.add(`${what} ${player}`);
    return {
      what,
      by: player,
      awaited: peopleIn(seats).flatMap((seat) => (seat.player === player ? [] : seat.player)),
    };
  }

  accept(player: string, what: Proposal): Offer {
    const offer = this.standing(what);
    return { ...offer, awaited: offer.awaited.filter((other) => other !== player) };
  }

  /** Its maker may decline it too. */
  decline(what: Proposal): void {
    this.standing(what);
    this.offer = undefined;
  }

  /** A move declines, except the move of someone who has offered or accepted a draw. Gives whether the offer has gone. */
  moved(player: string | undefined): boolean {
    const { offer } = this;
    this.made.clear();
    if (offer?.what !== 'draw' || player === undefined || offer.awaited.includes(player))
      this.offer = undefined;
    return offer !== this.offer;
  }

  private standing(what: Proposal): Offer {
    if (this.offer?.what !== what) throw new MatchError('not-now', 'There is no such offer.');
    return this.offer;
  }
}
