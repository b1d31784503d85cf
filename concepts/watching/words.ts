import type { BREACH } from '../../charts/model/query.ts';
import { glossed, type ConceptWords } from '../wording.ts';

export const words: ConceptWords<never, never, typeof BREACH> = {
  title: 'Requirements',
  wordings: glossed('keyword', {
    'it is required that':
      'What follows is only watched. It never acts or refuses, and a breach is reported.',
    'it is assumed that': 'What the environment keeps to. `verify` leaves out the runs that break it.',
    'comes before':
      'Of two rules or sections that could both go on, the first does, and the other then looks again.',
  }),
  relations: {},
  measures: {},
  verbs: { '#breach': (say) => say.passive('broken') },
};
