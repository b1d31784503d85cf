import { writeFileSync } from 'node:fs';
import { nameKey, PlayoutError, type Value } from '../../index.ts';
import type { MatchClient } from '../../protocols/match/client.ts';
import type { Answer, Listed } from '../../protocols/match/notices.ts';
import { LONGEST_LINE } from '../../protocols/match/requests.ts';
import { NO_OPEN_GAME, NO_SAVED_GAME } from '../../protocols/match/wording.ts';
import type { Scene } from '../../protocols/session.ts';
import { writing } from '../../server/rule-files.ts';
import { settingValue } from '../options.ts';
import { sceneText } from '../view-text.ts';
import type { Narrator } from './narrator.ts';
import { eventsNamed, eventsText, offersText } from './typed-moves.ts';

const HELP = `In the lobby: list, new GAME [SETTING=VALUE…], join [NUMBER], resume [NUMBER]
In a match:   a move, or enough of its words; moves [WORDS], board, messages, cancel, save, resign, leave
Afterwards:   again, download FILE
At any time:  wait (until there is something to do), key, help, quit`;

type Reply = string | Answer | void;

/** What each typed line does. A mistake throws a `PlayoutError`. */
export class Commands {
  private readonly client: MatchClient;
  private readonly narrator: Narrator;

  constructor(client: MatchClient, narrator: Narrator) {
    this.client = client;
    this.narrator = narrator;
  }

  /** Gives what there is to print, besides the news. */
  async obey(line: string): Promise<string> {
    if (line.length > LONGEST_LINE) throw new PlayoutError(`A line has at most ${LONGEST_LINE} characters.`);
    const reply = await this.replyTo(line);
    if (typeof reply !== 'object') return reply ?? '';
    const failure = reply.error ?? reply.refusal;
    if (failure) throw new PlayoutError(failure.message);
    return '';
  }

  private async replyTo(line: string): Promise<Reply> {
    const { client, narrator } = this;
    const [first, ...words] = line.split(/\s+/);
    const [command, rest] = [first.toLowerCase(), words.join(' ')];
    const isPlaying = client.scene?.view.result === null;
    if (command === 'moves') return this.moves(rest);
    if (command === 'download' && !isPlaying) return this.download(rest);
    // A game may have a move that begins with one of these words.
    if (!isPlaying && (command === 'new' || command === 'start')) return this.start(rest);
    if (!isPlaying && (command === 'join' || command === 'resume')) return this.join(command, rest);
    switch (line.toLowerCase()) {
      case 'help':
        return HELP;
      case 'list':
        if (client.match) throw new PlayoutError('Leave the game that you are in first.');
        await client.ask({ type: 'list' });
        return narrator.lobby();
      case 'board':
        return sceneText(this.scene, this.scene.view);
      case 'messages':
        return this.scene.view.messages.map(({ text }) => text).join('\n') || 'You have been told nothing.';
      case 'key':
        return `${client.identity.token}\nWhoever has this key has your seats. Set PLAYOUT_KEY to it on another machine.`;
      case 'wait':
        return this.wait();
      case 'cancel':
        return client.takeBack();
      case 'leave':
        return client.leave();
      case 'save':
        return client.ask({ type: 'save' });
      case 'resign':
        return client.ask({ type: 'resign' });
      case 'again':
        return client.ask({ type: 'again' });
    }
    if (!client.match) throw new PlayoutError(`There is no command "${first}".\n${HELP}`);
    return this.play(line);
  }

  private get scene(): Scene {
    const { scene, match } = this.client;
    if (!scene) throw new PlayoutError(match ? 'The game has not begun.' : 'You are not in a match.');
    return scene;
  }

  private wait(): Promise<void> {
    const { client } = this;
    if (!client.match) return client.until(() => client.lobby.open.length > 0);
    return client.until(() => !client.match || client.scene?.moves.length || client.scene?.view.result);
  }

  private start(text: string): Promise<Answer> {
    const { games } = this.client;
    const keys = (game: (typeof games)[number]): string[] => [game.name, game.title].map(nameKey);
    const words = text.split(' ');
    const length =
      words.findLastIndex((_, at) =>
        games.some((game) => keys(game).includes(nameKey(words.slice(0, at + 1).join(' ')))),
      ) + 1;
    const named = nameKey(words.slice(0, length).join(' '));
    const game =
      games.find((each) => keys(each).includes(named)) ??
      (games.length === 1 && text === '' ? games[0] : undefined);
    if (!game) throw new PlayoutError(`Name one of the games: ${games.map(({ name }) => name).join(', ')}.`);
    const chosen =
      words
        .slice(length)
        .join(' ')
        .replace(/ ?= ?/g, '=')
        .match(/[^=]+=\S+|.+/g) ?? [];
    const settings = chosen.map((pair): [string, Value] => {
      const [name, value = ''] = pair.trim().split('=');
      if (value === '') throw new PlayoutError(`Write a setting as NAME=VALUE, and not as "${pair.trim()}".`);
      return [
        Object.keys(game.settings).find((known) => nameKey(known) === nameKey(name)) ?? name,
        settingValue(value),
      ];
    });
    return this.client.ask({ type: 'start', game: game.name, settings: Object.fromEntries(settings) });
  }

  /** With no number, the first that there is now. */
  private async join(command: 'join' | 'resume', which: string): Promise<Answer> {
    const { client } = this;
    if (client.scene) await client.leave();
    if (which === '') await client.ask({ type: 'list' });
    const { open, current, saved } = which === '' ? client.lobby : this.narrator.listed;
    const mine = ({ names }: Listed): boolean => names.length === 2;
    const matches = command === 'join' ? [...open, ...current] : [...saved, ...open.filter(mine), ...current];
    if (!/^\d{0,4}$/.test(which)) return client.ask({ type: 'join', match: which });
    if (matches.length === 0) throw new PlayoutError(command === 'join' ? NO_OPEN_GAME : NO_SAVED_GAME);
    const match = matches[Number(which || 1) - 1] as Listed | undefined;
    if (!match) throw new PlayoutError(`There is no game ${which} in the list.`);
    return client.ask({ type: 'join', match: match.id });
  }

  private moves(words: string): string {
    const { scene } = this;
    const { model, moves, actions } = scene;
    const text =
      words === ''
        ? offersText(model, [...moves, ...actions])
        : eventsText(model, eventsNamed(scene, words).events);
    return (
      text || (moves.length === 0 && !scene.view.result ? 'It is not your turn.' : 'No such move is offered.')
    );
  }

  /** A game's own notation comes before a guess from some of a move's words. Only the server can read that. */
  private async play(line: string): Promise<Reply> {
    const { client, scene } = this;
    const { events, isExact } = eventsNamed(scene, line);
    if (events.length === 0 || (!isExact && !scene.model.hides && scene.moves.length > 0)) {
      const answer = await client.play(line);
      if (events.length === 0 || answer.refusal?.rule !== null) return answer;
    }
    if (events.length > 1) return `That could be any of these. Say more:\n${eventsText(scene.model, events)}`;
    const [{ verb, property, sender, args }] = events;
    return client.play({ verb, property, sender, args });
  }

  private async download(file: string): Promise<Reply> {
    if (file === '') throw new PlayoutError('Name the file to write, as in "download game.json".');
    const answer = await this.client.ask({ type: 'download' });
    if (!answer.save) return answer;
    writing(file, () => writeFileSync(file, `${JSON.stringify(answer.save)}\n`, { flag: 'wx' }));
    return `The game is in ${file}.`;
  }
}
