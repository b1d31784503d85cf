import { mdiFlipHorizontal, mdiRotateRight } from '@mdi/js';
import { html, nothing, svg, type TemplateResult } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import { outlineOf, type PoseView, type ShapeView } from '../../internal.ts';
import { colourOf } from '../tokens.ts';
import { spot, type Setting } from './piles.ts';

/** The shapes that can still be laid, and the buttons that turn the one in hand. */

type Cells = PoseView['cells'];

const turned = (cells: Cells): Cells => cells.map(([across, up]) => [up, -across]);
const mirrored = (cells: Cells): Cells => cells.map(([across, up]) => [-across, up]);

/** The pose with these cells or, if that fits nowhere, the first that does as it is turned on. */
function fitting({ marks }: Setting, { poses }: ShapeView, cells: Cells): PoseView | undefined {
  const open = poses.filter(({ name }) => marks.playable.has(name));
  for (let [turns, next] = [0, cells]; turns < 4; turns++, next = turned(next)) {
    const found = open.find((pose) => outlineOf(pose.cells) === outlineOf(next));
    if (found) return found;
  }
  return undefined;
}

function drawPose({ cells }: PoseView, size: number, sign: number): TemplateResult {
  const [xs, ys] = [cells.map(([x]) => sign * x), cells.map(([, y]) => -sign * y)];
  const [left, top] = [xs, ys].map((all) => (Math.min(...all) + Math.max(...all) + 1 - size) / 2);
  return html`<svg class="face" viewBox="${left} ${top} ${size} ${size}" aria-hidden="true">
    ${xs.map((x, at) => svg`<rect x=${x} y=${ys[at]} width="1" height="1" />`)}
  </svg>`;
}

export function drawShapes(setting: Setting): TemplateResult | typeof nothing {
  const { model, view, table, marks, isFlipped } = setting;
  const { shapes = [] } = table;
  if (shapes.length === 0) return nothing;
  const size = Math.max(
    ...shapes.flatMap(({ poses }) =>
      poses.flatMap(({ cells }) => cells.flatMap((cell) => cell.map((step) => Math.abs(step) + 1))),
    ),
  );
  const isHeld = ({ name }: PoseView): boolean => marks.selected.has(name);
  const held = shapes.find(({ poses }) => poses.some(isHeld));
  const pose = held?.poses.find(isHeld);
  const button = (
    label: string,
    key: string,
    icon: string,
    change: (cells: Cells) => Cells,
  ): TemplateResult => {
    const next = held && pose && fitting(setting, held, change(pose.cells));
    return html`<button
      class="turner"
      data-name=${next && next !== pose ? next.name : nothing}
      aria-label=${label}
      aria-keyshortcuts=${key}
      title="${label} (${key})"
      ?disabled=${!next || next === pose}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${icon} /></svg>
    </button>`;
  };
  const colour = view.turn === null ? undefined : colourOf(model, { shows: view.turn, owner: view.turn });
  return html`<div class="shapes" role="group" aria-label="Shapes" style=${styleMap({ '--colour': colour })}>
    ${shapes.map(({ name, poses, isSpent }) => {
      const shown = poses.find(isHeld) ?? poses.find((each) => marks.playable.has(each.name)) ?? poses[0];
      const label = `${name}, pose ${poses.indexOf(shown) + 1} of ${poses.length}`;
      return isSpent
        ? html`<span class="spot"></span>`
        : spot(setting, shown.name, label, 'a-shape', drawPose(shown, size, isFlipped ? -1 : 1));
    })}
    ${button('Turn the shape', 'R', mdiRotateRight, turned)}${button('Flip the shape', 'F', mdiFlipHorizontal, mirrored)}
  </div>`;
}
