import { isOffer } from '../../charts/analysis/footprint.ts';
import type { Element } from '../../charts/model/chart.ts';
import type { Span } from '../../charts/model/diagnostic.ts';
import { bare } from '../../charts/model/messages.ts';
import { KIND, PLAYER, type Property, NUMBER, PIECE_KIND, IN_HAND } from '../../charts/model/model.ts';
import {
  CAPTURE,
  type Variable,
  and,
  constant,
  argument,
  DIRECT,
  type Formula,
  type Comparison,
  MOVER,
  type Term,
  property,
} from '../../charts/model/query.ts';
import { messagesOf } from '../../charts/model/walk.ts';
import { bindKind, present } from '../../grammar/bind/arguments.ts';
import type { Box } from '../../grammar/bind/box.ts';
import { typeOf } from '../../grammar/bind/idle.ts';
import { bindTerm, bindObject } from '../../grammar/bind/phrases.ts';
import { Scope } from '../../grammar/bind/scope.ts';
import { monitored } from '../../grammar/bind/steps.ts';
import { phrases } from '../../grammar/parse/conditions.ts';
import { listOf, readAs, declare, type Declaring } from '../../grammar/declare/declaring.ts';
import {
  optional,
  mapped,
  costing,
  oneOf,
  form,
  rule,
  type Reader,
  wordings,
} from '../../grammar/parse/readings.ts';
import type { Phrase } from '../../grammar/parse/syntax.ts';
import { chain, amountWords } from '../../grammar/parse/things.ts';
import type { Noun } from '../../grammar/parse/vocabulary.ts';
import { number, knownNoun, newName, COST } from '../../grammar/parse/words.ts';
import { plural } from '../../grammar/text/inflection.ts';
import { unknownName } from '../../grammar/text/mistake.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import type { Completing } from '../../grammar/words.ts';
import { work, relation, wording, measured, type ConceptWords } from '../wording.ts';
import { RESERVE } from './code.ts';

/** Pieces in hand, which are counted by kind. A piece that a player places comes out of their hand. */

const { value, atom } = phrases;

function declareReserves(context: Declaring, amounts: [number, string][]): void {
  const { builder, span } = context;
  const { players, pieces } = builder.model;
  const reserves = builder.addClass(RESERVE, span, true);
  reserves.article = '';
  const rows = players.flatMap((owner) =>
    pieces.map(({ name }) => [builder.addObject(`${owner}'s ${name} reserve`, reserves, span), owner, name]),
  );
  const propertyFor = (name: string, details: Partial<Property>): Property =>
    builder.propertyOf(RESERVE, name) ??
    builder.addProperty(reserves, name, span, { declared: true, ...details });
  for (const [column, name, type] of [
    [1, 'owner', PLAYER],
    [2, 'kind', KIND],
  ] as const)
    propertyFor(name, { type, initials: Object.fromEntries(rows.map((row) => [row[0], row[column]])) });
  const count = propertyFor('count', { id: IN_HAND, type: NUMBER });
  for (const [amount, written] of amounts) {
    const noun = builder.vocabulary.nouns.get(written);
    if (noun?.sort !== 'kind' && !(noun?.sort === 'piece' && (amount === 0 || pieces.length === 1)))
      throw unknownName(
        span,
        written,
        `"${written}" is no kind of piece.`,
        pieces.map(({ name }) => name),
        'Declare it: "The pieces are …".',
      );
    for (const [name, , kind] of rows)
      if (noun.sort === 'piece' || kind === noun.name) (count.initials ??= {})[name] = amount;
    readAs(context, `each player has ${amount} ${plural(noun.name)} in hand`);
  }
}

function reserveOf(player: Term, kind: Term): Term {
  return { kind: 'measure', measure: 'reserve', args: [player, kind], type: RESERVE };
}

function kindIn(scope: Scope, phrase: Phrase, box?: Box): Term {
  const isKind = phrase.kind === 'described' && phrase.determiner !== 'the' && !phrase.label;
  const term = isKind ? bindKind(scope, phrase, box) : bindTerm(scope, phrase, 'thing', box);
  return scope.typeOf(term) === scope.builder.model.board?.class
    ? property(term, PIECE_KIND)
    : scope.expect(term, KIND, phrase.at);
}

function amountInHand(scope: Scope, player: Term, { name, sort }: Noun): Term {
  const kinds = sort === 'kind' ? [name] : scope.builder.model.pieces.map((each) => each.name);
  return kinds
    .map((kind) => property(reserveOf(player, constant(kind)), IN_HAND))
    .reduce((left, right) => ({ kind: 'arithmetic', operator: 'plus', left, right }));
}

function hasSome(player: Term, kind: Term): Formula {
  return {
    kind: 'compare',
    comparison: '>',
    left: property(reserveOf(player, kind), IN_HAND),
    right: constant(0),
  };
}

function stepping(verb: string, reserve: Term, span: Span): Element {
  const message = bare(verb, span, {
    property: IN_HAND,
    sender: reserve,
    args: present({ by: constant(1) }),
  });
  return { kind: 'message', message, mode: 'executed', temperature: 'hot', span };
}

/** Limits each offer to put a piece on the board to what is in hand, and adds the rule that takes it from there. */
function placeFromHand({ builder, charts }: Completing): void {
  const count = builder.propertyOf(RESERVE, 'count');
  if (count?.id !== IN_HAND) return;
  const { span } = count;
  const { position } = builder.model;
  const asks = (id: string): boolean =>
    position.some(({ term }) => term.kind === 'property' && term.property === id);
  // Where positions agree in "the pieces", those in hand are among them.
  if (asks(PIECE_KIND) && !asks(IN_HAND)) {
    const each: Variable = { kind: 'variable', id: MOVER.id + 1, name: `the ${RESERVE}`, type: RESERVE };
    position.push({ each, term: property(each, IN_HAND) });
  }
  const verbs = new Set<string>();
  const isKept = (kind: Term): boolean =>
    kind.kind !== 'constant' ||
    Object.hasOwn(count.initials ?? {}, `${builder.model.players[0]}'s ${String(kind.value)} reserve`);
  for (const message of charts.filter(isOffer).flatMap(({ main }) => main.flatMap(messagesOf))) {
    const kind = argument(message, DIRECT);
    if (!kind || typeOf(builder, kind) !== KIND || !argument(message, 'on') || !isKept(kind)) continue;
    message.where = and({ ...hasSome(message.sender ?? MOVER, kind), span }, message.where);
    verbs.add(message.verb);
  }
  for (const verb of verbs) {
    const [kind, square] = [KIND, builder.squares().name].map((type, at): Variable => ({
      kind: 'variable',
      id: MOVER.id + 1 + at,
      name: `the ${type}`,
      type,
    }));
    const placed = bare(verb, span, {
      sender: MOVER,
      args: present({ [DIRECT]: kind, on: square }),
      binds: [kind, square],
      where: hasSome(MOVER, kind),
    });
    const name = verbs.size > 1 ? `FromHand (${verb})` : 'FromHand';
    charts.unshift({
      name,
      kind: 'universal',
      section: '',
      span,
      prechart: [{ ...monitored(placed), span }],
      main: [stepping('#decrease', reserveOf(MOVER, kind), span)],
    });
  }
}

function withReserves<Value>(build: () => Reader<Value>[]): Reader<Value> {
  const reader = costing(4 * COST.builtIn, rule<Value>(build));
  return (input, at) =>
    input.vocabulary.nouns.has(RESERVE) && input.vocabulary.parts.has('count') ? reader(input, at) : [];
}

const pieces: Reader<Noun> = mapped(knownNoun, (noun) =>
  noun.sort === 'kind' || noun.sort === 'piece' ? noun : undefined,
);
const inHand = wordings({ '[left] in [their|your] hand|reserve': 0 });
const howMany = oneOf<[Comparison, number]>(
  wordings<[Comparison, number]>({ '[a|an|any|some]': ['>', 0], 'no [more]': ['=', 0] }),
  form`${optional(amountWords)} ${number}`(([comparison = '=', count]) => [comparison, count]),
);
const they = (at: Range): Phrase => ({ kind: 'pronoun', word: 'they', at });
const hand = oneOf<Phrase>(
  form`their|your hand|reserve`((_, at) => they(at)),
  form`${chain} 's hand|reserve`(([owner]) => owner),
);

export const words: ConceptWords<never, 'reserve'> = {
  title: 'Pieces in hand',
  needs: 'board',
  wordings: [
    {
      ...wording(
        'declaration',
        'in hand',
        '`Each player has nine men in hand`, or `no pieces in hand`. A player can place only what they have there.',
        form`each|every player ${wordings({ 'has|holds': 0, 'starts|begins with': 0 })} ${listOf(form`${oneOf(number, wordings({ no: 0, 'a|an': 1 }))} ${newName}`((found) => found))} in hand|reserve`(
          ([, amounts]) => declare('sets', (context) => declareReserves(context, amounts)),
        ),
      ),
      completes: placeFromHand,
    },
    wording(
      'verbal',
      'has in hand',
      '`has no men in hand`, `has a pawn in hand`, `has at least 2 pieces in hand`.',
      withReserves(() => [
        form`has|have ${howMany} ${pieces} ${inHand}`(
          ([[comparison, count], noun], at) =>
            relation(at, [], (scope, { term, at: subjectAt }, box) => {
              const left = amountInHand(scope, scope.expect(term, PLAYER, subjectAt), noun);
              box.conditions.push({ kind: 'compare', comparison, left, right: constant(count) });
            }),
          -0.5,
        ),
        form`has|have ${atom} ${inHand}`(([kind], at) =>
          relation(
            at,
            kind,
            (scope, subject, box) =>
              void box.conditions.push(
                hasSome(scope.expect(subject.term, PLAYER, subject.at), kindIn(scope, kind, box)),
              ),
          ),
        ),
      ]),
    ),
    wording(
      'value',
      'the number in hand',
      "`The number of men in the player's hand`.",
      withReserves(() => [
        form`the number of ${pieces} in ${hand}`(([noun, owner], at) =>
          measured(at, owner, (scope, box) =>
            amountInHand(scope, bindObject(scope, owner, PLAYER, box), noun),
          ),
        ),
        form`the reserve of ${atom} for ${atom}`(([kind, owner], at) =>
          measured(at, [kind, owner], (scope, box) =>
            reserveOf(bindObject(scope, owner, PLAYER, box), kindIn(scope, kind, box)),
          ),
        ),
      ]),
    ),
    wording(
      'step',
      'goes to hand',
      "`It goes to the player's hand`, of a piece that is captured or on the board; or `a pawn goes to …`.",
      withReserves(() => [
        form`${value} ${wordings({ 'goes|returns [back] to|into': 0, 'is added|returned to': 0 })} ${hand}`(
          ([piece, , owner], at) =>
            work(at, [piece, owner], (scope) => {
              const [span, kind] = [scope.span(at), kindIn(scope, piece)];
              const added = stepping('#increase', reserveOf(bindObject(scope, owner, PLAYER), kind), span);
              const square =
                kind.kind === 'property' && kind.property === PIECE_KIND && !scope.captured.has(kind.owner)
                  ? kind.owner
                  : undefined;
              return square
                ? [
                    added,
                    {
                      kind: 'message',
                      message: bare(CAPTURE, span, { sender: square }),
                      mode: 'executed',
                      temperature: 'hot',
                      span,
                    },
                  ]
                : [added];
            }),
        ),
      ]),
    ),
  ],
  relations: {},
  measures: {
    reserve: (say, [player, kind]) => `(the reserve of ${say.term(kind)} for ${say.term(player)})`,
  },
  verbs: {},
};
