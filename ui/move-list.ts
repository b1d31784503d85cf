import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Scene } from '../protocols/session.ts';
import { moveListStyles } from './move-list-styles.ts';
import { sheetOf, type Item, type Place } from './move-sheet.ts';
import { theme } from './theme.ts';

/** How many moves are listed at first, and how many more each time that earlier ones are asked for. */
const PAGE = 300;

/**
 * The moves and their variations. It fires `browse` with a `Place`. Of a long game only the
 * latest moves are drawn, so that a move costs the same however late it comes.
 */
class MoveList extends LitElement {
  static override styles = [theme, moveListStyles];
  static override properties = { scene: { attribute: false }, most: { state: true } };

  declare scene: Scene;
  declare private most: number;

  constructor() {
    super();
    this.most = PAGE;
  }

  override updated(changed: PropertyValues): void {
    const list = this.renderRoot.querySelector('.scroll');
    if (!list || !changed.has('scene')) return;
    if (!this.scene.isBrowsing) return void (list.scrollTop = 0);
    // `scrollIntoView` would move the page too.
    const shown = list.querySelector('[aria-current=true]') ?? list.querySelector('[role=listitem]') ?? list;
    const [inner, outer] = [shown.getBoundingClientRect(), list.getBoundingClientRect()];
    list.scrollTop += Math.min(0, inner.top - outer.top - 8) + Math.max(0, inner.bottom - outer.bottom + 8);
  }

  override render(): TemplateResult {
    const { items, shown, asides } = sheetOf(this.scene);
    const start = Math.min(items.length - this.most, shown - 1);
    const first = Math.max(
      0,
      items.findLastIndex(({ number }, index) => number && index <= start),
    );
    const drawn = [...items.entries()].slice(first, first + 2 * this.most);
    const asidesAt = (index: number): unknown => asides.get(index)?.map((moves) => this.aside(moves));
    const { players } = this.scene.model;
    // Of two columns it is plain whose each is.
    const isHeaded = players.length > 2 && items.some(({ seat }) => seat >= 0);
    return html`<div class="card scroll" tabindex="0">
      <div .style=${`--seats: ${Math.max(players.length, 1)}`}>
        ${isHeaded ? html`<div class="heads" aria-hidden="true"><span></span>${players.map((player) => html`<span>${player}</span>`)}</div>` : nothing}
        ${first > 0 ? html`<button class="more" @click=${() => (this.most += PAGE)}>Earlier moves</button>` : nothing}
        <div role="list" aria-label="Moves">
          ${repeat(
            drawn,
            ([index]) => index,
            ([index, item]) => [this.item(item, index + 1 === shown), asidesAt(index)],
          )}
          ${asidesAt(items.length)}
        </div>
        ${items.length + asides.size === 0 ? html`<p>No moves yet</p>` : nothing}
      </div>
    </div>`;
  }

  private item(item: Item, isShown: boolean): TemplateResult {
    const { seat, number, line } = item;
    const who =
      seat < 0 && line.mover !== null && !(line.short ?? line.notation).startsWith(`${line.mover} `);
    return html`${number ? html`<span class="number" aria-hidden="true">${number}.</span>` : nothing}
      <span
        role="listitem"
        class=${classMap({ long: seat < 0 })}
        .style=${seat < 0 ? '' : `grid-column: ${seat + 2}`}
      >
        ${this.move(item, { isShown, prefix: who ? line.mover : null })}
      </span>`;
  }

  private aside(moves: Item[]): TemplateResult {
    const prefixOf = ({ number, round }: Item, index: number): string | null =>
      number ? `${number}.` : index === 0 ? `${round}…` : null;
    return html`<div class="aside" role="group" aria-label="Variation">
      ${moves.map((item, index) => this.move(item, { prefix: prefixOf(item, index), isTabStop: index === 0 }))}
    </div>`;
  }

  /** As a button, it would have the name of the one that plays that move. */
  private move(
    { line: { notation, short }, place }: Item,
    {
      isShown = false,
      isTabStop = false,
      prefix,
    }: { isShown?: boolean; isTabStop?: boolean; prefix: string | null },
  ): TemplateResult {
    return html`<button
      role="link"
      class="move"
      tabindex=${isTabStop ? 0 : -1}
      aria-label=${notation}
      title=${short ? notation : nothing}
      aria-current=${isShown}
      @click=${() => this.browse(place)}
    >
      ${prefix ? html`<small>${prefix}</small>` : nothing}${short ?? notation}
    </button>`;
  }

  private browse(detail: Place): void {
    // The move that was pressed may be drawn elsewhere next, and the keyboard's place must not go with it.
    this.renderRoot.querySelector<HTMLElement>('.scroll')?.focus({ preventScroll: true });
    this.dispatchEvent(new CustomEvent('browse', { detail }));
  }
}

customElements.define('playout-move-list', MoveList);
