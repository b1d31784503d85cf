import type { Chart } from '../../charts/model/chart.ts';
import { PLAYER, WORD } from '../../charts/model/model.ts';
import { DIRECT, isWriteVerb, MOVE, PASS_TURN, PLACE, type Message } from '../../charts/model/query.ts';
import { elementsOf, queriesOf, visit } from '../../charts/model/walk.ts';
import type { Register, Reporter } from '../../grammar/bind/register.ts';
import { Scope, type Context } from '../../grammar/bind/scope.ts';
import type { RuleSyntax } from '../../grammar/parse/syntax.ts';
import { verbKey } from '../../grammar/parse/vocabulary.ts';
import { bindRule, readRule } from '../../grammar/read-rules.ts';
import { stem } from '../../grammar/text/inflection.ts';
import type { Token } from '../../grammar/text/lexer.ts';
import { type Mistake } from '../../grammar/text/mistake.ts';
import { spanOf, splitSentences, type Sentence, type Source } from '../../grammar/text/sentences.ts';
import type { Registers } from '../../grammar/words.ts';
import { renumber } from './formulas.ts';
import { Draft, type Law } from './draft.ts';
import { GameMoves, THREATENS, threatening } from './game-moves.ts';
import { readLaws, type Enactment } from './laws.ts';
import { PLAY_WORDS } from './lexicon.ts';
import { changesPieces, offered, sentBy, triggersOf, verbOfOffer, type MoveVerb } from './move-verbs.ts';
import { hasLetters, isPlain } from './plain.ts';
import { refusalOf, refuseLooseNeighbours } from './refusals.ts';
import text from './standard.lsc?raw';

/** Reads the sentences of one program that are worded as a rulebook words them. */

export const STANDARD_RULES = { file: 'standard.lsc', text };
const PHASES: Law['phase'][] = ['offer', 'like', 'rule', 'stop', 'final'];
let standard: Sentence[] | undefined;

function movedTo(sentence: Sentence, { worded }: Enactment): Sentence {
  const [[now], [then]] = [sentence.tokens, worded.tokens];
  if (worded.source === sentence.source && now.start === then.start) return worded;
  const tokens = worded.tokens.map((token) => {
    const [start, end] = [token.start, token.end].map((place) => place + now.start - then.start);
    const { line, column } = sentence.tokens.findLast((each) => each.start <= start) ?? now;
    return { ...token, start, end, line, column };
  });
  return { ...sentence, tokens, adds: worded.adds };
}

class Rulebook implements Register {
  readonly standard = (standard ??= splitSentences(STANDARD_RULES));
  private readonly context: Context;
  private readonly moves: GameMoves;
  private readonly taken = new Map<Sentence, Enactment>();
  private readonly drafts = new Map<Sentence, Draft>();
  private sentences: Sentence[] = [];
  /** It remembers from one keystroke to the next, while the vocabulary stands still. */
  private recalled: Rulebook['parse'] | undefined;
  private report: Reporter = (_, work) => work();

  constructor(context: Context) {
    this.context = context;
    this.moves = new GameMoves(context);
  }

  learn(sentences: Sentence[]): void {
    const { vocabulary, model } = this.context.builder;
    const { players, board, pieces } = model;
    this.sentences = this.moves.sentences = sentences;
    const isPlayer = (word: string | undefined): boolean =>
      word === PLAYER || word === 'opponent' || players.some((name) => name.toLowerCase() === word);
    const stemsAfter = (
      isBefore: (word: (back: number) => string | undefined, tokens: Token[], at: number) => boolean,
    ): Set<string> =>
      new Set(
        sentences.flatMap(({ tokens }) =>
          tokens
            .filter((_, at) => isBefore((back) => tokens[at - back]?.word, tokens, at))
            .map((token) => token.stem),
        ),
      );
    const heard = stemsAfter(
      (word, [first], at) => at < 6 && first.word.startsWith('when') && isPlayer(word(1)),
    );
    for (const key of stemsAfter(
      (word, _, at) => (word(1) === 'must' || (at < 6 && word(1) === 'may')) && isPlayer(word(2)),
    ))
      if (heard.has(key)) vocabulary.offered.add(key);
    for (const { label, tokens } of sentences)
      if (label && !tokens[0].word.startsWith('when') && !PLAY_WORDS.has(stem(label.toLowerCase())))
        vocabulary.labels.add(label);
    const marks =
      board && pieces.length === 0
        ? model.properties.filter(({ owner, type }) => owner === board.class && type === PLAYER)
        : [];
    vocabulary.mark = marks.length === 1 ? marks[0].id : undefined;
    const verbs = new Set(['moves', 'move', 'captures', 'leaps', 'jumps', 'attacks']);
    const saysHow = ({ tokens }: Sentence): boolean =>
      tokens
        .slice(1, 4)
        .some(({ word }, at) => verbs.has(word) && vocabulary.nouns.get(tokens[at].word)?.sort === 'kind');
    if (sentences.some(saysHow)) threatening(this.context);
  }

  mayRule({ tokens }: Sentence): boolean {
    if (tokens[0].word === 'the' && !tokens.some(({ word }) => word === 'if')) return true;
    const head = tokens.slice(
      0,
      tokens.findIndex(({ word }) => word === 'if' || word === 'unless'),
    );
    const ability = head[head.findIndex(({ word }) => word === 'can') + 1 || Infinity]?.stem;
    const isAsked = (other: Sentence): boolean =>
      other.tokens !== tokens &&
      other.tokens.some(({ word }, at) => word === 'can' && other.tokens[at + 1]?.stem === ability);
    // "A piece can leap to … if" defines a word that another sentence asks about.
    if (
      ability &&
      !['move', 'capture'].some((word) => stem(word) === ability) &&
      this.sentences.some(isAsked)
    )
      return false;
    return head.some(
      ({ word, stem: key }) =>
        PLAY_WORDS.has(key) || /^(?:drawn|winner|loser|allowed|forbidden|turn|again|over)$/.test(word),
    );
  }

  plainAmong(trees: ReadonlyMap<Sentence, RuleSyntax | undefined>): Set<Sentence> {
    this.recalled = this.context.recalling('laws', this.parse);
    return isPlain(this.context.builder.vocabulary, trees);
  }

  takes(sentence: Sentence): boolean {
    const read = sentence.adds ? this.parse : (this.recalled ?? this.parse);
    const found = this.taken.get(sentence) ?? read(sentence);
    // What is remembered was read at another place in the text.
    if (found)
      this.taken.set(sentence, this.taken.get(sentence) ?? { ...found, worded: movedTo(sentence, found) });
    return found !== undefined;
  }

  private readonly parse = (sentence: Sentence): Enactment | undefined => {
    const { vocabulary } = this.context.builder;
    return hasLetters(sentence, vocabulary) ? undefined : readLaws(sentence, vocabulary);
  };

  private get laws(): Law[] {
    return [...this.taken.values()].flatMap(({ laws }) => laws);
  }

  refusal(sentence: Sentence): Mistake | undefined {
    return this.taken.has(sentence) ? undefined : refusalOf(sentence, this.context.builder.vocabulary);
  }

  declare(): void {
    this.recalled = undefined;
    const { builder, verbs } = this.context;
    for (const { offers, handling } of this.laws) {
      if (!offers) continue;
      builder.vocabulary.addVerb(offers, !builder.vocabulary.verb(offers));
      verbs.offered.add(verbKey(offers));
      if (offers === 'places') verbs.takingKind.add(verbKey(offers));
      else if (offers !== 'passes' && !handling) verbs.travelling.add(verbKey(offers));
    }
  }

  open(charts: Chart[], names: ReadonlyMap<Sentence, string>, report: Reporter): void {
    const { moves } = this;
    this.report = report;
    this.declare();
    const verbs = this.verbsOf(charts, names);
    moves.start(charts, verbs);
    moves.areThreatsOff = this.sentences.some(
      (each) => each.section === 'Threats' && !names.has(each) && !each.label,
    );
    moves.hasFinal = this.laws.some(({ phase }) => phase === 'final');
    if (!moves.isOpen()) return;
    for (const sentence of this.sentences)
      report(sentence, () => refuseLooseNeighbours(sentence, this.sentences));
    for (const sentence of this.sentences) {
      const found = this.taken.get(sentence);
      const name = names.get(sentence);
      const isKept =
        name ?? (sentence.label !== undefined && found?.laws.every(({ isMovement }) => isMovement));
      if (found && isKept)
        this.drafts.set(sentence, new Draft(moves, found.worded, name ?? sentence.label ?? '', !name));
    }
    for (const [verb, sentence] of this.standardsFor(verbs, charts)) {
      const name = names.get(sentence);
      const isOffer = charts.some((each) => each.name === sentence.label && each.kind === 'offer');
      const isReplaced = (own: Sentence): boolean =>
        own.label === sentence.label && !isOffer && !this.taken.get(own)?.laws.some(({ offers }) => offers);
      if (!name || this.sentences.some(isReplaced)) continue;
      const chart = report(sentence, () =>
        this.standardChart(
          sentence,
          verb,
          moves.charts.some((each) => each.name === name) ? `${name} (${verb.verb})` : name,
        ),
      );
      if (chart)
        moves.charts.splice(
          moves.charts.filter(({ span }) => span.file === STANDARD_RULES.file).length,
          0,
          chart,
        );
    }
    // A later file changes how pieces move once the earlier one has said it all.
    for (const source of new Set(this.sentences.map((each) => each.source)))
      for (const phase of PHASES.slice(0, 2)) this.enact(phase, (_, work) => work(), source);
  }

  close(charts: Chart[], apply: (sentence: Sentence, work: () => void) => void): Chart[] {
    const { moves, context } = this;
    if (!moves.isOpen()) return charts;
    moves.admit(charts);
    for (const phase of PHASES.slice(2)) this.enact(phase, apply);
    for (const [sentence, { overridden, setsUp }] of this.drafts)
      if (overridden.length > 0 || setsUp) context.overrides.set(sentence, overridden);
    const used = new Set<string>();
    const cases = [...context.definitions.values()].flatMap((each) => each.cases);
    const queries = [
      ...moves.charts.flatMap(elementsOf).flatMap(queriesOf),
      ...cases.map(({ where }) => where),
      ...context.claims.map(({ where }) => where),
    ];
    for (const query of queries) visit(query, (part) => 'definition' in part && used.add(part.definition));
    const threats = context.signatures.get(THREATENS)?.[0].definition;
    if (threats?.cases.length === 0 && !used.has(threats.id)) context.definitions.delete(threats.id);
    const owners = new Map([...this.drafts.values()].map(({ sentence, name }) => [sentence, name]));
    const keepers = [...moves.keepers.values()].flatMap(({ property, shapes, scope }) =>
      shapes.map((shape, index): Chart => {
        const name = `${owners.get(scope.sentence) ?? scope.sentence.label ?? 'Past'} (${property.name}${index > 0 ? ` ${index + 1}` : ''})`;
        return { name, section: scope.sentence.section, span: spanOf(scope.sentence), ...shape };
      }),
    );
    const all = [...keepers, ...moves.charts];
    renumber([all, threats]);
    return all;
  }

  private enact(
    phase: Law['phase'],
    apply: (sentence: Sentence, work: () => void) => void,
    only?: Source,
  ): void {
    const { builder } = this.context;
    for (const [sentence, draft] of this.drafts) {
      const own = this.taken.get(sentence)?.laws.filter((law) => law.phase === phase) ?? [];
      if (own.length > 0 && (only ?? sentence.source) === sentence.source)
        this.report(sentence, () =>
          apply(sentence, () => builder.withNoNewNames(() => own.forEach((law) => law.enact(draft)))),
        );
    }
  }

  /** The verbs of the program's own offers, and of those that the register will make. */
  private verbsOf(charts: Chart[], names: ReadonlyMap<Sentence, string>): MoveVerb[] {
    const { vocabulary, model } = this.context.builder;
    const scope = new Scope(this.context, this.sentences[0]);
    const verbs = new Map<string, MoveVerb>();
    for (const chart of charts.filter(({ kind }) => kind === 'offer')) {
      const found = verbOfOffer(scope, offered(chart));
      // One offer may play from a Point, and another from a pile.
      for (const part of verbs.get(found.verb)?.parts ?? [])
        if (part.type && found.parts?.some(({ role, type }) => role === part.role && type !== part.type))
          part.type = WORD;
      if (verbs.has(found.verb) || found.verb.startsWith('#')) continue;
      // To point at a Square, as in marking a dead stone or lifting a piece off, is not to play there.
      const answers = charts.filter((each) => triggersOf(each)[0]?.verb === found.verb).flatMap(sentBy);
      const isPointing =
        model.pieces.length > 0 &&
        !found.from &&
        !found.kind &&
        answers.length > 0 &&
        !answers.some(({ verb }) => verb === PLACE || verb === MOVE);
      const parts = answers.some(changesPieces) ? (found.parts ?? [{ role: found.to ?? DIRECT }]) : undefined;
      verbs.set(found.verb, isPointing ? { verb: found.verb, ...(parts && { parts }) } : found);
    }
    for (const [sentence, { laws }] of this.taken)
      for (const { offers, isMovement, handling } of laws) {
        const verb = offers && (names.has(sentence) || isMovement) && vocabulary.verb(offers);
        if (!verb || verbs.has(verb)) continue;
        const trigger = charts.flatMap(triggersOf).find((each) => each.verb === verb && each.args.length > 0);
        if (verb === 'passes' || handling) verbs.set(verb, { verb, parts: handling?.parts });
        else if (isMovement && model.pieces.length > 0) verbs.set(verb, { verb, from: 'from', to: 'to' });
        else if (trigger) verbs.set(verb, verbOfOffer(scope, trigger));
        else if (model.pieces.length > 0 && ![...verbs.values()].some(({ from, to }) => to && !from))
          verbs.set(verb, { verb, kind: DIRECT, to: 'on' });
      }
    return [...verbs.values()];
  }

  /** A standard rule answers a verb that no rule of the program's carries out. */
  private standardsFor(verbs: MoveVerb[], charts: Chart[]): [MoveVerb, Sentence][] {
    const [move, ownPiece, place, next] = this.standard;
    const { vocabulary, model } = this.context.builder;
    return verbs.flatMap((verb): [MoveVerb, Sentence][] => {
      const isOurs = this.laws.some(({ offers }) => offers && vocabulary.verb(offers) === verb.verb);
      const answers = charts.filter((chart) => triggersOf(chart).some((each) => each.verb === verb.verb));
      const isDone = isOurs
        ? answers
            .flatMap(sentBy)
            .some(
              (each) =>
                (each.verb === PASS_TURN && each.args.length === 0) || (each.verb === PLACE && !verb.from),
            )
        : answers
            .flatMap(sentBy)
            .some(({ verb: sent, property = 'piece.' }) =>
              isWriteVerb(sent) ? property.startsWith('piece.') : true,
            ) ||
          (answers.length === 0 && vocabulary.offered.has(verbKey(verb.verb))) ||
          (answers.length > 0 && verb.verb !== 'moves');
      const hasPieces = model.pieces.length > 0;
      if (verb.verb === 'moves' && verb.from && verb.to && hasPieces)
        return [...(isDone ? [] : [move]), ...(isOurs || !isDone ? [ownPiece] : [])].map((each) => [
          verb,
          each,
        ]);
      if (isDone) return [];
      if (verb.verb === 'passes' && !verb.to) return [[verb, next]];
      return hasPieces && verb.kind && verb.to && !verb.from && PLAY_WORDS.has(verbKey(verb.verb))
        ? [[verb, place]]
        : [];
    });
  }

  private standardChart(sentence: Sentence, verb: MoveVerb, name: string): Chart {
    const { builder, verbs } = this.context;
    if (!verb.kind) return bindRule(this.context, readRule(this.context, sentence), name);
    const squares = builder.vocabulary.verb('places') ?? builder.vocabulary.addVerb('places');
    verbs.takingKind.add(verbKey(squares));
    const chart = bindRule(this.context, readRule(this.context, sentence), name);
    const reworded = (message: Message): Message => ({
      ...message,
      verb: verb.verb,
      args: message.args.map(({ role, term }) => ({
        role: (role === 'on' ? verb.to : verb.kind) ?? role,
        term,
      })),
    });
    return {
      ...chart,
      prechart: chart.prechart.map((step) =>
        step.kind === 'message' ? { ...step, message: reworded(step.message) } : step,
      ),
    };
  }
}

export const registers: Registers<Context> = {
  open: (context) => new Rulebook(context),
  isOfPlay({ tokens }, others) {
    const at = tokens.findIndex(({ word }) => /^(?:can|are|starts?)$/.test(word));
    const rest = tokens.slice(at + 1).filter(({ word }) => word !== 'be');
    const isUsedAsWord =
      rest.length === 1 &&
      others.some(
        (other) => other.tokens !== tokens && other.tokens.some(({ word }) => word === rest[0].word),
      );
    return (
      !isUsedAsWord &&
      rest
        .slice(0, 2)
        .some(
          ({ stem: key, word }) =>
            PLAY_WORDS.has(key) ||
            /^(?:without|with|only|never|replaced|swapped|off-limits|blocked|forbidden)$/.test(word),
        )
    );
  },
};
