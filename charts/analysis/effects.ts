import type { Specification } from '../model/chart.ts';
import { NOWHERE } from '../model/diagnostic.ts';
import { CHANCE, type Meanings } from '../model/meanings.ts';
import { bare } from '../model/messages.ts';
import { PIECE_KIND, PIECE_OWNER } from '../model/model.ts';
import type { Message } from '../model/query.ts';
import { isTerm, type Query } from '../model/walk.ts';

/** What one query reads and one message does, by the model and the concepts. */
export interface Effects {
  specification: Specification;
  meanings: Meanings;
  /** The events that a message brings about by itself: a move's capture, a host method's writes. */
  impliedBy: (message: Pick<Message, 'verb' | 'span'>) => Message[];
  /** The properties that sending a message writes. */
  writtenBy: (message: Pick<Message, 'verb' | 'property'>) => string[];
  /** The state that a query reads by itself, leaving aside its parts and its definition. */
  ownReads: (query: Query) => string[];
}

export function effectsOf(specification: Specification, meanings: Meanings): Effects {
  const { model } = specification;
  const impliedBy: Effects['impliedBy'] = ({ verb, span }) => {
    const hosted = model.hosted.find((each) => each.verb === verb);
    const implied =
      meanings.verb(verb)?.implies ?? hosted?.writes.map((property) => ({ verb: '#set', property }));
    return implied?.map((event) => bare(event.verb, span, event)) ?? [];
  };
  const writtenBy: Effects['writtenBy'] = ({ verb, property }) => {
    if (property !== undefined) return property === PIECE_KIND ? [PIECE_KIND, PIECE_OWNER] : [property];
    return meanings.verb(verb)?.writes(model) ?? impliedBy({ verb, span: NOWHERE }).flatMap(writtenBy);
  };
  const ownReads: Effects['ownReads'] = (query) => {
    if (query.kind === 'measure') return meanings.measure(query.measure).reads;
    if (isTerm(query))
      return query.kind === 'property' ? [query.property] : query.kind === 'pick' ? [CHANCE] : [];
    return meanings.relation(query)?.reads(query, model) ?? [];
  };
  return { specification, meanings, impliedBy, writtenBy, ownReads };
}
