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
const STOPS: Effect = { ...DRAWS, sort: 'stop' };
export const MOVES_AGAIN: Effect = {
  sort: 'turn',
  steps: (scope, player) => [sent(here(scope), PASS_TURN, { args: [{ role: 'to', term: player }] })],
};

const MISSES_A_TURN: Effect = {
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

const AT_ONCE = optional(
  wordings({
    'at once': 0,
    'outright|too': 0,
    'on the spot': 0,
    'there and then': 0,
    'right|straight away': 0,
    'as well': 0,
  }),
);
const anyNoun = mapped(knownNoun, () => 0);

/** After a player. */
export const playerEffect: Reader<Effect> = rule(() => [
  form`[will] ${wordings({ 'win~': WINS, 'lose~|forfeit~': LOSES, 'has|have won': WINS, 'has|have lost': LOSES })} ${optional(wordings({ '[you] the game': 0 }))} ${AT_ONCE}`(
    ([effect]) => effect,
  ),
  wordings({ 'is|are [declared] the winner': WINS, 'is|are the loser': LOSES }),
  form`[must] ${optional(wordings({ 'at once': 0, 'then|now': 0 }))} ${oneOf<unknown>(
    wordings({
      'get~|take~|have~|earn~|make~|play~|receive~|gain~ another turn|move|go': 0,
      'get~|take~|have~|earn~|make~|play~|receive~|gain~ a|an|one [free] extra|second|bonus|additional|more|further|free turn|move|go': 0,
      'move~|play~|go~ again': 0,
      'get~|has|have to move|play|go again': 0,
      'move~|play~|go~ once more': 0,
    }),
    form`play~|place~|drop~|mark~ another ${anyNoun}`(() => 0),
    form`play~|place~|drop~|mark~ a second ${anyNoun}`(() => 0),
  )} ${AT_ONCE}`(() => MOVES_AGAIN, -0.5),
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
      ((item.determiner === 'the' || item.isThat) &&
        item.modifiers.length + item.adjectives.length === 0 &&
        !item.possessor);
    if (isKnown) return step(bindTerm(scope, item, 'thing'));
    if (item.amount || item.determiner === 'a' || item.determiner === 'no')
      scope.refuse(item.at, 'does not say which. Say "every …", or name the one.');
    const { variable, where } = matches(scope, item);
    return { kind: 'each', variable, where, body: [step(variable)], span: scope.span(item.at) };
  });
}

/** The move that the effects in a scope follow from. */
export const DOINGS = new WeakMap<Scope, Doing>();

type Change = (scope: Scope, piece: Term) => Element;

const kind = form`[a|an] ${kindName}`(([name]) => name);
const change: Reader<Change> = rule(() => [
  form`is|are|gets [itself|themselves] [then] ${wordings({ 'removed|captured|destroyed|eliminated|lost': 0, 'taken off': 0 })} ${optional(wordings({ 'from|off the board|game': 0, 'from play': 0, 'the board': 0 }))} ${optional(wordings({ 'along|together with the piece [that] it captured|took|captures': 0, 'along|together with its victim': 0, 'along|together with the captured piece': 0 }))} ${AT_ONCE}`(
    (): Change => (scope, piece) => sent(here(scope), CAPTURE, { sender: piece }),
  ),
  form`${wordings({ '[always] become~': 0, 'turn~|change~|transform~ into|to': 0, 'is|are promoted|demoted|changed|turned|upgraded|converted to|into': 0, 'is|are replaced by|with': 0, 'is|are crowned [as]': 0 })} ${kind} ${optional(wordings({ 'of the same colour|color': 0, 'itself|too': 0 }))}`(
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
  form`change~|switch~ side|sides|colour|color`(
    (): Change => (scope, piece) =>
      written(here(scope), '#set', PIECE_OWNER, piece, rivalOf(property(piece, PIECE_OWNER))),
  ),
]);

export function changing(phrase: Phrase, how: Change): Effect {
  return { sort: 'piece', steps: (scope) => toEach(scope, phrase, (piece) => how(scope, piece)) };
}

export const itself = (at: Range): Phrase => ({ kind: 'pronoun', word: 'moved', at });

/** After the piece that does the deed. */
export const pieceEffect: Reader<Effect> = rule(() => [
  mapped(change, (how, at) => changing(itself(at), how)),
]);

const whole: Reader<Effect> = rule(() => [
  form`${wordings({ 'the game|it|result is|ends [declared] [in|as] a draw|tie': 0, 'the game|it is|ends drawn|tied': 0, 'the players draw': 0 })} ${AT_ONCE}`(
    () => DRAWS,
  ),
  form`${wordings({ 'the game ends|stops [and] [is] [scored]': 0, 'the game is over': 0, 'the discs|pieces|stones are counted': 0, 'play ends|stops': 0 })} ${AT_ONCE}`(
    () => STOPS,
  ),
  form`the|your|their turn ends`(() => TURN_ENDS),
  form`${pieces} ${change}`(([phrase, how]) => changing(phrase, how)),
]);

/** Those that have subjects of their own. */
export const otherEffects: Reader<Effect[]> = rule(() => [
  extended(
    mapped(whole, (first) => [first]),
    (sofar) => form`[,] and ${whole}`(([next]) => [...sofar, next]),
  ),
]);
