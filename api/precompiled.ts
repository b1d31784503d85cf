import { analyse } from '../charts/analysis/footprint.ts';
import type { Specification } from '../charts/model/chart.ts';
import type { Diagnostic } from '../charts/model/diagnostic.ts';
import { unpack } from '../charts/saved/packing.ts';
import { CONCEPTS } from '../concepts/code.ts';
import type { Source } from '../grammar/text/sentences.ts';
import type { Language } from '../runtime/game/engine.ts';
import { Program, type Compiled, type CompileOptions } from './program.ts';

/** What the reader made of some rules, so that a page can play them without loading it. This file must not import it. */
export interface Precompiled {
  /** The `readingKey` of the rules. */
  key: string;
  specification: Specification;
  diagnostics: Diagnostic[];
  questions: [text: string, reading: ReturnType<Language['readQuestion']>][];
}

/** All that a reading depends on. */
export function readingKey(sources: readonly Source[], { without, settings, host }: CompileOptions): string {
  const texts = sources.map(({ file, text }) => [file, text]);
  return JSON.stringify([texts, without ?? [], settings ?? {}, Object.keys(host ?? {})]);
}

/**
 * The program in what `precompile` gave in this same build, unless that was of other rules. Text that it has no
 * reading of is put to `language()`.
 */
export function fromPrecompiled(
  packed: string,
  sources: readonly Source[],
  options: CompileOptions,
  language: () => Language,
): Compiled | undefined {
  const { key, specification, diagnostics, questions } = unpack(packed) as Precompiled;
  if (key !== readingKey(sources, options)) return undefined;
  const known = new Map(questions);
  const program = new Program(sources, options, analyse(specification, CONCEPTS), {
    readQuestion: (text) => known.get(text) ?? language().readQuestion(text),
    readEvents: (text) => language().readEvents(text),
    readPhrase: (text) => language().readPhrase(text),
  });
  return { program, diagnostics, specification };
}
