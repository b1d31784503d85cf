import type { Span } from './diagnostic.ts';
import { NUMBER, PLAYER, TRUTH, type Value, type ValueType } from './values.ts';

/** A symbolic lifeline, or a local value. Its id is unique within a sentence. */
export interface Variable {
  kind: 'variable';
  id: number;
  name: string;
  type: ValueType;
  /** Stands for a piece: it ranges over occupied Squares, and follows the piece when that moves. */
  piece?: boolean;
}

/** "The player": whoever's move is being played when the sentence comes into force. */
export const MOVER: Variable = { kind: 'variable', id: 0, name: 'the player', type: PLAYER };

export type Operator = 'plus' | 'minus' | 'times' | 'divided by' | 'modulo';

/** Each concept adds its measures, such as the distance between two Squares, by name. */
export interface Measures {}
export type Measure = keyof Measures;

export type Term =
  | Variable
  | { kind: 'constant'; value: Value; span?: Span }
  | { kind: 'property'; owner: Term; property: string; span?: Span }
  | { kind: 'arithmetic'; operator: Operator; left: Term; right: Term }
  /** It gives a number unless it has a `type`. */
  | { kind: 'measure'; measure: Measure; args: Term[]; type?: ValueType }
  | { kind: 'quantity'; definition: string; args: Term[] }
  | { kind: 'whether'; where: Formula }
  /** How many match; the first that matches, or nothing; one of those that match, by chance. */
  | { kind: 'count' | 'first' | 'pick'; variable: Variable; where: Formula }
  | { kind: 'total'; variable: Variable; where: Formula; of: Term };

export type Comparison = '=' | '<' | '<=' | '>' | '>=';

export type Formula = { span?: Span } & (
  | { kind: 'and' | 'or'; parts: Formula[] }
  | { kind: 'not'; part: Formula }
  | { kind: 'exists'; variables: Variable[]; where: Formula }
  | { kind: 'compare'; comparison: Comparison; left: Term; right: Term }
  /** The first argument is "the player" of the definition; the rest fill its slots. */
  | { kind: 'defined'; definition: string; args: Term[] }
  | { kind: 'range'; value: Term; low: Term; high: Term }
  /** The player has a legal move: one like `move` if that is given, and never one of the verb `except`. */
  | {
      kind: 'legal';
      player: Term;
      move?: Message;
      except?: string;
      /** While such a question is being answered, every other that has this is answered no. So a duty is not circular. */
      otherwise?: boolean;
      /** What must hold once the move is complete. It comes with `otherwise`. */
      after?: Formula;
    }
  | { [Kind in keyof Relations]: { kind: Kind } & Relations[Kind] }[keyof Relations]
);

/**
 * Each concept adds the fields of its relations, by kind. The fields that hold terms are its parts. It may also have a
 * variable of its own, `member`, of which `where` is a test.
 */
export interface Relations {}

export type FormulaOf<Kind extends Formula['kind']> = Formula & { kind: Kind };

/**
 * The verbs that the engine carries out. `set` writes a property; in a pattern, `change` is a write of a new
 * value and `increase` of a greater one. The concepts give the rest their meanings.
 */
const WRITE_VERBS = ['#set', '#change', '#increase', '#decrease'];
export const MOVE = '#move';
export const CAPTURE = '#capture';
export const PLACE = '#place';
export const PUT = '#put';
export const PASS_TURN = '#pass-turn';
export const WIN = '#win';
export const SHARE = '#share';
export const DRAW = '#draw';
export const START = '#start';
/** A position is set up, in place of the start. Only the charts that watch hear of it. */
export const SET_UP = '#set-up';
/** All that a chart which watches ever sends. */
export const BREACH = '#breach';
/** The verb by which a player declines what they only may add to a move. */
export const STOP = 'stops';
/** Telling a player something is a verb that goes on with the words, with `GAP` for each argument. */
export const TELL = '#tell ';
export const GAP = '[]';

export const SENDER = 'sender';
/** The role of a direct object. Every other role is the preposition before the argument. */
export const DIRECT = 'object';

export interface Argument {
  role: string;
  term: Term;
}

/** An event to send, or a pattern of events. A pattern ignores the sender and the roles that it leaves out. */
export interface Message {
  verb: string;
  /** For a write: the property, whose owner is the sender. */
  property?: string;
  sender?: Term;
  args: Argument[];
  /** The variables that a match binds. */
  binds: Variable[];
  /** What a match must also satisfy. */
  where: Formula;
  span: Span;
}

export interface DefinitionCase {
  name: string;
  /** `MOVER`, then one variable for each slot. */
  parameters: Variable[];
  where: Formula;
  value?: Term;
  span: Span;
}

/** An adjective or relation holds if any of its cases does; a quantity takes the first case that holds. */
export interface Definition {
  id: string;
  /** Its wording, with `_` for each slot. */
  words: string[];
  /** What a quantity gives. */
  type?: ValueType;
  cases: DefinitionCase[];
}

export const TRUE: Formula = { kind: 'and', parts: [] };

export function constant(value: Value): Term {
  return { kind: 'constant', value };
}

export function property(owner: Term, id: string): Term {
  return { kind: 'property', owner, property: id };
}

export function opponentOf(player: Term): Term {
  return { kind: 'measure', measure: 'opponent', args: [player] };
}

export function equal(left: Term, right: Term): Formula {
  return { kind: 'compare', comparison: '=', left, right };
}

export function not(part: Formula): Formula {
  return part.kind === 'not' ? part.part : { kind: 'not', part };
}

function joined(kind: 'and' | 'or', formulas: Formula[]): Formula {
  const parts = formulas.flatMap((part) => (part.kind === kind ? part.parts : [part]));
  return parts.length === 1 ? parts[0] : { kind, parts };
}

export function and(...parts: Formula[]): Formula {
  return joined('and', parts);
}

export function or(...parts: Formula[]): Formula {
  return joined('or', parts);
}

export function exists(variables: Variable[], where: Formula): Formula {
  return variables.length === 0 ? where : { kind: 'exists', variables, where };
}

export function conjuncts(formula: Formula): Formula[] {
  return formula.kind === 'and' ? formula.parts : [formula];
}

export function isWriteVerb(verb: string): boolean {
  return WRITE_VERBS.includes(verb);
}

/** A term's type. The grammar and the runtime each know those of values, properties and quantities in their own way. */
export function typeOfTerm(
  term: Term,
  typeOfNamed: (named: Term & { kind: 'constant' | 'property' | 'quantity' }) => ValueType,
): ValueType {
  switch (term.kind) {
    case 'constant':
    case 'property':
    case 'quantity':
      return typeOfNamed(term);
    case 'variable':
      return term.type;
    case 'measure':
      return term.measure === 'opponent' ? PLAYER : (term.type ?? NUMBER);
    case 'whether':
      return TRUTH;
    case 'first':
    case 'pick':
      return term.variable.type;
    default:
      return NUMBER;
  }
}

export function isTrue(formula: Formula): boolean {
  return formula.kind === 'and' && formula.parts.length === 0;
}

export function argument(message: Pick<Message, 'args'>, role: string): Term | undefined {
  return message.args.find((arg) => arg.role === role)?.term;
}
