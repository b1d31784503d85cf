import { isolateHistory } from '@codemirror/commands';
import { EditorState, type Extension, type StateEffect } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { Workspace } from '../workspace.ts';
import { difference, LineEnds } from './line-ends.ts';

/** Keeps the editor and the workspace's text in step. Each file has its own cursor, scrolling and undo history. */
export class Buffers {
  readonly view: EditorView;
  /** The file in the editor. */
  file: string | undefined;
  private readonly workspace: Workspace;
  private readonly extensionsFor: (file: string) => Extension;
  private readonly parked = new Map<string, { state: EditorState; scroll: StateEffect<unknown> }>();
  /** The file's text as the editor last had it, line ends and all. */
  private text = '';
  private isFollowing = false;
  private knownEnds: { text: string; ends: LineEnds } | undefined;

  constructor(
    workspace: Workspace,
    root: ShadowRoot | undefined,
    extensionsFor: (file: string) => Extension,
  ) {
    this.workspace = workspace;
    this.extensionsFor = extensionsFor;
    this.view = new EditorView({
      root,
      dispatchTransactions: (transactions, view) => {
        view.update(transactions);
        if (!this.isFollowing && transactions.some(({ docChanged }) => docChanged)) this.publish();
      },
    });
  }

  get ends(): LineEnds {
    if (this.knownEnds?.text !== this.text)
      this.knownEnds = { text: this.text, ends: new LineEnds(this.text) };
    return this.knownEnds.ends;
  }

  /** Shows the active file as the workspace has it. A change from outside is one step that can be undone. */
  follow(): void {
    const { view, workspace } = this;
    const { activeFile } = workspace.state;
    const text = workspace.textOf(activeFile);
    if (activeFile === this.file && text === this.text) return;
    if (activeFile !== this.file) this.open(activeFile, text);
    this.text = text;
    const changes = difference(view.state.doc.toString(), text.replace(/\r\n?/g, '\n'));
    if (changes.from === changes.to && changes.insert === '') return;
    this.isFollowing = true;
    view.dispatch({ changes, annotations: isolateHistory.of('full') });
    this.isFollowing = false;
  }

  private open(file: string, text: string): void {
    const { view } = this;
    if (this.file !== undefined)
      this.parked.set(this.file, { state: view.state, scroll: view.scrollSnapshot() });
    const parked = this.parked.get(file);
    this.file = file;
    view.setState(parked?.state ?? EditorState.create({ doc: text, extensions: this.extensionsFor(file) }));
    view.dispatch({ effects: parked?.scroll ?? EditorView.scrollIntoView(0) });
  }

  private publish(): void {
    this.text = this.view.state.doc.sliceString(0, undefined, this.ends.newline);
    if (this.file !== undefined) this.workspace.edit(this.file, this.text);
  }
}
