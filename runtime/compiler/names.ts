import type { Variable } from '../../charts/model/query.ts';
import type { Copies } from '../machine/copies.ts';
import type { MoveList } from '../machine/move-list.ts';
import type { PositionHistory } from '../machine/position-history.ts';
import type { Scheduler } from '../machine/scheduler.ts';
import type { Store } from '../machine/store.ts';
import type { Support } from '../machine/support.ts';
import { fieldsOf, named, type Name } from './tree/code.ts';

/** The parts of the machine, as generated code knows them. */
export const MACHINE = {
  cells: named('cells', 'global'),
  numbers: named('numbers', 'global'),
  fired: named('fired', 'global'),
  store: named('store', 'global'),
  copies: named('copies', 'global'),
  scheduler: named('scheduler', 'global'),
  list: named('list', 'global'),
  support: named('support', 'global'),
};

export const { cells, numbers, fired } = MACHINE;
export const store = fieldsOf<Store>(MACHINE.store);
export const copies = fieldsOf<Copies>(MACHINE.copies);
export const scheduler = fieldsOf<Scheduler>(MACHINE.scheduler);
export const list = fieldsOf<MoveList>(MACHINE.list);
export const support = fieldsOf<Support>(MACHINE.support);
export const history = fieldsOf<PositionHistory>(support.history);
export const math = fieldsOf<Math>(named('Math', 'global'));

/** The record of the live copy that a function works on. */
export const COPY = named('copy');
/** An array of listed events, and the entry of one. */
export const EVENTS = named('events');
export const ENTRY = named('at');

export function nameOf({ id }: Pick<Variable, 'id'>): Name {
  return named(`v${id}`);
}
