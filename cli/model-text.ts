import { GAME, KIND, NUMBER, PLAYER, SYSTEM, TRUTH, USER, WORD } from '../charts/model/model.ts';
import { append } from '../charts/model/names.ts';
import type { Model, ObjectClass, Property } from '../index.ts';

const MOST_NAMES = 12;
const TYPE_WORDS = new Map([
  [NUMBER, 'a number'],
  [TRUTH, 'true or false'],
  [WORD, 'a name'],
]);

/** The object model for a reader: each class or lone object with its properties, and what was inferred. */
export function modelText(model: Model): string {
  const byOwner = new Map<string, Property[]>();
  for (const property of model.properties) append(byOwner, property.owner, property);
  const { board, players, pieces, regions, words, hosted } = model;
  const list = (label: string, names: string[]): string[] =>
    names.length > 0 ? [`${label}: ${some(names)}`] : [];
  return [
    ...(board ? [`board: ${board.columns} by ${board.rows}`] : []),
    ...list('players', players),
    ...list(
      'pieces',
      pieces.map(({ name }) => name),
    ),
    ...list(
      'regions',
      regions.map(({ name }) => name),
    ),
    ...model.classes.flatMap((each) => classLines(each, byOwner.get(each.name) ?? [])),
    ...list('values', words),
    ...list(
      'host methods',
      hosted.map(({ verb }) => verb),
    ),
  ].join('\n');
}

function classLines({ name, objects, lone, declared, span }: ObjectClass, properties: Property[]): string[] {
  const own = properties.filter((property) => property.span.line > 0);
  const isBuiltIn = span.line === 0 || [GAME, KIND, PLAYER, SYSTEM, USER].includes(name);
  if (isBuiltIn && own.length === 0) return [];
  const heading = lone ? `the ${name}` : `class ${name}${objects.length > 0 ? `: ${some(objects)}` : ''}`;
  return [heading + origin(declared || isBuiltIn), ...own.map(propertyLine)];
}

function propertyLine({ name, type, values, initial, declared, setting, carried }: Property): string {
  const notes = [
    values ? `one of ${some(values)}` : (TYPE_WORDS.get(type) ?? `a ${type}`),
    ...(initial ? [`initially ${initial}`] : []),
    ...(setting ? ['a setting'] : []),
    ...(carried ? ['travels with the piece'] : []),
  ];
  return `  ${name}: ${notes.join('; ')}${origin(declared)}`;
}

function origin(declared: boolean): string {
  return declared ? '' : ' (inferred)';
}

function some(names: readonly string[]): string {
  return names.length <= MOST_NAMES
    ? names.join(', ')
    : `${names.slice(0, 3).join(', ')}, … ${names.at(-1)} (${names.length})`;
}
