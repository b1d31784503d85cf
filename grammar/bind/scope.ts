import type { Claim, Element } from '../../charts/model/chart.ts';
import type { ErrorCode, Fix, Span } from '../../charts/model/diagnostic.ts';
import { NUMBER, PIECE_OWNER, PLAYER, WORD, type ValueType } from '../../charts/model/model.ts';
import { nameKey } from '../../charts/model/names.ts';
import {
  and,
  exists,
  MOVER,
  property,
  typeOfTerm,
  type Definition,
  type Formula,
  type Message,
  type Term,
  type Variable,
} from '../../charts/model/query.ts';
import { squareOfPart } from '../declare/figures.ts';
import { Mistake, unknownName } from '../text/mistake.ts';
import { UNSETTLED, type ModelBuilder } from '../declare/model-builder.ts';
import { spanOf, type Range, type Sentence } from '../text/sentences.ts';
import type { Action, Condition, Phrase, Predicate } from '../parse/syntax.ts';
import type { Words } from '../words.ts';
import { emptyBox, type Box, type Core } from './box.ts';
import { describeType, NUMERAL, type Typed, type TypeSolver } from '../declare/types.ts';

/** The subject of a test, and its words. */
export interface Subject {
  term: Term;
  at: Range;
}

declare module '../parse/syntax.ts' {
  interface Measured {
    bind(scope: Scope, box?: Box): Term;
  }
  interface Relation {
    bind(scope: Scope, subject: Subject, box: Box): void;
  }
  interface Fact {
    bind(scope: Scope, box: Box): void;
  }
  interface Work {
    bind(scope: Scope): Element[];
  }
  interface OwnVerb {
    /** With a box, a pattern; with none, an event to send. */
    bind(scope: Scope, happening: Happening, box?: Box): Core;
  }
}

/** Something that "the pawn", "S" or "it" can refer back to. */
export interface Referent {
  term: Term;
  nouns: string[];
  label?: string;
  chosen?: boolean;
  /** Its words say whose it is: "the opponent's king", "an enemy pawn". */
  isOwned?: boolean;
  isEnemy?: boolean;
  /** No words introduced it, as with the Square of "moves to the last rank", so "it" never means it. */
  implied?: boolean;
  /** One of several players in turn, who is "the player" meanwhile: "for each player". */
  takesOver?: boolean;
}

/** A definition, with the types of its subject and slots. */
export interface Signature {
  definition: Definition;
  slots: ValueType[];
}

/** What every sentence of a program shares. */
export interface Context {
  words: Words<Scope, Context>;
  builder: ModelBuilder;
  types: TypeSolver;
  /** By template id, or by `nameKey` for a quantity. */
  signatures: Map<string, Signature[]>;
  definitions: Map<string, Definition>;
  /** How verbs are used across the program: offered, taking a piece from a Square, taking a kind of piece. */
  verbs: {
    offered: Set<string>;
    travelling: Set<string>;
    takingKind: Set<string>;
    /** What things do by themselves, by `ownActKey`: "the door locks". */
    ownActs: Set<string>;
  };
  /** The words that some rule writes to a property, in lower case. */
  writtenValues: Set<string>;
  claims: Claim[];
  /** For a sentence that changes what others have laid down: the rules that give way to it. */
  overrides: Map<Sentence, string[]>;
  /** Whether some rule places a piece "for nobody". */
  hasNeutralPieces: boolean;
  /** Gives `parse`, made to remember its results for as long as the vocabulary stays as it is now. */
  recalling<Parse>(stage: string, parse: (sentence: Sentence) => Parse): (sentence: Sentence) => Parse;
  /** Phrases hold tests and tests hold moves, so the lower binders reach the higher through these. */
  bindPredicate(scope: Scope, subject: Term, predicate: Predicate, box: Box): void;
  bindCondition(scope: Scope, condition: Condition, box: Box): void;
  bindMove(scope: Scope, action: Action): Message;
}

/** The names in force at a point of one sentence. */
export class Scope {
  readonly context: Context;
  readonly builder: ModelBuilder;
  readonly sentence: Sentence;
  referents: Referent[] = [];
  /** Those that were introduced in a branch, loop or negation that has closed. */
  readonly expired: Referent[] = [];
  /** The terms of the clause being bound, which "it" does not mean. */
  busy: Term[] = [];
  /** The noun that the present relative clause follows. */
  head?: Term;
  lastSubject?: Term;
  /** Who "the player" has turned out to be. */
  actor?: Term;
  /** What "it" means wherever it can, in a sentence that is about one thing. */
  topic?: Term;
  /** The topic was named in the plural, so "they" means it too. */
  isOfSeveral = false;
  /** The sentence only watches, so nothing in it is sent. */
  watches = false;
  /** Whether "every" says the same as "any", as in an offer. */
  isGeneric = false;
  /** Whether the event being bound is one after which the rule goes on. */
  isAwaiting = false;
  /** The variables that a test has introduced as its subject: "a Lamp L is lit". */
  readonly subjects = new Set<Variable>();
  /** Pieces that have left the board. */
  readonly captured = new Set<Term>();
  /** The unlabelled variables of an earlier alternative, which the next one binds too. */
  shared: Variable[] = [];
  /** Where the move that is being bound starts. */
  moved?: Term;
  /** Where it ends, and the piece that it jumps. */
  placed?: Term;
  jumped?: Term;
  /** The piece that a player is said to move. */
  handled?: Term;
  /** The verb that this sentence offers or forbids, which its "legal move" leaves out. */
  ownVerb?: string;
  /** Whether the sentence is a definition, or says who sees what. */
  isDefining = false;
  /** Phrases that stand for one item of a list, or one match of "every", at a time. */
  readonly substitutes = new Map<Phrase, Phrase | { kind: 'bound'; term: Term }>();
  private nextId = MOVER.id + 1;

  constructor(context: Context, sentence: Sentence) {
    this.context = context;
    this.builder = context.builder;
    this.sentence = sentence;
  }

  span(at: Range): Span {
    return spanOf(this.sentence, at);
  }

  variable(name: string, type: ValueType, label?: string, piece = false): Variable {
    // A label that each branch introduces is one lifeline.
    const earlier =
      label === undefined ? undefined : this.expired.findLast((each) => sameLabel(each, label))?.term;
    if (
      earlier?.kind === 'variable' &&
      earlier.type === type &&
      !earlier.piece === !piece &&
      type !== UNSETTLED
    )
      return earlier;
    const twin =
      label === undefined ? this.shared.findIndex((each) => each.name === name && each.type === type) : -1;
    if (twin >= 0 && type !== UNSETTLED) return this.shared.splice(twin, 1)[0];
    const made: Variable = {
      kind: 'variable',
      id: this.nextId++,
      name: label ?? name,
      type,
      ...(piece && { piece }),
    };
    if (type === UNSETTLED) this.context.types.add(made);
    return made;
  }

  labelled(label: string): Referent | undefined {
    return this.referents.findLast((each) => sameLabel(each, label));
  }

  /** "The player": the first that the sentence names, or else whoever is moving. Naming another does not change it. */
  player(): Term {
    const players = this.referents.filter(({ nouns }) => nouns.includes(PLAYER));
    if (this.isFirstEdition) return players.at(-1)?.term ?? MOVER;
    return players.findLast(({ takesOver }) => takesOver)?.term ?? this.actor ?? players[0]?.term ?? MOVER;
  }

  /** Whose friends and enemies are meant: the owner of the piece that the sentence is about, or else the player. */
  side(other?: Term): Term {
    const [first] = this.referents;
    const isAboutPiece =
      !this.isFirstEdition && !this.actor && first?.nouns.includes('piece') && first.term !== other;
    return isAboutPiece && !first.isOwned ? property(first.term, PIECE_OWNER) : this.player();
  }

  /** From whose side the ranks are counted for a Square. In a rulebook's sentence, a piece has its owner's. */
  viewer(square: Term): Term {
    const isPiece =
      this.actor &&
      square !== this.placed &&
      this.referents.some(({ term, nouns }) => term === square && nouns.includes('piece'));
    return isPiece ? property(square, PIECE_OWNER) : this.side();
  }

  /** A save of version 1 is read as it was then. */
  get isFirstEdition(): boolean {
    return this.builder.vocabulary.isFirstEdition;
  }

  /** Refuses words that would be passed over. */
  refuse(at: Range, why: string, code: ErrorCode = 'syntax', fixes: Fix[] = []): void {
    if (!this.isFirstEdition) throw this.refusal(at, why, code, fixes);
  }

  refusal(at: Range, why: string, code: ErrorCode = 'syntax', fixes: Fix[] = []): Mistake {
    const span = this.span(at);
    return new Mistake(code, span, `"${span.text}" ${why}`, fixes);
  }

  /** Its variables from now on are none of another scope's, so that the tests of both can stand in one chart. */
  after(other: Scope): this {
    this.nextId = Math.max(this.nextId, other.nextId);
    return this;
  }

  /** Binds something whose variables are its own. */
  within<Result>(bind: () => Result): Result {
    const outer = this.referents.length;
    const result = bind();
    this.expired.push(...this.referents.splice(outer));
    return result;
  }

  /** A test whose variables are its own. */
  test(bind: (box: Box) => void): Formula {
    const box = emptyBox();
    this.within(() => bind(box));
    return exists(box.variables, and(...box.conditions));
  }

  typeOf(term: Term): ValueType {
    return typeOfTerm(term, (named) =>
      named.kind === 'constant' ? this.builder.typeOf(named.value) : (this.typed(named)?.type ?? UNSETTLED),
    );
  }

  /** Requires a number, a truth value or an object of a class. */
  expect(term: Term, type: ValueType, at: Range): Term {
    const found = this.typeOf(term);
    const typed = this.typed(term);
    const span = this.span(at);
    const figure = type === this.builder.model.board?.class ? this.builder.figure(found, 'parts') : undefined;
    if (figure) return squareOfPart(figure, term, type);
    if (found === UNSETTLED) {
      if (typed && type !== UNSETTLED) this.context.types.use(typed, span.text, type, span);
    } else if (!compatible(found, type) || (term.kind === 'constant' && found === WORD && type !== WORD)) {
      throw this.mismatch(term, found, type, span);
    }
    return term;
  }

  /** Requires that two terms can be equal. */
  agree(one: Term, other: Term, oneAt: Range, otherAt: Range): void {
    const [first, second] = [this.typeOf(one), this.typeOf(other)];
    const [typedFirst, typedSecond] = [this.typed(one), this.typed(other)];
    if (first === UNSETTLED && second === UNSETTLED) {
      if (typedFirst && typedSecond) this.context.types.join(typedFirst, typedSecond);
    } else if (first === UNSETTLED) {
      this.expect(one, other.kind === 'constant' && second === NUMBER ? NUMERAL : second, oneAt);
    } else if (!(first === WORD && other.kind === 'constant')) {
      this.expect(other, first, otherAt);
    }
  }

  private typed(term: Term): Typed | undefined {
    if (term.kind === 'variable') return term;
    if (term.kind === 'property') return this.builder.property(term.property);
    return term.kind === 'quantity' ? this.context.definitions.get(term.definition) : undefined;
  }

  private mismatch(term: Term, found: ValueType, wanted: ValueType, span: Span): Mistake {
    const made = term.kind === 'constant' && typeof term.value === 'string' ? term.value : undefined;
    const { builder } = this;
    if (made !== undefined && !builder.classOf(made)?.declared) {
      const objects = builder.classNamed(wanted)?.objects ?? [];
      const candidates = [
        ...objects,
        ...builder.vocabulary.names.entries(),
        ...builder.vocabulary.nouns.entries().map(({ name }) => name),
        'opponent',
      ];
      const example = objects.length > 0 ? `, such as ${objects[0]}` : '';
      return unknownName(
        span,
        made,
        `"${made}" is not ${describeType(wanted)}.`,
        candidates,
        `Name one${example}, or declare it.`,
      );
    }
    const advice = `Put ${describeType(wanted)} here.`;
    return new Mistake(
      'mismatch',
      span,
      `"${span.text}" is ${describeType(found)}, where ${describeType(wanted)} is needed. ${advice}`,
    );
  }
}

function compatible(one: ValueType, other: ValueType): boolean {
  return one === other || (one === WORD && other !== NUMBER) || (other === WORD && one !== NUMBER);
}

function sameLabel({ label }: Referent, other: string): boolean {
  return label !== undefined && nameKey(label) === nameKey(other);
}
