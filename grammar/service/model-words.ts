import { DETERMINERS } from '../../charts/model/closed-words.ts';
import { KIND, PLAYER, TRUTH, WORD, type Property } from '../../charts/model/model.ts';
import { nameKey } from '../../charts/model/names.ts';
import { valueText } from '../../charts/model/wording.ts';
import { plural, singular } from '../text/inflection.ts';
import type { Token } from '../text/lexer.ts';
import type { Wanted } from '../parse/readings.ts';
import { describeType } from '../declare/types.ts';
import type { Template } from '../parse/vocabulary.ts';
import type { Suggestion } from './completion.ts';
import type { Expectations } from './expectations.ts';
import type { Lexicon } from './lexicon.ts';
import { ownerBefore, takesBareVerb, type Mention } from './mentions.ts';
import { RANK } from './ranks.ts';
import type { Role } from './roles.ts';
import type { Unfinished } from './unfinished.ts';
import { valuesGivenTo, verbsSentBy } from './uses.ts';

const BEFORE_A_VALUE =
  /^(?:(?:is|are)(?: not| set to| initially)?|equals?|(?:\w+ )?changes? (?:to|from))(?: .*(?:\bor|,|\bto))?$/;
const BEFORE_A_STATE = /^(?:(?:is|are|be)(?: not| no longer)?|becomes?)$/;
const BEFORE_A_CLAUSE = /^(?:when|whenever|if|unless|then|otherwise|,|;)$/;
const BOARD_ADJECTIVES = ['empty', 'occupied', 'light', 'dark'];
const FEW_OBJECTS = 12;

function suggest(role: Role, rank: number, detail: string, texts: readonly string[]): Suggestion[] {
  return texts.map((text) => ({ text, role, detail, rank }));
}

/** Suggestions that are the author's own words, for the end of an unfinished sentence. */
export class ModelWords {
  private readonly lexicon: Lexicon;
  private readonly tokens: Token[];
  private readonly mentions: Mention[];
  private readonly written: Unfinished;

  constructor(written: Unfinished) {
    this.written = written;
    this.lexicon = written.lexicon;
    this.tokens = written.tokens;
    this.mentions = written.mentions;
  }

  suggestions(wanted: Expectations['wanted']): Suggestion[] {
    const distinct = new Map(
      wanted.flatMap(({ at, what }) =>
        'sort' in what || 'shape' in what ? [[`${at} ${JSON.stringify(what)}`, { at, what }]] : [],
      ),
    );
    return [...distinct.values()].flatMap(({ at, what }) => {
      const begun = this.tokens.slice(at).map(({ key }) => key);
      return this.wordsFor(what, at).flatMap((each) => {
        const words = each.text.split(' ');
        const fits =
          words.length > begun.length && begun.every((key, index) => nameKey(words[index]) === key);
        if (!fits) return [];
        // An article alone says little of the name that follows.
        const rank = begun.every((key) => DETERMINERS.has(key)) ? each.rank : RANK.fitting;
        return [{ ...each, text: words.slice(begun.length).join(' '), rank }];
      });
    });
  }

  private wordsFor(wanted: Wanted, at: number): Suggestion[] {
    if ('shape' in wanted) return this.wordings(wanted.shape, at);
    const sort = 'sort' in wanted ? wanted.sort : undefined;
    if ((sort === 'nouns' || sort === 'adjectives') && this.written.followsThing && at === this.tokens.length)
      return [];
    switch (sort) {
      case 'nouns':
        return this.nouns(at);
      case 'adjectives':
        return this.adjectives(at);
      case 'parts':
        return this.parts(at);
      case 'names':
        return [...this.values(at), ...this.names(at)];
      default:
        return this.verbs(at);
    }
  }

  private wordings(shape: Template['shape'], at: number): Suggestion[] {
    const isBare = shape === 'verb' && takesBareVerb(this.tokens, at);
    const { signatures } = this.lexicon.read.context;
    const subject = this.written.subjectBefore(at);
    // Straight after a noun, "under attack" narrows it, but an adjective cannot stand.
    const narrows = shape === 'state' && this.written.thingBefore(at)?.at[1] === at;
    return [...this.lexicon.vocabulary.templates.values()]
      .flat()
      .filter((template) => template.shape === shape && !(narrows && template.parts.length === 1))
      .filter(
        ({ id }) =>
          shape === 'whole' || !subject || signatures.get(id)?.some(({ slots }) => slots[0] === subject),
      )
      .map(({ id }) => {
        const own = shape === 'state' || shape === 'can' ? id.replace(/^\S+ /, '') : id;
        const text = own.replace(/ _.*/, '');
        const detail = id.replaceAll('_', '…');
        return {
          text: isBare ? text.replace(/^\S+/, singular) : text,
          role: 'defined',
          detail,
          rank: narrows || shape === 'whole' ? RANK.name : subject ? RANK.fitting : RANK.ownWord,
        };
      });
  }

  private nouns(at: number): Suggestion[] {
    const before = this.tokens[at - 1];
    const isPlural = before?.type === 'number' || before?.word === 'of';
    const hasArticle = DETERMINERS.has(before?.word) || before?.word === "'s";
    const isOwned = this.lexicon.model.pieces.length > 0 && /^(?:their|'s)$/.test(before?.word);
    return [...new Set(this.lexicon.vocabulary.nouns.entries())].flatMap(({ name, sort }) =>
      name === KIND
        ? []
        : [
            ...suggest(
              'class',
              !hasArticle ? RANK.crowd : isOwned && sort === 'class' ? RANK.name : RANK.ownWord,
              sort === 'class' ? 'class' : 'piece',
              isPlural ? [] : [name],
            ),
            ...suggest(
              'class',
              isPlural ? RANK.ownWord : RANK.crowd,
              sort === 'class' ? 'class' : 'piece',
              isPlural || /^(?:'s|the|their|no)$/.test(before?.word) ? [plural(name)] : [],
            ),
          ],
    );
  }

  private adjectives(at: number): Suggestion[] {
    const { model, vocabulary } = this.lexicon;
    const rank = DETERMINERS.has(this.tokens[at - 1]?.word) ? RANK.name : RANK.crowd;
    return [
      ...suggest('defined', rank, 'adjective', vocabulary.adjectives.entries()),
      ...suggest('defined', rank, 'built in', model.board ? BOARD_ADJECTIVES : []),
    ];
  }

  private parts(at: number): Suggestion[] {
    const { lexicon } = this;
    const owner = ownerBefore(lexicon, this.tokens, this.mentions, at);
    const mayBeAny = /^(?:the|its|'s|whose|total|same)$/.test(this.tokens[at - 1]?.word);
    if (owner === undefined && !mayBeAny) return [];
    const isMarked =
      this.tokens[at - 1].word === "'s" ||
      this.tokens[at - 1].word === 'its' ||
      lexicon.read.context.builder.classNamed(owner ?? '')?.lone;
    const rank = owner === undefined ? RANK.keyword : isMarked ? RANK.fitting : RANK.name;
    const properties = lexicon.model.properties.filter(
      (each) => !each.flag && (owner ?? each.owner) === each.owner,
    );
    return [
      ...properties.flatMap((each) => suggest('property', rank, describeProperty(each), [each.name])),
      ...suggest('defined', rank, 'quantity', owner === undefined ? [] : lexicon.quantitiesOf(owner)),
    ];
  }

  private names(at: number): Suggestion[] {
    const { model, read } = this.lexicon;
    const before = this.tokens[at - 1]?.word;
    if (before !== 'the' && DETERMINERS.has(before) && before !== 'that') return [];
    const afterThe = before === 'the';
    const rank = afterThe ? RANK.ownWord : RANK.name;
    const opener = this.tokens[at - (afterThe ? 2 : 1)]?.word;
    const isSubject = opener === undefined || BEFORE_A_CLAUSE.test(opener);
    const definite = (names: string[]): string[] => names.map((name) => (afterThe ? name : `the ${name}`));
    const objects = model.classes.flatMap((of) => {
      const texts = of.name === KIND ? [] : of.objects.map((name) => valueText(name, of));
      const fitting = afterThe
        ? texts.filter((text) => text.startsWith('the ')).map((text) => text.slice(4))
        : texts;
      return suggest(
        'object',
        texts.length > FEW_OBJECTS ? RANK.crowd : rank,
        of.lone ? 'object' : of.name,
        fitting,
      );
    });
    const unowned = model.properties.filter(
      (each) => read.context.builder.unownedProperty(each.name) === each && each.type !== TRUTH,
    );
    const lifelines = this.mentions.flatMap(({ meaning }) =>
      meaning.sort === 'lifeline' && !afterThe
        ? suggest('lifeline', RANK.lifeline, meaning.noun?.name ?? 'value', [meaning.name])
        : [],
    );
    const introduced = this.mentions.flatMap(({ at: [, end], meaning }) =>
      meaning.sort === 'class' && end < at
        ? suggest('class', RANK.lifeline, 'in this sentence', definite([meaning.noun.name]))
        : [],
    );
    return [
      ...lifelines,
      ...introduced,
      ...objects,
      ...suggest(
        'class',
        isSubject ? RANK.lifeline : rank,
        'whoever is moving',
        definite(model.players.length > 0 ? ['player'] : []),
      ),
      ...suggest(
        'object',
        opener === 'when' ? RANK.lifeline : rank,
        'object',
        definite(model.players.length > 0 ? [] : ['user']),
      ),
      ...unowned.flatMap((each) => suggest('property', rank, describeProperty(each), definite([each.name]))),
      ...suggest('defined', rank, 'quantity', definite(this.lexicon.quantitiesOf())),
      ...suggest('object', rank, 'region', definite(model.regions.map(({ name }) => name))),
    ];
  }

  /** After "the oven mode is", the values of that property; after "the Lamp is", the states of a Lamp. */
  private values(at: number): Suggestion[] {
    const { model } = this.lexicon;
    const property = this.mentions.findLast(({ meaning }) => meaning.sort === 'property');
    if (
      property?.meaning.sort === 'property' &&
      BEFORE_A_VALUE.test(this.written.wordsBetween(property.at[1], at))
    )
      return property.meaning.properties.flatMap((each) =>
        suggest('value', RANK.fitting, each.name, this.valuesOf(each)),
      );
    const subject = this.written.subjectBefore(at);
    if (
      !subject ||
      !BEFORE_A_STATE.test(this.written.wordsBetween(this.written.thingBefore(at)?.at[1] ?? at, at))
    )
      return [];
    return [
      ...model.properties
        .filter(({ owner }) => owner === subject)
        .flatMap((each) =>
          each.type === TRUTH
            ? suggest('property', RANK.fitting, 'true or false', [each.name])
            : suggest('value', RANK.fitting, each.name, each.type === WORD ? this.valuesOf(each) : []),
        ),
      ...suggest('defined', RANK.fitting, 'built in', subject === model.board?.class ? BOARD_ADJECTIVES : []),
    ];
  }

  private valuesOf({ id, type, values }: Property): string[] {
    const { context } = this.lexicon.read;
    if (values) return values.map((value) => valueText(value));
    if (type === TRUTH) return ['true', 'false'];
    const of = context.builder.classNamed(type);
    if (of)
      return of.objects.length > FEW_OBJECTS
        ? ['nothing']
        : [...of.objects.map((name) => valueText(name, of)), 'nothing'];
    return type === WORD ? valuesGivenTo(this.lexicon, id).map((value) => valueText(value)) : [];
  }

  private verbs(at: number): Suggestion[] {
    const { lexicon, tokens } = this;
    const thing = this.written.thingBefore(at);
    if (thing?.at[1] === at && thing.meaning.sort === 'property' && !lexicon.classOf(thing.meaning))
      return [];
    if (/^(?:is|are|be|was|were|been)$/.test(tokens[at - 1]?.word)) return [];
    const verbs = [...lexicon.vocabulary.allVerbs(), ...(lexicon.has('players') ? ['wins', 'loses'] : [])];
    const subject = this.written.subjectBefore(at);
    // Once a rule has its trigger, a player is told the result; their own acts are offered and awaited.
    const isOutcome =
      subject === PLAYER && !takesBareVerb(tokens, at) && this.written.clause === 'consequence';
    const usual = isOutcome ? new Set(['wins', 'loses']) : verbsSentBy(lexicon, subject);
    const isLikely = (verb: string): boolean =>
      usual.has(verb) && (takesBareVerb(tokens, at) || !/^(?:test|opening)$/.test(this.written.clause));
    return verbs.flatMap((verb) =>
      suggest('verb', !isLikely(verb) ? RANK.name : isOutcome ? RANK.fitting : RANK.ownWord, 'verb', [
        takesBareVerb(tokens, at) ? verb.replace(/^\S+/, singular) : verb,
      ]),
    );
  }
}

function describeProperty({ type, values }: Property): string {
  return values ? values.slice(0, 4).join(', ') + (values.length > 4 ? ', …' : '') : describeType(type);
}
