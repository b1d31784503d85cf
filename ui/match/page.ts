import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import * as v from 'valibot';
import { fragmentOf, MatchClient, socketUrl } from '../../protocols/match/client.ts';
import type { Answer } from '../../protocols/match/notices.ts';
import { playerName, type Request } from '../../protocols/match/requests.ts';
import '../board.ts';
import { download } from '../download.ts';
import { theme } from '../theme.ts';
import { controlStyles } from '../workbench/controls.ts';
import { identityOf, leaveTab, remember, tabIdentity } from './identity.ts';
import { lobby, registration } from './lobby.ts';
import { MatchSession } from './session.ts';
import { matchStyles } from './styles.ts';
import { beside, waitingRoom, type Controls } from './table.ts';

function otherKeyText({ status, identity: { name, token } }: MatchClient): string | undefined {
  if (status !== 'online' || (identityOf(name).token ?? token) === token) return undefined;
  return `This is not the key that ${name} first had in this browser. Both are kept, and "Change name" leads to either.`;
}

/** A match has an entry of its own in the browser's history, just after the lobby's, however it was come to. */
function showAddress(fragment: string | undefined): void {
  const isInMatch = history.state === 'match';
  if (fragment === undefined || !isInMatch) history.replaceState(null, '', location.pathname);
  if (fragment !== undefined) history[isInMatch ? 'replaceState' : 'pushState']('match', '', fragment);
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
      showAddress(match && fragmentOf(match.id, match.you === null ? 'watch' : 'match'));
    }
    document.title = [scene?.moves.length ? 'Your turn' : '', match?.title, 'Playout']
      .filter(Boolean)
      .join(' · ');
    this.requestUpdate();
  }

  /** A link to a match whose seats are all taken leads to watching it. */
  private async followAddress(): Promise<void> {
    const asked = new URLSearchParams(location.hash.slice(1));
    const match = asked.get('match') ?? asked.get('watch');
    const client = this.link?.client;
    if (!client || match === (this.shown ?? null)) return;
    const { hash } = location;
    if (client.match && (await this.ask({ type: 'leave' })).error) return;
    if (match === null) return;
    history.replaceState(history.state, '', hash);
    const type = asked.has('watch') ? 'watch' : 'join';
    const { error } = await this.ask({ type, match });
    if (type === 'join' && error?.code === 'unknown' && (await this.ask({ type: 'watch', match })).error)
      this.trouble = error.message;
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
    if (!scene) return waitingRoom(match, this.controls);
    return keyed(
      match.id,
      html`<playout-board .session=${session}>${beside(client, match, scene, this.controls)}</playout-board>`,
    );
  }

  private get controls(): Controls {
    const keep = async (): Promise<void> => {
      const { save } = await this.ask({ type: 'download' });
      if (save) download(`${this.shown}.json`, JSON.stringify(save));
    };
    return {
      ask: (request) => void this.ask(request),
      download: () => void keep(),
      isResigning: this.isResigning,
      setResigning: (isResigning) => (this.isResigning = isResigning),
    };
  }
}

customElements.define('playout-match', PlayoutMatch);
