import { NUMBER, PLAYER, WORD } from '../../../charts/model/model.ts';
import { MOVER, typeOfTerm } from '../../../charts/model/query.ts';
import { admit, isRefusal } from '../../game/admission.ts';
import type { Encoded } from '../../game/events.ts';
import type { Machine } from '../../machine.ts';
import { emitListed, emitProposals } from '../../compiler/code/offer-code.ts';
import type { Table } from '../../game/table.ts';
import type { Offer } from '../../forms/signatures.ts';

/**
 * What an event is to a game. A `move` is of the player whose turn it is; an `aside` is a move out of turn, an
 * onlooker's event, or time. Where no player is offered a move, every event from outside counts as one.
 */
export type Role = 'move' | 'action' | 'aside';

/** Some of the events on offer. */
export interface Listing {
  role: Role;
  /** Adds them to the machine's list. */
  list(): void;
  /** Those that are forbidden, or not open to their sender now, have been left out. */
  isSifted: boolean;
}

/** Whether a game of players takes the event from someone else. */
function isOnlookers({ layout, prepared }: Machine, { message }: Offer): boolean {
  const { sender, property } = message;
  if (layout.model.players.length === 0 || !sender) return false;
  const type = typeOfTerm(sender, (named) => {
    if (named.kind === 'property') return layout.property(named.property).type;
    if (named.kind === 'quantity') return prepared.planner.definition(named.definition).type ?? NUMBER;
    return layout.extentOf(layout.encode(named.value, false))?.of.name ?? WORD;
  });
  return property !== undefined || type !== PLAYER;
}

export function roleOf(machine: Machine, offer: Offer): Role {
  const isMove = (each: Offer): boolean => each.chart.kind !== 'action' && !isOnlookers(machine, each);
  if (machine.layout.model.players.length === 0 || isMove(offer)) return 'move';
  if (offer.chart.kind === 'action') return 'action';
  return machine.prepared.offers.some(isMove) ? 'aside' : 'move';
}

/** The player who sends an event, or 0. */
export function playerOf({ layout, prepared }: Machine, signature: number, sender: number): number {
  const isWrite = prepared.signatures.all[signature].property !== undefined;
  return !isWrite && sender <= layout.model.players.length ? sender : 0;
}

/** Whether `play` lets the sender of an offered event go ahead, whoever's turn it is. */
export function isOpenToSender({ engine, objects, machine }: Table, event: Encoded): boolean {
  const player = playerOf(machine, event.signature, event.args[0]);
  const shape = machine.prepared.signatures.all[event.signature];
  return player === 0 || player === machine.turn || !isRefusal(admit(engine, objects, { ...event, shape }));
}

/** Every event on offer that the rules can list: to the player whose turn it is, to the others, and to onlookers. */
export function listingsOf(machine: Machine, withForbiddenMoves = false): Listing[] {
  const { code, layout, prepared } = machine;
  const moves: Listing = { role: 'move', isSifted: true, list: () => code.moves(machine.turn) };
  const offers = prepared.offers.filter(({ listed }) => listed);
  const players = layout.model.players.map((name) => layout.idOf(name));
  const listing = (role: Role, some: Offer[], to?: () => number[]): Listing[] => {
    if (some.length === 0) return [];
    const propose = proposing(machine, some, to !== undefined);
    return [{ role, isSifted: false, list: () => (to?.() ?? [machine.turn]).forEach((id) => propose(id)) }];
  };
  if (players.length === 0) return listing('move', offers);
  const own = offers.filter((offer) => !isOnlookers(machine, offer));
  const actions = own.filter(({ chart }) => chart.kind === 'action');
  const early = own.filter(({ chart }) => chart.outOfTurn);
  return [
    ...(withForbiddenMoves
      ? listing(
          'move',
          own.filter((offer) => !actions.includes(offer)),
          () => [machine.turn],
        )
      : [moves]),
    ...listing('aside', early, () => players.filter((id) => id !== machine.turn)),
    ...listing('action', actions, () => players),
    ...offers.flatMap((offer) => (own.includes(offer) ? [] : listing(roleOf(machine, offer), [offer]))),
  ];
}

/** Unlike the engine's own lists, this one keeps what is forbidden: it can be a fault that a rule holds an event back. */
function proposing(machine: Machine, offers: Offer[], arePlayers: boolean): (player: number) => void {
  return machine.compileQuery<void>([], (unit) => {
    for (const offer of offers)
      unit.out.block(() =>
        emitProposals(unit, offer, arePlayers ? MOVER : undefined, (signature, args) =>
          unit.out.block(() => emitListed(unit, signature, args)),
        ),
      );
    return 0;
  });
}
