import type { Direction } from '../../charts/model/board.ts';
import { PIECE_KIND } from '../../charts/model/model.ts';
import { constant, equal, not, or, property, type Formula, type Term } from '../../charts/model/query.ts';
import { squareClass } from '../../grammar/bind/arguments.ts';
import type { Box } from '../../grammar/bind/box.ts';
import { bindPredicate } from '../../grammar/bind/conditions.ts';
import { bindTerm, isOne, isPiece, locate, restrict } from '../../grammar/bind/phrases.ts';
import { bindAt, bindSide } from '../../grammar/bind/places.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import type { Described, Phrase, Predicate } from '../../grammar/parse/syntax.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import type { Gait } from '../pieces/gaits.ts';
import type { Doing, Handling } from './doing.ts';
import { isNothing, ownerOf } from './formulas.ts';
import { GameMoves } from './game-moves.ts';

/** What a move is said to do: "capture a pawn with a rook, from behind". */

/** A line or a block of one player's pieces. A length of 0 is that of the line that wins. */
export type Shaped = Line | { block: true; kind?: string };

export interface Line {
  /** Infinity is from edge to edge. */
  length: number;
  ways?: Direction[];
  kind?: string;
  isExact?: boolean;
  /** It has a Square in one place, or all of them in another. */
  through?: Phrase;
  within?: Phrase;
}

/** A verb of the lexicon. */
export interface Verb {
  name: string;
  /** What its object is: the piece that is moved or placed, one that it is done to, or where the move goes. */
  takes: ('mover' | 'victim' | 'target')[];
  needsObject?: boolean;
  /** In the passive, its subject is the other player's: "is captured", "is checked". */
  isSuffered?: boolean;
  /** Only the end of the whole superstep shows it. */
  needsResult?: boolean;
  /** The verb of its moves, where the program has it as its own. */
  offers?: string;
  /** Says that a piece does it, where that need not be the piece that moves. */
  byPiece?(doing: Doing, piece: Phrase): void;
  handling?: Handling;
  /** The state in which it leaves the other player, or else the mover. */
  inflicts?: Predicate;
  says?: Predicate;
  way?: 'forward' | 'backward';
  shape?: Shaped;
  bind(doing: Doing, object: Phrase | undefined, manner: Manner): void;
}

export interface Manner {
  /** Amounts add up over the game, as in "the first player to capture three pawns". */
  isRunning?: boolean;
  /** The deed is what is allowed, so "twice" means no more than that. */
  isAllowed?: boolean;
  /** The object is the sentence's subject, which "it" then means. */
  isAboutObject?: boolean;
}

export interface Act {
  verb: Verb;
  object?: Phrase;
  at: Range;
}

/** What follows a verb and its object: where to, how far, with what, how often. */
export interface Adjunct {
  at: Range;
  /** Which role of the move it speaks of. */
  role:
    | 'target'
    | 'origin'
    | 'over'
    | 'gait'
    | 'mover'
    | 'kind'
    | 'deed'
    | 'state'
    | 'occasion'
    | 'often'
    | 'next'
    | 'once'
    | 'anyway';
  phrase?: Phrase;
  gaits?: Gait[];
  deed?: Deed;
  isDenied?: boolean;
  /** The move may capture, and need not. */
  isOptional?: boolean;
  /** "Only" stands before it. */
  isOnly?: boolean;
  bind(doing: Doing, whole: Deed, manner: Manner): void;
}

export interface Deed {
  /** Any of them: "move or capture". */
  acts: Act[];
  adjuncts: Adjunct[];
  /** The piece that does it, where that is the subject. */
  piece?: Phrase;
  /** "Only" stands before the object. */
  isObjectOnly?: boolean;
  /** It is said of what the piece attacks too: "moves and gives check". */
  isOfAttacks?: boolean;
  at: Range;
}

declare module '../../grammar/parse/slots.ts' {
  interface Slots {
    /** A verb that says what a move does. */
    deed: Verb;
    /** The same as a noun: "capture", "pawn move". */
    deedNoun: Act;
    adjunct: Adjunct;
    /** What follows "has" or "with". */
    having: Predicate;
    /** The same before a noun: "diagonal moves". */
    attribute: Adjunct;
  }
}

/** In "captures a stone on the edge" it is the victim that is there, and the move may be made elsewhere. */
function withVictimsPlace({ sentence }: Scope, deed: Deed): Deed {
  const [{ verb, object, at } = {}, other] = deed.acts;
  const place = deed.adjuncts.find((each) => each.role === 'target' && each.at[0] === object?.at[1]);
  if (other || !at || verb?.takes[0] !== 'victim' || object?.kind !== 'described' || !isPieces(object))
    return deed;
  if (
    !place?.phrase ||
    place.isDenied ||
    place.isOnly ||
    !/^(?:on|in|at)$/.test(sentence.tokens[place.at[0]].word)
  )
    return deed;
  const modifiers = [...object.modifiers, { kind: 'at', phrase: place.phrase, at: place.at } as const];
  return {
    ...deed,
    acts: [{ verb, object: { ...object, modifiers }, at }],
    adjuncts: deed.adjuncts.filter((each) => each !== place),
  };
}

export function bindDeed(doing: Doing, written: Deed, manner: Manner = {}): void {
  const { scope, box } = doing;
  const deed = doing.from ? written : withVictimsPlace(scope, written);
  const isSingle = deed.adjuncts.some(({ role }) => role === 'once');
  const located = (at: Range, bind: () => void): void => {
    const from = box.conditions.length;
    bind();
    locate(box, from, scope, at);
  };
  const { piece } = deed;
  [scope.moved, scope.placed] = [doing.from ?? doing.to, doing.to];
  const subject = piece ?? deed.acts.find(({ object, at }) => object && object.at[0] < at[0])?.object;
  scope.isOfSeveral ||= subject?.kind === 'described' && !subject.possessor && isPlural(scope, subject);
  if (piece) located(piece.at, () => bindAgent(doing, piece, deed));
  located(deed.acts[0]?.at ?? deed.at, () => {
    if (deed.acts.length > 0)
      doing.either(
        deed.acts.map(
          ({ verb, object }) =>
            (inner) =>
              verb.bind(inner, object, {
                ...manner,
                isAboutObject: object && object.at[0] < deed.acts[0].at[0],
                ...(isSingle && { isRunning: false }),
              }),
        ),
      );
  });
  // How often a deed has been done is asked of the whole of it, so that comes last.
  for (const adjunct of deed.adjuncts.toSorted(
    (one, other) => Number(one.role === 'often') - Number(other.role === 'often'),
  ))
    located(adjunct.at, () => adjunct.bind(doing, deed, manner));
  // With a piece that captures and one that is captured, a later "it" could be either.
  if (piece && doing.victim && deed.acts.some(({ object }) => object)) scope.topic = undefined;
  // "The stone" and "it" can mean the piece that is played, though no words have named it.
  const own = doing.from ?? doing.to;
  if (
    own &&
    !scope.referents.some(({ term, nouns }) => term === own && nouns.includes('piece')) &&
    !doing.victim
  )
    scope.referents.push({
      term: own,
      nouns: ['piece', ...(doing.from ? [] : scope.builder.model.pieces.map(({ name }) => name))],
    });
}

export function bindAgent(doing: Doing, piece: Phrase, { acts }: Deed): void {
  // Where pieces are both placed and moved, one that is placed does not "move".
  const isMoving = acts.length > 0 && acts.every(({ verb }) => verb.name === 'move');
  if (isMoving && !doing.from && GameMoves.of(doing.scope).verbs.some(({ from }) => from))
    doing.require(false);
  else if (acts.length === 1 && acts[0].verb.byPiece) acts[0].verb.byPiece(doing, piece);
  else bindMover(doing, piece);
}

export function isPlural({ sentence }: Scope, { at, modifiers }: Described): boolean {
  return /(?:s|men)$/.test(sentence.tokens[Math.min(modifiers[0]?.at[0] ?? at[1], at[1]) - 1]?.word ?? '');
}

export function itemsOf(phrase: Phrase): Phrase[] {
  return phrase.kind === 'list' ? phrase.items.flatMap(itemsOf) : [phrase];
}

/** Pieces, or the marks that stand for them. */
export function isPieces(phrase: Phrase): boolean {
  return itemsOf(phrase).every((item) =>
    item.kind === 'pronoun'
      ? item.word === 'it' || item.word === 'moved'
      : item.kind === 'described' && (isPiece(item) || item.nouns[0].adjective === 'occupied'),
  );
}

/** "No knight may" is "a knight may not", and "all knights" is "a knight". */
export function generic(phrase: Phrase): Phrase {
  if (phrase.kind === 'list') return { ...phrase, items: phrase.items.map(generic) };
  return phrase.kind === 'described' && ['no', 'every'].includes(phrase.determiner)
    ? { ...phrase, determiner: 'any' }
    : phrase;
}

export function isEnemy(piece: Phrase | undefined): boolean {
  return (
    piece?.kind === 'described' &&
    (piece.adjectives.includes('enemy') ||
      (piece.possessor?.kind === 'pronoun' && piece.possessor.word === 'opponent'))
  );
}

/** It marks the words that say that a piece is one's own. */
export const OWN = {};

function refuseCounted(scope: Scope, { amount, determiner, at }: Described): void {
  if (determiner === 'no' || (amount && !isOne(amount)))
    scope.refuse(at, 'is not one piece or place, and a move has one. Speak of that one.');
}

/** "The pawn", after a pawn has been spoken of. */
function isKnown(
  { referents }: Scope,
  { determiner, nouns, modifiers, possessor }: Described,
  square: Term,
): boolean {
  return (
    determiner === 'the' &&
    modifiers.length === 0 &&
    !possessor &&
    referents.some((each) => each.term !== square && each.nouns.includes(nouns[0].name))
  );
}

function refuseBoth(scope: Scope, phrase: Phrase): void {
  const isSingle = (item: Phrase): boolean => item.kind !== 'described' || !isPlural(scope, item);
  if (
    phrase.kind === 'list' &&
    scope.sentence.tokens[phrase.at[0]].word === 'both' &&
    phrase.items.every(isSingle)
  )
    scope.refuse(phrase.at, 'takes two moves. Speak of the second, as in "… if they have …".');
}

/** Says that the piece on a Square fits a description, or any of several. */
export function bindPiece(scope: Scope, square: Term, written: Phrase, box: Box): void {
  const items = itemsOf(written);
  const [phrase] = items;
  if (written.at[0] > 0) refuseBoth(scope, written);
  if (items.length > 1) {
    box.conditions.push(
      or(...items.map((item) => scope.test((inner) => bindPiece(scope, square, item, inner)))),
    );
    scope.referents.push({
      term: square,
      nouns: [
        'piece',
        ...items.flatMap((item) => (item.kind === 'described' ? item.nouns.map(({ name }) => name) : [])),
      ],
    });
  } else if (phrase.kind === 'described' && !phrase.isThat && !isKnown(scope, phrase, square)) {
    refuseCounted(scope, phrase);
    if (phrase.determiner === 'every')
      scope.refuse(
        phrase.at,
        'are several, and a move has one. Say "any of …", or speak of what a player has.',
      );
    restrict(scope, square, phrase, box);
  } else
    box.conditions.push(
      equal(
        square,
        scope.expect(bindTerm(scope, phrase, 'thing', box), squareClass(scope, phrase.at), phrase.at),
      ),
    );
}

/** Says which piece a move moves or places. One that is placed is spoken of as if it stood there already. */
export function bindMover(doing: Doing, phrase: Phrase): void {
  const { scope, from, to, kind, box, player } = doing;
  if (phrase.kind !== 'pronoun') scope.topic ??= from ?? to;
  if (from) return bindPiece(scope, from, phrase, box);
  if (!to) return doing.require(false);
  const placing =
    (item: Phrase) =>
    (inner: Doing): void => {
      if (item.kind !== 'described') return;
      refuseCounted(scope, item);
      const { players, pieces } = scope.builder.model;
      const kinds = item.nouns.filter(({ sort }) => sort === 'kind').map(({ name }) => constant(name));
      if (kind && kinds.length > 0 && pieces.length > 1)
        inner.require(or(...kinds.map((each) => equal(kind, each))));
      if (item.possessor) inner.require(equal(player, bindSide(scope, item.possessor)));
      for (const word of item.adjectives.filter((each) => each !== 'occupied')) {
        if (players.includes(word)) inner.require(equal(player, constant(word)));
        else if (word !== 'friendly')
          scope.refuse(item.at, 'says too much of a piece that is not yet on the board.');
      }
      // It is the player's own, as "of your colour" says.
      for (const modifier of item.modifiers.filter(
        (each) => !(each.kind === 'relation' && each.parts === OWN),
      ))
        bindPredicate(scope, to, modifier, inner.box);
    };
  doing.either(itemsOf(phrase).map(placing));
  scope.referents.push({ term: to, nouns: ['piece', ...scope.builder.model.pieces.map(({ name }) => name)] });
}

/** Says that a Square is in a place, or in any of several. A piece stands for the Square that holds it. */
export function bindPlace(scope: Scope, square: Term, phrase: Phrase, box: Box): void {
  const items = itemsOf(phrase);
  refuseBoth(scope, phrase);
  if (items.length > 1)
    return void box.conditions.push(
      or(...items.map((item) => scope.test((inner) => bindPlace(scope, square, item, inner)))),
    );
  if (phrase.kind !== 'described' || phrase.isThat || (phrase.label && scope.labelled(phrase.label)))
    return bindAt(scope, square, phrase, box, phrase.at);
  refuseCounted(scope, phrase);
  if (phrase.determiner === 'every' && isPlural(scope, phrase))
    scope.refuse(phrase.at, 'are several, and a move goes to one. Say "any of …", or "holds all …".');
  if (isPiece(phrase)) box.conditions.push(not(isNothing(property(square, PIECE_KIND))));
  bindAt(
    scope,
    square,
    { ...phrase, determiner: phrase.determiner === 'other' ? 'other' : 'any', amount: undefined },
    box,
    phrase.at,
  );
}

export function bindTarget(doing: Doing, phrase: Phrase): void {
  if (doing.to) bindPlace(doing.scope, doing.to, phrase, doing.box);
  else doing.require(false);
}

/** A test that a Square holds another player's piece. */
export function isTheirs(scope: Scope, square: Term, player: Term): Formula[] {
  const owner = ownerOf(scope, square);
  return [not(isNothing(owner)), not(equal(owner, player))];
}

/** That a Square in such a place lies between the two ends of the move. */
export function crosses({ scope, from, to }: Doing, place: Phrase): Formula | false {
  if (!from || !to) return false;
  return scope.test((box) => {
    const square = scope.variable('the Square', scope.builder.squares().name);
    const { placed } = scope;
    box.variables.push(square);
    box.conditions.push({ kind: 'between', square, from, to });
    scope.placed = square;
    bindPlace(scope, square, place, box);
    scope.placed = placed;
  });
}
