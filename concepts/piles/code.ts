import { type ValueType, WORD, type PileSort, type Model } from '../../charts/model/model.ts';
import { pileProperties } from '../../charts/model/piles.ts';
import { SENDER, PUT } from '../../charts/model/query.ts';
import type { Expressions } from '../../runtime/compiler/relation-code.ts';
import type { Expr } from '../../runtime/compiler/tree/code.ts';
import { js } from '../../runtime/compiler/tree/template.ts';
import type { Effects } from '../../runtime/compiler/verb-code.ts';
import type { ConceptCode } from '../concept.ts';

/**
 * Things lie in piles. A shuffle draws nothing: it only forgets the order, and chance decides as each thing is dealt. So the
 * order of a shuffled deck is in no state, and nobody can be told it.
 */

export const SHUFFLE = '#shuffle';

function isOf({ layout }: Expressions, id: Expr, type: string): Expr {
  const { first, size } = layout.extent(type);
  return js`${id} >= ${first} && ${id} < ${first + size}`;
}

function eachIn({ code }: Effects, sort: PileSort, pile: Expr, body: (thing: Expr) => void): void {
  const { first, size } = code.layout.extent(sort.of);
  const { thing } = code.out.names();
  code.out.write`
    for (let ${thing} = ${first}; ${thing} < ${first + size}; ++${thing})
      if (${code.read(sort.place, thing)} === ${pile}) ${() => body(thing)}`;
}

function add(effects: Effects, id: string, owner: Expr, amount: number): void {
  effects.write(id, owner, js`${effects.code.read(id, owner)} + ${amount}`);
}

function takeOut(effects: Effects, sort: PileSort, thing: Expr, pile: Expr): void {
  const { code } = effects;
  const { out } = code;
  const height = out.held(code.read(sort.height, thing));
  add(effects, sort.size, pile, -1);
  out.when(js`${height} > 0`, () => {
    add(effects, sort.ordered, pile, -1);
    out.when(js`${height} <= ${code.read(sort.ordered, pile)}`, () =>
      eachIn(effects, sort, pile, (other) =>
        out.when(js`${code.read(sort.height, other)} > ${height}`, () =>
          add(effects, sort.height, other, -1),
        ),
      ),
    );
  });
}

/** Does some work for the sort that a pile turns out to be of. */
function bySort({ code }: Effects, pile: Expr, work: (sort: PileSort) => void): void {
  for (const sort of code.layout.model.piles ?? [])
    code.out.when(isOf(code, pile, sort.class), () => work(sort));
}

function thingsIn({ piles = [] }: Model): ValueType {
  return piles.length > 0 && piles.every(({ of }) => of === piles[0].of) ? piles[0].of : WORD;
}

export const code: ConceptCode<never, never, typeof PUT | typeof SHUFFLE> = {
  relations: {},
  measures: {},
  verbs: {
    [PUT]: {
      topic: 'a thing goes to a pile',
      roles: (model) => ({ [SENDER]: thingsIn(model), to: WORD }),
      reads: [],
      writes: pileProperties,
      // The pile that it comes from.
      changes: {
        type: () => WORD,
        value: (code, [thing]) =>
          [...new Map(code.layout.model.piles?.map(({ of, place }) => [of, place]))].reduce<Expr>(
            (other, [of, place]) => js`${isOf(code, thing, of)} ? ${code.read(place, thing)} : ${other}`,
            0,
          ),
      },
      role: (role, _, { args: [thing, to], value }) => (role === SENDER ? thing : role === 'to' ? to : value),
      text: ({ texts }) => `${texts[0]} goes to ${texts[1]}`,
      effect(effects, { args: [thing, to], value: from = 0 }) {
        effects.code.out.when(js`${to} !== 0`, () =>
          bySort(effects, from, (sort) => takeOut(effects, sort, thing, from)),
        );
        bySort(effects, to, ({ size, ordered, place, height }) => {
          add(effects, size, to, 1);
          add(effects, ordered, to, 1);
          effects.write(place, thing, to);
          effects.write(height, thing, effects.code.read(ordered, to));
        });
      },
    },
    [SHUFFLE]: {
      topic: 'a pile is shuffled',
      roles: () => ({ [SENDER]: WORD }),
      reads: [],
      writes: ({ piles = [] }) => piles.flatMap(({ ordered, height }) => [ordered, height]),
      text: ({ texts }) => `${texts[0]} is shuffled`,
      effect: (effects, { args: [pile] }) =>
        bySort(effects, pile, (sort) => {
          effects.write(sort.ordered, pile, 0);
          eachIn(effects, sort, pile, (thing) => effects.write(sort.height, thing, 0));
        }),
    },
  },
};
