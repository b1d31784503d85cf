import type { Chart, Specification } from '../charts/model/chart.ts';
import type { Diagnostic } from '../charts/model/diagnostic.ts';
import { analyse, type Analysis } from '../charts/analysis/footprint.ts';
import type { Model, Value } from '../charts/model/model.ts';
import { pack } from '../charts/saved/packing.ts';
import { CONCEPTS } from '../concepts/code.ts';
import type { ReadingMemory } from '../grammar/parse/reading-memory.ts';
import type { Source } from '../grammar/text/sentences.ts';
import { Engine, type Language } from '../runtime/game/engine.ts';
import type { Notation } from '../runtime/game/notation.ts';
import { runExample, type ExampleResult } from '../runtime/game/examples.ts';
import { Game, type StartOptions } from '../runtime/game/game.ts';
import type { Host } from '../runtime/game/host.ts';
import type { SavedRules } from '../runtime/game/saved-game.ts';
import { EVERY_OPTIMISATION, type Optimisations } from '../runtime/forms/optimisations.ts';

export interface CompileOptions {
  /** Labels and sections to leave out. */
  without?: readonly string[];
  settings?: Readonly<Record<string, Value>>;
  host?: Host;
  notation?: Notation<Game>;
  /** Give the same one each time, and sentences that have not changed are not parsed again. */
  memory?: ReadingMemory;
  /** For the rules in a save: what has become an error since, but can still be run, is let through. */
  isSaved?: boolean;
  /** All are on unless switched off here. */
  optimisations?: Partial<Optimisations>;
}

export interface Compiled {
  /** Present unless a diagnostic is an error. */
  program?: Program;
  diagnostics: Diagnostic[];
  /** The charts and the model, as far as they could be read. */
  specification: Specification;
}

/** Rules that have no errors. Their code is generated when the first game starts. */
export class Program {
  readonly sources: readonly Source[];
  readonly options: CompileOptions;
  /** What each chart sends, monitors, reads and writes. */
  readonly analysis: Analysis;
  /** Whether it plays the charts of a save, whose text is now read in another way. */
  readonly playsSavedCharts: boolean;
  private packed: string | undefined;
  private readonly language: Language;
  private built: Engine | undefined;

  /** Use `compile`. */
  constructor(
    sources: readonly Source[],
    options: CompileOptions,
    analysis: Analysis,
    language: Language,
    packed?: string,
  ) {
    this.sources = sources;
    this.options = options;
    this.analysis = analysis;
    this.language = language;
    this.packed = packed;
    this.playsSavedCharts = packed !== undefined;
  }

  get specification(): Specification {
    return this.analysis.specification;
  }

  get model(): Model {
    return this.specification.model;
  }

  get charts(): Chart[] {
    return this.specification.charts;
  }

  /** The JavaScript that the rules compile to. */
  get code(): string {
    return this.engine.machine.source();
  }

  /** What a save keeps of it. */
  get saved(): Required<Omit<SavedRules, 'edition'>> {
    const { without = [], settings = {} } = this.options;
    const charts = (this.packed ??= pack(this.specification));
    return { sources: [...this.sources], without: [...without], settings: { ...settings }, charts };
  }

  /** Throws a `PlayoutError` for a bad position, or if the rules for the start are refused. */
  start(options: StartOptions = {}): Game {
    return new Game(this.engine, this.options.notation, () => this.saved, options);
  }

  /** Runs the example scenarios, each in a new game. */
  test(options: Pick<StartOptions, 'seed' | 'position' | 'strategy'> = {}): ExampleResult[] {
    const start = ({ position }: StartOptions): Game =>
      this.start({
        strategy: options.strategy,
        seed: options.seed ?? 0,
        position: position ?? options.position,
      });
    return this.specification.examples.map((example) => runExample(example, start));
  }

  /** For the searches: this program with some more charts that only watch. */
  watchedBy(charts: Chart[]): Program {
    if (charts.length === 0) return this;
    const analysis = analyse({ ...this.specification, charts: [...this.charts, ...charts] }, CONCEPTS);
    return new Program(this.sources, this.options, analysis, this.language);
  }

  /** For the searches, which run many games of the program. */
  get engine(): Engine {
    const optimisations = { ...EVERY_OPTIMISATION, ...this.options.optimisations };
    return (this.built ??= new Engine(
      this.analysis,
      CONCEPTS,
      optimisations,
      this.language,
      this.options.host ?? {},
    ));
  }
}
