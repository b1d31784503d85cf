import { PIECE_KIND, PIECE_OWNER, PLAYER } from '../../charts/model/model.ts';
import { and, equal, not, or, property, type Formula, type Term } from '../../charts/model/query.ts';
import { squareClass } from '../../grammar/bind/arguments.ts';
import { bindTerm, quantify } from '../../grammar/bind/phrases.ts';
import { bindAt } from '../../grammar/bind/places.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { negated, place, thing } from '../../grammar/parse/conditions.ts';
import { form, mapped, oneOf, optional, rule, wordings, type Reader } from '../../grammar/parse/readings.ts';
import type { Condition, Described, Phrase, Predicate } from '../../grammar/parse/syntax.ts';
import { anyCell, core } from '../../grammar/parse/things.ts';
import type { Noun } from '../../grammar/parse/vocabulary.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { lying } from '../board/path-words.ts';
import { isCorner } from '../board/zone-words.ts';
import { isSquare } from '../board/subjects.ts';
import { inRegister, measured, relation, wording } from '../wording.ts';
import { bindDeed, bindPiece, isPieces, isTheirs, type Deed } from './deed.ts';
import { kindName, active, nominal, pieces, places } from './deed-syntax.ts';
import { Doing } from './doing.ts';
import { isNothing, ownerOf, rivalOf } from './formulas.ts';
import { GameMoves, threatens } from './game-moves.ts';
import { MOVE_VERB } from './lexicon.ts';
import { hasShape, shape } from './shapes.ts';

/** What is said of players and pieces as they stand: what they can do, hold, attack and defend. */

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

/** The deed is among its parts, for "you must" to find. */
function able(deed: Deed, at: Range): Predicate {
  return relation(at, { ableTo: deed }, (scope, { term }, box) =>
    box.conditions.push(ability(scope, term, (doing) => bindDeed(doing, deed))),
  );
}

export function deedOfAbility(predicate: Predicate): Deed | undefined {
  // Only `able` makes parts of this form.
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion
  return predicate.kind === 'relation' ? (predicate.parts as { ableTo?: Deed }).ableTo : undefined;
}

/** That some piece, of a side and a description, could capture on a Square. */
function isThreatened(scope: Scope, square: Term, side: (piece: Term) => Formula[], by?: Phrase): Formula {
  return scope.test((box) => {
    const piece = scope.variable('the piece', scope.builder.squares().name, undefined, true);
    box.variables.push(piece);
    if (by) bindPiece(scope, piece, by, box);
    box.conditions.push(...side(piece), threatens(scope, piece, square));
  });
}

function guardedBy(isFriend: boolean, by: Phrase | undefined, at: Range): Predicate {
  return relation(at, by, (scope, subject, box) => {
    const square = scope.expect(subject.term, squareClass(scope, at), subject.at);
    const isPiece = scope.referents.some(
      ({ term, nouns }) => term === square && nouns.includes('piece') && term !== scope.placed,
    );
    const owner = isPiece ? property(square, PIECE_OWNER) : scope.player();
    const side = (piece: Term): Formula[] =>
      isFriend ? [equal(property(piece, PIECE_OWNER), owner)] : isTheirs(scope, piece, owner);
    box.conditions.push(isThreatened(scope, square, side, by));
  });
}

const guarded: Reader<Predicate> = rule(() => [
  form`${wordings({ 'attacked|threatened': false, 'under attack|threat': false, 'defended|protected|guarded': true })} ${optional(form`by|from ${pieces}`(([by]) => by))}`(
    ([isFriend, by], at) => guardedBy(isFriend, by, at),
  ),
]);

/** "Could capture" asks how the pieces move, and not whether the move would be legal. */
function couldCapture(victims: Phrase, at: Range): Predicate {
  return relation(at, victims, (scope, { term }, box) =>
    quantify(scope, victims, 'thing', box, (victim, inner) =>
      inner.conditions.push(
        isSquare(scope, term)
          ? threatens(scope, term, victim)
          : isThreatened(scope, victim, (piece) => [equal(property(piece, PIECE_OWNER), term)]),
      ),
    ),
  );
}

const anyMove = (at: Range): Deed => ({ acts: [{ verb: MOVE_VERB, at }], adjuncts: [], at });
const TRIVIAL = (at: Range): Predicate => relation(at, [], () => {});

const several = mapped(places, (found) =>
  found.kind === 'described' && (found.amount ?? found.determiner === 'every') ? found : undefined,
);

function holding(where: Phrase, at: Range, what?: Described): Predicate {
  return relation(at, where, (scope, subject, box) => {
    if (isSquare(scope, subject.term)) return bindAt(scope, subject.term, where, box, subject.at);
    const holder = scope.expect(subject.term, PLAYER, subject.at);
    quantify(scope, where, 'thing', box, (square, inner) => {
      inner.conditions.push(
        equal(ownerOf(scope, scope.expect(square, squareClass(scope, at), where.at)), holder),
      );
      if (what) bindPiece(scope, square, { ...what, possessor: undefined }, inner);
    });
  });
}

function oppositeCorners(at: Range): Predicate {
  return relation(at, [], (scope, { term }, box) => {
    const holds = (name: string): Formula =>
      scope.test((inner) => {
        const square = scope.variable('the Square', squareClass(scope, at));
        inner.variables.push(square);
        inner.conditions.push(isCorner(scope, square, name, at), equal(ownerOf(scope, square), term));
      });
    box.conditions.push(
      or(and(holds('top-left'), holds('bottom-right')), and(holds('top-right'), holds('bottom-left'))),
    );
  });
}

function sameKind(other: Phrase, at: Range, isDenied = false): Predicate {
  return relation(at, other, (scope, { term }, box) => {
    const test = equal(
      property(term, PIECE_KIND),
      property(
        scope.expect(bindTerm(scope, other, 'thing', box), squareClass(scope, at), other.at),
        PIECE_KIND,
      ),
    );
    box.conditions.push(isDenied ? not(test) : test);
  });
}

/** The piece that makes the move, or the Square on which it lands. */
function ofMove(part: 'moved' | 'placed', at: Range): Phrase {
  return measured(at, [], (scope) => {
    const term = scope[part];
    if (!term) throw scope.refusal(at, 'needs a move to speak of.');
    return term;
  });
}

/** "Their last knight" and "all their pawns", as none of those. */
const lastOfTheirs =
  form`${wordings({ 'their|your|his|her last [remaining]': 0, 'all|both [of] their|your|his|her': 0, 'all|both': 0 })} ${core}`(
    ([, found]): Described | undefined => (isPieces(found) ? { ...found, determiner: 'no' } : undefined),
  );
const kinds = form`[the] ${kindName} ${optional(form`and [the] ${kindName}`(() => 0))}`(() => 0);
const standing = form`[directly|immediately] ${place}`(([found]) => found);
const PIECE: Noun = { name: 'piece', sort: 'piece' };
const pieceWord = wordings({
  'piece|pieces|stone|stones|disc|discs|disk|disks|counter|counters|checker|checkers|token|tokens|chip|chips|mark|marks|symbol|symbols': 0,
});
const anyPiece: Reader<Noun> = (input, at) =>
  mapped(pieceWord, (): Noun | undefined =>
    input.vocabulary.mark
      ? { name: 'Square', sort: 'cell', adjective: 'occupied' }
      : input.vocabulary.nouns.has('piece')
        ? PIECE
        : undefined,
  )(input, at);

export const STANDING_WORDINGS = [
  wording(
    'verbal',
    'can|cannot',
    'Whether there is such a legal move: `can capture a pawn`, `cannot move`, `has no capture`.',
    inRegister(
      oneOf(
        form`${wordings({ 'can [legally|still]': 0, 'is|are able to': 0, 'legally can': 0 })} ${active}`(
          ([, deed], at) => able(deed, at),
          -0.2,
        ),
        form`${wordings({ 'can not [legally]': 0, 'can no longer': 0, 'is|are unable to': 0 })} ${active}`(
          ([, deed], at) => negated(able(deed, at)),
          -0.2,
        ),
        form`has|have ${wordings({ 'a|an|any [legal|available|possible]': false, 'no [legal|available|possible]': true })} ${nominal} [available|left]`(
          ([isDenied, deed], at) => (isDenied ? negated(able(deed, at)) : able(deed, at)),
          0.2,
        ),
        form`lose~ ${lastOfTheirs}`(([found], at) => ({ kind: 'has', phrase: found, at }), -0.5),
        form`has|have a [legal] move [available]`((_, at) => ({ kind: 'can', at })),
        form`has|have no [legal] move|moves left|available`((_, at) => negated({ kind: 'can', at })),
        form`reach~|get~ [to] ${pieces}`(
          ([found], at) =>
            found.kind === 'described' && found.amount ? { kind: 'has', phrase: found, at } : undefined,
          -0.3,
        ),
        form`run~ out of [legal] moves`((_, at) => negated(able(anyMove(at), at))),
        form`run~ out of ${pieces}`(([found], at) =>
          found.kind === 'described'
            ? { kind: 'has', phrase: { ...found, determiner: 'no' }, at }
            : undefined,
        ),
      ),
    ),
  ),
  wording(
    'statement',
    'is gone',
    '`Your last knight is taken`, `all their pawns are gone` and `both queens are off the board` say that there are none.',
    inRegister(
      form`${lastOfTheirs} ${wordings({ 'is|are captured|taken|gone|lost': 0, 'has|have been captured|taken|lost': 0, 'is|are off the board': 0 })}`(
        ([found], at): Condition => {
          const isOwn = found.at[0] - at[0] > 1;
          return isOwn
            ? {
                kind: 'statement',
                subject: { kind: 'pronoun', word: 'they', at },
                predicate: { kind: 'has', phrase: found, at },
                at,
              }
            : { kind: 'exists', phrase: found, at };
        },
        -1,
      ),
    ),
  ),
  wording(
    'statement',
    'occupy',
    '`Your stones occupy all four corners`.',
    inRegister(
      form`${pieces} ${wordings({ 'occupy|hold|fill|cover': 0, 'are|stand on|in': 0 })} ${several}`(
        ([what, , where], at): Condition | undefined =>
          what.kind === 'described' && what.possessor && what.modifiers.length === 0
            ? { kind: 'statement', subject: what.possessor, predicate: holding(where, at, what), at }
            : undefined,
        -1,
      ),
    ),
  ),
  wording(
    'verbal',
    'could capture|attacks',
    'It follows from how the pieces move, whether or not the move would be legal.',
    inRegister(
      form`${wordings({ 'could capture|take': 0, 'attack~': 0, 'is|are attacking': 0 })} ${thing}`(
        ([, victims], at) => couldCapture(victims, at),
      ),
    ),
  ),
  wording(
    'state',
    'attacked|defended',
    "Another player's piece, or one of its own side, could capture there: `defended by a pawn`.",
    inRegister(guarded),
  ),
  wording('modifier', 'attacked by|defended by', 'The same, after a noun.', inRegister(guarded)),
  {
    says: 'attacked|defended|protected|undefended|unprotected|threatened',
    means: 'The same, before a noun.',
    role: 'defined' as const,
    needs: 'board' as const,
    adjective(scope: Scope, term: Term, word: string, at: Range): Formula | undefined {
      if (!isSquare(scope, term) || scope.builder.model.pieces.length === 0) return undefined;
      const square = term;
      const isPiece = term.kind === 'variable' && term !== scope.placed;
      const owner = isPiece || scope.topic === term ? property(square, PIECE_OWNER) : scope.player();
      const side = (piece: Term): Formula[] =>
        /defended|protected/.test(word)
          ? [equal(property(piece, PIECE_OWNER), owner)]
          : isTheirs(scope, piece, owner);
      const test = isThreatened(scope, scope.expect(square, squareClass(scope, at), at), side);
      return word.startsWith('un') ? not(test) : test;
    },
  },
  wording(
    'verbal',
    'holds|controls',
    'A player has pieces there: `holds three of the four corners`, `has four in a row`.',
    inRegister(
      oneOf(
        form`hold~|own~|control~|occupy~|has|have ${places}`(([where], at) => holding(where, at), -0.1),
        form`[has|have] take~|capture~|mark~|claim~|get~|fill~|occupy~|win~|secure~ ${several}`(
          ([where], at) => holding(where, at),
          -0.6,
        ),
        form`[has|have] hold~|own~|control~|occupy~|has|have|take~|mark~|claim~|get~ two [diagonally] opposite corners`(
          (_, at) => oppositeCorners(at),
          -0.6,
        ),
        form`has|have|hold~ ${shape}`(
          ([found], at) =>
            relation(at, [], (scope, { term }, box) =>
              box.conditions.push(hasShape(scope, found, scope.expect(term, PLAYER, at))),
            ),
          -1,
        ),
        form`has|have ${core} on|in ${several}`(
          ([what, where], at) => (isPieces(what) ? holding(where, at, what) : undefined),
          -0.5,
        ),
        form`stand~|sit~|lie~|remain~ ${standing}`(([found], at) => ({ ...found, at })),
        form`remain~ ${optional(wordings({ 'on the board': 0 }))}`((_, at) => TRIVIAL(at)),
        form`touch~ ${thing}`(([from], at) =>
          lying({ path: { kind: 'steps', direction: 'any', steps: 1 }, from }, at),
        ),
        form`[still] has|have both [of] [their|your] ${core}`(
          ([found], at) => ({
            kind: 'has',
            phrase: {
              ...found,
              determiner: 'any',
              amount: { comparison: '>=', value: { kind: 'literal', value: 2, at } },
            },
            at,
          }),
          -0.5,
        ),
        form`${wordings({ 'still has|have': false, 'no longer has|have': true })} ${pieces}`(
          ([isDenied, phrase], at) =>
            isDenied ? negated({ kind: 'has', phrase, at }) : { kind: 'has', phrase, at },
        ),
        form`${wordings({ 'is|are reduced|down to': 0, 'is|are left with [only|just]': 0, 'has|have only|just': 0, 'has|have nothing [left] but': 0, 'only has|have': 0, 'has|have a lone|bare': 0, 'is|are left with nothing but': 0 })} ${pieces}`(
          ([, phrase], at) => reducedTo(phrase, at),
        ),
        form`has|have ${wordings({ more: '>', 'fewer|less': '<', 'as many': '=', 'the same number of': '=' })} ${pieces} than|as ${thing} [does|do|has|have] ${optional(form`, counting|including ${pieces} ,`(() => 0))}`(
          ([comparison, amount, other], at) =>
            amount.kind === 'described' ? { kind: 'outdoes', comparison, amount, other, at } : undefined,
          -0.6,
        ),
      ),
    ),
  ),
  wording(
    'state',
    'left|on top of',
    'Everyday words of place: `on top of`, `around`, `left on the board`, `gone`.',
    inRegister(
      oneOf(
        form`left|remaining ${optional(wordings({ 'on the board': 0, 'in play': 0 }))}`((_, at) =>
          TRIVIAL(at),
        ),
        form`standing|sitting ${standing}`(([found], at) => ({ ...found, at })),
        form`taken|filled|marked|full`(
          (_, at) =>
            relation(at, [], (scope, { term }, box) =>
              box.conditions.push(
                not(isNothing(ownerOf(scope, scope.expect(term, squareClass(scope, at), at)))),
              ),
            ),
          0.3,
        ),
      ),
    ),
  ),
  wording(
    'place',
    'around',
    'Next to.',
    inRegister(
      oneOf(
        form`[directly|immediately] on top of ${thing}`(([from], at) =>
          lying({ path: { kind: 'steps', direction: 'up', steps: 1 }, from }, at),
        ),
        form`directly|immediately beside ${thing}`(([from], at) =>
          lying({ path: { kind: 'steps', direction: 'sideways', steps: 1 }, from }, at),
        ),
        form`${wordings({ 'around|surrounding|touching': 0, 'directly|immediately next|adjacent to': 0, 'orthogonally or diagonally next|adjacent to': 0 })} ${thing}`(
          ([, from], at) => lying({ path: { kind: 'steps', direction: 'any', steps: 1 }, from }, at),
        ),
        form`[directly|immediately|just] beyond it`((_, at) =>
          relation(at, [], (scope, { term }, box) => {
            if (!scope.jumped) throw scope.refusal(at, 'needs a piece that is jumped over.');
            box.conditions.push({
              kind: 'path',
              from: scope.jumped,
              to: term,
              path: { kind: 'steps', direction: 'any', steps: 1 },
            });
          }),
        ),
      ),
    ),
  ),
  wording(
    'modifier',
    'of either colour|of its own kind',
    'Whose a piece is, and whether it is like another.',
    inRegister(
      oneOf(
        form`${wordings({ 'left|remaining': 0, 'in play': 0, 'of either|any|both colour|color|colours|colors|side|player': 0 })}`(
          (_, at) => TRIVIAL(at),
        ),
        form`standing|sitting|lying ${standing}`(([found], at) => ({ ...found, at })),
        form`of ${wordings({ 'your|their [own]': true, 'the same': true, 'the other|opposite': false })} colour|color`(
          ([isOwn], at) =>
            relation(at, [], (scope, { term }, box) =>
              box.conditions.push(
                equal(ownerOf(scope, term), isOwn ? scope.side(term) : rivalOf(scope.side(term))),
              ),
            ),
        ),
        form`of ${wordings({ 'its|their [own]': false, 'the same': false, 'a different': true, another: true })} kind|type`(
          ([isDenied], at) => sameKind(ofMove('moved', at), at, isDenied),
        ),
        form`of ${wordings({ 'yours|theirs': 0, 'your|their own': 0 })}`((_, at) =>
          relation(at, [], (scope, { term }, box) =>
            box.conditions.push(equal(ownerOf(scope, term), scope.player())),
          ),
        ),
        form`${oneOf<unknown>(
          form`, ${kinds} included`(() => 0),
          form`, including|counting ${kinds}`(() => 0),
          form`( ${kinds} included )`(() => 0),
          wordings({ ', whichever side it|they belong~ to': 0 }),
        )} [,]`((_, at) => TRIVIAL(at)),
        form`with|having ${pieces}`(
          ([other], at) =>
            other.kind === 'described' && /"word":"it"/.test(JSON.stringify(other.modifiers))
              ? relation(at, other, (scope, { term }, box) => {
                  const { topic } = scope;
                  scope.topic = term;
                  box.conditions.push(
                    scope.test((inner) => quantify(scope, other, 'thing', inner, () => {})),
                  );
                  scope.topic = topic;
                })
              : undefined,
          0.1,
        ),
        form`${wordings({ 'of any kind|type': 0 })}`((_, at) => TRIVIAL(at)),
        form`of the same kind|type as ${thing}`(([other], at) => sameKind(other, at)),
        form`[,] ${wordings({ '[either] orthogonally or diagonally': 0, 'diagonals included': 0, 'including diagonally|diagonals': 0, 'in any direction': 0, 'even diagonally': 0 })} [,]`(
          (_, at) => TRIVIAL(at),
          0.2,
        ),
      ),
    ),
  ),
  wording(
    'thing',
    'the capturing piece',
    'The piece that makes the move. `The square where it lands` is where it then stands.',
    inRegister(
      oneOf<Phrase>(
        form`${wordings({ 'the capturing|moving|moved piece': 0, 'the piece that captured|took|captures|takes it': 0, 'the piece [that] [was] moved': 0 })}`(
          (_, at) => ({
            kind: 'described',
            determiner: 'any',
            adjectives: [],
            nouns: [PIECE],
            modifiers: [{ kind: 'at', phrase: ofMove('moved', at), at }],
            at,
          }),
          -0.5,
        ),
        form`the eight|8 [surrounding|adjacent] squares|points|cells around|surrounding ${thing}`(
          ([from], at) => ({
            ...anyCell('any', at),
            modifiers: [lying({ path: { kind: 'steps', direction: 'any', steps: 1 }, from }, at)],
          }),
        ),
        form`${wordings({ 'the square where it lands': 0, 'the square where the capturing|moving piece lands': 0, 'the capture|landing|destination square': 0, 'the square [that] it lands|landed|stood on': 0, 'the square where it stood|landed': 0, 'the square where it was captured': 0, 'the square of the capture': 0 })}`(
          (_, at) => ofMove('placed', at),
          -0.5,
        ),
      ),
    ),
  ),
  wording(
    'noun',
    'piece|stone|disc|mark',
    "Any of the game's pieces or marks, whatever it calls them.",
    inRegister(anyPiece),
  ),
];

/** "Only their king" is that and nothing else, and "only two pieces" is two at most. */
export function reducedTo(phrase: Phrase, at: Range): Predicate | undefined {
  if (phrase.kind !== 'described' || !isPieces(phrase)) return undefined;
  if (phrase.amount)
    return phrase.amount.comparison === '=' || phrase.amount.comparison === '<='
      ? { kind: 'has', phrase: { ...phrase, amount: { ...phrase.amount, comparison: '<=' } }, at }
      : undefined;
  return relation(at, phrase, (scope, { term }, box) => {
    const other = scope.test((inner) => {
      const piece = scope.variable('the piece', squareClass(scope, at), undefined, true);
      inner.variables.push(piece);
      const fits = scope.test((own) =>
        bindPiece(scope, piece, { ...phrase, possessor: undefined, determiner: 'a' }, own),
      );
      inner.conditions.push(and(equal(ownerOf(scope, piece), scope.expect(term, PLAYER, at)), not(fits)));
    });
    box.conditions.push(not(other));
  });
}
