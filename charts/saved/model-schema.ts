import * as v from 'valibot';
import { placesOf, type Board } from '../model/board.ts';
import { LIMITS } from '../model/limits.ts';
import type {
  Aspect,
  Fact,
  Figure,
  HostedVerb,
  Looks,
  Model,
  ObjectClass,
  PieceKind,
  Property,
  Sight,
  PileSort,
} from '../model/model.ts';
import type { ChartSchemas } from './chart-schemas.ts';
import { count, fields, flag, span, text, texts, value, type Schema } from './fields.ts';

/** The room that a model takes is not in proportion to its text, so it is held to the limits. */
function isWithinLimits({ classes, properties, players }: Model): boolean {
  const sizes = new Map(classes.map(({ name, objects }) => [name, objects.length]));
  const values = properties.reduce((sum, { owner }) => sum + (sizes.get(owner) ?? 0), 0);
  return players.length <= LIMITS.players && values <= LIMITS.values;
}

function fillsBoard({ board, classes }: Model): boolean {
  if (!board) return true;
  const size = classes.find(({ name }) => name === board.class)?.objects.length ?? 0;
  const area = board.columns * board.rows;
  const fits = board.cells
    ? area <= LIMITS.drawnPlaces &&
      size <= LIMITS.drawnCells &&
      board.cells.every((at) => at < area) &&
      (board.links ?? []).flat().every((at) => at < size)
    : area <= 2 * size;
  return size > 0 && fits && placesOf(board).length === size;
}

export function modelSchema({ className, property, variable, term, where }: ChartSchemas): Schema<Model> {
  const maybeText = v.optional(text);
  const looks = fields<Looks>({
    chequered: v.boolean(),
    style: v.optional(v.picklist(['lined', 'holed'])),
    ground: maybeText,
    moveNumbers: v.boolean(),
    icons: v.array(v.strictObject({ of: text, owner: maybeText, icon: text, span })),
    colours: v.array(v.strictObject({ of: text, colour: text })),
    face: v.optional(v.strictObject({ property, colouredBy: v.optional(property) })),
    tints: v.array(v.strictObject({ square: variable, where, colour: text })),
    rows: v.optional(v.array(texts)),
    statuses: v.array(v.strictObject({ text, adds: v.boolean(), where })),
    displays: v.array(
      v.union([
        v.strictObject({ label: text, term }),
        v.strictObject({
          label: text,
          parts: v.array(v.union([text, v.strictObject({ each: variable, where }), term])),
        }),
      ]),
    ),
  });
  const model = fields<Model>({
    classes: v.array(
      fields<ObjectClass>({
        name: text,
        objects: texts,
        lone: v.boolean(),
        indefinite: flag,
        article: maybeText,
        declared: v.boolean(),
        span,
      }),
    ),
    properties: v.array(
      fields<Property>({
        id: text,
        name: text,
        owner: className,
        type: text,
        values: v.optional(texts),
        initial: value,
        initials: v.optional(v.record(text, value)),
        declared: v.boolean(),
        carried: flag,
        flag,
        setting: flag,
        range: v.optional(v.strictTuple([v.number(), v.number()])),
        span,
      }),
    ),
    words: texts,
    players: texts,
    board: v.optional(
      fields<Board>({
        class: className,
        shape: v.picklist(['grid', 'hexagons', 'ring', 'track']),
        columns: count,
        rows: count,
        cut: flag,
        cells: v.optional(v.array(count)),
        links: v.optional(v.array(v.strictTuple([count, count]))),
        sides: v.optional(className),
        corners: v.optional(className),
      }),
    ),
    pieces: v.array(fields<PieceKind>({ name: text, letter: maybeText })),
    figures: v.array(
      fields<Figure>({
        class: className,
        parts: className,
        place: property,
        heading: property,
        whole: property,
        number: property,
      }),
    ),
    piles: v.optional(
      v.array(
        fields<PileSort>({
          class: className,
          of: className,
          faces: v.picklist(['up', 'down', 'owner']),
          shuffled: v.boolean(),
          size: property,
          ordered: property,
          place: property,
          height: property,
          belongs: v.optional(v.strictObject({ as: property, to: property })),
        }),
      ),
    ),
    regions: v.array(v.strictObject({ name: text, squares: texts })),
    setup: v.array(fields<Fact>({ object: text, property: text, value })),
    position: v.array(fields<Aspect>({ each: v.optional(variable), term })),
    hosted: v.array(fields<HostedVerb>({ verb: text, reads: v.array(property), writes: v.array(property) })),
    looks,
    hides: v.boolean(),
    sights: v.array(
      fields<Sight>({
        of: v.optional(variable),
        property: v.optional(property),
        verb: maybeText,
        where,
        denies: v.boolean(),
      }),
    ),
  });
  return v.pipe(
    model,
    v.check(isWithinLimits, 'it is over the limits'),
    v.check(fillsBoard, "the board's size is not the number of its cells"),
  );
}
