import { diagnostic, NOWHERE, type Diagnostic, type Span } from '../charts/model/diagnostic.ts';
import { LIMITS } from '../charts/model/limits.ts';
import { nameKey } from '../charts/model/names.ts';
import { Mistake, spanOfName, unknownName } from './text/mistake.ts';
import { tooDeep } from './parse/readings.ts';
import { spanOf, splitSentences, type Sentence, type Source } from './text/sentences.ts';

/** The sentences of a file that is within the limits. */
export function sentencesOf(source: Source): Sentence[] {
  refuseUnreadable(source);
  const sentences = splitSentences(source);
  if (sentences.length <= LIMITS.fileSentences) return sentences;
  const message = `A rule file may hold at most ${LIMITS.fileSentences.toLocaleString('en')} sentences. Split it into several.`;
  throw new Mistake('limit', spanOf(sentences[LIMITS.fileSentences]), message);
}

/** Refuses a file that is too large, or whose bytes were not text in UTF-8. */
function refuseUnreadable({ file, text }: Source): void {
  const whole = { file, line: 1, column: 1, start: 0, end: 0, text: '' };
  if (text.length > LIMITS.fileCharacters) {
    throw new Mistake(
      'limit',
      whole,
      `A rule file may hold at most ${LIMITS.fileCharacters / 1e6} MB. Split it into several.`,
    );
  }
  const at = ['\0', '\ufffd'].map((sign) => text.indexOf(sign)).find((index) => index >= 0);
  if (at === undefined) return;
  const place = spanOfName({ ...whole, text: text.slice(0, at + 1) }, text[at]);
  throw new Mistake(
    'syntax',
    place,
    'This file is not UTF-8 text, or holds a damaged character here. Save it again with the encoding UTF-8.',
  );
}

/** Refuses, before any reading, what no reading could save. */
export function refuseMalformed(sentence: Sentence): void {
  const { tokens } = sentence;
  if (tokens.length > LIMITS.fileWords) {
    const message = `A file may hold at most ${LIMITS.fileWords.toLocaleString('en')} words and signs. Split it into several.`;
    throw new Mistake('limit', spanOf(sentence, [0, 1]), message);
  }
  if (tokens.length > LIMITS.sentenceWords) {
    const message = `A sentence may have at most ${LIMITS.sentenceWords} words. Split it, and check for a missing full stop.`;
    throw new Mistake('limit', spanOf(sentence, [0, 1]), message);
  }
  let depth = 0;
  for (const [index, { type, text, word }] of tokens.entries()) {
    depth += word === '(' ? 1 : word === ')' ? -1 : 0;
    if (depth > LIMITS.nesting) throw tooDeep(sentence, index);
    if (type !== 'stray') continue;
    const code = `U+${text.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
    let message = `${/[\p{P}\p{S}]/u.test(text) ? `"${text}"` : `The character ${code}`} has no meaning in a rule. Take it out, or put it in quotes.`;
    if (/["“”'‘’]/.test(text))
      message = 'This quotation mark has no partner on its line. Close the quotation.';
    throw new Mistake('syntax', spanOf(sentence, [index, index + 1]), message);
  }
}

/** What a sentence with no label is called. */
export function placeOf({ source, tokens }: Sentence): string {
  return `${source.file.replace(/^.*[\\/]/, '')}:${tokens[0].line}`;
}

/** Names each sentence, and finds those that `--without` or "does not apply" leaves out. */
export function selectSentences(
  sentences: Sentence[],
  without: readonly string[],
  switchedOff: { name: string; sort?: 'rule' | 'section'; span: Span }[],
  standard: Sentence[] = [],
): { names: Map<Sentence, string>; dropped: Set<Sentence>; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const dropped = new Set<Sentence>();
  const all = [...sentences, ...standard];
  const asked: typeof switchedOff = [...without.map((name) => ({ name, span: NOWHERE })), ...switchedOff];
  for (const { name, sort, span } of asked) {
    const named = (isSame: (own: string) => boolean): Record<'rule' | 'section', Sentence[]> => ({
      rule: all.filter((each) => isSame(each.label ?? placeOf(each))),
      section: all.filter((each) => each.section !== '' && isSame(each.section)),
    });
    // A rule and a section may have names that differ only in spacing or case, so the very spelling comes first.
    const matches = [named((own) => own === name), named((own) => nameKey(own) === nameKey(name))];
    const found =
      [
        ...(sort ? matches.map((match) => match[sort]) : []),
        ...matches.map(({ rule, section }) => [...rule, ...section]),
      ].find((some) => some.length > 0) ?? [];
    for (const sentence of found) dropped.add(sentence);
    if (found.length > 0) continue;
    const known = sentences.flatMap(({ label, section }) => [label ?? '', section]).filter(Boolean);
    diagnostics.push(
      unknownName(
        span,
        name,
        `No rule or section is called "${name}".`,
        known,
        'Use a label or a heading from the rules.',
      ).diagnostic,
    );
  }
  const names = new Map<Sentence, string>();
  const taken = new Map<string, Sentence[]>();
  for (const sentence of all.filter((each) => !dropped.has(each))) {
    const name = sentence.label ?? placeOf(sentence);
    const namesakes = taken.get(name) ?? [];
    taken.set(name, namesakes);
    names.set(sentence, namesakes.push(sentence) === 1 ? name : `${name} (${namesakes.length})`);
    if (namesakes.length === 1 || !sentence.label || standard.includes(sentence)) continue;
    const message = `Two rules are labelled ${name}; the other is at ${placeOf(namesakes[0])}. Give each its own label.`;
    diagnostics.push(
      diagnostic('similar-name', spanOf(sentence), message, { rules: [name, names.get(sentence) ?? name] }),
    );
  }
  return { names, dropped, diagnostics };
}
