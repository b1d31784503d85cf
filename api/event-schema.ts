import * as v from 'valibot';

/** The form of an event from outside. It stands apart, since the public types must not name valibot. */

export const values = v.record(v.string(), v.nullable(v.union([v.string(), v.number(), v.boolean()])));
export const event = v.object({
  verb: v.string(),
  property: v.optional(v.string()),
  sender: v.nullish(v.string()),
  args: v.optional(values),
});
