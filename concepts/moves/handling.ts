import type { Element } from '../../charts/model/chart.ts';
import { PIECE_KIND } from '../../charts/model/model.ts';
import {
  and,
  constant,
  DIRECT,
  equal,
  MOVE,
  MOVER,
  not,
  PASS_TURN,
  PLACE,
  property,
  type Formula,
  type Term,
} from '../../charts/model/query.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { form, oneOf } from '../../grammar/parse/readings.ts';
import type { Phrase } from '../../grammar/parse/syntax.ts';
import { spanOf } from '../../grammar/text/sentences.ts';
import { wording } from '../wording.ts';
import { bindPiece, bindPlace, isEnemy, type Deed, type Verb } from './deed.ts';
import { anyPiece, pieces, places } from './deed-syntax.ts';
import { Doing, type Handling } from './doing.ts';
import type { Draft } from './draft.ts';
import { flipped, takenOff } from './effects.ts';
import { awaited, isNothing, ownerOf, sent, written } from './formulas.ts';
import { sentBy, triggersOf } from './move-verbs.ts';

/** Moves that neither go anywhere nor place anything: a player takes a piece off, turns one over, or swaps two. */

function lifted(scope: Scope, square: Term): Element {
  const [span, { mark }] = [spanOf(scope.sentence), scope.builder.vocabulary];
  return written(span, '#set', mark ?? PIECE_KIND, square, constant(null));
}

/** Each piece above a Square goes one down, the lowest first. */
function falling(scope: Scope, square: Term): Element[] {
  const [span, { name }] = [spanOf(scope.sentence), scope.builder.squares()];
  const [piece, below] = [
    scope.variable('the piece', name, undefined, true),
    scope.variable(`the ${name}`, name),
  ];
  const step: Formula = {
    kind: 'path',
    from: piece,
    to: below,
    path: { kind: 'steps', direction: 'down', steps: 1 },
  };
  const body = [
    sent(span, MOVE, {
      sender: piece,
      args: [{ role: 'to', term: { kind: 'first', variable: below, where: step } }],
    }),
  ];
  const where: Formula = { kind: 'path', from: square, to: piece, path: { kind: 'line', direction: 'up' } };
  return [{ kind: 'each', variable: piece, where, body, span }];
}

const REMOVING: Handling = {
  verb: 'removes',
  parts: [{ role: DIRECT }],
  steps: (scope, [square], isFalling) => [
    takenOff(scope, square),
    ...(isFalling ? falling(scope, square) : []),
  ],
};

const TURNING: Handling = {
  verb: 'flips',
  parts: [{ role: DIRECT }],
  steps: (scope, [square]) => [flipped(scope, square)],
};

const SWAPPING: Handling = {
  verb: 'swaps',
  parts: [{ role: DIRECT }, { role: 'with' }],
  steps(scope, [one, other]) {
    const [span, { mark }] = [spanOf(scope.sentence), scope.builder.vocabulary];
    const kept: Element[] = [];
    const keep = (value: Term): Term => {
      const variable = scope.variable('the value', scope.typeOf(value));
      kept.push({ kind: 'assign', variable, value, span });
      return variable;
    };
    const owner = keep(ownerOf(scope, other));
    if (mark) {
      const own = keep(ownerOf(scope, one));
      return [
        ...kept,
        lifted(scope, other),
        written(span, '#set', mark, one, owner),
        written(span, '#set', mark, other, own),
      ];
    }
    const args = [
      { role: DIRECT, term: keep(property(other, PIECE_KIND)) },
      { role: 'for', term: owner },
      { role: 'on', term: one },
    ];
    const going = (to: Term): Element => sent(span, MOVE, { sender: one, args: [{ role: 'to', term: to }] });
    // The second piece moves on the spot, for the rules that wait for a piece to move.
    return [...kept, lifted(scope, other), going(other), sent(span, PLACE, { args }), going(one)];
  },
};

/** In a game of marks, one is rubbed out and made again elsewhere. */
const SHIFTING: Handling = {
  verb: 'shifts',
  parts: [{ role: DIRECT }, { role: 'to' }],
  steps: (scope, [from, to]) => [
    lifted(scope, from),
    written(spanOf(scope.sentence), '#set', scope.builder.vocabulary.mark ?? '', to, MOVER),
  ],
};

function shifting(mark: Phrase, place: Phrase): Verb {
  return {
    name: 'shift',
    takes: [],
    handling: SHIFTING,
    bind(doing) {
      const { scope, parts, box } = doing;
      bindHandled(doing, SHIFTING, 0, mark);
      if (doing.verb.verb !== SHIFTING.verb) return;
      scope.topic = parts[0];
      doing.require(isNothing(ownerOf(scope, parts[1])));
      bindPlace(scope, parts[1], place, box);
    },
  };
}

/** A piece is the player's own, unless its words say otherwise. */
function bindHandled(doing: Doing, { verb }: Handling, index: number, phrase: Phrase): void {
  const { scope, box, player } = doing;
  if (doing.verb.verb !== verb) return doing.require(false);
  const square = doing.parts[index];
  const saysWhose = isEnemy(phrase) || (phrase.kind === 'described' && phrase.possessor !== undefined);
  if (
    !saysWhose &&
    [REMOVING.verb, TURNING.verb].includes(verb) &&
    !(phrase.kind === 'described' && phrase.adjectives.includes('friendly'))
  )
    scope.refuse(phrase.at, 'does not say whose. Say "one of their own …", or "an enemy …".', 'ambiguous');
  doing.require(saysWhose ? not(isNothing(ownerOf(scope, square))) : equal(ownerOf(scope, square), player));
  bindPiece(scope, square, phrase, box);
  if (index > 0) doing.require(not(equal(square, doing.parts[0])));
}

function handled(name: string, handling: Handling): Verb {
  const bind: Verb['bind'] = (doing, object) => object && bindHandled(doing, handling, 0, object);
  return { name, takes: ['victim'], needsObject: true, handling, bind };
}

const REMOVE = handled('remove', REMOVING);
const TURN_OVER = handled('turn over', TURNING);

/** Done in place of a move, to capture or flip a piece is a move of its own. */
export function asWholeMove(deed: Deed): Deed {
  const own = ({ name }: Verb): Verb | undefined =>
    name === 'capture' ? REMOVE : name === 'flip' ? TURN_OVER : undefined;
  return deed.piece
    ? deed
    : { ...deed, acts: deed.acts.map((act) => ({ ...act, verb: own(act.verb) ?? act.verb })) };
}

function swapping(one: Phrase | undefined, other: Phrase): Verb {
  return {
    name: 'swap',
    takes: [],
    handling: SWAPPING,
    byPiece: (doing, piece) => (one ? doing.require(false) : bindHandled(doing, SWAPPING, 0, piece)),
    bind(doing) {
      if (one) bindHandled(doing, SWAPPING, 0, one);
      else if (doing.box.conditions.length === 0)
        doing.scope.refuse(other.at, 'is one piece of two. Name the other.');
      bindHandled(doing, SWAPPING, 1, other);
    },
  };
}

/** Offers the move that `doing` describes, and says what it does. */
export function offerHandling(draft: Draft, handling: Handling, doing: Doing, isFalling = false): void {
  const span = spanOf(draft.sentence);
  const isAnswered = draft.moves.charts.some(
    (chart) =>
      triggersOf(chart)[0]?.verb === handling.verb && sentBy(chart).some(({ verb }) => verb === PASS_TURN),
  );
  draft.offer(doing);
  if (isAnswered) return;
  const any = new Doing(draft.scope(), doing.verb);
  const main = [...handling.steps(any.scope, any.parts, isFalling), sent(span, PASS_TURN)];
  draft.add({ kind: 'universal', prechart: [awaited(any.pattern(and()))], main });
}

export const HANDLING_WORDINGS = [
  wording(
    'deed',
    'remove|swap',
    'As a move of its own: `may remove one of their own pawns`, `may swap their king with one of their rooks`.',
    form`remove~`(() => REMOVE),
    form`take~|lift~ ${pieces} off [the] [board]`(
      ([piece]): Verb => ({
        ...REMOVE,
        takes: [],
        needsObject: false,
        bind: (doing) => bindHandled(doing, REMOVING, 0, piece),
      }),
      -1,
    ),
    form`swap~ [the] [positions|places] [of|between] ${pieces} with|for|and ${pieces}`(
      ([one, other]) => swapping(one, other),
      -0.3,
    ),
    (input, start) =>
      input.vocabulary.mark
        ? form`move~|slide~|shift~ ${oneOf(
            pieces,
            form`one of them`((_, at) => anyPiece(input.vocabulary, at)),
          )} to ${places}`(([mark, place]) => shifting(mark, place), -1)(input, start)
        : [],
    form`swap~ [places|positions] with ${pieces}`(([other]) => swapping(undefined, other)),
  ),
];
