/** Generated code as a tree. Its leaves are numbers, truth values and names that the compiler made: never an author's text. */

export interface Name {
  kind: 'name';
  text: string;
  /**
   * A `local` is declared by the function that assigns to it, and a `held` one is a local constant. All functions have
   * one `shared` variable between them. A `table` is never written to, and a `global` may be.
   */
  sort: 'local' | 'held' | 'shared' | 'table' | 'global';
}

/** Each binary operator, with how tightly it binds. */
// prettier-ignore
export const PRECEDENCE = {
  ',': 1, '=': 2, '+=': 2, '&=': 2, '|=': 2, '^=': 2, '||=': 2, '||': 4, '&&': 5, '|': 6, '^': 7, '&': 8, '===': 9, '!==': 9,
  '<': 10, '<=': 10, '>': 10, '>=': 10, '<<': 11, '>>': 11, '>>>': 11, '+': 12, '-': 12, '*': 13, '/': 13, '%': 13,
} as const;
export const ASSIGNING = 2;
export const CHOOSING = 3;
export const UNARY = 14;

export type Binary = keyof typeof PRECEDENCE;
export type Unary = '!' | '~' | '+' | '-' | '++';

export type Operation =
  | { kind: 'binary'; operator: Binary; parts: [Expr, Expr] }
  | { kind: 'unary'; operator: Unary; parts: [Expr] }
  | { kind: 'choice'; parts: [test: Expr, then: Expr, otherwise: Expr] }
  | { kind: 'index'; parts: [array: Expr, at: Expr] }
  | { kind: 'field'; key: string; parts: [Expr] }
  | { kind: 'call'; parts: [callee: Expr, ...args: Expr[]] }
  | { kind: 'array'; parts: Expr[] }
  | { kind: 'record'; keys: string[]; parts: Expr[] };

export type Expr = number | boolean | Name | Operation;

export type Statement =
  | { kind: 'run' | 'return'; parts: Expr[] }
  | { kind: 'const' | 'let'; name: Name; parts: [Expr] }
  | { kind: 'break' | 'continue'; label?: Name; parts: [] }
  | { kind: 'block'; label?: Name; parts: []; bodies: [Statement[]] }
  | { kind: 'if'; parts: [Expr]; bodies: [then: Statement[], otherwise: Statement[]] }
  | { kind: 'for'; parts: [test: Expr, ...step: Expr[]]; bodies: [start: Statement[], body: Statement[]] }
  | { kind: 'do'; parts: [test: Expr]; bodies: [Statement[]] }
  | { kind: 'each'; parts: [target: Expr, list: Expr]; bodies: [Statement[]] }
  | { kind: 'switch'; keys: number[]; parts: [Expr]; bodies: Statement[][] };

export interface FunctionCode {
  name: Name;
  parameters: readonly Name[];
  body: Statement[];
}

export function named(text: string, sort: Name['sort'] = 'local'): Name {
  return { kind: 'name', text, sort };
}

export const UNDEFINED = named('undefined', 'global');

export function isName(expr: Expr | undefined): expr is Name {
  return typeof expr === 'object' && expr.kind === 'name';
}

/** Whether it can be repeated at no cost. */
export function isLeaf(expr: Expr): expr is number | boolean | Name {
  return typeof expr !== 'object' || expr.kind === 'name';
}

function tagOf(node: Operation): string {
  return 'operator' in node ? node.operator : 'key' in node ? node.key : node.kind;
}

export function isSame(one: Expr, other: Expr): boolean {
  if (one === other) return true;
  if (isLeaf(one) || isLeaf(other)) return isName(one) && isName(other) && one.text === other.text;
  return (
    tagOf(one) === tagOf(other) &&
    one.parts.length === other.parts.length &&
    one.parts.every((part, at) => isSame(part, other.parts[at]))
  );
}

export type Fields<Of> = Readonly<Record<keyof Of, Expr>>;

/** The fields of an object that generated code is given, named so that the type checker knows them: `fieldsOf<Store>(store).top`. */
export function fieldsOf<Of>(object: Expr): Fields<Of> {
  const get = (_: object, key: string): Expr => ({ kind: 'field', key, parts: [object] });
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion
  return new Proxy({}, { get }) as Fields<Of>;
}

/** An object with these fields. */
export function record<Of>(fields: Fields<Of>): Expr {
  return { kind: 'record', keys: Object.keys(fields), parts: Object.values(fields) };
}
