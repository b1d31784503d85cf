import { mdiRedo, mdiRestart, mdiSwapVertical, mdiUndo } from '@mdi/js';
import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { Game, GameEvent, Refusal, View } from '../index.ts';
import { worded } from '../protocols/event-text.ts';
import { unpack, type Offer } from '../protocols/offers.ts';
import type { Command, Session, Scene } from '../protocols/session.ts';
import { boardStyles } from './board-styles.ts';
import { GameSession } from './game-session.ts';
import './grid.ts';
import type { Marks, PlayoutGrid } from './grid.ts';
import {
  capitalised,
  displaysPanel,
  eventButtons,
  movesPanel,
  optionButtons,
  playersPanel,
} from './panels.ts';
import { completed, heldSquares, nextSquares, pick, targetsOf } from './picking.ts';
import { quotationStyles, showRefusal } from './quotation.ts';
import { theme } from './theme.ts';
import { tokenName, tokenStyles } from './tokens.ts';

/** What the owner of a board may lay over the game. */
export interface Overlay {
  /** Drawn in place of the game's own view. Nothing can be played meanwhile. */
  view?: View;
  lit?: { subjects: string[]; others: string[] };
  /** Takes the clicks on Squares and on events' buttons, which then play nothing. */
  take?(click: { square: string } | { event: GameEvent }): void;
}

function pickables({ model }: Scene, offers: Offer[]): GameEvent[] {
  return unpack(offers).map((event) => worded(model, event));
}

interface Moment {
  scene: Scene;
  events: GameEvent[];
}

/**
 * Plays any game: one in `game`, or one that runs elsewhere in `session`. It follows changes made from outside.
 * "New game" puts another game in `game`, and fires `new-game`.
 */
export class PlayoutBoard extends LitElement {
  static override styles = [theme, tokenStyles, quotationStyles, boardStyles];
  static override properties = {
    game: { attribute: false },
    session: { attribute: false },
    overlay: { attribute: false },
    flipped: { type: Boolean, reflect: true },
    moment: { state: true },
    selection: { state: true },
    refused: { state: true },
    waiting: { state: true },
  };

  declare game: Game | undefined;
  declare session: Session | undefined;
  declare overlay: Overlay | undefined;
  /** Shows the board from the far side. */
  declare flipped: boolean;
  declare private moment: Moment | undefined;
  declare private selection: string[];
  declare private refused: { attempt: string; squares: string[]; refusal: Refusal } | undefined;
  /** The last of the things that the user has asked for, until it is done. */
  declare private waiting: Promise<void> | undefined;
  private own: GameSession | undefined;
  private unsubscribe: (() => void) | undefined;
  private wasAsking = false;

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.hasUpdated) this.follow();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.follow();
  }

  override willUpdate(changed: PropertyValues): void {
    if (changed.has('session') || (changed.has('game') && this.game !== this.own?.game)) this.follow();
  }

  override updated(changed: PropertyValues): void {
    const option = this.renderRoot.querySelector<HTMLElement>('[role=dialog] button');
    // Focus follows a question only for someone who was using this board.
    if (option && !this.wasAsking && this.matches(':focus-within')) option.focus();
    this.wasAsking = option !== null;
    const moves = this.renderRoot.querySelector('.moves');
    if (moves && changed.has('moment')) moves.scrollTop = moves.scrollHeight;
  }

  private get followed(): Session | undefined {
    return this.own ?? this.session;
  }

  private follow(): void {
    this.unsubscribe?.();
    this.own?.close();
    this.moment = this.refused = this.own = undefined;
    if (!this.isConnected) return;
    this.own = this.game && new GameSession(this.game);
    this.unsubscribe = this.followed?.subscribe(() => this.refresh());
    this.refresh();
  }

  private refresh(): void {
    const scene = this.followed?.scene;
    if (!scene || scene === this.moment?.scene) return;
    const { moves, history, pending, stalled, clock = 0 } = scene;
    const events = pickables(scene, moves);
    // A tick of the clock must not knock a piece out of the player's hand.
    const isTick = this.moment && clock > (this.moment.scene.clock ?? 0) && history.at(-1)?.isTimePassing;
    if (!isTick || pending.length > 0) this.clear(heldSquares(scene, events));
    if (stalled) this.refused = { attempt: 'Time passing', squares: [], refusal: stalled };
    this.moment = { scene, events };
  }

  private clear(selection: string[] = []): void {
    this.selection = selection;
    this.refused = undefined;
  }

  /** A click means the position that the one before leads to, under the rules as last edited, so it waits for those. */
  private inTurn(act: (moment: Moment) => Promise<void>): void {
    const run = async (): Promise<void> => {
      await this.followed?.settled?.();
      if (this.moment) await act(this.moment);
    };
    const done: Promise<void> = (this.waiting?.then(run, run) ?? run()).finally(() => {
      if (this.waiting === done) this.waiting = undefined;
    });
    this.waiting = done;
  }

  private async send(command: Command, attempt: string, squares: string[] = []): Promise<void> {
    const refusal = await this.followed?.send(command);
    if (refusal) this.refused = { attempt, squares, refusal };
  }

  private play(event: GameEvent): Promise<void> {
    return this.send({ type: 'play', input: event }, capitalised(event.text), event.squares);
  }

  private onButton(event: GameEvent): void {
    if (this.overlay?.take) this.overlay.take({ event });
    else if (!this.overlay?.view) this.inTurn(() => this.play(event));
  }

  private onPick(square: string): void {
    if (this.overlay?.take) return this.overlay.take({ square });
    if (this.overlay?.view) return;
    this.inTurn(async ({ scene, events }) => {
      const select = (selection: string[]): void =>
        this.clear(selection.length > 0 ? selection : heldSquares(scene, events));
      const squares = [...this.selection, square];
      const picked = pick(scene, events, this.selection, square);
      select(picked.selection);
      if (picked.play) await this.play(worded(scene.model, picked.play));
      if (!picked.explained) return;
      const why = await this.followed?.whyNot?.(squares);
      const { selection, refusal } = picked.explained(why?.refusal ?? null);
      select(selection);
      if (!refusal) return;
      this.refused = { attempt: squares.join(' → '), squares, refusal };
      this.dispatchEvent(new CustomEvent('explained', { detail: why }));
    });
  }

  /** Escape: drops the selection, and takes back a move that is half made. */
  private cancel(): void {
    if (this.wasAsking) this.focus();
    this.inTurn(async ({ scene }) => {
      this.clear();
      if (scene.pending.length > 0) await this.send({ type: 'undo' }, 'Undo');
    });
  }

  private async newGame(): Promise<void> {
    await this.send({ type: 'restart' }, 'New game');
    if (this.own) this.game = this.own.game;
    this.dispatchEvent(new Event('new-game', { bubbles: true }));
  }

  /** Goes to the squares. */
  override focus(): void {
    this.renderRoot.querySelector<PlayoutGrid>('playout-grid')?.focus();
  }

  override render(): TemplateResult | typeof nothing {
    const { moment, refused } = this;
    if (!moment) return nothing;
    const { scene, events } = moment;
    const { model, state = {}, pending, actions, history } = scene;
    const view = this.overlay?.view ?? scene.view;
    const { board } = view;
    const options = completed(events, this.selection);
    const isMidMove = !this.overlay?.view && this.selection.length + pending.length > 0;
    const isAsking =
      board && isMidMove && options.length > 0 && nextSquares(events, this.selection).size === 0;
    const buttons = isAsking ? [] : new Set([...options, ...completed(events, [])]);
    return html`<div
      class=${classMap({ layout: true, boardless: !board })}
      aria-busy=${this.waiting !== undefined}
      style=${styleMap({ '--columns': board?.columns, '--rows': board?.rows })}
      @keydown=${({ key }: KeyboardEvent) => key === 'Escape' && this.cancel()}
    >
      <div class="table">
        <div class="surface">
          ${this.grid(moment, view)}${isAsking ? this.question(scene, options) : nothing}
        </div>
        <div class="bar">
          <p role="status" class=${classMap({ over: view.result !== null })}>${view.status}</p>
          ${this.controls(scene)}
        </div>
      </div>
      <div class="side">
        <div class="facts">
          ${playersPanel(model, view)} ${displaysPanel(state, view)}
          ${eventButtons([...buttons, ...pickables(scene, actions)], (event) => this.onButton(event))}
        </div>
        <div class="notice" role="alert">
          ${refused ? showRefusal(refused.attempt, refused.refusal) : this.hint(moment)}
        </div>
        ${movesPanel(model, history)}
      </div>
    </div>`;
  }

  private grid({ scene, events: offered }: Moment, view: View): TemplateResult | typeof nothing {
    if (!view.board) return nothing;
    const { overlay = {} } = this;
    const [events, selection] = overlay.view || overlay.take ? [[], []] : [offered, this.selection];
    const target = targetsOf(scene, events, selection);
    const marks: Marks = {
      selected: new Set(selection),
      lit: new Set(overlay.lit?.subjects),
      related: new Set(overlay.lit?.others),
      target,
      playable: new Set(
        overlay.take ? view.board.squares.map(({ name }) => name) : [...nextSquares(events, []), ...target],
      ),
      last: new Set(view.lastMove),
      refused: new Set(this.refused?.squares.filter((name) => !this.selection.includes(name))),
    };
    return html`<playout-grid
      .model=${scene.model}
      .board=${view.board}
      .marks=${marks}
      .flipped=${this.flipped}
      .draggablePieces=${events.some(({ squares }) => squares.length > 1)}
      @pick=${({ detail }: CustomEvent<string>) => this.onPick(detail)}
      @lift=${({ detail }: CustomEvent<string>) => this.inTurn(() => Promise.resolve(this.clear([detail])))}
    ></playout-grid>`;
  }

  private question({ model }: Scene, options: GameEvent[]): TemplateResult {
    const answer = (event: GameEvent): void => {
      this.focus();
      this.onButton(event);
    };
    return html`<div
      class="veil"
      @click=${(event: Event) => event.target === event.currentTarget && this.cancel()}
    >
      <div class="card" role="dialog" aria-labelledby="question" tabindex="-1">
        <h2 id="question">Choose one</h2>
        <div class="options">${optionButtons(model, options, answer)}</div>
        <button @click=${() => this.cancel()}>Cancel</button>
      </div>
    </div>`;
  }

  private hint({ scene: { view, pending }, events }: Moment): TemplateResult | typeof nothing {
    const say = (text: string): TemplateResult => html`<p class="card hint">${text}</p>`;
    const { result, turn, board } = view;
    const [from] = this.selection;
    if (pending.length > 0) return say('The move is not finished. Go on, or take it back with Undo.');
    if (result) return html`<p class="card hint">The game ended by the rule <b>${result.rule}</b>.</p>`;
    const token = board?.squares.find(({ name }) => name === from)?.token;
    if (!token || nextSquares(events, []).has(from)) return nothing;
    const whose = token.owner && turn && token.owner !== turn ? `: ${turn} is to move` : '';
    return say(
      `The ${tokenName(token)} on ${from} has no legal move${whose}. Pick a square to see which rule says so.`,
    );
  }

  private controls({ view, canUndo = false, canRedo = false }: Scene): TemplateResult {
    const control = (name: string, icon: string, isEnabled: boolean, act: () => void): TemplateResult =>
      html`<button title=${name} aria-label=${name} ?disabled=${!isEnabled} @click=${act}>
        <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${icon} /></svg><span>${name}</span>
      </button>`;
    return html`<div class="controls">
      ${control('Undo', mdiUndo, canUndo, () => this.inTurn(() => this.send({ type: 'undo' }, 'Undo')))}
      ${control('Redo', mdiRedo, canRedo, () => this.inTurn(() => this.send({ type: 'redo' }, 'Redo')))}
      ${view.board ? control('Flip board', mdiSwapVertical, true, () => (this.flipped = !this.flipped)) : nothing}
      ${control('New game', mdiRestart, true, () => this.inTurn(() => this.newGame()))}
    </div>`;
  }
}

customElements.define('playout-board', PlayoutBoard);

declare global {
  interface HTMLElementTagNameMap {
    'playout-board': PlayoutBoard;
  }
}
