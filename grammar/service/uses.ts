import type { Value } from '../../charts/model/model.ts';
import { MOVE, type Message, type Term } from '../../charts/model/query.ts';
import { elementsOf, messagesOf, queriesOf, visit } from '../../charts/model/walk.ts';
import type { Lexicon } from './lexicon.ts';

/** What the rules do with a word, where no declaration says. */

/** The verb as an author writes it: a piece that "moves" is moved by the engine. */
export function writtenVerb({ verb }: Message): string {
  return verb === MOVE ? 'moves' : verb;
}

export function verbsSentBy({ read }: Lexicon, className: string | undefined): Set<string> {
  const classOf = (term: Term | undefined): string | undefined =>
    term?.kind === 'variable'
      ? term.type
      : term?.kind === 'constant'
        ? read.context.builder.typeOf(term.value)
        : undefined;
  const messages = read.specification.charts.flatMap(elementsOf).flatMap(messagesOf);
  return new Set(messages.filter(({ sender }) => classOf(sender) === className).map(writtenVerb));
}

/** The values that the rules write to a property, or compare it with. */
export function valuesGivenTo({ read }: Lexicon, id: string): Value[] {
  const terms: Term[] = [];
  for (const element of read.specification.charts.flatMap(elementsOf)) {
    for (const { property, args } of messagesOf(element))
      if (property === id) terms.push(...args.map(({ term }) => term));
    for (const query of queriesOf(element)) {
      visit(query, (part) => {
        if (part.kind === 'compare' && part.left.kind === 'property' && part.left.property === id)
          terms.push(part.right);
      });
    }
  }
  return [...new Set(terms.flatMap((term) => (term.kind === 'constant' ? [term.value] : [])))];
}
