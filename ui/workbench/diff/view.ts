import { css, html, nothing, type TemplateResult } from 'lit';
import type { Difference } from '../../../index.ts';
import { differenceText, diffProgressText, outcomeLines } from '../../../protocols/diff-text.ts';
import { theme } from '../../theme.ts';
import { playTrace } from '../play-trace.ts';
import { WorkspaceView } from '../workspace-view.ts';
import { EditWatch, type Finding } from './watch.ts';

const MOST_LISTED = 30;

const styles = css`
  :host {
    display: block;
    font-size: 0.8rem;
  }
  section {
    padding: 0.25rem 0.4rem 0.25rem 0.95rem;
    border-bottom: 1px solid var(--line);
  }
  .row {
    display: flex;
    align-items: center;
    gap: 0.3rem;
    min-height: 1.75rem;
  }
  .row p {
    flex: 1;
  }
  p,
  h3,
  ol,
  ul {
    margin: 0;
    font-size: inherit;
    overflow-wrap: anywhere;
  }
  h3,
  .limits {
    margin-top: 0.3rem;
  }
  button {
    flex: none;
    min-height: 1.75rem;
    padding: 0.1rem 0.55rem;
    font-size: inherit;
  }
  .faint {
    color: var(--faint);
  }
`;

/** Under the editor: what the latest edit changes. It has the examples run too, for the editor's list of problems. */
class PlayoutDiff extends WorkspaceView {
  static override styles = [theme, styles];

  protected readonly watched = ['running', 'sources'] as const;
  private readonly edits = new EditWatch(
    () => this.requestUpdate(),
    (failing) => {
      if (failing.examples.length + this.workspace.state.failing.examples.length > 0)
        this.workspace.set({ failing });
    },
  );
  private isOpen = false;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.edits.close();
  }

  protected override workspaceChanged(): void {
    const { running } = this.workspace.state;
    this.edits.giveWay();
    if (running && !running.rules.saved) this.edits.follow(running.rules);
  }

  override render(): TemplateResult | typeof nothing {
    return this.edits.finding ? this.section(this.edits.finding) : nothing;
  }

  private section({ progress, found, hasEnded, failure }: Finding): TemplateResult {
    const toggle = (): void => {
      this.isOpen = !this.isOpen;
      this.requestUpdate();
    };
    const standing = progress ? diffProgressText(progress) : 'Looking for what this changes…';
    const first = found && (found.gained.at(0) ?? found.lost.at(0) ?? found.changed.at(0));
    const hasDetails = found && (found.differs || found.limits.length > 0);
    const isBusy = !hasEnded && !found;
    return html`<section aria-label="What the edit changes">
      <div class="row">
        <p aria-live=${isBusy ? 'off' : 'polite'} class=${isBusy ? 'faint' : ''}>
          ${failure ? `The edit could not be compared. ${failure}` : found ? html`<b>${differenceText(found)}</b>` : standing}
          ${first && !this.isOpen ? html`<span class="faint">Such as: ${first}.</span>` : nothing}
          ${found && !found.differs && !found.complete && !this.isOpen ? html`<span class="faint">That is no proof.</span>` : nothing}
        </p>
        ${found?.differs ? html`<button @click=${() => this.show(found)}>Show on the board</button>` : nothing}
        ${hasDetails ? html`<button aria-expanded=${this.isOpen} @click=${toggle}>Details</button>` : nothing}
      </div>
      ${found && this.isOpen ? details(found, hasEnded) : nothing}
    </section>`;
  }

  private async show(found: Difference): Promise<void> {
    const { workspace } = this;
    const { moves } = found.replay;
    await playTrace(workspace, found, false);
    // With no wait under way, the clock changes nothing, and so it need not be stopped.
    if (workspace.snapshot?.nextDeadline !== null) workspace.set({ isClockRunning: false });
    const { snapshot } = workspace;
    const isThere = snapshot && snapshot.history.length + Math.sign(snapshot.pending.length) === moves.length;
    const { first, others } = found.squares;
    if (isThere) workspace.set({ contrast: { caption: differenceText(found), subjects: first, others } });
  }
}

function details(found: Difference, hasEnded: boolean): TemplateResult {
  const { trace, gained, lost, outcomes, limits } = found;
  const items = (all: unknown[]): TemplateResult =>
    html`${all.slice(0, MOST_LISTED).map((item) => html`<li>${item}</li>`)}
    ${all.length > MOST_LISTED ? html`<li class="faint">… and ${all.length - MOST_LISTED} more</li>` : nothing}`;
  const list = (title: string, all: unknown[]): TemplateResult | typeof nothing =>
    all.length === 0
      ? nothing
      : html`<h3>${title}</h3>
          <ul aria-label=${title}>
            ${items(all)}
          </ul>`;
  const changed = outcomes.map(
    (each) => html`${each.move ?? 'The start'}. <span class="faint">${outcomeLines(each).join(' ')}</span>`,
  );
  return html`${list('Gained', gained)} ${list('Lost', lost)}
    ${list('Changed', [...changed, ...found.changed.slice(changed.length)])}
    ${
      trace.length > 0
        ? html`<h3>The run</h3>
            <ol aria-label="The run">
              ${items(trace)}
            </ol>`
        : nothing
    }
    <p class="limits faint">${hasEnded ? limits.join(' ') : 'Looking for a shorter run…'}</p>`;
}

customElements.define('playout-diff', PlayoutDiff);
