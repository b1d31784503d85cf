import type { Diagnostic, Span } from '../../charts/model/diagnostic.ts';
import { diagnostic } from '../../charts/model/diagnostic.ts';
import { NUMBER, TRUTH, WORD, type ValueType } from '../../charts/model/model.ts';

/** A property, a variable or a quantity, whose type may have to be worked out from its uses. */
export interface Typed {
  type?: ValueType;
}

/** A number as written, which in the company of words is a word too: "0" beside "off". */
export const NUMERAL: ValueType = '#numeral';

export function describeType(type: ValueType): string {
  if (type === NUMBER || type === NUMERAL) return 'a number';
  return type === TRUTH ? 'true or false' : type === WORD ? 'a word' : `a ${type}`;
}

/** Gives each untyped thing the type of what it is compared with, set to or counted as. */
export class TypeSolver {
  private readonly parents = new Map<Typed, Typed>();
  private readonly uses: { of: Typed; name: string; type: ValueType; span: Span }[] = [];

  add(typed: Typed): void {
    if (!this.parents.has(typed)) this.parents.set(typed, typed);
  }

  join(one: Typed, other: Typed): void {
    this.parents.set(this.root(one), this.root(other));
  }

  use(of: Typed, name: string, type: ValueType, span: Span): void {
    this.add(of);
    this.uses.push({ of, name, type, span });
  }

  solve(): Diagnostic[] {
    const typesByRoot = new Map<Typed, Set<ValueType>>();
    for (const { of, type } of this.uses) {
      typesByRoot.set(this.root(of), (typesByRoot.get(this.root(of)) ?? new Set<ValueType>()).add(type));
    }
    for (const typed of this.parents.keys())
      typed.type = commonType(typesByRoot.get(this.root(typed)) ?? new Set());
    return this.uses
      .filter(({ of, type }) => of.type === NUMBER && type !== NUMBER && type !== NUMERAL)
      .map(({ name, type, span }) =>
        diagnostic(
          'mismatch',
          span,
          `"${name}" is counted as a number elsewhere, but here it is ${describeType(type)}. Use two properties.`,
        ),
      );
  }

  private root(typed: Typed): Typed {
    this.add(typed);
    let root = typed;
    for (let parent = this.parents.get(root); parent && parent !== root; parent = this.parents.get(root))
      root = parent;
    this.parents.set(typed, root);
    return root;
  }
}

function commonType(types: Set<ValueType>): ValueType {
  if (types.has(NUMBER)) return NUMBER;
  const [only] = types;
  if (types.size !== 1) return WORD;
  return only === NUMERAL ? NUMBER : only;
}
