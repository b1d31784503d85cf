import { writeFileSync } from 'node:fs';
import { nameKey, PlayoutError, type Value } from '../../index.ts';
import type { MatchClient } from '../../protocols/match/client.ts';
import type { Answer, Listed } from '../../protocols/match/notices.ts';
import { LONGEST_LINE, type Request } from '../../protocols/match/requests.ts';
import { NO_OPEN_GAME, NO_SAVED_GAME } from '../../protocols/match/wording.ts';
import type { Scene } from '../../protocols/session.ts';
import { writing } from '../../server/rule-files.ts';
import { settingValue } from '../options.ts';
import { sceneText } from '../view-text.ts';
import type { Narrator } from './narrator.ts';
import { eventsNamed, eventsText, offersText } from './typed-moves.ts';
import { poseLines } from '../table-text.ts';

const HELP = `In the lobby: list, new GAME [SETTING=VALUE…] [side=PLAYER] [clock=5+3] [private=true],
              join [NUMBER] [as PLAYER], resume [NUMBER], watch ID
Before play:  link, bot [PLAYER]
In a match:   a move, or enough of its words; moves [WORDS], board [NUMBER], history, messages, clock, rules, cancel,
              offer draw, offer take-back, accept, decline, save, resign, leave
Afterwards:   again, download FILE
At any time:  wait (until there is something to do), key, help, quit`;

type Reply = string | Answer | void;

/** Written as settings are, unless the game has one of that name. */
const TERMS = ['side', 'clock', 'private'];

function termsOf({
  side,
  clock,
  private: isPrivate,
}: Partial<Record<string, Value>>): Pick<
  Extract<Request, { type: 'start' }>,
  'side' | 'clock' | 'isPrivate'
> {
  const [, minutes, increment = '0'] = /^(\d*\.?\d+)(?:\+(\d+))?$/.exec(String(clock)) ?? [];
  if (clock !== undefined && !minutes)
    throw new PlayoutError('Write a clock as minutes, and the seconds that a move gains: clock=5+3.');
  if (isPrivate !== undefined && typeof isPrivate !== 'boolean')
    throw new PlayoutError('Write private=true or private=false.');
  return {
    side: side === undefined ? undefined : String(side),
    clock: minutes ? { seconds: Number(minutes) * 60, increment: Number(increment) } : undefined,
    isPrivate,
  };
}

/** A link to a match will do for its id. */
function idIn(text: string): string {
  return decodeURIComponent(/#(?:match|watch)=((?:[^%]|%[0-7][\da-f])+)$/i.exec(text)?.[1] ?? '') || text;
}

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
    if (!isPlaying && command === 'watch') return client.ask({ type: 'watch', match: idIn(rest) });
    if (!client.scene && command === 'bot') return client.ask({ type: 'bot', side: rest || undefined });
    if (command === 'board' && /^\d+$/.test(rest)) return this.recall(Number(rest));
    // So may a game have a move called "accept", which means that unless there is an offer.
    const { offer } = client.match ?? {};
    if (offer && rest === '' && (command === 'accept' || command === 'decline'))
      return client.ask({ type: command, what: offer.what });
    switch (line.toLowerCase()) {
      case 'offer draw':
        return client.ask({ type: 'offer', what: 'draw' });
      case 'offer take-back':
        return client.ask({ type: 'offer', what: 'take-back' });
      case 'rules':
        return this.rules();
      case 'link':
        if (!client.match) throw new PlayoutError('You are not in a match.');
        return narrator.link();
      case 'clock':
        return narrator.clocks();
      case 'history':
        return (
          this.scene.history.map(({ notation }, index) => `${index + 1}. ${notation}`).join('\n') ||
          'No moves yet.'
        );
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
    const isAsked = (): boolean => client.match?.offer?.awaited.includes(client.match.you ?? '') ?? false;
    return client.until(
      () => !client.match || client.scene?.moves.length || client.scene?.view.result || isAsked(),
    );
  }

  private async rules(): Promise<Reply> {
    const answer = await this.client.ask({ type: 'rules' });
    const sections = answer.leaflet?.map(({ heading, sentences }) =>
      [heading, ...sentences].join('\n  ').trimStart(),
    );
    return sections?.join('\n\n') ?? answer;
  }

  private async recall(length: number): Promise<Reply> {
    const { model, history } = this.scene;
    if (length > history.length) throw new PlayoutError(`There have been only ${history.length} moves.`);
    const answer = await this.client.ask({ type: 'recall', length });
    return answer.recalled ? sceneText({ model, ...answer.recalled }, answer.recalled.view) : answer;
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
    const isTerm = ([name]: [string, Value]): boolean =>
      TERMS.includes(name) && !Object.hasOwn(game.settings, name);
    return this.client.ask({
      type: 'start',
      game: game.name,
      settings: Object.fromEntries(settings.filter((pair) => !isTerm(pair))),
      ...termsOf(Object.fromEntries(settings.filter(isTerm))),
    });
  }

  /** With no number, the first that there is now. */
  private async join(command: 'join' | 'resume', words: string): Promise<Answer> {
    const { client } = this;
    const [which, side] = words.split(/(?:^| )as /i);
    if (client.scene) await client.leave();
    if (which === '') await client.ask({ type: 'list' });
    const { open, current, saved } = which === '' ? client.lobby : this.narrator.listed;
    const mine = ({ free }: Listed): boolean => free?.length === 0;
    const matches = command === 'join' ? [...open, ...current] : [...saved, ...open.filter(mine), ...current];
    if (!/^\d{0,4}$/.test(which)) return client.ask({ type: 'join', match: idIn(which), side });
    if (matches.length === 0) throw new PlayoutError(command === 'join' ? NO_OPEN_GAME : NO_SAVED_GAME);
    const match = matches[Number(which || 1) - 1] as Listed | undefined;
    if (!match) throw new PlayoutError(`There is no game ${which} in the list.`);
    return client.ask({ type: 'join', match: match.id, side });
  }

  private moves(words: string): string {
    const { scene } = this;
    const { model, moves, actions, view } = scene;
    const shape = view.table?.shapes?.find(({ name }) => nameKey(name) === nameKey(words));
    if (shape) return poseLines(shape.poses).join('\n');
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
