import { html, nothing, type TemplateResult } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { repeat } from 'lit/directives/repeat.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { Model, Value, View } from '../../index.ts';
import type { PileView, ReserveView, Tabletop, Thing } from '../../internal.ts';
import { counted } from '../../protocols/counted.ts';
import type { Marks } from '../marks.ts';
import { drawToken, tokenName } from '../tokens.ts';
import { drawFace, suitSign, thingName } from './faces.ts';

/** All that the parts of a table are drawn from. */
export interface Setting {
  model: Model;
  view: View;
  table: Tabletop;
  marks: Pick<Marks, 'selected' | 'target' | 'playable'>;
  /** The player who sits nearest. */
  near: string | undefined;
  isFlipped: boolean;
  /** What a move would write in a line or a cell of the score sheet. */
  scores: ReadonlyMap<string, Value>;
  isToMove(player: string): boolean;
}

/** A fan is held, a row lies side by side, a column runs down the table, and of a stack only the top shows. */
export type Lie = 'fan' | 'row' | 'column' | 'stack';

/** A stack shows so many edges. */
const DEEPEST = 3;

/** Of each group, only one is in the order of the Tab key. The arrows reach the rest. */
export function spot(
  { marks }: Setting,
  name: string,
  label: string,
  kind: string,
  content: unknown,
  isStop = true,
  style = {},
): TemplateResult {
  const [isPlayable, isSelected] = [marks.playable.has(name), marks.selected.has(name)];
  const isTarget = marks.target.has(name) && marks.selected.size > 0;
  return html`<button
    data-name=${name}
    class=${classMap({ spot: true, [kind]: true, playable: isPlayable, target: isTarget })}
    style=${styleMap(style)}
    tabindex=${isStop ? 0 : -1}
    aria-label=${isPlayable ? `${label}, legal move` : label}
    aria-pressed=${isSelected}
  >
    ${content}
  </button>`;
}

export function drawThing(setting: Setting, thing: Thing, isStop: boolean, style = {}): TemplateResult {
  const { look, marks = [], uses = 1 } = thing;
  const notes = look === 'die' ? [...marks, ...(uses > 1 ? [`×${uses}`] : [])] : [];
  const note = notes.length > 0 ? html`<small>${notes.join(', ')}</small>` : nothing;
  return spot(
    setting,
    thing.name,
    thingName(thing),
    `a-${look}`,
    [drawFace(setting.model, look, thing), note],
    isStop,
    style,
  );
}

export function drawThings(setting: Setting, look: Thing['look'], things: (Thing | null)[]): unknown {
  const { model, marks } = setting;
  const stop = things.find((thing) => thing && marks.playable.has(thing.name)) ?? things.find(Boolean);
  return repeat(
    things,
    (thing, index) => thing?.name ?? index,
    (thing, index) => {
      const style = {
        '--place': index,
        '--swing': things.length > 1 ? (2 * index + 1 - things.length) / Math.max(things.length, 9) : 0,
      };
      return thing
        ? drawThing(setting, thing, thing === stop, style)
        : html`<span class="spot hidden a-${look}" style=${styleMap(style)}
            >${drawFace(model, look, null)}</span
          >`;
    },
  );
}

/** `under` is another pile, which lies beneath this one. */
export function drawPile(
  setting: Setting,
  pile: PileView,
  lie: Lie,
  caption?: string,
  under?: PileView,
): TemplateResult {
  const { marks } = setting;
  const { name, look, things } = pile;
  const isOpen = (thing: Thing | null): boolean => thing !== null && marks.playable.has(thing.name);
  const all = [...(under?.things ?? []), ...things];
  const shown =
    lie === 'stack' ? all.filter((thing, at) => at >= all.length - DEEPEST || isOpen(thing)) : all;
  const label = `${name}, ${things.length === 0 ? 'empty' : look === 'die' && things.length > 1 ? `${things.length} dice` : counted(things.length, pile.of.toLowerCase())}`;
  // The whole pile takes a click, unless that would keep one from a thing in it.
  const isCovered =
    marks.selected.size > 0 ? marks.target.has(name) : marks.playable.has(name) && !things.some(isOpen);
  const isSpot = isCovered || marks.playable.has(name) || marks.selected.has(name);
  return html`<div class="lot" role="group" aria-label=${label}>
    <div
      data-pile=${name}
      data-name=${name}
      class=${classMap({ things: true, [lie]: true, [`of-${look}`]: true, choosing: things.some(isOpen), covered: isCovered })}
      style=${styleMap({ '--count': shown.length })}
    >
      ${all.length === 0 ? suitSign(name) : nothing}${drawThings(setting, look, shown)}${isSpot ? spot(setting, name, label, 'whole', nothing) : nothing}
    </div>
    ${caption === undefined ? nothing : html`<span class="caption" aria-hidden="true">${caption} <b>${things.length || nothing}</b></span>`}
  </div>`;
}

export function drawReserve(setting: Setting, reserve: ReserveView): TemplateResult {
  const { model } = setting;
  const { name, count } = reserve;
  // Pieces of the only kind are all set out, so that they are seen to dwindle.
  const shown = model.pieces.length === 1 && count <= 12 ? count : 1;
  const tokens = Array.from(
    { length: shown },
    () => html`<span class="face">${drawToken(model, reserve)}</span>`,
  );
  return spot(setting, name, `${tokenName(reserve)}, ${count} in hand`, 'reserve', [
    tokens,
    count > shown ? html`<b>${count}</b>` : nothing,
  ]);
}
