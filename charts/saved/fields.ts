import * as v from 'valibot';
import type { Span } from '../model/diagnostic.ts';
import type { Value } from '../model/model.ts';

/** Schemas that the type checker holds to their types: a field or a kind that is added there must be added here. */

export type Schema<Of> = v.GenericSchema<unknown, Of>;

type Fields<Of> = { [Key in keyof Required<Of>]: Schema<Of[Key]> };

type OfKind<Of, Kind> = Of extends { kind: infer Own } ? (Kind extends Own ? Of : never) : never;

export function fields<Of extends object>(entries: Fields<Of>): Schema<Of> {
  return narrowed(v.strictObject(entries));
}

/** A union, as the fields of each kind. `others` is for the kinds that are not listed. */
export function kinds<Of extends { kind: string }, Listed extends Of['kind'] = Of['kind']>(
  table: { [Kind in Listed]: Fields<Omit<OfKind<Of, Kind>, 'kind'>> },
  others: v.GenericSchema = v.object({ kind: v.picklist(Object.keys(table)) }),
): Schema<Of> {
  const schemas = new Map<unknown, v.GenericSchema>(
    Object.entries<v.ObjectEntries>(table).map(([kind, own]) => [
      kind,
      v.strictObject({ kind: v.string(), ...own }),
    ]),
  );
  return narrowed(v.lazy((input) => schemas.get(kindOf(input)) ?? others));
}

export function kindOf(input: unknown): unknown {
  return typeof input === 'object' && input !== null && 'kind' in input ? input.kind : undefined;
}

function narrowed<Of>(schema: v.GenericSchema): Schema<Of> {
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion
  return schema as Schema<Of>;
}

/** One of some names, which are known only once the data is at hand. */
export function oneOf(what: string, names: Iterable<string>): Schema<string> {
  const known = new Set(names);
  return v.pipe(
    v.string(),
    v.check(
      (name) => known.has(name),
      ({ input }) => `there is no ${what} "${input}"`,
    ),
  );
}

export const text = v.string();
export const texts = v.array(text);
export const flag = v.optional(v.boolean());
export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const value: Schema<Value> = v.nullable(v.union([text, v.number(), v.boolean()]));
export const span = fields<Span>({ file: text, line: count, column: count, start: count, end: count, text });
