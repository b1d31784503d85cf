import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { Model, Token } from '../index.ts';
import type { SquareView } from '../internal.ts';
import { animate } from './animate.ts';
import { at, backdrop, regionBorders, styleOf } from './backdrop.ts';
import { borderStyles, drawBorders } from './borders.ts';
import { Dragging } from './dragging.ts';
import { drawSeeds, drawStack, heapStyles, drawJoined } from './heaps.ts';
import { drawSection, figureStyles } from './figures.ts';
import { gridStyles } from './grid-styles.ts';
import { markStyles } from './mark-styles.ts';
import type { Marks } from './marks.ts';
import { motionsBetween } from './motions.ts';
import { isPath, layOut, offsetOf, type Board, type Layout, type Placed } from './shapes.ts';
import { colourOf, drawToken, isColour, softened, tokenName, tokenStyles } from './tokens.ts';

function squareAt(target: EventTarget | null | undefined): HTMLElement | null {
  return target instanceof Element ? target.closest<HTMLElement>('[role=gridcell]') : null;
}

function nameAt(target: EventTarget | null): string | undefined {
  return target instanceof Element ? target.closest<HTMLElement>('[data-name]')?.dataset.name : undefined;
}

function labelOf({ name, token, tint, fog, moveNumber }: SquareView, marks: string[]): string {
  const { part } = token ?? {};
  return [
    name,
    token ? tokenName(token) : !fog && 'empty',
    token?.stack && `${token.stack.length} in all`,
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
 * Draws a board and knows nothing of moves. It fires `pick` with the name of a Square, a Side or a Corner for a click, a tap, Enter,
 * Space or a drop, `lift` when a drag starts, and `about` for the menu key, a right click, a long press or "?" on a piece.
 */
export class PlayoutGrid extends LitElement {
  static override styles = [tokenStyles, figureStyles, gridStyles, markStyles, borderStyles, heapStyles];
  static override properties = {
    model: { attribute: false },
    board: { attribute: false },
    marks: { attribute: false },
    previews: { attribute: false },
    mover: { attribute: false },
    flipped: { type: Boolean },
    disabled: { type: Boolean },
    draggablePieces: { type: Boolean },
    cursor: { state: true },
    hovered: { state: true },
    edge: { state: true },
    aimed: { state: true },
  };

  declare model: Model;
  declare board: Board;
  declare marks: Marks;
  /** By Square: those that a click there would cover with a shape. */
  declare previews: ReadonlyMap<string, string[]>;
  /** Whose piece a click would put down. */
  declare mover: string | null;
  declare flipped: boolean;
  declare disabled: boolean;
  declare draggablePieces: boolean;
  /** The one Square in the tab order. */
  declare private cursor: string | undefined;
  declare private hovered: SquareView | undefined;
  /** The same among the Sides and Corners. */
  declare private edge: string | undefined;
  /** A finger cannot hover, so its first tap in a groove, or with a shape, only shows what the second would lay. */
  declare private aimed: string | undefined;
  private isTouched = false;

  private readonly dragging = new Dragging({
    grab: (target) => {
      const from = squareAt(target);
      const token = from?.querySelector<SVGElement>(':scope > .token');
      this.dropped = undefined;
      // An unsteady click on a piece to be captured must not pick that piece up.
      const isFree = from?.matches('.occupied:not(.target), .draggable:has(.layer)');
      return this.draggablePieces && isFree && token
        ? { name: nameAt(from) ?? '', elements: [token] }
        : undefined;
    },
    lift: (name) => this.fire('lift', name),
    drop: (_, onto) => this.fire('pick', (this.dropped = onto)),
  });

  /** The Square on which a piece was last dropped by hand, and so has no way left to slide. */
  private dropped: string | undefined;

  private wasOnEdge = false;

  override willUpdate(changed: PropertyValues<this>): void {
    this.wasOnEdge = this.shadowRoot?.activeElement?.matches('button:focus-visible') ?? false;
    if (changed.has('board')) this.aimed = undefined;
  }

  override updated(changed: PropertyValues<this>): void {
    const before = changed.get('board');
    if (changed.has('marks') && this.wasOnEdge && !this.matches(':focus-within')) this.focusEdge();
    if (!before || changed.has('flipped')) return;
    const motions = motionsBetween(before, this.board);
    animate(
      motions.filter(({ kind, square }) => kind === 'leave' || square !== this.dropped),
      {
        cellOf: (name) => this.cellOf(name),
        draw: (token) => this.token(token, 1),
        chute:
          styleOf(this.model, this.board) === 'holed' ? this.renderRoot.querySelector('[role=grid]') : null,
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

  /** A Side that has been played is no longer a button, and the keyboard's place must not go with it. */
  private focusEdge(): void {
    const next = this.renderRoot.querySelector<HTMLElement>('button[tabindex="0"]');
    (next ?? this).focus();
  }

  /** Whether the cells are too small to show much round a piece, and too many to be found from the edge. */
  private get isDense(): boolean {
    return this.board.squares.length > 400;
  }

  private get appearance(): string[] {
    const { board, model, flipped } = this;
    const { ground } = model.looks;
    const style = styleOf(model, board);
    return [
      (board.shape === 'grid' || style === 'lined') && 'grid',
      style,
      model.board?.links !== undefined && 'linked',
      model.board?.cells !== undefined && 'gapped',
      flipped && 'flipped',
      ground !== undefined && isColour(ground) && 'coloured',
      model.hides && !model.piles && 'foggy',
      model.figures.length > 0 && 'aiming',
      this.previews.size > 0 && 'laying',
      this.isDense && 'dense',
    ].filter((name) => name !== false);
  }

  override render(): TemplateResult {
    const { board, model, flipped, mover } = this;
    const [{ ground }, style] = [model.looks, styleOf(model, board)];
    const layout = layOut(board, flipped);
    const cursor = layout.rows.flat().find(({ square }) => square.name === this.cursor) ?? layout.rows[0][0];

    const { dragging, aimed } = this;
    const looks = JSON.stringify([
      model.looks.icons,
      model.looks.colours,
      model.players,
      model.words,
      model.pieces,
      board.shape,
      style,
      flipped,
      this.isDense,
    ]);
    return html`<div
      class="frame ${this.appearance.join(' ')}"
      @pointerdown=${({ pointerType }: PointerEvent) => (this.isTouched = pointerType === 'touch')}
      style=${styleMap({
        '--columns': layout.width,
        '--rows': layout.height,
        '--board': ground,
        '--mover':
          mover === null || !(['lined', 'holed', 'dotted'].includes(style) || this.previews.size > 0)
            ? undefined
            : colourOf(model, { shows: mover, owner: mover }),
      })}
    >
      ${backdrop(model, board, layout)}
      <div
        role="grid"
        aria-label="Board"
        aria-readonly=${this.disabled}
        @click=${({ target, detail }: MouseEvent) => this.onAim(nameAt(target), detail > 0 && this.previews.size > 0)}
        @contextmenu=${(event: Event) => this.ask(event)}
        @focusin=${({ target }: Event) => this.onFocus(target)}
        @keydown=${(event: KeyboardEvent) => this.onKey(event, layout, cursor)}
        @pointerdown=${dragging}
        @pointermove=${dragging}
        @pointerup=${dragging}
        @pointerover=${({ target }: Event) => (style === 'holed' || this.previews.size > 0) && this.hover(target)}
        @pointerleave=${() => this.hover(null)}
        @pointercancel=${dragging}
      >
        ${layout.rows.map((row) => html`<div role="row">${row.map((placed) => this.cell(placed, placed === cursor, looks))}</div>`)}
      </div>
      ${regionBorders(model, board, layout)}
      <div
        @click=${({ target, detail }: MouseEvent) => this.onAim(nameAt(target), detail > 0 && style === 'grooved')}
        @focusin=${({ target }: Event) => (this.edge = nameAt(target))}
      >
        ${drawBorders(model, board, aimed ? { ...this.marks, selected: new Set([aimed]) } : this.marks, flipped, this.edge)}
      </div>
      <slot></slot>
    </div>`;
  }

  /** Of a large board, only the few cells that have changed are drawn again. */
  private cell(placed: Placed, isCursor: boolean, looks: string): unknown {
    const { name, column, row, token, tint, fog, moveNumber, owner } = placed.square;
    const { tall, isHanging } = placed;
    const marks = Object.entries(this.marks).flatMap(([mark, names]) => (names.has(name) ? mark : []));
    const classes = [
      ...marks,
      (column + row) % 2 === 0 && 'dark',
      token && 'occupied',
      tint && 'tinted',
      column === this.hovered?.column && !token && marks.includes('target') && 'aimed',
      this.previews.get(this.hovered?.name ?? this.aimed ?? '')?.includes(name) && 'covered',
      fog && 'fog',
      isHanging && 'hanging',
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
          .style=${[
            at(placed),
            tint && isColour(tint) && `--tint: ${softened(tint)}`,
            tall && `--tall: ${tall}`,
            owner && `--owner: ${colourOf(this.model, { shows: owner, owner })}`,
          ]
            .filter(Boolean)
            .join('; ')}
        >
          ${token ? this.token(token, tall ?? 1) : nothing}${moveNumber ? html`<small>${moveNumber}</small>` : nothing}
          ${isPath(this.board) && !owner ? html`<i aria-hidden="true">${/\d+$/.exec(name) ?? name}</i>` : nothing}
        </div>`,
    );
  }

  private token(token: Token, tall: number): TemplateResult {
    if (token.joins) return drawJoined(this.model, token);
    if (token.stack) return html`${drawStack(this.model, token)}`;
    if (this.board.fold && Number.isInteger(Number(token.shows))) return drawSeeds(Number(token.shows), tall);
    if (!token.part) return drawToken(this.model, token);
    const [columns, rows] = (token.part.figure?.heading ?? [1, 0]).map((step) =>
      this.flipped ? -step : step,
    );
    return drawSection(token.part, colourOf(this.model, token), offsetOf(this.board, columns, rows));
  }

  /** On a board of holes, the whole column shows where a piece would land. A shape shows where it would lie. */
  private hover(target: EventTarget | null): void {
    this.hovered = this.board.squares.find(({ name }) => name === squareAt(target)?.dataset.name);
  }

  private onFocus(target: EventTarget | null): void {
    this.cursor = squareAt(target)?.dataset.name;
    if (this.previews.size > 0) this.hover(target);
  }

  private fire(type: 'pick' | 'lift' | 'about', name: string | undefined): void {
    if (name !== undefined) this.dispatchEvent(new CustomEvent(type, { detail: name }));
  }

  private onAim(name: string | undefined, needsAiming: boolean): void {
    if (needsAiming && this.isTouched && name !== this.aimed) this.aimed = name;
    else this.fire('pick', name);
  }

  private ask(event: Event): void {
    const cell = squareAt(event.target);
    if (!cell?.matches('.occupied') || this.model.pieces.length + this.model.figures.length < 2) return;
    event.preventDefault();
    if (!this.dragging.isLifted) this.fire('about', nameAt(cell));
  }

  private onKey(event: KeyboardEvent, { rows }: Layout, cursor: Placed): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const y = rows.findIndex((row) => row.includes(cursor));
    const x = rows[y].indexOf(cursor);
    const isRing = this.board.shape === 'ring' && !this.board.fold;
    const along = (step: number): Placed | undefined =>
      isRing ? rows[y].at((x + step) % rows[y].length) : rows[y][x + step];
    const distance = (other: Placed): number =>
      Math.abs(this.board.fold ? other.x - cursor.x : other.square.column - cursor.square.column);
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
    if (event.key === 'Enter' || event.key === ' ') this.fire('pick', nameAt(event.target));
    else if (event.key === '?') this.ask(event);
    else if (event.key in destinations) {
      const { name } = (destinations[event.key] ?? cursor).square;
      this.cellOf(name)?.focus();
    } else return;
    event.preventDefault();
  }
}

customElements.define('playout-grid', PlayoutGrid);
