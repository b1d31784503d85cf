import { mdiDownload, mdiLightbulbOnOutline, mdiPlay, mdiStop } from '@mdi/js';
import { html, nothing, type TemplateResult } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import type { Learnt } from '../../../index.ts';
import { counted } from '../../../protocols/counted.ts';
import { methodText, worthsOf } from '../../../protocols/learnt-text.ts';
import { download } from '../../download.ts';
import { theme } from '../../theme.ts';
import { icon } from '../controls.ts';
import { widgetStyles } from '../debugger/widgets.ts';
import { playtestStyles } from '../playtest/styles.ts';
import { WorkspaceView } from '../workspace-view.ts';
import { placeMaps, placeStyles } from './places.ts';
import type { Tutor } from './tutor.ts';

const MORE_SECONDS = 60;

/** Shows what self-play has taught about the rules that are running. */
class PlayoutBots extends WorkspaceView {
  static override styles = [theme, widgetStyles, playtestStyles, placeStyles];

  protected readonly watched = ['running'] as const;
  private tutor: Tutor | undefined;
  private readonly redraw = (): void => this.requestUpdate();

  protected override workspaceChanged(): void {
    void this.workspace.driver.tutor().then((tutor) => {
      (this.tutor = tutor).listeners.add(this.redraw);
      this.redraw();
    });
  }

  override render(): TemplateResult | typeof nothing {
    const { tutor, workspace } = this;
    const model = workspace.state.running?.specification.model;
    if (!model || !tutor) return nothing;
    if (model.players.length === 0)
      return html`<p class="frame faint">Bots need a game, and these rules have no players.</p>`;
    const { learnt, isLearning } = tutor;
    const save = (): void => download('learnt.json', `${JSON.stringify(learnt)}\n`);
    return html`<div class="frame">
      <p class="row">
        <button class="tool" @click=${() => (isLearning ? tutor.stop() : tutor.learnMore(MORE_SECONDS))}>
          ${icon(isLearning ? mdiStop : mdiPlay)}${isLearning ? 'Stop learning' : 'Learn for a minute'}
        </button>
        <button class="tool" @click=${() => workspace.driver.hint()}>
          ${icon(mdiLightbulbOnOutline)}Suggest a move
        </button>
        <button class="tool" ?disabled=${!learnt} @click=${save}>
          ${icon(mdiDownload)}Save what was learnt
        </button>
        ${isLearning ? html`<progress aria-label="Learning" max=${tutor.goal} value=${tutor.spent}></progress>` : nothing}
      </p>
      ${tutor.failure ? html`<p class="wrong" role="alert">${tutor.failure}</p>` : nothing}
      <p>
        ${learnt ? `${this.origin(tutor, learnt)} ${methodText(learnt)}` : isLearning ? 'Starting to learn…' : ''}
      </p>
      ${learnt ? [this.worths(learnt), placeMaps(learnt, model)] : nothing}
    </div>`;
  }

  private origin({ isShipped, isLearning }: Tutor, { games }: Learnt): string {
    const played = `${counted(games, 'game')} against itself`;
    if (isShipped) return `This game comes with a bot that has played ${played}.`;
    return isLearning
      ? `The bot is learning these rules: ${played} so far.`
      : `The bot has played ${played}.`;
  }

  private worths(learnt: Learnt): TemplateResult | typeof nothing {
    const worths = worthsOf(learnt);
    if (worths.length === 0) return nothing;
    return html`<section class="card" aria-label="What each piece is worth">
      <h3>What each piece is worth</h3>
      <table>
        ${worths.map(
          ([kind, worth]) =>
            html`<tr>
              <th scope="row">${kind}</th>
              <td class="plotted">
                <div class="track" aria-hidden="true">
                  <div
                    class="rate"
                    style=${styleMap({ width: `${Math.max(0, (100 * worth) / worths[0][1])}%` })}
                  ></div>
                </div>
              </td>
              <td>${worth.toFixed(1)}</td>
            </tr>`,
        )}
      </table>
    </section>`;
  }
}

customElements.define('playout-bots', PlayoutBots);
