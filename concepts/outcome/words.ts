import { GAME, PLAYER, USER, WINNER, WON } from '../../charts/model/model.ts';
import {
  constant,
  DRAW,
  equal,
  opponentOf,
  property,
  WIN,
  type Term,
  SHARE,
} from '../../charts/model/query.ts';
import { needPlayers } from '../../grammar/bind/arguments.ts';
import type { Box, Core } from '../../grammar/bind/box.ts';
import { needPlayer } from '../../grammar/bind/conditions.ts';
import type { Scope } from '../../grammar/bind/scope.ts';
import { sameName } from '../../grammar/declare/model-builder.ts';
import { be, gameEvent, mood } from '../../grammar/parse/clauses.ts';
import { literalPhrase } from '../../grammar/parse/things.ts';
import { form, wordings } from '../../grammar/parse/readings.ts';
import type { Action, Condition, Happening } from '../../grammar/parse/syntax.ts';
import { verbKey } from '../../grammar/parse/vocabulary.ts';
import { Mistake } from '../../grammar/text/mistake.ts';
import type { Range } from '../../grammar/text/sentences.ts';
import { relation, wording, type ConceptWords } from '../wording.ts';
import { allowSharing, SHARING_WORDINGS } from './sharing-words.ts';

function winsOrLoses(
  scope: Scope,
  happening: Happening,
  senderOf: () => Term | undefined,
  box?: Box,
): Core | undefined {
  const sender = senderOf();
  const type = sender && scope.typeOf(sender);
  const hasPlayers = scope.builder.model.players.length > 0;
  if (type === USER && !hasPlayers) {
    const advice = 'Declare one ("The only player is Solver."), and say "the player".';
    throw new Mistake('unknown-name', scope.span(happening.at), `Only a player can win or lose. ${advice}`);
  }
  if (!sender || type !== PLAYER || !hasPlayers) return undefined;
  refuseDoubtfulEnding(scope, happening, !box);
  return {
    verb: WIN,
    sender: verbKey(happening.action.verb) === verbKey('win') ? sender : opponentOf(sender),
    args: [],
  };
}

function refuseDoubtfulEnding(scope: Scope, { action, subject, at }: Happening, isSent: boolean): void {
  const isSeveral =
    subject?.kind === 'list' ||
    (subject?.kind === 'described' &&
      subject.determiner === 'every' &&
      !subject.modifiers.some(({ kind }) => kind === 'outdoes'));
  if (isSent && isSeveral)
    scope.refuse(
      at,
      'names several players, and a game has one winner. Name one, or say that they "share the win".',
    );
  const stray = action.args.find(
    ({ phrase }) => phrase.kind !== 'name' || !sameName(phrase.words.join(' '), GAME),
  );
  if (stray) {
    const advice =
      'Say what changes instead, as in "the player\'s score increases" or "the turn passes to the player".';
    throw new Mistake(
      'syntax',
      scope.span(at),
      `"${action.verb}" ends the whole game, and takes no object. ${advice}`,
    );
  }
  if (isSent && scope.builder.model.players.length > 2 && verbKey(action.verb) === verbKey('lose')) {
    const advice = 'Say who wins, or put the player out with a flag and pass their turns.';
    throw new Mistake(
      'ambiguous',
      scope.span(at),
      `Among more than two players, one's losing names no winner. ${advice}`,
    );
  }
}

function drawing(at: Range): Action {
  const bind = (scope: Scope): Core => {
    needPlayers(scope, at);
    return { verb: DRAW, args: [] };
  };
  return { verb: DRAW, args: [], own: { bind }, at };
}

function isOver(at: Range): Condition {
  return {
    kind: 'statement',
    subject: { kind: 'name', words: ['game', 'over'], article: true, at },
    predicate: { kind: 'is', phrase: literalPhrase(true, at), at },
    at,
  };
}

export const words: ConceptWords<never, never, typeof WIN | typeof SHARE | typeof DRAW> = {
  title: 'The end of the game',
  needs: 'players',
  wordings: [
    {
      says: 'wins|loses',
      means:
        "Ends the game, and takes no object. The loser's opponent wins, so `loses` needs two players at most.",
      role: 'verb',
      verb: winsOrLoses,
    },
    wording(
      'happening',
      'drawn',
      '`The game is drawn`, `is tied` or `ends in a draw` ends it with no winner.',
      form`the game ${be} ${wordings({ 'drawn|tied': 0, 'a draw|tie': 0 })}`(
        ([how], at) => gameEvent(how, drawing(at)),
        -1,
      ),
      form`the game ${mood} end~ in a draw|tie`(([how], at) => gameEvent(how, drawing(at)), -1),
    ),
    wording(
      'verbal',
      'has won',
      'The game is over, and this player is its winner.',
      form`has|have won`((_, at) =>
        relation(at, [], (scope, subject, box) => {
          needPlayer(scope, subject.term, subject.at, at);
          const { builder, sentence } = scope;
          const isShared =
            builder.propertyOf(PLAYER, 'victorious') ??
            sentence.source.text.match(/\bshares? the (?:win|victory)/);
          if (isShared) allowSharing(builder, scope.span(at));
          box.conditions.push(
            isShared
              ? equal(property(subject.term, WON), constant(true))
              : equal(property(constant(builder.spelling(GAME)), WINNER), subject.term),
          );
        }),
      ),
    ),
    wording(
      'statement',
      'the game is over',
      'It has a result.',
      form`the game is over`((_, at) => isOver(at)),
      form`the game ${wordings({ 'is not [yet] over': 0, 'has not [yet] ended|finished': 0 })}`((_, at) => ({
        kind: 'denial',
        condition: isOver(at),
        at,
      })),
    ),
    ...SHARING_WORDINGS,
  ],
  relations: {},
  measures: {},
  verbs: {
    [WIN]: (say) => say.active('wins'),
    [SHARE]: (say) => `${say.active('shares')} the win`,
    [DRAW]: (say) => say.passive('drawn', 'the game'),
  },
};
