import { append } from '../model/names.ts';
import {
  CUT_ROOM,
  PRECHART_POINT,
  SIGN_POINT,
  TAB_PADDING,
  type ChartLayout,
  type Figure,
} from './chart-layout.ts';
import {
  ARROWHEAD,
  glyph,
  paint,
  picture,
  polyline,
  rect,
  tag,
  text,
  tip,
  type Content,
  type Markup,
  type Styles,
} from './svg.ts';
import { around, centred, enclosing, middleOf, wrap, type Box, type Label } from './text.ts';

/** Where a live copy stands. */
export interface Cut {
  /** The index, in `elementsOf(chart)`, of the element that comes next. Past the last is the chart's end. */
  element: number;
  /** Objects and values by the name of their variable. */
  bindings?: Record<string, string>;
  /** For a copy that is no longer there: what became of it, in a word or two. */
  past?: string;
}

/** More copies than this never fit on a line. */
const MOST_NAMED = 50;
const CROSS = 'M-6,-6L6,6M-6,6L6,-6';
const HOURGLASS = 'M-5,-7H5L-5,7H5Z';

function styles(): Styles {
  return {
    '.outline': `fill:none;${paint('stroke', 'ink')}`,
    '.head': paint('fill', 'panel') + paint('stroke', 'ink'),
    '.life': `fill:none;${paint('stroke', 'muted')}`,
    '.symbolic .head': 'stroke-dasharray:5 3;',
    '.symbolic .life': 'stroke-dasharray:5 4;',
    '.prechart': `fill:none;stroke-width:1.5;stroke-dasharray:8 5;${paint('stroke', 'cold')}`,
    '.main': 'stroke-width:1.5;',
    '.example': 'stroke-dasharray:8 5;',
    '.figure': paint('color', 'ink'),
    '.hot': paint('color', 'hot'),
    '.cold': paint('color', 'cold'),
    '.halo': 'fill:none;pointer-events:all;',
    '.stroke': 'fill:none;stroke:currentColor;stroke-width:1.5;',
    '.tip': 'fill:currentColor;stroke:currentColor;',
    '.cold .tip': paint('fill', 'paper'),
    '.monitored .shaft': 'stroke-dasharray:6 4;',
    '.owed .shaft': 'stroke-dasharray:6 4;',
    '.shape': `stroke:currentColor;stroke-width:1.5;${paint('fill', 'paper')}`,
    '.hot .shape': 'stroke-width:2.5;',
    '.cross': `stroke-width:2.5;${paint('stroke', 'hot')}`,
    '.border': `fill:none;${paint('stroke', 'muted')}`,
    '.divider': 'stroke-dasharray:4 3;',
    '.tab': paint('fill', 'panel') + paint('stroke', 'muted'),
    '.forbid .border': paint('stroke', 'hot'),
    '.forbid .tab': paint('stroke', 'hot'),
    '.cut polyline': `stroke-width:2.5;stroke-dasharray:1 5;stroke-linecap:round;${paint('stroke', 'cut')}`,
    '.cut rect': paint('fill', 'paper') + paint('stroke', 'cut'),
    '.live polyline': 'stroke-dasharray:none;',
    '.live rect': paint('fill', 'selected'),
    '.cut text': paint('fill', 'cut'),
  };
}

function hexagon({ x, y, width, height }: Box, point: number, className: string): Markup {
  const d = `M${x + point},${y}h${width - 2 * point}l${point},${height / 2}l${-point},${height / 2}H${x + point}L${x},${y + height / 2}Z`;
  return tag('path', { class: className, d });
}

function across({ x, width }: Pick<Box, 'x' | 'width'>, y: number, className: string): Markup {
  return polyline(
    [
      { x, y },
      { x: x + width, y },
    ],
    className,
  );
}

function tabOf({ x, y, width, height }: Label): Box {
  return { x: x - TAB_PADDING, y: y - 2, width: width + 2 * TAB_PADDING, height: height + 4 };
}

function arrow({ points, others, crossed, label }: Figure & { kind: 'arrow' }): Content {
  const [from, to] = points.length > 2 ? points.slice(1) : points;
  const whole = enclosing([label, ...points.map((point) => around(point, { width: 12, height: 12 }))]);
  return [
    rect(whole, 'halo', 4),
    rect(label, 'paper'),
    polyline(points, 'stroke shaft'),
    tip(points, ARROWHEAD, 'tip'),
    others.map(({ x, y }) => tag('circle', { class: 'tip', cx: x, cy: y, r: 3 })),
    crossed && glyph({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }, CROSS, 'cross'),
    text(label),
  ];
}

function sign({ sign: kind, box, label }: Figure & { kind: 'sign' }): Content {
  const { y } = middleOf(box);
  const shapes: Record<typeof kind, Content> = {
    condition: hexagon(box, SIGN_POINT, 'shape'),
    assignment: [rect(box, 'shape'), glyph({ x: box.x + box.width, y: box.y }, 'M-9,0V9H0', 'stroke')],
    delay: [rect(box, 'shape', 12), glyph({ x: label.x - 11, y }, HOURGLASS, 'stroke')],
    barrier: [across(box, y - 2, 'stroke'), across(box, y + 2, 'stroke'), rect(tabOf(label), 'paper')],
  };
  return [shapes[kind], text(label)];
}

function frame({ box, titles }: Figure & { kind: 'frame' }): Content {
  return [
    rect(box, 'border'),
    titles.map((title, index) => [
      index > 0 && across(box, tabOf(title).y, 'border divider'),
      rect(tabOf(title), 'tab'),
      text(title),
    ]),
  ];
}

function drawn(figure: Figure): Markup {
  const group = (classes: (string | undefined)[], content: Content): Markup => {
    const { element, start, end } = figure.origin;
    const className = ['figure', ...classes].filter(Boolean).join(' ');
    return tag(
      'g',
      { class: className, 'data-element': element, 'data-start': start, 'data-end': end },
      content,
    );
  };
  if (figure.kind === 'frame') return group(['frame', figure.of], frame(figure));
  if (figure.kind === 'sign') return group([figure.sign, figure.temperature], sign(figure));
  return group(['message', figure.temperature, figure.mode, figure.crossed ? 'crossed' : ''], arrow(figure));
}

function cutWords({ bindings = {}, past }: Cut): string {
  const values = Object.entries(bindings).map(([name, value]) => `${name} = ${value}`);
  return [past, values.join(', ')].filter(Boolean).join(': ') || 'a live copy';
}

/** The copies at one cut share a line of words on it, so that the chart keeps still as they come and go. */
function cutMarks({ figures, main }: ChartLayout, cuts: readonly Cut[]): Markup[] {
  const byElement = new Map<number, Cut[]>();
  for (const cut of cuts) append(byElement, cut.element, cut);
  return [...byElement].map(([element, copies]) => {
    // At an "if", the cut lies inside the frame, just above the test.
    const next = figures.find(
      (figure) => figure.origin.element === element && !('of' in figure && figure.of === 'if'),
    );
    const top = next?.top ?? main.y + main.height;
    const y = top - CUT_ROOM / 2;
    const count = copies.length > 1 ? `${copies.length} copies: ` : '';
    const [line, ...rest] = wrap(
      count + copies.slice(0, MOST_NAMED).map(cutWords).join('; '),
      main.width - 80,
    ).lines;
    const words = wrap(rest.length > 0 ? `${line} …` : line, Infinity);
    const label = centred(words, { x: main.x + main.width - words.width / 2 - 2 * TAB_PADDING, y });
    return tag(
      'g',
      { class: copies.some(({ past }) => !past) ? 'cut live' : 'cut', 'data-cut': element },
      across(main, y, 'stroke'),
      rect({ ...tabOf(label), y: y - 8, height: 16 }, 'pill', 8),
      text(label),
    );
  });
}

/** One chart as a live sequence chart, with the cuts of any live copies. */
export function chartSvg(layout: ChartLayout, cuts: readonly Cut[] = []): string {
  const { prechart, main, name, kind, file, title, caption } = layout;
  const lifelines = layout.lifelines.map((lifeline) => {
    const { x } = middleOf(lifeline.head);
    return tag(
      'g',
      {
        class: lifeline.symbolic ? 'lifeline symbolic' : 'lifeline',
        'data-name': lifeline.name,
        'data-variable': lifeline.variable,
      },
      polyline(
        [
          { x, y: lifeline.head.y },
          { x, y: lifeline.bottom },
        ],
        'life',
      ),
      rect(lifeline.head, 'head', 3),
      text(lifeline.label),
    );
  });
  const pointed = prechart && {
    ...prechart,
    x: prechart.x - PRECHART_POINT,
    width: prechart.width + 2 * PRECHART_POINT,
  };
  const content = tag(
    'g',
    { 'data-chart': name, 'data-file': file },
    title && text(title, 'strong'),
    caption && text(caption, 'note'),
    lifelines,
    pointed && hexagon(pointed, PRECHART_POINT, 'prechart'),
    rect(main, `outline main ${kind}`),
    layout.figures.map(drawn),
    cutMarks(layout, cuts),
  );
  return picture('playout-chart', layout, `The chart ${name}`, styles(), content);
}
