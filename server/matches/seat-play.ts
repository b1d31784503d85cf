import type { EventInput, Game, Move, Refusal, RefusalKind } from '../../index.ts';

/** What one seat may play, and what it may be told of a refusal. */

function refusal(kind: RefusalKind, message: string): Refusal {
  return { kind, rule: null, rules: [], message };
}

const NOT_YOUR_TURN = refusal('not-your-turn', 'It is not your turn.');
const NOT_YOURS = refusal('not-offered', 'That is not one of your moves.');

export function isResignation({ events }: Move): boolean {
  return events.length === 1 && events[0].verb === 'resigns';
}

/** Plays an input for a player, or gives the reason that they may be told. */
export function playAs(
  game: Game,
  player: string,
  given: string | EventInput | EventInput[],
): Refusal | null {
  const { hides } = game.model;
  const isMover = game.turn === player;
  // Moves that are made all at once are offered out of turn.
  const turnedDown = (): Refusal =>
    isMover || game.seenBy(player).moves.length > 0 ? NOT_YOURS : NOT_YOUR_TURN;
  const input =
    typeof given === 'string' || Array.isArray(given) ? given : { ...given, sender: given.sender ?? player };
  // English can name a thing by describing it, and so could ask about what is hidden.
  if (hides && typeof input === 'string') return turnedDown();
  const outcome = game.playAs(player, input);
  if (outcome.ok) return null;
  // A rule's reason may tell what is hidden too.
  return hides || !isMover || outcome.refusal.kind === 'not-your-turn' ? turnedDown() : outcome.refusal;
}

/** Half a move may have shown its player a throw of the dice or a hidden thing, and then it must stand. */
export function takeBackRefusal(game: Game, player: string, hasChance: boolean): Refusal | null {
  const { pending, model } = game;
  if (pending.length === 0 || pending.some(({ sender }) => sender !== player) || game.turn !== player)
    return refusal('not-offered', 'Only your own move can be taken back, and only while it is half made.');
  return model.hides || hasChance
    ? refusal('not-offered', 'In this game a move that is begun must be finished.')
    : null;
}
