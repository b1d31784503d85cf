import {
  createToken,
  createTokenInstance,
  EmbeddedActionsParser,
  EOF,
  type IToken,
  type TokenType,
} from 'chevrotain';
import { LIMITS } from '../../charts/model/limits.ts';
import { CHUNK_TYPES, type Chunk } from './chunks.ts';
import type { Token } from '../text/lexer.ts';
import { Mistake } from '../text/mistake.ts';
import { tooDeep } from './readings.ts';
import { spanOf, type Range, type Sentence } from '../text/sentences.ts';
import type { Clause, Happening, RuleSyntax, Step } from './syntax.ts';

const Separator = createToken({ name: 'Separator' });
const SEPARATORS: readonly string[] = ['Comma', 'And', 'AndThen', 'Then'];
const TOKEN_TYPES: Record<string, TokenType> = Object.fromEntries(
  CHUNK_TYPES.map((name) => [
    name,
    createToken({ name, categories: SEPARATORS.includes(name) ? [Separator] : [] }),
  ]),
);
const T: Record<Chunk['type'], TokenType> = TOKEN_TYPES;

/** The structure of a rule: its triggers, branches and loops, over the clauses that `chunk` has found. */
class RuleParser extends EmbeddedActionsParser {
  chunks: Chunk[] = [];
  sentenceTokens: Token[] = [];
  isFirstEdition = false;
  nesting = 0;
  onLooseTest: (keyword: Chunk, comma: Chunk) => void = () => {};
  private isExample = false;
  /** Steps whose brackets have closed: no later "if" stands beside them. */
  private readonly bracketed = new WeakSet<Step>();
  onTooDeep: () => never = () => {
    throw new Error('No sentence is being parsed.');
  };

  constructor() {
    super([Separator, ...Object.values(T)], { maxLookahead: 1 });
    this.performSelfAnalysis();
  }

  readonly sentence = this.RULE('sentence', (): RuleSyntax => {
    const found: RuleSyntax = { triggers: [], body: [] };
    this.OPTION3(() => {
      const opening = this.CONSUME(T.Stance);
      this.ACTION(() => {
        const chunk = this.chunkOf(opening);
        if (chunk.type === 'Stance') found.stance = chunk.stance;
      });
    });
    this.OPTION(() => {
      this.OR([
        {
          ALT: () => {
            const keyword = this.OR1(
              [T.When, T.Later].map((type, index) => ({ ALT: () => this.consume(index, type) })),
            );
            this.ACTION(
              () => keyword.tokenType === T.Later && found.body.push(delayOf(this.chunkOf(keyword))),
            );
            found.triggers = this.SUBRULE(this.triggers);
            this.OPTION1(() => this.CONSUME(Separator));
          },
        },
        {
          ALT: () => {
            this.CONSUME(T.ForExample);
            found.example = { position: this.OPTION2(() => this.textOf(this.CONSUME(T.FromPosition))) };
          },
        },
      ]);
    });
    this.isExample = found.example !== undefined;
    const body = this.SUBRULE(this.block);
    this.ACTION(() => found.body.push(...body));
    return found;
  });

  private readonly triggers = this.RULE('triggers', (): Step[] => {
    const found = [this.SUBRULE(this.alternatives)];
    this.MANY({
      GATE: () => this.ahead('And', 'Clause') || this.ahead('AndThen', 'Clause') || this.continuesTriggers(),
      DEF: () => {
        this.CONSUME(Separator);
        found.push(this.SUBRULE1(this.alternatives));
      },
    });
    const steps = found.flat();
    this.OPTION({
      GATE: () => steps.length > 1,
      DEF: () => {
        this.CONSUME(T.InAnyOrder);
        this.ACTION(() => steps.push(unordered('all', steps.splice(0))));
      },
    });
    // With no comma before it, "while" says in what state the event counts.
    this.OPTION1({
      GATE: () => !this.isFirstEdition && this.isAt(2, T.Clause) && isTest(this.chunkOf(this.LA(2))),
      DEF: () => {
        this.CONSUME(T.While);
        const tests = this.SUBRULE(this.guard);
        this.ACTION(() => steps.push(...tests));
      },
    });
    return steps;
  });

  private readonly alternatives = this.RULE('alternatives', (): Step[] => {
    const steps: Step[] = [];
    this.OPTION1(() => this.CONSUME(T.Either));
    this.AT_LEAST_ONE_SEP({ SEP: T.Or, DEF: () => steps.push(this.clause(this.CONSUME(T.Clause))) });
    // "Twice" with no comma before it counts the event, not what follows.
    const times = this.OPTION({
      GATE: () => timesOf(this.chunkOf(this.LA(1))) > 0,
      DEF: () => this.CONSUME(T.Times),
    });
    return this.ACTION(() =>
      Array<Step>(times ? timesOf(this.chunkOf(times)) : 1).fill(
        steps.length === 1 ? steps[0] : unordered('one', steps),
      ),
    );
  });

  /** A semicolon closes every branch and loop that is open. */
  private readonly block = this.RULE('block', (): Step[] => {
    const sequences: Step[][] = [this.SUBRULE(this.sequence, { ARGS: [false] })];
    this.MANY(() => {
      this.CONSUME(T.Semicolon);
      this.OPTION(() => this.CONSUME(Separator));
      sequences.push(this.SUBRULE1(this.sequence, { ARGS: [false] }));
    });
    return this.ACTION(() => sequences.flat());
  });

  private readonly sequence = this.RULE('sequence', (inBranch: boolean, isLoop = false): Step[] => {
    const steps: Step[] = [];
    const endsInBranch = (): boolean =>
      steps.at(-1)?.kind === 'if' && !this.bracketed.has(steps[steps.length - 1]);
    const add = (more: Step[], sibling: boolean): void =>
      this.ACTION(() => {
        if (sibling && more[0].kind === 'if') more[0].together = true;
        steps.push(...more);
      });
    this.ACTION(() => ++this.nesting > LIMITS.nesting + 1 && this.onTooDeep());
    const anyOrder = this.OPTION(() => this.CONSUME(T.InAnyOrder));
    add(this.SUBRULE(this.step), false);
    this.MANY({
      // A new "if" after a comma ends a branch, and stands beside the "if" that opened it.
      GATE: () => !(inBranch && this.opensSibling() && !endsInBranch()),
      DEF: () => {
        const sibling = this.ACTION(() => this.opensSibling() && endsInBranch());
        this.OR([
          {
            ALT: () => {
              this.CONSUME1(T.InAnyOrder);
              const start = steps.findLastIndex((step) => step.kind !== 'happening') + 1;
              this.ACTION(() => start < steps.length && steps.push(unordered('all', steps.splice(start))));
            },
          },
          {
            ALT: () => {
              const joint = this.OPTION1(() => this.CONSUME(Separator));
              if (joint && isLoop) this.ACTION(() => steps.push(...this.pauseAt(joint)));
              add(this.SUBRULE1(this.step), sibling);
            },
          },
        ]);
      },
    });
    this.OPTION2({
      GATE: () => !inBranch && isTimed(steps.at(-1)),
      DEF: () => {
        const keyword = this.CONSUME(T.Otherwise);
        const late = this.SUBRULE(this.sequence, { ARGS: [false] });
        this.ACTION(() =>
          steps.push(conditional(this.chunkOf(keyword), steps.splice(-1).filter(isTimed), [], late)),
        );
      },
    });
    this.ACTION(() => this.nesting--);
    return this.ACTION(() => (anyOrder ? [unordered('all', steps)] : steps));
  });

  private readonly step = this.RULE('step', (): Step[] =>
    this.OR<Step[]>([
      { ALT: () => [this.SUBRULE(this.branch)] },
      { ALT: () => [this.SUBRULE(this.loop)] },
      {
        ALT: () => {
          let done = this.SUBRULE(this.simple);
          this.OPTION2({
            GATE: () => this.isExample && done.kind === 'happening' && done.modality === 'cannot',
            DEF: () => {
              const refusedBy = this.textOf(this.CONSUME(T.BecauseOf));
              this.ACTION(() => done.kind === 'happening' && (done = { ...done, refusedBy }));
            },
          });
          // With no comma before it, "after 3 seconds" delays the clause that it follows.
          const delay = this.OPTION1(() => this.CONSUME(T.After));
          return this.ACTION(() => (delay ? [delayOf(this.chunkOf(delay)), done] : [done]));
        },
      },
      {
        ALT: () => {
          const wait = this.OR1(
            [T.AfterThat, T.InTheEnd, T.After].map((type, index) => ({
              ALT: () => this.consume(index, type),
            })),
          );
          this.OPTION(() => this.CONSUME(Separator));
          const rest = this.SUBRULE(this.step);
          return this.ACTION(() => [waitOf(this.chunkOf(wait)), ...rest]);
        },
      },
      {
        ALT: () => {
          this.CONSUME(T.Open);
          const steps = this.SUBRULE(this.block);
          this.CONSUME(T.Close);
          this.ACTION(() => steps.forEach((step) => this.bracketed.add(step)));
          return steps;
        },
      },
    ]),
  );

  private readonly branch = this.RULE('branch', (): Step => {
    const keyword = this.OR([{ ALT: () => this.CONSUME(T.If) }, { ALT: () => this.CONSUME(T.Unless) }]);
    const guard = this.SUBRULE(this.guard);
    this.OPTION(() => this.CONSUME(Separator));
    const body = this.SUBRULE(this.sequence, { ARGS: [true] });
    const otherwise = this.OPTION1(() => {
      this.CONSUME(T.Otherwise);
      return this.OR1<Step[]>([
        // "Otherwise if" goes on with the chain, though a sequence could start with "if" too.
        { ALT: () => [this.SUBRULE(this.branch)], IGNORE_AMBIGUITIES: true },
        { ALT: () => this.SUBRULE1(this.sequence, { ARGS: [true] }) },
      ]);
    });
    return this.ACTION(() => conditional(this.chunkOf(keyword), guard, body, otherwise ?? []));
  });

  private readonly guard = this.RULE('guard', (): Clause[] => {
    const clauses = [this.clause(this.CONSUME(T.Clause))];
    this.MANY({
      GATE: () => this.ahead('And', 'Clause') && isTest(this.chunkOf(this.LA(2))),
      DEF: () => {
        this.CONSUME(T.And);
        clauses.push(this.clause(this.CONSUME1(T.Clause)));
      },
    });
    return clauses;
  });

  private readonly loop = this.RULE('loop', (): Step => {
    const keyword = this.OR(
      [T.While, T.InsteadOf, T.Times, T.ForEach, T.ForEvery].map((type, index) => ({
        ALT: () => this.consume(index, type),
      })),
    );
    const takesClause = (): boolean => keyword.tokenType === T.While || keyword.tokenType === T.InsteadOf;
    const guard = this.OPTION({ GATE: takesClause, DEF: () => this.SUBRULE(this.guard) });
    this.OPTION1(() => this.CONSUME(Separator));
    const body = this.SUBRULE(this.sequence, { ARGS: [false, !takesClause()] });
    return this.ACTION(() => loopOf(this.chunkOf(keyword), guard ?? [], body));
  });

  /** One clause, with what may trail it: "until …", "for 5 seconds", "3 times", "instead of …", "if …". */
  private readonly simple = this.RULE('simple', (): Step => {
    this.OPTION5(() => this.CONSUME(T.Either));
    const clause = this.clause(this.CONSUME(T.Clause));
    const until = (ending: Clause, order?: 'before' | 'only after'): Step =>
      this.ACTION(() => ({ kind: 'until', happening: clause, ending, order, at: cover(clause, ending) }));
    const step =
      this.OPTION(() =>
        this.OR<Step>([
          {
            ALT: () => {
              this.CONSUME(T.Until);
              return until(this.clause(this.CONSUME1(T.Clause)));
            },
          },
          {
            ALT: () => {
              const order = this.OR3<'before' | 'only after'>([
                { ALT: () => (this.CONSUME(T.Before), 'before') },
                { ALT: () => (this.CONSUME(T.OnlyAfter), 'only after') },
              ]);
              return until(this.clause(this.CONSUME2(T.Clause)), order);
            },
          },
          {
            ALT: () => {
              const steps = [clause];
              this.AT_LEAST_ONE(() => {
                this.CONSUME(T.Or);
                steps.push(this.clause(this.CONSUME3(T.Clause)));
              });
              return this.ACTION(() => unordered('one', steps));
            },
          },
          {
            ALT: () => {
              const during = this.CONSUME(T.During);
              return until(this.ACTION(() => delayOf(this.chunkOf(during))));
            },
          },
          {
            ALT: () => {
              const keyword = this.OR1([
                { ALT: () => this.CONSUME(T.Times) },
                { ALT: () => this.CONSUME(T.InsteadOf) },
              ]);
              const replaced = this.OPTION1({
                GATE: () => keyword.tokenType === T.InsteadOf,
                DEF: () => this.SUBRULE(this.guard),
              });
              return this.ACTION(() => loopOf(this.chunkOf(keyword), replaced ?? [], [clause]));
            },
          },
        ]),
      ) ?? clause;
    const guarded = this.OPTION2({
      GATE: () => this.hasTrailingTest(),
      DEF: () => {
        this.OPTION3(() => this.CONSUME(T.Comma));
        const keyword = this.OR2(
          [T.If, T.Unless, T.While, T.When].map((type, index) => ({ ALT: () => this.consume(index, type) })),
        );
        const guard = this.SUBRULE1(this.guard);
        this.OPTION6({
          GATE: () => keyword.tokenType !== T.Unless && this.hasException(1),
          DEF: () => {
            this.OPTION7(() => this.CONSUME1(T.Comma));
            this.CONSUME(T.Unless);
            const exception = this.clause(this.CONSUME4(T.Clause));
            this.ACTION(() => guard.push(denied(exception)));
          },
        });
        const otherwise = this.OPTION4({
          GATE: () => !this.isFirstEdition,
          DEF: () => {
            this.CONSUME(T.Otherwise);
            return this.SUBRULE(this.sequence, { ARGS: [true] });
          },
        });
        return this.ACTION(() => conditional(this.chunkOf(keyword), guard, [step], otherwise ?? []));
      },
    });
    return guarded ?? step;
  });

  private ahead(...types: Chunk['type'][]): boolean {
    return types.every((type, index) => this.LA(index + 1).tokenType === T[type]);
  }

  /** In "when A, then B, if …" and "when A, B and C in any order, …" the when part goes on past a comma, if they have one subject. */
  private continuesTriggers(): boolean {
    const from = this.LA(1).startOffset;
    if (this.ahead('Then', 'Clause')) {
      const next = this.chunks[from + 1];
      const isSubjectless =
        next.type === 'Clause' &&
        next.clause.kind === 'happening' &&
        !next.clause.subject &&
        !next.clause.passive;
      return isSubjectless && !this.isAt(3, EOF);
    }
    let listed = 0;
    while (this.isAt(listed + 1, T.Comma) && this.isAt(listed + 2, T.Clause)) listed += 2;
    const isUnordered = [T.And, T.Clause, T.InAnyOrder].every((type, index) =>
      this.isAt(listed + 1 + index, type),
    );
    if (listed === 0 || !isUnordered || this.isAt(listed + 4, T.Semicolon, EOF)) return false;
    const subjects = this.chunks
      .slice(from - 1, from + listed + 2)
      .flatMap((found) => (found.type === 'Clause' ? [subjectOf(found.clause)] : []));
    return subjects.every((subject) => subject !== undefined && subject === subjects[0]);
  }

  private opensSibling(): boolean {
    return this.ahead('If') || this.ahead('Comma', 'If') || this.ahead('Then', 'If');
  }

  /** A test governs the clause before it, unless a step of its own follows. */
  private hasTrailingTest(): boolean {
    const at = this.isAt(1, T.Comma) ? 2 : 1;
    if (!this.isAt(at, T.If, T.Unless, T.While, T.When) || !this.isAt(at + 1, T.Clause)) return false;
    if (this.isAt(at + 2, EOF, T.Semicolon, T.Close)) return true;
    if (!this.isAt(at, T.Unless) && this.hasException(at + 2)) return true;
    if (this.isFirstEdition || this.isAt(at, T.While, T.When)) return false;
    if (at === 1 && this.isAt(3, T.Comma) && this.isAt(4, T.Clause))
      this.onLooseTest(this.chunkOf(this.LA(1)), this.chunkOf(this.LA(3)));
    return this.isAt(at + 2, T.And, T.AndThen, T.Otherwise) && (at === 1 || !this.isAt(at + 3, T.If));
  }

  /** "… if A, unless B", at the end of a sentence. */
  private hasException(from: number): boolean {
    const at = this.isAt(from, T.Comma) ? from + 1 : from;
    const found =
      this.isAt(at, T.Unless) && this.isAt(at + 2, EOF) ? this.chunkOf(this.LA(at + 1)) : undefined;
    return found?.type === 'Clause' && found.clause.kind === 'state';
  }

  /** A comma and "then" may end a loop, which the binder decides. */
  private pauseAt(joint: IToken): Step[] {
    const { type, at } = this.chunkOf(joint);
    const isPause = (type === 'AndThen' || type === 'Then') && this.sentenceTokens[at[0]].word === ',';
    return isPause && !this.isFirstEdition ? [{ kind: 'then', at }] : [];
  }

  private isAt(distance: number, ...types: TokenType[]): boolean {
    return types.includes(this.LA(distance).tokenType);
  }

  private chunkOf(token: IToken): Chunk {
    return this.chunks[token.startOffset];
  }

  private clause(token: IToken): Clause {
    return this.ACTION(() => {
      const found = this.chunkOf(token);
      if (found.type !== 'Clause') throw new Error('Not a clause.');
      return found.clause;
    });
  }

  private textOf(token: IToken): string | undefined {
    return this.ACTION(() => {
      const found = this.chunkOf(token);
      return 'text' in found ? found.text : undefined;
    });
  }
}

function cover(...nodes: { at: Range }[]): Range {
  return [Math.min(...nodes.map(({ at }) => at[0])), Math.max(...nodes.map(({ at }) => at[1]))];
}

function unordered(needs: 'all' | 'one', steps: Step[]): Step {
  return { kind: 'unordered', needs, steps, at: cover(...steps) };
}

const MOST_REPEATED_TRIGGERS = 100;

function timesOf(found: Chunk | undefined): number {
  const count = found?.type === 'Times' && found.phrase.kind === 'literal' ? Number(found.phrase.value) : 0;
  return Number.isInteger(count) && count <= MOST_REPEATED_TRIGGERS ? count : 0;
}

function subjectOf(clause: Clause): string | undefined {
  return clause.kind === 'happening' && clause.subject?.kind === 'name'
    ? clause.subject.words.join(' ').toLowerCase()
    : undefined;
}

/** "Must answer within a minute", which an "otherwise" may follow. */
function isTimed(step: Step | undefined): step is Happening {
  return step?.kind === 'happening' && step.within !== undefined;
}

function isTest(found: Chunk): boolean {
  if (found.type !== 'Clause') return false;
  return (
    found.clause.kind === 'state' || (found.clause.kind === 'happening' && found.clause.modality === 'not')
  );
}

function denied(test: Clause): Clause {
  return test.kind === 'state'
    ? { ...test, condition: { kind: 'denial', condition: test.condition, at: test.at } }
    : test;
}

function conditional(keyword: Chunk, guard: Clause[], body: Step[], otherwise: Step[]): Step {
  const at = cover(keyword, ...guard);
  return { kind: 'if', guard, negated: keyword.type === 'Unless', body, otherwise, together: false, at };
}

function delayOf(keyword: Chunk): Clause {
  return 'phrase' in keyword
    ? { kind: 'delay', seconds: keyword.phrase, at: keyword.at }
    : { kind: 'nothing', at: keyword.at };
}

function waitOf(keyword: Chunk): Step {
  if (keyword.type === 'After') return delayOf(keyword);
  return { kind: 'barrier', until: keyword.type === 'InTheEnd' ? 'end' : 'settled', at: keyword.at };
}

function loopOf(keyword: Chunk, guard: Clause[], body: Step[]): Step {
  const at = cover(keyword, ...guard);
  if (keyword.type === 'Times') return { kind: 'repeat', times: keyword.phrase, body, at };
  if (keyword.type === 'ForEach' || keyword.type === 'ForEvery') {
    return { kind: 'each', every: keyword.type === 'ForEvery', phrase: keyword.phrase, body, at };
  }
  if (keyword.type === 'InsteadOf' && guard.length === 1)
    return { kind: 'instead', replaced: guard[0], body, at };
  return { kind: 'while', guard, body, at };
}

/** "If the user knocks, the dog barks" and "the dog barks when the user knocks" are `when` rules. */
function withTrigger(rule: RuleSyntax, chunks: Chunk[]): RuleSyntax {
  const [step, ...more] = rule.body;
  if (
    rule.example ||
    rule.triggers.length + more.length > 0 ||
    step.kind !== 'if' ||
    step.negated ||
    step.otherwise.length > 0
  )
    return rule;
  const [[cause], [effect]] = [step.guard, step.body];
  const isEvent = cause.kind === 'happening' && cause.modality === 'plain';
  const isDone =
    rule.stance ?? (effect.kind !== 'happening' || effect.modality === 'plain' || effect.modality === 'must');
  const saysWhen = chunks.some(({ type, at }) => type === 'When' && at[0] === step.at[0]);
  return (isEvent || saysWhen) && isDone ? { ...rule, triggers: step.guard, body: step.body } : rule;
}

const ADVICE: Partial<Record<Chunk['type'], string>> = {
  Otherwise: '"Otherwise" needs an "if" and its outcome before it.',
  Until: '"Until" follows a "cannot", as in "the door cannot open until the user presses the key".',
  When: 'A rule has one "when", at its start. End the sentence before it with a full stop, or say "if".',
  Or: '"Or" can join tests, or single events. For more than that, use "if" and "otherwise".',
  Close: 'It closes no bracket.',
  During: 'Only a "cannot" lasts for a time. To wait, say "and 3 seconds elapse".',
};

let parser: RuleParser | undefined;

export function parseRule(sentence: Sentence, chunks: Chunk[], isFirstEdition: boolean): RuleSyntax {
  parser ??= new RuleParser();
  parser.input = chunks.map(({ type }, index) =>
    createTokenInstance(T[type], type, index, index, 1, 1, 1, 1),
  );
  parser.chunks = chunks;
  parser.sentenceTokens = sentence.tokens;
  parser.isFirstEdition = isFirstEdition;
  parser.nesting = 0;
  parser.onLooseTest = (keyword, comma) => {
    const [word, sign] = [spanOf(sentence, keyword.at), spanOf(sentence, comma.at)];
    const before = sentence.tokens[keyword.at[0] - 1].end;
    throw new Mistake(
      'ambiguous',
      word,
      `This "${word.text}" could guard what comes before it, or what comes after its comma.`,
      [
        { title: 'Guard what comes before', start: sign.start, end: sign.end, text: ', and' },
        { title: 'Guard what comes after', start: before, end: before, text: ',' },
      ],
    );
  };
  parser.onTooDeep = () => {
    throw tooDeep(sentence, 0);
  };
  const found = parser.sentence();
  const [error] = parser.errors;
  if (!error) return isFirstEdition ? found : withTrigger(found, chunks);
  if (error.token.tokenType === EOF) {
    const last = spanOf(sentence, chunks[chunks.length - 1].at);
    const advice =
      'Say what follows, as in "when the user presses the key, the door opens", and close any bracket.';
    throw new Mistake('syntax', last, `The sentence stops too soon after "${last.text}". ${advice}`);
  }
  const { type, at } = chunks[error.token.startOffset];
  const span = spanOf(sentence, at);
  const advice = ADVICE[type] ?? 'A clause with a subject and a verb should come here.';
  throw new Mistake(
    'syntax',
    span,
    `"${span.text.replace(/^[,;]\s*(?=\S)/, '')}" is out of place. ${advice}`,
  );
}
