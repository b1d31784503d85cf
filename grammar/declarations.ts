import type { BoardShape } from '../charts/board.ts';
import type { Span } from '../charts/diagnostic.ts';
import {
  DIRECTION,
  isInRange,
  rangeText,
  NUMBER,
  TRUTH,
  WORD,
  type ObjectClass,
  type Property,
  type Value,
} from '../charts/model.ts';
import { listed, nameKey } from '../charts/names.ts';
import { particle } from './actions.ts';
import {
  declareBoard,
  declareDiagram,
  declareLetters,
  declarePieces,
  declarePlayers,
  declareRegion,
} from './declare-game.ts';
import { declareFigure, declareParts } from './declare-figures.ts';
import { canHold, declareColumns, declareRows, misfit } from './declare-table.ts';
import { singular } from './inflection.ts';
import { Mistake, unknownName } from './mistake.ts';
import { sameName, type ModelBuilder } from './model-builder.ts';
import { form, mapped, oneOf, optional, repeated, rule, token, wordings, type Reader } from './readings.ts';
import type { Sentence } from './sentences.ts';
import { literal, newName, number, plainValue, quoted } from './words.ts';

export interface Declaring {
  builder: ModelBuilder;
  sentence: Sentence;
  span: Span;
  /** The settings chosen from outside, by `nameKey`. */
  settings: ReadonlyMap<string, Value>;
}

/** Declarations are applied in this order, so that they may be written in any. */
export const STAGES = [
  'players',
  'settings',
  'board',
  'pieces',
  'things',
  'properties',
  'tables',
  'parts',
  'details',
] as const;

export interface Declaration {
  stage: (typeof STAGES)[number];
  /** Of several that are `single` at one stage, only the last counts: an add-on may replace the board. */
  single?: boolean;
  apply(context: Declaring): void;
  /** What it has left to do once other declarations have had their turn. */
  later?: Declaration;
}

function listOf<Item>(item: Reader<Item>): Reader<Item[]> {
  const further = repeated(form`${wordings({ ',': 0, '[,] and|or': 0 })} ${item}`(([, found]) => found));
  return form`${item} ${optional(further)}`(([first, rest = []]) => [first, ...rest]);
}

const letter = token((found) =>
  found.type === 'word' && /^\p{L}$/u.test(found.text) ? found.text : undefined,
);
const name = oneOf(
  form`[the|a|an] ${newName}`(([found]) => found),
  letter,
  quoted,
);
const plain: Reader<{ value: Value }> = oneOf(
  literal,
  mapped(oneOf(name, particle), (value) => ({ value })),
);
const squareWord = token((found) => (/^\p{L}+\d+$/u.test(found.word) ? found.text : undefined));

/** "A Square" speaks of a class, "the oven" of one object. */
interface Holder {
  name: string;
  lone: boolean;
}
const holder: Reader<Holder> = form`${wordings({ 'a|an|every|each': false, the: true })} ${newName}`(
  ([lone, found]) => ({
    name: found,
    lone,
  }),
);

function classFor(
  { builder, span }: Declaring,
  { name: written, lone }: Holder,
): { owner: ObjectClass; carried: boolean } {
  const noun = builder.vocabulary.nouns.get(written);
  if (noun && noun.sort !== 'class') return { owner: builder.squares(span), carried: true };
  if (noun || !lone) return { owner: builder.addClass(written, span, true), carried: false };
  const owner = builder.classOf(builder.object(written, span, true));
  if (!owner) throw new Error(`No class for ${written}.`);
  return { owner, carried: false };
}

function addProperty(context: Declaring, of: Holder, written: string, details: Partial<Property>): Property {
  const { owner, carried } = classFor(context, of);
  const made = context.builder.addProperty(owner, written, context.span, {
    declared: true,
    ...details,
    ...(carried && { carried }),
  });
  const adjectives = made.type === TRUTH ? [written] : (made.values ?? []);
  for (const word of adjectives) context.builder.vocabulary.adjectives.set(word, word);
  for (const word of made.values ?? []) context.builder.vocabulary.names.set(word, word);
  return made;
}

/** One of the alternatives after "which is": "a number", "a Square", "nothing", "open". */
type Alternative = { value: Value; isClass: boolean };
const alternative: Reader<Alternative> = oneOf<Alternative>(
  form`a|an ${newName}`(([value]) => ({ value, isClass: true }), -1),
  mapped(plain, ({ value }) => ({ value, isClass: false })),
);

function typeDetails({ builder, span }: Declaring, alternatives: Alternative[]): Partial<Property> {
  const given = alternatives.filter(({ value }) => value !== null);
  const classes = given.filter(({ isClass }) => isClass).map(({ value }) => String(value));
  if (classes.length === 0) {
    const values = given.map(({ value }) => builder.value(value));
    if (values.every((value) => typeof value === 'boolean')) return { type: TRUTH };
    if (values.every((value) => typeof value === 'number')) return { type: NUMBER };
    return { type: WORD, values: values.map(String) };
  }
  const types = classes.map((written) => {
    if (/^(?:whole )?number$/i.test(written)) return NUMBER;
    if (/^(?:word|text|value)$/i.test(written)) return WORD;
    const noun = builder.vocabulary.nouns.get(written);
    if (noun?.sort === 'class') return noun.name;
    const known = [
      'number',
      'word',
      ...builder.model.classes.filter(({ lone }) => !lone).map((each) => each.name),
    ];
    throw unknownName(
      span,
      written,
      `There is no class "${written}".`,
      known,
      `It can be ${listed(
        known.map((each) => `a ${each}`),
        'or',
      )}.`,
    );
  });
  if (given.length > 1 && types.includes(NUMBER)) {
    throw new Mistake('mismatch', span, 'A property holds numbers or names, not both. Use two properties.');
  }
  return { type: given.length === 1 ? types[0] : WORD };
}

function withInitial({ builder, span }: Declaring, made: Property, initial: Value): void {
  const value = builder.value(initial);
  if (!canHold(builder, made, value)) throw misfit(made, value, span);
  if (!isInRange(made, value))
    throw new Mistake('mismatch', span, `The ${made.name} cannot be ${value}. Give ${rangeText(made)}.`);
  made.initial = value;
}

const side = oneOf<number | string>(
  number,
  form`[the] ${newName}`(([found]) => found),
);

function sideLength({ builder, span }: Declaring, written: number | string): number {
  if (typeof written === 'number') return written;
  const setting = builder.unownedProperty(written);
  if (setting?.setting && typeof setting.initial === 'number') return setting.initial;
  throw unknownName(
    span,
    written,
    `"${written}" is no number.`,
    [],
    `Declare it: "The ${written} is a setting, normally 8."`,
  );
}

function declare(stage: Declaration['stage'], apply: Declaration['apply'], single = false): Declaration {
  return { stage, apply, single };
}

type Side = number | string;
type BoardWording = { cells: string; shape: BoardShape; columns: Side; rows: Side; cut?: boolean };

const hexagonal = optional(wordings({ hexagonal: true }));
const gridOf = (columns: Side, rows: Side, cells: string, isHexagonal = false): BoardWording => ({
  cells,
  shape: isHexagonal ? 'hexagons' : 'grid',
  columns,
  rows,
});
const boardWording: Reader<BoardWording> = oneOf<BoardWording>(
  form`the board is a ${hexagonal} grid of ${side} by|x ${side} ${newName}`(([kind, columns, rows, cells]) =>
    gridOf(columns, rows, cells, kind),
  ),
  form`the board is a grid|rhombus of ${side} by|x ${side} hexagonal ${newName}`(
    ([columns, rows, cells]) => gridOf(columns, rows, cells, true),
    -1,
  ),
  form`the board is a|an ${side} by|x ${side} ${hexagonal} grid of ${newName}`(
    ([columns, rows, kind, cells]) => gridOf(columns, rows, cells, kind),
  ),
  form`the board is a hexagon of|with ${side} ${newName} [on|to] a|each|per side`(([length, cells]) => ({
    ...gridOf(length, length, cells, true),
    cut: true,
  })),
  form`the board is a ${wordings({ ring: 'ring', track: 'track' })} of ${side} ${newName}`(
    ([shape, columns, cells]) => ({ cells, shape, columns, rows: 1 }),
  ),
);

const gameDeclarations = (): Reader<Declaration>[] => [
  form`the players are ${listOf(name)}`(([names]) =>
    declare('players', ({ builder, span }) => declarePlayers(builder, span, names), true),
  ),
  form`the [only] player is ${name}`(([only]) =>
    declare('players', ({ builder, span }) => declarePlayers(builder, span, [only]), true),
  ),
  mapped(boardWording, ({ cells, shape, columns, rows, cut }) =>
    declare(
      'board',
      (context) => {
        const [across, up] = [columns, rows].map((each) => sideLength(context, each));
        const sides = cut
          ? { columns: 2 * across - 1, rows: 2 * up - 1, cut }
          : { columns: across, rows: up };
        declareBoard(context.builder, context.span, cells, { shape, ...sides });
      },
      true,
    ),
  ),
  form`the columns skip [the] [letter] ${letter}`(([skipped]) =>
    declare('settings', ({ builder }) => void (builder.skippedLetter = skipped.toLowerCase())),
  ),
  form`a|an|each|every ${newName} is made of ${oneOf<[number | string, string]>(
    form`${number} ${newName}`((found) => found),
    form`as many ${newName} as its ${newName}`(([parts, length]) => [length, parts]),
  )}`(([whole, [length, parts]]) => ({
    ...declare('things', ({ builder, span }) => declareFigure(builder, span, whole, parts)),
    later: declare('parts', ({ builder, span }) => declareParts(builder, span, whole, length)),
  })),
  form`the ${newName} are [listed] in this table`(([written]) => ({
    ...declare('things', ({ builder, sentence }) => declareRows(builder, sentence, written)),
    later: declare('tables', ({ builder, sentence }) => declareColumns(builder, sentence, written)),
  })),
  form`the [other] piece|pieces is|are written ${listOf(oneOf(letter, quoted))}`(
    ([letters]) => declare('things', ({ builder, span }) => declareLetters(builder, span, letters)),
    -1,
  ),
  form`the [only|other] piece|pieces is|are ${listOf(name)}`(
    ([names]) => declare('pieces', ({ builder, span }) => declarePieces(builder, span, names)),
    -0.5,
  ),
  form`a|an ${newName} is a piece`(([only]) =>
    declare('pieces', ({ builder, span }) => declarePieces(builder, span, [only])),
  ),
  form`the game starts from|with this diagram`(() =>
    declare('details', ({ builder, sentence }) => declareDiagram(builder, sentence)),
  ),
  form`the ${newName} is|are ${listOf(form`${squareWord} ${optional(form`to ${squareWord}`(([to]) => to))}`(([from, to]) => (to ? [from, to] : [from])))}`(
    ([region, items]) =>
      declare('things', (context) => {
        const { builder, span } = context;
        // With no such Squares, "The Lamps are l1 and l2" names the objects of a class.
        const onBoard =
          builder.model.board &&
          (items.flat().some((item) => builder.classOf(item)) || singular(region) === region);
        if (onBoard) declareRegion(builder, span, region, items);
        else declareObjects(context, region, items.flat());
      }),
    -0.25,
  ),
];

function declareObjects({ builder, span }: Declaring, written: string, names: string[]): void {
  const noun = singular(written);
  const owner = builder.addClass(sameName(noun, DIRECTION) ? DIRECTION : noun, span, true);
  for (const each of names) builder.addObject(each, owner, span);
}

const initially = optional(form`[,] [and] [is] initially ${plain}`(([found]) => found));

const modelDeclarations = (): Reader<Declaration>[] => [
  form`the ${newName} are ${listOf(name)}`(
    ([written, names]) => declare('things', (context) => declareObjects(context, written, names)),
    1,
  ),
  form`there are ${number} ${newName}`(([count, written]) =>
    declare('things', (context) => {
      context.builder.makeRoom(count, context.span);
      declareObjects(
        context,
        written,
        Array.from({ length: Math.max(count, 0) }, (_, index) => `${singular(written)}${index + 1}`),
      );
    }),
  ),
  form`there is|are ${listOf(form`a|an ${newName}`(([found]) => found))}`(([names]) =>
    declare('things', ({ builder, span }) => names.forEach((each) => builder.object(each, span, true))),
  ),
  form`the ${newName} is a setting ${optional(form`[,] from ${number} to ${number}`((ends) => ends))} [,] normally ${plain}`(
    ([written, range, normal]) =>
      declare('settings', (context) => {
        const { builder, span, settings } = context;
        const type = typeof normal.value === 'string' ? WORD : builder.typeOf(normal.value);
        const made = builder.addProperty(builder.globalOwner(span), written, span, {
          declared: true,
          setting: true,
          type,
          ...(range && { range }),
        });
        const chosen = settings.get(nameKey(written));
        // If what was chosen is refused, the rest of the program is still read with the normal value.
        withInitial(context, made, normal.value);
        withInitial(
          context,
          made,
          chosen === undefined ? normal.value : typeof chosen === 'string' ? plainValue(chosen) : chosen,
        );
      }),
  ),
  form`${holder} has a|an ${newName} ${optional(form`[,] which is|are [either] ${listOf(alternative)}`(([found]) => found, 0.5))} ${initially}`(
    ([of, written, alternatives, initial]) =>
      declare('properties', (context) => {
        const made = addProperty(
          context,
          of,
          written,
          alternatives ? typeDetails(context, alternatives) : {},
        );
        if (initial) withInitial(context, made, initial.value);
      }),
  ),
  form`${holder} has a|an ${newName} [,] which is a [whole] number from ${number} to ${number} ${initially}`(
    ([of, written, low, high, initial]) =>
      declare('properties', (context) =>
        withInitial(
          context,
          addProperty(context, of, written, { type: NUMBER, range: [low, high] }),
          initial ? initial.value : low,
        ),
      ),
  ),
  form`${holder} has a number of ${newName} ${initially}`(([of, written, initial]) =>
    declare('properties', (context) =>
      withInitial(context, addProperty(context, of, written, { type: NUMBER }), initial?.value ?? null),
    ),
  ),
  form`${holder} has ${listOf(form`a|an ${newName}`(([found]) => found))}`(
    ([of, names]) =>
      declare('properties', (context) => names.forEach((each) => addProperty(context, of, each, {}))),
    0.1,
  ),
  form`${holder} can be ${listOf(newName)}`(([of, flags]) =>
    declare('properties', (context) =>
      flags.forEach((flag) => addProperty(context, of, flag, { type: TRUTH, flag: true })),
    ),
  ),
  form`${holder} is either ${listOf(plain)}`(([of, states]) =>
    declare('properties', (context) => {
      const details = typeDetails(
        context,
        states.map(({ value }) => ({ value, isClass: false })),
      );
      withInitial(context, addProperty(context, of, 'state', details), states[0].value);
    }),
  ),
  form`every|each ${newName} starts ${oneOf(newName, particle)}`(([written, state]) =>
    declare('details', (context) => {
      const of = { name: written, lone: false };
      const known = context.builder.propertiesOf(classFor(context, of).owner.name);
      const having = known.find(({ values }) => values?.some((each) => sameName(each, state)));
      if (having) withInitial(context, having, state);
      else
        (
          known.find((each) => sameName(each.name, state)) ??
          addProperty(context, of, state, { type: TRUTH, flag: true })
        ).initial = true;
    }),
  ),
  form`${holder} can ${listOf(oneOf(quoted, newName))}`(([of, verbs]) =>
    declare('things', (context) => {
      classFor(context, of);
      for (const verb of verbs)
        context.builder.declaredVerbs.add(context.builder.vocabulary.addVerb(verb.trim() || 'do'));
    }),
  ),
  form`the rule|rules|section|sections ${listOf(oneOf(quoted, newName))} does|do not apply`(([names]) =>
    declare('details', ({ builder, span }) =>
      builder.switchedOff.push(...names.map((each) => ({ name: each, span }))),
    ),
  ),
];

/** The sentences that need no vocabulary to be read, because they make it. */
export const declaration: Reader<Declaration> = rule(() => [...gameDeclarations(), ...modelDeclarations()]);
