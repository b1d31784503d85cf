import { NUMBER, SYSTEM, WORD, type ValueType } from '../../../charts/model/model.ts';
import {
  and,
  equal,
  not,
  SENDER,
  type Formula,
  type Message,
  type Term,
  type Variable,
} from '../../../charts/model/query.ts';
import { freshVariable } from '../../../charts/model/unfold.ts';
import { includes } from '../../../charts/model/walk.ts';
import { termFor, type Signature } from '../../forms/signatures.ts';
import { nameOf, support } from '../names.ts';
import type { QueryCode } from '../query/query-code.ts';
import { fieldsOf, UNDEFINED, type Expr, type Name } from '../tree/code.ts';
import { js } from '../tree/template.ts';
import type { Concepts, Moment, VerbCode } from '../verb-code.ts';

/** Past this many, listeners that name an object are looked up by it, so that the others cost nothing. */
const FEW_LISTENERS = 8;

export interface Listener {
  /** Patterns of which an event must match one, or it is of no concern. */
  patterns: Message[];
  emit(): void;
}

/** One signature as generated code sees it: a variable for each argument, and for what follows from them. */
export class EventCode {
  readonly signature: Signature;
  /** Only for a concept's verb. */
  readonly verb: VerbCode | undefined;
  readonly args: Variable[];
  /** For a write, what the property held and will hold. For a concept's verb, what that `changes`. */
  readonly old?: Variable;
  readonly value?: Variable;
  private readonly code: QueryCode;

  constructor(signature: Signature, code: QueryCode, concepts: Concepts) {
    this.signature = signature;
    this.code = code;
    const { verb, property, slots, senders } = signature;
    this.verb = concepts.verb(verb);
    const make = (type: ValueType, loose: boolean): Variable => {
      const variable = freshVariable({ name: '', type });
      if (loose) code.loose.add(variable);
      return variable;
    };
    const isCoined = !verb.startsWith('#');
    this.args = slots.map(({ type }, index) => make(type, isCoined && index > 0 && senders.size > 0));
    const changes = this.verb?.changes;
    const type = changes ? changes.type(code.layout) : slots.at(-1)?.type;
    if (type && (property !== undefined || changes?.old))
      [this.old, this.value] = [make(type, true), make(type, true)];
    else if (type && changes) this.value = make(type, false);
  }

  get names(): Name[] {
    return this.args.map(nameOf);
  }

  /** What the functions that match patterns are passed. */
  get parameters(): Name[] {
    return [...this.args, ...[this.old, this.value].filter((each) => each !== undefined)].map(nameOf);
  }

  /** A test that it still counts. */
  get applies(): Expr {
    return this.verb?.applies?.(this.code) ?? true;
  }

  /** Works out `old` and `value` from the arguments, before the effect. */
  emitPrelude(): void {
    const { code, names } = this;
    const { verb, property } = this.signature;
    const [old, value] = [this.old, this.value].map((variable) => variable && nameOf(variable));
    const changes = this.verb?.changes;
    if (old && changes?.old) code.out.write`const ${old} = ${changes.old(code)};`;
    if (value && changes) code.out.write`let ${value} = ${changes.value(code, names, old)};`;
    if (old && value && property !== undefined)
      code.out
        .write`const ${old} = ${code.read(property, names[0])}, ${value} = ${verb === '#set' ? names[1] : js`${support.tidy}(${old} + ${names[1]})`};`;
  }

  /** What an event must satisfy to match a pattern. */
  formula(pattern: Message, moment: Moment): Formula {
    const { old, value } = this;
    const given = [...(pattern.sender ? [{ role: SENDER, term: pattern.sender }] : []), ...pattern.args];
    const parts = given.map(({ role, term }) => equal(term, this.role(role, moment, pattern)));
    if (old && value && pattern.property !== undefined && pattern.verb !== '#set') {
      const comparison = pattern.verb === '#increase' ? '>' : '<';
      parts.push(
        pattern.verb === '#change'
          ? not(equal(value, old))
          : { kind: 'compare', comparison, left: value, right: old },
      );
    }
    return and(...parts, pattern.where);
  }

  /** A test that the event matches, which binds the pattern's variables that are not `known`. */
  matches(
    pattern: Message,
    moment: Moment,
    known: Variable[],
    needed: (variable: Variable) => boolean,
  ): Expr {
    return this.code.binding(
      pattern.binds.filter((variable) => !includes(known, variable)),
      this.formula(pattern, moment),
      needed,
    );
  }

  /** The arguments with which a message is sent. */
  argumentsOf(message: Message): Expr[] {
    return this.signature.slots.map(({ role, type }) => {
      const term = termFor(message, role);
      if (!term) return role === SENDER ? this.code.layout.idOf(SYSTEM) : 0;
      const isBuiltIn = this.signature.verb.startsWith('#');
      const sent = this.code.valueFor(term, isBuiltIn || type === NUMBER ? type : WORD);
      return message.verb === '#decrease' && role === 'by' ? js`0 - ${sent}` : sent;
    });
  }

  /** Runs each listener that might be concerned, in order. `emit` may use only the event's parameters. */
  dispatch(listeners: Listener[], returns: boolean): void {
    const { out } = this.code;
    const keyed = this.signature.slots.map(({ role }) =>
      listeners.map(({ patterns }) => this.sharedConstant(patterns, role)),
    );
    const spread = keyed.map((keys) => new Set(keys).size);
    const slot = spread.indexOf(Math.max(...spread));
    if (listeners.length <= FEW_LISTENERS || !(spread[slot] > 2))
      return listeners.forEach((listener) => listener.emit());
    const { parameters } = this;
    const byKey = new Map<number, Listener[]>();
    const flush = (): void => {
      if (byKey.size === 0) return;
      const entries = [...byKey].map(([key, some]): [number, Name] => [
        key,
        out.define('group', parameters, () => some.forEach((each) => each.emit())),
      ]);
      const { group, site } = out.names();
      const key = nameOf(this.value && this.old && slot > 0 ? this.value : this.args[slot]);
      out.write`
        const ${group} = ${fieldsOf<Map<number, unknown>>(out.lookup(entries)).get}(${key});
        if (${group} !== ${UNDEFINED}) {
          if (${!returns}) ${group}(${parameters});
          else if (${site} = ${group}(${parameters})) return ${site};
        }`;
      byKey.clear();
    };
    for (const [index, listener] of listeners.entries()) {
      const key = keyed[slot][index];
      if (key === undefined) {
        flush();
        listener.emit();
      } else byKey.set(key, [...(byKey.get(key) ?? []), listener]);
    }
    flush();
  }

  private sharedConstant(patterns: Message[], role: string): number | undefined {
    const slot = this.signature.slots.find((each) => each.role === role);
    if (role === 'by' || this.verb?.role) return undefined;
    const keys = patterns.map((pattern) => {
      const term = termFor(pattern, role);
      return term?.kind === 'constant'
        ? this.code.layout.encode(term.value, slot?.type === NUMBER)
        : undefined;
    });
    return keys.every((key) => key === keys[0]) ? keys[0] : undefined;
  }

  private role(role: string, moment: Moment, pattern: Message): Term {
    const { args, old, value } = this;
    const own = this.verb?.role?.(role, moment, this);
    if (own) return own;
    if (old && value && role !== SENDER) {
      if (role !== 'by') return role === 'from' ? old : value;
      const [left, right] = pattern.verb === '#decrease' ? [old, value] : [value, old];
      return { kind: 'arithmetic', operator: 'minus', left, right };
    }
    return args[this.signature.slots.findIndex((slot) => slot.role === role)];
  }
}
