import type { MatchClient } from '../../protocols/match/client.ts';
import type { Listed, Lobby } from '../../protocols/match/notices.ts';
import {
  listedText,
  NO_OPEN_GAME,
  NO_SAVED_GAME,
  opponentIn,
  situationText,
} from '../../protocols/match/wording.ts';
import type { Scene } from '../../protocols/session.ts';
import { sceneText } from '../view-text.ts';
import { offersText } from './typed-moves.ts';

/** Puts what a client has been told into text, and each thing only once. */
export class Narrator {
  /** The lobby as last printed, so that a number means the game that the player read beside it. */
  listed: Lobby = { open: [], saved: [], current: [] };
  private readonly client: MatchClient;
  private last: { status: string; id?: string; scene?: Scene; situation?: string; isInLobby?: boolean } = {
    status: 'online',
  };

  constructor(client: MatchClient) {
    this.client = client;
  }

  /** What has changed since this was last asked. */
  news(): string {
    const { status, match, scene, parting } = this.client;
    const { last } = this;
    const situation = match && situationText(match, scene);
    this.last = { status, id: match?.id, scene, situation, isInLobby: !match };
    const lines: (string | undefined)[] = [];
    if (status !== last.status && status !== 'closed')
      lines.push(status === 'online' ? 'Connected again.' : 'The connection is lost. Trying again…');
    if (!match)
      return [...lines, ...(last.isInLobby ? [this.arrivals()] : [parting, this.lobby()])]
        .filter(Boolean)
        .join('\n');
    const before = match.id === last.id ? last.scene : undefined;
    if (scene && !before)
      lines.push(`${match.title}: you are ${match.you}, against ${opponentIn(match)?.name}.`);
    if (scene && scene !== before) lines.push(sceneNews(scene, before));
    if (situation !== last.situation || scene !== before) lines.push(situation);
    if (scene?.view.result && !before?.view.result)
      lines.push('Type "again" to play again, or "leave" for the list of games.');
    return lines.filter(Boolean).join('\n');
  }

  lobby(): string {
    const { games, lobby } = this.client;
    const { open, saved, current } = (this.listed = lobby);
    const section = (heading: string, matches: Listed[], from: number): string[] =>
      matches.length === 0
        ? []
        : [heading, ...matches.map((match, index) => `  ${from + index + 1}) ${listedText(match)}`)];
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
  return [...played, sceneText(scene, before?.view), ...owed].join('\n');
}
