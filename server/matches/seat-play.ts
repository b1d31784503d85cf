import { ELAPSE, type EventInput, type Game, type Refusal, type RefusalKind } from '../../index.ts';

/** What one seat may play. The rules say what is legal; this says whose it is. */

function refusal(kind: RefusalKind, message: string): Refusal {
  return { kind, rule: null, rules: [], message };
}

const NOT_YOUR_TURN = refusal('not-your-turn', 'It is not your turn.');
const NOT_YOURS = refusal('not-offered', 'That is not one of your moves.');

/** The player who is to send the next event. In the middle of a move that may be the opponent. */
export function moverOf(game: Game): string | null {
  const owing = game.pending.length > 0 ? game.moves().at(0)?.events[0].sender : null;
  return owing && game.model.players.includes(owing) ? owing : game.turn;
}

/** Plays an input for a player, or gives the reason that they may be told. */
export function playAs(game: Game, player: string, given: string | EventInput): Refusal | null {
  const { hides, players } = game.model;
  const isMover = moverOf(game) === player;
  const turnedDown = isMover ? NOT_YOURS : NOT_YOUR_TURN;
  const input = typeof given === 'string' ? given : { ...given, sender: given.sender ?? player };
  // English can name a thing by describing it, and so could ask about what is hidden.
  if (hides && typeof input === 'string') return turnedDown;
  // A rule's reason may tell what is hidden too.
  const told = (reason: Refusal): Refusal => (hides || !isMover ? turnedDown : reason);

  if (!isMover || typeof input === 'string' || input.sender !== player || input.verb === ELAPSE) {
    const before = game.pending.length;
    const events = game.preview(input, () =>
      (game.pending.length > 0 ? game.pending : game.history[game.history.length - 1].events).slice(before),
    );
    if (!events) return told(game.explain(input) ?? turnedDown);
    const actions = game.actions(player).map(({ events: [first] }) => first.text);
    const isOwn = events.every(({ verb, sender, text }) =>
      isMover
        ? verb !== ELAPSE && (sender === player || !players.includes(sender ?? ''))
        : actions.includes(text),
    );
    if (!isOwn) return turnedDown;
  }
  const outcome = game.play(input);
  return outcome.ok ? null : told(outcome.refusal);
}

/** Half a move may have shown its player a throw of the dice or a hidden thing, and then it must stand. */
export function takeBackAs(game: Game, player: string, hasChance: boolean): Refusal | null {
  const { pending, model } = game;
  if (pending.length === 0 || pending.some(({ sender }) => sender !== player) || moverOf(game) !== player)
    return refusal('not-offered', 'Only your own move can be taken back, and only while it is half made.');
  if (model.hides || hasChance)
    return refusal('not-offered', 'In this game a move that is begun must be finished.');
  game.undo();
  return null;
}
