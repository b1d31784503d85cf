import type { Chart, Element, MessageElement } from './chart.ts';
import type { Formula, Message, Term, Variable } from './query.ts';

export type Query = Term | Formula;

export interface Rewriter {
  term(term: Term): Term;
  formula(formula: Formula): Formula;
}

/** A copy of the term with its immediate parts rewritten. */
export function mapTerm(term: Term, by: Rewriter): Term {
  switch (term.kind) {
    case 'variable':
    case 'constant':
      return term;
    case 'property':
      return { ...term, owner: by.term(term.owner) };
    case 'arithmetic':
      return { ...term, left: by.term(term.left), right: by.term(term.right) };
    case 'measure':
    case 'quantity':
      return { ...term, args: term.args.map((arg) => by.term(arg)) };
    case 'total':
      return { ...term, where: by.formula(term.where), of: by.term(term.of) };
    default:
      return { ...term, where: by.formula(term.where) };
  }
}

/** A copy of the formula with its immediate parts rewritten. */
export function mapFormula(formula: Formula, by: Rewriter): Formula {
  switch (formula.kind) {
    case 'and':
    case 'or':
      return { ...formula, parts: formula.parts.map((part) => by.formula(part)) };
    case 'not':
      return { ...formula, part: by.formula(formula.part) };
    case 'exists':
      return { ...formula, where: by.formula(formula.where) };
    case 'compare':
      return { ...formula, left: by.term(formula.left), right: by.term(formula.right) };
    case 'defined':
      return { ...formula, args: formula.args.map((arg) => by.term(arg)) };
    case 'legal':
      return {
        ...formula,
        player: by.term(formula.player),
        move: formula.move && mapMessage(formula.move, by),
        ...(formula.after && { after: by.formula(formula.after) }),
      };
    default: {
      const parts = Object.entries(formula).flatMap(
        ([key, field]: [string, Query | undefined]): [string, Query][] =>
          key === 'member' || !field || !(key === 'where' || isTerm(field))
            ? []
            : [[key, isTerm(field) ? by.term(field) : by.formula(field)]],
      );
      return { ...formula, ...Object.fromEntries(parts) };
    }
  }
}

function mapMessage(message: Message, by: Rewriter): Message {
  return {
    ...message,
    sender: message.sender && by.term(message.sender),
    args: message.args.map(({ role, term }) => ({ role, term: by.term(term) })),
    where: by.formula(message.where),
  };
}

const TERM_KINDS: ReadonlySet<unknown> = new Set<Term['kind']>([
  'variable',
  'constant',
  'property',
  'arithmetic',
  'measure',
  'quantity',
  'whether',
  'count',
  'first',
  'pick',
  'total',
]);

export function isTerm(query: Query | { kind: unknown }): query is Term {
  return TERM_KINDS.has(query.kind);
}

export function partsOf(query: Query): Query[] {
  const parts: Query[] = [];
  const keep = <Part extends Query>(part: Part): Part => {
    parts.push(part);
    return part;
  };
  if (isTerm(query)) mapTerm(query, { term: keep, formula: keep });
  else mapFormula(query, { term: keep, formula: keep });
  return parts;
}

/** Visits a query and everything in it, but not the definitions that it uses. */
export function visit(query: Query, visitor: (part: Query) => void): void {
  visitor(query);
  for (const part of partsOf(query)) visit(part, visitor);
}

/** The variables that a query itself brings into scope for its parts. */
export function introduced(query: Query): Variable[] {
  if (query.kind === 'exists') return query.variables;
  if (query.kind === 'legal') return query.move?.binds ?? [];
  if ('member' in query) return [query.member];
  return 'variable' in query ? [query.variable] : [];
}

const freeByQuery = new WeakMap<Query, Variable[]>();

/** The variables that a query needs from outside, each once. */
export function freeVariables(query: Query): Variable[] {
  if (query.kind === 'variable') return [query];
  let free = freeByQuery.get(query);
  if (!free) {
    const inner = introduced(query);
    free = distinct(partsOf(query).flatMap(freeVariables)).filter((variable) => !includes(inner, variable));
    freeByQuery.set(query, free);
  }
  return free;
}

export function includes(variables: readonly Variable[], variable: Variable): boolean {
  return variables.some(({ id }) => id === variable.id);
}

export function isVariable(term: Term, { id }: Variable): boolean {
  return term.kind === 'variable' && term.id === id;
}

export function distinct(variables: Variable[]): Variable[] {
  return variables.length < 2 ? variables : [...new Map(variables.map((each) => [each.id, each])).values()];
}

export function messageTerms(message: Message): Term[] {
  const terms = message.args.map((arg) => arg.term);
  return message.sender ? [message.sender, ...terms] : terms;
}

export function messageQueries(message: Message): Query[] {
  return [...messageTerms(message), message.where];
}

export function blocksOf(element: Element): Element[][] {
  if (element.kind === 'if') return [element.body, element.otherwise];
  if (element.kind === 'deadline') return [element.body, element.late];
  return 'body' in element ? [element.body] : [];
}

/** The elements of a block and of the blocks inside it, in the order written. */
export function flatten(block: Element[]): Element[] {
  return block.flatMap((element) => [element, ...blocksOf(element).flatMap(flatten)]);
}

export function elementsOf(chart: Chart): Element[] {
  return flatten([...chart.prechart, ...chart.main]);
}

/** The arrows of an element: the messages that it sends or waits for in their turn. */
export function arrowsOf(element: Element): MessageElement[] {
  if (element.kind === 'message') return [element];
  if (element.kind === 'unordered') return element.parts;
  return element.kind === 'deadline' ? [element.arrow] : [];
}

/** Every message that an element itself names. */
export function messagesOf(element: Element): Message[] {
  switch (element.kind) {
    case 'while':
      return element.breakers;
    case 'forbid':
      return element.until?.kind === 'event' ? [element.message, element.until.message] : [element.message];
    case 'instead':
      return [element.message];
    default:
      return arrowsOf(element).map((arrow) => arrow.message);
  }
}

/** Every query that an element itself evaluates. */
export function queriesOf(element: Element): Query[] {
  const queries = messagesOf(element).flatMap(messageQueries);
  const ending = element.kind === 'forbid' ? element.until : undefined;
  for (const holder of ending ? [ending] : [element]) {
    if ('where' in holder) queries.push(holder.where);
    if ('seconds' in holder && holder.seconds) queries.push(holder.seconds);
    if ('whenever' in holder && holder.whenever) queries.push(holder.whenever);
  }
  if (element.kind === 'assign') queries.push(element.value);
  if (element.kind === 'repeat') queries.push(element.times);
  return queries;
}

/** A text that two queries share just when they are the same, wherever they were written. */
export function queryKey(query: Query | Message): string {
  return JSON.stringify(query, (key, value: unknown) =>
    key === 'span' || key === 'name' ? undefined : value,
  );
}

/** The variables that an element itself binds. */
export function bindsOf(element: Element): Variable[] {
  const own = 'binds' in element ? element.binds : 'variable' in element ? [element.variable] : [];
  return [...messagesOf(element).flatMap(({ binds }) => binds), ...own];
}

/** The ids of the variables to which a formula gives a range or a value, so that their values can be listed. */
export function limitedIn(formula: Formula): Set<number> {
  if (formula.kind === 'exists') return limitedIn(formula.where);
  if (formula.kind === 'and' || formula.kind === 'or') {
    const parts = formula.parts.map(limitedIn);
    const ids = parts.flatMap((part) => [...part]);
    return new Set(formula.kind === 'and' ? ids : ids.filter((id) => parts.every((part) => part.has(id))));
  }
  const isEquality = formula.kind === 'compare' && formula.comparison === '=';
  const term = formula.kind === 'range' ? formula.value : isEquality ? formula.left : undefined;
  return new Set(term?.kind === 'variable' ? [term.id] : []);
}
