import { isError } from '../charts/model/diagnostic.ts';
import { nameKey } from '../charts/model/names.ts';
import { meaningOf } from '../charts/model/shape.ts';
import { pack } from '../charts/saved/packing.ts';
import { WORDS } from '../concepts/words.ts';
import { readProgram } from '../grammar/read-program.ts';
import type { Host } from '../runtime/game/host.ts';
import type { SavedGame, SavedRules } from '../runtime/game/saved-game.ts';
import { Editions } from './earlier-meaning.ts';

/** A save of version 1 as one of version 2, which says outright what then went without saying. */
export function fromVersion1(saved: Omit<SavedGame, 'version'>): SavedGame {
  const { position, moves } = saved;
  return {
    ...saved,
    version: 2,
    edition: 1,
    without: withNamesakes(saved),
    // Play went on from there, though more results are now found in a position.
    ...(position !== undefined && moves.length > 0 && { judges: false }),
    moves: moves.map((move) => ({ ...move, edition: 1 })),
  };
}

/**
 * Rules of the first edition in today's words. Where no words say what they meant, they carry the charts that they
 * were read as. A host's verbs are part of the language, so this waits until the host is known.
 */
export function inTodaysWords({ edition, ...rules }: SavedRules, host?: Host): SavedRules {
  if (edition === undefined) return rules;
  const options = { without: rules.without, settings: rules.settings, host };
  const editions = new Editions(rules.sources, options);
  if (editions.first.hasError) return rules;
  const sources = editions.rewritten();
  const [then, now] = [editions.first.read, readProgram(sources, WORDS, options)];
  const isFaithful =
    !now.diagnostics.some(isError) && meaningOf(now.specification) === meaningOf(then.specification);
  return { ...rules, sources, charts: rules.charts ?? (isFaithful ? undefined : pack(then.specification)) };
}

/** One name left out both the rule and the section that it fitted. */
function withNamesakes({ sources, without, settings }: Omit<SavedGame, 'version'>): string[] {
  if (without.length === 0 && !sources.some(({ text }) => /\bapply\b/i.test(text))) return without;
  const { sentences, context } = readProgram(sources, WORDS, { settings, isFirstEdition: true });
  const keys = new Set([...without, ...context.builder.switchedOff.map(({ name }) => name)].map(nameKey));
  const named = (names: string[]): string[] => [...new Set(names)].filter((name) => keys.has(nameKey(name)));
  const labels = named(sentences.map(({ label = '' }) => label));
  const sections = named(sentences.map(({ section }) => section));
  const both = labels.flatMap((label) =>
    sections.flatMap((section) => (nameKey(section) === nameKey(label) ? [label, section] : [])),
  );
  return [...new Set([...without, ...both])];
}
