import {
  createToken,
  createTokenInstance,
  EmbeddedActionsParser,
  type IToken,
  type TokenType,
} from 'chevrotain';
import type { Sentence } from '../text/sentences.ts';
import { form, Input, oneOf, wordings, type Reader } from './readings.ts';
import { Vocabulary } from './vocabulary.ts';

/** Which reader a sentence goes to, unless it declares part of the model. A `statement` gives a start, a claim, a sight or a look. */
export type SentenceKind = 'rule' | 'statement' | 'definition';

const Anything = createToken({ name: 'Anything' });
const [Word, OpensRule, OpensStatement, MarksStatement, Modal, Can, If] = [
  'Word',
  'OpensRule',
  'OpensStatement',
  'MarksStatement',
  'Modal',
  'Can',
  'If',
].map((name) => createToken({ name, categories: [Anything] }));

function cues(type: TokenType, ...each: string[]): Record<string, TokenType> {
  return Object.fromEntries(each.map((wording) => [wording, type]));
}

const SEEING = ['see|sees', 'can|does|do [not|never] see'];
const first: Reader<TokenType> = wordings({
  ...cues(
    OpensRule,
    'when|whenever|if|unless|while',
    'as long as',
    'as soon as',
    'each|every time',
    'instead of',
    'for example',
    'it is required|assumed|claimed|eventually',
    'it is always possible|eventually',
    'always eventually',
  ),
  ...cues(
    OpensStatement,
    'initially',
    'at the start',
    'it is never|impossible|always|possible',
    'two positions',
    'the board is drawn',
    'the status reads|adds',
    ...SEEING.flatMap((sees) => [
      `everyone|everybody ${sees}`,
      `a|an|the|each|every|both|all player|players ${sees}`,
    ]),
  ),
});
const inner: Reader<TokenType> = wordings({
  if: If,
  can: Can,
  ...cues(Modal, 'may|must|shall|never|when|whenever|after', 'can not|never'),
  ...cues(
    MarksStatement,
    'is|are initially|tinted|coloured|colored',
    'looks like',
    'shows its',
    'start|starts at|as',
  ),
});
const last: Reader<TokenType> = wordings(
  cues(MarksStatement, 'initially|chequered|checkered', 'at the start', 'at first', 'is|are shown in a row'),
);
const afterwards: Reader<TokenType> = form`after`(() => Modal);
const placing: Reader<TokenType> = form`start|starts on|in`(() => MarksStatement);
const showing: Reader<TokenType> = form`shows`(() => MarksStatement);

const NO_WORDS = new Vocabulary(new Map());

/** The words that tell kinds of sentence apart, and a `Word` for each of the rest. */
function cuesOf(sentence: Sentence): IToken[] {
  const input = new Input(sentence, NO_WORDS, { isQuick: true });
  const { tokens } = input;
  const found: IToken[] = [];
  for (let at = 0; at < tokens.length;) {
    const readings = [
      ...(at === 0 ? oneOf(first, afterwards) : inner)(input, at),
      ...last(input, at).filter(({ end }) => end === tokens.length),
      ...(tokens[at - 2]?.word === "'s" ? placing(input, at) : []),
      ...(tokens[at - 1]?.type === 'text' ? showing(input, at) : []),
    ];
    const { end, value } = readings.toSorted((one, other) => other.end - one.end)[0] ?? {
      end: at + 1,
      value: Word,
    };
    if (value !== Word || found.at(-1)?.tokenType !== Word)
      found.push(createTokenInstance(value, '', at, end, 1, 1, 1, 1));
    at = end;
  }
  return found;
}

class KindParser extends EmbeddedActionsParser {
  constructor() {
    super([Anything, Word, OpensRule, OpensStatement, MarksStatement, Modal, Can, If], { maxLookahead: 1 });
    this.performSelfAnalysis();
  }

  readonly sentence = this.RULE('sentence', (): SentenceKind => {
    const kind = this.OR<SentenceKind>([
      { ALT: () => (this.CONSUME(OpensRule), 'rule') },
      { ALT: () => (this.CONSUME(OpensStatement), 'statement') },
      { ALT: () => this.SUBRULE(this.head, { ARGS: ['definition'] }) },
    ]);
    this.MANY(() => this.CONSUME(Anything));
    return kind;
  });

  /** The first cue decides, but for "can": "a rook can shield a king if …" is a definition. */
  private readonly head = this.RULE('head', (otherwise: SentenceKind): SentenceKind => {
    this.OPTION(() => this.CONSUME(Word));
    const kind = this.OPTION1(() =>
      this.OR<SentenceKind>([
        { ALT: () => (this.CONSUME(MarksStatement), 'statement') },
        { ALT: () => (this.CONSUME(Modal), 'rule') },
        { ALT: () => (this.CONSUME(If), 'definition') },
        { ALT: () => (this.CONSUME(Can), this.SUBRULE(this.head, { ARGS: ['rule'] })) },
      ]),
    );
    return kind ?? otherwise;
  });
}

let parser: KindParser | undefined;
const kinds = new WeakMap<Sentence, SentenceKind>();

export function kindOf(sentence: Sentence): SentenceKind {
  let kind = kinds.get(sentence);
  if (!kind) {
    parser ??= new KindParser();
    parser.input = cuesOf(sentence);
    kinds.set(sentence, (kind = parser.sentence()));
  }
  return kind;
}

/** Whether it starts as only a rule does, and so declares nothing. */
export function opensRule(sentence: Sentence): boolean {
  return first(new Input(sentence, NO_WORDS, { isQuick: true }), 0).some(({ value }) => value === OpensRule);
}
