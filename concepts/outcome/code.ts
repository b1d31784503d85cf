import { GAME, OVER, PLAYER, WINNER, WON, PARTNER } from '../../charts/model/model.ts';
import { DRAW, SENDER, WIN, SHARE } from '../../charts/model/query.ts';
import { cells, store } from '../../runtime/compiler/names.ts';
import type { Expressions } from '../../runtime/compiler/relation-code.ts';
import type { Expr } from '../../runtime/compiler/tree/code.ts';
import { js } from '../../runtime/compiler/tree/template.ts';
import type { VerbCode } from '../../runtime/compiler/verb-code.ts';
import { RESULT_RULE } from '../../runtime/forms/layout.ts';
import type { ConceptCode } from '../concept.ts';

/** How a game ends: a player wins, alone or with others, or it is drawn. The first result stands. */

const ENDING: Omit<VerbCode, 'topic' | 'roles' | 'text'> = {
  reads: [OVER],
  writes: ({ properties }) => [WINNER, OVER, ...properties.flatMap(({ id }) => (id === WON ? id : []))],
  applies: isOn,
  effect(effects, { args: [winner] }) {
    const { code } = effects;
    const { out, layout } = code;
    const has = (wanted: string): boolean => layout.model.properties.some(({ id }) => id === wanted);
    effects.write(OVER, layout.idOf(GAME), layout.trueId);
    if (winner)
      effects.write(
        WINNER,
        layout.idOf(GAME),
        has(WON) ? js`${code.read(WINNER, layout.idOf(GAME))} || ${winner}` : winner,
      );
    if (winner && has(WON)) effects.write(WON, winner, layout.trueId);
    if (winner && has(PARTNER))
      effects.write(WON, js`${code.read(PARTNER, winner)} || ${winner}`, layout.trueId);
    out.write`${store.set}(${RESULT_RULE}, ${effects.sendingChart});`;
  },
};

function isOn(code: Expressions): Expr {
  return js`${code.read(OVER, code.layout.idOf(GAME))} === 0`;
}

export const code: ConceptCode<never, never, typeof WIN | typeof SHARE | typeof DRAW> = {
  relations: {},
  measures: {},
  verbs: {
    [WIN]: {
      ...ENDING,
      topic: 'a player wins',
      roles: () => ({ [SENDER]: PLAYER }),
      text: ({ texts }) => `${texts[0]} wins`,
    },
    [SHARE]: {
      ...ENDING,
      topic: 'a player shares the win',
      roles: () => ({ [SENDER]: PLAYER }),
      text: ({ texts }) => `${texts[0]} shares the win`,
      applies: undefined,
      // Only the rule that has ended the game can add to its winners.
      effect: (effects, event) =>
        effects.code.out.when(
          js`${isOn(effects.code)} || ${cells}[${RESULT_RULE}] === ${effects.sendingChart}`,
          () => ENDING.effect(effects, event),
        ),
    },
    [DRAW]: { ...ENDING, topic: 'the game is drawn', roles: () => ({}), text: () => 'the game is drawn' },
  },
};
