import {
  mdiCardsClub,
  mdiCardsDiamond,
  mdiCardsHeart,
  mdiCardsSpade,
  mdiChessKing,
  mdiChessKnight,
  mdiChessQueen,
} from '@mdi/js';
import { html, nothing, svg, type TemplateResult } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import type { Model } from '../../index.ts';
import type { Thing, ThingLook } from '../../internal.ts';
import { colourOf, drawToken } from '../tokens.ts';
import { counted } from '../../protocols/counted.ts';

/** Cards, dice and discs, and their backs. */

const [RED, BLACK] = ['#c62828', '#1c1c20'];
const SUITS = new Map([
  ['clubs', [mdiCardsClub, BLACK]],
  ['diamonds', [mdiCardsDiamond, RED]],
  ['spades', [mdiCardsSpade, BLACK]],
  ['hearts', [mdiCardsHeart, RED]],
]);
/** From the jack up. */
const COURT = [mdiChessKnight, mdiChessQueen, mdiChessKing];
/** By the number shown, the places of the pips in a square of three by three. */
const PIPS = ['', '4', '26', '246', '0268', '02468', '023568'];

function rankText(rank: number): string {
  return rank === 1 ? 'A' : (['J', 'Q', 'K', 'A'][rank - 11] ?? String(rank));
}

function icon(path: string, x: number, y: number, size: number): TemplateResult {
  return svg`<path d=${path} transform="translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})" />`;
}

/** The left edge tells a card in a fan, and the top edge one in a column. */
function cardFace(model: Model, { suit, rank, label = '', owner }: Thing): TemplateResult {
  const [sign, ink] = SUITS.get(suit ?? '') ?? [];
  const side = suit ?? owner;
  const colour =
    ink ??
    (side === undefined
      ? BLACK
      : `oklch(from ${colourOf(model, { shows: side, owner: side })} min(l, 0.55) c h)`);
  const index = rank === undefined ? label.slice(0, 2) : rankText(rank);
  const court = COURT[(rank ?? 0) - 11];
  const words = [sign ? '' : suit, label].filter(Boolean).join(' ') || index;
  return svg`<g style=${styleMap({ fill: colour })}>
    <text x="11" y="11.5" font-size="17" letter-spacing=${index.length > 1 ? -2 : 0}>${index}</text>
    ${sign ? [icon(sign, 11, 28, 16), icon(sign, 39, 11, 16)] : nothing}
    ${(court ?? sign) ? icon(court ?? sign, 30, 49, court ? 33 : 37) : svg`<text class=${words === index ? 'again' : ''} x="27" y="46" font-size=${Math.min(30, 66 / words.length)}>${words}</text>`}
  </g>`;
}

/** The sign of the suit for which a pile is named, if there is one. */
export function suitSign(pile: string): TemplateResult | typeof nothing {
  const [, [sign] = []] = [...SUITS].find(([suit]) => pile.toLowerCase().startsWith(suit)) ?? [];
  return sign
    ? html`<svg class="sign" viewBox="0 0 50 70" aria-hidden="true">${icon(sign, 25, 35, 30)}</svg>`
    : nothing;
}

function dieFace(pips: number | undefined): unknown {
  const places = PIPS[pips ?? 0];
  if (!places) return svg`<text x="25" y="25" font-size="28">${pips === undefined ? '?' : pips || ''}</text>`;
  return Array.from(places, Number).map(
    (at) => svg`<circle cx=${13 + 12 * (at % 3)} cy=${13 + 12 * Math.floor(at / 3)} r="4.4" />`,
  );
}

/** With no thing, its back. */
export function drawFace(model: Model, look: ThingLook, thing: Thing | null): TemplateResult {
  if (look === 'disc') {
    const owner = thing?.owner ?? null;
    return html`<span class="face"
      >${drawToken(model, { shows: owner ?? (thing ? ' ' : '?'), owner })}</span
    >`;
  }
  if (look === 'die')
    return html`<svg
      class="face ${thing?.pips === undefined ? 'unseen' : thing.marks || thing.uses === 0 ? 'spent' : ''}"
      viewBox="0 0 50 50"
      aria-hidden="true"
    >
      ${dieFace(thing?.pips)}
    </svg>`;
  return thing
    ? html`<svg class="face" viewBox="0 0 50 70" aria-hidden="true">${cardFace(model, thing)}</svg>`
    : html`<span class="face back"></span>`;
}

/** "queen of spades", or "Die2, 5, kept". */
export function thingName({ name, look, pips, marks = [], uses }: Thing): string {
  const left = uses === undefined ? [] : [counted(uses, 'use')];
  return [name, ...(look === 'die' ? [pips ?? 'unseen'] : []), ...marks, ...left].join(', ');
}
