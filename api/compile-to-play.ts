import { analyse } from '../charts/analysis/footprint.ts';
import { circularLegality, offersByChance } from '../charts/analysis/unplayable.ts';
import { isError } from '../charts/model/diagnostic.ts';
import { CONCEPTS } from '../concepts/code.ts';
import { WORDS } from '../concepts/words.ts';
import { readEvents, readPhrase, readQuestion } from '../grammar/read-input.ts';
import { readProgram, type Read } from '../grammar/read-program.ts';
import type { Source } from '../grammar/text/sentences.ts';
import type { Language } from '../runtime/game/engine.ts';
import { Program, type Compiled, type CompileOptions } from './program.ts';

/** As `compile`, without the search for warnings, which a bundler can then leave out of a page that only plays. */
export function compileToPlay(rules: string | readonly Source[], options: CompileOptions = {}): Compiled {
  const sources = sourcesOf(rules);
  return compileRead(readProgram(sources, WORDS, options), sources, options);
}

/** A copy, so that what the caller changes later does not reach the program. */
export function sourcesOf(rules: string | readonly Source[]): Source[] {
  return typeof rules === 'string'
    ? [{ file: 'rules.lsc', text: rules }]
    : rules.map(({ file, text }) => ({ file, text }));
}

/** The rest of `compileToPlay`, for a caller that keeps the reading. */
export function compileRead(read: Read, sources: readonly Source[], options: CompileOptions): Compiled {
  const { specification, diagnostics } = read;
  if (diagnostics.some(isError)) return { diagnostics, specification };
  const analysis = analyse(specification, CONCEPTS);
  diagnostics.push(...circularLegality(analysis), ...(options.isSaved ? [] : offersByChance(analysis)));
  if (diagnostics.some(isError)) return { diagnostics, specification };
  return { program: new Program(sources, options, analysis, languageOf(read)), diagnostics, specification };
}

export function languageOf({ context }: Read): Language {
  return {
    readEvents: (text) => readEvents(context, text),
    readPhrase: (text) => readPhrase(context, text),
    readQuestion: (text) => readQuestion(context, text),
  };
}
