import { compileToPlay, PlayoutError, ReadingMemory, type Compiled, type Program } from '../../index.ts';
import { savedProgram } from '../../internal.ts';
import type { TextContext } from './queries.ts';

/** All of a worker's work that needs the reader of English. A page that only plays never fetches this. */

export { languageFor } from '../../internal.ts';

const memory = new ReadingMemory();

export function compileText({ sources, options }: TextContext): Compiled {
  return compileToPlay(sources, { ...options, memory });
}

/** The rules of the game in progress: a save's own, or else the text. Throws if they cannot be played. */
export function programOf(context: TextContext): Program {
  const { saved } = context;
  const program = saved
    ? savedProgram(saved.rules, saved.usesCode ? context.options : {})
    : compileText(context).program;
  if (!program) throw new PlayoutError('The rules have errors.');
  return program;
}
