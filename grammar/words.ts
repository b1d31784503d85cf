import type { Chart } from '../charts/model/chart.ts';
import { append } from '../charts/model/names.ts';
import type { Formula, Measure, Message, Term, Variable, Definition } from '../charts/model/query.ts';
import type { Box, Core } from './bind/box.ts';
import type { Register } from './bind/register.ts';
import { ModelBuilder } from './declare/model-builder.ts';
import { oneOf, type Reader } from './parse/readings.ts';
import type { Happening } from './parse/syntax.ts';
import { verbKey } from './parse/vocabulary.ts';
import type { Range, Sentence } from './text/sentences.ts';

/** What the grammar asks of the concepts. */

/** One row of the table that parsing, completion, hover and the reference are all made from. */
export interface Wording<Scope = never> {
  /** Its headwords, parted by "|". */
  says: string;
  means: string;
  role: 'keyword' | 'verb' | 'defined' | 'class' | 'value';
  /** It means nothing in a program without a board, or without players. */
  needs?: 'board' | 'players';
  /** How it is read, and where. With no way given, it is a word inside another row's wording. */
  reads?: { slot: string; reader: Reader<unknown> };
  /** Each of these is asked about one of the headwords, and gives nothing where that is not its to say. */
  adjective?: (scope: Scope, thing: Term, word: string, at: Range) => Formula | undefined;
  /** Adds to the model what goes without saying, once every sentence is bound. */
  completes?: (program: Completing) => void;
  part?: (scope: Scope, owner: Term, word: string) => Term | undefined;
  verb?: (scope: Scope, happening: Happening, sender: () => Term | undefined, box?: Box) => Core | undefined;
}

/** A program whose sentences are all bound. */
export interface Completing {
  builder: ModelBuilder;
  definitions: Definition[];
  charts: Chart[];
}

/** What a concept may use to put its own parts into English. */
export interface Saying {
  term(term: Term): string;
  /** "S's row". */
  part(owner: Term, name: string): string;
  /** "Square S such that (…)". */
  described(variable: Variable, where: Formula): string;
}

/** The same for a message, whose auxiliary is already chosen. Each names the sender, unless it is given a subject. */
export interface ClauseSaying {
  message: Message;
  active(verb: string, subject?: string): string;
  passive(participle: string, subject?: string | Term, roles?: string[]): string;
}

export interface English {
  relations: Partial<Record<string, (say: Saying, formula: never) => string>>;
  measures: Partial<Record<Measure, (say: Saying, args: Term[]) => string>>;
  verbs: Partial<Record<string, (say: ClauseSaying) => string>>;
}

/** How a concept's register is started for a program. */
export interface Registers<Context> {
  open(context: Context): Register;
  /** Whether "A pawn can …" says what may be played, and declares no word. */
  isOfPlay(sentence: Sentence, others: readonly Sentence[]): boolean;
}

type Hook = 'adjective' | 'part' | 'verb';

/** The wordings of all the concepts, arranged for looking up. */
export class Words<Scope, Context = never> {
  readonly registers: Registers<Context> | undefined;
  readonly wordings: readonly Wording<Scope>[];
  readonly english: English;
  /** By slot. */
  readonly readers = new Map<string, Reader<unknown>>();
  private readonly byHeadword = new Map<string, Wording<Scope>[]>();

  constructor(wordings: Wording<Scope>[], english: English, registers?: Registers<Context>) {
    this.registers = registers;
    this.wordings = wordings;
    this.english = english;
    const bySlot = new Map<string, Reader<unknown>[]>();
    for (const wording of wordings) {
      if (wording.reads) append(bySlot, wording.reads.slot, wording.reads.reader);
      for (const word of wording.says.split('|')) append(this.byHeadword, verbKey(word), wording);
    }
    for (const [slot, readers] of bySlot) this.readers.set(slot, oneOf(...readers));
  }

  /** The first answer that a word's wordings give. */
  ask<Kind extends Hook, Answer>(
    kind: Kind,
    word: string,
    question: (hook: NonNullable<Wording<Scope>[Kind]>) => Answer | undefined,
  ): Answer | undefined {
    for (const wording of this.byHeadword.get(verbKey(word)) ?? []) {
      const hook = wording[kind];
      const answer = hook ? question(hook) : undefined;
      if (answer !== undefined) return answer;
    }
    return undefined;
  }

  /** The adjectives, or the names of parts, that a board or players bring. */
  headwords(kind: Hook, needs: Wording['needs']): string[] {
    return this.wordings.flatMap((each) => (each[kind] && each.needs === needs ? each.says.split('|') : []));
  }
}
