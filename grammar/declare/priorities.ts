import { listed } from '../../charts/model/names.ts';
import { extended, form, mapped, oneOf, optional, wordings, type Reader } from '../parse/readings.ts';
import { heading, quoted } from '../parse/words.ts';
import { declare, listOf, readAs, type Declaration } from './declaring.ts';
import type { Priority } from './model-builder.ts';

type Rank = Priority['ranks'][number];

const sort = optional(wordings({ 'the rule|rules': 'rule', 'the section|sections': 'section' }));

const named: Reader<string> = (input, at) =>
  oneOf(quoted, heading)(input, at).filter(
    ({ end }) => !input.tokens.slice(at, end).some(({ word }) => /^(?:the|and|before|which|,)$/.test(word)),
  );

const rank: Reader<Rank> = form`${sort} ${listOf(named)}`(([found, names]) =>
  names.map((name) => ({ name, sort: found })),
);

function rankText(some: Rank): string {
  const [{ sort: said }] = some;
  return `${said ? `the ${said}${some.length > 1 ? 's' : ''} ` : ''}${listed(some.map(({ name }) => `"${name}"`))}`;
}

/** "Win comes before Block, which comes before the section Openings." */
export const priority: Reader<Declaration> = mapped(
  extended<Rank[]>(
    form`${rank} come~ before ${rank}`((ranks) => ranks),
    (sofar) => form`[,] which come~ before ${rank}`(([next]) => [...sofar, next]),
  ),
  (ranks) =>
    declare('details', (context) => {
      context.builder.priorities.push({ ranks, span: context.span });
      const [first, ...rest] = ranks.map(rankText);
      readAs(
        context,
        `${first} ${ranks[0].length > 1 ? 'come' : 'comes'} before ${rest.join(', which comes before ')}`,
      );
    }),
);
