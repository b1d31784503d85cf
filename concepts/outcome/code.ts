import { GAME, OVER, PLAYER, WINNER } from '../../charts/model/model.ts';
import { DRAW, SENDER, WIN } from '../../charts/model/query.ts';
import { store } from '../../runtime/compiler/names.ts';
import { js } from '../../runtime/compiler/tree/template.ts';
import type { VerbCode } from '../../runtime/compiler/verb-code.ts';
import { RESULT_RULE } from '../../runtime/forms/layout.ts';
import type { ConceptCode } from '../concept.ts';

/** How a game ends: one player wins, or it is drawn. The first result stands. */

const ENDING: Omit<VerbCode, 'topic' | 'roles' | 'text'> = {
  reads: [OVER],
  writes: () => [WINNER, OVER],
  applies: (code) => js`${code.read(OVER, code.layout.idOf(GAME))} === 0`,
  effect(effects, { args: [winner] }) {
    const { out, layout } = effects.code;
    effects.write(OVER, layout.idOf(GAME), layout.trueId);
    if (winner) effects.write(WINNER, layout.idOf(GAME), winner);
    out.write`${store.set}(${RESULT_RULE}, ${effects.sendingChart});`;
  },
};

export const code: ConceptCode<never, never, typeof WIN | typeof DRAW> = {
  relations: {},
  measures: {},
  verbs: {
    [WIN]: {
      ...ENDING,
      topic: 'a player wins',
      roles: () => ({ [SENDER]: PLAYER }),
      text: ({ texts }) => `${texts[0]} wins`,
    },
    [DRAW]: { ...ENDING, topic: 'the game is drawn', roles: () => ({}), text: () => 'the game is drawn' },
  },
};
