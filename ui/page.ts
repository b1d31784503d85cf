import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { bundled } from '../games/index.ts';
import { isError } from '../index.ts';
import './board.ts';
import { fetchOpening, openBundled, type Opening } from './opening.ts';
import { quotationStyles, showDiagnostic } from './quotation.ts';
import { theme } from './theme.ts';

const FIRST_GAME = 'chess';

const pageStyles = css`
  :host {
    padding: 0 clamp(0.5rem, 2vw, 1.5rem) 1rem;
  }
  header {
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 1rem;
    min-height: 3.5rem;
  }
  h1 {
    margin: 0;
    font-size: 1.3rem;
    overflow-wrap: anywhere;
  }
  playout-board {
    --playout-board-height: calc(100svh - 9rem);
  }
  .problems {
    max-width: 48rem;
    margin: 1rem auto 0;
  }
  .problems .card {
    margin-top: 0.6rem;
  }
  summary {
    color: var(--faint);
    cursor: pointer;
  }
`;

/** The whole page: the program that the server names or, on a static site, a choice of the bundled games. */
class PlayoutPage extends LitElement {
  static override styles = [theme, quotationStyles, pageStyles];
  static override properties = { opening: { state: true } };

  declare private opening: Opening | undefined;
  private isStatic = false;

  override firstUpdated(): void {
    void fetchOpening().then((opening) => {
      this.isStatic = opening === null;
      this.opening = opening ?? openBundled(FIRST_GAME);
    });
  }

  override updated(): void {
    if (this.opening) document.title = `${this.opening.title} · Playout`;
  }

  override render(): TemplateResult | typeof nothing {
    if (!this.opening) return nothing;
    const { title, game } = this.opening;
    return html`<header>
        <h1>${this.isStatic ? 'Playout' : title}</h1>
        ${this.isStatic ? this.gallery() : nothing}
      </header>
      <main>
        ${game ? html`<playout-board .game=${game}></playout-board>` : nothing}${this.problems(this.opening)}
      </main>`;
  }

  private gallery(): TemplateResult {
    const choose = ({ target }: Event): void => {
      if (target instanceof HTMLSelectElement) this.opening = openBundled(target.value);
    };
    return html`<select aria-label="Game" @change=${choose}>
      ${[...bundled].map(
        ([name, { title }]) => html`<option value=${name} ?selected=${name === FIRST_GAME}>${title}</option>`,
      )}
    </select>`;
  }

  private problems({ diagnostics, sources, error }: Opening): TemplateResult {
    const errors = diagnostics.filter(isError);
    const warnings = diagnostics.filter((diagnostic) => !isError(diagnostic));
    return html`<div class="problems">
      ${
        error || errors.length > 0
          ? html`<div role="alert">
              <p>This cannot be played yet. Correct it, then reload the page.</p>
              ${error ? html`<p class="card wrong lines">${error}</p>` : nothing}
              ${errors.map((diagnostic) => showDiagnostic(diagnostic, sources))}
            </div>`
          : nothing
      }
      ${
        warnings.length > 0
          ? html`<details>
              <summary>
                ${warnings.length} ${warnings.length === 1 ? 'warning' : 'warnings'} about the rules
              </summary>
              ${warnings.map((diagnostic) => showDiagnostic(diagnostic, sources))}
            </details>`
          : nothing
      }
    </div>`;
  }
}

customElements.define('playout-page', PlayoutPage);
