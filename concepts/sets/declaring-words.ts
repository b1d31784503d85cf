import { CARDINALS, ORDINALS } from '../../charts/model/closed-words.ts';
import { type Value, KIND, NUMBER, type ValueType, PLAYER } from '../../charts/model/model.ts';
import { nameKey, listed } from '../../charts/model/names.ts';
import { withArticle } from '../../charts/model/wording.ts';
import { listOf, declare, type Declaring, readAs } from '../../grammar/declare/declaring.ts';
import { sameName } from '../../grammar/declare/model-builder.ts';
import { wordings, oneOf, optional, form, type Reader } from '../../grammar/parse/readings.ts';
import { number, newName } from '../../grammar/parse/words.ts';
import { plural, singular } from '../../grammar/text/inflection.ts';
import { Mistake } from '../../grammar/text/mistake.ts';
import { declareUsualPiles } from '../piles/declaring-words.ts';
import { wording } from '../wording.ts';

/** Sets of things: one, or several, for each of some others. */

/** A class, or a number with its range. */
interface Dimension {
  name: string;
  range?: [number, number];
}

/** The ranks of playing cards. An ace is the lowest or the highest, as the range has it. */
export const RANKS = ['ace', ...CARDINALS.slice(2, 11), 'jack', 'queen', 'king', 'ace'];

function valuesOf(
  { builder, span }: Declaring,
  { name, range }: Dimension,
): { called: string; type: ValueType; values: Value[] } {
  if (range) {
    const [low, high] = range;
    builder.makeRoom(high - low, span);
    if (!Number.isInteger(low) || !(high >= low))
      throw new Mistake('syntax', span, `Give the ${name} as whole numbers, the lower first.`);
    return {
      called: name,
      type: NUMBER,
      values: Array.from({ length: high - low + 1 }, (_, index) => low + index),
    };
  }
  const of = builder.classNamed(builder.vocabulary.nouns.get(name)?.name ?? '');
  if (of && of.objects.length > 0)
    return { called: of.name === PLAYER ? 'owner' : of.name, type: of.name, values: of.objects };
  throw new Mistake(
    'unknown-name',
    span,
    `Nothing says which ${plural(name)} there are. Say "The ${plural(name)} are …", or "each ${name} from 1 to 6".`,
  );
}

function rankName(rank: number): string {
  return rank > 1 && rank < 11 ? String(rank) : RANKS[rank - 1];
}

function declareSet(context: Declaring, written: string, copies: number, dimensions: Dimension[]): void {
  const { builder, span } = context;
  const { nouns, adjectives } = builder.vocabulary;
  const columns = dimensions.map((each) => valuesOf(context, each));
  builder.makeRoom(
    columns.reduce((count, { values }) => count * values.length, copies),
    span,
  );
  const set = builder.addClass(singular(written), span, true);
  const rows = columns.reduce<Value[][]>(
    (sofar, { values }) => sofar.flatMap((row) => values.map((each) => [...row, each])),
    [[]],
  );
  if (copies === 1 && dimensions.every(({ range }) => !range)) builder.vocabulary.paired.add(set.name);
  const [suit, rank] = ['suit', 'rank'].map((name) =>
    columns.findIndex(({ called }) => sameName(called, name)),
  );
  const arePlayingCards =
    columns.length === 2 &&
    suit >= 0 &&
    rank >= 0 &&
    columns[rank].values.every((each) => typeof each === 'number' && RANKS[each - 1]);
  if (arePlayingCards) set.article = 'the';
  const properties = columns.map(
    ({ called, type }) =>
      builder.propertyOf(set.name, called) ??
      builder.addProperty(set, called, span, { declared: true, type }),
  );

  for (const row of rows) {
    for (let copy = 1; copy <= copies; copy++) {
      const card = (word: string): string =>
        `${copy > 1 ? `${ORDINALS[copy - 1] ?? copy} ` : ''}${word} of ${row[suit]}`;
      const words = [...row.filter((each) => typeof each === 'string'), set.name].map(
        (word) => word[0].toUpperCase() + word.slice(1),
      );
      const numbers = [...row.filter((each) => typeof each === 'number'), ...(copies > 1 ? [copy] : [])];
      const plain = words.join('').replaceAll(' ', '') + numbers.join('x');
      const name = builder.addObject(arePlayingCards ? card(rankName(Number(row[rank]))) : plain, set, span);
      if (arePlayingCards) builder.addAlias(card(RANKS[Number(row[rank]) - 1]), name);
      properties.forEach((each, index) => ((each.initials ??= {})[name] = row[index]));
    }
  }

  const said = dimensions.map(
    ({ name, range }) => `each ${name}${range ? ` from ${range.join(' to ')}` : ''}`,
  );
  readAs(
    context,
    `there ${copies === 1 ? `is ${withArticle(set.name)}` : `are ${copies} ${plural(set.name)}`} for ${listed(said)}`,
  );

  const addNoun = (word: string, adjective: string): void => {
    for (const form of nouns.has(word) ? [] : [word, plural(word)])
      nouns.set(form, { name: set.name, sort: 'class', adjective });
  };
  for (const { type, values } of columns.filter(
    (each) => each.type !== NUMBER && each.type !== PLAYER && each.type !== KIND,
  ))
    for (const word of values.map(String)) {
      if (arePlayingCards && builder.typeOf(word) === type) addNoun(singular(word), word);
      else adjectives.set(word, word);
    }
  for (const each of arePlayingCards ? columns[rank].values : [])
    addNoun(RANKS[Number(each) - 1], RANKS[Number(each) - 1]);
}

/** Things that other sentences say more of are objects. Any others cannot be told apart, and are counted. */
function declareStock(context: Declaring, count: number, written: string): void {
  const { builder, span } = context;
  const players = builder.classNamed(PLAYER);
  if (!players)
    throw new Mistake(
      'unknown-name',
      span,
      'This needs players. Declare them: "The players are White and Black."',
    );
  if (builder.vocabulary.nouns.get(written)?.sort === 'kind')
    throw new Mistake(
      'syntax',
      span,
      `Say where they are: "… ${count} ${written} in hand", or "starts with ${count} ${written} on …".`,
    );
  if (isDescribed(context, written)) declareSet(context, written, count, [{ name: PLAYER }]);
  else builder.addProperty(players, written, span, { declared: true, type: NUMBER, initial: count });
}

/** "Each player has a mark for each Category". With nothing more said of it, a mark is a number. */
function declarePairs(context: Declaring, holder: string, written: string, each: Dimension): void {
  const { builder, span } = context;
  declareSet(context, written, 1, [{ name: holder }, each]);
  const pairs = builder.classNamed(singular(written));
  if (pairs) builder.vocabulary.paired.add(pairs.name);
  if (pairs && !isDescribed(context, written))
    builder.addProperty(pairs, 'value', span, { declared: true, type: NUMBER });
}

function isDescribed({ sentences }: Declaring, written: string): boolean {
  const names = new Set([written, singular(written)].map(nameKey));
  return sentences.some(({ tokens }) => {
    const words = tokens.map(({ key }) => key);
    return (
      (/^(?:an?|each|every)$/.test(words[0]) && names.has(words[1]) && /^(?:has|can|is)$/.test(words[2])) ||
      (words.at(-2) === 'of' && names.has(words.at(-1) ?? ''))
    );
  });
}

const dimension: Reader<Dimension> =
  form`[each|every] ${newName} ${optional(form`from ${number} to ${number}`((ends) => ends))}`(
    ([name, range]) => ({ name, range }),
  );
const several = oneOf(number, wordings({ 'a|an': 1 }));

export const SET_DECLARATIONS = wording(
  'declaration',
  'for each',
  'Makes a set: `There is a Card for each suit and each rank from 2 to 14.` `Each player has five Dice.`',
  form`there is|are ${several} ${newName} for ${listOf(dimension)}`(([copies, written, dimensions]) => ({
    ...declare('sets', (context) => declareSet(context, written, copies, dimensions)),
    later: declare('parts', (context) => declareUsualPiles(context, written)),
  })),
  form`a|an|each|every ${newName} has a|an ${newName} for ${dimension}`(([holder, written, each]) =>
    declare('sets', (context) => declarePairs(context, holder, written, each)),
  ),
  form`each|every player has ${number} ${newName}`(([count, written]) =>
    declare('sets', (context) => declareStock(context, count, written)),
  ),
);
