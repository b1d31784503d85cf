import { diagnostic, type Diagnostic } from '../charts/model/diagnostic.ts';
import { append } from '../charts/model/names.ts';
import { isOpen, tokenize } from './text/lexer.ts';
import { spanOf, type Sentence } from './text/sentences.ts';

const OPENING = 'This only names';

export function isUnusedWord({ message }: Diagnostic): boolean {
  return message.startsWith(OPENING);
}

/**
 * Reports the words that a game declares or defines and never uses. In a variant that is an error, since "A king has an
 * extra life" would otherwise pass for a rule. `coined` gives each sentence's new words, and where its body starts.
 */
export function unusedWords(
  sentences: Sentence[],
  coined: ReadonlyMap<Sentence, { names: string[]; bodyFrom: number }>,
  isInVariant: (sentence: Sentence) => boolean,
): Diagnostic[] {
  const users = new Map<string, Sentence[]>();
  for (const sentence of sentences) {
    const used = [
      ...sentence.tokens.slice(coined.get(sentence)?.bodyFrom ?? 0),
      ...(sentence.diagram?.flat() ?? []),
    ];
    for (const stem of new Set(used.map((token) => token.stem))) append(users, stem, sentence);
  }
  const isUsed = (name: string): boolean => {
    if (!tokenize(name).some(isOpen)) return true;
    const [first = [], ...rest] = tokenize(name)
      .filter(isOpen)
      .map(({ stem }) => users.get(stem) ?? [])
      .sort((one, other) => one.length - other.length);
    return (
      first.some((sentence) => rest.every((others) => others.includes(sentence))) ||
      users.has(tokenize(name.replaceAll(' ', ''))[0]?.stem)
    );
  };
  return [...coined].flatMap(([sentence, { names }]) => {
    const unused = names.find((name) => !isUsed(name));
    if (unused === undefined) return [];
    const message = `${OPENING} "${unused}", which no other sentence uses, so it changes nothing in play. Use it in a rule, or say "when …", or what may or must happen.`;
    return [
      diagnostic(isInVariant(sentence) ? 'unknown-name' : 'unused', spanOf(sentence), message, {
        rules: sentence.label ? [sentence.label] : [],
      }),
    ];
  });
}
