import { css, html, LitElement, type TemplateResult } from 'lit';
import { theme } from '../theme.ts';
import { controlStyles } from './controls.ts';
import { familiesFor } from './gallery.ts';
import { fragmentOf } from './opening.ts';

const galleryStyles = css`
  dialog[open] {
    display: grid;
    grid-template-rows: auto minmax(0, 1fr);
    gap: 0.5rem;
    width: min(60rem, 100vw - 1.5rem);
    height: min(48rem, 100dvh - 3rem);
  }
  form {
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: center;
  }
  nav {
    padding: 0 0.25rem 0.25rem;
    overflow-y: auto;
  }
  h3 {
    margin: 0.9rem 0 0.4rem;
    color: var(--faint);
    font-size: 0.875rem;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(13rem, 1fr));
    gap: 0.5rem;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    display: grid;
  }
  a {
    padding: 0.45rem 0.65rem;
    border: 1px solid var(--line);
    border-radius: 0.5rem;
    color: inherit;
    text-decoration: none;
  }
  a:hover {
    border-color: var(--accent);
  }
  a span {
    display: block;
    color: var(--faint);
    font-size: 0.8125rem;
  }
`;

/** Every bundled program, by family, with a search. It takes itself away when it is closed. */
export class GalleryDialog extends LitElement {
  static override styles = [theme, controlStyles, galleryStyles];
  static override properties = { search: { state: true } };

  declare private search: string | undefined;

  override firstUpdated(): void {
    this.renderRoot.querySelector('dialog')?.showModal();
  }

  private close(): void {
    this.renderRoot.querySelector('dialog')?.close();
  }

  private openFirst(event: SubmitEvent): void {
    event.preventDefault();
    this.renderRoot.querySelector('a')?.click();
  }

  private onInput({ target }: Event): void {
    if (target instanceof HTMLInputElement) this.search = target.value;
  }

  override render(): TemplateResult {
    const families = familiesFor(this.search);
    return html`<dialog aria-labelledby="heading" @close=${() => this.remove()}>
      <form role="search" @submit=${(event: SubmitEvent) => this.openFirst(event)}>
        <h2 id="heading">Gallery</h2>
        <input
          type="search"
          aria-label="Search"
          placeholder="Search"
          autofocus
          @input=${(event: Event) => this.onInput(event)}
        />
        <button type="button" @click=${() => this.close()}>Close</button>
      </form>
      <nav aria-label="Games">
        ${families.map(
          ([family, members]) =>
            html`<h3>${family}</h3>
              <ul>
                ${members.map(
                  ([name, { title, description }]) =>
                    html`<li>
                      <a href=${fragmentOf('game', name)} @click=${() => this.close()}>
                        <strong>${title}</strong> <span>${description}</span>
                      </a>
                    </li>`,
                )}
              </ul>`,
        )}
        <p role="status">${families.length === 0 ? 'No game has all of those words.' : ''}</p>
      </nav>
    </dialog>`;
  }
}

customElements.define('playout-gallery-dialog', GalleryDialog);
