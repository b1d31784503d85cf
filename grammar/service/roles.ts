import type { Sentence, Source } from '../text/sentences.ts';
import type { Lexicon, Meaning } from './lexicon.ts';
import { mentionsIn } from './mentions.ts';

export const ROLES = [
  'keyword',
  'label',
  'section',
  'comment',
  'class',
  'object',
  'property',
  'value',
  'verb',
  'defined',
  'lifeline',
] as const;

export type Role = (typeof ROLES)[number];

/** A stretch of a file, by offsets. */
export interface Extent {
  start: number;
  end: number;
}

export interface RoleSpan extends Extent {
  role: Role;
}

function roleOf(meaning: Meaning): Role {
  if (meaning.sort === 'built-in') return meaning.entry.role;
  return meaning.sort === 'region' ? 'object' : meaning.sort === 'literal' ? 'value' : meaning.sort;
}

/** Between the words of sentences stand only comments, headings, labels and full stops. */
const ASIDE = /(?<comment>\/\/.*)|(?<section>#(?:(?!\/\/).)*)|[\p{L}\p{N}_][^:\r\n]*:/gu;

function asides(text: string, from: number, to: number): RoleSpan[] {
  if (to - from < 2) return [];
  return [...text.slice(from, to).matchAll(ASIDE)].map(({ 0: found, index, groups }) => ({
    start: from + index,
    end: from + index + found.trimEnd().length,
    role: groups?.comment ? 'comment' : groups?.section ? 'section' : 'label',
  }));
}

/** In order, with no overlap, and each within one line. Articles and prepositions have no role. */
export function rolesIn(lexicon: Lexicon, { file, text }: Source): RoleSpan[] {
  const spans: RoleSpan[] = [];
  let offset = 0;
  const pass = ({ start, end }: Extent, role?: Role, continues = false): void => {
    // The two halves of "cannot" share their place.
    if (start < offset) return;
    for (const aside of asides(text, offset, start)) spans.push(aside);
    if (role && continues && /^ +$/.test(text.slice(offset, start))) spans[spans.length - 1].end = end;
    else if (role) spans.push({ start, end, role });
    offset = end;
  };
  for (const sentence of lexicon.sentencesOf(file)) {
    const mentions = mentionsIn(lexicon, sentence);
    let next = 0;
    for (const [index, token] of sentence.tokens.entries()) {
      if (mentions[next]?.at[1] === index) next++;
      const mention = mentions[next]?.at[0] <= index ? mentions[next] : undefined;
      pass(token, mention && roleOf(mention.meaning), mention && mention.at[0] < index);
    }
    for (const cell of sentence.diagram?.flat() ?? []) pass(cell, cell.word === '.' ? undefined : 'value');
  }
  pass({ start: text.length, end: text.length });
  return spans;
}

/** Where a sentence stands, from its label to its full stop or the end of its diagram. */
export function extentOf(sentences: readonly Sentence[], index: number): Extent {
  const lastOf = ({ tokens, diagram }: Sentence): Extent =>
    diagram?.at(-1)?.at(-1) ?? tokens[tokens.length - 1];
  const { source, tokens, label } = sentences[index];
  const before = index > 0 ? lastOf(sentences[index - 1]).end : 0;
  const labelled = label ? asides(source.text, before, tokens[0].start) : [];
  const { end } = lastOf(sentences[index]);
  return {
    start: labelled.findLast(({ role }) => role === 'label')?.start ?? tokens[0].start,
    end: source.text[end] === '.' ? end + 1 : end,
  };
}
