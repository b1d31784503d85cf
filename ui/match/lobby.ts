import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Value } from '../../index.ts';
import type { MatchClient } from '../../protocols/match/client.ts';
import type { HostedGame, Listed } from '../../protocols/match/notices.ts';
import { LONGEST_NAME, type Request } from '../../protocols/match/requests.ts';
import { clockText, listedText, NO_OPEN_GAME, NO_SAVED_GAME } from '../../protocols/match/wording.ts';
import { identityOf, knownIdentities } from './identity.ts';

/** What the page shows before a match. */

function submitted(
  use: (field: (name: string) => string, form: HTMLFormElement) => void,
): (event: SubmitEvent) => void {
  return (event) => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const data = new FormData(form);
    use((name) => (data.get(name) as string | null) ?? '', form);
  };
}

export function registration(register: (name: string, key: string) => void): TemplateResult {
  const known = knownIdentities().map(({ name, token = '' }) => {
    const which = token === identityOf(name).token ? '' : `, with the key ${token.slice(0, 4)}…`;
    const label = html`Go on as <bdi>${name}</bdi>${which}`;
    return html`<button type="button" @click=${() => register(name, token)}>${label}</button>`;
  });
  return html`<form
    class="card narrow"
    @submit=${submitted((field) => register(field('name'), field('key').trim()))}
  >
    <h2>Play against someone</h2>
    <label
      >Your name <input name="name" required autofocus autocomplete="nickname" maxlength=${LONGEST_NAME}
    /></label>
    <details>
      <summary>I have games from another browser</summary>
      <label>Your key <input name="key" autocomplete="off" spellcheck="false" /></label>
    </details>
    <div class="answers">
      ${known}
      <button class="main">Enter</button>
    </div>
  </form>`;
}

function settingField([name, normal]: [string, Value]): TemplateResult {
  const field =
    typeof normal === 'boolean'
      ? html`<input type="checkbox" name=${name} ?checked=${normal} />`
      : html`<input
          type=${typeof normal === 'number' ? 'number' : 'text'}
          step="any"
          required
          name=${name}
          value=${normal ?? ''}
        />`;
  return html`<label>${name} ${field}</label>`;
}

/** In minutes and seconds. */
const CLOCKS = [
  [1, 0],
  [3, 2],
  [5, 3],
  [10, 5],
  [30, 0],
].map(([minutes, increment]) => ({ seconds: minutes * 60, increment }));

/** What holds for whichever game is started. */
function termsForm(): TemplateResult {
  return html`<form class="terms">
    <label
      >Clock
      <select name="clock">
        <option value="">None</option>
        ${CLOCKS.map((clock, index) => html`<option value=${index}>${clockText(clock)}</option>`)}
      </select></label
    >
    <label><input type="checkbox" name="private" /> By invitation only</label>
  </form>`;
}

function newGame(
  { name: game, title, players, settings: normal }: HostedGame,
  ask: (request: Request) => void,
): TemplateResult {
  const start = (field: (name: string) => string, form: HTMLFormElement): void => {
    const read = (name: string, value: Value): Value =>
      typeof value === 'boolean'
        ? field(name) !== ''
        : typeof value === 'number'
          ? Number(field(name))
          : field(name);
    const settings = Object.entries(normal).map(([name, value]) => [name, read(name, value)]);
    const terms = form.closest('section')?.querySelector<HTMLFormElement>('.terms');
    const { selectedIndex: side = 0 } = form.querySelector('select') ?? {};
    ask({
      type: 'start',
      game,
      settings: Object.fromEntries(settings),
      side: players[side < players.length ? side : Math.floor(Math.random() * players.length)],
      clock: CLOCKS[(terms?.querySelector('select')?.selectedIndex ?? 0) - 1],
      isPrivate: terms?.querySelector('input')?.checked,
    });
  };
  const fields = Object.entries(normal).map(settingField);
  return html`<li>
    <form @submit=${submitted(start)}>
      <span>${title}</span>
      <select aria-label="Your side in ${title}">
        ${[...players, 'Any side'].map((side) => html`<option>${side}</option>`)}
      </select>
      <button aria-label="Start ${title}">Start</button>
      ${
        fields.length > 0
          ? html`<details>
              <summary>Settings</summary>
              <div>${fields}</div>
            </details>`
          : nothing
      }
    </form>
  </li>`;
}

function sides({ title, free = [] }: Listed): TemplateResult {
  return html`<select aria-label="Seat to take in ${title}">
    ${free.map((side) => html`<option value=${side}>${side}</option>`)}
  </select>`;
}

export function lobby(
  { games, lobby: { open, saved, current }, identity }: MatchClient,
  ask: (request: Request) => void,
): TemplateResult {
  const shelf = (heading: string, matches: Listed[], verb: string, otherwise: string): TemplateResult =>
    html`<section class="card" aria-label=${heading}>
      <h2>${heading}</h2>
      ${matches.length === 0 ? html`<p>${otherwise}</p>` : nothing}
      <ul>
        ${repeat(
          matches,
          ({ id }) => id,
          (match) =>
            html`<li>
              <span>${listedText(match)}</span>
              ${(match.free ?? []).length > 1 && verb !== 'Return' ? sides(match) : nothing}
              <button
                class="main"
                aria-label="${verb} ${listedText(match)}"
                @click=${({ target }: { target: Element }) => ask({ type: 'join', match: match.id, side: target.parentElement?.querySelector('select')?.value })}
              >
                ${verb}
              </button>
            </li>`,
        )}
      </ul>
    </section>`;
  return html`<div class="lobby">
    <section class="card" aria-label="New game">
      <h2>New game</h2>
      ${termsForm()}
      <ul>
        ${games.map((game) => newGame(game, ask))}
      </ul>
    </section>
    <div class="shelves">
      ${current.length > 0 ? shelf('Your games in progress', current, 'Return', '') : nothing}
      ${shelf('Open games', open, 'Join', NO_OPEN_GAME)}
      ${shelf('Saved games', saved, 'Resume', NO_SAVED_GAME)}
      <details class="card">
        <summary>Your key</summary>
        <p>
          This browser holds your seats with it. Enter it in another to go on there, and show it to nobody.
        </p>
        <code>${identity.token}</code>
      </details>
    </div>
  </div>`;
}
