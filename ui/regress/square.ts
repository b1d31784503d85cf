import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { styleMap } from 'lit/directives/style-map.js';
import { EMPTY_SQUARE, rowsOf, type Vector } from '../../protocols/grt/messages.ts';
import { theme } from '../theme.ts';
import { squareStyles } from './styles.ts';

const STEPS: Partial<Record<string, [across: number, down: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function isColour(value: string): boolean {
  return /^[a-z]+$/i.test(value) && CSS.supports('background', `color-mix(in srgb, ${value}, red)`);
}

/** Equal values share a hue, so that a pattern shows whatever the values mean. */
function hueOf(value: string): number {
  let hue = 0;
  for (const character of value) hue = (hue * 31 + 137 * character.charCodeAt(0)) % 360;
  return hue;
}

/** Draws a key's square just as it was sent. It fires `pick` with the index of a cell for a click, Enter or Space. */
class GrtSquare extends LitElement {
  static override styles = [theme, squareStyles];
  static override properties = {
    label: { attribute: false },
    vector: { attribute: false },
    earlier: { attribute: false },
    cursor: { state: true },
  };

  declare label: string;
  declare vector: Vector;
  /** The same key one look earlier. Cells that have changed since are marked. */
  declare earlier: Vector | undefined;
  declare private cursor: number | undefined;

  override render(): TemplateResult {
    const { size, cells } = this.vector;
    const cursor = Math.min(this.cursor ?? 0, cells.length - 1);
    const longest = cells.reduce((most, cell) => Math.max(most, cell.length), 2);
    return html`<div
      role="grid"
      aria-label=${this.label}
      style=${styleMap({ '--size': size, '--letters': Math.min(longest, 8) })}
      @keydown=${(event: KeyboardEvent) => this.onKey(event, cursor)}
    >
      ${rowsOf(this.vector).map(
        (row, y) =>
          html`<div role="row">${row.map((value, x) => this.cell(value, y * size + x, cursor))}</div>`,
      )}
    </div>`;
  }

  private cell(value: string, at: number, cursor: number): TemplateResult {
    const [isEmpty, isPadding, isDisc] = [value === EMPTY_SQUARE, value === '', isColour(value)];
    const changed = this.earlier !== undefined && this.earlier.cells[at] !== value;
    return html`<div
      role="gridcell"
      tabindex=${at === cursor ? 0 : -1}
      aria-label="${at}, ${value || 'nothing'}"
      title="${at}: ${value}"
      class=${classMap({ empty: isEmpty, padding: isPadding, changed })}
      style=${styleMap({ '--hue': isEmpty || isPadding || isDisc ? undefined : hueOf(value) })}
      @focus=${() => (this.cursor = at)}
      @click=${() => this.pick(at)}
    >
      ${isDisc ? html`<i style=${styleMap({ background: value })}></i>` : value || nothing}
    </div>`;
  }

  private pick(at: number): void {
    this.dispatchEvent(new CustomEvent('pick', { detail: at }));
  }

  private onKey(event: KeyboardEvent, cursor: number): void {
    const { size } = this.vector;
    const step = STEPS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) {
      const [x, y] = [(cursor % size) + step[0], Math.floor(cursor / size) + step[1]];
      this.renderRoot
        .querySelectorAll('[role=row]')
        [y]?.querySelectorAll<HTMLElement>('[role=gridcell]')
        [x]?.focus();
    } else if (event.key === 'Enter' || event.key === ' ') this.pick(cursor);
    else return;
    event.preventDefault();
  }
}

customElements.define('playout-grt-square', GrtSquare);
