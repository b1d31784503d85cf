import { mdiClose, mdiPause, mdiPlay, mdiRedo, mdiRestart, mdiSkipNext, mdiUndo } from '@mdi/js';
import { html, nothing, type TemplateResult } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { repeat } from 'lit/directives/repeat.js';
import {
  ELAPSE,
  WORD,
  type GameEvent,
  type Model,
  type Refusal,
  type Value,
  type View,
} from '../../../index.ts';
import { eventText, worded } from '../../../protocols/event-text.ts';
import type { Command, Snapshot } from '../../../protocols/session.ts';
import { capitalised } from '../../panels.ts';
import { quotationStyles, showRefusal } from '../../quotation.ts';
import { theme } from '../../theme.ts';
import { icon } from '../controls.ts';
import { keepAsItWas, tool, widgetStyles } from '../debugger/widgets.ts';
import { Changes } from '../model/changes.ts';
import { onSubmit, readField, valueField } from '../model/value-field.ts';
import { WorkspaceView } from '../workspace-view.ts';
import type { Changed } from '../workspace.ts';
import { controlsOf, filled, type Form, type Group } from './controls.ts';

import type * as queries from './queries.ts';
import { clockText, face, messageList, valueList } from './readings.ts';
import { panelStyles } from './styles.ts';

/** No rule's words can hold this character. */
const BLANK = '\0';
const FEW = 6;

/** Plays a program that has no board. */
class PlayoutPanel extends WorkspaceView {
  static override styles = [theme, quotationStyles, widgetStyles, panelStyles];
  static override properties = {
    inputs: { state: true },
    exchanges: { state: true },
    refused: { state: true },
    sending: { state: true },
  };

  protected readonly watched = ['snapshot', 'running', 'shownStep', 'capture', 'isClockRunning'] as const;
  declare private inputs: ReturnType<typeof queries.inputs> | undefined;
  declare private exchanges: queries.Exchange[] | undefined;
  declare private refused: { attempt: string; refusal: Refusal } | undefined;
  /** How many commands are out. */
  declare private sending: number;
  private readonly changes = new Changes();

  constructor() {
    super();
    this.sending = 0;
  }

  protected override workspaceChanged(changed: Changed): void {
    const { state } = this.workspace;
    const ask = this.workspace.gameQueries<typeof queries>('panel');
    this.changes.follow(state);
    if (changed.has('running')) this.refused = undefined;
    if (!state.snapshot) return;
    if (changed.has('running')) ask('inputs').then((inputs) => (this.inputs = inputs), keepAsItWas);
    if (changed.has('snapshot'))
      ask('exchanges').then((exchanges) => (this.exchanges = exchanges), keepAsItWas);
  }

  private async send(attempt: string, command: Command): Promise<boolean> {
    this.sending++;
    const refusal = await this.workspace.send(command);
    this.sending--;
    this.refused = refusal ? { attempt, refusal } : undefined;
    return !refusal;
  }

  private press(event: GameEvent): void {
    const { capture } = this.workspace.state;
    if (capture) capture.take({ event });
    else void this.send(capitalised(event.text), { type: 'play', input: event });
  }

  override render(): TemplateResult | typeof nothing {
    const { workspace, inputs } = this;
    const { snapshot, shownStep, capture } = workspace.state;
    if (!snapshot) return nothing;
    const { model, stalled, pending } = snapshot;
    const { groups, forms } = controlsOf(snapshot, inputs?.messages ?? []);
    const refused = this.refused ?? (stalled && { attempt: 'Time cannot pass', refusal: stalled });
    const isLookingBack = shownStep !== null;
    const { view } = shownStep ?? snapshot;
    return html`<div class="frame" aria-busy=${this.sending > 0 || !inputs}>
      ${face(view, this.status(model, view))}
      ${pending.length > 0 ? html`<p class="card">The move is not finished. Go on, or take it back with Undo.</p>` : nothing}
      ${groups.map((group) => this.group(group, isLookingBack && !capture))}
      <div class="forms" ?inert=${isLookingBack && !capture}>
        ${repeat(
          forms,
          ({ event }) => JSON.stringify(event),
          (form) => this.form(model, form),
        )}
        ${capture ? nothing : this.typed()}
      </div>

      ${this.tools(snapshot, isLookingBack)}
      <div class="readings">
        ${messageList(workspace, this.exchanges ?? [])}${valueList(workspace, this.changes)}
      </div>
      <div class="notice" role="alert">
        ${refused ? showRefusal(refused.attempt, refused.refusal) : nothing}
        ${this.refused ? html`<button class="plain tool" aria-label="Dismiss" @click=${() => (this.refused = undefined)}>${icon(mdiClose)}</button>` : nothing}
      </div>
    </div>`;
  }

  /** A program with nothing of its own to show has its latest message there, so that a press is always answered. */
  private status({ looks }: Model, { status, displays }: View): string {
    if (status !== '' || displays.length + looks.statuses.length > 0) return status;
    const latest = this.exchanges?.at(0);
    return capitalised(latest?.messages.at(-1)?.text ?? latest?.event ?? 'ready');
  }

  private group({ heading, buttons }: Group, isDisabled: boolean): TemplateResult {
    return html`<section>
      ${heading ? html`<h3>${heading}</h3>` : nothing}
      <div class=${classMap({ row: true, few: heading !== '' && buttons.length <= FEW })}>
        ${buttons.map(
          ({ event, label, isLegal }) =>
            html`<button
              class=${classMap({ event: true, illegal: !isLegal })}
              aria-label=${capitalised(event.text)}
              title=${isLegal ? nothing : 'This would be refused now. Press it to see why.'}
              ?disabled=${isDisabled}
              @click=${() => this.press(event)}
            >
              ${label}
            </button>`,
        )}
      </div>
    </section>`;
  }

  private form(model: Model, { event, fields }: Form): TemplateResult {
    const blanks = (text: (index: number) => string): Record<string, string> =>
      Object.fromEntries(fields.map(({ role }, index) => [role, text(index)]));
    const name = capitalised(
      eventText(
        model,
        event,
        blanks(() => '…'),
      ),
    );
    const parts = capitalised(
      eventText(
        model,
        event,
        blanks((index) => BLANK + index + BLANK),
      ),
    ).split(BLANK);
    const submit = (form: HTMLFormElement): void => {
      const values = fields.map((field): [string, Value] => [field.role, readField(form, field, field.role)]);
      this.press(worded(model, filled(event, values)));
    };
    return html`<form class="row" aria-label=${name} @submit=${onSubmit(submit)}>
      ${parts.map((part, at) => {
        if (at % 2 === 0) return part.trim() ? html`<span>${part}</span>` : nothing;
        const field = fields[Number(part)];
        return valueField(model, field, field.role, fields.length > 1 ? `${name} (${field.role})` : name);
      })}
      <button>Send</button>
    </form>`;
  }

  private typed(): TemplateResult {
    const submit = async (form: HTMLFormElement): Promise<void> => {
      const text = String(readField(form, { type: WORD }, 'event') ?? '');
      if (await this.send(capitalised(text), { type: 'play', input: text })) form.reset();
    };
    return html`<form class="row typed" aria-label="Any event" @submit=${onSubmit(submit)}>
      <input
        name="event"
        aria-label="Any event, in English"
        placeholder="Or type any event in English"
        autocomplete="off"
        required
      />
      <button>Send</button>
    </form>`;
  }

  private tools({ canUndo, canRedo, clock, nextDeadline }: Snapshot, isLookingBack: boolean): TemplateResult {
    const { workspace } = this;
    const { isClockRunning } = workspace.state;

    const command = (type: 'undo' | 'redo' | 'restart') => (): void => void this.send(type, { type });
    // Unlike `play`, `replay` does not first add the time that has passed on the wall clock.
    const skip = (): void =>
      void this.send('Time cannot pass', {
        type: 'replay',
        events: [{ verb: ELAPSE, args: { seconds: nextDeadline } }],
        choices: [],
      });
    return html`${
        this.inputs?.isTimed
          ? html`<div class="row" role="group" aria-label="Clock">
              <span class="clock">
                <b role="timer">${clockText(clock)}</b>
                <span class="faint"
                  >${nextDeadline === null ? 'nothing is due' : `next in ${Number(nextDeadline.toFixed(1))} s`}</span
                >
              </span>
              ${tool(isClockRunning ? 'Stop time' : 'Start time', isClockRunning ? mdiPause : mdiPlay, () => workspace.set({ isClockRunning: !isClockRunning }), !isLookingBack)}
              ${tool('Skip', mdiSkipNext, skip, nextDeadline !== null && !isLookingBack, 'Skip to the next deadline')}
            </div>`
          : nothing
      }
      <div class="row">
        ${tool('Undo', mdiUndo, command('undo'), canUndo === true && !isLookingBack)}
        ${tool('Redo', mdiRedo, command('redo'), canRedo === true && !isLookingBack)}
        ${tool('Restart', mdiRestart, command('restart'))}
      </div>`;
  }
}

customElements.define('playout-panel', PlayoutPanel);
