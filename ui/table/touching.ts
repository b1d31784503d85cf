import { html, type ReactiveController, type ReactiveControllerHost, type TemplateResult } from 'lit';
import type { Tabletop } from '../../internal.ts';
import { Dragging } from '../dragging.ts';
import { rove } from '../roving.ts';
import { deal, placesIn, type Places } from './dealing.ts';

type Host = ReactiveControllerHost & { renderRoot: ParentNode; shadowRoot: ShadowRoot | null };

export interface Touches {
  /** The table that is about to be drawn. */
  table(): Tabletop | undefined;
  pick(name: string): void;
  lift(name: string): void;
  /** `onto` is the spot on which it was let go, if there is one. */
  drop(name: string, onto: string | undefined): void;
}

/** A card that is let go nearer than this to where it was has not been played. */
const SHORTEST_THROW = 36;

/** Turns the pointer and the keys on a table into picks, keeps the focus there, and sets its things in motion. */
export class Touching implements ReactiveController {
  private readonly host: Host;
  private readonly touches: Touches;
  private readonly dragging: Dragging;
  private drawn: Tabletop | undefined;
  private places: Places | undefined;
  private dropped: string | undefined;
  private isKeyed = false;

  constructor(host: Host, touches: Touches) {
    this.host = host;
    this.touches = touches;
    this.dragging = new Dragging({
      grab: (target) => {
        const spot = target.closest<HTMLElement>('.spot.playable:not(.entry, .a-die, .target)');
        const name = spot?.dataset.name;
        if (!spot || name === undefined) return undefined;
        // What lies on a card in a column goes with it.
        const pile = [...(spot.parentElement?.querySelectorAll<HTMLElement>('.spot:not(.whole)') ?? [])];
        const carried = spot.matches('.whole')
          ? pile.slice(-1)
          : spot.matches('.column > *')
            ? pile.slice(pile.indexOf(spot))
            : [spot];
        return {
          name,
          elements: spot.matches('.reserve')
            ? [...spot.querySelectorAll<HTMLElement>('.face')].slice(-1)
            : carried,
        };
      },
      lift: (name) => touches.lift(name),
      drop: (name, onto, distance) => distance >= SHORTEST_THROW && touches.drop((this.dropped = name), onto),
    });
    host.addController(this);
  }

  hostUpdate(): void {
    const { host, drawn } = this;
    this.isKeyed =
      host.shadowRoot?.activeElement?.matches('.touched:focus-visible, .touched button:focus-visible') ??
      false;
    this.places = drawn && drawn !== this.touches.table() ? placesIn(host.renderRoot) : undefined;
  }

  hostUpdated(): void {
    const { host, drawn, places } = this;
    this.drawn = this.touches.table();
    if (drawn && places && this.drawn) {
      deal(host.renderRoot, drawn, this.drawn, places, this.dropped);
      this.dropped = undefined;
    }
    // A card that has been played takes its button with it.
    if (this.isKeyed && !host.shadowRoot?.activeElement?.matches('button:enabled')) this.focus();
  }

  focus(): void {
    const { renderRoot } = this.host;
    const next =
      renderRoot.querySelector<HTMLElement>('.spot.playable, .doing button:enabled') ??
      renderRoot.querySelector<HTMLElement>('.touched');
    next?.focus({ preventScroll: true });
  }

  round(content: unknown): TemplateResult {
    const { dragging } = this;
    const click = ({ target }: Event): void => {
      const name =
        target instanceof Element ? target.closest<HTMLElement>('[data-name]')?.dataset.name : undefined;
      if (name !== undefined) this.touches.pick(name);
    };
    return html`<div
      class="touched"
      tabindex="-1"
      @click=${click}
      @keydown=${rove}
      @pointerdown=${dragging}
      @pointermove=${dragging}
      @pointerup=${dragging}
      @pointercancel=${dragging}
    >
      ${content}
    </div>`;
  }
}
