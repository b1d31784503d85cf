import type { Specification } from '../model/chart.ts';
import type { Span } from '../model/diagnostic.ts';
import { MOVER } from '../model/query.ts';

/**
 * Charts as compact JSON, `[layouts, value, checksum]`. In the value, each list or record is an array that starts with a tag. A
 * record's tag is the index of its layout, which holds its keys and its kind, and the other fields follow in that order.
 */

/** What is needed to play. Examples and claims decide no move. */
export type Playable = Pick<Specification, 'model' | 'definitions' | 'charts'>;

const LIST = -1;
/** An object that was met before, by the order in which they were completed. So a variable keeps its identity. */
const AGAIN = -2;
/** A span within that of the enclosing record: its offset there, and its length. */
const WITHIN = -3;
/** A number that JSON lacks, as text. */
const UNWRITTEN = -4;

/** `AGAIN` may multiply the number of values, up to so many for each character. Real programs stay below one. */
const MOST_GROWTH = 10;

type Layout = Record<string, string | null>;

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isSpan(value: unknown): value is Span {
  return isRecord(value) && typeof value.text === 'string' && typeof value.start === 'number';
}

function within({ file, line, column, start, text }: Span, offset: number, length: number): Span {
  const lines = text.slice(0, offset).split('\n');
  return {
    file,
    line: line + lines.length - 1,
    column: (lines.length > 1 ? 1 : column) + lines[lines.length - 1].length,
    start: start + offset,
    end: start + offset + length,
    text: text.slice(offset, offset + length),
  };
}

function liesIn(span: Span, outer: Span): boolean {
  const found = within(outer, span.start - outer.start, span.end - span.start);
  return (['file', 'line', 'column', 'text'] as const).every((key) => found[key] === span[key]);
}

/** A span comes first, since the other fields are written from it. */
function keysOf(record: object): string[] {
  return Object.keys(record).sort((one, other) => Number(other === 'span') - Number(one === 'span'));
}

/** The same charts always give the same text. */
export function pack({ model, definitions, charts }: Playable): string {
  return packData({ model, definitions, charts });
}

/** Any plain data that holds charts or formulas. */
export function packData(data: object): string {
  const layouts = new Map<string, number>();
  const met = new Map<unknown, number>([[MOVER, 0]]);

  const packRecord = (record: Record<string, unknown>, outer?: Span): unknown[] => {
    const layout: Layout = Object.fromEntries(
      Object.entries(record)
        .filter(([, field]) => field !== undefined)
        .map(([key, field]) => [key, key === 'kind' && typeof field === 'string' ? field : null]),
    );
    const text = JSON.stringify(layout);
    const tag = layouts.get(text) ?? layouts.size;
    layouts.set(text, tag);
    const sentence = outer ?? (isSpan(record.span) ? record.span : undefined);
    const keys = keysOf(layout).filter((key) => layout[key] === null);
    return [tag, ...keys.map((key) => packed(record[key], key === 'span' ? outer : sentence))];
  };

  const packed = (value: unknown, outer?: Span): unknown => {
    if (typeof value === 'number' && !Number.isFinite(value)) return [UNWRITTEN, String(value)];
    if (!isRecord(value) && !Array.isArray(value)) return value;
    if (met.has(value)) return [AGAIN, met.get(value)];
    const found = Array.isArray(value)
      ? [LIST, ...value.map((item) => packed(item, outer))]
      : outer && isSpan(value) && liesIn(value, outer)
        ? [WITHIN, value.start - outer.start, value.end - value.start]
        : packRecord(value, outer);
    met.set(value, met.size);
    return found;
  };

  const whole = JSON.stringify(packed(data));
  return sealed(`[[${[...layouts.keys()].join()}],${whole}`);
}

/** Adds an FNV-1a checksum. It shows an edit that leaves the shape right, but is no defence against a forger. */
function sealed(body: string): string {
  let sum = 0x811c9dc5;
  for (let at = 0; at < body.length; at++) sum = Math.imul(sum ^ body.charCodeAt(at), 0x01000193);
  return `${body},${sum >>> 0}]`;
}

export function isAsPacked(text: string): boolean {
  return text === sealed(text.slice(0, text.lastIndexOf(',')));
}

/** The data that was packed, whose shape is yet to be checked. Throws if the text is damaged. */
export function unpack(text: string): unknown {
  const parsed: unknown = JSON.parse(text);
  const [layouts, whole]: unknown[] = Array.isArray(parsed) ? parsed : [];
  const met: { value: unknown; size: number }[] = [{ value: MOVER, size: 1 }];
  let total = 0;

  const fail = (): never => {
    throw new Error('they are not packed as charts are');
  };

  const unpackRecord = (layout: unknown, fields: unknown[], outer?: Span): unknown => {
    if (!isRecord(layout)) return fail();
    const keys = keysOf(layout).filter((key) => key !== 'kind' || typeof layout[key] !== 'string');
    if (keys.length !== fields.length) return fail();
    const values = new Map(Object.entries(layout));
    let sentence = outer;
    for (const [index, key] of keys.entries()) {
      // Schemas pass over these keys, so nothing may hide under one. An object may well be called "constructor".
      if ((key in Object.prototype || key === 'prototype') && Array.isArray(fields[index])) fail();
      const value = unpacked(fields[index], sentence);
      if (key === 'span' && isSpan(value)) sentence ??= value;
      values.set(key, value);
    }
    return Object.fromEntries(values);
  };

  const unpacked = (item: unknown, outer?: Span): unknown => {
    if (++total > MOST_GROWTH * text.length) throw new Error('they are too large');
    if (!Array.isArray(item)) return isRecord(item) ? fail() : item;
    const [tag, ...rest]: unknown[] = item;
    if (tag === UNWRITTEN) return Number(rest[0]);
    if (tag === AGAIN) {
      const { value, size } = met[Number(rest[0])] ?? fail();
      total += size;
      return value;
    }
    const before = total;
    let value: unknown;
    if (tag === LIST) value = rest.map((each) => unpacked(each, outer));
    else if (tag === WITHIN) value = within(outer ?? fail(), Number(rest[0]), Number(rest[1]));
    else value = unpackRecord(Array.isArray(layouts) && layouts[Number(tag)], rest, outer);
    met.push({ value, size: total - before });
    return value;
  };

  return unpacked(whole);
}
