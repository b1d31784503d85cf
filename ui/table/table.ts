import { html, nothing, type TemplateResult } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { repeat } from 'lit/directives/repeat.js';
import { styleMap } from 'lit/directives/style-map.js';
import type { Model } from '../../index.ts';
import type { PileView, Thing } from '../../internal.ts';
import { groupBy } from '../../protocols/offers.ts';
import { standingsOf } from '../panels.ts';
import { drawToken } from '../tokens.ts';
import { drawFace, thingName } from './faces.ts';
import { drawPile, drawReserve, drawThing, drawThings, type Setting } from './piles.ts';
import { drawSheet } from './sheet.ts';
import { drawShapes } from './tiles.ts';

/** Where things lie: on a cloth with the players round it, or beside a board. */

type Part = TemplateResult | typeof nothing;

/** Clockwise from the one who is nearest. */
function seatsOf({ model: { players }, near }: Setting): string[] {
  const first = Math.max(0, players.indexOf(near ?? ''));
  return [...players.slice(first), ...players.slice(0, first)];
}

function loose(setting: Setting, owner: string | undefined): Part {
  const things = setting.table.things.filter((thing) => thing.owner === owner);
  if (things.length === 0) return nothing;
  const [{ look }] = things;
  return html`<div
    class="things row of-${look}"
    role="group"
    aria-label=${owner ? `${owner}'s dice` : 'Dice'}
    style=${styleMap({ '--count': things.length })}
  >
    ${drawThings(setting, look, things)}
  </div>`;
}

/** A spread of cards is stacked where there is no room for it. */
function drawLot(setting: Setting, pile: PileView): TemplateResult {
  const { lies, look, things, sort, holder, faces } = pile;
  const isCrowded = setting.model.players.length > (holder === undefined ? Infinity : 3);
  const most = isCrowded ? (faces === 'up' ? 1 : 3) : holder === undefined ? 8 : 13;
  const isRow = look !== 'card' || (lies === 'spread' && things.length <= most);
  return drawPile(setting, pile, isRow ? 'row' : 'stack', sort);
}

/** A player's first pile is their hand. Another shows only while it holds something, or can be played to. */
function belongings(setting: Setting, player: string, apart?: string): { hand: Part; rest: unknown[] } {
  const { table, marks } = setting;
  const piles = table.piles.filter(({ holder, sort }) => holder === player && sort !== apart);
  const hand = piles.find(({ faces, look }) => faces === 'owner' && look !== 'disc');
  const others = piles.filter(
    (pile) =>
      pile !== hand && (pile.things.length > 0 || pile.look === 'disc' || marks.playable.has(pile.name)),
  );
  const reserves = table.reserves.filter(({ owner, count }) => owner === player && count > 0);
  return {
    hand: hand ? drawPile(setting, hand, hand.look === 'card' ? 'fan' : 'row') : loose(setting, player),
    rest: [
      repeat(
        others,
        ({ name }) => name,
        (pile) => drawLot(setting, pile),
      ),
      hand ? loose(setting, player) : nothing,
      repeat(
        reserves,
        ({ name }) => name,
        (reserve) => drawReserve(setting, reserve),
      ),
    ],
  };
}

function drawSeat(setting: Setting, player: string, isNear: boolean): TemplateResult {
  const { model, view, table } = setting;
  const { hand, rest } = belongings(setting, player);
  return html`<section class="place ${isNear ? 'near' : ''}" aria-label=${player} data-seat=${player}>
    <div class="aside">
      <p class="plate" aria-current=${setting.isToMove(player)}>
        ${drawToken(model, { shows: player, owner: player })}<b>${player}</b>${standingsOf(model, view, player, table.sheet.length === 0)}
      </p>
      ${rest}
    </div>
    ${hand}
  </section>`;
}

/** Each card lies toward whoever played it. A trick that has been taken stays until the next is led, and then moves aside. */
function drawTrick(setting: Setting, { name, things, swept = [], look }: PileView): TemplateResult {
  const seats = seatsOf(setting);
  const toward = ({ by = '' }: Thing): Record<string, string> => ({
    '--angle': `${(seats.indexOf(by) * 360) / seats.length}deg`,
  });
  const said = (all: Thing[]): string => all.map((thing) => `${thing.by}: ${thingName(thing)}`).join('; ');
  const played = things.filter((thing) => thing !== null);
  const isTaken = played.length === 0;
  const past = (thing: Thing): TemplateResult =>
    html`<span
      class="spot a-${look}"
      data-shown=${isTaken ? thing.name : nothing}
      style=${styleMap(toward(thing))}
      >${drawFace(setting.model, look, thing)}</span
    >`;
  const last = html`<div
    class="trick ${isTaken ? 'taken' : 'past'}"
    role="img"
    aria-label="Last trick, ${said(swept)}"
  >
    ${repeat(swept, (thing) => thing.name, past)}
  </div>`;
  return html`<div
      class="trick"
      role="group"
      aria-label="${name}, ${said(played) || 'empty'}"
      data-pile=${name}
    >
      ${repeat(
        played,
        (thing) => thing.name,
        (thing) => drawThing(setting, thing, false, toward(thing)),
      )}${isTaken && swept.length > 0 ? last : nothing}
    </div>
    ${!isTaken && swept.length > 0 ? last : nothing}`;
}

function isLaidOut({ looks: { rows = [] } }: Model, { sort }: PileView): boolean {
  return rows.some((row) => row.includes(sort));
}

/** The piles that the rules lay out keep their places, empty or not. */
function drawRow(setting: Setting, sorts: string[]): TemplateResult {
  const piles = sorts.flatMap((sort) => setting.table.piles.filter((pile) => pile.sort === sort));
  const draw = (pile: PileView): TemplateResult => {
    if (pile.lies === 'trick') return drawTrick(setting, pile);
    return pile.name === pile.sort
      ? drawLot(setting, pile)
      : drawPile(setting, pile, pile.look === 'card' ? 'stack' : 'row');
  };
  return html`<div class="laid-out" style=${styleMap({ '--across': piles.length })}>${piles.map(draw)}</div>`;
}

/** Of the classes of piles that are nobody's, the most numerous is the tableau. A pile that belongs to one of its columns lies under that. */
function tableauOf({ table, model }: Setting): PileView[][] {
  const common = table.piles.filter(
    (pile) => pile.look === 'card' && !model.players.includes(pile.holder ?? '') && !isLaidOut(model, pile),
  );
  const [most = []] = [...groupBy(common, ({ sort }) => sort).values()].sort(
    (one, other) => other.length - one.length,
  );
  const placeOf = ({ holder, name }: PileView): string => holder ?? name;
  if (most.length < 3) return [];
  return most.map((pile) =>
    common
      .filter((other) => placeOf(other) === placeOf(pile))
      .sort((one, other) => Number(one.faces === 'down') - Number(other.faces === 'down')),
  );
}

/** What is nobody's, but for a tableau. A deck that has been dealt out is not missed. */
function middle(setting: Setting, columns: PileView[]): unknown[] {
  const { table, model, marks } = setting;
  const piles = table.piles.filter(
    (pile) =>
      !model.players.includes(pile.holder ?? '') && !columns.includes(pile) && !isLaidOut(model, pile),
  );
  const isMissed = ({ things, faces, name }: PileView): boolean =>
    things.length > 0 ||
    marks.playable.has(name) ||
    columns.length > 0 ||
    (faces === 'up' && model.players.length < 2);
  const isOut = ({ name, look, things }: PileView): boolean =>
    !marks.playable.has(name) &&
    !things.some((thing) => thing && marks.playable.has(thing.name)) &&
    table.piles.some((other) => other.lies === 'trick' || (look === 'die' && other.holder !== undefined));
  const draw = (pile: PileView): unknown => {
    if (pile.lies === 'trick') return drawTrick(setting, pile);
    // Beside a trick, or where the dice are in hand, what lies in the middle is out of play.
    if (isOut(pile)) {
      const lie = pile.look === 'card' ? 'stack' : 'row';
      return isMissed(pile)
        ? html`<div class="out">${drawPile(setting, pile, lie, pile.sort)}</div>`
        : nothing;
    }
    return columns.length > 0
      ? drawPile(setting, pile, 'stack', pile.name === pile.sort ? pile.sort : undefined)
      : isMissed(pile)
        ? drawLot(setting, pile)
        : nothing;
  };
  return [model.looks.rows?.map((row) => drawRow(setting, row)), piles.map(draw), loose(setting, undefined)];
}

/** `controls` lie between the middle and the nearest hand. */
export function drawCloth(setting: Setting, controls: unknown): TemplateResult {
  const { model, view, table } = setting;
  const tableau = tableauOf(setting);
  const hasSeats =
    model.players.length > 1 && (table.sheet.length === 0 || table.things.some(({ owner }) => owner));
  const isHolding = (player: string): boolean =>
    hasSeats ||
    table.piles.some(({ holder }) => holder === player) ||
    table.things.some(({ owner }) => owner === player);
  const [near, ...others] = seatsOf(setting).filter(isHolding);
  const hasSides = others.length > 2;
  const seats = (players: string[]): TemplateResult[] =>
    players.map((player) => drawSeat(setting, player, false));
  return html`<div
    class=${classMap({ cloth: true, sided: hasSides, patience: tableau.length > 0, scoring: table.sheet.length > 0 })}
    style=${styleMap({ '--across': Math.max(tableau.length, 7) })}
  >
    <div class="far">${seats(hasSides ? others.slice(1, -1) : others)}</div>
    ${
      hasSides
        ? html`<div class="left">${seats(others.slice(0, 1))}</div>
            <div class="right">${seats(others.slice(-1))}</div>`
        : nothing
    }
    <div class="middle">${middle(setting, tableau.flat())}</div>
    ${tableau.length > 0 ? html`<div class="tableau">${tableau.map(([pile, under]) => drawPile(setting, pile, 'column', undefined, under))}</div>` : nothing}
    <p class="common">${standingsOf(model, view, null)}</p>
    <div class="doing">${controls}</div>
    ${drawSheet(setting)}${near === undefined ? nothing : drawSeat(setting, near, true)}
  </div>`;
}

/** On a board of points, the piles that are called so lie on the bar. */
function barOf({ view }: Setting): string | undefined {
  return view.board?.fold === 'points' ? 'bar' : undefined;
}

/** The bar, with the `controls` on one side of it and the dice on the other. */
export function drawBar(setting: Setting, controls: unknown): TemplateResult {
  const piles = seatsOf(setting).flatMap((player) =>
    setting.table.piles.filter(({ sort, holder }) => sort === barOf(setting) && holder === player),
  );
  return html`<div class="inlay">
    <div class="between">${piles.map((pile) => drawPile(setting, pile, 'column'))}</div>
    <div class="doing">${controls}</div>
    <div class="thrown">${middle(setting, [])}</div>
  </div>`;
}

/** What the nearest player has, or what all the others have. */
export function drawTray(setting: Setting, isNear: boolean): Part {
  const [near, ...others] = seatsOf(setting);
  const { piles, things, reserves } = setting.table;
  const bar = barOf(setting);
  const hasShares =
    reserves.length > 0 || piles.some(({ holder }) => holder) || things.some(({ owner }) => owner);
  if (!hasShares && !isNear) return nothing;
  const share = (player: string): TemplateResult => {
    const { hand, rest } = belongings(setting, player, bar);
    return html`<div class="share" role="group" aria-label=${player}>${hand}${rest}</div>`;
  };
  return html`<div class="tray">
    ${hasShares ? (isNear ? [near] : others).map(share) : nothing}${isNear ? drawShapes(setting) : nothing}${isNear && bar === undefined ? middle(setting, []) : nothing}
  </div>`;
}
