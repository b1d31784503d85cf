import { css, LitElement } from 'lit';

const [LEAST, MOST, STEP] = [15, 85, 5];

/** The line between two panes. It keeps `--share` on the pane before it: that pane's part of the whole. */
class Splitter extends LitElement {
  static override styles = css`
    :host {
      position: relative;
      z-index: 5;
      flex: none;
      background: var(--line);
      outline: none;
      touch-action: none;
    }
    :host([aria-orientation='vertical']) {
      width: 1px;
      cursor: col-resize;
    }
    :host([aria-orientation='horizontal']) {
      height: 1px;
      cursor: row-resize;
    }
    :host::after {
      content: '';
      position: absolute;
      inset: -3px;
    }
    :host(:hover)::after,
    :host(:focus-visible)::after {
      background: var(--accent);
    }
  `;

  constructor() {
    super();
    this.addEventListener('keydown', (event) => this.onKey(event));
    this.addEventListener('pointermove', (event) => this.onDrag(event));
    this.addEventListener('pointerdown', (event) => {
      event.preventDefault();
      this.setPointerCapture(event.pointerId);
    });
  }

  override firstUpdated(): void {
    Object.assign(this, { role: 'separator', tabIndex: 0, ariaValueMin: LEAST, ariaValueMax: MOST });
    this.moveTo(Number(this.ariaValueNow));
  }

  private moveTo(share: number): void {
    this.ariaValueNow = Math.min(MOST, Math.max(LEAST, share)).toFixed(1);
    const pane = this.previousElementSibling;
    if (pane instanceof HTMLElement) pane.style.setProperty('--share', `${this.ariaValueNow}%`);
  }

  private onKey(event: KeyboardEvent): void {
    const steps: Record<string, number> = {
      ArrowLeft: -STEP,
      ArrowUp: -STEP,
      ArrowRight: STEP,
      ArrowDown: STEP,
      Home: -100,
      End: 100,
    };
    if (!(event.key in steps)) return;
    event.preventDefault();
    this.moveTo(Number(this.ariaValueNow) + steps[event.key]);
  }

  private onDrag({ pointerId, clientX, clientY }: PointerEvent): void {
    if (!this.hasPointerCapture(pointerId) || !this.parentElement) return;
    const { left, top, width, height } = this.parentElement.getBoundingClientRect();
    this.moveTo(
      100 * (this.ariaOrientation === 'vertical' ? (clientX - left) / width : (clientY - top) / height),
    );
  }
}

customElements.define('playout-splitter', Splitter);
