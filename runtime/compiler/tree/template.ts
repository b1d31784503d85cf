import {
  ASSIGNING,
  CHOOSING,
  isName,
  PRECEDENCE,
  type Binary,
  type Expr,
  type Name,
  type Statement,
  type Unary,
} from './code.ts';
import { binary, choice, unary } from './fold.ts';

/**
 * Quasi-quotation: js`${cell} === 0` builds a tree. A template holds operators, numbers and keywords, and no name or field:
 * those come through its holes, where the type checker sees them. Each template is parsed once.
 */

/** A list fills the arguments of a call or an array. A function, in the place of a statement, writes what goes there. */
export type Hole = Expr | readonly Expr[] | (() => unknown);

/** Where statements go. */
export interface Block {
  add(statement: Statement): void;
  /** The statements that `write` adds, kept apart. */
  nested(write: () => unknown): Statement[];
}

type Build<Result> = (holes: Hole[]) => Result;
type Write = (holes: Hole[], block: Block) => void;

const TOKEN = /\w+|>>>|===|!==|\|\|=|[-+&|^<>]=|<<|>>|&&|\|\||\+\+|\S/g;
const UNARIES: readonly Unary[] = ['!', '~', '+', '-', '++'];

function isBinary(token: unknown): token is Binary {
  return typeof token === 'string' && token in PRECEDENCE;
}

function isList(hole: Hole): hole is readonly Expr[] {
  return Array.isArray(hole);
}

function exprIn(hole: Hole): Expr {
  if (typeof hole === 'function' || isList(hole)) throw new Error('This hole takes one expression.');
  return hole;
}

function nameIn(hole: Hole): Name {
  const expr = exprIn(hole);
  if (!isName(expr)) throw new Error('This hole takes a name.');
  return expr;
}

class TemplateParser {
  /** A number stands for the hole of that index. */
  private readonly tokens: (string | number)[];
  private at = 0;

  constructor(text: readonly string[]) {
    this.tokens = text.flatMap((part, hole) => [...(part.match(TOKEN) ?? []), hole]).slice(0, -1);
  }

  whole(): Build<Expr> {
    const found = this.expression();
    return this.at === this.tokens.length ? found : this.fail();
  }

  statements(): Write {
    const writes: Write[] = [];
    while (this.at < this.tokens.length && this.tokens[this.at] !== '}') writes.push(this.statement());
    return (holes, block) => writes.forEach((write) => write(holes, block));
  }

  private fail(): never {
    throw new Error(`"${this.tokens[this.at]}" is out of place in the template ${this.tokens.join(' ')}`);
  }

  private takes(token: string): boolean {
    return this.tokens[this.at] === token && ++this.at > 0;
  }

  private needs(token: string): void {
    if (!this.takes(token)) this.fail();
  }

  /** Gives what has just been read, which the token must follow. */
  private before<Result>(token: string, result: Result): Result {
    this.needs(token);
    return result;
  }

  private hole(): number {
    const token = this.tokens[this.at++];
    return typeof token === 'number' ? token : this.fail();
  }

  private expression(weakest = 1): Build<Expr> {
    let found = this.operand();
    for (;;) {
      const [left, token] = [found, this.tokens[this.at]];
      if (weakest <= CHOOSING && this.takes('?')) {
        const [then, otherwise] = [this.before(':', this.expression(ASSIGNING)), this.expression(ASSIGNING)];
        found = (holes) => choice(left(holes), then(holes), otherwise(holes));
      } else if (isBinary(token) && PRECEDENCE[token] >= weakest && this.takes(token)) {
        const right = this.expression(PRECEDENCE[token] + Number(PRECEDENCE[token] !== ASSIGNING));
        found = (holes) => binary(token, left(holes), right(holes));
      } else return found;
    }
  }

  private operand(): Build<Expr> {
    const operator = UNARIES.find((each) => this.takes(each));
    if (operator) {
      const part = this.operand();
      return (holes) => unary(operator, part(holes));
    }
    for (let found = this.leaf(); ;) {
      const left = found;
      if (this.takes('(')) {
        const args = this.list(')');
        found = (holes) => ({ kind: 'call', parts: [left(holes), ...args(holes)] });
      } else if (this.takes('[')) {
        const index = this.before(']', this.expression());
        found = (holes) => ({ kind: 'index', parts: [left(holes), index(holes)] });
      } else return found;
    }
  }

  private leaf(): Build<Expr> {
    if (this.takes('(')) return this.before(')', this.expression());
    if (this.takes('[')) {
      const items = this.list(']');
      return (holes) => ({ kind: 'array', parts: items(holes) });
    }
    const token = this.tokens[this.at];
    const value = token === 'true' || (token !== 'false' && Number(token));
    if (Number.isNaN(value)) this.fail();
    this.at++;
    return typeof token === 'number' ? (holes) => exprIn(holes[token]) : () => value;
  }

  private list(end: string): Build<Expr[]> {
    const items: Build<Expr | readonly Expr[]>[] = [];
    while (!this.takes(end)) {
      const [token, next] = this.tokens.slice(this.at);
      const item = this.expression(ASSIGNING);
      const isHole = typeof token === 'number' && (next === ',' || next === end);
      items.push(isHole ? (holes) => (isList(holes[token]) ? holes[token] : item(holes)) : item);
      this.takes(',');
    }
    return (holes) => items.flatMap((item) => item(holes));
  }

  /** The expression before a token, if there is one. */
  private upTo(end: string): Build<Expr[]> {
    const found = this.takes(end) ? undefined : this.before(end, this.expression());
    return (holes) => (found ? [found(holes)] : []);
  }

  private test(): Build<Expr> {
    this.needs('(');
    return this.before(')', this.expression());
  }

  private body(): (holes: Hole[], block: Block) => Statement[] {
    const write = this.branch();
    return (holes, block) => block.nested(() => write(holes, block));
  }

  private branch(): Write {
    return this.takes('{') ? this.before('}', this.statements()) : this.statement();
  }

  private statement(): Write {
    const [token, next] = this.tokens.slice(this.at);
    if (typeof token === 'number' && (typeof next !== 'string' || /^[}a-z]/.test(next))) {
      this.at++;
      return (holes) => (typeof holes[token] === 'function' ? holes[token]() : this.fail());
    }
    if (this.takes('if')) return this.conditional();
    if (this.takes('for')) return this.loop();
    if (this.takes('while')) {
      const [test, body] = [this.test(), this.body()];
      return (holes, block) =>
        block.add({ kind: 'for', parts: [test(holes)], bodies: [[], body(holes, block)] });
    }
    if (this.takes('do')) {
      const [body, test] = [this.before('while', this.body()), this.before(';', this.test())];
      return (holes, block) => block.add({ kind: 'do', parts: [test(holes)], bodies: [body(holes, block)] });
    }
    if ((token === 'const' || token === 'let') && this.takes(token)) return this.declarations(token);
    if ((token === 'break' || token === 'continue') && this.takes(token)) {
      const label = this.upTo(';');
      return (holes, block) => block.add({ kind: token, label: label(holes).map(nameIn)[0], parts: [] });
    }
    const [kind, value] = [this.takes('return') ? 'return' : 'run', this.upTo(';')] as const;
    return (holes, block) => {
      const parts = value(holes);
      if (kind === 'return' || parts.length > 0) block.add({ kind, parts });
    };
  }

  private declarations(kind: 'const' | 'let'): Write {
    const [name, value] = [this.before('=', this.hole()), this.expression(ASSIGNING)];
    const rest = this.takes(',') ? this.declarations(kind) : this.before(';', undefined);
    return (holes, block) => {
      block.add({ kind, name: nameIn(holes[name]), parts: [value(holes)] });
      rest?.(holes, block);
    };
  }

  /** A branch that cannot be taken is not written at all. */
  private conditional(): Write {
    const [test, then] = [this.test(), this.branch()];
    const otherwise: Write = this.takes('else') ? this.branch() : () => {};
    return (holes, block) => {
      const known = test(holes);
      if (typeof known !== 'object') return (known ? then : otherwise)(holes, block);
      const [yes, no] = [then, otherwise].map((write) => block.nested(() => write(holes, block)));
      block.add({ kind: 'if', parts: [known], bodies: [yes, no] });
    };
  }

  private loop(): Write {
    this.needs('(');
    if (this.tokens[this.at + 1] === 'of') {
      const [target, list, body] = [
        this.before('of', this.leaf()),
        this.before(')', this.expression()),
        this.body(),
      ];
      return (holes, block) =>
        block.add({ kind: 'each', parts: [target(holes), list(holes)], bodies: [body(holes, block)] });
    }
    const [start, test, step, body] = [this.body(), this.upTo(';'), this.upTo(')'), this.body()];
    return (holes, block) =>
      block.add({
        kind: 'for',
        parts: [test(holes)[0] ?? true, ...step(holes)],
        bodies: [start(holes, block), body(holes, block)],
      });
  }
}

function parsed<Result>(parse: (parser: TemplateParser) => Result): (text: TemplateStringsArray) => Result {
  const known = new Map<TemplateStringsArray, Result>();
  return (text) => {
    let found = known.get(text);
    if (found === undefined) known.set(text, (found = parse(new TemplateParser(text))));
    return found;
  };
}

const expressionOf = parsed((parser) => parser.whole());
export const statementsOf = parsed((parser) => parser.statements());

export function js(text: TemplateStringsArray, ...holes: (Expr | readonly Expr[])[]): Expr {
  return expressionOf(text)(holes);
}
