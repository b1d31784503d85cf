import type { Refusal } from '../../../index.ts';
import type { Command, Entry, Snapshot } from '../../../protocols/session.ts';
import { sharedLength, stepsIn } from '../../score-sheet.ts';
import { Channel } from '../channel.ts';
import { messageOf } from '../message-of.ts';
import type { Running, State } from '../state.ts';
import { HINT, type Level } from './levels.ts';
import type * as queries from './queries.ts';
import type { Tutor } from './tutor.ts';

/** Milliseconds. A move that came sooner could not be told from the one before it. */
const PACE = 350;
/** Cards and dice have to be read as well. */
const TABLE_PACE = 700;

/** What the bots need of the workspace. */
interface Playground {
  readonly state: State;
  subscribe(listener: () => void): unknown;
  set(changes: Partial<Pick<State, 'botsStopped' | 'contrast'>>): void;
  settled(): Promise<void>;
  send(command: Command): Promise<Refusal | null>;
}

/** A bot's turn. */
interface Turn {
  running: Running;
  snapshot: Snapshot;
  level: Level;
}

function turnIn({ running, snapshot, bots, botsStopped, shownStep, capture }: State): Turn | undefined {
  if (!running || !snapshot || botsStopped || shownStep || capture) return undefined;
  const level = bots.get(snapshot.botToMove ?? '');
  return level && { running, snapshot, level };
}

/** Time may pass while a bot thinks. */
function isSame(one: Turn, other: Turn | undefined): boolean {
  const marks = ({ running, level, snapshot: { seed, botToMove, history, pending } }: Turn): unknown[] => [
    running,
    level,
    seed,
    botToMove,
    pending.length,
    history.findLast(({ isTimePassing }) => !isTimePassing),
  ];
  return other !== undefined && marks(one).every((mark, index) => mark === marks(other)[index]);
}

/** Plays the bots' moves. They think in a worker of their own, so neither the page nor the game waits for them. */
export class BotDriver {
  private readonly workspace: Playground;
  private readonly worker = new Channel();
  /** The game as that worker has it. */
  private told: { running: Running; seed: number; history: Entry[] } | undefined;
  private tutoring: Promise<Tutor> | undefined;
  private isBusy = false;
  private isClosed = false;

  constructor(workspace: Playground) {
    this.workspace = workspace;
    workspace.subscribe(() => void this.catchUp());
  }

  close(): void {
    this.isClosed = true;
    this.worker.close();
    void this.tutoring?.then((tutor) => tutor.stop());
  }

  tutor(): Promise<Tutor> {
    return (this.tutoring ??= import('./tutor.ts').then(({ Tutor }) => new Tutor(this.workspace)));
  }

  /** Shows the person who is to move what the strongest bot would play, knowing only what they do. */
  async hint(): Promise<void> {
    const { workspace } = this;
    const { running, snapshot } = workspace.state;
    if (!running || !snapshot) return;
    const show = (caption: string, [first, ...others]: string[] = []): void => {
      if (workspace.state.snapshot === snapshot)
        workspace.set({ contrast: { caption, subjects: first ? [first] : [], others } });
    };
    if ((snapshot.seen ?? snapshot).moves.length === 0) return show('A hint is for a person who is to move.');
    show('Thinking of a hint…');
    await this.think({ running, snapshot, level: HINT }).then(
      (move) =>
        show(
          `Hint: ${move?.text ?? 'there is no move'}`,
          move?.events.flatMap(({ squares }) => squares),
        ),
      (error: unknown) => show(messageOf(error)),
    );
  }

  private get turn(): Turn | undefined {
    return this.isClosed ? undefined : turnIn(this.workspace.state);
  }

  private async catchUp(): Promise<void> {
    if (this.isBusy || !this.turn) return;
    this.isBusy = true;
    await this.workspace.settled();
    for (let turn: Turn | undefined = this.turn; turn; turn = this.turn) {
      const trouble = await this.play(turn).catch(messageOf);
      if (trouble && isSame(turn, this.turn)) this.workspace.set({ botsStopped: trouble });
    }
    this.isBusy = false;
  }

  /** Gives what went wrong, if anything. A thought that the game has moved on from is dropped. */
  private async play(turn: Turn): Promise<string | undefined> {
    const { workspace } = this;
    const { piles = [], things = [] } = turn.snapshot.view.table ?? {};
    const pace = piles.length + things.length > 0 ? TABLE_PACE : PACE;
    const [move] = await Promise.all([this.think(turn), new Promise((resolve) => setTimeout(resolve, pace))]);
    await workspace.settled();
    if (!isSame(turn, this.turn)) return undefined;
    const { botToMove, clock } = turn.snapshot;
    const refusal =
      move && (await workspace.send({ type: 'play-bot', input: move.events, after: stepsIn(turn.snapshot) }));
    if (workspace.state.snapshot?.clock !== clock) return undefined;
    return move ? refusal?.message : `${botToMove} has no legal move.`;
  }

  private async think({
    running,
    snapshot: { seed, history, pending },
    level,
  }: Turn): Promise<ReturnType<typeof queries.choose>> {
    const learnt = level.bot === 'best' ? await (await this.tutor()).ready() : undefined;
    const ask = this.worker.textQueries<typeof queries>('bots', () => running.rules);
    const known = this.told?.running === running && this.told.seed === seed ? this.told.history : undefined;
    this.told = { running, seed, history };
    const kept = sharedLength(known ?? [], history);
    // Both are sent at once, so that a hint cannot come between them.
    const asked = [
      known ? Promise.resolve() : ask('start', running.rules, seed),
      ask('choose', kept, history.slice(kept), pending, level, learnt),
    ] as const;
    try {
      return (await Promise.all(asked))[1];
    } catch (error) {
      this.told = undefined;
      throw error;
    }
  }
}
