import { keep, type Input, type Reader, type Reading } from './readings.ts';
import type { Phrase } from './syntax.ts';
import type { Template } from './vocabulary.ts';

/** Reading the wordings that definitions give. */

/** Matches the words of a definition, reading a phrase for each slot. Slots after the first may be left out. */
export function readTemplate(
  input: Input,
  at: number,
  { parts }: Template,
  slot: Reader<Phrase>,
): Reading<(Phrase | undefined)[]>[] {
  const slots = parts.filter((part) => part === null).length;
  const done: Reading<(Phrase | undefined)[]>[] = [];
  let frontier: Reading<(Phrase | undefined)[]>[] = [{ end: at, cost: 0, value: [] }];
  for (const [index, part] of parts.entries()) {
    const next: typeof frontier = [];
    for (const sofar of frontier) {
      if (part !== null) {
        if (input.tokens[sofar.end]?.stem === part) next.push({ ...sofar, end: sofar.end + 1 });
        continue;
      }
      for (const { end, cost, value: found } of slot(input, sofar.end)) {
        keep(next, { end, cost: sofar.cost + cost, value: [...sofar.value, found] });
      }
    }
    frontier = next;
    for (const reading of frontier) {
      input.reached(reading.end);
      if (part !== null && index < parts.length - 1) continue;
      keep(done, { ...reading, value: Array.from({ length: slots }, (_, slot) => reading.value[slot]) });
    }
  }
  return done;
}

export function templatesAt(input: Input, at: number, shape: Template['shape']): Template[] {
  input.wants?.(at, { shape });
  return (
    input.vocabulary.templates.get(input.tokens[at]?.stem)?.filter((template) => template.shape === shape) ??
    []
  );
}

/** A quantity of several things, after "the": "traffic from S to T". It needs them all. */
export function applied(slot: Reader<Phrase>): Reader<{ template: Template; args: Phrase[] }> {
  return (input, at) =>
    templatesAt(input, at, 'quantity').flatMap((template) =>
      readTemplate(input, at, template, slot).flatMap(({ end, cost, value }) => {
        const args = value.filter((arg) => arg !== undefined);
        return args.length === value.length ? [{ end, cost, value: { template, args } }] : [];
      }),
    );
}
