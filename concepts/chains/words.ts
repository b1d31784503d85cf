import {
  exists,
  or,
  type FormulaOf,
  type Definition,
  equal,
  type Variable,
  type Formula,
  and,
} from '../../charts/model/query.ts';
import {
  substitution,
  freshVariable,
  withPieces,
  unfold,
  FIRST_FRESH_ID,
} from '../../charts/model/unfold.ts';
import {
  isVariable,
  includes,
  type Rewriter,
  introduced,
  visit,
  type Query,
  mapFormula,
} from '../../charts/model/walk.ts';
import type { Completing } from '../../grammar/words.ts';
import type { ConceptWords } from '../wording.ts';

/** A test that leans on itself, as "… or it is next to a Square that leads home" does, becomes a search. */

type Call = FormulaOf<'defined'>;

/** One way in which a definition holds: some variables, what holds of them, and perhaps the definition again. */
interface Way {
  variables: Variable[];
  parts: Formula[];
  call?: Call;
}

/** Past so many ways, the definition is left to be refused as circular. */
const MOST_WAYS = 64;
const FIRST_OWN_ID = 100_000;

function callsIn(query: Query, id: string): number {
  let count = 0;
  visit(query, (part) => (count += Number('definition' in part && part.definition === id)));
  return count;
}

/** Gives nothing where the definition is denied, counted or needed twice over, which no search decides. */
function waysOf(formula: Formula, id: string): Way[] | undefined {
  if (callsIn(formula, id) === 0) return [{ variables: [], parts: [formula] }];
  if (formula.kind === 'defined' && callsIn(formula, id) === 1 && formula.definition === id)
    return [{ variables: [], parts: [], call: formula }];
  if (formula.kind === 'exists')
    return waysOf(withPieces(formula.variables, formula.where), id)?.map((way) => ({
      ...way,
      variables: [...formula.variables, ...way.variables],
    }));
  if (formula.kind !== 'and' && formula.kind !== 'or') return undefined;
  const all = formula.parts.map((part) => waysOf(part, id));
  if (!all.every((ways) => ways !== undefined) || all.flat().length > MOST_WAYS) return undefined;
  if (formula.kind === 'or') return all.flat();
  const [leaning, ...more] = formula.parts.filter((part) => callsIn(part, id) > 0);
  const others = formula.parts.filter((part) => part !== leaning);
  return more.length > 0
    ? undefined
    : all[formula.parts.indexOf(leaning)].map((way) => ({ ...way, parts: [...others, ...way.parts] }));
}

/** The slots in which a definition is asked of something else than it was said of. */
function changedSlots({ id, cases }: Definition): Set<number> {
  const changed = new Set<number>();
  for (const { parameters, where } of cases)
    visit(where, (part) => {
      if (part.kind === 'defined' && part.definition === id)
        part.args.forEach((arg, at) => isVariable(arg, parameters[at]) || changed.add(at));
    });
  return changed;
}

function searchFor(definition: Definition, slot: number, { args, span }: Call): Formula | undefined {
  const { type, name } = definition.cases[0].parameters[slot];
  const [member, next] = [freshVariable({ type, name }), freshVariable({ type, name })];
  const ways = waysOf(unfold(definition, args.with(slot, member)), definition.id);
  if (!ways || ways.every(({ call }) => call)) return undefined;
  const where = or(
    ...ways.flatMap(({ variables, parts, call }) => (call ? [] : exists(variables, and(...parts)))),
  );
  const steps = ways.flatMap(({ variables, parts, call }) => {
    if (!call) return [];
    const to = call.args[slot];
    return to.kind === 'variable' && includes(variables, to)
      ? substitution([[to, next]]).formula(
          exists(
            variables.filter(({ id }) => id !== to.id),
            and(...parts),
          ),
        )
      : exists(variables, and(...parts, equal(next, to)));
  });
  const [one, two] = args.filter((_, at) => at > 0 && at !== slot);
  return {
    kind: 'chain',
    start: args[slot],
    member,
    where,
    steps: { kind: 'count', variable: next, where: or(...steps) },
    said: definition.words,
    slot: slot - 1,
    ...(one && { one }),
    ...(two && { two }),
    span,
  };
}

/** Fresh ids depend on what was read before, and are given out again by the compiler. */
function withOwnIds(formula: Formula): Formula {
  const ids = new Map<number, number>();
  const own = new Set<Variable>();
  visit(formula, (part) =>
    [part, ...introduced(part)].forEach(
      (each) => each.kind === 'variable' && each.id >= FIRST_FRESH_ID && own.add(each),
    ),
  );
  for (const variable of own)
    variable.id = ids.get(variable.id) ?? ids.set(variable.id, FIRST_OWN_ID + ids.size).get(variable.id) ?? 0;
  return formula;
}

function followChains({ builder, definitions }: Completing): void {
  for (const definition of builder.vocabulary.isFirstEdition ? [] : definitions) {
    const [slot, ...more] = changedSlots(definition);
    const parameters = definition.cases.at(0)?.parameters ?? [];
    if (!slot || more.length > 0 || parameters.length > 4 || !builder.classNamed(parameters[slot].type))
      continue;
    const searched: Rewriter = {
      term: (term) => term,
      formula: (formula) =>
        formula.kind === 'defined' && formula.definition === definition.id
          ? (searchFor(definition, slot, formula) ?? formula)
          : mapFormula(formula, searched),
    };
    definition.cases = definition.cases.map((each) => ({
      ...each,
      where: withOwnIds(searched.formula(each.where)),
    }));
  }
}

export const words: ConceptWords<'chain'> = {
  title: 'Relations that are followed',
  wordings: [
    {
      says: 'that is',
      means:
        'A definition can lean on itself for one other thing: `A Square leads home if it is on the last rank or it is next to an empty Square that leads home.`',
      role: 'keyword',
      completes: followChains,
    },
  ],
  relations: {
    chain(say, { start, said, slot, one, two }) {
      const args = [one, two].filter((term) => term !== undefined).toSpliced(slot, 0, start);
      return said.map((word) => (word === '_' ? say.term(args.splice(0, 1)[0]) : word)).join(' ');
    },
  },
  measures: {},
  verbs: {},
};
