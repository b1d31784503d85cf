import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import * as v from 'valibot';
import { MatchClient, socketUrl } from '../../protocols/match/client.ts';
import type { Answer, Standing } from '../../protocols/match/notices.ts';
import { playerName, type Request } from '../../protocols/match/requests.ts';
import { opponentIn, situationText } from '../../protocols/match/wording.ts';
import type { Scene } from '../../protocols/session.ts';
import '../board.ts';
import { download } from '../download.ts';
import { theme } from '../theme.ts';
import { controlStyles } from '../workbench/controls.ts';
import { identityOf, leaveTab, remember, tabIdentity } from './identity.ts';
import { lobby, registration } from './lobby.ts';
import { MatchSession } from './session.ts';
import { matchStyles } from './styles.ts';

function otherKeyText({ status, identity: { name, token } }: MatchClient): string | undefined {
  if (status !== 'online' || (identityOf(name).token ?? token) === token) return undefined;
  return `This is not the key that ${name} first had in this browser. Both are kept, and "Change name" leads to either.`;
}

/** The page of `playout serve`. The address ends in the id of its match, so a reload or a link leads there. */
class PlayoutMatch extends LitElement {
  static override styles = [theme, controlStyles, matchStyles];
  static override properties = { trouble: { state: true }, isResigning: { state: true } };

  declare private trouble: string | undefined;
  declare private isResigning: boolean;
  private link: { client: MatchClient; session: MatchSession } | undefined;
  /** The id of the match that the address was last made to name. */
  private shown: string | undefined;

  constructor() {
    super();
    addEventListener('hashchange', () => void this.followAddress());
    const identity = tabIdentity();
    if (identity) void this.register(identity.name, identity.token ?? '');
  }

  private async register(typed: string, key: string): Promise<void> {
    const { success, output: name, issues } = v.safeParse(playerName, typed);
    this.trouble = issues?.[0].message;
    if (!success) return;
    const client = new MatchClient(
      () => new WebSocket(socketUrl(location.href)),
      key ? { name, token: key } : identityOf(name),
    );
    this.link = { client, session: new MatchSession(client) };
    client.subscribe(() => this.follow(client));
    this.requestUpdate();
    await client.until(() => client.status === 'online');
    if (client.status !== 'online') return;
    remember(client.identity);
    await this.followAddress();
  }

  private follow(client: MatchClient): void {
    if (client !== this.link?.client) return;
    const { status, match, scene, fault } = client;
    if (status === 'closed')
      [this.link, this.trouble] = [undefined, fault ?? 'Cannot connect to the server.'];
    if (match?.id !== this.shown) {
      this.shown = match?.id;
      this.isResigning = false;
      history.replaceState(
        null,
        '',
        match ? `#${new URLSearchParams({ match: match.id })}` : location.pathname,
      );
    }
    document.title = [scene?.moves.length ? 'Your turn' : '', match?.title, 'Playout']
      .filter(Boolean)
      .join(' · ');
    this.requestUpdate();
  }

  private async followAddress(): Promise<void> {
    const match = new URLSearchParams(location.hash.slice(1)).get('match');
    if (match !== null && match !== this.shown) await this.ask({ type: 'join', match });
  }

  private async ask(request: Request): Promise<Answer> {
    this.trouble = undefined;
    this.isResigning = false;
    const client = this.link?.client;
    const answer = (await (request.type === 'leave' ? client?.leave() : client?.ask(request))) ?? {};
    this.trouble = answer.error?.message;
    return answer;
  }

  private signOut(): void {
    const client = this.link?.client;
    this.link = undefined;
    client?.close();
    leaveTab();
    this.requestUpdate();
  }

  override render(): TemplateResult {
    const client = this.link?.client;
    const trouble =
      client?.status === 'reconnecting' ? 'The connection is lost. Trying again…' : this.trouble;
    const news = !client || client.match ? undefined : (client.parting ?? otherKeyText(client));
    return html`<header>
        <img src="./icon.svg" alt="" />
        <h1>${client?.match?.title ?? 'Playout'}</h1>
        ${client ? html`<bdi>${client.identity.name}</bdi>` : nothing}
        ${client && !client.match ? html`<button @click=${() => this.signOut()}>Change name</button>` : nothing}
      </header>
      ${trouble ? html`<div class="banner trouble" role="alert"><p>${trouble}</p></div>` : nothing}
      ${news ? html`<div class="banner" role="status"><p>${news}</p></div>` : nothing}
      <main>${this.content()}</main>`;
  }

  private content(): unknown {
    if (!this.link) return registration((name, key) => void this.register(name, key));
    const { client, session } = this.link;
    const { status, match, scene } = client;
    if (status === 'connecting') return html`<p class="narrow">Connecting…</p>`;
    if (!match) return lobby(client, (request) => void this.ask(request));
    if (!scene) return this.waiting(match);
    return keyed(
      match.id,
      html`<playout-board .session=${session}>${this.standing(match, scene)}</playout-board>`,
    );
  }

  private button(name: string, request: Request, isMain = false): TemplateResult {
    return html`<button class=${isMain ? 'main' : ''} @click=${() => this.ask(request)}>${name}</button>`;
  }

  private waiting(match: Standing): TemplateResult {
    const canResign = match.phase === 'resuming' && match.seats.length === 2;
    return html`<div class="card narrow">
      <p role="status">${situationText(match, undefined)}</p>
      <p>They will find the game in the lobby, or at <code>${location.href}</code></p>
      <div class="answers">
        ${canResign ? this.resignation() : nothing}${this.button('Cancel', { type: 'leave' })}
      </div>
    </div>`;
  }

  private resignation(): TemplateResult {
    return this.isResigning
      ? html`${this.button('Yes, resign', { type: 'resign' }, true)}<button
            @click=${() => (this.isResigning = false)}
          >
            No, play on
          </button>`
      : html`<button @click=${() => (this.isResigning = true)}>Resign</button>`;
  }

  private standing(match: Standing, scene: Scene): TemplateResult {
    const keep = async (): Promise<void> => {
      const { save } = await this.ask({ type: 'download' });
      if (save) download(`${match.id}.json`, JSON.stringify(save));
    };
    const leave = this.button('Lobby', { type: 'leave' });
    const buttons = scene.view.result
      ? html`${this.button('Play again', { type: 'again' }, true)}<button @click=${keep}>Download</button
          >${leave}`
      : html`${this.resignation()}${this.isResigning ? nothing : [this.button('Save', { type: 'save' }), leave]}`;
    return html`<section
      slot="side"
      class="card standing ${scene.moves.length > 0 ? 'yours' : ''}"
      aria-label="Match"
    >
      <p>You are <b>${match.you}</b>, against <bdi>${opponentIn(match)?.name}</bdi>.</p>
      <p aria-live="polite"><b>${situationText(match, scene)}</b></p>
      <div class="answers">${buttons}</div>
    </section>`;
  }
}

customElements.define('playout-match', PlayoutMatch);
