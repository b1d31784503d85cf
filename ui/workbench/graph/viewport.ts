import { select, type Selection } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent } from 'd3-zoom';
import type { Box } from '../../../index.ts';
import type { Size } from '../../../internal.ts';

/** Below this, names cannot be read. */
const LEGIBLE = 0.7;
const LARGEST_FIT = 1.15;
const LARGEST = 3;
const PADDING = 10;
/** The zoom buttons lie over the foot of the frame. */
const FOOT = 42;

type Stretch = [start: number, length: number];

/** How far `reveal` moves the content along one axis. */
function shift([seen, room]: Stretch, [start, length]: Stretch, [heart, size]: Stretch): number {
  const [toStart, toEnd] = [seen - start, seen + room - start - length];
  if (length <= room) return Math.max(toStart, Math.min(0, toEnd));
  return Math.min(toStart, Math.max(toEnd, seen + Math.max(0, room - size) / 2 - heart));
}

/** Pans and zooms a sheet inside a frame. Dragging, the wheel and pinching work by themselves. */
export class Viewport {
  private readonly frame: HTMLElement;
  private readonly selection: Selection<HTMLElement, unknown, null, undefined>;
  private readonly behaviour = zoom<HTMLElement, unknown>().clickDistance(4);
  private content: Size = { width: 0, height: 0 };

  constructor(frame: HTMLElement, sheet: HTMLElement) {
    this.frame = frame;
    this.behaviour.on(
      'zoom',
      ({ transform: { x, y, k }, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
        // A gesture is followed at once. Any other move glides, so that the eye can follow it.
        sheet.classList.toggle('gliding', !sourceEvent);
        sheet.style.transform = `translate(${x}px, ${y}px) scale(${k})`;
        sheet.classList.toggle('far', k < 0.9);
      },
    );
    this.selection = select(frame).call(this.behaviour).on('dblclick.zoom', null);
  }

  /** Keeps the content within reach. Call it again when the frame changes size. */
  hold(content = this.content): void {
    this.content = content;
    this.behaviour.scaleExtent([Math.min(LEGIBLE / 2, this.fittingScale), LARGEST]).translateExtent([
      [-PADDING, -PADDING],
      [content.width + PADDING, content.height + FOOT / LEGIBLE],
    ]);
    this.panBy(0, 0);
  }

  /** The whole content, however small that makes it. */
  fit(): void {
    this.start(this.fittingScale);
  }

  /** The whole content if it can then be read, or else as much of it as can, from the top left. */
  home(): void {
    this.start(Math.max(LEGIBLE, this.fittingScale));
  }

  /** Moves as little as brings a box into sight. If it does not fit, its `heart` comes as near the middle as it may. */
  reveal(box: Box, heart = box): void {
    const transform = zoomTransform(this.frame);
    const [x, y] = transform.invert([PADDING, PADDING]);
    const [right, bottom] = transform.invert([
      this.frame.clientWidth - PADDING,
      this.frame.clientHeight - FOOT,
    ]);
    this.behaviour.translateBy(
      this.selection,
      shift([x, right - x], [box.x, box.width], [heart.x, heart.width]),
      shift([y, bottom - y], [box.y, box.height], [heart.y, heart.height]),
    );
  }

  beLegible(): void {
    if (zoomTransform(this.frame).k < LEGIBLE) this.behaviour.scaleTo(this.selection, LEGIBLE);
  }

  zoomBy(factor: number): void {
    this.behaviour.scaleBy(this.selection, factor);
  }

  /** In pixels of the screen. */
  panBy(x: number, y: number): void {
    const { k } = zoomTransform(this.frame);
    this.behaviour.translateBy(this.selection, x / k, y / k);
  }

  private get fittingScale(): number {
    const { clientWidth, clientHeight } = this.frame;
    const { width, height } = this.content;
    return Math.min(
      LARGEST_FIT,
      clientWidth / (width + 2 * PADDING),
      clientHeight / (height + PADDING + FOOT / LEGIBLE),
    );
  }

  private start(scale: number): void {
    this.behaviour.transform(this.selection, zoomIdentity.scale(scale).translate(PADDING, PADDING));
    this.panBy(0, 0);
  }
}
