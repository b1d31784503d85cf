import type { Diagnostic, GameEvent, LiveCopy, PlayInput, Span, Specification, View } from '../../index.ts';
import type { Explained, Rules, Snapshot, Stranded } from '../../protocols/session.ts';
import { LEVELS, type Level } from './bots/levels.ts';
import { setupOf, type Imported, type KeptGame, type KeptGames } from './kept-game.ts';

export type Tab = 'chart' | 'graph' | 'debugger' | 'model' | 'bots' | 'playtest' | 'verify';

/** What was clicked on the board or the panel. */
export type Click = { square: string } | { event: GameEvent } | { object: string; property?: string };

/** Whoever takes the clicks in place of the game. */
export interface Capture {
  /** Shown over the board, as in "A click adds its words to the sentence." */
  purpose: string;
  take(click: Click): void;
  /** Called when the user goes back to playing. */
  release?(): void;
}

/** The words of a rule that offer, send, block or refuse something. */
export interface Act {
  rule: string;
  span: Span;
}

/** A moment inside a superstep, shown in place of the game at rest. */
export interface ShownStep {
  /** Shown over the board, as in "Step 3 of 9". */
  caption: string;
  view: View;
  state: Snapshot['state'];
  copies: LiveCopy[];
  acts: Act[];
  /** Buttons beside the caption. */
  controls?: { name: string; act: () => void }[];
}

/** A refusal in the game in progress. */
export interface Refused extends Explained {
  /** The length of the history at the time. */
  at: number;
  /** The events of the move that was then half made. */
  earlier: GameEvent[];
}

/** The last rules that could be played. Spans in the specification are into these sources. */
export interface Running {
  rules: Rules;
  specification: Specification;
  /** As in `Loaded`. */
  uncontrolled?: string;
}

/** A value here is replaced and never changed, so `!==` tells whether it is new. */
export interface State extends Rules {
  title: string;
  /** The name of the source in the editor. */
  activeFile: string;

  /** Of the latest text to be compiled, which is `diagnosed`. */
  diagnostics: Diagnostic[];
  diagnosed: Rules['sources'];
  /** The examples that fail, and the text in which they were run. */
  failing: { examples: Diagnostic[]; sources: Rules['sources'] };
  /** Why the latest rules cannot be played, where no diagnostic says. */
  failure: string | null;
  running: Running | null;
  snapshot: Snapshot | undefined;
  stranded: Stranded | null;
  /** Whether edits have changed what the moves so far come to, so that they could be applied from now on. */
  isRewritten: boolean;
  /** Set while the game in progress is one from a record. */
  imported: Imported | null;
  /** The games that others have taken the place of, the latest first. */
  earlier: readonly KeptGame[];
  /** The names of the rules that acted in the last change to the game. */
  fired: string[];
  /** The latest refusals, oldest first. */
  refused: readonly Refused[];

  /** The name of the selected chart or example. */
  selected: string | null;
  /** The sentence under the cursor, if it is no rule. */
  statement: Pick<Span, 'file' | 'start' | 'end'> | null;
  /** The phrase under the pointer, in whichever view. */
  pointed: Pick<Span, 'file' | 'start' | 'end'> | null;
  /** What the editor is to scroll to and select. Set by `reveal`. */
  revealed: (Pick<Span, 'file' | 'start' | 'end'> & { stay: boolean }) | null;
  /** Where a definition holds. */
  lit: { caption: string; subjects: string[]; others: string[] } | null;
  /** The Squares of the moves that an edit changes, or of a hint, until the game goes on. */
  contrast: State['lit'];
  tab: Tab;

  /** The players that bots play. */
  bots: ReadonlyMap<string, Level>;
  /** Whether the bots are paused or, if they could not go on, why. */
  botsStopped: boolean | string;

  capture: Capture | null;
  /** Sees each input before it is played. If it gives true, it has taken the input over, and nothing is played. */
  hold: ((input: PlayInput) => Promise<boolean>) | null;
  shownStep: ShownStep | null;
  /** The clock also stands still while a step is shown. */
  isClockRunning: boolean;
}

export function initialState(title: string, rules: Rules, { game, earlier }: KeptGames): State {
  return {
    ...rules,
    title,
    activeFile: rules.sources[0]?.file ?? '',
    diagnostics: [],
    diagnosed: [],
    failing: { examples: [], sources: [] },
    failure: null,
    running: null,
    snapshot: undefined,
    stranded: null,
    isRewritten: false,
    imported: null,
    earlier,
    fired: [],
    refused: [],
    selected: null,
    statement: null,
    pointed: null,
    revealed: null,
    lit: null,
    contrast: null,
    tab: 'chart',
    bots: new Map(),
    botsStopped: false,
    capture: null,
    hold: null,
    shownStep: null,
    isClockRunning: true,
    ...(game && stateOf(game)),
  };
}

/** What a kept game needs beside its moves. */
export function stateOf({ setup, imported, bots, botsStopped }: KeptGame): Partial<State> {
  const seats = bots.flatMap(([player, { title }]) =>
    LEVELS.filter((level) => level.title === title).map((level) => [player, level] as const),
  );
  return { ...setupOf(setup), imported, bots: new Map(seats), botsStopped };
}
