import type { Chart } from '../../charts/model/chart.ts';
import { PLAYER } from '../../charts/model/model.ts';
import { substitution } from '../../charts/model/unfold.ts';
import { and, isTrue, MOVER, not, or, TRUE, type Formula, type Term } from '../../charts/model/query.ts';
import { Scope } from '../../grammar/bind/scope.ts';
import { visitSyntax, type Phrase } from '../../grammar/parse/syntax.ts';
import { spanOf, type Sentence } from '../../grammar/text/sentences.ts';
import { Doing, type Shape } from './doing.ts';
import type { GameMoves } from './game-moves.ts';
import { awaited } from './formulas.ts';
import { applied, isPass, offered, stepsForAnyMove, type MoveVerb } from './move-verbs.ts';

/** What one sentence of a rulebook lays down. */
export interface Law {
  /** Offers come first, since the rest speak of moves. Endings that lean on other endings come last. */
  phase: 'offer' | 'like' | 'rule' | 'stop' | 'final';
  /** The verb that it may offer. */
  offers?: 'moves' | 'places' | 'passes' | (string & {});
  handling?: MoveVerb;
  /** It says how a piece moves, which stays what it threatens when its label is switched off. */
  isMovement?: boolean;
  enact(draft: Draft): void;
}

/** One sentence at work on a game's charts. */
export class Draft {
  readonly moves: GameMoves & { verbs: MoveVerb[] };
  readonly sentence: Sentence;
  readonly name: string;
  /** Its label is switched off. */
  readonly isDropped: boolean;
  readonly made: Chart[] = [];
  /** The names of the rules that it has set aside. */
  readonly overridden: string[] = [];
  setsUp = false;

  constructor(moves: Draft['moves'], sentence: Sentence, name: string, isDropped = false) {
    this.moves = moves;
    this.sentence = sentence;
    this.name = name;
    this.isDropped = isDropped;
  }

  /** A scope in which the sentence is about one player. "A player" in any of the trees is that one. */
  scope(actor: Term = MOVER, trees?: unknown, isAnyToo = false): Scope {
    const scope = new Scope(this.moves.context, this.sentence);
    scope.actor = actor;
    // One who can only pass has no move.
    scope.ownVerb = this.moves.verbs.find(isPass)?.verb;
    scope.referents.push({ term: actor, nouns: [PLAYER] });
    for (const phrase of genericPlayers(trees, isAnyToo))
      scope.substitutes.set(phrase, { kind: 'bound', term: actor });
    return scope;
  }

  /** Describes a move of each verb in turn, and gives those that can fit. */
  eachMove(describe: (doing: Doing) => void, scopeFor: () => Scope = () => this.scope()): Doing[] {
    return this.moves.verbs.flatMap((verb) => {
      const doing = new Doing(scopeFor(), verb);
      describe(doing);
      return doing.isImpossible ? [] : [doing];
    });
  }

  /** It goes where its sentence stands, or else before the first earlier chart that it must outrank. */
  add(shape: Shape & Pick<Chart, 'outOfTurn'>, outranks?: (chart: Chart) => boolean): Chart {
    const { charts, places } = this.moves;
    const name = this.made.length === 0 ? this.name : `${this.name} (${this.made.length + 1})`;
    const chart: Chart = { name, section: this.sentence.section, span: spanOf(this.sentence), ...shape };
    const place = this.moves.placeOf(chart.span);
    const before = outranks && this.earlier.find(outranks);
    places.set(chart, before ? (places.get(before) ?? place) : place);
    const at = before
      ? charts.indexOf(before)
      : charts.findLastIndex((each) => (places.get(each) ?? 0) <= place) + 1;
    charts.splice(at, 0, chart);
    this.made.push(chart);
    return chart;
  }

  /** That no rule so far offers the move. */
  isNew(doing: Doing, charts = this.moves.charts): Formula {
    const { scope, verb } = doing;
    const others = charts
      .filter(({ kind }) => kind === 'offer')
      .map(offered)
      .filter((each) => each.verb === verb.verb);
    return others.length === 0
      ? and()
      : not(or(...others.map((each) => applied(scope, each, TRUE, verb, doing))));
  }

  /** Offers the moves of which a test holds beforehand. What must hold afterwards is asked only of those that are new. */
  offer(doing: Doing, where = doing.before, message = doing.pattern(where)): Chart {
    const isNew = isTrue(doing.outcome) ? undefined : this.isNew(doing);
    const { verbs, charts } = this.moves;
    const isNewVerb = !charts.some((each) => each.kind === 'offer' && offered(each).verb === message.verb);
    const chart = this.add({ kind: 'offer', prechart: [], main: [awaited(message)] });
    const prechart = [awaited({ ...message, args: [], binds: [], where: TRUE })];
    for (const main of isNewVerb ? this.earlier.map((each) => stepsForAnyMove(each, verbs[0].verb)) : [])
      if (main.length > 0 && message.verb !== verbs[0].verb) this.add({ kind: 'universal', prechart, main });
    if (isNew) this.add(doing.insisting(and(substitution([]).formula(where), isNew)));
    return chart;
  }

  addBefore(other: Chart, shape: Shape): void {
    const { charts, places } = this.moves;
    const chart = this.add(shape);
    charts.splice(charts.indexOf(chart), 1);
    charts.splice(charts.indexOf(other), 0, chart);
    places.set(chart, places.get(other) ?? 0);
  }

  remove(chart: Chart): void {
    const { charts } = this.moves;
    if (!charts.includes(chart)) return;
    charts.splice(charts.indexOf(chart), 1);
    if (!this.made.includes(chart)) this.overridden.push(chart.name);
  }

  /** The charts of the files before this one. Only those give way to it. */
  get earlier(): Chart[] {
    return this.moves.charts.filter(({ span }) =>
      this.moves.isEarlierFile(span.file, this.sentence.source.file),
    );
  }
}

export function genericPlayers(trees: unknown, isAnyToo: boolean): Phrase[] {
  const found: Phrase[] = [];
  visitSyntax(trees, (node) => {
    if (
      node.kind !== 'described' ||
      node.nouns[0].name !== PLAYER ||
      node.modifiers.length + node.adjectives.length > 0 ||
      node.amount
    )
      return;
    if (node.determiner === 'a' || (isAnyToo && node.determiner === 'any')) found.push(node);
  });
  return found;
}
