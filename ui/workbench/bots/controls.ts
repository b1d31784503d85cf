import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Workspace } from '../workspace.ts';
import { LEVELS } from './levels.ts';

/** Chooses who plays one side. */
export function seatMenu(workspace: Workspace, player: string): TemplateResult {
  const { bots } = workspace.state;
  const choose = ({ target }: { target: HTMLSelectElement }): void => {
    const level = LEVELS[target.selectedIndex - 1];
    const others = [...bots].filter(([name]) => name !== player);
    workspace.set({ bots: new Map(level ? [...others, [player, level]] : others) });
  };
  return html`<select class="seat" slot="player ${player}" aria-label="Who plays ${player}" @change=${choose}>
    <option .selected=${live(!bots.has(player))}>Person</option>
    ${LEVELS.map((level) => html`<option .selected=${live(level === bots.get(player))}>${level.title}</option>`)}
  </select>`;
}

/** A hint for a person who plays a bot; or a pause, while the bots are stopped or have no person to wait for. */
export function botControls(workspace: Workspace): TemplateResult | typeof nothing {
  const { bots, botsStopped } = workspace.state;
  if (bots.size === 0) return nothing;
  if (!botsStopped && !workspace.areAllBots)
    return html`<div class="bots" slot="side">
      <button @click=${() => workspace.driver.hint()}>Hint</button>
    </div>`;
  const toggle = (): void => workspace.set({ botsStopped: !botsStopped });
  return html`<div class="bots" slot="side">
    ${typeof botsStopped === 'string' ? html`<p>${botsStopped}</p>` : nothing}
    <button @click=${toggle}>${botsStopped ? 'Let the bots play' : 'Pause the bots'}</button>
  </div>`;
}
