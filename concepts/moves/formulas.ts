import type { Element } from '../../charts/model/chart.ts';
import type { Span } from '../../charts/model/diagnostic.ts';
import { PIECE_OWNER } from '../../charts/model/model.ts';
import {
  and,
  constant,
  equal,
  exists,
  isTrue,
  not,
  opponentOf,
  or,
  property,
  TRUE,
  type Comparison,
  type Formula,
  type Message,
  type Operator,
  type Term,
} from '../../charts/model/query.ts';
import { mapFormula, mapTerm, queryKey, visit, type Query, type Rewriter } from '../../charts/model/walk.ts';
import { FIRST_FRESH_ID } from '../../charts/model/unfold.ts';
import type { Context, Scope } from '../../grammar/bind/scope.ts';

/** Small builders of tests and steps, for the sentences that are made into charts part by part. */

export const FALSE: Formula = { kind: 'or', parts: [] };

export function isFalse(formula: Formula): boolean {
  return formula.kind === 'or' && formula.parts.length === 0;
}

export function compare(left: Term, comparison: Comparison, right: Term | number): Formula {
  return { kind: 'compare', comparison, left, right: typeof right === 'number' ? constant(right) : right };
}

export function sum(left: Term, operator: Operator, right: Term): Term {
  return { kind: 'arithmetic', operator, left, right };
}

/** The other of two players. */
export function rivalOf(player: Term): Term {
  return player.kind === 'measure' && player.measure === 'opponent' ? player.args[0] : opponentOf(player);
}

/** Whose piece or mark is on a Square. */
export function ownerOf({ builder }: Scope, square: Term): Term {
  return property(square, builder.vocabulary.mark ?? PIECE_OWNER);
}

export function isNothing(term: Term): Formula {
  return equal(term, constant(null));
}

/** Whether it says of one thing that it is two different values. */
function clashes(formula: Formula): boolean {
  const facts = (each: Formula): Formula[] =>
    each.kind === 'exists' ? facts(each.where) : each.kind === 'and' ? each.parts.flatMap(facts) : [each];
  const values = new Map<string, unknown>();
  const all = facts(formula);
  const said = new Set(all.flatMap((fact) => (fact.kind === 'compare' ? queryKey(fact) : [])));
  return all.some((fact) => {
    if (fact.kind === 'not') return fact.part.kind === 'compare' && said.has(queryKey(fact.part));
    if (fact.kind !== 'compare' || fact.comparison !== '=' || fact.right.kind !== 'constant') return false;
    const key = queryKey(fact.left);
    if (!values.has(key)) values.set(key, fact.right.value);
    return values.get(key) !== fact.right.value;
  });
}

/** Without the tests that are made twice, and the alternatives that the other parts rule out. */
function pruned(parts: Formula[]): Formula[] {
  const facts = parts.filter(({ kind }) => kind === 'compare');
  const keys = parts.map((part) =>
    part.kind === 'compare' || part.kind === 'not' ? queryKey(part) : undefined,
  );
  return parts
    .filter((_, index) => keys[index] === undefined || keys.indexOf(keys[index]) === index)
    .map((part) => {
      const left = part.kind === 'or' && part.parts.filter((each) => !clashes(and(each, ...facts)));
      return left && left.length > 0 ? { ...or(...left), ...(part.span && { span: part.span }) } : part;
    });
}

/** With the parts that are always true or false worked out. */
export function folded(formula: Formula, players = 0): Formula {
  const rewriter: Rewriter = {
    term(term) {
      const found = mapTerm(term, rewriter);
      return players === 2 && found.kind === 'measure' && found.measure === 'opponent'
        ? rivalOf(found.args[0])
        : found;
    },
    formula(written) {
      const found = mapFormula(written, rewriter);
      const located = (made: Formula): Formula =>
        found.span && !made.span ? { ...made, span: found.span } : made;
      if (found.kind === 'and')
        return found.parts.some(isFalse) || clashes(found) ? FALSE : located(and(...pruned(found.parts)));
      if (found.kind === 'or') return found.parts.some(isTrue) ? TRUE : located(or(...found.parts));
      if (found.kind === 'not')
        return isTrue(found.part) ? FALSE : isFalse(found.part) ? TRUE : located(not(found.part));
      if (found.kind === 'exists')
        return isFalse(found.where) ? FALSE : located(exists(found.variables, found.where));
      if (found.kind !== 'compare' || found.comparison !== '=') return found;
      const [left, right] = [found.left, found.right].map(queryKey);
      if (left === right) return TRUE;
      const areRivals = players === 2 && left === queryKey(rivalOf(found.right));
      return areRivals || (found.left.kind === 'constant' && found.right.kind === 'constant') ? FALSE : found;
    },
  };
  return rewriter.formula(formula);
}

/** Visits a query, and the definitions that it uses. */
export function visitThrough(
  context: Context,
  query: Query,
  visitor: (part: Query) => void,
  seen = new Set<string>(),
): void {
  visit(query, (part) => {
    visitor(part);
    if (!('definition' in part) || seen.has(part.definition)) return;
    seen.add(part.definition);
    for (const { where, value } of context.definitions.get(part.definition)?.cases ?? [])
      for (const inner of value ? [where, value] : [where]) visitThrough(context, inner, visitor, seen);
  });
}

export function mentions(
  context: Context,
  query: Query,
  test: (part: Query) => boolean,
  isDeep = true,
): boolean {
  let found = false;
  const visitor = (part: Query): void => void (found ||= test(part));
  if (isDeep) visitThrough(context, query, visitor);
  else visit(query, visitor);
  return found;
}

/** Whether some object in a tree of plain data passes a test. */
export function contains(tree: unknown, test: (node: Partial<Record<string, unknown>>) => boolean): boolean {
  if (typeof tree !== 'object' || tree === null) return false;
  return test(tree) || Object.values(tree).some((part) => contains(part, test));
}

export function says(tree: unknown, pronoun: string): boolean {
  return contains(tree, ({ kind, word }) => kind === 'pronoun' && word === pronoun);
}

export function names(tree: unknown, name: unknown): boolean {
  return contains(tree, ({ kind, value }) => kind === 'constant' && value === name);
}

export function asksLegality(context: Context, query: Query): boolean {
  return mentions(context, query, ({ kind }) => kind === 'legal');
}

export function sent(span: Span, verb: string, more: Partial<Message> = {}): Element {
  const message = { verb, args: [], binds: [], where: TRUE, span, ...more };
  return { kind: 'message', message, mode: 'executed', temperature: 'hot', span };
}

export function written(
  span: Span,
  verb: '#set' | '#increase',
  id: string,
  sender: Term,
  term: Term,
): Element {
  return sent(span, verb, { property: id, sender, args: [{ role: verb === '#set' ? 'to' : 'by', term }] });
}

export function awaited(message: Message): Element {
  return { kind: 'message', message, mode: 'monitored', temperature: 'cold', span: message.span };
}

export function guarded(span: Span, test: Formula, body: Element[], otherwise: Element[] = []): Element[] {
  if (isTrue(test) || isFalse(test)) return isTrue(test) ? body : otherwise;
  const [binds, where] = test.kind === 'exists' ? [test.variables, test.where] : [[], test];
  return [{ kind: 'if', binds, where, body, otherwise, span }];
}

/** Copied tests get ids from a counter that never starts again. Here they get the same ones at every reading. */
export function renumber(tree: unknown, ids = new Map<number, number>()): void {
  if (typeof tree !== 'object' || tree === null) return;
  if ('id' in tree && typeof tree.id === 'number' && tree.id >= FIRST_FRESH_ID) {
    if (!ids.has(tree.id)) ids.set(tree.id, FIRST_FRESH_ID / 2 + ids.size);
    tree.id = ids.get(tree.id);
  }
  for (const part of Object.values(tree)) renumber(part, ids);
}
