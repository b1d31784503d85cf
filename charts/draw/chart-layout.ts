import type { Chart, ChartKind, Element } from '../model/chart.ts';
import type { Model } from '../model/model.ts';
import { Lifelines, type Lifeline } from './lifelines.ts';
import { rowsOf, type ArrowStyle, type Origin, type Row, type SignStyle } from './rows.ts';
import {
  around,
  centred,
  middleOf,
  oneLine,
  placed,
  textWidth,
  wrap,
  type Box,
  type Label,
  type Point,
  type Size,
} from './text.ts';

/** A row with its place. A frame's rows follow it in the list. */
export type Figure = { origin: Origin; top: number } & (
  | ({ kind: 'arrow'; points: Point[]; others: Point[]; label: Label } & ArrowStyle)
  | ({ kind: 'sign'; box: Box; label: Label } & SignStyle)
  | { kind: 'frame'; of: Element['kind']; box: Box; titles: Label[] }
);

/** Where everything in a chart's picture goes, as plain data. */
export interface ChartLayout extends Size {
  name: string;
  kind: ChartKind;
  file: string;
  /** Neither is there in a layout that was made to fit a width. */
  title?: Label;
  caption?: Label;
  lifelines: (Lifeline & { head: Box; label: Label; bottom: number })[];
  prechart?: Box;
  main: Box;
  figures: Figure[];
}

const MARGIN = 16;
/** How far the points of the prechart's hexagon, and of a condition's, stick out. */
export const PRECHART_POINT = 16;
export const SIGN_POINT = 12;
export const TAB_PADDING = 7;
const WIDEST_COLUMN = 220;
const NARROWEST_COLUMN = 96;
/** What a lifeline's head takes of its column, beside its name. */
const HEAD_ROOM = 26;
/** Words run this wide before they wrap, however narrow the columns. */
const PHRASE_WIDTH = 200;
const INSET = 10;
const GAP = 12;
/** Above each row, where a cut may come to lie with its bindings. */
export const CUT_ROOM = 20;
const LOOP: Size = { width: 26, height: 16 };

function depthOf(rows: Row[]): number {
  const inner = rows.flatMap((row) => (row.kind === 'frame' ? row.compartments : []));
  return inner.reduce((deepest, each) => Math.max(deepest, 1 + depthOf(each.rows)), 0);
}

/** Places rows one below another, so that no two can overlap. */
class Stack {
  readonly figures: Figure[] = [];
  y = 0;
  private readonly first: number;
  private readonly count: number;
  private readonly column: number;

  constructor(first: number, count: number, column: number) {
    this.first = first;
    this.count = count;
    this.column = column;
  }

  xOf(column: number): number {
    return this.first + column * this.column;
  }

  /** Returns the box that holds the rows. */
  block(rows: Row[], x: number, width: number, below = GAP): Box {
    const { y } = this;
    for (const row of rows) {
      this.y += CUT_ROOM;
      if (row.kind === 'arrow') this.arrow(row, x + INSET, width - 2 * INSET);
      else if (row.kind === 'sign') this.sign(row, x + INSET, width - 2 * INSET);
      else this.frame(row, x + INSET, width - 2 * INSET);
    }
    this.y += below;
    return { x, y, width, height: this.y - y };
  }

  /** Words may lie over other lifelines, but stay between `x` and `x + width`. */
  private arrow(
    { words, from, to, others, ...rest }: Row & { kind: 'arrow' },
    x: number,
    width: number,
  ): void {
    const [top, start, end] = [this.y, this.xOf(from), this.xOf(to)];
    let label: Label;
    let points: Point[];
    if (from === to) {
      const [before, after] = [start - x - GAP, x + width - start - LOOP.width - GAP];
      const isAfter = after >= Math.min(before, textWidth(words), PHRASE_WIDTH);
      const text = wrap(words, Math.min(isAfter ? after : before, PHRASE_WIDTH));
      const height = Math.max(text.height, LOOP.height);
      const [upper, lower] = [top + (height - LOOP.height) / 2, top + (height + LOOP.height) / 2];
      const far = start + LOOP.width;
      label = placed(text, isAfter ? far + GAP : start - GAP - text.width, top + (height - text.height) / 2);
      points = [
        { x: start, y: upper },
        { x: far, y: upper },
        { x: far, y: lower },
        { x: start, y: lower },
      ];
      this.y += height + 2;
    } else {
      const length = Math.abs(end - start);
      const text = wrap(
        words,
        Math.min(length + this.column - 2 * INSET, Math.max(length - 20, PHRASE_WIDTH)),
      );
      // If they can, the words stay in the gap beside the sender, where they hide no lifeline.
      const reach = text.width <= this.column - 20 ? Math.sign(end - start) * this.column : end - start;
      label = centred(text, { x: start + reach / 2, y: top + text.height / 2 });
      const y = top + text.height + (rest.crossed ? 8 : 4);
      points = [
        { x: start, y },
        { x: end, y },
      ];
      this.y = y + 4;
    }
    const marks = others.map((column) => ({ x: this.xOf(column), y: points[0].y }));
    this.figures.push({ ...rest, top, label, points, others: marks });
  }

  private sign({ words, columns, ...rest }: Row & { kind: 'sign' }, x: number, width: number): void {
    const covered = columns.length > 0 && rest.sign !== 'barrier' ? columns : [0, this.count - 1];
    const [left, right] = [this.xOf(Math.min(...covered)), this.xOf(Math.max(...covered))];
    const padding = 2 * SIGN_POINT + (rest.sign === 'delay' ? 28 : 8);
    const text = wrap(
      words,
      Math.min(width, Math.max(right - left + this.column - 20, PHRASE_WIDTH + 40)) - padding,
    );
    const size = { width: Math.max(text.width + padding, right - left + 60), height: text.height + 10 };
    const spot = around({ x: (left + right) / 2, y: this.y + size.height / 2 }, size);
    const inside = Math.max(x, Math.min(spot.x, x + width - size.width));
    const box = rest.sign === 'barrier' ? { ...spot, x, width } : { ...spot, x: inside };
    this.figures.push({ ...rest, top: this.y, box, label: centred(text, middleOf(box)) });
    this.y += size.height;
  }

  private frame({ compartments, ...rest }: Row & { kind: 'frame' }, x: number, width: number): void {
    const box: Box = { x, y: this.y, width, height: 0 };
    const titles: Label[] = [];
    this.figures.push({ ...rest, top: this.y, box, titles });
    for (const { title, rows } of compartments) {
      const text = wrap(title, width - 4 * TAB_PADDING);
      titles.push(placed(text, x + TAB_PADDING, this.y + 2));
      this.y += text.height;
      this.block(rows, x, width);
    }
    box.height = this.y - box.y;
  }
}

const KIND_NAMES: Record<ChartKind, string> = {
  universal: '',
  offer: ' (offer)',
  action: ' (offer, at any time)',
  prohibition: ' (prohibition)',
  exception: ' (exception)',
  example: ' (example)',
};

/** The share of some room that a column gets. It is never so narrow that it would break a name. */
function columnIn(room: number, lifelines: Lifeline[]): number {
  const words = lifelines.flatMap(({ name }) => name.split(' '));
  const longest = words.reduce((widest, word) => Math.max(widest, textWidth(word)), 0);
  return Math.min(WIDEST_COLUMN, Math.max(NARROWEST_COLUMN, longest + HEAD_ROOM, Math.floor(room)));
}

/** With `fit`, for a page that shows the name and the sentence itself: no heading, and as near that width as may be. */
export function layOutChart(chart: Chart, model: Model, fit?: number): ChartLayout {
  const lifelines = new Lifelines(chart, model);
  const rows = rowsOf(chart, model, lifelines);
  const all = [...rows.prechart, ...rows.main];
  const count = lifelines.all.length;
  const left = MARGIN + PRECHART_POINT;
  const insets = depthOf(all) * INSET;
  // A lone lifeline needs room beside it for its words.
  const columns = Math.max(count, 2);
  const column = columnIn(((fit ?? Infinity) - 2 * (left + insets)) / columns, lifelines.all);
  const stack = new Stack(left + insets + column / 2, count, column);
  const inner = 2 * insets + column * columns;
  const width = inner + 2 * left;

  // Bold letters are wider than they are measured.
  const title = placed(wrap(chart.name + KIND_NAMES[chart.kind], inner * 0.9), left, MARGIN);
  const caption = placed(wrap(oneLine(chart.span.text), inner), left, title.y + title.height + 4);
  const names = lifelines.all.map(({ name }) => wrap(name, column - HEAD_ROOM));
  const headsTop = fit === undefined ? caption.y + caption.height + 16 : INSET;
  const headHeight = names.reduce((tallest, { height }) => Math.max(tallest, height), 0) + 14;
  stack.y = headsTop + headHeight + GAP;
  const prechart = rows.prechart.length > 0 ? stack.block(rows.prechart, left, inner) : undefined;
  const main = stack.block(rows.main, left, inner, CUT_ROOM);
  const bottom = stack.y + GAP;
  return {
    name: chart.name,
    kind: chart.kind,
    file: chart.span.file,
    width,
    height: bottom + MARGIN,
    ...(fit === undefined && { title, caption }),
    lifelines: lifelines.all.map((lifeline, index) => {
      const middle = { x: stack.xOf(index), y: headsTop + headHeight / 2 };
      const head = around(middle, { width: Math.max(80, names[index].width + 20), height: headHeight });
      return { ...lifeline, head, label: centred(names[index], middle), bottom };
    }),
    prechart,
    main,
    figures: stack.figures,
  };
}
