import { css } from 'lit';

export const boardStyles = css`
  :host {
    container-type: inline-size;
  }
  .layout {
    --gutter: 1.25rem;
    --tallest: max(14rem, var(--playout-board-height, 100svh - 10rem));
    --widest: calc(min(var(--tallest) / var(--rows), 9rem) * var(--columns) + var(--gutter));
    display: grid;
    grid-template-columns: minmax(0, max(var(--widest), 20rem));
    justify-content: center;
    gap: 0.75rem 1.75rem;
    /* Room for the board's edge and for focus rings. */
    padding: 3px;
  }
  .layout.ordering {
    --tallest: max(14rem, var(--playout-board-height, 100svh - 10rem) - var(--under, 0rem));
  }
  /* Orders under the squares must be in sight with them. */
  @container (width < 44rem) {
    .ordering {
      --under: 6.5rem;
    }
    /* And so must the clocks. */
    .players {
      order: -1;
    }
    /* Nothing comes and goes above these, or they would move from under a finger. */
    .layout:not(.ordering) .steps {
      order: -2;
    }
  }
  .layout.trayed {
    --tallest: max(14rem, (var(--playout-board-height, 100svh - 10rem) - 1.5rem) * 0.87);
  }
  .layout.shaped {
    --tallest: max(14rem, (var(--playout-board-height, 100svh - 10rem) - 1.5rem) * 0.8);
  }
  .layout.clothed {
    --gutter: 0rem;
    --widest: max(var(--tallest) * 1.35, 34rem);
  }
  .layout.boardless {
    --widest: 32rem;
  }
  .surface {
    position: relative;
  }
  playout-grid {
    max-width: var(--widest);
    margin: 2px auto 0;
  }
  .window.zoomed {
    max-width: var(--widest);
    margin: auto;
    aspect-ratio: var(--columns) / var(--rows);
    overflow: auto;
    overscroll-behavior: contain;
  }
  .zoomed playout-grid {
    width: calc(var(--zoom) * 100%);
    max-width: none;
  }
  playout-leaflet {
    position: absolute;
  }
  .side,
  .turn,
  .facts {
    display: flex;
    flex-direction: column;
    gap: 0.6rem;
  }
  .turn {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: none;
  }
  .turn:not(:has(*)) {
    display: none;
  }
  .notice {
    order: -1;
  }
  .notice:not(:has(*)) {
    position: absolute;
  }
  .history {
    display: contents;
  }
  .moves {
    max-height: 12rem;
  }
  /* Under the squares there is room for the moves beside the rest. */
  @container (30rem <= width < 44rem) {
    .layout:not(.boardless) .side {
      display: grid;
      grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
    }
    .layout:not(.boardless) .history {
      display: flex;
      flex-direction: column;
      gap: inherit;
    }
    .layout:not(.ordering) .side > * {
      grid-column: 1;
    }
    .layout:not(.ordering) .side > .history {
      grid-area: 1 / 2 / span 4;
    }
    /* A refusal needs the whole width for its sentence to be in sight. */
    .ordering .notice,
    .layout .side > .notice:has(.wrong) {
      grid-column: 1 / -1;
    }
    .layout:not(.ordering) .notice:has(.wrong) ~ .history {
      grid-row-start: 2;
    }
    .layout.ordering {
      grid-template-columns: minmax(0, max(var(--widest), 34rem));
    }
    .ordering .messages {
      order: -1;
      grid-area: 1 / 2;
      min-height: 6rem;
      max-height: none;
      contain: size;
    }
    .layout.ordering .notice {
      grid-row: 2;
    }
    .layout:not(.boardless) .moves {
      flex: 1;
      min-height: 5.25rem;
      max-height: none;
      contain: size;
    }
  }
  @container (width >= 44rem) {
    .layout:not(.boardless) {
      grid-template-columns: minmax(0, max(var(--widest), 20rem)) clamp(16rem, 30cqi, 22rem);
    }
    .layout:not(.boardless) .bar {
      margin-left: var(--gutter);
    }
    .layout:not(.boardless) .notice {
      order: 0;
    }
    .layout:not(.boardless) .moves {
      flex: 1 1 0;
      min-height: 6rem;
      max-height: none;
      contain: size;
    }
  }

  .bar {
    container-type: inline-size;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0.4rem 0.75rem;
    margin-top: 0.4rem;
  }
  [role='status'] {
    flex: 100 1 9rem;
    margin: 0;
    font-size: 1.15rem;
    font-weight: 600;
    line-height: 1.2;
    overflow-wrap: anywhere;
  }
  [role='status'].over {
    color: var(--accent);
  }
  .controls {
    display: flex;
    flex: 1 1 auto;
    flex-wrap: wrap;
    gap: 0.35rem;
  }
  .zoom {
    display: contents;
  }
  .controls button {
    display: flex;
    flex: 1 1 auto;
    align-items: center;
    justify-content: center;
    gap: 0.3rem;
    padding-inline: 0.6rem;
    white-space: nowrap;
  }
  .controls svg {
    width: 1.2rem;
    fill: currentColor;
  }
  .controls > :not(:last-child) span {
    display: none;
  }
  @container (width < 36rem) {
    .controls button span {
      display: none;
    }
    .controls {
      gap: 0.25rem;
    }
    .controls button {
      padding-inline: 0.5rem;
    }
  }
  @container (width >= 34rem) {
    .table:not(:has(.zoomed)) .zoom {
      display: none;
    }
  }

  .players {
    container-type: inline-size;
    margin: 0;
    padding-block: 0.35rem;
    list-style: none;
  }
  .players li {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 0.5rem;
    min-height: 2.25rem;
  }
  /* A dark piece needs a light ground, in a dark page too. */
  .card .token {
    border-radius: 18%;
    background: light-dark(transparent, #b9ad94);
  }
  .players .token {
    flex: none;
    width: 1.5rem;
  }
  .players b {
    flex: 1 1 auto;
  }
  .captures {
    display: flex;
    flex-basis: 100%;
    padding: 0 0 0.2rem 2rem;
    flex-wrap: wrap;
    gap: 2px;
  }
  .pile {
    display: flex;
    align-items: center;
    color: var(--faint);
    font-size: 0.7rem;
  }
  .badge {
    padding: 0.1rem 0.55rem;
    border-radius: 1rem;
    background: var(--accent);
    color: var(--card);
    font-size: 0.75rem;
    font-weight: 600;
    white-space: nowrap;
  }
  /* Where a name would not fit beside it, the badge is a dot. */
  @container (width < 18rem) {
    .players .badge {
      padding: 0.35rem;
      font-size: 0;
    }
  }
  @container (width < 24rem) {
    .players:has(.standing-value) .badge {
      padding: 0.35rem;
      font-size: 0;
    }
  }
  dl {
    display: grid;
    grid-template-columns: auto auto;
    gap: 0.2rem 1rem;
    margin: 0;
  }
  dt {
    color: var(--faint);
  }
  dd {
    margin: 0;
    font-weight: 600;
    text-align: right;
  }
  .events {
    display: flex;
    flex-wrap: wrap;
    gap: 0.35rem;
    max-height: 14rem;
    margin: -3px;
    padding: 3px;
    overflow-y: auto;
  }
  .events button {
    flex: 1 1 auto;
  }
  .hint {
    margin: 0;
    border-left: 4px solid var(--accent);
    font-size: 0.9rem;
  }
  .ending p {
    margin: 0;
  }
  .ending blockquote {
    max-height: 4.3em;
    margin-bottom: 0.2rem;
    overflow-y: auto;
    font-size: 0.95rem;
  }
  .browsing p {
    margin: 0 0 0.3rem;
  }
  .browsing button {
    min-height: 2rem;
  }
  .messages {
    flex: none;
    max-height: 9rem;
    overflow-y: auto;
    color: var(--faint);
    font-size: 0.875rem;
  }
  .messages p {
    margin: 0;
  }
  .messages p + p {
    margin-top: 0.3rem;
  }
  .messages .latest {
    color: var(--ink);
    font-weight: 600;
  }

  .veil {
    position: absolute;
    z-index: 4;
    inset: 0 0 var(--gutter) var(--gutter);
    display: grid;
    place-items: center;
    background: #0005;
  }
  [role='dialog'] {
    max-width: 96%;
    box-shadow: 0 8px 30px #0006;
    text-align: center;
  }
  [role='dialog'] h2 {
    margin: 0;
    font-size: 1rem;
  }

  .curtain {
    background: #0003;
  }
  .boardless .veil {
    position: static;
    background: none;
  }
  .curtain .card {
    display: grid;
    gap: 0.6rem;
    padding: 1.1rem 1.4rem;
  }
  .curtain .main {
    border-color: transparent;
    background: var(--accent);
    color: var(--card);
    font-weight: 600;
  }
  .options {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 0.35rem;
    max-height: 16rem;
    margin: 0.4rem 0;
    padding: 3px;
    overflow-y: auto;
  }
  .options button {
    min-width: 2.5rem;
    padding-inline: 0.4rem;
  }
  .options .token {
    width: clamp(2.75rem, 7cqi, 4.25rem);
    margin: auto;
  }
`;
