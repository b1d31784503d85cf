import { html, LitElement, type PropertyValues, type TemplateResult } from 'lit';
import { createRef, ref } from 'lit/directives/ref.js';
import { enclosing, type Point } from '../../../index.ts';
import { theme } from '../../theme.ts';
import { onResize } from '../chart/on-resize.ts';
import { canvasStyles } from './canvas-styles.ts';
import { Picture, type Target } from './picture.ts';
import type { Drawing, Highlight } from './queries.ts';
import { Viewport } from './viewport.ts';

const DIRECTIONS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const PAN_STEP = 60;
/** More pixels than the legend ever takes or gives back. */
const GREAT_RESIZE = 120;
const ZOOM_STEP = 1.3;
const KEYS =
  'Arrow keys move among the charts and Enter selects. Shift with an arrow key pans, plus and minus zoom, and 0 fits.';

/** The detail of a `pick` event: a node, a cluster, or nothing for the background. */
export type Picked = Pick<Target, 'kind' | 'name'> | null;

/** The part of the graph view that pans and zooms. */
export class GraphCanvas extends LitElement {
  static override styles = [theme, canvasStyles];
  static override properties = {
    drawing: { attribute: false },
    highlight: { attribute: false },
    arrangement: { attribute: false },
    fired: { attribute: false },
    found: { attribute: false },
  };

  declare drawing: Drawing;
  declare highlight: Highlight | null;
  /** While this stays the same, a new drawing is an edit of the last, and the viewport stays where it is. */
  declare arrangement: unknown;
  declare fired: readonly string[];
  declare found: readonly string[];
  private readonly frame = createRef<HTMLElement>();
  private readonly sheet = createRef<HTMLElement>();
  private viewport: Viewport | undefined;
  private picture: Picture | undefined;
  private picked: Picked = null;
  /** The arrangement, the selection and the size that the viewport was last moved for. */
  private placed: { arrangement?: unknown; centre?: string; room: number } = { room: 0 };

  constructor() {
    super();
    onResize(this, () => this.place());
  }

  protected override render(): TemplateResult {
    return html`<div
        ${ref(this.frame)}
        class="frame"
        role="group"
        aria-label="Dependency graph"
        aria-description=${KEYS}
        @click=${(event: Event) => this.pick(this.picture?.targetAt(event.target))}
        @keydown=${(event: KeyboardEvent) => this.press(event)}
        @focusin=${(event: Event) => this.follow(event)}
      >
        <div ${ref(this.sheet)} class="sheet"></div>
      </div>
      <div class="zoom">
        <button aria-label="Zoom in" @click=${() => this.viewport?.zoomBy(ZOOM_STEP)}>+</button>
        <button aria-label="Zoom out" @click=${() => this.viewport?.zoomBy(1 / ZOOM_STEP)}>−</button>
        <button title="Show the whole graph" @click=${() => this.viewport?.fit()}>Fit</button>
      </div>`;
  }

  protected override updated(changed: PropertyValues<this>): void {
    const [frame, sheet] = [this.frame.value, this.sheet.value];
    if (!frame || !sheet) return;
    this.viewport ??= new Viewport(frame, sheet);
    const focused = this.picture?.targetAt(this.shadowRoot?.activeElement ?? null);
    const isNew = changed.has('drawing');
    if (isNew || !this.picture) this.picture = new Picture(sheet, this.drawing);
    if (isNew || changed.has('highlight')) this.picture.highlight(this.highlight);
    if (isNew || changed.has('found')) this.picture.markFound(this.found);
    if (isNew || changed.has('fired')) this.picture.markFired(this.fired);
    if (!isNew && changed.has('fired')) this.picture.flash();
    if (isNew || changed.has('highlight')) this.place();
    if (isNew && focused) this.picture.counterpart(focused)?.element.focus({ preventScroll: true });
  }

  private place(): void {
    const { viewport, drawing, highlight, arrangement, picked, placed } = this;
    if (!viewport || this.clientWidth === 0 || this.clientHeight === 0) return;
    viewport.hold(drawing);
    // The list of neighbours comes and goes within the parent, and must not move the picture.
    const { clientWidth, clientHeight } = this.parentElement ?? this;
    const room = clientWidth + clientHeight;
    const isRearranged = placed.arrangement !== arrangement || Math.abs(room - placed.room) > GREAT_RESIZE;
    this.placed = { arrangement, centre: highlight?.centre, room: isRearranged ? room : placed.room };
    if (isRearranged) viewport.home();
    const cluster = isRearranged && picked?.kind === 'cluster' && drawing.clusters.get(picked.name);
    const centre = highlight && drawing.nodes.get(highlight.centre);
    if (cluster) viewport.reveal(cluster);
    else if (centre && (isRearranged || placed.centre !== highlight.centre)) {
      const boxes = [...highlight.relations.keys()].flatMap((name) => drawing.nodes.get(name)?.box ?? []);
      viewport.beLegible();
      viewport.reveal(enclosing(boxes), centre.box);
    }
    if (isRearranged) this.picked = null;
  }

  private pick(target: Target | undefined): void {
    this.picked = target ? { kind: target.kind, name: target.name } : null;
    this.dispatchEvent(new CustomEvent<Picked>('pick', { detail: this.picked }));
  }

  private follow(event: Event): void {
    const target = this.picture?.targetAt(event.target);
    this.picture?.setTabStop(target?.element);
    if (target?.element.matches(':focus-visible')) this.viewport?.reveal(target.box);
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key, shiftKey } = event;
    const [target, direction] = [this.picture?.targetAt(event.target), DIRECTIONS[key]];
    if (direction && shiftKey) this.viewport?.panBy(-direction.x * PAN_STEP, -direction.y * PAN_STEP);
    else if (direction && target)
      this.picture?.nextFrom(target, direction)?.element.focus({ preventScroll: true });
    else if (key === 'Enter' || key === ' ') this.pick(target);
    else if (key === 'Escape') this.pick(undefined);
    else if (key === '+' || key === '=') this.viewport?.zoomBy(ZOOM_STEP);
    else if (key === '-') this.viewport?.zoomBy(1 / ZOOM_STEP);
    else if (key === '0') this.viewport?.fit();
    else return;
    event.preventDefault();
  }
}

customElements.define('playout-graph-canvas', GraphCanvas);
