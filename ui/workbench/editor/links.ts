import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { State } from '../state.ts';
import type { Changed, Workspace } from '../workspace.ts';
import type { Buffers } from './buffers.ts';
import {
  phraseAt,
  sentenceAtCursor,
  sentences,
  showPointed,
  showSelected,
  type PlacedSentence,
} from './marks.ts';
import type * as queries from './queries.ts';

/** Ties the text to the other views: the selected sentence, the phrase pointed at, and where a definition holds. */
export class Links {
  private readonly workspace: Workspace;
  private readonly buffers: Buffers;
  /** The definition with the cursor in it. */
  private definition: PlacedSentence['definition'];
  /** What the editor itself last reported as pointed at. */
  private ownPointed: State['pointed'] = null;
  private lightings = 0;
  /** Whether the cursor was put in a sentence that the reading under way may rename. */
  private isCursorFollowed = false;

  readonly extension: Extension = [
    EditorView.updateListener.of(({ selectionSet }) => {
      // Other views answer a selection at once, and the editor cannot be changed during its own update.
      if (selectionSet) queueMicrotask(() => this.followCursor());
    }),
    EditorView.domEventHandlers({
      mousemove: (event, view) => this.pointAt(view.posAtCoords(event)),
      mouseleave: () => this.pointAt(null),
    }),
  ];

  constructor(workspace: Workspace, buffers: Buffers) {
    this.workspace = workspace;
    this.buffers = buffers;
  }

  follow(changed: Changed): void {
    const { revealed, pointed, selected } = this.workspace.state;
    const { view, ends, file } = this.buffers;
    if (changed.has('selected') && selected !== sentenceAtCursor(view.state)?.rule) {
      this.isCursorFollowed = false;
      this.definition = undefined;
    }
    if (changed.has('activeFile')) this.definition = undefined;
    if (changed.has('revealed') && revealed && revealed.file === file) this.reveal(ends.range(revealed));
    if (changed.has('pointed')) {
      const isShown = pointed && pointed !== this.ownPointed && pointed.file === file && this.isRunningText;
      view.dispatch({ effects: showPointed(isShown ? ends.range(pointed) : undefined) });
    }
    if (changed.has('selected')) this.markSelected();
    if ((['snapshot', 'running', 'selected', 'activeFile'] as const).some((key) => changed.has(key)))
      void this.light();
  }

  wasRead(): void {
    if (this.isCursorFollowed) this.followCursor();
    else this.markSelected();
  }

  /** Other views hold places in the rules being played, which a broken edit leaves behind. */
  private get isRunningText(): boolean {
    const { file = '' } = this.buffers;
    const running = this.workspace.state.running?.rules.sources.find((source) => source.file === file);
    return running?.text === this.workspace.textOf(file);
  }

  /** A few words are selected. A sentence is not, so that the next key cannot wipe it out. */
  private reveal(range: { from: number; to: number }): void {
    const { view } = this.buffers;
    const [from, to] = [range.from, range.to].map((position) => Math.min(position, view.state.doc.length));
    const isPhrase = !/[\n,]|\S+(?: \S+){4}/.test(view.state.sliceDoc(from, to));
    view.dispatch({
      selection: { anchor: isPhrase ? to : from, head: from },
      effects: EditorView.scrollIntoView(from, { y: 'nearest', yMargin: 80 }),
    });
  }

  private followCursor(): void {
    const sentence = sentenceAtCursor(this.buffers.view.state);
    const { ends, file = '' } = this.buffers;
    const isStatement = sentence && sentence.rule === undefined && this.isRunningText;
    this.workspace.set({
      statement: isStatement
        ? { file, start: ends.toFile(sentence.from), end: ends.toFile(sentence.to) }
        : null,
    });
    const wasLit = this.definition !== undefined;
    if (sentence?.rule !== undefined) this.workspace.set({ selected: sentence.rule });
    this.isCursorFollowed = true;
    this.definition = sentence?.definition;
    this.markSelected();
    if (wasLit || this.definition) void this.light();
  }

  private markSelected(): void {
    const { view } = this.buffers;
    const { selected } = this.workspace.state;
    const sentence = this.definition
      ? sentenceAtCursor(view.state)
      : view.state.field(sentences).find(({ rule }) => rule === selected);
    view.dispatch({ effects: showSelected(view.state, sentence) });
  }

  private async light(): Promise<void> {
    const { workspace, definition } = this;
    const lighting = ++this.lightings;
    const ask = workspace.gameQueries<typeof queries>('editor');
    const lit =
      definition && this.isRunningText
        ? await ask('where', definition.id, definition.caseIndex).catch(() => null)
        : null;
    if (lighting === this.lightings) workspace.set({ lit });
  }

  private pointAt(position: number | null): void {
    const { view, ends, file = '' } = this.buffers;
    const phrase = position !== null && this.isRunningText ? phraseAt(view.state, position) : null;
    const pointed = phrase && { file, start: ends.toFile(phrase.from), end: ends.toFile(phrase.to) };
    if (pointed?.start === this.ownPointed?.start) return;
    // The view that the pointer goes on to may have spoken already.
    const isOwn = this.workspace.state.pointed === this.ownPointed;
    this.ownPointed = pointed;
    if (pointed || isOwn) this.workspace.set({ pointed });
  }
}
