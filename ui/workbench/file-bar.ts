import { mdiContentSaveOutline, mdiDownloadOutline, mdiFileRestoreOutline, mdiPlus } from '@mdi/js';
import { css, html, nothing, type TemplateResult } from 'lit';
import { isError } from '../../index.ts';
import { download } from '../download.ts';
import { theme } from '../theme.ts';
import { controlStyles, tabList, toolButton } from './controls.ts';
import type { SetAside } from './drafts.ts';
import type { Files } from './files.ts';
import { fieldOf } from './form-dialog.ts';
import { lastName } from './last-name.ts';
import { WorkspaceView } from './workspace-view.ts';

const styles = css`
  .banners {
    max-height: 40svh;
    overflow-y: auto;
  }
  details {
    flex-basis: 100%;
  }
  summary {
    cursor: pointer;
  }
  pre {
    max-height: 10rem;
    margin: 0.3rem 0;
    padding: 0.4rem;
    background: var(--card);
    overflow: auto;
  }
  .errors {
    color: var(--wrong);
  }
  form.banner input {
    flex: 1;
    min-width: 0;
  }
`;

function folded(summary: string, text: string): TemplateResult {
  return html`<details>
    <summary>${summary}</summary>
    <pre tabindex="0">${text}</pre>
  </details>`;
}

/** The tabs of the files, and all that concerns saving them. */
class FileBar extends WorkspaceView {
  static override styles = [theme, controlStyles, styles];
  static override properties = { files: { attribute: false }, isNaming: { state: true } };

  declare files: Files;
  declare private isNaming: boolean;
  protected readonly watched = ['sources', 'activeFile', 'diagnostics'] as const;

  override firstUpdated(): void {
    this.files.addEventListener('change', () => this.requestUpdate());
  }

  override updated(changed: Map<string, unknown>): void {
    if (changed.has('isNaming')) this.renderRoot.querySelector('input')?.focus();
  }

  override render(): TemplateResult {
    const { files, workspace } = this;
    const { sources, activeFile } = workspace.state;
    const tabs = sources.map(({ file }) => ({ key: file, label: this.label(file) }));
    const isStuck = files.isOnDisk && files.isEdited(activeFile) && !files.isWritable(activeFile);
    return html`<div class="strip">
        ${tabList('Files', tabs, activeFile, (file) => workspace.set({ activeFile: file }))}
        ${toolButton('New file', mdiPlus, () => (this.isNaming = !this.isNaming), { bare: true })}
        ${toolButton('Revert', mdiFileRestoreOutline, () => files.revert(activeFile), { bare: true, disabled: !files.isEdited(activeFile) })}
        ${toolButton('Download', mdiDownloadOutline, () => download(lastName(activeFile).replace(/(\.lsc)?$/, '.lsc'), workspace.textOf(activeFile)), { bare: true, disabled: sources.length === 0 })}
        ${files.isOnDisk ? toolButton('Save', mdiContentSaveOutline, () => files.save(), { disabled: files.savable.length === 0 }) : nothing}
      </div>
      <div class="banners" aria-live="polite">
        ${this.isNaming || sources.length === 0 ? this.naming() : nothing}
        ${files.troubles.map((trouble) => html`<div class="banner trouble"><p>${trouble}</p></div>`)}
        ${isStuck ? html`<div class="banner"><p>This file cannot be saved. Your changes are kept in this browser.</p></div>` : nothing}
        ${files.conflicts.map((file) => this.conflict(file))}
        ${files.setAside.map((item) => this.setAside(item))}
      </div>`;
  }

  private label(file: string): TemplateResult {
    const { diagnostics, sources } = this.workspace.state;
    const errors = diagnostics.filter((found) => found.file === file && isError(found)).length;
    const isAlone = sources.filter((other) => lastName(other.file) === lastName(file)).length === 1;
    return html`<span title=${file}>${isAlone ? lastName(file) : file}</span>
      ${this.files.isEdited(file) ? html`<span role="img" aria-label="unsaved" title="Unsaved">●</span>` : nothing}
      ${errors > 0 ? html`<span class="errors" role="img" aria-label="has errors">✕ ${errors}</span>` : nothing}`;
  }

  private naming(): TemplateResult {
    const create = (event: SubmitEvent): void => {
      event.preventDefault();
      if (event.target instanceof HTMLFormElement) this.files.create(fieldOf(event.target, 'name'));
      this.isNaming = false;
    };
    return html`<form
      class="banner"
      @submit=${create}
      @keydown=${({ key }: KeyboardEvent) => key === 'Escape' && (this.isNaming = false)}
    >
      <input
        name="name"
        aria-label="Name of the new file"
        placeholder="rules.lsc"
        required
        pattern=".*\\S.*"
      />
      <button>Create</button>
    </form>`;
  }

  private conflict(file: string): TemplateResult {
    const other = this.files.originalText(file);
    return html`<div class="banner trouble">
      <p>
        <b>${lastName(file)}</b> was ${other === null ? 'deleted' : 'changed'} elsewhere while you had unsaved
        changes. The version that you do not choose is set aside.
      </p>
      <button @click=${() => this.files.keepEdit(file)}>Keep mine</button>
      <button @click=${() => this.files.revert(file)}>
        ${other === null ? 'Let it go' : 'Take the other'}
      </button>
      ${other === null ? nothing : folded('Show the other version', other)}
    </div>`;
  }

  private setAside(item: SetAside): TemplateResult {
    return html`<div class="banner">
      <p>${item.label} of <b>${lastName(item.file)}</b> is set aside.</p>
      <button @click=${() => this.files.bringBack(item)}>Bring back</button>
      <button @click=${() => this.files.discard(item)}>Discard</button>
      ${folded('Show it', item.text)}
    </div>`;
  }
}

customElements.define('playout-file-bar', FileBar);
