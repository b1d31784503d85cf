import { html, nothing, type TemplateResult } from 'lit';
import { FormDialog } from './form-dialog.ts';
import { ownSetup } from './kept-game.ts';
import { lastName } from './last-name.ts';
import { writeLink } from './link.ts';
import { messageOf } from './message-of.ts';
import { fragmentOf } from './opening.ts';

export class ShareDialog extends FormDialog {
  static override properties = { link: { state: true } };

  protected readonly heading = 'Share as a link';
  protected readonly action = 'Copy';
  declare private link: string | undefined;

  protected override get canSubmit(): boolean {
    return this.link !== undefined;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const { state, rules } = this.workspace;
    // The folders in a path say something of the author's machine, and nothing of the game.
    const names = rules.sources.map(({ file }) => lastName(file));
    const sources = rules.sources.map(({ text }, index) => ({
      file: names.indexOf(names[index]) === index ? names[index] : `${index + 1}/${names[index]}`,
      text,
    }));
    writeLink({
      title: state.title,
      rules: { ...rules, ...(state.saved && ownSetup(state)), sources, without: ownSetup(state).without },
    }).then(
      (code) => (this.link = new URL(fragmentOf('rules', code), location.href).href),
      (error: unknown) => (this.complaint = messageOf(error)),
    );
  }

  protected fields(): TemplateResult {
    const select = ({ target }: Event): void => {
      if (target instanceof HTMLInputElement) target.select();
    };
    return html`<p>The link holds the rules as they are now, with their settings. Nothing is uploaded.</p>
      <input aria-label="Link" readonly .value=${this.link ?? ''} @focus=${select} />
      ${
        ['127.0.0.1', 'localhost'].includes(location.hostname)
          ? html`<p>
              This address is your own machine. Someone else can put the part from <b>#</b> onwards after the
              address of any Playout page.
            </p>`
          : nothing
      }
      ${this.workspace.state.host ? html`<p>Your host methods are code, and a link does not carry them.</p>` : nothing}`;
  }

  protected async submit(): Promise<boolean> {
    try {
      await navigator.clipboard.writeText(this.link ?? '');
      return true;
    } catch {
      this.complaint = 'The browser would not copy it. Select the link and copy it yourself.';
      return false;
    }
  }
}

customElements.define('playout-share', ShareDialog);
