import { mdiEyeOffOutline, mdiRedo, mdiRestart, mdiSwapVertical, mdiUndo } from '@mdi/js';
import { html, nothing, type TemplateResult } from 'lit';
import type { GameEvent, Model } from '../index.ts';
import { BY_RECORD } from '../internal.ts';
import type { Scene } from '../protocols/session.ts';
import { optionButtons } from './panels.ts';
import { nextSquares, type Pickable } from './picking.ts';
import { tokenName } from './tokens.ts';

/** The board's own buttons, questions and hints. */

type Part = TemplateResult | typeof nothing;

function control(name: string, icon: string, act: () => void, isEnabled = true): TemplateResult {
  return html`<button title=${name} aria-label=${name} ?disabled=${!isEnabled} @click=${act}>
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${icon} /></svg><span>${name}</span>
  </button>`;
}

export function controlBar(
  { view, pending, seat, lookers, canUndo = false, canRedo = false }: Scene,
  isFinal: boolean,
  act: Record<'undo' | 'redo' | 'hide' | 'flip' | 'restart', () => void>,
): TemplateResult {
  return html`<div class="controls">
    ${lookers ? control('Hide the board', mdiEyeOffOutline, act.hide, seat !== null) : nothing}
    ${isFinal && pending.length === 0 ? nothing : control('Undo', mdiUndo, act.undo, canUndo || isFinal)}
    ${isFinal ? nothing : control('Redo', mdiRedo, act.redo, canRedo)}
    ${view.board ? control('Flip board', mdiSwapVertical, act.flip) : nothing}
    ${isFinal ? nothing : control('New game', mdiRestart, act.restart)}
  </div>`;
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
  { model, view, pending, seat, lookers }: Scene,
  events: Pickable[],
  [from]: string[],
): Part {
  const say = (text: string): TemplateResult => html`<p class="card hint">${text}</p>`;
  const { result, turn, board } = view;
  const isOthers = seat !== undefined && seat !== turn;
  if (result?.rule === BY_RECORD) return html`<p class="card hint">The result is the record's own.</p>`;
  if (result) return html`<p class="card hint">The game ended by the rule <b>${result.rule}</b>.</p>`;
  if (isOthers)
    return lookers && seat ? say(`Hide the board before you pass the screen to ${turn}.`) : nothing;
  if (pending.length > 0) return say('The move is not finished. Go on, or take it back with Undo.');
  const token = board?.squares.find(({ name }) => name === from)?.token;
  if (!token || nextSquares(events, []).has(from)) return nothing;
  const whose = token.owner && turn && token.owner !== turn ? `: ${turn} is to move` : '';
  const advice = model.hides ? '' : ' Pick a square to see which rule says so.';
  return say(`The ${tokenName(token)} on ${from} has no legal move${whose}.${advice}`);
}
