import { isolateHistory } from '@codemirror/commands';
import { setDiagnostics } from '@codemirror/lint';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap, type ViewUpdate } from '@codemirror/view';
import { html, nothing, type TemplateResult } from 'lit';
import type { Diagnostic, Fix, Source } from '../../../index.ts';
import { theme } from '../../theme.ts';
import { WorkspaceView } from '../workspace-view.ts';
import type { Changed } from '../workspace.ts';
import { assistance } from './assistance.ts';
import { basics } from './basics.ts';
import { Buffers } from './buffers.ts';
import { LineEnds } from './line-ends.ts';
import { Links } from './links.ts';
import { marks, setSentences, showRoles, unfinishedSentence } from './marks.ts';
import { PlayIn } from './play-in.ts';
import { lintOf, problemList, tally, type ProblemActions } from './problems.ts';
import type * as queries from './queries.ts';
import { ReadBack } from './read-back.ts';
import { editorTheme, styles } from './styles.ts';

/** The text of the active file, and the problems of the whole program. */
export class EditorPane extends WorkspaceView {
  static override styles = [theme, styles];

  protected readonly watched = [
    'sources',
    'activeFile',
    'without',
    'settings',
    'failing',
    'revealed',
    'selected',
    'pointed',
    'capture',
    'running',
    'snapshot',
  ] as const;
  private parts: { buffers: Buffers; links: Links; playIn: PlayIn; readBack: ReadBack } | undefined;
  /** The problems, and the text that they were found in. */
  private found: { problems: Diagnostic[]; sources: Source[] } | undefined;
  private listed = '';
  private isReading = false;
  private isStale = false;
  /** Until the author chooses, the list opens for errors and not for warnings. */
  private areProblemsOpen: boolean | undefined;
  /** Whether the only problem is that the sentence being typed is not finished. */
  private isUnderWay = false;
  private readonly actions: ProblemActions = {
    show: (problem) => {
      this.workspace.reveal(problem);
      this.editor.buffers.view.focus();
    },
    fix: (problem, fix) => this.fix(problem, fix),
  };

  private get editor(): NonNullable<EditorPane['parts']> {
    if (this.parts) return this.parts;
    const buffers = new Buffers(this.workspace, this.shadowRoot ?? undefined, (file) =>
      this.extensionsFor(file),
    );
    const playIn = new PlayIn(this.workspace, buffers.view, () => this.requestUpdate());
    this.workspace.insertAtCursor = (text) => playIn.write([text]);
    const readBack = new ReadBack(this.workspace, buffers, () => this.requestUpdate());
    return (this.parts = { buffers, links: new Links(this.workspace, buffers), playIn, readBack });
  }

  protected override workspaceChanged(changed: Changed): void {
    this.editor.buffers.follow();
    if (
      (['sources', 'activeFile', 'without', 'settings', 'failing'] as const).some((key) => changed.has(key))
    )
      void this.read();
    this.editor.links.follow(changed);
  }

  protected override render(): TemplateResult {
    const { buffers, playIn, readBack } = this.editor;
    const problems = this.found?.problems ?? [];
    const hasError = problems.some(({ severity }) => severity === 'error');
    const isListed = problems.length > 0 && (this.areProblemsOpen ?? hasError) && !this.isUnderWay;
    const toggleProblems = (): void => {
      this.areProblemsOpen = !isListed;
      this.isUnderWay = false;
      this.requestUpdate();
    };
    const togglePlayIn = (): void => {
      playIn.switch(!playIn.isOn);
      buffers.view.focus();
    };
    return html`<div class="pane">
      <div class="text">${buffers.view.dom}</div>
      ${readBack.render()}
      <div class="bar">
        <button
          class="tally ${hasError ? 'error' : ''}"
          aria-expanded=${problems.length > 0 ? isListed : nothing}
          ?disabled=${problems.length === 0}
          @click=${toggleProblems}
        >
          <span aria-live="polite">${this.found ? tally(problems) : 'Reading…'}</span>
        </button>
        ${!isListed && playIn.alternatives.length === 0 ? html`<span class="place first">${problems[0]?.message}</span>` : nothing}
        ${playIn.alternatives.length > 0 ? html`<span class="place">Or write</span>` : nothing}
        ${playIn.alternatives.map((words) => html`<button @click=${() => playIn.prefer(words)}>${words}</button>`)}
        <button
          aria-pressed=${playIn.isOn}
          aria-keyshortcuts="Alt+P"
          title="Clicks on the board or the panel write their words at the cursor (Alt+P)"
          ?disabled=${!this.workspace.state.snapshot}
          @click=${togglePlayIn}
        >
          Write by clicking
        </button>
      </div>
      ${isListed ? problemList(problems, this.actions) : nothing}
    </div>`;
  }

  /** The list of problems takes its room from the text, which must not hide the cursor. */
  protected override updated(): void {
    const { view } = this.editor.buffers;
    const listed = this.renderRoot.querySelector('.problems')?.textContent ?? '';
    if (listed !== this.listed && view.hasFocus) view.dispatch({ scrollIntoView: true });
    this.listed = listed;
  }

  private extensionsFor(file: string): Extension {
    const { playIn, links, readBack } = this.editor;
    const isFile = this.workspace.state.sources.some((source) => source.file === file);
    return [
      assistance(this.workspace, file),
      keymap.of([
        { key: 'Alt-p', run: () => playIn.switch(!playIn.isOn) },
        { key: 'Escape', run: () => playIn.switch(false) },
        { key: 'Mod-.', run: () => this.fixAtCursor() },
      ]),
      basics(file),
      marks,
      links.extension,
      readBack.extension,
      editorTheme,
      EditorState.readOnly.of(!isFile),
      EditorView.updateListener.of(
        (update) => endsSentence(update) && queueMicrotask(() => playIn.switch(false)),
      ),
    ];
  }

  /** Edits made during one reading are read together after it, and an outdated reading is never shown. */
  private async read(): Promise<void> {
    this.isStale = true;
    if (this.isReading) return;
    this.isReading = true;
    const ask = this.workspace.textQueries<typeof queries>('editor');
    while (this.isStale) {
      this.isStale = false;
      const { sources, activeFile } = this.workspace.state;
      // The frame says why a text cannot be read: the game's worker meets the same failure.
      const reading = await ask('read', activeFile).catch(() => undefined);
      if (!this.isStale) this.show(sources, reading ?? { diagnostics: [], roles: [], sentences: [] });
    }
    this.isReading = false;
  }

  private show(sources: Source[], { diagnostics: read, roles, sentences }: queries.Reading): void {
    const { failing } = this.workspace.state;
    const diagnostics = failing.sources === sources ? [...read, ...failing.examples] : read;
    const { view, ends, file } = this.editor.buffers;
    this.found = { problems: diagnostics, sources };
    const lints = diagnostics
      .filter((each) => each.file === file)
      .map((each) => lintOf(each, ends, this.actions));
    const placed = sentences.map((each) => ({ ...each, ...ends.range(each) }));
    view.dispatch(setDiagnostics(view.state, lints), {
      effects: [showRoles(roles, ends), setSentences.of(placed)],
    });
    const typed = view.hasFocus ? unfinishedSentence(view.state) : undefined;
    this.isUnderWay =
      lints.length === diagnostics.length &&
      lints.every(({ from }) => typed && typed.from <= from && from <= typed.to);
    this.editor.links.wasRead();
    this.requestUpdate();
  }

  /** A fix holds offsets, so it is made only in the very text that it was worked out for. */
  private fix(problem: Diagnostic, fix: Fix): void {
    const text = this.workspace.textOf(problem.file);
    const { problems = [], sources = [] } = this.found ?? {};
    if (!problems.includes(problem) || sources.find(({ file }) => file === problem.file)?.text !== text)
      return;
    this.workspace.set({ activeFile: problem.file });
    const { view } = this.editor.buffers;
    const { from, to } = new LineEnds(text).range(fix);
    const insert = view.state.toText(fix.text);
    view.dispatch({
      changes: { from, to, insert },
      selection: { anchor: from + insert.length },
      annotations: isolateHistory.of('full'),
      scrollIntoView: true,
    });
    view.focus();
  }

  private fixAtCursor(): boolean {
    const { view, ends, file } = this.editor.buffers;
    const { number } = view.state.doc.lineAt(view.state.selection.main.head);
    const offset = ends.toFile(view.state.selection.main.head);
    const fixable = this.found?.problems.filter((each) => each.file === file && each.fixes.length > 0) ?? [];
    const problem =
      fixable.find(({ start, end }) => start <= offset && offset <= end) ??
      fixable.find(({ line }) => line === number);
    if (problem) this.fix(problem, problem.fixes[0]);
    return problem !== undefined;
  }
}

function endsSentence({ transactions, state }: ViewUpdate): boolean {
  const { head } = state.selection.main;
  return (
    transactions.some((each) => each.isUserEvent('input.type')) && state.sliceDoc(head - 1, head) === '.'
  );
}

customElements.define('playout-editor', EditorPane);
