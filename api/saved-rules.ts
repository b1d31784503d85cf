import * as v from 'valibot';
import { analyse } from '../charts/analysis/footprint.ts';
import { circularLegality } from '../charts/analysis/unplayable.ts';
import { isError } from '../charts/model/diagnostic.ts';
import type { HostedVerb } from '../charts/model/model.ts';
import type { ChartSchemas } from '../charts/saved/chart-schemas.ts';
import type { Schema } from '../charts/saved/fields.ts';
import { pack, type Playable } from '../charts/saved/packing.ts';
import { revive } from '../charts/saved/revive.ts';
import { CONCEPTS } from '../concepts/code.ts';
import { WORDS } from '../concepts/words.ts';
import { verbKey } from '../grammar/parse/vocabulary.ts';
import { readProgram, type Read } from '../grammar/read-program.ts';
import type { Language } from '../runtime/game/engine.ts';
import type { SavedRules } from '../runtime/game/saved-game.ts';
import { PlayoutError } from '../runtime/machine/playout-error.ts';
import { inTodaysWords } from './migrate.ts';
import { compileRead, languageOf } from './compile-to-play.ts';
import { Program, type CompileOptions } from './program.ts';

/** The save with these charts, by which it is then played however its text is read. */
export function withCharts<Save extends SavedRules>(save: Save, specification: Playable): Save {
  return { ...save, charts: pack(specification) };
}

/** The program of a save: its text, if that still reads as its charts, or else the charts. Throws a `PlayoutError`. */
export function savedProgram(
  saved: SavedRules,
  { host, notation }: Pick<CompileOptions, 'host' | 'notation'> = {},
): Program {
  const { sources, without, settings, charts } = inTodaysWords(saved, host);
  const options = { host, notation, without, settings, isSaved: true };
  const read = readProgram(sources, WORDS, options);
  const { program, diagnostics } = compileRead(read, sources, options);
  if (program && (charts === undefined || charts === program.saved.charts)) return program;
  if (charts === undefined)
    throw new PlayoutError(`The saved rules have an error: ${diagnostics.find(isError)?.message}`);

  const { playable, schemas } = asDamage(() => revive(charts, CONCEPTS));
  const model = { ...playable.model, hosted: hostedBy(Object.keys(host ?? {}), playable, read) };
  return asDamage(() => {
    const analysis = analyse({ ...playable, model, examples: [], claims: [] }, CONCEPTS);
    const [circle] = circularLegality(analysis);
    if (circle) throw new Error(circle.message);
    const carrying = new Program(sources, options, analysis, heldTo(schemas, languageOf(read)), charts);
    // Code is written when it is first needed, and a fault should show now.
    const { sights: _, viewer: __ } = carrying.engine;
    return carrying;
  });
}

/** Saved charts of the right shape can still be nonsense, which the engine meets as it would a fault of its own. */
export function blamingCharts<Result>(program: Program, play: () => Result): Result {
  return program.playsSavedCharts ? asDamage(play) : play();
}

function asDamage<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof PlayoutError || !(error instanceof Error)) throw error;
    throw new PlayoutError(
      `The charts in the save are damaged (${error.message.slice(0, 300)}). Without its "charts" it is played by its text.`,
      {
        cause: error,
      },
    );
  }
}

/** What each of a host's methods touches, in the host's order. One that only drove a device may be missing. */
function hostedBy(methods: string[], { model: saved }: Playable, { specification }: Read): HostedVerb[] {
  const isOf = (method: string, { verb }: HostedVerb): boolean => verbKey(verb) === verbKey(method);
  const missing = saved.hosted.find(
    (each) => each.writes.length > 0 && !methods.some((one) => isOf(one, each)),
  );
  if (missing)
    throw new PlayoutError(`The game was played with a host method "${missing.verb}". Give its host again.`);
  const ids = new Set(saved.properties.map(({ id }) => id));
  return methods.map((method) => {
    const found = [...saved.hosted, ...specification.model.hosted].find((each) => isOf(method, each));
    if (found && [...found.reads, ...found.writes].every((id) => ids.has(id))) return found;
    throw new PlayoutError(`The host method ${method} uses a property that the saved rules do not have.`);
  });
}

/** What is typed is read in today's words, which may name things that the saved charts lack. */
function heldTo({ block, where, term }: ChartSchemas, language: Language): Language {
  const held = <Value>(
    schema: Schema<Value>,
    found: { value: Value } | { mistake: string },
  ): typeof found => {
    const [issue] = ('value' in found && v.safeParse(schema, found.value).issues) || [];
    return issue ? { mistake: `In the rules as they were saved, ${issue.message}.` } : found;
  };
  return {
    readEvents: (text) => held(block, language.readEvents(text)),
    readQuestion: (text) => held(where, language.readQuestion(text)),
    readPhrase: (text) => held(term, language.readPhrase(text)),
  };
}
