import type { Board } from '../../charts/model/board.ts';
import {
  GAME,
  KIND,
  OVER,
  PIECE_KIND,
  PIECE_OWNER,
  PLAYER,
  SYSTEM,
  TRUTH,
  TURN,
  USER,
  WINNER,
  type Aspect,
  type Listing,
  type Fact,
  type Figure,
  type ObjectClass,
  type Property,
  type Sight,
  type Value,
} from '../../charts/model/model.ts';
import { append, listed } from '../../charts/model/names.ts';
import { isTrue, type Formula, type Term, type Variable } from '../../charts/model/query.ts';
import { propertyText, valueText, withArticle } from '../../charts/model/wording.ts';
import type { ModelBuilder } from '../declare/model-builder.ts';
import { describeType } from '../declare/types.ts';
import type { QueryEnglish } from '../print/query-english.ts';
import { plural } from '../text/inflection.ts';

/** The model put back into declarations. They are made from the model alone, and have no full stops yet. */

export interface Wording {
  builder: ModelBuilder;
  /** Each sentence has labels of its own. */
  queryWords(): QueryEnglish;
}

/** One of the lists that declarations add to. */
export interface ModelPart<Item = unknown> {
  items(builder: ModelBuilder): readonly Item[];
  /** What a later declaration may change in an item. While it is undefined, there is nothing to say of the item. */
  stamp?(item: Item): unknown;
  say(items: Item[], wording: Wording): string[];
  /** Which of a sentence's items stand, for a list that later sentences write afresh. */
  standing?(items: Item[], now: readonly Item[]): Item[];
}

const MOST_NAMES = 64;
const BUILT_IN_CLASSES = new Set([GAME, KIND, PLAYER, SYSTEM, USER]);
const BUILT_IN_PROPERTIES = new Set([TURN, WINNER, OVER, PIECE_KIND, PIECE_OWNER]);

function names(all: readonly string[], conjunction?: string): string {
  return all.length <= MOST_NAMES
    ? listed(all, conjunction)
    : `${all.slice(0, 3).join(', ')}, … ${all.at(-1)} (${all.length} in all)`;
}

function valueIn(builder: ModelBuilder, value: Value): string {
  return valueText(value, typeof value === 'string' ? builder.classOf(value) : undefined);
}

export function classEnglish({ name, objects, lone, span }: ObjectClass, { model }: ModelBuilder): string[] {
  const isOfBoard = name === model.board?.class || (model.board !== undefined && name === 'board');
  const isOfFigure = model.figures.some(({ parts }) => parts === name);
  if (BUILT_IN_CLASSES.has(name) || isOfBoard || isOfFigure || span.line === 0) return [];
  if (lone) return [`there is ${withArticle(objects[0])}`];
  return [`the ${plural(name)} are ${objects.length > 0 ? names(objects) : 'those that events name'}`];
}

export function propertyEnglish(property: Property, builder: ModelBuilder): string[] {
  const { id, name, owner, type, values, initial, range, flag, setting, carried } = property;
  const isOfFigure = builder.model.figures.some(({ place, heading, whole, number }) =>
    [place, heading, whole, number].includes(id),
  );
  if (BUILT_IN_PROPERTIES.has(id) || isOfFigure) return [];
  const bounds = range ? ` from ${range[0]} to ${range[1]}` : '';
  const start = valueIn(builder, initial);
  if (setting) return [`the ${name} is a setting${bounds}, normally ${start}`];
  const of = builder.classNamed(owner);
  const noun = carried ? 'piece' : owner;
  const holder = of?.lone ? `the ${of.objects[0]}` : withArticle(noun);
  if (flag && type === TRUTH) {
    const starts = of?.lone ? `initially ${holder} is ${name}` : `every ${noun} starts ${name}`;
    return [`${holder} can be ${name}`, ...(initial ? [starts] : [])];
  }
  const kinds = values
    ? names(
        values.map((each) => valueText(each)),
        'or',
      )
    : describeType(type) + bounds;
  return [
    `${holder} has ${withArticle(name)}, which is ${kinds}${initial === null ? '' : `, initially ${start}`}`,
  ];
}

function boardEnglish({ class: cell, shape, columns, rows, cut }: Board): string {
  const cells = plural(cell);
  if (cut) return `the board is a hexagon with ${(columns + 1) / 2} ${cells} on each side`;
  if (shape === 'ring' || shape === 'track') return `the board is a ${shape} of ${columns} ${cells}`;
  return `the board is a ${shape === 'hexagons' ? 'hexagonal ' : ''}grid of ${columns} by ${rows} ${cells}`;
}

function figureEnglish({ class: of, parts, whole }: Figure, builder: ModelBuilder): string {
  const lengths = new Map<Value, number>();
  for (const each of Object.values(builder.property(whole).initials ?? {}))
    lengths.set(each, (lengths.get(each) ?? 0) + 1);
  const counts = [...lengths].map(([name, length]) => `${length} for ${name}`);
  return `${withArticle(of)} is made of a row of ${plural(parts)}: ${names(counts)}`;
}

/** Pieces are gathered by owner and kind, as a player would list them. */
function factsEnglish(facts: Fact[], builder: ModelBuilder): string[] {
  const owners = new Map(
    facts.filter(({ property }) => property === PIECE_OWNER).map((each) => [each.object, each.value]),
  );
  const placed = new Set(
    facts
      .filter(({ property, object }) => property === PIECE_KIND && owners.has(object))
      .map(({ object }) => object),
  );
  const squares = new Map<string, string[]>();
  const others: string[] = [];
  for (const { object, property, value } of facts) {
    if (!placed.has(object) || (property !== PIECE_KIND && property !== PIECE_OWNER)) {
      const subject = propertyText(object, builder.property(property).name, builder.classOf(object));
      others.push(`${subject} is ${valueIn(builder, value)}`);
    } else if (property === PIECE_KIND) append(squares, `${owners.get(object)}'s ${value}`, object);
  }
  const pieces = [...squares].map(
    ([piece, on]) => `${names(on)} ${on.length > 1 ? 'hold' : 'holds'} ${piece}`,
  );
  return [...pieces, ...(others.length > 0 ? [names(others)] : [])].map((each) => `initially ${each}`);
}

/** The facts about each object of which `others` does not say all the same. */
function beyond(facts: readonly Fact[], others: readonly Fact[]): Fact[] {
  const keyOf = ({ object, property, value }: Fact): string => JSON.stringify([object, property, value]);
  const known = new Set(others.map(keyOf));
  const differing = new Set(facts.filter((fact) => !known.has(keyOf(fact))).map(({ object }) => object));
  return facts.filter(({ object }) => differing.has(object));
}

const SET_UP: ModelPart<Fact> = {
  items: ({ model }) => model.setup,
  say: (facts, { builder }) => factsEnglish(facts, builder),
  standing(facts, now) {
    const gone = new Set(beyond(facts, now));
    return facts.filter((fact) => !gone.has(fact));
  },
};

/** How a game starts, where that differs from how it would start otherwise. */
export function startEnglish(builder: ModelBuilder, otherwise: ModelBuilder): string[] {
  const [now, before] = [builder.model.setup, otherwise.model.setup];
  const filled = new Set(now.map(({ object }) => object));
  const emptied = [...new Set(before.map(({ object }) => object))].filter((object) => !filled.has(object));
  const first = builder.property(TURN).initial;
  return [
    ...factsEnglish(beyond(now, before), builder),
    ...(emptied.length > 0 ? [`initially ${names(emptied)} ${emptied.length > 1 ? 'are' : 'is'} empty`] : []),
    ...(first === otherwise.property(TURN).initial ? [] : [`${first} moves first`]),
  ];
}

function provided(where: Formula, words: QueryEnglish): string {
  return isTrue(where) ? '' : ` if ${words.scoped(where)}`;
}

function every(variable: Variable, words: QueryEnglish): string {
  return `every ${words.noun(variable)}`;
}

function sightEnglish({ of, property, where, denies }: Sight, wording: Wording): string {
  const words = wording.queryWords();
  const name = property === undefined ? undefined : wording.builder.property(property).name;
  const sentence = (seen: string, test = ''): string =>
    // In a sight, the mover stands for whoever looks.
    `a player ${denies ? 'cannot see' : 'sees'} ${seen}${test}`.replaceAll('the mover', 'the player');
  if (!of) return sentence('the moves', provided(where, words));
  if (!of.piece && where.kind === 'compare' && where.comparison === '=' && where.left === of)
    return sentence(
      words.term(property === undefined ? where.right : { kind: 'property', owner: where.right, property }),
    );
  return sentence(
    `${name ? `the ${name} of ` : ''}${denies ? 'any' : 'every'} ${words.noun(of)}`,
    provided(where, words),
  );
}

function aspectEnglish({ each, term }: Aspect, words: QueryEnglish): string {
  const over = each ? ` for ${every(each, words)}` : '';
  return words.term(term) + over;
}

function part<Item>(
  items: ModelPart<Item>['items'],
  say: ModelPart<Item>['say'],
  stamp?: ModelPart<Item>['stamp'],
): ModelPart {
  return { items, say, stamp };
}

/** A list whose items have a sentence each. */
function each<Item>(
  items: ModelPart<Item>['items'],
  say: (item: Item, wording: Wording) => string | string[],
  stamp?: ModelPart<Item>['stamp'],
): ModelPart {
  return part(items, (some, wording) => some.flatMap((item) => say(item, wording)), stamp);
}

/** Something that the model has once, or not at all. */
function single<Item>(
  item: (builder: ModelBuilder) => Item | undefined | false | '',
  say: (item: Item, wording: Wording) => string,
): ModelPart {
  return each((builder) => {
    const found = item(builder);
    return found ? [found] : [];
  }, say);
}

export const MODEL_PARTS: readonly ModelPart[] = [
  part(
    ({ model }) => model.players,
    (players) => [
      players.length > 1 ? `the players are ${names(players)}` : `the only player is ${players[0]}`,
    ],
  ),
  single(({ model }) => model.board, boardEnglish),
  single(
    ({ skippedLetter }) => skippedLetter,
    (letter) => `the columns skip the letter ${letter.toUpperCase()}`,
  ),
  part(
    ({ model }) => model.pieces,
    (kinds) => [
      `the ${kinds.length > 1 ? 'pieces are' : 'only piece is'} ${names(kinds.map(({ name }) => name))}`,
    ],
  ),
  each(
    ({ model }) => model.pieces,
    ({ name, letter }) => (letter ? `${withArticle(name)} is written ${letter}` : []),
    ({ letter }) => letter,
  ),
  each(
    ({ model }) => model.classes,
    (of, { builder }) => (of.declared ? classEnglish(of, builder) : []),
    ({ objects }) => objects.length || undefined,
  ),
  each(
    ({ model }) => model.figures,
    (figure, { builder }) => figureEnglish(figure, builder),
  ),
  each(
    ({ model }) => model.properties,
    (property, { builder }) => propertyEnglish(property, builder),
    ({ initial }) => initial,
  ),
  each(
    ({ model }) => model.properties,
    ({ id, owner, initials = {} }, { builder }) =>
      builder.figure(owner, 'parts')
        ? []
        : factsEnglish(
            Object.entries(initials).map(([object, value]) => ({ object, property: id, value })),
            builder,
          ),
    ({ initials }) => initials,
  ),
  part(
    ({ declaredVerbs }) => [...declaredVerbs],
    (verbs) => [`${names(verbs.map((verb) => `"${verb}"`))} ${verbs.length > 1 ? 'are verbs' : 'is a verb'}`],
  ),
  each(
    ({ model }) => model.regions,
    // The edge joins the regions when it is first named, but nothing declares it.
    ({ name, squares }, { builder }) =>
      builder.vocabulary.names.has(name) ? `the ${name} is ${names(squares)}` : [],
    ({ squares }) => squares,
  ),
  SET_UP,
  part(
    ({ model }) => model.position,
    (aspects, wording) => {
      const words = wording.queryWords();
      return [
        `two positions are the same if they agree in ${listed(aspects.map((aspect) => aspectEnglish(aspect, words)))}`,
      ];
    },
  ),
  each(({ model }) => model.sights, sightEnglish),
  each(
    ({ switchedOff }) => switchedOff,
    ({ sort, name }) => `the ${sort} "${name}" does not apply`,
  ),
  single(
    ({ model }) => model.looks.chequered,
    () => 'the board is chequered',
  ),
  single(
    ({ model }) => model.looks.style,
    (style) => `the board is drawn with ${style === 'lined' ? 'lines' : 'holes'}`,
  ),
  single(
    ({ model }) => model.looks.ground,
    (colour) => `the board is coloured "${colour}"`,
  ),
  single(
    ({ model }) => model.looks.moveNumbers,
    () => 'every piece shows its move number',
  ),
  single(
    ({ model }) => model.looks.face,
    ({ property, colouredBy }, { builder }) =>
      `every ${builder.squares().name} shows its ${builder.property(property).name}${colouredBy ? `, coloured by its ${builder.property(colouredBy).name}` : ''}`,
  ),
  each(
    ({ model }) => model.looks.icons,
    ({ of, owner, icon }, { builder }) =>
      `${owner ? `${owner}'s ${of}` : valueIn(builder, of)} looks like "${icon}"`,
  ),
  each(
    ({ model }) => model.looks.colours,
    ({ of, colour }, { builder }) => `${valueIn(builder, of)} is coloured "${colour}"`,
  ),
  each(
    ({ model }) => model.looks.tints,
    ({ square, where, colour }, wording) => {
      const words = wording.queryWords();
      return `${every(square, words)} is tinted "${colour}"${provided(where, words)}`;
    },
  ),
  each(
    ({ model }) => model.looks.statuses,
    ({ text, adds, where }, wording) =>
      `the status ${adds ? 'adds' : 'reads'} "${text}"${provided(where, wording.queryWords())}`,
  ),
  each(
    ({ model }) => model.looks.rows ?? [],
    (row, { builder }) => {
      const piles = row.map((sort) => `${builder.classNamed(sort)?.lone ? 'the' : 'every'} ${sort}`);
      return `${listed(piles)} ${row.length > 1 ? 'are' : 'is'} shown in a row`;
    },
  ),
  each(
    ({ model }) => model.looks.displays,
    (display, wording) => {
      const words = wording.queryWords();
      const say = (part: string | Term | Listing): string => {
        if (typeof part === 'string') return part;
        return 'kind' in part
          ? `[${words.term(part)}]`
          : `[${every(part.each, words)}${provided(part.where, words)}]`;
      };
      const shown = 'term' in display ? words.term(display.term) : `"${display.parts.map(say).join('')}"`;
      return `the display "${display.label}" shows ${shown}`;
    },
  ),
];
