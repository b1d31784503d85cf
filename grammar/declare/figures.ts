import { compassStep } from '../../charts/model/board.ts';
import type { Span } from '../../charts/model/diagnostic.ts';
import {
  DIRECTION,
  initialOf,
  NUMBER,
  type Figure,
  type Property,
  type Value,
} from '../../charts/model/model.ts';
import { constant, property, type Term } from '../../charts/model/query.ts';
import { singular } from '../text/inflection.ts';
import { Mistake, unknownName } from '../text/mistake.ts';
import type { ModelBuilder } from './model-builder.ts';

/** Directions as values, and the figures that lie along them. */

const DIRECTIONS_ADVICE = 'Declare them: "The directions are north, east, south and west."';

export function needDirections(builder: ModelBuilder, span: Span): void {
  const { shape } = builder.board(span);
  const names = builder.classNamed(DIRECTION)?.objects ?? [];
  if (names.length === 0)
    throw new Mistake('unknown-name', span, `This needs directions. ${DIRECTIONS_ADVICE}`);
  const stray = names.find((name) => !compassStep(name, shape));
  if (stray !== undefined)
    throw new Mistake(
      'mismatch',
      span,
      `No step on this board leads "${stray}". Name the directions by the compass.`,
    );
}

/** The classes and their properties. The parts themselves wait until the lengths are known. */
export function declareFigure(builder: ModelBuilder, span: Span, whole: string, parts: string): void {
  const squares = builder.squares(span);
  const [of, partsOf] = [whole, singular(parts)].map((name) => builder.addClass(name, span, true));
  const add = (owner: typeof of, name: string, details: Partial<Property>): string =>
    builder.addProperty(owner, name, span, { declared: true, ...details }).id;
  builder.vocabulary.placed.add(partsOf.name);
  builder.model.figures.push({
    class: of.name,
    parts: partsOf.name,
    place: add(of, 'place', { type: squares.name }),
    heading: add(of, 'heading', { type: DIRECTION }),
    whole: add(partsOf, 'figure', { type: of.name }),
    number: add(partsOf, 'number', { type: NUMBER }),
  });
}

export function declareParts(
  builder: ModelBuilder,
  span: Span,
  whole: string,
  length: number | string,
): void {
  const of = builder.addClass(whole, span, true);
  const figure = builder.figure(of.name, 'class');
  if (!figure) return;
  needDirections(builder, span);
  // A spoilt table has been reported, and has left no objects.
  if (of.objects.length === 0) return;
  const parts = builder.addClass(figure.parts, span, true);
  const counter = typeof length === 'string' ? builder.propertyOf(of.name, length) : undefined;
  if (typeof length === 'string' && !counter)
    throw unknownName(
      span,
      length,
      `A ${of.name} has no "${length}".`,
      [],
      'Give it a column in their table.',
    );
  const wholes: [string, Value][] = [];
  const numbers: typeof wholes = [];
  for (const object of of.objects) {
    const count = Number(counter ? initialOf(counter, object) : length);
    if (!Number.isInteger(count) || count < 1)
      throw new Mistake('mismatch', span, `${object} needs a whole number of parts, 1 or more.`);
    builder.makeRoom(count, span);
    for (let number = 1; number <= count; number++) {
      const part = builder.addObject(`${object}${parts.name}${number}`.replaceAll(' ', ''), parts, span);
      wholes.push([part, object]);
      numbers.push([part, number]);
    }
  }
  builder.property(figure.whole).initials = Object.fromEntries(wholes);
  builder.property(figure.number).initials = Object.fromEntries(numbers);
}

/** The first part is on the figure's place, and each other a step further toward its heading. */
export function squareOfPart({ place, heading, whole, number }: Figure, part: Term, squares: string): Term {
  const figure = property(part, whole);
  const steps: Term = {
    kind: 'arithmetic',
    operator: 'minus',
    left: property(part, number),
    right: constant(1),
  };
  return {
    kind: 'measure',
    measure: 'shifted',
    args: [property(figure, place), property(figure, heading), steps],
    type: squares,
  };
}
