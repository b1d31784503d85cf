import { isSame, type Binary, type Expr, type Unary } from './code.ts';

/** Constant folding. Every operation is built here, so whatever is known while compiling is already a number or a truth value. */

const ON_NUMBERS: Partial<Record<Binary, (left: number, right: number) => number | boolean>> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '&': (left, right) => left & right,
  '|': (left, right) => left | right,
  '<<': (left, right) => left << right,
  '>>': (left, right) => left >> right,
  '>>>': (left, right) => left >>> right,
  '===': (left, right) => left === right,
  '!==': (left, right) => left !== right,
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
};

export function binary(operator: Binary, left: Expr, right: Expr): Expr {
  const known =
    typeof left === 'number' && typeof right === 'number' ? ON_NUMBERS[operator]?.(left, right) : undefined;
  if (known !== undefined) return known;
  if ((operator === '&&' || operator === '||') && typeof left !== 'object')
    return Boolean(left) === (operator === '&&') ? right : left;
  if (operator === '+' && left === 0) return right;
  if (operator === '*' ? right === 1 : (operator === '+' || operator === '-') && right === 0) return left;
  return { kind: 'binary', operator, parts: [left, right] };
}

export function unary(operator: Unary, part: Expr): Expr {
  if (operator === '!' && typeof part !== 'object') return !part;
  if (operator === '~' && typeof part === 'number') return ~part;
  if (operator === '-' && typeof part === 'number') return 0 - part;
  return { kind: 'unary', operator, parts: [part] };
}

export function choice(test: Expr, then: Expr, otherwise: Expr): Expr {
  return typeof test === 'object'
    ? { kind: 'choice', parts: [test, then, otherwise] }
    : test
      ? then
      : otherwise;
}

/** One operator between all the parts, of which there must be some. */
export function joined(operator: Binary, parts: readonly Expr[]): Expr {
  return parts.reduce((left, right) => binary(operator, left, right));
}

export function all(...tests: Expr[]): Expr {
  const needed = tests.filter(
    (test, at) => test !== true && tests.findIndex((each) => isSame(each, test)) === at,
  );
  return !needed.includes(false) && (needed.length === 0 || joined('&&', needed));
}

export function any(...tests: Expr[]): Expr {
  const possible = tests.filter((test) => test !== false);
  return possible.includes(true) || (possible.length > 0 && joined('||', possible));
}
