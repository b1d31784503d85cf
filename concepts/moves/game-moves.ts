import type { Chart } from '../../charts/model/chart.ts';
import type { Span } from '../../charts/model/diagnostic.ts';
import { GAME, KIND, NUMBER, PLAYER, TRUTH, type Property } from '../../charts/model/model.ts';
import { append } from '../../charts/model/names.ts';
import {
  PASS_TURN,
  equal,
  or,
  type DefinitionCase,
  type Formula,
  type Term,
} from '../../charts/model/query.ts';
import { signatureFor } from '../../grammar/bind/definitions.ts';
import { TooEarly } from '../../grammar/bind/register.ts';
import { Scope, type Context, type Signature } from '../../grammar/bind/scope.ts';
import { stem } from '../../grammar/text/inflection.ts';
import { Mistake } from '../../grammar/text/mistake.ts';
import { spanOf, type Range, type Sentence } from '../../grammar/text/sentences.ts';
import type { Gait } from '../pieces/gaits.ts';
import { isSquare } from '../board/subjects.ts';
import { ownerOf } from './formulas.ts';
import { Doing, type Shape } from './doing.ts';
import { triggersOf, capturingsOf, type Capturing, type MoveVerb } from './move-verbs.ts';

/** A property that some sentence needs and nobody declared, and the charts that keep it up. */
export interface Keeper {
  property: Property;
  shapes: Shape[];
  scope: Scope;
}

/** One way in which a kind of piece moves. */
export interface Stride {
  kind: string;
  does: 'move' | 'capture' | 'both';
  gaits: Gait[];
  /** It is how the game first says that every such piece moves, and so what "like a rook" means. */
  isFirst: boolean;
  file: string;
  chart?: Chart;
  threat?: DefinitionCase;
  isNarrowed?: boolean;
  /** Makes its offer go by its own gaits, and not by all that the piece threatens. */
  direct(narrower?: Stride['does']): void;
}

export const THREATENS = 'threatens _';

const BY_CONTEXT = new WeakMap<Context, GameMoves>();

/** What is known of one game's moves, for the sentences that speak of them. */
export class GameMoves {
  readonly context: Context;
  verbs: MoveVerb[] | undefined;
  /** The charts so far, in their order. */
  charts: Chart[] = [];
  /** Where each chart stands among the sentences. */
  readonly places = new Map<Chart, number>();
  sentences: Sentence[] = [];
  readonly strides: Stride[] = [];
  /** The program says for itself what its pieces threaten. */
  areThreatsOff = false;
  /** Some sentence says who wins at the end of the game. */
  hasFinal = false;
  private files: string[] | undefined;
  private order: Map<string, number> | undefined;
  readonly keepers = new Map<string, Keeper>();
  private readonly capturings = new Map<MoveVerb, Capturing[] | undefined>();

  constructor(context: Context) {
    this.context = context;
    BY_CONTEXT.set(context, this);
  }

  /** The game's moves, once all its offers are known. */
  static of({ context, sentence }: Scope): GameMoves & { verbs: MoveVerb[] } {
    const found = BY_CONTEXT.get(context);
    if (!found)
      throw new Mistake('unknown-name', spanOf(sentence), 'This speaks of moves, which needs players.');
    if (!found.isOpen()) throw new TooEarly();
    return found;
  }

  isOpen(): this is { verbs: MoveVerb[] } {
    return this.verbs !== undefined;
  }

  start(charts: Chart[], verbs: MoveVerb[]): void {
    this.verbs = verbs;
    this.admit(charts);
  }

  /** Takes in those of the charts that it does not have yet. */
  admit(charts: Chart[]): void {
    const fresh = charts.filter((chart) => !this.places.has(chart));
    for (const chart of fresh) this.places.set(chart, this.placeOf(chart.span));
    this.charts = [...this.charts, ...fresh].sort(
      (one, other) => (this.places.get(one) ?? -1) - (this.places.get(other) ?? -1),
    );
  }

  placeOf({ file, start }: Span): number {
    this.order ??= new Map(
      this.sentences.map(({ source, tokens }, at) => [`${source.file} ${tokens[0].start}`, at]),
    );
    return this.order.get(`${file} ${start}`) ?? -1;
  }

  isEarlierFile(one: string, other: string): boolean {
    this.files ??= [...new Set(this.sentences.map(({ source }) => source.file))];
    return this.files.includes(one) && this.files.indexOf(one) < this.files.indexOf(other);
  }

  capturingsOf(verb: MoveVerb): Capturing[] | undefined {
    if (!this.capturings.has(verb)) this.capturings.set(verb, capturingsOf(verb, this.charts));
    return this.capturings.get(verb);
  }

  /** One more rule for a kept property, unless it has that rule already. */
  alsoKeep(id: string, shape: Shape): void {
    const shapes = [...this.keepers.values()].find(({ property }) => property.id === id)?.shapes ?? [];
    if (!shapes.some((each) => triggersOf(each)[0]?.verb === triggersOf(shape)[0].verb)) shapes.push(shape);
  }

  /** Whether every move of that verb ends the turn. */
  passesTurn(verb: string): boolean {
    return this.charts.some(
      (chart) =>
        triggersOf(chart)[0]?.verb === verb &&
        chart.main.some((step) => step.kind === 'message' && step.message.verb === PASS_TURN),
    );
  }

  /** Gives the id of a property, which is made the first time with the charts that `keep` gives for each verb. */
  keeper(
    scope: Scope,
    name: string,
    holder: 'game' | 'player' | 'piece' | 'square' | (string & {}),
    type: 'number' | 'flag' | 'square' | 'kind' | 'player',
    keep: (doing: Doing, id: string) => Shape | undefined,
  ): string {
    const { builder } = scope;
    const span: Span = spanOf(scope.sentence);
    const known = this.keepers.get(`${holder} ${name}`);
    if (known) return known.property.id;
    if (builder.frozen)
      throw new Mistake('unknown-name', span, 'No rule asks this of the past, so it has not been kept.');
    const owner =
      holder === 'piece' || holder === 'square'
        ? builder.squares(span)
        : holder === 'game'
          ? builder.classOf(GAME)
          : builder.classNamed(holder);
    if (!owner) throw new Error('A game has players.');
    const details = {
      type: { number: NUMBER, flag: TRUTH, kind: KIND, player: PLAYER, square: builder.model.board?.class }[
        type
      ],
      declared: true,
      ...(holder === 'piece' && { carried: true }),
    };
    const keeper: Keeper = { property: builder.addProperty(owner, name, span, details), shapes: [], scope };
    this.keepers.set(`${holder} ${name}`, keeper);
    for (const verb of this.verbs ?? []) {
      const shape = keep(new Doing(new Scope(scope.context, scope.sentence), verb), keeper.property.id);
      if (shape) keeper.shapes.push(shape);
    }
    if (keeper.shapes.length === 0)
      throw new Mistake('syntax', span, 'This asks about something that no move of this game can do.');
    return keeper.property.id;
  }
}

/** The one definition by which a piece could capture on a Square. The sentences that say how pieces move add to it. */
export function threatening(context: Context): Signature {
  const { vocabulary } = context.builder;
  const { name } = context.builder.squares();
  const [id, verb] = [THREATENS, stem('threatens')];
  if (!context.signatures.has(id))
    append(vocabulary.templates, verb, { id, shape: 'verb', parts: [verb, null] });
  return signatureFor(context, id, ['_', 'threatens', '_'], [name, name], false);
}

export function threatens(scope: Scope, piece: Term, square: Term): Formula {
  return {
    kind: 'defined',
    definition: threatening(scope.context).definition.id,
    args: [scope.player(), piece, square],
  };
}

/** A name for something that is kept, from the words that ask for it. */
export function nameFrom({ sentence }: Scope, ranges: Range[], ending: string): string {
  const words = ranges
    .flatMap(([from, to]) => sentence.tokens.slice(from, to))
    .map(({ word }) => word)
    .filter((word) => /^[\p{L}\d]/u.test(word));
  return [
    ...words.filter((word) => !['a', 'an', 'the'].includes(word)).map((word) => word.replace(/^\d/, 'n$&')),
    ending,
  ].join('-');
}

/** Whether a player, or the piece on a Square, has a legal move that fits. */
export function ability(scope: Scope, subject: Term, describe: (doing: Doing) => void): Formula {
  const isPiece = isSquare(scope, subject);
  const { actor, topic, moved } = scope;
  const questions = GameMoves.of(scope).verbs.map((verb) =>
    scope.within(() => {
      const doing = new Doing(scope, verb, isPiece ? ownerOf(scope, subject) : subject);
      scope.actor = doing.player;
      if (isPiece) doing.require(doing.from && equal(doing.from, subject));
      describe(doing);
      Object.assign(scope, { actor, topic, moved });
      return doing.question(scope.ownVerb !== undefined);
    }),
  );
  return or(...questions);
}
