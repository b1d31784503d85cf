import type { Fix } from '../../charts/model/diagnostic.ts';
import { Input, KEYWORDS } from '../../grammar/parse/readings.ts';
import { verbKey, type Vocabulary } from '../../grammar/parse/vocabulary.ts';
import { stem } from '../../grammar/text/inflection.ts';
import { isOpen } from '../../grammar/text/lexer.ts';
import { Mistake, unknownName } from '../../grammar/text/mistake.ts';
import { spanOf, type Sentence } from '../../grammar/text/sentences.ts';
import { laws } from './laws.ts';
import { reworded } from './rewording.ts';
import { hasLetters } from './plain.ts';

/** Says where a rulebook's sentence stopped being understood, and how such a rule is worded. */

function adviceFor({ tokens }: Sentence, { nouns, mark, offered }: Vocabulary): string {
  const says = (pattern: RegExp): boolean => tokens.some(({ word }) => pattern.test(word));
  const kinds = [...new Set(nouns.entries().flatMap(({ name, sort }) => (sort === 'kind' ? [name] : [])))];
  const [one = mark ? 'mark' : 'piece', other = one] = kinds.slice(-2).toReversed();
  const isMoving =
    kinds.length > 1 || !['place', 'drop', 'mark', 'play'].some((verb) => offered.has(verbKey(verb)));
  if (says(/^(?:drawn?|tied?)$/))
    return `A draw reads like "The game is drawn if neither player has a ${other}." or "The game is drawn after 30 moves each."`;
  if (says(/^(?:wins?|loses?|drawn?|winner)$/))
    return `An ending reads like "A player who ${isMoving ? `captures a ${other}` : 'plays in a corner'} wins." or "A player loses if they have no ${one} on the edge."`;
  if (says(/^(?:starts?|begins?)$/))
    return `A set-up reads like "… goes first.", "… starts with a ${one} on a1." or "Both players start without …".`;
  if (says(/^(?:must|compulsory)$/))
    return `A duty reads like "If you can ${isMoving ? 'capture' : 'play in a corner'}, you must." or "Each player's first move must be on the edge."`;
  if (says(/^(?:not|never|no|only|nobody|neither)$/))
    return isMoving
      ? `A ban reads like "A ${one} cannot capture a ${other}." or "A ${other} may not move backward unless …".`
      : `A ban reads like "A player may not play on the edge unless …" or "You may only play next to one of your own pieces."`;
  return isMoving
    ? `A move reads like "A ${other} may also move one square diagonally.", and what follows from one like "When a ${one} captures, it becomes a ${other}."`
    : 'A rule reads like "A player who plays in a corner moves again." or "Once per game, a player may pass."';
}

export function refusalOf(written: Sentence, vocabulary: Vocabulary): Mistake | undefined {
  const sentence = reworded(written, vocabulary);
  const { tokens } = sentence;
  const input = new Input(sentence, vocabulary, { isClosed: true });
  const whole = laws(input, 0).map(({ end }) => end);
  if (
    vocabulary.placed.size === 0 ||
    hasLetters(sentence, vocabulary) ||
    (tokens[0].word.startsWith('when') &&
      /^(?:player|user)$/.test(tokens[2]?.word) &&
      tokens[1].word === 'the')
  )
    return undefined;
  const from = Math.min(input.furthest, tokens.length - 1);
  const advice = adviceFor(sentence, vocabulary);
  const known = [...vocabulary.allWords(), ...KEYWORDS].flatMap((name) => name.toLowerCase().split(' '));
  const stranger = tokens[from];
  // Another form of a known word is no slip.
  if (
    isOpen(stranger) &&
    !known.some((word) => stem(word) === stranger.stem) &&
    !vocabulary.nouns.has(stranger.word)
  ) {
    const slip = unknownName(
      spanOf(sentence, [from, from + 1]),
      stranger.text,
      `"${stranger.text}" is not a word of this game.`,
      known,
      advice,
    );
    if (slip.diagnostic.fixes.length > 0) return slip;
  }
  const stop = tokens.findIndex(({ word }, at) => at > from && /^[,;]$/.test(word));
  const end = Math.max(0, ...whole);
  const isCut = end > 2 && /^[,;(—]$/.test(tokens[end]?.word);
  const span = spanOf(
    sentence,
    isCut ? [end + 1, tokens.length] : [from, Math.min(stop < 0 ? tokens.length : stop, from + 5)],
  );
  const fixes: Fix[] = isCut
    ? [{ title: 'Leave those words out', start: tokens[end - 1].end, end: spanOf(sentence).end, text: '' }]
    : [];
  const problem =
    input.furthest >= tokens.length
      ? 'These words are known, but not together.'
      : `"${span.text}" is not understood here.`;
  return new Mistake(
    'syntax',
    input.furthest >= tokens.length && !isCut ? spanOf(sentence) : span,
    `${problem} ${isCut ? 'The words before it are a rule as they stand.' : advice}`,
    fixes,
  );
}

function neighbourWords({ tokens }: Sentence): number[] {
  return tokens.flatMap(({ word }, at) =>
    /^(?:next|adjacent)$/.test(word) && tokens[at + 1]?.word === 'to' ? at : [],
  );
}

/** "Next to" takes in the diagonals. In a variant of a game that never does, that is unlikely to be meant. */
export function refuseLooseNeighbours(sentence: Sentence, all: Sentence[]): void {
  const [at] = neighbourWords(sentence);
  if (
    at === undefined ||
    sentence.tokens.some(({ word }) => /^(?:orthogonal|diagonal|direction|horizontal|vertical)/.test(word))
  )
    return;
  const ways = all
    .filter(({ source }) => source === all[0].source && source !== sentence.source)
    .flatMap((each) => neighbourWords(each).map((index) => each.tokens[index - 1]?.word));
  if (ways.length === 0 || ways.some((way) => way !== 'orthogonally')) return;
  const span = spanOf(sentence, [at, at + 2]);
  const fixes = ['orthogonally next to', 'one step from'].map((text) => ({
    title: `Say "${text}"`,
    start: span.start,
    end: span.end,
    text,
  }));
  throw new Mistake(
    'ambiguous',
    span,
    `This game's neighbours are orthogonal. Say "orthogonally next to", or "one step from" to take in the diagonals.`,
    fixes,
  );
}
