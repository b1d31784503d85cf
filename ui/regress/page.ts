import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Reply, Request, Vector } from '../../protocols/grt/messages.ts';
import {
  ASK_URL,
  RECORDING_URL,
  SUITE_URL,
  type Answer,
  type Recording,
} from '../../protocols/grt/recording.ts';
import type { Exchange } from '../../protocols/grt/suite.ts';
import { theme } from '../theme.ts';
import { controlStyles } from '../workbench/controls.ts';
import { messageOf } from '../workbench/message-of.ts';
import './square.ts';
import { pageStyles } from './styles.ts';

async function call(url: string, request?: Request): Promise<Answer> {
  const post = {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(request),
  };
  const response = await fetch(url, request && post).catch((cause: unknown) => {
    throw new Error('The server does not answer. Is "playout regress" still running?', { cause });
  });
  if (response.status === 404) throw new Error('This page works only when "playout regress" serves it.');
  const answer: Answer & { error?: string } = await response.json();
  if (answer.error !== undefined) throw new Error(answer.error);
  return answer;
}

function exchangeText({ request, reply }: Exchange): string {
  const asked =
    request.code === 'Action_board'
      ? `${request.action} at ${request.position}`
      : `look at ${'key' in request ? request.key : request.code}`;
  return reply?.code === 'Error' ? `${asked}: refused` : asked;
}

/** The tool side of GRT: one board's keys and actions, and the suite that using them records. */
class RegressPage extends LitElement {
  static override styles = [theme, controlStyles, pageStyles];
  static override properties = {
    recording: { state: true },
    key: { state: true },
    action: { state: true },
    vector: { state: true },
    grid: { state: true },
    notice: { state: true },
    tasks: { state: true },
  };

  declare private recording: Recording | undefined;
  declare private key: string | undefined;
  declare private action: string | undefined;
  declare private vector: Vector | undefined;
  /** The last chosen key that has a square, which stays to be clicked while one without is shown. */
  declare private grid: { key: string; vector: Vector; earlier?: Vector } | undefined;
  declare private notice: string;
  declare private tasks: number;
  private queue = Promise.resolve();

  constructor() {
    super();
    this.tasks = 0;
    this.inTurn(async () => {
      const { keys, actions, failure } = (this.recording = await call(RECORDING_URL));
      [this.key, this.action] = [keys.at(0), actions.at(0)];
      if (!failure) await this.look();
    });
  }

  /** Quick clicks are sent in order, each followed by its own look at the board. */
  private inTurn(task: () => Promise<void>): void {
    this.tasks++;
    this.queue = this.queue
      .then(() => ((this.notice = ''), task()))
      .catch((error: unknown) => void (this.notice = messageOf(error)))
      .finally(() => this.tasks--);
  }

  private async ask(request: Request): Promise<Reply | undefined> {
    const { reply } = (this.recording = await call(ASK_URL, request));
    if (reply?.code === 'Error') this.notice = reply.reason || 'The board refused, and gave no reason.';
    return reply;
  }

  private async demand(key: string): Promise<Vector | undefined> {
    const reply = await this.ask({ code: 'Vect_demand', key });
    if (reply?.code !== 'Vect_response') return undefined;
    const earlier = this.grid?.key === key ? this.grid.vector : undefined;
    if (reply.size > 0) this.grid = { key, vector: reply, earlier };
    return reply;
  }

  private async look(): Promise<void> {
    if (this.key !== undefined) this.vector = await this.demand(this.key);
  }

  private choose(key: string): void {
    this.inTurn(() => ((this.key = key), this.look()));
  }

  private send(action: string | undefined, position: number): void {
    if (action === undefined) return;
    this.inTurn(async () => {
      await this.ask({ code: 'Action_board', action, position: String(position) });
      await this.look();
      if (this.grid && this.grid.key !== this.key) await this.demand(this.grid.key);
    });
  }

  override render(): TemplateResult {
    const { recording, grid } = this;
    const trouble = recording?.failure ?? this.notice;
    return html`<header>
        <img src="./icon.svg" alt="" />
        <h1>GRT</h1>
        <code>${recording?.command}</code>
      </header>
      <main aria-busy=${this.tasks > 0}>
        <div class="choices">${recording ? [this.keys(recording), this.actions(recording)] : nothing}</div>
        <section class="stage" aria-label="Data">
          ${this.globals()}
          ${
            grid
              ? html`<playout-grt-square
                  .label=${grid.key}
                  .vector=${grid.vector}
                  .earlier=${grid.earlier}
                  @pick=${({ detail }: CustomEvent<number>) => this.send(this.action, detail)}
                ></playout-grt-square>`
              : nothing
          }
          <div role="alert" class=${trouble ? 'banner trouble' : 'banner quiet'}><p>${trouble}</p></div>
        </section>
        ${recording ? this.suite(recording) : nothing}
      </main>`;
  }

  private keys({ keys, failure }: Recording): TemplateResult {
    return html`<fieldset class="card" ?disabled=${failure !== undefined}>
      <legend>Key to show</legend>
      ${keys.map(
        (key) =>
          html`<label>
            <input type="radio" name="key" .checked=${key === this.key} @change=${() => this.choose(key)} />
            ${key}
          </label>`,
      )}
    </fieldset>`;
  }

  private actions({ actions, failure }: Recording): TemplateResult {
    return html`<fieldset class="card" ?disabled=${failure !== undefined}>
      <legend>Action of a click</legend>
      ${actions.map(
        (action) =>
          html`<div class="action">
            <label>
              <input
                type="radio"
                name="action"
                .checked=${live(action === this.action)}
                @change=${() => (this.action = action)}
              />
              ${action}
            </label>
            <button
              aria-label="Send ${action}"
              title="Send it now, with position 0. For an action that takes no square."
              @click=${() => this.send(action, 0)}
            >
              Send
            </button>
          </div>`,
      )}
    </fieldset>`;
  }

  private globals(): TemplateResult {
    const { prequel = [], postquel = [] } = this.vector ?? {};
    const values = (label: string, elements: string[]): TemplateResult | typeof nothing =>
      elements.length === 0
        ? nothing
        : html`<span class="part">${label}</span>
            ${elements.map((element) => html`<code>${element}</code> `)}`;
    return html`<p role="status">
      <b>${this.key}</b> ${values('prequel', prequel)} ${values('postquel', postquel)}
    </p>`;
  }

  private suite({ length, latest }: Recording): TemplateResult {
    return html`<section class="card suite" aria-label="Suite">
      <h2>Suite: ${length} ${length === 1 ? 'step' : 'steps'}</h2>
      <a href=${SUITE_URL} download=${SUITE_URL}>Save the suite</a>
      <ol reversed start=${length} tabindex="0" aria-label="Latest steps">
        ${latest.toReversed().map((exchange) => html`<li>${exchangeText(exchange)}</li>`)}
      </ol>
    </section>`;
  }
}

customElements.define('playout-regress', RegressPage);
