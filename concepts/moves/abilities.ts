import { PIECE_KIND, PIECE_OWNER, PLAYER } from '../../charts/model/model.ts';
import { and, equal, exists, not, or, property, type Formula, type Term } from '../../charts/model/query.ts';
import { squareClass } from '../../grammar/bind/arguments.ts';
import { bindObject, bindTerm, matches, quantify } from '../../grammar/bind/phrases.ts';
import { bindAt } from '../../grammar/bind/places.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { negated, place, thing } from '../../grammar/parse/conditions.ts';
import {
  form,
  listOf,
  mapped,
  oneOf,
  optional,
  rule,
  wordings,
  type Reader,
} from '../../grammar/parse/readings.ts';
import type { Condition, Described, Phrase, Predicate } from '../../grammar/parse/syntax.ts';
import { supplied } from '../../grammar/parse/slots.ts';
import { knownNoun, number } from '../../grammar/parse/words.ts';
import { material } from '../pieces/worth-words.ts';
import { tally } from '../history/tallies.ts';
import { CAPTURE_VERB } from './captures.ts';
import { bindPredicate } from '../../grammar/bind/conditions.ts';
import { anyCell, core, describing } from '../../grammar/parse/things.ts';
import type { Noun } from '../../grammar/parse/vocabulary.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { lying } from '../board/path-words.ts';
import { coordinate, isCorner, isTopmost, zone } from '../board/zone-words.ts';
import { isSquare } from '../board/subjects.ts';
import { inRegister, measured, relation, wording } from '../wording.ts';
import { bindDeed, bindPiece, isPieces, isTheirs, itemsOf, OWN, type Deed } from './deed.ts';
import { anyPiece, MARK, oneOfTheirs, kindName, active, nominal, pieces, places } from './deed-syntax.ts';
import { contains, compare, isNothing, ownerOf, rivalOf, says, sum } from './formulas.ts';
import { ability, threatens } from './game-moves.ts';
import { inflicts, MOVE_VERB, stateWord } from './lexicon.ts';
import { hasShape, shape } from './shapes.ts';

/** What is said of players and pieces as they stand: what they can do, hold, attack and defend. */

/** The deed is among its parts, for "you must" to find. */
export function able(deed: Deed, at: Range): Predicate {
  return relation(at, { ableTo: deed }, (scope, { term }, box) =>
    box.conditions.push(ability(scope, term, (doing) => bindDeed(doing, deed))),
  );
}

export function deedOfAbility(predicate: Predicate): Deed | undefined {
  // Only `able` makes parts of this form.
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion
  return predicate.kind === 'relation'
    ? (predicate.parts as { ableTo?: Deed } | undefined)?.ableTo
    : undefined;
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

/** A piece stands directly in front of it. */
const blocked: Reader<Predicate> = rule(() => [
  form`blocked by ${pieces} ${optional(wordings({ 'directly in front of it': 0 }))}`(
    ([by], at) =>
      relation(at, by, (scope, { term }, box) =>
        box.conditions.push(
          scope.test((inner) => {
            const to = scope.variable('the piece', squareClass(scope, at), undefined, true);
            const path = { kind: 'steps', direction: 'forward', steps: 1 } as const;
            inner.variables.push(to);
            inner.conditions.push({
              kind: 'path',
              from: term,
              to,
              path,
              facing: property(term, PIECE_OWNER),
            });
            bindPiece(scope, to, by, inner);
          }),
        ),
      ),
    -0.2,
  ),
]);

const anyMove = (at: Range): Deed => ({ acts: [{ verb: MOVE_VERB, at }], adjuncts: [], at });
const TRIVIAL = (at: Range): Predicate => relation(at, [], () => {});

const several = mapped(places, (found) =>
  (found.kind === 'described' && (found.amount ?? found.determiner === 'every')) ||
  (found.kind === 'list' && found.conjunction === 'and')
    ? found
    : undefined,
);
const AT_ONCE = optional(wordings({ 'at once': 0, 'in your|their [own] colour [at] [once]': 0 }));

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
/** Any piece on the board is left. A Square of which no more is said is left while it is empty. */
function left(at: Range): Predicate {
  return relation(at, [], (scope, { term }, box) => {
    if (!isSquare(scope, term))
      scope.refuse(at, 'is said of pieces and Squares. Say what makes one of these gone.');
    const isBare =
      term.kind === 'variable' && !term.piece && !contains(box.conditions, (node) => Object.is(node, term));
    if (isBare) box.conditions.push(isNothing(ownerOf(scope, term)));
  });
}

const standing = form`[directly|immediately] ${place}`(([found]) => found);
const PIECE: Noun = { name: 'piece', sort: 'piece' };
const pieceWord = wordings({
  'piece|pieces|stone|stones|disc|discs|disk|disks|counter|counters|checker|checkers|token|tokens|chip|chips|mark|marks|symbol|symbols|anything': 0,
});
const pieceNoun: Reader<Noun> = (input, at) =>
  mapped(pieceWord, (): Noun | undefined =>
    input.vocabulary.mark ? MARK : input.vocabulary.nouns.has('piece') ? PIECE : undefined,
  )(input, at);

/** "Other than the king" is of any king. */
const someKinds = mapped(
  listOf(
    form`[a|an|the] ${knownNoun}`(([noun]) => (noun.sort === 'kind' ? noun : undefined)),
    wordings({ ',': 0, '[,] or|and': 0 }),
  ),
  (nouns, at): Described => ({ ...describing('a', nouns[0], at), nouns }),
);

const MORE = wordings({ more: '>', '[the] most': '>', '[the] fewer|less|fewest|least': '<' });
const amount: Reader<Phrase> = (input, start) =>
  oneOf<Phrase>(
    mapped(oneOf(pieces, places), (found) =>
      found.kind === 'described' && !found.amount && found.determiner === 'none' ? found : undefined,
    ),
    form`material`((_, at) => material(at)),
    form`${wordings({ '[of] [them]': 0, '[of] [them] on the board': 0 })}`(
      (_, at) => anyPiece(input.vocabulary, at),
      0.5,
    ),
  )(input, start);
const someone = mapped(thing, (found) =>
  found.kind === 'pronoun' ||
  found.kind === 'name' ||
  (found.kind === 'described' && found.nouns[0].name === PLAYER)
    ? found
    : undefined,
);
const than = optional(form`than ${someone} [does|do|has|have]`(([other]) => other, -0.1));
const including = optional(form`, counting|including ${pieces} [,]`(() => 0));

/** After "has" or "with": "more pawns", "fewer discs than the opponent". */
const outdoing: Reader<Predicate> = rule(() => [
  form`${MORE} ${amount} ${than} ${including}`(
    ([comparison, of, other], at) => ({ kind: 'outdoes', comparison, amount: of, other, at }),
    -0.2,
  ),
  form`${wordings({ 'as many': 0, 'the same number of': 0 })} ${amount} as ${thing} [does|do|has|have]`(
    ([, of, other], at) => ({
      kind: 'outdoes',
      comparison: '=',
      amount: of,
      other,
      at,
    }),
  ),
  form`${optional(wordings({ 'at least': 0 }))} ${number} ${MORE} ${amount} than ${thing} [does|do|has|have]`(
    ([, lead, comparison, of, other], at) =>
      of.kind === 'described'
        ? relation(at, [of, other], (scope, { term }, box) => {
            const counts = [term, bindObject(scope, other, PLAYER, box)].map((holder): Term => {
              const possessor: Phrase = { kind: 'pronoun', word: 'they', at };
              scope.substitutes.set(possessor, { kind: 'bound', term: holder });
              return { kind: 'count', ...matches(scope, { ...of, possessor }) };
            });
            const [most, least] = comparison === '>' ? counts : counts.toReversed();
            box.conditions.push(compare(sum(most, 'minus', least), '>=', lead));
          })
        : undefined,
  ),
]);

const stripe = wordings({ 'column|file': 'column', 'row|rank': 'row' });

/** So many of a player's pieces are in one row or column. */
export function sharing(what: Phrase, measure: 'row' | 'column', at: Range): Predicate | undefined {
  if (what.kind !== 'described' || !what.amount || what.modifiers.length > 0) return undefined;
  const { amount } = what;
  const { comparison, isExact } = amount;
  return relation(at, what, (scope, { term }, box) => {
    const square = scope.variable('the Square', squareClass(scope, at));
    const isThere = relation(at, [], (_, piece, inner) =>
      inner.conditions.push(equal(coordinate(measure, piece.term), coordinate(measure, square))),
    );
    const phrase = {
      ...what,
      amount: { ...amount, comparison: comparison === '=' && !isExact ? '>=' : comparison },
      modifiers: [isThere],
    };
    const test = scope.test((inner) => bindPredicate(scope, term, { kind: 'has', phrase, at }, inner));
    box.conditions.push(exists([square], and(equal(ownerOf(scope, square), term), test)));
  });
}

/** "Has two pawns on the same file". */
const inOneStripe: Reader<Predicate> = rule(() => [
  form`${pieces} in|on ${wordings({ '[any] one': 0, 'the same': 0, 'a single': 0, any: 0 })} ${stripe}`(
    ([what, , measure], at) => sharing(what, measure, at),
    -1,
  ),
]);

export const STANDING_WORDINGS = [
  wording(
    'having',
    'more|fewer',
    'Beside the other players: `has more pawns`, `with three fewer discs than you`. Or in one line: `two pawns on the same file`.',
    outdoing,
    inOneStripe,
  ),
  wording(
    'verbal',
    'can|cannot',
    'Whether there is such a legal move: `can capture a pawn`, `cannot move`, `has no capture`.',
    inRegister(
      oneOf(
        form`${wordings({ 'can [legally|still]': 0, 'legally can': 0 })} ${active}`(
          ([, deed], at) => able(deed, at),
          -0.2,
        ),
        form`${wordings({ 'can not [legally]': 0, 'can no longer': 0 })} ${active}`(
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
        form`must pass`((_, at) => negated({ kind: 'can', at })),
        form`has|have neither ${pieces} nor ${pieces}`((items, at) =>
          negated({ kind: 'has', phrase: { kind: 'list', conjunction: 'or', items, at }, at }),
        ),
        form`own~ ${pieces}`(
          ([phrase], at) =>
            phrase.kind === 'described'
              ? {
                  kind: 'has',
                  phrase: { ...phrase, determiner: phrase.determiner === 'the' ? 'a' : phrase.determiner },
                  at,
                }
              : undefined,
          0.1,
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
    'is full',
    'No cell of it is empty: `the bottom row is full`.',
    inRegister(
      oneOf(
        form`${places} is|are [completely] full|filled`(
          ([phrase], at): Condition | undefined =>
            phrase.kind === 'stripe' ||
            (phrase.kind === 'described' &&
              phrase.determiner === 'any' &&
              phrase.adjectives.length === 0 &&
              phrase.isStripe !== undefined)
              ? {
                  kind: 'exists',
                  phrase: {
                    ...anyCell('no', at),
                    adjectives: ['empty'],
                    modifiers: [{ kind: 'at', phrase, at }],
                  },
                  at,
                }
              : undefined,
          -1,
        ),
        // All but those that the sentence has closed.
        (input, start) =>
          input.tokens.slice(0, start).some(({ word }) => /^(?:not|never|nobody|closed|off)$/.test(word))
            ? form`the other ${number} [squares|cells|columns] are [all] full|filled|marked`(
                (_, at): Condition => ({
                  kind: 'statement',
                  subject: { kind: 'pronoun', word: 'mover', at },
                  predicate: negated({ kind: 'can', at }),
                  at,
                }),
                -2,
              )(input, start)
            : [],
      ),
    ),
  ),
  wording(
    'statement',
    'only … are left',
    'There is no other piece on the board.',
    inRegister(
      form`there is|are only|just ${pieces}`(([phrase], at): Condition | undefined =>
        phrase.kind === 'described' && phrase.amount && ['=', '<='].includes(phrase.amount.comparison)
          ? { kind: 'exists', phrase: { ...phrase, amount: { ...phrase.amount, comparison: '<=' } }, at }
          : undefined,
      ),
    ),
    inRegister(
      form`only ${pieces} ${wordings({ 'is|are left': 0, 'remain~': 0 })} ${optional(wordings({ 'on the board': 0 }))}`(
        ([kinds], at): Condition | undefined => {
          const items = itemsOf(kinds).flatMap((item): Phrase[] =>
            item.kind === 'described' && !item.amount ? [{ ...item, determiner: 'a' }] : [],
          );
          const isOther = negated({ kind: 'is', phrase: { kind: 'list', conjunction: 'or', items, at }, at });
          return items.length === itemsOf(kinds).length
            ? { kind: 'exists', phrase: { ...describing('no', PIECE, at), modifiers: [isOther] }, at }
            : undefined;
        },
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
        form`hold~|own~|control~|occupy~|has|have ${places} ${AT_ONCE}`(
          ([where], at) => holding(where, at),
          -0.1,
        ),
        form`[has|have] take~|capture~|mark~|claim~|get~|fill~|occupy~|win~|secure~ ${several} ${AT_ONCE}`(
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
        form`has|have [your|their] ${core} on|in ${several} ${AT_ONCE}`(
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
        form`${wordings({ 'is|are|be reduced|down to [a] [lone|bare|only|just]': 0, 'is|are left with [only|just]': 0, 'has|have only|just': 0, 'has|have nothing [left] but': 0, 'only has|have': 0, 'has|have a lone|bare': 0, 'is|are left with nothing but': 0 })} ${pieces}`(
          ([, phrase], at) => reducedTo(phrase, at),
        ),
        form`[ever] has|have|own~|hold~|control~ ${supplied('having')}`(
          ([found], at) => ({ ...found, at }),
          -0.4,
        ),
        form`has|have ${wordings({ 'captured|taken': 0, made: 1 })} ${MORE} ${oneOf<Phrase | 0>(pieces, wordings({ captures: 0 }))} ${optional(wordings({ 'so far': 0 }))} ${than}`(
          ([isMade, comparison, object, , other], at): Predicate | undefined => {
            const deed = {
              acts: [{ verb: CAPTURE_VERB, object: object || undefined, at }],
              adjuncts: [],
              at,
            };
            const sofar = measured(at, [], (scope) =>
              tally(scope, deed, { of: 'player', term: scope.player() }),
            );
            return (object === 0) === (isMade === 1)
              ? { kind: 'outdoes', comparison, amount: sofar, other, at }
              : undefined;
          },
          -0.6,
        ),
        form`get~ ${pieces} on|onto|in|into|to ${places} ${optional(wordings({ 'at once': 0 }))}`(
          ([what, phrase], at) =>
            what.kind === 'described' && what.amount && what.modifiers.length === 0
              ? { kind: 'has', phrase: { ...what, modifiers: [{ kind: 'at', phrase, at }] }, at }
              : undefined,
          -0.6,
        ),
        form`has|have ${pieces} ${wordings({ 'at once': 0, 'at a time': 0 })}`(([phrase], at) => ({
          kind: 'has',
          phrase,
          at,
        })),
        form`is|are giving ${stateWord}`(
          ([state], at) =>
            relation(at, [], (scope, { term }, box) =>
              box.conditions.push(
                inflicts(
                  scope,
                  scope.expect(term, squareClass(scope, at), at),
                  state.kind === 'defined' ? state.template.id : '',
                ),
              ),
            ),
          -1,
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
        form`left|remaining ${optional(wordings({ 'on the board': 0, 'in play': 0 }))}`((_, at) => left(at)),
        form`standing|sitting ${standing}`(([found], at) => ({ ...found, at })),
        blocked,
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
        form`on|at [the] top of its|a|any|the column`(
          (_, at) => relation(at, [], (scope, { term }, box) => box.conditions.push(isTopmost(scope, term))),
          -1,
        ),
        form`[directly|immediately] on top of ${thing}`(([from], at) =>
          lying({ path: { kind: 'steps', direction: 'up', steps: 1 }, from }, at),
        ),
        form`directly|immediately beside ${thing}`(([from], at) =>
          lying({ path: { kind: 'steps', direction: 'sideways', steps: 1 }, from }, at),
        ),
        form`${wordings({ 'around|surrounding|touching': 0, 'orthogonally or diagonally next to': 0 })} ${thing}`(
          ([, from], at) => lying({ path: { kind: 'steps', direction: 'any', steps: 1 }, from }, at),
        ),
        form`ahead of ${thing} on|in its|the [own|same] file|column`(([from], at) =>
          lying({ path: { kind: 'line', direction: 'forward' }, from }, at),
        ),
        form`[directly|immediately|just] beyond [it]`((_, at) =>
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
        form`left|remaining`((_, at) => left(at)),
        form`${wordings({ 'in play': 0, 'of either|any|both colour|color|colours|colors|side|player': 0 })}`(
          (_, at) => TRIVIAL(at),
        ),
        form`standing|sitting|lying ${standing}`(([found], at) => ({ ...found, at })),
        form`of ${wordings({ 'your|their|its [own]': true, 'the same': true, 'the other|opposite': false })} colour|color`(
          ([isOwn], at) =>
            relation(at, isOwn ? OWN : [], (scope, { term }, box) =>
              box.conditions.push(
                equal(ownerOf(scope, term), isOwn ? scope.side(term) : rivalOf(scope.side(term))),
              ),
            ),
        ),
        form`of ${wordings({ 'its|their [own]': false, 'the same': false, 'a different': true, another: true })} kind|type`(
          ([isDenied], at) => sameKind(ofMove('moved', at), at, isDenied),
        ),
        form`of ${wordings({ 'yours|theirs': 0, 'your|their own': 0 })}`((_, at) =>
          relation(at, OWN, (scope, { term }, box) =>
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
            other.kind === 'described' && says(other.modifiers, 'it')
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
        form`${wordings({ 'other than': 0, 'but|except': 0 })} ${someKinds}`(
          ([, phrase], at) => negated({ kind: 'is', phrase, at }),
          -0.1,
        ),
        blocked,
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
        oneOfTheirs,
        form`${wordings({ 'the capturing|moving|moved piece': 0, 'the piece that captured|took|captures|takes it|her': 0, 'the piece [that] [was] moved': 0 })}`(
          (_, at) => ({ kind: 'pronoun', word: 'moved', at }),
          -0.5,
        ),
        form`a|any ${stripe} ${wordings({ with: 0, 'that has|holds|contains': 0 })} ${pieces}`(
          ([measure, , what], at) =>
            zone(at, (scope, square) =>
              scope.test((box) =>
                quantify(scope, what, 'thing', box, (piece, inner) =>
                  inner.conditions.push(equal(coordinate(measure, piece), coordinate(measure, square))),
                ),
              ),
            ),
        ),
        form`the [eight|8|three] [surrounding|adjacent] squares|points|cells around|surrounding|touching ${thing}`(
          ([from], at) => ({
            ...anyCell('any', at),
            modifiers: [lying({ path: { kind: 'steps', direction: 'any', steps: 1 }, from }, at)],
          }),
        ),
        form`${wordings({ 'the square where it lands': 0, 'the square where the capturing|moving piece lands': 0, 'the capture|landing|destination|promotion square': 0, 'the square [that] it lands|landed|stood on': 0, 'the square where it stood|landed': 0, 'the square where it was captured': 0, 'the square of the capture': 0 })}`(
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
    inRegister(pieceNoun),
  ),
];

/** "Only their king" is that and nothing else, and "only two pieces" is two at most. */
export function reducedTo(phrase: Phrase, at: Range): Predicate | undefined {
  if (!isPieces(phrase) || phrase.kind === 'pronoun') return undefined;
  if (phrase.kind === 'described' && phrase.amount)
    return phrase.amount.comparison === '=' || phrase.amount.comparison === '<='
      ? { kind: 'has', phrase: { ...phrase, amount: { ...phrase.amount, comparison: '<=' } }, at }
      : undefined;
  return relation(at, phrase, (scope, { term }, box) => {
    const other = scope.test((inner) => {
      const piece = scope.variable('the piece', squareClass(scope, at), undefined, true);
      inner.variables.push(piece);
      const items = itemsOf(phrase).map((item): Phrase =>
        item.kind === 'described' ? { ...item, possessor: undefined, determiner: 'a' } : item,
      );
      const fits = scope.test((own) =>
        bindPiece(scope, piece, { kind: 'list', conjunction: 'or', items, at }, own),
      );
      inner.conditions.push(and(equal(ownerOf(scope, piece), scope.expect(term, PLAYER, at)), not(fits)));
    });
    box.conditions.push(not(other));
  });
}
