import { check } from '../charts/checks/check.ts';
import type { Source } from '../grammar/text/sentences.ts';
import { compileToPlay } from './compile-to-play.ts';
import type { Compiled, CompileOptions } from './program.ts';

/** Reads and checks rules. An author's mistake is a diagnostic: this never throws for bad text. */
export function compile(rules: string | readonly Source[], options: CompileOptions = {}): Compiled {
  return withWarnings(compileToPlay(rules, options));
}

export function withWarnings(compiled: Compiled): Compiled {
  const { program, diagnostics } = compiled;
  return program ? { ...compiled, diagnostics: [...diagnostics, ...check(program.analysis)] } : compiled;
}
