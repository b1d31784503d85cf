import type { Text } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import type { Capture, Click } from '../state.ts';
import type { Workspace } from '../workspace.ts';
import { spaced, squareWords } from './click-words.ts';
import type * as queries from './queries.ts';

const CONTEXT = 200;

/** While it is on, clicks on the board or the panel play nothing, and write their words at the cursor. */
export class PlayIn {
  private readonly workspace: Workspace;
  private readonly view: EditorView;
  private readonly changed: () => void;
  private readonly capture: Capture = {
    purpose: 'A click adds its words to your sentence, and plays nothing.',
    take: (click) => void this.take(click),
  };
  /** What the last click wrote, and the document that it left. */
  private last: { from: number; to: number; doc: Text; others: string[]; words: string } | undefined;

  constructor(workspace: Workspace, view: EditorView, changed: () => void) {
    this.workspace = workspace;
    this.view = view;
    this.changed = changed;
  }

  get isOn(): boolean {
    return this.workspace.state.capture === this.capture;
  }

  /** Other words for the last click, until the text is edited. */
  get alternatives(): string[] {
    return this.isOn && this.last?.doc === this.view.state.doc ? this.last.others : [];
  }

  /** Tells whether anything changed. */
  switch(isOn: boolean): boolean {
    if (isOn === this.isOn) return false;
    this.workspace.state.capture?.release?.();
    this.workspace.set({ capture: isOn ? this.capture : null });
    return true;
  }

  prefer(words: string): void {
    if (this.last?.doc !== this.view.state.doc) return;
    this.write([words, this.last.words, ...this.last.others.filter((other) => other !== words)], this.last);
  }

  write(
    [words, ...others]: string[],
    { from, to }: { from: number; to: number } = this.view.state.selection.main,
  ): void {
    const insert = spaced(this.textBefore(from), words, this.view.state.sliceDoc(to, to + 1));
    const end = from + this.view.state.toText(insert).length;
    this.view.dispatch({ changes: { from, to, insert }, selection: { anchor: end }, scrollIntoView: true });
    this.last = { from, to: end, doc: this.view.state.doc, others, words };
    this.view.focus();
    this.changed();
  }

  private textBefore(position: number): string {
    return this.view.state.sliceDoc(Math.max(0, position - CONTEXT), position);
  }

  private async take(click: Click): Promise<void> {
    if ('event' in click) return this.write([click.event.text]);
    if ('object' in click) {
      const ask = this.workspace.gameQueries<typeof queries>('editor');
      return this.write([await ask('nameOf', click.object, click.property).catch(() => click.object)]);
    }
    const { snapshot, shownStep } = this.workspace.state;
    const square = (shownStep ?? snapshot)?.view.board?.squares.find(({ name }) => name === click.square);
    const hasPieces = snapshot?.model.pieces.some(({ name }) => name === square?.token?.shows) ?? false;
    if (square)
      this.write(squareWords(square, hasPieces, this.textBefore(this.view.state.selection.main.from)));
  }
}
