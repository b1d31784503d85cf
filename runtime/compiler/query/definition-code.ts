import { NUMBER, WORD } from '../../../charts/model/model.ts';
import type { Term } from '../../../charts/model/query.ts';
import { nameOf } from './board-code.ts';
import { any } from '../tree/emitter.ts';
import type { QueryCode } from './query-code.ts';

/** The arguments of a use of a definition, and tests that none of its objects is nothing. */
export function definitionArguments(
  code: QueryCode,
  { definition, args }: { definition: string; args: Term[] },
): {
  codes: string[];
  present: string[];
} {
  const types = code.ground.planner.definition(definition).cases[0]?.parameters.map(({ type }) => type) ?? [];
  const codes = args.map((arg, index) => code.valueFor(arg, types[index] ?? WORD));
  const isDoubtful = (arg: Term, index: number): boolean =>
    index > 0 && code.belongs(arg, '', types[index] ?? WORD) !== 'true';
  return {
    codes,
    present: args.flatMap((arg, index) => (isDoubtful(arg, index) ? [`${codes[index]} !== 0`] : [])),
  };
}

/** The name of the function that tests a definition, or gives its value. */
export function definitionFunction(code: QueryCode, id: string): string {
  const { out } = code;
  const definition = code.ground.planner.definition(id);
  const { cases, type } = definition;
  // Every case numbers its parameters alike.
  const parameters = cases[0]?.parameters ?? [];
  const key = `${code.lens?.name} ${id}`;
  const name = out.once(
    `definition ${key}`,
    type === undefined ? 'holds' : 'quantity',
    parameters.map(nameOf),
    () => {
      if (type === undefined)
        return out.line(`return ${any(...cases.map(({ where }) => code.test(where)))};`);
      for (const parameter of parameters.slice(1))
        if (parameter.type !== NUMBER) out.line(`if (${nameOf(parameter)} === 0) return 0;`);
      for (const { where, value } of cases)
        out.when(code.test(where), () => out.line(`return ${value ? code.valueFor(value, type) : 0};`));
      out.line('return 0;');
    },
  );
  if (code.lens || !code.ground.remembers(definition)) return name;
  return out.once(`remembered ${key}`, 'remembered', parameters.map(nameOf), () => {
    // The journal's length names one state, until the next rollback.
    const ids = code.layout.model.players.length + 1;
    const memory = out.constant(new Float64Array(3 * ids * ids).fill(-1), 'memory');
    const [first, second = '0'] = parameters.map(nameOf);
    out.line(`const at = 3 * (${first} * ${ids} + ${second});`);
    out.block(`if (${memory}[at] !== S.top || ${memory}[at + 1] !== S.rollbacks)`, () => {
      out.line(`${memory}[at + 2] = +${name}(${parameters.map(nameOf).join(', ')});`);
      out.line(`${memory}[at] = S.top, ${memory}[at + 1] = S.rollbacks;`);
    });
    out.line(`return ${memory}[at + 2]${type === undefined ? ' === 1' : type === NUMBER ? '' : ' | 0'};`);
  });
}
