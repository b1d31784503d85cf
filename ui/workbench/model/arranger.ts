import type { Fact } from '../../../index.ts';
import type { Setup } from '../kept-game.ts';
import { messageOf } from '../message-of.ts';
import type { Workspace } from '../workspace.ts';
import type * as queries from './queries.ts';

/** Starts the game again from its position with some values changed. Changes made meanwhile go in together. */
export class Arranger {
  readonly ask;
  private readonly workspace: Workspace;
  private readonly report: (failure: string | undefined) => void;
  private waiting: Fact[] = [];
  private isBusy = false;

  constructor(workspace: Workspace, report: (failure: string | undefined) => void) {
    this.workspace = workspace;
    this.report = report;
    this.ask = workspace.gameQueries<typeof queries>('model');
  }

  put(facts: Fact[]): void {
    this.waiting = [...this.waiting, ...facts];
    if (!this.isBusy) void this.flush();
  }

  async configure(changes: Partial<Setup>): Promise<void> {
    this.report(await this.workspace.configure(changes));
  }

  private async flush(): Promise<void> {
    this.isBusy = true;
    while (this.waiting.length > 0) {
      try {
        await this.configure({ position: await this.ask('positionWith', this.waiting.splice(0)) });
      } catch (error) {
        this.report(messageOf(error));
      }
    }
    this.isBusy = false;
  }
}
