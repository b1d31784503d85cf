import { pinned } from '../../forms/pinned.ts';
import { isLeaf, named, UNDEFINED, type Expr, type Name, type Statement } from './code.ts';
import { isInvariant, undeclaredIn, unrolled } from './passes.ts';
import { functionText, printed, statementText, variablesText } from './print.ts';
import { js, statementsOf, type Block, type Hole } from './template.ts';

/** A function that is being written. */
class Frame {
  statements: Statement[] = [];
  /** Those that it reads, though it may never assign to them. */
  readonly locals: Name[] = [];
  /** If it leaves the store as it is: the names that keep their values too. */
  steady: Set<string> | undefined = undefined;
  /** Inside `hoisting`: the constants that are worked out before it, by the text of their values. */
  hoisted: Map<string, Statement & { name: Name }> | undefined = undefined;
  /** What some expressions are known to equal, by their text. */
  readonly assumed = new Map<string, Expr>();
}

const mapOf = (entries: [number, unknown][]): Map<number, unknown> => new Map(entries);

/** Gathers the functions of one piece of generated code, and the values that it is handed by reference. */
export class Emitter implements Block {
  /** Each function is printed as soon as it is whole, so that the trees of a large program are never all in memory. */
  private readonly finished: string[] = [];
  private readonly constants = new Map<unknown, Name>();
  private readonly made = new Map<unknown, Name>();
  private readonly keys = new Map<unknown, number>();
  private readonly shared = new Map<string, Name>();
  private current = new Frame();
  private serial = 0;

  fresh(prefix: string, sort?: Name['sort']): Name {
    return named(`${prefix}${++this.serial}`, sort);
  }

  /** New locals, called after the variables that hold them: `const { from, to } = out.names()`. */
  names(): Record<string, Name> {
    return new Proxy({}, { get: (_, prefix: string) => this.fresh(prefix) });
  }

  /** A name for a value that the code is handed. */
  constant(value: unknown, prefix: string, sort: Name['sort'] = 'global'): Name {
    const name = this.constants.get(value) ?? this.fresh(prefix, sort);
    this.constants.set(pinned(value), name);
    return name;
  }

  /** The same for a typed array that nothing writes to. */
  table(value: ArrayBufferView, prefix: string): Name {
    return this.constant(value, prefix, 'table');
  }

  /** Adds statements: out.write`if (${test}) return ${value};`. */
  write(text: TemplateStringsArray, ...holes: Hole[]): void {
    statementsOf(text)(holes, this);
  }

  add(statement: Statement): void {
    this.current.statements.push(statement);
  }

  nested(write: () => unknown): Statement[] {
    const frame = this.current;
    const [outer, inner] = [frame.statements, (frame.statements = [])];
    write();
    frame.statements = outer;
    return inner;
  }

  block(body: () => unknown, label?: Name): void {
    this.add({ kind: 'block', label, parts: [], bodies: [this.nested(body)] });
  }

  when(test: Expr, body: () => unknown, otherwise = (): unknown => undefined): void {
    this.write`if (${test}) ${body} else ${otherwise}`;
  }

  /** Runs the case for a number, if there is one. */
  switchOn(subject: Expr, cases: [number, () => unknown][]): void {
    const bodies = cases
      .map(([, body]) => this.nested(body))
      .map((body): Statement[] =>
        body.at(-1)?.kind === 'return' ? body : [...body, { kind: 'break', parts: [] }],
      );
    this.add({ kind: 'switch', keys: cases.map(([key]) => key), parts: [subject], bodies });
  }

  /** Runs a body for each number below `count`. */
  counted(counter: Name, count: number, write: () => unknown): void {
    const body = this.nested(write);
    const copies = unrolled(counter, count, body);
    const addAll = (): void => (copies ?? body).forEach((statement) => this.add(statement));
    if (copies) addAll();
    else this.write`for (let ${counter} = 0; ${counter} < ${count}; ++${counter}) ${addAll}`;
  }

  /** A variable that is read, and is 0 unless the present function assigns to it. */
  local(name: Name): Name {
    this.current.locals.push(name);
    return name;
  }

  /** Says that the present function leaves these names, and the arrays that they stand for, as they are. */
  keepsSteady(names: readonly Name[]): void {
    this.current.steady = new Set(names.map(({ text }) => text));
  }

  /** Loop-invariant code motion: writes what is `hoisted` out of a body before it, unless that is done further out. */
  hoisting(write: () => void): void {
    const frame = this.current;
    if (frame.hoisted) return write();
    const hoisted = (frame.hoisted = new Map());
    const body = this.nested(write);
    for (const statement of [...hoisted.values(), ...body]) this.add(statement);
    frame.hoisted = undefined;
  }

  /** A name for the expression if its value cannot change, or else the expression. */
  hoisted(expr: Expr): Expr {
    const { steady, hoisted } = this.current;
    if (!steady || !hoisted || isLeaf(expr) || !isInvariant(expr, steady)) return expr;
    const key = printed(expr);
    const found = hoisted.get(key) ?? { kind: 'const', name: this.fresh('held', 'held'), parts: [expr] };
    hoisted.set(key, found);
    steady.add(found.name.text);
    return found.name;
  }

  /** The expression as a constant, so that it is worked out once, and now. */
  held(expr: Expr): Expr {
    const value = this.hoisted(expr);
    if (typeof value !== 'object' || (value.kind === 'name' && value.sort === 'held')) return value;
    const name = this.fresh('held', 'held');
    this.write`const ${name} = ${value};`;
    return name;
  }

  /** From here to the end of the present function, `assumed` gives the value for the expression. */
  assume(expr: Expr, value: Expr): void {
    this.current.assumed.set(printed(expr), value);
  }

  assumed(expr: Expr): Expr {
    const { assumed } = this.current;
    return (assumed.size > 0 ? assumed.get(printed(expr)) : undefined) ?? expr;
  }

  /** Adds a function beside the others, even while another is being written. A prefix gets it a new name. */
  define(called: Name | string, parameters: readonly Name[], write: () => unknown): Name {
    const name = typeof called === 'string' ? this.fresh(called, 'global') : called;
    const [outer, frame] = [this.current, (this.current = new Frame())];
    write();
    this.current = outer;
    const code = { name, parameters, body: frame.statements };
    const locals = new Map<string, Name>();
    for (const each of [...undeclaredIn(code), ...frame.locals])
      (each.sort === 'shared' ? this.shared : locals).set(each.text, each);
    for (const { text } of parameters) locals.delete(text);
    this.finished.push(functionText(code, [...locals.values()]));
    return name;
  }

  /** Defines the function for a key the first time that it is asked for. */
  once(key: unknown, prefix: string, parameters: readonly Name[], write: () => unknown): Name {
    let name = this.made.get(key);
    if (name === undefined) {
      this.made.set(key, (name = this.fresh(prefix, 'global')));
      this.define(name, parameters, write);
    }
    return name;
  }

  /** A number that stands for an object in such a key. */
  keyOf(value: unknown): number {
    if (!this.keys.has(value)) this.keys.set(value, this.keys.size);
    return this.keys.get(value) ?? 0;
  }

  /** A name for a value that is worked out once, when the code is linked. */
  computed(prefix: string, value: Expr): Name {
    const name = this.fresh(prefix, 'table');
    this.finished.push(statementText({ kind: 'const', name, parts: [value] }));
    return name;
  }

  /** A `Map` of functions by number. */
  lookup(entries: [number, Name][]): Name {
    return this.computed(
      'lookup',
      js`${this.constant(mapOf, 'mapOf')}([${entries.map((entry) => js`[${entry}]`)}])`,
    );
  }

  /** An array of functions, for small numbers. */
  array(entries: [number, Name][]): Name {
    const byIndex = new Map(entries);
    const length = entries.reduce((most, [index]) => Math.max(most, index + 1), 0);
    return this.computed(
      'array',
      js`[${Array.from({ length }, (_, index) => byIndex.get(index) ?? UNDEFINED)}]`,
    );
  }

  /** The body of a function of `given`, which holds the values of the `globals` and then those of the constants. */
  source(result: Expr, globals: readonly Name[]): string {
    // Constants, unlike parameters, let the JavaScript engine specialise the code to these very objects.
    const handed = [...globals, ...this.constants.values()].map((name, at) =>
      statementText({ kind: 'const', name, parts: [js`${named('given')}[${at}]`] }),
    );
    const shared = variablesText('var', [...this.shared.values()]);
    return [
      "'use strict';",
      ...handed,
      shared,
      ...this.finished,
      statementText({ kind: 'return', parts: [result] }),
    ].join('\n');
  }

  /** Runs the source, for the value of `result`. */
  link<Result>(result: Expr, globals: ReadonlyMap<Name, unknown>): Result {
    const given = [...globals.values(), ...this.constants.keys()];
    // oxlint-disable-next-line typescript/no-implied-eval, typescript/no-unsafe-type-assertion
    return new Function('given', this.source(result, [...globals.keys()]))(given) as Result;
  }
}
