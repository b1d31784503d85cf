import { CARDINALS, PARTICLES, RESERVED, TENS } from './closed-words.ts';
import { GAME, KIND, SYSTEM, type ObjectClass, type Value } from './model.ts';
import { DIRECT, GAP, TELL } from './query.ts';

/** How names and values are put into English that the grammar reads back. */

/** "An hour" and "an uncle", but "a user" and "a unit". */
const VOWEL_SOUND = /^(?:hour|honest|hono|heir|(?!us[eu]|uni[tocfqv]|uti|eu|one\b)[aeiou])/i;

export function withArticle(noun: string): string {
  return `${VOWEL_SOUND.test(noun) ? 'an' : 'a'} ${noun}`;
}

/** A number with no exponent, which the grammar does not read. */
export function numberText(value: number): string {
  if (Number.isSafeInteger(value)) return String(value);
  return value.toLocaleString('en', { useGrouping: false, maximumFractionDigits: 20 });
}

/** Besides the reserved words, those that the grammar reads as a value or a part of one. */
const MEANINGFUL =
  /^(?:nobody|someone|anyone|anything|something|once|twice|half|even|odd|also|\p{L}+ly|\p{L})$/u;

function needsQuotes(value: string): boolean {
  const word = value.toLowerCase();
  return (
    (RESERVED.has(word) && !PARTICLES.has(word)) ||
    CARDINALS.includes(word) ||
    TENS.includes(word) ||
    MEANINGFUL.test(word)
  );
}

/** A value, given the class that it is an object of, if any. */
export function valueText(value: Value, of?: ObjectClass): string {
  if (typeof value === 'number') return numberText(value);
  if (typeof value !== 'string') return value === null ? 'nothing' : String(value);
  if (of?.article !== undefined) return `${of.article} ${value}`.trim();
  if (of?.name === KIND || of?.indefinite) return withArticle(value);
  if (of?.lone || (of && !of.declared && /[ _]/.test(value))) return `the ${value}`;
  const isPlain = /^\p{L}[\p{L}\p{M}\p{N}_]*$/u.test(value) && (of !== undefined || !needsQuotes(value));
  return isPlain ? value : `"${value}"`;
}

/** "The oven program", "e4's mark", "the score". */
export function propertyText(owner: string, name: string, of?: ObjectClass): string {
  if (of?.lone)
    return of.objects[0] === GAME || of.objects[0] === SYSTEM
      ? `the ${name}`
      : `the ${of.objects[0]} ${name}`;
  return `${owner}'s ${name}`;
}

/** The words of a telling, with its gaps filled. */
export function toldText(verb: string, fillings: string[]): string {
  return verb
    .slice(TELL.length)
    .split(GAP)
    .reduce((text, words, index) => text + (fillings[index - 1] ?? '') + words);
}

/** A coined verb with its arguments. An adverb or a particle comes last: "warns the cook loudly". */
export function actionText(verb: string, args: [role: string, text: string][]): string {
  if (verb.startsWith(TELL))
    return `is told "${toldText(
      verb,
      args.map(([, text]) => `[${text.replaceAll('"', '')}]`),
    )}"`;
  const [, head = verb, tail] = /^(\S+) (\p{L}{3,}ly|on|in)$/u.exec(verb) ?? [];
  return [
    head,
    ...args.map(([role, text]) => (role === DIRECT ? text : `${role} ${text}`)),
    ...(tail ? [tail] : []),
  ].join(' ');
}
