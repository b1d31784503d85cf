import { css, html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Model } from '../index.ts';
import type { BorderView } from '../internal.ts';
import { at } from './backdrop.ts';
import type { Marks } from './marks.ts';
import { rove } from './roving.ts';
import type { Board } from './shapes.ts';
import { LIES } from './spots.ts';
import { colourOf } from './tokens.ts';

/** The Sides and Corners of a grid: walls in grooves where there are pieces, and otherwise lines between dots. */

function shapeOf({ across, up }: BorderView): string {
  return Number.isInteger(across) ? (Number.isInteger(up) ? 'corner' : 'vertical') : 'horizontal';
}

export function drawBorders(
  model: Model,
  { columns, rows, borders }: Board,
  { playable, selected }: Marks,
  isFlipped: boolean,
  cursor: string | undefined,
): TemplateResult | typeof nothing {
  if (!borders) return nothing;
  const place = ({ across, up }: BorderView): string =>
    at(isFlipped ? { x: columns - across, y: up } : { x: across, y: rows - up });
  const open = borders
    .flatMap((border) => [
      { border, name: border.name, shape: shapeOf(border) },
      ...LIES.map((lie) => ({ border, name: `${border.name}, ${lie}`, shape: `long ${lie}` })),
    ])
    .filter(({ name }) => playable.has(name));
  const stop = open.find(({ name }) => name === cursor) ?? open.at(0);
  const marked = (border: BorderView): TemplateResult | typeof nothing => {
    const { name, mark, by, isLast } = border;
    const colour =
      by && model.pieces.length === 0 ? `; --colour: ${colourOf(model, { shows: by, owner: by })}` : '';
    return mark === undefined
      ? nothing
      : html`<b
          role="img"
          aria-label="${name}, ${mark}"
          class="${shapeOf(border)} ${isLast ? 'latest' : ''}"
          .style=${place(border) + colour}
        ></b>`;
  };
  return html`<div class="borders" role="group" aria-label="Between the squares" @keydown=${rove}>
    ${borders.map(marked)}
    ${repeat(
      open,
      ({ name }) => name,
      (each) =>
        html`<button
          data-name=${each.name}
          aria-label="${each.name}, legal move"
          tabindex=${each === stop ? 0 : -1}
          class="${each.shape} ${selected.has(each.name) ? 'chosen' : ''}"
          .style=${place(each.border)}
        ></button>`,
    )}
  </div>`;
}

export const borderStyles = css`
  .borders {
    position: absolute;
    /* A button at the edge reaches past the board, and must not widen the page. */
    inset: -0.6rem;
    overflow: clip;
    pointer-events: none;
  }
  .borders > * {
    position: absolute;
    z-index: 2;
    left: calc(var(--x) * var(--cell) + 0.6rem);
    top: calc(var(--y) * var(--cell) + 0.6rem);
    width: var(--length);
    height: var(--thick);
    margin: calc(var(--thick) / -2) 0 0 calc(var(--length) / -2);
    --length: calc(var(--cell) - var(--thick) + 1px);
  }
  .borders .vertical {
    rotate: 90deg;
  }
  .borders .corner {
    --length: var(--thick);
  }
  .borders b,
  .borders button::after {
    background: var(--colour, var(--wall));
  }
  .borders button {
    padding: 0;
    border: none;
    outline: none;
    background: none;
    pointer-events: auto;
    cursor: pointer;
  }
  /* One reaches for the pointer, and the other shows what would be laid. */
  .borders button::before,
  .borders button::after {
    content: '';
    position: absolute;
    inset: 0;
  }
  .borders button::before {
    inset: -30% 0;
  }
  .borders button::after {
    opacity: 0;
    pointer-events: none;
  }
  .borders button:is(:focus-visible, .chosen)::after {
    outline: 2px solid #1250b5;
    opacity: 0.8;
  }
  @media (hover: hover) {
    .borders button:hover::after {
      opacity: 0.7;
    }
  }
  /* The button is half of the Side before its Corner, and reaches over half of the one after. */
  .borders .long {
    --length: calc((var(--cell) - var(--thick)) / 2);
    margin-left: calc(var(--cell) / -2);
    transform-origin: calc(var(--cell) / 2) 50%;
  }
  .borders .long::before {
    width: var(--cell);
  }
  .borders .long::after {
    left: calc(var(--length) * -1);
    width: calc(2 * var(--cell) - var(--thick));
  }

  .frame.grooved {
    --thick: calc(var(--cell) / 5);
    --wall: #f0a63c;
  }
  .grooved .borders {
    overflow: visible;
    inset: -0.6rem 0 0 -0.6rem;
  }
  .grooved .backdrop {
    background: #5c4630;
  }
  .frame.grooved [role='gridcell'] {
    border-radius: 12%;
    box-shadow: none;
    scale: 0.8;
  }
  .grooved [role='gridcell']:has(.token) {
    z-index: 3;
  }
  .grooved .latest {
    --colour: #ffd23e;
  }

  .frame.dotted {
    --thick: calc(var(--cell) / 13);
    --wall: var(--mover, #3b2c18);
    --light: light-dark(#fffdf6, #e6e1d3);
    --cell: calc((100cqi - 2 * var(--gutter)) / var(--columns));
    margin: calc(var(--gutter) / 2) calc(var(--gutter) / 2) calc(var(--gutter) * 1.5)
      calc(var(--gutter) * 1.5);
  }
  .dotted .backdrop {
    box-shadow: 0 0 0 calc(var(--gutter) / 2) var(--light);
  }
  .dotted .backdrop .rank {
    margin-left: calc(var(--gutter) / -2.5);
  }
  .dotted .backdrop .file {
    margin-top: calc(var(--gutter) / 2.5);
  }
  .frame.dotted [role='gridcell'] {
    box-shadow: none;
    background: none;
  }
  .dotted .backdrop svg {
    z-index: 3;
    pointer-events: none;
  }
  .dotted .borders :not(.corner, .long) {
    --length: var(--cell);
  }
  .dotted .borders button:not(.corner, .long)::before {
    inset: calc((var(--thick) - var(--cell)) / 2) 0;
    clip-path: polygon(0 50%, 50% 0, 100% 50%, 50% 100%);
  }
  .dotted .latest {
    box-shadow: 0 0 0 calc(var(--thick) / 2) #ffd23e99;
  }
  .dotted .token {
    inset: 10%;
    border-radius: 8%;
    background: color-mix(in srgb, var(--colour) 55%, transparent);
  }
  .dotted .token g {
    display: none;
  }
`;
