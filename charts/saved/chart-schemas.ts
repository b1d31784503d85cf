import * as v from 'valibot';
import type { Chart, Element, Ending, MessageElement } from '../model/chart.ts';
import type { Meanings } from '../model/meanings.ts';
import type {
  Argument,
  Definition,
  DefinitionCase,
  Formula,
  Measure,
  Message,
  Relations,
  Term,
  Variable,
} from '../model/query.ts';
import { isTerm } from '../model/walk.ts';
import { count, fields, flag, kindOf, kinds, oneOf, span, text, texts, value } from './fields.ts';
import type { Schema } from './fields.ts';

/** What a chart may refer to. */
export interface Names {
  model: { classes: { name: string }[]; properties: { id: string }[] };
  definitions: { id: string }[];
}

const literal = v.union([value, v.array(value)]);

/** A record that is no term, such as a path. With neither `text` nor `parts`, it cannot pass for a node of generated code. */
const details = v.record(v.pipe(text, v.notValues(['text', 'parts'])), literal);

/** The schemas of queries and charts that use only these names, and only the relations and measures of these concepts. */
export function chartSchemas({ model, definitions }: Names, meanings: Meanings) {
  const className = oneOf(
    'class',
    model.classes.map(({ name }) => name),
  );
  const property = oneOf(
    'property',
    model.properties.map(({ id }) => id),
  );
  const defined = oneOf(
    'definition',
    definitions.map(({ id }) => id),
  );

  const term: Schema<Term> = v.lazy(() => terms);
  const where: Schema<Formula> = v.lazy(() => formulas);
  const block: Schema<Element[]> = v.array(v.lazy(() => element));
  const args = v.array(term);
  const place = v.optional(span);

  const lifeline = { id: count, name: text, type: text, piece: flag };
  const variable = kinds<Variable>({ variable: lifeline });
  const binds = v.array(variable);
  const message = fields<Message>({
    verb: text,
    property: v.optional(property),
    sender: v.optional(term),
    args: v.array(fields<Argument>({ role: text, term })),
    binds,
    where,
    span,
  });

  const terms = kinds<Term>({
    variable: lifeline,
    constant: { value, span: place },
    property: { owner: term, property, span: place },
    arithmetic: {
      operator: v.picklist(['plus', 'minus', 'times', 'divided by', 'modulo']),
      left: term,
      right: term,
    },
    measure: {
      // oxlint-disable-next-line typescript/no-unsafe-type-assertion
      measure: v.custom<Measure>(
        (name) => typeof name === 'string' && Boolean(meanings.measure(name as Measure)),
      ),
      args,
      type: v.optional(text),
    },
    quantity: { definition: defined, args },
    whether: { where },
    count: { variable, where },
    first: { variable, where },
    pick: { variable, where },
    total: { variable, where, of: term },
  });

  /** Any concept's relation has terms and plain data, and perhaps a test of a member. */
  const relation = v.pipe(
    v.objectWithRest(
      { kind: text, span: place, member: v.optional(variable), where: v.optional(where) },
      v.lazy((field) => (isTerm({ kind: kindOf(field) }) ? term : v.union([literal, details]))),
    ),
    v.check(
      // oxlint-disable-next-line typescript/no-unsafe-type-assertion
      (found) => meanings.relation(found as unknown as Formula) !== undefined,
      ({ input }) => `there is no relation "${input.kind}"`,
    ),
  );

  const formulas = kinds<Formula, Exclude<Formula['kind'], keyof Relations>>(
    {
      and: { parts: v.array(where), span: place },
      or: { parts: v.array(where), span: place },
      not: { part: where, span: place },
      exists: { variables: binds, where, span: place },
      compare: { comparison: v.picklist(['=', '<', '<=', '>', '>=']), left: term, right: term, span: place },
      defined: { definition: defined, args, span: place },
      range: { value: term, low: term, high: term, span: place },
      legal: {
        player: term,
        move: v.optional(message),
        except: v.optional(text),
        otherwise: flag,
        after: v.optional(where),
        span: place,
      },
    },
    relation,
  );

  const temperature = v.picklist(['hot', 'cold']);
  const sent = {
    message,
    mode: v.picklist(['executed', 'monitored', 'owed']),
    temperature,
    eventually: flag,
  };
  const arrow = kinds<MessageElement & { span?: unknown }>({ message: { ...sent, span: place } });
  const ending = kinds<Ending>({ event: { message }, state: { where }, time: { seconds: term } });
  const step = { span, aside: flag };
  const element = kinds<Element>({
    message: { ...sent, ...step },
    unordered: { needs: v.picklist(['all', 'one']), parts: v.array(arrow), ...step },
    condition: {
      temperature,
      binds,
      where,
      every: v.optional(binds),
      eventually: flag,
      seconds: v.optional(term),
      whenever: v.optional(where),
      ...step,
    },
    assign: { variable, value: term, ...step },
    if: { binds, where, body: block, otherwise: block, together: flag, ...step },
    while: { where, breakers: v.array(message), body: block, ...step },
    repeat: { times: term, body: block, ...step },
    each: { variable, where, body: block, ...step },
    every: { variable, where, body: block, ...step },
    delay: { seconds: term, ...step },
    deadline: { arrow, seconds: term, body: block, late: block, ...step },
    barrier: { until: v.picklist(['settled', 'end', 'passed']), ...step },
    forbid: { message, until: v.optional(ending), refusedBy: v.optional(text), ...step },
    instead: { message, body: block, ...step },
  });

  const chart = fields<Chart>({
    name: text,
    kind: v.picklist(['universal', 'offer', 'action', 'prohibition', 'exception']),
    section: text,
    span,
    prechart: block,
    main: block,
    outOfTurn: flag,
    position: v.optional(text),
    watch: v.optional(v.picklist(['requirement', 'assumption'])),
    yieldsTo: v.optional(texts),
  });
  const definition = fields<Definition>({
    id: text,
    words: texts,
    type: v.optional(text),
    cases: v.array(
      fields<DefinitionCase>({ name: text, parameters: binds, where, value: v.optional(term), span }),
    ),
  });

  return { className, property, variable, term, where, block, chart, definition };
}

export type ChartSchemas = ReturnType<typeof chartSchemas>;
