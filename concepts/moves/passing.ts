import { constant, DRAW, equal, MOVER, not, and, WIN } from '../../charts/model/query.ts';
import { elementsOf, queriesOf } from '../../charts/model/walk.ts';
import { form, oneOf, rule, wordings, type Reader } from '../../grammar/parse/readings.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { hasNoChoice } from './choices.ts';
import { sends } from './consequences.ts';
import { Doing } from './doing.ts';
import type { Draft, Law } from './draft.ts';
import { asksLegality, awaited } from './formulas.ts';
import { isPass, offered } from './move-verbs.ts';
import { player, type Player } from './players.ts';

/** "A player with no other move passes." */

function passWhenStuck({ sort, name }: Player, at: Range): Law | undefined {
  const enact = (draft: Draft): void => {
    const { verbs, charts, context } = draft.moves;
    const verb = verbs.find(isPass);
    if (!verb || charts.some((chart) => chart.kind === 'offer' && offered(chart).verb === verb.verb)) return;
    const ending = draft.earlier.find(
      (chart) =>
        (sends(chart, WIN) || sends(chart, DRAW)) &&
        elementsOf(chart)
          .flatMap(queriesOf)
          .some((query) => asksLegality(context, query)),
    );
    if (ending)
      throw draft
        .scope()
        .refusal(
          at,
          `clashes with the rule ${ending.name}, which ends the game then. Switch that off first.`,
        );
    const isStuck = not({ kind: 'legal', player: MOVER, except: verb.verb });
    const where = name ? and(equal(MOVER, constant(name)), isStuck) : isStuck;
    draft.add({
      kind: 'offer',
      prechart: [],
      main: [awaited(new Doing(draft.scope(), verb).pattern(where))],
    });
  };
  return ['any', 'same', 'named'].includes(sort) ? { phase: 'offer', offers: 'passes', enact } : undefined;
}

const PASSES = wordings({ '[must] pass~': 0, '[must] pass~|skip~|miss~ their|your|a|the turn|move': 0 });
const isStuck = oneOf<unknown>(
  hasNoChoice,
  wordings({ 'you|they can not move|play': 0, 'you|they have no [legal] move|moves': 0 }),
);

export const forcedPass: Reader<Law> = rule(() => [
  form`${player} ${wordings({
    '[left] with no [other|such] [legal] move|moves': 0,
    'who has no [other|such] [legal] move|moves': 0,
    'who can not move|play': 0,
  })} ${PASSES}`(([who], at) => passWhenStuck(who, at)),
  form`${player} ${PASSES} if|when ${isStuck}`(([who], at) => passWhenStuck(who, at)),
  form`if|when ${isStuck} [,] ${player} ${PASSES}`(([, who], at) => passWhenStuck(who, at)),
]);
