import { packData } from '../charts/saved/packing.ts';
import { WORDS } from '../concepts/words.ts';
import { readProgram } from '../grammar/read-program.ts';
import type { Source } from '../grammar/text/sentences.ts';
import type { Language } from '../runtime/game/engine.ts';
import { compileRead, languageOf } from './compile-to-play.ts';
import { readingKey, type Precompiled } from './precompiled.ts';
import type { CompileOptions } from './program.ts';

/** Reads rules, and the `questions` that their notation asks, for `fromPrecompiled`. Gives nothing if they have an error. */
export function precompile(
  sources: readonly Source[],
  options: CompileOptions,
  questions: readonly string[] = [],
): string | undefined {
  const read = readProgram(sources, WORDS, options);
  const { program, specification, diagnostics } = compileRead(read, sources, options);
  if (!program) return undefined;
  const language = languageOf(read);
  return packData({
    key: readingKey(sources, options),
    specification,
    diagnostics,
    questions: questions.map((text) => [text, language.readQuestion(text)]),
  } satisfies Precompiled);
}

/** How text is read in the words of these rules. */
export function languageFor(sources: readonly Source[], options: CompileOptions): Language {
  return languageOf(readProgram(sources, WORDS, options));
}
