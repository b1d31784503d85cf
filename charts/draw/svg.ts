import { FONT_SIZE, LINE_HEIGHT, printable, type Box, type Label, type Point, type Size } from './text.ts';

/** Markup. A bare string is always text, and is escaped. */
export interface Markup {
  svg: string;
}

export type Content = Markup | string | undefined | false | Content[];
export type Attributes = Record<string, string | number | undefined>;

function escaped(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function rounded(value: number): number {
  return Math.round(value * 10) / 10;
}

function written(content: Content): string {
  if (Array.isArray(content)) return content.map(written).join('');
  if (typeof content === 'string') return escaped(content);
  return content ? content.svg : '';
}

export function tag(name: string, attributes: Attributes, ...content: Content[]): Markup {
  const pairs = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${typeof value === 'number' ? rounded(value) : escaped(value)}"`,
  );
  const inside = written(content);
  return {
    svg: `<${name}${pairs.join('')}${inside ? `>${inside}</${name}>` : '/>'}${name === 'g' ? '\n' : ''}`,
  };
}

export function rect({ x, y, width, height }: Box, className: string, rx?: number): Markup {
  return tag('rect', { class: className, x, y, width, height, rx });
}

export function coordinates({ x, y }: Point): string {
  return `${rounded(x)},${rounded(y)}`;
}

export function polyline(points: Point[], className: string): Markup {
  return tag('polyline', { class: className, points: points.map(coordinates).join(' ') });
}

/** A shape whose corners are given as offsets from a point, turned by an angle. */
export function glyph({ x, y }: Point, outline: string, className: string, radians = 0): Markup {
  const turn = radians === 0 ? '' : ` rotate(${rounded((radians * 180) / Math.PI)})`;
  return tag('path', {
    class: className,
    d: outline,
    transform: `translate(${coordinates({ x, y })})${turn}`,
  });
}

/** A tip at the end of a line. Markers would need ids, which collide when a page holds two pictures. */
export function tip(points: Point[], outline: string, className: string): Markup {
  const [from, to] = points.slice(-2);
  return glyph(to, outline, className, Math.atan2(to.y - from.y, to.x - from.x));
}

export const ARROWHEAD = 'M-1,0L-9,-3.5L-9,3.5Z';

export function text({ lines, x, y, width, align }: Label, className?: string): Markup {
  const start = align === 'middle' ? x + width / 2 : x;
  return tag(
    'text',
    { class: className, 'text-anchor': align },
    lines.map((line, index) =>
      tag(
        'tspan',
        { x: start, y: y + index * LINE_HEIGHT + FONT_SIZE - 0.5 },
        line,
        index < lines.length - 1 && ' ',
      ),
    ),
  );
}

/** Each colour on a light page and on a dark one. A page overrides one with `--playout-NAME`. */
export const COLOURS = {
  paper: ['#ffffff', '#16181d'],
  ink: ['#1c2027', '#e7e9ee'],
  muted: ['#5d6675', '#a0a8b6'],
  panel: ['#f2f4f8', '#22262e'],
  border: ['#c3c9d4', '#454c59'],
  hot: ['#c62828', '#ff8a80'],
  cold: ['#1558c0', '#82b1ff'],
  cut: ['#8a4b00', '#ffc46b'],
  causal: ['#39414e', '#c9ced8'],
  unified: ['#14833b', '#5fd38a'],
  data: ['#7655b8', '#b39deb'],
  blocking: ['#c2410c', '#ff9f6b'],
  legality: ['#0b7285', '#66d9e8'],
  selected: ['#ffe9a3', '#5c4a12'],
  fired: ['#ffa200', '#ffb733'],
  upstream: ['#bfdbfe', '#1e4078'],
  downstream: ['#fbcfe8', '#742a55'],
} as const;

export type Colour = keyof typeof COLOURS;

/** The plain value comes first, for viewers that know no CSS variables. */
export function paint(property: 'fill' | 'stroke' | 'color', colour: Colour): string {
  const [light, dark] = COLOURS[colour];
  return `${property}:${light};${property}:var(--playout-${colour},light-dark(${light},${dark}));`;
}

/** Declarations by selector. */
export type Styles = Record<string, string>;

export function picture(
  className: string,
  size: Size,
  title: string,
  styles: Styles,
  content: Content,
): string {
  const [width, height] = [Math.ceil(size.width), Math.ceil(size.height)];
  const all: Styles = {
    text: `font:${FONT_SIZE}px Arial,Helvetica,sans-serif;${paint('fill', 'ink')}`,
    '.paper': paint('fill', 'paper'),
    '.note': paint('fill', 'muted'),
    '.strong': 'font-weight:bold;',
    ...styles,
  };
  const sheet = Object.entries(all).map(
    ([selector, declarations]) => `.${className} ${selector}{${declarations}}\n`,
  );
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    class: className,
    viewBox: `0 0 ${width} ${height}`,
    width,
    height,
    role: 'graphics-document',
    'aria-label': title,
  };
  const style = tag('style', {}, { svg: sheet.join('') });
  return tag('svg', root, style, rect({ x: 0, y: 0, width, height }, 'paper'), content).svg;
}
