import { GAME, NUMBER, PLAYER, TURN, WORD, type ValueType } from '../../../charts/model/model.ts';
import {
  and,
  CAPTURE,
  constant,
  equal,
  MOVE,
  not,
  PASS_TURN,
  type Formula,
  type Message,
  type Term,
  type Variable,
} from '../../../charts/model/query.ts';
import { includes } from '../../../charts/model/walk.ts';
import type { Emitter } from '../tree/emitter.ts';
import { nameOf } from '../query/board-code.ts';
import type { QueryCode } from '../query/query-code.ts';
import { SENDER, termFor, type Signature } from '../../forms/signatures.ts';
import { freshVariable } from '../../../charts/model/unfold.ts';

/** Prohibitions see an event before its effect, and listeners after: a moving piece is on a different Square. */
export type Moment = 'before' | 'after';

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
  readonly args: Variable[];
  /** For a write or the turn, what it held and will hold; for a capture, `value` is where the piece now lies. */
  readonly old?: Variable;
  readonly value?: Variable;
  private readonly code: QueryCode;

  constructor(signature: Signature, code: QueryCode) {
    this.signature = signature;
    this.code = code;
    const { verb, property, slots, senders } = signature;
    const make = (type: ValueType, loose: boolean): Variable => {
      const variable = freshVariable({ name: '', type });
      if (loose) code.loose.add(variable);
      return variable;
    };
    const isCoined = !verb.startsWith('#');
    this.args = slots.map(({ type }, index) => make(type, isCoined && index > 0 && senders.size > 0));
    if (property !== undefined || verb === PASS_TURN)
      [this.old, this.value] = [0, 1].map(() => make(slots.at(-1)?.type ?? PLAYER, true));
    else if (verb === CAPTURE) this.value = make(slots[0].type, false);
  }

  get names(): string[] {
    return this.args.map(nameOf);
  }

  /** What the functions that match patterns are passed. */
  get parameters(): string[] {
    return [...this.args, ...[this.old, this.value].filter((each) => each !== undefined)].map(nameOf);
  }

  /** Works out `old` and `value` from the arguments, before the effect. */
  emitPrelude(): void {
    const { code, signature, old, value } = this;
    const [first, second] = this.names;
    if (!value) return;
    if (!old) return code.out.line(`let ${nameOf(value)} = ${first};`);
    const isTurn = signature.verb === PASS_TURN;
    const held =
      signature.property === undefined
        ? code.read(TURN, code.term(constant(GAME)))
        : code.read(signature.property, first);
    const next = isTurn
      ? `${first} || ${nameOf(old)} % ${code.layout.model.players.length} + 1`
      : signature.verb === '#set'
        ? second
        : `R.tidy(${nameOf(old)} + ${second})`;
    code.out.line(`const ${nameOf(old)} = ${held}, ${nameOf(value)} = ${next};`);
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
  ): string {
    return this.code.binding(
      pattern.binds.filter((variable) => !includes(known, variable)),
      this.formula(pattern, moment),
      needed,
    );
  }

  /** The arguments with which a message is sent. */
  argumentsOf(message: Message): string[] {
    return this.signature.slots.map(({ role, type }) => {
      const term = termFor(message, role);
      if (!term) return role === SENDER ? String(this.code.layout.idOf('system')) : '0';
      const isBuiltIn = this.signature.verb.startsWith('#');
      const sent = this.code.valueFor(term, isBuiltIn || type === NUMBER ? type : WORD);
      return message.verb === '#decrease' && role === 'by' ? `(0 - ${sent})` : sent;
    });
  }

  /** Runs each listener that might be concerned, in order. `emit` may use only the event's parameters. */
  dispatch(out: Emitter, listeners: Listener[], returns: boolean): void {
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
      const entries = [...byKey].map(([key, group]): [number, string] => [
        key,
        out.define(out.fresh('group'), parameters, () => group.forEach((each) => each.emit())),
      ]);
      const call = `${out.lookup(entries)}.get(${nameOf(this.value && this.old && slot > 0 ? this.value : this.args[slot])})?.(${parameters.join(', ')})`;
      out.line(returns ? `if (${out.local('found')} = ${call}) return found;` : `${call};`);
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
    if (role === 'by' || [MOVE, CAPTURE, PASS_TURN].includes(this.signature.verb)) return undefined;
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
    const { verb, slots } = this.signature;
    if (verb === MOVE) return role === 'to' || (role === SENDER && moment === 'after') ? args[1] : args[0];
    if (verb === CAPTURE) return role === SENDER && moment === 'after' && value ? value : args[0];
    if (old && value && role !== SENDER) {
      if (role !== 'by') return role === 'from' ? old : value;
      const [left, right] = pattern.verb === '#decrease' ? [old, value] : [value, old];
      return { kind: 'arithmetic', operator: 'minus', left, right };
    }
    return verb === PASS_TURN ? constant(GAME) : args[slots.findIndex((slot) => slot.role === role)];
  }
}
