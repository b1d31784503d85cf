import type { Element } from '../../charts/model/chart.ts';
import type { Span } from '../../charts/model/diagnostic.ts';
import { bare } from '../../charts/model/messages.ts';
import { TRUTH, PLAYER, NUMBER } from '../../charts/model/model.ts';
import {
  type Term,
  not,
  isTrue,
  property,
  type Variable,
  constant,
  type Formula,
} from '../../charts/model/query.ts';
import { present, squareClass, bindArgument } from '../../grammar/bind/arguments.ts';
import type { Box, Core } from '../../grammar/bind/box.ts';
import { bindIs } from '../../grammar/bind/equality.ts';
import { bindPart } from '../../grammar/bind/names.ts';
import { bindObject, restrict, bindTerm, openMatches } from '../../grammar/bind/phrases.ts';
import { Scope } from '../../grammar/bind/scope.ts';
import { squaresIn } from '../../grammar/declare/game.ts';
import { given } from '../../grammar/parse/actions.ts';
import { gameEvent } from '../../grammar/parse/clauses.ts';
import { phrases, actions } from '../../grammar/parse/conditions.ts';
import { listOf, name, declare, type Declaring } from '../../grammar/declare/declaring.ts';
import { form, wordings, oneOf, optional, mapped, token } from '../../grammar/parse/readings.ts';
import type { Phrase, Described, Happening, Condition } from '../../grammar/parse/syntax.ts';
import { newName, knownPart } from '../../grammar/parse/words.ts';
import { singular, plural } from '../../grammar/text/inflection.ts';
import { Mistake, unknownName } from '../../grammar/text/mistake.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { inGames, type ConceptWords, work, wording } from '../wording.ts';
import { LAND } from './code.ts';

/** Things that cannot be told apart, such as seeds and coins, are a number that places have. */

const { value, described } = phrases;

function sending(message: Core, span: Span): Element {
  return {
    kind: 'message',
    message: bare(message.verb, span, message),
    mode: 'executed',
    temperature: 'hot',
    span,
  };
}

function stockOf(scope: Scope, holder: Term, part: string, at: Range): string {
  const stock = scope.expect(bindPart(scope, holder, part, at), NUMBER, at);
  if (stock.kind === 'property') return stock.property;
  throw scope.refusal(at, `needs the ${part} to be kept: "A Pit has a number of ${part}."`, 'mismatch');
}

/** Keeps how many a place has, and empties it. */
function takeAll(
  scope: Scope,
  from: Term,
  part: string,
  at: Range,
): { id: string; count: Variable; steps: Element[] } {
  const [id, count, span] = [
    stockOf(scope, from, part, at),
    scope.variable('the number', NUMBER),
    scope.span(at),
  ];
  const emptied = sending(
    { verb: '#set', property: id, sender: from, args: present({ to: constant(0) }) },
    span,
  );
  return {
    id,
    count,
    steps: [{ kind: 'assign', variable: count, value: property(from, id), span }, emptied],
  };
}

function adding(id: string, sender: Term, by: Term, span: Span): Element {
  return sending({ verb: '#increase', property: id, sender, args: present({ by }) }, span);
}

function sow(
  scope: Scope,
  part: string,
  source: Phrase,
  targets: Described,
  skipped: Phrase | undefined,
  at: Range,
): Element[] {
  const span = scope.span(at);
  const { shape, class: type } = scope.builder.board(span);
  if (shape !== 'ring')
    throw scope.refusal(at, 'needs a board that goes round: "The board is a ring of 12 Pits."', 'mismatch');
  const from = bindObject(scope, source, type);
  const [pit, next] = [scope.variable(`the ${type}`, type), scope.variable(`the ${type}`, type)];
  const ahead: Formula = {
    kind: 'path',
    from: pit,
    to: next,
    path: { kind: 'steps', direction: 'right', steps: 1 },
  };
  const advance: Element = {
    kind: 'assign',
    variable: pit,
    value: { kind: 'first', variable: next, where: ahead },
    span,
  };
  const takes = scope.test((box) => {
    if (skipped) box.conditions.push(not(scope.test((inner) => bindIs(scope, pit, skipped, inner, at))));
    restrict(scope, pit, targets, box);
  });
  const passOver: Element[] = isTrue(takes)
    ? []
    : [{ kind: 'while', where: not(takes), breakers: [], body: [advance], span }];
  const { id, count, steps } = takeAll(scope, from, part, at);
  const landed = sending({ verb: LAND, args: present({ in: pit }) }, span);
  return [
    { kind: 'assign', variable: pit, value: from, span },
    ...steps,
    { kind: 'repeat', times: count, body: [advance, ...passOver, adding(id, pit, constant(1), span)], span },
    {
      kind: 'if',
      binds: [],
      where: { kind: 'compare', comparison: '>', left: count, right: constant(0) },
      body: [landed],
      otherwise: [],
      span,
    },
  ];
}

function pour(scope: Scope, part: string, sources: Phrase, target: Phrase, at: Range): Element[] {
  const span = scope.span(at);
  const from = (holder: Term): Element[] => {
    const { count, steps } = takeAll(scope, holder, part, at);
    scope.busy = [holder];
    const to = bindTerm(scope, target, 'thing');
    scope.busy = [];
    return [...steps, adding(stockOf(scope, to, part, at), to, count, span)];
  };
  if (sources.kind === 'list' && sources.conjunction === 'and')
    return sources.items.flatMap((item) => pour(scope, part, item, target, at));
  if (sources.kind !== 'described' || sources.determiner !== 'every')
    return from(bindTerm(scope, sources, 'thing'));
  return scope.within(() => {
    const { variable, where } = openMatches(scope, sources);
    return [{ kind: 'each', variable, where, body: from(variable), span }];
  });
}

const cell = token(({ word, text }) => (/^\p{L}+\d+$/u.test(word) ? text : undefined));
const stretches = listOf(
  form`${cell} ${optional(form`to ${cell}`(([to]) => to))}`(([from, to]) => (to ? [from, to] : [from])),
);

function declareOwners(context: Declaring, owners: [string, string[][]][]): void {
  const { builder, span } = context;
  const squares = builder.squares(span);
  if (builder.model.pieces.length > 0)
    throw new Mistake(
      'mismatch',
      span,
      'Here the pieces have the owners. Name a region instead: "The south camp is a1 to h2."',
    );
  const owner =
    builder.propertyOf(squares.name, 'owner') ??
    builder.addProperty(squares, 'owner', span, { declared: true, type: PLAYER });
  for (const [player, items] of owners) {
    if (builder.classOf(player)?.name !== PLAYER)
      throw unknownName(
        span,
        player,
        `"${player}" is no player.`,
        builder.model.players,
        'Name one of the players.',
      );
    for (const square of squaresIn(builder, span, items))
      (owner.initials ??= {})[square] = builder.spelling(player);
  }
}

function declareSort(context: Declaring, items: string[][], written: string): void {
  const { builder, span } = context;
  const [squares, noun] = [builder.squares(span), singular(written)];
  const initials = Object.fromEntries(squaresIn(builder, span, items).map((square) => [square, true]));
  for (const word of [noun, written])
    builder.vocabulary.nouns.set(word, { name: squares.name, sort: 'class', adjective: noun });
  builder.addProperty(squares, noun, span, { declared: true, type: TRUTH, flag: true, initials });
}

const owning = form`${name} owns ${stretches}`((found) => found);
/** "Its seeds", "the seeds in P". */
const stock = oneOf<[string, Phrase]>(
  form`[all] the ${knownPart} of|in|from ${phrases.phrase}`((found) => found),
  mapped(value, (found): [string, Phrase] | undefined =>
    found.kind === 'part' ? [found.name, found.owner] : undefined,
  ),
);
const skipping = optional(form`[,] skipping ${phrases.phrase}`(([found]) => found));
const thing = token(({ type }) => type === 'word' || undefined);

function landing(place: Phrase, at: Range, where?: Condition): Happening {
  const bind = (scope: Scope, _: Happening, box?: Box): Core => ({
    verb: LAND,
    args: present({ in: scope.expect(bindArgument(scope, place, box), squareClass(scope, at), place.at) }),
  });
  return gameEvent({ modality: 'plain' }, { verb: LAND, args: given('in', place), own: { bind }, where, at });
}

export const words: ConceptWords<never, never, typeof LAND> = {
  title: 'Things that are counted',
  needs: 'board',
  wordings: [
    wording(
      'step',
      'sown',
      '`Its seeds are sown one by one into the following Pits`, perhaps `skipping` some.',
      inGames(() => [
        form`${stock} are sown ${optional(wordings({ '[,] one by one [,]': 0, '[,] one at a time [,]': 0 }))} in|into the following ${described} ${skipping}`(
          ([[part, source], , targets, skipped], at) =>
            work(at, [source, targets, skipped], (scope) => sow(scope, part, source, targets, skipped, at)),
          -2,
        ),
      ]),
    ),
    wording(
      'step',
      'go to',
      "`The seeds in P go to the player's store` adds them all to that one's.",
      inGames(() => [
        form`${stock} go to|into ${value}`(
          ([[part, sources], target], at) =>
            work(at, [sources, target], (scope) => pour(scope, part, sources, target, at)),
          -1,
        ),
      ]),
    ),
    wording(
      'happening',
      'the last seed lands',
      'The end of a sowing, after that seed is added.',
      inGames(() => [
        (input, at) =>
          input.vocabulary.parts.has(plural(input.tokens[at + 2]?.word ?? '')) ||
          input.tokens[at + 2]?.word === 'one'
            ? form`the last ${thing} land~ in ${value} ${actions.test}`(
                ([, place, where], range) => landing(place, range, where),
                -2,
              )(input, at)
            : [],
      ]),
    ),
    wording(
      'declaration',
      'owns',
      '`South owns Pit1 to Pit7.` And `Pit7 and Pit14 are stores` makes a noun for some cells.',
      form`${listOf(owning)}`(([owners]) => declare('tables', (context) => declareOwners(context, owners))),
      form`${stretches} are ${newName}`(([items, written]) =>
        singular(written) === written
          ? undefined
          : declare('tables', (context) => declareSort(context, items, written)),
      ),
    ),
  ],
  relations: {},
  measures: {},
  verbs: { [LAND]: (say) => say.active('lands', 'the last one') },
};
