import { NUMBER, WORD, type ValueType } from '../../../charts/model/model.ts';
import type { Definition, Term } from '../../../charts/model/query.ts';
import { nameOf, store } from '../names.ts';
import type { Expressions } from '../relation-code.ts';
import type { Expr, Name } from '../tree/code.ts';
import { all, any } from '../tree/fold.ts';
import { js } from '../tree/template.ts';

/** A term as a value for a place of this type: "0" in a property of words is a word. */
export function valueFor(code: Expressions, term: Term, type: ValueType): Expr {
  return type === NUMBER ? code.term(term) : code.typedTerm(term, type);
}

/** A use of a definition: its value, or a test that it holds and that none of its objects is nothing. */
export function definitionCall(
  code: Expressions,
  definition: Definition,
  args: Term[],
  isCached: boolean,
): Expr {
  const types = args.map((_, index) => definition.cases[0]?.parameters[index].type ?? WORD);
  const values = args.map((arg, index) => valueFor(code, arg, types[index]));
  const plain = definitionFunction(code, definition);
  const call = js`${isCached && code.remembers ? memoised(code, plain, definition.cases[0].parameters.length, definition.type) : plain}(${values})`;
  if (definition.type !== undefined) return call;
  const doubtful = values.filter(
    (value, index) => index > 0 && code.belongs(args[index], value, types[index]) !== true,
  );
  return all(...doubtful.map((value) => js`${value} !== 0`), call);
}

function definitionFunction(code: Expressions, { id, cases, type }: Definition): Name {
  const { out } = code;
  // Every case numbers its parameters alike.
  const parameters = cases[0]?.parameters ?? [];
  return out.once(
    `definition ${code.remembers} ${id}`,
    type === undefined ? 'holds' : 'quantity',
    parameters.map(nameOf),
    () => {
      if (type === undefined) return out.write`return ${any(...cases.map(({ where }) => code.test(where)))};`;
      for (const parameter of parameters.slice(1))
        if (parameter.type !== NUMBER) out.write`if (${nameOf(parameter)} === 0) return 0;`;
      for (const { where, value } of cases)
        out.when(code.test(where), () => out.write`return ${value ? valueFor(code, value, type) : 0};`);
      out.write`return 0;`;
    },
  );
}

/** A function of one or two players, with its last answers kept. The journal's length names one state, until the next rollback. */
export function memoised({ out, layout }: Expressions, plain: Name, arity: number, type?: ValueType): Name {
  const parameters = Array.from({ length: arity }, () => out.fresh('player'));
  return out.once(`cached ${plain.text}`, 'cached', parameters, () => {
    const ids = layout.model.players.length + 1;
    const memo = out.constant(new Float64Array(3 * ids * ids).fill(-1), 'memo');
    const at = out.fresh('at');
    const [top, rollbacks, answer] = [0, 1, 2].map((field) => js`${memo}[${at} + ${field}]`);
    out.write`
      const ${at} = 3 * (${parameters[0]} * ${ids} + ${parameters[1] ?? 0});
      if (${top} !== ${store.top} || ${rollbacks} !== ${store.rollbacks})
        ${answer} = +${plain}(${parameters}), ${top} = ${store.top}, ${rollbacks} = ${store.rollbacks};
      return ${type === undefined ? js`${answer} === 1` : type === NUMBER ? answer : js`${answer} | 0`};`;
  });
}
