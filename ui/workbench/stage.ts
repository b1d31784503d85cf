import { css, html, nothing, type TemplateResult } from 'lit';
import { isError } from '../../index.ts';
import { thingClasses } from '../../internal.ts';
import type { Explained, Stranded } from '../../protocols/session.ts';
import { counted } from '../../protocols/counted.ts';
import '../board.ts';
import type { Overlay } from '../board.ts';
import { quotationStyles, showDiagnostic, showRefusal } from '../quotation.ts';
import { theme } from '../theme.ts';
import { botControls, seatMenu } from './bots/controls.ts';
import { controlStyles } from './controls.ts';
import { movesIn } from './kept-game.ts';
import { viewSlot } from './view-slot.ts';
import { WorkspaceView } from './workspace-view.ts';

const MOST_ERRORS = 20;

const styles = css`
  :host {
    position: relative;
    display: flex;
    flex-direction: column;
    height: 100%;
  }
  .banners {
    flex: none;
    max-height: 45%;
    overflow-y: auto;
  }
  /* These come and go as the author types, so they lie over the foot of the pane and move nothing. */
  .notes {
    position: absolute;
    z-index: 5;
    inset: auto 0 0;
    box-shadow: 0 -2px 10px #0002;
  }
  .banner .card {
    flex-basis: 100%;
    padding: 0;
    border: none;
    background: none;
  }
  .banner h2 {
    color: inherit;
  }
  .play {
    flex: 1;
    min-height: 0;
    container-type: size;
    overflow-y: auto;
    scrollbar-gutter: stable;
    scrollbar-width: thin;
  }
  playout-board {
    --playout-board-height: calc(100cqh - 8rem);
    padding: 0.6rem clamp(0.25rem, 1.5cqw, 1rem) 2rem;
  }
  /* Where the side panel goes below the squares, the top of it stays in sight. */
  @container (width < 45.5rem) {
    playout-board {
      --playout-board-height: calc(100cqh - 11.5rem);
    }
  }
  .play:has(.view) {
    display: flex;
    flex-direction: column;
  }
  .view {
    flex: 1;
    min-height: 0;
    overflow: auto;
  }
  .seats {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: center;
    gap: 0.4rem 1rem;
    padding: 0.5rem 0.75rem 0;
  }
  .seat {
    max-width: 7.25rem;
    text-overflow: ellipsis;
    min-height: 1.75rem;
    padding: 0 0.25rem;
    font-size: 0.8rem;
  }
  .bots {
    display: grid;
    gap: 0.3rem;
    font-size: 0.875rem;
  }
  .bots p {
    margin: 0;
    color: var(--wrong);
  }
  .problems {
    display: grid;
    gap: 0.6rem;
    max-width: 48rem;
    margin: auto;
    padding: 0 0.75rem 0.75rem;
  }
`;

/** The board or the panel, under a line for each thing that makes it differ from plain play. */
class Stage extends WorkspaceView {
  static override styles = [theme, controlStyles, quotationStyles, styles];

  protected readonly watched = [
    'running',
    'diagnostics',
    'failure',
    'stranded',
    'isRewritten',
    'capture',
    'shownStep',
    'lit',
    'contrast',
    'without',
    'bots',
    'botsStopped',
    'earlier',
  ] as const;
  /** Why an earlier game could not be brought back. */
  private complaint: string | undefined;
  /** Why the game could not be put under the rules in the editor. */
  private misfit: string | undefined;

  protected override workspaceChanged(): void {
    this.complaint = this.misfit = undefined;
  }

  override focus(): void {
    this.renderRoot.querySelector('playout-board')?.focus();
  }

  override render(): TemplateResult {
    return html`<div class="banners" aria-live="polite">${this.banners()}</div>
      <div class="play">${this.content()}</div>
      <div class="notes" aria-live="polite">${this.notes()}</div>`;
  }

  private content(): unknown {
    const { workspace } = this;
    const { running, capture, shownStep, lit, contrast } = workspace.state;
    if (!running) return this.problems();
    const { model } = running.specification;
    const { board, players, hides } = model;
    // The panel shows every value and every message.
    if (!board && !hides && thingClasses(model).length === 0)
      return html`<div class="seats" ?hidden=${players.length === 0 && workspace.state.earlier.length === 0}>
          ${players.map((player) => html`<label>${player} ${seatMenu(workspace, player)}</label>`)}${botControls(workspace)}${this.wayBack()}
        </div>
        ${viewSlot('panel', workspace, true)}`;
    const overlay: Overlay = {
      view: shownStep?.view,
      lit: contrast ?? lit ?? undefined,
      take: capture ? (click) => capture.take(click) : undefined,
    };
    return html`<playout-board
      .session=${workspace}
      .overlay=${overlay}
      @explained=${({ detail }: CustomEvent<Explained>) => workspace.noteRefusal(detail)}
      >${players.map((player) => seatMenu(workspace, player))}${botControls(workspace)}${this.wayBack()}</playout-board
    >`;
  }

  private wayBack(): TemplateResult | typeof nothing {
    const game = this.workspace.state.earlier.at(0);
    if (!game) return nothing;
    const bringBack = async (): Promise<void> => {
      this.complaint = await this.workspace.bringBackGame();
      this.requestUpdate();
    };
    return html`<div class="bots" slot="side">
      ${this.complaint ? html`<p>That game cannot be played under these rules. ${this.complaint}</p>` : nothing}
      <button @click=${bringBack}>Back to the previous game (${counted(movesIn(game), 'move')})</button>
    </div>`;
  }

  private problems(): TemplateResult | typeof nothing {
    const { diagnostics, diagnosed, failure } = this.workspace.state;
    const errors = diagnostics.filter(isError).slice(0, MOST_ERRORS);
    if (errors.length === 0 && !failure) return nothing;
    return html`<div class="problems" role="alert">
      <p>This cannot be played yet. The game starts as soon as it is corrected.</p>
      ${failure ? html`<p class="card wrong lines">${failure}</p>` : nothing}
      ${errors.map((error) => showDiagnostic(error, diagnosed))}
    </div>`;
  }

  private banners(): unknown[] {
    const { stranded, without, saved } = this.workspace.state;
    return [
      saved && this.ownRules(),
      stranded && this.stranded(stranded),
      without.length > 0 && !saved
        ? html`<div class="banner"><p>Switched off: ${without.join(', ')}</p></div>`
        : nothing,
    ];
  }

  private notes(): unknown[] {
    const { workspace } = this;
    const { capture, shownStep, running, diagnostics, failure, isRewritten, stranded } = workspace.state;
    const lit = workspace.state.contrast ?? workspace.state.lit;
    const errors = diagnostics.filter(isError);
    const count = `The rules have ${errors.length === 1 ? 'an error' : `${errors.length} errors`}.`;
    const reason =
      failure ?? errors.find(({ line }) => line === 0)?.message ?? (errors.length > 0 ? count : null);
    return [
      isRewritten && !stranded
        ? html`<div class="banner">
            <p>The edit has changed what the moves so far come to.</p>
            ${this.fromNowOn()}
          </div>`
        : nothing,
      lit && html`<div class="banner"><p>${lit.caption}</p></div>`,
      shownStep &&
        html`<div class="banner">
          <p>${shownStep.caption}</p>
          ${shownStep.controls?.map(({ name, act }) => html`<button @click=${act}>${name}</button>`)}
        </div>`,
      capture &&
        html`<div class="banner">
          <p>${capture.purpose}</p>
          <button @click=${() => workspace.release()}>Back to playing</button>
        </div>`,
      running &&
        !running.rules.saved &&
        reason &&
        html`<div class="banner trouble">
          <p><b>${reason}</b> The last good rules are still running.</p>
        </div>`,
    ];
  }

  private ownRules(): TemplateResult {
    return html`<div class="banner">
      <p>
        This game is played by the rules that it was saved with. Edits, settings and switches do not reach it.
      </p>
      ${this.attempt("Play it by the editor's rules", () => this.workspace.playByText())}
    </div>`;
  }

  private fromNowOn(): TemplateResult {
    return this.attempt('Apply from now on', () => this.workspace.applyFromNowOn());
  }

  /** A button that gives way to the reason why it could not be done. */
  private attempt(name: string, act: () => Promise<string | undefined>): TemplateResult {
    const press = async (): Promise<void> => {
      this.misfit = await act();
      this.requestUpdate();
    };
    return this.misfit ? html`<p>${this.misfit}</p>` : html`<button @click=${press}>${name}</button>`;
  }

  private stranded({ moves, index, refusal }: Stranded): TemplateResult {
    const count = (entries: typeof moves): number =>
      entries.filter(({ isTimePassing }) => !isTimePassing).length;
    const { notation, text, isTimePassing } = moves[index];
    const which = isTimePassing ? 'Time passing' : `Move ${count(moves.slice(0, index + 1))}`;
    const later = count(moves.slice(index + 1));
    const heading = `${which}, ${notation === text ? text : `${notation} (${text})`}, is no longer allowed`;
    return html`<div class="banner trouble">
      ${showRefusal(heading, refusal)}
      <p>
        Undo the edit to get it back${later > 0 ? `, with the ${later} after it` : ''}, or play on from here.
      </p>
      ${this.workspace.state.isRewritten ? this.fromNowOn() : nothing}
    </div>`;
  }
}

customElements.define('playout-stage', Stage);
