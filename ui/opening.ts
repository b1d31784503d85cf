import { bundled } from '../games/index.ts';
import { compile, PlayoutError, type Diagnostic, type Game, type Host, type Source } from '../index.ts';
import { PROGRAM_URL, type OpenedProgram, type OpeningFailure } from '../protocols/opened-program.ts';

/** A game, or the reasons that there is none. */
export interface Opening {
  title: string;
  sources: Source[];
  diagnostics: Diagnostic[];
  game?: Game;
  error?: string;
}

/** What the server wants played, or null on a static site. */
export async function fetchOpening(): Promise<Opening | null> {
  try {
    const response = await fetch(PROGRAM_URL);
    if (response.status === 404) return null;
    const opened: OpenedProgram | OpeningFailure | null = await response.json();
    if (!opened) return null;
    if ('error' in opened) return failed(opened.error);
    const module: { default: Host } | undefined =
      opened.host === undefined
        ? undefined
        : await import(/* @vite-ignore */ new URL(opened.host, document.baseURI).href);
    return start(opened, module?.default);
  } catch (error) {
    return failed(`The program could not be loaded. ${String(error)}`);
  }
}

export function openBundled(name: string): Opening {
  const program = bundled.get(name);
  return program
    ? start({ title: program.title, sources: program.sources, bundled: name, without: [], settings: {} })
    : failed(`There is no bundled game "${name}".`);
}

function failed(error: string): Opening {
  return { title: 'Playout', sources: [], diagnostics: [], error };
}

function start(opened: OpenedProgram, ownHost?: Host): Opening {
  const { title, sources, without, settings, position, seed } = opened;
  const { notation, host } = bundled.get(opened.bundled ?? '') ?? {};
  const { program, diagnostics } = compile(sources, {
    without,
    settings,
    notation,
    host: { ...host, ...ownHost },
  });
  try {
    return { title, sources, diagnostics, game: program?.start({ position, seed }) };
  } catch (error) {
    if (error instanceof PlayoutError) return { title, sources, diagnostics, error: error.message };
    throw error;
  }
}
