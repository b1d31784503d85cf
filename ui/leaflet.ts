import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import type { Model } from '../index.ts';
import type { Leaflet } from '../internal.ts';
import type { Session } from '../protocols/session.ts';
import { capitalised } from './panels.ts';
import { theme } from './theme.ts';
import { drawToken, tokenStyles } from './tokens.ts';

const styles = css`
  dialog {
    width: min(40rem, 100vw - 1rem);
    max-width: none;
    max-height: min(48rem, 100dvh - 2rem);
    padding: 0;
    border: 1px solid var(--line);
    border-radius: 0.8rem;
    background: var(--card);
    color: inherit;
    overscroll-behavior: contain;
  }
  dialog::backdrop {
    background: #0007;
  }
  header {
    position: sticky;
    top: 0;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem;
    padding: 0.7rem 1.1rem;
    border-bottom: 1px solid var(--line);
    background: var(--card);
  }
  h2 {
    margin: 0;
    font-size: 1.2rem;
  }
  nav {
    display: flex;
    flex-basis: 100%;
    flex-wrap: wrap;
    gap: 0.3rem;
  }
  nav button {
    display: flex;
    align-items: center;
    gap: 0.3rem;
    min-height: 2rem;
    padding: 0.1rem 0.5rem;
  }
  nav [aria-pressed='true'] {
    border-color: var(--accent);
    background: color-mix(in srgb, var(--accent) 18%, var(--card));
  }
  .token {
    width: 1.4rem;
  }
  article {
    padding: 0.3rem 1.1rem 1rem;
    overflow-wrap: anywhere;
  }
  h3 {
    margin: 1.1rem 0 0.2rem;
    color: var(--accent);
    font-size: 0.95rem;
  }
  p {
    margin: 0.45rem 0;
    font-family: Charter, Georgia, serif;
    font-size: 1.02rem;
    line-height: 1.45;
  }
`;

/** The kinds of thing that stand on the board. */
export function topicsOf({ pieces, figures }: Model): string[] {
  return [...figures.map((figure) => figure.class), ...pieces.map(({ name }) => name)];
}

function introduction({ players, board }: Model): string {
  const who = players.length > 0 ? `For ${new Intl.ListFormat('en-GB').format(players)}` : 'For one user';
  const where = board?.shape === 'grid' ? `, on a board of ${board.columns} by ${board.rows}` : '';
  return `${who}${where}. Where a rule says "the player", it means whoever is to move.`;
}

/** The text in parts, of which every other one is the word, or its plural. */
function partedAt(word: string, text: string): string[] {
  const [stem, plural] = [word, word.replace(/man$/, 'men').replace(/y$/, 'ies')].map((each) =>
    each.replace(/[^\p{L}\p{N}]/gu, '.'),
  );
  return text.split(new RegExp(`(?<![\\p{L}\\p{N}])(${stem}(?:e?s)?|${plural})(?![\\p{L}\\p{N}])`, 'iu'));
}

/** How to play: all the rules, or those that name one kind of piece. It fires `close`. */
class LeafletView extends LitElement {
  static override styles = [theme, tokenStyles, styles];
  static override properties = {
    model: { attribute: false },
    session: { attribute: false },
    topic: {},
    leaflet: { state: true },
  };

  declare model: Model;
  declare session: Session;
  declare topic: string | undefined;
  /** Or why it could not be had. */
  declare private leaflet: Leaflet | string | undefined;

  override firstUpdated(): void {
    this.renderRoot.querySelector('dialog')?.showModal();
    this.session.leaflet?.().then(
      (leaflet) => (this.leaflet = leaflet),
      () => (this.leaflet = 'The rules could not be fetched. Try again.'),
    );
  }

  override render(): TemplateResult {
    const { model, topic } = this;
    const topics = topicsOf(model);
    const close = (): void => this.renderRoot.querySelector('dialog')?.close();
    const chip = (name: string | undefined): TemplateResult =>
      html`<button aria-pressed=${name === topic} @click=${() => (this.topic = name)}>
        ${model.pieces.some((kind) => kind.name === name) ? drawToken(model, { shows: name ?? '', owner: model.players[0] ?? null }) : nothing}
        ${capitalised(name ?? 'all')}
      </button>`;
    return html`<dialog
      aria-labelledby="title"
      @close=${() => this.dispatchEvent(new Event('close'))}
      @click=${({ target, currentTarget }: Event) => target === currentTarget && close()}
      @keydown=${(event: Event) => event.stopPropagation()}
    >
      <header>
        <h2 id="title">How to play</h2>
        <button @click=${close}>Close</button>
        ${topics.length > 1 ? html`<nav aria-label="Rules about">${[undefined, ...topics].map(chip)}</nav>` : nothing}
      </header>
      <article>${this.content()}</article>
    </dialog>`;
  }

  private content(): unknown {
    const { leaflet = [], topic, model } = this;
    if (typeof leaflet === 'string') return html`<p role="alert">${leaflet}</p>`;
    const sections = leaflet.flatMap(({ heading, sentences }) => {
      const parted = sentences.map((text) => (topic === undefined ? [text] : partedAt(topic, text)));
      const shown = parted.filter((parts) => topic === undefined || parts.length > 1);
      if (shown.length === 0) return [];
      return html`${heading ? html`<h3>${heading}</h3>` : nothing}
      ${shown.map((parts) => html`<p>${parts.map((part, index) => (index % 2 === 1 ? html`<b>${part}</b>` : part))}</p>`)}`;
    });
    if (topic === undefined) return [html`<p>${introduction(model)}</p>`, sections];
    return sections.length > 0 || !this.leaflet ? sections : html`<p>No rule names the ${topic}.</p>`;
  }
}

customElements.define('playout-leaflet', LeafletView);
