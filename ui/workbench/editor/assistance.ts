import {
  acceptCompletion,
  autocompletion,
  currentCompletions,
  selectedCompletionIndex,
  setSelectedCompletion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import type { Extension } from '@codemirror/state';
import {
  activateHover,
  closeHoverTooltips,
  EditorView,
  hoverTooltip,
  keymap,
  type Tooltip,
} from '@codemirror/view';
import { html, nothing, render } from 'lit';
import type { Span } from '../../../index.ts';
import type { Explanation } from '../../../internal.ts';
import type { Workspace } from '../workspace.ts';
import { LineEnds } from './line-ends.ts';
import { placeOf } from './problems.ts';
import type * as queries from './queries.ts';

/** Completion, hover and go to definition for one file. A question that fails has no answer; the text is unharmed. */
export function assistance(workspace: Workspace, file: string): Extension {
  const ask = workspace.textQueries<typeof queries>('editor');
  const lineEnds = (): LineEnds => new LineEnds(workspace.textOf(file));

  async function complete(context: CompletionContext): Promise<CompletionResult | null> {
    const { pos, state, explicit } = context;
    const isInWord = context.matchBefore(/[\p{L}"“]$/u) !== null;
    // While clicks write the words, a list that opened by itself would cover the board.
    const isGoingOn =
      !workspace.state.capture &&
      context.matchBefore(/[^.\s] $/) !== null &&
      pos === state.doc.lineAt(pos).to;
    if (!explicit && !isInWord && !isGoingOn) return null;
    const ends = lineEnds();
    const found = await ask('complete', file, ends.toFile(pos)).catch(() => null);
    if (!found) return null;
    const from = ends.toEditor(found.start);
    const typed = state.sliceDoc(from, pos);
    // A word that is already whole needs no list.
    if (!explicit && found.suggestions.some(({ text }) => text.toLowerCase() === typed.toLowerCase()))
      return null;
    return {
      from,
      filter: false,
      getMatch: () => [0, typed.length],
      options: found.suggestions.map(({ text, role, detail }) => ({ label: text, type: role, detail })),
    };
  }

  async function explain(view: EditorView, position: number): Promise<Tooltip | null> {
    const [ends, { doc }] = [lineEnds(), view.state];
    const found = await ask('hover', file, ends.toFile(position)).catch(() => null);
    if (!found || view.state.doc !== doc) return null;
    const elsewhere = found.origins.find((origin) => origin.file !== file || origin.start !== found.start);
    const go = (origin: Span): void => {
      view.dispatch({ effects: closeHoverTooltips });
      workspace.reveal(origin);
    };
    const dom = document.createElement('div');
    dom.className = 'explanation';
    render(
      html`${found.explanations.map(explanationView)}
      ${
        elsewhere ? html`<button @click=${() => go(elsewhere)}>Go to ${placeOf(elsewhere)}</button>` : nothing
      }`,
      dom,
    );
    const { from, to } = ends.range(found);
    return { pos: from, end: to, create: () => ({ dom }) };
  }

  /** From one sentence of a definition, this goes on to the next. */
  async function goToDefinition(view: EditorView, position: number): Promise<void> {
    const [offset, { doc }] = [lineEnds().toFile(position), view.state];
    const origins = await ask('definition', file, offset).catch(() => []);
    if (origins.length === 0 || view.state.doc !== doc) return;
    const here = origins.findIndex(
      (each) => each.file === file && each.start <= offset && offset <= each.end,
    );
    workspace.reveal(origins[(here + 1) % origins.length]);
  }

  const hover = hoverTooltip(explain, { hideOnChange: true, hoverTime: 400 });
  return [
    autocompletion({
      override: [complete],
      activateOnTypingDelay: 30,
      icons: false,
      // Sentences wrap at any word, so Enter starts a line unless a suggestion was chosen with the arrows.
      selectOnOpen: false,
      optionClass: ({ type }) => `option-${type}`,
    }),
    hover,
    keymap.of([
      // With no list open, Tab is left to move the focus.
      { key: 'Tab', run: acceptChosenOrFirst },
      { key: 'F12', run: (view) => (void goToDefinition(view, view.state.selection.main.head), true) },
      { key: 'Mod-b', run: (view) => (void goToDefinition(view, view.state.selection.main.head), true) },
      { key: 'Mod-i', run: explainAtCursor },
      { key: 'Escape', run: (view) => (view.dispatch({ effects: closeHoverTooltips }), false) },
    ]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const position = event.metaKey || event.ctrlKey ? view.posAtCoords(event) : null;
        if (position !== null) void goToDefinition(view, position);
        return position !== null;
      },
    }),
  ];

  function explainAtCursor(view: EditorView): boolean {
    activateHover(view, view.state.selection.main.head, 1, {
      tooltip: hover,
      until: ({ selection, docChanged }) => docChanged || selection !== undefined,
    });
    return true;
  }
}

function acceptChosenOrFirst(view: EditorView): boolean {
  if (currentCompletions(view.state).length === 0) return false;
  if (selectedCompletionIndex(view.state) === null) view.dispatch({ effects: setSelectedCompletion(0) });
  acceptCompletion(view);
  return true;
}

function explanationView({ title, sort, notes, quotes }: Explanation) {
  return html`<section>
    <p><strong>${title}</strong> <span class="sort">${sort}</span></p>
    ${notes.map((note) => html`<p>${note}</p>`)}
    ${quotes.map((quote) => html`<blockquote>${quote}</blockquote>`)}
  </section>`;
}
