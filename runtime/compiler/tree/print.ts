import {
  ASSIGNING,
  CHOOSING,
  isLeaf,
  PRECEDENCE,
  UNARY,
  type Expr,
  type FunctionCode,
  type Name,
  type Statement,
} from './code.ts';

/** The one place where generated code becomes text. */

const ATOM = UNARY + 1;

function listed(parts: readonly Expr[]): string {
  return parts.map((part) => printed(part, ASSIGNING)).join(', ');
}

/** In brackets, if it binds less tightly than its place needs. */
export function printed(expr: Expr, needed = 0): string {
  // Saved charts are data that the type checker never saw.
  if (typeof expr === 'string') throw new Error('No text may enter generated code.');
  const bracketed = (text: string, own: number): string => (own < needed ? `(${text})` : text);
  if (isLeaf(expr))
    return typeof expr === 'object' ? expr.text : bracketed(String(expr), Number(expr) < 0 ? UNARY : ATOM);
  const [first, second, third] = expr.parts;
  switch (expr.kind) {
    case 'binary': {
      const { operator } = expr;
      const own = PRECEDENCE[operator];
      const right = printed(second, own + Number(own !== ASSIGNING));
      return bracketed(`${printed(first, own)}${operator === ',' ? '' : ' '}${operator} ${right}`, own);
    }
    case 'unary':
      return bracketed(expr.operator + printed(first, ATOM), UNARY);
    case 'choice':
      return bracketed(
        `${printed(first, CHOOSING + 1)} ? ${listed([second])} : ${listed([third])}`,
        CHOOSING,
      );
    case 'index':
      return `${printed(first, ATOM)}[${printed(second)}]`;
    case 'field':
      return `${printed(first, ATOM)}.${expr.key}`;
    case 'call':
      return `${printed(first, ATOM)}(${listed(expr.parts.slice(1))})`;
    case 'array':
      return `[${listed(expr.parts)}]`;
    case 'record':
      return `{ ${expr.keys.map((key, at) => `${key}: ${listed([expr.parts[at]])}`).join(', ')} }`;
  }
}

function blockText(statements: Statement[], indent: string): string {
  return `{\n${statements.map((each) => `${indent}  ${statementText(each, `${indent}  `)}\n`).join('')}${indent}}`;
}

function bodyText(statements: Statement[], indent: string): string {
  const isShort = statements.length === 1 && !('bodies' in statements[0] || 'name' in statements[0]);
  return isShort ? statementText(statements[0], indent) : blockText(statements, indent);
}

export function statementText(statement: Statement, indent = ''): string {
  const [first = '', second = ''] = statement.parts.map((part) =>
    printed(part, 'name' in statement ? ASSIGNING : 0),
  );
  switch (statement.kind) {
    case 'run':
      return `${first};`;
    case 'return':
      return first ? `return ${first};` : 'return;';
    case 'const':
    case 'let':
      return `${statement.kind} ${statement.name.text} = ${first};`;
    case 'break':
    case 'continue':
      return `${statement.kind}${statement.label ? ` ${statement.label.text}` : ''};`;
    case 'block':
      return (statement.label ? `${statement.label.text}: ` : '') + blockText(statement.bodies[0], indent);
    case 'if': {
      const [then, otherwise] = statement.bodies;
      return `if (${first}) ${bodyText(then, indent)}${otherwise.length > 0 ? ` else ${bodyText(otherwise, indent)}` : ''}`;
    }
    case 'for': {
      const [start, body] = statement.bodies;
      const items = start.map(
        (each) => `${'name' in each ? `${each.name.text} = ` : ''}${listed(each.parts)}`,
      );
      const opening = (start.length > 0 && 'name' in start[0] ? `${start[0].kind} ` : '') + items.join(', ');
      const head = opening || second ? `for (${opening}; ${first}; ${second})` : `while (${first})`;
      return `${head} ${bodyText(body, indent)}`;
    }
    case 'do':
      return `do ${blockText(statement.bodies[0], indent)} while (${first});`;
    case 'each':
      return `for (${first} of ${second}) ${bodyText(statement.bodies[0], indent)}`;
    case 'switch': {
      const cases = statement.keys.map(
        (key, at) => `${indent}  case ${key}: ${bodyText(statement.bodies[at], `${indent}  `)}\n`,
      );
      return `switch (${first}) {\n${cases.join('')}${indent}}`;
    }
  }
}

/** Each variable starts at 0. */
export function variablesText(keyword: 'let' | 'var', names: readonly Name[]): string {
  return names.length > 0 ? `${keyword} ${names.map(({ text }) => `${text} = 0`).join(', ')};` : '';
}

export function functionText({ name, parameters, body }: FunctionCode, locals: readonly Name[]): string {
  const head = locals.length > 0 ? `{\n  ${variablesText('let', locals)}` : '{';
  return `function ${name.text}(${listed(parameters)}) ${head}${blockText(body, '').slice(1)}`;
}
