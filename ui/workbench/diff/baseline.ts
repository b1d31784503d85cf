import type { Rules } from '../../../protocols/session.ts';

/** A switch or a setting counts as a sentence. */
function sentencesOf({ sources, without, settings }: Rules): Set<string> {
  const written = sources.flatMap(({ text }) =>
    text.replace(/\/\/.*|^\s*#.*/gm, '').split(/(?<=\.)\s|\n\s*\n/),
  );
  const all = [...written, ...without.map((name) => `-${name}`), ...Object.entries(settings).map(String)];
  return new Set(all.map((sentence) => sentence.trim().replace(/\s+/g, ' ')).filter(Boolean));
}

export function saySame(one: Rules, other: Rules): boolean {
  return [...sentencesOf(one)].join('\n') === [...sentencesOf(other)].join('\n');
}

/**
 * What `next` is to be compared with, given that `last` was compared with `base`. While the author works on one sentence,
 * its half-written forms are no baseline. Once they leave it as it is and change another, it is.
 */
export function baselineFor(base: Rules, last: Rules, next: Rules): Rules {
  if (saySame(last, next)) return base;
  const [old, between, fresh] = [base, last, next].map(sentencesOf);
  const isReworked = [...old, ...between].some(
    (sentence) =>
      old.has(sentence) !== between.has(sentence) && fresh.has(sentence) !== between.has(sentence),
  );
  return isReworked ? base : last;
}
