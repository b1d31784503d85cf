import type { Span } from '../charts/model/diagnostic.ts';
import { proseOf } from '../charts/model/prose.ts';
import { spanOf, splitSentences } from '../grammar/text/sentences.ts';
import { Game } from '../runtime/game/game.ts';

/** The rules as a player would read them: the author's own sections and sentences. */
export type Leaflet = { heading: string; sentences: string[] }[];

/**
 * The rules that are in force, the words and regions that they use, and who sees what. The board shows the other declarations
 * and the looks, and the set-up may be a secret.
 */
export function leafletOf(game: Game): Leaflet {
  const { charts, definitions } = Game.tableOf(game).machine.prepared.analysis.specification;
  const { sources } = game.save();
  const spans = [...charts, ...definitions.flatMap(({ cases }) => cases)].map(({ span }) => span);
  const sections = new Map<string, Set<string>>();
  const add = (heading: string, span: Span): void =>
    void sections.set(heading, (sections.get(heading) ?? new Set<string>()).add(proseOf(span)));
  for (const sentence of sources.flatMap(splitSentences)) {
    const span = spanOf(sentence);
    const isSight = game.model.hides && sentence.tokens.some(({ word }) => word === 'sees' || word === 'see');
    const isRule = spans.some(
      ({ file, start }) => file === span.file && start >= span.start && start < span.end,
    );
    const isRegion = game.model.regions.some(({ name }) =>
      ['is', 'are'].some((verb) => proseOf(span).startsWith(`The ${name} ${verb} `)),
    );
    if (isRule || isSight || isRegion) add(sentence.section, span);
  }
  for (const { span, section } of charts)
    if (!sources.some(({ file }) => file === span.file)) add(section, span);
  return [...sections].map(([heading, sentences]) => ({ heading, sentences: [...sentences] }));
}
