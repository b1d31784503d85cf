import { NOWHERE } from '../charts/model/diagnostic.ts';
import { GAME, SYSTEM, USER } from '../charts/model/model.ts';
import { nameKey } from '../charts/model/names.ts';
import { declaration } from './declare/declarations.ts';
import { STAGES, type Declaration } from './declare/declaring.ts';
import { Input, readAll } from './parse/readings.ts';
import { opensRule } from './parse/sentence-kind.ts';
import type { Stages } from './read-stages.ts';
import { unknownName } from './text/mistake.ts';
import { spanOf, type Sentence } from './text/sentences.ts';

/** Applies the declarations among the sentences, and gives them. */
export function readDeclarations(stages: Stages, sentences: Sentence[]): Map<Sentence, Declaration> {
  const { options, context } = stages;
  const { builder, words } = context;
  const settings = new Map(
    Object.entries(options.settings ?? {}).map(([name, value]) => [nameKey(name), value]),
  );
  const declared = new Map<Sentence, Declaration>();
  const read = stages.recalling('declarations', (sentence: Sentence) =>
    readAll(declaration, new Input(sentence, builder.vocabulary, { isQuick: true })),
  );
  for (const sentence of sentences) {
    const found = opensRule(sentence) ? undefined : read(sentence);
    if (found) declared.set(sentence, found);
  }
  const isGame = !options.isFirstEdition && [...declared.values()].some(({ stage }) => stage === 'players');
  for (const [sentence, { mayBeRule }] of isGame ? declared : [])
    if (mayBeRule && words.registers?.isOfPlay(sentence, sentences)) declared.delete(sentence);
  for (const stage of STAGES) {
    const now = [...declared].flatMap(([sentence, first]) =>
      [first, first.later].flatMap((found) => (found?.stage === stage ? [[sentence, found] as const] : [])),
    );
    const last = now.findLast(([, found]) => found.single);
    for (const [sentence, found] of now) {
      if (!found.single || sentence === last?.[0])
        stages.report(sentence, () =>
          stages.apply(sentence, () =>
            found.apply({ builder, sentence, span: spanOf(sentence), sentences, settings }),
          ),
        );
    }
  }
  const known = builder.model.properties.filter(({ setting }) => setting).map(({ name }) => name);
  for (const name of Object.keys(options.settings ?? {}).filter(
    (each) => !known.some((one) => nameKey(one) === nameKey(each)),
  )) {
    const advice =
      known.length > 0 ? `The settings are: ${known.join(', ')}.` : 'This program has no settings.';
    stages.diagnostics.push(
      unknownName(NOWHERE, name, `There is no setting "${name}".`, known, advice).diagnostic,
    );
  }
  const lone = builder.model.classes.filter((each) => each.lone).map(({ objects }) => objects[0]);
  builder.declaredNames = [
    ...builder.vocabulary.names.entries(),
    ...lone,
    ...builder.model.players,
    ...(builder.model.players.length > 0 ? ['player', 'opponent'] : []),
  ].filter((name) => name.length > 3 && name !== GAME && name !== SYSTEM);
  builder.vocabulary.objects.set(USER, USER);
  return new Map([...declared].filter(([, { isPartial }]) => !isPartial));
}
