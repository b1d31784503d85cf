import { css, html, nothing, svg, type TemplateResult } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import type { PartView } from '../internal.ts';
import type { Point } from './shapes.ts';
import { softened } from './tokens.ts';

/** A figure of several Squares is drawn as a ship, a section to a Square. Each points right, in a box of 100 about 0. */

const BOW = 'H-14Q24 -38 49 0Q24 38 -14 38';
const STERN = 'H-24Q-44 36 -44 16V-16Q-44 -36 -24 -38';
/** A section of a figure that is not seen as a whole tells nothing of the rest. */
const BLOCK = 'M-24 -38H24Q38 -38 38 -24V24Q38 38 24 38H-24Q-38 38 -38 24V-24Q-38 -38 -24 -38z';

/** An end that goes on reaches into the next Square. It is closed with the command `across`: M leaves it open. */
function outline({ figure }: PartView, reach: number, across: 'L' | 'M'): string {
  if (!figure) return BLOCK;
  const front = figure.number === figure.length ? BOW : `H${reach}${across}${reach} 38`;
  const back = figure.number === 1 ? STERN : `H${-reach}${across}${-reach} -38`;
  return `M-20 -38${front}${back}H-20`;
}

/** `toBow` is the way to the next Square forward, on the screen. A part that the rules tint is drawn as struck. */
export function drawSection(part: PartView, colour: string, toBow: Point): TemplateResult {
  const { figure, tint } = part;
  const reach = 50 * Math.hypot(toBow.x, toBow.y) + 3;
  const centre = figure && figure.number === figure.length ? -8 : 0;
  return html`<svg
    class="token section"
    viewBox="-50 -50 100 100"
    aria-hidden="true"
    style=${styleMap({ '--colour': colour, '--harm': tint && softened(tint) })}
  >
    <g transform="rotate(${(Math.atan2(toBow.y, toBow.x) * 180) / Math.PI})">
      <path class="skin" d=${outline(part, reach, 'L')} />
      <path class="edge" d=${outline(part, reach, 'M')} />
      <g transform="translate(${centre})">
        ${tint ? svg`<circle class="harm" r="33" /><path class="cross" d="M-15 -15 15 15M15 -15 -15 15" />` : nothing}
        ${tint ? nothing : svg`<circle class="deck" r="13" />`}
      </g>
    </g>
  </svg>`;
}

export const figureStyles = css`
  .section {
    overflow: visible;
  }
  .skin {
    fill: var(--colour);
  }
  .edge {
    fill: none;
    stroke: #18181b;
    stroke-width: 7;
    stroke-linecap: butt;
  }
  .selected .edge {
    stroke: #ffe14d;
    stroke-width: 14;
  }
  .deck {
    fill: color-mix(in srgb, var(--colour) 45%, var(--contrast));
  }
  .harm {
    fill: var(--harm);
  }
  .cross {
    stroke: oklch(from var(--harm) clamp(0.2, (0.58 - l) * 1000, 0.95) 0 0);
    stroke-width: 10;
  }
`;
