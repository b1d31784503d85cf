const THRESHOLD = 6;

/** What is picked up. */
export interface Load {
  name: string;
  elements: (HTMLElement | SVGElement)[];
}

export interface Hands {
  grab(target: Element): Load | undefined;
  lift(name: string): void;
  /** `onto` is the spot under the pointer, on the board or off it. `distance` is in pixels. */
  drop(name: string, onto: string | undefined, distance: number): void;
}

function spotAt(root: Document | ShadowRoot, x: number, y: number): string | undefined {
  const element = root.elementFromPoint(x, y);
  const inner = element?.getRootNode() === root ? element.shadowRoot : null;
  return (inner && spotAt(inner, x, y)) ?? element?.closest<HTMLElement>('[data-name]')?.dataset.name;
}

/** Listens to the pointer's events on an element whose parts can be dragged. */
export class Dragging {
  private readonly hands: Hands;
  private held: (Load & { x: number; y: number; isLifted?: true }) | undefined;

  constructor(hands: Hands) {
    this.hands = hands;
  }

  get isLifted(): boolean {
    return this.held?.isLifted === true;
  }

  handleEvent(event: PointerEvent & { currentTarget: Element }): void {
    const { type, target, currentTarget, clientX: x, clientY: y } = event;
    const { held } = this;
    if (held && type === 'pointermove' && event.buttons !== 0) {
      if (!held.isLifted) {
        if (Math.hypot(x - held.x, y - held.y) < THRESHOLD) return;
        held.isLifted = true;
        // The click that ends the drag then goes to the listening element, and picks nothing.
        currentTarget.setPointerCapture(event.pointerId);
        this.hands.lift(held.name);
      }
      return this.style({ translate: `${x - held.x}px ${y - held.y}px`, zIndex: '9', pointerEvents: 'none' });
    }
    if (held?.isLifted && type === 'pointerup') this.release(held, currentTarget, x, y);
    this.style({ translate: '', zIndex: '', pointerEvents: '' });
    const load =
      type === 'pointerdown' && event.button === 0 && target instanceof Element
        ? this.hands.grab(target)
        : undefined;
    // A quick hand has left a small tray before its first move is reported.
    if (load && target instanceof Element) target.setPointerCapture(event.pointerId);
    this.held = load && { ...load, x, y };
  }

  private release(held: Load & { x: number; y: number }, area: Element, x: number, y: number): void {
    // A piece may be dropped beside the board, and a card on it.
    const root = area.getRootNode();
    const outer = root instanceof ShadowRoot ? root.host.getRootNode() : root;
    const [onto] = [root, outer].flatMap((each) =>
      each instanceof ShadowRoot ? (spotAt(each, x, y) ?? []) : [],
    );
    if (onto !== held.name) this.hands.drop(held.name, onto, Math.hypot(x - held.x, y - held.y));
  }

  private style(changes: Partial<CSSStyleDeclaration>): void {
    for (const { style } of this.held?.elements ?? []) Object.assign(style, changes);
  }
}
