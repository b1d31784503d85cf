import type { Chart, Specification } from '../charts/model/chart.ts';
import { NOWHERE, type Diagnostic } from '../charts/model/diagnostic.ts';
import { GAME, SYSTEM, USER, type Value } from '../charts/model/model.ts';
import { nameKey } from '../charts/model/names.ts';
import { bindChart } from './bind/charts.ts';
import { bindCondition, bindPredicate } from './bind/conditions.ts';
import { bindMove } from './bind/messages.ts';
import { chunk, unreadable } from './parse/chunks.ts';
import { declaration } from './declare/declarations.ts';
import { STAGES, type Declaration } from './declare/declaring.ts';
import { bindCase, givesValueIf, readBody, readHead, type Head } from './bind/definitions.ts';
import { declareHost, type HostDeclarations } from './declare/host-declarations.ts';
import { refuseBareEnding, refuseIdioms } from './parse/idioms.ts';
import { inferClasses, inferNames, inferStates, inferVerbs, type Parsed } from './infer/inference.ts';
import { attempt, Mistake, unknownName } from './text/mistake.ts';
import { ModelBuilder } from './declare/model-builder.ts';
import { withPassives } from './infer/passives.ts';
import type { ReadingMemory } from './parse/reading-memory.ts';
import { Input, readAll, readOrRefuse } from './parse/readings.ts';
import { kindOf, opensRule } from './parse/sentence-kind.ts';
import { parseRule } from './parse/rule-parser.ts';
import { Scope, type Context } from './bind/scope.ts';
import { refuseMalformed, selectSentences, sentencesOf } from './sentence-sorts.ts';
import { spanOf, type Sentence, type Source } from './text/sentences.ts';
import { plainStart, statement } from './bind/statements.ts';
import type { RuleSyntax } from './parse/syntax.ts';
import { TypeSolver } from './declare/types.ts';
import { checkUsage } from './bind/usage.ts';

export interface ReadOptions {
  /** Labels and sections to leave out. */
  without?: readonly string[];
  settings?: Readonly<Record<string, Value>>;
  host?: HostDeclarations;
  memory?: ReadingMemory;
  /** Wraps the applying of each declaration, to see what it adds to the model. */
  watch?(sentence: Sentence, builder: ModelBuilder, apply: () => void): void;
}

export interface Read {
  /** What could be read: whole only if no diagnostic is an error. */
  specification: Specification;
  diagnostics: Diagnostic[];
  /** For reading events and questions in the program's own words. */
  context: Context;
  /** Every sentence, read or not, and the syntax of each rule that could be parsed. */
  sentences: Sentence[];
  trees: ReadonlyMap<Sentence, unknown>;
  /** The name of each sentence that is not left out. */
  names: ReadonlyMap<Sentence, string>;
}

/** Text to charts. Each sentence is read on its own, so a bad one never hides the next. */
export function readProgram(
  sources: readonly Source[],
  words: Context['words'],
  options: ReadOptions = {},
): Read {
  const reader = new ProgramReader(words, options);
  const specification = reader.read(sources);
  const order = sources.map(({ file }) => file);
  const diagnostics = reader.diagnostics.sort(
    (one, other) => order.indexOf(one.file) - order.indexOf(other.file) || one.start - other.start,
  );
  return {
    specification,
    diagnostics,
    context: reader.context,
    sentences: reader.sentences,
    trees: reader.trees,
    names: reader.names,
  };
}

export function readRule(context: Context, sentence: Sentence): { tree: RuleSyntax; guessed: boolean } {
  const input = new Input(sentence, context.builder.vocabulary, { isQuick: true });
  return { tree: parseRule(sentence, chunk(input)), guessed: input.guessed };
}

class ProgramReader {
  readonly diagnostics: Diagnostic[] = [];
  sentences: Sentence[] = [];
  trees = new Map<Sentence, unknown>();
  names = new Map<Sentence, string>();
  readonly builder: ModelBuilder;
  readonly context: Context;
  private readonly options: ReadOptions;

  constructor(words: Context['words'], options: ReadOptions) {
    this.options = options;
    this.builder = new ModelBuilder(words);
    this.context = {
      words,
      builder: this.builder,
      types: new TypeSolver(),
      signatures: new Map(),
      definitions: new Map(),
      verbs: { offered: new Set(), travelling: new Set(), takingKind: new Set(), ownActs: new Set() },
      writtenValues: new Set(),
      claims: [],
      bindPredicate,
      bindCondition,
      bindMove,
    };
  }

  read(sources: readonly Source[]): Specification {
    const { builder, context } = this;
    this.sentences = sources.flatMap((source) => this.split(source));
    const all = this.each(this.sentences, refuseMalformed).map(({ sentence }) => sentence);
    const rest = this.declare(all);
    const { names, dropped, diagnostics } = selectSentences(
      all,
      this.options.without ?? [],
      builder.switchedOff,
    );
    this.diagnostics.push(...diagnostics);
    this.names = names;
    const kept = rest.filter((sentence) => !dropped.has(sentence));
    const nameOf = (sentence: Sentence): string => names.get(sentence) ?? '';
    this.report(() => declareHost(builder, this.options.host ?? {}, 'verbs'));
    inferClasses(builder, kept, (sentence) => kindOf(sentence) === 'definition');

    const isStart = this.recalling(
      'starts',
      (sentence: Sentence) =>
        readAll(plainStart, new Input(sentence, builder.vocabulary, { isQuick: true })) !== undefined,
    );
    const defining = rest.filter((sentence) => kindOf(sentence) === 'definition');
    // After "The margin is 4 if …", "The margin is 3" is the last case of a quantity, and no starting value.
    const subjectOf = ({ tokens }: Sentence): string =>
      tokens
        .map(({ key }) => key)
        .join(' ')
        .split(' is ')[0];
    const conditional = new Set(defining.filter(givesValueIf).map(subjectOf));
    const starts = new Set(
      defining.filter((sentence) => !conditional.has(subjectOf(sentence)) && isStart(sentence)),
    );
    const heads = this.each(
      defining.filter((sentence) => !starts.has(sentence)),
      (sentence) => {
        refuseBareEnding(sentence, builder);
        const head = readHead(context, sentence);
        if (!head) throw notASentence(sentence, builder);
        return head;
      },
    );
    const rules = this.readRules(
      rest.filter((sentence) => kindOf(sentence) === 'rule'),
      dropped,
    );
    this.trees = new Map(rules.all.map(({ sentence, tree }) => [sentence, tree]));
    const bodyOf = this.recalling('bodies', (head: Head) => readBody(context, head));
    const bodies = this.each(
      heads.filter(({ sentence }) => !dropped.has(sentence)),
      ({ tree }) => ({ head: tree, ...bodyOf(tree) }),
    );
    const statements = this.each(
      rest.filter((sentence) => kindOf(sentence) === 'statement' || starts.has(sentence)),
      this.recalling('statements', (sentence: Sentence) =>
        readOrRefuse(
          starts.has(sentence) ? plainStart : statement,
          new Input(sentence, builder.vocabulary, { isQuick: true }),
          0,
          unreadable,
        ),
      ),
    );
    inferNames(context, [
      ...bodies.map(({ sentence, tree }) => ({ sentence, tree: [tree.test, tree.value] })),
      ...statements,
    ]);

    this.each(bodies, ({ sentence, tree }) =>
      tree.head.signature.definition.cases.push(bindCase(context, tree.head, tree, nameOf(sentence))),
    );
    const charts = this.each(rules.kept, ({ sentence, tree }) =>
      bindChart(new Scope(context, sentence), tree, nameOf(sentence)),
    ).map(({ tree }) => tree);
    this.each(
      statements.filter(({ sentence, tree }) => !tree.isRule || !dropped.has(sentence)),
      ({ sentence, tree }) =>
        this.apply(sentence, () => tree.apply(new Scope(context, sentence), nameOf(sentence))),
    );
    this.report(() => declareHost(builder, this.options.host ?? {}, 'properties'));
    return this.finish(charts, rules.all);
  }

  private finish(charts: Chart[], everyRule: Parsed[]): Specification {
    const { builder, context } = this;
    for (const property of builder.model.properties) if (!property.type) context.types.add(property);
    this.diagnostics.push(...context.types.solve());
    const specification: Specification = {
      model: builder.finish(),
      definitions: [...context.definitions.values()],
      charts: charts.filter(({ kind }) => kind !== 'example'),
      examples: charts.filter(({ kind }) => kind === 'example'),
      claims: context.claims,
    };
    this.diagnostics.push(...checkUsage(specification, builder, everyRule));
    return specification;
  }

  private split(source: Source): Sentence[] {
    return this.report(() => sentencesOf(source)) ?? [];
  }

  /** Applies the declarations, and gives back the other sentences. */
  private declare(sentences: Sentence[]): Sentence[] {
    const { builder } = this;
    const settings = new Map(
      Object.entries(this.options.settings ?? {}).map(([name, value]) => [nameKey(name), value]),
    );
    const declared = new Map<Sentence, Declaration>();
    const read = this.recalling('declarations', (sentence: Sentence) =>
      readAll(declaration, new Input(sentence, builder.vocabulary, { isQuick: true })),
    );
    for (const sentence of sentences) {
      const found = opensRule(sentence) ? undefined : read(sentence);
      if (found) declared.set(sentence, found);
    }
    for (const stage of STAGES) {
      const now = [...declared].flatMap(([sentence, first]) =>
        [first, first.later].flatMap((found) => (found?.stage === stage ? [[sentence, found] as const] : [])),
      );
      const last = now.findLast(([, found]) => found.single);
      for (const [sentence, found] of now) {
        if (!found.single || sentence === last?.[0])
          this.report(() =>
            this.apply(sentence, () => found.apply({ builder, sentence, span: spanOf(sentence), settings })),
          );
      }
    }
    const known = builder.model.properties.filter(({ setting }) => setting).map(({ name }) => name);
    for (const name of Object.keys(this.options.settings ?? {}).filter(
      (each) => !known.some((one) => nameKey(one) === nameKey(each)),
    )) {
      const advice =
        known.length > 0 ? `The settings are: ${known.join(', ')}.` : 'This program has no settings.';
      this.diagnostics.push(
        unknownName(NOWHERE, name, `There is no setting "${name}".`, known, advice).diagnostic,
      );
    }
    const lone = builder.model.classes.filter((each) => each.lone).map(({ objects }) => objects[0]);
    builder.declaredNames = [
      ...builder.vocabulary.names.entries(),
      ...lone,
      ...builder.model.players,
      ...(builder.model.players.length > 0 ? ['player', 'opponent'] : []),
    ].filter((name) => name.length > 3 && name !== GAME && name !== SYSTEM);
    builder.vocabulary.objects.set(USER, USER);
    return sentences.filter((sentence) => !declared.has(sentence));
  }

  /** Reads the rules twice: the verbs and names that the first reading finds settle the doubts of the second. */
  private readRules(
    sentences: Sentence[],
    dropped: ReadonlySet<Sentence>,
  ): { kept: { sentence: Sentence; tree: RuleSyntax }[]; all: Parsed[] } {
    const { builder, context } = this;
    const learn = (parsed: { sentence: Sentence; tree: RuleSyntax }[]) => {
      inferVerbs(context, parsed, context.writtenValues);
      inferStates(
        context,
        parsed.map(({ tree }) => tree),
      );
      const active = parsed.map(({ sentence, tree }) => ({
        sentence,
        tree: withPassives(tree, context),
      }));
      inferVerbs(context, active, context.writtenValues);
      const kept = active.filter(({ sentence }) => !dropped.has(sentence));
      inferNames(context, kept);
      return { kept, all: active };
    };
    const readFirst = this.recalling('rules', (sentence: Sentence) => readRule(context, sentence));
    const first = new Map(
      sentences.map((sentence) => [
        sentence,
        attempt(
          () => readFirst(sentence),
          () => {},
        ),
      ]),
    );
    learn(
      [...first].flatMap(([sentence, found]) =>
        found && !found.guessed ? [{ sentence, tree: found.tree }] : [],
      ),
    );
    const readAgain = this.recalling('doubtful rules', (sentence: Sentence) => readRule(context, sentence));
    const second = sentences.flatMap((sentence) => {
      const earlier = first.get(sentence);
      const read = (): RuleSyntax => {
        refuseIdioms(sentence, builder.vocabulary);
        return (earlier && !earlier.guessed ? earlier : readAgain(sentence)).tree;
      };
      const tree = dropped.has(sentence) ? attempt(read, () => {}) : this.report(read, sentence);
      return tree ? [{ sentence, tree }] : [];
    });
    return learn(second);
  }

  private apply(sentence: Sentence, work: () => void): void {
    if (this.options.watch) this.options.watch(sentence, this.builder, work);
    else work();
  }

  private recalling<Item extends Sentence | { sentence: Sentence }, Parse>(
    stage: string,
    parse: (item: Item) => Parse,
  ): (item: Item) => Parse {
    return this.options.memory?.recalling(stage, this.builder.vocabulary, parse) ?? parse;
  }

  private report<Result>(work: () => Result, sentence?: Sentence): Result | undefined {
    return attempt(work, (found) =>
      this.diagnostics.push({ ...found, rules: sentence?.label ? [sentence.label] : [] }),
    );
  }

  /** Takes each sentence through one stage, and keeps those that pass. */
  private each<Item extends Sentence | { sentence: Sentence }, Tree>(
    items: Item[],
    work: (item: Item) => Tree,
  ): { sentence: Sentence; tree: Tree }[] {
    return items.flatMap((item) => {
      const sentence: Sentence = 'sentence' in item ? item.sentence : item;
      return this.report(() => [{ sentence, tree: work(item) }], sentence) ?? [];
    });
  }
}

function notASentence(sentence: Sentence, builder: ModelBuilder): Mistake {
  const input = new Input(sentence, builder.vocabulary);
  readAll(declaration, input);
  const slip = unreadable(input);
  if (slip.diagnostic.fixes.length > 0 || input.furthest > 4) return slip;
  const advice =
    'A rule starts with "when", or says what "may" or "cannot" happen; a definition has an "if"; a declaration reads like "A Lamp has a colour"; and a claim starts "It is never the case that".';
  return new Mistake(
    'syntax',
    spanOf(sentence),
    `This is not a rule, a definition or a declaration. ${advice}`,
  );
}
