import { isError, type Chart, type Refusal, type Span, type Specification } from '../../index.ts';
import type { Leaflet } from '../../internal.ts';
import type { Attempts, Forecast } from '../../protocols/forecast.ts';
import type {
  Command,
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
import type * as diffQueries from './diff/queries.ts';
import {
  movesIn,
  ownSetup,
  setupOf,
  type Imported,
  type KeptGame,
  type KeptGames,
  type Setup,
} from './kept-game.ts';
import { messageOf } from './message-of.ts';
import type { Ask, GameContext, TextContext } from './queries.ts';
import { initialState, stateOf, type Running, type State } from './state.ts';

export type Changed = ReadonlySet<keyof State>;

const REFUSALS_KEPT = 100;
const GAMES_KEPT = 10;
/** Milliseconds. With few cores, compiling the game at once would slow the editor's diagnostics. */
const EDITORS_HEAD_START = 30;

/** A change of set-up or of game, which is made whole or not at all. */
interface Change {
  state: Partial<State>;
  /** Takes the place of the game in progress. */
  played?: Resumed;
}

/** One program being worked on: what every view shows, and all that a view can do. */
export class Workspace implements Session {
  state: Readonly<State>;
  /** The editor puts its own function here. */
  insertAtCursor: (text: string) => void = () => {};
  /** The files that can be saved to disk. */
  writable: Pick<ReadonlySet<string>, 'has'> = new Set();
  /** As the command line or the link gave it. */
  readonly opened: Setup;
  private readonly listeners = new Set<(changed: Changed) => void>();
  private readonly gameWorker = new Channel({
    progress: (progress) => this.follow(progress),
    lost: () => (this.revived = undefined),
  });
  private readonly textWorker = new Channel();
  readonly driver = new BotDriver(this);
  private revived: Promise<void> | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private isStale = false;
  private isClosed = false;
  /** The game from before a reload, until there are rules that can play it. */
  private awaited: KeptGame | undefined;

  constructor(title: string, rules: Rules, kept: KeptGames = { earlier: [] }) {
    this.opened = setupOf(rules);
    this.awaited = kept.game;
    this.state = initialState(title, rules, kept);
    if (kept.game) void this.tellBots();
    this.recompile();
  }

  get snapshot(): Snapshot | undefined {
    return this.state.snapshot;
  }

  get scene(): Scene | undefined {
    return this.snapshot?.seen ?? this.snapshot;
  }

  get rules(): Rules {
    const { sources, bundled, host, precompiled } = this.state;
    return { sources, ...setupOf(this.state), bundled, host, precompiled };
  }

  get game(): KeptGame | undefined {
    const { running, snapshot, stranded, imported, bots, botsStopped } = this.state;
    if (!running || !snapshot) return undefined;
    const { history, seed, pending, variations, isBrowsing } = snapshot;
    const played = { moves: stranded?.moves ?? history, seed, pending, variations, isBrowsing };
    return { setup: setupOf(running.rules), played, imported, bots: [...bots], botsStopped: !!botsStopped };
  }

  /** Why the latest rules cannot be played, if they cannot. */
  get trouble(): string | undefined {
    return complaintOf(this.state);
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

  /** A change to the text or the switches recompiles the rules and replays the game. */
  set(changes: Partial<Omit<State, 'settings' | 'position' | 'seed'>>): void {
    const { sources, without } = this.state;
    const isEdit = (changes.sources ?? sources) !== sources;
    if (isEdit || (changes.without ?? without) !== without) this.recompile(isEdit);
    this.publish(changes);
  }

  /** Replays the game under another set-up, or with a `position` starts a new one. Gives why not, and then changes nothing. */
  configure(changes: Partial<Setup>): Promise<string | undefined> {
    return this.change(() => {
      if (!('position' in changes)) return { state: changes };
      const own = ownSetup({ ...this.state, ...changes });
      return { state: { ...own, position: changes.position, imported: null }, played: { moves: [] } };
    });
  }

  /** Plays these moves in place of the game in progress, with a set-up that ends with them. Gives why not. */
  open(
    changes: Partial<Setup>,
    played: Resumed,
    record?: Pick<Imported, 'origin' | 'ruleSettings'>,
  ): Promise<string | undefined> {
    return this.change(() => {
      const imported = {
        ...record,
        before: ownSetup(this.state),
        given: setupOf({ ...this.state, ...changes }),
      };
      return { state: { ...changes, imported }, played };
    });
  }

  /** Plays an imported save's moves by the text, in place of the rules that it carries. Gives why not. */
  async playByText(): Promise<string | undefined> {
    const { saved, imported, diagnostics } = this.state;
    const played = this.game?.played;
    if (!saved || !played) return undefined;
    const { settings, without } = saved.rules;
    return (
      complaintOf({ diagnostics }) ??
      this.open({ settings, without, saved: undefined }, played, imported ?? undefined)
    );
  }

  /** Puts the game back as it was played, and lets the edits count from there. Gives why not. */
  applyFromNowOn(): Promise<string | undefined> {
    const ask = this.gameQueries<typeof diffQueries>('diff');
    return this.inTurn(async () => this.make({ state: {}, played: await ask('carriedOver') })).catch(
      messageOf,
    );
  }

  /** Goes back to the latest of the earlier games. The one in progress goes to the far end, so each comes round. */
  bringBackGame(): Promise<string | undefined> {
    return this.inTurn(async () => {
      const [game, ...others] = this.state.earlier;
      if (!game) return undefined;
      const earlier = [...others, ...this.worthKeeping(game.setup)];
      const complaint = await this.make({ state: { ...stateOf(game), earlier }, played: game.played });
      if (complaint !== undefined) this.set({ earlier: [...others, game] });
      return complaint;
    });
  }

  /** Resolves once the rules as they are now have been compiled and, if they can be, are being played. */
  async settled(): Promise<void> {
    for (let last; last !== this.queue;) await (last = this.queue);
  }

  textOf(file: string): string {
    return this.state.sources.find((source) => source.file === file)?.text ?? '';
  }

  /** A file that is not there yet is added. */
  edit(file: string, text: string): void {
    if (text === this.textOf(file)) return;
    const sources = new Map(this.state.sources.map((source) => [source.file, source]));
    this.set({ sources: [...sources.set(file, { file, text }).values()] });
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
      if (command.type === 'restart') return await this.restart();
      const refusal = await this.gameWorker.request('send', command);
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

  async forecast(attempts: Attempts): Promise<Forecast | undefined> {
    await this.revive();
    return this.gameWorker.request('forecast', attempts).catch(() => undefined);
  }

  async leaflet(): Promise<Leaflet> {
    await this.revive();
    return this.gameWorker.request('leaflet');
  }

  noteRefusal(explained: Explained): void {
    const { history = [], pending = [] } = this.snapshot ?? {};
    const refused = [...this.state.refused, { ...explained, at: history.length, earlier: pending }];
    this.set({ refused: refused.slice(-REFUSALS_KEPT) });
  }

  /** Stops the workers. */
  close(): void {
    this.listeners.clear();
    this.isClosed = true;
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

  textQueries<Module>(view: string, rules = (): Rules => this.rules): Ask<Module, TextContext> {
    return this.textWorker.textQueries<Module>(view, rules);
  }

  private publish(changes: Partial<State>): void {
    const before = this.state;
    this.state = { ...before, ...changes };
    const changed = new Set(
      (Object.keys(changes) as (keyof State)[]).filter((key) => before[key] !== this.state[key]),
    );
    if (isClockRunning(before) !== isClockRunning(this.state)) void this.tellClock();
    if (changed.has('bots')) void this.tellBots();
    if (changed.size > 0) for (const listener of this.listeners) listener(changed);
  }

  private async restart(): Promise<null> {
    const fresh = { refused: [], botsStopped: false };
    if (this.state.imported) {
      const begin = (changes?: Partial<Setup>): Promise<string | undefined> =>
        this.change(() => ({
          state: { ...ownSetup(this.state), ...changes, ...fresh, imported: null },
          played: { moves: [] },
        }));
      // The author's own position may not fit the record's board.
      const complaint = (await begin()) && (await begin({ position: undefined }));
      if (complaint) throw new Error(complaint);
    } else {
      const earlier = this.earlierOnLeaving(this.state);
      await this.gameWorker.request('send', { type: 'restart' });
      this.set({ ...fresh, earlier });
    }
    return null;
  }

  /** The game in progress, if anything of it would be lost to one with this set-up. */
  private worthKeeping({ position }: Setup): KeptGame[] {
    const game = this.game ?? this.awaited;
    if (!game) return [];
    const losesPosition = game.setup.position !== undefined && game.setup.position !== position;
    return movesIn(game) > 0 || game.played.pending?.length || losesPosition ? [game] : [];
  }

  private earlierOnLeaving(next: Setup): KeptGame[] {
    return [...this.worthKeeping(next), ...this.state.earlier].slice(0, GAMES_KEPT);
  }

  private follow({ snapshot: news, kept, stranded, isRewritten }: Progress): void {
    const snapshot = { ...news, history: (this.snapshot?.history ?? []).slice(0, kept).concat(news.history) };
    const fired = [...new Set(snapshot.trace.flatMap(({ rule }) => rule ?? []))];
    const refused = this.state.refused.filter(({ at }) => at <= snapshot.history.length);
    this.set({
      snapshot,
      stranded,
      isRewritten,
      contrast: null,
      fired,
      // A bot's move would give up the moves that an edit has stranded.
      ...(!stranded !== !this.state.stranded && { botsStopped: stranded !== null }),
      ...(refused.length < this.state.refused.length && { refused }),
    });
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  /** Edits made during one compilation are compiled together after it. */
  private recompile(isEdit = false): void {
    if (this.isStale) return;
    this.isStale = true;
    const headStart = isEdit && new Promise((resolve) => setTimeout(resolve, EDITORS_HEAD_START));
    void this.inTurn(async () => {
      await headStart;
      this.isStale = false;
      const { rules, awaited } = this;
      const loaded = await this.load(rules, awaited?.played);
      // The rules may have changed since the game was kept, so that its set-up means nothing to them.
      const afresh = { state: { ...this.opened, imported: null }, played: { moves: [] } };
      if (loaded.specification || !awaited || (await this.make(afresh))) this.show(rules, loaded);
    });
  }

  /** `plan` is asked once all that came before is done. */
  private change(plan: () => Change): Promise<string | undefined> {
    return this.inTurn(() => this.make(plan()));
  }

  private async make({ state, played }: Change): Promise<string | undefined> {
    const { running } = this.state;
    const next = { ...this.state, ...state };
    const rules = { ...this.rules, ...setupOf(next) };
    // A position is set up a Square at a time, and each of those is not a game to go back to.
    const isArranging = !next.imported && next.position !== undefined && !this.snapshot?.history.length;
    // Another seed changes all that chance has given.
    const isReplaced = played ? !(running && isArranging) : next.seed !== this.state.seed;
    const changes = {
      ...(isReplaced && { earlier: this.earlierOnLeaving(next) }),
      ...(played && { refused: [] }),
      ...state,
    };
    const loaded = await this.load(rules, played ?? this.awaited?.played);
    if (loaded.specification) this.show(rules, loaded, changes);
    if (loaded.specification) return undefined;
    if (!running || running.rules.saved || this.trouble === undefined) return complaintOf(loaded);
    // While the text has an error, the last good rules are the judge.
    const lastGood = { ...rules, sources: running.rules.sources };
    const { specification, ...rest } = await this.load(lastGood, played);
    if (specification)
      this.publish({ ...changes, running: runningOf(lastGood, specification, rest.uncontrolled) });
    return complaintOf(rest);
  }

  /** Rules that cannot be played leave the worker's game as it is. */
  private async load(rules: Rules, played: Resumed | undefined): Promise<Loaded> {
    await this.revive();
    if (this.isClosed) return { diagnostics: [], failure: 'The workbench is closed.' };
    try {
      return await this.gameWorker.request('load', rules, played);
    } catch (error) {
      if (error instanceof WorkerLost && error.wasQueued) return this.load(rules, played);
      void this.revive();
      return { diagnostics: [], failure: messageOf(error) };
    }
  }

  private show(
    rules: Rules,
    { diagnostics, specification, failure, uncontrolled }: Loaded,
    changes?: Partial<State>,
  ): void {
    if (specification) this.awaited = undefined;
    this.publish({
      ...changes,
      diagnostics,
      diagnosed: rules.sources,
      failure: failure ?? null,
      ...(specification && { running: runningOf(rules, specification, uncontrolled) }),
    });
  }

  /** Gives a new worker the last good rules and the moves so far. */
  private revive(): Promise<void> {
    return (this.revived ??= this.resume());
  }

  private async resume(): Promise<void> {
    const { running } = this.state;
    if (!running) return;
    void this.tellClock();
    void this.tellBots();
    await this.gameWorker
      .request('load', running.rules, this.game?.played)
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

/** The spans of a save's own charts are into its own text. */
function runningOf(rules: Rules, specification: Specification, uncontrolled: string | undefined): Running {
  return {
    rules: rules.saved ? { ...rules, sources: rules.saved.rules.sources } : rules,
    specification,
    uncontrolled,
  };
}

function complaintOf({
  failure,
  diagnostics,
}: Pick<Loaded, 'diagnostics'> & { failure?: string | null }): string | undefined {
  return failure ?? diagnostics.find(isError)?.message;
}

function isClockRunning(state: State): boolean {
  return state.isClockRunning && !state.shownStep;
}
