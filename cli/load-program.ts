import { bundled } from '../games/index.ts';
import { compile, type Compiled, type CompileOptions, type Program, type Source } from '../index.ts';
import { diagnosticText } from './diagnostic-text.ts';
import { RulesError } from './exit.ts';
import type { ProgramOptions } from './options.ts';
import { bundledIn, readSources } from './read-sources.ts';
import { report } from './terminal.ts';

/** What the flags and the bundled game among PROGRAM… add to its sources. */
export async function compileOptions(
  names: readonly string[],
  options: ProgramOptions,
): Promise<CompileOptions> {
  const { without = [], set: settings = {} } = options;
  const game = bundled.get(bundledIn(names) ?? '');
  const added =
    options.host === undefined ? {} : await (await import('./load-host.ts')).loadHost(options.host);
  return { without, settings, notation: game?.notation, host: { ...game?.host, ...added } };
}

export function reportProblems({ diagnostics }: Compiled, sources: Source[]): void {
  for (const { file, text } of sources) if (text.trim() === '') report(`The file "${file}" is empty.`);
  for (const found of diagnostics) report(`${diagnosticText(found, sources)}\n`);
}

/** Compiles the sources of PROGRAM…, and prints nothing. */
export async function compileQuietly(
  names: readonly string[],
  options: ProgramOptions,
  sources: Source[],
): Promise<Compiled> {
  return compile(sources, await compileOptions(names, options));
}

/** Compiles PROGRAM… and prints its diagnostics. Errors in the rules are left to the caller. */
export async function compileProgram(
  names: readonly string[],
  options: ProgramOptions,
  sources = readSources(names),
): Promise<Compiled & { sources: Source[] }> {
  const compiled = await compileQuietly(names, options, sources);
  reportProblems(compiled, sources);
  return { ...compiled, sources };
}

/** The program that PROGRAM… names. Errors in its rules end the command. */
export async function loadProgram(
  names: readonly string[],
  options: ProgramOptions,
  sources?: Source[],
): Promise<Program> {
  const { program, diagnostics } = await compileProgram(names, options, sources);
  if (!program) throw new RulesError(diagnostics);
  return program;
}
