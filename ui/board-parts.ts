import {
  mdiEyeOffOutline,
  mdiHelpCircleOutline,
  mdiMagnifyMinusOutline,
  mdiMagnifyPlusOutline,
  mdiVolumeHigh,
  mdiVolumeOff,
  mdiRedo,
  mdiRestart,
  mdiSwapVertical,
  mdiUndo,
} from '@mdi/js';
import { html, nothing, type TemplateResult } from 'lit';
import type { GameEvent, Model, Result, View } from '../index.ts';
import { BY_RECORD } from '../internal.ts';
import { stemOf } from '../protocols/lines.ts';
import type { Scene } from '../protocols/session.ts';
import type { Choices } from './orders.ts';
import { optionButtons } from './panels.ts';
import { nextSquares, type Pickable } from './picking.ts';
import { layOut, type Board } from './shapes.ts';
import { isSoundOn } from './sound.ts';
import { tokenName } from './tokens.ts';
import { thingsOn } from '../protocols/table-offers.ts';

/** The board's own buttons, questions and hints. */

type Part = TemplateResult | typeof nothing;

/** A finger can tell apart the cells of a board this many wide on a phone. */
const TOUCHABLE_WIDTH = 11;

const REASONS: Record<string, string> = {
  Resignation: 'The game was resigned.',
  Time: 'A clock ran out.',
  Agreement: 'The players agreed to a draw.',
  [BY_RECORD]: "The result is the record's own.",
};

/** How many times larger the board must be drawn for that. */
export function zoomFor(board: Board): number {
  const { width } = layOut(board, false);
  return width > TOUCHABLE_WIDTH + 1 ? width / TOUCHABLE_WIDTH : 1;
}

/** The score is what the rules compare the players by, or else each display that is a number and names a player. */
function endCard(
  { players }: Model,
  { ending, displays, standings = [] }: View,
  result: Result,
): TemplateResult {
  const compared = standings.filter(
    ({ isScore, label }) => isScore ?? (label === 'score' && !standings.some((each) => each.isScore)),
  );
  const scores = [
    ...compared.map(({ of, value }) => ({ label: of, value })),
    ...displays.filter(
      ({ label, value }) => typeof value === 'number' && players.some((player) => label.includes(player)),
    ),
  ];
  return html`<div class="card hint ending">
    <p>
      ${ending ? html`The game ended by the rule <b>${result.rule}</b>.` : (REASONS[result.rule] ?? `The game ended by ${result.rule}.`)}
    </p>
    ${ending ? html`<blockquote>${ending.sentence}</blockquote>` : nothing}
    ${scores.length > 0 ? html`<p><b>${scores.map(({ label, value }) => `${label} ${value}`).join(', ')}</b></p>` : nothing}
  </div>`;
}

function control(name: string, icon: string, act: () => void, isEnabled = true): TemplateResult {
  return html`<button title=${name} aria-label=${name} ?disabled=${!isEnabled} @click=${act}>
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${icon} /></svg><span>${name}</span>
  </button>`;
}

export function controlBar(
  { view, pending, seat, lookers, canUndo = false, canRedo = false }: Scene,
  { isFinal, isZoomed }: { isFinal: boolean; isZoomed: boolean },
  act: Record<'undo' | 'redo' | 'hide' | 'flip' | 'restart' | 'zoom' | 'sound', () => void> & {
    explain?: () => void;
  },
): TemplateResult {
  const isLarge = view.board !== undefined && !view.board.fold && zoomFor(view.board) > 1;
  return html`<div class="controls">
    ${lookers ? control('Hide the board', mdiEyeOffOutline, act.hide, seat !== null) : nothing}
    ${isFinal && pending.length === 0 ? nothing : control('Undo', mdiUndo, act.undo, canUndo || isFinal)}
    ${isFinal ? nothing : control('Redo', mdiRedo, act.redo, canRedo)}
    ${view.board ? control('Flip board', mdiSwapVertical, act.flip) : nothing}
    ${isLarge ? html`<span class="zoom">${isZoomed ? control('Zoom out', mdiMagnifyMinusOutline, act.zoom) : control('Zoom in', mdiMagnifyPlusOutline, act.zoom)}</span>` : nothing}
    ${isSoundOn() ? control('Turn sound off', mdiVolumeHigh, act.sound) : control('Turn sound on', mdiVolumeOff, act.sound)}
    ${act.explain ? control('How to play', mdiHelpCircleOutline, act.explain) : nothing}
    ${isFinal ? nothing : control('New game', mdiRestart, act.restart)}
  </div>`;
}

/** Asks for several things, which are played only once they are confirmed. */
export function gathering(
  { events: [{ verb }], least, most }: NonNullable<Choices['several']>,
  count: number,
  confirm: () => void,
): TemplateResult {
  return html`<div class="gathering">
    <span aria-live="polite">Choose ${least === most ? most : `up to ${most}`} to ${stemOf(verb)}</span>
    <button ?disabled=${count < least} @click=${confirm}>Confirm</button>
  </div>`;
}

/** Where all that can be done is to touch a thing or a shape, it says what that will do. */
export function prompt({ view, moves }: Scene, events: Pickable[], selection: string[]): Part {
  const [first] = events;
  const say = (text: string): Part => html`<div class="gathering"><span>${text}</span></div>`;
  if (first?.covers)
    return say(
      selection.length > 0 ? 'Turn it, and choose its place' : `Choose a shape to ${stemOf(first.verb)}`,
    );
  const thing = thingsOn(view).find(({ name }) => name === first?.squares[0]);
  if (!thing || moves.length !== 1 || first.squares.length !== 1) return nothing;
  return say(`Choose a ${thing.look} to ${stemOf(first.verb)}`);
}

export function optionDialog(
  model: Model,
  options: GameEvent[],
  answer: (event: GameEvent) => void,
  cancel: () => void,
): TemplateResult {
  return html`<div class="veil" @click=${(event: Event) => event.target === event.currentTarget && cancel()}>
    <div class="card" role="dialog" aria-labelledby="question" tabindex="-1">
      <h2 id="question">Choose one</h2>
      <div class="options">${optionButtons(model, options, answer)}</div>
      <button @click=${cancel}>Cancel</button>
    </div>
  </div>`;
}

/**
 * Stands between the turns of people who share a screen. Nothing is under it: the scene itself is blank.
 * The second half of a double click on the board does not lift it.
 */
export function curtain({ view: { turn }, seat, lookers }: Scene, look: (player: string) => void): Part {
  if (!lookers || seat !== null) return nothing;
  return html`<div class="veil curtain">
    <div class="card" role="dialog" aria-labelledby="question" tabindex="-1">
      <h2 id="question">${lookers[0] === turn ? `Pass the screen to ${turn}` : `${turn} is to move`}</h2>
      ${lookers.map(
        (player) =>
          html`<button
            class=${player === turn ? 'main' : ''}
            @click=${({ detail }: MouseEvent) => detail < 2 && look(player)}
          >
            ${player === turn ? `Show ${player}'s view` : `${player}: see what your move did`}
          </button>`,
      )}
    </div>
  </div>`;
}

/** `playOn` lets the bots and the clock go on from the position that is shown. A person need only move. */
export function browsingNote({ moves }: Scene, goToEnd: () => void, playOn?: () => void): TemplateResult {
  return html`<div class="card hint browsing">
    <p>This is an earlier position.${moves.length > 0 ? ' A move here starts a variation.' : ''}</p>
    <button @click=${goToEnd}>Back to the game</button>
    ${playOn && moves.length === 0 ? html`<button @click=${playOn}>Go on from here</button>` : nothing}
  </div>`;
}

export function hint(
  { model, view, pending, seat, lookers, moves }: Scene,
  events: Pickable[],
  [from]: string[],
): Part {
  const say = (text: string): TemplateResult => html`<p class="card hint">${text}</p>`;
  const { result, turn, board } = view;
  const isOthers = seat !== undefined && seat !== turn && moves.length === 0;
  if (result) return endCard(model, view, result);
  if (isOthers)
    return lookers && seat ? say(`Hide the board before you pass the screen to ${turn}.`) : nothing;
  if (pending.length > 0) return say('The move is not finished. Go on, or take it back with Undo.');
  const token = board?.squares.find(({ name }) => name === from)?.token;
  if (!token || nextSquares(events, []).has(from)) return nothing;
  const whose = token.owner && turn && token.owner !== turn ? `: ${turn} is to move` : '';
  const advice = model.hides ? '' : ' Pick a square to see which rule says so.';
  return say(`The ${tokenName(token)} on ${from} has no legal move${whose}.${advice}`);
}
