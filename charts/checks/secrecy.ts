import type { Analysis } from '../analysis/footprint.ts';
import { HISTORY } from '../model/meanings.ts';
import { isPublic, PIECE_KIND, PIECE_OWNER, type Property, type Sight } from '../model/model.ts';
import {
  equal,
  isTrue,
  MOVER,
  not,
  type Definition,
  type Formula,
  type Term,
  type Variable,
} from '../model/query.ts';
import { agreement, substitution, unfoldCases, withPieces } from '../model/unfold.ts';
import { introduced, isTerm, partsOf, type Query } from '../model/walk.ts';

/** Who looks, and the tests that have held so far: `early` are those made before the move wrote anything. */
export interface Outlook {
  viewer: Term;
  known: Formula[];
  early?: Formula[];
}

/** After so many parts of one query, what is left is not looked into. */
const MOST_PARTS = 20_000;

/**
 * Finds what a test reads that a player may not see. A value is seen if the tests beside it include those of a sight: in
 * "any Card that they hold whose rank is 2", the rank is that of a Card which is seen.
 */
export class Secrecy {
  private readonly analysis: Analysis;
  private readonly properties: Map<string, Property>;
  private readonly definitions: Map<string, Definition>;
  private readonly written: Set<string>;
  private parts = 0;

  constructor(analysis: Analysis) {
    const { model, definitions } = analysis.specification;
    this.analysis = analysis;
    this.properties = new Map(model.properties.map((each) => [each.id, each]));
    this.definitions = new Map(definitions.map((each) => [each.id, each]));
    this.written = new Set(analysis.footprints.flatMap(({ writes }) => [...writes]));
  }

  secretIn(query: Query, outlook: Outlook): Property | undefined {
    this.parts = 0;
    return this.walk(query, outlook);
  }

  /** A test as the parts that must all hold, with its variables and its definitions of one case opened. */
  opened(formula: Formula, variables: Variable[] = []): Formula[] {
    if (formula.kind === 'and') return formula.parts.flatMap((part) => this.opened(part, variables));
    if (formula.kind === 'exists') {
      variables.push(...formula.variables);
      return this.opened(withPieces(formula.variables, formula.where), variables);
    }
    const definition = formula.kind === 'defined' ? this.definitions.get(formula.definition) : undefined;
    return formula.kind === 'defined' && definition?.cases.length === 1 && this.parts++ < MOST_PARTS
      ? this.opened(unfoldCases(definition, formula.args)[0], variables)
      : [formula];
  }

  private walk(query: Query, outlook: Outlook): Property | undefined {
    const { reads, asks } = this.analysis.reading(query);
    const unseen = this.unseenAmong(reads);
    if ((!unseen && asks.length === 0) || this.parts++ > MOST_PARTS) return unseen;
    const among = (parts: Query[], inner = outlook): Property | undefined =>
      firstOf(parts, (part) => this.walk(part, inner));
    if (query.kind === 'property') {
      const property = this.properties.get(query.property);
      return (
        among([query.owner]) ??
        (property && !this.isSeen(property, query.owner, outlook) ? property : undefined)
      );
    }
    if (query.kind === 'and' || query.kind === 'exists') {
      const parts = this.opened(query);
      return among(parts, { ...outlook, known: [...outlook.known, ...parts] });
    }
    if ('definition' in query)
      return among(query.args) ?? firstOf(this.casesOf(query), (each) => this.given(each, outlook));
    if (query.kind === 'sees') return isSame(query.player, outlook.viewer) ? among([query.object]) : unseen;
    if (query.kind === 'legal' && !isSame(query.player, outlook.viewer))
      return this.unseenAmong(
        this.analysis.footprints.flatMap((each) => (each.chart.kind === 'universal' ? [] : [...each.reads])),
      );
    const own = this.analysis.ownReads(query);
    if (own.includes(HISTORY)) return unseen;
    const hidden = this.unseenAmong(own.filter((id) => id !== PIECE_KIND || !this.showsEveryPiece));
    if (hidden) return hidden;
    if (isTerm(query) && 'where' in query) {
      const where = withPieces(introduced(query), query.where);
      return this.given({ where, value: query.kind === 'total' ? query.of : undefined }, outlook);
    }
    // That a Square is empty shows from the owners of the pieces alone.
    if (query.kind === 'compare' && query.left.kind === 'property' && query.left.property === PIECE_KIND) {
      const isEmptiness = query.right.kind === 'constant' && query.right.value === null;
      if (isEmptiness && !among([{ ...query.left, property: PIECE_OWNER }])) return undefined;
    }
    return among(
      partsOf(query).map((part) =>
        isTerm(part) ? part : { kind: 'and', parts: [withPieces(introduced(query), part)] },
      ),
    );
  }

  private given({ where, value }: { where: Formula; value?: Term }, outlook: Outlook): Property | undefined {
    const known = [...outlook.known, ...this.opened(where)];
    return (
      this.walk({ kind: 'and', parts: [where] }, outlook) ??
      (value && this.walk(value, { ...outlook, known }))
    );
  }

  private casesOf({
    definition,
    args,
  }: {
    definition: string;
    args: Term[];
  }): { where: Formula; value?: Term }[] {
    return (this.definitions.get(definition)?.cases ?? []).map(({ parameters, where, value }) => {
      const said = substitution(parameters.map((parameter, index) => [parameter, args[index]]));
      return { where: said.formula(where), value: value && said.term(value) };
    });
  }

  private get showsEveryPiece(): boolean {
    return [PIECE_KIND, PIECE_OWNER].some((id) => !this.unseenAmong([id]));
  }

  private unseenAmong(ids: Iterable<string>): Property | undefined {
    return [...ids].flatMap((id) => this.properties.get(id) ?? []).find((each) => !this.isAlwaysSeen(each));
  }

  private sightsOf(property: Property, denies: boolean): Sight[] {
    const covers = ({ of, property: id }: Sight): boolean =>
      of !== undefined &&
      (id ? id === property.id : of.piece ? property.carried === true : of.type === property.owner);
    return this.analysis.specification.model.sights.filter(
      (sight) => sight.denies === denies && covers(sight),
    );
  }

  /** What no rule changes can be read in the rules. */
  private isOpen(property: Property): boolean {
    return (
      (!this.written.has(property.id) && !property.carried) ||
      this.sightsOf(property, false).some(({ where }) => isTrue(where))
    );
  }

  private isAlwaysSeen(property: Property): boolean {
    return isPublic(property) || (this.isOpen(property) && this.sightsOf(property, true).length === 0);
  }

  private isSeen(property: Property, owner: Term, { viewer, known, early }: Outlook): boolean {
    const testsOf = ({ of = MOVER, where }: Sight, variables: Variable[] = []): Formula[] =>
      this.opened(
        substitution([
          [MOVER, viewer],
          [of, owner],
        ]).formula(where),
        variables,
      );
    const shows = (sight: Sight): boolean => {
      const variables: Variable[] = [];
      const tests = testsOf(sight, variables);
      // What has come into sight during the move was not seen when it was chosen. A piece's own look travels with it.
      const isSteady = sight.of?.piece
        ? variables.length === 0
        : ![...this.analysis.reading(sight.where).reads].some((id) => this.written.has(id));
      return includesAll(
        isSteady ? known : (early ?? known),
        tests,
        new Map(variables.map(({ id }) => [id, undefined])),
      );
    };
    const isRuledOut = (sight: Sight): boolean =>
      testsOf(sight).some((test) => rulesOut(known, test, viewer));
    return (
      isPublic(property) ||
      ((this.isOpen(property) || this.sightsOf(property, false).some(shows)) &&
        this.sightsOf(property, true).every(isRuledOut))
    );
  }
}

export function firstOf<Item, Found>(
  items: Item[],
  find: (item: Item) => Found | undefined,
): Found | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
  return undefined;
}

function isSame(one: Query, other: Query): boolean {
  return unify(one, other, new Map());
}

/** What the free variables of a pattern stand for, as far as that is settled. */
type Bindings = Map<number, Term | undefined>;

/** Whether the facts include all the tests, for some one choice of the free variables. */
function includesAll(facts: Formula[], [test, ...rest]: Formula[], bindings: Bindings): boolean {
  if (!test) return true;
  const isEquation = test.kind === 'compare' && test.comparison === '=';
  const ways: [Query, Query][] = [
    ...(isEquation ? [[test.left, test.right] satisfies [Query, Query]] : []),
    ...facts.flatMap((fact) =>
      (isEquation ? [test, equal(test.right, test.left)] : [test]).map((form): [Query, Query] => [
        form,
        fact,
      ]),
    ),
  ];
  return ways.some(([pattern, fact]) => {
    const trial = new Map(bindings);
    return unify(pattern, fact, trial) && includesAll(facts, rest, trial);
  });
}

function unify(pattern: Query, fact: Query, bindings: Bindings): boolean {
  if (pattern.kind === 'variable') {
    if (!bindings.has(pattern.id)) return fact.kind === 'variable' && fact.id === pattern.id;
    const bound = bindings.get(pattern.id);
    if (bound) return isSame(bound, fact);
    return isTerm(fact) && Boolean(bindings.set(pattern.id, fact));
  }
  const [parts, others] = [partsOf(pattern), partsOf(fact)];
  const inner = introduced(fact);
  introduced(pattern).forEach(({ id }, index) => bindings.set(id, inner[index]));
  return (
    parts.length === others.length &&
    outlineOf(pattern) === outlineOf(fact) &&
    parts.every((part, index) => unify(part, others[index], bindings))
  );
}

/** A query without its parts. */
function outlineOf(query: Query): string {
  const inner = new Set<unknown>([...partsOf(query), ...introduced(query)]);
  return JSON.stringify(query, (key, value: unknown) =>
    key === 'span' || inner.has(value) ? undefined : value,
  );
}

function rulesOut(facts: Formula[], test: Formula, viewer: Term): boolean {
  if (includesAll(facts, [not(test)], new Map()) || facts.some((fact) => agreement(fact, test) === false))
    return true;
  // What is the opponent's is not the player's.
  if (test.kind !== 'compare' || test.comparison !== '=') return false;
  const { left, right } = test;
  const isOpponent =
    right.kind === 'measure' && right.measure === 'opponent' && isSame(right.args[0], viewer);
  return isOpponent && includesAll(facts, [equal(left, viewer)], new Map());
}
