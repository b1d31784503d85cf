import fc from 'fast-check';
import { PlayoutError } from '../../index.ts';

/** The options of a quick, seeded run. For a longer one, set FUZZ_TIMES to a factor, and FUZZ_SEED. */
export function runs(count) {
  const { FUZZ_SEED = 1, FUZZ_TIMES = 1 } = process.env;
  return { seed: Number(FUZZ_SEED), numRuns: count * Number(FUZZ_TIMES) };
}

/** A good text with a few stretches replaced by its own kind of signs, or by anything. */
export function damaged(text, signs) {
  const insert = fc.oneof(
    fc.constantFrom('', ...signs.split('|')),
    fc.string({ unit: 'binary', maxLength: 2 }),
  );
  const edit = fc.tuple(fc.integer({ min: 0, max: 1e6 }), fc.nat(3), insert);
  return fc
    .array(edit, { minLength: 1, maxLength: 4 })
    .map((edits) =>
      edits.reduce(
        (whole, [at, cut, added]) =>
          whole.slice(0, at % text.length) + added + whole.slice((at % text.length) + cut),
        text,
      ),
    );
}

/** Gives nothing where the input is refused with a message. Any other exception fails the test. */
export function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof PlayoutError) return undefined;
    throw error;
  }
}

/** One of these texts, as `original`, and as `text` with a few words dropped, cut, moved or brought in. */
export function reworded(texts: string[]) {
  const words = texts.flatMap((text) => text.trim().split(/\s+/));
  const edit = fc.record({
    at: fc.nat(),
    kind: fc.nat(4),
    word: fc.oneof(
      { weight: 9, arbitrary: fc.constantFrom(...words) },
      { weight: 1, arbitrary: fc.string({ maxLength: 4 }) },
    ),
  });
  const edits = fc.array(edit, { minLength: 1, maxLength: 3 });
  return fc.noBias(fc.tuple(fc.constantFrom(...texts), edits)).map(([original, changes]) => {
    const parts = original.split(/(\s+)/);
    for (const { at, kind, word } of changes) {
      const index = 2 * (at % Math.ceil(parts.length / 2));
      const [own, next] = [parts[index], parts[(index + 2) % parts.length]];
      parts[index] = ['', word, `${word} ${own}`, own.slice(1), next][kind];
    }
    return { original, text: parts.join('') };
  });
}
