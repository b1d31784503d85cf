import { type Vector, placesOf } from '../../charts/model/board.ts';
import { NUMBER, TRUTH, type ValueType, type Value, type ObjectClass } from '../../charts/model/model.ts';
import { and } from '../../charts/model/query.ts';
import { bindTerm, partLink } from '../../grammar/bind/phrases.ts';
import { readAs, type Declaring, classCalled, declare } from '../../grammar/declare/declaring.ts';
import { ModelBuilder } from '../../grammar/declare/model-builder.ts';
import { oneOf, form, type Reader, wordings, token, optional } from '../../grammar/parse/readings.ts';
import type { Noun } from '../../grammar/parse/vocabulary.ts';
import { newName, knownNoun } from '../../grammar/parse/words.ts';
import { phrases } from '../../grammar/parse/conditions.ts';
import { singular, plural } from '../../grammar/text/inflection.ts';
import { Mistake } from '../../grammar/text/mistake.ts';
import { measured, wording } from '../wording.ts';

/** The lines between a grid's cells, and the points where they meet, as objects. */

type Border = 'sides' | 'corners';

/** From the middle of a cell, in cells. A name goes to the first cell that has it. */
const AROUND: Record<Border, Record<string, Vector>> = {
  sides: { top: [0, 0.5], right: [0.5, 0], bottom: [0, -0.5], left: [-0.5, 0] },
  corners: {
    'top right': [0.5, 0.5],
    'top left': [-0.5, 0.5],
    'bottom right': [0.5, -0.5],
    'bottom left': [-0.5, -0.5],
  },
};

function spotsOf(builder: ModelBuilder, of: ObjectClass): [string, Vector][] {
  const [across, up] = ['across', 'up'].map((name) => builder.propertyOf(of.name, name)?.initials ?? {});
  return of.objects.map((name) => [name, [Number(across[name]), Number(up[name])]]);
}

/** Gives each holder a property for each of the borders round it: "its top Side". */
function link(
  { builder, span }: Declaring,
  holders: ObjectClass,
  middles: [string, Vector][],
  borders: ObjectClass,
  around: Record<string, Vector>,
): void {
  const bySpot = new Map(spotsOf(builder, borders).map(([name, spot]) => [String(spot), name]));
  for (const [way, [u, v]] of Object.entries(around)) {
    const initials = Object.fromEntries(
      middles.map(([name, [x, y]]) => [name, bySpot.get(String([x + u, y + v])) ?? null]),
    );
    builder.addProperty(holders, `${way} ${borders.name}`, span, {
      declared: true,
      type: borders.name,
      initials,
    });
  }
}

function declareBorders(context: Declaring, holder: string, written: string): void {
  const { builder, span } = context;
  const [board, squares] = [builder.board(span), builder.squares(span)];
  if (classCalled(context, holder) !== squares || board.shape !== 'grid' || board.links)
    throw new Mistake('mismatch', span, 'Only the cells of a square grid have four sides and four corners.');
  const kind: Border = /^corner/i.test(written) ? 'corners' : 'sides';
  const borders = builder.addClass(singular(written), span, true);
  borders.article = 'the';
  board[kind] = borders.name;
  const middles = placesOf(board).map(([x, y], at): [string, Vector] => [
    squares.objects[at],
    [x + 0.5, y + 0.5],
  ]);
  const spots = new Map<string, { name: string; spot: Vector; cells: number }>();
  for (const [square, [x, y]] of middles)
    for (const [way, [u, v]] of Object.entries(AROUND[kind])) {
      const spot: Vector = [x + u, y + v];
      const found = spots.get(String(spot)) ?? {
        name: builder.addObject(`${way} ${borders.name} of ${square}`, borders, span),
        spot,
        cells: 0,
      };
      spots.set(String(spot), { ...found, cells: found.cells + 1 });
    }
  const add = (name: string, type: ValueType, valueOf: (spot: Vector, cells: number) => Value): void => {
    const initials = Object.fromEntries(
      [...spots.values()].map((each) => [each.name, valueOf(each.spot, each.cells)]),
    );
    builder.addProperty(borders, name, span, {
      declared: true,
      type,
      initials,
      ...(type === TRUTH && { flag: true }),
    });
    if (type === TRUTH) builder.vocabulary.adjectives.set(name, name);
  };
  add('across', NUMBER, ([x]) => x);
  add('up', NUMBER, ([, y]) => y);
  add('inner', TRUTH, (_, cells) => cells === (kind === 'sides' ? 2 : 4));
  builder.vocabulary.shared.add(borders.name).add(squares.name);
  link(context, squares, middles, borders, AROUND[kind]);
  const [sides, corners] = [board.sides, board.corners].map((name) => builder.classNamed(name ?? ''));
  if (sides && corners) link(context, corners, spotsOf(builder, corners), sides, AROUND.sides);
  readAs(context, `each ${squares.name} has four ${plural(borders.name)}`);
}

const border = oneOf(
  token(({ word, text }) => (/^(?:sides?|edges?|corners?)$/.test(word) ? text : undefined)),
);
const sharing = optional(
  form`[,] ${wordings({ 'which it shares with its neighbours|neighbors': 0, 'shared with its neighbours|neighbors': 0 })}`(
    () => 0,
  ),
);
const restated = optional(
  form`[,] and neighbouring|neighboring|adjacent ${newName} share a|an ${border}`(() => 0),
);

const sharedNoun: Reader<Noun> = (input, at) =>
  knownNoun(input, at).filter(
    ({ value }) => input.vocabulary.shared.has(value.name) && !input.vocabulary.placed.has(value.name),
  );

export const BORDER_WORDINGS = [
  wording(
    'declaration',
    'four Sides|four Corners',
    '`Each Box has four Sides`, or `Corners`, which neighbours share: `its Sides`, `its top Side`, `an inner Corner`.',
    form`a|an|each|every ${newName} has four|4 ${border} ${sharing} ${restated}`(
      ([holder, written]) => declare('sets', (context) => declareBorders(context, holder, written)),
      -1,
    ),
  ),
  wording(
    'thing',
    'the Side between',
    'The one that two neighbours share, or nothing.',
    form`the ${sharedNoun} between ${phrases.atom} and ${phrases.atom}`(
      ([{ name }, ...ends], at) =>
        measured(at, ends, (scope, box) => {
          const variable = scope.variable(`the ${name}`, name);
          const parts = ends.map((end) => partLink(scope, variable, bindTerm(scope, end, 'thing', box)));
          if (!parts[0] || !parts[1]) throw scope.refusal(at, 'needs two cells of the board.', 'mismatch');
          return { kind: 'first', variable, where: and(parts[0], parts[1]) };
        }),
      -1,
    ),
  ),
];
