import { mdiUndo } from '@mdi/js';
import { html, nothing, type TemplateResult } from 'lit';
import type { Round } from '../../../index.ts';
import { loopText } from '../../../protocols/search-text.ts';
import { icon } from '../controls.ts';

/** A game against the environment's winning strategy, after the choices that were `made`. */
export interface Duel {
  made: number[];
  round: Round;
}

/** `go` is given all the choices of the round that is wanted next. */
export function duelCard({ made, round }: Duel, go: (made: number[]) => void): TemplateResult {
  const { happened, choices, outcome, loop } = round;
  return html`<section class="card" aria-label="You are the system">
    <div class="row">
      <h3>You are the system</h3>
      <button class="tool" ?disabled=${made.length === 0} @click=${() => go(made.slice(0, -1))}>
        ${icon(mdiUndo)}Take back
      </button>
    </div>
    <div class="happened" tabindex="0" role="log">
      <ul>
        ${happened.map(({ text, rule }) =>
          rule === null
            ? html`<li><b>${text}</b></li>`
            : html`<li class="sent">${text} <span class="faint">${rule}</span></li>`,
        )}
      </ul>
    </div>
    ${loop ? html`<p class="faint">${[loopText(loop), loop.join(', ')].join(' ')}</p>` : nothing}
    <p class=${outcome ? 'trouble' : ''} aria-live="polite">${outcome ?? 'Which happens next?'}</p>
    <div class="row">
      ${choices.map(
        ({ text, rule }, index) =>
          html`<button title=${rule ?? ''} @click=${() => go([...made, index])}>${text}</button>`,
      )}
    </div>
  </section>`;
}
