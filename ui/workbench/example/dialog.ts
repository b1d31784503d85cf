import { html, type TemplateResult } from 'lit';
import { fieldOf, FormDialog } from '../form-dialog.ts';
import { messageOf } from '../message-of.ts';
import { homeOf } from './home.ts';
import type * as queries from './queries.ts';

/** Turns a stretch of the game so far into an example scenario. */
export class ExampleDialog extends FormDialog {
  static override properties = { sentence: { state: true } };

  protected readonly heading = 'Make an example';
  protected readonly action = 'Add to the rules';
  declare private sentence: string | undefined;
  private readonly ask = this.workspace.gameQueries<typeof queries>('example');
  private readonly home = homeOf(this.workspace);
  private readonly history = this.workspace.snapshot?.history ?? [];
  private readonly moves = [...this.history.entries()].filter(([, entry]) => !entry.isTimePassing);
  private writing: Promise<void> | undefined;

  protected override get canSubmit(): boolean {
    return this.sentence !== undefined && this.complaint === undefined;
  }

  override firstUpdated(): void {
    super.firstUpdated();
    const form = this.renderRoot.querySelector('form');
    if (!form || this.moves.length === 0) return;
    form.addEventListener('input', () => {
      this.writing = this.write(form);
    });
    this.writing = this.write(form);
  }

  protected fields(): TemplateResult {
    if (this.moves.length === 0)
      return html`<p>Play some moves first. An example keeps them as a test of the rules.</p>`;
    const options = (shift: number): TemplateResult[] =>
      this.moves.map(
        ([index, { notation }], count) =>
          html`<option value=${index + shift}>${count + 1}. ${notation}</option>`,
      );
    return html`<p>
        An example keeps a stretch of play as a test of the rules, which
        <code
          >${['playout test', ...this.workspace.opened.without.map((name) => `--without ${name}`)].join(' ')}</code
        >
        runs. It goes into
        ${this.home}${this.workspace.writable.has(this.home) ? '' : ', which is not a file of yours: download it to keep it outside this browser'}.
      </p>
      <label>Name <input name="name" required value=${this.freeName()} /></label>
      <label
        >From
        <select name="from">
          <option value="0">The start</option>
          ${options(0).slice(1)}
        </select></label
      >
      <label
        >To
        <select name="to">
          <option value=${this.history.length}>Now</option>
          ${options(1).slice(0, -1)}
        </select></label
      >
      <textarea
        aria-label="Sentence"
        readonly
        rows="6"
        .value=${this.sentence?.replace(/\n +/g, ' ') ?? ''}
      ></textarea>`;
  }

  protected async submit(): Promise<boolean> {
    await this.writing;
    if (this.sentence === undefined || !this.canSubmit) return false;
    this.workspace.append(this.sentence, this.home);
    return true;
  }

  private freeName(): string {
    const text = this.workspace.state.sources.map((source) => source.text).join('\n');
    let count = 1;
    while (text.includes(`Played${count}`)) count++;
    return `Played${count}`;
  }

  private async write(form: HTMLFormElement): Promise<void> {
    const [from, to] = ['from', 'to'].map((name) => Number(fieldOf(form, name)));
    const written: Partial<queries.Scenario> =
      from < to
        ? await this.ask('scenario', fieldOf(form, 'name'), from, to, this.workspace.opened.without).catch(
            (error: unknown) => ({
              complaint: messageOf(error),
            }),
          )
        : { complaint: 'The stretch ends before it begins.' };
    this.sentence = written.sentence;
    this.complaint =
      written.complaint && written.sentence ? `It would not pass. ${written.complaint}` : written.complaint;
  }
}

customElements.define('playout-example', ExampleDialog);
