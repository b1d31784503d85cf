import { Mistake } from '../text/mistake.ts';
import type { ModelBuilder } from '../declare/model-builder.ts';
import { spanOf, type Sentence } from '../text/sentences.ts';
import type { Vocabulary } from './vocabulary.ts';

const UNIT = '(?:milli)?seconds?|minutes?|hours?|days?';

/** Turns of phrase that would pass for names or plain messages, and so would quietly do nothing of what they say. */
const IDIOMS: [RegExp, string][] = [
  [/(?<!occurred )\bbefore\b/, 'Parts happen in the order written: join them with "and then".'],
  [
    /\bas soon as\b|\bwaits? (?:for|until) (?:the|a|an|any) (?!\S+ (?:times|plus|minus) )/,
    'Put both events after "when": "when the user taps and then the door closes, …".',
  ],
  [
    /\bfor the \w+ time\b/,
    'Count the times in a property: "the tap count increases, if the tap count is 1, …".',
  ],
  [/\bsometimes\b/, 'Give the chance: "with a chance of 50 percent …".'],
  [
    new RegExp(`\\bforever\\b|\\bevery (?:\\S+ )?(?:${UNIT})\\b`),
    'Write a loop: "as long as the user does not press stop, the lamp blinks and 2 seconds elapse".',
  ],
  [/\bwithout\b/, 'Leave out what does not happen, or forbid it with "cannot".'],
  [/\bat (?:most|least) (?:once|twice)\b/, 'Say how often, as in "the bell rings twice".'],
  [/\bup to \S+ (?:steps|squares|cells|spaces)\b/, 'Say how near: "to any Square within 2 steps of it".'],
  [/\bup to \d/, 'Test the limit: "if the volume is less than 10, the volume increases".'],
  [/(?<!\b(?:is|are) )\bno longer\b/, 'Forbid it: "the watch cannot beep until …".'],
  [
    /\bmoves? (?:\S+ ){0,3}like\b/,
    'Offer the moves themselves: "the player may move their knight to any Square next to it".',
  ],
];

/** Refuses a rule that uses one, unless the program has made it a word of its own. */
export function refuseIdioms(sentence: Sentence, vocabulary: Vocabulary): void {
  const words = sentence.tokens.map(({ word }) => word || '_').join(' ');
  for (const [idiom, advice] of IDIOMS) {
    const found = idiom.exec(words);
    if (
      !found ||
      vocabulary
        .allWords()
        .some((known) => known.toLowerCase() === found[0].split(' ').at(-1) && !vocabulary.verb(known))
    )
      continue;
    const from = words.slice(0, found.index).split(' ').length - 1;
    const span = spanOf(sentence, [from, from + found[0].trim().split(' ').length]);
    throw new Mistake('syntax', span, `"${span.text}" is not part of the language. ${advice}`);
  }
}

export const ENDING_ADVICE =
  'Say when the game ends: "when the turn passes, if the player has no legal move, the player loses", or "when the player moves, in the end, if …, the player wins".';

/** "A player wins if …" would pass for a definition, and nobody would ever win. */
export function refuseBareEnding(sentence: Sentence, { model }: ModelBuilder): void {
  const [head] = sentence.tokens
    .map(({ word }) => word)
    .join(' ')
    .split(/ (?:if|when) /);
  if (
    model.players.length > 0 &&
    / (?:wins|loses)(?: the game)?$|^the game (?:is drawn|is a draw|ends)/.test(head)
  )
    throw new Mistake('syntax', spanOf(sentence), `This does not say when to look. ${ENDING_ADVICE}`);
}
