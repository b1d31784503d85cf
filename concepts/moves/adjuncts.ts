import { PIECE_KIND } from '../../charts/model/model.ts';
import {
  and,
  constant,
  equal,
  not,
  or,
  property,
  type Formula,
  type Term,
} from '../../charts/model/query.ts';
import { bindPredicate } from '../../grammar/bind/conditions.ts';
import { place, thing } from '../../grammar/parse/conditions.ts';
import { CARDINALS } from '../../charts/model/closed-words.ts';
import { form, mapped, oneOf, optional, token, wordings } from '../../grammar/parse/readings.ts';
import type { Phrase } from '../../grammar/parse/syntax.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { isTopmost, wing } from '../board/zone-words.ts';
import { gaits, goes, type Gait } from '../pieces/gaits.ts';
import { wording } from '../wording.ts';
import {
  bindAgent,
  bindDeed,
  bindPiece,
  bindPlace,
  bindTarget,
  crosses,
  itemsOf,
  type Adjunct,
  type Deed,
} from './deed.ts';
import { active, gerund, nominal, pieces, places } from './deed-syntax.ts';
import type { Doing } from './doing.ts';
import { isNothing } from './formulas.ts';
import { leaving, stateWord } from './lexicon.ts';
import { player } from './players.ts';

/** What may follow a verb, to say more of the move. */

export function adjunctOf(
  role: Adjunct['role'],
  at: Range,
  bind: Adjunct['bind'],
  more: Partial<Adjunct> = {},
): Adjunct {
  return { role, at, bind, ...more };
}

function promotes({ acts }: Deed): boolean {
  return acts.some(({ verb }) => verb.name === 'promote');
}

/** The kinds in "to a queen or a rook", or in "to anything but a queen". */
export function becoming(kinds: Phrase, at: Range, isDenied = false): Adjunct {
  return adjunctOf(
    'kind',
    at,
    (doing, whole) => {
      const { scope, to } = doing;
      if (!promotes(whole)) return isDenied ? scope.refuse(at, 'is no place.') : bindTarget(doing, kinds);
      const names = itemsOf(kinds).flatMap((item) => {
        const isPlain =
          item.kind === 'described' &&
          item.modifiers.length + item.adjectives.length === 0 &&
          !item.possessor &&
          !item.amount &&
          item.determiner !== 'no';
        if (!isPlain || item.nouns.some(({ sort }) => sort !== 'kind'))
          scope.refuse(item.at, 'says more than a kind of piece.');
        return item.kind === 'described' ? item.nouns.map(({ name }) => name) : [];
      });
      const test = to ? or(...names.map((name) => equal(property(to, PIECE_KIND), constant(name)))) : or();
      doing.after.push(isDenied ? not(test) : test);
    },
    { phrase: kinds },
  );
}

/** That a piece that fits lies between the two ends of the move. */
export function passesOver(
  { scope, from, to }: Doing,
  phrase: Phrase | undefined,
  isFitting = true,
): Formula | false {
  if (!from || !to) return false;
  return scope.test((box) => {
    const square = scope.variable('the piece', scope.builder.squares().name);
    box.variables.push(square);
    const fits = scope.test((inner) => phrase && bindPiece(scope, square, phrase, inner));
    box.conditions.push(
      { kind: 'between', square, from, to },
      not(isNothing(property(square, PIECE_KIND))),
      isFitting ? fits : not(fits),
    );
  });
}

export function besides(deed: Deed, at: Range, isDenied = false): Adjunct {
  return adjunctOf(
    'deed',
    at,
    (doing) => (isDenied ? doing.deny((inner) => bindDeed(inner, deed)) : bindDeed(doing, deed)),
    { deed, isDenied },
  );
}

export function goingSo(found: Gait[], at: Range): Adjunct {
  return adjunctOf(
    'gait',
    at,
    (doing) => {
      const { from, to, scope } = doing;
      if (found.some(({ like }) => like))
        scope.refuse(at, 'can only say how a piece may move. Say how far and which way.');
      if (!from && !doing.isIdle)
        scope.refuse(at, 'says which way a piece goes, and here pieces are placed and stay put.');
      doing.require(from && to && or(...found.map((gait) => goes(gait, from, to, doing.player))));
    },
    { gaits: found },
  );
}

function isRow(line: Phrase): boolean {
  return line.kind === 'stripe'
    ? line.measure !== 'column'
    : line.kind === 'described' && line.isStripe === true;
}

/** Further from the mover than a rank is, or nearer. */
function isPast(
  { scope, from, player: mover }: Doing,
  square: Term,
  comparison: '>' | '<',
  line: Phrase,
): Formula {
  const height = (of: Term): Term => ({
    kind: 'measure',
    measure: from ? 'rank' : 'row',
    args: from ? [of, mover] : [of],
  });
  const isNotPast = scope.test((box) => {
    const other = scope.variable('the Square', scope.builder.squares().name);
    box.variables.push(other);
    bindPlace(scope, other, line, box);
    box.conditions.push(not({ kind: 'compare', comparison, left: height(square), right: height(other) }));
  });
  return not(isNotPast);
}

const BETWEEN = optional(
  wordings({ '[is|lies] in between': 0, '[is|lies] between': 0, '[is] in the|its way': 0 }),
);
const near = mapped(place, (found) => (found.kind === 'at' ? undefined : found));

function isSo(whom: (doing: Doing) => Term, at: Range, predicate: Parameters<typeof leaving>[1]): Adjunct {
  return adjunctOf('state', at, (doing) =>
    doing.require(doing.scope.test((box) => bindPredicate(doing.scope, whom(doing), predicate, box))),
  );
}

export const ADJUNCT_WORDINGS = [
  wording(
    'adjunct',
    'to|onto|on|in',
    'Where the move goes. So is any word of place: `next to an enemy stone`.',
    form`on the board`((_, at) => adjunctOf('anyway', at, () => {}), -0.1),
    form`to|onto|into|on|in|at|along ${places}`(([phrase], at) =>
      adjunctOf('target', at, (doing) => bindTarget(doing, phrase), { phrase }),
    ),
    // Where the piece has been, "back" is no direction.
    form`[straight] back to|onto ${places}`(
      ([phrase], at) =>
        phrase.kind === 'described' && phrase.isRevisited
          ? adjunctOf('target', at, (doing) => bindTarget(doing, phrase), { phrase })
          : undefined,
      -1,
    ),
    form`on|upon reaching ${places}`(
      ([phrase], at) => adjunctOf('target', at, (doing) => bindTarget(doing, phrase), { phrase }),
      -0.2,
    ),
    form`to|onto|into|on|in ${thing} or ${wordings({ 'higher|above|beyond': '<', 'lower|below': '>' })}`(
      ([line, comparison], at) =>
        isRow(line)
          ? adjunctOf('target', at, (doing) =>
              doing.require(doing.to && not(isPast(doing, doing.to, comparison, line))),
            )
          : undefined,
    ),
    form`landing|stopping on ${places}`(([phrase], at) =>
      adjunctOf('target', at, (doing) => bindTarget(doing, phrase), { phrase }),
    ),
    mapped(wing, (phrase, at) => adjunctOf('target', at, (doing) => bindTarget(doing, phrase), { phrase })),
    form`onto|on ${pieces}`(
      ([phrase], at) => adjunctOf('target', at, (doing) => bindTarget(doing, phrase), { phrase }),
      0.1,
    ),
    form`${wordings({ 'outside [of]': 0, 'anywhere|elsewhere but|except [on|in|to]': 0, 'anywhere other than': 0 })} ${places}`(
      ([, phrase], at) =>
        adjunctOf('target', at, (doing) =>
          doing.to ? doing.deny((inner) => bindTarget(inner, phrase)) : doing.require(false),
        ),
    ),
    form`past|beyond|across|over the middle|halfway|centre|midline [line] [of] [the] [board]`((_, at) =>
      adjunctOf('target', at, ({ scope, to, player: mover, box }) => {
        const right = constant(Math.floor(scope.builder.board(scope.span(at)).rows / 2));
        box.conditions.push(
          to
            ? {
                kind: 'compare',
                comparison: '>',
                left: { kind: 'measure', measure: 'rank', args: [to, mover] },
                right,
              }
            : or(),
        );
      }),
    ),
    form`${wordings({ 'beyond|past': '>', 'further|farther|higher than': '>', above: '>', below: '<' })} ${thing}`(
      ([comparison, line], at) =>
        isRow(line)
          ? adjunctOf('target', at, (doing) =>
              doing.require(doing.to && isPast(doing, doing.to, comparison, line)),
            )
          : undefined,
      -0.2,
    ),
    mapped(
      near,
      (predicate, at) =>
        adjunctOf('target', at, (doing) =>
          doing.to ? bindPredicate(doing.scope, doing.to, predicate, doing.box) : doing.require(false),
        ),
      0.05,
    ),
  ),
  wording(
    'attribute',
    'diagonal|backward',
    'Before a noun: `diagonal moves`, `backward captures`, `kingside castling`.',
    mapped(
      wordings({
        diagonal: 'diagonally',
        'backward|backwards': 'backward',
        forward: 'forward',
        'sideways|horizontal': 'sideways',
        vertical: 'vertically',
      }),
      (way, at) => goingSo([{ ways: [way] }], at),
    ),
    mapped(
      token(({ word }) => CARDINALS.findIndex((each) => word === `${each}-square`)),
      (steps, at) => (steps > 0 ? goingSo([{ reach: [steps, steps] }], at) : undefined),
    ),
    mapped(wing, (phrase, at) => adjunctOf('target', at, (doing) => bindTarget(doing, phrase), { phrase })),
  ),
  wording(
    'adjunct',
    'from',
    'Where the piece stands before it moves.',
    form`${wordings({ 'from|off': 0, 'out of': 0, 'away from': 0 })} ${places}`(([, phrase], at) =>
      adjunctOf(
        'origin',
        at,
        (doing) => {
          const origin = doing.from ?? doing.parts.at(0);
          if (origin) return bindPlace(doing.scope, origin, phrase, doing.box);
          // A piece that is placed away from the edge is not on it.
          if (doing.to) doing.deny((inner) => bindTarget(inner, phrase));
          else doing.require(false);
        },
        { phrase },
      ),
    ),
    form`from|off the top of a|any column`(
      (_, at) =>
        adjunctOf('origin', at, (doing) => {
          const from = doing.from ?? doing.parts.at(0);
          doing.require(from && isTopmost(doing.scope, from));
        }),
      -1,
    ),
  ),
  wording(
    'adjunct',
    'over',
    'What the piece passes over: `over a friendly pawn`, `over other pieces`.',
    form`over|through ${pieces}`(([phrase], at) =>
      adjunctOf('over', at, (doing) => doing.require(passesOver(doing, phrase)), { phrase }),
    ),
    form`through|across|over ${places}`(
      ([phrase], at) => adjunctOf('state', at, (doing) => doing.require(crosses(doing, phrase))),
      0.1,
    ),
    form`jumping|leaping|passing over ${pieces} ${BETWEEN}`(([phrase], at) =>
      adjunctOf('over', at, (doing) => doing.require(passesOver(doing, phrase)), { phrase }),
    ),
    form`[jumping|leaping|passing] over anything|whatever ${BETWEEN}`(
      (_, at) => adjunctOf('over', at, (doing) => doing.require(passesOver(doing, undefined))),
      -0.5,
    ),
  ),
  wording(
    'adjunct',
    'with|by',
    'The piece that does it, or the player.',
    form`with|using|by ${pieces}`(([phrase], at) =>
      adjunctOf('mover', at, (doing, whole) => bindAgent(doing, phrase, whole), { phrase }),
    ),
    form`with|in ${wordings({ '[one] [of] your|their own': 0, 'your|their [own] colour': 0 })}`((_, at) =>
      adjunctOf('anyway', at, () => {}),
    ),
    form`by ${player}`(([who], at) =>
      who.sort === 'named' || who.sort === 'any'
        ? adjunctOf('mover', at, (doing) =>
            doing.require(who.name ? equal(doing.player, constant(who.name)) : and()),
          )
        : undefined,
    ),
  ),
  wording(
    'adjunct',
    'squares|diagonally|like',
    'How far and which way: `up to three squares`, `one square diagonally forward`, `sideways or backward`, `like a knight`.',
    mapped(gaits, goingSo),
  ),
  wording(
    'adjunct',
    'promote to',
    'The kind that a piece becomes: `to a rook or a bishop`, `to anything but a queen`.',
    form`to|into ${pieces}`(([kinds], at) => becoming(kinds, at)),
    form`to|into anything ${wordings({ 'but|except': 0, 'other than': 0 })} ${pieces}`(
      ([, kinds], at) => becoming(kinds, at, true),
      -0.5,
    ),
  ),
  wording(
    'adjunct',
    'without|by|in order to',
    'What else the same move does, or does not: `without capturing`, `to give check`.',
    form`without ${oneOf(gerund, nominal)}`(([deed], at) => besides(deed, at, true)),
    form`[and] ${wordings({ 'capturing any|an enemy piece [that] it lands on': 0, 'capturing|captures what|whatever it lands on': 0, 'capturing as usual': 0, 'capturing that|this way [too]': 0, 'capturing included': 0, 'with or without capturing': 0 })}`(
      (_, at) => adjunctOf('anyway', at, () => {}, { isOptional: true }),
    ),
    form`by|when|while ${gerund}`(([deed], at) => besides(deed, at)),
    form`by|with ${nominal}`(([deed], at) => besides(deed, at), 0.2),
    form`${wordings({ to: 0, 'in order to': 0, 'so as to': 0, 'so that it': 0, 'in such a way that it': 0 })} ${active}`(
      ([, deed], at) => besides(deed, at),
      0.1,
    ),
  ),
  wording(
    'adjunct',
    'into|out of',
    'A state of the player after the move, or before it: `into check`, `out of check`.',
    form`into ${stateWord}`(([predicate], at) =>
      adjunctOf('state', at, (doing) => leaving('mover', predicate).bind(doing, undefined, {})),
    ),
    form`out of ${stateWord}`(([predicate], at) => isSo((doing) => doing.player, at, predicate)),
  ),
  wording(
    'adjunct',
    'at once',
    'An amount is counted in the one move: `in a single move`, `at the same time`.',
    form`${wordings({ 'at once': 0, 'at a time': 0, 'in|with|on one|a [single] move|turn': 0, 'per|each|a|this turn': 0, 'in|on|during this|each turn': 0, 'in|on|during the same turn': 0, 'in|with the same move': 0 })}`(
      (_, at) => adjunctOf('once', at, () => {}),
    ),
    form`${wordings({ 'at all': 0, 'at any time|point|stage': 0, ever: 0, 'in total': 0, 'in all': 0, 'during|in the|a game': 0, 'over the course of the game': 0, 'when you|they like|want|wish|choose': 0, 'wherever they are|stand': 0, 'from any rank|row|square': 0, 'from anywhere': 0, 'on any move|turn': 0, 'voluntarily|freely': 0, 'of the game': 0, 'so far': 0 })}`(
      (_, at) => adjunctOf('anyway', at, () => {}),
      0.1,
    ),
  ),
];
