import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { html, nothing, type TemplateResult } from 'lit';
import type { SentenceReading } from '../../../index.ts';
import type { Workspace } from '../workspace.ts';
import type { Buffers } from './buffers.ts';
import { sentenceAtCursor, unfinishedSentence, type PlacedSentence } from './marks.ts';
import type * as queries from './queries.ts';

/** How the sentence at the cursor was understood, kept in view under the text. */
export class ReadBack {
  readonly extension: Extension = EditorView.updateListener.of(({ docChanged }) => {
    // An edit is followed by a fresh outline of the text, which is the time to ask.
    if (!docChanged) void this.follow();
  });
  private readonly workspace: Workspace;
  private readonly buffers: Buffers;
  private readonly changed: () => void;
  private asked: PlacedSentence | undefined;
  private shown: SentenceReading | undefined;

  constructor(workspace: Workspace, buffers: Buffers, changed: () => void) {
    this.workspace = workspace;
    this.buffers = buffers;
    this.changed = changed;
  }

  render(): TemplateResult {
    return html`<section class="read-back" aria-label="Read-back" tabindex="0">${this.content()}</section>`;
  }

  private content(): TemplateResult {
    if (!this.shown)
      return html`<p class="place">Put the cursor in a sentence to see how it is understood.</p>`;
    const { kind, reading, inferred } = this.shown;
    if (kind === 'unread' && unfinishedSentence(this.buffers.view.state))
      return html`<p class="place">This is not a whole sentence yet.</p>`;
    if (kind === 'unread' || kind === 'unused') return html`<p class="place">${reading}</p>`;
    return html`<p><span class="sort">Understood as</span> ${reading}</p>
      ${inferred.length > 0 ? html`<p><span class="sort">Inferred</span> ${inferred.join(' ')}</p>` : nothing}`;
  }

  private async follow(): Promise<void> {
    const { view, ends, file = '' } = this.buffers;
    const sentence = sentenceAtCursor(view.state);
    if (sentence === this.asked) return;
    this.asked = sentence;
    const ask = this.workspace.textQueries<typeof queries>('editor');
    const found =
      sentence && (await ask('readBack', file, ends.toFile(sentence.from)).catch(() => undefined));
    if (sentence !== this.asked) return;
    this.shown = found;
    this.changed();
  }
}
