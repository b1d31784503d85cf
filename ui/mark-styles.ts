import { css } from 'lit';

/** How a cell shows its marks. */
export const markStyles = css`
  .aiming {
    cursor: crosshair;
  }
  .playable {
    cursor: pointer;
  }
  .draggable {
    cursor: grab;
    touch-action: none;
  }
  [role='gridcell'].fog {
    --ground: color-mix(in srgb, var(--light) 40%, #5f6b7c);
    --rule: color-mix(in srgb, var(--ground) 88%, black);
  }
  [role='gridcell'].last {
    --shade: color-mix(in srgb, var(--ground) 55%, #e6dc4a);
  }
  [role='gridcell'].tinted {
    --shade: color-mix(in srgb, var(--ground) 45%, var(--tint));
  }
  [role='gridcell'].reach {
    --shade: color-mix(in srgb, var(--ground) 50%, #7fd98d);
  }
  [role='gridcell'].winning {
    --shade: color-mix(in srgb, var(--ground) 45%, #ffd23e);
  }
  [role='gridcell'].lit {
    --shade: color-mix(in srgb, var(--ground) 40%, #6aa5ff);
  }
  [role='gridcell'].related:not(.lit) {
    --shade: color-mix(in srgb, var(--ground) 70%, #6aa5ff);
  }
  [role='gridcell'].selected:not(:has(.section)) {
    --shade: color-mix(in srgb, var(--ground) 45%, #5fae6c);
  }
  @media (hover: hover) {
    .playable:hover,
    .aiming [role='gridcell']:hover {
      background: color-mix(in srgb, var(--shade) 78%, #5fae6c);
    }
  }

  /* Each mark has a shape as well as a colour: a corner, a frame, a dashed frame, a dot or a ring. */
  .last::before {
    content: '';
    background: linear-gradient(225deg, #5d5410b0 8%, transparent 8.5%);
  }
  .tinted::before {
    content: '';
    inset: 6%;
    border: max(1px, var(--cell) / 40) solid color-mix(in srgb, var(--tint) 60%, black);
    border-radius: 18%;
    opacity: 0.6;
  }
  :is(.dense, .lined) .tinted.occupied::before {
    z-index: 2;
    inset: 0;
    background: var(--tint);
    opacity: 0.7;
  }
  .lined .tinted.occupied::before {
    border-radius: 50%;
    opacity: 0.4;
  }
  .lit::after,
  .related::after {
    content: '';
    inset: 4%;
    border: max(2px, var(--cell) / 22) dotted #123f8c;
  }
  .lit::after {
    border-style: double;
    border-width: max(4px, var(--cell) / 12);
  }
  .selected:not(:has(.section))::after {
    content: '';
    border: max(2px, var(--cell) / 22) solid var(--hint);
  }
  .told::after {
    content: '';
    z-index: 2;
    inset: -14%;
    border: max(2px, var(--cell) / 12) solid #e8590c;
    border-radius: 50%;
  }
  .reach:not(.occupied, .told)::after {
    content: '';
    position: absolute;
    inset: 40%;
    border-radius: 50%;
    background: var(--hint);
  }
  .winning::after {
    content: '';
    z-index: 2;
    border: max(2px, var(--cell) / 32) solid #0b7a35;
  }
  :is(.hexagons, .path, .holed, .lined) .winning::after {
    border-width: max(3px, var(--cell) / 14);
    border-color: #3ee07a;
    box-shadow:
      0 0 0 1.5px #0b3a1e,
      inset 0 0 0 1.5px #0b3a1e;
  }
  .refused::after {
    content: '';
    border: max(2px, var(--cell) / 22) dashed #b3261e;
  }
  [role='gridcell'].target::after {
    content: '';
    inset: 36%;
    border: none;
    border-radius: 50%;
    background: var(--hint);
    opacity: 0.6;
  }
  [role='gridcell'].target.occupied::after {
    inset: 1%;
    border: max(2px, var(--cell) / 13) solid var(--hint);
    background: none;
  }
  [role='gridcell']:focus-visible {
    z-index: 2;
    outline: 3px solid #1250b5;
    outline-offset: -3px;
    box-shadow: 0 0 0 2px white;
  }

  /* Where cells are not square, nor are their frames. */
  :is(.hexagons, .path, .holed, .lined) [role='gridcell']:not(.target)::after {
    inset: 5%;
    aspect-ratio: 1;
    border-radius: 50%;
  }
  .hexagons [role='gridcell']::after {
    aspect-ratio: 1;
  }
  .hexagons [role='gridcell']:focus-visible {
    outline-offset: calc(var(--cell) / -6);
  }
  :is(.hexagons, .path, .holed, .lined) .last::before {
    z-index: 2;
    inset: 36%;
    aspect-ratio: 1;
    border: 2px solid white;
    border-radius: 50%;
    background: none;
    box-shadow: 0 0 0 1.5px #18181b;
  }
  /* What is written on a piece must stay legible. */
  :is(.hexagons, .path, .holed, .lined) .last:has(text)::before {
    inset: 3%;
  }
  .lined [role='gridcell'].last {
    --shade: transparent;
  }
  .last:has(.number, .section)::before {
    display: none;
  }
  @media (hover: hover) {
    .lined .playable:not(.occupied):hover {
      border-radius: 50%;
      background: color-mix(in srgb, var(--mover) 55%, transparent);
    }
    .frame.holed .aimed {
      --shade: color-mix(in srgb, var(--mover) 55%, var(--ground));
    }
  }
`;
