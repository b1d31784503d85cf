import { css, html, nothing, type TemplateResult } from 'lit';
import { checkRecordSize } from '../../../games/records/limits.ts';
import { download } from '../../download.ts';
import { fieldOf, FormDialog } from '../form-dialog.ts';
import { ownSetup } from '../kept-game.ts';
import { messageOf } from '../message-of.ts';
import type * as queries from './queries.ts';

/** More than a list can usefully show. */
const MOST_LISTED = 10_000;

const styles = css`
  h3 {
    margin: 0.3rem 0 0;
    font-size: 0.95rem;
  }
  .export:not([hidden]) {
    display: contents;
  }
  .row {
    display: flex;
    gap: 0.5rem;
  }
  textarea {
    font-family: ui-monospace, monospace;
    font-size: 0.8rem;
    resize: vertical;
  }
  select,
  input {
    min-width: 0;
  }
`;

/** Writes the game in progress as a record, and opens a record in its place. */
export class RecordsDialog extends FormDialog {
  static override styles = [...FormDialog.styles, styles];
  static override properties = {
    formats: { state: true },
    written: { state: true },
    titles: { state: true },
    notes: { state: true },
  };

  protected readonly heading = 'Export and import';
  protected readonly action = 'Import';
  declare private formats: queries.Written[] | undefined;
  declare private written: { text: string; extension: string } | undefined;
  declare private titles: string[] | undefined;
  /** What there is to say about the game that has just been opened. */
  declare private notes: string[] | undefined;
  private readonly ask = this.workspace.gameQueries<typeof queries>('records');
  /** A record is read by the author's own set-up, and while the text has an error, by the last good rules. */
  private readonly read = this.workspace.textQueries<typeof queries>('records', () => {
    const { state, rules, trouble } = this.workspace;
    const lastGood = trouble !== undefined && !state.saved ? state.running?.rules.sources : undefined;
    return { ...rules, ...ownSetup(state), sources: lastGood ?? rules.sources };
  });
  private content: queries.Content | undefined;
  /** Each piece of work waits for the one before, so that an answer never overtakes a later choice. */
  private work = Promise.resolve();

  protected override get canSubmit(): boolean {
    return this.titles !== undefined;
  }

  override firstUpdated(): void {
    super.firstUpdated();
    this.queue(() => this.write());
  }

  protected fields(): TemplateResult {
    const { formats = [], written, titles = [], notes = [] } = this;
    const save = (): void =>
      written && download(`${this.workspace.state.title}${written.extension}`, written.text);
    const hasGame = this.workspace.state.running !== null;
    return html`<div class="export" ?hidden=${!hasGame}>
        <h3>This game</h3>
        <div class="row">
          <select name="format" aria-label="Format" @change=${() => this.queue(() => this.write())}>
            ${formats.map(({ name, label }) => html`<option value=${name}>${label}</option>`)}
          </select>
          <button type="button" ?disabled=${!written} @click=${save}>Download</button>
        </div>
        <textarea aria-label="Record of this game" readonly rows="5" .value=${written?.text ?? ''}></textarea>
      </div>
      <h3>
        ${hasGame ? 'Another game, in place of this one' : 'A saved game, by the rules that it carries'}
      </h3>
      <input
        name="file"
        type="file"
        aria-label="File to import"
        @change=${() => this.queue(() => this.take('file'))}
      />
      <textarea
        name="pasted"
        aria-label="Record to import"
        placeholder="Or paste a record here"
        rows="3"
        spellcheck="false"
        @input=${() => this.queue(() => this.take('pasted'))}
      ></textarea>
      ${titles.length > 1 ? this.chooser(titles) : nothing}
      <div aria-live="polite">${notes.map((note) => html`<div class="banner"><p>${note}</p></div>`)}</div>`;
  }

  protected async submit(form: HTMLFormElement): Promise<boolean> {
    this.queue(() => this.open(Number(fieldOf(form, 'game') || 1)));
    await this.work;
    return this.complaint === undefined && this.notes?.length === 0;
  }

  private chooser(titles: string[]): TemplateResult {
    return html`<select name="game" aria-label="Game to import">
        ${titles.map((title, index) => html`<option value=${index + 1}>Game ${index + 1}${title && `: ${title}`}</option>`)}
      </select>
      ${titles.length === MOST_LISTED ? html`<p>Only the first ${MOST_LISTED.toLocaleString('en')} games are listed.</p>` : nothing}`;
  }

  private queue(job: () => Promise<void>): void {
    this.work = this.work
      .then(() => void (this.complaint = undefined))
      .then(job)
      .catch((error: unknown) => void (this.complaint = messageOf(error)));
  }

  private field(name: string): HTMLInputElement {
    return this.renderRoot.querySelector(`[name=${name}]`) as HTMLInputElement;
  }

  private async write(): Promise<void> {
    this.written = undefined;
    if (!this.workspace.state.running) return;
    const formats = (this.formats = await this.ask('formats'));
    const { name, extension } =
      formats.find((each) => each.name === this.field('format').value) ?? formats[0];
    this.written = { text: await this.ask('write', name, this.workspace.state.imported?.origin), extension };
  }

  /** The file or the pasted text, whichever was given last. */
  private async take(source: 'file' | 'pasted'): Promise<void> {
    this.titles = this.notes = this.content = undefined;
    const [chosen, pasted] = [this.field('file'), this.field('pasted')];
    if (source === 'pasted') chosen.value = '';
    const file = chosen.files?.item(0);
    checkRecordSize(file?.size ?? pasted.value.length);
    if (!file && pasted.value.trim() === '') return;
    this.content = file ? new Uint8Array(await file.arrayBuffer()) : pasted.value;
    this.titles = await this.read('titles', this.content, MOST_LISTED);
  }

  private async open(number: number): Promise<void> {
    const { workspace, content = '' } = this;
    this.notes = undefined;
    const { without } = ownSetup(workspace.state);
    const { game, error, remarks, plies } = await this.read('open', content, number);
    // A record with nothing playable in it must not cost the game in progress.
    if (error !== null && plies === 0) throw new Error(error);
    const dropped = game.rules.without.filter((name) => !without.includes(name));
    const complaint = await workspace.open(game.rules, game.played, game.record);
    if (complaint !== undefined) throw new Error(complaint);
    await this.write();
    this.complaint = error ?? undefined;
    this.notes = [
      ...(error === null ? [] : ['The game is open as far as it could be played.']),
      ...remarks,
      ...dropped.map((name) => `${name} is now left out, until the next game.`),
    ];
  }
}

customElements.define('playout-records', RecordsDialog);
