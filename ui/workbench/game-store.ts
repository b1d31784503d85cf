import { setupOf, type KeptGame, type KeptGames, type Setup } from './kept-game.ts';
import { Shelf } from './shelf.ts';
import type { Workspace } from './workspace.ts';

interface Stored {
  game: KeptGame;
  /** The set-up that the command line or the link gave, as JSON. */
  opened: string;
}

/** Keeps a program's games: each tab's own, for a reload, and the last that were played, for a new tab. */
export class GameStore {
  private readonly opened: string;
  private readonly current: Shelf<Stored>[];
  private readonly earlier: Shelf<readonly KeptGame[]>[];

  constructor(program: string, opened: Setup) {
    const shelves = <Item>(kind: string): Shelf<Item>[] => [
      new Shelf(`game ${kind}`, program, { forThisTab: true }),
      new Shelf(`game ${kind}`, program),
    ];
    this.opened = JSON.stringify(setupOf(opened));
    this.current = shelves('in progress');
    this.earlier = shelves('replaced');
  }

  /** Whether the game will outlast a reload. */
  get isSafe(): boolean {
    return this.current[0].isSafe;
  }

  /** Other options on the command line ask for another game, so the one that was kept then makes way. */
  read(): KeptGames {
    const index = this.current.findIndex((shelf) => shelf.all().length > 0);
    if (index < 0) return { earlier: [] };
    const [{ game, opened }] = this.current[index].all();
    const earlier = this.earlier[index].all().flat();
    return opened === this.opened ? { game, earlier } : { earlier: [game, ...earlier] };
  }

  /** Keeps the workspace's games until the signal. `changed` is called when `isSafe` does. */
  follow(workspace: Workspace, signal: AbortSignal, changed: () => void): void {
    let written: readonly KeptGame[] | undefined;
    let isBehind = false;
    const write = (): void => {
      const [{ game }, wasSafe] = [workspace, this.isSafe];
      const { earlier } = workspace.state;
      if (!game || !isBehind) return;
      isBehind = false;
      if (earlier !== written) for (const shelf of this.earlier) shelf.put('', earlier);
      written = earlier;
      for (const shelf of this.current) shelf.put('', { game, opened: this.opened });
      if (wasSafe !== this.isSafe) changed();
    };
    let clock = 0;
    workspace.subscribe((parts) => {
      if (!(['snapshot', 'running', 'earlier', 'bots', 'botsStopped'] as const).some((key) => parts.has(key)))
        return;
      const { history = [], clock: now = 0 } = workspace.snapshot ?? {};
      // A clock ticks every second for hours, so its ticks wait until the page is left.
      const isTick = now > clock && history.at(-1)?.isTimePassing;
      [isBehind, clock] = [true, now];
      if (!isTick) write();
    });
    addEventListener('pagehide', write, { signal });
    signal.addEventListener('abort', write);
  }
}
