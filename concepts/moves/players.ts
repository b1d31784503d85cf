import { PLAYER } from '../../charts/model/model.ts';
import { form, mapped, oneOf, rule, wordings, type Reader } from '../../grammar/parse/readings.ts';
import type { Phrase } from '../../grammar/parse/syntax.ts';
import { describing } from '../../grammar/parse/things.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { inRegister, wording } from '../wording.ts';

/** The ways to speak of a player. */

export interface Player {
  /** `same` is one who has been spoken of, and `owner` that of the piece that has. */
  sort: 'any' | 'none' | 'named' | 'rival' | 'same' | 'owner' | 'mover';
  name?: string;
  at: Range;
}

const named: Reader<string> = (input, at) => {
  const { players, objects } = input.vocabulary;
  const found = objects.match(input.tokens, at).filter(({ entry }) => players.includes(entry));
  for (const { end } of found) input.reached(end);
  return found.map(({ end, entry }) => ({ end, cost: 0, value: entry }));
};

const byOrder: Reader<string> = (input, at) =>
  mapped(
    wordings({ 'the first|starting player': 0, 'the second player': 1 }),
    (index) => input.vocabulary.players[index],
    0.5,
  )(input, at);

export const player: Reader<Player> = rule(() => [
  mapped(
    wordings<Player['sort']>({
      'you|anyone|anybody|everyone|everybody|players|someone': 'any',
      'a|the|each|every|any|either|one player|side': 'any',
      'both|all players|sides': 'any',
      'nobody|no-one': 'none',
      'no one': 'none',
      'no|neither player|side': 'none',
      'the|your|their opponent': 'rival',
      'they|he': 'same',
      'that|this player|side': 'same',
      'the same player': 'same',
      'its|their owner': 'owner',
      'the capturing|moving player|side': 'mover',
      'the mover|capturer': 'mover',
    }),
    (sort, at): Player => ({ sort, at }),
  ),
  mapped(
    oneOf(
      named,
      form`the ${named} player|side`(([name]) => name),
      form`player ${named}`(([name]) => name),
      byOrder,
    ),
    (name, at): Player => ({ sort: 'named', name, at }),
  ),
]);

const PLAYERS = { name: PLAYER, sort: 'class' } as const;

export const PLAYER_WORDINGS = [
  wording(
    'thing',
    'you',
    '`You` is the player, and `your opponent` or `the other player` is the opponent. `Nobody` and `anyone` are players too.',
    inRegister(
      oneOf<Phrase>(
        form`you|he`((_, at) => ({ kind: 'pronoun', word: 'they', at })),
        form`her`((_, at) => ({ kind: 'pronoun', word: 'it', at })),
        form`${wordings({ 'your|his|her|its opponent': 0, 'the enemy': 0 })}`(
          (_, at) => ({ kind: 'pronoun', word: 'opponent', at }),
          -0.1,
        ),
        form`${wordings({ 'nobody|no-one': 'no', 'no one': 'no', 'anyone|anybody': 'any', 'someone|somebody': 'a', 'everyone|everybody': 'every' })}`(
          ([determiner], at) => describing(determiner, PLAYERS, at),
          -0.1,
        ),
      ),
    ),
  ),
  wording('noun', 'side', 'A player.', inRegister(wordings({ 'side|sides': PLAYERS }))),
];
