import { nameKey } from '../../charts/model/names.ts';
import { plural, stem, isThirdPerson, thirdPerson } from '../text/inflection.ts';
import type { Token } from '../text/lexer.ts';

const LONGEST_NAME = 8;
const INITIALS = 4;

/** Names, found however they are spaced and capitalised. */
export class NameTable<Entry> {
  private readonly byKey = new Map<string, Entry>();
  /** How the names begin, so that most words are dismissed at a glance. */
  private readonly initials = new Set<string>();

  get(name: string): Entry | undefined {
    return this.byKey.get(nameKey(name));
  }

  has(name: string): boolean {
    return this.byKey.has(nameKey(name));
  }

  set(name: string, entry: Entry): Entry {
    const key = nameKey(name);
    this.byKey.set(key, entry);
    this.initials.add(key.slice(0, 1)).add(key.slice(0, 2)).add(key.slice(0, 3)).add(key.slice(0, INITIALS));
    return entry;
  }

  entries(): Entry[] {
    return [...this.byKey.values()];
  }

  /** Each name that the tokens spell from `at` on. */
  match(tokens: Token[], at: number): { end: number; entry: Entry }[] {
    const found = [];
    let key = '';
    if (!this.initials.has(tokens[at]?.key.slice(0, INITIALS))) return [];
    for (
      let end = at;
      end < at + LONGEST_NAME && (tokens[end]?.type === 'word' || tokens[end]?.type === 'number');
    ) {
      // "Square S" is not "Squares".
      if (end > at && tokens[end].key === 's') break;
      key += tokens[end++].key;
      const entry = this.byKey.get(key);
      if (entry !== undefined) found.push({ end, entry });
    }
    return found;
  }
}

/** A class, pieces in general, one kind of piece, or the board's cells whatever they are called. */
export interface Noun {
  name: string;
  sort: 'class' | 'piece' | 'kind' | 'cell' | 'unknown';
  /** What the word says besides: a "corner" is a cell that is so. */
  adjective?: string;
}

/** The wording of a definition after its subject; `null` is a slot. */
export interface Template {
  id: string;
  /** `state` follows "is", `verb` follows the subject, and `whole` is a statement with no subject to fill. A `quantity` follows "the". */
  shape: 'state' | 'verb' | 'can' | 'whole' | 'quantity';
  parts: (string | null)[];
}

/** The words of one program, as far as reading a sentence needs them. */
export class Vocabulary {
  readonly nouns = new NameTable<Noun>();
  readonly objects = new NameTable<string>();
  /** Whole phrases known to name a value, a region, a property or a quantity. */
  readonly names = new NameTable<string>();
  /** Names that may follow an owner: properties and quantities. */
  readonly parts = new NameTable<string>();
  readonly adjectives = new NameTable<string>();
  /** The classes whose objects are on the board: its cells, and the parts of figures. */
  readonly placed = new Set<string>();
  /** The classes whose objects lie in piles. */
  readonly piled = new Set<string>();
  /** The classes whose objects belong to several others, and are spoken of with "of": "a Side of that Box". */
  readonly shared = new Set<string>();
  /** The classes with one object for each pair of others: "the player's box for C". */
  readonly paired = new Set<string>();
  readonly templates = new Map<string, Template[]>();
  /** What the concepts supply, by slot. */
  readonly readers: ReadonlyMap<string, unknown>;
  players: readonly string[] = [];
  /** The verbs that players are offered, by `verbKey`. */
  readonly offered = new Set<string>();
  /** The property in which a Square of a game with no pieces shows whose it is. */
  mark: string | undefined;
  /** For a save of version 1: words are let through, and taken, as they were then. */
  isFirstEdition = false;
  /** The labels of the rules, which can be words: "castle", "en passant". */
  readonly labels = new Set<string>();
  private readonly verbs = new Map<string, { text: string; fixed: boolean }>();

  constructor(readers: ReadonlyMap<string, unknown>) {
    this.readers = readers;
  }

  get isGame(): boolean {
    return this.players.length > 0;
  }

  addNoun(noun: Noun): void {
    this.nouns.set(plural(noun.name), noun);
    this.nouns.set(noun.name, noun);
  }

  /** A `fixed` spelling is declared; otherwise a third-person form that is seen replaces one that was made. */
  addVerb(written: string, fixed = false): string {
    const [first, ...rest] = written.split(' ');
    const key = verbKey(written);
    const seen = fixed || isThirdPerson(first);
    if (!this.verbs.has(key) || (seen && !this.verbs.get(key)?.fixed)) {
      const text = [thirdPerson(first), ...rest.map((word) => word.toLowerCase())].join(' ');
      this.verbs.set(key, { text, fixed: seen });
    }
    return this.verb(written) ?? written;
  }

  /** The one spelling of a known verb. */
  verb(written: string): string | undefined {
    return this.verbs.get(verbKey(written))?.text;
  }

  /** Where each known verb that starts at `at` ends. */
  verbEnds(tokens: Token[], at: number): number[] {
    const ends = [];
    for (let end = at, key = ''; end < at + LONGEST_NAME && tokens[end]?.type === 'word';) {
      key += end === at ? tokens[end++].stem : ` ${tokens[end++].key}`;
      if (this.verbs.has(key)) ends.push(end);
    }
    return ends;
  }

  /** A text that is the same just when the vocabulary is. */
  fingerprint(): string {
    const tables = [this.nouns, this.objects, this.names, this.parts, this.adjectives].map((table) =>
      table.entries(),
    );
    return JSON.stringify([
      tables,
      [this.players, this.mark, this.isFirstEdition, ...this.labels, ...this.offered],
      [...this.placed, ...this.piled, ...this.shared, ...this.paired],
      [...this.templates.values()],
      [...this.verbs.keys()],
    ]);
  }

  allVerbs(): string[] {
    return [...this.verbs.values()].map(({ text }) => text);
  }

  allWords(): string[] {
    const templateWords = [...this.templates.values()].flat().flatMap(({ id }) => id.split(' '));
    const names = [this.objects, this.names, this.parts, this.adjectives].flatMap((table) => table.entries());
    return [...this.nouns.entries().map(({ name }) => name), ...names, ...this.allVerbs(), ...templateWords];
  }
}

export function verbKey(written: string): string {
  const [first, ...rest] = written.split(' ').map(nameKey);
  return [stem(first), ...rest].join(' ');
}

/** Any form of "wins" or "loses". */
export function endsGame(written: string): boolean {
  return [verbKey('win'), verbKey('lose')].includes(verbKey(written));
}
