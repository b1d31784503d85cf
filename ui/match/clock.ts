import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import type { MatchClient } from '../../protocols/match/client.ts';
import type { Standing } from '../../protocols/match/notices.ts';
import { timeText } from '../../protocols/match/wording.ts';

const LOW_SECONDS = 20;

/** One player's clock, which runs by itself between the server's notices. */
class Clock extends LitElement {
  static override styles = css`
    span {
      padding: 0.1rem 0.45rem;
      border-radius: 0.35rem;
      color: var(--faint);
      font-size: 1.05rem;
      font-variant-numeric: tabular-nums;
      font-weight: 600;
    }
    .running {
      background: var(--hover);
      color: var(--ink);
    }
    .low {
      color: var(--wrong);
    }
  `;
  static override properties = { client: { attribute: false }, match: { attribute: false }, player: {} };

  declare client: MatchClient;
  declare match: Standing;
  declare player: string;
  private tick: ReturnType<typeof setTimeout> | undefined;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.tick);
  }

  override render(): TemplateResult | typeof nothing {
    const seconds = this.client.secondsOf(this.player);
    const isRunning = this.match.running === this.player;
    clearTimeout(this.tick);
    if (seconds === undefined) return nothing;
    if (isRunning && seconds > 0)
      this.tick = setTimeout(() => this.requestUpdate(), (seconds % 1) * 1000 + 5);
    const classes = `${isRunning ? 'running' : ''} ${seconds < LOW_SECONDS ? 'low' : ''}`;
    return html`<span role="timer" aria-label="${this.player}'s clock" class=${classes}
      >${timeText(seconds)}</span
    >`;
  }
}

customElements.define('playout-clock', Clock);
