import type { PlayInput, Refusal } from '../../index.ts';
import type { MatchClient } from '../../protocols/match/client.ts';
import type { Command, Explained, Scene, Session } from '../../protocols/session.ts';

/** A seat in a match, as the board sees it. */
export class MatchSession implements Session {
  readonly isFinal = true;
  private readonly client: MatchClient;

  constructor(client: MatchClient) {
    this.client = client;
  }

  get scene(): Scene | undefined {
    return this.client.scene;
  }

  async send(command: Command): Promise<Refusal | null> {
    const { refusal, error } = await (command.type === 'play'
      ? this.play(command.input)
      : this.client.takeBack());
    return refusal ?? (error ? { kind: 'not-offered', rule: null, rules: [], message: error.message } : null);
  }

  async whyNot(squares: string[]): Promise<Explained | null> {
    return this.scene?.model.hides
      ? null
      : ((await this.client.ask({ type: 'why', squares })).explained ?? null);
  }

  subscribe(listener: () => void): () => void {
    return this.client.subscribe(listener);
  }

  private play(input: PlayInput): ReturnType<MatchClient['play']> {
    if (typeof input !== 'string' && !('verb' in input))
      throw new TypeError('A match takes one event at a time.');
    return this.client.play(input);
  }
}
