import { GAME, OVER, WINNER, type Fact } from '../../charts/model/model.ts';
import { moveOf } from './event-text.ts';
import { AMEND, type EventInput, type GameEvent, type Played, type Refusal } from './events.ts';
import { MOVES_MADE, RESULT_RULE } from '../forms/layout.ts';
import { PlayoutError } from '../machine/playout-error.ts';
import { refusal } from './refusals.ts';
import type { Run, Table } from './table.ts';

/** A change that a game's record makes and no rule does: stones set up in mid-game, or a referee's result. */

/** The arguments that are no facts. Either holds the text of what the amendment stands for: a move, or another event. */
const [AS_MOVE, AS_EVENT] = ['move', 'event'];

/** It may stand for something that was `played` under other rules, and then keeps its text and its sender. */
export function amendmentOf(facts: Fact[], played?: Omit<Played, 'trace'>): EventInput {
  const args = facts.map(
    ({ object, property, value }) => [JSON.stringify([object, property]), value] as const,
  );
  const label = played && { [played.isMove ? AS_MOVE : AS_EVENT]: played.text };
  return { verb: AMEND, sender: played?.events[0].sender, args: { ...Object.fromEntries(args), ...label } };
}

export function amendedFacts({ args = {} }: EventInput): Fact[] {
  return Object.entries(args).flatMap(([key, value]) => {
    if (isLabel(key)) return [];
    const [, object, property] = /^\["([^"\\]*)","([^"\\]*)"\]$/.exec(key) ?? [];
    if (object === undefined) throw new PlayoutError(`${key} names no property.`);
    return { object, property, value };
  });
}

/** An amendment without its facts, which may be of things that a player cannot see. Any other event is as it was. */
export function withoutFacts(event: GameEvent): GameEvent {
  if (event.verb !== AMEND) return event;
  return { ...event, args: Object.fromEntries(Object.entries(event.args).filter(([key]) => isLabel(key))) };
}

function isLabel(key: string): boolean {
  return key === AS_MOVE || key === AS_EVENT;
}

/** No rule sees it, and earlier positions are forgotten, since play did not lead from them to this one. */
export function amend(table: Table, input: EventInput): Run | Refusal {
  const { objects, machine } = table;
  const { store, support } = machine;
  const mark = store.top;
  let isResult = false;
  try {
    for (const fact of amendedFacts(input)) {
      const { id, setting, name } = objects.locate(fact.object, fact.property).property;
      if (setting) throw new PlayoutError(`The ${name} is a setting.`);
      isResult ||= id === OVER || id === WINNER;
      objects.put(fact);
    }
    if (machine.layout.model.players.length > 0 && machine.turn === 0)
      throw new PlayoutError("It must be some player's turn.");
  } catch (error) {
    store.rollback(mark);
    if (error instanceof PlayoutError) return refusal('unreadable', error.message);
    throw error;
  }
  if (isResult) store.set(RESULT_RULE, -1);
  const { hashes } = support.history;
  support.history.adopt(new Int32Array(hashes.length));
  store.set(MOVES_MADE, 0);
  const winner = isResult && objects.get(GAME, WINNER);
  const ending = winner ? `${winner} wins` : 'The game is drawn';
  const { sender = null, args = {} } = input;
  const own = isResult && machine.isOver ? `${ending}, by the record` : 'The record changes the position';
  const text = String(args[AS_MOVE] ?? args[AS_EVENT] ?? own);
  const event: GameEvent = { verb: AMEND, sender, args, squares: [], text };
  return {
    status: 'played',
    played: { ...moveOf([event]), isMove: AS_MOVE in args, trace: [] },
    choices: [],
    open: [],
    takeBack: () => support.history.adopt(hashes),
  };
}
