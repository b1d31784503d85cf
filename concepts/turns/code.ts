import { GAME, PLAYER, TURN } from '../../charts/model/model.ts';
import { constant, PASS_TURN, SENDER } from '../../charts/model/query.ts';
import { scheduler } from '../../runtime/compiler/names.ts';
import type { Expressions } from '../../runtime/compiler/relation-code.ts';
import type { Expr } from '../../runtime/compiler/tree/code.ts';
import { js } from '../../runtime/compiler/tree/template.ts';
import type { ConceptCode } from '../concept.ts';

/** Who acts: the players take turns in the order in which they are declared, unless a rule names the next. */

declare module '../../charts/model/query.ts' {
  interface Measures {
    /** The player who comes after one. */
    opponent: true;
    /** How many turns it takes from one player to another, which is a whole round from a player to themselves. */
    seats: true;
  }
}

function after({ layout }: Expressions, player: Expr): Expr {
  const { length } = layout.model.players;
  return length === 2 ? js`3 - ${player}` : js`${player} % ${length} + 1`;
}

export const code: ConceptCode<never, 'opponent' | 'seats', typeof PASS_TURN> = {
  relations: {},
  measures: {
    opponent: {
      reads: [],
      speed: 'fixed',
      value: (code, [player]) => code.guarded(player, PLAYER, (id) => after(code, id)),
    },
    seats: {
      reads: [],
      speed: 'fixed',
      value(code, players) {
        const [from, to] = players.map((player) => code.typedTerm(player, PLAYER));
        const { length } = code.layout.model.players;
        return js`(${to} - ${from} + ${length - 1}) % ${length} + 1`;
      },
    },
  },
  verbs: {
    [PASS_TURN]: {
      topic: 'the turn passes',
      roles: () => ({ to: PLAYER }),
      reads: [],
      writes: () => [TURN],
      implies: [{ verb: '#set', property: TURN, sender: constant(GAME) }],
      needsNoSubject: true,
      changes: {
        type: () => PLAYER,
        old: (code) => code.read(TURN, code.layout.idOf(GAME)),
        value: ({ layout }, [to], old) => js`${to} || ${old ?? 0} % ${layout.model.players.length} + 1`,
      },
      role: (role) => (role === SENDER ? constant(GAME) : undefined),
      text: ({ texts }) => `the turn passes to ${texts[0]}`,
      effect: (effects, { value }) =>
        effects.write(TURN, effects.code.layout.idOf(GAME), js`${scheduler.mover} = ${value ?? 0}`),
    },
  },
};
