import { mdiArrowCollapseVertical, mdiArrowExpandVertical } from '@mdi/js';
import { html, nothing, type TemplateResult } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { capitalised } from '../panels.ts';
import { theme } from '../theme.ts';
import { controlStyles, tabList, toolButton, type TabItem } from './controls.ts';
import type { Files } from './files.ts';
import { frameStyles } from './frame-styles.ts';
import './stage.ts';
import type { Tab } from './state.ts';
import { viewSlot } from './view-slot.ts';
import { WorkspaceView } from './workspace-view.ts';
import type { Changed } from './workspace.ts';

type Pane = 'board' | 'rules' | 'tools';

const TOOLS: Tab[] = ['chart', 'graph', 'debugger', 'model', 'bots', 'playtest', 'verify'];
const NARROW = matchMedia('(width < 56rem)');

function tabsOf<Key extends string>(keys: Key[]): TabItem<Key>[] {
  return keys.map((key) => ({ key, label: capitalised(key) }));
}

/** Lays out the rules, the tools and the board: side by side in a wide window, one at a time in a narrow one. */
class Frame extends WorkspaceView {
  static override styles = [theme, controlStyles, frameStyles];
  static override properties = {
    files: { attribute: false },
    playOnly: { type: Boolean },
    pane: { state: true },
    isToolTall: { state: true },
  };

  declare files: Files;
  declare playOnly: boolean;
  /** The one that is shown in a narrow window. */
  declare private pane: Pane;
  declare private isToolTall: boolean;
  protected readonly watched = ['tab', 'revealed', 'diagnosed', 'shownStep', 'contrast'] as const;
  private readonly redraw = (): void => this.requestUpdate();
  private wasStepping = false;

  constructor() {
    super();
    this.pane = 'board';
  }

  override connectedCallback(): void {
    super.connectedCallback();
    NARROW.addEventListener('change', this.redraw);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    NARROW.removeEventListener('change', this.redraw);
  }

  protected override workspaceChanged(changed: Changed): void {
    if (!this.hasUpdated) return;
    const isStepping = this.workspace.state.shownStep !== null;
    if (changed.has('tab') || (isStepping && !this.wasStepping)) this.pane = 'tools';
    if (changed.has('revealed') && !this.workspace.state.revealed?.stay)
      [this.pane, this.isToolTall] = ['rules', false];
    if (changed.has('contrast') && this.workspace.state.contrast) this.pane = 'board';
    this.wasStepping = isStepping;
  }

  /** Goes to the board. */
  override focus(): void {
    this.pane = 'board';
    void this.updateComplete.then(() => this.renderRoot.querySelector<HTMLElement>('playout-stage')?.focus());
  }

  override willUpdate(): void {
    if (!this.playOnly) void Promise.all([import('./file-bar.ts'), import('./splitter.ts')]);
  }

  override render(): TemplateResult {
    const { workspace, playOnly } = this;
    const { tab, diagnosed, sources } = workspace.state;
    const isNarrow = NARROW.matches;
    const isShown = (pane: Pane): boolean => {
      if (playOnly) return pane === 'board';
      return isNarrow ? pane === this.pane : !(pane === 'rules' && this.isToolTall);
    };
    // The board comes first: nothing else is loaded until the rules have been compiled once.
    const isWanted = (pane: Pane): boolean => isShown(pane) && (diagnosed.length > 0 || sources.length === 0);
    const isSplit = !isNarrow && !playOnly;
    return html`<div class=${classMap({ panes: true, wide: isSplit })}>
        <div class="desk" ?hidden=${!isShown('rules') && !isShown('tools')}>
          <section class="rules" aria-label="Rules" ?hidden=${!isShown('rules')}>
            <playout-file-bar .workspace=${workspace} .files=${this.files}></playout-file-bar>
            <div class="slot" ?hidden=${sources.length === 0}>
              ${viewSlot('editor', workspace, isWanted('rules'))}
            </div>
          </section>
          <playout-splitter
            aria-label="Height of the rules"
            aria-orientation="horizontal"
            aria-valuenow="50"
            ?hidden=${!isSplit || this.isToolTall}
          ></playout-splitter>
          <div class="findings" ?hidden=${!isShown('rules')}>
            ${viewSlot('diff', workspace, isWanted('rules'))}
          </div>
          <section aria-label="Tools" ?hidden=${!isShown('tools')}>
            ${isNarrow ? nothing : this.toolTabs()}
            ${TOOLS.map(
              (tool) =>
                html`<div
                  class="slot"
                  role="tabpanel"
                  aria-label=${capitalised(tool)}
                  ?hidden=${tool !== tab}
                >
                  ${viewSlot(tool, workspace, tool === tab && isWanted('tools'))}
                </div>`,
            )}
          </section>
        </div>
        <playout-splitter
          aria-label="Width of the rules and tools"
          aria-orientation="vertical"
          aria-valuenow="55"
          ?hidden=${!isSplit}
        ></playout-splitter>
        <section aria-label="Play" ?hidden=${!isShown('board')}>
          <playout-stage .workspace=${workspace}></playout-stage>
        </section>
      </div>
      ${isNarrow && !playOnly ? this.paneTabs() : nothing}`;
  }

  private toolTabs(): TemplateResult {
    const { workspace, isToolTall } = this;
    const [name, icon] = isToolTall
      ? ['Show the rules', mdiArrowCollapseVertical]
      : ['Enlarge', mdiArrowExpandVertical];
    return html`<div class="strip">
      ${tabList('Tools', tabsOf(TOOLS), workspace.state.tab, (tab) => workspace.set({ tab }))}
      ${toolButton(name, icon, () => (this.isToolTall = !isToolTall))}
    </div>`;
  }

  private paneTabs(): TemplateResult {
    const choose = (key: Tab | 'board' | 'rules'): void => {
      const isTool = key !== 'board' && key !== 'rules';
      if (isTool) this.workspace.set({ tab: key });
      this.pane = isTool ? 'tools' : key;
    };
    const current = this.pane === 'tools' ? this.workspace.state.tab : this.pane;
    return html`<nav class="strip">
      ${tabList('Views', tabsOf<Tab | 'board' | 'rules'>(['board', 'rules', ...TOOLS]), current, choose)}
    </nav>`;
  }
}

customElements.define('playout-frame', Frame);
