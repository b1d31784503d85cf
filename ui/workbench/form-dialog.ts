import { html, LitElement, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { theme } from '../theme.ts';
import { controlStyles } from './controls.ts';
import type { Workspace } from './workspace.ts';

/** A form that opens over the page when it is put there, and takes itself away when it is closed. */
export abstract class FormDialog extends LitElement {
  static override styles = [theme, controlStyles];
  static override properties: PropertyDeclarations = { complaint: { state: true } };

  protected readonly workspace: Workspace;
  declare protected complaint: string | undefined;
  protected abstract readonly heading: string;
  /** The name of the button that submits. */
  protected abstract readonly action: string;

  constructor(workspace: Workspace) {
    super();
    this.workspace = workspace;
  }

  protected abstract fields(): TemplateResult;

  /** Gives whether the dialog is done with. */
  protected abstract submit(form: HTMLFormElement): boolean | Promise<boolean>;

  protected get canSubmit(): boolean {
    return true;
  }

  override firstUpdated(): void {
    this.renderRoot.querySelector('dialog')?.showModal();
  }

  protected close(): void {
    this.renderRoot.querySelector('dialog')?.close();
  }

  private async onSubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (event.target instanceof HTMLFormElement && (await this.submit(event.target))) this.close();
  }

  override render(): TemplateResult {
    return html`<dialog aria-labelledby="heading" @close=${() => this.remove()}>
      <form @submit=${(event: SubmitEvent) => void this.onSubmit(event)}>
        <h2 id="heading">${this.heading}</h2>
        ${this.fields()}
        <div aria-live="polite">
          ${this.complaint ? html`<div class="banner trouble"><p>${this.complaint}</p></div>` : nothing}
        </div>
        <div class="answers">
          <button type="button" @click=${() => this.close()}>Close</button>
          <button class="main" ?disabled=${!this.canSubmit}>${this.action}</button>
        </div>
      </form>
    </dialog>`;
  }
}

export function fieldOf(form: HTMLFormElement, name: string): string {
  const value = new FormData(form).get(name);
  return typeof value === 'string' ? value.trim() : '';
}
