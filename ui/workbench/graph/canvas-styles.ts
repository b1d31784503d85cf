import { css } from 'lit';

export const canvasStyles = css`
  :host {
    position: relative;
    min-height: 0;
  }
  .frame {
    position: absolute;
    inset: 0;
    overflow: clip;
    contain: strict;
    cursor: grab;
    touch-action: none;
    user-select: none;
  }
  .sheet {
    width: max-content;
    transform-origin: 0 0;
  }
  @media (prefers-reduced-motion: no-preference) {
    .gliding {
      transition: transform 0.2s;
    }
  }
  svg {
    display: block;
    overflow: visible;
  }
  .sheet [role='button'] {
    outline: none;
    cursor: pointer;
  }
  /* Boxes have room to spare, so names grow as the picture shrinks. */
  .far svg :is(.node, .cluster) text {
    font-size: 14px;
  }
  .far svg .topic text {
    font-size: 13px;
  }
  /* Paler, not see-through: lines that share a track would add up to a lit one. */
  .has-selection svg .edge:not(.lit) path {
    color: color-mix(in srgb, currentColor 30%, var(--card));
  }
  .has-selection .topic:not(.lit) text {
    fill-opacity: 0.65;
  }
  .sheet .node.found text {
    text-decoration: underline;
  }
  .sheet .node.found:not(.selected, .upstream, .downstream, .both) .body {
    fill: var(--marked);
  }
  .sheet .node:hover .body {
    stroke: var(--accent);
  }
  .sheet [role='button']:focus-visible {
    outline: 3px solid var(--accent);
    outline-offset: 2px;
  }
  .sheet .cluster text:hover {
    text-decoration: underline;
  }
  .zoom {
    position: absolute;
    inset: auto 0.4rem 0.4rem auto;
    display: flex;
    gap: 0.2rem;
    border-radius: 0.5rem;
    background: var(--card);
  }
  .zoom button {
    min-width: 2rem;
    min-height: 2rem;
    padding: 0 0.4rem;
  }
`;
