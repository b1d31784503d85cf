import { css } from 'lit';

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
    --hint: #14592f;
    display: grid;
    grid-template: 'ranks board' auto '. files' var(--gutter) / var(--gutter) minmax(0, 1fr);
  }
  .ranks,
  .files {
    display: grid;
    grid-auto-rows: minmax(0, 1fr);
    grid-auto-columns: minmax(0, 1fr);
    place-items: center;
    color: var(--faint);
    font-size: min(0.75rem, var(--cell) * 0.6);
    line-height: 1;
  }
  .ranks {
    grid-area: ranks;
  }
  .files {
    grid-area: files;
    grid-auto-flow: column;
  }
  [role='grid'] {
    grid-area: board;
    box-shadow:
      0 0 0 2px #5c4630,
      0 4px 14px #0003;
    border-radius: 1px;
    forced-color-adjust: none;
    touch-action: manipulation;
  }
  [role='row'] {
    display: grid;
    grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
  }
  [role='gridcell'] {
    --ground: var(--light);
    --shade: var(--ground);
    position: relative;
    aspect-ratio: 1;
    background: var(--shade);
    outline: none;
  }
  [role='grid']:not(.chequered) [role='gridcell'] {
    box-shadow: 0 0 0 clamp(1px, var(--cell) / 60, 3px) #8a6d4b;
  }
  .chequered .dark {
    --ground: var(--dark);
  }
  .playable {
    cursor: pointer;
  }
  .draggable {
    cursor: grab;
    touch-action: none;
  }
  [role='gridcell'].last {
    --shade: color-mix(in srgb, var(--ground) 55%, #e6dc4a);
  }
  [role='gridcell'].tinted {
    --shade: color-mix(in srgb, var(--ground) 45%, var(--tint));
  }
  [role='gridcell'].lit {
    --shade: color-mix(in srgb, var(--ground) 40%, #6aa5ff);
  }
  [role='gridcell'].related:not(.lit) {
    --shade: color-mix(in srgb, var(--ground) 70%, #6aa5ff);
  }
  [role='gridcell'].selected {
    --shade: color-mix(in srgb, var(--ground) 45%, #5fae6c);
  }
  @media (hover: hover) {
    .playable:hover {
      background: color-mix(in srgb, var(--shade) 78%, #5fae6c);
    }
  }
  .token,
  [role='gridcell']::before,
  [role='gridcell']::after {
    position: absolute;
    inset: 0;
    pointer-events: none;
  }
  .token {
    z-index: 1;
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
  .selected::after {
    content: '';
    border: max(2px, var(--cell) / 22) solid var(--hint);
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
  small {
    position: absolute;
    z-index: 2;
    bottom: 3%;
    right: 6%;
    color: #4a3a26;
    font-size: clamp(7px, var(--cell) / 5, 1.1rem);
    line-height: 1.2;
  }
`;
