import {
  PLAYER,
  type Property,
  type ValueType,
  initialOf,
  type ObjectClass,
  type PileSort,
  NUMBER,
  WORD,
} from '../../charts/model/model.ts';
import { pilesOf } from '../../charts/model/piles.ts';
import {
  constant,
  TRUE,
  exists,
  type Formula,
  MOVER,
  property,
  equal,
  type Term,
  type Variable,
} from '../../charts/model/query.ts';
import { valueText, withArticle } from '../../charts/model/wording.ts';
import { listOf, declare, type Declaring, readAs, classCalled } from '../../grammar/declare/declaring.ts';
import { ModelBuilder } from '../../grammar/declare/model-builder.ts';
import { wordings, optional, form, type Reader } from '../../grammar/parse/readings.ts';
import { newName } from '../../grammar/parse/words.ts';
import { plural } from '../../grammar/text/inflection.ts';
import { tokenize } from '../../grammar/text/lexer.ts';
import { Mistake } from '../../grammar/text/mistake.ts';
import type { Sentence } from '../../grammar/text/sentences.ts';
import type { Completing } from '../../grammar/words.ts';
import { wording } from '../wording.ts';

/** The sentences that declare piles, and what players see of them. */

interface Pile {
  faces?: PileSort['faces'];
  /** The things, as they are written. */
  of?: string;
}

/** What a set of things gets, of those that its program speaks of, if no pile is declared. */
const USUAL: Record<string, PileSort['faces']> = {
  deck: 'down',
  hand: 'owner',
  table: 'up',
  'discard pile': 'up',
};

function mentions({ tokens }: Sentence, name: string): boolean {
  const stems = tokenize(name).map(({ stem }) => stem);
  return tokens.some((_, at) => stems.every((each, index) => tokens[at + index]?.stem === each));
}

/** Whether a sentence names the pile just before "is shuffled". */
function shuffles(sentence: Sentence, name: string): boolean {
  const { tokens } = sentence;
  return tokens.some(
    ({ word }, at) =>
      word === 'shuffled' &&
      mentions({ ...sentence, tokens: tokens.slice(Math.max(0, at - 1 - name.split(' ').length), at) }, name),
  );
}

function thingsFor({ builder, span }: Declaring, written: string | undefined): ObjectClass {
  const others = new Set(builder.model.piles?.map(({ of }) => of));
  const name =
    written === undefined
      ? others.size === 1
        ? [...others][0]
        : ''
      : builder.vocabulary.nouns.get(written)?.name;
  const found = builder.classNamed(name ?? '');
  if (found && found.name !== builder.model.board?.class && found.name !== PLAYER) return found;
  if (written === undefined)
    throw new Mistake('syntax', span, 'Say what the pile holds: "… a pile of Cards".');
  throw new Mistake(
    'unknown-name',
    span,
    `Nothing says which ${written} there are. Declare them, as in "There are 20 ${written}."`,
  );
}

function addSort(
  context: Declaring,
  piles: ObjectClass,
  { faces = 'down', of }: Pile,
  belongs?: PileSort['belongs'],
): void {
  const { builder, span, sentences } = context;
  const things = thingsFor(context, of);
  const add = (owner: ObjectClass, name: string, type: ValueType): Property =>
    builder.addProperty(owner, name, span, { declared: true, type });
  const [sibling] = pilesOf(builder.model, things.name);
  const place = sibling ? builder.property(sibling.place) : add(things, 'pile', WORD);
  const height = sibling ? builder.property(sibling.height) : add(things, 'height', NUMBER);
  const [size, ordered] = ['size', 'top height'].map((name) => add(piles, name, NUMBER));
  const shuffled = sentences.some((sentence) => shuffles(sentence, piles.name));
  (builder.model.piles ??= []).push({
    class: piles.name,
    of: things.name,
    faces,
    shuffled,
    size: size.id,
    ordered: ordered.id,
    place: place.id,
    height: height.id,
    ...(belongs && { belongs }),
  });
  const said = `a ${faces === 'owner' ? '' : `face-${faces} `}pile of ${plural(things.name)}`;
  const holder = belongs && withArticle(builder.property(belongs.as).owner);
  readAs(
    context,
    holder
      ? `${holder} has ${withArticle(piles.name)}, which is ${said}`
      : `${piles.lone ? `the ${piles.name}` : withArticle(piles.name)} is ${said}`,
  );
  builder.vocabulary.piled.add(things.name);
  builder.vocabulary.adjectives.set('empty', 'empty');
  if (place.initials) return;

  // Things start in the first pile that stands alone or, if they are the players', in their owner's first.
  const owner = builder.propertyOf(things.name, 'owner');
  const homes =
    owner && belongs && builder.property(belongs.as).owner === PLAYER
      ? builder.property(belongs.as)
      : undefined;
  if (!homes && !piles.lone) return;
  const counts: Record<string, number> = {};
  [place.initials, height.initials, size.initials, ordered.initials] = [{}, {}, counts, counts];
  for (const thing of things.objects) {
    const home = String(
      homes && owner ? initialOf(homes, String(initialOf(owner, thing))) : piles.objects[0],
    );
    place.initials[thing] = home;
    height.initials[thing] = counts[home] = (counts[home] ?? 0) + 1;
  }
}

function declareLone(context: Declaring, name: string, pile: Pile): void {
  const { builder, span } = context;
  const piles = builder.classOf(builder.object(name, span, true));
  if (!piles?.lone)
    throw new Mistake('ambiguous', span, `"${name}" is already something else. Give the pile another name.`);
  addSort(context, piles, pile);
}

function declareOwned(context: Declaring, holder: string, name: string, pile: Pile): void {
  const { builder, span } = context;
  const holders = classCalled(context, holder);
  const piles = builder.addClass(name, span, true);
  piles.article = '';
  const pairs = holders.objects.map((each) => [
    each,
    builder.addObject(`${valueText(each, holders)}'s ${name}`, piles, span),
  ]);
  const link = (owner: ObjectClass, called: string, type: ValueType, entries: string[][]): string =>
    builder.addProperty(owner, called, span, { declared: true, type, initials: Object.fromEntries(entries) })
      .id;
  const as = link(holders, name, piles.name, pairs);
  const to = link(
    piles,
    holders.name === PLAYER ? 'owner' : holders.name,
    holders.name,
    pairs.map((pair) => pair.toReversed()),
  );
  addSort(
    context,
    piles,
    { ...pile, faces: pile.faces ?? (holders.name === PLAYER ? 'owner' : 'down') },
    { as, to },
  );
}

export function declareUsualPiles(context: Declaring, of: string): void {
  const { builder, sentences } = context;
  const isSpoken = (name: string): boolean => sentences.some((sentence) => mentions(sentence, name));
  const isNew = (name: string): boolean =>
    !builder.classOf(name) && !builder.vocabulary.parts.has(name) && !builder.vocabulary.nouns.has(name);
  if (builder.model.piles || !builder.vocabulary.isGame || !(isSpoken('deck') && isNew('deck'))) return;
  for (const [name, faces] of Object.entries(USUAL)) {
    if (!isNew(name)) continue;
    if (faces === 'owner') declareOwned(context, PLAYER, name, { faces, of });
    else if (isSpoken(name)) declareLone(context, name, { faces, of });
  }
}

const facing = optional(
  wordings({ 'face-up|open|public': 'up', 'face up': 'up', 'face-down|hidden': 'down', 'face down': 'down' }),
);
const holding = optional(form`of ${newName}`(([things]) => things));
const pile: Reader<Pile> = form`[a|an] ${facing} pile|piles|stack|stacks|bag|row ${holding}`(
  ([faces, of]) => ({ faces, of }),
);

export const PILE_DECLARATIONS = wording(
  'declaration',
  'pile|face-up|face-down',
  'Holds things in order: `The deck is a pile of Cards.` `A Column is a face-up pile.` `Each player has a hand of Cards.`',
  form`${listOf(form`the ${newName}`(([name]) => name))} is|are ${pile}`(
    ([names, found]) =>
      found.of === undefined && found.faces === undefined && names.length > 1
        ? undefined
        : declare('piles', (context) => names.forEach((name) => declareLone(context, name, found))),
    -1,
  ),
  form`a|an|each|every ${newName} is ${pile}`(
    ([name, found]) => declare('piles', (context) => addSort(context, classCalled(context, name), found)),
    -1,
  ),
  form`a|an|each|every ${newName} has a|an ${newName} [,] which is ${pile}`(
    ([holder, name, found]) =>
      found.of === undefined && found.faces === undefined
        ? undefined
        : declare('piles', (context) => declareOwned(context, holder, name, found)),
    -3,
  ),
  form`a|an|each|every ${newName} has a|an ${facing} ${newName} of ${newName}`(
    ([holder, faces, name, of]) =>
      name === 'number'
        ? undefined
        : declare('piles', (context) => declareOwned(context, holder, name, { faces, of })),
    -3,
  ),
);

/** The tests under which a thing in a sort of pile is seen. The mover stands for the player who looks. */
function seenIn(
  builder: ModelBuilder,
  { class: type, faces, place, belongs }: PileSort,
  thing: Variable,
): Formula[] {
  const pile: Variable = { kind: 'variable', id: thing.id + 1, name: `the ${type}`, type };
  const { lone, objects = [] } = builder.classNamed(type) ?? {};
  const isIn = (holder: Term): Formula => equal(property(thing, place), holder);
  if (faces === 'owner' && belongs) return [isIn(property(MOVER, belongs.as))];
  return faces === 'up' ? [lone ? isIn(constant(objects[0])) : exists([pile], isIn(pile))] : [];
}

/** Piles show what they are declared to. All else is seen, unless some sentence says what is. */
export function addUsualSights({ builder }: Completing): void {
  const { model, vocabulary } = builder;
  const { piles = [], players, sights } = model;
  model.hides ||= players.length > 0 && piles.some(({ faces }) => faces !== 'up');
  if (!model.hides || vocabulary.isFirstEdition) return;
  const each = (type: string): Variable => ({
    kind: 'variable',
    id: MOVER.id + 1,
    name: `the ${type}`,
    type,
  });
  const isListed = sights.some(({ of, denies }) => !denies && !vocabulary.piled.has(of?.type ?? ''));
  for (const { name } of isListed ? [] : model.classes)
    if (!vocabulary.piled.has(name)) sights.push({ of: each(name), where: TRUE, denies: false });
  if (!isListed) sights.push({ where: TRUE, denies: false });
  for (const sort of piles) {
    const thing = each(sort.of);
    sights.push(...seenIn(builder, sort, thing).map((where) => ({ of: thing, where, denies: false })));
    if (isListed)
      sights.push(
        ...[sort.size, sort.ordered].map((id) => ({
          of: each(sort.class),
          property: id,
          where: TRUE,
          denies: false,
        })),
      );
  }
}
