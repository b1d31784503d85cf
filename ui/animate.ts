import { render, type TemplateResult } from 'lit';
import type { Token } from '../index.ts';
import type { Motion } from './motions.ts';

const SLIDE_MS = 190;
/** Things of one kind move one after another, within this time. */
const RIPPLE_MS = 500;

export interface Stage {
  cellOf: (square: string) => HTMLElement | null;
  draw: (token: Token) => TemplateResult;
  /** The grid's element, if things fall into the board from its top. */
  chute: Element | null;
}

function framesOf(
  motion: Motion,
  cell: HTMLElement,
  { cellOf, chute }: Stage,
): [Keyframe[], KeyframeAnimationOptions] {
  const { left, top } = cell.getBoundingClientRect();
  const from = motion.kind === 'slide' ? cellOf(motion.from)?.getBoundingClientRect() : undefined;
  if (from) {
    const start = { transform: `translate(${from.left - left}px, ${from.top - top}px)`, zIndex: 3 };
    return [[start, { transform: 'none', zIndex: 3 }], { duration: SLIDE_MS, easing: 'ease-out' }];
  }
  if (motion.kind === 'flip')
    return [[{ transform: 'scaleX(0)' }, {}], { duration: 220, easing: 'ease-out' }];
  if (motion.kind === 'count') return [[{}, { transform: 'scale(1.35)' }, {}], { duration: 220 }];
  if (!chute) return [[{ transform: 'scale(1.25)', opacity: 0 }, {}], { duration: 130, easing: 'ease-out' }];
  const height = top - chute.getBoundingClientRect().top + cell.offsetHeight / 2;
  return [
    [{ transform: `translateY(${-height}px)` }, {}],
    { duration: 17 * Math.sqrt(height), easing: 'ease-in' },
  ];
}

/** Plays motions over a board that already shows where they end, so that nothing has to wait for them. */
export function animate(motions: Motion[], stage: Stage): void {
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
  const counts = motions.filter(({ kind }) => kind === 'count');
  for (const motion of motions) {
    const cell = stage.cellOf(motion.square);
    if (!cell) continue;
    if (motion.kind === 'leave') {
      const ghost = cell.appendChild(Object.assign(document.createElement('span'), { className: 'ghost' }));
      render(stage.draw(motion.token), ghost);
      const remove = (): void => ghost.remove();
      ghost
        .animate([{}, { opacity: 0 }], { duration: 1.4 * SLIDE_MS, easing: 'ease-in' })
        .finished.then(remove, remove);
      continue;
    }
    const [frames, timing] = framesOf(motion, cell, stage);
    const delay = motion.kind === 'count' ? (RIPPLE_MS * counts.indexOf(motion)) / counts.length : 0;
    const token = cell.querySelector(':scope > .token');
    const settle = (): void => token?.classList.remove('sliding');
    if (motion.kind === 'slide') token?.classList.add('sliding');
    token?.animate(frames, { ...timing, delay }).finished.then(settle, settle);
  }
}
