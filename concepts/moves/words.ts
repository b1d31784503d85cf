import { PAST_WORDINGS } from '../history/past-words.ts';
import { GROUP_WORDINGS } from '../board/group-words.ts';
import { WORTH_WORDINGS } from '../pieces/worth-words.ts';
import { HANDLING_WORDINGS } from './handling.ts';
import { glossed, wording, type ConceptWords } from '../wording.ts';
import { STANDING_WORDINGS } from './abilities.ts';
import { ADJUNCT_WORDINGS } from './adjuncts.ts';
import { laws } from './laws.ts';
import { LEXICON_WORDINGS } from './lexicon.ts';
import { PLAYER_WORDINGS } from './players.ts';
import { registers } from './rulebook.ts';
import { SHAPE_WORDINGS } from './shapes.ts';
import { DOER_WORDING } from '../history/doer-words.ts';

export const words: ConceptWords = {
  title: 'Moves, as a rulebook speaks of them',
  needs: 'players',
  wordings: [
    ...LEXICON_WORDINGS,
    ...SHAPE_WORDINGS,
    ...GROUP_WORDINGS,
    ...HANDLING_WORDINGS,
    ...WORTH_WORDINGS,
    ...ADJUNCT_WORDINGS,
    ...PAST_WORDINGS,
    DOER_WORDING,
    ...STANDING_WORDINGS,
    ...PLAYER_WORDINGS,
    wording('law', 'whoever', 'Any player who does so.', laws),
    ...glossed('keyword', { only: 'Forbids the moves that do not fit the words after it.' }),
  ],
  registers,
  relations: {},
  measures: {},
  verbs: {},
};
