import { bundled } from '../games/index.ts';
import { compile, type Compiled, type Program, type Source } from '../index.ts';
import type { OpenedProgram } from '../protocols/opened-program.ts';
import { diagnosticText } from './diagnostic-text.ts';
import { RulesError } from './exit.ts';
import type { ProgramOptions } from './options.ts';
import { readSources } from './read-sources.ts';
import { report } from './terminal.ts';

/** PROGRAM… and its options as plain data, read from disk now. */
export function describeProgram(names: readonly string[], options: ProgramOptions): OpenedProgram {
  const { without = [], set: settings = {}, position, seed } = options;
  return { ...readSources(names), without, settings, position, seed };
}

/** Compiles PROGRAM… and prints its diagnostics. Errors in the rules are left to the caller. */
export async function compileProgram(
  names: readonly string[],
  options: ProgramOptions,
): Promise<Compiled & { sources: Source[] }> {
  const { sources, without, settings, bundled: name = '' } = describeProgram(names, options);
  const game = bundled.get(name);
  const added =
    options.host === undefined ? {} : await (await import('./load-host.ts')).loadHost(options.host);
  const compiled = compile(sources, {
    without,
    settings,
    notation: game?.notation,
    host: { ...game?.host, ...added },
  });
  for (const { file, text } of sources) if (text.trim() === '') report(`The file "${file}" is empty.`);
  for (const found of compiled.diagnostics) report(`${diagnosticText(found, sources)}\n`);
  return { ...compiled, sources };
}

/** The program that PROGRAM… names. Errors in its rules end the command. */
export async function loadProgram(names: readonly string[], options: ProgramOptions): Promise<Program> {
  const { program, diagnostics } = await compileProgram(names, options);
  if (!program) throw new RulesError(diagnostics);
  return program;
}
