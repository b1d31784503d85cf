import type { Formula, Message, Variable } from '../../charts/model/query.ts';

/** What a test has introduced and asserted so far. "A", "any" and "the … that" add their variables to it. */
export interface Box {
  variables: Variable[];
  conditions: Formula[];
  /** In a message to be matched, "the Square S" may introduce S. */
  matching?: boolean;
}

export function emptyBox(matching = false): Box {
  return { variables: [], conditions: [], matching };
}

/** A message, but for what its box gathers. */
export type Core = Pick<Message, 'verb' | 'property' | 'sender' | 'args'>;
