import { mdiChevronLeft, mdiChevronRight, mdiPageFirst, mdiPageLast } from '@mdi/js';
import { css, html, type TemplateResult } from 'lit';
import type { Place, Sheet } from './move-sheet.ts';

/** Going through a game a move at a time. */

/** Each gives a number of moves, from the number that is shown and the number that there are. */
export const STEPS = [
  { name: 'First position', key: 'Home', icon: mdiPageFirst, to: () => 0 },
  { name: 'Previous move', key: 'ArrowLeft', icon: mdiChevronLeft, to: (shown: number) => shown - 1 },
  { name: 'Next move', key: 'ArrowRight', icon: mdiChevronRight, to: (shown: number) => shown + 1 },
  { name: 'Last move', key: 'End', icon: mdiPageLast, to: (_: number, count: number) => count },
];

export type Step = (typeof STEPS)[number];

/** Where a step leads, unless the game is there already. */
export function placeAfter({ items, shown }: Sheet, { to }: Step): Place | undefined {
  const count = to(shown, items.length);
  if (count === shown || count < 0) return undefined;
  return count === 0 ? { length: 0 } : items.at(count - 1)?.place;
}

/** A button that leads nowhere keeps the focus, so that the arrows go on working. */
export function stepButtons(sheet: Sheet, take: (step: Step) => void): TemplateResult {
  return html`<div class="card steps">
    ${STEPS.map(
      (step) =>
        html`<button
          title=${step.name}
          aria-label=${step.name}
          aria-disabled=${!placeAfter(sheet, step)}
          @click=${() => take(step)}
        >
          <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${step.icon} /></svg>
        </button>`,
    )}
  </div>`;
}

export const stepStyles = css`
  .steps {
    display: flex;
    flex: none;
    padding: 0;
    overflow: hidden;
  }
  .steps button {
    flex: 1;
    min-height: 2rem;
    padding: 0;
    border: none;
    border-radius: 0;
    outline-offset: -2px;
  }
  .steps [aria-disabled='true'] {
    background: none;
    color: color-mix(in srgb, var(--faint) 45%, transparent);
    cursor: default;
  }
  .steps svg {
    display: block;
    width: 1.3rem;
    margin: auto;
    fill: currentColor;
  }
`;
