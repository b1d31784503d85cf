import { isLabel } from '../../charts/model/closed-words.ts';
import { PLAYER } from '../../charts/model/model.ts';
import { visitSyntax, type Happening, type Phrase, type RuleSyntax } from '../../grammar/parse/syntax.ts';
import { endsGame, verbKey, type Vocabulary } from '../../grammar/parse/vocabulary.ts';
import type { Sentence } from '../../grammar/text/sentences.ts';
import { PLAY_WORDS } from './lexicon.ts';

/** Tells the rules that mean just what their charts' own wording says from those that a rulebook's reader must see first. */

function happeningsOf(tree: unknown): Happening[] {
  const found: Happening[] = [];
  visitSyntax(tree, (node) => node.kind === 'happening' && found.push(node));
  return found;
}

function isPlayer({ players }: Vocabulary, subject: Phrase | undefined): boolean {
  if (subject?.kind === 'described') return subject.nouns[0].name === PLAYER && subject.determiner !== 'no';
  if (subject?.kind === 'name')
    return (
      players.some((name) => name.toLowerCase() === subject.words.join(' ').toLowerCase()) ||
      isLabel(subject.words[0])
    );
  return subject === undefined || (subject.kind === 'pronoun' && subject.word !== 'it');
}

function guessesAName({ names, objects, parts, adjectives }: Vocabulary, tree: RuleSyntax): boolean {
  let guesses = false;
  visitSyntax(tree, (node) => {
    if (node.kind === 'name')
      guesses ||= !(
        names.has(node.words.join(' ')) ||
        objects.has(node.words.join(' ')) ||
        adjectives.has(node.words.join(' ')) ||
        isLabel(node.words[0])
      );
    if (node.kind === 'part') guesses ||= !parts.has(node.name);
    if (node.kind === 'described')
      guesses ||=
        node.nouns[0].sort === 'unknown' ||
        node.adjectives.some(
          (word) => !adjectives.has(word) && word !== 'other' && word !== node.nouns[0].adjective,
        );
  });
  return guesses;
}

/** Only the charts' own wording gives things letters: "a Square T". */
export function hasLetters({ tokens }: Sentence, { nouns, objects }: Vocabulary): boolean {
  return tokens.some(
    ({ text }, at) =>
      at > 0 && /^[A-Z]\d?$/.test(text) && nouns.has(tokens[at - 1].word) && !objects.has(text),
  );
}

export function isPlain(
  vocabulary: Vocabulary,
  trees: ReadonlyMap<Sentence, RuleSyntax | undefined>,
): Set<Sentence> {
  const heard = [...trees.values()]
    .flatMap((tree) => happeningsOf(tree?.triggers))
    .map(({ action }) => action);
  const heardRoles = new Set(
    heard.flatMap(({ verb, args }) => args.map(({ role }) => `${verbKey(verb)} ${role}`)),
  );
  const labels = new Set([...vocabulary.labels].map(verbKey));
  // With no board, "play", "take" and "pass" mean what the program's own rules make of them.
  const heardVerbs = new Set(
    vocabulary.piled.size > 0 || vocabulary.placed.size === 0 ? heard.map(({ verb }) => verbKey(verb)) : [],
  );
  const isOwn = (key: string): boolean =>
    heardVerbs.has(key) || vocabulary.offered.has(key) || key === verbKey('move') || !PLAY_WORDS.has(key);
  const fits = (
    { subject, action, modality, anytime }: Happening,
    isStanding: boolean,
    own = '',
  ): boolean => {
    const key = verbKey(action.verb);
    const namesRule = labels.has(key) && (verbKey(own) !== key || modality !== 'may');
    if (action.verb.startsWith('#'))
      return !isStanding && (modality !== 'cannot' || action.verb !== '#capture');
    if (action.args.some(({ role }) => role === 'over' && !heardRoles.has(`${key} over`))) return false;
    const isOffered =
      vocabulary.offered.has(key) ||
      (heardVerbs.has(key) && vocabulary.piled.size > 0) ||
      key === verbKey('move');
    const isNew = modality === 'may' && (vocabulary.offered.size === 0 || !PLAY_WORDS.has(key)) && !namesRule;
    // "May pass at any time" gives up one's own turn.
    if (isStanding)
      return (
        isPlayer(vocabulary, subject) &&
        (modality === 'may' || modality === 'cannot') &&
        (isOffered || isNew || (isOwn(key) && !namesRule)) &&
        !(anytime && key === verbKey('pass'))
      );
    return (
      endsGame(action.verb) ||
      isOwn(key) ||
      (key === verbKey('capture') && isPlayer(vocabulary, subject) && action.args.length > 0)
    );
  };
  const all = [...trees].filter(([sentence, tree]) => {
    if (!tree || tree.example) return tree !== undefined;
    const happenings = happeningsOf(tree);
    if (hasLetters(sentence, vocabulary)) return true;
    // "Its owner moves again" gives a turn, and makes no move.
    const isAgain = ({ modality, at }: Happening): boolean =>
      modality === 'plain' && sentence.tokens[at[1] - 1].word === 'again';
    return (
      happenings.length > 0 &&
      !happeningsOf(tree.body).some(isAgain) &&
      happenings.every((each) => fits(each, tree.triggers.length === 0, sentence.label)) &&
      !guessesAName(vocabulary, tree)
    );
  });
  return new Set(all.map(([sentence]) => sentence));
}
