import type { Element } from '../../charts/model/chart.ts';
import { PIECE_KIND, PIECE_OWNER } from '../../charts/model/model.ts';
import {
  CAPTURE,
  constant,
  DRAW,
  equal,
  MOVER,
  not,
  PASS_TURN,
  property,
  TRUE,
  WIN,
  type Term,
} from '../../charts/model/query.ts';
import { bindTerm, matches } from '../../grammar/bind/phrases.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import {
  extended,
  form,
  mapped,
  oneOf,
  optional,
  rule,
  wordings,
  type Reader,
} from '../../grammar/parse/readings.ts';
import type { Phrase } from '../../grammar/parse/syntax.ts';
import { knownNoun } from '../../grammar/parse/words.ts';
import { spanOf, type Range } from '../../grammar/text/sentences.ts';
import { itemsOf } from './deed.ts';
import { kindName, pieces } from './deed-syntax.ts';
import type { Doing } from './doing.ts';
import { awaited, guarded, isNothing, rivalOf, sent, written } from './formulas.ts';
import { GameMoves } from './game-moves.ts';

/** What a rulebook says follows: who wins, who moves next, and what becomes of pieces. */

export interface Effect {
  sort: 'win' | 'lose' | 'draw' | 'stop' | 'turn' | 'piece';
  /** The piece or pieces that it is said of. */
  subject?: Phrase;
  /** The player is the one that the sentence says it of. */
  steps(scope: Scope, player: Term): Element[];
}

const here = ({ sentence }: Scope): ReturnType<typeof spanOf> => spanOf(sentence);

export const WINS: Effect = {
  sort: 'win',
  steps: (scope, player) => [sent(here(scope), WIN, { sender: player })],
};
export const LOSES: Effect = {
  sort: 'lose',
  steps(scope, player) {
    if (scope.builder.model.players.length > 2)
      scope.refuse(
        [0, scope.sentence.tokens.length],
        'names no winner among more than two players. Say who wins.',
        'ambiguous',
      );
    return WINS.steps(scope, rivalOf(player));
  },
};
export const DRAWS: Effect = { sort: 'draw', steps: (scope) => [sent(here(scope), DRAW)] };
export const STOPS: Effect = { ...DRAWS, sort: 'stop' };
export const MOVES_AGAIN: Effect = {
  sort: 'turn',
  steps: (scope, player) => [sent(here(scope), PASS_TURN, { args: [{ role: 'to', term: player }] })],
};

export const MISSES_A_TURN: Effect = {
  sort: 'turn',
  steps(scope, player) {
    const [span, moves] = [here(scope), GameMoves.of(scope)];
    const id = moves.keeper(scope, 'sitting-out', 'player', 'flag', (doing, kept) => {
      if (doing.verb !== moves.verbs[0]) return undefined;
      const skip = [written(span, '#set', kept, MOVER, constant(false)), sent(span, PASS_TURN)];
      return {
        kind: 'universal',
        prechart: [awaited({ verb: PASS_TURN, args: [], binds: [], where: TRUE, span })],
        main: guarded(span, equal(property(MOVER, kept), constant(true)), skip),
      };
    });
    return [written(span, '#set', id, player, constant(true))];
  },
};

/** It is said of the player who is about to move, whose opponent then sits out. */
const MOVES_TWICE: Effect = {
  sort: 'turn',
  steps(scope, player) {
    if (rivalOf(player) !== MOVER || scope.builder.model.players.length !== 2)
      scope.refuse(
        [0, scope.sentence.tokens.length],
        'could count the move just made or not. Say "moves again".',
        'ambiguous',
      );
    return MISSES_A_TURN.steps(scope, MOVER);
  },
};

/** Nothing more is owed or offered in this turn. */
const TURN_ENDS: Effect = {
  sort: 'piece',
  steps: (scope) => [
    ...GameMoves.of(scope).verbs.map(({ verb }): Element => ({
      kind: 'forbid',
      message: { verb, sender: MOVER, args: [], binds: [], where: TRUE, span: here(scope) },
      span: here(scope),
    })),
    sent(here(scope), PASS_TURN),
  ],
};

const AT_ONCE = optional(wordings({ 'at once': 0, too: 0, 'as well': 0 }));
const anyNoun = mapped(knownNoun, () => 0);

/** After a player. */
export const playerEffect: Reader<Effect> = rule(() => [
  form`[will] ${wordings({ 'win~': WINS, 'lose~|forfeit~': LOSES, 'has|have won': WINS, 'has|have lost': LOSES })} ${optional(wordings({ '[you] the game': 0 }))} ${AT_ONCE}`(
    ([effect]) => effect,
  ),
  wordings({ 'is|are the winner': WINS, 'is|are the loser': LOSES }),
  form`[must] ${optional(wordings({ 'at once': 0, 'then|now': 0 }))} ${oneOf<unknown>(
    wordings({
      'get~|take~|have~|earn~|make~|play~|receive~|gain~ another turn|move|go': 0,
      'get~|take~|have~|earn~|make~|play~|receive~|gain~ a|an|one [extra] extra|second|more turn|move|go': 0,
      'move~|play~|go~ again': 0,
      'move~|play~|go~ once more': 0,
    }),
    form`play~|place~|drop~|mark~ another ${anyNoun}`(() => 0),
    form`play~|place~|drop~|mark~ a second ${anyNoun}`(() => 0),
  )} ${AT_ONCE}`(() => MOVES_AGAIN, -0.5),
  form`${wordings({ 'get~|make~|take~|has|have|play~ two [consecutive] moves|turns': 0, 'move~|play~ twice': 0 })} ${optional(wordings({ 'in a row': 0, 'on their|your next turn': 0 }))}`(
    () => MOVES_TWICE,
    -0.5,
  ),
  form`[must] miss~|lose~|skip~|forfeit~|pass~ ${wordings({ 'a|one': 0, 'their|your|his|her|the next|following': 0 })} turn|move|go`(
    () => MISSES_A_TURN,
    -0.5,
  ),
]);

/** Does something to the piece that a phrase names, or to each that it describes. */
function toEach(scope: Scope, phrase: Phrase, step: (piece: Term) => Element): Element[] {
  return itemsOf(phrase).map((item) => {
    const isKnown =
      item.kind !== 'described' ||
      item.isThat === true ||
      (item.determiner === 'the' && item.modifiers.length + item.adjectives.length === 0 && !item.possessor);
    if (isKnown) return step(bindTerm(scope, item, 'thing'));
    if (item.amount || item.determiner === 'a' || item.determiner === 'no')
      scope.refuse(item.at, 'does not say which. Say "every …", or name the one.');
    const { variable, where } = matches(scope, item);
    return { kind: 'each', variable, where, body: [step(variable)], span: scope.span(item.at) };
  });
}

/** The move that the effects in a scope follow from. */
export const DOINGS = new WeakMap<Scope, Doing>();

/** A mark is rubbed out. */
export function takenOff(scope: Scope, piece: Term): Element {
  const { mark } = scope.builder.vocabulary;
  return mark
    ? written(here(scope), '#set', mark, piece, constant(null))
    : sent(here(scope), CAPTURE, { sender: piece });
}

export function flipped(scope: Scope, piece: Term): Element {
  return written(here(scope), '#set', scope.builder.vocabulary.mark ?? PIECE_OWNER, piece, MOVER);
}

type Change = (scope: Scope, piece: Term) => Element;

const kind = form`[a|an] ${kindName}`(([name]) => name);
const change: Reader<Change> = rule(() => [
  form`is|are|gets [itself|themselves] [then] ${wordings({ 'removed|captured|destroyed|eliminated|lost': 0, 'taken off': 0 })} ${optional(wordings({ 'from|off the board|game': 0, 'from play': 0, 'the board': 0 }))} ${optional(
    form`along|together with ${oneOf<unknown>(
      wordings({
        'the piece [that] it captured|took|captures': 0,
        'its|the victim': 0,
        it: 0,
        'the captured piece': 0,
      }),
      form`the ${kindName}`(() => 0),
    )}`(() => 0),
  )} ${AT_ONCE}`((): Change => takenOff),
  form`${wordings({ '[always] become~': 0, 'turn~|change~|transform~ into|to': 0, 'is|are|gets promoted|demoted|changed|turned|upgraded|converted to|into': 0, 'is|are replaced by|with': 0, 'is|are crowned [as]': 0 })} ${kind} ${optional(
    oneOf<unknown>(
      wordings({ 'of the|its same|own colour': 0, 'of its colour': 0, 'itself|too': 0 }),
      form`of the ${kindName} 's [own] colour`(() => 0),
    ),
  )} ${AT_ONCE}`(
    ([, name]): Change =>
      (scope, piece) =>
        written(here(scope), '#set', PIECE_KIND, piece, constant(name)),
  ),
  form`${wordings({ 'become~': 0, 'turn~|change~|transform~ into': 0 })} ${wordings({ 'the [same] kind|type of piece [that] it': 0, 'the piece [that] it': 0, 'a piece of the kind|type [that] it': 0, 'whatever it': 0 })} [has|just] captured|took|captures|takes`(
    (): Change => (scope, piece) => {
      const doing = DOINGS.get(scope);
      if (!doing?.to) throw scope.refusal([0, scope.sentence.tokens.length], 'needs a capture to speak of.');
      const taken = doing.earlier(property(doing.to, PIECE_KIND));
      return guarded(here(scope), not(isNothing(taken)), [
        written(here(scope), '#set', PIECE_KIND, piece, taken),
      ])[0];
    },
  ),
  form`${wordings({ 'is|are|gets flipped': 0, 'turn~ [to] your|their colour': 0 })} ${AT_ONCE}`(
    (): Change => flipped,
  ),
  form`change~|switch~ side|sides|colour`(
    (): Change => (scope, piece) =>
      written(here(scope), '#set', PIECE_OWNER, piece, rivalOf(property(piece, PIECE_OWNER))),
  ),
]);

export function changing(phrase: Phrase, how: Change): Effect {
  return {
    sort: 'piece',
    subject: phrase,
    steps: (scope) => toEach(scope, phrase, (piece) => how(scope, piece)),
  };
}

export const itself = (at: Range): Phrase => ({ kind: 'pronoun', word: 'moved', at });

/** After the piece that does the deed. */
export const pieceEffect: Reader<Effect> = rule(() => [
  mapped(change, (how, at) => changing(itself(at), how)),
]);

export const IS_SCORED = wordings({
  '[the] [game] is [then] scored|counted|decided [as] [usual]': 0,
  'the discs|pieces|stones|points are [then] counted|scored [as] [usual]': 0,
});

const BOTH = wordings({ 'both [of] [the] [them|pieces]': 0 });

const whole: Reader<Effect> = rule(() => [
  form`${wordings({ 'the game|result is|ends [declared] [in|as] a draw|tie': 0, 'it is|ends [in] a draw|tie': 0, 'the game is|ends drawn|tied': 0, 'it is drawn': 0, 'the players draw': 0 })} ${AT_ONCE}`(
    () => DRAWS,
  ),
  form`${oneOf(wordings({ 'the game ends': 0, 'the game is over': 0 }), IS_SCORED)} ${AT_ONCE}`(() => STOPS),
  // The one that was captured is gone already.
  form`${BOTH} ${change}`(([, how], at) => (how === takenOff ? changing(itself(at), how) : undefined)),
  form`the|your|their turn ends`(() => TURN_ENDS),
  form`${(input, at) => (BOTH(input, at).some(({ end }) => change(input, end).length > 0) ? [] : pieces(input, at))} ${change} ${optional(wordings({ 'with it|her': 0 }))}`(
    ([phrase, how]) => changing(phrase, how),
  ),
]);

/** Those that have subjects of their own. */
export const otherEffects: Reader<Effect[]> = rule(() => [
  extended(
    mapped(whole, (first) => [first]),
    (sofar) => form`[,] and ${whole}`(([next]) => [...sofar, next]),
  ),
]);
