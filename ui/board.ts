import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { Game, GameEvent, Refusal, View } from '../index.ts';
import { STOP } from '../internal.ts';
import { isSquare, worded } from '../protocols/event-text.ts';
import type { Offered } from '../protocols/offers.ts';
import type { Command, Scene, Session } from '../protocols/session.ts';
import {
  prompt,
  browsingNote,
  controlBar,
  curtain,
  gathering,
  hint,
  optionDialog,
  zoomFor,
} from './board-parts.ts';
import { boardStyles } from './board-styles.ts';
import { Forecasts } from './forecasts.ts';
import type { GameSession } from './game-session.ts';
import './grid.ts';
import type { PlayoutGrid } from './grid.ts';
import { topicsOf } from './leaflet.ts';
import { marksOf, type Hand, type Marks } from './marks.ts';
import './move-list.ts';
import { sheetOf, type Place } from './move-sheet.ts';
import { orderPanel, orderStyles } from './order-panel.ts';
import {
  choicesOf,
  clicked,
  exampleOf,
  pickables,
  questionsOf,
  type Choices,
  type Draft,
  isGatherable,
  scoresOf,
} from './orders.ts';
import { capitalised, displaysPanel, eventButtons, messagesPanel, playersPanel } from './panels.ts';
import { completed, heldSquares, meantBy, nextSquares, pick, previewsOf } from './picking.ts';
import { quotationStyles, showRefusal } from './quotation.ts';
import { stepsIn } from './score-sheet.ts';
import { layOut, startsAtTop } from './shapes.ts';
import { playSound, soundOf, switchSound } from './sound.ts';
import { placeAfter, stepButtons, STEPS, stepStyles, type Step } from './steps.ts';
import { tableStyles } from './table/styles.ts';
import { drawBar, drawCloth, drawTray } from './table/table.ts';
import { Touching } from './table/touching.ts';
import { nearMiss, isPose } from './spots.ts';
import { theme } from './theme.ts';
import { tokenStyles } from './tokens.ts';

/** What the owner of a board may lay over the game. */
export interface Overlay {
  /** Drawn in place of the game's own view. Nothing can be played meanwhile. */
  view?: View;
  lit?: { subjects: string[]; others: string[] };
  /** Takes the clicks on Squares and on events' buttons, which then play nothing. */
  take?(click: { square: string } | { event: GameEvent }): void;
}

/** The proportions of a table with no board. */
const CLOTH = { width: 8, height: 6 };

interface Moment {
  scene: Scene;
  /** Out of turn, those of the last turn: their controls stay where they are, disabled. */
  choices: Choices;
  isOutOfTurn: boolean;
  forecasts: Forecasts | undefined;
}

/**
 * Plays any game: one in `game`, or one that runs elsewhere in `session`. It follows changes made from outside.
 * "New game" puts another game in `game`, and fires `new-game`.
 */
export class PlayoutBoard extends LitElement {
  static override styles = [
    theme,
    tokenStyles,
    quotationStyles,
    orderStyles,
    stepStyles,
    boardStyles,
    tableStyles,
  ];
  static override properties = {
    game: { attribute: false },
    session: { attribute: false },
    overlay: { attribute: false },
    flipped: { type: Boolean, reflect: true },
    moment: { state: true },
    selection: { state: true },
    gathered: { state: true },
    draft: { state: true },
    refused: { state: true },
    waiting: { state: true },
    replaced: { state: true },
    reading: { state: true },
    isZoomed: { state: true },
  };

  /** Given by the library's entry. Our own pages play elsewhere, and need not load it. */
  static sessionOf: ((game: Game) => GameSession) | undefined;

  declare game: Game | undefined;
  declare session: Session | undefined;
  declare overlay: Overlay | undefined;
  /** Shows the board from the far side. */
  declare flipped: boolean | undefined;
  declare private moment: Moment | undefined;
  declare private selection: string[];
  /** Where a move takes several things: those chosen so far. */
  declare private gathered: string[];
  declare private draft: Draft;
  declare private refused: { attempt: string; squares: string[]; refusal: Refusal } | undefined;
  /** The last of the things that the user has asked for, until it is done. */
  declare private waiting: Promise<void> | undefined;
  /** The game that "New game" last took out of `game`. */
  declare private replaced: Game | undefined;
  /** Set while the rules are shown, with the kind of piece that was asked about. */
  declare private reading: { topic?: string } | undefined;
  declare private isZoomed: boolean | undefined;
  private own: GameSession | undefined;
  private unsubscribe: (() => void) | undefined;
  private wasAsking = false;
  private wasOrdering = false;

  private readonly touching = new Touching(this, {
    table: () => (this.overlay?.view ?? this.moment?.scene.view)?.table,
    pick: (name) => this.onPick(name),
    lift: (name) => this.onLift(name),
    drop: (name, onto) => this.onDrop(name, onto),
  });

  /** Each part of an order puts other controls under the pointer, and the rest of a double click is not meant for them. */
  private readonly clickGuard = {
    capture: true,
    handleEvent: (event: MouseEvent): void => {
      const isControl = event.target instanceof Element && event.target.closest('.controls');
      if (event.detail < 2) this.wasOrdering = !isControl && Boolean(this.moment?.choices.orders.length);
      else if (this.wasOrdering) event.stopPropagation();
    },
  };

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
    if (changed.has('isZoomed') || (this.isZoomed && changed.has('moment'))) void this.showAction();
    // A key pressed once too often must not lift the curtain.
    const option = this.renderRoot.querySelector<HTMLElement>('.curtain [role=dialog], [role=dialog] button');
    // Focus follows a question only for someone who was using this board.
    if (option && !this.wasAsking && this.matches(':focus-within')) option.focus();
    this.wasAsking = option !== null;
  }

  private get followed(): Session | undefined {
    return this.own ?? this.session;
  }

  private follow(): void {
    this.unsubscribe?.();
    this.own?.close();
    this.moment = this.refused = this.own = this.replaced = undefined;
    if (!this.isConnected) return;
    this.own = this.game && PlayoutBoard.sessionOf?.(this.game);
    this.unsubscribe = this.followed?.subscribe(() => this.refresh());
    this.refresh();
  }

  private refresh(): void {
    const scene = this.followed?.scene;
    const before = this.moment;
    if (!scene || scene === before?.scene) return;
    const { view, moves, seat, history, pending, stalled, clock = 0, isBrowsing = false } = scene;
    const isOutOfTurn =
      seat !== undefined &&
      (seat !== view.turn || pending.length > 0 || isBrowsing) &&
      moves.length === 0 &&
      !view.result;
    const isSameSeat = before !== undefined && seat === before.scene.seat;
    const choices = isOutOfTurn && isSameSeat ? before.choices : choicesOf(scene);
    // A tick of the clock must not knock a piece out of the player's hand.
    const isTick = before && clock > (before.scene.clock ?? 0) && history.at(-1)?.isTimePassing;
    // Nor must a move that another player makes at the same time.
    const gathered = this.gathered?.filter((name) => isSameSeat && isGatherable(choices, name)) ?? [];
    if (!isTick || pending.length > 0) this.clear(heldSquares(scene, choices.events));
    this.gathered = gathered;
    if (stalled) this.refused = { attempt: 'Time passing', squares: [], refusal: stalled };
    if (seat && !isSameSeat && !isBrowsing) this.flipped = startsAtTop(scene.model, seat, view.board);
    if (before) playSound(soundOf(before.scene, scene));
    const forecasts = isOutOfTurn
      ? undefined
      : new Forecasts(scene.model, this.followed, () => this.requestUpdate());
    this.moment = { scene, choices, isOutOfTurn, forecasts };
  }

  /** On a board that is zoomed, brings what is in hand, or else the last move or the player's own side, into sight. */
  private async showAction(): Promise<void> {
    const grid = this.renderRoot.querySelector<PlayoutGrid>('playout-grid');
    const { view } = this.moment?.scene ?? {};
    await grid?.updateComplete;
    const own = view?.board?.squares.filter(({ token }) => token?.owner === view.turn) ?? [];
    const inHand = own.find(
      ({ token }) => this.draft.figure !== undefined && token?.part?.figure?.name === this.draft.figure,
    );
    const cell = grid?.cellOf(
      this.selection[0] ?? inHand?.name ?? view?.lastMove.at(-1) ?? own.at(own.length >> 1)?.name ?? '',
    );
    if (!cell || !grid?.parentElement) return;
    const [inner, outer] = [cell.getBoundingClientRect(), grid.parentElement.getBoundingClientRect()];
    if (
      inner.left < outer.left ||
      inner.right > outer.right ||
      inner.top < outer.top ||
      inner.bottom > outer.bottom
    )
      grid.parentElement.scrollBy(inner.x - outer.x - outer.width / 2, inner.y - outer.y - outer.height / 2);
  }

  /** Shows the rules: those about the piece on a Square, if there is one. */
  private explain({ model, view }: Scene, square: string | undefined): void {
    const { shows } = view.board?.squares.find(({ name }) => name === square)?.token ?? {};
    const topics = topicsOf(model);
    this.reading = { topic: topics.length > 1 ? topics.find((topic) => topic === shows) : undefined };
  }

  private clear(selection: string[] = []): void {
    this.selection = selection;
    this.gathered = [];
    this.draft = {};
    this.refused = undefined;
  }

  /** A click means the position that the one before leads to, under the rules as last edited, so it waits for those. */
  private inTurn(act: (moment: Moment) => unknown): void {
    const run = async (): Promise<void> => {
      await this.followed?.settled?.();
      if (this.moment) await act(this.moment);
    };
    const done: Promise<void> = (this.waiting?.then(run, run) ?? run()).finally(() => {
      if (this.waiting === done) this.waiting = undefined;
    });
    this.waiting = done;
  }

  /** Gives whether it was accepted. */
  private async send(command: Command, attempt: string, squares: string[] = []): Promise<boolean> {
    const refusal = await this.followed?.send(command);
    if (refusal) this.refused = { attempt, squares, refusal };
    return !refusal;
  }

  private command(command: Command, attempt: string): void {
    this.inTurn(() => this.send(command, attempt));
  }

  private play({ model }: Scene, input: Offered): Promise<boolean> {
    const event = worded(model, input);
    return this.send({ type: 'play', input: event }, capitalised(event.text), event.squares);
  }

  /** An order is given as soon as nothing is left to choose. */
  private async compose(scene: Scene, draft: Draft): Promise<void> {
    this.clear();
    if (draft.offers && questionsOf(scene.model, draft).length === 0)
      await this.play(scene, exampleOf(draft));
    else this.draft = draft;
  }

  /** The control that was used may go away, and the keyboard's place must not go with it. */
  private async onOrder(draft: Draft): Promise<void> {
    if (this.overlay?.view || this.overlay?.take) return;
    this.focus();
    const shown = this.moment?.scene;
    // An order belongs to the turn in which it was chosen.
    this.inTurn(async ({ scene }) => {
      if (shown && stepsIn(shown) === stepsIn(scene)) await this.compose(scene, draft);
    });
    await this.waiting;
    await this.updateComplete;
    const next = this.renderRoot.querySelector<HTMLElement>('.step :is(button, select)');
    if (this.draft === draft) next?.focus({ preventScroll: true });
  }

  private onButton(event: GameEvent): void {
    if (this.overlay?.take) this.overlay.take({ event });
    else if (!this.overlay?.view)
      this.inTurn(async (moment) => (await this.playGathered(moment)) && this.play(moment.scene, event));
  }

  private onPick(touched: string): void {
    if (this.overlay?.take) return this.hand(touched);
    if (this.overlay?.view) return;
    this.inTurn(async ({ scene, choices, isOutOfTurn }) => {
      if (isOutOfTurn) return;
      const draft = clicked(scene, choices, this.draft, touched);
      if (draft) return this.compose(scene, draft);
      const { events, several } = choices;
      if (several && isGatherable(choices, touched)) return this.gather(touched, several.most);
      const square = meantBy(scene, events, touched);
      const select = (selection: string[]): void =>
        this.clear(selection.length > 0 ? selection : heldSquares(scene, events));
      const squares = [...this.selection, square];
      const picked = pick(scene, events, this.selection, square);
      // A shape stays in hand where it does not fit.
      if (picked.explained && isPose(scene.view, this.selection[0]) && isSquare(scene.model, square)) return;
      select(picked.selection);
      if (picked.play) await this.play(scene, picked.play);
      if (!picked.explained) return;
      if (!squares.every((name) => isSquare(scene.model, name))) {
        const miss = picked.selection.length === 0 && nearMiss(scene.model, events, squares);
        if (miss) await this.play(scene, miss);
        return;
      }
      const why = await this.followed?.whyNot?.(squares);
      const { selection, refusal } = picked.explained(why?.refusal ?? null);
      select(selection);
      if (!refusal) return;
      this.refused = { attempt: squares.join(' → '), squares, refusal };
      this.dispatchEvent(new CustomEvent('explained', { detail: why }));
    });
  }

  /** Gives a click to the overlay: a Square, or the one event that names just this spot. */
  private hand(touched: string): void {
    const { scene, choices } = this.moment ?? {};
    if (!scene || !choices) return;
    const [event] = completed(choices.events, [touched]);
    if (isSquare(scene.model, touched)) this.overlay?.take?.({ square: touched });
    else if (event) this.overlay?.take?.({ event: worded(scene.model, event) });
  }

  private onLift(name: string): void {
    this.inTurn(({ choices }) => choices.several ?? this.clear([name]));
  }

  /** A card that needs no place to go to is played wherever it is thrown. */
  private onDrop(name: string, onto: string | undefined): void {
    const { events = [] } = this.moment?.choices ?? {};
    const next = nextSquares(events, [name]);
    const pile = this.moment?.scene.view.table?.piles.find(({ things }) =>
      things.some((thing) => thing?.name === onto),
    );
    const target = onto !== undefined && !next.has(onto) && pile ? pile.name : onto;
    if (target !== undefined && next.size > 0) return this.onPick(target);
    this.inTurn(() => (this.selection = []));
    if (next.size === 0) this.onPick(name);
  }

  private gather(name: string, most: number): void {
    const others = this.gathered.filter((each) => each !== name);
    this.gathered = others.length < this.gathered.length ? others : [...others, name].slice(-most);
  }

  /** Plays what has been gathered, in the order in which it was offered, and then declines to add more. */
  private async playGathered({ scene, choices }: Moment): Promise<boolean> {
    const { gathered } = this;
    const events = choices.several?.events.filter(({ squares }) => gathered.includes(squares[0])) ?? [];
    this.gathered = [];
    for (const event of events) if (!(await this.play(scene, event))) return false;
    const { scene: now, choices: next } = this.moment ?? {};
    const isSameMove = events.length > 0 && now?.pending.at(-1)?.verb === events[0].verb;
    const stop = isSameMove && next?.events.find(({ verb }) => verb === STOP);
    return stop ? this.play(scene, stop) : true;
  }

  /** A step is counted from where the one before it has led. */
  private step(step: Step): void {
    this.inTurn(async ({ scene }) => {
      const place = placeAfter(sheetOf(scene), step);
      if (place) await this.send({ type: 'browse', ...place }, step.name);
    });
  }

  /** The arrows go through the moves, wherever they have no other use. */
  private onKey(event: KeyboardEvent): void {
    const { key, target, defaultPrevented, altKey, ctrlKey, metaKey } = event;
    if (key === 'Escape') return this.cancel();
    const step = STEPS.find((each) => each.key === key);
    const shortcut =
      /^[a-z]$/i.test(key) && this.renderRoot.querySelector<HTMLElement>(`[aria-keyshortcuts=${key} i]`);
    const isTaken = target instanceof Element && target.closest('input, select, textarea, [role=dialog]');
    if (isTaken || defaultPrevented || altKey || ctrlKey || metaKey) return;
    if (shortcut) shortcut.click();
    if (!step) return;
    event.preventDefault();
    this.step(step);
  }

  /** Escape: goes back a step in an order, or drops the selection and takes back a move that is half made. */
  private cancel(): void {
    const { before } = this.draft;
    if (before) return void this.onOrder(before);
    if (this.wasAsking) this.focus();
    this.inTurn(async ({ scene }) => {
      this.clear();
      if (scene.pending.length > 0) await this.send({ type: 'undo' }, 'Undo');
    });
  }

  private async newGame(): Promise<void> {
    if (this.own?.game.history.length) this.replaced = this.own.game;
    await this.send({ type: 'restart' }, 'New game');
    if (this.own) this.game = this.own.game;
    this.dispatchEvent(new Event('new-game', { bubbles: true }));
  }

  private swapGames(): void {
    const { game } = this;
    this.game = this.replaced;
    this.follow();
    if (game?.history.length) this.replaced = game;
    this.dispatchEvent(new Event('new-game', { bubbles: true }));
  }

  /** Goes to the squares, or with none to the table. */
  override focus(): void {
    (this.renderRoot.querySelector<PlayoutGrid>('playout-grid') ?? this.touching).focus();
  }

  override render(): TemplateResult | typeof nothing {
    const { moment, refused, overlay, selection } = this;
    if (!moment) return nothing;
    const { scene, choices, isOutOfTurn, forecasts } = moment;
    const { model, state = {}, pending, actions } = scene;
    const { events } = choices;
    const view = overlay?.view ?? scene.view;
    const size = view.board ? layOut(view.board, false) : view.table && CLOTH;
    const zoom = view.board && this.isZoomed ? zoomFor(view.board) : 1;
    const options = completed(events, selection);
    const isMidMove = !overlay?.view && !isOutOfTurn && selection.length + pending.length > 0;
    const isAsking =
      size &&
      (view.board && !view.table ? isMidMove : isMidMove && selection.length > 0) &&
      options.length > 0 &&
      nextSquares(events, selection).size === 0;
    const inWords = (offered: Iterable<Offered>): GameEvent[] =>
      [...offered].map((event) => worded(model, event));
    const press = (event: GameEvent): void => this.onButton(event);
    const answer = (event: GameEvent): void => {
      this.focus();
      press(event);
    };
    const { gathered } = this;
    const marks = this.marks(moment, view);
    const { table } = view;
    const near = view.board ? this.nearest(scene) : (scene.seat ?? undefined);
    const scores = scoresOf(scene.moves);
    const isToMove = (player: string): boolean =>
      !view.result && (player === view.turn || scene.moves.some(({ sender }) => sender === player));
    const setting = table && {
      model,
      view,
      table,
      marks,
      near,
      scores,
      isToMove,
      isFlipped: this.flipped ?? false,
    };
    const isShort = gathered.length > 0 && gathered.length < (choices.several?.least ?? 0);
    const buttons = isAsking || isShort ? [] : new Set([...options, ...completed(events, [])]);
    const controls = html`<fieldset class="turn" ?disabled=${isOutOfTurn}>
      ${orderPanel(model, choices, this.draft, (draft) => void this.onOrder(draft), forecasts)}
      ${choices.several ? gathering(choices.several, gathered.length, () => this.inTurn((now) => this.playGathered(now))) : prompt(scene, events, selection)}
      ${eventButtons(inWords(buttons), press, setting && (!view.board || view.board.fold === 'points'))}
    </fieldset>`;
    const isCloth = setting && !view.board;
    const inlay = setting && view.board?.fold === 'points' && this.touching.round(drawBar(setting, controls));
    const tray = (isNear: boolean): unknown =>
      setting && view.board ? this.touching.round(drawTray(setting, isNear)) : nothing;
    return html`<div
      class=${classMap({
        layout: true,
        boardless: !size,
        clothed: isCloth === true,
        trayed: setting !== undefined && !isCloth,
        shaped: table?.shapes !== undefined,
        ordering: !isCloth && model.figures.length + choices.orders.length > 0,
      })}
      aria-busy=${this.waiting !== undefined}
      style=${styleMap({ '--columns': size?.width, '--rows': size?.height })}
      @click=${this.clickGuard}
      @keydown=${(event: KeyboardEvent) => this.onKey(event)}
    >
      <div class="table">
        <div class="surface">
          ${tray(false)}
          <div class=${classMap({ window: true, zoomed: zoom > 1 })} style=${styleMap({ '--zoom': zoom })}>
            ${isCloth ? this.touching.round(drawCloth(setting, controls)) : this.grid(moment, view, marks, inlay)}
          </div>
          ${tray(true)}
          ${isAsking ? optionDialog(model, inWords(options), answer, () => this.cancel()) : nothing}
          ${overlay?.view ? nothing : curtain(scene, (player) => this.look(player))}
        </div>
        <div class="bar">
          <p role="status" class=${classMap({ over: view.result !== null })}>${view.status}</p>
          ${controlBar(
            scene,
            { isFinal: this.followed?.isFinal ?? false, isZoomed: zoom > 1 },
            {
              undo: () => this.command({ type: 'undo' }, 'Undo'),
              redo: () => this.command({ type: 'redo' }, 'Redo'),
              hide: () => this.look(null),
              flip: () => (this.flipped = !this.flipped),
              zoom: () => (this.isZoomed = !this.isZoomed),
              sound: () => (switchSound(), this.requestUpdate()),
              explain: this.followed?.leaflet && (() => this.explain(scene, selection[0])),
              restart: () => this.inTurn(() => this.newGame()),
            },
          )}
        </div>
      </div>
      <div class="side">
        ${isCloth || inlay ? nothing : controls} ${messagesPanel({ ...scene, view })}
        <div class="facts">
          <slot name="side"></slot>
          ${this.replaced ? html`<button @click=${() => this.swapGames()}>Back to the previous game</button>` : nothing}
          ${playersPanel(model, view)} ${displaysPanel(state, view)}
          ${eventButtons(inWords(pickables(model, actions)), press)}
        </div>
        <div class="notice" role="alert">
          ${refused ? showRefusal(refused.attempt, refused.refusal) : scene.isBrowsing && selection.length === 0 ? this.browsingNote(scene) : hint(scene, events, selection)}
        </div>
        <div class="history">
          <playout-move-list
            class="moves"
            .scene=${scene}
            @browse=${({ detail }: CustomEvent<Place>) => this.command({ type: 'browse', ...detail }, 'That move')}
          ></playout-move-list>
          ${stepButtons(sheetOf(scene), (step) => this.step(step))}
        </div>
      </div>
      ${this.reading ? html`<playout-leaflet .model=${model} .session=${this.followed} .topic=${this.reading.topic} @close=${() => (this.reading = undefined)}></playout-leaflet>` : nothing}
    </div>`;
  }

  private browsingNote(scene: Scene): TemplateResult {
    const playOn = (): void => this.command({ type: 'go-back', length: scene.history.length }, 'Playing on');
    return browsingNote(
      scene,
      () => this.step(STEPS[STEPS.length - 1]),
      this.followed?.isFinal ? undefined : playOn,
    );
  }

  private look(player: string | null): void {
    this.focus();
    this.command({ type: 'look', player }, 'Showing the board');
  }

  /** The player whose side of the board is at the bottom. */
  private nearest({ model, view }: Scene): string {
    const [far, near] = [true, false].map((isFar) =>
      model.players.find((player) => startsAtTop(model, player, view.board) === isFar),
    );
    return (this.flipped ? far : near) ?? model.players[this.flipped ? 1 : 0];
  }

  private marks({ scene, choices, isOutOfTurn, forecasts }: Moment, view: View): Marks {
    const { overlay = {}, selection, draft, gathered } = this;
    const hand: Hand | undefined =
      overlay.view || overlay.take || isOutOfTurn
        ? undefined
        : { choices, selection, draft, working: forecasts?.of(draft)?.working };
    const squares = view.board?.squares.map(({ name }) => name) ?? [];
    return {
      ...marksOf({ ...scene, view }, hand),
      ...(overlay.take && { playable: new Set([...squares, ...nextSquares(choices.events, [])]) }),
      ...(gathered.length > 0 && { selected: new Set(gathered), target: new Set() }),
      lit: new Set(overlay.lit?.subjects),
      related: new Set(overlay.lit?.others),
      refused: new Set(this.refused?.squares.filter((name) => !selection.includes(name))),
    };
  }

  private grid(
    { scene, choices, isOutOfTurn }: Moment,
    view: View,
    marks: Marks,
    inlay: TemplateResult | false | undefined,
  ): TemplateResult | typeof nothing {
    if (!view.board) return nothing;
    const { overlay = {} } = this;
    const isInHand = !overlay.view && !overlay.take && !isOutOfTurn;
    return html`<playout-grid
      .model=${scene.model}
      .board=${view.board}
      .marks=${marks}
      .previews=${previewsOf(choices.events, this.selection)}
      .flipped=${this.flipped ?? false}
      .mover=${view.turn}
      .disabled=${isOutOfTurn && !overlay.take}
      .draggablePieces=${isInHand && choices.events.some(({ squares }) => squares.length > 1)}
      @pick=${({ detail }: CustomEvent<string>) => this.onPick(detail)}
      @about=${({ detail }: CustomEvent<string>) => this.followed?.leaflet && this.explain(scene, detail)}
      @lift=${({ detail }: CustomEvent<string>) => this.onLift(detail)}
      >${inlay || nothing}</playout-grid
    >`;
  }
}

customElements.define('playout-board', PlayoutBoard);

declare global {
  interface HTMLElementTagNameMap {
    'playout-board': PlayoutBoard;
  }
}
