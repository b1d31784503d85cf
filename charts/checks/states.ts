import { WORD } from '../model/model.ts';
import { allOf, anyOf, denied, same, type Claim, type Operand } from './claims.ts';
import type { Operands } from './operands.ts';

/** A host method's write has neither a known owner nor a known value. */
export interface Write {
  property: string;
  owner?: Operand;
  value?: Operand;
}

/** The store as a list of writes, latest first, over contents of which nothing is known. */
export interface State {
  id: string;
  writes: Write[];
  /** Whether the writes were made at all. */
  happened: Claim;
  previous?: State;
}

/** How many writes are looked back over before the contents count as unknown. */
const MEMORY = 64;

export function unknownState(id: string): State {
  return { id, writes: [], happened: true };
}

function latest(state: State, concerns: (write: Write) => boolean): State {
  let found = state;
  for (let age = 0; age < MEMORY && found.previous && !found.writes.some(concerns); age++)
    found = found.previous;
  return found;
}

/** A text that two states share only if they agree in these properties. */
export function versionOf(state: State, properties: Set<string>): string {
  return properties.size === 0 ? '' : latest(state, ({ property }) => properties.has(property)).id;
}

export function heldIn(state: State, property: string, owner: Operand, operands: Operands): Operand {
  const concerns = (write: Write): boolean =>
    write.property === property && (!write.owner || same(write.owner, owner) !== false);
  const { id, writes, happened, previous } = latest(state, concerns);
  const [write, ...others] = writes.filter(concerns);
  const isHit = write?.owner && others.length === 0 ? allOf(happened, same(write.owner, owner)) : undefined;
  if (isHit === true && write.value) return write.value;
  const declared = operands.properties.get(property);
  return operands.applied({ name: `${property}@${id}`, args: [owner] }, declared?.type ?? WORD, (self) =>
    isHit !== undefined && previous
      ? anyOf(
          allOf(isHit, !write.value || same(self, write.value)),
          allOf(denied(isHit), same(self, heldIn(previous, property, owner, operands))),
        )
      : !declared || operands.allowed(self, declared),
  );
}
