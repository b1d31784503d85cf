import { PlayoutError, type Compiled } from '../../index.ts';
import { fromPrecompiled, type Language } from '../../internal.ts';
import type { TextContext } from './queries.ts';

type Reader = typeof import('./reader.ts');

/** Makes the programs of a game in progress: from their charts while it can, and after that with the reader. */
export class Compiler {
  private reader: Reader | undefined;

  /** Await it before anything that gives the game English to read. */
  async fetchReader(): Promise<Reader> {
    return (this.reader ??= await import('./reader.ts'));
  }

  /** The diagnostics are always those of the text. Throws if a save's own rules are damaged. */
  async compile(given: TextContext, url: string | undefined): Promise<Omit<Compiled, 'specification'>> {
    // Direct code pays only in a search.
    const context = { ...given, options: { ...given.options, optimisations: { fuse: false } } };
    const ready =
      url !== undefined && !this.reader && !context.saved && (await this.fromCharts(context, url));
    if (ready) return ready;
    const { compileText, programOf } = await this.fetchReader();
    const { program, diagnostics } = compileText(context);
    return { program: context.saved ? programOf(context) : program, diagnostics };
  }

  private async fromCharts({ sources, options }: TextContext, url: string): Promise<Compiled | undefined> {
    let language: Language | undefined;
    const read = (): Language => {
      if (!this.reader)
        throw new PlayoutError('The game was asked something in English before it could read.');
      return (language ??= this.reader.languageFor(sources, options));
    };
    try {
      return fromPrecompiled(await (await fetch(url)).text(), sources, options, read);
    } catch {
      // The charts only save time: the text says the same.
      return undefined;
    }
  }
}
