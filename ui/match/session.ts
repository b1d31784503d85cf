import type { PlayInput, Refusal } from '../../index.ts';
import type { Leaflet } from '../../internal.ts';
import type { Attempts, Forecast } from '../../protocols/forecast.ts';
import type { MatchClient } from '../../protocols/match/client.ts';
import type { Answer, Recalled } from '../../protocols/match/notices.ts';
import type { Command, Explained, Scene, Session } from '../../protocols/session.ts';

/** A place in a match, as the board sees it. An earlier position is only looked at: the game goes on meanwhile. */
export class MatchSession implements Session {
  readonly isFinal = true;
  scene: Scene | undefined;
  private readonly client: MatchClient;
  private readonly listeners = new Set<() => void>();
  private live: Scene | undefined;
  private past: (Recalled & { length: number; match?: string }) | undefined;

  constructor(client: MatchClient) {
    this.client = client;
    client.subscribe(() => client.scene !== this.live && this.refresh());
  }

  async send(command: Command): Promise<Refusal | null> {
    const { refusal, error } = await this.ask(command);
    return refusal ?? (error ? { kind: 'not-offered', rule: null, rules: [], message: error.message } : null);
  }

  async whyNot(squares: string[]): Promise<Explained | null> {
    return this.scene?.model.hides || this.past
      ? null
      : ((await this.client.ask({ type: 'why', squares })).explained ?? null);
  }

  async forecast(attempts: Attempts): Promise<Forecast | undefined> {
    return (await this.client.ask({ type: 'forecast', ...attempts })).forecast;
  }

  async leaflet(): Promise<Leaflet> {
    const { leaflet, error } = await this.client.ask({ type: 'rules' });
    if (!leaflet) throw new Error(error?.message);
    return leaflet;
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  private ask(command: Command): Promise<Answer> {
    if (command.type === 'browse') return this.browse(command.length);
    return command.type === 'play' ? this.play(command.input) : this.client.takeBack();
  }

  private play(input: PlayInput): Promise<Answer> {
    if (typeof input !== 'string' && !('verb' in input))
      throw new TypeError('A match takes one event at a time.');
    return this.client.play(input);
  }

  private async browse(length: number): Promise<Answer> {
    const { client } = this;
    const match = client.match?.id;
    const answer =
      length < (this.live?.history.length ?? 0) ? await client.ask({ type: 'recall', length }) : {};
    if (!answer.error) this.past = answer.recalled && { ...answer.recalled, length, match };
    this.refresh();
    return answer;
  }

  private refresh(): void {
    const { scene: live, match } = this.client;
    const isShorter = (live?.history.length ?? 0) < (this.live?.history.length ?? 0);
    if (isShorter || match?.id !== this.past?.match) this.past = undefined;
    this.scene = this.live = live;
    if (live && this.past) {
      const { view, state, length: from } = this.past;
      const [history, variations] = [
        live.history.slice(0, from),
        [{ from, moves: live.history.slice(from) }],
      ];
      this.scene = {
        ...live,
        view,
        state,
        history,
        variations,
        isBrowsing: true,
        moves: [],
        actions: [],
        pending: [],
      };
    }
    for (const listener of this.listeners) listener();
  }
}
