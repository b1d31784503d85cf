import type { Element } from '../../charts/model/chart.ts';
import { GAME, TURN } from '../../charts/model/model.ts';
import { encodeEvent, eventOf, isRefusal } from './admission.ts';
import { ELAPSE, type EventInput, type Move, type Refusal } from './events.ts';
import { PlayoutError } from '../machine/playout-error.ts';
import { refusal } from './refusals.ts';
import type { Table } from './table.ts';

/** A move from `moves()`, an event, the events of one move, or a line of English or of the game's notation. */
export type PlayInput = string | Move | EventInput | EventInput[];

/** The event, or the passing of time, that a step of a scenario names. */
export function inputOf({ engine, objects, machine }: Table, element: Element): EventInput | undefined {
  if (element.kind === 'message') return eventOf(engine, objects, element.message);
  if (element.kind !== 'delay') return undefined;
  const { seconds } = element;
  return {
    verb: ELAPSE,
    args: {
      seconds:
        seconds.kind === 'constant' ? seconds.value : machine.compileTerm(seconds).evaluate(machine.turn),
    },
  };
}

/** The events that an input names. Text is read by the game's notation, or else as English. */
export function inputsOf(
  table: Table,
  input: PlayInput,
  readMove: (text: string) => EventInput[] | undefined,
): EventInput[] | Refusal {
  if (typeof input !== 'string')
    return Array.isArray(input) ? input : 'events' in input ? input.events : [input];
  try {
    const notated = readMove(input.trim());
    if (notated) return notated;
  } catch (error) {
    if (error instanceof PlayoutError) return refusal('unreadable', error.message);
    throw error;
  }
  const found = table.engine.readEvents(input);
  if ('mistake' in found) return refusal('unreadable', found.mistake);
  const inputs = found.value.flatMap((element) => inputOf(table, element) ?? []);
  return inputs.length === found.value.length
    ? inputs
    : refusal('unreadable', 'That is not an event. Say who does what, as in "the user presses the button".');
}

/** A notation leaves out who moves. Gives another player for whom the same text would be a move on offer. */
export function meantFor(table: Table, readMove: () => EventInput[] | undefined): string | undefined {
  const { engine, objects, machine } = table;
  const { layout, turn } = machine;
  const isOffered = (player: number): boolean => {
    machine.write(TURN, layout.idOf(GAME), player);
    const input = inputsOf(table, '', () => readMove() ?? []);
    const event = isRefusal(input) || input.length === 0 ? undefined : encodeEvent(engine, objects, input[0]);
    return event !== undefined && !isRefusal(event) && engine.offers.find(event, player) !== undefined;
  };
  return layout.model.players.find(
    (_, index) => index + 1 !== turn && table.aside(() => isOffered(index + 1)),
  );
}
