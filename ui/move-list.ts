import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Model } from '../index.ts';
import type { Line } from '../protocols/session.ts';
import { theme } from './theme.ts';

/** How many moves are listed at first, and how many more each time that earlier ones are asked for. */
const PAGE = 300;

interface Item {
  index: number;
  notation: string;
  /** Its column, or -1 if it takes a whole line. */
  seat: number;
  /** Only the first move of a round has one. */
  number?: number;
}

/** Short notation is set in rounds, one column to a player; English, or a numbered move, takes a line. */
function itemsOf({ players, looks }: Model, history: Line[]): Item[] {
  const lines = history.filter(({ isTimePassing }) => !isTimePassing);
  const isShort =
    !looks.moveNumbers && lines.every(({ notation, mover }) => mover === null || notation.length <= 10);
  let [count, previous] = [0, Infinity];
  return lines.map(({ notation, mover }, index) => {
    const seat = isShort && mover !== null ? players.indexOf(mover) : -1;
    const number = seat <= previous || previous < 0 ? ++count : undefined;
    previous = seat;
    return { index, notation, seat, number };
  });
}

function drawItem({ notation, seat, number }: Item): TemplateResult {
  return html`${number ? html`<span class="number" aria-hidden="true">${number}.</span>` : nothing}
    <span
      role="listitem"
      class=${classMap({ long: seat < 0 })}
      .style=${seat < 0 ? '' : `grid-column: ${seat + 2}`}
      >${notation}</span
    >`;
}

const styles = css`
  :host {
    display: flex;
  }
  /* Reversed, it stays scrolled to its end when its size changes. */
  .card {
    display: flex;
    flex: 1;
    flex-direction: column-reverse;
    overflow-y: auto;
    font-size: 0.9rem;
  }
  .card > div {
    margin-bottom: auto;
  }
  p {
    margin: 0;
    color: var(--faint);
  }
  button {
    width: 100%;
    margin-bottom: 0.4rem;
  }
  [role='list'] {
    display: grid;
    grid-template-columns: auto repeat(var(--seats), 1fr);
    gap: 0.2rem 0.75rem;
  }
  .number {
    grid-column: 1;
    color: var(--faint);
    text-align: right;
  }
  .long {
    grid-column: 2 / -1;
  }
  [role='listitem']:last-of-type {
    font-weight: 700;
  }
`;

/** The moves so far. Of a long game only the latest are drawn, so that a move costs the same however late it comes. */
class MoveList extends LitElement {
  static override styles = [theme, styles];
  static override properties = {
    model: { attribute: false },
    history: { attribute: false },
    most: { state: true },
  };

  declare model: Model;
  declare history: Line[];
  declare private most: number;

  constructor() {
    super();
    this.most = PAGE;
  }

  override updated(changed: PropertyValues): void {
    const card = this.renderRoot.querySelector('.card');
    if (card && changed.has('history')) card.scrollTop = 0;
  }

  override render(): TemplateResult {
    const items = itemsOf(this.model, this.history);
    const first = Math.max(
      0,
      items.findLastIndex(({ index, number }) => number && index <= items.length - this.most),
    );
    return html`<div class="card" tabindex="0">
      <div>
        ${first > 0 ? html`<button @click=${() => (this.most += PAGE)}>Earlier moves</button>` : nothing}
        <div role="list" aria-label="Moves" .style=${`--seats: ${Math.max(this.model.players.length, 1)}`}>
          ${repeat(items.slice(first), ({ index }) => index, drawItem)}
        </div>
        ${items.length === 0 ? html`<p>No moves yet</p>` : nothing}
      </div>
    </div>`;
  }
}

customElements.define('playout-move-list', MoveList);
