import type { Scene } from '../session.ts';
import type { Listed, Standing } from './notices.ts';

/** What both clients say. */

export const NO_OPEN_GAME = 'No game is waiting for an opponent. Try again later, or start a new game.';
export const NO_SAVED_GAME = 'You have no saved game. Start a new game.';

export function listedText({ title, names, started }: Listed): string {
  const when = new Date(started).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return [title, names.join(' and '), when].filter(Boolean).join(', ');
}

export function opponentIn({ seats, you }: Standing): Standing['seats'][number] | undefined {
  return seats.find(({ player }) => player !== you);
}

/** What this player should do or wait for. */
export function situationText(match: Standing, scene: Scene | undefined): string {
  const opponent = opponentIn(match);
  if (!scene || !opponent) return `Waiting for ${opponent?.name ?? 'an opponent'} to join.`;
  const { result } = scene.view;
  if (result) {
    const winner = 'winner' in result && (result.winner === match.you ? 'You' : opponent.name);
    const moves = scene.history.filter(({ mover }) => mover === match.you).length;
    const outcome = winner ? `${winner} won` : 'A draw';
    const invitation = match.isInvited ? `${opponent.name} wants to play again.` : 'Play again?';
    return `${outcome} (${result.rule}). You made ${moves} ${moves === 1 ? 'move' : 'moves'}. ${invitation}`;
  }
  const away = opponent.isPresent ? '' : ` ${opponent.name} is not connected.`;
  return (
    (scene.moves.length > 0 ? 'It is your turn.' : `It is not your turn: ${opponent.name} is to move.`) + away
  );
}
