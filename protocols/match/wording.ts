import type { Result } from '../../index.ts';
import { counted } from '../counted.ts';
import type { Scene } from '../session.ts';
import type { Listed, Standing } from './notices.ts';
import type { Proposal, TimeControl } from './requests.ts';

/** What both clients say. */

export const NO_OPEN_GAME = 'No game is waiting for an opponent. Try again later, or start a new game.';
export const NO_SAVED_GAME = 'You have no saved game. Start a new game.';

type Seat = Standing['seats'][number];

const OFFERED: Record<Proposal, string> = { draw: 'a draw', 'take-back': 'to take back a move' };

function all(names: string[]): string {
  return new Intl.ListFormat('en-GB').format(names);
}

/** "5+3" is five minutes, and three seconds more with each move. */
export function clockText({ seconds, increment }: TimeControl): string {
  return `${Number((seconds / 60).toFixed(2))}+${increment}`;
}

/** "4:07", or "1:04:07". */
export function timeText(seconds: number): string {
  const whole = Math.ceil(seconds);
  const parts = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60].slice(
    whole < 3600 ? 1 : 0,
  );
  return parts.map((part, at) => String(part).padStart(at === 0 ? 1 : 2, '0')).join(':');
}

export function listedText({ title, names, started, clock }: Listed): string {
  const when = new Date(started).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return [title, clock && clockText(clock), all(names), when].filter(Boolean).join(', ');
}

function namesOf(seats: Seat[]): string {
  // The isolates keep a name that is written from the right from turning its neighbours round.
  return all(seats.map(({ name }) => (/[\u0590-\u08ff]/.test(name) ? `\u2068${name}\u2069` : name)));
}

function nameOf({ seats }: Standing, side: string | null): string {
  return seats.find(({ player }) => player === side)?.name ?? side ?? '';
}

/** Who plays whom. It begins in lower case. */
export function sidesText({ seats, you }: Standing): string {
  const others = namesOf(seats.filter(({ player }) => player !== you));
  return you === null ? `you are watching ${others}.` : `you are ${you}, against ${others}.`;
}

export function offerText(match: Standing): string | undefined {
  const { offer, you } = match;
  if (!offer) return undefined;
  const { what, by, awaited } = offer;
  const who =
    by === you
      ? what === 'draw'
        ? 'You offer'
        : 'You ask'
      : `${nameOf(match, by)} ${what === 'draw' ? 'offers' : 'asks'}`;
  const isYours = awaited.some((player) => player === you);
  return `${who} ${OFFERED[what]}.${isYours ? '' : ` Waiting for ${all(awaited.map((player) => nameOf(match, player)))}.`}`;
}

function waitingText({ seats, free }: Standing): string {
  const strangers =
    free.length === 1 && seats.length === 1 ? 'an opponent' : counted(free.length, 'more player');
  const absent = seats.flatMap(({ name, isPresent }) => (isPresent ? [] : name));
  return `Waiting for ${all([...absent, ...(free.length > 0 ? [strangers] : [])]) || 'an opponent'} to join.`;
}

function endText(match: Standing, { history }: Scene, result: Result): string {
  const { you, isInvited, seats } = match;
  const winners = 'winner' in result ? (result.winners ?? [result.winner]) : [];
  const others = winners.filter((player) => player !== you).map((player) => nameOf(match, player));
  const winner = all(others.length < winners.length ? ['You', ...others] : others);
  const outcome = `${winner ? `${winner} won` : 'A draw'} (${result.rule}).`;
  if (you === null) return outcome;
  const moves = history.filter(({ mover }) => mover === you).length;
  const asker = seats.length === 2 ? namesOf(seats.filter(({ player }) => player !== you)) : 'Someone';
  return `${outcome} You made ${counted(moves, 'move')}. ${isInvited ? `${asker} wants to play again.` : 'Play again?'}`;
}

/** What this player should do or wait for. */
export function situationText(match: Standing, scene: Scene | undefined): string {
  if (!scene) return waitingText(match);
  const { result, turn } = scene.view;
  if (result) return endText(match, scene, result);
  const absent = match.seats.filter(({ isPresent }) => !isPresent);
  const away =
    absent.length === 0 ? '' : ` ${namesOf(absent)} ${absent.length > 1 ? 'are' : 'is'} not connected.`;
  if (scene.moves.length > 0) return `It is your turn.${away}`;
  return `${match.you === null ? '' : 'It is not your turn: '}${nameOf(match, turn)} is to move.${away}`;
}
