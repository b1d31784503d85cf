import { defaultKeymap, history, historyKeymap, insertNewlineKeepIndent } from '@codemirror/commands';
import { nextDiagnostic, previousDiagnostic } from '@codemirror/lint';
import { search, searchKeymap } from '@codemirror/search';
import { EditorState, type Extension } from '@codemirror/state';
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  type Command,
} from '@codemirror/view';
import { hangingIndent } from './hanging-indent.ts';

/** After a full stop a new sentence starts, at the margin. Any other line goes on at its own indentation. */
const newLine: Command = (view) => {
  const { state } = view;
  const { from } = state.selection.main;
  const endsSentence = /[^.\s]\.\s*$/.test(state.sliceDoc(state.doc.lineAt(from).from, from));
  if (!endsSentence) return insertNewlineKeepIndent(view);
  view.dispatch(state.replaceSelection('\n'), { scrollIntoView: true, userEvent: 'input' });
  return true;
};

/**
 * Dictation can insert several lines at once. If the browser is left to do that, CodeMirror reads back all the lines
 * that it has drawn, and in a long file loses a line break at the top of them.
 */
const severalLines = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== 'insertText' || !data?.includes('\n') || view.state.readOnly) return false;
    view.dispatch(view.state.replaceSelection(data), { scrollIntoView: true, userEvent: 'input.type' });
    return true;
  },
});

/** Plain editing, which needs no knowledge of the program. */
export function basics(file: string): Extension {
  return [
    lineNumbers(),
    history(),
    highlightSpecialChars(),
    search({ top: true }),
    placeholder('Write a rule, such as: when the user presses the button, the lamp turns on.'),
    EditorView.lineWrapping,
    hangingIndent,
    severalLines,
    EditorView.cursorScrollMargin.of({ x: 5, y: 28 }),
    EditorView.contentAttributes.of({ 'aria-label': `Rules in ${file}` }),
    EditorState.languageData.of(() => [{ commentTokens: { line: '//' } }]),
    keymap.of([
      { key: 'Enter', run: newLine },
      { key: 'F8', run: nextDiagnostic, shift: previousDiagnostic },
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
    ]),
  ];
}
