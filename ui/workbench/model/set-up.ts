import { mdiBackupRestore, mdiCursorDefaultClickOutline, mdiDeleteSweepOutline, mdiEraser } from '@mdi/js';
import { css, html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { GAME, TURN, type Model } from '../../../index.ts';
import { theme } from '../../theme.ts';
import { drawToken, tokenName, tokenStyles } from '../../tokens.ts';
import { icon } from '../controls.ts';
import { keepAsItWas, tool, widgetStyles } from '../debugger/widgets.ts';
import type { Capture } from '../state.ts';
import { WorkspaceView } from '../workspace-view.ts';
import type { Changed } from '../workspace.ts';
import type { Arranger } from './arranger.ts';
import type { Brush, palette } from './queries.ts';

/** While one is held, clicks on the board go to `use`. */
interface Tool {
  name: string;
  purpose: string;
  use: (square: string) => unknown;
}

const styles = css`
  :host {
    display: contents;
  }
  .card {
    padding: 0.4rem 0.7rem;
  }
  summary {
    color: var(--accent);
    font-weight: 600;
    cursor: pointer;
  }
  section {
    display: grid;
    margin: 0.5rem 0 0.2rem;
    gap: 0.5rem;
  }
  .brushes {
    gap: 0.25rem;
  }
  .piece {
    width: 2.4rem;
    height: 2.4rem;
    padding: 0.15rem;
    background: light-dark(#f1ece2, #a9a59c);
  }
  [aria-pressed='true'] {
    border-color: var(--accent);
    box-shadow: 0 0 0 2px var(--accent);
    font-weight: 600;
  }
`;

/** A palette for the board. It fires `inspect` with the name of a Square whose values are wanted. */
class SetUp extends WorkspaceView {
  static override styles = [theme, widgetStyles, tokenStyles, styles];
  static override properties = { arranger: { attribute: false }, palette: { state: true } };

  declare arranger: Arranger;
  declare private palette: ReturnType<typeof palette> | undefined;
  protected readonly watched = ['running', 'snapshot', 'capture', 'position', 'tab', 'shownStep'] as const;
  private held: { name: string; capture: Capture } | undefined;

  protected override workspaceChanged(changed: Changed): void {
    const { workspace } = this;
    const { running, tab, capture } = workspace.state;
    if (tab !== 'model' && capture && capture === this.held?.capture) workspace.set({ capture: null });
    if (!changed.has('running') || !running?.specification.model.board) return;
    this.arranger.ask('palette').then((answer) => (this.palette = answer), keepAsItWas);
  }

  override render(): TemplateResult | typeof nothing {
    const { workspace } = this;
    const { snapshot, position, shownStep } = workspace.state;
    if (!snapshot) return nothing;
    const { model, view } = snapshot;
    if (!model.board && model.players.length === 0 && position === undefined) return nothing;
    const { eraser } = this.palette ?? {};
    const clear = (): void => this.paint(view.board?.squares.map(({ name }) => name) ?? [], eraser);
    return html`<details class="card">
      <summary>Set up a position</summary>
      <section ?inert=${shownStep !== null}>
        ${model.board ? this.brushes(model) : nothing}
        <div class="row">
          ${model.players.length > 0 ? this.turn(model, view.turn) : nothing}
          ${model.board ? tool('Clear the board', mdiDeleteSweepOutline, clear) : nothing}
          ${tool('Usual start', mdiBackupRestore, () => void this.arranger.configure({ position: undefined }))}
        </div>
      </section>
    </details>`;
  }

  private paint(squares: string[], brush: Brush | undefined): void {
    this.arranger.put(
      squares.flatMap((object) => brush?.values.map((value) => ({ object, ...value })) ?? []),
    );
  }

  private turn({ players }: Model, turn: string | null): TemplateResult {
    const pass = ({ target }: Event): void => {
      if (target instanceof HTMLSelectElement)
        this.arranger.put([{ object: GAME, property: TURN, value: target.value }]);
    };
    return html`<select aria-label="Whose turn" @change=${pass}>
      ${players.map((name) => html`<option value=${name} .selected=${name === turn}>${name} to move</option>`)}
    </select>`;
  }

  private brushes(model: Model): TemplateResult {
    const { eraser, brushes = [] } = this.palette ?? {};
    const painting = (name: string, brush: Brush | undefined): Tool => ({
      name,
      purpose: brush === eraser ? 'A click empties a square.' : `A click sets up a square: ${name}.`,
      use: (square) => this.paint([square], brush),
    });
    const inspecting: Tool = {
      name: 'Inspect',
      purpose: "A click shows a square's values.",
      use: (square) => this.dispatchEvent(new CustomEvent('inspect', { detail: square })),
    };
    const others = brushes.flatMap((brush) =>
      brush.label === undefined ? [] : painting(brush.label, brush),
    );
    const choose = ({ target }: Event): void => {
      if (target instanceof HTMLSelectElement) this.hold(others.find(({ name }) => name === target.value));
    };
    return html`<div class="row brushes" role="group" aria-label="Palette">
      ${brushes.map((brush) => (brush.token ? this.button(painting(tokenName(brush.token), brush), 'piece', drawToken(model, brush.token)) : nothing))}
      ${this.button(painting('Erase', eraser), 'tool', html`${icon(mdiEraser)}Erase`)}
      ${this.button(inspecting, 'tool', html`${icon(mdiCursorDefaultClickOutline)}Inspect`)}
      ${
        others.length > 0
          ? html`<select aria-label="Other values" @change=${choose}>
              <option value="" .selected=${live(!others.some((each) => this.isHeld(each)))}>
                Other values…
              </option>
              ${others.map(({ name }) => html`<option>${name}</option>`)}
            </select>`
          : nothing
      }
    </div>`;
  }

  private isHeld({ name }: Tool): boolean {
    return this.held?.name === name && this.held.capture === this.workspace.state.capture;
  }

  private hold(chosen: Tool | undefined): void {
    this.workspace.release();
    if (!chosen) return;
    const { name, purpose, use } = chosen;
    this.held = {
      name,
      capture: { purpose, take: (click) => 'square' in click && use(click.square) },
    };
    this.workspace.set({ capture: this.held.capture });
  }

  private button(chosen: Tool, look: string, face: TemplateResult): TemplateResult {
    const isHeld = this.isHeld(chosen);
    return html`<button
      class=${look}
      aria-label=${chosen.name}
      title=${chosen.purpose}
      aria-pressed=${isHeld}
      @click=${() => this.hold(isHeld ? undefined : chosen)}
    >
      ${face}
    </button>`;
  }
}

customElements.define('playout-set-up', SetUp);
