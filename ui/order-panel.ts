import { css, html, nothing, type TemplateResult } from 'lit';
import type { Model, Value } from '../index.ts';
import { eventText } from '../protocols/event-text.ts';
import {
  answered,
  exampleOf,
  kindsOf,
  MOST_WORDINGS,
  questionsOf,
  type Choices,
  type Draft,
  type Question,
} from './orders.ts';
import { capitalised } from './panels.ts';

/** The controls with which an order is put together. */

type Choose = (draft: Draft) => void;

const BLANK = '…';
/** With more values than this, a question is a list to choose from. */
const MOST_BUTTONS = 60;

function sentenceOf(model: Model, draft: Draft, { isShort = false } = {}): string {
  const event = exampleOf(draft);
  const blanks = Object.fromEntries(questionsOf(model, draft).map(({ role }) => [role, BLANK]));
  if (!isShort) return capitalised(eventText(model, event, blanks));
  // Under a figure's name, neither it nor the player need be named again.
  const args = Object.fromEntries(Object.entries(event.args).filter(([, value]) => value !== draft.figure));
  return capitalised(eventText(model, { ...event, args }, { ...blanks, sender: '' }).trim());
}

function answers(question: Question, choose: (value: Value) => void): TemplateResult | TemplateResult[] {
  const { values } = question;
  if (values.length <= MOST_BUTTONS)
    return values.map(
      (value) => html`<button @click=${() => choose(value)}>${String(value ?? 'nothing')}</button>`,
    );
  const submit = (event: SubmitEvent & { target: HTMLFormElement }): void => {
    event.preventDefault();
    choose(values[event.target.querySelector('select')?.selectedIndex ?? 0]);
  };
  return html`<form class="chips" @submit=${submit}>
    <select aria-label="Value">
      ${values.map((value) => html`<option>${String(value ?? 'nothing')}</option>`)}
    </select>
    <button>Choose</button>
  </form>`;
}

/** A kind of order whose first blank takes one of a few words has those beside it, which saves a click. */
function kindRow(model: Model, kind: Draft, choose: Choose): TemplateResult {
  const label = sentenceOf(model, kind, { isShort: true });
  const question = questionsOf(model, kind).at(0);
  if (!question || question.isSquare || question.values.length > MOST_WORDINGS)
    return html`<button @click=${() => choose(kind)}>${label}</button>`;
  return html`<div class="chips kind" role="group" aria-label=${label}>
    <span aria-hidden="true">${label}</span>
    ${answers(question, (value) => choose({ ...answered(kind, question, value), before: kind.before }))}
  </div>`;
}

function asking(model: Model, draft: Draft, question: Question, choose: Choose): TemplateResult {
  return html`<p class="sentence" aria-live="polite">${sentenceOf(model, draft)}</p>
    <div class="chips">
      ${
        question.isSquare
          ? html`<span>Choose a square on the board.</span>`
          : answers(question, (value) => choose(answered(draft, question, value)))
      }
      <button class="back" @click=${() => choose(draft.before ?? {})}>Back</button>
    </div>`;
}

export function orderPanel(
  model: Model,
  choices: Choices,
  draft: Draft,
  choose: Choose,
): TemplateResult | typeof nothing {
  const { orders, figures } = choices;
  if (orders.length === 0) return nothing;
  const question = questionsOf(model, draft).at(0);
  const figureButton = (figure: string): TemplateResult =>
    html`<button
      aria-pressed=${figure === draft.figure}
      @click=${() => choose(figure === draft.figure ? {} : { figure })}
    >
      ${figure}
    </button>`;
  return html`<section class="orders card" aria-label="Orders">
    ${figures.length > 0 ? html`<div class="chips figures">${figures.map(figureButton)}</div>` : nothing}
    <div class="step">
      ${
        question
          ? asking(model, draft, question, choose)
          : html`<div class="chips">
              ${figures.length > 0 && !draft.figure ? html`<span class="kind">Choose one, here or on the board, to give it an order.</span>` : nothing}
              ${kindsOf(choices, draft.figure).map((kind) => kindRow(model, kind, choose))}
            </div>`
      }
    </div>
  </section>`;
}

export const orderStyles = css`
  .orders {
    display: grid;
    gap: 0.5rem;
    padding: 0.6rem;
  }
  .chips {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.3rem;
  }
  .chips button {
    min-width: 2rem;
    min-height: 2rem;
    padding: 0.1rem 0.5rem;
  }
  .chips > span {
    color: var(--faint);
    font-size: 0.85rem;
  }
  .kind {
    flex-basis: 100%;
  }
  .kind > span {
    min-width: 4.5rem;
  }
  .figures {
    padding-bottom: 0.5rem;
    border-bottom: 1px solid var(--line);
  }
  .figures button {
    font-size: 0.8rem;
  }
  .figures [aria-pressed='true'] {
    border-color: transparent;
    background: var(--accent);
    color: var(--card);
  }
  .sentence {
    margin: 0 0 0.35rem;
    font-weight: 600;
  }
  .back {
    margin-left: auto;
  }
`;
