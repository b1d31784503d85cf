import { html, nothing, type TemplateResult } from 'lit';

import { repeat } from 'lit/directives/repeat.js';
import type { GameEvent, Model, Token, Value, View } from '../index.ts';
import { shortName, stemOf } from '../protocols/lines.ts';
import type { Scene, Snapshot } from '../protocols/session.ts';
import { drawToken, tokenName } from './tokens.ts';

/** What is shown round the board. */

const MOST_MESSAGES = 200;

type Panel = TemplateResult | typeof nothing;

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function captured(model: Model, tokens: Token[]): TemplateResult[] {
  const piles = new Map(tokens.map((token) => [tokenName(token), token]));
  return [...piles].map(([name, token]) => {
    const count = tokens.filter((other) => tokenName(other) === name).length;
    return html`<span class="pile" role="img" aria-label="captured ${name}${count > 1 ? `, ${count}` : ''}">
      ${drawToken(model, token)}${count > 1 ? `×${count}` : nothing}
    </span>`;
  });
}

/** A player's values or, for null, the game's. An adjective that is true of every player tells nothing. */
export function standingsOf(
  { players }: Model,
  { standings = [] }: View,
  player: string | null,
  withScore = true,
): TemplateResult[] {
  const isCommon = (adjective: string): boolean =>
    players.length > 1 &&
    standings.filter(({ label, value }) => label === adjective && value === true).length === players.length;
  return standings
    .filter(({ label }) => !isCommon(label))
    .filter(({ of, value, isScore }) => of === player && value !== null && (withScore || !isScore))
    .map(
      ({ label, value }) =>
        html`<span class="standing-value"
          >${label} ${value === true ? nothing : html`<b>${shortName(String(value))}</b>`}</span
        >`,
    );
}

export function playersPanel(model: Model, view: View): Panel {
  const { turn, result, captures, board } = view;
  if (model.players.length === 0) return nothing;
  const winners = result && 'winner' in result ? (result.winners ?? [result.winner]) : [];
  return html`<ul class="players card" aria-label="Players">
    ${model.players.map((player) => {
      const isToMove = !result && player === turn;
      // What is captured into a hand is drawn there.
      const taken = captures.filter(({ by }) => by === player && !(view.table && model.pieces.length > 1));
      return html`<li aria-current=${isToMove}>
        ${drawToken(model, { shows: player, owner: player })}<b>${player}</b>
        ${board && !board.fold ? standingsOf(model, view, player) : nothing}
        ${isToMove || winners.includes(player) ? html`<span class="badge">${isToMove ? 'to move' : 'winner'}</span>` : nothing}
        <slot name="player ${player}"></slot>
        ${taken.length > 0 ? html`<span class="captures">${captured(model, taken)}</span>` : nothing}
      </li>`;
    })}
  </ul>`;
}

/** A program with no board, no table and no displays shows all its values. */
export function displaysPanel(state: Snapshot['state'], { board, table, displays }: View): Panel {
  const values = (): { label: string; value: Value }[] =>
    Object.entries(state).flatMap(([object, properties]) =>
      Object.entries(properties).map(([property, value]) => ({ label: `${object} ${property}`, value })),
    );
  const shown = board || table || displays.length > 0 ? displays : values();
  if (shown.length === 0) return nothing;
  return html`<dl class="card">
    ${shown.map(
      ({ label, value }) =>
        html`<dt>${label}</dt>
          <dd>${value ?? '–'}</dd>`,
    )}
  </dl>`;
}

/** What the player has been told since their own last move began. */
export function latestMessages({ view, history, seat }: Scene): View['messages'] {
  const since = history.findLastIndex(({ mover }) => mover === (seat ?? view.turn));
  return view.messages.filter(({ at }) => at > since);
}

/** The newest first, since that is where the eye is. */
export function messagesPanel(scene: Scene): Panel {
  const { model, view, seat } = scene;
  if (view.messages.length === 0 && (!model.hides || view.table)) return nothing;
  const latest = new Set(latestMessages(scene));
  return html`<div class="messages card" role="log" aria-label="Messages" tabindex="0">
    ${repeat(
      [...view.messages.entries()].slice(-MOST_MESSAGES).reverse(),
      ([index]) => index,
      ([, message]) =>
        html`<p class=${latest.has(message) ? 'latest' : ''}>
          ${message.to && message.to !== seat ? `To ${message.to}: ` : ''}${capitalised(message.text)}
        </p>`,
    )}
    ${view.messages.length === 0 ? html`<p>No messages yet</p>` : nothing}
  </div>`;
}

/** On a table it is plain whose the buttons are, so there each `isBrief`: "Draw" for "Ann draws". */
export function eventButtons(events: GameEvent[], play: (event: GameEvent) => void, isBrief = false): Panel {
  if (events.length === 0) return nothing;
  const button = (event: GameEvent): TemplateResult => {
    const { sender, verb, text } = event;
    const brief = isBrief && text.replace(`${sender} ${verb}`, () => stemOf(verb));
    return html`<button aria-label=${brief ? capitalised(text) : nothing} @click=${() => play(event)}>
      ${capitalised(brief || text)}
    </button>`;
  };
  return html`<div class="events">${events.map(button)}</div>`;
}

/** Events of one verb are told apart by the arguments in which they differ; a piece among those is drawn. */
export function optionButtons(
  model: Model,
  events: GameEvent[],
  play: (event: GameEvent) => void,
): TemplateResult[] {
  const isOneVerb = events.every(({ verb }) => verb === events[0].verb);
  return events.map((event) => {
    const differing = Object.entries(event.args)
      .filter(([role, value]) => events.some(({ args }) => args[role] !== value))
      .map(([, value]) => String(value));
    const kind = model.pieces.find(({ name }) => Object.values(event.args).includes(name));
    const label = isOneVerb && differing.length > 0 ? differing.join(', ') : capitalised(event.text);
    return html`<button @click=${() => play(event)}>
      ${kind ? drawToken(model, { shows: kind.name, owner: event.sender }) : nothing}${label}
    </button>`;
  });
}
