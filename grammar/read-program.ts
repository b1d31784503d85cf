import type { Chart, Claim, Specification } from '../charts/model/chart.ts';
import { isError, type Diagnostic, type Span } from '../charts/model/diagnostic.ts';
import { bindCondition, bindPredicate } from './bind/conditions.ts';
import { bindCase, givesValueIf, readBody, readHead, type Head, readWorth } from './bind/definitions.ts';
import { bindMove } from './bind/messages.ts';
import { TooEarly, type Register } from './bind/register.ts';
import { Scope, type Context } from './bind/scope.ts';
import { plainStart, statement } from './bind/statements.ts';
import { checkUsage } from './bind/usage.ts';
import { declaration } from './declare/declarations.ts';
import { declareHost } from './declare/host-declarations.ts';
import { ModelBuilder } from './declare/model-builder.ts';
import { TypeSolver } from './declare/types.ts';
import { inferClasses, inferNames } from './infer/inference.ts';
import { unreadable } from './parse/chunks.ts';
import { stem } from './text/inflection.ts';
import { Input, KEYWORDS, readAll, readOrRefuse } from './parse/readings.ts';
import { kindOf } from './parse/sentence-kind.ts';
import { readDeclarations } from './read-declarations.ts';
import { bindRule, readRules, type Rule, isClaimOfEvents } from './read-rules.ts';
import { Stages, type ReadOptions } from './read-stages.ts';
import { refuseMalformed, selectSentences, sentencesOf } from './sentence-sorts.ts';
import { Mistake } from './text/mistake.ts';
import { spanOf, type Sentence, type Source } from './text/sentences.ts';
import { isUnusedWord, unusedWords } from './unused.ts';
import { claimOf } from './bind/watching.ts';
import { withPriorities } from './bind/priorities.ts';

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

/** Each fix is tried by reading the program again, so only the first few are offered. */
const MOST_FIXES = 6;

/** Text to charts. Each sentence is read on its own, so a bad one never hides the next. */
export function readProgram(
  sources: readonly Source[],
  words: Context['words'],
  options: ReadOptions = {},
): Read {
  const read = new ProgramReader(words, options).read(sources);
  let left = MOST_FIXES;
  for (const found of read.diagnostics) {
    found.fixes = found.fixes.filter(({ title, start, end, text }) => {
      if (left-- <= 0) return false;
      const sentence = read.sentences.find((each) => isWithin(found, each));
      if (!sentence) return true;
      const mended = sources.map((each) =>
        each === sentence.source
          ? { ...each, text: each.text.slice(0, start) + text + each.text.slice(end) }
          : each,
      );
      const { diagnostics } = new ProgramReader(words, { ...options, watch: undefined }).read(mended);
      // A second mistake in the sentence does not spoil the spelling of the first.
      const isAnotherSlip = (each: Diagnostic): boolean =>
        title.startsWith('Change to') && (each.start >= start + text.length || each.end <= start);
      const last = Math.max(end, spanOf(sentence).end) + text.length - (end - start);
      return !diagnostics.some(
        (each) =>
          isError(each) &&
          !isUnusedWord(each) &&
          each.file === found.file &&
          each.start >= sentence.tokens[0].start &&
          each.start <= last &&
          !isAnotherSlip(each),
      );
    });
  }
  return read;
}

function isWithin(span: Span, { source, tokens }: Sentence): boolean {
  return (
    span.file === source.file && span.start >= tokens[0].start && span.start <= tokens[tokens.length - 1].end
  );
}

class ProgramReader {
  private readonly context: Context;
  private readonly stages: Stages;
  private register: Register | undefined;
  private names = new Map<Sentence, string>();
  private readonly looks = new Set<Sentence>();
  private dropped = new Set<Sentence>();
  /** The words that sentences make, to be sure that they are used. */
  private readonly coined = new Map<Sentence, { names: string[]; bodyFrom: number; isOfDeed?: boolean }>();

  constructor(words: Context['words'], options: ReadOptions) {
    const builder = new ModelBuilder(words);
    builder.vocabulary.isFirstEdition = options.isFirstEdition === true;
    this.context = {
      words,
      builder,
      types: new TypeSolver(),
      signatures: new Map(),
      definitions: new Map(),
      verbs: { offered: new Set(), travelling: new Set(), takingKind: new Set(), ownActs: new Set() },
      writtenValues: new Set(),
      claims: [],
      overrides: new Map(),
      hasNeutralPieces: false,
      recalling: (stage, parse) => this.stages.recalling(stage, parse),
      bindPredicate,
      bindCondition,
      bindMove,
    };
    this.stages = new Stages(this.context, options);
  }

  read(sources: readonly Source[]): Read {
    const { context, stages } = this;
    const { builder } = context;
    const { host = {} } = stages.options;
    const sentences = sources.flatMap((source) => stages.report(undefined, () => sentencesOf(source)) ?? []);
    const all = stages.each(sentences, refuseMalformed).map(({ sentence }) => sentence);
    const rest = this.declare(all);
    stages.report(undefined, () => declareHost(builder, host, 'verbs'));
    inferClasses(
      builder,
      rest.filter((each) => !this.dropped.has(each)),
      (each) => kindOf(each) === 'definition',
    );

    const { heads, starts } = this.readHeads(rest.filter((each) => kindOf(each) === 'definition'));
    const temporal = new Set(rest.filter((each) => isClaimOfEvents(context, each)));
    const { rules, plain } = readRules(
      stages,
      rest.filter((each) => kindOf(each) === 'rule' || temporal.has(each)),
      this.dropped,
      this.register,
    );
    const charts = this.bind(
      heads,
      rules,
      [...rest.filter((each) => kindOf(each) === 'statement' && !temporal.has(each)), ...starts],
      starts,
    );
    stages.report(undefined, () => declareHost(builder, host, 'properties'));
    const specification = this.finish(charts, rules, all);
    const hasOwnMessage = new Set(
      rules
        .filter(({ tree, sentence }) => tree.triggers.length > 0 || !stages.unread.has(sentence))
        .map(({ sentence }) => sentence),
    );
    const defining = new Set(heads.map(({ sentence }) => sentence));
    this.reword(
      rest.filter(
        (each) =>
          !plain.has(each) && !defining.has(each) && !this.looks.has(each) && !hasOwnMessage.has(each),
      ),
    );
    const order = sources.map(({ file }) => file);
    const diagnostics = stages.diagnostics.sort(
      (one, other) => order.indexOf(one.file) - order.indexOf(other.file) || one.start - other.start,
    );
    const trees = new Map(rules.map(({ sentence, tree }) => [sentence, tree]));
    return { specification, diagnostics, context, sentences, trees, names: this.names };
  }

  /** Applies the declarations, finds what is left out, and gives back the other sentences. */
  private declare(all: Sentence[]): Sentence[] {
    const { context, stages } = this;
    const { builder, words } = context;
    const declared = readDeclarations(stages, all);
    for (const [sentence, { names }] of declared)
      if (names) this.coined.set(sentence, { names, bodyFrom: Infinity });
    context.hasNeutralPieces = all.some(({ tokens }) =>
      tokens.some(({ word }, at) => word === 'nobody' && tokens[at - 1]?.word === 'for'),
    );
    const { isGame, isFirstEdition } = builder.vocabulary;
    this.register = isGame && !isFirstEdition ? words.registers?.open(context) : undefined;
    this.register?.learn(all);
    const { names, dropped, diagnostics } = selectSentences(
      all,
      stages.options.without ?? [],
      builder.switchedOff,
      this.register?.standard,
    );
    stages.diagnostics.push(...diagnostics);
    [this.names, this.dropped] = [names, dropped];
    return all.filter((sentence) => !declared.has(sentence));
  }

  /** Learns the wordings of the definitions. Those that turn out to give a starting value are `starts`. */
  private readHeads(sentences: Sentence[]): { heads: Head[]; starts: Sentence[] } {
    const { context, stages, register } = this;
    const isStart = stages.recalling(
      'starts',
      (sentence: Sentence) =>
        readAll(plainStart, new Input(sentence, context.builder.vocabulary, { isQuick: true })) !== undefined,
    );
    // After "The margin is 4 if …", "The margin is 3" is the last case of a quantity, and no starting value.
    const subjectOf = ({ tokens }: Sentence): string =>
      tokens
        .map(({ key }) => key)
        .join(' ')
        .split(' is ')[0];
    const conditional = new Set(sentences.filter(givesValueIf).map(subjectOf));
    const starts = new Set(
      sentences.filter((sentence) => !conditional.has(subjectOf(sentence)) && isStart(sentence)),
    );
    const heads = new Map<Sentence, Head>();
    const read = (sentence: Sentence): void => {
      const head = stages.report(sentence, () => readHead(context, sentence));
      if (head) heads.set(sentence, head);
    };
    // A rule may use any definition, so the sentences that are surely definitions come first.
    const givesWorth = (each: Sentence): boolean =>
      each.tokens.some(({ word }) => word === 'worth') &&
      readWorth(context, new Input(each, context.builder.vocabulary, { isQuick: true })) !== undefined;
    const doubtful = new Set(
      sentences.filter((each) => starts.has(each) || (register?.mayRule(each) && !givesWorth(each))),
    );
    for (const sentence of sentences) if (!doubtful.has(sentence) && !isOrder(sentence)) read(sentence);
    const taken = new Set([...doubtful].filter((each) => register?.takes(each)));
    for (const sentence of doubtful)
      if (!taken.has(sentence) && !starts.has(sentence) && !saysEnding(sentence)) read(sentence);
    for (const sentence of sentences) {
      const isRead =
        heads.has(sentence) || starts.has(sentence) || taken.has(sentence) || stages.unread.has(sentence);
      if (isRead || register?.takes(sentence) || this.dropped.has(sentence)) continue;
      stages.report(sentence, () => {
        throw notASentence(sentence, context.builder);
      });
    }
    for (const [sentence, { signature, bodyFrom, isQuantity }] of heads)
      if (!this.dropped.has(sentence))
        this.coined.set(sentence, {
          names: [
            signature.definition.words
              .filter((word) => word !== '_')
              .join(' ')
              .replace(/^the (.*) of$/, '$1'),
          ],
          bodyFrom,
          isOfDeed:
            sentence.tokens[0].word === 'the' &&
            !signature.definition.words.some((word) => /^(?:is|are|has|have)$/.test(word)) &&
            !isQuantity,
        });
    const unread = [...starts].filter((each) => !taken.has(each));
    for (const sentence of unread)
      this.coined.set(sentence, {
        names: [sentence.tokens[sentence.tokens.findIndex(({ word }) => word === 'is') - 1].text],
        bodyFrom: Infinity,
      });
    return { heads: sentences.flatMap((each) => heads.get(each) ?? []), starts: unread };
  }

  private bind(heads: Head[], rules: Rule[], stating: Sentence[], starts: Sentence[]): Chart[] {
    const { context, stages, register, dropped } = this;
    const nameOf = (sentence: Sentence): string => this.names.get(sentence) ?? '';
    const bodyOf = stages.recalling('bodies', (head: Head) => readBody(context, head));
    const bodies = stages.each(
      heads.filter(({ sentence }) => !dropped.has(sentence)),
      (head) => ({ head, ...bodyOf(head) }),
    );
    const statementOf = stages.recalling('statements', (sentence: Sentence) =>
      readOrRefuse(
        starts.includes(sentence) ? plainStart : statement,
        new Input(sentence, context.builder.vocabulary, { isQuick: true }),
        0,
        unreadable,
      ),
    );
    const statements = stages
      .each(stating, (sentence) => this.orInRegister(sentence, () => statementOf(sentence)))
      .flatMap(({ sentence, tree }) => (tree ? [{ sentence, tree }] : []));
    inferNames(context, [
      ...bodies.map(({ sentence, tree }) => ({ sentence, tree: [tree.test, tree.value] })),
      ...statements,
    ]);

    for (const { sentence, tree } of statements) if (!tree.tree) this.looks.add(sentence);
    const charts = new Map<Sentence, Chart>();
    const inOrder = (): Chart[] => rules.flatMap(({ sentence }) => charts.get(sentence) ?? []);
    const order = new Map(heads.map(({ sentence }, at) => [nameOf(sentence), at]));
    const jobs: [Sentence, () => unknown][] = [
      ...bodies.map(({ sentence, tree }): [Sentence, () => unknown] => [
        sentence,
        () => {
          const { cases } = tree.head.signature.definition;
          const after = cases.findLastIndex(
            ({ name }) => (order.get(name) ?? 0) <= (order.get(nameOf(sentence)) ?? 0),
          );
          cases.splice(after + 1, 0, bindCase(context, tree.head, tree, nameOf(sentence)));
        },
      ]),
      ...rules
        .filter(({ sentence }) => !dropped.has(sentence))
        .map((rule): [Sentence, () => unknown] => [
          rule.sentence,
          () =>
            this.orInRegister(rule.sentence, () => {
              const chart = bindRule(context, rule, nameOf(rule.sentence));
              const { stance } = rule.tree;
              if (stance?.watch === 'claim') context.claims.push(claimOf(chart, stance));
              else charts.set(rule.sentence, chart);
            }),
        ]),
      ...statements
        .filter(({ sentence, tree }) => !tree.isRule || !dropped.has(sentence))
        .map(({ sentence, tree }): [Sentence, () => unknown] => [
          sentence,
          () =>
            this.orInRegister(sentence, () =>
              stages.apply(sentence, () => tree.apply(new Scope(context, sentence), nameOf(sentence))),
            ),
        ]),
    ];
    const later = jobs.filter(([sentence, job]) => {
      try {
        stages.report(sentence, job);
        return false;
      } catch (error) {
        if (error instanceof TooEarly) return true;
        throw error;
      }
    });
    register?.open(inOrder(), this.names, stages.report);
    for (const [sentence, job] of later) stages.report(sentence, job);
    return register?.close(inOrder(), stages.apply) ?? inOrder();
  }

  /** A sentence that has a mistake as it is first read may have none in the register. */
  private orInRegister<Result>(sentence: Sentence, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (error instanceof Mistake && this.register?.takes(sentence)) return undefined;
      throw error;
    }
  }

  private finish(charts: Chart[], rules: Rule[], all: Sentence[]): Specification {
    const { context, stages } = this;
    const { builder, types } = context;
    for (const { completes } of context.words.wordings)
      completes?.({ builder, definitions: [...context.definitions.values()], charts });
    for (const property of builder.model.properties) if (!property.type) types.add(property);
    stages.diagnostics.push(...types.solve());
    const placeIn = ({ span }: Claim): number => all.findIndex((sentence) => isWithin(span, sentence));
    const specification: Specification = {
      model: builder.finish(),
      definitions: [...context.definitions.values()],
      charts: withPriorities(
        charts.filter(({ kind }) => kind !== 'example'),
        builder.priorities,
        all,
        stages.report,
      ),
      examples: charts.filter(({ kind }) => kind === 'example'),
      claims: context.claims.sort((one, other) => placeIn(one) - placeIn(other)),
    };
    const unread = new Set([...stages.unread].flatMap(({ tokens }) => tokens.map(({ stem }) => stem)));
    stages.diagnostics.push(...checkUsage(specification, builder, rules, unread));
    if (this.register) {
      const playersFile = builder.classNamed('player')?.span.file;
      const firstRule = specification.charts.find(({ span }) =>
        all.some(({ source }) => source.file === span.file),
      )?.span.file;
      const files = [...new Set(all.map(({ source }) => source.file))];
      const isInVariant = ({ source }: Sentence): boolean =>
        files.indexOf(source.file) >
        Math.max(...[playersFile, firstRule].map((file) => files.indexOf(file ?? '')));
      for (const sentence of stages.unread) this.coined.delete(sentence);
      stages.diagnostics.push(...unusedWords(all, this.coined, isInVariant));
    } else if (!builder.vocabulary.isFirstEdition) {
      // "The buzzer sounds if the door is open" would otherwise pass for a rule.
      const deeds = [...this.coined].filter(
        ([sentence, { isOfDeed }]) => isOfDeed && !stages.unread.has(sentence),
      );
      stages.diagnostics.push(...unusedWords(all, new Map(deeds), () => true));
    }
    return specification;
  }

  /** Of a sentence that neither way could read, the register may say better where it gave out. */
  private reword(sentences: Sentence[]): void {
    const { diagnostics } = this.stages;
    if (!this.register || !diagnostics.some(isError)) return;
    for (const sentence of sentences) {
      const own = diagnostics.filter((found) => isError(found) && isWithin(found, sentence));
      const better = own.length > 0 && own[0].code !== 'limit' ? this.register.refusal(sentence) : undefined;
      // A slip that has a fix stands, unless the register read past it.
      const isSlip = own.some(
        ({ code, fixes, start }) =>
          fixes.length > 0 &&
          code !== 'unbound-lifeline' &&
          !fixes[0].title.startsWith('Add') &&
          (start >= (better?.diagnostic.start ?? 0) || !isKeyword(sentence, start)),
      );
      if (isSlip) continue;
      if (!better) continue;
      for (const found of own) diagnostics.splice(diagnostics.indexOf(found), 1);
      diagnostics.push({ ...better.diagnostic, rules: own[0].rules });
    }
  }
}

/** "A player wins if …" is never the definition of a word. */
function saysEnding({ tokens }: Sentence): boolean {
  const head = tokens
    .slice(
      0,
      tokens.findIndex(({ word }) => word === 'if'),
    )
    .map(({ word }) => word)
    .join(' ');
  return /\b(?:wins?|loses?)(?: the game)?(?: ,)?$|^the game (?:is drawn|is a draw|ends)\b/.test(head);
}

/** Nor is "Do not turn the heater on if …". */
function isOrder({ tokens }: Sentence): boolean {
  return /^(?:do|never|always|please)$/.test(tokens[0].word);
}

function isKeyword({ tokens }: Sentence, place: number): boolean {
  const found = tokens.find(({ start }) => start === place);
  return [...KEYWORDS].some((word) => stem(word) === found?.stem);
}

function notASentence(sentence: Sentence, builder: ModelBuilder): Mistake {
  const input = new Input(sentence, builder.vocabulary);
  readAll(declaration, input);
  const slip = unreadable(input);
  if (slip.diagnostic.fixes.length > 0 || input.furthest > 4) return slip;
  const advice =
    'A rule starts with "when", or says what "may" or "cannot" happen; a definition has an "if"; a declaration reads like "A player has a score"; and a claim starts "It is never the case that".';
  return new Mistake(
    'syntax',
    spanOf(sentence),
    `This is not a rule, a definition or a declaration. ${advice}`,
  );
}
