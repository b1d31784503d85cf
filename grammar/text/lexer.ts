import { createToken, Lexer, type IToken, type TokenType } from 'chevrotain';
import { RESERVED } from '../../charts/model/closed-words.ts';
import { LIMITS } from '../../charts/model/limits.ts';
import { nameKey } from '../../charts/model/names.ts';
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
function unicodeToken(name: string, source: RegExp | string, group?: string): TokenType {
  const sticky = new RegExp(source, 'uym');
  const pattern = (text: string, offset: number): RegExpExecArray | null => {
    sticky.lastIndex = offset;
    return sticky.exec(text);
  };
  return createToken({ name, pattern, line_breaks: name === 'space', ...(group && { group }) });
}

/** Takes all that lies past the limit as one token, so that a huge text is refused before it fills the memory. */
const excess = createToken({
  name: 'excess',
  pattern: (text, offset, tokens) => (tokens.length < LIMITS.fileWords ? null : [text.slice(offset)]),
  line_breaks: false,
});

/** A word may hold a soft hyphen, a mark of direction, or a joiner such as Persian and Hindi are spelled with. */
const IN_WORD = String.raw`[\p{L}\p{M}\p{N}_\u00ad\u200c-\u200f]`;

const lexer = new Lexer(
  [
    unicodeToken('space', /[\s\u00ad\u200b-\u200f\u2060]+/, Lexer.SKIPPED),
    unicodeToken('comment', /\/\/.*/, Lexer.SKIPPED),
    excess,
    unicodeToken('number', /(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?![\p{L}\p{N}_])/u),
    unicodeToken(
      'word',
      String.raw`[\p{L}\p{N}_]${IN_WORD}*(?:[-‐‑]\p{L}${IN_WORD}*)*(?:(?<=[nN])['’][tT]\b|(?<=\b(?:[yY]ou|[tT]hey|[wW]e))['’](?:re|ve)\b|(?<=\b(?:[iI]t|[tT]hat|[tT]here|[wW]ho))['’]s\b)?`,
    ),
    unicodeToken('possessive', String.raw`(?<=${IN_WORD})['’](?:[sS](?!\p{L})|(?<=[sS].))`),
    unicodeToken('text', /["“”„][^"“”„\r\n]*["“”]|['‘][^'‘’\r\n]*['’]/),
    unicodeToken('heading', /#(?<=^\s*#).*/),
    unicodeToken('sign', /[<>!]=|[,.:;()+*/<>=%−-]|(?<!\S)–(?=\d)/),
    unicodeToken('stop', /!(?=\s|$)/),
    unicodeToken('dash', /[—–]|(?<=\s)--(?=\s)/),
    unicodeToken('stray', /[^]/),
  ],
  { positionTracking: 'onlyStart' },
);

const AUXILIARY_BY_CONTRACTION = new Map([
  ['ca', 'can'],
  ['wo', 'will'],
  ['sha', 'shall'],
  ['re', 'are'],
  ['ve', 'have'],
  ['s', 'is'],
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
      const name = text.replace(/[\u00ad\u200e\u200f]/g, '').replace(/[‐‑]/g, '-');
      const word = name.toLowerCase();
      const [, pronoun, ending] = /^(.*)['’](re|ve|s)$/.exec(word) ?? [];
      if (pronoun)
        return [
          token('word', name, pronoun),
          token('word', name, AUXILIARY_BY_CONTRACTION.get(ending) ?? ending),
        ];
      const negated = word === 'cannot' ? 'can' : /^(.*)n['’]t$/.exec(word)?.[1];
      if (negated === undefined) return [token('word', name, word)];
      return [
        token('word', name, AUXILIARY_BY_CONTRACTION.get(negated) ?? negated),
        token('word', name, 'not'),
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
      return [token('sign', text, text.replace(/[−–]/, '-'))];
    case 'stop':
      return [token('sign', text, '.')];
    case 'dash':
      return [token('sign', text, '—')];
    default:
      return [token('stray', text, '')];
  }
}

/** Stops at the first token past the limit on words. */
export function tokenize(text: string): Token[] {
  const all = lexer.tokenize(text).tokens;
  const tokens: Token[] = [];
  for (const [index, found] of all.entries()) {
    const follows = (back: number, word: string): boolean => all[index - back]?.image.toLowerCase() === word;
    const hasGaps =
      found.tokenType.name === 'text' &&
      (follows(1, 'told') || (follows(1, 'shows') && follows(3, 'display')));
    for (const token of hasGaps ? withGaps(found) : tokensOf(found))
      if (tokens.push(token) > LIMITS.fileWords) return tokens;
  }
  return tokens;
}

/** In what someone is told or a display shows, square brackets hold phrases. They become round ones between the quoted parts. */
function* withGaps(found: IToken): Generator<Token> {
  const [whole] = tokensOf(found);
  if (whole.text === '') return yield whole;
  const parts = found.image.slice(1, -1).split(/(\[[^[\]]*\])/);
  let at = 1;
  for (const [index, part] of parts.entries()) {
    const [start, column] = [whole.start + at, whole.column + at];
    at += part.length;
    if (index % 2 === 0) {
      const end = start + part.length + Number(index === parts.length - 1);
      const opening = Number(index === 0);
      const text = part.normalize('NFC').replace(/\s/g, ' ');
      yield { ...whole, text, start: start - opening, end, column: column - opening };
      continue;
    }
    for (const token of tokenize(`(${part.slice(1, -1)})`)) {
      const place = { start: start + token.start, end: start + token.end, column: column + token.start };
      yield { ...token, ...place, line: whole.line };
    }
  }
}

/** Any word that the grammar does not reserve may be a name or a verb. */
export function isOpen(token: Token | undefined): boolean {
  return token?.type === 'word' && !RESERVED.has(token.word);
}
