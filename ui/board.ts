import { mdiRedo, mdiRestart, mdiSwapVertical, mdiUndo } from '@mdi/js';
import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { Game, GameEvent, Outcome, Refusal, View } from '../index.ts';
import { boardStyles } from './board-styles.ts';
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
import { completed, firstEvents, heldSquares, nextSquares, pick, targetsOf } from './picking.ts';
import { quotationStyles, showRefusal } from './quotation.ts';
import { RealTime } from './real-time.ts';
import { isTimePassing, ScoreSheet, type Line } from './score-sheet.ts';
import { theme } from './theme.ts';
import { tokenName, tokenStyles } from './tokens.ts';

/** All that is asked of the game, once for each change to it. */
interface Moment {
  game: Game;
  view: View;
  events: GameEvent[];
  actions: GameEvent[];
  lines: Line[];
}

/**
 * Plays any game. It follows changes made to `game` from outside. "New game" puts another game in that
 * property, and fires `new-game`.
 */
export class PlayoutBoard extends LitElement {
  static override styles = [theme, tokenStyles, quotationStyles, boardStyles];
  static override properties = {
    game: { attribute: false },
    flipped: { type: Boolean, reflect: true },
    moment: { state: true },
    selection: { state: true },
    refused: { state: true },
  };

  declare game: Game | undefined;
  /** Shows the board from the far side. */
  declare flipped: boolean;
  declare private moment: Moment | undefined;
  declare private selection: string[];
  declare private refused: { attempt: string; squares: string[]; refusal: Refusal } | undefined;
  private time: RealTime | undefined;
  private unsubscribe: (() => void) | undefined;
  private wasAsking = false;

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.hasUpdated) this.follow(this.game);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.follow(undefined);
  }

  override willUpdate(changed: PropertyValues): void {
    if (changed.has('game')) this.follow(this.isConnected ? this.game : undefined);
  }

  override updated(changed: PropertyValues): void {
    const option = this.renderRoot.querySelector<HTMLElement>('[role=dialog] button');
    // Focus follows a question only for someone who was using this board.
    if (option && !this.wasAsking && this.matches(':focus-within')) option.focus();
    this.wasAsking = option !== null;
    const moves = this.renderRoot.querySelector('.moves');
    if (moves && changed.has('moment')) moves.scrollTop = moves.scrollHeight;
  }

  private follow(game: Game | undefined): void {
    this.unsubscribe?.();
    this.time?.stop();
    this.moment = this.refused = undefined;
    if (!game) return;
    const sheet = new ScoreSheet(game);
    const time = (this.time = new RealTime(game, (outcome) => this.report('Time passing', [], outcome)));
    const refresh = (): void => {
      const events = firstEvents(game.moves());
      // A tick of the clock must not knock a piece out of the player's hand.
      const isTick = this.moment && game.history.slice(-1).some(isTimePassing) && game.pending.length === 0;
      if (!isTick) this.clear(heldSquares(game, events));
      this.moment = {
        game,
        view: game.view(),
        events,
        actions: firstEvents(game.actions()),
        lines: sheet.lines(),
      };
      time.schedule();
    };
    this.unsubscribe = game.subscribe(refresh);
    refresh();
  }

  private clear(selection: string[] = []): void {
    this.selection = selection;
    this.refused = undefined;
  }

  private report(attempt: string, squares: string[], outcome: Outcome): void {
    if (!outcome.ok) this.refused = { attempt, squares, refusal: outcome.refusal };
  }

  private play(game: Game, event: GameEvent): void {
    this.time?.catchUp();
    this.report(capitalised(event.text), event.squares, game.play(event));
  }

  private onPick({ game, view, events }: Moment, square: string): void {
    const { selection, play, refused } = pick(game, view, events, this.selection, square);
    this.clear(selection.length > 0 ? selection : heldSquares(game, events));
    if (refused) this.refused = { ...refused, attempt: refused.squares.join(' → ') };
    if (play) this.play(game, play);
  }

  /** Escape: drops the selection, and takes back a move that is half made. */
  private cancel(game: Game): void {
    if (this.wasAsking) this.focusGrid();
    if (game.pending.length > 0) game.undo();
    this.clear();
  }

  /** Time passing is no step of its own. */
  private undo(game: Game): void {
    while (game.pending.length === 0 && game.history.slice(-1).some(isTimePassing)) game.undo();
    game.undo();
    this.clear();
  }

  private redo(game: Game): void {
    while (game.redo() && game.history.slice(-1).some(isTimePassing));
  }

  private newGame(game: Game): void {
    this.game = game.again();
    this.dispatchEvent(new Event('new-game', { bubbles: true }));
  }

  private focusGrid(): void {
    this.renderRoot.querySelector<PlayoutGrid>('playout-grid')?.focus();
  }

  override render(): TemplateResult | typeof nothing {
    const { moment, refused } = this;
    if (!moment) return nothing;
    const { game, view, events, actions, lines } = moment;
    const { model } = game;
    const { board } = view;
    const options = completed(events, this.selection);
    const isMidMove = this.selection.length + game.pending.length > 0;
    const isAsking =
      board && isMidMove && options.length > 0 && nextSquares(events, this.selection).size === 0;
    const buttons = isAsking ? [] : new Set([...options, ...completed(events, [])]);
    const play = (event: GameEvent): void => this.play(game, event);
    return html`<div
      class=${classMap({ layout: true, boardless: !board })}
      style=${styleMap({ '--columns': board?.columns, '--rows': board?.rows })}
      @keydown=${({ key }: KeyboardEvent) => key === 'Escape' && this.cancel(game)}
    >
      <div class="table">
        <div class="surface">${this.grid(moment)}${isAsking ? this.question(game, options) : nothing}</div>
        <div class="bar">
          <p role="status" class=${classMap({ over: view.result !== null })}>${view.status}</p>
          ${this.controls(moment)}
        </div>
      </div>
      <div class="side">
        ${playersPanel(model, view)} ${displaysPanel(game, view)}
        ${eventButtons([...buttons, ...actions], play)}
        <div class="notice" role="alert">
          ${refused ? showRefusal(refused.attempt, refused.refusal) : this.hint(moment)}
        </div>
        ${movesPanel(model, lines)}
      </div>
    </div>`;
  }

  private grid(moment: Moment): TemplateResult | typeof nothing {
    const { game, view, events } = moment;
    if (!view.board) return nothing;
    const target = targetsOf(game, view, events, this.selection);
    const marks: Marks = {
      selected: new Set(this.selection),
      target,
      playable: new Set([...nextSquares(events, []), ...target]),
      last: new Set(view.lastMove),
      refused: new Set(this.refused?.squares.filter((name) => !this.selection.includes(name))),
    };
    return html`<playout-grid
      .model=${game.model}
      .board=${view.board}
      .marks=${marks}
      .flipped=${this.flipped}
      .draggablePieces=${events.some(({ squares }) => squares.length > 1)}
      @pick=${({ detail }: CustomEvent<string>) => this.onPick(moment, detail)}
      @lift=${({ detail }: CustomEvent<string>) => this.clear([detail])}
    ></playout-grid>`;
  }

  private question(game: Game, options: GameEvent[]): TemplateResult {
    const answer = (event: GameEvent): void => {
      this.focusGrid();
      this.play(game, event);
    };
    return html`<div
      class="veil"
      @click=${(event: Event) => event.target === event.currentTarget && this.cancel(game)}
    >
      <div class="card" role="dialog" aria-labelledby="question" tabindex="-1">
        <h2 id="question">Choose one</h2>
        <div class="options">${optionButtons(game.model, options, answer)}</div>
        <button @click=${() => this.cancel(game)}>Cancel</button>
      </div>
    </div>`;
  }

  private hint({ game, view, events }: Moment): TemplateResult | typeof nothing {
    const say = (text: string): TemplateResult => html`<p class="card hint">${text}</p>`;
    const { result, turn, board } = view;
    const [from] = this.selection;
    if (game.pending.length > 0) return say('The move is not finished. Go on, or take it back with Undo.');
    if (result) return html`<p class="card hint">The game ended by the rule <b>${result.rule}</b>.</p>`;
    const token = board?.squares.find(({ name }) => name === from)?.token;
    if (!token || nextSquares(events, []).has(from)) return nothing;
    const whose = token.owner && turn && token.owner !== turn ? `: ${turn} is to move` : '';
    return say(
      `The ${tokenName(token)} on ${from} has no legal move${whose}. Pick a square to see which rule says so.`,
    );
  }

  private controls({ game, view, lines }: Moment): TemplateResult {
    const control = (name: string, icon: string, isEnabled: boolean, act: () => void): TemplateResult =>
      html`<button title=${name} aria-label=${name} ?disabled=${!isEnabled} @click=${act}>
        <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${icon} /></svg><span>${name}</span>
      </button>`;
    return html`<div class="controls">
      ${control('Undo', mdiUndo, lines.length + game.pending.length > 0, () => this.undo(game))}
      ${control('Redo', mdiRedo, game.canRedo, () => this.redo(game))}
      ${view.board ? control('Flip board', mdiSwapVertical, true, () => (this.flipped = !this.flipped)) : nothing}
      ${control('New game', mdiRestart, true, () => this.newGame(game))}
    </div>`;
  }
}

customElements.define('playout-board', PlayoutBoard);

declare global {
  interface HTMLElementTagNameMap {
    'playout-board': PlayoutBoard;
  }
}
