import { css, html, svg, type TemplateResult } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import type { Model, Token } from '../index.ts';
import { drawToken, colourOf } from './tokens.ts';

/** Cells that hold many things: seeds in a pit, and checkers in a stack; and cells that hold part of a shape. */

const MOST_SEEDS = 48;
const SEED_COLOURS = ['#d9c9a3', '#8fb8a2', '#c9845c', '#9fb4d6', '#e4b84f'];
/** So many checkers fit on a point, and so many layers show on a square. */
const TALLEST = 5;

/** Seeds lie as in a sunflower, so one more leaves the others where they are. A store is `tall` times as long as it is wide. */
export function drawSeeds(count: number, tall: number): TemplateResult {
  const shown = Math.min(count, MOST_SEEDS);
  const spread = Math.min(9, 30 / Math.sqrt(shown));
  const seeds = Array.from({ length: shown }, (_, index) => {
    const [angle, radius] = [index * 2.39996, spread * Math.sqrt(index + 0.4)];
    return svg`<circle cx=${radius * Math.cos(angle)} cy=${radius * Math.sin(angle) * tall} r="8" fill=${SEED_COLOURS[index % SEED_COLOURS.length]} />`;
  });
  return html`<svg class="token seeds" viewBox="-50 ${-50 * tall} 100 ${100 * tall}" aria-hidden="true">
      ${seeds}</svg
    ><em aria-hidden="true">${count}</em>`;
}

/** The top one comes first, since that is the one that slides and is dragged. */
export function drawStack(model: Model, { shows, stack = [] }: Token): TemplateResult[] {
  const layers = stack.slice(-TALLEST).map((owner, layer, { length }) => {
    const isCounted = layer === length - 1 && stack.length > TALLEST;
    const token = { shows: isCounted ? String(stack.length) : (owner ?? shows), owner };
    return html`<span class="token layer" style=${styleMap({ '--layer': layer })}
      >${drawToken(model, token)}</span
    >`;
  });
  return layers.reverse();
}

/** It reaches to the edge of its cell where its shape goes on. */
export function drawJoined(model: Model, token: Token): TemplateResult {
  const inset = ['0,1', '1,0', '0,-1', '-1,0'].map((step) =>
    token.joins?.some((each) => each.join() === step) ? '-1px' : '7%',
  );
  return html`<span class="token joined" style=${styleMap({ '--colour': colourOf(model, token) })}
    ><span style=${styleMap({ inset: inset.join(' ') })}></span
  ></span>`;
}

export const heapStyles = css`
  .joined {
    rotate: var(--turned, 0deg);
  }
  .joined span {
    position: absolute;
    background: var(--colour);
  }
  .frame.laying [role='gridcell'].covered {
    background: color-mix(in srgb, var(--mover) 60%, var(--ground));
  }
  .frame.laying [role='gridcell'].target::after {
    inset: 44%;
  }
  .layer {
    z-index: calc(1 + var(--layer));
    top: calc(var(--layer) * -14%);
    bottom: calc(var(--layer) * 14%);
  }
  :is(.pits, .points) .backdrop {
    border-radius: calc(var(--cell) / 3);
    background: linear-gradient(light-dark(#c99a62, #a87c4b), light-dark(#b5854f, #94693c));
    box-shadow:
      0 0 0 2px var(--edge),
      0 4px 14px #0003;
  }
  .frame.pits [role='gridcell'] {
    --ground: #6b4827;
    border-radius: var(--cell);
    box-shadow:
      inset 0 calc(var(--cell) / 14) calc(var(--cell) / 7) #0008,
      0 0 0 calc(var(--cell) / 40) var(--owner);
  }
  .frame.pits [role='gridcell'].last {
    --shade: #8c6a2b;
  }
  .frame.pits [role='gridcell'].playable {
    box-shadow:
      inset 0 calc(var(--cell) / 14) calc(var(--cell) / 7) #0008,
      0 0 0 calc(var(--cell) / 16) var(--owner);
  }
  .frame:is(.pits, .points) [role='gridcell']::before,
  .frame.pits [role='gridcell'].target::after {
    display: none;
  }
  .seeds circle {
    stroke: #0007;
  }
  em {
    position: absolute;
    inset: 104% 0 auto;
    color: #2a1b0b;
    font-size: calc(var(--cell) / 3.2);
    font-style: normal;
    font-weight: 700;
    line-height: 1.2;
    text-align: center;
  }
  .hanging em {
    inset: auto 0 104%;
  }

  .points .backdrop {
    border-radius: calc(var(--cell) / 8);
  }
  .field {
    fill: light-dark(#2f6b4f, #285a43);
  }
  .point {
    fill: #eadbb8;
  }
  .point.odd {
    fill: #a8472f;
  }
  .frame.points [role='gridcell'] {
    --ground: transparent;
  }
  .frame.points [role='gridcell'].last {
    --shade: #e6dc4a38;
  }
  .points .layer {
    inset: auto 0 calc(var(--layer) * var(--cell) * 0.96);
    height: var(--cell);
  }
  .points .hanging .layer {
    inset: calc(var(--layer) * var(--cell) * 0.96) 0 auto;
  }
  .points .layer > .token {
    scale: 1.18;
  }
  .frame.points [role='gridcell'].target::after {
    inset: 0;
    border: max(2px, var(--cell) / 14) solid #8dffb0;
    border-radius: calc(var(--cell) / 6);
    background: #8dffb030;
    opacity: 1;
  }
  .points .playable > .layer:first-of-type > .token {
    filter: drop-shadow(0 0 calc(var(--cell) / 14) #fff3a0) drop-shadow(0 0 1px #fff3a0);
  }
  .points i {
    inset: 100% 0 auto;
    color: #2a1b0b;
    font-size: calc(var(--cell) / 3.3);
  }
  .points .hanging i {
    inset: auto 0 100%;
  }
`;
