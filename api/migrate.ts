import { nameKey } from '../charts/model/names.ts';
import { WORDS } from '../concepts/words.ts';
import { readProgram } from '../grammar/read-program.ts';
import type { SavedGame } from '../runtime/game/saved-game.ts';

/** A save of version 1 as one of version 2, which says outright what then went without saying. */
export function fromVersion1(saved: Omit<SavedGame, 'version'>): SavedGame {
  const { position, moves } = saved;
  return {
    ...saved,
    version: 2,
    without: withNamesakes(saved),
    // Play went on from there, though more results are now found in a position.
    ...(position !== undefined && moves.length > 0 && { judges: false }),
    moves: moves.map((move) => ({ ...move, edition: 1 })),
  };
}

/** One name left out both the rule and the section that it fitted. */
function withNamesakes({ sources, without, settings }: Omit<SavedGame, 'version'>): string[] {
  if (without.length === 0 && !sources.some(({ text }) => /\bapply\b/i.test(text))) return without;
  const { sentences, context } = readProgram(sources, WORDS, { settings });
  const keys = new Set([...without, ...context.builder.switchedOff.map(({ name }) => name)].map(nameKey));
  const named = (names: string[]): string[] => [...new Set(names)].filter((name) => keys.has(nameKey(name)));
  const labels = named(sentences.map(({ label = '' }) => label));
  const sections = named(sentences.map(({ section }) => section));
  const both = labels.flatMap((label) =>
    sections.flatMap((section) => (nameKey(section) === nameKey(label) ? [label, section] : [])),
  );
  return [...new Set([...without, ...both])];
}
