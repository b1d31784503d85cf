import { css, html, LitElement, type PropertyValues, type TemplateResult } from 'lit';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import { chartSvg, layOutChart, type Chart, type Cut, type Model, type Span } from '../../../index.ts';
import { onResize } from './on-resize.ts';

export type Phrase = Pick<Span, 'file' | 'start' | 'end'>;

/** A chart too wide for its pane shrinks this far, and then scrolls. */
const SMALLEST_SCALE = 0.78;

const styles = css`
  :host {
    display: block;
    overflow-x: auto;
  }
  svg {
    display: block;
    width: 100%;
    height: auto;
  }
  div {
    margin: 0 auto;
  }
  .figure {
    outline: none;
    cursor: pointer;
  }
  .cut {
    pointer-events: none;
  }
  svg .figure.pointed :is(.halo, .shape, .tab, .paper) {
    fill: var(--marked);
  }
  svg .figure.pointed text {
    text-decoration: underline;
  }
  svg .figure.pointed .border {
    stroke-width: 2.5;
  }
  .figure[aria-current] {
    border-radius: 4px;
    outline: 3px solid light-dark(#d9480f, #ffa94d);
    outline-offset: 3px;
  }
  .figure:focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }
`;

/** A chart with its cuts. It fires `point` and `reveal` with the `Phrase` of an element, or null on leaving one. */
export class ChartDiagram extends LitElement {
  static override styles = styles;
  static override properties = {
    chart: { attribute: false },
    model: { attribute: false },
    cuts: { attribute: false },
    pointed: { attribute: false },
    current: { attribute: false },
    room: { state: true },
  };

  declare chart: Chart;
  declare model: Model;
  declare cuts: readonly Cut[];
  declare pointed: Phrase | null;
  /** What happens in the debugger's step. */
  declare current: readonly Phrase[];
  declare private room: number | undefined;
  private focused = -1;

  constructor() {
    super();
    onResize(this, () => (this.room = this.clientWidth || this.room));
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const active = this.shadowRoot?.activeElement;
    this.focused = changed.has('chart') ? -1 : this.figures.findIndex((figure) => figure === active);
  }

  protected override render(): TemplateResult {
    const layout = layOutChart(this.chart, this.model, this.room ?? this.clientWidth);
    const tell = (type: string) => (event: Event) => this.tell(type, this.phraseOf(event.target));
    const leave = (): void => this.tell('point', null);
    // The drawing's own code has escaped every word and value in it.
    return html`<div
      style="min-width: ${layout.width * SMALLEST_SCALE}px; max-width: ${layout.width}px"
      @pointerover=${tell('point')}
      @pointerleave=${leave}
      @focusin=${tell('point')}
      @focusout=${leave}
      @click=${tell('reveal')}
      @keydown=${(event: KeyboardEvent) => {
        if (event.key !== 'Enter' && event.key !== ' ') return;
        event.preventDefault();
        tell('reveal')(event);
      }}
    >
      ${unsafeHTML(chartSvg(layout, this.cuts))}
    </div>`;
  }

  protected override updated(changed: PropertyValues<this>): void {
    const { figures } = this;
    const lit = this.figuresAt(this.pointed);
    const current = this.current.flatMap((phrase) => this.figuresAt(phrase));
    for (const figure of figures) {
      Object.assign(figure, {
        role: 'button',
        tabIndex: 0,
        ariaCurrent: current.includes(figure) ? 'step' : null,
      });
      figure.classList.toggle('pointed', lit.includes(figure));
    }
    figures[this.focused]?.focus({ preventScroll: true });
    if (changed.has('pointed') && !this.matches(':hover'))
      lit.at(-1)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  private get figures(): SVGElement[] {
    return [...(this.shadowRoot?.querySelectorAll<SVGElement>('.figure') ?? [])];
  }

  /** The smallest figures that hold a phrase or, if none does, those that it reaches into. */
  private figuresAt(phrase: Phrase | null): SVGElement[] {
    if (phrase?.file !== this.chart.span.file) return [];
    const touched = this.figures
      .map((figure) => ({ figure, start: Number(figure.dataset.start), end: Number(figure.dataset.end) }))
      .filter(({ start, end }) => start < phrase.end && end > phrase.start);
    const holding = touched.filter(({ start, end }) => start <= phrase.start && end >= phrase.end);
    const least = Math.min(...holding.map(({ start, end }) => end - start));
    const chosen = holding.length > 0 ? holding.filter(({ start, end }) => end - start === least) : touched;
    return chosen.map(({ figure }) => figure);
  }

  private phraseOf(target: EventTarget | null): Phrase | null {
    const place = target instanceof Element ? target.closest<SVGElement>('.figure')?.dataset : undefined;
    return place ? { file: this.chart.span.file, start: Number(place.start), end: Number(place.end) } : null;
  }

  private tell(type: string, detail: Phrase | null): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

customElements.define('playout-chart-diagram', ChartDiagram);
