import type { Chart, Refusal, Span } from '../../index.ts';
import type {
  Command,
  Entry,
  Explained,
  Loaded,
  Progress,
  Resumed,
  Rules,
  Scene,
  Session,
  Snapshot,
} from '../../protocols/session.ts';
import { BotDriver } from './bots/driver.ts';
import { Channel, WorkerLost } from './channel.ts';
import { messageOf } from './message-of.ts';
import type { Ask, GameContext, TextContext } from './queries.ts';
import type { State } from './state.ts';

export type Changed = ReadonlySet<keyof State>;

const REFUSALS_KEPT = 100;
/** Milliseconds. With few cores, compiling the game at once would slow the editor's diagnostics. */
const EDITORS_HEAD_START = 30;

const RULE_KEYS = ['sources', 'without', 'settings', 'position', 'seed'] as const;

/** One program being worked on: what every view shows, and all that a view can do. */
export class Workspace implements Session {
  state: Readonly<State>;
  /** The editor puts its own function here. */
  insertAtCursor: (text: string) => void = () => {};
  /** The files that can be saved to disk. */
  writable: Pick<ReadonlySet<string>, 'has'> = new Set();
  private readonly listeners = new Set<(changed: Changed) => void>();
  private readonly gameWorker = new Channel({
    progress: (progress) => this.follow(progress),
    lost: () => (this.revived = undefined),
  });
  private readonly textWorker = new Channel();
  private readonly driver = new BotDriver(this);
  private revived: Promise<void> | undefined;
  private loading: Promise<void> | undefined;
  private isStale = false;
  /** The game that the next good rules are to play, in place of the one in progress. */
  private opening: Resumed | undefined;

  constructor(title: string, rules: Rules) {
    this.state = {
      ...rules,
      title,
      activeFile: rules.sources[0]?.file ?? '',
      diagnostics: [],
      diagnosed: [],
      failure: null,
      running: null,
      snapshot: undefined,
      stranded: null,
      fired: [],
      refused: [],
      selected: null,
      statement: null,
      pointed: null,
      revealed: null,
      lit: null,
      tab: 'chart',
      bots: new Map(),
      botsStopped: false,
      capture: null,
      hold: null,
      shownStep: null,
      isClockRunning: true,
    };
    this.recompile();
  }

  get snapshot(): Snapshot | undefined {
    return this.state.snapshot;
  }

  get scene(): Scene | undefined {
    return this.snapshot?.seen ?? this.snapshot;
  }

  get rules(): Rules {
    const { sources, without, settings, position, seed, bundled, host } = this.state;
    return { sources, without, settings, position, seed, bundled, host };
  }

  get areAllBots(): boolean {
    const { players = [] } = this.snapshot?.model ?? {};
    return players.length > 0 && players.every((player) => this.state.bots.has(player));
  }

  get selectedChart(): Chart | undefined {
    const { charts = [], examples = [] } = this.state.running?.specification ?? {};
    return [...charts, ...examples].find(({ name }) => name === this.state.selected);
  }

  subscribe(listener: (changed: Changed) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** A change to the rules recompiles them and replays the game. A new `position` starts a new game. */
  set(changes: Partial<State>): void {
    const before = this.state;
    this.state = { ...before, ...changes };
    const changed = new Set(
      (Object.keys(changes) as (keyof State)[]).filter((key) => before[key] !== this.state[key]),
    );
    if ('position' in changes) this.opening = { moves: [] };
    if ('position' in changes || RULE_KEYS.some((key) => changed.has(key)))
      this.recompile(changed.has('sources'));
    if (isClockRunning(before) !== isClockRunning(this.state)) void this.tellClock();
    if (changed.has('bots')) void this.tellBots();
    if (changed.size > 0) for (const listener of this.listeners) listener(changed);
  }

  /** Changes the rules, and plays these moves in place of the game in progress. */
  open(changes: Partial<Rules>, played: Resumed): void {
    this.set(changes);
    this.opening = { ...played };
    this.recompile();
  }

  /** Resolves once the rules as they are now have been compiled and, if they can be, are being played. */
  async settled(): Promise<void> {
    await this.loading;
  }

  textOf(file: string): string {
    return this.state.sources.find((source) => source.file === file)?.text ?? '';
  }

  edit(file: string, text: string): void {
    if (text === this.textOf(file)) return;
    this.set({
      sources: this.state.sources.map((source) => (source.file === file ? { file, text } : source)),
    });
  }

  /** Adds a sentence as the last paragraph of a file, and shows it. */
  append(sentence: string, file = this.state.activeFile): void {
    const old = this.textOf(file);
    const newline = old.includes('\r\n') ? '\r\n' : '\n';
    const before = old.trim() === '' ? '' : old.trimEnd() + newline + newline;
    const text = before + sentence.replaceAll('\n', newline);
    this.edit(file, text + newline);
    this.reveal({ file, start: before.length, end: text.length });
  }

  /** Opens the editor at a span. With `stay`, an editor that is out of sight is not brought forward. */
  reveal({ file, start, end }: Pick<Span, 'file' | 'start' | 'end'>, { stay = false } = {}): void {
    if (this.state.sources.some((source) => source.file === file))
      this.set({ activeFile: file, revealed: { file, start, end, stay } });
  }

  /** Selects a chart by name, and shows its sentence in the editor. */
  goTo(rule: string, { stay = false } = {}): void {
    this.set({ selected: rule });
    if (this.selectedChart) this.reveal(this.selectedChart.span, { stay });
  }

  /** Gives the clicks back to the game. */
  release(): void {
    const { capture } = this.state;
    this.set({ capture: null });
    capture?.release?.();
  }

  /** It waits for the edits made so far. Only a move passes through `hold`. A fault in the worker comes back as a refusal. */
  async send(command: Command): Promise<Refusal | null> {
    try {
      await this.settled();
      // With nobody to wait for, the bots would make the move again at once.
      if (command.type === 'undo' && this.areAllBots) this.set({ botsStopped: true });
      if ('input' in command && (await this.state.hold?.(command.input))) return null;
      await this.revive();
      const refusal = await this.gameWorker.request('send', command);
      if (command.type === 'restart') this.set({ refused: [], botsStopped: false });
      if (refusal && command.type === 'play') this.noteRefusal({ input: command.input, refusal });
      if (refusal && command.type === 'replay') this.noteRefusal({ input: command.events, refusal });
      return refusal;
    } catch (error) {
      await this.revive();
      const kind = error instanceof WorkerLost ? 'step-limit' : 'host';
      return { kind, rule: null, rules: [], message: messageOf(error) };
    }
  }

  async whyNot(squares: string[]): Promise<Explained | null> {
    await this.revive();
    return this.gameWorker.request('whyNot', squares).catch(() => null);
  }

  noteRefusal(explained: Explained): void {
    const { history = [], pending = [] } = this.snapshot ?? {};
    const refused = [...this.state.refused, { ...explained, at: history.length, earlier: pending }];
    this.set({ refused: refused.slice(-REFUSALS_KEPT) });
  }

  /** Stops the workers. */
  close(): void {
    this.listeners.clear();
    this.isStale = false;
    this.gameWorker.close();
    this.textWorker.close();
    this.driver.close();
  }

  /** `Module` is the type of `queries.ts` in the folder `view`. Ask only while something is `running`. */
  gameQueries<Module>(view: string): Ask<Module, GameContext> {
    const ask = async (name: string, ...args: unknown[]): Promise<unknown> => {
      await this.revive();
      return this.gameWorker.request('askGame', view, name, args);
    };
    return ask as Ask<Module, GameContext>;
  }

  textQueries<Module>(view: string): Ask<Module, TextContext> {
    return this.textWorker.textQueries<Module>(view, () => this.rules);
  }

  private follow({ snapshot: news, kept, stranded }: Progress): void {
    const snapshot = { ...news, history: (this.snapshot?.history ?? []).slice(0, kept).concat(news.history) };
    const fired = [...new Set(snapshot.trace.flatMap(({ rule }) => rule ?? []))];
    const refused = this.state.refused.filter(({ at }) => at <= snapshot.history.length);
    this.set({
      snapshot,
      stranded,
      fired,
      // A bot's move would give up the moves that an edit has stranded.
      ...(!stranded !== !this.state.stranded && { botsStopped: stranded !== null }),
      ...(refused.length < this.state.refused.length && { refused }),
    });
  }

  /** Edits made during one compilation are compiled together after it. */
  private recompile(isEdit = false): void {
    this.isStale = true;
    const turn = isEdit
      ? new Promise((resolve) => setTimeout(resolve, EDITORS_HEAD_START))
      : Promise.resolve();
    this.loading ??= turn.then(async () => {
      while (this.isStale) await this.load();
      this.loading = undefined;
    });
  }

  private async load(): Promise<void> {
    await this.revive();
    const { rules, opening } = this;
    this.isStale = false;
    const { diagnostics, specification, failure } = await this.gameWorker
      .request('load', rules, opening)
      .catch((error: unknown): Loaded => {
        this.isStale ||= error instanceof WorkerLost && error.wasQueued;
        return { diagnostics: [], failure: messageOf(error) };
      });
    if (failure) void this.revive();
    if (specification && opening === this.opening) this.opening = undefined;
    this.set({
      diagnostics,
      diagnosed: rules.sources,
      failure: failure ?? null,
      ...(specification && { running: { rules, specification } }),
      ...(specification && opening && { refused: [] }),
    });
  }

  /** Gives a new worker the last good rules and the moves so far. */
  private revive(): Promise<void> {
    return (this.revived ??= this.resume());
  }

  private async resume(): Promise<void> {
    const { running, snapshot, stranded } = this.state;
    if (!running) return;
    const moves: Entry[] = stranded?.moves ?? snapshot?.history ?? [];
    void this.tellClock();
    void this.tellBots();
    await this.gameWorker
      .request('load', running.rules, { moves, seed: snapshot?.seed })
      .catch((error: unknown) => this.set({ failure: messageOf(error) }));
  }

  private async tellBots(): Promise<void> {
    await this.gameWorker.request('seatBots', [...this.state.bots.keys()]).catch(() => {});
  }

  private async tellClock(): Promise<void> {
    // A lost worker's successor is told when it is revived.
    await this.gameWorker.request('runClock', isClockRunning(this.state)).catch(() => {});
  }
}

function isClockRunning(state: State): boolean {
  return state.isClockRunning && !state.shownStep;
}
