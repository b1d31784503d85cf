import {
  mdiArrowULeftTop,
  mdiCogOutline,
  mdiFileSwapOutline,
  mdiPencilOutline,
  mdiPlayOutline,
  mdiRecordCircleOutline,
  mdiShareVariantOutline,
  mdiViewGridOutline,
} from '@mdi/js';
import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { live } from 'lit/directives/live.js';
import { theme } from './theme.ts';
import { controlStyles, toolButton } from './workbench/controls.ts';
import { Files } from './workbench/files.ts';
import './workbench/frame.ts';
import { familiesFor } from './workbench/gallery.ts';
import { messageOf } from './workbench/message-of.ts';
import { fragmentOf, open, type Opening } from './workbench/opening.ts';
import { fetchProgram } from './workbench/server-files.ts';
import { Shelf } from './workbench/shelf.ts';
import type { Workspace } from './workbench/workspace.ts';

type Dialog = new (workspace: Workspace) => HTMLElement;

const DIALOGS: [name: string, icon: string, load: () => Promise<Dialog>][] = [
  [
    'Make an example',
    mdiRecordCircleOutline,
    async () => (await import('./workbench/example/dialog.ts')).ExampleDialog,
  ],
  [
    'Export and import',
    mdiFileSwapOutline,
    async () => (await import('./workbench/records/dialog.ts')).RecordsDialog,
  ],
  ['Settings', mdiCogOutline, async () => (await import('./workbench/settings-dialog.ts')).SettingsDialog],
  ['Share', mdiShareVariantOutline, async () => (await import('./workbench/share-dialog.ts')).ShareDialog],
];

const pageStyles = css`
  :host {
    display: flex;
    flex-direction: column;
    height: 100dvh;
    background: var(--ground);
  }
  header {
    display: flex;
    flex: none;
    align-items: center;
    gap: 0.25rem;
    height: 2.9rem;
    padding: 0 0.5rem 0 0.75rem;
    border-bottom: 1px solid var(--line);
    background: var(--card);
  }
  .skip {
    position: absolute;
  }
  .skip:not(:focus) {
    clip-path: inset(50%);
  }
  header img {
    width: 1.4rem;
  }
  h1 {
    margin: 0 0.6rem 0 0.25rem;
    font-size: 1.05rem;
  }
  select {
    min-width: 0;
    max-width: 18rem;
    text-overflow: ellipsis;
  }
  select + .tool {
    margin-right: auto;
  }
  .tool span {
    max-width: 10rem;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  main,
  playout-frame {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  @media (width < 68rem) {
    .tool span {
      display: none;
    }
  }
  @media (width < 44rem) {
    h1 {
      position: absolute;
      clip-path: inset(50%);
    }
  }
`;

/** The whole page: a bar, and the workbench on whichever program the address names. */
class PlayoutPage extends LitElement {
  static override styles = [theme, controlStyles, pageStyles];
  static override properties = {
    current: { state: true },
    failure: { state: true },
    playOnly: { state: true },
    servedTitle: { state: true },
  };

  declare private current: { hash: string; opening: Opening; files: Files } | undefined;
  declare private failure: string | undefined;
  declare private playOnly: boolean;
  private dialog: HTMLElement | undefined;
  /** The program that was open before this one. Its game is kept. */
  private left: { hash: string; title: string } | undefined;
  private readonly preference = new Shelf<boolean>('preference', 'play only');
  /** Of the server's program, so that the gallery can lead back to it. */
  declare private servedTitle: string | undefined;

  constructor() {
    super();
    this.playOnly = this.preference.all().includes(true);
    addEventListener('hashchange', () => void this.follow());
    addEventListener('keydown', (event) => {
      if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.current?.files.save();
    });
    void this.follow();
    if (location.hash)
      fetchProgram().then(
        (served) => (this.servedTitle = served?.title),
        () => {},
      );
  }

  private async follow(): Promise<void> {
    const { hash } = location;
    const opening = await open(hash).catch(messageOf);
    if (hash !== location.hash || hash === this.current?.hash) return;
    if (this.current?.files.isAtRisk && !confirm('This browser cannot keep your unsaved text. Leave it?')) {
      location.hash = this.current.hash;
      return this.requestUpdate();
    }
    if (this.current) this.left = { hash: this.current.hash, title: this.current.opening.title };
    this.current?.files.close();
    this.dialog?.remove();
    if (typeof opening === 'string') {
      [this.current, this.failure] = [undefined, opening];
      return;
    }
    [this.current, this.failure] = [{ hash, opening, files: new Files(opening) }, undefined];
    this.servedTitle ??= opening.served?.title;
    document.title = `${opening.title} · Playout`;
  }

  override render(): TemplateResult | typeof nothing {
    const { failure, playOnly, left } = this;
    const files = this.current?.files;
    if (!files && !failure) return nothing;
    return html`<header>
        <button
          class="skip"
          @click=${() => this.renderRoot.querySelector<HTMLElement>('playout-frame')?.focus()}
        >
          Skip to the board
        </button>
        <img src="./icon.svg" alt="" />
        <h1>Playout</h1>
        ${this.gallery()}
        ${left ? toolButton(`Back to ${left.title}`, mdiArrowULeftTop, () => (location.hash = left.hash)) : nothing}
        ${files ? this.buttons(files.workspace) : nothing}
      </header>
      <main>
        ${
          files
            ? keyed(
                files,
                html`<playout-frame
                  .workspace=${files.workspace}
                  .files=${files}
                  .playOnly=${playOnly}
                ></playout-frame>`,
              )
            : html`<div class="banner trouble" role="alert"><p>${failure}</p></div>`
        }
      </main>`;
  }

  private gallery(): TemplateResult {
    const { opening } = this.current ?? {};
    const here = opening?.served ? '' : (opening?.key ?? location.hash);
    const families = familiesFor().map(([family, members]) => ({
      family,
      games: new Map(members.map(([name, { title }]) => [fragmentOf('game', name), title])),
    }));
    const own = new Map(this.servedTitle === undefined ? [] : [['', this.servedTitle]]);
    if (!families.some(({ games }) => games.has(here)) && !own.has(here))
      own.set(here, opening ? `${opening.title} (from a link)` : 'Choose a game');
    const options = (titles: Map<string, string>): TemplateResult[] =>
      [...titles].map(
        ([hash, title]) => html`<option value=${hash} .selected=${live(hash === here)}>${title}</option>`,
      );
    const choose = ({ target }: Event): void => {
      if (target instanceof HTMLSelectElement) location.hash = target.value;
    };
    const browse = (): void =>
      void import('./workbench/gallery-dialog.ts').then(({ GalleryDialog }) =>
        this.renderRoot.append((this.dialog = new GalleryDialog())),
      );
    return html`<select aria-label="Game" @change=${choose}>
        ${options(own)}
        ${families.map(({ family, games }) => html`<optgroup label=${family}>${options(games)}</optgroup>`)}</select
      >${toolButton('Gallery', mdiViewGridOutline, browse)}`;
  }

  private buttons(workspace: Workspace): TemplateResult[] {
    const show = (load: () => Promise<Dialog>) => (): void =>
      void load().then((Dialog) => this.renderRoot.append((this.dialog = new Dialog(workspace))));
    const toggle = (): void => {
      this.playOnly = !this.playOnly;
      this.preference.put('', this.playOnly);
      if (this.playOnly) workspace.release();
    };
    return [
      ...DIALOGS.map(([name, icon, load]) => toolButton(name, icon, show(load))),
      toolButton(
        this.playOnly ? 'Show the tools' : 'Just play',
        this.playOnly ? mdiPencilOutline : mdiPlayOutline,
        toggle,
      ),
    ];
  }
}

customElements.define('playout-page', PlayoutPage);
