import { fragmentOf, type MatchClient } from '../../protocols/match/client.ts';
import type { Listed, Lobby, Standing } from '../../protocols/match/notices.ts';
import {
  listedText,
  NO_OPEN_GAME,
  NO_SAVED_GAME,
  offerText,
  sidesText,
  situationText,
  timeText,
} from '../../protocols/match/wording.ts';
import type { Scene } from '../../protocols/session.ts';
import { sceneText } from '../view-text.ts';
import { offersText } from './typed-moves.ts';

/** Puts what a client has been told into text, and each thing only once. */
export class Narrator {
  /** The lobby as last printed, so that a number means the game that the player read beside it. */
  listed: Lobby = { open: [], saved: [], current: [] };
  private readonly client: MatchClient;
  private last: {
    status: string;
    id?: string;
    scene?: Scene;
    situation?: string;
    offer?: string;
    seats?: string;
    isInLobby?: boolean;
  } = {
    status: 'online',
  };

  private readonly page: URL;

  constructor(client: MatchClient, page: URL) {
    this.client = client;
    this.page = page;
  }

  /** What has changed since this was last asked. */
  news(): string {
    const { status, match, scene, parting } = this.client;
    const { last } = this;
    const situation = match && situationText(match, scene);
    const offer = match && offerText(match);
    this.last = {
      status,
      id: match?.id,
      scene,
      situation,
      offer,
      seats: match && sidesText(match),
      isInLobby: !match,
    };
    const lines: (string | undefined)[] = [];
    if (status !== last.status && status !== 'closed')
      lines.push(status === 'online' ? 'Connected again.' : 'The connection is lost. Trying again…');
    if (!match)
      return [...lines, ...(last.isInLobby ? [this.arrivals()] : [parting, this.lobby()])]
        .filter(Boolean)
        .join('\n');
    const before = match.id === last.id ? last.scene : undefined;
    if (scene && (!before || this.last.seats !== last.seats))
      lines.push(`${match.title}: ${sidesText(match)}`);
    if (scene && scene !== before) lines.push(sceneNews(scene, before));
    if (scene !== before && match.clock) lines.push(this.clocks());
    if (situation !== last.situation || scene !== before) lines.push(situation);
    if (!scene && match.id !== last.id && match.free.length > 0)
      lines.push(
        `Others can join at ${this.link()}, or with "join ${match.id}". Type "bot" to fill the free seats.`,
      );
    if (offer !== last.offer)
      lines.push(
        offer ? `${offer}${answersTo(match)}` : scene === before ? 'The offer is declined.' : undefined,
      );
    if (scene?.view.result && !before?.view.result && match.you !== null)
      lines.push('Type "again" to play again, or "leave" for the list of games.');
    return lines.filter(Boolean).join('\n');
  }

  link(): string {
    return new URL(fragmentOf(this.client.match?.id ?? ''), this.page).href;
  }

  clocks(): string {
    const { client } = this;
    const times = client.match?.seats.flatMap(({ player }) => {
      const seconds = client.secondsOf(player);
      return seconds === undefined ? [] : `${player} ${timeText(seconds)}`;
    });
    return times?.join(', ') || 'This game has no clock.';
  }

  lobby(): string {
    const { games, lobby } = this.client;
    const { open, saved, current } = (this.listed = lobby);
    const section = (heading: string, matches: Listed[], from: number): string[] =>
      matches.length === 0
        ? []
        : [
            heading,
            ...matches.map(
              (match, index) =>
                `  ${from + index + 1}) ${listedText(match)}${match.free?.length ? ` (free: ${match.free.join(', ')})` : ''}`,
            ),
          ];
    const offered = games.map(({ name, settings }) =>
      [`  new ${name}`, ...Object.entries(settings).map(([setting, value]) => `[${setting}=${value}]`)].join(
        ' ',
      ),
    );
    return [
      'New games:',
      ...offered,
      ...section('Open games (join NUMBER):', open, 0),
      ...section('Your games in progress (join NUMBER):', current, open.length),
      ...section('Saved games (resume NUMBER):', saved, 0),
      ...(open.length === 0 ? [NO_OPEN_GAME] : []),
      ...(saved.length === 0 ? [NO_SAVED_GAME] : []),
    ].join('\n');
  }

  /** The lobby again, if a game has opened or been saved since it was printed. */
  private arrivals(): string {
    const { lobby } = this.client;
    const isNew = (shelf: 'open' | 'saved'): boolean =>
      lobby[shelf].some(({ id }) => !this.listed[shelf].some((known) => known.id === id));
    return isNew('open') || isNew('saved') ? this.lobby() : '';
  }
}

function answersTo({ offer, you }: Standing): string {
  return offer?.awaited.some((player) => player === you) ? ' Type "accept" or "decline".' : '';
}

function sceneNews(scene: Scene, before: Scene | undefined): string {
  const { model, history, pending, moves } = scene;
  const played = history
    .slice(before?.history.length ?? -1)
    .map(({ notation, mover }) =>
      mover === null || notation.startsWith(mover) ? notation : `${mover}: ${notation}`,
    );
  const owed =
    pending.length > 0 && moves.length > 0
      ? [`The move goes on with one of:\n${offersText(model, moves)}`]
      : [];
  const isUndone = before !== undefined && history.length < before.history.length;
  return [
    ...(isUndone ? ['The move is taken back.'] : []),
    ...played,
    sceneText(scene, before?.view),
    ...owed,
  ].join('\n');
}
