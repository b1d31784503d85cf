import { createToken, Lexer, type IToken, type TokenType } from 'chevrotain';
import { RESERVED } from '../charts/closed-words.ts';
import { nameKey } from '../charts/names.ts';
import { stem } from './inflection.ts';

export interface Token {
  type: 'word' | 'number' | 'text' | 'sign' | 'heading' | 'stray';
  /** As written; for quoted text, without the quotes. */
  text: string;
  /** In lower case, with contractions spelled out. Empty for quoted text, which is never a keyword. */
  word: string;
  key: string;
  stem: string;
  start: number;
  end: number;
  line: number;
  column: number;
}

/** Chevrotain cannot analyse Unicode patterns, so each is matched as a function. */
function unicodeToken(name: string, source: RegExp, group?: string): TokenType {
  const sticky = new RegExp(source.source, 'uym');
  const pattern = (text: string, offset: number): RegExpExecArray | null => {
    sticky.lastIndex = offset;
    return sticky.exec(text);
  };
  return createToken({ name, pattern, line_breaks: name === 'space', ...(group && { group }) });
}

const lexer = new Lexer(
  [
    unicodeToken('space', /[\s\u200b\u2060]+/, Lexer.SKIPPED),
    unicodeToken('number', /(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?![\p{L}\p{N}_])/u),
    unicodeToken(
      'word',
      /[\p{L}\p{N}_][\p{L}\p{M}\p{N}_]*(?:-\p{L}[\p{L}\p{M}\p{N}_]*)*(?:(?<=[nN])['’][tT]\b)?/u,
    ),
    unicodeToken('comment', /\/\/.*/, Lexer.SKIPPED),
    unicodeToken('possessive', /(?<=[\p{L}\p{M}\p{N}_])['’](?:[sS](?!\p{L})|(?<=[sS].))/u),
    unicodeToken('text', /["“”„][^"“”\r\n]*["“”]|['‘][^'’\r\n]*['’]/),
    unicodeToken('heading', /#(?<=^\s*#).*/),
    unicodeToken('sign', /[<>!]=|[,.:;()+*/<>=%−-]/),
    unicodeToken('stray', /[^]/),
  ],
  { positionTracking: 'onlyStart' },
);

const AUXILIARY_BY_CONTRACTION = new Map([
  ['ca', 'can'],
  ['wo', 'will'],
  ['sha', 'shall'],
]);

function tokensOf(found: IToken): Token[] {
  const { image, startOffset: start, startLine: line = 0, startColumn: column = 0 } = found;
  const token = (type: Token['type'], text: string, word: string): Token => {
    const key = type === 'word' ? nameKey(word) : word;
    const end = start + image.length;
    return { type, text, word, key, stem: type === 'word' ? stem(key) : word, start, end, line, column };
  };
  const text = image.normalize('NFC');
  switch (found.tokenType.name) {
    case 'word': {
      const word = text.toLowerCase();
      const negated = word === 'cannot' ? 'can' : /^(.*)n['’]t$/.exec(word)?.[1];
      if (negated === undefined) return [token('word', text, word)];
      return [
        token('word', text, AUXILIARY_BY_CONTRACTION.get(negated) ?? negated),
        token('word', text, 'not'),
      ];
    }
    case 'number':
      return [token('number', text, text.replaceAll(',', ''))];
    case 'text':
      return [token('text', text.slice(1, -1).replace(/\s/g, ' '), '')];
    case 'possessive':
      return [token('sign', text, "'s")];
    case 'heading':
      return [token('heading', text.replace(/^#+|\/\/.*/g, '').trim(), '')];
    case 'sign':
      return [token('sign', text, text.replace('−', '-'))];
    default:
      return [token('stray', text, '')];
  }
}

export function tokenize(text: string): Token[] {
  return lexer
    .tokenize(text)
    .tokens.flatMap((found, index, all) =>
      found.tokenType.name === 'text' && all[index - 1]?.image.toLowerCase() === 'told'
        ? withGaps(found)
        : tokensOf(found),
    );
}

/** In what someone is told, square brackets hold phrases. They become round ones between the quoted parts. */
function withGaps(found: IToken): Token[] {
  const [whole] = tokensOf(found);
  let at = 1;
  return whole.text === ''
    ? [whole]
    : found.image
        .slice(1, -1)
        .split(/(\[[^[\]]*\])/)
        .flatMap((part, index): Token[] => {
          const [start, column] = [whole.start + at, whole.column + at];
          at += part.length;
          if (index % 2 === 0) {
            const end = start + part.length + Number(at === found.image.length - 1);
            const opening = Number(index === 0);
            return [
              {
                ...whole,
                text: part.normalize('NFC').replace(/\s/g, ' '),
                start: start - opening,
                end,
                column: column - opening,
              },
            ];
          }
          return tokenize(`(${part.slice(1, -1)})`).map((token) => ({
            ...token,
            start: start + token.start,
            end: start + token.end,
            line: whole.line,
            column: column + token.start,
          }));
        });
}

/** Any word that the grammar does not reserve may be a name or a verb. */
export function isOpen(token: Token | undefined): boolean {
  return token?.type === 'word' && !RESERVED.has(token.word);
}
