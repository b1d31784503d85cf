/** In lines. */
const LONGEST_UNROLLED = 40;

/** A function that is being written. */
class Frame {
  readonly lines: string[] = [];
  readonly locals = new Set<string>();
  depth = 1;
  /** If it leaves the store as it is: the names that keep their values too. */
  steady: Set<string> | undefined = undefined;
  /** Inside `hoisting`: the names of the expressions that are worked out before it. */
  hoisted: Map<string, string> | undefined = undefined;
  /** What some expressions are known to equal. */
  readonly assumed = new Map<string, string>();
}

/**
 * The one place where generated source is put together. Callers pass it only numbers and generated names:
 * no text of an author's ever reaches it, and tables go in by reference.
 */
export class Emitter {
  private readonly finished: string[] = [];
  private readonly constants = new Map<unknown, string>();
  private readonly made = new Map<unknown, string>();
  private readonly sharedNames = new Set<string>();
  private readonly tables = new Set<string>();
  private current = new Frame();
  private serial = 0;

  fresh(prefix: string): string {
    return `${prefix}${++this.serial}`;
  }

  /** A name for a value that the code is handed. */
  constant(value: unknown, prefix: string): string {
    const name = this.constants.get(value) ?? this.fresh(prefix);
    this.constants.set(pinned(value), name);
    return name;
  }

  /** The same for a typed array that nothing writes to. */
  table(value: ArrayBufferView, prefix: string): string {
    const name = this.constant(value, prefix);
    this.tables.add(name);
    return name;
  }

  line(text: string): void {
    this.current.lines.push('  '.repeat(this.current.depth) + text);
  }

  block(head: string, body: () => void): void {
    this.line(`${head} {`.trimStart());
    this.current.depth++;
    body();
    this.current.depth--;
    this.line('}');
  }

  /** Runs a body for each number below `count`. A short one is written out, as the JavaScript engine unrolls no loop. */
  counted(counter: string, count: number, body: () => void): void {
    const { lines } = this.current;
    const start = lines.length;
    this.block(`for (let ${counter} = 0; ${counter} < ${count}; ${counter}++)`, body);
    if (count > 1 && count * (lines.length - start) > LONGEST_UNROLLED) return;
    const inside = lines.splice(start).slice(1, -1);
    for (let value = 0; value < count; value++)
      this.block('', () => {
        this.line(`const ${counter} = ${value};`);
        for (const line of inside) lines.push(line);
      });
  }

  when(test: string, body: () => void, otherwise?: () => void): void {
    if (test === 'true') return body();
    if (test === 'false') return otherwise?.();
    this.block(`if (${test})`, body);
    if (otherwise) this.block('else', otherwise);
  }

  /** Declares a variable at the top of the present function. */
  local(name: string): string {
    this.current.locals.add(name);
    return name;
  }

  /** Says that the present function leaves the store, and these parameters, as they are. */
  keepsSteady(parameters: string[]): void {
    this.current.steady = new Set(['M', ...parameters]);
  }

  /** Writes what is `hoisted` out of a body before it, unless that is done further out. */
  hoisting(body: () => void): void {
    const frame = this.current;
    if (frame.hoisted) return body();
    const [start, hoisted] = [frame.lines.length, (frame.hoisted = new Map<string, string>())];
    body();
    const inside = frame.lines.splice(start);
    for (const [expression, name] of hoisted) this.line(`const ${name} = ${expression};`);
    for (const line of inside) frame.lines.push(line);
    frame.hoisted = undefined;
  }

  /** A name for the expression if its value cannot change, or else the expression. */
  hoisted(expression: string): string {
    const { steady, hoisted } = this.current;
    if (!steady || !hoisted) return expression;
    const names = expression.match(/[A-Za-z]\w*/g);
    if (
      !names ||
      names[0] === expression ||
      !names.every((name) => steady.has(name) || this.tables.has(name))
    )
      return expression;
    const name = hoisted.get(expression) ?? this.fresh('held');
    hoisted.set(expression, name);
    steady.add(name);
    return name;
  }

  /** From here to the end of the present function, `assumed` gives the value for the expression. */
  assume(expression: string, value: string): void {
    this.current.assumed.set(expression, value);
  }

  assumed(expression: string): string {
    return this.current.assumed.get(expression) ?? expression;
  }

  /** Declares a variable that all the functions share. */
  shared(name: string): void {
    this.sharedNames.add(name);
  }

  /** An expression for an object with these fields. */
  record(fields: Record<string, string>): string {
    return `{ ${Object.entries(fields)
      .map(([name, value]) => `${name}: ${value}`)
      .join(', ')} }`;
  }

  /** Adds a function beside the others, even while another is being written. */
  define(name: string, parameters: string[], body: () => void): string {
    const outer = this.current;
    this.current = new Frame();
    body();
    const locals = [...this.current.locals].filter((local) => !parameters.includes(local));
    const head = locals.length > 0 ? [`  let ${locals.map((local) => `${local} = 0`).join(', ')};`] : [];
    this.finished.push(
      [`function ${name}(${parameters.join(', ')}) {`, ...head, ...this.current.lines, '}'].join('\n'),
    );
    this.current = outer;
    return name;
  }

  /** Defines the function for a key the first time that it is asked for. */
  once(key: unknown, prefix: string, parameters: string[], body: () => void): string {
    let name = this.made.get(key);
    if (name === undefined) {
      this.made.set(key, (name = this.fresh(prefix)));
      this.define(name, parameters, body);
    }
    return name;
  }

  /** A name for a value that is worked out once, when the code is linked. */
  computed(prefix: string, value: string): string {
    const name = this.fresh(prefix);
    this.finished.push(`const ${name} = ${value};`);
    this.tables.add(name);
    return name;
  }

  /** A table of functions by number. */
  lookup(entries: Iterable<[number, string]>): string {
    return this.computed(
      'lookup',
      `new Map([${[...entries].map(([key, value]) => `[${key}, ${value}]`).join(', ')}])`,
    );
  }

  /** The same for small numbers. */
  array(entries: [number, string][]): string {
    const byIndex = new Map(entries);
    const length = entries.reduce((most, [index]) => Math.max(most, index + 1), 0);
    return this.computed(
      'array',
      `[${Array.from({ length }, (_, index) => byIndex.get(index) ?? 'undefined').join(', ')}]`,
    );
  }

  source(result: string): string {
    const constants = [...this.constants.values()].map((name, index) => `const ${name} = given[${index}];`);
    return [
      "'use strict';",
      ...constants,
      ...[...this.sharedNames].map((name) => `var ${name} = 0;`),
      ...this.finished,
      `return ${result};`,
    ].join('\n');
  }

  /** Runs the source, with `names` in scope, for the value of `result`. */
  link<Result>(result: string, names: Record<string, unknown>): Result {
    // Constants, unlike parameters, let the JavaScript engine specialise the code to these very objects.
    const header = `const { ${Object.keys(names).join(', ')} } = names;`;
    const source = this.source(result).replace('\n', `\n${header}\n`);
    // oxlint-disable-next-line typescript/no-implied-eval, typescript/no-unsafe-type-assertion
    return new Function('names', 'given', source)(names, [...this.constants.keys()]) as Result;
  }
}

/** A small typed array lies in the heap, where it can move, until its buffer is asked for. After that code can hold its address. */
export function pinned<Value>(value: Value): Value {
  if (ArrayBuffer.isView(value)) Reflect.get(value, 'buffer');
  return value;
}

export function all(...tests: string[]): string {
  const needed = [...new Set(tests)].filter((test) => test !== 'true');
  if (needed.includes('false')) return 'false';
  return needed.length === 0 ? 'true' : needed.join(' && ');
}

export function any(...tests: string[]): string {
  const possible = tests.filter((test) => test !== 'false');
  if (possible.includes('true')) return 'true';
  return possible.length === 0 ? 'false' : possible.length === 1 ? possible[0] : `(${possible.join(' || ')})`;
}

export function negation(test: string): string {
  return test === 'true' ? 'false' : test === 'false' ? 'true' : `!(${test})`;
}

/** `base + id`, worked out now if the id is a number. */
export function offset(base: number, id: string): string {
  if (/^\d+$/.test(id)) return String(base + Number(id));
  return base === 0 ? id : base > 0 ? `${id} + ${base}` : `${id} - ${-base}`;
}
