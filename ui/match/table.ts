import { html, nothing, type TemplateResult } from 'lit';
import { counted } from '../../protocols/counted.ts';
import { fragmentOf, type MatchClient } from '../../protocols/match/client.ts';
import type { Standing } from '../../protocols/match/notices.ts';
import type { Proposal, Request } from '../../protocols/match/requests.ts';
import { clockText, offerText, sidesText, situationText } from '../../protocols/match/wording.ts';
import type { Scene } from '../../protocols/session.ts';
import { capitalised } from '../panels.ts';
import './clock.ts';

/** What the page shows of a match, round its board. */

export interface Controls {
  ask(request: Request): void;
  download(): void;
  /** Whether "Resign" has been pressed, and is to be confirmed. */
  isResigning: boolean;
  setResigning(isResigning: boolean): void;
}

const OFFERS: Record<Proposal, string> = { draw: 'Offer a draw', 'take-back': 'Ask to take back' };

function button(controls: Controls, name: string, request: Request, isMain = false): TemplateResult {
  return html`<button class=${isMain ? 'main' : ''} @click=${() => controls.ask(request)}>${name}</button>`;
}

function resignation(controls: Controls): TemplateResult {
  return controls.isResigning
    ? html`${button(controls, 'Yes, resign', { type: 'resign' }, true)}<button
          @click=${() => controls.setResigning(false)}
        >
          No, play on
        </button>`
    : html`<button @click=${() => controls.setResigning(true)}>Resign</button>`;
}

/** A page that is not served securely has no clipboard to write to, so the link is selected as well. */
function linkField(label: string, fragment: string): TemplateResult {
  const { href } = new URL(fragment, location.href);
  const copy = async ({ target }: { target: HTMLButtonElement }): Promise<void> => {
    target.parentElement?.querySelector('input')?.select();
    try {
      await navigator.clipboard.writeText(href);
      target.dataset.done = '✓';
    } catch {
      target.dataset.done = '';
    }
  };
  return html`<div class="link">
    <input readonly aria-label=${label} .value=${href} /><button @click=${copy}>Copy</button>
  </div>`;
}

export function waitingRoom(match: Standing, controls: Controls): TemplateResult {
  const { id, seats, free, you, phase, clock } = match;
  return html`<div class="card narrow">
    <h2 role="status">${situationText(match, undefined)}</h2>
    <ul aria-label="Seats">
      ${seats.map(
        ({ player, name, isPresent }) =>
          html`<li>
            <b>${player}</b
            ><span><bdi>${name}</bdi>${player === you ? ' (you)' : isPresent ? '' : ' (not here yet)'}</span>
          </li>`,
      )}
      ${free.map(
        (side) =>
          html`<li>
            <b>${side}</b><span class="faint">Free</span>
            <button aria-label="Seat a bot as ${side}" @click=${() => controls.ask({ type: 'bot', side })}>
              Seat a bot
            </button>
          </li>`,
      )}
    </ul>
    ${clock ? html`<p>The clock is ${clockText(clock)}: minutes, and seconds gained with each move.</p>` : nothing}
    <p>Send this link to those you want to play with.</p>
    ${linkField('Invitation link', fragmentOf(id))}
    <div class="answers">
      ${phase === 'resuming' && free.length === 0 ? resignation(controls) : nothing}
      ${free.length > 1 ? button(controls, 'Fill with bots', { type: 'bot' }) : nothing}
      ${button(controls, 'Cancel', { type: 'leave' })}
    </div>
  </div>`;
}

function offerCard(match: Standing, controls: Controls): TemplateResult | typeof nothing {
  const { offer, you } = match;
  if (!offer) return nothing;
  const { what, by, awaited } = offer;
  const isAsked = awaited.some((player) => player === you);
  return html`<p><b>${offerText(match)}</b></p>
    <div class="answers">
      ${isAsked ? [button(controls, 'Accept', { type: 'accept', what }, true), button(controls, 'Decline', { type: 'decline', what })] : nothing}
      ${by === you ? button(controls, 'Withdraw', { type: 'decline', what }) : nothing}
    </div>`;
}

function buttonsFor(match: Standing, { view, history }: Scene, controls: Controls): unknown {
  const { you, offer, offers } = match;
  const leave = button(controls, 'Lobby', { type: 'leave' });
  if (you === null) return leave;
  if (view.result)
    return [
      button(controls, 'Play again', { type: 'again' }, true),
      html`<button @click=${() => controls.download()}>Download</button>`,
      leave,
    ];
  if (controls.isResigning) return resignation(controls);
  const hasMoved = history.some(({ mover }) => mover === you);
  const open = offer ? [] : offers.filter((what) => what === 'draw' || hasMoved);
  return [
    resignation(controls),
    button(controls, 'Save', { type: 'save' }),
    leave,
    open.map((what) => button(controls, OFFERS[what], { type: 'offer', what })),
  ];
}

/** For the board's slots. */
export function beside(
  client: MatchClient,
  match: Standing,
  scene: Scene,
  controls: Controls,
): TemplateResult {
  const { id, seats, watchers } = match;
  return html`<section
      slot="side"
      class="card standing ${scene.moves.length > 0 ? 'yours' : ''}"
      aria-label="Match"
    >
      <p>${capitalised(sidesText(match))}</p>
      <p aria-live="polite"><b>${situationText(match, scene)}</b></p>
      <div class="offer" aria-live="polite">${offerCard(match, controls)}</div>
      <div class="answers">${buttonsFor(match, scene, controls)}</div>
      <details>
        <summary>${watchers > 0 ? counted(watchers, 'spectator') : 'Invite spectators'}</summary>
        ${linkField('Link for spectators', fragmentOf(id, 'watch'))}
      </details>
    </section>
    ${seats.map(
      ({ player, name, isPresent }) =>
        html`<span slot="player ${player}" class="seat ${isPresent ? '' : 'away'}">
          <bdi>${name}</bdi><playout-clock .client=${client} .match=${match} player=${player}></playout-clock>
        </span>`,
    )}`;
}
