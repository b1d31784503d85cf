import { mdiCrown, mdiFlagVariant, mdiHeart, mdiShield, mdiStar } from '@mdi/js';
import type { IconName } from '../internal.ts';
import { ICON_SHEETS } from './icon-sheets.ts';

/** Closed shapes on a square canvas, painted in order. */
export interface Drawing {
  size: number;
  shapes: string[];
  /** Lines drawn over the shapes. */
  details?: string;
}

function circle(x: number, y: number, radius: number, sweep: 0 | 1 = 0): string {
  const half = `a${radius} ${radius} 0 1 ${sweep}`;
  return `M${x - radius} ${y}${half} ${2 * radius} 0${half} ${-2 * radius} 0z`;
}

function spikes(count: number, outer: number, inner: number): string {
  const corners = Array.from({ length: 2 * count }, (_, index) => {
    const [radius, angle] = [index % 2 === 0 ? outer : inner, (index * Math.PI) / count];
    return `${24 + radius * Math.sin(angle)} ${24 - radius * Math.cos(angle)}`;
  });
  return `M${corners.join('L')}z`;
}

function own(shapes: string[], details?: string): Drawing {
  return { size: 48, shapes, details };
}

function material(shape: string): Drawing {
  return { size: 24, shapes: [shape] };
}

const BASE = 'M11 42v-2a3.5 3.5 0 0 1 3.5-3.5h19A3.5 3.5 0 0 1 37 40v2z';
const COLLAR = 'M15.5 32.5h17l1 4h-19z';

export const DRAWINGS: Record<IconName, Drawing> = {
  'chess king': own([
    'M22.5 4h3v3h3v3h-3v5h-3v-5h-3V7h3z',
    'M24 13c3 0 4.5 2.5 4.5 5L24 28l-4.5-10c0-2.5 1.5-5 4.5-5z',
    'M24 25c-2-5-6-7.5-10-7.5-4.5 0-7 3-7 6.2 0 4 5 6.3 8.5 8.8H24z',
    'M24 25c2-5 6-7.5 10-7.5 4.5 0 7 3 7 6.2 0 4-5 6.3-8.5 8.8H24z',
    COLLAR,
    BASE,
  ]),
  'chess queen': own([
    'M15.5 32.5 7.5 15l8.5 8.5-.8-13.5 6 12L24 8l2.8 14 6-12-.8 13.5 8.5-8.5-8 17.5z',
    circle(7.3, 14, 2.3),
    circle(15, 9.3, 2.3),
    circle(24, 7.3, 2.3),
    circle(33, 9.3, 2.3),
    circle(40.7, 14, 2.3),
    COLLAR,
    BASE,
  ]),
  'chess rook': own(['M17 19h14l1 13.5H16z', 'M13 8h5v4h3.5V8h5v4H30V8h5v8l-4 3.5H17L13 16z', COLLAR, BASE]),
  'chess bishop': own(
    [
      'M24 10c5.5 4 9 8.5 9 13.5 0 4-2 6.5-3.5 9h-11c-1.5-2.5-3.5-5-3.5-9 0-5 3.5-9.5 9-13.5z',
      circle(24, 8, 2.7),
      COLLAR,
      BASE,
    ],
    'M24 18v9M20.5 21.7h7',
  ),
  'chess knight': own(
    [
      'M15 36.5c0-6.5 7.5-8.5 8-14.5-2 2-4.5 2.2-6.5 3.3-1.5 1-2 3-4 2.7-2.5-.4-4.8-2.2-4.2-4.5.7-2.5 4-6.5 5.7-9.5.8-1.5 2-2.5 3.5-3.2L17.3 6l4.2 3.3L24 6l1.3 3.7C34.5 11 37.5 21 35 36.5z',
      BASE,
    ],
    `${circle(17.3, 16, 0.6)}M11.3 23.8l.4-.6M27.5 14c4 3.5 5 10 4 18`,
  ),
  'chess pawn': own([
    'M21 24h6c0 6 3 9.5 5.5 12.5h-17C18 33.5 21 30 21 24z',
    circle(24, 15.5, 5.8),
    'M19 20.7h10a1.9 1.9 0 0 1 0 3.8H19a1.9 1.9 0 0 1 0-3.8z',
    'M13 42v-2a3.5 3.5 0 0 1 3.5-3.5h15A3.5 3.5 0 0 1 35 40v2z',
  ]),
  cross: own(['M14 9.5l10 10 10-10 4.5 4.5-10 10 10 10-4.5 4.5-10-10-10 10L9.5 34l10-10-10-10z']),
  ring: own([circle(24, 24, 15.5) + circle(24, 24, 9.3, 1)]),
  disc: own([circle(24, 24, 18)]),
  'crowned disc': own([circle(24, 24, 18)], 'M15.5 28 13.5 17.5l6 5L24 14l4.5 8.5 6-5-2 10.5zM16 31.5h16'),
  square: own(['M9 9h30v30H9z']),
  triangle: own(['M24 7l18 32H6z']),
  diamond: own(['M24 5l16 19-16 19L8 24z']),
  hexagon: own(['M24 5l16.5 9.5v19L24 43 7.5 33.5v-19z']),
  rock: own(['M4 41l5-14 7-3 4-12 9-4 6 12 6 5 3 16z'], 'M20 12l5 14-4 15M25 26l10-6M16 24l-1 9'),
  mine: own([spikes(8, 22, 10), circle(24, 24, 13)], 'M17.5 22a7 7 0 0 1 5-4.5'),
  fort: own(['M4 44V4h9v7h6.5V4h9v7H35V4h9v40z'], 'M18 44V31a6 6 0 0 1 12 0v13'),
  burst: own([spikes(9, 22, 11)]),
  star: material(mdiStar),
  crown: material(mdiCrown),
  flag: material(mdiFlagVariant),
  heart: material(mdiHeart),
  shield: material(mdiShield),
};

const fetched = new Map<string, Drawing | Promise<Drawing | undefined> | undefined>();

/** One of the many icons that are fetched when they are first named. Gives nothing if it cannot be had. */
export function fetchedDrawing(name: string): Drawing | Promise<Drawing | undefined> | undefined {
  const fetch = async (): Promise<Drawing | undefined> => {
    const sheet = await ICON_SHEETS[name.charAt(0)]?.().catch(() => undefined);
    const path = sheet?.default.get(name);
    const drawing = path === undefined ? undefined : material(path);
    fetched.set(name, drawing);
    return drawing;
  };
  if (!fetched.has(name)) fetched.set(name, fetch());
  return fetched.get(name);
}
