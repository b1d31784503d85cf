import {
  ASSIGNING,
  isLeaf,
  isName,
  PRECEDENCE,
  type Expr,
  type FunctionCode,
  type Name,
  type Statement,
} from './code.ts';

/** The passes over written code. Folding happens earlier, as each node is built. */

/** In statements. */
const LONGEST_UNROLLED = 32;

function bodiesOf(statement: Statement): Statement[][] {
  return 'bodies' in statement ? statement.bodies : [];
}

function sizeOf(statements: Statement[]): number {
  return statements.reduce((sum, statement) => sum + 1 + sizeOf(bodiesOf(statement).flat()), 0);
}

/** Loop unrolling: a short body written out for each value of its counter, since the JavaScript engine unrolls no loop. */
export function unrolled(counter: Name, count: number, body: Statement[]): Statement[] | undefined {
  if (count > 1 && count * (2 + sizeOf(body)) > LONGEST_UNROLLED) return undefined;
  return Array.from({ length: count }, (_, value) => ({
    kind: 'block',
    parts: [],
    bodies: [[{ kind: 'const', name: counter, parts: [value] }, ...body]],
  }));
}

/** For hoisting: whether an expression reads only tables and names that keep their values. */
export function isInvariant(expr: Expr, steady: ReadonlySet<string>): boolean {
  if (!isLeaf(expr)) return expr.parts.every((part) => isInvariant(part, steady));
  return !isName(expr) || expr.sort === 'table' || steady.has(expr.text);
}

/** The variables that a function assigns to and does not declare: its own locals, and those that it shares. */
export function undeclaredIn({ parameters, body }: FunctionCode): Name[] {
  const declared = new Map(parameters.map(({ text }) => [text, 1]));
  const found = new Map<string, Name>();
  const assign = (target: Expr): void => {
    if (isName(target) && !declared.get(target.text)) found.set(target.text, target);
  };
  const inExpr = (expr: Expr): void => {
    if (isLeaf(expr)) return;
    if (
      expr.kind === 'binary'
        ? PRECEDENCE[expr.operator] === ASSIGNING
        : 'operator' in expr && expr.operator === '++'
    )
      assign(expr.parts[0]);
    expr.parts.forEach(inExpr);
  };
  const declaring = (statements: Statement[], by: number): void => {
    for (const each of statements)
      if ('name' in each) declared.set(each.name.text, (declared.get(each.name.text) ?? 0) + by);
  };
  const inBlock = (statements: Statement[]): void => {
    declaring(statements, 1);
    for (const statement of statements) {
      const start = statement.kind === 'for' ? statement.bodies[0] : [];
      declaring(start, 1);
      if (statement.kind === 'each') assign(statement.parts[0]);
      statement.parts.forEach(inExpr);
      bodiesOf(statement).forEach(inBlock);
      declaring(start, -1);
    }
    declaring(statements, -1);
  };
  inBlock(body);
  return [...found.values()];
}
