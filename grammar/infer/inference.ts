import { isLabel } from '../../charts/model/closed-words.ts';
import { USER, KIND } from '../../charts/model/model.ts';
import { nearestName } from '../../charts/model/names.ts';
import { DIRECT, isWriteVerb } from '../../charts/model/query.ts';
import { inferProperty } from '../bind/names.ts';
import { isPiece } from '../bind/phrases.ts';
import { isGesture, isParticiple, isPast, isThirdPerson, singular } from '../text/inflection.ts';
import { isOpen, type Token } from '../text/lexer.ts';
import { attempt } from '../text/mistake.ts';
import { sameName, type ModelBuilder } from '../declare/model-builder.ts';
import { ownActKey } from './passives.ts';
import type { Context } from '../bind/scope.ts';
import { spanOf, type Sentence } from '../text/sentences.ts';
import { visitSyntax, type Action, type Phrase, type RuleSyntax } from '../parse/syntax.ts';
import { verbKey } from '../parse/vocabulary.ts';

/** What the sentences imply about the model, gathered before any is bound so that their order does not matter. */

export interface Parsed {
  sentence: Sentence;
  tree: unknown;
}

/** Nouns after "any", "every" and "that" are classes. A game with a board declares all of its own. */
export function inferClasses(
  builder: ModelBuilder,
  sentences: Sentence[],
  isDefinition: (sentence: Sentence) => boolean,
): void {
  if (builder.model.board) return;
  const { nouns, adjectives, objects } = builder.vocabulary;
  const declared = nouns.entries().map(({ name }) => name);
  const add = (sentence: Sentence, index: number, mayBePlural = false): void => {
    const { text: written, word } = sentence.tokens[index];
    const text = mayBePlural && isThirdPerson(word) ? singular(written) : written;
    if (
      /^(?:number|value|order|time|seconds?|minutes?|hours?)$/.test(word) ||
      nouns.has(text) ||
      nearestName(text, declared)
    )
      return;
    if (!objects.has(text)) builder.addClass(text, spanOf(sentence, [index, index + 1]), false);
  };
  const unclear: { sentence: Sentence; run: number[] }[] = [];
  const afterThat: typeof unclear = [];
  for (const sentence of sentences) {
    const { tokens } = sentence;
    for (const [index, { word }] of tokens.entries()) {
      const isCounted =
        index > 1 &&
        `${tokens[index - 2].word} ${tokens[index - 1].word}` === 'number of' &&
        isThirdPerson(word) &&
        word !== 'times';
      const isDescribed = tokens[index + 1]?.word === 'whose' && !isLabel(word);
      const before = tokens[index - 1]?.word;
      const isAll =
        before === 'all'
          ? isThirdPerson(word)
          : before === 'no' && /^(?:is|are)$/.test(tokens[index + 1]?.word);
      if (isOpen(tokens[index]) && (isDescribed || isAll || (isCounted && !isOpen(tokens[index + 1]))))
        add(sentence, index, true);
      const run = wordRun(tokens, index + (tokens[index + 1]?.word === 'other' ? 2 : 1)).filter(
        (at) => !adjectives.has(tokens[at].text),
      );
      if (run.length === 0 || (tokens[run[0]].word === 'move' && /^sees?$/.test(before))) continue;
      const labelled = run.length > 1 && isLabel(tokens[run[1]].text);
      if (['any', 'every', 'each', 'another'].includes(word)) {
        if (run.length === 1 || labelled) add(sentence, run[0]);
        else unclear.push({ sentence, run });
      } else if (word === 'that') afterThat.push({ sentence, run: [index - 1, run[0]] });
      else if (
        /^(?:the|an?)$/.test(word) &&
        (index === 0 || !isLabel(tokens[index].text)) &&
        (labelled ? isLifeline(tokens, run) : index === 0 && word !== 'the' && isDefinition(sentence))
      )
        add(sentence, run[0]);
    }
  }
  const values = new Set(
    sentences.flatMap(({ tokens }) =>
      tokens
        .filter((_, at) => /^(?:to|is|becomes?|turns?)$/.test(tokens[at - 1]?.word))
        .map(({ word }) => word),
    ),
  );
  for (const { sentence, run } of unclear) {
    const { tokens } = sentence;
    if (run.some((at) => nouns.has(tokens[at].text))) continue;
    // As an object, "any red button" ends in its noun; as a subject, "any Square flashes" starts with it.
    const before = tokens[run[0] - 2];
    const isObject =
      isOpen(before) &&
      !isOpen(tokens[run[run.length - 1] + 1]) &&
      !isThirdPerson(tokens[run[run.length - 1]].word);
    const [first] = run;
    const isValue = isPast(tokens[first].word) || values.has(tokens[first].word);
    // A first word that is nowhere a value is part of the noun: "any floor button".
    if (isObject && !isValue && run.length === 2)
      builder.addClass(
        run.map((at) => tokens[at].text).join(' '),
        spanOf(sentence, [first, first + 2]),
        false,
      );
    else add(sentence, isObject ? run[run.length - 1] : run[isValue ? 1 : 0]);
  }
  for (const { sentence, run } of afterThat) {
    const before = sentence.tokens[run[0]];
    const isRelative =
      before &&
      (nouns.has(before.text) || isLabel(before.text) || /^(?:after|such|case|provided)$/.test(before.word));
    if (!isRelative && !isThirdPerson(sentence.tokens[run[1]].word)) add(sentence, run[1]);
  }
}

function wordRun(tokens: Token[], from: number): number[] {
  const run = [];
  for (let at = from; isOpen(tokens[at]) && tokens[at].word !== 'other' && run.length < 3; at++) run.push(at);
  return run;
}

/** "The Square S" is a lifeline if S comes again or "Square" has a capital; "the lamp L1" may be just a name. */
function isLifeline(tokens: Token[], [noun, label]: number[]): boolean {
  const again = tokens.some(
    (each, at) => at !== label && each.key === tokens[label].key && tokens[at - 1]?.key !== tokens[noun].key,
  );
  return again || /^\p{Lu}/u.test(tokens[noun].text);
}

function itemsOf(phrase: Phrase | undefined): Phrase[] {
  return !phrase ? [] : phrase.kind === 'list' ? phrase.items : [phrase];
}

/** Verbs, and the values that are written, which tell a state ("is locked") from an event ("is pressed"). */
export function inferVerbs({ builder, verbs }: Context, parsed: Parsed[], written: Set<string>): void {
  const note = (action: Action): void => {
    const key = verbKey(action.verb);
    builder.vocabulary.addVerb(action.verb);
    const direct = action.args.find(({ role }) => role === DIRECT)?.phrase;
    const pieces = itemsOf(direct)
      .filter((item) => item.kind === 'described')
      .filter(isPiece);
    const has = (role: string): boolean => action.args.some((arg) => arg.role === role);
    const vague = pieces.every(({ determiner, possessor }) => determiner === 'a' && !possessor);
    if (builder.model.pieces.length === 0) return;
    const isAnyKind = direct?.kind === 'described' && direct.nouns[0].name === KIND;
    if (isAnyKind && has('on')) verbs.takingKind.add(key);
    else if (key === verbKey('move') || (pieces.length > 0 && (has('from') || (has('to') && !vague))))
      verbs.travelling.add(key);
    else if (
      pieces.length > 0 &&
      pieces.every(({ determiner }) => determiner === 'a' || determiner === 'none')
    ) {
      const placed =
        action.args.length > 1 ||
        pieces[0].modifiers.some((each) => each.kind === 'at' && each.phrase.kind !== 'stripe');
      if (placed || key === verbKey('choose') || (vague && pieces.length > 1)) verbs.takingKind.add(key);
    }
  };
  for (const { tree } of parsed) {
    visitSyntax(tree, (node) => {
      if (node.kind !== 'happening') return;
      const { action } = node;
      if (!action.verb.startsWith('#')) note(action);
      if (action.args.length === 0 && node.subject) verbs.ownActs.add(ownActKey(node.subject, action.verb));
      if (node.modality === 'may' && !action.verb.startsWith('#')) verbs.offered.add(verbKey(action.verb));
      for (const { phrase } of isWriteVerb(action.verb) ? action.args : []) {
        if (phrase.kind === 'name') written.add(phrase.words.join(' ').toLowerCase());
        if (phrase.kind === 'literal') written.add(String(phrase.value).toLowerCase());
      }
    });
  }
}

/** A participle that a rule tests, and that is nobody's verb, names a state: "if the Square is highlighted". */
export function inferStates({ builder, writtenValues }: Context, rules: RuleSyntax[]): void {
  const tests = rules.flatMap(({ triggers, body }): unknown[] => {
    const guards: unknown[] = triggers.some(({ kind }) => kind === 'happening') ? [triggers] : [];
    visitSyntax(body, (node) => (node.kind === 'if' || node.kind === 'while') && guards.push(node.guard));
    return guards;
  });
  visitSyntax(tests, (node) => {
    const word =
      node.kind === 'is' && node.phrase.kind === 'name' ? node.phrase.words.join(' ').toLowerCase() : '';
    if (isParticiple(word) && !isGesture(word) && !builder.vocabulary.verb(word)) writtenValues.add(word);
  });
}

/** Senders, owners and what the user handles are objects. Then, in what is tested or changed, the last word is a property. */
export function inferNames({ builder }: Context, parsed: Parsed[]): void {
  const objects: { words: string[]; sentence: Sentence; phrase: Phrase }[] = [];
  const tested: typeof objects = [];
  for (const { sentence, tree } of parsed) {
    // A definition's labels stand in its head, which is no part of its tree.
    const locals = sentence.tokens
      .filter(
        ({ text }, at, all) => at > 0 && isLabel(text) && builder.vocabulary.nouns.has(all[at - 1].text),
      )
      .map(({ text }) => text);
    visitSyntax(tree, (node) => {
      if ((node.kind === 'described' || node.kind === 'wildcard') && node.label) locals.push(node.label);
      if (node.kind === 'wildcard') locals.push('number', 'value');
      if (node.kind === 'assignment' && node.name.kind === 'name') locals.push(node.name.words.join(' '));
    });
    const collect = (
      into: typeof objects,
      list: Phrase | undefined,
      accept: (phrase: Phrase & { kind: 'name' }) => boolean = () => true,
    ): void => {
      for (const phrase of itemsOf(list)) {
        if (phrase.kind !== 'name' || !accept(phrase)) continue;
        const { words } = phrase;
        const isLocal = locals.some((local) => sameName(local, words[0]) || sameName(local, words.join(' ')));
        if (!isLocal && !(builder.model.board && isLabel(words[0]))) into.push({ words, sentence, phrase });
      }
    };
    visitSyntax(tree, (node) => {
      if (node.kind === 'part') collect(objects, node.owner);
      if (node.kind === 'statement') collect(tested, node.subject);
      if (node.kind === 'compare') collect(tested, node.phrase);
      if (node.kind === 'arithmetic') for (const side of [node.left, node.right]) collect(tested, side);
      if (node.kind !== 'happening') return;
      const { subject, action } = node;
      if (isWriteVerb(action.verb)) {
        const isLone = ({ words }: Phrase & { kind: 'name' }): boolean =>
          action.ofState === true &&
          (words.length === 1 || builder.vocabulary.nouns.has(words[words.length - 1]));
        collect(objects, subject, isLone);
        collect(tested, subject, (phrase) => !isLone(phrase));
      } else if (!action.verb.startsWith('#')) {
        collect(objects, subject);
        const byUser =
          node.passive === true || (subject?.kind === 'name' && sameName(subject.words.join(' '), USER));
        if (byUser)
          collect(objects, action.args.find(({ role }) => role === DIRECT)?.phrase, ({ article }) => article);
      }
    });
  }
  const isNew = (words: string[]): boolean => {
    const whole = words.join(' ');
    const isPart = words.some((_, split) => {
      // In "the lead's suit", the lead may be a property that holds an object.
      if (builder.classNamed(builder.unownedProperty(words.slice(0, split).join(' '))?.type ?? ''))
        return true;
      const owner = split > 0 ? builder.classOf(words.slice(0, split).join(' ')) : undefined;
      return owner && (owner.declared || builder.propertyOf(owner.name, words.slice(split).join(' ')));
    });
    return (
      !builder.classOf(whole) &&
      !builder.vocabulary.names.has(whole) &&
      !isPart &&
      !nearestName(whole, builder.declaredNames)
    );
  };
  // A mistake found here is found again, and reported, when its sentence is bound.
  const quietly = (work: () => unknown): unknown => attempt(work, () => {});
  for (const { words, sentence, phrase } of objects)
    if (isNew(words)) quietly(() => builder.object(words.join(' '), spanOf(sentence, phrase.at)));
  for (const { words, sentence, phrase } of tested.sort(
    (one, other) => other.words.length - one.words.length,
  )) {
    const span = spanOf(sentence, phrase.at);
    const isMember = words.length > 1 && builder.vocabulary.nouns.has(words[words.length - 1]);
    if (isNew(words))
      quietly(() =>
        isMember ? builder.object(words.join(' '), span, false, true) : inferProperty(builder, words, span),
      );
  }
}
