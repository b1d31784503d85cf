import { css } from 'lit';

/** The cells, for each shape and style of board. `--x` and `--y` are a centre, in widths of a cell. */
export const gridStyles = css`
  :host {
    display: block;
    container-type: inline-size;
    user-select: none;
    -webkit-tap-highlight-color: transparent;
  }
  .frame {
    --cell: calc((100cqi - var(--gutter)) / var(--columns));
    --light: var(--playout-light-square, light-dark(#f0e3c8, #d5c7a9));
    --dark: var(--playout-dark-square, light-dark(#b48c64, #94724f));
    --rule: #8a6d4b;
    --edge: #5c4630;
    --hint: #14592f;
    position: relative;
    height: calc(var(--cell) * var(--rows));
    margin: 0 0 var(--gutter) var(--gutter);
    forced-color-adjust: none;
  }
  .frame.lined {
    --light: var(--playout-light-square, light-dark(#e6bf7a, #cfa862));
  }
  /* A named colour may be too dark for the pieces, or glare. */
  .frame.coloured {
    --light: oklch(from var(--board) clamp(0.6, l, 0.92) min(c, 0.12) h);
    --dark: oklch(from var(--light) calc(l - 0.14) c h);
    --rule: oklch(from var(--light) calc(l - 0.13) c h);
    --edge: oklch(from var(--light) 0.35 c h);
    --hint: #0b3a1e;
  }
  /* What is in sight must be well lighter than the fog. */
  .frame.coloured.foggy {
    --light: oklch(from var(--board) clamp(0.82, l, 0.92) min(c, 0.08) h);
  }
  .backdrop,
  .backdrop svg,
  [role='grid'] {
    position: absolute;
    inset: 0;
    overflow: visible;
  }
  .grid .backdrop {
    background: var(--light);
    box-shadow:
      0 0 0 2px var(--edge),
      0 4px 14px #0003;
    border-radius: 1px;
  }
  .backdrop span,
  [role='gridcell'] {
    position: absolute;
    left: calc(var(--x) * var(--cell));
    top: calc(var(--y) * var(--cell));
  }
  .backdrop span {
    display: grid;
    place-content: center;
    width: var(--gutter);
    height: var(--gutter);
    color: var(--faint);
    font-size: min(0.75rem, var(--cell) * 0.6);
    line-height: 1;
  }
  .dense .file {
    font-size: min(0.75rem, var(--cell) * 0.5);
  }
  .rank {
    translate: -100% -50%;
  }
  .file {
    translate: -50% 0;
  }
  [role='grid'] {
    touch-action: manipulation;
  }
  [role='gridcell'] {
    --ground: var(--light);
    --shade: var(--ground);
    --tall: 1;
    width: var(--cell);
    height: calc(var(--cell) * var(--tall));
    margin: calc(var(--cell) * var(--tall) / -2) 0 0 calc(var(--cell) / -2);
    background: var(--shade);
    outline: none;
  }
  .token,
  :where(.last, .tinted)::before,
  :where(.lit, .related, .selected, .told, .refused, .target, .winning)::after {
    position: absolute;
    inset: 0;
    margin: auto;
    pointer-events: none;
  }
  .token {
    z-index: 1;
  }
  .ghost {
    position: absolute;
    inset: 0;
    pointer-events: none;
  }

  .regions {
    position: absolute;
    inset: 0;
    overflow: visible;
    pointer-events: none;
  }
  .regions path {
    fill: none;
    stroke: var(--edge);
    stroke-width: clamp(1.5px, var(--cell) / 28, 4px);
    stroke-dasharray: 6 4;
    opacity: 0.7;
    vector-effect: non-scaling-stroke;
  }

  .plain [role='gridcell'] {
    box-shadow: 0 0 0 clamp(1px, var(--cell) / 60, 3px) var(--rule);
  }
  .chequered .dark {
    --ground: var(--dark);
  }

  .lined [role='gridcell'] {
    --ground: transparent;
  }
  .lined .token {
    scale: 1.2;
  }
  .lines {
    fill: none;
    stroke: #3b2c18;
    stroke-width: 1px;
    vector-effect: non-scaling-stroke;
    shape-rendering: crispEdges;
  }
  .lines.slanted {
    shape-rendering: auto;
  }
  .lines.bank {
    stroke-width: 2px;
  }
  .water {
    fill: color-mix(in srgb, var(--light) 35%, #8fc6e0);
    shape-rendering: crispEdges;
  }
  .links {
    fill: none;
    stroke: #3b2c18;
    stroke-width: 0.05;
  }
  .linked.lined .token {
    scale: 0.95;
  }
  .gapped:is(.plain, .chequered) .backdrop {
    background: none;
    box-shadow: none;
  }
  .flipped {
    --turned: 180deg;
  }
  .backdrop circle {
    fill: #3b2c18;
  }

  .holed.coloured {
    --light: oklch(from var(--board) clamp(0.5, l, 0.92) min(c, 0.17) h);
  }
  .holed:not(.coloured) {
    --light: var(--dark);
  }
  .holed .backdrop {
    border-radius: calc(var(--cell) / 8);
  }
  .frame.holed [role='gridcell'] {
    --ground: light-dark(#f6f4ef, #c9ccd2);
    background: radial-gradient(closest-side, var(--shade) 74%, var(--edge) 76% 80%, transparent 82%);
  }

  .comb {
    fill: var(--rule);
    stroke: var(--edge);
    stroke-width: 4px;
    stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }
  .hexagons [role='gridcell'] {
    --tall: 1.1547;
    clip-path: polygon(50% 1.5%, 98.5% 25.75%, 98.5% 74.25%, 50% 98.5%, 1.5% 74.25%, 1.5% 25.75%);
  }
  /* A piece that is dragged or slides must not be cut off at its cell's edge. */
  .hexagons [role='gridcell']:has(.token[style*='translate'], .sliding) {
    z-index: 3;
    clip-path: none;
    background: none;
  }

  .way {
    fill: none;
    stroke: var(--rule);
    stroke-width: 0.25;
  }
  .path [role='gridcell'] {
    border-radius: 50%;
    box-shadow: 0 0 0 2px var(--edge);
  }
  .path .token {
    scale: 0.78;
    margin-top: 6%;
  }
  i {
    position: absolute;
    inset: 4% 0 auto;
    color: #4a3a26;
    font-size: clamp(7px, var(--cell) / 6, 0.8rem);
    font-style: normal;
    line-height: 1.2;
    text-align: center;
  }
  small {
    position: absolute;
    z-index: 2;
    bottom: 4%;
    right: 7%;
    color: #4a3a26;
    font-size: clamp(7px, var(--cell) / 5, 1.1rem);
    line-height: 1.2;
  }
`;
