import type { Sentence } from '../text/sentences.ts';
import { refuseDescription } from './descriptions.ts';
import type { Board } from '../../charts/model/board.ts';
import { NOWHERE, type Span } from '../../charts/model/diagnostic.ts';
import { LIMITS } from '../../charts/model/limits.ts';
import {
  GAME,
  NUMBER,
  SYSTEM,
  TRUTH,
  WORD,
  type Figure,
  type Model,
  type ObjectClass,
  type Property,
  type Value,
  type ValueType,
} from '../../charts/model/model.ts';
import { nameKey } from '../../charts/model/names.ts';
import { Mistake } from '../text/mistake.ts';
import type { Words } from '../words.ts';
import { NameTable, Vocabulary } from '../parse/vocabulary.ts';

/** The type of something that the sentences have yet to settle. */
export const UNSETTLED: ValueType = '';

/** The object model while it grows, from declarations first and then from what the rules use. */
/** Rules and sections, by name. Those of each rank come before those of the next. */
export interface Priority {
  ranks: { name: string; sort?: 'rule' | 'section' }[][];
  span: Span;
}

export class ModelBuilder {
  readonly words: Pick<Words<never>, 'headwords'>;
  readonly vocabulary: Vocabulary;
  readonly model: Model = {
    classes: [],
    properties: [],
    words: [],
    players: [],
    pieces: [],
    figures: [],
    regions: [],
    setup: [],
    position: [],
    hosted: [],
    hides: false,
    sights: [],
    looks: {
      chequered: false,
      moveNumbers: false,
      icons: [],
      colours: [],
      tints: [],
      statuses: [],
      displays: [],
    },
  };
  /** Set once the program is read: events and questions may then use the model, but not add to it. */
  frozen = false;
  /** The letter that no column is named by. */
  skippedLetter = '';
  /** The sides that a later sentence gives the board. */
  resizing: { columns?: number; rows?: number; span: Span } | undefined;
  /** Verbs that a class is declared to have, and the rules that a sentence switches off. */
  readonly declaredVerbs = new Set<string>();
  readonly switchedOff: { name: string; sort: 'rule' | 'section'; span: Span }[] = [];
  readonly priorities: Priority[] = [];
  /** The read-back of each declaration whose classes and properties are only the workings of what it means. */
  readonly readings = new Map<Sentence, string[]>();
  /** How many of the players take part, if a setting says. */
  seats = Infinity;
  /** The phrases that declarations give, for telling a slip from a new name. */
  declaredNames: string[] = [];
  readonly regions = new NameTable<Model['regions'][number]>();

  private readonly classes = new Map<string, ObjectClass>();
  private readonly classByObject = new NameTable<ObjectClass>();
  private readonly spellings = new NameTable<string>();
  private readonly propertiesByClass = new Map<string, NameTable<Property>>();
  private readonly propertiesById = new Map<string, Property>();
  private readonly lonePropertiesByName = new NameTable<Property[]>();
  private takesNoNames = false;
  private objectCount = 0;
  private valueCount = 0;

  constructor(words: Pick<Words<never>, 'headwords' | 'readers'>) {
    this.words = words;
    this.vocabulary = new Vocabulary(words.readers);
  }

  /** Adds the adjectives and parts that a board, or players, bring. */
  learnWords(needs: 'board' | 'players'): void {
    for (const word of this.words.headwords('adjective', needs)) this.vocabulary.adjectives.set(word, word);
    for (const word of this.words.headwords('part', needs)) this.vocabulary.parts.set(word, word);
  }

  /** Does some work in which a name that is not yet known is a mistake. */
  withNoNewNames<Result>(work: () => Result): Result {
    const { takesNoNames } = this;
    this.takesNoNames = true;
    try {
      return work();
    } finally {
      this.takesNoNames = takesNoNames;
    }
  }

  private refuseNew(name: string, span: Span): void {
    if (this.takesNoNames)
      throw new Mistake('unknown-name', span, `Nothing is called "${name}". Declare it first.`);
  }

  /** The one spelling of a name, whether of an object or of a plain value. */
  spelling(name: string): string {
    return this.spellings.get(name) ?? (this.frozen ? name : this.spellings.set(name, name));
  }

  value(value: Value): Value {
    return typeof value === 'string' ? this.spelling(value) : value;
  }

  isSpelled(name: string): boolean {
    return this.spellings.has(name);
  }

  classNamed(name: string): ObjectClass | undefined {
    return this.classes.get(name);
  }

  classOf(object: string): ObjectClass | undefined {
    return this.classByObject.get(object);
  }

  typeOf(value: Value): ValueType {
    if (typeof value === 'string') return this.classOf(value)?.name ?? WORD;
    return value === null ? UNSETTLED : typeof value === 'number' ? NUMBER : TRUTH;
  }

  addClass(name: string, span: Span, declared: boolean): ObjectClass {
    const known = this.vocabulary.nouns.get(name);
    const existing = known && this.classes.get(known.name);
    if (existing) return existing;
    if (known)
      throw new Mistake(
        'ambiguous',
        span,
        `"${name}" is already the name of a piece. Choose another name for this class.`,
      );
    this.vocabulary.addNoun({ name, sort: 'class' });
    return this.register({ name, objects: [], lone: false, declared, span });
  }

  addObject(name: string, owner: ObjectClass, span: Span): string {
    const existing = this.classOf(name);
    if (existing === owner) return this.spelling(name);
    if (existing) {
      const what = existing.lone ? 'an object' : `a ${existing.name}`;
      throw new Mistake(
        'ambiguous',
        span,
        `"${name}" is already ${what}, so it cannot be a ${owner.name} too. Rename one of them.`,
      );
    }
    this.makeRoom(1, span);
    this.countValues(this.propertiesOf(owner.name).length, span);
    this.objectCount++;
    const spelled = this.spelling(name);
    owner.objects.push(spelled);
    this.classByObject.set(name, owner);
    this.vocabulary.objects.set(name, spelled);
    return spelled;
  }

  /** A second way to write an object's name. */
  addAlias(alias: string, object: string): void {
    const owner = this.classOf(object);
    if (!owner || this.classOf(alias)) return;
    this.classByObject.set(alias, owner);
    this.spellings.set(alias, object);
    this.vocabulary.objects.set(alias, object);
  }

  makeRoom(objects: number, span: Span): void {
    if (this.objectCount + objects <= LIMITS.objects) return;
    throw new Mistake(
      'limit',
      span,
      `A program may have at most ${LIMITS.objects.toLocaleString('en')} objects. Make this smaller.`,
    );
  }

  private countValues(added: number, span: Span): void {
    if (this.valueCount + added > LIMITS.values) {
      const message = `All objects together may have at most ${LIMITS.values.toLocaleString('en')} properties. Have fewer objects, or give each fewer.`;
      throw new Mistake('limit', span, message);
    }
    this.valueCount += added;
  }

  /** The object of that name, made if it is new. "The mode button" joins the class "button", if that is inferred. */
  object(name: string, span: Span, declared = false, holdsValue = false): string {
    if (this.frozen || this.classOf(name)) return this.spelling(name);
    this.refuseNew(name, span);
    if (!declared && !this.vocabulary.isFirstEdition) refuseDescription(this.model, name, span);
    const words = name.split(/[ _]/);
    const noun = words.map((_, from) => this.vocabulary.nouns.get(words.slice(from).join(' '))).find(Boolean);
    const family = noun && this.classes.get(noun.name);
    if (family && !family.declared && !declared) return this.addObject(name, family, span);
    if (family && !family.lone && !declared && !holdsValue && !this.vocabulary.isFirstEdition)
      throw new Mistake(
        'unknown-name',
        span,
        `"${name}" is no ${family.name} that is declared. Name one of those, or say which by a test: "the ${family.name} whose …".`,
      );
    const spelled = this.spelling(name);
    const className = this.classes.has(spelled) ? `the ${spelled}` : spelled;
    const indefinite = !declared && /^an?\s/i.test(span.text);
    return this.addObject(
      name,
      this.register({
        name: className,
        objects: [],
        lone: true,
        declared,
        span,
        ...(indefinite && { indefinite }),
      }),
      span,
    );
  }

  /** Whose a property is when no owner is named, as in "the score". */
  globalOwner(span: Span): ObjectClass {
    const name = this.object(this.model.players.length > 0 ? GAME : SYSTEM, span);
    return this.classOf(name) ?? { name, objects: [name], lone: true, declared: true, span };
  }

  property(id: string): Property {
    const found = this.propertiesById.get(id);
    if (!found) throw new Error(`No property ${id}.`);
    return found;
  }

  propertyOf(className: string, name: string): Property | undefined {
    return this.propertiesByClass.get(className)?.get(name);
  }

  propertiesOf(className: string): Property[] {
    return this.propertiesByClass.get(className)?.entries() ?? [];
  }

  /** A property that can be named without its owner: the game's, or one that a single object declares. */
  unownedProperty(name: string): Property | undefined {
    const all = this.lonePropertiesByName.get(name) ?? [];
    const declared = all.filter((found) => found.declared);
    return (
      all.find(({ owner }) => owner === GAME || owner === SYSTEM) ??
      (declared.length === 1 ? declared[0] : undefined)
    );
  }

  addProperty(owner: ObjectClass, name: string, span: Span, details: Partial<Property> = {}): Property {
    if (!details.declared) this.refuseNew(name, span);
    const id = details.id ?? `${details.carried ? 'piece' : owner.name}.${name}`;
    const made: Property = {
      id,
      name,
      owner: owner.name,
      type: UNSETTLED,
      initial: null,
      declared: false,
      span,
      ...details,
    };
    if (this.propertyOf(owner.name, name)) {
      throw new Mistake(
        'ambiguous',
        span,
        `"${name}" is declared twice for ${owner.name}. Take one of them out.`,
      );
    }
    this.countValues(owner.objects.length, span);
    if (!this.propertiesByClass.has(owner.name)) this.propertiesByClass.set(owner.name, new NameTable());
    this.propertiesByClass.get(owner.name)?.set(name, made);
    this.propertiesById.set(id, made);
    this.model.properties.push(made);
    // "Their store" is a cell of that sort, though a flag says which those are.
    if (!this.vocabulary.nouns.get(name)?.adjective) this.vocabulary.parts.set(name, name);
    if (owner.lone) {
      const namesakes = this.lonePropertiesByName.get(name) ?? this.lonePropertiesByName.set(name, []);
      // Only declared properties and the game's own are ever named without an owner.
      if (made.declared || owner.name === GAME || owner.name === SYSTEM) namesakes.push(made);
      if (this.unownedProperty(name)) this.vocabulary.names.set(name, name);
      this.vocabulary.names.set(`${owner.objects[0]} ${name}`, `${owner.objects[0]} ${name}`);
    }
    return made;
  }

  /** The class of the board's cells. */
  squares(span: Span = NOWHERE): ObjectClass {
    return this.addClass(this.board(span).class, span, true);
  }

  /** The figure that a class is, or is the parts of. */
  figure(className: ValueType, as: 'class' | 'parts'): Figure | undefined {
    return this.model.figures.find((figure) => figure[as] === className);
  }

  board(span: Span): Board {
    if (this.model.board) return this.model.board;
    throw new Mistake(
      'unknown-name',
      span,
      'This needs a board. Declare one: "The board is a grid of 8 by 8 Squares."',
    );
  }

  finish(): Model {
    this.model.words = this.spellings.entries().filter((name) => !this.classOf(name));
    this.frozen = true;
    return this.model;
  }

  /** Registers a class that is not a noun of the author's, or is one already. */
  register(made: ObjectClass): ObjectClass {
    this.classes.set(made.name, made);
    this.model.classes.push(made);
    return made;
  }
}

export function sameName(one: Value, other: Value): boolean {
  return typeof one === 'string' && typeof other === 'string'
    ? nameKey(one) === nameKey(other)
    : one === other;
}
