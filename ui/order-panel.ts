import { css, html, nothing, type TemplateResult } from 'lit';
import type { Model, Value } from '../index.ts';
import { eventText } from '../protocols/event-text.ts';
import type { Forecast } from '../protocols/forecast.ts';
import type { Forecasts } from './forecasts.ts';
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

function sentenceOf(model: Model, draft: Draft): string {
  const blanks = Object.fromEntries(questionsOf(model, draft).map(({ role }) => [role, BLANK]));
  return capitalised(eventText(model, exampleOf(draft), blanks));
}

/** Names a kind of order as far as its first blank, without the player and the figure, which are known. */
function labelOf(model: Model, kind: Draft, blank: string): string {
  const event = exampleOf(kind);
  const [first, ...later] = questionsOf(model, kind).map(({ role }) => role);
  const args = Object.entries(event.args).filter(
    ([role, value]) => value !== kind.figure && !later.includes(role),
  );
  return capitalised(
    eventText(model, { ...event, args: Object.fromEntries(args) }, { [first]: blank, sender: '' }).trim(),
  );
}

/** An answer that would come to nothing can still be given: the player's view may be wrong. */
function answerButton(
  value: Value,
  forecast: Forecast | undefined,
  choose: (value: Value) => void,
): TemplateResult {
  const isIdle = forecast !== undefined && !forecast.working.includes(value);
  const [, told] = forecast?.reasons.find(([other]) => other === value) ?? [];
  return html`<button
    class=${isIdle ? 'idle' : ''}
    title=${isIdle ? `As far as you can see: ${told || 'this would do nothing.'}` : nothing}
    @click=${() => choose(value)}
  >
    ${String(value ?? 'nothing')}
  </button>`;
}

function answers(
  question: Question,
  forecast: Forecast | undefined,
  choose: (value: Value) => void,
): TemplateResult | TemplateResult[] {
  const { values } = question;
  if (values.length <= MOST_BUTTONS) return values.map((value) => answerButton(value, forecast, choose));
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

/** A kind of order whose first blank takes a name, or one of a few numbers, has those beside it, which saves a click. */
function kindRow(
  model: Model,
  kind: Draft,
  choose: Choose,
  forecasts?: Forecasts,
  isOnly = false,
): TemplateResult {
  const question = questionsOf(model, kind).at(0);
  const isLong = !isOnly && question?.values.some((value) => typeof value === 'number');
  const most = isLong ? MOST_WORDINGS : MOST_BUTTONS;
  if (!question || question.isSquare || question.values.length > most)
    return html`<button @click=${() => choose(kind)}>${labelOf(model, kind, BLANK)}</button>`;
  const label = labelOf(model, kind, '');
  return html`<div class="chips kind" role="group" aria-label=${label}>
    <span aria-hidden="true">${label}</span>
    ${answers(question, forecasts?.of(kind), (value) => choose({ ...answered(kind, question, value), before: kind.before }))}
  </div>`;
}

function squareAdvice(forecast: Forecast | undefined): string {
  if (!forecast) return '';
  return forecast.working.length > 0
    ? ' Those within reach are marked.'
    : ' As far as you can see, none is within reach.';
}

function figureList(model: Model, choices: Choices, choose: Choose): TemplateResult {
  const { figures } = choices;
  return html`${figures.length > 0 ? html`<span class="kind">Choose one, here or on the board.</span>` : nothing}
  ${figures.map((figure) => html`<button @click=${() => choose({ figure, before: {} })}>${figure}</button>`)}
  ${kindsOf(choices, undefined).map((kind, _, { length }) => kindRow(model, kind, choose, undefined, length + figures.length === 1))}`;
}

export function orderPanel(
  model: Model,
  choices: Choices,
  draft: Draft,
  choose: Choose,
  forecasts: Forecasts | undefined,
): TemplateResult | typeof nothing {
  if (choices.orders.length === 0) return nothing;
  const question = questionsOf(model, draft).at(0);
  const heading = question ? sentenceOf(model, draft) : draft.figure;
  const options = (): unknown => {
    if (question?.isSquare)
      return html`<span>Choose a square on the board.${squareAdvice(forecasts?.of(draft))}</span>`;
    if (question)
      return answers(question, forecasts?.of(draft), (value) => choose(answered(draft, question, value)));
    if (draft.figure === undefined) return figureList(model, choices, choose);
    return kindsOf(choices, draft.figure).map((kind) => kindRow(model, kind, choose, forecasts));
  };
  // The focus goes to the first answer of each step, so a key that is held down would give a whole order.
  const ignoreRepeat = (event: KeyboardEvent): unknown =>
    event.repeat && event.key === 'Enter' && event.preventDefault();
  return html`<section class="orders card" aria-label="Orders" @keydown=${ignoreRepeat}>
    <header ?hidden=${!heading}>
      <p aria-live="polite">${heading}</p>
      <button @click=${() => choose(draft.before ?? {})}>Back</button>
    </header>
    <div class="chips step">${options()}</div>
  </section>`;
}

export const orderStyles = css`
  .orders {
    display: grid;
    gap: 0.3rem;
    padding: 0.5rem;
  }
  .chips {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.3rem;
  }
  .orders button {
    min-width: 2rem;
    min-height: 2rem;
    padding: 0.1rem 0.45rem;
    font-size: 0.8rem;
  }
  .orders .idle {
    border-style: dashed;
    background: none;
    color: color-mix(in srgb, var(--faint) 75%, transparent);
  }
  .chips > span {
    color: var(--faint);
    font-size: 0.85rem;
  }
  .kind {
    flex-basis: 100%;
  }
  .kind > span {
    min-width: 5.25rem;
  }
  .orders header:not([hidden]) {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem;
  }
  .orders p {
    margin: 0;
    font-weight: 600;
  }
  .orders header button {
    flex: none;
  }
`;
