import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { Model, SquareView, View } from '../index.ts';
import { gridStyles } from './grid-styles.ts';
import { drawToken, tokenName, tokenStyles } from './tokens.ts';

/** The Squares to pick out, by the reason. */
export type Marks = Record<
  'selected' | 'target' | 'playable' | 'last' | 'refused' | 'lit' | 'related',
  ReadonlySet<string>
>;

const DRAG_THRESHOLD = 6;

function squareAt(target: EventTarget | null | undefined): HTMLElement | null {
  return target instanceof Element ? target.closest<HTMLElement>('[role=gridcell]') : null;
}

/**
 * Draws a board and knows nothing of moves. It fires `pick` with a Square's name for a click, a tap, Enter,
 * Space or a drop, and `lift` when a drag starts.
 */
export class PlayoutGrid extends LitElement {
  static override styles = [tokenStyles, gridStyles];
  static override properties = {
    model: { attribute: false },
    board: { attribute: false },
    marks: { attribute: false },
    flipped: { type: Boolean },
    draggablePieces: { type: Boolean },
    cursor: { state: true },
  };

  declare model: Model;
  declare board: NonNullable<View['board']>;
  declare marks: Marks;
  declare flipped: boolean;
  declare draggablePieces: boolean;
  /** The one Square in the tab order. */
  declare private cursor: string | undefined;
  private drag: { from: HTMLElement; x: number; y: number; token?: SVGElement } | undefined;

  override focus(): void {
    this.renderRoot.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
  }

  /** As seen: from the top, and from the left. */
  private get rows(): SquareView[][] {
    const { columns, rows, squares } = this.board;
    const fromBottom = Array.from({ length: rows }, (_, row) =>
      squares.slice(row * columns, (row + 1) * columns),
    );
    return this.flipped ? fromBottom.map((row) => row.toReversed()) : fromBottom.toReversed();
  }

  override render(): TemplateResult {
    const { rows, board } = this;
    const cursor = board.squares.find(({ name }) => name === this.cursor) ?? rows[0][0];
    return html`<div class="frame" style=${styleMap({ '--columns': board.columns, '--rows': board.rows })}>
      <div class="ranks" aria-hidden="true">${rows.map(([{ row }]) => html`<span>${row}</span>`)}</div>
      <div
        role="grid"
        aria-label="Board"
        class=${classMap({ chequered: this.model.looks.chequered })}
        @click=${(event: Event) => this.fire('pick', squareAt(event.target))}
        @focusin=${(event: Event) => (this.cursor = squareAt(event.target)?.dataset.name)}
        @keydown=${(event: KeyboardEvent) => this.onKey(event, cursor)}
        @pointerdown=${(event: PointerEvent) => this.onPress(event)}
        @pointermove=${(event: PointerEvent) => this.onDrag(event)}
        @pointerup=${(event: PointerEvent) => this.onRelease(event)}
        @pointercancel=${() => this.putDown()}
      >
        ${rows.map((row) => html`<div role="row">${row.map((square) => this.cell(square, square === cursor))}</div>`)}
      </div>
      <div class="files" aria-hidden="true">
        ${rows[0].map(({ name }) => html`<span>${name.replace(/\d+$/, '')}</span>`)}
      </div>
    </div>`;
  }

  private cell(
    { name, column, row, token, tint, moveNumber }: SquareView,
    isCursor: boolean,
  ): TemplateResult {
    const marks = Object.fromEntries(
      Object.entries(this.marks).map(([mark, names]) => [mark, names.has(name)]),
    );
    const label = [
      name,
      token ? tokenName(token) : 'empty',
      moveNumber && `move ${moveNumber}`,
      marks.target && 'legal move',
      marks.lit && 'holds here',
      marks.related && 'takes part',
      tint && `tinted ${tint}`,
    ];
    return html`<div
      role="gridcell"
      data-name=${name}
      tabindex=${isCursor ? 0 : -1}
      aria-label=${label.filter(Boolean).join(', ')}
      aria-selected=${marks.selected}
      aria-description=${marks.last ? 'last move' : nothing}
      class=${classMap({
        ...marks,
        dark: (column + row) % 2 === 0,
        occupied: token !== undefined,
        tinted: tint !== undefined,
        draggable: this.draggablePieces && token !== undefined && marks.playable,
      })}
      style=${styleMap({ '--tint': tint })}
    >
      ${token ? drawToken(this.model, token) : nothing}${moveNumber ? html`<small>${moveNumber}</small>` : nothing}
    </div>`;
  }

  private fire(type: 'pick' | 'lift', cell: HTMLElement | null): void {
    if (cell) this.dispatchEvent(new CustomEvent(type, { detail: cell.dataset.name }));
  }

  private onKey(event: KeyboardEvent, cursor: SquareView): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { rows } = this;
    const y = rows.findIndex((row) => row.includes(cursor));
    const x = rows[y].indexOf(cursor);
    const destinations: Record<string, SquareView | undefined> = {
      ArrowUp: rows[y - 1]?.[x],
      ArrowDown: rows[y + 1]?.[x],
      ArrowLeft: rows[y][x - 1],
      ArrowRight: rows[y][x + 1],
      Home: rows[y][0],
      End: rows[y].at(-1),
      PageUp: rows[0][x],
      PageDown: rows.at(-1)?.[x],
    };
    if (event.key === 'Enter' || event.key === ' ') this.fire('pick', squareAt(event.target));
    else if (event.key in destinations) {
      const { name } = destinations[event.key] ?? cursor;
      this.renderRoot.querySelector<HTMLElement>(`[data-name="${name}"]`)?.focus();
    } else return;
    event.preventDefault();
  }

  private onPress({ target, button, clientX, clientY }: PointerEvent): void {
    const from = squareAt(target);
    this.putDown();
    // An unsteady click on a piece to be captured must not pick that piece up.
    if (button === 0 && this.draggablePieces && from?.matches('.occupied:not(.target)'))
      this.drag = { from, x: clientX, y: clientY };
  }

  private onDrag({ clientX, clientY, pointerId, buttons }: PointerEvent): void {
    const { drag } = this;
    if (!drag || buttons === 0) return this.putDown();
    const [across, down] = [clientX - drag.x, clientY - drag.y];
    if (!drag.token) {
      if (Math.hypot(across, down) < DRAG_THRESHOLD) return;
      drag.token = drag.from.querySelector('svg') ?? undefined;
      // The click that ends the drag then goes to the grid, and picks nothing.
      this.renderRoot.querySelector('[role=grid]')?.setPointerCapture(pointerId);
      this.fire('lift', drag.from);
    }
    drag.token?.style.setProperty('translate', `${across}px ${down}px`);
    drag.token?.style.setProperty('z-index', '3');
  }

  private onRelease({ clientX, clientY }: PointerEvent): void {
    const { drag } = this;
    this.putDown();
    const to = squareAt(this.shadowRoot?.elementFromPoint(clientX, clientY));
    if (drag?.token && to !== drag.from) this.fire('pick', to);
  }

  private putDown(): void {
    this.drag?.token?.style.removeProperty('translate');
    this.drag?.token?.style.removeProperty('z-index');
    this.drag = undefined;
  }
}

customElements.define('playout-grid', PlayoutGrid);
