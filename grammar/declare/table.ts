import { NUMBER, TRUTH, WORD, type Property, type Value } from '../../charts/model/model.ts';
import { listed } from '../../charts/model/names.ts';
import { singular } from '../text/inflection.ts';
import type { Token } from '../text/lexer.ts';
import { Mistake } from '../text/mistake.ts';
import { sameName, type ModelBuilder } from './model-builder.ts';
import { spanOf, tokenSpan, type Sentence } from '../text/sentences.ts';
import { describeType } from './types.ts';
import { plainValue } from '../parse/words.ts';

/** A table of objects: a line of headings, then a line for each object with its name and its starting values. */

const ENTRY_ADVICE =
  'Put spaces between entries, "-" for nothing, and quotes round an entry with spaces or signs in it.';

/** Without commas, and with each minus sign joined to its number. */
function entriesOf(row: Token[]): Token[] {
  const line = row.filter(({ word }) => word !== ',');
  const isSign = (at: number): boolean => line[at]?.word === '-' && line[at + 1]?.start === line[at].end;
  return line.flatMap((token, index) => {
    if (isSign(index)) return [];
    return isSign(index - 1) ? { ...token, text: `-${token.text}`, word: `-${token.word}` } : token;
  });
}

function isMark({ type }: Token): boolean {
  return type === 'sign' || type === 'stray';
}

function linesOf(sentence: Sentence): Token[][] {
  const isRuler = (row: Token[]): boolean => row.every(({ word }) => /^[-=,]$/.test(word));
  const lines = (sentence.diagram ?? []).filter((row) => !isRuler(row)).map(entriesOf);
  const advice = 'Put a colon after "table", then a line of headings, then a line for each.';
  if (lines.length < 2) throw new Mistake('syntax', spanOf(sentence), `This table is empty. ${advice}`);
  const odd = lines.find(({ length }) => length !== lines[0].length);
  // A sign can be a value, as a suit of cards is, but never a heading or a name.
  const mark =
    [...lines[0], ...lines.map(([name]) => name)].find(isMark) ??
    odd?.find((entry) => isMark(entry) && entry.word !== '-');
  if (mark) {
    const message = `"${mark.text}" cannot stand here in a table. ${ENTRY_ADVICE}`;
    throw new Mistake('syntax', tokenSpan(sentence.source, mark), message);
  }
  if (!odd) return lines;
  throw new Mistake(
    'syntax',
    tokenSpan(sentence.source, odd[0], odd.at(-1)),
    `This line has ${odd.length} entries, but the table has ${lines[0].length} headings. ${ENTRY_ADVICE}`,
  );
}

export function declareRows(builder: ModelBuilder, sentence: Sentence, written: string): void {
  const owner = builder.addClass(singular(written), spanOf(sentence), true);
  for (const [name] of linesOf(sentence).slice(1)) {
    const span = tokenSpan(sentence.source, name);
    if (builder.classOf(name.text) === owner)
      throw new Mistake('ambiguous', span, `"${name.text}" is listed twice. Give each its own name.`);
    builder.addObject(name.text, owner, span);
  }
}

/** A heading that no sentence declares becomes a property, of the type of its entries. */
export function declareColumns(builder: ModelBuilder, sentence: Sentence, written: string): void {
  const owner = builder.addClass(singular(written), spanOf(sentence), true);
  if (owner.objects.length === 0) return;
  const [headings, ...lines] = linesOf(sentence);
  for (const [column, heading] of [...headings.entries()].slice(1)) {
    const values = lines.map(({ [column]: { type, text, word } }) =>
      word === '-' || word === 'nothing' ? null : builder.value(plainValue(type === 'number' ? word : text)),
    );
    const property =
      builder.propertyOf(owner.name, heading.text) ??
      builder.addProperty(
        owner,
        heading.text,
        tokenSpan(sentence.source, heading),
        detailsOf(builder, values),
      );
    property.type ||= detailsOf(builder, values).type ?? WORD;
    for (const word of property.type === TRUTH ? [property.name] : (property.values ?? []))
      builder.vocabulary.adjectives.set(word, word);
    for (const word of property.values ?? []) builder.vocabulary.names.set(word, word);
    const known = new Set<Value>(property.values);
    const wrong = values.findIndex((value) => !known.has(value) && !canHold(builder, property, value));
    if (wrong >= 0) throw misfit(property, values[wrong], tokenSpan(sentence.source, lines[wrong][column]));
    const entries = lines.map(([name], row): [string, Value] => [builder.spelling(name.text), values[row]]);
    property.initials = { ...property.initials, ...Object.fromEntries(entries) };
  }
}

function detailsOf(builder: ModelBuilder, values: Value[]): Partial<Property> {
  const given = values.filter((value) => value !== null);
  const types = new Set(given.map((value) => builder.typeOf(value)));
  const type = types.has(NUMBER) ? NUMBER : types.size === 1 ? [...types][0] : WORD;
  return { declared: true, type, ...(type === WORD && { values: [...new Set(given.map(String))] }) };
}

export function canHold(builder: ModelBuilder, { type, values }: Property, value: Value): boolean {
  return (
    value === null ||
    (values?.some((each) => sameName(each, String(value))) ??
      (!type || type === WORD || type === builder.typeOf(value)))
  );
}

export function misfit({ name, type, values }: Property, value: Value, span: Property['span']): Mistake {
  const wanted = values ? listed(values, 'or') : describeType(type);
  return new Mistake('mismatch', span, `The ${name} cannot be ${value}. Give ${wanted}.`);
}
