import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { Model, Token } from '../index.ts';
import type { SquareView } from '../internal.ts';
import { animate } from './animate.ts';
import { at, backdrop, regionBorders } from './backdrop.ts';
import { drawSection, figureStyles } from './figures.ts';
import { gridStyles } from './grid-styles.ts';
import { markStyles } from './mark-styles.ts';
import type { Marks } from './marks.ts';
import { motionsBetween } from './motions.ts';
import { isPath, layOut, offsetOf, type Board, type Layout, type Placed } from './shapes.ts';
import { colourOf, drawToken, isColour, softened, tokenName, tokenStyles } from './tokens.ts';

const DRAG_THRESHOLD = 6;

function squareAt(target: EventTarget | null | undefined): HTMLElement | null {
  return target instanceof Element ? target.closest<HTMLElement>('[role=gridcell]') : null;
}

function labelOf({ name, token, tint, fog, moveNumber }: SquareView, marks: string[]): string {
  const { part } = token ?? {};
  return [
    name,
    token ? tokenName(token) : !fog && 'empty',
    part?.figure?.name,
    part?.figure && `part ${part.figure.number} of ${part.figure.length}`,
    part?.tint && `tinted ${part.tint}`,
    fog && 'fog',
    moveNumber && `move ${moveNumber}`,
    marks.includes('target') && 'legal move',
    marks.includes('reach') && 'within reach',
    marks.includes('winning') && 'winning line',
    marks.includes('lit') && 'holds here',
    marks.includes('related') && 'takes part',
    tint && `tinted ${tint}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/**
 * Draws a board and knows nothing of moves. It fires `pick` with a Square's name for a click, a tap, Enter,
 * Space or a drop, `lift` when a drag starts, and `about` for the menu key, a right click, a long press or "?" on a piece.
 */
export class PlayoutGrid extends LitElement {
  static override styles = [tokenStyles, figureStyles, gridStyles, markStyles];
  static override properties = {
    model: { attribute: false },
    board: { attribute: false },
    marks: { attribute: false },
    mover: { attribute: false },
    flipped: { type: Boolean },
    disabled: { type: Boolean },
    draggablePieces: { type: Boolean },
    cursor: { state: true },
    hovered: { state: true },
  };

  declare model: Model;
  declare board: Board;
  declare marks: Marks;
  /** Whose piece a click would put down. */
  declare mover: string | null;
  declare flipped: boolean;
  declare disabled: boolean;
  declare draggablePieces: boolean;
  /** The one Square in the tab order. */
  declare private cursor: string | undefined;
  declare private hovered: SquareView | undefined;
  private drag: { from: HTMLElement; x: number; y: number; token?: SVGElement } | undefined;

  /** The Square on which a piece was last dropped by hand, and so has no way left to slide. */
  private dropped: string | undefined;

  override updated(changed: PropertyValues<this>): void {
    const before = changed.get('board');
    if (!before || changed.has('flipped')) return;
    const motions = motionsBetween(before, this.board);
    animate(
      motions.filter(({ kind, square }) => kind === 'leave' || square !== this.dropped),
      {
        cellOf: (name) => this.cellOf(name),
        draw: (token) => this.token(token),
        chute: this.model.looks.style === 'holed' ? this.renderRoot.querySelector('[role=grid]') : null,
      },
    );
    if (motions.length > 0) this.dropped = undefined;
  }

  cellOf(name: string): HTMLElement | null {
    return this.renderRoot.querySelector(`[data-name="${CSS.escape(name)}"]`);
  }

  override focus(): void {
    this.renderRoot.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
  }

  /** Whether the cells are too small to show much round a piece, and too many to be found from the edge. */
  private get isDense(): boolean {
    return this.board.squares.length > 400;
  }

  private get appearance(): string[] {
    const { board, model } = this;
    const { ground, chequered, style = chequered ? 'chequered' : 'plain' } = model.looks;
    return [
      isPath(board) ? 'path' : board.shape,
      board.shape === 'grid' && style,
      ground !== undefined && isColour(ground) && 'coloured',
      model.hides && 'foggy',
      model.figures.length > 0 && 'aiming',
      this.isDense && 'dense',
    ].filter((name) => name !== false);
  }

  override render(): TemplateResult {
    const { board, model, flipped, mover } = this;
    const { ground, style } = model.looks;
    const layout = layOut(board, flipped);
    const cursor = layout.rows.flat().find(({ square }) => square.name === this.cursor) ?? layout.rows[0][0];

    const isLined = style === 'lined' && board.shape === 'grid';
    const looks = JSON.stringify([
      model.looks.icons,
      model.looks.colours,
      model.players,
      model.words,
      model.pieces,
      board.shape,
      flipped,
      this.isDense,
    ]);
    return html`<div
      class="frame ${this.appearance.join(' ')}"
      style=${styleMap({
        '--columns': layout.width,
        '--rows': layout.height,
        '--board': ground,
        '--mover':
          mover === null || !model.looks.style ? undefined : colourOf(model, { shows: mover, owner: mover }),
      })}
    >
      ${backdrop(board, layout, isLined)}
      <div
        role="grid"
        aria-label="Board"
        aria-readonly=${this.disabled}
        @click=${(event: Event) => this.fire('pick', squareAt(event.target))}
        @contextmenu=${(event: Event) => this.ask(event)}
        @focusin=${(event: Event) => (this.cursor = squareAt(event.target)?.dataset.name)}
        @keydown=${(event: KeyboardEvent) => this.onKey(event, layout, cursor)}
        @pointerdown=${(event: PointerEvent) => this.onPress(event)}
        @pointermove=${(event: PointerEvent) => this.onDrag(event)}
        @pointerup=${(event: PointerEvent) => this.onRelease(event)}
        @pointerover=${({ target }: Event) => style === 'holed' && this.hover(target)}
        @pointerleave=${() => this.hover(null)}
        @pointercancel=${() => this.putDown()}
      >
        ${layout.rows.map((row) => html`<div role="row">${row.map((placed) => this.cell(placed, placed === cursor, looks))}</div>`)}
      </div>
      ${regionBorders(model, board, layout)}
    </div>`;
  }

  /** Of a large board, only the few cells that have changed are drawn again. */
  private cell(placed: Placed, isCursor: boolean, looks: string): unknown {
    const { name, column, row, token, tint, fog, moveNumber } = placed.square;
    const marks = Object.entries(this.marks).flatMap(([mark, names]) => (names.has(name) ? mark : []));
    const classes = [
      ...marks,
      (column + row) % 2 === 0 && 'dark',
      token && 'occupied',
      tint && 'tinted',
      column === this.hovered?.column && !token && marks.includes('target') && 'aimed',
      fog && 'fog',
      this.draggablePieces && token && marks.includes('playable') && 'draggable',
    ]
      .filter(Boolean)
      .join(' ');
    return guard(
      [JSON.stringify(placed), classes, isCursor, looks],
      () =>
        html`<div
          role="gridcell"
          data-name=${name}
          tabindex=${isCursor ? 0 : -1}
          aria-label=${labelOf(placed.square, marks)}
          aria-selected=${marks.includes('selected')}
          aria-description=${marks.includes('last') ? 'last move' : nothing}
          title=${this.isDense || token?.part ? [name, token?.part?.figure?.name].join(' ').trim() : nothing}
          class=${classes}
          .style=${`${at(placed)}${tint && isColour(tint) ? `; --tint: ${softened(tint)}` : ''}`}
        >
          ${token ? this.token(token) : nothing}${moveNumber ? html`<small>${moveNumber}</small>` : nothing}
          ${isPath(this.board) ? html`<i aria-hidden="true">${/\d+$/.exec(name) ?? name}</i>` : nothing}
        </div>`,
    );
  }

  private token(token: Token): TemplateResult {
    if (!token.part) return drawToken(this.model, token);
    const [columns, rows] = (token.part.figure?.heading ?? [1, 0]).map((step) =>
      this.flipped ? -step : step,
    );
    return drawSection(token.part, colourOf(this.model, token), offsetOf(this.board, columns, rows));
  }

  /** On a board of holes, the whole column shows where a piece would land. */
  private hover(target: EventTarget | null): void {
    this.hovered = this.board.squares.find(({ name }) => name === squareAt(target)?.dataset.name);
  }

  private fire(type: 'pick' | 'lift' | 'about', cell: HTMLElement | null): void {
    if (cell) this.dispatchEvent(new CustomEvent(type, { detail: cell.dataset.name }));
  }

  private ask(event: Event): void {
    const cell = squareAt(event.target);
    if (!cell?.matches('.occupied') || this.model.pieces.length + this.model.figures.length < 2) return;
    event.preventDefault();
    if (!this.drag?.token) this.fire('about', cell);
  }

  private onKey(event: KeyboardEvent, { rows }: Layout, cursor: Placed): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const y = rows.findIndex((row) => row.includes(cursor));
    const x = rows[y].indexOf(cursor);
    const isRing = this.board.shape === 'ring';
    const along = (step: number): Placed | undefined =>
      isRing ? rows[y].at((x + step) % rows[y].length) : rows[y][x + step];
    const distance = ({ square }: Placed): number => Math.abs(square.column - cursor.square.column);
    const nearestIn = (row: Placed[] = []): Placed | undefined =>
      row.toSorted((one, other) => distance(one) - distance(other))[0];
    const destinations: Record<string, Placed | undefined> = {
      ArrowUp: nearestIn(rows[y - 1]),
      ArrowDown: nearestIn(rows[y + 1]),
      ArrowLeft: along(-1),
      ArrowRight: along(1),
      Home: rows[y][0],
      End: rows[y].at(-1),
      PageUp: nearestIn(rows[0]),
      PageDown: nearestIn(rows.at(-1)),
    };
    if (event.key === 'Enter' || event.key === ' ') this.fire('pick', squareAt(event.target));
    else if (event.key === '?') this.ask(event);
    else if (event.key in destinations) {
      const { name } = (destinations[event.key] ?? cursor).square;
      this.cellOf(name)?.focus();
    } else return;
    event.preventDefault();
  }

  private onPress({ target, button, clientX, clientY }: PointerEvent): void {
    const from = squareAt(target);
    this.putDown();
    this.dropped = undefined;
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
      drag.token = drag.from.querySelector<SVGElement>(':scope > .token') ?? undefined;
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
    if (!drag?.token || to === drag.from) return;
    this.dropped = to?.dataset.name;
    this.fire('pick', to);
  }

  private putDown(): void {
    this.drag?.token?.style.removeProperty('translate');
    this.drag?.token?.style.removeProperty('z-index');
    this.drag = undefined;
  }
}

customElements.define('playout-grid', PlayoutGrid);
