import {
  compile,
  isError,
  nameKey,
  PlayoutError,
  ReadingMemory,
  type Game,
  type Notation,
  type Program,
  type Value,
} from '../../index.ts';

/** Each holds generated code and a store, so a file with every komi under the sun must not keep them all. */
const PROGRAMS_KEPT = 32;

/** The settings of a program, by name. */
export function settingsOf({ properties }: Program['model']): Record<string, Value> {
  return Object.fromEntries(
    properties.filter(({ setting }) => setting).map(({ name, initial }) => [nameKey(name), initial]),
  );
}

/** One program under the settings that records ask for, each compiled once. */
export class Rulebook {
  /** Kept from one file to the next. */
  private static readonly known = new WeakMap<Program, Rulebook>();
  readonly program: Program;
  private readonly notation: Notation<Game> | undefined;
  private readonly settings: Record<string, Value>;
  private readonly memory = new ReadingMemory();
  private readonly programs = new Map<string, Program | PlayoutError>();

  static of(program: Program, notation = program.options.notation): Rulebook {
    let found = Rulebook.known.get(program);
    if (!found || found.notation !== notation)
      Rulebook.known.set(program, (found = new Rulebook(program, notation)));
    return found;
  }

  private constructor(program: Program, notation: Notation<Game> | undefined) {
    this.program = program;
    this.notation = notation;
    this.settings = settingsOf(program.model);
    if (notation === program.options.notation) this.programs.set(JSON.stringify([{}, []]), program);
  }

  /** A setting that the rules do not have is ignored. Throws a `PlayoutError` if they cannot take the rest. */
  under(settings: Record<string, Value>, without: readonly string[] = []): Program {
    const { sources, options } = this.program;
    const changed = Object.fromEntries(
      Object.entries(settings)
        .map(([name, value]): [string, Value] => [nameKey(name), value])
        .filter(([name, value]) => Object.hasOwn(this.settings, name) && this.settings[name] !== value),
    );
    const dropped = without.filter((name) => !options.without?.includes(name));
    const key = JSON.stringify([changed, dropped]);
    let found = this.programs.get(key);
    if (!found) {
      const kept = Object.entries(options.settings ?? {}).filter(([name]) => !(nameKey(name) in changed));
      const { program, diagnostics } = compile(sources, {
        ...options,
        notation: this.notation,
        memory: this.memory,
        settings: { ...Object.fromEntries(kept), ...changed },
        without: [...(options.without ?? []), ...dropped],
      });
      found =
        program ??
        new PlayoutError(`The rules cannot be set up for it. ${diagnostics.find(isError)?.message}`);
    }
    // A Map keeps its order, so the first key is the one that was used longest ago.
    this.programs.delete(key);
    this.programs.set(key, found);
    if (this.programs.size > PROGRAMS_KEPT) this.programs.delete([...this.programs.keys()][0]);
    if (found instanceof PlayoutError) throw found;
    return found;
  }
}
