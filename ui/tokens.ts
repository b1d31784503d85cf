import { css, html, nothing, svg, type TemplateResult } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import { until } from 'lit/directives/until.js';
import { ICON_NAMES, type Model, type Token } from '../index.ts';
import { IN_HAND, namesIcon, type IconName } from '../internal.ts';
import { DRAWINGS, fetchedDrawing, type Drawing } from './icons.ts';

/** How the things on a board look: as the rules declare, or else by a default. */

/** Far apart in hue and in lightness, for players whose names are not colours. */
const PALETTE = ['#1f5fbf', '#f2994a', '#2e9e6b', '#7b3fa0', '#f2d24b', '#c0392b', '#62c6dd', '#5b4636'];
const UNOWNED = '#c9ced6';
/** Pure black would swallow its own outline, and the primaries glare. */
const SOFTENED = new Map(
  Object.entries({ black: '#2a2a2e', red: '#d8402f', blue: '#1f5fbf', yellow: '#f7d23e' }),
);

function isSame(one: string, other: string | null): boolean {
  return one.toLowerCase() === other?.toLowerCase();
}

function isNumber({ shows }: Pick<Token, 'shows'>): boolean {
  return Number.isFinite(Number(shows));
}

function named(name: string): IconName | undefined {
  return ICON_NAMES.find((icon) => isSame(icon, name));
}

/** What it "looks like", or else the icon that has its name. */
function lookOf({ looks }: Model, { shows, owner }: Token): string | undefined {
  const declared = (name: string | null, whose?: string | null) =>
    looks.icons.findLast((each) => isSame(each.of, name) && each.owner === whose)?.icon;
  return (
    declared(shows, owner) ?? declared(shows) ?? declared(owner) ?? named(shows) ?? named(`chess ${shows}`)
  );
}

/** Keywords such as "inherit" pass for a colour alone, but not as an ingredient. */
export function isColour(name: string): boolean {
  return /^#?\w+$/.test(name) && CSS.supports('color', `color-mix(in srgb, ${name}, red)`);
}

export function softened(colour: string): string {
  return SOFTENED.get(colour) ?? colour;
}

export function colourOf({ looks, players, words }: Model, { shows, owner }: Token): string {
  const declared = (name: string | null) => looks.colours.findLast(({ of }) => isSame(of, name))?.colour;
  const candidates = [declared(owner), declared(shows), (owner ?? shows).toLowerCase()];
  const colour = candidates.find((name) => name && isColour(name));
  if (colour) return softened(colour);
  const index = [...players, ...words].indexOf(owner ?? shows);
  return index < 0 ? UNOWNED : PALETTE[index % PALETTE.length];
}

/** What is written on a plain disc: a number, or as much of a name as tells it from the others. */
function letteringOf({ pieces, players, words }: Model, { shows }: Token): string {
  if (isNumber({ shows })) return shows;
  if (players.includes(shows)) return shows.length === 1 ? shows : '';
  const kind = pieces.find(({ name }) => name === shows);
  if (kind && pieces.length === 1) return '';
  const rivals = (kind ? pieces.map(({ name }) => name) : words).filter((name) => name !== shows);
  const [initial, second = ''] = shows;
  const isShared = rivals.some((name) => name.startsWith(initial));
  return kind?.letter?.toUpperCase() ?? initial.toUpperCase() + (isShared ? second : '');
}

/** "white pawn", or just "X". */
export function tokenName({ shows, owner }: Token): string {
  if (owner === null || owner === shows) return shows;
  return `${owner.length > 1 ? owner.toLowerCase() : owner} ${shows}`;
}

function drawNumber(text: string): TemplateResult {
  return html`<svg class="token number ${text === '0' ? 'zero' : ''}" viewBox="0 0 48 48" aria-hidden="true">
    <text x="24" y="24" font-size=${Math.min(26, 62 / text.length)}>${text}</text>
  </svg>`;
}

/** Whether it is one of several kinds that two players gather in hand. */
function changesSides({ pieces, players, properties }: Model, { shows }: Token): boolean {
  const isGathered = (): boolean => properties.some(({ id }) => id === IN_HAND);
  return (
    players.length === 2 && pieces.length > 2 && pieces.some(({ name }) => name === shows) && isGathered()
  );
}

/** Such a piece has no colour of its own: it points away from its owner. */
function drawWedge(model: Model, token: Token, lettering = letteringOf(model, token)): TemplateResult {
  return html`<svg class="token" viewBox="0 0 48 48" aria-hidden="true">
    <g class="wedge ${token.owner === model.players[1] ? 'far' : ''}">
      <path d="M24 3 37.5 9 42 44.5H6L10.5 9z" />
      <text x="24" y="27" font-size=${Math.min(23, 42 / widthOf(lettering))}>${lettering}</text>
    </g>
  </svg>`;
}

export function drawToken(model: Model, token: Token): TemplateResult {
  const [look, colour] = [lookOf(model, token), colourOf(model, token)];
  if (look === undefined && token.owner === null && isNumber(token) && colour === UNOWNED)
    return drawNumber(token.shows);
  const isText = look !== undefined && !namesIcon(look);
  if ((isText || look === undefined) && changesSides(model, token)) return drawWedge(model, token, look);
  if (isText) return draw(DRAWINGS.disc, colour, look);
  const orDisc = (found?: Drawing): TemplateResult =>
    found ? draw(found, colour, '') : draw(DRAWINGS.disc, colour, letteringOf(model, token));
  const icon = named(look ?? '');
  const drawing = icon ? DRAWINGS[icon] : look === undefined ? undefined : fetchedDrawing(look);
  return drawing instanceof Promise ? html`${until(drawing.then(orDisc), orDisc())}` : orDisc(drawing);
}

/** In widths of a Latin letter. */
function widthOf(text: string): number {
  return [...new Intl.Segmenter().segment(text)].reduce(
    (sum, { segment }) => sum + (segment < '\u2e80' ? 1 : 1.8),
    0,
  );
}

function draw({ size, shapes, details }: Drawing, colour: string, lettering: string): TemplateResult {
  const paths = shapes.map((shape) => svg`<path d=${shape} />`);
  // The small canvases are filled to their edges.
  const margin = size < 48 ? 2 : 0;
  const side = size + 2 * margin;
  return html`<svg
    class="token"
    viewBox="${-margin} ${-margin} ${side} ${side}"
    aria-hidden="true"
    style=${styleMap({ '--colour': colour })}
  >
    <g class="rim" stroke-width=${side / 19}>${paths}</g>
    <g class="body" stroke-width=${side / 56}>
      ${paths}${details ? svg`<path d=${details} fill="none" stroke-width="1.3" />` : nothing}
    </g>
    ${
      lettering
        ? svg`<text x="24" y="24" font-size=${Math.min(20, 44 / widthOf(lettering))}>${lettering}</text>`
        : nothing
    }
  </svg>`;
}

/** A dark rim shows on light squares. Inside it, a dark token has a light line, which shows on dark ones. */
export const tokenStyles = css`
  .token {
    --contrast: oklch(from var(--colour) clamp(0.2, (0.58 - l) * 1000, 0.92) 0 0);
    display: block;
    stroke-linejoin: round;
    stroke-linecap: round;
    forced-color-adjust: none;
  }
  .token .rim {
    stroke: #18181b;
    fill: none;
  }
  .token .body {
    fill: var(--colour);
    stroke: oklch(from var(--colour) clamp(0.25, (0.42 - l) * 1000, 0.75) 0 0);
  }
  .token text {
    fill: var(--contrast);
    font-weight: 700;
    text-anchor: middle;
    dominant-baseline: central;
  }
  .wedge {
    --contrast: #1d150b;
    fill: #f6d68f;
    rotate: var(--turned, 0deg);
    transform-origin: center;
  }
  .wedge.far {
    rotate: calc(var(--turned, 0deg) + 180deg);
  }
  .wedge path {
    stroke: #4a3418;
    stroke-width: 1.3;
  }
  .token.number {
    --contrast: #22252a;
  }
  .zero {
    opacity: 0.35;
  }
`;
